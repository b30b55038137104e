//! One setting while it is tuned: its defaults, and the numbers that the agent is sent.

use arena_stats::Spsa;
use serde_json::Number;

use crate::config::settings::tuning::{Tunable, float};
use crate::play::Code;
use crate::run::roster::Entrant;

/// Fishtest's usual `r_end`, which suits many settings and tens of thousands of games.
const MIN_R_END: f64 = 0.002;
const MAX_R_END: f64 = 0.05;
/// A fraction is sent to about a ten-thousandth of its range.
const DIGITS: f64 = 4.0;

pub struct Setting {
    pub given: Tunable,
    pub spsa: Spsa,
    is_whole: bool,
}

impl Setting {
    /// `count` settings are tuned together.
    pub(super) fn new(given: &Tunable, agent: &Entrant, pairs: u64, count: usize) -> Self {
        let (min, max) = (float(&given.min), float(&given.max));
        let is_whole =
            given.whole.unwrap_or_else(|| given.is_typed_whole() && !takes_fractions(given, agent));
        // Closer than this, both sides would often be sent the same whole number.
        let least = if is_whole { 0.5 } else { 0.0 };
        let c_end = given.c_end.unwrap_or(((max - min) / 10.0).max(least));
        let r_end = given.r_end.unwrap_or_else(|| usual_r_end(2 * pairs, count));
        Self { given: given.clone(), spsa: Spsa { pairs, min, max, c_end, r_end }, is_whole }
    }

    /// `value` for the agent. A whole number is the floor of `value + dither`, so 0.5 rounds it.
    pub fn number(&self, value: f64, dither: f64) -> Number {
        let Spsa { min, max, .. } = self.spsa;
        if self.is_whole {
            return ((value + dither).floor().clamp(min, max) as i64).into();
        }
        let places = (DIGITS - (max - min).log10().floor()).max(0.0) as usize;
        let short: f64 = format!("{value:.places$}").parse().unwrap_or(value);
        Number::from_f64(short.clamp(min, max) + 0.0).unwrap_or_else(|| self.given.start.clone())
    }
}

/// How far a setting can travel grows with the rate times the games, and the strength that is lost to
/// noise with the rate times the settings. So more games bring both more reach and less noise.
fn usual_r_end(games: u64, settings: usize) -> f64 {
    (2.0 / (games as f64 * settings as f64).sqrt()).clamp(MIN_R_END, MAX_R_END)
}

/// Whether a setting is a fraction although its bounds were typed without a point.
fn takes_fractions(given: &Tunable, agent: &Entrant) -> bool {
    let declared = agent.description.as_ref().and_then(|it| it.settings.as_ref().ok());
    let default = declared.and_then(|settings| settings.get(&given.name)?.default.as_number());
    let is_engine = matches!(&agent.launch.code, Code::Command(it) if !it.options.is_empty());
    default.map_or(!is_engine && float(&given.max) - float(&given.min) < 2.0, Number::is_f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_games_reach_further_in_smaller_steps() {
        let rates = [(100, 1), (10_000, 1), (40_000, 1), (40_000, 4), (100_000, 30)];
        let rates = rates.map(|(games, settings)| usual_r_end(games, settings));
        assert_eq!(rates, [0.05, 0.02, 0.01, 0.005, 0.002]);
    }
}
