//! Does folding symmetries save games, and does it save time?

use std::time::{Duration, Instant};

use arena_sdk::{Rng, Seat};
use arena_stats::Sample;

use crate::audit::never_loses;
use crate::learner::Learner;
use crate::practice::practise;
use crate::settings::{Algorithm, Settings};
use crate::table::Table;

const GAMES_BETWEEN_AUDITS: u32 = 250;

/// A table of what it takes to become unbeatable by self-play, over `runs` seeds.
pub fn symmetry(runs: u32, seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let mut text = format!(
        "Self-play until no opposing line wins: means of {runs} runs, with 95% intervals\n\n\
         {:<12}{:<10}{:<26}{:<12}Milliseconds\n",
        "Algorithm", "Symmetry", "Games", "Most games"
    );
    for (algorithm, name) in [(Algorithm::Sarsa, "sarsa"), (Algorithm::QLearning, "q-learning")] {
        for symmetry in [true, false] {
            let settings = Settings { algorithm, symmetry, ..Settings::default() };
            let (games, times): (Vec<f64>, Vec<f64>) =
                (0..runs).map(|_| until_unbeatable(settings, &mut rng)).unzip();
            let most = games.iter().copied().fold(0.0, f64::max);
            let (games, times) = (mean(&games, 0), mean(&times, 1));
            text += &format!("{name:<12}{symmetry:<10}{games:<26}{most:<12}{times}\n");
        }
    }
    text
}

/// The games and the milliseconds that it took. The audits are not timed.
fn until_unbeatable(settings: Settings, rng: &mut Rng) -> (f64, f64) {
    let (mut learner, mut time) =
        (Learner::new(settings, Table::new(settings.symmetry)), Duration::ZERO);
    while !never_loses(&learner.table) {
        let began = Instant::now();
        (0..GAMES_BETWEEN_AUDITS).for_each(|_| practise(&mut learner, &Seat::BOTH, rng));
        time += began.elapsed();
    }
    (learner.table.games as f64, 1000.0 * time.as_secs_f64())
}

fn mean(values: &[f64], decimals: usize) -> String {
    let estimate = Sample::of(values).estimate();
    let interval = estimate.interval(0.05);
    format!(
        "{:.decimals$} ({:.decimals$} to {:.decimals$})",
        estimate.value, interval.low, interval.high
    )
}
