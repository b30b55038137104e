//! Which shard plays which games. It depends on the plan alone, so shards need never talk.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::manifest::{EventPlan, Manifest, MatchPlan, Shard, TrainingPlan};
use crate::config::settings::Stop;

/// A rated match or a checkpoint, to be shared out. Trainings are not: every shard needs them all.
pub struct Piece<'a> {
    pub event: &'a EventPlan,
    pub plan: &'a MatchPlan,
    /// For a checkpoint: its training, and after how many of its games it is taken.
    pub checkpoint: Option<(&'a TrainingPlan, u64)>,
    /// Its games must be played in order, because an agent learns in it or it stops early.
    is_whole: bool,
    /// It is whole only because its own results stop it, so rounds can share it out.
    pub(crate) is_divisible: bool,
    /// Its number among the pieces that are whole, or among those that aren't.
    number: u64,
}

impl Manifest {
    pub fn pieces(&self) -> Vec<Piece<'_>> {
        let (mut pieces, mut counts) = (Vec::new(), [0, 0]);
        for event in &self.events {
            // Tables that share agents stop by one test, so one shard must play them all.
            let settings = &event.settings;
            let is_joint = settings.stop != Stop::Fixed && settings.seat_count() != 2;
            let mut add = |plan, checkpoint, is_whole, is_divisible| {
                let count = &mut counts[usize::from(is_whole)];
                let number = *count;
                pieces.push(Piece { event, plan, checkpoint, is_whole, is_divisible, number });
                *count += u64::from(!(is_whole && is_joint));
            };
            for pairing in &event.matches {
                let learns = [pairing.a, pairing.b].iter().any(|&i| event.agents[i].settings.learn);
                let stops = settings.stop != Stop::Fixed;
                let is_divisible = stops && !learns && !settings.has_tables();
                add(&pairing.plan, None, learns || stops, is_divisible);
            }
            for training in event.agents.iter().filter_map(|agent| agent.training.as_ref()) {
                for checkpoint in &training.checkpoints {
                    add(&checkpoint.plan, Some((training, checkpoint.after_games)), false, false);
                }
            }
            counts[1] += u64::from(is_joint);
        }
        pieces
    }
}

impl Shard {
    /// Every shard of `count`.
    pub fn all(count: u64) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self { index, count })
    }

    /// This shard's games of `piece`. Whole pieces go to the shards in turn, and the rest are cut
    /// between pairs.
    pub fn share(self, piece: &Piece) -> Range<u64> {
        let games = piece.plan.games.unwrap_or(u64::MAX);
        if piece.is_whole {
            return 0..if self.turn(piece) == 0 { games } else { 0 };
        }
        self.part_of(piece, 0..games)
    }

    /// This shard's part of some `games` of `piece`, which start with a pair.
    pub(crate) fn part_of(self, piece: &Piece, games: Range<u64>) -> Range<u64> {
        let (pairs, turn) = ((games.end - games.start).div_ceil(2), self.turn(piece));
        let cut =
            |part: u64| (games.start + 2 * (pairs * part).div_ceil(self.count)).min(games.end);
        cut(turn)..cut(turn + 1)
    }

    fn turn(self, piece: &Piece) -> u64 {
        (self.index + self.count - piece.number % self.count) % self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text
            .split_once('/')
            .and_then(|(index, count)| index.parse::<u16>().ok().zip(count.parse::<u16>().ok()));
        match parts {
            Some((index, count)) if index < count => {
                Ok(Self { index: index.into(), count: count.into() })
            }
            _ => Err("write I/N with I from 0 to N - 1, as in 0/4".into()),
        }
    }
}
