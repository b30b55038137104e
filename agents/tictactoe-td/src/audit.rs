//! Exact figures for a table, from walking the whole game tree.

use std::collections::HashMap;

use arena_sdk::games::tictactoe::{Cell, TicTacToe};
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Seat, Status};

use crate::table::Table;

/// How the frozen player fares in one seat, over every opposing line and each of its own ties.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audit {
    pub lost_lines: u32,
    /// The chances against an opponent that moves at random.
    pub win_chance: f64,
    pub loss_chance: f64,
}

pub fn audit(table: &Table, seat: Seat) -> Audit {
    Walk { table, seat, known: HashMap::new() }.onward(TicTacToe::start(NoOptions))
}

pub fn never_loses(table: &Table) -> bool {
    Seat::BOTH.into_iter().all(|seat| audit(table, seat).lost_lines == 0)
}

struct Walk<'a> {
    table: &'a Table,
    seat: Seat,
    known: HashMap<TicTacToe, Audit>,
}

impl Walk<'_> {
    fn onward(&mut self, game: TicTacToe) -> Audit {
        if let Some(&audit) = self.known.get(&game) {
            return audit;
        }
        let audit = match game.status() {
            Status::Over(outcome) => {
                let reward = outcome.reward(self.seat);
                let (won, lost) = (reward > 0, reward < 0);
                Audit { lost_lines: lost.into(), win_chance: won.into(), loss_chance: lost.into() }
            }
            Status::ToMove(mover) if mover == self.seat => {
                self.over(game, &self.table.best(game).1)
            }
            Status::ToMove(_) => self.over(game, &game.legal_moves()),
        };
        self.known.insert(game, audit);
        audit
    }

    fn over(&mut self, game: TicTacToe, cells: &[Cell]) -> Audit {
        let mut total = Audit::default();
        for &cell in cells {
            let mut next = game;
            next.play(cell);
            let audit = self.onward(next);
            total.lost_lines += audit.lost_lines;
            total.win_chance += audit.win_chance / cells.len() as f64;
            total.loss_chance += audit.loss_chance / cells.len() as f64;
        }
        total
    }
}
