//! What agents have learned: folders of files that the host copies, hashes and keeps.

mod files;
mod saved;

pub use files::{Links, StateFiles};
pub use saved::{LABEL_FILE, Label, Origin, SavedState};
