//! The tested rule: each change is a randomised trial, judged by an anytime-valid test.
//!
//! Before every game a fair coin switches each change on or off, so one stream of games serves
//! many trials at once. A trial bets on the games with its change going better than those without.
//! If the change is no help, its wealth is a supermartingale, and by Ville's inequality it ever
//! reaches `1 / significance` with a chance of at most `significance`.
//!
//! A game in which the change alters no move is pure noise, and the trial sits it out. That keeps
//! the bet fair: both sides of the coin lead to the same game until the first move that differs.

use arena_sdk::Rng;
use serde::{Deserialize, Serialize};

use super::change::Change;
use super::lesson::Lesson;
use crate::model::Model;
use crate::settings::Part;

const TRIALS_AT_ONCE: usize = 16;
/// The shares of wealth bet on a game. Each grows fastest on a gain in score of its own size.
const STAKES: [f64; 3] = [0.04, 0.1, 0.2];
/// The wealth under which a new trial makes room for another.
const FIRST_BAR: f64 = 0.5;
/// A trial's bar doubles in this many games, or in a twentieth of all the games so far if that is
/// more. So short training looks for large gains, and long training for small ones too.
const LEAST_PATIENCE: u64 = 700;
/// How fast the usual reward follows the latest games.
const USUAL_REWARD_RATE: f64 = 0.005;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Trial {
    change: Change,
    wealth: [f64; STAKES.len()],
    bar: f64,
    on: bool,
}

impl Trial {
    fn evidence(&self) -> f64 {
        self.wealth.iter().sum::<f64>() / STAKES.len() as f64
    }

    fn settle(&mut self, surprise: f64) {
        let gain = if self.on { surprise } else { -surprise };
        for (wealth, stake) in self.wealth.iter_mut().zip(STAKES) {
            *wealth *= 1.0 + stake * gain;
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trials {
    running: Vec<Trial>,
    /// Subtracted from each reward, which takes the noise out against an unequal opponent.
    usual_reward: f64,
}

impl Trials {
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.running.iter().map(|trial| trial.change)
    }

    /// Offers the free places to new trials, and returns `kept` with a random half of all changes.
    pub fn next_game(&mut self, kept: &Model, tune: &[Part], rng: &mut Rng) -> Model {
        for _ in self.running.len()..TRIALS_AT_ONCE {
            let change = Change::random(rng.pick(tune), kept, rng);
            if !self.changes().any(|running| running.rivals(change)) {
                let wealth = [1.0; STAKES.len()];
                self.running.push(Trial { change, wealth, bar: FIRST_BAR, on: false });
            }
        }
        self.running.iter_mut().for_each(|trial| trial.on = rng.chance(0.5));
        self.switched(kept, None)
    }

    /// Settles the bets on a game that was played by [`Trials::next_game`]'s model.
    pub fn record(&mut self, kept: &Model, lesson: &Lesson, reward: i32) {
        let surprise = f64::from(reward) - self.usual_reward;
        self.usual_reward += USUAL_REWARD_RATE * surprise;
        for place in 0..self.running.len() {
            if lesson.departs_from(&self.switched(kept, Some(place))) {
                self.running[place].settle(surprise);
            }
        }
    }

    /// Ends the trials that lag after `games` in all, and one that has proved its change.
    pub fn judge(&mut self, games: u64, significance: f64) -> Option<Change> {
        let proved = self.running.iter().position(|trial| trial.evidence() * significance >= 1.0);
        let change = proved.map(|place| self.running.remove(place).change);
        let rise = 1.0 + std::f64::consts::LN_2 / (games / 20).max(LEAST_PATIENCE) as f64;
        self.running.retain_mut(|trial| {
            trial.bar *= rise;
            trial.evidence() >= trial.bar
        });
        change
    }

    /// `kept` with the changes that are on, had the coin of trial `flipped` fallen the other way.
    fn switched(&self, kept: &Model, flipped: Option<usize>) -> Model {
        let mut model = kept.clone();
        for (place, trial) in self.running.iter().enumerate() {
            if trial.on != (flipped == Some(place)) {
                trial.change.apply(&mut model);
            }
        }
        model
    }
}
