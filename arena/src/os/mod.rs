//! The operating system's edge. All that is peculiar to Linux lives here.

mod child;
mod death;
mod keeper;
mod placement;
mod tree;

pub use child::Child;
pub use death::Death;
pub use keeper::Caps;
pub use placement::Placement;
