//! Tools for agents' authors: `arena check`, `arena new` and `arena play`.

pub mod check;
pub mod play;
pub mod scaffold;
pub mod standalone;
