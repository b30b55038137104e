//! Quarto, in all its variants.

mod board;
mod search;
mod symmetry;

use std::collections::HashSet;

use arena_sdk::games::quarto::{Cell, Piece, Quarto, QuartoOptions, Size};

use crate::rules::{Rules, Solvable};
use crate::search::{Proof, Search};
use crate::value::Value;
use board::{Board, members};
use search::{Variant, width};

/// With so many empty cells no line has three pieces, and only symmetry narrows the game.
const OPENING: u32 = 14;

impl Solvable for Quarto {
    /// Random games tell nothing of an early position.
    const PLAYOUTS: u32 = 0;
    const BOOK_OPENINGS: usize = 5;
    /// Three pieces on the board. There are 150 times as many positions at the next turn.
    const BOOK_DEPTH: usize = 7;

    fn rules(options: QuartoOptions) -> Box<dyn Rules<Self>> {
        let straight = (0..4).flat_map(|at| [0x000f << (4 * at), 0x1111 << at]);
        let lines = straight.chain([0x8421, 0x1248]);
        let blocks = (0..9).map(|at| 0x0033 << (at / 3 * 4 + at % 3));
        match (options.size, options.squares) {
            (Size::Two, _) => Box::new(Variant::<2>::new(&[0x03, 0x30, 0x11, 0x22, 0x21, 0x12], 2)),
            (Size::Four, false) => Box::new(Variant::<2>::new(&Vec::from_iter(lines), 4)),
            (Size::Four, true) => {
                Box::new(Variant::<3>::new(&Vec::from_iter(lines.chain(blocks)), 4))
            }
        }
    }

    fn bundled_book(options: QuartoOptions) -> Option<&'static str> {
        (options == QuartoOptions::default()).then_some(include_str!("../../books/quarto.txt"))
    }

    fn wins_at_once(&self) -> bool {
        self.in_hand().is_some_and(|piece| self.threats().winning_cells(piece) != 0)
    }

    fn moves_left(&self) -> u32 {
        self.empty_cells().count_ones() + self.pool().count_ones()
    }
}

impl<const W: usize> Variant<W> {
    fn board_of(&self, game: &Quarto) -> Board<W> {
        let placed = Cell::each_in(u16::MAX).filter_map(|cell| Some((game.piece_at(cell)?, cell)));
        placed.fold(self.layout.start, |board, (piece, cell)| {
            self.layout.place(&board, piece.index(), cell.index())
        })
    }

    fn distinct_replies(&self, board: &Board<W>, piece: usize) -> usize {
        let boards = members(board.empty).map(|cell| self.layout.place(board, piece, cell));
        let forms = boards
            .flat_map(|next| members(next.pool).map(move |gift| self.form(&next, Some(gift))));
        forms.collect::<HashSet<_>>().len()
    }
}

impl<const W: usize> Rules<Quarto> for Variant<W> {
    fn reaches(&self, game: &Quarto, goal: Value, search: &mut Search) -> Proof {
        let board = self.board_of(game);
        match game.in_hand() {
            None => self.give(&board, goal, search),
            Some(_) if game.wins_at_once() => Ok(true),
            Some(piece) => self.place(&board, piece.index(), board.empty, goal, search),
        }
    }

    fn rank(&self, _: &Quarto, after: &Quarto) -> i32 {
        let board = self.board_of(after);
        match after.in_hand().map(Piece::index) {
            None => 0,
            Some(piece) if board.left >= OPENING => self.distinct_replies(&board, piece) as i32,
            Some(piece) => 256 * width(&board) + self.replies(&board, piece),
        }
    }

    fn class(&self, game: &Quarto) -> u128 {
        self.form(&self.board_of(game), game.in_hand().map(Piece::index))
    }
}
