//! Monte Carlo tree search through the host's simulator, for any game.

mod budget;
mod decision;
mod hidden;
mod open;
mod seats;
mod tally;

use std::fmt::Display;

use arena_sdk::anyhow::ensure;
use arena_sdk::{Agent, AnyGame, AnyMove, Host, Result, Setup, State, Turn};
use serde::{Deserialize, Serialize};

use budget::{Budget, Limit};
use decision::Choice;
use hidden::InformationSetTree;
use open::PositionTree;
use seats::SeatTrees;
use tally::Candidate;

/// A tree stops growing here, at about 130 MB, and its search goes on.
const MAX_NODES: usize = 1 << 22;
/// If this many samples are all one position, nothing is left to guess.
const SAMPLES_TO_COMPARE: usize = 16;
const MOVES_EXPLAINED: usize = 8;

#[derive(Serialize, Deserialize)]
struct Settings {
    simulations: Option<u32>,
    move_ms: Option<u32>,
    clock: bool,
    exploration: f64,
    solve: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { simulations: None, move_ms: None, clock: false, exploration: 0.7, solve: true }
    }
}

struct Mcts {
    host: Host,
    is_hidden: bool,
    is_built_in: bool,
    /// Two seats move in turn and in the open, without chance, to a win, a draw or a loss.
    is_duel: bool,
    budget: Budget,
    root: State,
    scratch: State,
    open: PositionTree,
    hidden: InformationSetTree,
    seats: SeatTrees,
    /// The last search's moves, best first. One of the two is empty.
    candidates: Vec<Candidate>,
    choices: Vec<Choice>,
    simulations: u32,
}

impl Mcts {
    /// The last search's moves with their results, best first.
    fn ranked(&self) -> impl Iterator<Item = (AnyMove, &dyn Display)> {
        let candidates = self.candidates.iter().map(|one| (one.mv, one as &dyn Display));
        candidates.chain(self.choices.iter().map(|one| (one.mv, one as &dyn Display)))
    }

    /// Samples the root, and tells whether it is the only position that fits what the seat knows.
    fn sample_root(&mut self, turn: &mut Turn<AnyGame>) -> bool {
        turn.sample(&mut self.root);
        !self.is_hidden
            || (0..SAMPLES_TO_COMPARE).all(|_| {
                turn.sample(&mut self.scratch);
                self.scratch.key() == self.root.key()
            })
    }

    fn search(&mut self, turn: &mut Turn<AnyGame>) {
        let limit = self.budget.for_turn(turn);
        // Proofs need every move to be tried.
        let can_try_all = limit.count().is_none_or(|count| turn.legal().len() <= count as usize);
        if self.is_built_in || self.is_duel && can_try_all {
            self.search_for_two(turn, &limit);
        } else {
            self.search_by_seats(turn, &limit);
        }
    }

    fn search_by_seats(&mut self, turn: &mut Turn<AnyGame>, limit: &Limit) {
        turn.sample(&mut self.root);
        self.seats.begin(turn, &self.root, limit.count());
        while limit.allows(self.simulations) {
            turn.sample(&mut self.scratch);
            self.seats.simulate(&mut self.scratch, turn.seat_index(), turn.rng());
            self.simulations += 1;
        }
        self.choices = self.seats.choices(turn.rng());
    }

    fn search_for_two(&mut self, turn: &mut Turn<AnyGame>, limit: &Limit) {
        if self.sample_root(turn) {
            self.open.clear();
            while limit.allows(self.simulations) && !self.open.is_solved() {
                self.scratch.copy_from(&self.root);
                self.open.simulate(&mut self.scratch, turn.seat(), turn.rng());
                self.simulations += 1;
            }
            self.candidates.extend(self.open.candidates(turn.seat()));
        } else {
            self.hidden.clear();
            while limit.allows(self.simulations) {
                turn.sample(&mut self.scratch);
                self.hidden.simulate(&mut self.scratch, turn.rng());
                self.simulations += 1;
            }
            self.candidates.extend(self.hidden.candidates());
        }
        tally::rank(&mut self.candidates);
    }
}

impl Agent for Mcts {
    type Game = AnyGame;
    type Settings = Settings;
    const NAME: &str = "mcts";
    const ABOUT: &str =
        "Monte Carlo tree search with random play-outs; it samples dice and hidden cards";
    const ANY_KIND: bool = true;
    const NEEDS_VIEW: bool = false;
    const NEEDS_SIMULATOR: bool = true;
    const SETTINGS_HELP: &[(&str, &str)] = &[
        ("simulations", "Simulations a move; by default from 5000 down to 100, by the game"),
        ("move_ms", "Milliseconds to think about each move"),
        ("clock", "Think for as long as the event's clock allows"),
        ("exploration", "The weight of rarely tried moves, for scores from 0 to 1"),
        ("solve", "Prove wins, losses and draws, and stop when the position is solved"),
    ];

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        let (host, facts) = (setup.host(), setup.facts());
        let exploration = settings.exploration as f32;
        ensure!(
            (0.0..=100.0).contains(&exploration),
            "the setting `exploration` must be from 0 to 100"
        );
        Ok(Self {
            is_hidden: setup.is_hidden(),
            is_built_in: facts.built_in,
            is_duel: facts.seats == 2
                && !(facts.hidden || facts.chance || facts.simultaneous || facts.amounts),
            budget: Budget::new(&settings, setup)?,
            root: host.new_state(),
            scratch: host.new_state(),
            open: PositionTree::new(exploration, settings.solve),
            hidden: InformationSetTree::new(exploration),
            seats: SeatTrees::new(facts, settings.exploration),
            candidates: Vec::new(),
            choices: Vec::new(),
            simulations: 0,
            host,
        })
    }

    fn choose(&mut self, turn: &mut Turn<AnyGame>) -> Result<AnyMove> {
        self.candidates.clear();
        self.choices.clear();
        self.simulations = 0;
        if turn.legal().len() > 1 {
            self.search(turn);
        }
        Ok(self.ranked().next().map_or_else(|| turn.random_move(), |(mv, _)| mv))
    }

    fn explain(&mut self) -> Option<String> {
        let Some((best, _)) = self.ranked().next() else {
            return Some("The only legal move.".to_owned());
        };
        let name = |mv| self.host.move_text(mv);
        let (count, plural) = (self.simulations, if self.simulations == 1 { "" } else { "s" });
        let heading = format!("Chose {} after {count} simulation{plural}.", name(best));
        let shown = self.ranked().take(MOVES_EXPLAINED);
        let rows = shown.map(|(mv, results)| format!("{:>6}  {results}", name(mv)));
        Some([heading].into_iter().chain(rows).collect::<Vec<_>>().join("\n"))
    }
}

arena_sdk::export_agent!(Mcts);
