use std::io::Write;

use anyhow::Result;
use arena_games::GameSpec;
use serde::Serialize;
use serde_json::Value;

use super::moves::Moves;
use crate::config::settings::Usage;
use crate::report::replay::{Played, Stage, seats};
use crate::store::record::Ending;

/// A released key keeps its name and meaning.
#[derive(Serialize)]
struct Line<'a> {
    id: String,
    event: &'a str,
    game: &'a GameSpec,
    stage: Stage,
    #[serde(skip_serializing_if = "Option::is_none")]
    trained_games: Option<u64>,
    number: u64,
    pair: Option<u64>,
    first: &'a str,
    second: Option<&'a str>,
    outcome: Option<&'static str>,
    winner: Option<&'a str>,
    ending: Ending,
    reason: &'a str,
    seconds: Vec<f64>,
    position: &'a str,
    opening_plies: usize,
    moves: &'a [String],
    agents: &'a [&'a str],
    returns: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    movers: Option<&'a [Option<usize>]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    endings: Vec<Ending>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evaluations: Vec<Evaluation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanations: Vec<Explanation<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    searches: Vec<Search>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dead_stones: Vec<String>,
    /// These two are by seat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    retries: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    usage: Vec<Usage>,
}

#[derive(Serialize)]
struct Search {
    ply: usize,
    seconds: f64,
    nodes: Option<u64>,
}

#[derive(Serialize)]
struct Evaluation {
    ply: usize,
    score: i32,
    depth: u32,
}

#[derive(Serialize)]
struct Explanation<'a> {
    ply: usize,
    text: &'a str,
}

pub(super) fn write(game: &Played, out: &mut dyn Write) -> Result<()> {
    let (record, details) = (&game.record, &game.record.details);
    let (agents, moves) = (game.agents(), Moves::of(game));
    let (evaluations, explanations) = (details.evaluations.iter(), details.explanations.iter());
    let incidents = &details.incidents;
    let seats_unless = |is_empty: bool| 0..if is_empty { 0 } else { agents.len() };
    let mut line = serde_json::to_vec(&Line {
        id: game.id().to_string(),
        event: &game.of.event.settings.name,
        game: game.of.game(),
        stage: game.of.stage,
        trained_games: game.of.trained_games,
        number: game.index + 1,
        pair: game.pair(),
        first: agents[0],
        second: agents.get(1).copied(),
        outcome: (agents.len() == 2).then(|| record.outcome.name()),
        winner: game.winner(),
        ending: record.ending,
        reason: &details.reason,
        seconds: game.seconds_by_seat(),
        position: &record.position,
        opening_plies: moves.opening,
        moves: &moves.texts,
        agents: &agents,
        returns: seats::returns_json(&game.returns()),
        movers: moves.movers.as_deref(),
        endings: record.seats.iter().map(|seat| seat.ending).collect(),
        evaluations: evaluations
            .map(|&(ply, score, depth)| Evaluation { ply: moves.place(ply), score, depth })
            .collect(),
        explanations: explanations
            .map(|(ply, text)| Explanation { ply: moves.place(*ply), text })
            .collect(),
        searches: (details.searches.iter())
            .map(|&(ply, micros, nodes)| Search { ply, seconds: micros as f64 / 1e6, nodes })
            .collect(),
        dead_stones: game.of.rules.move_texts(&details.dead_stones),
        retries: seats_unless(incidents.retries.is_empty())
            .map(|seat| incidents.retries.get(seat).copied().unwrap_or(0))
            .collect(),
        usage: seats_unless(incidents.usage.is_empty())
            .map(|seat| incidents.usage_of(seat).cloned().unwrap_or_default())
            .collect(),
    })?;
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
