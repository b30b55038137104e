//! A position of a built-in game or of a game's library, and how one is made from the host's answer.

use arena_games::{GameSpec, MAX_LEGAL_MOVES, Position, Rng, Seat};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::library::{Library, LibraryState};

#[derive(Clone)]
pub enum Node {
    BuiltIn(Box<dyn Position>),
    Library(LibraryState),
}

/// The answer to a `simulate` that asked for the seat's view and the `origin`.
#[derive(Deserialize)]
struct Answer {
    to_move: usize,
    legal: Vec<String>,
    view: Value,
    origin: Origin,
}

/// All that the seat knows of the game. The host's `script/simulate.rs` writes it.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    Open { game: GameSpec, start: String, codes: Vec<u32> },
    Hidden { game: GameSpec, view: Vec<u8> },
    Library { path: String, options: Map<String, Value>, codes: Vec<u32> },
}

impl Node {
    /// `None` if the answer has no origin, or if that leads elsewhere than the host says. A library may
    /// have chance that it did not declare.
    pub fn root(answer: &str) -> Option<Self> {
        let Answer { to_move, legal, view, origin } = serde_json::from_str(answer).ok()?;
        let root = match origin {
            Origin::Open { game, start, codes } => {
                let mut position = game.position(&start).ok()?;
                codes.into_iter().try_for_each(|code| position.play(code).map(drop))?;
                Self::BuiltIn(position)
            }
            Origin::Hidden { game, view } => {
                let mut position = game.start();
                position.restore_view(&view, &mut Rng::new(0));
                Self::BuiltIn(position)
            }
            Origin::Library { path, options, codes } => {
                Self::Library(LibraryState::after(Library::get(&path, &options)?, &codes, to_move)?)
            }
        };
        let agrees = root.to_move() == Some(to_move)
            && root.legal_texts() == legal
            && serde_json::from_str(&root.view(to_move)).is_ok_and(|own: Value| own == view);
        agrees.then_some(root)
    }

    /// A copy in which `seed` draws what the seat to move can't see.
    pub fn sample(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        match (&mut copy, self) {
            (Self::BuiltIn(copy), Self::BuiltIn(own)) => {
                if let Some(seat) = own.status().to_move().filter(|_| own.facts().hidden) {
                    copy.sample_from(&**own, seat, &mut Rng::new(seed));
                }
            }
            (Self::Library(copy), _) => copy.reseed(seed),
            _ => {}
        }
        copy
    }

    pub fn seats(&self) -> usize {
        match self {
            Self::BuiltIn(_) => 2,
            Self::Library(state) => state.seats(),
        }
    }

    #[inline]
    pub fn to_move(&self) -> Option<usize> {
        match self {
            Self::BuiltIn(position) => position.status().to_move().map(Seat::index),
            Self::Library(state) => state.to_move(),
        }
    }

    #[inline]
    pub fn with_legal<T>(&self, take: impl FnOnce(&[u32]) -> T) -> T {
        match self {
            Self::BuiltIn(position) => {
                let mut codes = [0; MAX_LEGAL_MOVES];
                let count = position.write_legal(&mut codes);
                take(&codes[..count])
            }
            Self::Library(state) => take(state.legal()),
        }
    }

    fn legal_texts(&self) -> Vec<String> {
        self.with_legal(|codes| codes.iter().map(|&code| self.move_text(code)).collect())
    }

    pub fn move_text(&self, code: u32) -> String {
        match self {
            Self::BuiltIn(position) => position.move_text(code),
            Self::Library(state) => state.move_text(code),
        }
    }

    /// False, with nothing changed, if the move is not legal.
    #[inline]
    pub fn play(&mut self, code: u32) -> bool {
        match self {
            Self::BuiltIn(position) => position.play(code).is_some(),
            Self::Library(state) => state.play(code),
        }
    }

    /// Reads a move as the host would, or says why it is not legal.
    #[cold]
    pub fn play_text(&mut self, text: &str) -> Result<(), String> {
        if let Self::BuiltIn(position) = self {
            return position.play_text(text).map(drop).map_err(|why| why.to_string());
        }
        let legal = self.legal_texts();
        let is_alike = |index: &usize| legal[*index].trim().eq_ignore_ascii_case(text.trim());
        let alike: Vec<usize> = (0..legal.len()).filter(is_alike).collect();
        let only_alike = alike.first().copied().filter(|_| alike.len() == 1);
        match legal.iter().position(|known| known == text).or(only_alike) {
            Some(index) => {
                self.play(self.with_legal(|codes| codes[index]));
                Ok(())
            }
            None if legal.is_empty() => Err(format!("`{text}` comes after the end of the game")),
            None => {
                let legal = legal[..legal.len().min(200)].join(" ");
                Err(format!("`{text}` is not legal here. The legal moves are: {legal}"))
            }
        }
    }

    pub fn play_out(&mut self, rng: &mut Rng) {
        match self {
            Self::BuiltIn(position) => drop(position.play_out(rng)),
            Self::Library(state) => state.play_out(rng),
        }
    }

    /// Zeros before the end.
    pub fn with_returns<T>(&self, take: impl FnOnce(&[f64]) -> T) -> T {
        match self {
            Self::BuiltIn(position) => {
                let reward = |seat| position.status().outcome().map_or(0, |end| end.reward(seat));
                take(&[Seat::First, Seat::Second].map(|seat| reward(seat).into()))
            }
            Self::Library(state) => take(&state.returns()),
        }
    }

    /// As JSON. `seat` is one of the game's.
    pub fn view(&self, seat: usize) -> String {
        match self {
            Self::BuiltIn(position) => position.view_json_text(Seat::from_index(seat)),
            Self::Library(state) => state.view(seat),
        }
    }

    pub fn key(&self) -> u64 {
        match self {
            Self::BuiltIn(position) => position.key(),
            Self::Library(state) => state.key(),
        }
    }

    pub fn draw(&self) -> String {
        match self {
            Self::BuiltIn(position) => position.draw(None),
            Self::Library(state) => state.view(state.to_move().unwrap_or(0)),
        }
    }
}
