//! The statistics behind the arena's verdicts. Pure functions: no I/O and no games.
//!
//! Every function gives finite numbers for any counts. `docs/statistics.md` explains the methods.
//!
//! ```
//! use arena_stats::Binomial;
//!
//! let test = Binomial { wins: 14, losses: 6 };
//! assert!(test.point_probability() < 0.05 && test.p() > 0.11);
//! ```

#![forbid(unsafe_code)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod beta;
mod betting;
mod binomial;
pub mod elo;
mod holm;
mod interval;
mod means;
mod pairing;
mod places;
mod planning;
mod ratings;
mod sample;
mod scores;
mod sheet;
mod sprt;
mod spsa;

pub use betting::Bettor;
pub use binomial::Binomial;
pub use holm::{holm, holm_levels};
pub use interval::Interval;
pub use means::Means;
pub use pairing::{Outlook, Record};
pub use places::{Order, told_apart, without_cycles};
pub use planning::{Plan, fewest_trials, trials_to_settle, trials_to_settle_mean};
pub use ratings::{Bound, Contest, Encounter, Rating, Ratings};
pub use sample::{Estimate, Sample};
pub use scores::Scores;
pub use sheet::{Layout, Sheet, first_seat_scores, pooled_scores};
pub use sprt::{Hypothesis, Model, Sprt, SprtRun};
pub use spsa::Spsa;
