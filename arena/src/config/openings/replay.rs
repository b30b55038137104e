//! One game of a book, checked move by move.

use arena_games::formats::MoveReader;
use arena_games::{GameSpec, Position, RuleError, Seat};

use crate::config::settings::Opening;

pub(super) struct Replay {
    position: Box<dyn Position>,
    /// For a game with notations beside its own.
    reader: Option<Box<dyn MoveReader>>,
    opening: Opening,
    plies: usize,
    is_finished: bool,
}

impl Replay {
    /// `start` is a position, or empty for the usual one.
    pub fn new(game: &GameSpec, start: &str, plies: Option<usize>) -> Result<Replay, RuleError> {
        let position = game.position(start)?;
        let pieces = position.as_pieces();
        // Engines know only FEN's usual letters.
        let start = match pieces.map(|pieces| pieces.fen()) {
            _ if start.is_empty() => String::new(),
            Some(fen) if game.start().as_pieces().is_some_and(|usual| usual.fen() == fen) => {
                String::new()
            }
            Some(fen) => fen,
            None => start.trim().to_owned(),
        };
        Ok(Replay {
            reader: pieces.map(|pieces| pieces.move_reader()),
            opening: Opening { position: start, moves: Vec::new() },
            plies: plies.unwrap_or(usize::MAX),
            is_finished: position.status().outcome().is_some(),
            position,
        })
    }

    /// Twice PGN's number for the next move, plus one if that is the second seat's.
    pub fn ply(&self) -> u64 {
        let number = self.position.as_pieces().map_or(1, |pieces| pieces.move_number());
        2 * u64::from(number) + u64::from(self.position.status().to_move() == Some(Seat::Second))
    }

    pub fn play(&mut self, text: &str) -> Result<(), RuleError> {
        let code = match &mut self.reader {
            Some(reader) => {
                let code = reader.play(text)?;
                self.position.play(code);
                code
            }
            None => self.position.play_text(text)?,
        };
        if self.opening.moves.len() < self.plies {
            self.opening.moves.push(code);
            self.is_finished = self.position.status().outcome().is_some();
        }
        Ok(())
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// `None` if the game is over within the moves that are kept.
    pub fn into_opening(self) -> Option<Opening> {
        (!self.is_finished).then_some(self.opening)
    }
}
