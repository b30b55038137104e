//! Connect Four.

mod board;
mod order;
mod pairing;
mod search;

use arena_sdk::Seat;
use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::{Game, NoOptions};

use crate::rules::{Rules, Solvable};
use crate::search::{Proof, Search};
use crate::value::Value;
use board::{Board, threats};

impl Solvable for ConnectFour {
    const PLAYOUTS: u32 = 500;
    const BOOK_OPENINGS: usize = 4;
    const BOOK_DEPTH: usize = 42;

    fn rules(_: NoOptions) -> Box<dyn Rules<Self>> {
        Box::new(Bitboards)
    }

    fn bundled_book(_: NoOptions) -> Option<&'static str> {
        Some(include_str!("../../books/connect4.txt"))
    }

    fn wins_at_once(&self) -> bool {
        let board = board_of(self);
        threats(board.own, board.playable()) != 0
    }

    fn moves_left(&self) -> u32 {
        board_of(self).empty().count_ones()
    }
}

struct Bitboards;

impl Rules<ConnectFour> for Bitboards {
    fn reaches(&self, game: &ConnectFour, goal: Value, search: &mut Search) -> Proof {
        search::reaches(board_of(game), goal, search)
    }

    fn rank(&self, before: &ConnectFour, after: &ConnectFour) -> i32 {
        let after = board_of(after);
        -order::promise(board_of(before), after, threats(after.other, after.empty()))
    }

    fn class(&self, game: &ConnectFour) -> u128 {
        board_of(game).canonical_key().into()
    }
}

fn board_of(game: &ConnectFour) -> Board {
    Board::new(game.view(Seat::First).discs)
}

#[cfg(test)]
mod tests {
    use arena_sdk::Rng;

    use super::*;
    use crate::tests::plain::{PlainSearch, quiet_position};

    #[test]
    fn what_following_up_promises_plain_search_confirms() {
        let (mut rng, mut plain) = (Rng::new(1), PlainSearch::default());
        // For the second seat a draw and a win, and for the first a win.
        for (discs, goal) in [(26, Value::Draw), (26, Value::Win), (27, Value::Win)] {
            let positions = std::iter::repeat_with(|| quiet_position(NoOptions, discs, &mut rng));
            let promised = positions.take(20_000).filter(|game| {
                let board = board_of(game);
                pairing::follower_reaches(board, threats(board.other, board.empty()), goal)
            });
            let promised: Vec<ConnectFour> = promised.take(150).collect();
            assert_eq!(promised.len(), 150);
            for game in promised {
                assert!(-plain.value(&game) >= goal, "{goal}\n{}", game.draw(None));
            }
        }
    }
}
