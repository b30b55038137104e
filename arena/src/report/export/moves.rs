//! A game's `moves` in an export: the seats' moves, with what chance did in its place among them.

use crate::report::replay::Played;

pub(super) struct Moves {
    pub texts: Vec<String>,
    /// For a game from outside, each text's seat, or `None` for chance.
    pub movers: Option<Vec<Option<usize>>>,
    /// How many of the texts there are up to the opening's last move.
    pub opening: usize,
    /// Where each of the seats' moves stands. Empty for a built-in game.
    places: Vec<usize>,
}

impl Moves {
    pub fn of(game: &Played) -> Self {
        let (record, plies) = (&game.record, game.record.opening_plies);
        if record.seats.is_empty() {
            return Self { texts: game.moves(), movers: None, opening: plies, places: Vec::new() };
        }
        let (movers, texts): (Vec<_>, Vec<_>) =
            record.history.entries().map(|(seat, text)| (seat, text.to_owned())).unzip();
        let places: Vec<usize> = (0..movers.len()).filter(|&at| movers[at].is_some()).collect();
        let opening = places[..plies.min(places.len())].last().map_or(0, |last| last + 1);
        Self { texts, movers: Some(movers), opening, places }
    }

    /// Where the record's move `ply` stands among the texts.
    pub fn place(&self, ply: usize) -> usize {
        self.places.get(ply).copied().unwrap_or(ply)
    }
}
