//! Finds a position's value, and a turn that keeps it.

use std::collections::HashSet;

use arena_sdk::anyhow::Context;
use arena_sdk::{Result, Seat, Status};

use crate::book::Book;
use crate::rules::{Rules, Solvable, WholeTurn};
use crate::search::{Proof, Search, Spent};
use crate::table::Table;
use crate::value::Value;

/// A glance at every turn finds short proofs, and those that the table holds.
const GLANCE: u64 = 64;

pub struct Prover<G> {
    pub rules: Box<dyn Rules<G>>,
    pub book: Book,
    pub search: Search,
}

/// What is proven for the seat to move.
pub struct Finding<G: Solvable> {
    pub at_least: Value,
    pub at_most: Value,
    /// A turn that gets `at_least`, unless that is a loss.
    pub turn: Option<WholeTurn<G>>,
}

impl<G: Solvable> Finding<G> {
    pub fn value(&self) -> Option<Value> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }
}

impl<G: Solvable> Prover<G> {
    /// With a table of `mebibytes`, and with the bundled book or none.
    pub fn new(options: G::Options, mebibytes: usize, with_book: bool) -> Result<Self> {
        let rules = G::rules(options);
        let book = match G::bundled_book(options).filter(|_| with_book) {
            Some(text) => Book::read(text, options, &*rules).context("the bundled book")?,
            None => Book::default(),
        };
        let table = Table::new(mebibytes)
            .with_context(|| format!("there is no room for a table of {mebibytes} MiB"))?;
        Ok(Self { rules, book, search: Search::new(table) })
    }

    /// Runs `work` for at most `nodes` more positions.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.search.limit_nodes(nodes);
        let result = work(self);
        self.search.restore_nodes(outer);
        result
    }

    /// The turns that don't lose at once, one of each class, with the most promising first.
    /// If some win at once, only those.
    pub fn choices(&self, game: &G) -> Vec<WholeTurn<G>> {
        let mut turns = WholeTurn::all(game);
        if game.wins_at_once() {
            turns.retain(|turn| turn.plain_result() == Some(Value::Win));
            return turns;
        }
        let mut seen = HashSet::new();
        turns.retain(|turn| {
            turn.plain_result() != Some(Value::Loss) && seen.insert(self.rules.class(&turn.after))
        });
        turns.sort_by_cached_key(|turn| self.rules.rank(game, &turn.after));
        turns
    }

    /// Whether the seat to move reaches `goal`, in a game that is not over.
    pub fn reaches(&mut self, game: &G, goal: Value) -> Proof {
        match self.book.value(self.rules.class(game)) {
            Some(value) => Ok(value >= goal),
            None => self.rules.reaches(game, goal, &mut self.search),
        }
    }

    /// Whether the seat that plays `turn` reaches `goal`.
    pub fn keeps(&mut self, turn: &WholeTurn<G>, goal: Value) -> Proof {
        match turn.plain_result() {
            _ if goal == Value::Loss => Ok(true),
            Some(result) => Ok(result >= goal),
            None => Ok(!self.reaches(&turn.after, goal.denial())?),
        }
    }

    /// The value for `seat`.
    pub fn value(&mut self, game: &G, seat: Seat) -> Result<Value, Spent> {
        let mover = match game.status() {
            Status::Over(outcome) => return Ok(Value::of(outcome, seat)),
            Status::ToMove(mover) => mover,
        };
        let value = match self.reaches(game, Value::Win)? {
            true => Value::Win,
            false if self.reaches(game, Value::Draw)? => Value::Draw,
            false => Value::Loss,
        };
        Ok(if mover == seat { value } else { -value })
    }

    /// The book's value and turn.
    pub fn recall(&self, game: &G, choices: &[WholeTurn<G>]) -> Option<Finding<G>> {
        let (value, after) = self.book.turn(self.rules.class(game))?;
        let turn = choices.iter().find(|turn| self.rules.class(&turn.after) == after)?;
        Some(Finding { at_least: value, at_most: value, turn: Some(turn.clone()) })
    }

    /// Searches until the value is proven or the budget is spent. `expected` only orders the work.
    pub fn solve(&mut self, choices: &[WholeTurn<G>], expected: Value) -> Finding<G> {
        let mut found = Finding { at_least: Value::Loss, at_most: Value::Win, turn: None };
        let first = if expected == Value::Loss { Value::Draw } else { Value::Win };
        for goal in [first, first.denial()] {
            if found.at_least < goal && goal <= found.at_most {
                match self.first_to_keep(choices, goal) {
                    Ok(Some(turn)) => (found.at_least, found.turn) = (goal, Some(turn.clone())),
                    Ok(None) => found.at_most = goal.below(),
                    Err(Spent) => break,
                }
            }
        }
        found
    }

    fn first_to_keep<'a>(
        &mut self,
        choices: &'a [WholeTurn<G>],
        goal: Value,
    ) -> Result<Option<&'a WholeTurn<G>>, Spent> {
        let mut open = Vec::new();
        for turn in choices {
            match self.within(GLANCE, |prover| prover.keeps(turn, goal)) {
                Ok(true) => return Ok(Some(turn)),
                Ok(false) => {}
                Err(Spent) => open.push(turn),
            }
        }
        for turn in open {
            if self.keeps(turn, goal)? {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }
}
