//! PGN, skimmed line by line for each game's players, result and opening.

use std::io::BufRead;

use anyhow::Result;
use arena_games::{GameSpec, Outcome};

use super::record::{self, Play, Record, Sink, hash, is_known};
use crate::store::record::Ending;

/// If more games than this begin a file with no result after their moves, that is its habit, and
/// they were not cut short.
const MAX_DOUBTFUL: usize = 3;

pub fn read(mut text: impl BufRead, sink: Sink) -> Result<()> {
    let seats = |game: &GameSpec| game.start().as_pieces().map(|game| game.pgn_tags().seats[0]);
    let first_seats = GameSpec::all().filter_map(|game| Some((seats(&game)?, game.name())));
    let mut reader = Reader {
        sink,
        first_seats: first_seats.collect(),
        line: 0,
        game: None,
        in_comment: false,
        depth: 0,
        doubtful: Vec::new(),
        ends_with_results: None,
    };
    let mut line = String::new();
    while text.read_line(&mut line)? > 0 {
        reader.line += 1;
        reader.read_line(line.trim())?;
        line.clear();
    }
    reader.end_game(None)?;
    reader.settle(false)
}

#[derive(Default)]
struct Game {
    line: u64,
    /// The game that the first seat's tag suggests, and the one that a `Variant` names.
    usual_kind: &'static str,
    variant: Option<String>,
    players: [Option<String>; 2],
    result: String,
    ending: Option<Ending>,
    event: Option<u64>,
    round: Option<u64>,
    own_round: Option<u64>,
    play: Play,
    fault: Option<String>,
}

struct Reader<'a> {
    sink: Sink<'a>,
    /// Each game's tag for its first seat, and its name.
    first_seats: Vec<(&'static str, &'static str)>,
    line: u64,
    game: Option<Game>,
    in_comment: bool,
    /// Of variations.
    depth: u32,
    doubtful: Vec<Game>,
    ends_with_results: Option<bool>,
}

