//! A position on a board of any size, as problems and patterns see it.

use std::ops::Range;

use arena_games::Seat;
use arena_games::go::{Board, GoView, Move, Points, diagram};

/// A set of points of a board of any size.
pub type Area = Points<6>;

/// Stones and the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub size: usize,
    pub board: Board<6>,
    pub mover: Seat,
    /// Where the mover may not retake a ko.
    pub ko: Option<Move>,
}

impl Position {
    pub fn new(size: usize, stones: [Area; 2], mover: Seat) -> Self {
        Self { size, board: Board::new(Area::rectangle(size, size), stones), mover, ko: None }
    }

    pub fn from_view(view: &GoView) -> Self {
        Self {
            size: view.size.into(),
            board: view.board(),
            mover: view.mover(),
            ko: view.ko_point(),
        }
    }

    pub fn stones(&self) -> Area {
        self.board.points() - self.board.empty()
    }

    /// The points on the edge of the board.
    pub fn first_line(&self) -> Area {
        self.board.points() - Area::rectangle(self.size - 2, self.size - 2).north().east()
    }

    /// The rectangle around `points` with a margin. A strip of one or two lines that would be left
    /// at an edge is taken in.
    pub fn frame(&self, points: Area, margin: usize) -> Rectangle {
        let span = |coordinate: fn((usize, usize)) -> usize| {
            let values = || points.iter().map(Area::place).map(coordinate);
            let start = values().min().unwrap_or(0).saturating_sub(margin);
            let end = values().max().unwrap_or(self.size) + 1 + margin;
            (if start <= 2 { 0 } else { start })..(if end + 2 >= self.size {
                self.size
            } else {
                end
            })
        };
        Rectangle { columns: span(|(column, _)| column), rows: span(|(_, row)| row) }
    }

    /// The part of the board that has stones. `label` may put a letter on a point.
    pub fn draw(&self, label: impl Fn(usize) -> Option<char>) -> String {
        let Rectangle { columns, rows } = self.frame(self.stones(), 1);
        diagram(columns, rows, None, |column, row| {
            let index = Area::index(column, row);
            let stone = self.board.owner(index).map_or('.', |seat| ['X', 'O'][seat.index()]);
            label(index).unwrap_or(stone)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rectangle {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Rectangle {
    /// The rectangle with two opposite corners, each a column and a row.
    pub fn between(one: (usize, usize), other: (usize, usize)) -> Self {
        let span = |a: usize, b: usize| a.min(b)..a.max(b) + 1;
        Self { columns: span(one.0, other.0), rows: span(one.1, other.1) }
    }

    pub fn points(&self) -> Area {
        let Self { columns, rows } = self;
        let reach = Area::rectangle(columns.end, rows.end);
        reach - Area::rectangle(columns.start, rows.end) - Area::rectangle(columns.end, rows.start)
    }
}

pub fn moves_at(points: Area) -> impl Iterator<Item = Move> {
    points.iter().map(Move::from_index::<6>)
}

pub fn area_of(moves: impl IntoIterator<Item = Move>) -> Area {
    moves.into_iter().filter_map(Move::index::<6>).collect()
}

/// Points as in GTP.
pub fn names(points: Area) -> Vec<String> {
    moves_at(points).map(|mv| mv.to_string()).collect()
}

pub fn colour_name(seat: Seat) -> &'static str {
    ["Black", "White"][seat.index()]
}
