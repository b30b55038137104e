//! Plays one game: the book, then a proof, then a choice among equals or a guess.

use std::path::Path;
use std::time::{Duration, Instant};

use arena_sdk::anyhow::Context;
use arena_sdk::{Result, Rng};

use crate::book::Book;
use crate::choice::Trap;
use crate::input::read_text;
use crate::prover::{Finding, Prover};
use crate::rules::{Solvable, WholeTurn, moves_text};
use crate::settings::Settings;
use crate::value::Value;

/// In the `state` folder, it replaces the bundled book.
const OWN_BOOK: &str = "book.txt";
/// With one choice, a search only gives the value to report.
const NODES_WHEN_FORCED: u64 = 500_000;

pub struct Player<G: Solvable> {
    prover: Prover<G>,
    options: G::Options,
    nodes: u64,
    spare_nodes: u64,
    /// The position halfway through the last turn, and the move that ends it.
    planned: Option<(G, G::Move)>,
    last: Option<Decision<G>>,
}

pub struct Decision<G: Solvable> {
    pub turn: WholeTurn<G>,
    /// What the turn is proven to get.
    pub at_least: Value,
    pub basis: Basis,
    /// The positions that the proof took, or the attempt at it.
    pub nodes: u64,
    trap: Trap,
}

/// Why a turn is taken for the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Book,
    Search,
    /// Every other is symmetric to it or loses at once, though its own value is not known.
    Forced,
    OutOfNodes,
    OutOfTime,
}

impl<G: Solvable> Player<G> {
    pub fn new(options: G::Options, settings: &Settings, state: Option<&Path>) -> Result<Self> {
        let mut prover = Prover::new(options, settings.hash, settings.book)?;
        let own_book = state.map(|folder| folder.join(OWN_BOOK));
        if let Some(file) = own_book.filter(|file| settings.book && file.exists()) {
            prover.book = Book::read(&read_text(&file)?, options, &*prover.rules)
                .with_context(|| format!("{OWN_BOOK} in the `state` folder can't be used"))?;
        }
        Ok(Self {
            prover,
            options,
            nodes: settings.node_limit(),
            spare_nodes: settings.spare_nodes,
            planned: None,
            last: None,
        })
    }

    /// Forgets the game before, so that each game repeats exactly.
    pub fn start(&mut self) {
        self.prover.search.table.clear();
        (self.planned, self.last) = (None, None);
    }

    /// A move in a game that is not over, and the decision that it is part of.
    pub fn choose(
        &mut self,
        game: &G,
        time: Option<Duration>,
        rng: &mut Rng,
    ) -> (G::Move, &Decision<G>) {
        let planned = self.planned.take().filter(|(halfway, _)| halfway == game);
        let (mv, decision) = match (planned, self.last.take()) {
            (Some((_, mv)), Some(last)) => (mv, last),
            (_, last) => {
                let expected = last.map_or(Value::Draw, |last| last.at_least);
                let decision = self.decide(game, expected, time, rng);
                let (moves, mut halfway) = (&decision.turn.moves, *game);
                halfway.play(moves[0]);
                self.planned = moves.get(1).map(|&mv| (halfway, mv));
                (moves[0], decision)
            }
        };
        (mv, self.last.insert(decision))
    }

    fn decide(
        &mut self,
        game: &G,
        expected: Value,
        time: Option<Duration>,
        rng: &mut Rng,
    ) -> Decision<G> {
        let (began, first_node) = (Instant::now(), self.prover.search.nodes());
        let by = |share: f64| time.and_then(|time| began.checked_add(time.mul_f64(share)));
        let mut choices = self.prover.choices(game);
        let (found, basis) = match self.prover.recall(game, &choices) {
            Some(found) => (found, Basis::Book),
            None => self.search(&mut choices, expected, [by(0.8), by(1.0)], rng),
        };
        let nodes = self.prover.search.nodes() - first_node;
        let mut turn = found.turn.or_else(|| choices.first().cloned());
        let mut trap = Trap::default();
        if basis == Basis::Search {
            rng.shuffle(&mut choices);
            // A running clock is better kept for proofs.
            let soon = time.and_then(|time| Instant::now().checked_add(time / 8));
            self.prover.search.set_deadline(soon.min(by(1.0)));
            let other = self.prover.within(self.spare_nodes, |prover| match found.at_least {
                Value::Win => prover.other_win(&choices).map(|turn| (turn, trap)),
                value => prover.best_trap(&choices, value, rng),
            });
            if let Some((other, its_trap)) = other {
                (turn, trap) = (Some(other.clone()), its_trap);
            }
        }
        let turn = self.any_like(game, turn, rng);
        Decision { turn, at_least: found.at_least, basis, nodes, trap }
    }

    /// Keeps a fifth of the budget for a sound guess, in case the proof fails.
    fn search(
        &mut self,
        choices: &mut Vec<WholeTurn<G>>,
        expected: Value,
        [for_proof, for_all]: [Option<Instant>; 2],
        rng: &mut Rng,
    ) -> (Finding<G>, Basis) {
        let nodes = self.nodes.min(if choices.len() == 1 { NODES_WHEN_FORCED } else { u64::MAX });
        let (prover, kept) = (&mut self.prover, nodes / 5);
        prover.search.set_deadline(for_proof);
        let mut found = prover.within(nodes - kept, |it| it.solve(choices, expected));
        let lack = if prover.search.is_late() { Basis::OutOfTime } else { Basis::OutOfNodes };
        prover.search.set_deadline(for_all);
        if found.turn.is_none() {
            prover.rank_by_playouts(choices, rng);
            if found.value().is_none() {
                prover.within(kept, |prover| prover.guess(choices, &mut found));
            }
        }
        let basis = match found.value() {
            Some(_) => Basis::Search,
            None if choices.len() == 1 => Basis::Forced,
            None => lack,
        };
        (found, basis)
    }

    /// `turn` or one of its mirror images. Without one, any turn: all lose at once.
    fn any_like(&self, game: &G, turn: Option<WholeTurn<G>>, rng: &mut Rng) -> WholeTurn<G> {
        let class = |turn: &WholeTurn<G>| self.prover.rules.class(&turn.after);
        let (wanted, mut turns) = (turn.as_ref().map(class), WholeTurn::all(game));
        turns.retain(|turn| wanted.is_none_or(|wanted| class(turn) == wanted));
        turns.swap_remove(rng.below(turns.len()))
    }

    pub fn explain(&self) -> Option<String> {
        let Decision { turn, at_least, basis, nodes, trap } = self.last.as_ref()?;
        let turn = moves_text::<G>(self.options, &turn.moves);
        let claim = match at_least {
            Value::Win => format!("{turn} wins"),
            Value::Draw => format!("{turn} draws, and nothing wins"),
            Value::Loss => format!("{turn} loses to perfect play, as does every move"),
        };
        let spent = format!("{nodes} position{}", if *nodes == 1 { "" } else { "s" });
        let mut text = match (basis, at_least) {
            (Basis::Book, _) => format!("Proven, from the book: {claim}."),
            (Basis::Search, _) => format!("Proven in {spent}: {claim}."),
            (Basis::Forced, _) => {
                format!("Proven: any move but {turn} is its like by symmetry, or loses at once.")
            }
            (_, Value::Loss) => format!("Not proven in {spent}: {turn} is a guess."),
            _ => format!("Not proven in {spent}: {turn} at least draws, but there may be a win."),
        };
        if trap.errors > 0 {
            let Trap { errors, replies } = trap;
            text += &format!("\nReplies that are mistakes: {errors} of the {replies} tried.");
        }
        Some(text)
    }
}
