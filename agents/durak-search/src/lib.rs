//! Durak's strong reference player: play-outs on sampled deals, and an exact endgame.

mod belief;
mod cards;
mod commands;
mod deadline;
mod endgame;
mod explain;
mod features;
mod model;
mod network;
mod policy;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod training;
mod value;

use std::time::Duration;

use arena_sdk::anyhow::{Context, ensure};
use arena_sdk::games::MoveCode;
use arena_sdk::games::durak::{Durak, Move};
use arena_sdk::{Agent, Result, Setup, Start, Turn};
use serde::{Deserialize, Serialize};

use deadline::Deadline;
use rules::Public;
use search::{Searcher, Thought};

/// Every move keeps its score on each deal.
const MOST_DEALS: u32 = 100_000;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Settings {
    deals: u32,
    infer: bool,
    nodes: u32,
    move_ms: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { deals: 256, infer: true, nodes: 100_000, move_ms: 40 }
    }
}

impl Settings {
    fn check(&self) -> Result<()> {
        ensure!(self.deals <= MOST_DEALS, "the setting `deals` must be from 0 to {MOST_DEALS}");
        ensure!(self.move_ms > 0, "the setting `move_ms` must be at least 1");
        Ok(())
    }
}

struct DurakSearch {
    searcher: Searcher<'static>,
    move_time: Duration,
    last: Option<Thought>,
}

impl Agent for DurakSearch {
    type Game = Durak;
    type Settings = Settings;
    const NAME: &str = "durak-search";
    const ABOUT: &str = "Plays out its moves on likely deals, and solves the endgame";
    const SETTINGS_HELP: &[(&str, &str)] = &[
        ("deals", "The most deals on which a move is played out; 0 trusts the policy"),
        ("infer", "Favour the deals that explain the opponent's moves"),
        ("nodes", "The most positions a move for the endgame solver; 0 turns it off"),
        ("move_ms", "The most milliseconds a move"),
    ];

    fn new(settings: Settings, _: &Setup) -> Result<Self> {
        settings.check()?;
        let move_time = Duration::from_millis(settings.move_ms.into());
        Ok(Self { searcher: Searcher::new(&model::SHIPPED, settings), move_time, last: None })
    }

    fn start(&mut self, _: &Start) -> Result<()> {
        self.searcher.new_game();
        self.last = None;
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<Durak>) -> Result<Move> {
        let time = turn.time_budget().map_or(self.move_time, |share| share.min(self.move_time));
        let (deadline, view) = (Deadline::after(time), turn.view());
        let moves: Vec<u8> = turn.moves().map(|mv| mv.code() as u8).collect();
        let thought =
            self.searcher.think(&Public::of(&view), view.hand, &moves, deadline, turn.rng());
        let best = self.last.insert(thought).candidates.first();
        best.and_then(|best| Move::from_code(best.mv.into())).context("there is no legal move")
    }

    fn explain(&mut self) -> Option<String> {
        self.last.as_ref().map(explain::explain)
    }

    fn command(args: &[String]) -> Result<u8> {
        commands::run(args)
    }
}

arena_sdk::export_agent!(DurakSearch);
