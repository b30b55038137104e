//! What agents have learned: folders of files that the host copies, hashes and keeps.

mod conditions;
mod files;
mod lock;
mod saved;

pub use conditions::Conditions;
pub use files::{Links, StateFiles};
pub use lock::StateLocks;
pub use saved::{LABEL_FILE, Label, Origin, SavedState};
