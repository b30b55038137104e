use super::{Card, Cards};
use crate::{Rng, RuleError};

/// All the cards in the order of the deal.
pub(super) type Deck = [Card; Card::COUNT];

pub(super) fn shuffled(rng: &mut Rng) -> Deck {
    let mut deck = std::array::from_fn(|code| Card(code as u8));
    rng.shuffle(&mut deck);
    deck
}

pub(super) fn write(deck: &Deck) -> String {
    let mut text = String::with_capacity(3 * Card::COUNT);
    for card in deck {
        let [rank, suit] = card.letters();
        text.push(rank);
        text.push(suit);
        text.push(' ');
    }
    text.pop();
    text
}

pub(super) fn read(text: &str) -> Result<Deck, RuleError> {
    let (mut deck, mut dealt) = ([Card(0); Card::COUNT], Cards::NONE);
    let words = text.as_bytes().split(|&byte| byte.is_ascii_whitespace() || byte == b',');
    for (place, word) in words.filter(|word| !word.is_empty()).enumerate() {
        let card = Card::read(word).map_or_else(|| String::from_utf8_lossy(word).parse(), Ok)?;
        // A 37th card is always a repeat, so `place` stays within the deck.
        if dealt.contains(card) {
            return Err(RuleError::new(format!(
                "`{card}` is in the deck twice: a position lists each of the 36 cards once"
            )));
        }
        dealt |= card;
        deck[place] = card;
    }
    if dealt != Cards::ALL {
        return Err(RuleError::new(format!(
            "a position lists all 36 cards in the order of the deal, and this one lacks {}",
            Cards::ALL - dealt
        )));
    }
    Ok(deck)
}
