//! Wins by period, for the chart.

use serde::{Deserialize, Serialize};

/// Past this, neighbouring points merge, so that the state stays small and the chart readable.
const MAX_POINTS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    games: u64,
    wins: u64,
}

/// The results of one line of the chart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    points: Vec<Tally>,
    unfinished: Tally,
}

impl History {
    pub fn record(&mut self, won: bool, period: u32) {
        self.unfinished.games += 1;
        self.unfinished.wins += u64::from(won);
        if self.unfinished.games < self.points.first().map_or(period.into(), |first| first.games) {
            return;
        }
        self.points.push(std::mem::take(&mut self.unfinished));
        if self.points.len() >= MAX_POINTS {
            let merged = self.points.chunks(2).map(|pair| Tally {
                games: pair.iter().map(|point| point.games).sum(),
                wins: pair.iter().map(|point| point.wins).sum(),
            });
            self.points = merged.collect();
        }
    }

    /// The period in which each point ends, and its percentage of wins.
    pub fn percentages(&self, period: u32) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().scan(0.0, move |games, point| {
            *games += point.games as f64;
            Some((*games / f64::from(period), 100.0 * point.wins as f64 / point.games as f64))
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_history_merges_its_periods() {
        let mut history = super::History::default();
        (0..45).for_each(|game| history.record(game < 5, 20));
        assert_eq!(Vec::from_iter(history.percentages(20)), [(1.0, 25.0), (2.0, 0.0)]);
        (45..8000).for_each(|_| history.record(true, 20));
        let points = Vec::from_iter(history.percentages(20));
        assert_eq!((points.len(), points[0], points[99]), (100, (4.0, 50.0), (400.0, 100.0)));
    }
}