impl Reader<'_> {
    fn read_line(&mut self, mut rest: &str) -> Result<()> {
        if (self.in_comment || self.depth > 0) && is_tag(rest) {
            self.end_game(None)?;
        }
        if rest.starts_with('%') && !self.in_comment {
            return Ok(());
        }
        while let Some(&first) = rest.as_bytes().first() {
            let length = match first {
                _ if self.in_comment => {
                    let end = rest.find('}');
                    self.in_comment = end.is_none();
                    end.map_or(rest.len(), |end| end + 1)
                }
                b';' => rest.len(),
                b'[' if self.depth == 0 => self.read_tag(rest)?,
                b'{' => {
                    self.open_comment(&rest[1..]);
                    1
                }
                b'(' | b')' => {
                    self.depth =
                        self.depth.saturating_add_signed(if first == b'(' { 1 } else { -1 });
                    1
                }
                ..=b' ' => 1,
                _ => {
                    let ends = |byte| matches!(byte, 0..=b' ' | b'{' | b'(' | b')' | b';' | b'[');
                    let length =
                        rest.bytes().skip(1).position(ends).map_or(rest.len(), |at| at + 1);
                    self.read_word(&rest[..length])?;
                    length
                }
            };
            rest = &rest[length..];
        }
        Ok(())
    }

    fn open_comment(&mut self, text: &str) {
        self.in_comment = true;
        let is_book = text.trim_start().strip_prefix("book").is_some_and(|rest| {
            rest.trim_start().is_empty() || rest.trim_start().starts_with(['}', ','])
        });
        if let Some(game) = self.game.as_mut().filter(|_| is_book && self.depth == 0) {
            game.play.end_opening();
        }
    }

    /// Programs sign their files with plain text between the games, which is passed over.
    fn read_word(&mut self, word: &str) -> Result<()> {
        if self.depth > 0 {
            return Ok(());
        }
        let may_end = !word.as_bytes()[0].is_ascii_alphabetic();
        if may_end && (word == "*" || record::outcome(word).is_some()) {
            return self.end_game(Some(word));
        }
        let after_digits = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let is_numbered = after_digits.is_empty() || after_digits.starts_with('.');
        let text = if is_numbered { after_digits.trim_start_matches('.') } else { word };
        if self.game.is_none() && word.starts_with("1.") {
            self.game = Some(Game { line: self.line, ..Game::default() });
        }
        if let Some(game) =
            self.game.as_mut().filter(|_| !text.is_empty() && !text.starts_with('$'))
        {
            game.play.push(text.trim_end_matches(['!', '?', '+', '#']));
        }
        Ok(())
    }

    /// Returns how much of `text` the tag takes.
    fn read_tag(&mut self, text: &str) -> Result<usize> {
        let tag = split_tag(text);
        let name = tag.map_or("", |(name, ..)| name);
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        let kind = self.first_seats.iter().find(|(seat, _)| is(seat)).map(|&(_, kind)| kind);
        let seat = kind.map(|_| 0).or(is("Black").then_some(1));
        // A tag that comes twice belongs to the next game.
        let is_next = |game: &Game| {
            game.play.plies > 0
                || is("Event") && game.event.is_some()
                || seat.is_some_and(|seat| game.players[seat].is_some())
        };
        if self.game.as_ref().is_some_and(is_next) {
            self.end_game(None)?;
        }
        let line = self.line;
        let game = self.game.get_or_insert_with(|| Game { line, ..Game::default() });
        let Some((_, value, length)) = tag else {
            game.fault.get_or_insert_with(|| format!("the tag in line {line} has no closing ]"));
            return Ok(text.len());
        };
        game.usual_kind = kind.unwrap_or(game.usual_kind);
        match seat {
            Some(seat) => {
                game.players[seat] = Some(value.replace("\\\"", "\"").replace("\\\\", "\\"))
            }
            None if is("Event") => game.event = Some(hash(value)),
            None if !is_known(value) => {}
            None if is("Result") => game.result = value.replace(' ', ""),
            None if is("Round") => game.round = Some(hash(value)),
            None if is("GameId") => game.own_round = record::round_of_id(value),
            None if is("Termination") => game.ending = Some(record::ending(value)),
            None if is("FEN") => game.play.start_from(value),
            None if is("Variant") => {
                let is_usual =
                    |name: &String| matches!(&**name, "standard" | "normal" | "from position");
                game.variant = Some(value.to_lowercase()).filter(|name| !is_usual(name));
            }
            None => {}
        }
        Ok(length)
    }

    /// `last_word` is the result that follows the moves.
    fn end_game(&mut self, last_word: Option<&str>) -> Result<()> {
        let is_open = std::mem::take(&mut self.in_comment) | (std::mem::take(&mut self.depth) > 0);
        let Some(mut game) = self.game.take() else { return Ok(()) };
        if is_open {
            game.fault.get_or_insert_with(|| "a comment or a variation is never closed".to_owned());
        }
        match last_word {
            Some(word) => {
                match (record::outcome(&game.result), record::outcome(word)) {
                    (None, _) if game.result.is_empty() => word.clone_into(&mut game.result),
                    (tagged, written) if tagged == written => {}
                    _ => {
                        let why =
                            format!("its Result is {}, but its moves end with {word}", game.result);
                        game.fault.get_or_insert(crate::base::text::clipped(&why, 80));
                    }
                }
                self.settle(true)?;
            }
            None if game.play.plies > 0 && game.fault.is_none() && game.outcome().is_some() => {
                self.doubtful.push(game);
                if self.ends_with_results.is_some() || self.doubtful.len() > MAX_DOUBTFUL {
                    self.settle(false)?;
                }
                return Ok(());
            }
            None => {}
        }
        (self.sink)(game.line, game.record())
    }

    /// Passes on the games that had no result after their moves. The first call decides the habit.
    fn settle(&mut self, ends_with_results: bool) -> Result<()> {
        let are_cut = *self.ends_with_results.get_or_insert(ends_with_results);
        for mut game in std::mem::take(&mut self.doubtful) {
            game.fault = are_cut.then(|| "it is cut short: no result follows its moves".to_owned());
            (self.sink)(game.line, game.record())?;
        }
        Ok(())
    }
}

impl Game {
    fn outcome(&self) -> Option<Outcome> {
        record::outcome(&self.result)
    }

    fn record(&self) -> Result<Record<'_>, String> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        Ok(Record {
            kind: self.variant.as_deref().unwrap_or(self.usual_kind),
            players: self.players.each_ref().map(|name| name.as_deref().unwrap_or("")),
            is_seated: true,
            outcome: self.outcome().ok_or_else(|| record::no_result(&self.result))?,
            ending: self.ending.unwrap_or(Ending::Rules),
            round: self.own_round.or(self.round.map(|round| hash((self.event, round)))),
            play: self.play,
        })
    }
}

/// Whether a line is surely a tag, and no part of a comment such as `[%clk 0:01:00]`.
pub fn is_tag(line: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(char::is_alphanumeric);
    line.starts_with('[') && line.contains('"') && split_tag(line).is_some_and(|tag| is_name(tag.0))
}

/// The name and the value of the tag that `text` starts with, and its length. Values hold quotes
/// and brackets that nobody escaped, so a tag ends at `"]` if it can.
fn split_tag(text: &str) -> Option<(&str, &str, usize)> {
    let mut ends = text.match_indices(']').map(|(at, _)| at);
    let is_sure = |&at: &usize| text[..at].ends_with('"') && !text[..at].ends_with("\\\"");
    let end = ends.clone().find(is_sure).or_else(|| ends.next_back())?;
    let tag = text[1..end].trim();
    let (name, value) = tag.split_at(tag.find([' ', '\t', '"']).unwrap_or(tag.len()));
    let value = value.trim_start();
    let bare = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    Some((name, bare.unwrap_or(value).trim(), end + 1))
}
