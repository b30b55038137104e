use super::{Card, Cards, HAND_SIZE};

const NO_CARD: u8 = 255;

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Phase {
    /// The attacker opens a bout with any card.
    Lead = 0,
    /// The defender beats the last attack or takes.
    Defend = 1,
    /// Every attack is beaten. The attacker adds a card or is done.
    Add = 2,
    /// The defender has said `take`. The attacker adds a card or is done.
    PileOn = 3,
    Over = 4,
}

impl Phase {
    #[inline]
    pub(super) fn from_code(code: u8) -> Phase {
        let phases = [Phase::Lead, Phase::Defend, Phase::Add, Phase::PileOn];
        phases.get(usize::from(code)).copied().unwrap_or(Phase::Over)
    }

    /// The name in the JSON view.
    pub fn name(self) -> &'static str {
        ["lead", "defend", "add", "pile-on", "over"][self as usize]
    }
}

/// The cards on the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bout {
    pub cards: Cards,
    pub attacks: [u8; HAND_SIZE],
    pub defences: [u8; HAND_SIZE],
    pub count: u8,
    pub limit: u8,
}

impl Bout {
    /// An empty table before a defender who holds `hand`.
    #[inline]
    pub fn against(hand: Cards) -> Bout {
        Bout {
            cards: Cards::NONE,
            attacks: [NO_CARD; HAND_SIZE],
            defences: [NO_CARD; HAND_SIZE],
            count: 0,
            limit: hand.len().min(HAND_SIZE) as u8,
        }
    }

    #[inline]
    pub fn attack(&mut self, card: Card) {
        self.attacks[usize::from(self.count)] = card.code();
        self.count += 1;
        self.cards |= card;
    }

    #[inline]
    pub fn defend(&mut self, card: Card) {
        self.defences[usize::from(self.count) - 1] = card.code();
        self.cards |= card;
    }

    /// Panics on an empty table.
    #[inline]
    pub fn last_attack(&self) -> Card {
        Card(self.attacks[usize::from(self.count) - 1])
    }

    /// The cards that the attacker may add, if it holds them.
    #[inline]
    pub fn addable(&self) -> Cards {
        if self.count < self.limit { self.cards.of_same_ranks() } else { Cards::NONE }
    }

    /// Each attack, with the card that beat it.
    pub fn pairs(self) -> impl Iterator<Item = (Card, Option<Card>)> {
        let pairs = self.attacks.into_iter().zip(self.defences).take(self.count.into());
        pairs.map(|(attack, defence)| (Card(attack), (defence != NO_CARD).then_some(Card(defence))))
    }
}
