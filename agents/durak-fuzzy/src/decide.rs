//! From a view to a move: fuzzify, consult the tables, defuzzify.

use arena_sdk::games::durak::{Card, Cards, DurakView, HAND_SIZE, Move, Phase, Suit};

use crate::holding::Holding;
use crate::membership::Degrees;
use crate::model::{Model, Question};
use crate::scale::{GOOD_FROM, MEDIUM_FROM, Term};

/// One input of a table: a set of cards, and how true each term is of it.
#[derive(Clone, Copy)]
pub struct Judged {
    pub cards: Holding,
    pub degrees: Degrees,
}

/// A step of the reasoning, for whoever explains it.
pub enum Step<'a> {
    Forced,
    Consulted { question: Question, inputs: &'a [Judged; 3], support: Degrees },
    Picked { card: Card, value: f64 },
    Limited { limit: f64, card: Card, value: f64 },
}

/// Chooses among the `playable` cards and `take` or `done`.
pub fn decide(model: &Model, view: &DurakView, playable: Cards) -> Move {
    decide_aloud(model, view, playable, |_| {})
}

/// Decides, and tells `note` each step.
pub fn decide_aloud(
    model: &Model,
    view: &DurakView,
    playable: Cards,
    mut note: impl FnMut(Step),
) -> Move {
    if playable.is_empty() {
        note(Step::Forced);
        return if view.phase() == Phase::Defend { Move::TAKE } else { Move::DONE };
    }
    let mut mind = Mind::new(model, view, note);
    match view.phase() {
        Phase::Defend => mind.defend_or_take(playable),
        Phase::Add => mind.add(Question::Add, playable),
        Phase::PileOn => mind.add(Question::PileOn, playable),
        Phase::Lead | Phase::Over => mind.pick(Question::Lead, playable).into(),
    }
}

struct Mind<'a, N> {
    model: &'a Model,
    view: &'a DurakView,
    trump: Suit,
    unseen: Holding,
    note: N,
}

impl<'a, N: FnMut(Step)> Mind<'a, N> {
    fn new(model: &'a Model, view: &'a DurakView, note: N) -> Self {
        let unseen = Holding::of(view.unseen(), &model.values, view.trump());
        Mind { model, view, trump: view.trump(), unseen, note }
    }

    /// The cheapest card of the best supported term, among the terms that it can play.
    fn pick(&mut self, question: Question, playable: Cards) -> Card {
        let support = self.consult(question, self.situation());
        let card = least(playable, |card| {
            let value = self.value(card);
            (-support[Term::of(value) as usize], value)
        });
        let value = self.value(card);
        (self.note)(Step::Picked { card, value });
        card
    }

    fn defend_or_take(&mut self, playable: Cards) -> Move {
        let card = self.pick(Question::Defend, playable);
        let (stock, kept) = (self.stock(), self.view.hand() - card);
        let drawn = HAND_SIZE.saturating_sub(kept.len()).min(self.view.stock_size.into());
        let taken = self.judge(self.holding(self.view.hand() | self.view.table()));
        let defended = self.judge(self.holding(kept) + stock.cards.draw(drawn));
        let [defend, take, ..] = self.consult(Question::Take, [taken, defended, stock]);
        if take > defend { Move::TAKE } else { card.into() }
    }

    /// Adds the cheapest card if it is under the limit: the terms' tops, weighted by support.
    fn add(&mut self, question: Question, playable: Cards) -> Move {
        let support = self.consult(question, self.situation());
        let tops = [0.0, MEDIUM_FROM, GOOD_FROM, self.model.values.highest().max(GOOD_FROM) + 0.5];
        let weighted: f64 = support.iter().zip(tops).map(|(weight, top)| weight * top).sum();
        let limit = weighted / support.iter().sum::<f64>();
        let card = least(playable, |card| self.value(card));
        let value = self.value(card);
        (self.note)(Step::Limited { limit, card, value });
        if value < limit { card.into() } else { Move::DONE }
    }

    fn consult(&mut self, question: Question, inputs: [Judged; 3]) -> Degrees {
        let support = self.model[question].infer(&inputs.map(|input| input.degrees));
        (self.note)(Step::Consulted { question, inputs: &inputs, support });
        support
    }

    /// The own hand, the card expected from the stock, and the opponent's supposed cards.
    fn situation(&self) -> [Judged; 3] {
        let known = self.view.opponent_known();
        let supposed = self.unseen.draw(usize::from(self.view.opponent_size) - known.len());
        let hand = self.judge(self.holding(self.view.hand()));
        [hand, self.stock(), self.judge(self.holding(known) + supposed)]
    }

    fn stock(&self) -> Judged {
        let size = usize::from(self.view.stock_size);
        let cards = match size {
            0 => Holding::default(),
            _ => self.unseen.draw(size - 1) + self.holding(self.view.trump_card().into()),
        };
        Judged { cards, degrees: self.model.memberships.of_stock(&cards, size, self.model.quality) }
    }

    fn judge(&self, cards: Holding) -> Judged {
        Judged { cards, degrees: self.model.memberships.of_cards(&cards, self.model.quality) }
    }

    fn holding(&self, cards: Cards) -> Holding {
        Holding::of(cards, &self.model.values, self.trump)
    }

    fn value(&self, card: Card) -> f64 {
        self.model.values.of(card, self.trump)
    }
}

/// The card with the least key. Among equals it is the lowest in rank.
fn least<K: PartialOrd>(cards: Cards, key: impl Fn(Card) -> K) -> Card {
    let keyed = cards.iter().map(|card| (key(card), card));
    let least = keyed.reduce(|best, next| if next.0 < best.0 { next } else { best });
    least.expect("there is a card to play").1
}
