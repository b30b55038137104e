//! The scripts that draw positions, and what each needs of one.

use arena_games::{GameSpec, Position, Seat};
use serde_json::{Value, json};

use crate::config::settings::GameInfo;
use crate::play::rules::{GameResult, State};
use crate::report::replay::Picture;

/// A game's script names the keys of the JSON view that it reads, in the comments `// view: KEYS`
/// and `// seats: KEYS`. The latter differ between the seats, and it finds them under `seats`.
#[derive(PartialEq)]
pub struct Drawing {
    pub name: &'static str,
    pub script: &'static str,
}

static DRAWINGS: &[Drawing] = include!(concat!(env!("OUT_DIR"), "/drawings.rs"));

/// For every game without a script of its own.
static PICTURE: Drawing = Drawing { name: "picture", script: include_str!("scripts/picture.js") };

impl Drawing {
    pub fn all() -> Vec<&'static Self> {
        DRAWINGS.iter().chain([&PICTURE]).collect()
    }

    pub fn of(game: &GameSpec) -> &'static Self {
        let own = DRAWINGS.iter().find(|drawing| drawing.name == game.name());
        own.filter(|_| game.is_built_in()).unwrap_or(&PICTURE)
    }

    /// What the script gets of a position.
    pub fn view(&self, state: &State, info: &GameInfo) -> GameResult<Value> {
        if let Some(position) = state.built_in().filter(|_| self.name != PICTURE.name) {
            return Ok(self.keys_of(position));
        }
        // With nothing hidden, one drawing serves all seats. Their views may still differ.
        let draws = state.outside().is_none_or(|state| state.loaded().offers("draw"));
        let (all, mut seats) = (Picture::of(state, None)?, Vec::new());
        for seat in (0..info.seats()).filter(|_| info.hidden || !draws) {
            seats.push(Some(Picture::of(state, Some(seat))?).filter(|own| *own != all));
        }
        Ok(json!({"all": all, "seats": seats}))
    }

    fn keys(&self, comment: &str) -> impl Iterator<Item = &'static str> {
        let mut comments = self.script.lines().take_while(|line| line.starts_with("//"));
        comments.find_map(|line| line.strip_prefix(comment)).unwrap_or("").split_whitespace()
    }

    fn keys_of(&self, position: &dyn Position) -> Value {
        let taken = |view: &mut Value, comment: &str| -> Value {
            self.keys(comment).map(|key| (key, view[key].take())).collect()
        };
        let mut first = position.view_json(Seat::First);
        let mut view = taken(&mut first, "// view:");
        if self.keys("// seats:").next().is_some() {
            let seats = [first, position.view_json(Seat::Second)];
            view["seats"] =
                seats.into_iter().map(|mut seat| taken(&mut seat, "// seats:")).collect();
        }
        view
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_reads_keys_that_its_game_has() {
        for drawing in DRAWINGS {
            let view = drawing.name.parse::<GameSpec>().unwrap().start().view_json(Seat::First);
            assert!(drawing.keys("// view:").next().is_some(), "{} names no keys", drawing.name);
            for key in drawing.keys("// view:").chain(drawing.keys("// seats:")) {
                assert!(view.get(key).is_some(), "{} has no `{key}`", drawing.name);
            }
        }
    }

    #[test]
    fn a_game_with_no_drawing_is_shown_as_text_for_each_viewer() {
        let durak = "durak".parse::<GameSpec>().unwrap();
        let view = PICTURE.view(&State::BuiltIn(durak.start()), &GameInfo::of(&durak)).unwrap();
        let pictures = [&view["seats"][0], &view["seats"][1], &view["all"]];
        assert_eq!(pictures.map(|picture| picture.to_string().contains("??")), [true, true, false]);
    }
}
