//! What a seat knows: its view, and the positions that agree with it.

use arrayvec::ArrayVec;

use super::{Bout, Card, Cards, Durak, DurakView, Phase, STOCK_SIZE, Suit};
use crate::{Rng, Seat};

impl DurakView {
    #[inline]
    pub fn hand(&self) -> Cards {
        Cards::from_bits(self.hand)
    }

    #[inline]
    pub fn opponent_known(&self) -> Cards {
        Cards::from_bits(self.opponent_known)
    }

    #[inline]
    pub fn table(&self) -> Cards {
        Cards::from_bits(self.table)
    }

    #[inline]
    pub fn discards(&self) -> Cards {
        Cards::from_bits(self.discards)
    }

    #[inline]
    pub fn trump_card(&self) -> Card {
        Card(self.trump_card)
    }

    #[inline]
    pub fn trump(&self) -> Suit {
        self.trump_card().suit()
    }

    /// What the game waits for.
    ///
    /// ```
    /// use arena_games::durak::Durak;
    /// use arena_games::{Game, Rng, Seat};
    ///
    /// let mut game = Durak::shuffled(&mut Rng::new(1));
    /// game.play(game.legal_moves()[0]);
    /// let view = game.view(Seat::First);
    /// assert_eq!((view.phase().name(), view.table().len()), ("defend", 1));
    /// ```
    #[inline]
    pub fn phase(&self) -> Phase {
        Phase::from_code(self.phase)
    }

    /// The cards that this seat has never seen: the opponent's others, and the face-down stock.
    #[inline]
    pub fn unseen(&self) -> Cards {
        let placed = self.hand() | self.opponent_known() | self.table() | self.discards();
        Cards::ALL - placed - self.trump_card()
    }

    #[inline]
    pub(super) fn bout(&self) -> Bout {
        Bout {
            cards: self.table(),
            attacks: self.attacks,
            defences: self.defences,
            count: self.attack_count,
            limit: self.attack_limit,
        }
    }
}

impl Durak {
    #[inline]
    pub(super) fn seen_by(&self, seat: Seat) -> DurakView {
        let (own, other) = (self.hands[seat.index()], self.hands[seat.other().index()]);
        DurakView {
            hand: own.0,
            hand_shown: (own & self.shown).0,
            opponent_known: (other & self.shown).0,
            table: self.bout.cards.0,
            discards: self.discards.0,
            attacks: self.bout.attacks,
            defences: self.bout.defences,
            attack_count: self.bout.count,
            attack_limit: self.bout.limit,
            trump_card: self.trump_card().code(),
            stock_size: self.stock_size,
            opponent_size: other.len() as u8,
            seat: seat as u8,
            attacker: self.attacker as u8,
            phase: self.phase as u8,
            reserved: [0; 4],
        }
    }

    /// Deals the unseen cards at random to the stock and the opponent.
    pub(super) fn sampled(view: &DurakView, rng: &mut Rng) -> Durak {
        let mut unseen: ArrayVec<Card, { Card::COUNT }> = view.unseen().iter().collect();
        rng.shuffle(&mut unseen);
        let (face_down, held) = unseen.split_at(view.stock_size.saturating_sub(1).into());
        let mut stock = [view.trump_card(); STOCK_SIZE];
        stock[1..=face_down.len()].copy_from_slice(face_down);
        let mut hands = [view.opponent_known() | Cards::from_iter(held.iter().copied()); 2];
        hands[Seat::from_index(view.seat.into()).index()] = view.hand();
        Durak {
            hands,
            shown: view.opponent_known() | Cards::from_bits(view.hand_shown) | view.trump_card(),
            discards: view.discards(),
            bout: view.bout(),
            stock,
            stock_size: view.stock_size,
            attacker: Seat::from_index(view.attacker.into()),
            phase: view.phase(),
        }
    }
}
