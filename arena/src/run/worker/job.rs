use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;
use std::path::PathBuf;

use arena_sdk::Series;
use serde::{Deserialize, Serialize};

use super::wire;
use crate::config::settings::Adjudicate;
use crate::play::player::Launch;
use crate::play::referee::Deals;
use crate::store::manifest::MatchPlan;
use crate::store::record::Mark;

/// A batch to play. Unless a side learns, the worker may stop after any pair.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub plan: MatchPlan,
    pub games: Range<u64>,
    pub deals: Deals,
    pub adjudicate: Adjudicate,
    /// `a`, then `b`. In self-play there is only `a`.
    pub sides: Vec<Side>,
    pub training: bool,
    /// The games before this number are stored with the agents' explanations.
    pub explained_games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Side {
    pub launch: Launch,
    /// The state that it starts from. Each instance gets a copy.
    pub state: Option<PathBuf>,
    /// Set if it learns: the folder that gets its state after the batch.
    pub save_to: Option<PathBuf>,
}

pub struct BatchResult {
    pub summary: Summary,
    /// For `a`, one a game from the job's first.
    pub marks: Vec<Mark>,
    /// As the store keeps them.
    pub records: Vec<u8>,
}

/// What the supervisor needs to know of a batch besides its games. Arrays are by side.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// The time spent in play, without start-up.
    pub seconds: f64,
    pub has_finished_training: bool,
    pub series: [Vec<Series>; 2],
    pub warnings: [Vec<String>; 2],
    /// The reason for the side's first forfeit.
    pub forfeits: [Option<String>; 2],
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Message {
    /// The marks and the records follow.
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
        to.flush()
    }

    pub(super) fn receive(summary: Summary, from: &mut impl Read) -> io::Result<Self> {
        let marks = wire::receive_bytes(from)?
            .into_iter()
            .map(|code| Mark::ALL.get(usize::from(code)).copied());
        let marks = marks.collect::<Option<_>>().ok_or(io::ErrorKind::InvalidData)?;
        Ok(Self { summary, marks, records: wire::receive_bytes(from)? })
    }
}
