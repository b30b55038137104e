//! Connect Four. A position is six rows of `x`, `o` and `.`, from the top, between slashes.

mod view;

use std::collections::HashSet;

use serde::Serialize;

pub use view::ConnectFourView;

use crate::{Facts, Game, MoveCode, NoOptions, Outcome, Rng, RuleError, Seat, Status};

const COLUMNS: u8 = 7;
const ROWS: u8 = 6;
/// A spare bit above each column keeps lines from running into the next.
const STRIDE: u8 = ROWS + 1;
const BOTTOM_ROW: u64 = ((1 << (STRIDE * COLUMNS)) - 1) / ((1 << STRIDE) - 1);
const FIRST_COLUMN: u64 = (1 << ROWS) - 1;
const BOARD: u64 = BOTTOM_ROW * FIRST_COLUMN;

/// One of the seven columns, which is also the move that drops a disc into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Column(u8);

impl Column {
    /// The column at `index`, from 0 on the left to 6.
    #[inline]
    pub fn new(index: usize) -> Option<Column> {
        (index < COLUMNS.into()).then_some(Column(index as u8))
    }

    #[inline]
    fn all() -> impl Iterator<Item = Column> {
        (0..COLUMNS).map(Column)
    }

    #[inline]
    fn cells(self) -> u64 {
        FIRST_COLUMN << (STRIDE * self.0)
    }

    fn cell(self, row: u8) -> u64 {
        self.cells() & BOTTOM_ROW << row
    }
}

impl MoveCode for Column {
    #[inline]
    fn code(self) -> u32 {
        self.0.into()
    }

    #[inline]
    fn from_code(code: u32) -> Option<Self> {
        Column::new(code as usize)
    }
}

/// A Connect Four position.
///
/// ```
/// use arena_games::connect4::ConnectFour;
/// use arena_games::{Game, NoOptions};
///
/// assert_eq!(ConnectFour::start(NoOptions).perft(3), 343);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    discs: [u64; 2],
    status: Status,
}

impl ConnectFour {
    /// The seat whose disc lies in `column` at `row`, from 0 at the bottom.
    ///
    /// ```
    /// use arena_games::connect4::{Column, ConnectFour};
    /// use arena_games::{Game, NoOptions, Seat};
    ///
    /// let (mut game, middle) = (ConnectFour::start(NoOptions), Column::new(3).unwrap());
    /// game.play(middle);
    /// game.play(middle);
    /// assert_eq!([1, 2].map(|row| game.owner(middle, row)), [Some(Seat::Second), None]);
    /// ```
    pub fn owner(&self, column: Column, row: u8) -> Option<Seat> {
        let cell = column.cell(row.min(ROWS));
        Seat::BOTH.into_iter().find(|seat| self.discs[seat.index()] & cell != 0)
    }

    #[inline]
    fn after(discs: [u64; 2], mover: Seat) -> Self {
        let status = match (has_four(discs[mover.index()]), discs[0] | discs[1]) {
            (true, _) => Status::Over(Outcome::won_by(mover)),
            (false, BOARD) => Status::Over(Outcome::Draw),
            (false, _) => Status::ToMove(mover.other()),
        };
        Self { discs, status }
    }

    /// The cells on which a disc can land.
    #[inline]
    fn landings(&self) -> u64 {
        let lowest_empty = ((self.discs[0] | self.discs[1]) + BOTTOM_ROW) & BOARD;
        self.status.to_move().map_or(0, |_| lowest_empty)
    }

    fn rows(&self) -> impl Iterator<Item = String> {
        (0..ROWS).rev().map(|row| {
            let symbol = |seat: Seat| Self::FACTS.seat_names[seat.index()];
            Column::all().map(|column| self.owner(column, row).map_or(".", symbol)).collect()
        })
    }
}

#[inline]
fn has_four(discs: u64) -> bool {
    let runs = [1, STRIDE - 1, STRIDE, STRIDE + 1].map(|step| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step)
    });
    runs != [0; 4]
}

fn last_mover(discs: [u64; 2]) -> Seat {
    Seat::from_index((discs[0] | discs[1]).count_ones() as usize + 1)
}

