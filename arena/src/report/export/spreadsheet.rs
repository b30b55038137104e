use std::io::Write;

use anyhow::Result;

use crate::base::text::csv_cell;
use crate::report::replay::Played;

/// A released column keeps its name and place.
const COLUMNS: [&str; 19] = [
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
];

pub(super) struct Sheet<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Sheet<'a> {
    pub fn new(out: &'a mut dyn Write) -> Result<Self> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        writer.write_record(COLUMNS)?;
        Ok(Self(writer))
    }

    pub fn write(&mut self, game: &Played) -> Result<()> {
        let record = &game.record;
        Ok(self.0.serialize((
            (game.id().to_string(), csv_cell(&game.of.event.settings.name), game.of.game()),
            (game.of.stage, game.of.trained_games, game.index + 1, game.pair()),
            game.names().map(csv_cell),
            (record.outcome.name(), game.winner().map(csv_cell)),
            (record.ending, csv_cell(&record.details.reason)),
            game.seconds(),
            (csv_cell(&record.position), record.opening_plies),
            (record.moves.len(), game.moves().join(" ")),
        ))?)
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.0.flush()?)
    }
}
