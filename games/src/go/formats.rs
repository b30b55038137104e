//! Go as GTP and SGF have it.

use super::{Go, Move, score_text};
use crate::formats::Stones;
use crate::{Game, MoveCode, Seat};

impl Stones for Go {
    fn size(&self) -> usize {
        self.view(Seat::First).size.into()
    }

    fn komi(&self) -> f32 {
        self.view(Seat::First).komi
    }

    fn mover(&self) -> Seat {
        self.view(Seat::First).mover()
    }

    fn stones(&self) -> Vec<(Seat, u32)> {
        let (view, size) = (self.view(Seat::First), self.size());
        let points = (0..size).flat_map(|row| (0..size).map(move |column| (column, row)));
        let stone = |(column, row)| Some((view.stone(column, row)?, Move::at(column, row).code()));
        points.filter_map(stone).collect()
    }

    fn point(&self, code: u32) -> Option<(usize, usize)> {
        Move::from_code(code)?.place()
    }

    fn score_text(&self) -> String {
        score_text(self.score())
    }
}
