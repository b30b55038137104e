//! The operating system's edge. All that is peculiar to Linux lives here.

mod child;
mod death;
mod keeper;
mod pipes;
mod placement;
mod sandbox;
mod stdio;
mod tree;

pub use child::Child;
pub use death::Death;
pub use keeper::Caps;
pub use pipes::{Pipes, Stream};
pub use placement::Placement;
pub use sandbox::Sandbox;
pub use stdio::{take_stdio, this_program};
