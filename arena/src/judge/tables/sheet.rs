//! What the tests need of a table's games: each agent's return and place in each.

use std::cmp::Ordering;
use std::ops::Range;

use anyhow::{Result, ensure};

use crate::config::settings::{EventSettings, MAX_SEATS, Score};
use crate::judge::comparison::{Place, Rounds};
use crate::judge::stopper::{FORFEITS_TO_RETIRE, Stopped, Stopper};
use crate::store::manifest::{EventPlan, MatchPlan, Pairing};
use crate::store::record::{Damaged, Ending, Mark, SeatResult, StoredGame};

const MISSING: u8 = u8::MAX;

/// How an event counts a seat's return.
#[derive(Clone, Copy)]
pub(in crate::judge) struct Valuation {
    /// Set if returns are scored.
    pub range: Option<[f64; 2]>,
}

impl Valuation {
    pub fn of(settings: &EventSettings) -> Self {
        Self { range: settings.return_range().filter(|_| settings.score() == Score::Returns) }
    }

    pub fn value(self, seat: &SeatResult) -> f64 {
        match self.range {
            Some([low, _]) if seat.ending != Ending::Rules => low,
            Some([low, high]) => seat.value.clamp(low, high),
            None => seat.value,
        }
    }

    /// The greatest lead that one agent can have over another.
    pub fn widest_lead(self) -> f64 {
        self.range.map_or(1.0, |[low, high]| high - low)
    }
}

/// One table's games. They may come in any order.
pub(super) struct TableSheet {
    plan: MatchPlan,
    agents: usize,
    /// By game, and then by agent: the mean return of its seats.
    values: Vec<f64>,
    /// Likewise: 2 for each agent that it finished ahead of, and 1 for each level with it. At a
    /// game of one seat, 1 unless it resigned or forfeited.
    half_points: Vec<u8>,
    first_marks: [Option<Mark>; FORFEITS_TO_RETIRE as usize],
    /// Set once its first games have ended it.
    pub retired: Option<Stopped>,
}

/// The sheets of an event's tables.
pub(super) struct Sheets {
    pub tables: Vec<TableSheet>,
    pub rounds: Rounds,
    pub valuation: Valuation,
    pub seats: usize,
    retirement: Stopper,
}

/// Two agents' sums over games that they share.
#[derive(Clone, Copy, Default)]
pub(super) struct Shared {
    /// The games in which `a` finished behind `b`, level with it and ahead of it.
    pub results: [u64; 3],
    pub returns: [f64; 2],
    /// `a`'s lead in what is scored, as a share of the widest.
    pub lead: f64,
}

impl Shared {
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    pub fn half_points(&self) -> u64 {
        self.results[1] + 2 * self.results[2]
    }

    /// The mean lead as a score from 0 to 1.
    pub fn score(&self) -> f64 {
        let lead = self.lead / self.games().max(1) as f64;
        // Sums of thirds and tenths may miss a tie by a rounding error.
        if lead.abs() < 1e-14 { 0.5 } else { (0.5 + lead / 2.0).clamp(0.0, 1.0) }
    }

    pub fn add(&mut self, other: &Self) {
        self.results.iter_mut().zip(other.results).for_each(|(own, more)| *own += more);
        self.returns.iter_mut().zip(other.returns).for_each(|(own, more)| *own += more);
        self.lead += other.lead;
    }
}

impl Sheets {
    pub fn new(event: &EventPlan) -> Self {
        let sheet = |pairing: &Pairing| TableSheet {
            plan: pairing.plan.clone(),
            agents: pairing.table.len(),
            values: Vec::new(),
            half_points: Vec::new(),
            first_marks: Default::default(),
            retired: None,
        };
        Self {
            tables: event.matches.iter().map(sheet).collect(),
            rounds: Rounds::of(event),
            valuation: Valuation::of(&event.settings),
            seats: event.settings.seat_count(),
            retirement: Stopper::new(event),
        }
    }

