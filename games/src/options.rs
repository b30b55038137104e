use std::fmt::Debug;

use serde_json::Value;

use crate::RuleError;

/// A game's variants, such as the size of its board.
pub trait Options: Copy + Debug + Default + PartialEq + Send + Sync + 'static {
    /// Every option with its value, in a fixed order.
    fn entries(&self) -> Vec<(&'static str, Value)>;

    /// Sets one option from lower-case text. `name` is one of [`Options::entries`].
    ///
    /// ```
    /// use arena_games::Options;
    /// use arena_games::go::GoOptions;
    ///
    /// let mut options = GoOptions::default();
    /// options.set("size", "13")?;
    /// assert_eq!(options.size(), 13);
    /// assert!(options.set("komi", "7.3").is_err());
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the option can't have that value.
    fn set(&mut self, name: &str, value: &str) -> Result<(), RuleError>;
}

/// The options of a game that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoOptions;

impl Options for NoOptions {
    fn entries(&self) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    fn set(&mut self, name: &str, _value: &str) -> Result<(), RuleError> {
        Err(RuleError::new(format!("this game has no options: remove `{name}`")))
    }
}

/// Reads `size=9,komi=7.5` over the defaults.
pub(crate) fn parse<O: Options>(game: &str, text: &str) -> Result<O, RuleError> {
    let mut options = O::default();
    let names: Vec<&str> = options.entries().into_iter().map(|(name, _)| name).collect();
    let mut seen = Vec::new();
    for entry in text.to_lowercase().split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
        // A bare name switches that option on: `quarto:squares`.
        let (name, value) = entry.split_once('=').unwrap_or((entry, "true"));
        let name = name.trim();
        if !names.contains(&name) {
            let remedy = match crate::nearest(name, names.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if names.is_empty() => "it has none, so remove it".to_owned(),
                None => format!("its options are {}", names.join(", ")),
            };
            return Err(RuleError::new(format!("{game} has no option `{name}`: {remedy}")));
        }
        if seen.contains(&name) {
            return Err(RuleError::new(format!("{game}'s `{name}` is given twice: keep one")));
        }
        seen.push(name);
        options.set(name, value.trim())?;
    }
    Ok(options)
}
