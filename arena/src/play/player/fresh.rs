//! A sandboxed agent at a game with hidden cards.
//!
//! Each deal is played twice, so a frozen agent that remembered the first game would know its
//! opponent's hand in the second. It gets a new process, scratch folder and copy of its state
//! for every game. One that learns is meant to remember, and keeps all three.

use std::time::Duration;

use arena_sdk::Series;
use tempfile::TempDir;

use crate::play::player::open::open_one_process;
use crate::play::player::{End, Player, Reply, Start, Turn};
use crate::play::process::scratch;
use crate::play::{Blame, Fault, Launch};
use crate::store::state::{Links, StateFiles};

pub struct FreshEachGame {
    launch: Launch,
    /// `None` after a new process has failed to start.
    life: Option<Life>,
    /// Those of earlier processes.
    warnings: Vec<String>,
}

struct Life {
    player: Box<dyn Player>,
    learns: bool,
    has_played: bool,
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
        let player = open_one_process(&launch)?;
        Ok(Self { player, learns, has_played: false, _state_copy: state_copy })
    }
}

impl FreshEachGame {
    pub fn open(launch: &Launch) -> Result<Self, Fault> {
        let life = Some(Life::begin(launch, false)?);
        Ok(Self { launch: launch.clone(), life, warnings: Vec::new() })
    }

    fn life(&mut self) -> Result<&mut Life, Fault> {
        self.life.as_mut().ok_or_else(|| Fault::error("could not be started again"))
    }

    fn playing(&mut self) -> Result<&mut dyn Player, Fault> {
        let life = self.life()?;
        life.has_played = true;
        Ok(life.player.as_mut())
    }
}

impl Player for FreshEachGame {
    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        let learns = start.mode.learn;
        let may_go_on = |life: &Life| life.learns == learns && (learns || !life.has_played);
        if !self.life.as_ref().is_some_and(may_go_on) {
            self.warnings = self.take_warnings();
            self.life = None;
            self.life = Some(Life::begin(&self.launch, learns).map_err(Fault::on_restart)?);
        }
        self.life()?.player.start(start)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        self.playing()?.choose(turn)
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        self.playing()?.end(end)
    }

    fn view_form(&self) -> Option<&str> {
        self.life.as_ref()?.player.view_form()
    }

    fn refusal(&mut self) -> Option<String> {
        self.playing().ok()?.refusal()
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        self.life()?.player.explain()
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        self.life()?.player.series()
    }

    fn save(&mut self) -> Result<(), Fault> {
        self.life()?.player.save()
    }

    fn needs_view(&self) -> bool {
        self.life.as_ref().is_none_or(|life| life.player.needs_view())
    }

    fn saves(&self) -> bool {
        self.life.as_ref().is_some_and(|life| life.player.saves())
    }

    fn take_off_clock_time(&mut self) -> Duration {
        self.life.as_mut().map(|life| life.player.take_off_clock_time()).unwrap_or_default()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = std::mem::take(&mut self.warnings);
        warnings.extend(self.life.iter_mut().flat_map(|life| life.player.take_warnings()));
        warnings.sort();
        warnings.dedup();
        warnings
    }
}
