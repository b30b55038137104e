//! What a move wins or loses if both sides go on capturing on its point.

use arena_sdk::games::xiangqi::{Board, Kind, Move, Square, SquareSet};

/// In the order of [`Kind::ALL`].
const WORTH: [i32; 7] = [5000, 150, 150, 430, 1000, 450, 80];

const CHEAPEST_FIRST: [Kind; 7] = [
    Kind::Soldier,
    Kind::Advisor,
    Kind::Elephant,
    Kind::Horse,
    Kind::Cannon,
    Kind::Chariot,
    Kind::General,
];

/// The rough worth of the piece on `square`, or 0.
pub fn worth(board: &Board, square: Square) -> i32 {
    board.piece(square).map_or(0, |piece| WORTH[piece.kind.index()])
}

/// Whether the exchange that `mv` starts gains at least `threshold`. Pins are ignored.
pub fn gains(board: &Board, mv: Move, threshold: i32) -> bool {
    // For the side that captured last: how far it is above what it needs, and what it risks.
    let mut surplus = worth(board, mv.to()) - threshold;
    let mut at_risk = worth(board, mv.from());
    let mut occupied = board.occupied() ^ SquareSet::of(mv.from());
    let mut capturer = board.to_move();
    while surplus >= 0 {
        if surplus >= at_risk {
            return capturer == board.to_move();
        }
        let replies = board.attackers(mv.to(), capturer.other(), occupied);
        let cheapest = |kind| (replies & board.of_kind(kind)).next();
        let Some(from) = CHEAPEST_FIRST.into_iter().find_map(cheapest) else {
            return capturer == board.to_move();
        };
        (surplus, at_risk) = (at_risk - surplus - 1, worth(board, from));
        occupied ^= SquareSet::of(from);
        capturer = capturer.other();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exchange_is_played_out_with_its_screens() {
        for (fen, gain) in [
            ("3k5/9/9/9/n8/9/9/9/9/R3K4 w", 430),
            ("r2k5/9/9/9/n8/9/9/9/9/R3K4 w", 430 - 1000),
            ("c2k5/9/9/9/n8/9/9/9/9/R3K4 w", 430),
            ("c2k5/9/b8/9/n8/9/9/9/9/R3K4 w", 430 - 1000),
            ("c2k5/9/b8/9/n7R/9/9/9/9/R3K4 w", 430 - 1000 + 450),
        ] {
            let (board, mv) = (fen.parse().unwrap(), "a0a5".parse().unwrap());
            assert!(gains(&board, mv, gain) && !gains(&board, mv, gain + 1), "{fen}");
        }
    }
}