    /// Takes in a game and returns its seats, unless a retirement has ended the table before it.
    pub fn record(
        &mut self,
        table: usize,
        number: u64,
        game: &StoredGame,
    ) -> Result<Option<Vec<SeatResult>>> {
        let sheet = &mut self.tables[table];
        if sheet.retired.is_some() {
            return Ok(None);
        }
        let seats = game.seats()?;
        let is_seated = |agent| seats.iter().any(|seat| seat.agent == agent);
        let is_sound = |seat: &SeatResult| seat.agent < sheet.agents && seat.value.is_finite();
        ensure!(
            seats.len() == self.seats
                && seats.iter().all(is_sound)
                && (0..sheet.agents).all(is_seated),
            Damaged
        );
        sheet.record(number, &seats, self.valuation);
        if let Some(mark) = sheet.first_marks.get_mut(number as usize) {
            *mark = Some(game.mark(sheet.plan.seat_of_a(number)));
            let mut stopper = self.retirement.clone();
            sheet.retired = sheet
                .first_marks
                .iter()
                .map_while(|mark| *mark)
                .find_map(|mark| stopper.push(mark));
        }
        Ok(Some(seats))
    }

    /// Two agents' sums over some games, unless one is missing.
    pub fn shared(&self, places: [Place; 2], games: Range<u64>) -> Option<Shared> {
        let mut sums = Shared::default();
        for game in games {
            let [a, b] = places.map(|place| self.finish(place, game));
            let (a, b) = (a?, b?);
            let order = self.order(a, b) as i8;
            sums.results[(1 + order) as usize] += 1;
            sums.returns = [sums.returns[0] + a.1, sums.returns[1] + b.1];
            sums.lead += match self.valuation.range {
                Some([low, high]) => (a.1 - b.1) / (high - low),
                None if self.seats == 1 => order.into(),
                None => {
                    let most = 2 * (self.tables[places[0].table].agents - 1);
                    (f64::from(a.0) - f64::from(b.0)) / most as f64
                }
            };
        }
        Some(sums)
    }

    /// An agent's half points and return in one game.
    pub fn finish(&self, Place { table, column }: Place, game: u64) -> Option<(u8, f64)> {
        let sheet = &self.tables[table];
        let at = game as usize * sheet.agents + column;
        let half_points = *sheet.half_points.get(at).filter(|_| game < sheet.end())?;
        (half_points != MISSING).then(|| (half_points, sheet.values[at]))
    }

    /// Which of two finishes in one game, or alone on one deal, is ahead.
    pub fn order(&self, one: (u8, f64), other: (u8, f64)) -> Ordering {
        match self.seats {
            1 => one.partial_cmp(&other).unwrap_or(Ordering::Equal),
            _ => one.0.cmp(&other.0),
        }
    }

    /// The numbers of a trial's games.
    pub fn games_of(&self, trial: u64) -> Range<u64> {
        trial * self.rounds.games_per_trial..(trial + 1) * self.rounds.games_per_trial
    }
}

impl TableSheet {
    /// One more than the highest number of a game that counts.
    pub fn end(&self) -> u64 {
        match self.retired {
            Some(_) => FORFEITS_TO_RETIRE,
            None => (self.half_points.len() / self.agents.max(1)) as u64,
        }
    }

    fn record(&mut self, number: u64, seats: &[SeatResult], valuation: Valuation) {
        let merit = |seat: &SeatResult| (seat.ending == Ending::Rules, valuation.value(seat));
        // By agent: its seats, their returns, and the seats that they beat less those that beat them.
        let mut sums = [(0, 0.0, 0); MAX_SEATS];
        for seat in seats {
            let margins = seats.iter().filter_map(|other| merit(seat).partial_cmp(&merit(other)));
            let (count, value, margin) = &mut sums[seat.agent];
            *count += 1;
            *value += valuation.value(seat);
            *margin += margins.map(|order| order as i32).sum::<i32>();
        }
        let (sums, at) = (&sums[..self.agents], number as usize * self.agents);
        if self.values.len() <= at {
            self.values.resize(at + self.agents, 0.0);
            self.half_points.resize(at + self.agents, MISSING);
        }
        for (column, &(count, value, margin)) in sums.iter().enumerate() {
            // An agent with copies finishes at the mean of their places.
            let against = |other: &(i32, f64, i32)| {
                (1 + (margin * other.0).cmp(&(other.2 * count)) as i8) as u8
            };
            self.values[at + column] = value / f64::from(count);
            self.half_points[at + column] = match seats {
                [alone] => merit(alone).0.into(),
                _ => sums.iter().map(against).sum::<u8>() - 1,
            };
        }
    }
}
