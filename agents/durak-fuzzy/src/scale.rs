//! What each card is worth.

use std::fmt;

use arena_sdk::Result;
use arena_sdk::anyhow::ensure;
use arena_sdk::games::durak::{Card, Suit};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The paper's terms are 1-5, 6-9 and 10-18. Learned values are fractions, so these split the gaps.
pub const MEDIUM_FROM: f64 = 5.5;
pub const GOOD_FROM: f64 = 9.5;
const HIGHEST_VALUE: f64 = 100.0;
const RANK_NAMES: [&str; Card::RANKS] = ["6", "7", "8", "9", "T", "J", "Q", "K", "A"];

/// The word for a card or a set of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Bad,
    Medium,
    Good,
}

impl Term {
    pub const NAMES: [&str; 3] = ["bad", "medium", "good"];

    pub fn of(value: f64) -> Term {
        let rises = usize::from(value >= MEDIUM_FROM) + usize::from(value >= GOOD_FROM);
        [Term::Bad, Term::Medium, Term::Good][rises]
    }

    pub fn name(self) -> &'static str {
        Term::NAMES[self as usize]
    }
}

/// The value table, from six to ace. Its places are the plain cards and then the trumps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scale {
    pub plain: [f64; Card::RANKS],
    pub trump: [f64; Card::RANKS],
}

impl Default for Scale {
    fn default() -> Scale {
        let counting_from = |first| std::array::from_fn(|rank| (first + rank) as f64);
        Scale { plain: counting_from(1), trump: counting_from(10) }
    }
}

impl Scale {
    pub const PLACES: usize = 2 * Card::RANKS;

    pub fn of(&self, card: Card, trump: Suit) -> f64 {
        (if card.suit() == trump { &self.trump } else { &self.plain })[card.rank()]
    }

    pub fn values(&self) -> [f64; Scale::PLACES] {
        std::array::from_fn(|place| [self.plain, self.trump].as_flattened()[place])
    }

    pub fn highest(&self) -> f64 {
        self.plain.into_iter().chain(self.trump).fold(0.0, f64::max)
    }

    pub fn shift(&mut self, place: usize, by: f64) {
        let kind = if place < Card::RANKS { &mut self.plain } else { &mut self.trump };
        let value = &mut kind[place % Card::RANKS];
        *value = (*value + by).clamp(0.0, HIGHEST_VALUE);
    }

    /// Such as `trump J`.
    pub fn name(place: usize) -> String {
        format!("{} {}", ["plain", "trump"][place / Card::RANKS], RANK_NAMES[place % Card::RANKS])
    }

    pub fn check(&self) -> Result<()> {
        for (place, value) in self.values().into_iter().enumerate() {
            ensure!(
                (0.0..=HIGHEST_VALUE).contains(&value),
                "{} is worth {value}: a value is from 0 to {HIGHEST_VALUE}",
                Scale::name(place)
            );
        }
        Ok(())
    }
}

/// Reads a scale by its two rows, or as one list in the order of its places.
pub fn rows_or_list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Scale, D::Error> {
    deserializer.deserialize_any(RowsOrList)
}

struct RowsOrList;

impl<'de> Visitor<'de> for RowsOrList {
    type Value = Scale;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("`plain` and `trump` with nine values each, or one list of all 18")
    }

    fn visit_map<A: MapAccess<'de>>(self, rows: A) -> Result<Scale, A::Error> {
        Scale::deserialize(MapAccessDeserializer::new(rows))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Scale, A::Error> {
        let values = <[f64; Scale::PLACES]>::deserialize(SeqAccessDeserializer::new(list))?;
        let row = |first: usize| std::array::from_fn(|rank| values[first + rank]);
        Ok(Scale { plain: row(0), trump: row(Card::RANKS) })
    }
}
