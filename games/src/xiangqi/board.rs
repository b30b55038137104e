//! The pieces and the side to move, without any history.

use super::geometry::{EMPTY_LINES, LINE_COUNT, RAYS, Ray};
use super::piece::owner_bit;
use super::{Kind, Move, Piece, Square, SquareSet};
use crate::Seat;

/// Belongs to both seats, so that neither can move onto it.
const WALL: u8 = owner_bit(Seat::First) | owner_bit(Seat::Second);

/// Zobrist keys by kind, seat and point, from the SplitMix64 generator.
static KEYS: [[[u64; Square::COUNT]; 2]; 7] = {
    let mut keys = [[[0; Square::COUNT]; 2]; 7];
    let mut index = 0;
    while index < 14 * Square::COUNT {
        let mut key = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[index % 7][index / 7 % 2][index / 14] = key ^ key >> 31;
        index += 1;
    }
    keys
};
const BLACK_TO_MOVE_KEY: u64 = 0x5851_f42d_4c95_7f2d;

/// A position without its history: what a search copies at each move.
///
/// ```
/// use arena_games::xiangqi::Board;
///
/// let board = Board::start().after("h2e2".parse()?);
/// assert_eq!(board.legal_moves().len(), 45);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    kinds: [SquareSet; 7],
    armies: [SquareSet; 2],
    cells: [u8; Square::COUNT + 1],
    lines: [u16; LINE_COUNT],
    key: u64,
    generals: [Square; 2],
    to_move: Seat,
}

/// What lies along a ray. Past the board's edge its moves lead into the wall.
pub(super) struct Sight {
    /// How many empty points come first.
    pub free: usize,
    pub to_first_piece: Move,
    pub to_second_piece: Move,
}

impl Board {
    /// The usual starting position.
    pub fn start() -> Board {
        use Kind::{Advisor, Cannon, Chariot, Elephant, General, Horse, Soldier};
        const BACK_RANK: [Kind; 5] = [General, Advisor, Elephant, Horse, Chariot];
        let mut board = Board::empty(Seat::First);
        for square in Square::all().take(36) {
            let kind = match (square.rank(), square.file().abs_diff(4)) {
                (0, from_centre) => BACK_RANK[from_centre as usize],
                (2, 3) => Cannon,
                (3, 0 | 2 | 4) => Soldier,
                _ => continue,
            };
            for seat in Seat::BOTH {
                board.put(Piece { seat, kind }, square.seen_by(seat));
            }
        }
        board
    }

    pub(super) fn empty(to_move: Seat) -> Board {
        let mut cells = [0; Square::COUNT + 1];
        cells[Square::OFF.index()] = WALL;
        Board {
            kinds: [SquareSet::EMPTY; 7],
            armies: [SquareSet::EMPTY; 2],
            cells,
            lines: EMPTY_LINES,
            key: BLACK_TO_MOVE_KEY * to_move.index() as u64,
            generals: [Square(0); 2],
            to_move,
        }
    }

    #[inline]
    pub fn to_move(&self) -> Seat {
        self.to_move
    }

    /// A hash of the pieces and the side to move.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    pub fn piece(&self, square: Square) -> Option<Piece> {
        Piece::from_cell(self.cell(square))
    }

    #[inline]
    pub fn general(&self, seat: Seat) -> Square {
        self.generals[seat.index()]
    }

    /// Where `seat`'s pieces of one kind stand.
    ///
    /// ```
    /// use arena_games::Seat;
    /// use arena_games::xiangqi::{Board, Kind};
    ///
    /// let cannons = Board::start().pieces(Seat::Second, Kind::Cannon);
    /// assert_eq!(cannons.map(|square| square.to_string()).collect::<Vec<_>>(), ["b7", "h7"]);
    /// ```
    #[inline]
    pub fn pieces(&self, seat: Seat, kind: Kind) -> SquareSet {
        self.army(seat) & self.of_kind(kind)
    }

    #[inline]
    pub fn army(&self, seat: Seat) -> SquareSet {
        self.armies[seat.index()]
    }

    #[inline]
    pub fn of_kind(&self, kind: Kind) -> SquareSet {
        self.kinds[kind.index()]
    }

    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.armies[0] | self.armies[1]
    }

    /// Moves a piece, without asking whether it may, and returns what it captured.
    ///
    /// ```
    /// use arena_games::xiangqi::{Board, Kind};
    ///
    /// let captured = Board::start().play("h2h9".parse()?);
    /// assert_eq!(captured.map(|piece| piece.kind), Some(Kind::Horse));
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    #[inline]
    pub fn play(&mut self, mv: Move) -> Option<Piece> {
        let mover = self.take(mv.from())?;
        let captured = self.take(mv.to());
        self.put(mover, mv.to());
        self.pass();
        captured
    }

    /// A copy with `mv` played.
    #[inline]
    pub fn after(&self, mv: Move) -> Board {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// Hands the move to the other side. The rules never do, but a search may.
    #[inline]
    pub fn pass(&mut self) {
        self.to_move = self.to_move.other();
        self.key ^= BLACK_TO_MOVE_KEY;
    }

    #[inline]
    pub(super) fn cell(&self, square: Square) -> u8 {
        self.cells[square.index()]
    }

    #[inline]
    pub(super) fn cells(&self) -> [u8; Square::COUNT] {
        let [cells @ .., _wall] = self.cells;
        cells
    }

    #[inline]
    pub(super) fn look_along(&self, ray: &Ray) -> Sight {
        let ahead = u32::from(self.lines[usize::from(ray.line)]) >> (ray.place + 1);
        let free = ahead.trailing_zeros() as usize;
        let second = (ahead & ahead.wrapping_sub(1)).trailing_zeros() as usize;
        Sight { free, to_first_piece: ray.moves[free], to_second_piece: ray.moves[second] }
    }

    /// Sets a piece on an empty point.
    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        if piece.kind == Kind::General {
            self.generals[piece.seat.index()] = square;
        }
    }

    #[inline(always)]
    fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.piece(square)?;
        self.toggle(piece, square);
        Some(piece)
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.cells[square.index()] ^= piece.cell();
        self.kinds[piece.kind.index()] ^= SquareSet::of(square);
        self.armies[piece.seat.index()] ^= SquareSet::of(square);
        self.key ^= KEYS[piece.kind.index()][piece.seat.index()][square.index()];
        for ray in &RAYS[square.index()] {
            self.lines[usize::from(ray.line)] ^= 1 << ray.place;
        }
    }
}
