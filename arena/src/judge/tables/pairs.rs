//! Two agents' trials, pooled over the tables that they share, as one row of the report.

use std::collections::BTreeMap;

use arena_stats::{Interval, Scores};

use super::log::TableLog;
use super::sheet::{Shared, Sheets};
use super::stopper::PairTest;
use crate::judge::comparison::Comparison;
use crate::judge::log::Lengths;
use crate::judge::stopper::{Side, Stopped};
use crate::judge::survey::Effort;
use crate::judge::survey::reason_to_doubt;
use crate::judge::variety::MAX_DISTINCT;
use crate::judge::verdict::{Evidence, Ruling};
use crate::judge::{Forfeits, Lead, MatchReport, NoteKind, Retirement, Tally, TrialUnit, describe};
use crate::store::manifest::EventPlan;

pub(super) struct Pooled<'a> {
    event: &'a EventPlan,
    sheets: &'a Sheets,
    logs: &'a [TableLog],
    comparison: &'a Comparison,
    test: Option<&'a PairTest>,
    total: Shared,
    trials: u64,
    /// Of each independent observation: the share of its games in which `a` finished ahead.
    head_to_head: Scores,
    /// With two seats: as in [`MatchReport`].
    pairs: [u64; 5],
    by_seat: [[u64; 3]; 2],
}

impl<'a> Pooled<'a> {
    /// Only whole trials count, and none past the round that decided `test`.
    pub fn new(
        event: &'a EventPlan,
        (sheets, logs): (&'a Sheets, &'a [TableLog]),
        comparison: &'a Comparison,
        test: Option<&'a PairTest>,
    ) -> (Self, Evidence<'a>) {
        let mut pooled = Self {
            event,
            sheets,
            logs,
            comparison,
            test,
            total: Shared::default(),
            trials: 0,
            head_to_head: Scores::default(),
            pairs: [0; 5],
            by_seat: [[0; 3]; 2],
        };
        let clusters = pooled.gather();
        let share = |sums: &Shared| sums.half_points() as f64 / (2 * sums.games()) as f64;
        pooled.head_to_head = clusters.iter().map(share).collect();
        let evidence = pooled.evidence(clusters.iter().map(Shared::score).collect());
        (pooled, evidence)
    }

    /// Adds up the trials, and returns the sums of each independent observation.
    fn gather(&mut self) -> Vec<Shared> {
        let (sheets, mut clusters) = (self.sheets, BTreeMap::<_, Shared>::new());
        let stop = self.test.filter(|test| test.is_decided).map_or(u64::MAX, |test| test.games);
        for &places in &self.comparison.places {
            let table = places[0].table;
            for trial in 0..sheets.tables[table].end().min(stop) / sheets.rounds.games_per_trial {
                let Some(sums) = sheets.shared(places, sheets.games_of(trial)) else { continue };
                clusters.entry(sheets.rounds.cluster(table, trial)).or_default().add(&sums);
                self.total.add(&sums);
                self.trials += 1;
                if sheets.seats != 2 {
                    continue;
                }
                self.pairs[sums.half_points() as usize] += 1;
                for game in sheets.games_of(trial) {
                    let seat = self.event.matches[table].plan.seat_of_a(game).index();
                    let one = sheets.shared(places, game..game + 1).unwrap_or_default();
                    self.by_seat[seat ^ places[0].column][one.half_points() as usize] += 1;
                }
            }
        }
        clusters.into_values().collect()
    }

