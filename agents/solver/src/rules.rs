//! What the solver needs of a game, and whole turns: in Quarto a turn is two moves.

use arena_sdk::anyhow::ensure;
use arena_sdk::games::Game;
use arena_sdk::{Result, Seat, Status};
use arrayvec::ArrayVec;

use crate::search::{Proof, Search};
use crate::value::Value;

pub trait Solvable: Game + Copy + PartialEq {
    /// Random games for each turn, to rank turns that search has not told apart.
    const PLAYOUTS: u32;
    /// The bundled book covers every opening of up to so many moves.
    const BOOK_OPENINGS: usize;
    /// It follows the solver's own play for at most so many moves.
    const BOOK_DEPTH: usize;

    fn rules(options: Self::Options) -> Box<dyn Rules<Self>>;

    fn bundled_book(options: Self::Options) -> Option<&'static str>;

    /// Whether the seat to move has a move that wins.
    fn wins_at_once(&self) -> bool;

    /// The most moves that the game can still last.
    fn moves_left(&self) -> u32;
}

/// The search of one variant.
pub trait Rules<G> {
    /// Whether the seat to move reaches `goal`, a draw or a win, in a game that is not over.
    fn reaches(&self, game: &G, goal: Value, search: &mut Search) -> Proof;

    /// The turn with the lowest rank is tried first.
    fn rank(&self, before: &G, after: &G) -> i32;

    /// A number that two positions share only if a symmetry turns one into the other.
    fn class(&self, game: &G) -> u128;
}

/// A seat's moves until the other seat must move, or the game ends.
#[derive(Clone)]
pub struct WholeTurn<G: Game> {
    pub moves: ArrayVec<G::Move, 2>,
    pub after: G,
    pub seat: Seat,
}

impl<G: Solvable> WholeTurn<G> {
    /// Every legal turn.
    pub fn all(game: &G) -> Vec<Self> {
        let mut turns = Vec::new();
        if let Status::ToMove(seat) = game.status() {
            Self { moves: ArrayVec::new(), after: *game, seat }.complete(&mut turns);
        }
        turns
    }

    fn complete(self, turns: &mut Vec<Self>) {
        if self.after.status() != Status::ToMove(self.seat) {
            return turns.push(self);
        }
        self.after.each_legal_move(|mv| {
            let mut longer = self.clone();
            longer.moves.push(mv);
            longer.after.play(mv);
            longer.complete(turns);
        });
    }

    /// The mover's result, if the turn ends the game or lets the opponent win at once.
    pub fn plain_result(&self) -> Option<Value> {
        match self.after.status() {
            Status::Over(outcome) => Some(Value::of(outcome, self.seat)),
            Status::ToMove(_) => self.after.wins_at_once().then_some(Value::Loss),
        }
    }
}

pub fn moves_text<G: Game>(options: G::Options, moves: &[G::Move]) -> String {
    moves.iter().map(|&mv| G::move_text(options, mv)).collect::<Vec<_>>().join(" ")
}

/// Plays a move that a person or a file has written.
pub fn play_text<G: Game>(game: &mut G, options: G::Options, text: &str) -> Result<G::Move> {
    let mv = G::parse_move(options, text)?;
    ensure!(game.is_legal(mv), "`{text}` is not legal here:\n{}", game.draw(None).trim_end());
    game.play(mv);
    Ok(mv)
}
