//! One game of a book, checked move by move.

use arena_games::xiangqi::{Board, START_FEN, Xiangqi, notation};
use arena_games::{GameSpec, MoveCode, Position, RuleError};

use crate::config::settings::Opening;

pub(super) struct Replay {
    position: Box<dyn Position>,
    /// Xiangqi's moves are checked on a board without history, because people play on after a
    /// third repetition.
    board: Option<Board>,
    opening: Opening,
    plies: usize,
    is_finished: bool,
}

impl Replay {
    /// `start` is a position, or empty for the usual one.
    pub fn new(game: &GameSpec, start: &str, plies: Option<usize>) -> Result<Replay, RuleError> {
        let position = game.position(start)?;
        let xiangqi = position.downcast::<Xiangqi>();
        // Engines know only FEN's usual letters.
        let start = match xiangqi.map(Xiangqi::fen) {
            Some(fen) if fen == START_FEN => String::new(),
            Some(fen) => fen,
            None => start.trim().to_owned(),
        };
        Ok(Replay {
            board: xiangqi.map(|game| game.board().clone()),
            opening: Opening { position: start, moves: Vec::new() },
            plies: plies.unwrap_or(usize::MAX),
            is_finished: position.status().outcome().is_some(),
            position,
        })
    }

    pub fn xiangqi(&self) -> Option<&Xiangqi> {
        self.position.downcast()
    }

    pub fn play(&mut self, text: &str) -> Result<(), RuleError> {
        let code = match &mut self.board {
            Some(board) => {
                let mv = notation::read(board, text)?;
                board.play(mv);
                self.position.play(mv.code());
                mv.code()
            }
            None => self.position.play_text(text)?,
        };
        if self.opening.moves.len() < self.plies {
            self.opening.moves.push(code);
            self.is_finished = self.position.status().outcome().is_some();
        }
        Ok(())
    }

    /// `None` if the game is over within the moves that are kept.
    pub fn into_opening(self) -> Option<Opening> {
        (!self.is_finished).then_some(self.opening)
    }
}
