//! A game as the viewer gets it. The rules stay here: the script only draws what each move changed.

use anyhow::Result;
use arena_games::{Position, Seat};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::chart::shortened;
use super::words;
use crate::base::text::{clipped, counted, grouped, printable};
use crate::report::replay::Played;
use crate::store::record::GameId;

/// A script that draws a game, and the keys of the game's JSON view that it reads.
pub struct Drawing {
    name: &'static str,
    pub script: &'static str,
    public: &'static [&'static str],
    /// These differ between the seats, and the script finds them under `seats`.
    private: &'static [&'static str],
}

macro_rules! drawing {
    ($name:literal, $public:expr, $private:expr) => {
        Drawing {
            name: $name,
            script: include_str!(concat!("scripts/games/", $name, ".js")),
            public: &$public,
            private: &$private,
        }
    };
}

static DRAWINGS: [Drawing; 6] = [
    drawing!("tictactoe", ["board"], []),
    drawing!("connect4", ["board"], []),
    drawing!("go", ["board"], []),
    drawing!("xiangqi", ["board", "in_check"], []),
    drawing!("quarto", ["size", "squares", "board", "in_hand", "pool"], []),
    drawing!(
        "durak",
        ["trump_card", "stock_size", "table", "phase"],
        ["hand", "hand_shown", "attacking"]
    ),
];

/// For a game with no drawing of its own.
static TEXT: Drawing = drawing!("text", [], []);

impl Drawing {
    pub fn of(game: &str) -> &'static Self {
        DRAWINGS.iter().find(|drawing| drawing.name == game).unwrap_or(&TEXT)
    }

    fn view(&self, position: &dyn Position) -> Value {
        if self.name == TEXT.name {
            let viewers = [Some(Seat::First), Some(Seat::Second), None];
            return json!({ "text": viewers.map(|viewer| position.draw(viewer)) });
        }
        let taken = |view: &mut Value, keys: &[&str]| -> Value {
            keys.iter().map(|&key| (key, view[key].take())).collect()
        };
        let mut first = position.view_json(Seat::First);
        let mut view = taken(&mut first, self.public);
        if !self.private.is_empty() {
            let seats = [first, position.view_json(Seat::Second)];
            view["seats"] =
                seats.into_iter().map(|mut seat| taken(&mut seat, self.private)).collect();
        }
        view
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ViewerGame<'a> {
    id: String,
    /// Tells this game from the others of its match.
    label: String,
    /// Its number and result alone.
    brief: String,
    event: String,
    #[serde(rename = "match")]
    match_key: &'a str,
    match_name: String,
    title: &'static str,
    drawing: &'static str,
    names: [String; 2],
    short_names: [String; 2],
    seat_names: [&'static str; 2],
    start: &'a str,
    opening_plies: usize,
    moves: Vec<String>,
    movers: Vec<usize>,
    remarks: Vec<String>,
    outcome: String,
    /// The view at the start, and each move's [`difference`] to it.
    view: Value,
    changes: Vec<Value>,
}

/// `game` as JSON that is safe inside a `script` element, with each remark cut to `remark_limit`.
pub fn viewer_json(game: &Played, remark_limit: usize) -> Result<String> {
    let facts = game.of.game().facts();
    let drawing = Drawing::of(facts.name);
    let view = drawing.view(&*game.start()?);
    let (mut latest, mut movers, mut changes) = (view.clone(), Vec::new(), Vec::new());
    let end = game.replay(|seat, position| {
        let next = drawing.view(position);
        movers.push(seat.index());
        changes.push(difference(&latest, &next));
        latest = next;
    })?;
    let mut remarks: Vec<_> =
        game.remarks().iter().map(|text| clipped(text, remark_limit)).collect();
    remarks.truncate(remarks.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1));
    let json = serde_json::to_string(&ViewerGame {
        id: game.id().to_string(),
        label: label(game),
        brief: brief(game),
        event: printable(&words::heading(game.of.event)),
        match_key: GameId::prefix(game.of.plan),
        match_name: printable(&game.of.title()),
        title: facts.title,
        drawing: drawing.name,
        names: game.names().map(printable),
        short_names: game.names().map(|name| shortened(name, 40)),
        seat_names: facts.seat_names,
        start: &game.record.position,
        opening_plies: game.record.opening_plies,
        moves: game.moves(),
        movers,
        remarks,
        outcome: game.ending(&*end),
        view,
        changes,
    })?;
    Ok(json.replace('<', "\\u003c"))
}

fn brief(game: &Played) -> String {
    let how = if game.record.ending.is_forfeit() { " by forfeit" } else { "" };
    let won = |name| format!("{} won{how}", shortened(name, 30));
    format!("Game {}: {}", grouped(game.index + 1), game.winner().map_or("draw".to_owned(), won))
}

fn label(game: &Played) -> String {
    let record = &game.record;
    let length = counted(record.moves.len() as u64, "move");
    let explained = if record.details.explanations.is_empty() { "" } else { ", explained" };
    format!("{}, {length}{explained}", brief(game))
}

/// What turns `old` into `new`. An object holds the changes to some keys or indices, an array
/// wraps a whole new value, and anything else is the new value.
fn difference(old: &Value, new: &Value) -> Value {
    fn changed<'a>(parts: impl Iterator<Item = (impl ToString, (&'a Value, &'a Value))>) -> Value {
        let parts = parts.filter(|(_, (old, new))| old != new);
        let changes = parts.map(|(key, (old, new))| (key.to_string(), difference(old, new)));
        changes.collect::<Map<_, _>>().into()
    }
    match (old, new) {
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            changed(old.keys().zip(old.values().zip(new.values())))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            changed(old.iter().zip(new).enumerate())
        }
        (_, Value::Object(_) | Value::Array(_)) => json!([new]),
        _ => new.clone(),
    }
}

#[cfg(test)]
mod tests {
    use arena_games::GameSpec;

    use super::*;

    #[test]
    fn a_difference_holds_only_what_changed() {
        let old = json!({"board": ["..", "x."], "hand": ["6c"], "held": "01", "size": 2});
        let new = json!({"board": ["o.", "x."], "hand": [], "held": null, "size": 2});
        assert_eq!(
            difference(&old, &new),
            json!({"board": {"0": "o."}, "hand": [[]], "held": null})
        );
    }

    #[test]
    fn every_drawing_reads_keys_that_its_game_has() {
        for drawing in &DRAWINGS {
            let view = drawing.name.parse::<GameSpec>().unwrap().start().view_json(Seat::First);
            for key in drawing.public.iter().chain(drawing.private) {
                assert!(view.get(key).is_some(), "{} has no `{key}`", drawing.name);
            }
        }
    }

    #[test]
    fn a_game_with_no_drawing_is_shown_as_text_for_each_viewer() {
        let durak = "durak".parse::<GameSpec>().unwrap().start();
        let view = Drawing::of("a new game").view(&*durak);
        let hides_cards = [0, 1, 2].map(|viewer| view["text"][viewer].to_string().contains("??"));
        assert_eq!(hides_cards, [true, true, false]);
    }
}
