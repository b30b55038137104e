//! Books with one opening a line: a position, a list of moves, or `POSITION moves MOVES`.

use arena_games::GameSpec;

use super::{Book, Replay};
use crate::config::formats::Family;

pub(super) fn read(
    text: &str,
    game: &GameSpec,
    plies: Option<usize>,
    book: &mut Book,
) -> Result<(), String> {
    let has_fen = Family::Pieces.has(game);
    let entries = text.lines().zip(1..).filter_map(|(line, number): (_, usize)| {
        let entry = without_comment(line).trim();
        (!entry.is_empty()).then_some((entry, number))
    });
    for (index, (entry, line)) in entries.enumerate() {
        let replay = read_entry(entry, game, has_fen, plies)
            .map_err(|why| format!("game {} (line {line}), {why}", index + 1))?;
        book.add(replay)?;
    }
    Ok(())
}

/// A `#` within EPD's quotes, or as the sign of a mate, starts none.
fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| {
        let is_in_operation =
            line[at..].contains(';') && !line[..at].ends_with(char::is_whitespace);
        line[..at].matches('"').count().is_multiple_of(2) && (at == 0 || !is_in_operation)
    };
    line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| &line[..at])
}

fn read_entry(
    entry: &str,
    game: &GameSpec,
    has_fen: bool,
    plies: Option<usize>,
) -> Result<Replay, String> {
    let replay = |start: &str, moves: &str| {
        let mut replay =
            Replay::new(game, start, plies).map_err(|why| format!("position: {why}"))?;
        for (index, text) in words(moves).enumerate() {
            replay.play(text).map_err(|why| format!("move {}: {why}", index + 1))?;
        }
        Ok(replay)
    };
    // The arguments of UCI's `position` command are an entry too.
    let entry =
        ["position ", "fen "].iter().fold(entry, |rest, word| rest.trim_start_matches(word));
    if entry.starts_with('[') {
        return Err(format!(
            "this is PGN, which is read for {} only: list {}'s moves",
            Family::Pieces.names(),
            game.name()
        ));
    }
    if entry.starts_with("(;") {
        let (with_sgf, name) = (Family::Stones.names(), game.name());
        return Err(format!("this is SGF, which is read for {with_sgf} only: list {name}'s moves"));
    }
    if let Some(moves) = entry.strip_prefix("startpos").or_else(|| entry.strip_prefix("moves ")) {
        return replay("", moves.trim_start().trim_start_matches("moves"));
    }
    if has_fen {
        let (fen, moves) = split_fen(entry);
        return replay(&with_counters(fen, entry), moves);
    }
    if let Some((start, moves)) = entry.split_once(" moves ") {
        return replay(start, moves);
    }
    replay(entry, "").or_else(|as_position| {
        let starts_with_move =
            words(entry).next().is_some_and(|w| game.start().parse_move(w).is_ok());
        replay("", entry).map_err(|as_moves| match (entry.contains('/'), starts_with_move) {
            (true, _) => as_position,
            // A deal is written in the same words as its moves.
            (false, true) if !game.facts().hidden => as_moves,
            (false, _) => format!("as a {as_position}; as moves, {as_moves}"),
        })
    })
}

fn words(moves: &str) -> impl Iterator<Item = &str> {
    let is_number = |word: &str| word.strip_suffix('.').is_some_and(|n| n.parse::<u32>().is_ok());
    moves
        .split(|c: char| c.is_whitespace() || c == ',')
        .filter(move |word| !word.is_empty() && !is_number(word))
}

/// An operation whose semicolon was left out, or a result that data sets put beside a position.
fn is_operation(word: &str) -> bool {
    let usual =
        ["bm", "am", "id", "ce", "acd", "eco", "hmvc", "fmvn", "c0", "c9", "1-0", "0-1", "1/2-1/2"];
    usual.contains(&word) || word.starts_with(['[', '|', '"'])
}

/// EPD has FEN's last two fields as operations.
fn with_counters(fen: &str, entry: &str) -> String {
    let operand = |name| {
        let mut words = entry.split([' ', '\t', ';']).filter(|word| !word.is_empty());
        words.find(|&word| word == name).and(words.next())
    };
    match (operand("hmvc"), operand("fmvn")) {
        (None, None) => fen.to_owned(),
        _ if fen.split_whitespace().count() != 4 => fen.to_owned(),
        (plies, number) => format!("{fen} {} {}", plies.unwrap_or("0"), number.unwrap_or("1")),
    }
}

/// Whether `word` could be the field of FEN at `index`, from the castling rights on.
fn is_field(index: usize, word: &str) -> bool {
    match (index, word.as_bytes()) {
        (2, rights) if rights.iter().all(|sign| b"kqabcdefgh".contains(&(sign | 0x20))) => true,
        (3, [b'a'..=b'h', b'3' | b'6']) => true,
        _ => word == "-" || word.parse::<i64>().is_ok(),
    }
}

/// The FEN at the start of a line, if there is one, and the moves after it.
fn split_fen(entry: &str) -> (&str, &str) {
    if !entry.contains('/') {
        return ("", entry);
    }
    let record = entry.split(';').next().unwrap_or_default();
    let mut rest = record;
    for (index, word) in record.split_whitespace().enumerate() {
        if word == "moves" || (index >= 2 && !is_field(index, word)) {
            break;
        }
        rest = &rest.trim_start()[word.len()..];
    }
    let fen = &record[..record.len() - rest.len()];
    match rest.trim_start().strip_prefix("moves") {
        Some(moves) => (fen, moves),
        // EPD's operations each end in a semicolon, and say nothing of how to start.
        None if entry.contains(';') => (fen, ""),
        None if rest.split_whitespace().next().is_some_and(is_operation) => (fen, ""),
        None => (fen, rest),
    }
}
