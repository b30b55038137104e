//! How a genome plays, and so how fit it is.
//!
//! A sensible player takes a win, and gives none while it can help it. Among the moves that are
//! left, it follows its genome's order.

use arena_sdk::games::Game;
use arena_sdk::games::quarto::{Cell, Move, Piece, Quarto};
use arena_sdk::{Outcome, Seat, Status};

use crate::genome::Genome;

/// The pieces that can be given without losing at once.
fn safe_pieces(game: &Quarto) -> u16 {
    game.pool() & !game.threats().winning_pieces()
}

/// Chooses the cell for `piece`, and tells which pieces are safe to give after it.
fn placement(plan: &Genome, game: &Quarto, piece: Piece) -> (Cell, u16) {
    let winning = game.threats().winning_cells(piece);
    let allowed = if winning == 0 { game.empty_cells() } else { winning };
    let mut options = plan.cells().filter(|cell| allowed & cell.bit() != 0).map(|cell| {
        let mut next = *game;
        next.play(Move::Place(cell));
        (cell, safe_pieces(&next))
    });
    let first = options.next().expect("a piece in hand has a cell");
    if first.1 != 0 { first } else { options.find(|&(_, safe)| safe != 0).unwrap_or(first) }
}

/// Plays the rest of the mover's turn, and tells `hear` each move.
fn play_turn(plan: &Genome, game: &mut Quarto, hear: &mut impl FnMut(Move)) {
    let safe = match game.in_hand() {
        None => safe_pieces(game),
        Some(piece) => {
            let (cell, safe) = placement(plan, game, piece);
            game.play(Move::Place(cell));
            hear(Move::Place(cell));
            safe
        }
    };
    let allowed = if safe == 0 { game.pool() } else { safe };
    let gift = plan.pieces().find(|piece| allowed & piece.bit() != 0);
    if let (Some(piece), Status::ToMove(_)) = (gift, game.status()) {
        game.play(Move::Give(piece));
        hear(Move::Give(piece));
    }
}

/// The moves with which `plan` begins: a cell if a piece is in hand, then a piece if play goes on.
pub fn first_turn(plan: &Genome, mut game: Quarto) -> Vec<Move> {
    let mut moves = Vec::new();
    play_turn(plan, &mut game, &mut |mv| moves.push(mv));
    moves
}

/// The score of `plan`, from 0 to 1, in one game against each opponent. `seat` is to move.
pub fn fitness(plan: &Genome, mut game: Quarto, seat: Seat, opponents: &[Genome]) -> f64 {
    play_turn(plan, &mut game, &mut |_| {});
    let finish = |opponent| -> Outcome {
        let mut game = game;
        loop {
            match game.status() {
                Status::Over(outcome) => return outcome,
                Status::ToMove(mover) => {
                    play_turn(if mover == seat { plan } else { opponent }, &mut game, &mut |_| {});
                }
            }
        }
    };
    let reward: i32 = opponents.iter().map(|opponent| finish(opponent).reward(seat)).sum();
    0.5 + 0.5 * f64::from(reward) / opponents.len() as f64
}
