//! Tic-tac-toe. A position is nine of `x`, `o` and `.`, row by row: `x.o/.x./...`.

mod view;

use serde::Serialize;

pub use view::TicTacToeView;

use crate::{Facts, Game, MoveCode, NoOptions, Outcome, Rng, RuleError, Seat, Status};

const ALL_CELLS: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const SYMBOLS: [char; 2] = ['x', 'o'];

static HAS_LINE: [bool; 512] = {
    let mut table = [false; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let (marks, line) = (index / LINES.len(), LINES[index % LINES.len()]);
        table[marks] |= marks as u16 & line == line;
        index += 1;
    }
    table
};

/// One of the nine cells, which is also the move that marks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// The cell at `index`, from 0 to 8, row by row.
    #[inline]
    pub fn new(index: usize) -> Option<Cell> {
        (index < 9).then_some(Cell(index as u8))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl MoveCode for Cell {
    #[inline]
    fn code(self) -> u32 {
        self.0.into()
    }

    #[inline]
    fn from_code(code: u32) -> Option<Self> {
        Cell::new(code as usize)
    }
}

/// A tic-tac-toe position.
///
/// ```
/// use arena_games::tictactoe::TicTacToe;
/// use arena_games::{Game, NoOptions};
///
/// assert_eq!(TicTacToe::start(NoOptions).perft(2), 72);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    marks: [u16; 2],
    status: Status,
}

impl TicTacToe {
    /// The seat that has marked `cell`.
    ///
    /// ```
    /// use arena_games::tictactoe::{Cell, TicTacToe};
    /// use arena_games::{Game, NoOptions, Seat};
    ///
    /// let game = TicTacToe::from_position(NoOptions, "x.o/.../...")?;
    /// assert_eq!(game.owner(Cell::new(2).unwrap()), Some(Seat::Second));
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    pub fn owner(&self, cell: Cell) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.marks[seat.index()] >> cell.0 & 1 == 1)
    }

    fn with_marks(marks: [u16; 2]) -> Self {
        let last = if marks[0].count_ones() > marks[1].count_ones() { 0 } else { 1 };
        Self { marks, status: status_after(marks, Seat::from_index(last)) }
    }

    #[inline]
    fn free_cells(&self) -> u16 {
        match self.status {
            Status::ToMove(_) => ALL_CELLS & !(self.marks[0] | self.marks[1]),
            Status::Over(_) => 0,
        }
    }

    fn symbol(&self, index: u8) -> Option<char> {
        self.owner(Cell(index)).map(|seat| SYMBOLS[seat.index()])
    }
}

#[inline]
fn has_line(marks: u16) -> bool {
    HAS_LINE[usize::from(marks & ALL_CELLS)]
}

#[inline]
fn status_after(marks: [u16; 2], mover: Seat) -> Status {
    if has_line(marks[mover.index()]) {
        Status::Over(Outcome::won_by(mover))
    } else if marks[0] | marks[1] == ALL_CELLS {
        Status::Over(Outcome::Draw)
    } else {
        Status::ToMove(mover.other())
    }
}

impl Game for TicTacToe {
    const FACTS: &'static Facts = &Facts {
        name: "tictactoe",
        title: "Tic-tac-toe",
        summary: "Three in a row on a 3x3 board",
        seat_names: ["x", "o"],
        hidden: false,
    };

    type Options = NoOptions;
    type Move = Cell;
    type View = TicTacToeView;

    fn start(_: NoOptions) -> Self {
        Self::with_marks([0, 0])
    }

    fn from_position(_: NoOptions, text: &str) -> Result<Self, RuleError> {
        let cells = text.to_lowercase().replace(['/', ' '], "");
        if cells.len() != 9 || cells.contains(|c| !"xo.".contains(c)) {
            return Err(RuleError::new(format!(
                "`{text}` is not a board: write nine of x, o and `.`, such as x.o/.x./..."
            )));
        }
        let marks = SYMBOLS.map(|s| cells.match_indices(s).map(|(at, _)| 1u16 << at).sum::<u16>());
        let lead = marks[0].count_ones().wrapping_sub(marks[1].count_ones());
        if lead > 1 {
            return Err(RuleError::new("x moves first, so it has as many marks as o, or one more"));
        }
        if has_line(marks[lead as usize]) {
            return Err(RuleError::new("this board goes on after three in a row"));
        }
        Ok(Self::with_marks(marks))
    }

    fn from_view(view: &TicTacToeView, _: &mut Rng) -> Self {
        Self::with_marks(view.marks)
    }

    #[inline]
    fn status(&self) -> Status {
        self.status
    }

    #[inline]
    fn each_legal_move(&self, mut visit: impl FnMut(Cell)) {
        let mut free = self.free_cells();
        while free != 0 {
            visit(Cell(free.trailing_zeros() as u8));
            free &= free - 1;
        }
    }

    #[inline]
    fn list_legal(&self, room: &mut [u32; crate::MAX_LEGAL_MOVES]) -> usize {
        crate::bits::list_row(self.free_cells().into(), 0, room)
    }

    #[inline]
    fn is_legal(&self, cell: Cell) -> bool {
        self.free_cells() >> cell.0 & 1 == 1
    }

    #[inline]
    fn play(&mut self, cell: Cell) {
        if let Status::ToMove(mover) = self.status {
            // Both seats' marks in one word: a load that spans a narrower store would stall.
            let [first, second] = self.marks.map(u32::from);
            let both = first | second << 16 | 1 << (cell.0 + 16 * mover as u8);
            self.marks = [both as u16, (both >> 16) as u16];
            self.status = status_after(self.marks, mover);
        }
    }

    #[inline]
    fn view(&self, _: Seat) -> TicTacToeView {
        TicTacToeView { marks: self.marks }
    }

    fn key(&self) -> u64 {
        (u64::from(self.marks[0]) << 9 | u64::from(self.marks[1]))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn move_text(_: NoOptions, cell: Cell) -> String {
        (cell.0 + 1).to_string()
    }

    fn parse_move(_: NoOptions, text: &str) -> Result<Cell, RuleError> {
        match text.as_bytes() {
            [digit @ b'1'..=b'9'] => Ok(Cell(digit - b'1')),
            _ => {
                Err(RuleError::new(format!("`{text}` is not a cell: cells are 1 to 9, row by row")))
            }
        }
    }

    fn script_view(view: &TicTacToeView) -> impl Serialize {
        #[derive(Serialize)]
        struct Shown {
            board: String,
        }
        let game = Self::with_marks(view.marks);
        Shown { board: (0..9).map(|index| game.symbol(index).unwrap_or('.')).collect() }
    }

    fn drawing_rule(&self) -> Option<&'static str> {
        Some("a full board")
    }

    fn draw(&self, _: Option<Seat>) -> String {
        let label = |index: u8| {
            self.symbol(index).map_or(char::from(b'1' + index), |mark| mark.to_ascii_uppercase())
        };
        [0, 3, 6]
            .map(|at| format!(" {} | {} | {}\n", label(at), label(at + 1), label(at + 2)))
            .join("---+---+---\n")
    }
}
