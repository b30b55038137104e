//! A xiangqi engine that learns from its lost games, after Liu, Zhang and Xing.
//!
//! Positions of a lost game go into a database with their searched values. A later search that
//! meets one takes that value, and so sees trouble two plies sooner.

mod commands;
mod database;
mod eval;
mod knowledge;
mod report;
mod search;
mod value;

use std::path::Path;
use std::time::Instant;

use arena_sdk::anyhow::ensure;
use arena_sdk::games::Game;
use arena_sdk::games::xiangqi::{Move, Xiangqi};
use arena_sdk::{Agent, End, Host, Result, Series, Setup, Start, Turn};
use serde::{Deserialize, Serialize};

use knowledge::{Knowledge, Step, Store};
use search::{Choice, Engine, Limits, MAX_DEPTH};

const DEFAULT_NODES: u64 = 10_000;
const DEFAULT_HASH: usize = 8;

#[derive(Serialize, Deserialize)]
struct Settings {
    store: Store,
    depth: Option<i32>,
    nodes: Option<u64>,
    clock: bool,
    hash: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            store: Store::default(),
            depth: None,
            nodes: None,
            clock: false,
            hash: DEFAULT_HASH,
        }
    }
}

impl Settings {
    fn check(&self) -> Result<()> {
        let has_valid_depth = self.depth.is_none_or(|depth| (1..=MAX_DEPTH).contains(&depth));
        ensure!(has_valid_depth, "`depth` must be from 1 to {MAX_DEPTH}");
        ensure!(self.nodes != Some(0), "`nodes` must be at least 1");
        ensure!((1..=4096).contains(&self.hash), "`hash` must be from 1 to 4096 MiB");
        Ok(())
    }

    /// The limits in depth and nodes. `is_timed` if the search will end by the clock.
    fn limits(&self, is_timed: bool) -> Limits {
        let otherwise = if is_timed || self.depth.is_some() { u64::MAX } else { DEFAULT_NODES };
        let (depth, nodes) = (self.depth.unwrap_or(MAX_DEPTH), self.nodes.unwrap_or(otherwise));
        Limits { depth, nodes, ..Limits::NONE }
    }
}

struct XiangqiDatabase {
    host: Host,
    settings: Settings,
    engine: Engine,
    knowledge: Knowledge,
    /// Each seat's turns so far, in a game that it learns from.
    steps: [Option<Vec<Step>>; 2],
    last: Option<(Xiangqi, Choice)>,
}

impl XiangqiDatabase {
    fn limits(&self, turn: &Turn<Xiangqi>) -> Limits {
        let (now, budget) = (Instant::now(), turn.time_budget());
        let mut limits = self.settings.limits(self.settings.clock && budget.is_some());
        limits.deadline = budget.map(|budget| now + budget);
        if let (Some(budget), Some(left), Some(_)) = (budget, turn.time_limit(), turn.increment()) {
            // On a running clock an iteration is worth finishing, and saved time is kept.
            // A fixed budget is cut short only to avoid losing on time.
            let most = if self.settings.clock { (budget * 2).min(left / 2) } else { left / 2 };
            limits.deadline = Some(now + most);
            limits.last_start = self.settings.clock.then(|| now + budget.mul_f64(0.6));
        }
        limits
    }
}

impl Agent for XiangqiDatabase {
    type Game = Xiangqi;
    type Settings = Settings;
    const NAME: &str = "xiangqi-database";
    const ABOUT: &str = "An alpha-beta engine that stores positions of its lost games in SQLite";
    const SETTINGS_HELP: &[(&str, &str)] = &[
        ("store", "What it keeps of a lost game: key-move, all or none"),
        ("depth", "Plies to search"),
        ("nodes", "Positions to search for each move; 10000 unless depth or clock is set"),
        ("clock", "Think for as long as the event's clock allows"),
        ("hash", "The transposition table's size in MiB"),
    ];
    const LEARNS: bool = true;

    fn new(settings: Settings, setup: &Setup) -> Result<Self> {
        settings.check()?;
        Ok(Self {
            host: setup.host(),
            engine: Engine::new(settings.hash),
            knowledge: setup.state_dir().map(database::load).transpose()?.unwrap_or_default(),
            settings,
            steps: [None, None],
            last: None,
        })
    }

    fn start(&mut self, start: &Start) -> Result<()> {
        self.engine.forget();
        self.steps[start.seat.index()] = start.learn.then(Vec::new);
        self.last = None;
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<Xiangqi>) -> Result<Move> {
        if self.settings.clock && turn.time_limit().is_none() {
            self.host.warn("`clock` is set but the event has no `time`, so it counts nodes");
        }
        let limits = self.limits(turn);
        let game = Xiangqi::from_view(&turn.view(), turn.rng());
        let choice = self.engine.choose(&game, &self.knowledge.lessons, limits);
        let Choice { mv, value, depth, .. } = choice;
        turn.report(value, depth as u32);
        if let Some(steps) = &mut self.steps[turn.seat().index()] {
            steps.push(Step { board: game.board().clone(), value, depth, played: mv });
        }
        self.last = Some((game, choice));
        Ok(mv)
    }

    fn end(&mut self, end: &End<Xiangqi>) -> Result<()> {
        if let Some(steps) = self.steps[end.seat().index()].take() {
            self.knowledge.learn(self.settings.store, &steps, end.reward());
            self.host.log(&report::log_line(&self.knowledge, end.reward()));
        }
        Ok(())
    }

    fn save(&mut self, state_dir: &Path) -> Result<()> {
        database::save(state_dir, &self.knowledge)
    }

    fn explain(&mut self) -> Option<String> {
        let (game, choice) = self.last.as_ref()?;
        Some(report::explain(&self.engine, &self.knowledge, game, *choice))
    }

    fn series(&self) -> Vec<Series> {
        report::series(&self.knowledge)
    }

    fn command(args: &[String]) -> Result<u8> {
        commands::run(args)
    }
}

arena_sdk::export_agent!(XiangqiDatabase);
