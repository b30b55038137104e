use std::ops::Range;
use std::str::FromStr;

use super::{Kind, Shard, Task};
use crate::settings::{EventSettings, Stop};

impl Shard {
    /// This shard's games of the plan's `index`th task.
    ///
    /// Every shard needs every training. A match that must be seen in order, because an agent
    /// learns in it or it stops early, goes whole to one shard. The rest are cut between pairs.
    pub fn share(self, index: usize, task: &Task, event: &EventSettings) -> Range<u64> {
        let games = task.plan.games.unwrap_or(u64::MAX);
        let turn = (self.index + self.count - index as u64 % self.count) % self.count;
        match task.kind {
            Kind::Training { .. } => 0..games,
            Kind::Rated if task.learns() || event.stop != Stop::Fixed => {
                0..if turn == 0 { games } else { 0 }
            }
            Kind::Rated | Kind::Checkpoint => {
                let cut =
                    |part: u64| (2 * (games.div_ceil(2) * part).div_ceil(self.count)).min(games);
                cut(turn)..cut(turn + 1)
            }
        }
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
