use std::io::Write;

use anyhow::Result;
use serde_json::json;

use super::moves::Moves;
use crate::base::text::csv_cell;
use crate::play::rules::State;
use crate::report::replay::{Played, seats};

/// A released column keeps its name and place.
const COLUMNS: [&str; 21] = [
    "id",
    "event",
    "game",
    "stage",
    "trained_games",
    "number",
    "pair",
    "first",
    "second",
    "outcome",
    "winner",
    "ending",
    "reason",
    "first_seconds",
    "second_seconds",
    "position",
    "opening_plies",
    "plies",
    "moves",
    "agents",
    "returns",
];

pub(super) struct Sheet<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut dyn Write) -> Result<Self> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        writer.write_record(COLUMNS)?;
        Ok(Self(writer))
    }

    pub fn write(&mut self, game: &Played) -> Result<()> {
        let (record, agents, moves) = (&game.record, game.agents(), Moves::of(game));
        let (event, seconds) = (&game.of.event.settings, game.seconds_by_seat());
        let line = match State::line_of(&moves.texts) {
            line if event.game.is_built_in() => line,
            line => csv_cell(&line),
        };
        Ok(self.0.serialize((
            (game.id().to_string(), csv_cell(&event.name), csv_cell(&event.game.to_string())),
            (game.of.stage, game.of.trained_games, game.index + 1, game.pair()),
            [0, 1].map(|seat| agents.get(seat).copied().map(csv_cell)),
            ((agents.len() == 2).then(|| record.outcome.name()), game.winner().map(csv_cell)),
            (record.ending, csv_cell(&record.details.reason)),
            [0, 1].map(|seat| seconds.get(seat)),
            (csv_cell(&record.position), moves.opening),
            (moves.texts.len(), line),
            csv_cell(&json!(agents).to_string()),
            seats::returns_json(&game.returns()).to_string(),
        ))?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.0.flush()?)
    }
}
