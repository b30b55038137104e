//! An agent's hash: its files and settings, wherever on disk they lie.
//!
//! `sources` finds the files, `written` knows which of them the agent itself writes, and `watch`
//! sees that the others stay as they were while it plays.

mod bytecode;
mod imports;
mod named;
mod sources;
mod version;
mod watch;
mod written;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

pub use sources::{Sources, own_paths};
pub use version::Stamps;
pub use watch::FileWatch;

use crate::base::hash;
use crate::config::settings::{AgentSettings, CommandSettings, Program};
use version::Version;

/// An agent's files, as they were when it was hashed.
#[derive(Clone, Default)]
pub struct AgentFiles {
    sources: Sources,
    /// Without those that it writes.
    versions: BTreeMap<PathBuf, Version>,
    /// The files that it writes, each with the hash that it counts as, if any.
    written: BTreeMap<PathBuf, Option<String>>,
    /// Those that changed while it was first started, and so may be ones that it writes.
    changed_at_start: BTreeSet<PathBuf>,
}

impl AgentFiles {
    /// Hashes the files of an agent that has just been started once. `before` is from before that.
    /// The text is a warning for each file that it turns out to write.
    pub fn read(sources: Sources, before: &Stamps) -> Result<(Self, Vec<String>)> {
        let stamps = sources.stamps()?;
        let mut written = written::among(stamps.keys().chain(&sources.named));
        // The list may have come with a submission, or from when the file had another use.
        written.retain(|path, _| !sources.is_code(path));
        let (mut files, mut warnings) = (Self { sources, written, ..Self::default() }, Vec::new());
        for (path, stamp) in stamps {
            if files.written.contains_key(&path) {
                continue;
            }
            let earlier = before.get(&path);
            let is_growing = earlier.is_none_or(|earlier| stamp.has_grown_from(earlier));
            if !files.sources.is_code(&path) && (is_growing || stamp.takes_own_output()) {
                written::mark(&path, None);
                if !stamp.takes_own_output() {
                    warnings.extend(written::warning(&path, warnings.len()));
                }
                files.written.insert(path, None);
                continue;
            }
            if earlier != Some(&stamp) {
                files.changed_at_start.insert(path.clone());
            }
            let version = Version::read(&path, stamp)?;
            files.versions.insert(path, version);
        }
        Ok((files, warnings))
    }

    /// `library` is the hash of its library, if it is one.
    pub fn hash(&self, settings: &AgentSettings, library: Option<&str>) -> String {
        let code = match &settings.program {
            Program::Command(command) => {
                let hashes = self.hashes(&self.sources.programs);
                let CommandSettings { argv, protocol, options, limits, ranks, cwd: _ } = command;
                json!([argv, protocol, options, limits.depth, limits.nodes, ranks, hashes])
            }
            _ => json!(library),
        };
        let folder = self.sources.dir.as_deref().map(|dir| hash::of(&self.under(dir)));
        let mut terms = vec![code, json!(folder), json!(settings.params), json!(settings.env)];
        // Only if there are any, so that other agents keep the hash that their games are stored under.
        terms.extend(self.helpers());
        let retries = Some(settings.remote.retries).filter(|&retries| retries > 0);
        terms.extend(retries.map(|retries| json!({ "retries": retries })));
        hash::of(&terms)
    }

    /// The hashes of what it imports or is given, beyond its program and its `dir`.
    fn helpers(&self) -> Vec<Value> {
        let Sources { programs, dir, modules, named, .. } = &self.sources;
        let is_counted = |path: &&PathBuf| {
            programs.contains(path) || dir.as_ref().is_some_and(|dir| path.starts_with(dir))
        };
        let others = modules.iter().chain(named).filter(|path| !is_counted(path));
        let found = others.map(|path| self.under(path)).filter(|files| !files.is_empty());
        found.map(|files| json!(files)).collect()
    }

    fn hashes<'a>(&'a self, paths: &[PathBuf]) -> Vec<&'a str> {
        paths.iter().flat_map(|path| self.under(path).into_values()).collect()
    }

    /// The hash of each file that counts at or below `root`, by its path from there.
    fn under(&self, root: &Path) -> BTreeMap<String, &str> {
        let from_root = root.to_owned()..;
        let own = self.versions.range(from_root).take_while(|(path, _)| path.starts_with(root));
        let own = own.map(|(path, version)| (path, &version.hash));
        let written = self.written.iter().filter_map(|(path, hash)| Some((path, hash.as_ref()?)));
        let relative = |(path, hash): (&PathBuf, _)| {
            Some((
                path.strip_prefix(root).ok()?.to_string_lossy().into_owned(),
                String::as_str(hash),
            ))
        };
        own.chain(written).filter_map(relative).collect()
    }
}
