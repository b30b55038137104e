//! A match's results in a byte a game, read as independent trials.

use std::cmp::Reverse;

use crate::Scores;

/// Which games of a match start alike, and so form one trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Whether each deal is played twice, with the seats swapped.
    pub paired: bool,
    /// How many deals running share an opening.
    pub repeat: u64,
    /// After this many openings the first comes again.
    pub book_size: Option<u64>,
}

impl Layout {
    /// Every pair has a deal of its own.
    pub const PAIRS: Self = Self { paired: true, repeat: 1, book_size: None };

    pub fn games_per_deal(self) -> u64 {
        1 + u64::from(self.paired)
    }

    /// The games that are played from an opening before the next one comes.
    pub fn games_per_visit(self) -> u64 {
        self.repeat.max(1).saturating_mul(self.games_per_deal())
    }

    /// Whether some of a match's first `games` games repeat an earlier deal's opening.
    pub fn shares_openings(self, games: u64) -> bool {
        self.trials(games) < games.div_ceil(self.games_per_deal())
    }

    /// The trials that a match of `games` games begins.
    ///
    /// ```
    /// use arena_stats::Layout;
    ///
    /// assert_eq!(Layout::PAIRS.trials(100), 50);
    /// let small_book = Layout { book_size: Some(8), ..Layout::PAIRS };
    /// assert_eq!(small_book.trials(100), 8);
    /// assert!(small_book.shares_openings(100));
    /// ```
    pub fn trials(self, games: u64) -> u64 {
        games.div_ceil(self.games_per_visit()).min(self.book_size.unwrap_or(u64::MAX))
    }
}

const MISSING: u8 = u8::MAX;
/// From this many games on, it pays to count alike pairs, and to work on one of each kind.
const MANY_GAMES: usize = 20_000;

/// Side `a`'s results by game number. Games may be missing, and half a pair is no trial.
///
/// ```
/// use arena_stats::{Layout, Sheet};
///
/// let mut sheet = Sheet::new(Layout::PAIRS, true);
/// for (game, half_points) in [(0, 2), (1, 1), (2, 2), (3, 0), (4, 2)] {
///     sheet.record(game, half_points);
/// }
/// assert_eq!(sheet.results(0..5), [1, 1, 3]);
/// assert_eq!(sheet.pairs(), [0, 0, 1, 1, 0]);
/// assert_eq!(sheet.scores().mean(), 0.625);
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    layout: Layout,
    a_leads: bool,
    half_points: Vec<u8>,
}

/// The sums of one trial's games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trial {
    pub games: u64,
    pub half_points: u64,
    first_seat_half_points: u64,
}

impl Sheet {
    /// `a_leads` if `a` has the first seat in the games with even numbers.
    pub fn new(layout: Layout, a_leads: bool) -> Self {
        Self { layout, a_leads, half_points: Vec::new() }
    }

    /// Notes 0, 1 or 2 half points. Games come in rising order.
    ///
    /// # Panics
    ///
    /// More than 2 half points may panic later, when the sheet is read.
    #[inline]
    pub fn record(&mut self, game: u64, half_points: u8) {
        if self.half_points.len() as u64 != game {
            self.half_points.resize(game as usize, MISSING);
        }
        self.half_points.push(half_points);
    }

