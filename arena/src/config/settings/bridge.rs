//! A game of another package, which a bridge in Python serves over the game protocol.

use std::fmt;
use std::path::Path;

use super::program::PYTHON;
use super::{CommandSettings, Params};

/// The Python package that holds the bridges.
const MODULE: &str = "arena_bridge";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Package {
    OpenSpiel,
    PettingZoo,
}

impl Package {
    pub fn named(name: &str) -> Option<Self> {
        [Self::OpenSpiel, Self::PettingZoo].into_iter().find(|package| package.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenSpiel => "openspiel",
            Self::PettingZoo => "pettingzoo",
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::OpenSpiel => "openspiel:kuhn_poker(players=3)",
            Self::PettingZoo => "pettingzoo:pettingzoo.classic.leduc_holdem_v4",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bridge {
    pub package: Package,
    /// An OpenSpiel game's name, or a PettingZoo environment's module or file.
    pub target: String,
}

impl Bridge {
    /// The game that `command` serves, if it runs a bridge.
    pub fn of(command: &CommandSettings) -> Option<Self> {
        let [python, flag, module, package, target, ..] = &command.argv[..] else { return None };
        let package = Package::named(package)?;
        (python == PYTHON && flag == "-m" && module == MODULE)
            .then(|| Self { package, target: target.clone() })
    }

    /// The last word is the user's own module, if there is one, so that its files count.
    pub fn command(&self, import: Option<&str>, cwd: &Path) -> CommandSettings {
        let words = [PYTHON, "-m", MODULE, self.package.name(), &self.target];
        let argv = words.into_iter().chain(import).map(String::from).collect();
        CommandSettings::script(argv, cwd.to_owned())
    }

    /// The user's own module or file among the words of its `command`.
    pub fn own_module<'a>(&self, command: &'a CommandSettings) -> Option<&'a str> {
        let is_own = match self.package {
            Package::OpenSpiel => command.argv.last() != Some(&self.target),
            Package::PettingZoo => !self.target.starts_with("pettingzoo."),
        };
        command.argv.last().map(String::as_str).filter(|_| is_own)
    }

    /// The program that lists the games of the packages that are installed.
    pub fn list_command(cwd: &Path) -> CommandSettings {
        let argv = [PYTHON, "-m", MODULE, "installed"].map(String::from).into();
        CommandSettings::script(argv, cwd.to_owned())
    }

    /// As a tournament file names it: `openspiel:kuhn_poker(players=3)`.
    pub fn with_options(&self, options: &Params) -> String {
        let option = |(name, value): (&String, &serde_json::Value)| match value.as_str() {
            Some(text)
                if super::options_in(&format!("{name}={text}"))
                    .is_ok_and(|read| read.len() == 1 && read.get(name) == Some(value)) =>
            {
                format!("{name}={text}")
            }
            _ => format!("{name}={value}"),
        };
        let options: Vec<String> = options.iter().map(option).collect();
        if options.is_empty() { self.to_string() } else { format!("{self}({})", options.join(",")) }
    }
}

impl fmt::Display for Bridge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.package.name(), self.target)
    }
}
