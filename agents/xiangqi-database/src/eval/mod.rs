//! The positional evaluation.

mod phased;
mod side;
mod weights;

use arena_sdk::games::xiangqi::{Board, Kind};

use side::Side;

/// [`Side::force`] of two whole armies.
const FULL_FORCE: i32 = 16;

/// The value of a quiet position for the side to move.
pub fn evaluate(board: &Board) -> i32 {
    let own = Side::survey(board, board.to_move());
    let other = Side::survey(board, board.to_move().other());
    let lead = own.worth_against(&other) - other.worth_against(&own) + weights::TEMPO;
    let value = lead.blend(own.force() + other.force(), FULL_FORCE);
    value * if value > 0 { prospects(&own, &other) } else { prospects(&other, &own) } / 16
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
        evaluate(&fen.parse().unwrap())
    }

    #[test]
    fn neither_colour_nor_wing_matters() {
        let (mut board, mut rng) = (Board::start(), Rng::new(1));
        for _ in 0..300 {
            let fen = board.to_string();
            let (pieces, side) = fen.split_once(' ').unwrap();
            let rows: Vec<String> =
                pieces.split('/').map(|row| row.chars().rev().collect()).collect();
            let swap_case = |byte: u8| char::from(if byte > b'9' { byte ^ 0x20 } else { byte });
            let turned: String = pieces.bytes().rev().map(swap_case).collect();
            let other_side = if side == "w" { "b" } else { "w" };
            assert_eq!(value(&format!("{} {side}", rows.join("/"))), evaluate(&board), "{fen}");
            assert_eq!(value(&format!("{turned} {other_side}")), evaluate(&board), "{fen}");
            let moves = board.legal_moves();
            board = if moves.is_empty() { Board::start() } else { board.after(rng.pick(&moves)) };
        }
    }

    #[test]
    fn a_chariot_wins_unless_every_guard_is_left() {
        let held = value("2bak4/4a4/4b4/9/9/9/9/9/R8/3K5 w");
        assert!(value("3ak4/4a4/9/9/9/9/9/9/R8/3K5 w") > 3 * held && held > 0);
        assert_eq!(value("4k4/9/9/9/9/9/9/4B4/4A4/3K5 w"), 0);
    }
}
