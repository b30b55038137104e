//! A sandboxed agent at a game with hidden cards or chance.
//!
//! A deal is played from each seat, and again in each match, so a frozen agent that remembered it
//! would know what is hidden. No process of it therefore meets a deal twice, and each has a scratch
//! folder and a copy of the state of its own. Two of them can play a whole match of pairs. An agent
//! that learns is meant to remember, and keeps one process.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use arena_sdk::Series;
use tempfile::TempDir;

use crate::play::player::connect::open_one_process;
use crate::play::player::{End, Expenses, Player, Reply, Start, Turn};
use crate::play::process::{Connection, scratch};
use crate::play::{Blame, Fault, Launch};
use crate::store::state::{Links, StateFiles};

/// A deal that is played more often than this takes a new process for each further game.
const MAX_LIVES: usize = 8;

pub struct FreshEachDeal {
    launch: Launch,
    /// The one in play is the last. Empty after a new process has failed to start.
    lives: Vec<Life>,
    /// The hash of the coming game's deal. Games that nobody announces count as one deal.
    deal: u64,
    title: String,
    /// Those of earlier processes.
    warnings: Vec<String>,
}

/// One process.
struct Life {
    player: Box<dyn Player>,
    learns: bool,
    /// Two deals with one hash only cost a start.
    deals: HashSet<u64>,
    last_deal: Option<u64>,
    _state_copy: Option<TempDir>,
}

impl Life {
    fn begin(launch: &Launch, learns: bool) -> Result<Self, Fault> {
        let mut launch = launch.clone();
        let mut state_copy = None;
        if let Some(state) = launch.state_dir.as_ref().filter(|_| !learns) {
            let copy = state_copy.insert(scratch(&launch)?).path();
            let copied = StateFiles::read(state, Links::Skip).and_then(|files| files.unpack(copy));
            copied.map_err(|why| {
                Fault::error(format!("cannot start: {why:#}")).blaming(Blame::Arena)
            })?;
            launch.state_dir = Some(copy.to_owned());
        }
        let (player, deals) = (open_one_process(&launch)?, HashSet::new());
        Ok(Self { player, learns, deals, last_deal: None, _state_copy: state_copy })
    }
}

impl FreshEachDeal {
    pub fn open(launch: &Launch) -> Result<Self, Fault> {
        let (lives, title) = (vec![Life::begin(launch, false)?], String::new());
        Ok(Self { launch: launch.clone(), lives, deal: 0, title, warnings: Vec::new() })
    }

    fn life(&mut self) -> Result<&mut Life, Fault> {
        self.lives.last_mut().ok_or_else(|| Fault::error("could not be started again"))
    }

    fn player(&mut self) -> Result<&mut dyn Player, Fault> {
        Ok(self.life()?.player.as_mut())
    }

    /// A process that may play the coming game.
    fn take_life(&mut self, learns: bool) -> Result<Life, Fault> {
        let deal = self.deal;
        let may_play =
            |life: &Life| life.learns == learns && (learns || !life.deals.contains(&deal));
        if let Some(index) = self.lives.iter().position(may_play) {
            return Ok(self.lives.remove(index));
        }
        self.warnings = self.take_warnings();
        // Those that have just played this deal can play the next. The others are of an earlier
        // match, and have met the next one too.
        self.lives.retain(|life| !learns && !life.learns && life.last_deal == Some(deal));
        self.lives.truncate(MAX_LIVES - 1);
        Life::begin(&self.launch, learns).map_err(Fault::on_restart)
    }
}

impl Player for FreshEachDeal {
    fn announce(&mut self, deal: &str, title: &str) {
        let mut hasher = DefaultHasher::new();
        deal.hash(&mut hasher);
        (self.deal, self.title) = (hasher.finish(), title.to_owned());
    }

    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        let mut life = self.take_life(start.mode.learn)?;
        if !life.learns {
            life.deals.insert(self.deal);
        }
        life.last_deal = Some(self.deal);
        life.player.announce("", &self.title);
        self.lives.push(life);
        self.player()?.start(start)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        self.player()?.choose(turn)
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        self.player()?.end(end)
    }

    fn connections(&mut self) -> Vec<&mut Connection> {
        self.lives.iter_mut().flat_map(|life| life.player.connections()).collect()
    }

    fn view_form(&self) -> Option<&str> {
        self.lives.last()?.player.view_form()
    }

    fn refusal(&mut self) -> Option<String> {
        self.player().ok()?.refusal()
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        self.player()?.explain()
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        self.player()?.series()
    }

    fn save(&mut self) -> Result<(), Fault> {
        self.player()?.save()
    }

    fn needs_view(&self) -> bool {
        self.lives.last().is_none_or(|life| life.player.needs_view())
    }

    fn saves(&self) -> bool {
        self.lives.last().is_some_and(|life| life.player.saves())
    }

    fn take_off_clock_time(&mut self) -> Duration {
        self.player().map(|player| player.take_off_clock_time()).unwrap_or_default()
    }

    fn take_expenses(&mut self) -> Expenses {
        self.player().map(|player| player.take_expenses()).unwrap_or_default()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = std::mem::take(&mut self.warnings);
        warnings.extend(self.lives.iter_mut().flat_map(|life| life.player.take_warnings()));
        warnings.sort();
        warnings.dedup();
        warnings
    }
}
