//! Alpha-beta search through the host's simulator. It knows only wins, losses and draws.

mod search;
mod table;

use std::time::Instant;

use arena_sdk::anyhow::ensure;
use arena_sdk::{Agent, AnyMove, Host, OpenGames, Result, Setup, Turn};
use serde::{Deserialize, Serialize};

use search::{Best, Limits, MAX_DEPTH, Search, moves_to_end};

/// Enough to play tic-tac-toe perfectly.
const DEFAULT_NODES: u64 = 5000;

#[derive(Default, Serialize, Deserialize)]
struct Settings {
    depth: Option<u32>,
    nodes: Option<u64>,
}

struct Minimax {
    host: Host,
    limits: Limits,
    search: Search,
    moves: Vec<AnyMove>,
    last: Option<Best>,
}

impl Agent for Minimax {
    type Game = OpenGames;
    type Settings = Settings;
    const NAME: &str = "minimax";
    const ABOUT: &str = "Alpha-beta search for forced wins, random among equal moves";
    const ANY_SIZE: bool = true;
    const NEEDS_VIEW: bool = false;
    const SETTINGS_HELP: &[(&str, &str)] = &[
        ("depth", "Moves to look ahead, its own included"),
        ("nodes", "Positions to search for each move; 5000 unless depth is set"),
    ];

    fn new(Settings { depth, nodes }: Settings, setup: &Setup) -> Result<Self> {
        ensure!(
            depth.is_none_or(|depth| (1..=MAX_DEPTH).contains(&depth)),
            "the setting `depth` must be from 1 to {MAX_DEPTH}"
        );
        ensure!(nodes != Some(0), "the setting `nodes` must be at least 1");
        let limits = Limits {
            depth: depth.unwrap_or(MAX_DEPTH),
            nodes: nodes.unwrap_or(if depth.is_some() { u64::MAX } else { DEFAULT_NODES }),
            deadline: None,
        };
        let search = Search::new(setup.host(), limits);
        Ok(Self { host: setup.host(), limits, search, moves: Vec::new(), last: None })
    }

    fn choose(&mut self, turn: &mut Turn<OpenGames>) -> Result<AnyMove> {
        let deadline = turn.time_budget().map(|budget| Instant::now() + budget);
        // The first best move of a shuffled list is a uniform choice among the best.
        self.moves.clear();
        self.moves.extend(turn.legal());
        turn.rng().shuffle(&mut self.moves);
        turn.sample(self.search.root());
        let best = self.search.deepen(turn.seat(), &self.moves, Limits { deadline, ..self.limits });
        turn.report(best.value, best.depth);
        self.last = Some(best);
        Ok(best.mv)
    }

    fn explain(&mut self) -> Option<String> {
        let best = self.last?;
        let mut valued = self.search.value_each(&self.moves, best);
        valued.sort_by_key(|&(value, mv)| (-value, mv));
        let mut lines = vec![format!(
            "Chose {} at depth {}, after {} position{}.",
            self.host.move_text(best.mv),
            best.depth,
            best.nodes,
            if best.nodes == 1 { "" } else { "s" }
        )];
        for equal in valued.chunk_by(|a, b| a.0 == b.0) {
            let moves: Vec<String> = equal.iter().map(|&(_, mv)| self.host.move_text(mv)).collect();
            lines.push(format!("{}: {}", describe(equal[0].0, best.solved), moves.join(" ")));
        }
        Some(lines.join("\n"))
    }
}

fn describe(value: i32, solved: bool) -> String {
    match (value.signum(), moves_to_end(value)) {
        (0, _) if solved => "Draws".to_owned(),
        (0, _) => "No forced result in sight".to_owned(),
        (1, 1) => "Wins at once".to_owned(),
        (1, moves) => format!("Wins in {moves} moves"),
        (_, 1) => "Loses at once".to_owned(),
        (_, moves) => format!("Loses in {moves} moves"),
    }
}

arena_sdk::export_agent!(Minimax);
