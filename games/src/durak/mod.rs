//! Two-player podkidnoy Durak with 36 cards.
//!
//! A position is the deck in order: six cards for each seat, then the stock from its top. The
//! last card lies face up and names the trump.

mod bout;
mod card;
mod deck;
mod knowledge;
mod moves;
mod show;
mod view;

use serde::Serialize;

use bout::Bout;
pub use bout::Phase;
pub use card::{Card, Cards, Suit};
pub use moves::Move;
pub use view::DurakView;

use crate::{Facts, Game, NoOptions, Outcome, Rng, RuleError, Seat, Status};

/// The cards that a seat is dealt and draws up to, and the most attacks in a bout.
pub const HAND_SIZE: usize = 6;
const STOCK_SIZE: usize = Card::COUNT - 2 * HAND_SIZE;

/// A Durak position, hidden cards included.
///
/// ```
/// use arena_games::durak::Durak;
/// use arena_games::{Game, Rng, Seat};
///
/// let view = Durak::shuffled(&mut Rng::new(1)).view(Seat::First);
/// assert_eq!((view.hand().len(), view.unseen().len()), (6, 29));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Durak {
    hands: [Cards; 2],
    /// The face-up card and every card that was ever taken. Both seats know who holds them.
    shown: Cards,
    discards: Cards,
    bout: Bout,
    /// From the bottom up, so the face-up card is first.
    stock: [Card; STOCK_SIZE],
    stock_size: u8,
    attacker: Seat,
    phase: Phase,
}

impl Durak {
    /// The start of a game on a random deal.
    pub fn shuffled(rng: &mut Rng) -> Durak {
        Durak::dealt(&deck::shuffled(rng))
    }

    fn dealt(deck: &deck::Deck) -> Durak {
        let hands = [0, HAND_SIZE].map(|at| deck[at..at + HAND_SIZE].iter().copied().collect());
        let stock: [Card; STOCK_SIZE] = std::array::from_fn(|up| deck[Card::COUNT - 1 - up]);
        let [first, second]: [Cards; 2] = hands;
        let lowest_trump = ((first | second) & stock[0].suit().cards()).lowest();
        let second_leads = lowest_trump.is_some_and(|card| second.contains(card));
        Durak {
            hands,
            shown: stock[0].into(),
            discards: Cards::NONE,
            bout: Bout::against(second),
            stock,
            stock_size: STOCK_SIZE as u8,
            attacker: Seat::from_index(second_leads.into()),
            phase: Phase::Lead,
        }
    }

    #[inline]
    fn trump_card(&self) -> Card {
        self.stock[0]
    }

    #[inline]
    fn mover(&self) -> Seat {
        Seat::from_index(self.attacker.index() + usize::from(self.phase == Phase::Defend))
    }

    /// The legal moves: bit `n` is the move with code `n`.
    #[inline]
    fn legal(&self) -> u64 {
        let hand = self.hands[self.mover().index()];
        match self.phase {
            Phase::Lead => hand.0,
            Phase::Defend => {
                let beaters = self.bout.last_attack().beaten_by(self.trump_card().suit());
                (hand & beaters).0 | Move::TAKE.bit()
            }
            Phase::Add | Phase::PileOn => (hand & self.bout.addable()).0 | Move::DONE.bit(),
            Phase::Over => 0,
        }
    }

    #[inline]
    fn play_card(&mut self, card: Card) {
        self.hands[self.mover().index()] -= card;
        if self.phase == Phase::Defend {
            self.bout.defend(card);
            self.phase = Phase::Add;
        } else {
            self.bout.attack(card);
            if self.phase != Phase::PileOn {
                self.phase = Phase::Defend;
            }
        }
    }

    #[inline]
    fn end_bout(&mut self) {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        if self.phase == Phase::PileOn {
            self.hands[defender.index()] |= self.bout.cards;
            self.shown |= self.bout.cards;
        } else {
            self.discards |= self.bout.cards;
            self.attacker = defender;
        }
        self.refill(attacker);
        self.refill(defender);
        self.bout = Bout::against(self.hands[self.attacker.other().index()]);
        let over = self.hands.iter().any(|hand| hand.is_empty());
        self.phase = if over { Phase::Over } else { Phase::Lead };
    }

    #[inline]
    fn refill(&mut self, seat: Seat) {
        let hand = &mut self.hands[seat.index()];
        for _ in 0..HAND_SIZE.saturating_sub(hand.len()).min(self.stock_size.into()) {
            self.stock_size -= 1;
            *hand |= self.stock[usize::from(self.stock_size)];
        }
    }
}

impl Game for Durak {
    const FACTS: &'static Facts = &Facts {
        name: "durak",
        title: "Durak",
        summary: "Two-player podkidnoy with 36 cards: be first to empty your hand",
        seat_names: ["first", "second"],
        hidden: true,
    };

    type Options = NoOptions;
    type Move = Move;
    type View = DurakView;

    fn start(_: NoOptions) -> Self {
        Durak::shuffled(&mut Rng::new(0))
    }

    fn deal(rng: &mut Rng) -> Option<String> {
        Some(deck::write(&deck::shuffled(rng)))
    }

    fn from_position(_: NoOptions, text: &str) -> Result<Self, RuleError> {
        deck::read(text).map(|deck| Durak::dealt(&deck))
    }

    fn from_view(view: &DurakView, rng: &mut Rng) -> Self {
        Durak::sampled(view, rng)
    }

    #[inline]
    fn status(&self) -> Status {
        if self.phase != Phase::Over {
            return Status::ToMove(self.mover());
        }
        Status::Over(match self.hands.map(Cards::is_empty) {
            [true, true] => Outcome::Draw,
            [true, false] => Outcome::First,
            [false, _] => Outcome::Second,
        })
    }

    #[inline]
    fn each_legal_move(&self, mut visit: impl FnMut(Move)) {
        let mut legal = self.legal();
        while legal != 0 {
            visit(Move(legal.trailing_zeros() as u8));
            legal &= legal - 1;
        }
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        self.legal() & mv.bit() != 0
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        match mv {
            Move::TAKE => self.phase = Phase::PileOn,
            Move::DONE => self.end_bout(),
            Move(code) => self.play_card(Card(code)),
        }
    }

    #[inline]
    fn view(&self, seat: Seat) -> DurakView {
        self.seen_by(seat)
    }

    fn key(&self) -> u64 {
        let unbeaten = (self.phase == Phase::Defend).then(|| self.bout.last_attack().code());
        let small = [
            self.trump_card().code(),
            self.attacker as u8,
            self.phase as u8,
            self.bout.count,
            self.bout.limit,
            unbeaten.unwrap_or(0),
            self.stock_size,
            0,
        ];
        let sets = [self.hands[0].0, self.hands[1].0, self.bout.cards.0, u64::from_le_bytes(small)];
        let stock = self.stock[..self.stock_size.into()].iter().map(|card| card.code().into());
        sets.into_iter().chain(stock).fold(0, |key, word| {
            let mixed = (key ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mixed ^ mixed >> 32
        })
    }

    fn move_text(_: NoOptions, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(_: NoOptions, text: &str) -> Result<Move, RuleError> {
        text.parse()
    }

    fn script_view(view: &DurakView) -> impl Serialize {
        show::script_view(view)
    }

    fn drawing_rule(&self) -> Option<&'static str> {
        Some("two empty hands")
    }

    fn draw(&self, viewer: Option<Seat>) -> String {
        show::draw(self, viewer)
    }
}
