//! Chess and Chess960, on `cozy-chess`. A position is FEN, and a move is UCI's: `e2e4`.

mod fen;
mod formats;
mod legal;
mod moves;
mod rules;
mod sliders;
mod view;

use arrayvec::ArrayVec;
use cozy_chess::{Board, BoardBuilder, CastleRights, Color, File, Piece, Rank, Square};
use serde::Serialize;
use serde_json::Value;

pub use moves::Move;
pub use view::ChessView;

use crate::formats::Pieces;
use crate::{Facts, Game, Options, Outcome, Rng, RuleError, Seat, Status};
use legal::Legal;

/// So many plies without a capture or a pawn move draw the game.
pub const QUIET_PLY_LIMIT: u16 = 100;

const SEAT_NAMES: [&str; 2] = ["white", "black"];
const NO_FILE: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChessOptions {
    /// Each deal is one of the 960 starts, and a king castles by moving onto its rook.
    pub chess960: bool,
}

impl Options for ChessOptions {
    fn entries(&self) -> Vec<(&'static str, Value)> {
        vec![("chess960", self.chess960.into())]
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError> {
        let refuse =
            |_| RuleError::new(format!("chess's `{name}` is true or false, not `{value}`"));
        self.chess960 = value.parse().map_err(refuse)?;
        Ok(())
    }
}

/// A game of chess.
///
/// ```
/// use arena_games::Game;
/// use arena_games::chess::{Chess, ChessOptions};
///
/// let mut game = Chess::start(ChessOptions::default());
/// game.play("e2e4".parse()?);
/// assert_eq!(game.fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone)]
pub struct Chess {
    board: Board,
    chess960: bool,
    /// The positions that can still come again: each one's key, and the move that left it.
    keys: ArrayVec<u64, { QUIET_PLY_LIMIT as usize }>,
    moves: [u16; QUIET_PLY_LIMIT as usize],
    /// Even where a rule has drawn the game.
    legal: Legal,
    status: Status,
}

impl Chess {
    /// Its castling rights are as in X-FEN, and it names an en passant square only if that is legal.
    pub fn fen(&self) -> String {
        fen::write(&self.board, false)
    }

    pub fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    fn new(board: Board, chess960: bool) -> Self {
        let (keys, moves) = (ArrayVec::new(), [0; QUIET_PLY_LIMIT as usize]);
        let (legal, status) = (Legal::NONE, Status::ToMove(Seat::First));
        let mut game = Self { board, chess960, keys, moves, legal, status };
        game.settle();
        game
    }

    #[inline]
    fn mover(&self) -> Seat {
        Seat::from_index(self.board.side_to_move() as usize)
    }

    #[inline]
    fn settle(&mut self) {
        self.legal.fill(&self.board, self.chess960);
        let over = self.ruling().map(|(outcome, _)| Status::Over(outcome));
        self.status = over.unwrap_or(Status::ToMove(self.mover()));
    }

    /// The outcome, if the game is over, and the rule that ends it.
    #[inline]
    fn ruling(&self) -> Option<(Outcome, &'static str)> {
        let key = self.board.hash_without_ep();
        let rule = if self.legal.codes().is_empty() {
            if self.in_check() {
                return Some((Outcome::won_by(self.mover().other()), "checkmate"));
            }
            "stalemate"
        } else if !Color::ALL.iter().any(|&side| rules::can_mate(&self.board, side)) {
            "insufficient material"
        } else if self
            .keys
            .iter()
            .rev()
            .skip(1)
            .step_by(2)
            .filter(|&&earlier| earlier == key)
            .count()
            >= 2
        {
            "threefold repetition"
        } else if u16::from(self.board.halfmove_clock()) >= QUIET_PLY_LIMIT {
            "the fifty-move rule"
        } else {
            return None;
        };
        Some((Outcome::Draw, rule))
    }

    fn castling(&self) -> [u8; 4] {
        let [white, black] = Color::ALL.map(|side| self.board.castle_rights(side));
        [white.short, white.long, black.short, black.long].map(file_code)
    }
}

fn file_code(file: Option<File>) -> u8 {
    file.map_or(NO_FILE, |file| file as u8)
}

/// All of a view but its history.
fn unpack(view: &ChessView) -> BoardBuilder {
    let file = |code: u8| File::try_index(code.into());
    let side_to_move = Color::index(view.to_move.into());
    let rights = |at: usize| CastleRights {
        short: file(view.castling[at]),
        long: file(view.castling[at + 1]),
    };
    let piece = |cell: u8| {
        Piece::try_index(usize::from(cell & 7))
            .zip(Color::try_index(usize::from(cell >> 3).wrapping_sub(1)))
    };
    BoardBuilder {
        board: view.board.map(piece),
        side_to_move,
        castle_rights: [rights(0), rights(2)],
        en_passant: file(view.en_passant)
            .map(|file| Square::new(file, Rank::Sixth.relative_to(side_to_move))),
        halfmove_clock: view.quiet_plies as u8,
        fullmove_number: view.move_number,
    }
}

/// From the top, in FEN's letters, with `.` for an empty square.
fn rows(view: &ChessView) -> [String; 8] {
    let letter = |&cell: &u8| char::from(b"........PNBRQK..pnbrqk"[usize::from(cell)]);
    std::array::from_fn(|row| view.board[56 - 8 * row..][..8].iter().map(letter).collect())
}

impl Game for Chess {
    const FACTS: &'static Facts = &Facts {
        name: "chess",
        title: "Chess",
        summary: "Chess and Chess960, with every draw declared at once",
        seat_names: SEAT_NAMES,
        hidden: false,
    };

