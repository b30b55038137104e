use std::ffi::{CStr, c_void};
use std::ptr;
use std::time::Duration;

use arena_sdk::Series;
use arena_sdk::abi::{
    self, ARENA_OK, ArenaEnd, ArenaReply, ArenaResult, ArenaSave, ArenaSetup, ArenaStart,
    ArenaText, ArenaTurn, names,
};

use super::host::{Host, c_text};
use super::{Library, copied, outside_simulator, simulator};
use crate::os::Clock;
use crate::play::player::search::{Call, Line};
use crate::play::player::{End, Evaluation, Player, Reply, Start, Turn, TurnTime};
use crate::play::{Fault, Launch};
use crate::store::record::Ending;

/// An agent of a library in this process.
pub struct LibraryPlayer {
    library: Library,
    agent: *mut c_void,
    host: Box<Host>,
    is_bundled: bool,
    is_built_in: bool,
    /// A bundled agent does nothing off the clock unless it learns or explains, and reading the
    /// clock would slow the quickest games.
    is_timed: bool,
    off_clock_nanos: u64,
    is_explaining: bool,
    /// The view of a game from outside, with a NUL after it.
    json_view: Vec<u8>,
}

impl LibraryPlayer {
    pub fn new(library: &Library, launch: &Launch, line: Line) -> Result<Self, Fault> {
        let simulator = match launch.game.is_built_in() {
            true => &simulator::SIMULATOR,
            false => &outside_simulator::SIMULATOR,
        };
        // A game can have more moves than it showed when it was offered, and buffers must hold.
        let is_limited = !launch.game.is_built_in() && library.description().has_limits();
        let max_legal = if is_limited { abi::ARENA_MAX_LEGAL_MOVES } else { usize::MAX };
        let host = Host::new(launch, simulator, line, max_legal);
        let [game, game_spec] = [launch.game.name(), &launch.game.spec.to_string()].map(c_text);
        let params = c_text(&serde_json::Value::from(launch.params.clone()).to_string());
        let state_dir = launch.state_dir.as_ref().map(|dir| c_text(&dir.to_string_lossy()));
        let setup = ArenaSetup {
            size: size_of::<ArenaSetup>(),
            host: host.lend(),
            game: game.as_ptr(),
            game_spec: game_spec.as_ptr(),
            params: params.as_ptr(),
            state_dir: state_dir.as_deref().map_or(ptr::null(), CStr::as_ptr),
            hidden: launch.game.info.hidden,
        };
        let mut agent = ptr::null_mut();
        // SAFETY: the setup and its text outlive the call, and the host outlives the agent.
        match library.0.create.map(|create| unsafe { create(&setup, &mut agent) }) {
            None | Some(ARENA_OK) => Ok(Self {
                library: *library,
                agent,
                host,
                is_bundled: launch.is_bundled,
                is_built_in: launch.game.is_built_in(),
                is_timed: false,
                off_clock_nanos: 0,
                is_explaining: false,
                json_view: Vec::new(),
            }),
            Some(result) => Err(failure(&host, "could not start", result)),
        }
    }

    #[inline(always)]
    fn off_clock<T>(&mut self, call: impl FnOnce(&Self) -> T) -> T {
        if !self.is_timed {
            return call(self);
        }
        let began = Clock::Coarse.now();
        let result = call(self);
        self.off_clock_nanos += Clock::Coarse.now() - began;
        result
    }

    #[inline(never)]
    fn adapt_to_outside(&mut self, turn: &Turn, raw: &mut ArenaTurn) {
        raw.view = self.lend_json(turn.view);
        raw.legal_count = raw.legal_count.min(self.host.max_legal);
        if self.is_explaining {
            self.host.line.call(Call::KeepTexts, Some(turn));
        }
    }

    fn lend_json(&mut self, view: &[u8]) -> *const c_void {
        self.json_view.clear();
        self.json_view.extend_from_slice(view);
        self.json_view.push(0);
        self.json_view.as_ptr().cast()
    }

    #[inline(always)]
    fn expect_ok(&self, result: Option<ArenaResult>, what: &str) -> Result<(), Fault> {
        match result {
            None | Some(ARENA_OK) => Ok(()),
            Some(result) => Err(failure(&self.host, what, result)),
        }
    }

    fn text(&self, part: &CStr) -> Option<String> {
        // SAFETY: both callers name a part of this type, whose text lasts until the next call.
        unsafe { copied(self.library.extension::<ArenaText>(part)?.text?(self.agent)) }
    }

    fn saver(&self) -> Option<unsafe extern "C" fn(*mut c_void) -> ArenaResult> {
        // SAFETY: the name goes with the type.
        unsafe { self.library.extension::<ArenaSave>(names::SAVE) }?.save
    }
}

#[cold]
fn failure(host: &Host, what: &str, result: ArenaResult) -> Fault {
    let why = host.notes().failure.take();
    let why = why.unwrap_or_else(|| format!("it returned {result} and gave no reason"));
    Fault::new(Ending::Error, format!("{what}: {why}"))
}