    fn evidence(&self, scores: Scores) -> Evidence<'a> {
        let is_decided = self.test.is_some_and(|test| test.is_decided);
        let is_over = is_decided || self.logs().all(|log| log.is_over);
        let is_one_trial = self.logs().all(|log| log.variety.is_repeating());
        let was_extended = self.extended_table().is_some() && self.retirement().is_none();
        Evidence {
            scores,
            mean: (self.trials > 0).then(|| self.total.score()),
            betting: self.test.map(|test| (&test.bettor, is_decided)),
            is_one_trial,
            withheld: is_one_trial.then_some(NoteKind::IdenticalGames),
            provisional: reason_to_doubt(self.event, is_over, was_extended),
        }
    }

    pub fn describe(&self, ruling: &Ruling) -> MatchReport {
        let (event, tally) = (self.event, Tally::from(self.total.results));
        let [a, b] = self.comparison.agents.map(|agent| event.agents[agent].name.clone());
        let head_to_head = match ruling.withheld {
            Some(_) => Scores::from_iter(tally.score).interval(event.settings.alpha),
            None => self.head_to_head.interval(ruling.level),
        };
        let Interval { low, high } = head_to_head.including(tally.score.unwrap_or(0.5));
        let (by_seat, retired) = (self.by_seat.map(Tally::from), self.retirement());
        let mut lengths = Lengths::default();
        for length in self.logs().flat_map(|log| log.lengths.list()) {
            lengths.add(length.moves, length.games);
        }
        let lengths = lengths.list();
        let distinct = self.logs().map(|log| log.variety.distinct).sum::<u64>().min(tally.games);
        let games_per_trial = self.games_per_observation();
        let report = MatchReport {
            tally,
            end: self.logs().map(|log| log.report.end).max().unwrap_or(0),
            score_low: low,
            score_high: high,
            lead: Some(self.lead(ruling.interval)),
            pairs: self.pairs,
            trials: describe::trials(self.unit(ruling), ruling),
            moves: lengths.iter().map(|length| length.moves as u64 * length.games).sum(),
            first_seat_wins: by_seat[0].wins + by_seat[1].losses,
            second_seat_wins: by_seat[0].losses + by_seat[1].wins,
            by_seat,
            p: ruling.p,
            p_adjusted: ruling.p_adjusted,
            verdict: ruling.verdict,
            verdict_alone: ruling.verdict_alone,
            provisional: ruling.provisional.is_some(),
            survives_looking: ruling.survives_looking,
            games_to_settle: describe::games_to_settle(event, ruling, games_per_trial)
                .filter(|_| retired.is_none()),
            distinct_games: distinct.min(MAX_DISTINCT),
            distinct_games_capped: distinct >= MAX_DISTINCT,
            lengths,
            seconds_per_move: [0, 1].map(|side| self.effort(side).seconds_per_move()),
            forfeits: self.forfeits([&a, &b]),
            retired,
            decided: self.test.map(PairTest::path),
            a,
            b,
            ..MatchReport::default()
        };
        let table = self.extended_table().unwrap_or(self.comparison.places[0][0].table);
        describe::in_words(event, &event.matches[table], report, ruling)
    }

    fn logs(&self) -> impl Iterator<Item = &TableLog> {
        self.comparison.tables().map(|table| &self.logs[table])
    }

    fn extended_table(&self) -> Option<usize> {
        self.comparison.tables().find(|&table| self.event.matches[table].extended_from.is_some())
    }

    /// `interval` is that of the lead as a score.
    fn lead(&self, interval: Interval) -> Lead {
        let widest = self.sheets.valuation.widest_lead();
        let mean = |sum: f64| (self.trials > 0).then(|| sum / self.total.games() as f64);
        let [of_a, of_b] = self.total.returns;
        let lead =
            mean(if self.sheets.valuation.range.is_some() { of_a - of_b } else { self.total.lead });
        let Interval { low, high } =
            interval.scaled(-widest, widest).including(lead.unwrap_or(0.0));
        Lead { mean_a: mean(of_a), mean_b: mean(of_b), lead, lead_low: low, lead_high: high }
    }

    fn games_per_observation(&self) -> u64 {
        let (rounds, tables) = (self.sheets.rounds, self.comparison.places.len() as u64);
        rounds.games.saturating_mul(if rounds.are_shared { tables } else { 1 })
    }

    fn unit(&self, ruling: &Ruling) -> TrialUnit {
        match self.sheets.seats {
            _ if ruling.scores.trials() < self.trials => TrialUnit::Opening,
            2 => TrialUnit::Pair,
            _ => TrialUnit::Deal,
        }
    }

    fn effort(&self, side: usize) -> Effort {
        let mut effort = Effort::default();
        for place in self.comparison.places.iter().map(|places| places[side]) {
            effort.add(&self.logs[place.table].efforts[place.column]);
        }
        effort
    }

    /// Each kind's first game and reason are those of the first table that has it.
    fn forfeits(&self, names: [&String; 2]) -> Vec<Forfeits> {
        let mut all: Vec<Forfeits> = Vec::new();
        let groups = self.logs().flat_map(|log| &log.report.forfeits);
        for group in groups.filter(|group| names.contains(&&group.agent)) {
            match all
                .iter_mut()
                .find(|known| (&known.agent, known.kind) == (&group.agent, group.kind))
            {
                Some(known) => known.games += group.games,
                None => all.push(group.clone()),
            }
        }
        all
    }

    fn retirement(&self) -> Option<Retirement> {
        let of_table = |table: usize| {
            let agents = &self.logs[table].report.agents[..];
            match self.sheets.tables[table].retired {
                None => &[],
                Some(Stopped::Retired(Side::A)) => &agents[..1],
                Some(Stopped::Retired(Side::B)) => &agents[1..],
                Some(_) => agents,
            }
        };
        let agents: Vec<String> = self.comparison.tables().flat_map(of_table).cloned().collect();
        (!agents.is_empty()).then_some(Retirement { agents, unplayed_games: 0 })
    }
}
