//! Othello. A move's code is `8 * row + column` from `a1`, or 64 to pass.

mod board;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt::Display;

use arena_game_sdk::{Cell, Chance, Draw, Facts, Game, Key, Moves, NoOptions, Picture, Seats};
use serde::{Serialize, Serializer};

const PASS: u32 = 64;

/// Each cell's two letters, by its code.
const CELL_NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                          a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";

#[derive(Clone)]
struct Othello {
    /// Black's and White's.
    discs: [u64; 2],
    turn: usize,
    /// Where the seat whose turn it is may place a disc.
    placements: u64,
}

impl Othello {
    fn new(discs: [u64; 2], turn: usize) -> Self {
        Self { discs, turn, placements: board::placements(discs[turn], discs[1 - turn]) }
    }

    fn owner(&self, cell: usize) -> Option<usize> {
        self.discs.iter().position(|discs| discs >> cell & 1 == 1)
    }
}

impl Game for Othello {
    const NAME: &str = "othello";
    type Options = NoOptions;

    fn facts(_: &NoOptions) -> Result<Facts, String> {
        let about = "Flip the discs that you enclose, and end with more of them";
        Ok(Facts::new(2).title("Othello").about(about).seat_names(["Black", "White"]))
    }

    fn start(_: &NoOptions, _: &mut Chance) -> Self {
        Self::new([1 << 28 | 1 << 35, 1 << 27 | 1 << 36], 0)
    }

    fn to_move(&self) -> Seats {
        let (own, other) = (self.discs[self.turn], self.discs[1 - self.turn]);
        let is_over = self.placements == 0 && board::placements(other, own) == 0;
        if is_over { Seats::NONE } else { Seats::one(self.turn) }
    }

    fn legal(&self, _: usize, moves: &mut Moves) {
        let mut left = self.placements;
        // With no bit set this gives 64, which is the pass.
        loop {
            moves.push(left.trailing_zeros());
            left &= left.wrapping_sub(1);
            if left == 0 {
                break;
            }
        }
    }

    fn play(&mut self, seat: usize, code: u32, _: &mut Chance) {
        let mut discs = self.discs;
        if code != PASS {
            let flipped = board::flips(discs[seat], discs[1 - seat], 1 << code);
            discs[seat] |= flipped | 1 << code;
            discs[1 - seat] ^= flipped;
        }
        *self = Self::new(discs, 1 - seat);
    }

    fn view(&self, _: usize) -> impl Serialize {
        let mark = |cell: usize| b".xo"[self.owner(cell).map_or(0, |seat| seat + 1)];
        let row = |row: usize| Row(std::array::from_fn(|column| mark(8 * row + column)));
        View { board: std::array::from_fn(row) }
    }

    fn returns(&self) -> Vec<f64> {
        match self.discs[0].count_ones().cmp(&self.discs[1].count_ones()) {
            Ordering::Greater => vec![1.0, -1.0],
            Ordering::Equal => vec![0.0, 0.0],
            Ordering::Less => vec![-1.0, 1.0],
        }
    }

    fn move_text(_: &NoOptions, code: u32) -> impl Display {
        let start = 2 * code as usize;
        CELL_NAMES.get(start..start + 2).unwrap_or("pass")
    }
}

#[derive(Serialize)]
struct View {
    board: [Row; 8],
}

struct Row([u8; 8]);

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(&self.0).unwrap_or_default())
    }
}

impl Key for Othello {
    fn key(&self) -> u64 {
        let mixed = |bits: u64| Chance::new(bits).next_u64();
        mixed(mixed(self.discs[0]) ^ self.discs[1]) ^ self.turn as u64
    }
}

impl Draw for Othello {
    fn draw(&self, _: Option<usize>) -> Picture {
        let cell = |cell: usize| match self.owner(cell) {
            Some(0) => Cell::disc("x", "black"),
            Some(_) => Cell::disc("o", "white"),
            None => Cell::default(),
        };
        let row = |row: usize| (8 * row..8 * row + 8).map(move |at| cell(at).on("seagreen"));
        let [black, white] = self.discs.map(u64::count_ones);
        let caption = format!("Black {black}, White {white}");
        Picture::grid((0..8).map(row)).rows(1..=8).columns('a'..='h').caption(caption)
    }
}

arena_game_sdk::export_game!(Othello);