    /// As [`Sheet::record`], for `first_game` and those that follow it.
    pub fn record_all(&mut self, first_game: u64, half_points: &[u8]) {
        self.half_points.resize(first_game as usize, MISSING);
        self.half_points.extend_from_slice(half_points);
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// One more than the highest game number.
    pub fn end(&self) -> u64 {
        self.half_points.len() as u64
    }

    /// `a`'s losses, draws and wins among some games.
    ///
    /// # Panics
    ///
    /// If `games` starts after its own end, or after [`Sheet::end`].
    pub fn results(&self, games: std::ops::Range<u64>) -> [u64; 3] {
        let games = &self.half_points[games.start as usize..games.end.min(self.end()) as usize];
        let counts = count_pairs(games);
        [0, 1, 2].map(|result| {
            let is_odd_one = games.len() % 2 == 1 && games.last() == Some(&(result as u8));
            let in_pairs = (0..4).map(|other| counts[result][other] + counts[other][result]);
            in_pairs.sum::<u64>() + u64::from(is_odd_one)
        })
    }

    /// How many pairs scored 0, ½, 1, 1½ and 2.
    pub fn pairs(&self) -> [u64; 5] {
        let counts = count_pairs(if self.layout.paired { &self.half_points } else { &[] });
        let mut pairs = [0; 5];
        (0..9).for_each(|kind| pairs[kind / 3 + kind % 3] += counts[kind / 3][kind % 3]);
        pairs
    }

    pub fn scores(&self) -> Scores {
        if self.layout.paired && !self.layout.shares_openings(self.end()) {
            return Scores::from_counts(&self.pairs());
        }
        pooled_scores(&[self])
    }

    /// The sums of the games in whole deals.
    pub(crate) fn total(&self) -> Trial {
        let (counts, per_deal) = match self.layout.paired {
            true => (self.pairs().to_vec(), 2),
            false => (self.results(0..self.end()).to_vec(), 1),
        };
        let half_points = counts.iter().zip(0..).map(|(count, points)| count * points).sum();
        Trial { games: counts.iter().sum::<u64>() * per_deal, half_points, ..Trial::default() }
    }

    pub(crate) fn trial_count(&self) -> u64 {
        self.layout.trials(self.end())
    }

    /// One trial of each kind with the number of its like, if the trials are many single pairs.
    pub(crate) fn alike_trials(&self) -> Option<Vec<(u64, u64)>> {
        let is_by_pair = self.layout.paired && !self.layout.shares_openings(self.end());
        (is_by_pair && self.half_points.len() >= MANY_GAMES).then(|| {
            let (counts, pairs) = (count_pairs(&self.half_points), self.half_points.as_chunks().0);
            let kinds =
                (0..9).map(|kind| ([kind as u8 / 3, kind as u8 % 3], counts[kind / 3][kind % 3]));
            let first =
                |(kind, count)| Some((pairs.iter().position(|&it| it == kind)? as u64, count));
            kinds.filter(|&(_, count)| count > 0).filter_map(first).collect()
        })
    }

    #[inline]
    pub(crate) fn trial(&self, number: u64) -> Trial {
        let (visit, per_deal) = (self.layout.games_per_visit(), self.layout.games_per_deal());
        let pass = self.layout.book_size.map_or(u64::MAX, |size| size.max(1).saturating_mul(visit));
        let (mut trial, mut start) = (Trial::default(), number * visit);
        while start < self.end() {
            let (mut first, stop) = (start, start.saturating_add(visit).min(self.end()));
            while first + per_deal <= stop {
                self.add_deal(first, &mut trial);
                first += per_deal;
            }
            start = start.saturating_add(pass);
        }
        trial
    }

    #[inline]
    fn add_deal(&self, first: u64, trial: &mut Trial) {
        let leader =
            |points: u8| if self.a_leads == first.is_multiple_of(2) { points } else { 2 - points };
        let one = self.half_points[first as usize];
        let two = self.layout.paired.then(|| self.half_points[first as usize + 1]);
        if one != MISSING && two != Some(MISSING) {
            trial.games += self.layout.games_per_deal();
            trial.half_points += u64::from(one + two.unwrap_or(0));
            trial.first_seat_half_points +=
                u64::from(leader(one) + two.map_or(0, |two| 2 - leader(two)));
        }
    }
}

/// The pairs by their first game's and their second's half points, with 3 for a missing game.
fn count_pairs(mut games: &[u8]) -> [[u64; 4]; 4] {
    let mut counts = [[0; 4]; 4];
    if games.len() >= MANY_GAMES {
        let (fours, mut by_four) = (games.as_chunks().0, [0_u64; 256]);
        for &four in fours {
            // This gathers each byte's two bits in the top byte.
            let kind = (u32::from_le_bytes(four) & 0x0303_0303).wrapping_mul(0x0104_1040) >> 24;
            by_four[kind as usize] += 1;
        }
        for (kind, count) in by_four.into_iter().enumerate() {
            counts[kind & 3][kind >> 2 & 3] += count;
            counts[kind >> 4 & 3][kind >> 6] += count;
        }
        games = &games[4 * fours.len()..];
    }
    for &[one, two] in games.as_chunks().0 {
        counts[usize::from(one & 3)][usize::from(two & 3)] += 1;
    }
    counts
}

/// Side `a`'s score over several matches, in which games from one deal are one trial.
pub fn pooled_scores(sheets: &[&Sheet]) -> Scores {
    pool(sheets, |trial| trial.half_points)
}

/// The first seat's score over several matches with alternating seats.
///
/// ```
/// use arena_stats::{Layout, Sheet, first_seat_scores, pooled_scores};
///
/// // Each side won the game in which it moved first.
/// let mut sheet = Sheet::new(Layout::PAIRS, true);
/// sheet.record(0, 2);
/// sheet.record(1, 0);
/// assert_eq!(first_seat_scores(&[&sheet]).mean(), 1.0);
/// assert_eq!(pooled_scores(&[&sheet]).mean(), 0.5);
/// ```
pub fn first_seat_scores(sheets: &[&Sheet]) -> Scores {
    pool(sheets, |trial| trial.first_seat_half_points)
}

fn pool(sheets: &[&Sheet], half_points: impl Fn(Trial) -> u64) -> Scores {
    let mut scores = Scores::default();
    side_by_side(
        sheets,
        |sheet| sheet,
        |number, times, sheets| {
            let trials = sheets.iter().map(|sheet| sheet.trial(number));
            let (points, games) = trials.fold((0, 0), |(points, games), trial| {
                (points + half_points(trial), games + trial.games)
            });
            if games > 0 {
                scores.add_alike(points as f64 / (2 * games) as f64, times);
            }
        },
    );
    scores
}

/// Visits each trial's number, with the matches that lasted until it. One trial may stand for
/// several that are alike, and their number comes second.
pub(crate) fn side_by_side<T>(
    matches: &[T],
    sheet: impl Fn(&T) -> &Sheet,
    mut visit: impl FnMut(u64, u64, &[&T]),
) {
    if let [only] = matches
        && let Some(kinds) = sheet(only).alike_trials()
    {
        return kinds.into_iter().for_each(|(number, times)| visit(number, times, &[only]));
    }
    let mut lasting: Vec<&T> = matches.iter().collect();
    lasting.sort_by_key(|item| Reverse(sheet(item).trial_count()));
    let mut done = 0;
    while let Some(shortest) = lasting.last() {
        let until = sheet(shortest).trial_count();
        (done..until).for_each(|number| visit(number, 1, &lasting));
        done = until;
        lasting.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Encounter, Means, Ratings};

    /// A second match without games sends the same sheet down the path that takes each trial.
    #[test]
    fn a_long_match_counted_by_kind_equals_it_trial_by_trial() {
        let (mut long, none) = (Sheet::new(Layout::PAIRS, false), Sheet::new(Layout::PAIRS, true));
        let (mut results, mut pairs) = ([0; 3], [0; 5]);
        let points = |game: u64| [2, 0, 1, 2, 2, 0, 3][(game * game / 5 % 7) as usize];
        for game in (0..MANY_GAMES as u64 + 7).filter(|&game| points(game) < 3) {
            long.record(game, points(game));
            results[usize::from(points(game))] += 1;
            if game % 2 == 1 && points(game - 1) < 3 {
                pairs[usize::from(points(game - 1) + points(game))] += 1;
            }
        }
        assert!(long.alike_trials().is_some());
        assert_eq!((long.results(0..long.end()), long.pairs()), (results, pairs));
        assert_eq!(first_seat_scores(&[&long]), first_seat_scores(&[&long, &none]));
        assert_eq!(long.scores(), pooled_scores(&[&long, &none]));

        let both = [&none, &long].map(|sheet| Encounter { a: 0, b: 1, sheet, single_trial: false });
        let gaps = [&both[1..], &both].map(|all| {
            [Ratings::fit(2, all, None).gap(0, 1), Means::of_round_robin(2, all).gap(0, 1)]
        });
        for (quick, slow) in gaps[0].into_iter().flatten().zip(gaps[1].map(Option::unwrap)) {
            assert!((quick.variance / slow.variance - 1.0).abs() < 1e-9, "{quick:?} {slow:?}");
        }
        assert!(gaps[0].iter().all(Option::is_some));
    }
}
