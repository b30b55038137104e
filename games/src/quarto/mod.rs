//! Quarto: each player chooses the piece that the other must place.

mod lines;
mod moves;
mod options;
mod text;
mod view;

use arrayvec::ArrayVec;
use serde::Serialize;

pub use lines::Threats;
pub use moves::{Cell, Move, Piece};
pub use options::{QuartoOptions, Size};
pub use view::QuartoView;

use crate::{Facts, Game, Outcome, Rng, RuleError, Seat, Status};
use lines::Planes;

const NO_PIECE: u8 = u8::MAX;

/// A Quarto position.
///
/// ```
/// use arena_games::Game;
/// use arena_games::quarto::{Cell, Quarto, QuartoOptions};
///
/// let game = Quarto::from_position(QuartoOptions::default(), "..../..../..../135. 0111")?;
/// let wins = game.threats().winning_cells(game.in_hand().unwrap());
/// assert_eq!(Cell::each_in(wins).map(|cell| cell.to_string()).collect::<Vec<_>>(), ["d1"]);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quarto {
    planes: Planes,
    cells: [u8; 16],
    empty: u16,
    pool: u16,
    in_hand: u8,
    status: Status,
    options: QuartoOptions,
}

impl Quarto {
    #[inline]
    pub fn options(&self) -> QuartoOptions {
        self.options
    }

    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        Piece::new(self.cells[cell.index()].into())
    }

    /// The piece that the seat to move must place. Without one, it must give.
    #[inline]
    pub fn in_hand(&self) -> Option<Piece> {
        Piece::new(self.in_hand.into())
    }

    /// The empty cells: bit `n` is cell `n`.
    #[inline]
    pub fn empty_cells(&self) -> u16 {
        self.empty
    }

    /// The pieces that are still to be given: bit `n` is piece `n`.
    #[inline]
    pub fn pool(&self) -> u16 {
        self.pool
    }

    /// Which pieces would win, and where.
    ///
    /// ```
    /// use arena_games::Game;
    /// use arena_games::quarto::{Quarto, QuartoOptions};
    ///
    /// // All three are dark and round, so only a white, square piece is safe to give.
    /// let game = Quarto::from_position(QuartoOptions::default(), "..../..../..../135.")?;
    /// assert_eq!((game.pool() & !game.threats().winning_pieces()).count_ones(), 4);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    #[inline]
    pub fn threats(&self) -> Threats {
        self.planes.threats(self.empty, self.options)
    }

    fn arranged(options: QuartoOptions, cells: [u8; 16], in_hand: u8) -> Self {
        let mut game = Self { in_hand, ..Self::start(options) };
        let mut last = Seat::First;
        for cell in Cell::each_in(game.empty) {
            if let Some(piece) = Piece::new(cells[cell.index()].into()) {
                game.put(piece, cell);
                last = last.other();
            }
        }
        game.status = game.status_after_placing(last);
        if let (Some(piece), Status::ToMove(giver)) = (game.in_hand(), game.status) {
            game.give(piece, giver);
        }
        game
    }

    #[inline]
    fn put(&mut self, piece: Piece, cell: Cell) {
        self.planes.add(piece, cell);
        self.cells[cell.index()] = piece.0;
        self.empty &= !cell.bit();
        self.pool &= !piece.bit();
    }

    #[inline]
    fn give(&mut self, piece: Piece, giver: Seat) {
        self.pool &= !piece.bit();
        self.in_hand = piece.0;
        self.status = Status::ToMove(giver.other());
    }

    #[inline]
    fn status_after_placing(&self, placer: Seat) -> Status {
        if self.planes.has_line(self.options) {
            Status::Over(Outcome::won_by(placer))
        } else if self.empty == 0 {
            Status::Over(Outcome::Draw)
        } else {
            Status::ToMove(placer)
        }
    }
}

