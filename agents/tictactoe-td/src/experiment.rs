//! Experiments over many training seeds, each judged by an exact audit.

use std::time::{Duration, Instant};

use arena_sdk::{Rng, Seat};
use arena_stats::Sample;

use crate::audit::{audit, never_loses};
use crate::learner::Learner;
use crate::practice::{practise, self_taught, taught_by_random};
use crate::settings::{Algorithm, Settings};

const GAMES_BETWEEN_AUDITS: u32 = 250;
pub const SELF_PLAY_GAMES: usize = 20_000;
pub const GAMES_AGAINST_RANDOM: usize = 200_000;
pub const ALGORITHMS: [(Algorithm, &str); 2] =
    [(Algorithm::Sarsa, "sarsa"), (Algorithm::QLearning, "q-learning")];

/// A table of how well it plays after self-play, and after training against random.
pub fn strength(runs: u32, seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let mut text = format!(
        "Runs that lose no line after {SELF_PLAY_GAMES} games of self-play, and the exact \
         percentage of wins\nagainst random after {GAMES_AGAINST_RANDOM} games against it: \
         the mean of {runs} runs, and the worst\n\n\
         Algorithm   Loss reward  Unbeatable  Moving first   Moving second\n"
    );
    for loss_reward in [-1.0, -0.25] {
        for (algorithm, name) in ALGORITHMS {
            let settings = Settings { algorithm, loss_reward, ..Settings::default() };
            let sound = |_: &u32| never_loses(&self_taught(settings, SELF_PLAY_GAMES, &mut rng));
            let unbeatable = (0..runs).filter(sound).count();
            let [first, second] = wins_against_random(settings, runs, &mut rng);
            text += &format!("{name:<12}{loss_reward:<13}{unbeatable:<12}{first:<15}{second}\n");
        }
    }
    text
}

fn wins_against_random(settings: Settings, runs: u32, rng: &mut Rng) -> [String; 2] {
    let mut percentages = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        let table = taught_by_random(settings, GAMES_AGAINST_RANDOM, rng);
        for seat in Seat::BOTH {
            percentages[seat.index()].push(100.0 * audit(&table, seat).win_chance);
        }
    }
    percentages.map(|runs| {
        format!("{:.2}, {:.2}", Sample::of(&runs).mean, runs.iter().copied().fold(100.0, f64::min))
    })
}

/// A table of what it takes to become unbeatable by self-play, over `runs` seeds.
pub fn symmetry(runs: u32, seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let mut text = format!(
        "Self-play until no opposing line wins: means of {runs} runs, with 95% intervals\n\n\
         {:<12}{:<10}{:<26}{:<12}Milliseconds\n",
        "Algorithm", "Symmetry", "Games", "Most games"
    );
    for (algorithm, name) in ALGORITHMS {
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
    let (mut learner, mut time) = (Learner::untrained(settings), Duration::ZERO);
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
