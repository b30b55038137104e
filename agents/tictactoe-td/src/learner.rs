//! One-step Sarsa and Q-learning (Sutton and Barto, sections 6.4 and 6.5).
//!
//! A step runs from one of a seat's turns to its next, so the opponent is part of the world.

use arena_sdk::games::Game;
use arena_sdk::games::tictactoe::{Cell, TicTacToe};
use arena_sdk::{Rng, Seat};

use crate::settings::{Algorithm, Settings};
use crate::table::Table;

/// A seat has a choice on its first four turns.
const TURNS_WITH_A_CHOICE: usize = 4;

pub struct Learner {
    pub settings: Settings,
    pub table: Table,
    /// Each seat's moves in the present game, with the positions that it made them in.
    steps: [Vec<(TicTacToe, Cell)>; 2],
    /// With an exploring start, the ply of the last random move, where the episode begins.
    first_ply: Option<u32>,
}

impl Learner {
    pub fn new(settings: Settings, table: Table) -> Learner {
        Learner { settings, table, steps: Default::default(), first_ply: None }
    }

    pub fn untrained(settings: Settings) -> Learner {
        Learner::new(settings, Table::new(settings.symmetry))
    }

    pub fn begin(&mut self, seat: Seat) {
        self.steps[seat.index()].clear();
        self.first_ply = None;
    }

    /// Perhaps gives this game an exploring start (section 5.3) on a turn of one of `seats`.
    ///
    /// These reach every line of play while `epsilon` stays small. A large `epsilon` would
    /// teach Sarsa the values of a careless player.
    pub fn plan_start(&mut self, seats: &[Seat], rng: &mut Rng) {
        let ply = 2 * rng.below(TURNS_WITH_A_CHOICE) + rng.pick(seats).index();
        self.first_ply = rng.chance(self.settings.exploring_starts).then_some(ply as u32);
    }

    /// Chooses a move by the epsilon-greedy rule, and remembers it to learn from.
    pub fn explore(&mut self, seat: Seat, game: TicTacToe, rng: &mut Rng) -> Cell {
        let Settings { epsilon, epsilon_decay, .. } = self.settings;
        let ply = Some(game.view(seat).marks.map(u16::count_ones).iter().sum());
        let epsilon = epsilon / (1.0 + epsilon_decay * self.table.games as f64);
        let cell = if ply <= self.first_ply || rng.chance(epsilon) {
            rng.pick(&game.legal_moves())
        } else {
            rng.pick(&self.table.best(game).1)
        };
        if ply >= self.first_ply {
            self.steps[seat.index()].push((game, cell));
        }
        cell
    }

    /// Updates the seat's moves from the last to the first, so that one game carries its
    /// reward all the way back.
    pub fn learn(&mut self, seat: Seat, reward: i32) {
        let Settings { algorithm, alpha, alpha_decay, gamma, loss_reward, .. } = self.settings;
        let mut target = if reward < 0 { loss_reward } else { f64::from(reward) };
        while let Some((game, cell)) = self.steps[seat.index()].pop() {
            let entry = self.table.entry_mut(game, cell);
            let rate = alpha / (1.0 + alpha_decay * entry.updates as f64);
            entry.value = (entry.value + rate * (target - entry.value)).clamp(-1.0, 1.0);
            entry.updates = entry.updates.saturating_add(1);
            let onward = match algorithm {
                Algorithm::Sarsa => entry.value,
                Algorithm::QLearning => self.table.best(game).0,
            };
            target = gamma * onward;
        }
    }
}