    type Options = ChessOptions;
    type Move = Move;
    type View = ChessView;

    fn start(options: ChessOptions) -> Self {
        Self::new(Board::startpos(), options.chess960)
    }

    fn deal_with(options: ChessOptions, rng: &mut Rng) -> Option<String> {
        let start = || Board::chess960_startpos(rng.below(960) as u32);
        options.chess960.then(start).map(|board| fen::write(&board, false))
    }

    fn from_position(options: ChessOptions, text: &str) -> Result<Self, RuleError> {
        Ok(Self::new(fen::read(text, options.chess960)?, options.chess960))
    }

    fn from_view(view: &ChessView, _: &mut Rng) -> Self {
        let mut setup = unpack(view);
        let moves = view.history[..view.history_len.into()].iter().map(|&code| Move(code));
        for mv in moves.clone().rev() {
            setup.board.swap(mv.from(), mv.to());
            setup.side_to_move = !setup.side_to_move;
            setup.halfmove_clock -= 1;
            setup.fullmove_number -= setup.side_to_move as u16;
        }
        let board = setup.build().expect("a view holds a legal position");
        let mut game = Self::new(board, view.chess960 != 0);
        moves.for_each(|mv| game.play(mv));
        game
    }

    #[inline]
    fn status(&self) -> Status {
        self.status
    }

    #[inline]
    fn each_legal_move(&self, mut visit: impl FnMut(Move)) {
        if self.status.outcome().is_none() {
            self.legal.codes().iter().for_each(|&code| visit(Move(code)));
        }
    }

    #[inline]
    fn list_legal(&self, room: &mut [u32; crate::MAX_LEGAL_MOVES]) -> usize {
        if self.status.outcome().is_none() { self.legal.list(room) } else { 0 }
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        self.status.outcome().is_none() && self.legal.has(mv)
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        if self.status.outcome().is_some() {
            return;
        }
        let (key, castling) = (self.board.hash_without_ep(), self.castling());
        let had_en_passant = rules::en_passant(&self.board).is_some();
        self.board.play_unchecked(mv.on(&self.board, self.chess960));
        if self.board.halfmove_clock() == 0 || had_en_passant || self.castling() != castling {
            self.moves[..self.keys.len()].fill(0);
            self.keys.clear();
        } else {
            self.moves[self.keys.len()] = mv.0;
            self.keys.push(key);
        }
        self.settle();
    }

    fn view(&self, _: Seat) -> ChessView {
        let mut board = [0; 64];
        for (side, piece) in Color::ALL.into_iter().flat_map(|side| Piece::ALL.map(|it| (side, it)))
        {
            for square in self.board.colored_pieces(side, piece) {
                board[square as usize] = (8 << side as u8) + piece as u8;
            }
        }
        ChessView {
            board,
            castling: self.castling(),
            en_passant: file_code(rules::en_passant(&self.board)),
            to_move: self.mover() as u8,
            chess960: self.chess960.into(),
            history_len: self.keys.len() as u8,
            quiet_plies: self.board.halfmove_clock().into(),
            move_number: self.board.fullmove_number(),
            history: self.moves,
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        rules::key(&self.board)
    }

    fn move_text(_: ChessOptions, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(_: ChessOptions, text: &str) -> Result<Move, RuleError> {
        text.parse()
    }

    fn script_view(view: &ChessView) -> impl Serialize {
        #[derive(Serialize)]
        struct Shown {
            fen: String,
            board: [String; 8],
            to_move: u8,
            in_check: bool,
            quiet_plies: u16,
            chess960: bool,
        }
        let board = unpack(view).build().expect("a view holds a legal position");
        Shown {
            fen: fen::write(&board, false),
            board: rows(view),
            to_move: view.to_move,
            in_check: !board.checkers().is_empty(),
            quiet_plies: view.quiet_plies,
            chess960: view.chess960 != 0,
        }
    }

    fn draw(&self, _: Option<Seat>) -> String {
        let mut text = String::new();
        for (rank, row) in (1..=8).rev().zip(rows(&self.view(Seat::First))) {
            let squares: String = row.chars().flat_map(|letter| [' ', letter]).collect();
            text += &format!("{rank} {squares}\n");
        }
        text + "   a b c d e f g h\n"
    }

    fn as_pieces(&self) -> Option<&dyn Pieces> {
        Some(self)
    }

    /// Counted without the rules that draw, as the published counts are.
    fn perft(&self, depth: u32) -> u64 {
        rules::perft(&self.board, depth)
    }
}
