//! A Swiss or a knockout as the report tells it.

use std::cmp::Reverse;

use serde::Serialize;

use super::draw::{Decision, Meeting, Results};
use super::{knockout, swiss};
use crate::config::settings::Schedule;
use crate::judge::{MatchLog, Verdict};
use crate::store::manifest::{EventPlan, League};
use crate::store::record::GameId;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Bracket {
    /// In the order that the rules give them. Empty until the seeds are known.
    pub entrants: Vec<Entrant>,
    /// All of a knockout's, and those of a Swiss that have been paired.
    pub rounds: Vec<BracketRound>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Entrant {
    pub agent: String,
    /// From 1.
    pub seed: usize,
    /// 1 for each tie won and each bye, and ½ for each tie drawn.
    pub points: f64,
    /// In a Swiss: the sum of its opponents' points.
    pub buchholz: Option<f64>,
    /// Its wins less its losses, in games.
    pub lead: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BracketRound {
    pub name: String,
    /// In a knockout, the winners of ties `2n` and `2n + 1` are `a` and `b` of the next round's tie `n`.
    pub ties: Vec<Tie>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tie {
    /// `None` is yet to be known, or is nobody beside a bye.
    pub a: Option<String>,
    pub b: Option<String>,
    pub seed_a: Option<usize>,
    pub seed_b: Option<usize>,
    /// A win is 1 and a draw ½.
    pub points_a: f64,
    pub points_b: f64,
    pub winner: Option<String>,
    /// `None` until it is over.
    pub decision: Option<Decision>,
    /// Whether the match's verdict names the winner too.
    pub is_significant: bool,
    /// Its match's place in the event's `matches`.
    #[serde(rename = "match")]
    pub played: Option<usize>,
    /// Its games' ids are this, a hyphen and a number from 1 to `games`.
    pub match_id: Option<String>,
    pub games: u64,
}

impl Tie {
    /// The ids of its games, in their order.
    pub fn game_ids(&self) -> impl Iterator<Item = String> {
        self.match_id.iter().flat_map(|id| (1..=self.games).map(move |game| format!("{id}-{game}")))
    }
}

/// The admitted agents, the first seed first, and their rounds.
pub(super) fn draw(event: &EventPlan, results: &Results) -> (Vec<usize>, Vec<Vec<Meeting>>) {
    let mut seeds = event.league.as_ref().map(League::by_seed).unwrap_or_default();
    seeds.truncate(event.admitted());
    let rounds = match event.settings.schedule {
        _ if seeds.len() < 2 => Vec::new(),
        Schedule::Swiss => swiss::rounds(&seeds, event.rounds(), results),
        _ => knockout::rounds(&seeds, results),
    };
    (seeds, rounds)
}

impl Bracket {
    /// `None` for other schedules. There is a log and a verdict for each match.
    pub(in crate::judge) fn of(
        event: &EventPlan,
        logs: &[MatchLog],
        verdicts: &[Verdict],
    ) -> Option<Self> {
        let league = event.league.as_ref().filter(|_| event.settings.schedule.has_bracket())?;
        let (mut agents, rounds) = draw(event, &Results::new(event, logs));
        let is_swiss = event.settings.schedule == Schedule::Swiss;
        let merits = swiss::merits(event.agents.len(), &rounds);
        // In a knockout the points are the rounds survived.
        agents.sort_by_key(|&agent| match merits[agent] {
            merit if is_swiss => Reverse(merit),
            merit => Reverse(swiss::Merit { buchholz: 0, ..merit }),
        });
        let name = |agent: usize| event.agents[agent].name.clone();
        let seed = |agent: usize| league.entries[agent].seed.unwrap_or(0) + 1;
        let entrant = |&agent: &usize| Entrant {
            agent: name(agent),
            seed: seed(agent),
            points: merits[agent].points as f64 / 2.0,
            buchholz: is_swiss.then_some(merits[agent].buchholz as f64 / 2.0),
            lead: merits[agent].lead / 2,
        };
        let tie = |&Meeting { agents: [a, b], played, half_points, decision, winner }: &Meeting| {
            let named = played.and_then(|index| match verdicts[index] {
                Verdict::A => Some(event.matches[index].a),
                Verdict::B => Some(event.matches[index].b),
                Verdict::Undecided | Verdict::Withheld => None,
            });
            Tie {
                a: a.map(name),
                b: b.map(name),
                seed_a: a.map(seed),
                seed_b: b.map(seed),
                points_a: half_points[0] as f64 / 2.0,
                points_b: half_points[1] as f64 / 2.0,
                winner: winner.map(name),
                decision,
                is_significant: named.is_some() && named == winner,
                played,
                match_id: played.map(|it| GameId::prefix(&event.matches[it].plan).to_owned()),
                games: played.map_or(0, |index| logs[index].sheet.end()),
            }
        };
        let round = |(number, ties): (usize, &Vec<Meeting>)| BracketRound {
            name: match ties.len() {
                _ if is_swiss => format!("Round {number}"),
                1 => "Final".to_owned(),
                2 => "Semi-finals".to_owned(),
                4 => "Quarter-finals".to_owned(),
                ties => format!("Round of {}", 2 * ties),
            },
            ties: ties.iter().map(tie).collect(),
        };
        let entrants = agents.iter().map(entrant).collect();
        Some(Self { entrants, rounds: (1..).zip(&rounds).map(round).collect() })
    }
}
