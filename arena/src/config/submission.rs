//! A submission's `agent.yaml`. A stranger wrote it, so it may set only a few keys.

use std::path::{Path, PathBuf};

use super::error::{FileError, FileResult};
use super::keys::{AgentKeys, EventKeys, refuse_unknown};
use super::read::{Located, Pairs, Read};
use super::source::read_at_most;
use super::{agent, limits, yaml};
use crate::config::settings::{Place, Program};

/// What an `agent.yaml` may set. Its `name` is accepted and has no effect.
const ALLOWED: &[&str] = &["plugin", "command", "params", "protocol", "options", "ranks", "name"];

/// A match of `each` that can be run.
pub struct Submission {
    pub program: Program,
    /// `None` for a lone file.
    pub dir: Option<PathBuf>,
    pub manifest: AgentManifest,
}

/// The keys of an `agent.yaml`. The default is a folder without one.
#[derive(Clone, Default)]
pub struct AgentManifest(AgentKeys);

impl AgentManifest {
    pub const FILES: [&str; 2] = ["agent.yaml", "agent.yml"];

    pub fn read(file: &Path) -> Result<Self, String> {
        let bytes = read_at_most(file, limits::SUBMITTED_BYTES)
            .map_err(|error| format!("agent.yaml can't be read: {error}"))?;
        submitted_keys(&bytes).map(Self).map_err(with_place)
    }

    /// What it says to run in `folder`, if anything.
    pub fn program(&self, folder: &Path) -> Result<Option<Program>, String> {
        let locate = |typed: &str| folder.join(typed).components().collect();
        agent::program(&self.0, folder, locate).map_err(with_place)
    }

    /// Where both set something, the organiser wins.
    pub(super) fn under(self, shared: AgentKeys) -> AgentKeys {
        let own = self.0;
        AgentKeys {
            params: overlaid(own.params, shared.params),
            options: overlaid(own.options, shared.options),
            protocol: shared.protocol.or(own.protocol),
            ranks: shared.ranks.or(own.ranks),
            ..shared
        }
    }
}

fn overlaid<T>(
    own: Option<Located<Pairs<T>>>,
    shared: Option<Located<Pairs<T>>>,
) -> Option<Located<Pairs<T>>> {
    let Some(mut all) = own else { return shared };
    for (key, value) in shared.into_iter().flat_map(|pairs| pairs.value.0) {
        all.value.0.retain(|(other, _)| *other != key);
        all.value.0.push((key, value));
    }
    Some(all)
}

fn submitted_keys(bytes: &[u8]) -> FileResult<AgentKeys> {
    let root = yaml::parse(bytes, limits::SUBMITTED_BYTES)?;
    if root.is_null() {
        return Ok(AgentKeys::default());
    }
    let is_reserved = |key: &str| {
        [AgentKeys::KEYS, EventKeys::KEYS].concat().contains(&key) && !ALLOWED.contains(&key)
    };
    if let Some(member) = root.members()?.iter().find(|member| is_reserved(&member.key)) {
        let message = format!("only the tournament file may set `{}`. Remove it", member.key);
        return Err(FileError::at(member.line, message));
    }
    refuse_unknown(&root, ALLOWED)?;
    AgentKeys::read(&root)
}

fn with_place(error: FileError) -> String {
    let place = Place { file: AgentManifest::FILES[0].into(), line: error.line };
    format!("{place}: {}", error.message)
}
