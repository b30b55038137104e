//! `arena check`: what would go wrong in a tournament, found before it.

mod agent;
mod learning;
mod outline;
mod trial;
mod verdict;

pub use agent::{Options, check_agent};
pub use outline::outline;
