//! The part of the board where a problem's fight is, with its points numbered.

use arena_games::Seat;

use crate::patterns::Offset;
use crate::position::{Area, Position};
use crate::problem::Question;

/// A point of the zone by its number, or one of the four kinds of point beyond it.
pub type Cell = u8;
/// A bit for each cell.
pub type Cells = u128;

pub const CELLS: usize = 128;
pub const MAX_POINTS: usize = 124;
/// Each side's stones beyond the zone.
pub const WALLS: [Cell; 2] = [124, 125];
/// The empty points beyond the zone.
pub const OPEN: Cell = 126;
pub const OFF_BOARD: Cell = 127;

/// The ways to the eight points around one: the sides, then the corner after each side.
const AROUND: [(i8, i8); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
/// Fewer points than this between the zone and the edge are taken in.
const POCKET: usize = 12;
/// How remote a point of the zone may be, if the zone then has few enough.
const REACH: usize = 6;
const LEAST_REACH: usize = 3;
/// How remote a first move may be, unless a proof speaks for it.
const CLOSE: usize = 5;
/// What a stone of the fight is worth, and what each step beyond its liberties leaves of a point's worth.
const STONE_WORTH: f32 = 1.5;
const FADING: f32 = 0.7;

pub struct Zone {
    /// Each cell's index on the whole board.
    pub points: Vec<usize>,
    pub around: [[Cell; 8]; CELLS],
    /// The cells of the zone beside each, and those beside it or at its corners.
    pub beside: [Cells; CELLS],
    pub near: [Cells; CELLS],
    /// How many open points are beside each cell.
    pub openings: [u8; CELLS],
    /// What each cell counts in the score. Far from the fight that is little, or else a large
    /// move on the open side would beat every answer.
    pub worth: [f32; CELLS],
    /// The cells that are close enough to the fight for a first move.
    pub close: Cells,
}

#[inline]
pub fn bit(cell: Cell) -> Cells {
    1 << (cell % CELLS as Cell)
}

#[inline]
pub fn each(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as Cell);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// 2 for a point beside another, 3 at its corner, 4 for a jump and 5 for a knight's move.
pub fn distance(one: usize, other: usize) -> usize {
    let ((a, b), (x, y)) = (Area::place(one), Area::place(other));
    let (across, up) = (a.abs_diff(x), b.abs_diff(y));
    across + up + across.max(up)
}

impl Zone {
    /// `None` if there is no fight, or it is spread over too much of the board.
    pub fn of(question: &Question) -> Option<Self> {
        let (position, board) = (&question.position, &question.position.board);
        let focus = focus(position)? | question.target;
        let remoteness = |index| remoteness(position, focus, index);
        let within = |reach| -> Area {
            let area: Area = board.points().iter().filter(|&at| remoteness(at) <= reach).collect();
            let pockets = (board.points() - area).parts().filter(|part| part.len() < POCKET);
            pockets.fold(area, |area, pocket| area | pocket)
        };
        let area = (LEAST_REACH..=REACH).rev().map(within).find(|area| area.len() <= MAX_POINTS)?;
        let points: Vec<usize> = area.iter().collect();
        let cell_at = |place: Offset| {
            let index = place.index::<6>().filter(|&index| board.points().contains(index));
            index.map_or(OFF_BOARD, |index| match points.binary_search(&index) {
                Ok(cell) => cell as Cell,
                Err(_) => board.owner(index).map_or(OPEN, |seat| WALLS[seat.index()]),
            })
        };
        let mut zone = Self {
            points: points.clone(),
            around: [[OFF_BOARD; 8]; CELLS],
            beside: [0; CELLS],
            near: [0; CELLS],
            openings: [0; CELLS],
            worth: [0.0; CELLS],
            close: 0,
        };
        let inside = |cells: &[Cell]| {
            cells.iter().filter(|&&it| usize::from(it) < MAX_POINTS).map(|&it| bit(it)).sum()
        };
        for (cell, &index) in points.iter().enumerate() {
            let around =
                AROUND.map(|(x, y)| cell_at(Offset::of_index::<6>(index) + Offset::new(x, y)));
            zone.around[cell] = around;
            (zone.beside[cell], zone.near[cell]) = (inside(&around[..4]), inside(&around));
            zone.openings[cell] = around[..4].iter().filter(|&&it| it == OPEN).count() as u8;
            let faded = FADING.powi(remoteness(index).saturating_sub(2) as i32);
            zone.worth[cell] = if focus.contains(index) { STONE_WORTH } else { faded };
            zone.close |= Cells::from(remoteness(index) <= CLOSE) << cell;
        }
        Some(zone)
    }

    pub fn cell(&self, index: usize) -> Option<Cell> {
        self.points.binary_search(&index).ok().map(|cell| cell as Cell)
    }
}

/// The chains that are close to the other side's. The rest are only the setting.
fn focus(position: &Position) -> Option<Area> {
    let within = |reach: usize| {
        let [black, white] = Seat::BOTH.map(|seat| {
            let [own, other] = [seat, seat.other()].map(|seat| position.board.stones(seat));
            let is_close = |&stone: &usize| other.iter().any(|foe| distance(stone, foe) <= reach);
            own.iter().filter(is_close).collect::<Area>().flood(own)
        });
        black | white
    };
    (3..=7).map(within).find(|stones| !stones.is_empty())
}

/// The distance from the fight. It is less near an edge, where groups make their eyes.
fn remoteness(position: &Position, focus: Area, index: usize) -> usize {
    let (column, row) = Area::place(index);
    let lowness = |line: usize| 2usize.saturating_sub(line.min(position.size - 1 - line));
    let nearest = focus.iter().map(|stone| distance(stone, index)).min().unwrap_or(0);
    nearest.saturating_sub(lowness(column) + lowness(row))
}
