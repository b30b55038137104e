use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde_json::{Map, Value};

use crate::outside::{self, NoRules};
use crate::position::Erased;
use crate::{Facts, GAMES, Game, NoOptions, Options, Position, RuleError, options};

type Entries = Vec<(&'static str, Value)>;

pub(crate) struct Registered {
    facts: &'static Facts,
    read_options: fn(&str) -> Result<Entries, RuleError>,
    start: fn(&GameSpec) -> Box<dyn Position>,
}

impl Registered {
    pub(crate) const fn of<G: Game>() -> Self {
        Self {
            facts: G::FACTS,
            read_options: |text| Ok(options::parse::<G::Options>(G::FACTS.name, text)?.entries()),
            start: |spec| {
                let options = GameSpec::options_of::<G>(&spec.to_string());
                Box::new(Erased::<G>::new(options.expect("a spec holds checked options")))
            },
        }
    }
}

macro_rules! games {
    ($($game:ty,)*) => {
        static GAMES: &[registry::Registered] = &[$(registry::Registered::of::<$game>()),*];
    };
}
pub(crate) use games;

/// A game with its options, written `go:size=9,komi=7.5`.
///
/// It prints with every option, so equal games print alike.
///
/// ```
/// use arena_games::GameSpec;
///
/// let spec: GameSpec = "Go:size=13".parse()?;
/// assert_eq!(spec.to_string(), "go:size=13,komi=7.5");
/// assert_eq!(spec.brief(), "go:size=13");
/// assert_eq!(spec.options_json()["size"], 13);
/// # Ok::<(), arena_games::RuleError>(())
/// ```
#[derive(Clone)]
pub struct GameSpec {
    facts: &'static Facts,
    /// `None` for a game from outside.
    game: Option<&'static Registered>,
    options: Vec<(Cow<'static, str>, Value)>,
}

impl GameSpec {
    /// Every game, with its default options.
    ///
    /// ```
    /// let hidden = arena_games::GameSpec::all().filter(|game| game.facts().hidden);
    /// assert_eq!(hidden.map(|game| game.name()).collect::<Vec<_>>(), ["durak"]);
    /// ```
    #[expect(clippy::missing_panics_doc, reason = "no option is read, so none is refused")]
    pub fn all() -> impl Iterator<Item = GameSpec> {
        GAMES.iter().map(|game| Self::built_in(game, "").expect("default options are valid"))
    }

    /// Names a game whose rules are not in this crate. Its positions are over, and have no moves.
    ///
    /// ```
    /// use arena_games::GameSpec;
    ///
    /// let nim = GameSpec::outside("nim", [("stones".to_owned(), 21.into())].into_iter().collect());
    /// assert_eq!(nim.to_string(), "nim:stones=21");
    /// assert!(!nim.is_built_in());
    /// ```
    pub fn outside(name: &str, options: Map<String, Value>) -> Self {
        let options = options.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { facts: outside::facts(name), game: None, options }
    }

    /// Whether this crate has the game's rules.
    pub fn is_built_in(&self) -> bool {
        self.game.is_some()
    }

    fn built_in(game: &'static Registered, options: &str) -> Result<Self, RuleError> {
        let options = (game.read_options)(options)?.into_iter();
        let options = options.map(|(name, value)| (name.into(), value)).collect();
        Ok(Self { facts: game.facts, game: Some(game), options })
    }

    /// Reads the typed options out of a spec of `G`, without linking the other games in.
    ///
    /// ```
    /// use arena_games::GameSpec;
    /// use arena_games::go::Go;
    ///
    /// assert_eq!(GameSpec::options_of::<Go>("go:komi=6.5")?.komi(), 6.5);
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an option is unknown, comes twice or has a bad value. The game's name is not checked.
    pub fn options_of<G: Game>(spec: &str) -> Result<G::Options, RuleError> {
        options::parse(G::FACTS.name, spec.split_once(':').map_or("", |(_, options)| options))
    }

    pub fn facts(&self) -> &'static Facts {
        self.facts
    }

    pub fn name(&self) -> &'static str {
        self.facts.name
    }

    /// Every option as a JSON object.
    pub fn options_json(&self) -> Value {
        self.options.iter().map(|(name, value)| (&**name, value.clone())).collect()
    }

    /// The spec with only the options that differ from the defaults.
    pub fn brief(&self) -> String {
        let defaults = self.game.and_then(|game| Self::built_in(game, "").ok());
        let defaults = defaults.map(|usual| usual.options).unwrap_or_default();
        self.text_with(self.options.iter().filter(|entry| !defaults.contains(entry)))
    }

    /// The usual starting position.
    pub fn start(&self) -> Box<dyn Position> {
        match self.game {
            Some(game) => (game.start)(self),
            None => Box::new(Erased::<NoRules>::new(NoOptions)),
        }
    }

    /// The position in `text`, or the usual start if that is empty.
    ///
    /// ```
    /// use arena_games::{GameSpec, Outcome};
    ///
    /// let position = "tictactoe".parse::<GameSpec>()?.position("xxx/oo./...")?;
    /// assert_eq!(position.status().outcome(), Some(Outcome::First));
    /// # Ok::<(), arena_games::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Game::from_position`].
    pub fn position(&self, text: &str) -> Result<Box<dyn Position>, RuleError> {
        let mut position = self.start();
        position.restart(text)?;
        Ok(position)
    }

    fn text_with<'a>(
        &self,
        options: impl Iterator<Item = &'a (Cow<'static, str>, Value)>,
    ) -> String {
        let options: Vec<String> = options.map(|(name, value)| format!("{name}={value}")).collect();
        if options.is_empty() {
            self.name().to_owned()
        } else {
            format!("{}:{}", self.name(), options.join(","))
        }
    }
}

impl FromStr for GameSpec {
    type Err = RuleError;

    /// # Errors
    ///
    /// If the game is unknown, or [`GameSpec::options_of`] refuses its options.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (typed, options) = text.split_once(':').unwrap_or((text, ""));
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let name = plain(typed);
        let is_named = |facts: &Facts| facts.name == name || plain(facts.title) == name;
        let Some(game) = GAMES.iter().find(|game| is_named(game.facts)) else {
            let names: Vec<&str> = GAMES.iter().map(|game| game.facts.name).collect();
            let guess = crate::nearest(&name, names.iter().copied())
                .map_or_else(String::new, |meant| format!(" Did you mean `{meant}`?"));
            let (typed, names) = (typed.trim(), names.join(", "));
            return Err(RuleError::new(format!(
                "unknown game `{typed}`.{guess} The games are {names}"
            )));
        };
        Self::built_in(game, options)
    }
}

impl fmt::Display for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_with(self.options.iter()))
    }
}

impl fmt::Debug for GameSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for GameSpec {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.is_built_in(), &self.options)
            == (other.name(), other.is_built_in(), &other.options)
    }
}

impl serde::Serialize for GameSpec {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for GameSpec {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
