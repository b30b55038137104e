//! The operating system's edge. All that is peculiar to Linux lives here.

mod child;
mod clock;
mod cores;
mod death;
mod heartbeat;
mod interrupt;
mod libc_state;
mod library;
mod own_output;
mod pipes;
mod placement;
mod reaper;
mod resources;
mod room;
mod sandbox;
mod services;
mod stdio;
mod tree;

pub use child::Child;
pub use clock::Clock;
pub use cores::{cores_at_hand, pin_to, share_cores};
pub use death::Death;
pub use heartbeat::Heartbeat;
pub use interrupt::Interrupt;
pub use libc_state::LibcState;
pub use library::load_library;
pub use own_output::takes_own_output;
pub use pipes::{Pipes, Stream};
pub use placement::Placement;
pub use reaper::Caps;
pub use resources::{check_memory_limit, check_processor_limit, check_resources, is_shortage};
pub use room::Room;
pub use sandbox::Sandbox;
pub use services::{end_on_closed_pipe, file_in_memory, random_bits};
pub use stdio::{THIS_PROGRAM, take_stdio, this_program};
pub use tree::Activity;
