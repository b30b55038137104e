//! What agents have learned: folders of files that the host copies, hashes and keeps.

mod files;
mod home;

pub use files::{Links, StateFiles};
pub use home::{Home, LABEL_FILE, Label, Origin};
