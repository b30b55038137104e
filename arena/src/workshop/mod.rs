//! Tools for agents' authors: `arena check`, `arena new`, `arena play` and `arena engine`.

pub mod check;
pub mod engine;
pub mod play;
pub mod scaffold;
pub mod standalone;
