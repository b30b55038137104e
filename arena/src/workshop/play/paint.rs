//! Colour and the last move's mark on a board that is drawn as text. It knows no game: a cell is
//! a word in a line without prose, and the last move is the cells that changed.

use std::ops::Range;

const RED: &str = "1;31";
const BLUE: &str = "1;94";
const FAINT: &str = "2";
const REVERSED: &str = "7";
/// A word of so many letters is prose, and no cell.
const PROSE: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Paint {
    /// Without it, brackets mark the last move.
    pub has_colour: bool,
    /// Whether capitals are the first seat's pieces, and small letters the second's.
    pub has_pieces: bool,
}

impl Paint {
    /// `before` is the board before the last move, or empty.
    pub fn board(self, board: &str, before: &str) -> String {
        let earlier = before.lines().chain(std::iter::repeat(""));
        let lines = board.lines().zip(earlier).map(|(line, before)| self.line(line, before));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn line(self, line: &str, before: &str) -> String {
        let (words, old) = (words(line), words(before));
        let is_prose = |word: &Range<usize>| {
            line[word.clone()].chars().filter(|it| it.is_alphabetic()).count() >= PROSE
        };
        let names_files =
            words.iter().take(3).map(|word| line[word.clone()].to_lowercase()).eq(["a", "b", "c"]);
        let is_board = !names_files && !words.iter().any(is_prose);
        let (mut painted, mut end) = (String::new(), 0);
        for (at, word) in words.iter().enumerate() {
            let (cell, mut gap) = (&line[word.clone()], &line[end.min(word.start)..word.start]);
            let is_new = is_board && old.len() == words.len() && before[old[at].clone()] != *cell;
            end = word.end;
            if self.has_colour {
                let colour = if is_board { self.colour_of(cell) } else { colour_of_card(cell) };
                let codes: Vec<&str> =
                    colour.into_iter().chain(is_new.then_some(REVERSED)).collect();
                painted += &match codes.is_empty() {
                    true => format!("{gap}{cell}"),
                    false => format!("{gap}\x1b[{}m{cell}\x1b[0m", codes.join(";")),
                };
            } else if is_new && !gap.ends_with('(') {
                // The brackets take the place of spaces. Two neighbours share one.
                let open = if gap.is_empty() && at > 0 { "" } else { "[" };
                gap = gap.strip_suffix(' ').unwrap_or(gap);
                painted += &format!("{gap}{open}{cell}]");
                end += usize::from(line[end..].starts_with(' '));
            } else {
                painted += &format!("{gap}{cell}");
            }
        }
        painted + &line[end..]
    }

    fn colour_of(self, cell: &str) -> Option<&'static str> {
        match cell.as_bytes() {
            dots if dots.iter().all(|&it| it == b'.') => Some(FAINT),
            [b'A'..=b'Z'] if self.has_pieces => Some(RED),
            [b'a'..=b'z'] if self.has_pieces => Some(BLUE),
            [b'X' | b'x'] => Some(RED),
            [b'O' | b'o'] => Some(BLUE),
            _ => colour_of_card(cell),
        }
    }
}

/// Hearts and diamonds, as in `Th` or `10♥`.
fn colour_of_card(word: &str) -> Option<&'static str> {
    let rank = word.strip_suffix(['h', 'd', '♥', '♦'])?;
    (rank == "10" || rank.len() == 1 && "23456789TJQKA".contains(rank)).then_some(RED)
}

fn words(line: &str) -> Vec<Range<usize>> {
    let words = line.split([' ', '|', '(', ')']);
    let places = words
        .scan(0, |start, word| Some(std::mem::replace(start, *start + word.len() + 1)..*start - 1));
    places.filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_that_changed_are_marked_and_prose_is_left_alone() {
        let (before, board) =
            ("1  R . . n\n   a b c d\nRed has 2", "1  . . R n\n   a b c d\nRed has 3");
        let plain = Paint { has_colour: false, has_pieces: true };
        assert_eq!(plain.board(board, before), "1 [.].[R]n\n   a b c d\nRed has 3");
        assert_eq!(plain.board(" X | O | 3", " X | 2 | 3"), " X |[O]| 3");
        assert_eq!(plain.board(". x x .", ". . o ."), ".[x]x].");
        assert_eq!(plain.board(board, ""), board);
        let coloured = Paint { has_colour: true, ..plain }.board(board, before);
        assert!(coloured.contains("\x1b[1;31;7mR\x1b[0m \x1b[1;94mn"), "{coloured:?}");
        assert!(coloured.ends_with("\n   a b c d\nRed has 3"));
    }
}
