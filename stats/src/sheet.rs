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
        [0, 1, 2].map(|result| games.iter().filter(|&&points| points == result).count() as u64)
    }

    /// How many pairs scored 0, ½, 1, 1½ and 2.
    pub fn pairs(&self) -> [u64; 5] {
        let mut counts = [0; 5];
        let pairs = self.half_points.as_chunks().0.iter().filter(|_| self.layout.paired);
        for &[one, two] in pairs.filter(|pair| !pair.contains(&MISSING)) {
            counts[usize::from(one + two)] += 1;
        }
        counts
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
        |number, sheets| {
            let trials = sheets.iter().map(|sheet| sheet.trial(number));
            let (points, games) = trials.fold((0, 0), |(points, games), trial| {
                (points + half_points(trial), games + trial.games)
            });
            if games > 0 {
                scores.add(points as f64 / (2 * games) as f64);
            }
        },
    );
    scores
}

/// Visits each trial's number, with the matches that lasted until it.
pub(crate) fn side_by_side<T>(
    matches: &[T],
    sheet: impl Fn(&T) -> &Sheet,
    mut visit: impl FnMut(u64, &[&T]),
) {
    let mut lasting: Vec<&T> = matches.iter().collect();
    lasting.sort_by_key(|item| Reverse(sheet(item).trial_count()));
    let mut done = 0;
    while let Some(shortest) = lasting.last() {
        let until = sheet(shortest).trial_count();
        (done..until).for_each(|number| visit(number, &lasting));
        done = until;
        lasting.pop();
    }
}