/// Whether the discs can be taken back in turn, with no four in a row before the last.
fn is_reachable(discs: [u64; 2], dead_ends: &mut HashSet<[u64; 2]>) -> bool {
    let (all, last) = (discs[0] | discs[1], last_mover(discs).index());
    let uncovered = discs[last] & !(all >> 1);
    let take_back = |column: Column| {
        let mut before = discs;
        before[last] ^= uncovered & column.cells();
        (before != discs && !before.into_iter().any(has_four)).then_some(before)
    };
    all == 0
        || dead_ends.insert(discs)
            && Column::all().filter_map(take_back).any(|before| is_reachable(before, dead_ends))
}

impl Game for ConnectFour {
    const FACTS: &'static Facts = &Facts {
        name: "connect4",
        title: "Connect Four",
        summary: "Drop discs into seven columns to get four in a row",
        seat_names: ["x", "o"],
        hidden: false,
    };

    type Options = NoOptions;
    type Move = Column;
    type View = ConnectFourView;

    fn start(_: NoOptions) -> Self {
        Self::after([0, 0], Seat::Second)
    }

    fn from_position(_: NoOptions, text: &str) -> Result<Self, RuleError> {
        let lower = text.to_lowercase();
        let rows: Vec<&str> = lower.rsplit('/').map(str::trim).collect();
        let is_row = |row: &&str| row.len() == 7 && row.chars().all(|c| "xo.".contains(c));
        if rows.len() > ROWS.into() || !rows.iter().all(is_row) {
            return Err(RuleError::new(format!(
                "`{text}` is not a board: write up to six rows of seven x, o and `.` from the \
                 top, such as ...o.../..xx..."
            )));
        }
        let discs = ['x', 'o'].map(|symbol| {
            let in_row = |(text, row): (&&str, u8)| -> u64 {
                text.match_indices(symbol).map(|(at, _)| Column(at as u8).cell(row)).sum()
            };
            rows.iter().zip(0..).map(in_row).sum::<u64>()
        });
        let all = discs[0] | discs[1];
        if all & (all + BOTTOM_ROW) != 0 {
            return Err(RuleError::new("a disc lies above an empty cell: let it fall"));
        }
        if !is_reachable(discs, &mut HashSet::new()) {
            return Err(RuleError::new(
                "no game leads to this board: x starts, turns alternate, and four in a row ends it",
            ));
        }
        Ok(Self::after(discs, last_mover(discs)))
    }

    fn from_view(view: &ConnectFourView, _: &mut Rng) -> Self {
        Self::after(view.discs, last_mover(view.discs))
    }

    #[inline]
    fn status(&self) -> Status {
        self.status
    }

    #[inline]
    fn each_legal_move(&self, visit: impl FnMut(Column)) {
        Column::all().filter(|&column| self.is_legal(column)).for_each(visit);
    }

    #[inline]
    fn is_legal(&self, column: Column) -> bool {
        self.landings() & column.cells() != 0
    }

    #[inline]
    fn play(&mut self, column: Column) {
        if let Status::ToMove(mover) = self.status {
            let mut discs = self.discs;
            discs[mover.index()] |= self.landings() & column.cells();
            *self = Self::after(discs, mover);
        }
    }

    #[inline]
    fn view(&self, _: Seat) -> ConnectFourView {
        ConnectFourView { discs: self.discs }
    }

    #[inline]
    fn key(&self) -> u64 {
        // In each column the sum is unique: its top bit gives the height, the rest the first seat.
        let columns = self.discs[0] + (self.discs[0] | self.discs[1]) + BOTTOM_ROW;
        let mixed = columns.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    }

    fn move_text(_: NoOptions, column: Column) -> String {
        char::from(b'1' + column.0).into()
    }

    fn parse_move(options: NoOptions, text: &str) -> Result<Column, RuleError> {
        Column::all().find(|&column| Self::move_text(options, column) == text).ok_or_else(|| {
            RuleError::new(format!("`{text}` is not a column: columns are 1 to 7, from the left"))
        })
    }

    fn script_view(view: &ConnectFourView) -> impl Serialize {
        #[derive(Serialize)]
        struct Shown {
            board: Vec<String>,
        }
        Shown { board: Self::after(view.discs, last_mover(view.discs)).rows().collect() }
    }

    fn drawing_rule(&self) -> Option<&'static str> {
        Some("a full board")
    }

    fn draw(&self, _: Option<Seat>) -> String {
        let spaced = |row: String| row.to_uppercase().chars().flat_map(|c| [' ', c]).collect();
        let rows: Vec<String> = self.rows().chain(["1234567".to_owned()]).map(spaced).collect();
        rows.join("\n") + "\n"
    }
}
