//! Problems in SGF files.

mod encoding;
mod problems;
#[cfg(test)]
mod tests;

use anyhow::{Result, anyhow};
use arena_games::Seat;
use arena_text::sgf::{self as syntax, Fault};

use crate::position::{Area, colour_name};
use crate::problem::{Answers, Problem, Question};
use crate::text::line_and_column;

/// Reads every problem of a file. A broken game tree gives an error that starts with its line and
/// column, and the trees after it are still read.
pub fn read(bytes: &[u8]) -> Vec<Result<Problem>> {
    let text = encoding::decode(bytes);
    let mut trees = syntax::parse(&text);
    if trees.is_empty() {
        trees.push(Err(Fault::new(0, "there is no game tree, which would start with `(;`")));
    }
    let unmarked_is_right = trees.iter().flatten().any(problems::marks_wrong_lines);
    let mut found = Vec::new();
    for tree in trees {
        match tree.and_then(|tree| problems::in_tree(&tree, unmarked_is_right)) {
            Ok(problems) => found.extend(problems.into_iter().map(Ok)),
            Err(Fault { at, message }) => {
                found.push(Err(anyhow!("{}: {message}", line_and_column(&text[..at]))));
            }
        }
    }
    found
}

/// One game tree on one line, with the target marked and a variation for each first move.
pub fn write(question: &Question, answers: &Answers) -> String {
    let Question { position, target, .. } = question;
    let value = |index| {
        let (column, row) = Area::place(index);
        let [x, y] = [column, position.size - 1 - row].map(|line| char::from(b'a' + line as u8));
        format!("[{x}{y}]")
    };
    let mover = &colour_name(position.mover)[..1];
    let mut text = format!("(;FF[4]GM[1]SZ[{}]PL[{mover}]", position.size);
    let [black, white] = Seat::BOTH.map(|seat| position.board.stones(seat));
    for (name, points) in [("AB", black), ("AW", white), ("MA", *target)] {
        if !points.is_empty() {
            text += name;
            text.extend(points.iter().map(value));
        }
    }
    for (points, comment) in [(answers.good, "C[Correct]"), (answers.bad, "")] {
        text.extend(points.iter().map(|index| format!("(;{mover}{}{comment})", value(index))));
    }
    text + ")\n"
}
