//! The values of moves, and their file.
//!
//! A move's value is kept under the board that it leads to, its afterstate (Sutton and Barto,
//! section 6.8), so that two ways to one board share what they learn.

use std::collections::BTreeMap;
use std::path::Path;

use arena_sdk::anyhow::{Context, ensure};
use arena_sdk::games::Game;
use arena_sdk::games::tictactoe::{Cell, TicTacToe};
use arena_sdk::{Result, Seat, StateFile};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::board::{Board, CELLS};

const FILE_NAME: &str = "tictactoe-td.json";
const FILE: StateFile = StateFile::new(FILE_NAME, 1);

/// What a board is worth to the seat that has just moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub value: f64,
    pub updates: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub symmetry: bool,
    pub games: u64,
    entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    symmetry: bool,
    games: u64,
    boards: BTreeMap<String, Entry>,
}

impl Table {
    pub fn new(symmetry: bool) -> Table {
        Table { symmetry, games: 0, entries: vec![Entry::default(); Board::COUNT] }
    }

    pub fn entry(&self, game: TicTacToe, cell: Cell) -> Entry {
        self.entries[self.after(game, cell).0]
    }

    pub fn entry_mut(&mut self, game: TicTacToe, cell: Cell) -> &mut Entry {
        let board = self.after(game, cell);
        &mut self.entries[board.0]
    }

    fn after(&self, mut game: TicTacToe, cell: Cell) -> Board {
        game.play(cell);
        Board::new(game.view(Seat::First), self.symmetry)
    }

    /// The highest value of a legal move, and every move that has it.
    pub fn best(&self, game: TicTacToe) -> (f64, ArrayVec<Cell, CELLS>) {
        let (mut best, mut cells) = (f64::MIN, ArrayVec::new());
        game.each_legal_move(|cell| {
            let value = self.entry(game, cell).value;
            if value > best {
                best = value;
                cells.clear();
            }
            if value == best {
                cells.push(cell);
            }
        });
        (best, cells)
    }

    /// The boards that have been updated.
    pub fn known(&self) -> impl Iterator<Item = (Board, Entry)> {
        let entries = self.entries.iter().enumerate().map(|(at, &entry)| (Board(at), entry));
        entries.filter(|(_, entry)| *entry != Entry::default())
    }

    pub fn save(&self, dir: &Path) -> Result<()> {
        let boards = self.known().map(|(board, entry)| (board.text(), entry)).collect();
        FILE.save(dir, &Saved { symmetry: self.symmetry, games: self.games, boards })
    }

    /// `None` if nothing was saved in `dir`.
    pub fn load(dir: &Path) -> Result<Option<Table>> {
        let table = FILE.load(dir)?.map(Table::restored).transpose();
        table.with_context(|| {
            format!("{FILE_NAME} in the state folder is damaged: restore or remove it")
        })
    }

    fn restored(saved: Saved) -> Result<Table> {
        let mut table = Table { games: saved.games, ..Table::new(saved.symmetry) };
        for (text, entry) in saved.boards {
            let board = Board::parse(&text).with_context(|| format!("{text:?} is not a board"))?;
            ensure!(entry.value.abs() <= 1.0, "the board {text} has a value outside -1 to 1");
            table.entries[board.0] = entry;
        }
        Ok(table)
    }
}
