//! What stands for a game whose rules are not in this crate.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::tictactoe::TicTacToe;
use crate::{Facts, Game, NoOptions, Outcome, Rng, RuleError, Seat, Status};

/// The facts that a name alone gives. Each name is kept once, for good.
pub(crate) fn facts(name: &str) -> &'static Facts {
    static KNOWN: Mutex<BTreeMap<&str, &Facts>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if !known.contains_key(name) {
        let name: &str = name.to_owned().leak();
        known.insert(name, Box::leak(Box::new(Facts { name, title: name, ..*NoRules::FACTS })));
    }
    known[name]
}

/// A position that is over, and reads no text.
#[derive(Clone)]
pub(crate) struct NoRules;

fn no_rules() -> RuleError {
    RuleError::new("this game's rules are not built in")
}

impl Game for NoRules {
    const FACTS: &'static Facts =
        &Facts { name: "", title: "", summary: "", seat_names: ["first", "second"], hidden: false };

    type Options = NoOptions;
    type Move = <TicTacToe as Game>::Move;
    type View = ();

    fn start(_: NoOptions) -> Self {
        Self
    }

    fn from_position(_: NoOptions, _: &str) -> Result<Self, RuleError> {
        Err(no_rules())
    }

    fn from_view(_: &(), _: &mut Rng) -> Self {
        Self
    }

    fn status(&self) -> Status {
        Status::Over(Outcome::Draw)
    }

    fn each_legal_move(&self, _: impl FnMut(Self::Move)) {}

    fn play(&mut self, _: Self::Move) {}

    fn view(&self, _: Seat) {}

    fn key(&self) -> u64 {
        0
    }

    fn move_text(_: NoOptions, mv: Self::Move) -> String {
        format!("#{}", crate::MoveCode::code(mv))
    }

    fn parse_move(_: NoOptions, _: &str) -> Result<Self::Move, RuleError> {
        Err(no_rules())
    }

    fn script_view(_: &()) -> impl serde::Serialize {}

    fn draw(&self, _: Option<Seat>) -> String {
        String::new()
    }
}
