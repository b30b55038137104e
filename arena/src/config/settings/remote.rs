//! Agents that ask something slow and costly for their moves, such as a language model.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::base::text::{clipped, grouped, printable};

/// The names that one agent's usage may have. Further ones are dropped.
const MAX_NAMES: usize = 64;
const MAX_NAME_CHARS: usize = 80;
const MAX_AMOUNT: f64 = 1e15;
const BILLION: i128 = 1_000_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remote {
    /// How often in a move a script is asked again after an illegal answer.
    pub retries: u32,
    /// Whether many of its games may share a core.
    pub waits: bool,
    /// The run stops once its usage has reached any of these.
    pub max_usage: Usage,
}

impl Remote {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// What a script says that it has used, such as tokens and cost, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage(pub BTreeMap<String, Amount>);

impl Usage {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Zero for a name that it lacks.
    pub fn of(&self, name: &str) -> Amount {
        self.0.get(name).copied().unwrap_or_default()
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, &amount)| self.add_one(name, amount));
    }

    /// Adds every number in a script's `usage`. One in an inner object is named `outer.inner`.
    pub(crate) fn add_json(&mut self, prefix: &str, usage: &Map<String, Value>) {
        for (key, value) in usage {
            let name = printable(&clipped(&format!("{prefix}{key}"), MAX_NAME_CHARS));
            match value {
                Value::Object(inner) => self.add_json(&format!("{name}."), inner),
                _ => value.as_f64().into_iter().for_each(|it| self.add_one(&name, it.into())),
            }
        }
    }

    fn add_one(&mut self, name: &str, amount: Amount) {
        if let Some(sum) = self.0.get_mut(name) {
            sum.0 = sum.0.saturating_add(amount.0);
        } else if self.0.len() < MAX_NAMES {
            self.0.insert(name.to_owned(), amount);
        }
    }
}

/// `cost 0.25, tokens 12,000`.
impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = self.0.iter().map(|(name, amount)| format!("{} {amount}", printable(name)));
        f.write_str(&items.collect::<Vec<_>>().join(", "))
    }
}

/// A number in billionths, so that a sum is exact in any order and three times 0.1 reaches 0.3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount(i128);

impl Amount {
    pub fn value(self) -> f64 {
        match self.0 % BILLION {
            0 => (self.0 / BILLION) as f64,
            _ => self.0 as f64 / BILLION as f64,
        }
    }
}

impl From<f64> for Amount {
    fn from(number: f64) -> Self {
        let number = number.clamp(-MAX_AMOUNT, MAX_AMOUNT);
        Self(number.trunc() as i128 * BILLION + (number.fract() * BILLION as f64).round() as i128)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.saturating_abs());
        let whole = grouped((size / BILLION).try_into().unwrap_or(u64::MAX));
        let fraction = format!(".{:09}", size % BILLION);
        write!(f, "{sign}{whole}{}", fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// JSON has a count of tokens as a whole number.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0 / BILLION) {
            Ok(whole) if to.is_human_readable() && self.0 % BILLION == 0 => to.serialize_i64(whole),
            _ => to.serialize_f64(self.value()),
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        f64::deserialize(from).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn usage_is_summed_exactly_and_only_its_numbers() {
        let said = json!({"cost": 0.1, "tokens": 700, "model": "x", "in": {"cached": 2}, "l": [1]});
        let mut usage = Usage::default();
        (0..3).for_each(|_| usage.add_json("", said.as_object().unwrap()));
        assert_eq!(json!(usage), json!({"cost": 0.3, "tokens": 2100, "in.cached": 6}));
        assert_eq!(usage.to_string(), "cost 0.3, in.cached 6, tokens 2,100");
        assert_eq!(serde_json::from_value::<Usage>(json!(usage)).unwrap(), usage);
        let bytes = postcard::to_stdvec(&usage).unwrap();
        assert_eq!(postcard::from_bytes::<Usage>(&bytes).unwrap(), usage);
    }

    #[test]
    fn usage_is_bounded() {
        let said = (0..1000).map(|number| (format!("{number}{:500}", ""), json!(1e308))).collect();
        let mut usage = Usage::default();
        usage.add_json("", &said);
        assert_eq!(usage.0.len(), MAX_NAMES);
        assert!(usage.0.iter().all(|(name, sum)| name.len() < 100 && sum.value() == MAX_AMOUNT));
    }
}
