//! What an engine says of itself when it is greeted: its name and its options.

use super::declared::{Declared, Setting};
use crate::base::error::did_you_mean;
use crate::config::truth;
use crate::play::Fault;

const MAX_OPTIONS: usize = 1000;

#[derive(Debug, Default)]
pub struct Identity {
    name: String,
    options: Vec<Declared>,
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
    pub fn checked(&self, name: &str, value: &str) -> Result<(String, Setting), Fault> {
        match self.option(name) {
            Some(option) => match option.setting(value) {
                Ok(value) => Ok((option.name.clone(), value)),
                Err(wanted) => {
                    Err(Fault::error(format!("takes {wanted} for `{name}`, not `{value}`")))
                }
            },
            None if self.options.is_empty() || name == super::MILLISECONDS => {
                let setting = match truth(value).filter(|_| name == super::MILLISECONDS) {
                    Some(is_on) => Setting::Value(is_on.to_string()),
                    None if value.is_empty() => Setting::Press,
                    None => Setting::Value(value.to_owned()),
                };
                Ok((name.to_owned(), setting))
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

    pub fn declares_nothing(&self) -> bool {
        self.options.is_empty()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// It knows only UCI's `ucinewgame`.
    pub fn is_sjaak(&self) -> bool {
        self.name.starts_with("Sjaak")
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
            prop_assert_eq!(sent, (least..=most).contains(&value).then(|| (name, Setting::Value(value.to_string()))));
        }
    }

    #[test]
    fn settings_are_checked_against_what_the_engine_declared() {
        let mut engine = Identity::default();
        engine.hear("option Skill_Level type spin default 20 min -20 max 20");
        engine.hear("option name Style type combo default Calm var Calm var Very Wild");
        engine.hear("Welcome!");
        let sent = |name, value| engine.checked(name, value).map_err(|fault| fault.to_string());
        assert_eq!(
            sent("skill level", "-3"),
            Ok(("Skill_Level".into(), Setting::Value("-3".into())))
        );
        assert_eq!(
            sent("Style", "very wild"),
            Ok(("Style".into(), Setting::Value("Very Wild".into())))
        );
        assert!(sent("Skill Level", "21").unwrap_err().contains("from -20 to 20"));
        assert!(sent("Stile", "Calm").unwrap_err().contains("Did you mean `Style`?"));
    }
}
