//! Go as GTP and SGF have it.

use super::{Go, Move, score_text};
use crate::formats::Stones;
use crate::{Game, MoveCode, Outcome, Rng, Seat};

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

    fn move_at(&self, point: Option<(usize, usize)>) -> u32 {
        point.map_or(Move::PASS, |(column, row)| Move::at(column, row)).code()
    }

    fn position_text(&self, stones: &[(Seat, u32)], mover: Seat) -> String {
        let mut rows = vec![vec!['.'; self.size()]; self.size()];
        for &(seat, code) in stones {
            if let Some((column, row)) = self.point(code) {
                rows[row][column] = ['x', 'o'][seat.index()];
            }
        }
        let rows: Vec<String> = rows.iter().rev().map(String::from_iter).collect();
        format!("{} {}", rows.join("/"), ["b", "w"][mover.index()])
    }

    fn count(&self, dead: &[u32]) -> (Outcome, String) {
        let mut view = self.view(Seat::First);
        for &code in dead {
            if let Some(point) = view.points.get_mut(code as usize) {
                *point = 0;
            }
        }
        let score = Self::from_view(&view, &mut Rng::new(0)).score();
        let outcome = match score {
            0.0 => Outcome::Draw,
            ..0.0 => Outcome::Second,
            _ => Outcome::First,
        };
        (outcome, score_text(score))
    }
}
