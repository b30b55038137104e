//! An option as an engine declares it, and the values that fit it.

use crate::base::text::clipped;
use crate::config::{integer, truth};

const KINDS: [&str; 6] = ["check", "spin", "combo", "button", "string", "label"];

#[derive(Debug, Default, PartialEq)]
pub struct Declared {
    pub name: String,
    kind: String,
    range: (Option<i64>, Option<i64>),
    choices: Vec<String>,
}

/// What is sent for an option.
#[derive(Debug, PartialEq)]
pub enum Setting {
    Value(String),
    Press,
    /// A button that is left alone.
    Nothing,
}

impl Declared {
    /// Reads what follows `option`. Its parts come in any order, and UCCI leaves out the word `name`.
    pub fn read(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_type = |pair: &[&str]| pair[0] == "type" && KINDS.contains(&pair[1]);
        let type_at = (words.windows(2).position(is_type))
            .or_else(|| words.windows(2).position(|pair| pair[0] == "type"))?;
        let kind = words[type_at + 1];
        // A name may hold these words too: `Use default book`, `max depth`.
        let starts_part = |at: usize| {
            let is_number = words.get(at + 1).is_some_and(|word| word.parse::<i64>().is_ok());
            let is_last = at > type_at || !words[type_at..].contains(&words[at]);
            match words[at] {
                "type" => at == type_at,
                "name" => at == 0 || words[0] != "name" && is_part(words[0]),
                "default" => is_last && kind != "button",
                "min" | "max" => is_last && is_number && kind == "spin",
                "var" => kind == "combo",
                _ => false,
            }
        };
        let mut parts = vec![("name", Vec::new())];
        for (at, &word) in words.iter().enumerate() {
            match parts.last_mut() {
                Some((_, values)) if !starts_part(at) => values.push(word),
                _ => parts.push((word, Vec::new())),
            }
        }
        let all = |key| {
            let found =
                parts.iter().filter(move |(part, values)| *part == key && !values.is_empty());
            found.map(|(_, values)| values.join(" "))
        };
        let number = |key| all(key).next()?.parse().ok();
        Some(Self {
            name: all("name").next()?,
            kind: kind.to_owned(),
            range: (number("min"), number("max")),
            choices: all("var").collect(),
        })
    }

    /// `value` as the engine spells it, or else what it takes.
    pub fn setting(&self, value: &str) -> Result<Setting, String> {
        let spelt = match (self.kind.as_str(), self.range) {
            ("button", _) if value.is_empty() || truth(value) == Some(true) => {
                return Ok(Setting::Press);
            }
            ("button", _) if truth(value) == Some(false) => return Ok(Setting::Nothing),
            ("button", _) => Err("only `true`, as it is a button,".to_owned()),
            ("check", _) => truth(value).map(|on| on.to_string()).ok_or("true or false".into()),
            ("spin", (Some(least), Some(most))) => integer(value)
                .filter(|number| (least..=most).contains(number))
                .map(|number| number.to_string())
                .ok_or_else(|| format!("a whole number from {least} to {most}")),
            ("spin", _) => Ok(integer(value).map_or(value.to_owned(), |number| number.to_string())),
            ("combo", _) if !self.choices.is_empty() => self.choice(value),
            _ => Ok(value.to_owned()),
        };
        spelt.map(Setting::Value)
    }

    fn choice(&self, value: &str) -> Result<String, String> {
        let found = self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
        found.cloned().ok_or_else(|| format!("one of {}", clipped(&self.choices.join(", "), 200)))
    }
}

fn is_part(word: &str) -> bool {
    ["type", "default", "min", "max", "var"].contains(&word)
}

#[cfg(test)]
mod tests {
    use arena_games::Rng;

    use super::*;

    #[test]
    fn the_parts_come_in_any_order() {
        let mut rng = Rng::new(1);
        let spin = ["name Hash Size", "type spin", "default 2", "min -1", "max 9"];
        let combo = ["name Style", "type combo", "default Calm", "var Calm", "var Very Wild"];
        for _ in 0..200 {
            let [spin, combo] = [spin, combo].map(|mut parts| {
                rng.shuffle(&mut parts);
                Declared::read(&parts.join(" ")).unwrap()
            });
            assert_eq!((&*spin.name, spin.range), ("Hash Size", (Some(-1), Some(9))));
            assert_eq!((&*combo.name, combo.choices.len()), ("Style", 2));
            assert!(combo.setting("calm").is_ok() && combo.setting("very wild").is_ok());
        }
    }

    #[test]
    fn a_name_may_hold_the_protocol_s_words() {
        for (name, rest) in [
            ("Use default book", "check default true"),
            ("max 3 checks", "spin default 1 min 0 max 4"),
            ("Restore default values", "button"),
            ("Book type name", "string default my var min 3"),
        ] {
            assert_eq!(Declared::read(&format!("name {name} type {rest}")).unwrap().name, name);
        }
    }

    #[test]
    fn values_are_typed_as_elsewhere_in_a_file() {
        let sent = |rest, value| Declared::read(&format!("X type {rest}")).unwrap().setting(value);
        let value = |text: &str| Ok(Setting::Value(text.to_owned()));
        assert_eq!(sent("check default true", "Off"), value("false"));
        assert_eq!(sent("check", "yes"), value("true"));
        assert_eq!(sent("spin min -5000 max 5000", "-1_024"), value("-1024"));
        assert_eq!(sent("spin min 0 max 5000", "1e3"), value("1000"));
        assert_eq!(sent("combo var on var off default on", "off"), value("off"));
        assert_eq!(sent("string default a.bin", ""), value(""));
        assert_eq!(
            [sent("button", ""), sent("button", "no")],
            [Ok(Setting::Press), Ok(Setting::Nothing)]
        );
        assert!(sent("spin min 0 max 9", "2.5").is_err() && sent("check", "").is_err());
    }
}
