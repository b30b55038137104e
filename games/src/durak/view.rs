use bytemuck::{Pod, Zeroable};

/// Durak. A card is `4 * rank + suit`: ranks run from 0 (six) to 8 (ace), and the suits are 0
/// clubs, 1 diamonds, 2 hearts and 3 spades. A move is a card from 0 to 35, 36 for `take` or 37
/// for `done`. In a set of cards, bit `n` is card `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct DurakView {
    /// This seat's cards.
    pub hand: u64,
    /// The cards in `hand` that the opponent has seen.
    pub hand_shown: u64,
    /// The opponent's cards that this seat saw it pick up, the face-up card included.
    pub opponent_known: u64,
    /// The cards of `attacks` and `defences`, as a set.
    pub table: u64,
    /// The cards that have left the game.
    pub discards: u64,
    /// This bout's attacks in order. Unused places hold 255.
    pub attacks: [u8; 6],
    /// The card that beat each attack, or 255.
    pub defences: [u8; 6],
    /// How many of `attacks` are in use.
    pub attack_count: u8,
    /// The most attacks that this bout may hold.
    pub attack_limit: u8,
    /// The card dealt face up, whose suit is trump. It is the last of the stock to be drawn.
    pub trump_card: u8,
    /// The cards left to draw, the face-up card included.
    pub stock_size: u8,
    /// The cards in the opponent's hand, known or not.
    pub opponent_size: u8,
    /// The seat whose view this is.
    pub seat: u8,
    /// The seat that attacks in this bout.
    pub attacker: u8,
    /// 0: the attacker leads. 1: the defender beats the last attack or takes. 2: the attacker
    /// adds a card or is done. 3: the same after `take`. 4: the game is over.
    pub phase: u8,
    /// Zero.
    pub reserved: [u8; 4],
}
