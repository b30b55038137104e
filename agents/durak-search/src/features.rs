//! What the networks are told. No feature tells one plain suit from another.
//!
//! The weights fit these lists and no others: after any change, run the `train` command again.

use arena_sdk::games::durak::Card;

use crate::cards::{Set, TAKE, bit, covered_by, higher_in_suit, rank_counts};
use crate::cards::{same_ranks, suit_of};
use crate::network::Inputs;
use crate::rules::{Position, Public};

const RANKS: u32 = Card::RANKS as u32;

/// What the mover knows. The policy sees nothing else, so it can't cheat in a play-out.
pub struct Sight<'a> {
    public: &'a Public,
    trumps: Set,
    hand: Set,
    /// The cards that the opponent is sure to hold.
    known: Set,
    unseen: Set,
}

impl<'a> Sight<'a> {
    #[inline]
    pub fn new(public: &'a Public, hand: Set) -> Self {
        let (shown, unseen) = (public.shown[1 - public.mover()], public.unseen(hand));
        let (known, unseen) = if public.is_open() { (shown | unseen, 0) } else { (shown, unseen) };
        Sight { public, trumps: public.trumps(), hand, known, unseen }
    }

    /// The features that all moves share.
    #[inline]
    pub fn situation(&self) -> (Inputs<{ Card::RANKS }>, Inputs<16>) {
        let Sight { public, trumps, hand, known, unseen } = *self;
        let (mover, on_table) = (public.mover(), same_ranks(public.table));
        let ranks = by_rank(0, hand, public);
        let rest = [
            (public.stock.into(), 24),
            (face_up_rank(public), RANKS),
            (public.sizes[mover].into(), 12),
            (public.sizes[1 - mover].into(), 12),
            (public.room.into(), 6),
            (count(public.table), 8),
            (count(public.table & trumps), 3),
            (top_rank(public.table & trumps), RANKS),
            (self.kind(public.last_attack), 2 * RANKS - 1),
            (count(hand & trumps), 5),
            (count(unseen & trumps), 7),
            (count(known & trumps), 4),
            (count(known & on_table), 3),
            (count(unseen & on_table), 5),
            (count(known & !trumps & !covered_by(hand)), 5),
            (count(hand & !trumps & !covered_by(known)), 6),
        ];
        let rest = Inputs::one_hot(ranks.end, rest);
        (ranks, rest)
    }

    /// The features of one move, numbered from `first`. `take` and `done` count as a card of no
    /// rank or suit.
    #[inline]
    pub fn of_move(&self, first: usize, mv: u8) -> Inputs<9> {
        let Sight { public, trumps, hand, known, unseen } = *self;
        let is_card = mv < TAKE;
        let (suit, higher) = if is_card { (suit_of(mv), higher_in_suit(mv)) } else { (0, 0) };
        let of_rank = |set: Set| NIBBLE_COUNTS[(set >> (mv & !3) & 0b1111) as usize];
        let (kept, is_trump) = (hand & !bit(mv), u32::from(suit == trumps));
        let is_new_rank = u32::from(of_rank(public.table) == 0);
        // An answer in a rank that the attacker holds lets it attack again.
        let answers = |set: Set| u32::from(set != 0) + u32::from(set & !same_ranks(kept) != 0);
        let known_answers = 3 * answers(known & higher) + answers(known & trumps & !suit);
        let stage = u32::from(public.stock > 4) + u32::from(public.stock > 12);
        let features = [
            (3 * if is_card { self.kind(mv) } else { 2 * RANKS } + stage, 6 * RANKS + 2),
            (2 * of_rank(kept & !trumps) + of_rank(kept & trumps), 7),
            (2 * of_rank(known) + is_new_rank, 7),
            (2 * of_rank(unseen) + is_new_rank, 7),
            (2 * known_answers + is_trump, 17),
            (2 * count_in_suit(unseen & higher, mv) + is_trump, 13),
            (2 * count_in_suit(kept & higher, mv) + is_trump, 7),
            (2 * count_in_suit(kept & suit & !higher, mv) + is_trump, 7),
            (2 * count_in_suit(known & suit & !higher, mv) + is_trump, 7),
        ];
        Inputs::one_hot(first, features)
    }

    /// Plain cards by rank, then trumps by rank.
    fn kind(&self, card: u8) -> u32 {
        u32::from(card / 4) + RANKS * u32::from(self.trumps & bit(card) != 0)
    }
}

/// Both hands at the start of a bout, the attacker's first, and the stock without its order.
#[inline]
pub fn of_bout(position: &Position) -> ([Inputs<{ Card::RANKS }>; 2], [Inputs<7>; 2], Inputs<5>) {
    let Position { public, hands, .. } = position;
    let (attacker, trumps) = (public.mover(), public.trumps());
    let side = |first: usize, seat: usize| {
        let (hand, other) = (hands[seat], hands[1 - seat]);
        let uncovered = hand & !covered_by(other);
        let suits = (0..4).filter(|&suit| hand & !trumps & suit_of(suit) != 0).count();
        let ranks = by_rank(first, hand, public);
        let rest = [
            (public.sizes[seat].into(), 18),
            (count(hand & trumps), 7),
            (count(uncovered & trumps), 4),
            (count(uncovered & !trumps), 6),
            (count(same_ranks(hand & !trumps)) / 4, RANKS),
            (suits as u32, 3),
            (count(public.shown[seat]), 8),
        ];
        let rest = Inputs::one_hot(ranks.end, rest);
        (ranks, rest)
    };
    let attack = side(0, attacker);
    let defence = side(attack.1.end, 1 - attacker);
    let face_down = public.unseen(hands[0] | hands[1]);
    let rest = [
        (public.stock.into(), 24),
        (face_up_rank(public), RANKS),
        (count(face_down & trumps), 6),
        (top_rank(face_down & trumps), RANKS),
        (count(hands[attacker] & same_ranks(hands[1 - attacker])), 7),
    ];
    let rest = Inputs::one_hot(defence.1.end, rest);
    ([attack.0, defence.0], [attack.1, defence.1], rest)
}

/// For each rank, how many plain cards `hand` has and whether it has the trump.
#[inline(always)]
fn by_rank(first: usize, hand: Set, public: &Public) -> Inputs<{ Card::RANKS }> {
    let trumps = public.trumps();
    let codes = 2 * rank_counts(hand & !trumps) + ((hand & trumps) >> (public.trump_card % 4));
    Inputs::one_hot(first, std::array::from_fn(|rank| ((codes >> (4 * rank) & 7) as u32, 7)))
}

const NIBBLE_COUNTS: [u32; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

fn count(set: Set) -> u32 {
    set.count_ones()
}

/// Counts cards that are all of the suit of `card`. Plain x86-64 has no instruction that counts
/// bits, and this takes one multiplication.
fn count_in_suit(set: Set, card: u8) -> u32 {
    ((set >> (card % 4)).wrapping_mul(suit_of(0)) >> 32 & 0b1111) as u32
}

/// From 1 for a six, and 0 for no cards.
fn top_rank(set: Set) -> u32 {
    (Set::BITS - set.leading_zeros()).div_ceil(4)
}

fn face_up_rank(public: &Public) -> u32 {
    if public.stock == 0 { 0 } else { top_rank(bit(public.trump_card)) }
}
