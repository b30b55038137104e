//! Learns tic-tac-toe by temporal differences: Sarsa or Q-learning.

mod audit;
mod board;
mod commands;
mod experiment;
mod learner;
mod practice;
mod settings;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use arena_sdk::anyhow::ensure;
use arena_sdk::games::tictactoe::{Cell, TicTacToe};
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Agent, End, Result, Rng, Seat, Series, Setup, Start, Turn};

use learner::Learner;
use settings::Settings;
use table::Table;

struct TemporalDifference {
    learner: Learner,
    learning: bool,
    both_seats: bool,
    last_move: Option<(TicTacToe, Cell)>,
}

impl Agent for TemporalDifference {
    type Game = TicTacToe;
    type Settings = Settings;
    const NAME: &str = "tictactoe-td";
    const ABOUT: &str = "Learns a table of move values by Sarsa or Q-learning";
    const SETTINGS_HELP: &[(&str, &str)] = settings::HELP;
    const LEARNS: bool = true;
    const NEEDS_TRAINING: bool = true;

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        settings.check()?;
        let saved = setup.state_dir().map(Table::load).transpose()?.flatten();
        let table = saved.unwrap_or_else(|| Table::new(settings.symmetry));
        ensure!(
            table.symmetry == settings.symmetry,
            "its state was learned with `symmetry: {}`: set that, or use another state folder",
            table.symmetry
        );
        let learner = Learner::new(settings, table);
        Ok(Self { learner, learning: false, both_seats: false, last_move: None })
    }

    fn start(&mut self, start: &Start) -> Result<()> {
        (self.learning, self.both_seats, self.last_move) = (start.learn, start.both_seats, None);
        self.learner.begin(start.seat);
        if start.learn && start.training {
            let seats = if start.both_seats { &Seat::BOTH[..] } else { &[start.seat] };
            // The moves draw on the seed itself, so the plan takes another stream.
            self.learner.plan_start(seats, &mut Rng::new(!start.seed));
        }
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<TicTacToe>) -> Result<Cell> {
        let game = TicTacToe::from_view(&turn.view(), turn.rng());
        let cell = if self.learning {
            self.learner.explore(turn.seat(), game, turn.rng())
        } else {
            turn.rng().pick(&self.learner.table.best(game).1)
        };
        self.last_move = Some((game, cell));
        Ok(cell)
    }

    fn end(&mut self, end: &End<TicTacToe>) -> Result<()> {
        if !self.learning {
            return Ok(());
        }
        // A forfeit says nothing of what the moves were worth.
        if end.played_out() {
            self.learner.learn(end.seat(), end.reward());
        }
        if !self.both_seats || end.seat() == Seat::First {
            self.learner.table.games += 1;
        }
        Ok(())
    }

    fn save(&mut self, state_dir: &Path) -> Result<()> {
        self.learner.table.save(state_dir)
    }

    fn explain(&mut self) -> Option<String> {
        let (table, (game, cell)) = (&self.learner.table, self.last_move?);
        let why =
            if table.best(game).1.contains(&cell) { "none is worth more" } else { "to explore" };
        Some(format!(
            "What each move is worth, from -1 (a loss) to 1 (a win):\n{}Played {}: {why}",
            commands::value_grid(table, game),
            TicTacToe::move_text(NoOptions, cell)
        ))
    }

    fn series(&self) -> Vec<Series> {
        let (table, start) = (&self.learner.table, TicTacToe::start(NoOptions));
        if table.games == 0 {
            return Vec::new();
        }
        let cells = start.legal_moves();
        let names = cells.iter().map(|&cell| TicTacToe::move_text(NoOptions, cell)).collect();
        let values =
            cells.iter().map(|&cell| (cell.index() as f64, table.entry(start, cell).value));
        vec![
            Series::bars("Values of the first move", names, "Expected reward")
                .with("learned", values),
        ]
    }

    fn command(args: &[String]) -> Result<u8> {
        commands::run(args)
    }
}

arena_sdk::export_agent!(TemporalDifference);
