//! A built-in game as if it came from outside, so that one suite checks both.

use std::sync::Arc;

use arena_games::{GameSpec, Position, Rng, Seat};
use serde_json::{Value, json};

use crate::play::Game;
use crate::play::rules::{Declared, GameError, GameResult, RawState, Rules, Seats};

pub(super) fn rules(game: &Game) -> Arc<dyn Rules> {
    let features = ["view", "copy", "sample", "key", "draw"].map(String::from).into();
    Arc::new(BuiltIn {
        game: game.spec.clone(),
        declared: Declared { features, ..Declared::default() },
    })
}

/// The start for `seed`, in the game's notation.
pub(super) fn deal(game: &GameSpec, seed: u64) -> String {
    game.start().deal(&mut Rng::new(seed)).unwrap_or_default()
}

struct BuiltIn {
    game: GameSpec,
    declared: Declared,
}

impl Rules for BuiltIn {
    fn declared(&self) -> &Declared {
        &self.declared
    }

    fn start(&self, seed: u64) -> GameResult<Box<dyn RawState>> {
        Ok(Box::new(Raw(self.game.position(&deal(&self.game, seed)).map_err(GameError::new)?)))
    }
}

struct Raw(Box<dyn Position>);

impl RawState for Raw {
    fn to_move(&self) -> Seats {
        Seats(self.0.status().to_move().map_or(0, |seat| 1 << seat.index()))
    }

    fn legal(&self, _: usize, codes: &mut Vec<u32>) -> GameResult<()> {
        codes.extend(self.0.legal_moves());
        Ok(())
    }

    fn move_text(&self, _: usize, code: u32, text: &mut String) -> GameResult<()> {
        text.push_str(&self.0.move_text(code));
        Ok(())
    }

    fn play(&mut self, moves: &[(usize, u32)]) -> GameResult<()> {
        self.0.play(moves[0].1).map(drop).ok_or_else(|| GameError::new("refused a legal move"))
    }

    fn view(&self, seat: usize, json: &mut String) -> GameResult<()> {
        json.push_str(&self.0.view_json_text(Seat::from_index(seat)));
        Ok(())
    }

    fn returns(&self, returns: &mut Vec<f64>) -> GameResult<()> {
        let rewards =
            self.0.status().outcome().map(|outcome| Seat::BOTH.map(|it| outcome.reward(it)));
        returns.extend(rewards.into_iter().flatten().map(f64::from));
        Ok(())
    }

    fn copy(&self, _: Option<u64>) -> GameResult<Box<dyn RawState>> {
        Ok(Box::new(Self(self.0.boxed_clone())))
    }

    fn sample(&self, seat: usize, seed: u64) -> GameResult<Box<dyn RawState>> {
        let mut sample = self.0.boxed_clone();
        sample.sample_from(&*self.0, Seat::from_index(seat), &mut Rng::new(seed));
        Ok(Box::new(Self(sample)))
    }

    fn key(&self) -> GameResult<u64> {
        Ok(self.0.key())
    }

    fn draw(&self, seat: Option<usize>) -> GameResult<Value> {
        Ok(json!({"text": self.0.draw(seat.map(Seat::from_index))}))
    }
}
