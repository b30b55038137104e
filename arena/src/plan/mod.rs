//! From a tournament's settings to the matches that must be played.

mod manifest;

pub use manifest::{
    AgentPlan, Checkpoint, EventPlan, Manifest, MatchPlan, Pairing, Shard, Skipped, TrainingPlan,
};
