use std::collections::HashSet;

use anyhow::Result;
use serde_json::{Value, json};

use crate::bad_input;
use crate::base::hash;
use crate::config::openings;
use crate::config::settings::{OpeningOrder, OpeningSource};
use crate::play::referee::{Dealer, Deals, Lines, Stream};
use crate::run::roster::Field;
use crate::store::workspace::Workspace;

/// How every match of an event is dealt.
pub(super) struct EventDeals {
    pub(super) deals: Deals,
    /// The same, for a match's key.
    pub(super) terms: Value,
    pub(super) book_size: Option<u64>,
}

impl EventDeals {
    pub(super) fn new(field: &Field, stream: Stream, workspace: &Workspace) -> Result<Self> {
        let Field { settings, place, .. } = field;
        let repeat = settings.openings.as_ref().and_then(|openings| openings.repeat);
        let mut deals = Deals {
            stream: stream.branch("rated"),
            lines: Lines::None,
            paired: settings.paired,
            repeat,
        };
        let (mut lines, mut book_size) = (Value::Null, None);
        match settings.openings.as_ref().map(|openings| (&openings.source, openings.order)) {
            None | Some((OpeningSource::RandomMoves(0), _)) => {}
            Some((&OpeningSource::RandomMoves(plies), _)) => {
                (deals.lines, lines) = (Lines::RandomMoves(plies), plies.into());
                if Dealer::new(&settings.game, &deals, &[]).opening(0).moves.len() < plies {
                    return Err(bad_input!(
                        "{place}: {} is over within {plies} random moves. Lower `random_moves`",
                        settings.game.name()
                    ));
                }
            }
            Some((OpeningSource::File { path, plies }, order)) => {
                let mut book = openings::read(path, &settings.game, *plies)?;
                // An opening that stands twice would be counted as two trials.
                let mut seen = HashSet::new();
                book.retain(|opening| seen.insert(opening.clone()));
                if order == OpeningOrder::Random {
                    stream.branch("book").rng(0).shuffle(&mut book);
                }
                let json = serde_json::to_vec(&book)?;
                (deals.lines, lines) =
                    (Lines::Book(workspace.file("json", &json)?), hash::of_bytes(&json).into());
                book_size = Some(book.len() as u64);
            }
        }
        Ok(Self { deals, terms: json!([settings.paired, repeat, lines]), book_size })
    }
}
