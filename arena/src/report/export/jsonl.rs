use std::io::Write;

use anyhow::Result;
use arena_games::GameSpec;
use serde::Serialize;

use crate::report::replay::{Played, Stage};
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
    second: &'a str,
    outcome: &'static str,
    winner: Option<&'a str>,
    ending: Ending,
    reason: &'a str,
    seconds: [f64; 2],
    position: &'a str,
    opening_plies: usize,
    moves: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evaluations: Vec<Evaluation>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanations: Vec<Explanation<'a>>,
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
    let [first, second] = game.names();
    let (evaluations, explanations) = (details.evaluations.iter(), details.explanations.iter());
    let mut line = serde_json::to_vec(&Line {
        id: game.id().to_string(),
        event: &game.of.event.settings.name,
        game: game.of.game(),
        stage: game.of.stage,
        trained_games: game.of.trained_games,
        number: game.index + 1,
        pair: game.pair(),
        first,
        second,
        outcome: record.outcome.name(),
        winner: game.winner(),
        ending: record.ending,
        reason: &details.reason,
        seconds: game.seconds(),
        position: &record.position,
        opening_plies: record.opening_plies,
        moves: game.moves(),
        evaluations: evaluations
            .map(|&(ply, score, depth)| Evaluation { ply, score, depth })
            .collect(),
        explanations: explanations.map(|(ply, text)| Explanation { ply: *ply, text }).collect(),
    })?;
    line.push(b'\n');
    Ok(out.write_all(&line)?)
}
