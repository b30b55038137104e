//! Durak's rules, split into what both seats know and what is hidden.
//!
//! The built-in game keeps its hands private and deals them uniformly. A search must set them
//! itself, and replay a game without them. The tests hold the two to the same rules.

use arena_sdk::Rng;
use arena_sdk::games::durak::{DurakView, HAND_SIZE, Phase};

use crate::cards::{ALL, CARDS, DONE, Set, TAKE, bit, draw, each};
use crate::cards::{higher_in_suit, same_ranks, suit_of};

const HAND: u8 = HAND_SIZE as u8;
const STOCK: usize = CARDS - 2 * HAND_SIZE;

/// All that both seats know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Public {
    /// The cards of each hand that the other seat has seen.
    pub shown: [Set; 2],
    pub table: Set,
    pub discards: Set,
    pub sizes: [u8; 2],
    pub stock: u8,
    pub trump_card: u8,
    /// 0 on an empty table.
    pub last_attack: u8,
    /// How many more attacks this bout may hold.
    pub room: u8,
    pub attacker: u8,
    pub phase: Phase,
}

impl Public {
    pub fn start(trump_card: u8, attacker: u8) -> Public {
        Public {
            shown: [0; 2],
            table: 0,
            discards: 0,
            sizes: [HAND; 2],
            stock: STOCK as u8,
            trump_card,
            last_attack: 0,
            room: HAND,
            attacker,
            phase: Phase::Lead,
        }
    }

    pub fn of(view: &DurakView) -> Public {
        let seat = usize::from(view.seat);
        Public {
            shown: by_seat(seat, view.hand_shown, view.opponent_known),
            table: view.table,
            discards: view.discards,
            sizes: by_seat(seat, view.hand.count_ones() as u8, view.opponent_size),
            stock: view.stock_size,
            trump_card: view.trump_card,
            last_attack: view.attacks[..view.attack_count.into()].last().copied().unwrap_or(0),
            room: view.attack_limit - view.attack_count,
            attacker: view.attacker,
            phase: view.phase(),
        }
    }

    pub fn trumps(&self) -> Set {
        suit_of(self.trump_card)
    }

    pub fn mover(&self) -> usize {
        usize::from(self.attacker ^ u8::from(self.phase == Phase::Defend)) & 1
    }

    /// With no card face down, each seat can work out the other's hand.
    pub fn is_open(&self) -> bool {
        self.stock <= 1
    }

    /// How many of a seat's cards the other has not seen.
    pub fn hidden(&self, seat: usize) -> u32 {
        u32::from(self.sizes[seat]) - self.shown[seat].count_ones()
    }

    /// The cards that the holder of `hand` has never seen.
    pub fn unseen(&self, hand: Set) -> Set {
        let placed = self.shown[0] | self.shown[1] | self.table | self.discards;
        ALL & !(hand | placed | bit(self.trump_card))
    }

    /// The moves of a mover who holds `hand`.
    pub fn legal(&self, hand: Set) -> Set {
        match self.phase {
            Phase::Lead => hand,
            Phase::Defend => {
                let other_trumps = self.trumps() & !suit_of(self.last_attack);
                hand & (higher_in_suit(self.last_attack) | other_trumps) | bit(TAKE)
            }
            Phase::Add | Phase::PileOn if self.room == 0 => bit(DONE),
            Phase::Add | Phase::PileOn => hand & same_ranks(self.table) | bit(DONE),
            Phase::Over => 0,
        }
    }

    /// 1, 0 or -1 for `seat`, once the game is over.
    pub fn reward(&self, seat: usize) -> i8 {
        i8::from(self.sizes[seat] == 0) - i8::from(self.sizes[1 - seat] == 0)
    }

    #[inline]
    pub fn play(&mut self, mv: u8) {
        match mv {
            TAKE => self.phase = Phase::PileOn,
            DONE => self.end_bout(),
            card => self.play_card(card),
        }
    }

    fn play_card(&mut self, card: u8) {
        let mover = self.mover();
        self.sizes[mover] -= 1;
        self.shown[mover] &= !bit(card);
        self.table |= bit(card);
        if self.phase == Phase::Defend {
            self.phase = Phase::Add;
            return;
        }
        self.last_attack = card;
        self.room -= 1;
        if self.phase != Phase::PileOn {
            self.phase = Phase::Defend;
        }
    }

    fn end_bout(&mut self) {
        let (attacker, defender) = (self.mover(), 1 - self.mover());
        if self.phase == Phase::PileOn {
            self.shown[defender] |= self.table;
            self.sizes[defender] += self.table.count_ones() as u8;
        } else {
            self.discards |= self.table;
            self.attacker ^= 1;
        }
        for seat in [attacker, defender] {
            let drawn = HAND.saturating_sub(self.sizes[seat]).min(self.stock);
            self.sizes[seat] += drawn;
            self.stock -= drawn;
            if drawn > 0 && self.stock == 0 {
                self.shown[seat] |= bit(self.trump_card);
            }
        }
        (self.table, self.last_attack) = (0, 0);
        self.room = self.sizes[usize::from(self.attacker ^ 1)].min(HAND);
        self.phase = if self.sizes.contains(&0) { Phase::Over } else { Phase::Lead };
    }
}

/// A game with every card in its place.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub public: Public,
    pub hands: [Set; 2],
    /// From the bottom up, so the face-up card is first.
    stock: [u8; STOCK],
}

impl Position {
    /// A new game in which seat 0 leads.
    pub fn shuffled(rng: &mut Rng) -> Position {
        let public = Public::start(rng.below(CARDS) as u8, 0);
        let hand = draw(public.unseen(0), HAND.into(), rng);
        let other = draw(public.unseen(hand), HAND.into(), rng);
        Position::dealt(&public, hand, other, rng)
    }

    /// The mover holds `hand`, and the other seat `hidden` beside its shown cards. The rest is
    /// shuffled into the stock.
    pub fn dealt(public: &Public, hand: Set, hidden: Set, rng: &mut Rng) -> Position {
        let mut stock = [public.trump_card; STOCK];
        let face_down = &mut stock[1..usize::from(public.stock).max(1)];
        for (place, card) in face_down.iter_mut().zip(each(public.unseen(hand | hidden))) {
            *place = card;
        }
        rng.shuffle(face_down);
        let mover = public.mover();
        let hands = by_seat(mover, hand, public.shown[1 - mover] | hidden);
        Position { public: *public, hands, stock }
    }

    #[cfg(test)]
    pub fn stock(&self) -> &[u8] {
        &self.stock[..self.public.stock.into()]
    }

    /// The mover's cards.
    pub fn hand(&self) -> Set {
        self.hands[self.public.mover()]
    }

    pub fn legal(&self) -> Set {
        self.public.legal(self.hand())
    }

    #[inline]
    pub fn play(&mut self, mv: u8) {
        let (mover, mut top) = (self.public.mover(), usize::from(self.public.stock));
        self.hands[mover] &= !bit(mv);
        if mv == DONE && self.public.phase == Phase::PileOn {
            self.hands[1 - mover] |= self.public.table;
        }
        self.public.play(mv);
        if top == usize::from(self.public.stock) {
            return;
        }
        for seat in [mover, 1 - mover] {
            for _ in self.hands[seat].count_ones()..self.public.sizes[seat].into() {
                top -= 1;
                self.hands[seat] |= bit(self.stock[top]);
            }
        }
    }

    pub fn after(mut self, mv: u8) -> Position {
        self.play(mv);
        self
    }
}

fn by_seat<T>(seat: usize, own: T, other: T) -> [T; 2] {
    if seat == 0 { [own, other] } else { [other, own] }
}
