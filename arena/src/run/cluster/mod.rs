//! One tournament on many machines. Each shard plays its share into a store of its own, and a
//! merge joins the stores. Slurm only starts the shards, round after round if need be.

mod agreement;
mod merge;
mod missing;
mod round;
mod shard_dirs;
pub mod slurm;

pub use merge::merge;
pub use missing::{is_trained, listed, next_round, play_share, unfinished_shards};
pub use round::Round;
pub use shard_dirs::ShardDirs;
