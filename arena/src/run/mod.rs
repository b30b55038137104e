//! From a tournament's settings to stored games: `roster`, `plan`, `schedule`, then `worker`.

pub mod bridges;
pub mod cluster;
pub mod fingerprint;
pub mod forfeits;
pub mod known_games;
pub mod league;
pub mod plan;
pub mod plugins;
pub mod roster;
pub mod schedule;
pub mod sdk;
pub mod tune;
pub mod worker;
