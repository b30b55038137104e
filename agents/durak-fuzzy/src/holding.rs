use std::ops::Add;

use arena_sdk::games::durak::{Cards, Suit};

use crate::scale::{Scale, Term};

/// A set of cards, summed up. Cards that are only supposed to be in it count as fractions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holding {
    total: f64,
    /// How many cards have each term.
    counts: [f64; 3],
}

impl Holding {
    pub fn of(cards: Cards, scale: &Scale, trump: Suit) -> Holding {
        let mut holding = Holding::default();
        for value in cards.iter().map(|card| scale.of(card, trump)) {
            holding.total += value;
            holding.counts[Term::of(value) as usize] += 1.0;
        }
        holding
    }

    /// What `count` cards drawn from these at random hold on average.
    pub fn draw(self, count: usize) -> Holding {
        let share = if count == 0 { 0.0 } else { count as f64 / self.size() };
        Holding { total: self.total * share, counts: self.counts.map(|cards| cards * share) }
    }

    /// The paper's "quality": the mean value. No cards have none.
    pub fn quality(&self) -> Option<f64> {
        (self.size() > 0.0).then(|| self.total / self.size())
    }

    /// The paper's definition: bad or good if strictly over two thirds are, and otherwise medium.
    pub fn term(&self) -> Term {
        // The margin keeps a share of exactly two thirds, summed from fractions, from passing.
        let mostly = |&term: &Term| 3.0 * self.counts[term as usize] > 2.0 * self.size() + 1e-9;
        [Term::Bad, Term::Good].into_iter().find(mostly).unwrap_or(Term::Medium)
    }

    fn size(&self) -> f64 {
        self.counts.iter().sum()
    }
}

impl Add for Holding {
    type Output = Holding;

    fn add(self, other: Holding) -> Holding {
        let counts = std::array::from_fn(|term| self.counts[term] + other.counts[term]);
        Holding { total: self.total + other.total, counts }
    }
}
