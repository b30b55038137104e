//! How a genome plays, and so how fit it is.
//!
//! A sensible player takes a win, and gives none while it can help it. Among the moves that are
//! left, it follows its genome's order.

use arena_sdk::games::Game;
use arena_sdk::games::quarto::{Cell, Move, Piece, Quarto};
use arena_sdk::{Seat, Status};

use crate::genome::Genome;

/// The plan's first piece that can be given without losing at once.
#[inline]
fn safe_gift(plan: &Genome, game: &Quarto) -> Option<Piece> {
    let safe = game.pool() & !game.threats().winning_pieces();
    (safe != 0).then(|| plan.pieces().find(|piece| safe & piece.bit() != 0))?
}

/// The plan's first cell that leaves a safe gift, with the position after both moves.
#[inline]
fn safe_turn(plan: &Genome, game: &Quarto) -> Option<(Cell, Quarto)> {
    plan.cells().filter(|cell| game.empty_cells() & cell.bit() != 0).find_map(|cell| {
        let mut next = *game;
        next.play(Move::Place(cell));
        next.play(Move::Give(safe_gift(plan, &next)?));
        Some((cell, next))
    })
}

fn winning_cell(plan: &Genome, game: &Quarto) -> Option<Cell> {
    let winning = game.threats().winning_cells(game.in_hand()?);
    plan.cells().find(|cell| winning & cell.bit() != 0)
}

/// The moves with which `plan` begins: a cell if a piece is in hand, then a piece if play goes on.
/// `game` is the position that the plan was made for.
pub fn first_turn(plan: &Genome, mut game: Quarto) -> Vec<Move> {
    let mut moves = Vec::with_capacity(2);
    if game.in_hand().is_some() {
        let sensible = winning_cell(plan, &game).or_else(|| Some(safe_turn(plan, &game)?.0));
        moves.extend(sensible.or(plan.cells().next()).map(Move::Place));
        game.play(moves[0]);
    }
    if game.status().to_move().is_some() {
        moves.extend(safe_gift(plan, &game).or(plan.pieces().next()).map(Move::Give));
    }
    moves
}

/// The mover's reward when two plans play on from a safe gift, the mover's plan first.
fn play_on(mut plans: [&Genome; 2], mut game: Quarto) -> i32 {
    let mut side = 1;
    while let Some((_, next)) = safe_turn(plans[0], &game) {
        (game, plans, side) = (next, [plans[1], plans[0]], -side);
    }
    // With no safe gift, either the board is full or the opponent gets a winning piece.
    if game.pool() == 0 { 0 } else { -side }
}

/// The score of `plan`, from 0 to 1, in one game against each opponent. `seat` is to move.
pub fn fitness(plan: &Genome, mut game: Quarto, seat: Seat, opponents: &[Genome]) -> f64 {
    first_turn(plan, game).into_iter().for_each(|mv| game.play(mv));
    let reward = match game.status() {
        Status::Over(outcome) => outcome.reward(seat).into(),
        Status::ToMove(_) if winning_cell(plan, &game).is_some() => -1.0,
        Status::ToMove(_) => {
            let lost: i32 = opponents.iter().map(|opponent| play_on([opponent, plan], game)).sum();
            -f64::from(lost) / opponents.len() as f64
        }
    };
    0.5 + 0.5 * reward
}

#[cfg(test)]
mod tests {
    use arena_sdk::Rng;

    use super::*;

    #[test]
    fn fitness_assumes_that_the_opponent_takes_a_win() {
        let mut rng = Rng::new(1);
        for (position, seat, beginning, score) in [
            ("..../..../..../135. 0111", Seat::First, "d1", 1.0),
            // A row of round pieces and a row of square ones: every gift wins.
            ("024./..../..../135.", Seat::First, "", 0.0),
        ] {
            let game = Quarto::from_position(Default::default(), position).unwrap();
            for _ in 0..20 {
                let [plan, opponent] = [Genome::of(&game); 2].map(|plan| plan.shuffled(&mut rng));
                let first = Quarto::move_text(game.options(), first_turn(&plan, game)[0]);
                assert!(first.starts_with(beginning));
                assert_eq!(fitness(&plan, game, seat, &[opponent]), score);
            }
        }
    }
}
