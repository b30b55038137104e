//! What an engine says of itself when it is greeted: its name and its options.

use crate::base::error::did_you_mean;
use crate::play::Fault;

const MAX_OPTIONS: usize = 1000;

#[derive(Debug, Default)]
pub struct Identity {
    name: String,
    options: Vec<Declared>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Declared {
    pub name: String,
    kind: String,
    range: (Option<i64>, Option<i64>),
    choices: Vec<String>,
}

impl Identity {
    /// Takes note of an `id` or `option` line.
    pub fn hear(&mut self, line: &str) {
        if let Some(name) = line.strip_prefix("id name ") {
            self.name = crate::base::text::clipped(name, 200);
        } else if self.options.len() < MAX_OPTIONS && line.len() < 1 << 16 {
            self.options.extend(line.strip_prefix("option ").and_then(Declared::read));
        }
    }

    /// Case does not count, and UCCI writes a name's spaces as `_`.
    pub fn option(&self, name: &str) -> Option<&Declared> {
        let plain = |name: &str| name.to_lowercase().replace('_', " ");
        self.options.iter().find(|option| plain(&option.name) == plain(name))
    }

    /// The engine's own spelling of a setting. Engines ignore one that they can't use, and the
    /// results would then be of another player than the user thinks.
    pub fn checked(&self, name: &str, value: &str) -> Result<(String, String), Fault> {
        match self.option(name) {
            Some(option) => match option.spelling_of(value) {
                Ok(value) => Ok((option.name.clone(), value)),
                Err(wanted) => {
                    Err(Fault::error(format!("takes {wanted} for `{name}`, not `{value}`")))
                }
            },
            None if self.options.is_empty() || name == super::MILLISECONDS => {
                Ok((name.to_owned(), value.to_owned()))
            }
            None => {
                let names: Vec<&str> = self.options.iter().map(|option| &*option.name).collect();
                let guess = did_you_mean(name, names.iter().copied());
                Err(Fault::error(format!(
                    "has no option `{name}`.{guess} It has: {}",
                    names.join(", ")
                )))
            }
        }
    }

    /// Under UCCI it counts milliseconds without saying so, and knows only UCI's `ucinewgame`.
    pub fn is_fairy_stockfish(&self) -> bool {
        self.name.starts_with("Fairy-Stockfish")
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// It knows only UCI's `ucinewgame`.
    pub fn is_sjaak(&self) -> bool {
        self.name.starts_with("Sjaak")
    }
}

impl Declared {
    fn read(text: &str) -> Option<Self> {
        let (name, rest) = text.strip_prefix("name ").unwrap_or(text).split_once(" type ")?;
        let number = |key| rest.split_whitespace().skip_while(|&word| word != key).nth(1);
        Some(Self {
            name: name.trim().to_owned(),
            kind: rest.split_whitespace().next()?.to_owned(),
            range: ["min", "max"].map(|key| number(key)?.parse().ok()).into(),
            choices: rest.split(" var ").skip(1).map(|choice| choice.trim().to_owned()).collect(),
        })
    }

    /// `value` as the engine spells it, or else what it takes.
    pub fn spelling_of(&self, value: &str) -> Result<String, String> {
        let choices = match (self.kind.as_str(), self.range) {
            ("spin", (Some(least), Some(most))) => {
                let fits = value.parse().is_ok_and(|number| (least..=most).contains(&number));
                let wanted = || format!("a whole number from {least} to {most}");
                return fits.then(|| value.to_owned()).ok_or_else(wanted);
            }
            ("check", _) => vec!["true", "false"],
            ("combo", _) if !self.choices.is_empty() => {
                self.choices.iter().map(String::as_str).collect()
            }
            _ => return Ok(value.to_owned()),
        };
        let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
        let wanted = || format!("one of {}", crate::base::text::clipped(&choices.join(", "), 200));
        found.map(|&choice| choice.to_owned()).ok_or_else(wanted)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_number_is_taken_just_within_its_declared_range(
            word in "(name )?",
            name in "[A-Z象][a-z]{0,2}( [A-Z][a-z]{0,2})?",
            [least, most, value] in prop::array::uniform3(-9..9_i64),
        ) {
            let mut engine = Identity::default();
            engine.hear(&format!("option {word}{name} type spin default 0 min {least} max {most}"));
            let sent = engine.checked(&name.to_lowercase(), &value.to_string()).ok();
            prop_assert_eq!(sent, (least..=most).contains(&value).then(|| (name, value.to_string())));
        }
    }

    #[test]
    fn settings_are_checked_against_what_the_engine_declared() {
        let mut engine = Identity::default();
        engine.hear("option Skill_Level type spin default 20 min -20 max 20");
        engine.hear("option name Style type combo default Calm var Calm var Very Wild");
        engine.hear("Welcome!");
        let sent = |name, value| engine.checked(name, value).map_err(|fault| fault.to_string());
        assert_eq!(sent("skill level", "-3"), Ok(("Skill_Level".into(), "-3".into())));
        assert_eq!(sent("Style", "very wild"), Ok(("Style".into(), "Very Wild".into())));
        assert!(sent("Skill Level", "21").unwrap_err().contains("from -20 to 20"));
        assert!(sent("Stile", "Calm").unwrap_err().contains("Did you mean `Style`?"));
    }
}
