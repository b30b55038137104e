use arena_sdk::Result;
use arena_sdk::anyhow::ensure;
use serde::{Deserialize, Serialize};

/// What a move's value is pulled towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
    /// The value of the move that was played next.
    Sarsa,
    /// The value of the best move that could have been played next.
    #[serde(alias = "qlearning", alias = "q_learning")]
    QLearning,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub algorithm: Algorithm,
    pub symmetry: bool,
    pub alpha: f64,
    pub alpha_decay: f64,
    pub gamma: f64,
    pub epsilon: f64,
    pub epsilon_decay: f64,
    pub exploring_starts: f64,
    pub loss_reward: f64,
}

pub const HELP: &[(&str, &str)] = &[
    ("algorithm", "sarsa or q-learning"),
    ("symmetry", "Learn the eight rotations and reflections of a board as one state"),
    ("alpha", "The learning rate of a move's first update, above 0 and up to 1"),
    ("alpha_decay", "After n updates of a move its rate is alpha / (1 + alpha_decay * n)"),
    ("gamma", "The discount for each further move of its own, from 0 to 1"),
    ("epsilon", "The chance of a random move while learning, from 0 to 1"),
    ("epsilon_decay", "After n games the chance is epsilon / (1 + epsilon_decay * n)"),
    ("exploring_starts", "The share of training games that it opens at random, from 0 to 1"),
    ("loss_reward", "The reward for a loss, from -1 to 0. At 0 it plays only to win"),
];

impl Default for Settings {
    fn default() -> Self {
        Settings {
            algorithm: Algorithm::QLearning,
            symmetry: true,
            alpha: 1.0,
            alpha_decay: 0.3,
            gamma: 1.0,
            epsilon: 0.1,
            epsilon_decay: 0.003,
            exploring_starts: 0.9,
            loss_reward: -1.0,
        }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        let Settings {
            alpha, alpha_decay, gamma, epsilon, epsilon_decay, exploring_starts, ..
        } = *self;
        ensure!(
            alpha > 0.0 && alpha <= 1.0,
            "the setting `alpha` is {alpha}: it must be above 0 and at most 1"
        );
        for (name, value) in
            [("gamma", gamma), ("epsilon", epsilon), ("exploring_starts", exploring_starts)]
        {
            let within = (0.0..=1.0).contains(&value);
            ensure!(within, "the setting `{name}` is {value}: it must be from 0 to 1");
        }
        for (name, value) in [("alpha_decay", alpha_decay), ("epsilon_decay", epsilon_decay)] {
            ensure!(value >= 0.0, "the setting `{name}` is {value}: it must be 0 or more");
        }
        ensure!(
            (-1.0..=0.0).contains(&self.loss_reward),
            "the setting `loss_reward` is {}: it must be from -1 to 0",
            self.loss_reward
        );
        Ok(())
    }
}
