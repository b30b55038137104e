//! Boards for tests.

use arena_games::{Rng, Seat};

use crate::patterns::{Offset, Symmetry};
use crate::position::{Area, Position};
use crate::problem::{Answers, Question};
use crate::store::Lesson;

/// The points of a drawing that show one of `symbols`. It lies in the board's lower left corner.
pub fn drawn(drawing: &str, symbols: &str) -> Area {
    let rows = drawing.split_whitespace().rev().enumerate();
    let cells =
        rows.flat_map(|(row, text)| text.chars().zip(0..).map(move |(c, column)| (c, column, row)));
    cells
        .filter(|(c, ..)| symbols.contains(*c))
        .map(|(_, column, row)| Area::index(column, row))
        .collect()
}

/// `X` is Black, who is to play, and `O` White. Lower case marks the target.
pub fn question(drawing: &str) -> Question {
    let position = Position::new(19, [drawn(drawing, "Xx"), drawn(drawing, "Oo")], Seat::First);
    Question { position, target: drawn(drawing, "xo"), region: Area::NONE }
}

/// `*` is a good move and `-` a bad one.
pub fn lesson(drawing: &str) -> Lesson {
    Lesson {
        question: question(drawing),
        answers: Answers { good: drawn(drawing, "*"), bad: drawn(drawing, "-") },
    }
}

pub fn turned(area: Area, symmetry: Symmetry) -> Area {
    let centre = Offset::new(9, 9);
    let turn =
        |index| (symmetry.apply(Offset::of_index::<6>(index) - centre) + centre).index::<6>();
    area.iter().filter_map(turn).collect()
}

/// The position under all eight symmetries, with the colours as they are and swapped.
pub fn images(position: &Position) -> impl Iterator<Item = (Symmetry, Position)> {
    Symmetry::all().flat_map(move |symmetry| {
        let [black, white] = Seat::BOTH.map(|seat| turned(position.board.stones(seat), symmetry));
        [([black, white], position.mover), ([white, black], position.mover.other())]
            .map(|(stones, mover)| (symmetry, Position::new(19, stones, mover)))
    })
}

/// Scattered stones in the corner with arbitrary answers, which conflict far more than true ones.
pub fn random_lesson(side: usize, rng: &mut Rng) -> Lesson {
    loop {
        let mut row = || (0..side).map(|_| rng.pick(b"XXOO..--*") as char).collect::<String>();
        let lesson = lesson(&[row(), row(), row()].join(" "));
        let (position, Answers { good, bad }) = (lesson.question.position, lesson.answers);
        let unplayable = (good | bad) - position.board.playable(Seat::First);
        let is_possible = (unplayable | position.board.smothered()).is_empty();
        if is_possible && !good.is_empty() && !position.stones().is_empty() {
            return lesson;
        }
    }
}