impl Game for Quarto {
    const FACTS: &'static Facts = &Facts {
        name: "quarto",
        title: "Quarto",
        summary: "Line up four pieces that share an attribute; your opponent picks your piece",
        seat_names: ["first", "second"],
        hidden: false,
    };

    type Options = QuartoOptions;
    type Move = Move;
    type View = QuartoView;

    #[inline]
    fn start(options: QuartoOptions) -> Self {
        Self {
            planes: Planes::default(),
            cells: [NO_PIECE; 16],
            empty: options.size.cells(),
            pool: options.size.pieces(),
            in_hand: NO_PIECE,
            status: Status::ToMove(Seat::First),
            options,
        }
    }

    fn from_position(options: QuartoOptions, text: &str) -> Result<Self, RuleError> {
        text::parse_position(options, text)
    }

    fn from_view(view: &QuartoView, _: &mut Rng) -> Self {
        view.into()
    }

    #[inline]
    fn status(&self) -> Status {
        self.status
    }

    #[inline]
    fn each_legal_move(&self, visit: impl FnMut(Move)) {
        match (self.status, self.in_hand()) {
            (Status::Over(_), _) => {}
            (_, Some(_)) => Cell::each_in(self.empty).map(Move::Place).for_each(visit),
            (_, None) => Piece::each_in(self.pool).map(Move::Give).for_each(visit),
        }
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        match (mv, self.in_hand()) {
            (Move::Place(cell), Some(_)) => self.empty & cell.bit() != 0,
            (Move::Give(piece), None) => {
                self.pool & piece.bit() != 0 && self.status.to_move().is_some()
            }
            _ => false,
        }
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let Status::ToMove(mover) = self.status else { return };
        match mv {
            Move::Give(piece) => self.give(piece, mover),
            Move::Place(cell) => {
                self.put(Piece(self.in_hand), cell);
                self.in_hand = NO_PIECE;
                self.status = self.status_after_placing(mover);
            }
        }
    }

    /// Draws from shrinking lists, which is quicker than listing the moves at each step.
    fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        let mut cells: ArrayVec<Cell, 16> = Cell::each_in(self.empty).collect();
        let mut pieces: ArrayVec<Piece, 16> = Piece::each_in(self.pool).collect();
        loop {
            if let Status::Over(outcome) = self.status {
                return outcome;
            }
            if self.in_hand().is_none() {
                self.play(Move::Give(pieces.swap_remove(rng.below(pieces.len()))));
            }
            self.play(Move::Place(cells.swap_remove(rng.below(cells.len()))));
        }
    }

    #[inline]
    fn view(&self, _: Seat) -> QuartoView {
        QuartoView {
            cells: self.cells,
            empty: self.empty,
            pool: self.pool,
            in_hand: self.in_hand,
            size: self.options.size as u8,
            squares: self.options.squares.into(),
            reserved: 0,
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        let mix = |word: u64| {
            let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        mix(mix(self.planes.with) ^ (u64::from(self.empty) << 8 | u64::from(self.in_hand)))
    }

    fn move_text(options: QuartoOptions, mv: Move) -> String {
        match mv {
            Move::Place(cell) => cell.to_string(),
            Move::Give(piece) => text::piece_text(options.size, piece).to_owned(),
        }
    }

    fn parse_move(options: QuartoOptions, text: &str) -> Result<Move, RuleError> {
        text::parse_move(options.size, text)
    }

    fn script_view(view: &QuartoView) -> impl Serialize {
        text::script_view(view.into())
    }

    fn drawing_rule(&self) -> Option<&'static str> {
        Some("a full board")
    }

    fn draw(&self, _: Option<Seat>) -> String {
        text::draw(self)
    }
}

/// Nothing is hidden, so a view is a whole position.
impl From<&QuartoView> for Quarto {
    fn from(view: &QuartoView) -> Self {
        let size = if view.size == 2 { Size::Two } else { Size::Four };
        Self::arranged(QuartoOptions { size, squares: view.squares != 0 }, view.cells, view.in_hand)
    }
}