#[inline]
fn milliseconds(time: Option<Duration>) -> i64 {
    time.map_or(abi::ARENA_NO_TIME, |time| time.as_millis() as i64)
}

impl Player for LibraryPlayer {
    #[inline(always)]
    fn start(&mut self, start: &Start) -> Result<(), Fault> {
        let raw = ArenaStart {
            size: size_of::<ArenaStart>(),
            seat: start.seat as u32,
            flags: (u32::from(start.mode.learn) * abi::ARENA_LEARN)
                | (u32::from(start.mode.training) * abi::ARENA_TRAINING)
                | (u32::from(start.mode.both_seats) * abi::ARENA_BOTH_SEATS)
                | (u32::from(start.mode.explain) * abi::ARENA_EXPLAIN),
            seed: start.seed,
            position: start.position.as_ptr().cast(),
            position_length: start.position.len(),
        };
        self.is_explaining = start.mode.explain;
        self.is_timed = !self.is_bundled || start.mode.learn || start.mode.explain;
        let result = self.library.0.start.map(|start| {
            // SAFETY: the agent is alive, and what it is lent outlives the call.
            self.off_clock(|this| unsafe { start(this.agent, &raw) })
        });
        self.expect_ok(result, "failed at the start of a game")
    }

    #[inline(always)]
    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let mut raw = ArenaTurn {
            size: size_of::<ArenaTurn>(),
            seat: turn.seat as u32,
            view: turn.view.as_ptr().cast(),
            view_size: turn.view.len(),
            legal: turn.legal.as_ptr(),
            legal_count: turn.legal.len(),
            moves: turn.moves.as_ptr(),
            move_count: turn.moves.len(),
            time_ms: milliseconds(turn.time.limit),
            increment_ms: milliseconds(turn.time.increment),
        };
        if !self.is_built_in {
            self.adapt_to_outside(turn, &mut raw);
        }
        let mut reply = ArenaReply { size: size_of::<ArenaReply>(), choice: 0, score: 0, depth: 0 };
        let result = self.host.during(turn, || {
            // SAFETY: the agent is alive, and what it is lent outlives the call.
            self.library.0.choose.map(|choose| unsafe { choose(self.agent, &raw, &mut reply) })
        });
        if result == Some(abi::ARENA_RESIGN) {
            return Ok(Reply::Resign);
        }
        self.expect_ok(result, "failed to move")?;
        Ok(match reply {
            ArenaReply { choice: code, depth: 0, .. } => Reply::Move { code, evaluation: None },
            ArenaReply { choice: code, score, depth, .. } => {
                Reply::Move { code, evaluation: Some(Evaluation { score, depth }) }
            }
        })
    }

    #[inline(always)]
    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        let mut raw = ArenaEnd {
            size: size_of::<ArenaEnd>(),
            seat: end.seat as u32,
            reward: end.reward,
            view: end.view.as_ptr().cast(),
            view_size: end.view.len(),
            moves: end.moves.as_ptr(),
            move_count: end.moves.len(),
            played_out: end.ending == Ending::Rules,
            value: end.value,
        };
        let Some(hear) = self.library.0.end else { return Ok(false) };
        let result = if self.is_built_in {
            // SAFETY: the agent is alive, and what it is lent outlives the call.
            self.off_clock(|this| unsafe { hear(this.agent, &raw) })
        } else {
            raw.view = self.lend_json(end.view);
            let time = TurnTime::default();
            let turn = end.as_turn(&time);
            // SAFETY: as above.
            self.off_clock(|this| this.host.during(&turn, || unsafe { hear(this.agent, &raw) }))
        };
        match result {
            abi::ARENA_TRAINED => Ok(true),
            _ => self.expect_ok(Some(result), "failed at the end of a game").map(|()| false),
        }
    }

    fn needs_view(&self) -> bool {
        self.library.0.flags & abi::ARENA_NO_VIEW == 0
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        Ok(self.off_clock(|this| this.text(names::EXPLAIN)))
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        let Some(json) = self.text(names::SERIES) else { return Ok(Vec::new()) };
        Ok(serde_json::from_str(&json).unwrap_or_else(|error| {
            self.host.notes().warnings.push(format!("its series cannot be read: {error}"));
            Vec::new()
        }))
    }

    fn save(&mut self) -> Result<(), Fault> {
        // SAFETY: the agent is alive.
        self.expect_ok(self.saver().map(|save| unsafe { save(self.agent) }), "failed to save")
    }

    fn saves(&self) -> bool {
        self.saver().is_some()
    }

    #[inline]
    fn take_off_clock_time(&mut self) -> Duration {
        Duration::from_nanos(std::mem::take(&mut self.off_clock_nanos))
    }

    fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.host.notes().warnings)
    }
}

impl Drop for LibraryPlayer {
    fn drop(&mut self) {
        if let Some(destroy) = self.library.0.destroy {
            // SAFETY: the agent is alive, and is not used again.
            unsafe { destroy(self.agent) }
        }
    }
}
