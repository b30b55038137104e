//! The arena's host. A tournament moves one way through these modules:
//!
//! `file` -> `settings` -> `roster` -> `plan` -> `schedule` -> `worker` (`referee`, `seat`) -> `record` ->
//! `store` -> `results` -> `tables`, `page`, `export`.

pub mod check;
pub mod cli;
pub mod cluster;
pub mod error;
pub mod export;
pub mod file;
pub mod guest;
pub mod hash;
pub mod openings;
pub mod os;
pub mod output;
pub mod page;
pub mod plan;
pub mod play;
pub mod plugins;
pub mod record;
pub mod referee;
pub mod results;
pub mod roster;
pub mod scaffold;
pub mod schedule;
pub mod seat;
pub mod settings;
pub mod stamp;
pub mod state;
pub mod store;
pub mod tables;
pub mod text;
pub mod worker;
pub mod workspace;
