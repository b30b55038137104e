//! Makes a book.

use std::collections::HashSet;
use std::io::Write;

use arena_sdk::games::GameSpec;
use arena_sdk::{Result, Rng};

use super::{Book, VERSION_LINE};
use crate::prover::Prover;
use crate::rules::{Solvable, WholeTurn, moves_text};
use crate::search::Spent;
use crate::settings::Settings;
use crate::value::Value;

/// Proofs of early positions share most of their work, so the maker's table holds it all.
const TABLE_MIB: usize = 512;

/// Which positions a book covers.
pub struct Scope {
    /// All after up to so many moves.
    pub openings: usize,
    /// Those that the solver's own play reaches, against any opponent, after up to so many.
    pub depth: usize,
    /// It leaves out those that a player with an empty table proves in so many nodes.
    pub nodes: u64,
}

struct Maker<'a, G: Solvable> {
    options: G::Options,
    scope: &'a Scope,
    prover: Prover<G>,
    player: Prover<G>,
    seen: HashSet<u128>,
    out: &'a mut dyn Write,
}

/// Writes each line as soon as it is proven.
pub fn write<G: Solvable>(
    spec: &GameSpec,
    scope: &Scope,
    earlier: Book,
    out: &mut dyn Write,
) -> Result<()> {
    let options = GameSpec::options_of::<G>(&spec.to_string())?;
    writeln!(out, "{VERSION_LINE}\ngame {}", spec.brief())?;
    let prover = Prover { book: earlier, ..Prover::new(options, TABLE_MIB, false)? };
    let player = Prover::new(options, Settings::default().hash, false)?;
    let mut maker = Maker { options, scope, prover, player, seen: HashSet::new(), out };
    let start = G::start(options);
    maker.follow(&start, &[], Value::Draw)?;
    maker.follow_replies(&start, &[], Value::Draw)?;
    maker.cover_openings(start)
}

impl<G: Solvable> Maker<'_, G> {
    fn follow(&mut self, game: &G, line: &[G::Move], expected: Value) -> Result<()> {
        if line.len() <= self.scope.depth
            && let Some((value, turn)) = self.enter(game, line, expected)?
        {
            self.follow_replies(&turn.after, &[line, &turn.moves].concat(), value)?;
        }
        Ok(())
    }

    fn follow_replies(&mut self, game: &G, line: &[G::Move], expected: Value) -> Result<()> {
        for reply in self.prover.choices(game) {
            self.follow(&reply.after, &[line, &reply.moves].concat(), expected)?;
        }
        Ok(())
    }

    fn cover_openings(&mut self, start: G) -> Result<()> {
        let mut level = vec![(start, Vec::new())];
        for _ in 0..self.scope.openings {
            let (mut next, mut classes) = (Vec::new(), HashSet::new());
            for (game, line) in level {
                for mv in game.legal_moves() {
                    let (mut game, line) = (game, [&line[..], &[mv]].concat());
                    game.play(mv);
                    if classes.insert(self.prover.rules.class(&game)) {
                        self.enter(&game, &line, Value::Draw)?;
                        next.push((game, line));
                    }
                }
            }
            level = next;
        }
        Ok(())
    }

    /// Writes a position's line, unless it has been seen or is quick to prove.
    fn enter(
        &mut self,
        game: &G,
        line: &[G::Move],
        expected: Value,
    ) -> Result<Option<(Value, WholeTurn<G>)>> {
        if !self.seen.insert(self.prover.rules.class(game)) {
            return Ok(None);
        }
        let mut choices = self.prover.choices(game);
        let found = match self.prover.recall(game, &choices) {
            Some(found) => found,
            None if self.is_quick(&choices, expected) => return Ok(None),
            None => self.prover.solve(&choices, expected),
        };
        let value = found.value().ok_or(Spent)?;
        self.prover.rank_by_playouts(&mut choices, &mut Rng::new(0));
        let turn = found.turn.unwrap_or_else(|| choices.swap_remove(0));
        let [line, moves] = [line, &turn.moves].map(|moves| moves_text::<G>(self.options, moves));
        writeln!(self.out, "{line}: {value} {moves}")?;
        Ok(Some((value, turn)))
    }

    fn is_quick(&mut self, choices: &[WholeTurn<G>], expected: Value) -> bool {
        self.player.search.table.clear();
        self.player.within(self.scope.nodes, |it| it.solve(choices, expected)).value().is_some()
    }
}
