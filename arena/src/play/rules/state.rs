//! A position of any game.

use anyhow::Result;
use arena_games::{Position, Rng, RuleError, Seat, Status};

use super::contract::{GameError, GameResult, SEED_LIMIT};
use super::loaded::LoadedGame;
use super::outside::OutsideState;
use crate::play::Game;

pub enum State {
    BuiltIn(Box<dyn Position>),
    Outside(Box<OutsideState>),
}

/// What a move led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    ToMove(usize),
    Over,
    /// Nothing has changed.
    Illegal,
}

impl State {
    /// The position in `text`, or the usual start if that is empty. For a game from outside, the text
    /// is the seed of its chance.
    pub fn new(game: &Game, text: &str) -> Result<Self> {
        if game.is_built_in() {
            return Ok(Self::BuiltIn(game.spec.position(text)?));
        }
        let loaded = LoadedGame::get(game)
            .map_err(|error| GameError::new(format!("the game `{}` {error}", game.name())))?;
        Ok(Self::Outside(OutsideState::start(&loaded, seed_in(text)?)?.into()))
    }

    /// Becomes the position in `text`, as in [`Self::new`].
    pub fn restart(&mut self, text: &str) -> Result<()> {
        match self {
            Self::BuiltIn(position) => position.restart(text)?,
            Self::Outside(state) => **state = OutsideState::start(state.loaded(), seed_in(text)?)?,
        }
        Ok(())
    }

    /// A random starting position as text. Empty if the game always starts alike.
    pub fn deal(&self, rng: &mut Rng) -> String {
        match self {
            Self::BuiltIn(position) => position.deal(rng).unwrap_or_default(),
            Self::Outside(_) => (rng.next_u64() % SEED_LIMIT).to_string(),
        }
    }

    #[inline]
    pub fn built_in(&self) -> Option<&dyn Position> {
        match self {
            Self::BuiltIn(position) => Some(&**position),
            Self::Outside(_) => None,
        }
    }

    #[inline]
    pub fn outside(&self) -> Option<&OutsideState> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Outside(state) => Some(state),
        }
    }

    #[inline]
    pub fn to_move(&self) -> Option<usize> {
        match self {
            Self::BuiltIn(position) => position.status().to_move().map(Seat::index),
            Self::Outside(state) => state.to_move(),
        }
    }

    pub fn legal_moves(&self) -> Vec<u32> {
        match self {
            Self::BuiltIn(position) => position.legal_moves(),
            Self::Outside(state) => state.legal().to_vec(),
        }
    }

    #[inline]
    pub fn play(&mut self, code: u32) -> GameResult<Next> {
        Ok(match self {
            Self::BuiltIn(position) => match position.play(code) {
                Some(Status::ToMove(seat)) => Next::ToMove(seat.index()),
                Some(Status::Over(_)) => Next::Over,
                None => Next::Illegal,
            },
            Self::Outside(state) => match state.play(code)? {
                true => state.to_move().map_or(Next::Over, Next::ToMove),
                false => Next::Illegal,
            },
        })
    }

    /// A game from outside names only the moves that are legal now. Others are written `#code`.
    pub fn move_text(&self, code: u32) -> GameResult<String> {
        match self {
            Self::BuiltIn(position) => Ok(position.move_text(code)),
            Self::Outside(state) if state.legal().contains(&code) => state.move_text(code),
            Self::Outside(_) => Ok(format!("#{code}")),
        }
    }

    /// Reads and plays one move, and returns its code.
    pub fn play_text(&mut self, text: &str) -> Result<u32> {
        let state = match self {
            Self::BuiltIn(position) => return Ok(position.play_text(text)?),
            Self::Outside(state) => state,
        };
        if let Some(code) = state.find_move(text)? {
            state.play(code)?;
            return Ok(code);
        }
        if state.to_move().is_none() {
            return Err(RuleError::new(format!("`{text}` comes after the end of the game")).into());
        }
        let legal = state.legal().iter().take(200).map(|&code| state.move_text(code));
        let legal = legal.collect::<GameResult<Vec<_>>>()?.join(" ");
        Err(RuleError::new(format!("`{text}` is not legal here. The legal moves are: {legal}"))
            .into())
    }

    /// Moves as [`Self::play_line`] reads them.
    pub fn line_of(texts: &[impl AsRef<str>]) -> String {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
        let is_word = |text: &&str| !text.contains(|c: char| c.is_whitespace() || ",[".contains(c));
        if texts.iter().all(is_word) {
            texts.join(" ")
        } else {
            serde_json::json!(texts).to_string()
        }
    }

    /// Plays moves that are separated by spaces or commas, and returns their codes. Moves that hold
    /// either are given as a JSON list.
    pub fn play_line(&mut self, line: &str) -> Result<Vec<u32>> {
        let texts: Vec<String> = serde_json::from_str(line).unwrap_or_else(|_| {
            let words = line.split(|c: char| c.is_whitespace() || c == ',');
            words.filter(|text| !text.is_empty()).map(str::to_owned).collect()
        });
        let play = |(text, number): (&String, usize)| {
            self.play_text(text).map_err(|error| match error.downcast::<RuleError>() {
                Ok(why) => RuleError::new(format!("move {number}: {why}")).into(),
                Err(other) => other,
            })
        };
        texts.iter().zip(1..).map(play).collect()
    }
}

fn seed_in(text: &str) -> Result<u64, RuleError> {
    let seed = if text.is_empty() { Some(0) } else { text.trim().parse().ok() };
    seed.filter(|&seed| seed < SEED_LIMIT).ok_or_else(|| {
        RuleError::new(format!(
            "`{text}` is no position of this game, which starts from a seed such as 7"
        ))
    })
}
