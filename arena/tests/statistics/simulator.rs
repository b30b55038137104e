//! Plans and games that are made up in memory, and judged as stored ones are.

use arena::plan::{AgentPlan, EventPlan, MatchPlan, Pairing};
use arena::record::{self, Ending, GameRecord};
use arena::results::{EventReport, MatchLog, Stopper};
use arena::settings::{AgentSettings, EventSettings, Program, Stop};
use arena_games::{Outcome, Rng, Seat};

/// A game from `a`'s side.
#[derive(Clone, Copy)]
pub struct Game {
    pub half_points: u8,
    pub ending: Ending,
    /// Stands for its moves.
    pub line: u32,
}

impl Game {
    /// A game like no other.
    pub fn fresh(half_points: u8, rng: &mut Rng) -> Self {
        Self { half_points, ending: Ending::Rules, line: rng.next_u64() as u32 }
    }

    /// A fresh game with that expected score.
    pub fn at(score: f64, draw_rate: f64, rng: &mut Rng) -> Self {
        let luck = rng.unit();
        let reached = |chance: f64| u8::from(luck < chance);
        Self::fresh(reached(score - draw_rate / 2.0) + reached(score + draw_rate / 2.0), rng)
    }

    /// A game whose `line` is the same whenever it is played.
    pub fn scripted(half_points: u8, line: u64) -> Self {
        Self { half_points, ending: Ending::Rules, line: line as u32 }
    }

    pub fn by_forfeit(self) -> Self {
        Self { ending: Ending::Crash, ..self }
    }
}

/// A round robin of 200 games a match, in which `a` has the first seat in even games.
pub fn round_robin(names: &[&str]) -> EventPlan {
    let agent = |name: &&str| AgentPlan {
        name: (*name).to_owned(),
        settings: AgentSettings {
            method: name.split_once('#').map(|(method, _)| method.to_owned()),
            ..AgentSettings::new(Program::Plugin((*name).to_owned()))
        },
        plugin: Some((*name).to_owned()),
        hash: String::new(),
        series: Vec::new(),
        training: None,
    };
    let pairing = |(a, b)| {
        let plan = MatchPlan {
            key: format!("{a}-{b}"),
            games: Some(200),
            a_leads: true,
            alternates: true,
        };
        Pairing { a, b, plan, table: Vec::new(), extended_from: None }
    };
    let sides = (0..names.len()).flat_map(|a| (a + 1..names.len()).map(move |b| (a, b)));
    EventPlan {
        settings: EventSettings::new("tictactoe".parse().unwrap()),
        agents: names.iter().map(agent).collect(),
        skipped: Vec::new(),
        baseline: names.iter().position(|&name| name == "random"),
        book_size: None,
        unlisted_matches: 0,
        league: None,
        matches: sides.map(pairing).collect(),
    }
}

/// Six agents or fewer. The first is the baseline.
pub fn field(agents: usize) -> EventPlan {
    round_robin(&["random", "b", "c", "d", "e", "f"][..agents])
}

pub fn limited(event: &EventPlan, stop: Stop, games: u64) -> EventPlan {
    let mut event = event.clone();
    (event.settings.stop, event.settings.games_per_match) = (stop, Some(games));
    event.matches.iter_mut().for_each(|pairing| pairing.plan.games = Some(games));
    event
}

/// The first `games` games of each match.
pub fn play(
    event: &EventPlan,
    games: u64,
    mut game: impl FnMut(&Pairing, u64) -> Game,
) -> Vec<Vec<Game>> {
    let of_match = |pairing| (0..games).map(|number| game(pairing, number)).collect();
    event.matches.iter().map(of_match).collect()
}

/// Takes each match's games until it is over or has no more.
pub fn logs(event: &EventPlan, games: &[Vec<Game>]) -> Vec<MatchLog> {
    let played = event.matches.iter().zip(games);
    played
        .map(|(pairing, games)| fed(empty_log(event, pairing), pairing, games.iter().copied()))
        .collect()
}

pub fn empty_log(event: &EventPlan, pairing: &Pairing) -> MatchLog {
    MatchLog::new(event, &pairing.plan, Stopper::new(event))
}

/// `log` with as many of `games` as it takes.
pub fn fed(
    mut log: MatchLog,
    pairing: &Pairing,
    mut games: impl Iterator<Item = Game>,
) -> MatchLog {
    let (mut record, mut bytes) =
        (GameRecord { moves: vec![0], ..GameRecord::default() }, Vec::new());
    let mut number = 0;
    while !log.is_over()
        && let Some(game) = games.next()
    {
        record.outcome = outcome(&game, pairing.plan.seat_of_a(number));
        (record.ending, record.moves[0]) = (game.ending, game.line);
        bytes.clear();
        record::encode(&record, &mut bytes);
        log.record(number, &record::decode(&mut &bytes[..]).unwrap()).unwrap();
        number += 1;
    }
    log
}

pub fn judge(event: &EventPlan, games: &[Vec<Game>]) -> EventReport {
    EventReport::default().with_matches(event, &logs(event, games))
}

fn outcome(game: &Game, seat_of_a: Seat) -> Outcome {
    match game.half_points {
        0 => Outcome::won_by(seat_of_a.other()),
        1 => Outcome::Draw,
        _ => Outcome::won_by(seat_of_a),
    }
}

/// The share of seeded runs in which each of a run's findings holds, or each figure's mean.
pub fn rates<const N: usize>(runs: u64, mut run: impl FnMut(&mut Rng) -> [f64; N]) -> [f64; N] {
    let mut totals = [0.0; N];
    for seed in 0..runs {
        totals.iter_mut().zip(run(&mut Rng::new(seed))).for_each(|(total, found)| *total += found);
    }
    totals.map(|total| total / runs as f64)
}

/// Prints a row of results, and returns it if it misses its target.
pub fn row(title: &str, shares: &[f64], is_met: bool) -> Option<String> {
    let cells: Vec<String> = shares.iter().map(|share| format!("{:.1}%", 100.0 * share)).collect();
    let row = format!("| {title} | {} |", cells.join(" | "));
    println!("{row}");
    (!is_met).then_some(row)
}
