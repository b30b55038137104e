//! The positional evaluation.

mod phased;
mod side;
mod weights;

use arena_sdk::games::xiangqi::{Board, Kind, Move};

use side::{Side, activity};

/// [`Side::force`] of two whole armies.
const FULL_FORCE: i32 = 16;

/// Both sides' material and placement, kept up to date move by move.
#[derive(Clone, Copy)]
pub struct Balance([Side; 2]);

impl Balance {
    pub fn of(board: &Board) -> Balance {
        let mut sides = [Side::default(); 2];
        for (square, piece) in board.occupied().filter_map(|at| Some((at, board.piece(at)?))) {
            sides[piece.seat.index()].update(piece, square, 1);
        }
        Balance(sides)
    }

    /// Follows `mv`, which is about to be played on `board`.
    #[inline]
    pub fn play(&mut self, board: &Board, mv: Move) {
        if let Some(mover) = board.piece(mv.from()) {
            self.0[mover.seat.index()].update(mover, mv.from(), -1);
            self.0[mover.seat.index()].update(mover, mv.to(), 1);
        }
        if let Some(captured) = board.piece(mv.to()) {
            self.0[captured.seat.index()].update(captured, mv.to(), -1);
        }
    }

    /// The value of a quiet position for the side to move.
    pub fn evaluate(&self, board: &Board) -> i32 {
        let seat = board.to_move();
        let (own, other) = (&self.0[seat.index()], &self.0[seat.other().index()]);
        let lead = own.worth_against(other) + activity(board, seat) + weights::TEMPO
            - (other.worth_against(own) + activity(board, seat.other()));
        let value = lead.blend(own.force() + other.force(), FULL_FORCE);
        value * if value > 0 { prospects(own, other) } else { prospects(other, own) } / 16
    }
}

/// How many sixteenths of its lead a side can hope to use. Guards hold many endings.
fn prospects(leader: &Side, defender: &Side) -> i32 {
    let soldiers = leader.count(Kind::Soldier);
    let defence = defender.guards() + 2 * defender.force();
    let has = |kind| leader.count(kind) > 0;
    match (leader.force(), soldiers) {
        (0, 0) => 0,
        (0, 1) if defence >= 1 => 2,
        (0, 2) if defence >= 3 => 4,
        (1, 0) if has(Kind::Cannon) && !has(Kind::Advisor) => 1,
        (1, 0) if defence >= 2 => 2,
        (1, 1) if defence >= 4 => 6,
        (2, 0) if has(Kind::Chariot) && defence >= 4 => 4,
        (_, 0) if leader.force() <= defender.force() => 8,
        _ => 16,
    }
}

#[cfg(test)]
mod tests {
    use arena_sdk::Rng;

    use super::*;

    fn value(fen: &str) -> i32 {
        let board = fen.parse().unwrap();
        Balance::of(&board).evaluate(&board)
    }

    #[test]
    fn a_running_balance_equals_that_of_the_mirrored_and_the_turned_board() {
        let (mut board, mut rng) = (Board::start(), Rng::new(1));
        let mut balance = Balance::of(&board);
        while !board.legal_moves().is_empty() && board.occupied().count() > 8 {
            let fen = board.to_string();
            let (pieces, side) = fen.split_once(' ').unwrap();
            let rows: Vec<String> =
                pieces.split('/').map(|row| row.chars().rev().collect()).collect();
            let swap_case = |byte: u8| char::from(if byte > b'9' { byte ^ 0x20 } else { byte });
            let turned: String = pieces.bytes().rev().map(swap_case).collect();
            let other_side = if side == "w" { "b" } else { "w" };
            assert_eq!(
                value(&format!("{} {side}", rows.join("/"))),
                balance.evaluate(&board),
                "{fen}"
            );
            assert_eq!(value(&format!("{turned} {other_side}")), balance.evaluate(&board), "{fen}");
            let mv = rng.pick(&board.legal_moves());
            balance.play(&board, mv);
            board.play(mv);
        }
    }

    #[test]
    fn a_chariot_wins_unless_every_guard_is_left() {
        let held = value("2bak4/4a4/4b4/9/9/9/9/9/R8/3K5 w");
        assert!(value("3ak4/4a4/9/9/9/9/9/9/R8/3K5 w") > 3 * held && held > 0);
        assert_eq!(value("4k4/9/9/9/9/9/9/4B4/4A4/3K5 w"), 0);
    }
}
