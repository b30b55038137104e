//! Durak's plain yardstick: always the cheapest legal card.

use arena_sdk::anyhow::Context;
use arena_sdk::games::durak::{Durak, Move, Suit};
use arena_sdk::{Agent, NoSettings, Result, Setup, Turn};

struct Greedy;

/// Plain cards by rank, then trumps by rank, and `take` or `done` only for want of a card.
fn cheapest(legal: impl Iterator<Item = Move>, trump: Suit) -> Option<Move> {
    legal.min_by_key(|&mv| (mv.card().is_none_or(|card| card.suit() == trump), mv))
}

impl Agent for Greedy {
    type Game = Durak;
    type Settings = NoSettings;
    const NAME: &str = "durak-greedy";
    const ABOUT: &str = "Always plays its cheapest legal card";

    fn new(_: NoSettings, _: &Setup) -> Result<Self> {
        Ok(Greedy)
    }

    fn choose(&mut self, turn: &mut Turn<Durak>) -> Result<Move> {
        cheapest(turn.legal(), turn.view().trump()).context("there is no legal move")
    }
}

arena_sdk::export_agent!(Greedy);

#[cfg(test)]
mod tests {
    use arena_sdk::games::durak::Card;

    #[test]
    fn plain_cards_go_before_trumps_and_any_card_before_giving_up() {
        let spades = "6s".parse::<Card>().unwrap().suit();
        for (legal, expected) in
            [("6s Ah Kd", "Kd"), ("As 7s take", "7s"), ("done As", "As"), ("take", "take")]
        {
            let legal = legal.split(' ').map(|text| text.parse().unwrap());
            assert_eq!(super::cheapest(legal, spades).unwrap().to_string(), expected);
        }
    }
}
