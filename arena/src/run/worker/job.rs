use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;
use std::path::PathBuf;

use arena_sdk::Series;
use serde::{Deserialize, Serialize};

use super::wire;
use crate::config::settings::MAX_SEATS;
use crate::play::referee::{Deals, Lineup, Terms};
use crate::play::{Blame, Game, Launch};
use crate::store::manifest::MatchPlan;
use crate::store::record::Mark;

/// A batch to play. Unless a side learns, the worker may stop after any pair.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub plan: MatchPlan,
    pub games: Range<u64>,
    pub deals: Deals,
    pub game: Game,
    pub terms: Terms,
    pub lineup: Lineup,
    /// As the lineup numbers them.
    pub sides: Vec<Side>,
    pub training: bool,
    /// The games before this number are stored with the agents' explanations.
    pub explained_games: u64,
    /// How the earlier tries at its first game ended, or at all of it if a side learns.
    pub tries: Tries,
}

impl Job {
    pub(super) fn learns(&self) -> bool {
        self.sides.iter().any(|side| side.save_to.is_some())
    }

    /// Whether its worker loads someone else's library.
    pub fn taints_worker(&self) -> bool {
        self.libraries().any(Launch::taints_process)
    }

    /// The libraries that its worker loads: agents', and the game's.
    pub fn libraries(&self) -> impl Iterator<Item = &Launch> {
        let launches =
            self.sides.iter().map(|side| &side.launch).chain(self.game.program.as_deref());
        launches.filter(|launch| launch.is_in_process())
    }
}

/// The tries at a game that were thrown away, as the fault may not have been an agent's own.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tries {
    /// By the side that was struck.
    pub by_side: [u32; 2 * MAX_SEATS],
    held_up: u32,
}

impl Tries {
    /// A machine that is busy tends to stay so, and the late move can then be let stand.
    const MAX_HELD_UP: u32 = 2;
    const MAX: u32 = 7;

    pub fn add(&mut self, disturbance: &Disturbance) {
        self.by_side[disturbance.side] += 1;
        self.held_up += u32::from(disturbance.was_held_up);
    }

    /// Whether a game that ends in such a fault is played again.
    pub(super) fn allow_another(&self, blame: Blame) -> bool {
        match blame {
            Blame::HeldUp => self.held_up < Self::MAX_HELD_UP,
            Blame::Unclear => self.by_side.iter().sum::<u32>() - self.held_up < Self::MAX,
            Blame::Agent | Blame::AgentUnlessStopped | Blame::Arena => false,
        }
    }
}

/// Why a batch ends before a game that must be played again.
#[derive(Debug, Serialize, Deserialize)]
pub struct Disturbance {
    pub side: usize,
    pub was_held_up: bool,
    /// Reads on from the agent's name.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub launch: Launch,
    /// The state that it starts from. Each instance gets a copy.
    pub state: Option<PathBuf>,
    /// Set if it learns: the folder that gets its state after the batch.
    pub save_to: Option<PathBuf>,
    /// Set if it is known to hang there in every game. It is then not started.
    pub hang: Option<Hang>,
}

/// Where an agent runs out of time before it has made any move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hang {
    AtStart,
    OnFirstMove,
}

/// Whether a side with a process of its own got anywhere in a batch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct {
    /// Whether it made a move, or failed in another way than by hanging.
    pub has_answered: bool,
    /// With each game's number.
    pub hangs: Vec<(u64, Hang)>,
}

pub struct BatchResult {
    pub summary: Summary,
    /// For `a`, one a game from the job's first.
    pub marks: Vec<Mark>,
    /// As the store keeps them.
    pub records: Vec<u8>,
    pub tally: Option<Vec<u8>>,
}

/// What the supervisor needs to know of a batch besides its games. Lists are by side.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// The time spent in play, without start-up.
    pub seconds: f64,
    pub has_finished_training: bool,
    /// Only `a` and `b` can learn.
    pub series: [Vec<Series>; 2],
    pub warnings: Vec<Vec<String>>,
    /// The reason for the side's first forfeit.
    pub forfeits: Vec<Option<String>>,
    /// Whether an agent forfeited by exiting, as it also might when the whole run is told to stop.
    pub has_exit: bool,
    pub disturbance: Option<Disturbance>,
    pub conduct: Vec<Conduct>,
}

impl Summary {
    pub(super) fn new(sides: usize) -> Self {
        Self {
            warnings: vec![Vec::new(); sides],
            forfeits: vec![None; sides],
            conduct: vec![Conduct::default(); sides],
            ..Self::default()
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Message {
    /// The marks, the records and the tally follow.
    Played(Summary),
    /// A library in the worker faulted. Another may be to blame, so nothing counts.
    Spoiled,
    /// The worker could not do its own part, as on a full disk.
    Failed(String),
}

impl BatchResult {
    pub(super) fn send(self, to: &mut impl Write) -> io::Result<()> {
        let mut to = BufWriter::new(to);
        wire::send(&mut to, &Message::Played(self.summary))?;
        wire::send_bytes(
            &mut to,
            &self.marks.into_iter().map(|mark| mark as u8).collect::<Vec<_>>(),
        )?;
        wire::send_bytes(&mut to, &self.records)?;
        wire::send_bytes(&mut to, &self.tally.unwrap_or_default())?;
        to.flush()
    }

    pub(super) fn receive(summary: Summary, from: &mut impl Read) -> io::Result<Self> {
        let marks = wire::receive_bytes(from)?
            .into_iter()
            .map(|code| Mark::ALL.get(usize::from(code)).copied());
        let marks = marks.collect::<Option<_>>().ok_or(io::ErrorKind::InvalidData)?;
        let (records, tally) = (wire::receive_bytes(from)?, wire::receive_bytes(from)?);
        Ok(Self { summary, marks, records, tally: Some(tally).filter(|it| !it.is_empty()) })
    }
}
