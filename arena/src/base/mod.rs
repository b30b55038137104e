//! What every layer uses: errors, output, wording, hashes and time stamps.

pub mod error;
pub mod hash;
pub mod names;
pub mod output;
pub mod stamp;
pub mod text;
