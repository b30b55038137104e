//! Moves as engines write them.

use arena_games::formats::Pieces;
use arena_games::{GameSpec, Position};

use crate::config::settings::Ranks;

/// How one engine writes the moves of one game.
pub struct Notation {
    start: Box<dyn Position>,
    pub ranks: Ranks,
}

impl Notation {
    pub fn new(game: &GameSpec) -> Self {
        Self { start: game.start(), ranks: Ranks::FromZero }
    }

    pub fn rules(&self) -> &dyn Pieces {
        self.start.as_pieces().expect("the engine's game has been checked")
    }

    /// A move in the arena's notation.
    pub fn own_text(&self, code: u32) -> String {
        self.start.move_text(code)
    }

    pub fn write_move(&self, out: &mut String, code: u32) {
        self.rules().write_uci_move(out, code, self.ranks.lowest());
    }

    pub fn read_move(&self, text: &str) -> Option<u32> {
        self.rules().read_uci_move(text, self.ranks.lowest())
    }

    pub fn is_first_move(&self, text: &str) -> bool {
        self.read_move(text).is_some_and(|code| self.start.legal_moves().contains(&code))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn xiangqi(ranks: Ranks) -> Notation {
        Notation { ranks, ..Notation::new(&"xiangqi".parse().unwrap()) }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_move_reads_back_and_from_zero_is_iccs(from in 0..90_u32, to in 0..90_u32) {
            let code = from << 8 | to;
            for ranks in [Ranks::FromZero, Ranks::FromOne] {
                let (mut text, notation) = (String::new(), xiangqi(ranks));
                notation.write_move(&mut text, code);
                prop_assert_eq!(notation.read_move(&text), Some(code));
                let iccs = notation.start.move_text(code);
                prop_assert_eq!(text == iccs, ranks == Ranks::FromZero);
            }
        }
    }
}
