//! Monte Carlo tree search through the host's simulator, for any game.

mod budget;
mod hidden;
mod open;
mod tally;

use arena_sdk::anyhow::ensure;
use arena_sdk::{Agent, AnyGame, AnyMove, Host, Result, Setup, State, Turn};
use serde::{Deserialize, Serialize};

use budget::Budget;
use hidden::InformationSetTree;
use open::PositionTree;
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
    budget: Budget,
    root: State,
    scratch: State,
    open: PositionTree,
    hidden: InformationSetTree,
    /// The last search's moves, best first.
    candidates: Vec<Candidate>,
    simulations: u32,
}

impl Mcts {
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
    const ABOUT: &str = "Monte Carlo tree search with random play-outs; it samples hidden cards";
    const SETTINGS_HELP: &[(&str, &str)] = &[
        ("simulations", "Simulations a move; by default 5000, down to 100 in long games"),
        ("move_ms", "Milliseconds to think about each move"),
        ("clock", "Think for as long as the event's clock allows"),
        ("exploration", "The weight of rarely tried moves, for scores from 0 to 1"),
        ("solve", "Prove wins, losses and draws, and stop when the position is solved"),
    ];

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        let host = setup.host();
        let exploration = settings.exploration as f32;
        ensure!(
            (0.0..=100.0).contains(&exploration),
            "the setting `exploration` must be from 0 to 100"
        );
        Ok(Self {
            is_hidden: setup.is_hidden(),
            budget: Budget::new(&settings, setup)?,
            root: host.new_state(),
            scratch: host.new_state(),
            open: PositionTree::new(exploration, settings.solve),
            hidden: InformationSetTree::new(exploration),
            candidates: Vec::new(),
            simulations: 0,
            host,
        })
    }

    fn choose(&mut self, turn: &mut Turn<AnyGame>) -> Result<AnyMove> {
        self.candidates.clear();
        self.simulations = 0;
        if turn.legal().len() > 1 {
            self.search(turn);
        }
        Ok(self.candidates.first().map_or_else(|| turn.random_move(), |best| best.mv))
    }

    fn explain(&mut self) -> Option<String> {
        let Some(best) = self.candidates.first() else {
            return Some("The only legal move.".to_owned());
        };
        let name = |candidate: &Candidate| self.host.move_text(candidate.mv);
        let (count, plural) = (self.simulations, if self.simulations == 1 { "" } else { "s" });
        let heading = format!("Chose {} after {count} simulation{plural}.", name(best));
        let shown = self.candidates.iter().take(MOVES_EXPLAINED);
        let rows = shown.map(|candidate| format!("{:>6}  {candidate}", name(candidate)));
        Some([heading].into_iter().chain(rows).collect::<Vec<_>>().join("\n"))
    }
}

arena_sdk::export_agent!(Mcts);
