//! Fuzzification: how far a set of cards is bad, medium or good, and how far the stock is ending.

use arena_sdk::Result;
use arena_sdk::anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::holding::Holding;

/// Truth from 0 to 1 for each word that an input or a conclusion can take.
pub type Degrees = [f64; 4];

/// How a set of cards gets its term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    /// By degrees, from its mean value.
    #[default]
    Mean,
    /// Outright, by [`Holding::term`].
    TwoThirds,
}

/// A straight rise from 0 at the first number to 1 at the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ramp(pub [f64; 2]);

impl Ramp {
    fn at(self, x: f64) -> f64 {
        let [from, to] = self.0;
        if x <= from { 0.0 } else { ((x - from) / (to - from)).min(1.0) }
    }

    /// Moves both ends, but not below 0.
    pub fn shift(&mut self, by: f64) {
        let by = by.max(-self.0[0]);
        self.0 = self.0.map(|end| end + by);
    }
}

/// The membership functions. One term fades as the next rises, so no value is without a term.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "`bad_to_medium`, `medium_to_good` and `stock_ending`, each as [from, to]")]
pub struct Memberships {
    pub bad_to_medium: Ramp,
    pub medium_to_good: Ramp,
    /// Over the size of the stock: wholly ending up to the first number, and not from the second.
    pub stock_ending: Ramp,
}

impl Default for Memberships {
    fn default() -> Self {
        Memberships {
            bad_to_medium: Ramp([4.5, 6.5]),
            medium_to_good: Ramp([8.5, 10.5]),
            stock_ending: Ramp([0.0, 4.0]),
        }
    }
}

impl Memberships {
    pub const NAMES: [&str; 3] = ["bad_to_medium", "medium_to_good", "stock_ending"];

    pub fn ramps(&mut self) -> [&mut Ramp; 3] {
        [&mut self.bad_to_medium, &mut self.medium_to_good, &mut self.stock_ending]
    }

    /// Bad, medium and good. To hold no cards is good, as that wins.
    pub fn of_cards(&self, cards: &Holding, quality: Quality) -> Degrees {
        match (cards.quality(), quality) {
            (None, _) => [0.0, 0.0, 1.0, 0.0],
            (Some(_), Quality::TwoThirds) => {
                std::array::from_fn(|term| f64::from(term == cards.term() as usize))
            }
            (Some(mean), Quality::Mean) => {
                let (not_bad, good) = (self.bad_to_medium.at(mean), self.medium_to_good.at(mean));
                [1.0 - not_bad, not_bad.min(1.0 - good), good, 0.0]
            }
        }
    }

    /// Bad, medium, good and ending. A stock has a quality only as far as it is not ending.
    pub fn of_stock(&self, cards: &Holding, size: usize, quality: Quality) -> Degrees {
        let lasting = self.stock_ending.at(size as f64);
        let [bad, medium, good, _] = self.of_cards(cards, quality).map(|truth| truth.min(lasting));
        [bad, medium, good, 1.0 - lasting]
    }

    pub fn check(mut self) -> Result<()> {
        for (name, &mut Ramp([from, to])) in Self::NAMES.into_iter().zip(self.ramps()) {
            ensure!(
                0.0 <= from && from <= to,
                "`{name}` is [{from}, {to}]: give two numbers from 0 up, the lower first"
            );
        }
        Ok(())
    }
}
