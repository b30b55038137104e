//! PGN, as players' programs save it.

mod tokens;

use arena_games::GameSpec;
use arena_games::formats::narrow;

use super::{Book, Replay};
use tokens::{Token, Tokens};

/// Whether some line starts with a tag, a comment or the first move's number.
pub(super) fn is_pgn(text: &str) -> bool {
    text.lines().any(|line| {
        let start: String = line.trim_start().chars().take(2).map(narrow).collect();
        start.starts_with(['[', '{']) || start == "1." || start == "1、"
    })
}

pub(super) fn read(
    text: &str,
    game: &GameSpec,
    plies: Option<usize>,
    book: &mut Book,
) -> Result<(), String> {
    let mut reader = Reader { game, plies, book, current: None, games_read: 0 };
    let mut tokens = Tokens::new(text);
    loop {
        let outcome = match tokens.next() {
            Ok(Some(token)) => reader.accept(token),
            Ok(None) => return reader.end_game(),
            Err(why) => Err(why),
        };
        let (number, line) = (reader.games_read + 1, tokens.line());
        outcome.map_err(|why| format!("game {number} (line {line}), {why}"))?;
    }
}

struct Reader<'a> {
    game: &'a GameSpec,
    plies: Option<usize>,
    book: &'a mut Book,
    current: Option<Record<'a>>,
    games_read: usize,
}

/// The game that is being read.
struct Record<'a> {
    replay: Replay,
    /// A tag that comes twice belongs to the next game.
    first_tag: Option<&'a str>,
    has_moves: bool,
    /// Twice the move number, plus one if Black is to move.
    ply: u64,
}

impl<'a> Reader<'a> {
    fn accept(&mut self, token: Token<'a>) -> Result<(), String> {
        let has_moves = self.current.as_ref().is_some_and(|record| record.has_moves);
        match token {
            Token::Tag { name, value } => {
                if has_moves || self.current.as_ref().is_some_and(|r| r.first_tag == Some(name)) {
                    self.end_game()?;
                }
                self.read_tag(name, value)
            }
            Token::Number { value: 1, resumes: false } if has_moves || self.current.is_none() => {
                self.end_game()?;
                self.record().map(|_| ())
            }
            Token::Number { value, .. } => {
                if let Some(record) = &mut self.current {
                    record.ply = 2 * u64::from(value) + record.ply % 2;
                }
                Ok(())
            }
            Token::Move(text) => self.read_move(&text),
            Token::Result => self.end_game(),
        }
    }

    fn read_tag(&mut self, name: &'a str, value: &str) -> Result<(), String> {
        let first_tag = self.record()?.first_tag.or(Some(name));
        if name.eq_ignore_ascii_case("FEN") {
            self.current = Some(self.new_record(value)?);
        }
        self.record()?.first_tag = first_tag;
        Ok(())
    }

    fn read_move(&mut self, text: &str) -> Result<(), String> {
        // Programs sign their files with plain text between the games.
        if self.current.is_none() && self.new_record("")?.replay.play(text).is_err() {
            return Ok(());
        }
        let record = self.record()?;
        record.replay.play(text).map_err(|why| format!("move {}: {why}", record.ply / 2))?;
        (record.has_moves, record.ply) = (true, record.ply + 1);
        Ok(())
    }

    fn record(&mut self) -> Result<&mut Record<'a>, String> {
        let record = self.current.take().map_or_else(|| self.new_record(""), Ok)?;
        Ok(self.current.insert(record))
    }

    fn new_record(&self, fen: &str) -> Result<Record<'a>, String> {
        let replay =
            Replay::new(self.game, fen, self.plies).map_err(|why| format!("FEN tag: {why}"))?;
        let ply = replay.ply();
        Ok(Record { replay, first_tag: None, has_moves: false, ply })
    }

    fn end_game(&mut self) -> Result<(), String> {
        let Some(record) = self.current.take() else { return Ok(()) };
        self.book.add(record.replay)?;
        self.games_read += 1;
        Ok(())
    }
}
