use std::collections::BTreeMap;

use arena_games::GameSpec;
use serde::{Deserialize, Serialize};

use crate::base::text::clipped;
use crate::config::settings::Params;

/// A hash of the agent's files and of all its settings.
const VERSION: &str = "version";

/// The settings under which a state is trained or used, by name. Any may be unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions(BTreeMap<String, String>);

impl Conditions {
    pub fn new(game: &GameSpec, params: &Params) -> Self {
        let params: BTreeMap<_, _> = params.iter().collect();
        Self::default().with("game", game.brief()).with("params", serde_json::json!(params))
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.0.insert(name.to_owned(), value.to_string());
        self
    }

    pub fn with_version(self, hash: &str) -> Self {
        self.with(VERSION, hash)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What to tell one who uses, under `now`, a state that was trained under these.
    pub fn warning(&self, now: &Self, agent: &str, dir: &std::path::Path) -> Option<String> {
        let both = self.0.iter().filter_map(|(name, then)| Some((name, then, now.0.get(name)?)));
        let (version, named): (Vec<_>, Vec<_>) =
            both.filter(|(_, then, now)| then != now).partition(|(name, ..)| *name == VERSION);
        let mut changes: Vec<String> = Vec::new();
        for (name, then, now) in named {
            changes.push(format!("{name} {}, now {}", clipped(then, 200), clipped(now, 200)));
        }
        if changes.is_empty() {
            changes.push(version.first().map(|_| "another version of its files or `env`".into())?);
        }
        Some(format!(
            "`{agent}` starts from {}, which was trained under other settings: {}. To train it \
             anew, remove that folder or name another",
            dir.display(),
            changes.join("; ")
        ))
    }
}
