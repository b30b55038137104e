//! Xiangqi. A position is FEN, and a move is ICCS with ranks 0 to 9: `h2e2`.
//!
//! [`Xiangqi`] is a game with the history that its rules need. [`Board`] is the position alone.

mod attack;
mod board;
mod fen;
mod formats;
mod generate;
mod geometry;
mod history;
mod moves;
pub mod notation;
mod piece;
mod repetition;
mod square;
mod view;

use serde::Serialize;

pub use attack::Safety;
pub use board::Board;
pub use fen::START_FEN;
pub use geometry::between;
pub use moves::{Move, Moves};
pub use piece::{Kind, Piece};
pub use repetition::rule_on_cycle;
pub use square::{Square, SquareSet};
pub use view::XiangqiView;

use crate::formats::Pieces;
use crate::{Facts, Game, NoOptions, Outcome, Rng, RuleError, Seat, Status};
use fen::Counters;
use history::History;

/// So many plies without a capture draw the game.
pub const QUIET_PLY_LIMIT: u16 = 120;

const SEAT_NAMES: [&str; 2] = ["red", "black"];

/// A game of xiangqi.
///
/// ```
/// use arena_games::xiangqi::Xiangqi;
/// use arena_games::{Game, NoOptions};
///
/// let mut game = Xiangqi::start(NoOptions);
/// game.play("h2e2".parse()?);
/// assert_eq!(game.fen(), "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1");
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Xiangqi {
    board: Board,
    counters: Counters,
    history: History,
    /// Listed once for each position, which settles both its status and what may be played.
    legal: Moves,
    status: Status,
}

impl Xiangqi {
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn fen(&self) -> String {
        fen::write(&self.board, self.counters)
    }

    /// Plies since the last capture, those that the starting FEN counted included.
    pub fn quiet_plies(&self) -> u16 {
        self.counters.quiet_plies
    }

    /// FEN's move number, which grows after each move of Black.
    pub fn move_number(&self) -> u16 {
        self.counters.move_number
    }

    /// The moves since the last capture or the start, each with the key of the board before it.
    pub fn history(&self) -> impl Iterator<Item = (u64, Move)> {
        self.history.keys().iter().copied().zip(self.history.moves().iter().copied())
    }

    fn new(board: Board, counters: Counters, history: History) -> Xiangqi {
        let status = Status::ToMove(board.to_move());
        let mut game = Xiangqi { board, counters, history, legal: Moves::default(), status };
        game.settle();
        game
    }

    #[inline]
    fn settle(&mut self) {
        self.board.write_legal_moves(&mut self.legal);
        let outcome = if self.legal.is_empty() {
            Outcome::won_by(self.board.to_move().other())
        } else if let Some(cycle) = self.history.since_first_of_three(self.board.key()) {
            rule_on_cycle(&self.board, cycle)
        } else if self.counters.quiet_plies >= QUIET_PLY_LIMIT {
            Outcome::Draw
        } else {
            self.status = Status::ToMove(self.board.to_move());
            return;
        };
        (self.status, self.legal) = (Status::Over(outcome), Moves::default());
    }
}

/// All of a view but its history.
fn unpack(view: &XiangqiView) -> (Board, Counters) {
    let mut board = Board::empty(Seat::from_index(view.to_move.into()));
    for (square, cell) in Square::all().zip(view.board) {
        if let Some(piece) = Piece::from_cell(cell) {
            board.put(piece, square);
        }
    }
    (board, Counters { quiet_plies: view.quiet_plies, move_number: view.move_number })
}

impl Game for Xiangqi {
    const FACTS: &'static Facts = &Facts {
        name: "xiangqi",
        title: "Xiangqi",
        summary: "Chinese chess, with the WXF's rules on perpetual check and chase",
        seat_names: SEAT_NAMES,
        hidden: false,
    };

    type Options = NoOptions;
    type Move = Move;
    type View = XiangqiView;

    fn start(_: NoOptions) -> Self {
        Self::new(Board::start(), Counters::default(), History::EMPTY)
    }

    fn from_position(_: NoOptions, text: &str) -> Result<Self, RuleError> {
        fen::read(text).map(|(board, counters)| Self::new(board, counters, History::EMPTY))
    }

    fn from_view(view: &XiangqiView, _: &mut Rng) -> Self {
        let (mut board, counters) = unpack(view);
        let moves = view.history.iter().take(view.history_len.into()).map(|&code| Move(code));
        for mv in moves.clone().rev() {
            board.play(mv.reversed());
        }
        let mut history = History::EMPTY;
        for mv in moves {
            history.push(board.key(), mv);
            board.play(mv);
        }
        Self::new(board, counters, history)
    }

    #[inline]
    fn status(&self) -> Status {
        self.status
    }

    #[inline]
    fn each_legal_move(&self, visit: impl FnMut(Move)) {
        self.legal.iter().copied().for_each(visit);
    }

    #[inline]
    fn list_legal(&self, room: &mut [u32; crate::MAX_LEGAL_MOVES]) -> usize {
        self.legal.list(room)
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        self.legal.has(mv)
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let Status::ToMove(mover) = self.status else { return };
        self.history.push(self.board.key(), mv);
        self.counters.quiet_plies += 1;
        self.counters.move_number = self.counters.move_number.saturating_add(mover.index() as u16);
        if self.board.play(mv).is_some() {
            self.history.clear();
            self.counters.quiet_plies = 0;
        }
        self.settle();
    }

    #[inline]
    fn view(&self, _: Seat) -> XiangqiView {
        XiangqiView {
            board: self.board.cells(),
            to_move: self.board.to_move() as u8,
            history_len: self.history.moves().len() as u8,
            quiet_plies: self.counters.quiet_plies,
            move_number: self.counters.move_number,
            history: self.history.codes(),
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.board.key()
    }

    fn move_text(_: NoOptions, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(_: NoOptions, text: &str) -> Result<Move, RuleError> {
        text.parse()
    }

    fn script_view(view: &XiangqiView) -> impl Serialize {
        #[derive(Serialize)]
        struct Shown {
            fen: String,
            board: [String; 10],
            to_move: u8,
            in_check: bool,
            quiet_plies: u16,
        }
        let (board, counters) = unpack(view);
        Shown {
            fen: fen::write(&board, counters),
            board: board.rows(),
            to_move: view.to_move,
            in_check: board.in_check(),
            quiet_plies: view.quiet_plies,
        }
    }

    fn draw(&self, _: Option<Seat>) -> String {
        let mut text = String::new();
        for (rank, row) in (0..10).rev().zip(self.board.rows()) {
            let points: String = row.chars().flat_map(|letter| [' ', letter]).collect();
            text += &format!("{rank} {points}\n");
            if rank == 5 {
                text += "   ~~~~~~~~~~~~~~~~~\n";
            }
        }
        text + "   a b c d e f g h i\n"
    }

    fn as_pieces(&self) -> Option<&dyn Pieces> {
        Some(self)
    }

    /// Counted without the repetition and no-capture rules.
    fn perft(&self, depth: u32) -> u64 {
        self.board.perft(depth)
    }
}
