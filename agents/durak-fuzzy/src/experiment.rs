//! The paper's experiment: periods until 70% of one is won, with learning and without.

use arena_sdk::Rng;
use arena_stats::{Binomial, Estimate, Sample};

use crate::duel::{frozen, paired_score, play_fresh};
use crate::learning::Learned;
use crate::model::Model;
use crate::settings::{LearningRule, Method};

/// The paper's table 3: a period's games, and the mean periods of its ten runs.
const PAPER: [(u32, f64); 13] = [
    (1, 1.5),
    (5, 8.8),
    (7, 5.0),
    (8, 5.0),
    (9, 5.8),
    (10, 7.5),
    (11, 7.9),
    (12, 14.8),
    (13, 16.1),
    (15, 17.8),
    (20, 19.9),
    (25, 44.0),
    (30, 95.0),
];
/// What each finished player goes on to play against the unchanged one.
const FRESH_PAIRS: u32 = 200;
const FRESH_PERIODS: u32 = 50;

pub fn periods(runs: u32, seed: u64) -> String {
    let mut lab = Lab { runs, unchanged: Model::default(), rng: Rng::new(seed) };
    let mut text = format!(
        "Mean periods until 70% of one is won, over {runs} runs.\n\
         The differences' intervals hold together at 95%.\n\n\
         Period  Paper  Fair coin  Learning  No learning  Difference\n"
    );
    for (period, paper) in PAPER {
        text += &lab.row(period, paper);
    }
    text + &lab.strength()
}

fn paper_rule(period: u32) -> Method {
    Method { rule: LearningRule::Paper, period, control: false, ..Method::default() }
}

fn wins_needed(period: u32) -> u32 {
    (7 * period).div_ceil(10)
}

fn with_interval(estimate: Estimate, alpha: f64) -> String {
    let interval = estimate.interval(alpha);
    format!("{:.2} ({:.2} to {:.2})", estimate.value, interval.low, interval.high)
}

struct Lab {
    runs: u32,
    unchanged: Model,
    rng: Rng,
}

impl Lab {
    fn row(&mut self, period: u32, paper: f64) -> String {
        let wins = u64::from(wins_needed(period));
        let coin = 1.0 / Binomial { wins, losses: u64::from(period) - wins }.p_greater();
        let learning = self.mean(|lab| lab.trained(period).games as f64 / f64::from(period));
        let unchanged = self.unchanged.clone();
        let control = self.mean(|lab| {
            1.0 + (0..).take_while(|_| !lab.wins_a_period(&unchanged, period)).count() as f64
        });
        let difference = with_interval(learning.minus(control), 0.05 / PAPER.len() as f64);
        let (learning, control) = (learning.value, control.value);
        format!(
            "{period:6}  {paper:5.1}  {coin:9.1}  {learning:8.1}  {control:11.1}  {difference}\n"
        )
    }

    /// Whether a player that met the rule is any stronger.
    fn strength(&mut self) -> String {
        let period = Method::default().period;
        let (mut scores, mut shares) = (Vec::new(), Vec::new());
        for _ in 0..self.runs {
            let model = self.trained(period).model;
            scores.push(100.0 * paired_score(&model, &self.unchanged, FRESH_PAIRS, &mut self.rng));
            shares.push(self.percent_of_periods_won(&model, period));
        }
        let unchanged = self.unchanged.clone();
        let control = self.mean(|lab| lab.percent_of_periods_won(&unchanged, period));
        let [score, share] = [scores, shares].map(|values| Sample::of(&values).estimate());
        let [score, share, control] = [score, share, control].map(|mean| with_interval(mean, 0.05));
        format!(
            "\nPlayers that met the rule in a period of {period}, on fresh deals against the \
             unchanged one.\nMeans of {} runs, with 95% intervals:\n\n\
             Score, %                                  {score}\n\
             Periods with 70% won, %                   {share}\n\
             The same for the unchanged player, %      {control}\n",
            self.runs
        )
    }

    fn trained(&mut self, period: u32) -> Learned {
        let (method, mut learned) = (paper_rule(period), Learned::new(self.unchanged.clone()));
        while !learned.is_finished(&method) {
            learned.practise(&method, &mut self.rng);
        }
        learned
    }

    fn wins_a_period(&mut self, model: &Model, period: u32) -> bool {
        let rewards =
            (0..period).map(|_| play_fresh(frozen(model), &self.unchanged, &mut self.rng));
        rewards.filter(|&reward| reward > 0).count() >= wins_needed(period) as usize
    }

    fn percent_of_periods_won(&mut self, model: &Model, period: u32) -> f64 {
        let won = (0..FRESH_PERIODS).filter(|_| self.wins_a_period(model, period)).count();
        100.0 * won as f64 / f64::from(FRESH_PERIODS)
    }

    fn mean(&mut self, mut run: impl FnMut(&mut Lab) -> f64) -> Estimate {
        Sample::of(&(0..self.runs).map(|_| run(self)).collect::<Vec<_>>()).estimate()
    }
}
