use std::fmt::Debug;

use arrayvec::ArrayVec;
use bytemuck::Pod;
use serde::Serialize;
use serde_json::Value;

use crate::{Options, Outcome, Rng, RuleError, Seat, Status};

/// No position of any game has more legal moves.
pub const MAX_LEGAL_MOVES: usize = 384;

/// The legal moves of a position, on the stack.
pub type MoveList<M> = ArrayVec<M, MAX_LEGAL_MOVES>;

/// What a game declares about itself.
#[derive(Debug, PartialEq, Eq)]
pub struct Facts {
    /// Lower-case letters and digits. Users may add case, `-`, `_` and spaces.
    pub name: &'static str,
    /// The name in a sentence or a heading.
    pub title: &'static str,
    /// One line for `arena list`.
    pub summary: &'static str,
    /// What players call the two seats.
    pub seat_names: [&'static str; 2],
    /// Whether the game starts from a deal that the seats see only in part.
    pub hidden: bool,
}

/// A move's number in the plugin ABI and in stored games. Released codes never change.
pub trait MoveCode: Copy + Debug + PartialEq + Send + Sync + 'static {
    fn code(self) -> u32;

    /// `None` if no position could have such a move. Never panics.
    fn from_code(code: u32) -> Option<Self>;
}

/// A position of a game, with all the history that its rules need.
///
/// Nothing allocates between the start of a game and its end, except to make text.
pub trait Game: Clone + Send + Sync + 'static {
    const FACTS: &'static Facts;

    type Options: Options;
    type Move: MoveCode;
    /// What one seat knows. Its layout is part of the plugin ABI.
    type View: Pod + Debug;

    /// The usual starting position. A dealt game starts from one fixed deal.
    fn start(options: Self::Options) -> Self;

    /// A shuffled starting position as text, in a game that has one.
    fn deal(_rng: &mut Rng) -> Option<String> {
        None
    }

    /// Reads a starting position, and refuses an impossible one with the reason.
    fn from_position(options: Self::Options, text: &str) -> Result<Self, RuleError>;

    /// A full position that agrees with `view`, with whatever is hidden drawn uniformly.
    /// History that a view leaves out, such as earlier positions, starts empty.
    fn from_view(view: &Self::View, rng: &mut Rng) -> Self;

    fn status(&self) -> Status;

    /// Visits each legal move once, in a fixed order. A finished game has none.
    fn each_legal_move(&self, visit: impl FnMut(Self::Move));

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    fn view(&self, seat: Seat) -> Self::View;

    /// A hash of the position and the seat to move, for transposition tables.
    fn key(&self) -> u64;

    /// A move in the game's notation.
    fn move_text(options: Self::Options, mv: Self::Move) -> String;

    /// Reads a move in any letter case. It need not be legal.
    fn parse_move(options: Self::Options, text: &str) -> Result<Self::Move, RuleError>;

    /// A view as scripts receive it. A struct of its own is written far quicker than a `Value`.
    fn script_view(view: &Self::View) -> impl Serialize;

    fn view_json(view: &Self::View) -> Value {
        serde_json::json!(Self::script_view(view))
    }

    /// The position for a terminal, as `viewer` sees it, or with nothing hidden.
    fn draw(&self, viewer: Option<Seat>) -> String;

    fn legal_moves(&self) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        self.each_legal_move(|mv| moves.push(mv));
        moves
    }

    fn is_legal(&self, mv: Self::Move) -> bool {
        let mut found = false;
        self.each_legal_move(|legal| found |= legal == mv);
        found
    }

    /// Plays uniformly random legal moves to the end.
    fn play_out(&mut self, rng: &mut Rng) -> Outcome {
        let mut moves = MoveList::new();
        loop {
            if let Status::Over(outcome) = self.status() {
                return outcome;
            }
            moves.clear();
            self.each_legal_move(|mv| moves.push(mv));
            self.play(rng.pick(&moves));
        }
    }

    /// The number of lines of exactly `depth` moves from here.
    fn perft(&self, depth: u32) -> u64 {
        let mut nodes = u64::from(depth == 0);
        match depth {
            0 => {}
            1 => self.each_legal_move(|_| nodes += 1),
            _ => self.each_legal_move(|mv| {
                let mut next = self.clone();
                next.play(mv);
                nodes += next.perft(depth - 1);
            }),
        }
        nodes
    }
}
