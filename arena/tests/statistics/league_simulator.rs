//! Any schedule, played on made-up games by the code that pairs and judges stored ones.

use arena::plan::{EventPlan, League, LeagueEntry, Pairing};
use arena::results::{Director, EventReport};
use arena::settings::{Schedule, Stop};
use arena_games::Rng;
use arena_stats::elo;

use crate::simulator::{Game, fed, limited, round_robin};

#[derive(Clone, Copy)]
pub struct Design {
    pub schedule: Schedule,
    pub stop: Stop,
    /// Of a match, at most.
    pub games: u64,
    pub budget: Option<u64>,
    pub top: Option<usize>,
}

impl Design {
    pub const fn fixed(schedule: Schedule, games: u64) -> Self {
        Self { schedule, stop: Stop::Fixed, games, budget: None, top: None }
    }

    pub const fn decided(games: u64) -> Self {
        Self { stop: Stop::Decided, ..Self::fixed(Schedule::RoundRobin, games) }
    }

    pub const fn adaptive(games: u64, budget: Option<u64>, top: Option<usize>) -> Self {
        Self { schedule: Schedule::Adaptive, budget, top, ..Self::decided(games) }
    }

    /// Plays the agents of the round robin `field`, with seeds that are drawn.
    pub fn play(
        self,
        field: &EventPlan,
        rng: &mut Rng,
        game: impl Fn(&Pairing, u64) -> Game,
    ) -> EventReport {
        let mut event = limited(field, self.stop, self.games);
        (event.settings.schedule, event.settings.budget) = (self.schedule, self.budget);
        event.settings.league.top = self.top;
        event.matches.retain(|pairing| self.schedule == Schedule::RoundRobin || pairing.a == 0);
        if self.schedule.is_league() {
            let mut seeds = Vec::from_iter(0..event.agents.len());
            rng.shuffle(&mut seeds);
            let entry = |seed| LeagueEntry {
                key: format!("{seed:4}"),
                seed: Some(seed),
                is_newcomer: false,
            };
            let entries = seeds.into_iter().map(entry).collect();
            event.league = Some(League { entries, limit: self.budget, ..League::default() });
            event.matches.clear();
        }
        let read =
            |pairing: &Pairing, log| fed(log, pairing, (0..).map(|number| game(pairing, number)));
        if self.schedule.is_league() {
            let mut director = Director::default();
            let open = director.advance(&mut event, |pairing, log| Ok(read(pairing, log)));
            assert_eq!(open.unwrap(), [0; 0]);
            return EventReport::default().with_matches(&event, director.logs());
        }
        let logs = event.matches.iter().map(|it| read(it, crate::simulator::empty_log(&event, it)));
        EventReport::default().with_matches(&event, &logs.collect::<Vec<_>>())
    }
}

/// Agents of known ratings, which are named by their numbers.
pub struct Ladder {
    pub field: EventPlan,
    pub ratings: Vec<f64>,
    /// Each deal suits an agent or not, which moves a game's odds by this share of the most that
    /// keeps the mean score as rated.
    pub suiting: f64,
}

impl Ladder {
    /// The last is the best.
    pub fn new(agents: usize, step: f64) -> Self {
        let names: Vec<String> = (0..agents).map(|agent| agent.to_string()).collect();
        let field = round_robin(&names.iter().map(String::as_str).collect::<Vec<_>>());
        Self {
            field,
            ratings: (0..agents).map(|agent| step * agent as f64).collect(),
            suiting: 0.0,
        }
    }

    pub fn play(&self, design: Design, rng: &mut Rng) -> EventReport {
        let seed = rng.next_u64();
        let luck = |parts: [u64; 3]| {
            Rng::new(parts.iter().fold(seed, |mixed, &part| Rng::new(mixed ^ part).next_u64()))
        };
        design.play(&self.field, rng, |&Pairing { a, b, .. }, number| {
            let pair = (a * self.ratings.len() + b) as u64;
            // In a league each match has deals of its own.
            let deals = if design.schedule.is_league() { pair } else { 0 };
            let suits = luck([0, deals, number / 2]).next_u64();
            let suited = |agent: usize| (suits >> (agent % 64) & 1) as f64;
            let rated = elo::expected_score(self.ratings[a] - self.ratings[b]);
            let swing = self.suiting * rated.min(1.0 - rated) * (suited(a) - suited(b));
            Game::at(rated + swing, 0.0, &mut luck([1, pair, number]))
        })
    }

    /// From 1. Equal agents may take any of their places.
    fn true_places(&self, agent: &str) -> (usize, usize) {
        let own = self.rating(agent);
        let count = |is_counted: fn(&f64, &f64) -> bool| {
            self.ratings.iter().filter(|other| is_counted(other, &own)).count()
        };
        (count(f64::gt) + 1, count(f64::ge))
    }

    fn rating(&self, agent: &str) -> f64 {
        self.ratings[agent.parse::<usize>().unwrap()]
    }

    pub fn ranges_hold(&self, report: &EventReport) -> bool {
        report.standings.iter().all(|row| {
            let (best, worst) = self.true_places(&row.agent);
            row.rank_best <= best && worst <= row.rank_worst
        })
    }

    /// The mean distance of a row from its true place.
    pub fn error(&self, report: &EventReport) -> f64 {
        mean(
            report
                .standings
                .iter()
                .map(|row| row.rank.abs_diff(self.true_places(&row.agent).0) as f64),
        )
    }

    /// The share of the ratings' intervals that cover the truth, and their mean half width.
    pub fn intervals(&self, report: &EventReport) -> [f64; 2] {
        let zero = report.baseline.as_deref().map(|baseline| self.rating(baseline));
        let zero = zero.unwrap_or_else(|| mean(self.ratings.iter().copied()));
        let rows =
            || report.standings.iter().filter(|row| report.baseline.as_ref() != Some(&row.agent));
        let covered =
            rows().map(|row| covers(row.elo_low, row.elo_high, self.rating(&row.agent) - zero));
        [mean(covered), mean(rows().filter_map(|row| Some((row.elo_high? - row.elo_low?) / 2.0)))]
    }

    /// The share of the intervals of all gaps that cover the truth.
    pub fn gaps(&self, report: &EventReport) -> f64 {
        let gaps = report.rating_gaps.all();
        mean(
            gaps.map(|gap| {
                covers(gap.elo_low, gap.elo_high, self.rating(gap.a) - self.rating(gap.b))
            }),
        )
    }
}

fn covers(low: Option<f64>, high: Option<f64>, truth: f64) -> f64 {
    f64::from(low.is_none_or(|low| low <= truth) && high.is_none_or(|high| truth <= high))
}

/// The mean number of places in a range.
pub fn width(report: &EventReport) -> f64 {
    mean(report.standings.iter().map(|row| (row.rank_worst - row.rank_best + 1) as f64))
}

pub fn is_separated(report: &EventReport) -> bool {
    width(report) < report.standings.len() as f64
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}
