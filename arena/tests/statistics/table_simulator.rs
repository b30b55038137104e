//! Made-up games at the tables and in the seats that a run would give them.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use arena::plan::{EventPlan, MatchPlan, Pairing};
use arena::record::{self, Ending, GameRecord, SeatResult, StoredGame};
use arena::results::{EventReport, Games};
use arena::seating::{Lineup, Meetings, Stream, compare};
use arena::settings::{EventSettings, GameInfo, OutsideGame, Program, Seed};
use arena_games::{GameSpec, Outcome, Rng, Seat};

use crate::simulator::round_robin;

/// One game as its rules see it.
pub struct Deal<'a> {
    /// The agent in each seat, as an index into the event's.
    pub agents: &'a [usize],
    /// The same in all games of a trial.
    pub cards: Rng,
    /// For the agents' own choices.
    pub luck: &'a mut Rng,
}

/// As a return, it stands for a crash.
pub const FORFEIT: f64 = f64::NEG_INFINITY;

/// A game with chance. With no `bounds` it is scored by rank.
pub fn settings(seats: usize, bounds: Option<[f64; 2]>) -> EventSettings {
    let seat_names = (0..seats).map(|seat| format!("seat {seat}")).collect();
    let info = GameInfo { seat_names, chance: true, bounds, deviation: 1.0, ..GameInfo::default() };
    let outside = OutsideGame {
        program: Program::Plugin("cards".into()),
        dir: None,
        options: Default::default(),
        info: Some(info),
        hash: String::new(),
    };
    EventSettings {
        outside: Some(outside),
        ..EventSettings::new(GameSpec::outside("cards", Default::default()))
    }
}

pub fn stream(seed: u64) -> Stream {
    Stream::new(&Seed(seed.to_string()), &GameSpec::outside("cards", Default::default()))
}

pub fn plan(settings: &EventSettings, names: &[&str], stream: Stream) -> EventPlan {
    let Meetings { tables, games } = Meetings::new(settings, names, stream).unwrap();
    let pairing = |(number, table): (usize, Vec<usize>)| {
        let plan = MatchPlan { key: number.to_string(), games, a_leads: true, alternates: true };
        Pairing { a: table[0], b: table[1 % table.len()], table, plan, extended_from: None }
    };
    EventPlan {
        settings: EventSettings { games_per_match: games, ..settings.clone() },
        matches: tables.into_iter().enumerate().map(pairing).collect(),
        ..round_robin(names)
    }
}

/// Each table's records, by its key.
#[derive(Default)]
pub struct Played(pub HashMap<String, Vec<Vec<u8>>>);

impl Games for Played {
    fn scan(
        &self,
        key: &str,
        wanted: Range<u64>,
        mut visit: impl FnMut(u64, &StoredGame) -> Result<()>,
    ) -> Result<()> {
        let records = self.0.get(key).map_or(&[][..], |records| records);
        let games = (0..wanted.end).zip(records).skip(wanted.start as usize);
        games
            .into_iter()
            .try_for_each(|(number, bytes)| visit(number, &record::decode(&mut &bytes[..])?))
    }
}

/// Plays every table to its cap. `rules` gives each seat's return.
pub fn play(event: &EventPlan, stream: Stream, rules: impl Fn(Deal) -> Vec<f64>) -> Played {
    play_in(event, stream, rules, |agents, stream| Lineup::Table { agents, stream })
}

/// As [`play`], with the `lineup` of a table of so many agents.
pub fn play_in(
    event: &EventPlan,
    stream: Stream,
    rules: impl Fn(Deal) -> Vec<f64>,
    lineup: fn(usize, Stream) -> Lineup,
) -> Played {
    let (seats, mut luck) = (event.settings.seat_count(), stream.branch("luck").rng(0));
    let of_table = |Pairing { table, plan, .. }: &Pairing| {
        let deals = if seats > 2 { stream.branch(&plan.key) } else { stream };
        let lineup = match seats {
            2 => Lineup::Pair,
            _ => lineup(table.len(), deals.branch("seats")),
        };
        let mut sides = vec![0; seats];
        let game = |number: u64| {
            lineup.seat(plan, number, &mut sides);
            let columns: Vec<usize> = sides.iter().map(|&side| side % table.len()).collect();
            let agents: Vec<usize> = columns.iter().map(|&column| table[column]).collect();
            let deal = number / event.settings.games_per_trial(table.len());
            let returns = rules(Deal { agents: &agents, cards: deals.rng(deal), luck: &mut luck });
            encoded(deal, plan.seat_of_a(number), &columns, &returns)
        };
        (plan.key.clone(), (0..plan.games.unwrap()).map(game).collect())
    };
    Played(event.matches.iter().map(of_table).collect())
}

fn encoded(deal: u64, seat_of_a: Seat, columns: &[usize], returns: &[f64]) -> Vec<u8> {
    let seat = |(&agent, &value): (&usize, &f64)| {
        let (value, ending) =
            if value == FORFEIT { (-1.0, Ending::Crash) } else { (value, Ending::Rules) };
        SeatResult { agent, value, micros: 0, ending, reason: String::new() }
    };
    let seats: Vec<SeatResult> = columns.iter().zip(returns).map(seat).collect();
    let ending = seats.iter().map(|seat| seat.ending).max().unwrap();
    // Only a retirement reads this.
    let outcome = match &seats[..] {
        [first, second] => compare(first, second),
        _ => Outcome::won_by(seat_of_a.other()),
    };
    let (position, mut bytes) = (deal.to_string(), Vec::new());
    record::encode(
        &GameRecord { position, seats, ending, outcome, ..GameRecord::default() },
        &mut bytes,
    );
    bytes
}

pub fn judge(event: &EventPlan, played: &Played) -> EventReport {
    EventReport::default().with_tables(event, played).unwrap()
}

/// Plans, plays and judges an event.
pub fn run(
    settings: &EventSettings,
    names: &[&str],
    seed: u64,
    rules: impl Fn(Deal) -> Vec<f64>,
) -> EventReport {
    let event = plan(settings, names, stream(seed));
    judge(&event, &play(&event, stream(seed), rules))
}

/// Uniform, with a mean of 0 and a deviation of 1.
pub fn noise(rng: &mut Rng) -> f64 {
    (rng.unit() - 0.5) * 12_f64.sqrt()
}

/// A seat's cards and its agent's luck weigh the same, and `edge` is added for the agent. Without
/// that, a return has a deviation of 1 and lies within 2.5 of 0.
pub fn cards_and_luck(mut deal: Deal, edge: impl Fn(usize) -> f64) -> Vec<f64> {
    let of_agent =
        |&agent| (noise(&mut deal.cards) + noise(deal.luck)) / 2_f64.sqrt() + edge(agent);
    deal.agents.iter().map(of_agent).collect()
}
