//! The baseline: a uniform choice among the legal moves.

use arena_sdk::{Agent, AnyGame, AnyMove, NoSettings, Result, Setup, Turn};

struct Random;

impl Agent for Random {
    type Game = AnyGame;
    type Settings = NoSettings;
    const NAME: &str = "random";
    const ABOUT: &str = "A uniform choice among the legal moves";
    const ANY_KIND: bool = true;
    const NEEDS_VIEW: bool = false;

    fn new(_: NoSettings, _: &Setup) -> Result<Self> {
        Ok(Random)
    }

    fn choose(&mut self, turn: &mut Turn<AnyGame>) -> Result<AnyMove> {
        Ok(turn.random_move())
    }
}

arena_sdk::export_agent!(Random);
