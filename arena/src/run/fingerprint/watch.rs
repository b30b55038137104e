//! Sees that no agent's files change while it plays, so that versions never mix.
//!
//! The system doesn't say who wrote a file. New files, logs and files that only grow are taken for
//! the agent's own output. For other data there is a test: the games in hand are played again, and
//! a file that then changes once more is one that the agent writes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};

use super::version::{Stamp, Version};
use super::{AgentFiles, named, written};
use crate::config::settings::is_script;

/// How long an editor or a copy gets to finish, with no agent running.
const TIME_TO_SETTLE: Duration = Duration::from_millis(300);
/// Looking at many files takes at most about this share of the supervisor's time.
const CHECK_SHARE: u32 = 20;

pub struct FileWatch {
    agents: Vec<Watched>,
    /// Files that no longer count.
    ignored: HashSet<PathBuf>,
    /// Changed data that its agent may have written, with the agents that it belongs to.
    suspects: HashMap<PathBuf, Vec<String>>,
    /// How often each file was written to with its content left as it was.
    touches: HashMap<PathBuf, u32>,
    next_check: Instant,
    warnings: Vec<String>,
}

/// The agents that have one set of files.
struct Watched {
    names: Vec<String>,
    files: AgentFiles,
    /// How many files they have turned out to write in this run.
    outputs: usize,
}

/// A file that is not as it was. `stamp` is `None` if it is gone.
#[derive(PartialEq)]
struct Change {
    agent: usize,
    path: PathBuf,
    stamp: Option<Stamp>,
}

impl FileWatch {
    pub fn new(agents: &[(String, AgentFiles)]) -> Self {
        let (mut watched, mut places) = (Vec::new(), HashMap::new());
        for (name, files) in agents {
            let place = *places
                .entry((
                    &files.sources,
                    files.versions.values().map(|version| version.stamp).collect::<Vec<_>>(),
                ))
                .or_insert_with(|| {
                    watched.push(Watched { names: Vec::new(), files: files.clone(), outputs: 0 });
                    watched.len() - 1
                });
            watched[place].names.push(name.clone());
        }
        Self {
            ignored: agents.iter().flat_map(|(_, files)| files.written.keys().cloned()).collect(),
            agents: watched,
            suspects: HashMap::new(),
            touches: HashMap::new(),
            next_check: Instant::now(),
            warnings: Vec::new(),
        }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() + Duration::from_millis(1) >= self.next_check
    }

    /// Whether all games that have ended by now were played by the files that were hashed. If not,
    /// end every agent and call [`Self::settle`].
    pub fn is_unchanged(&mut self) -> Result<bool> {
        let (began, mut is_unchanged) = (Instant::now(), true);
        let changes = self.changes()?;
        self.next_check = began + began.elapsed() * CHECK_SHARE;
        for change in changes {
            is_unchanged &= self.is_harmless(&change);
        }
        Ok(is_unchanged)
    }

    /// Fails if a change is surely a new version. Otherwise the games in hand may be played again.
    pub fn settle(&mut self) -> Result<()> {
        let earlier = self.changes()?;
        std::thread::sleep(TIME_TO_SETTLE);
        for change in self.changes()? {
            let Watched { names, files, .. } = &mut self.agents[change.agent];
            let Some(old) = files.versions.get_mut(&change.path) else { continue };
            let new = change.stamp.and_then(|stamp| Version::read(&change.path, stamp).ok());
            match new {
                Some(new) if new.hash == old.hash => {
                    self.suspects.remove(&change.path);
                    *self.touches.entry(change.path).or_default() += 1;
                    old.stamp = new.stamp;
                }
                Some(new) if earlier.contains(&change) && !files.sources.is_code(&change.path) => {
                    self.suspects.entry(change.path).or_default().extend(names.iter().cloned());
                    old.stamp = new.stamp;
                }
                _ => return Err(new_version(&names[0], &change.path)),
            }
        }
        Ok(())
    }

    /// Whether a file has changed once, and it is not yet known by whom.
    pub fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    /// Data that changes in the moment in which the agents exit is their last output.
    pub fn around_exits(&mut self, end_agents: impl FnOnce()) {
        let earlier = self.changes();
        end_agents();
        let (Ok(earlier), Ok(changes)) = (earlier, self.changes()) else { return };
        let earlier: HashSet<PathBuf> = earlier.into_iter().map(|change| change.path).collect();
        for change in changes.into_iter().filter(|change| !earlier.contains(&change.path)) {
            self.suspects.entry(change.path).or_default();
        }
    }

    /// Call it before storing games of `agent`. It fails if a changed file was not its own doing.
    pub fn vouch_for(&self, agent: &str) -> Result<()> {
        let suspect =
            self.suspects.iter().find(|(_, owners)| owners.iter().any(|one| one == agent));
        let Some((path, _)) = suspect else { return Ok(()) };
        bail!(
            "{}. If the agent writes that file itself, remove it first: a file that it makes is no \
             part of it",
            new_version(agent, path)
        )
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        for (agent, Watched { files, .. }) in self.agents.iter().enumerate() {
            let stamps = files.sources.stamps()?;
            for path in stamps.keys().chain(files.versions.keys()).collect::<BTreeSet<_>>() {
                let stamp = stamps.get(path).copied();
                if stamp != files.versions.get(path).map(|old| old.stamp)
                    && !self.ignored.contains(path)
                {
                    changes.push(Change { agent, path: path.clone(), stamp });
                }
            }
        }
        Ok(changes)
    }

    fn is_harmless(&mut self, Change { agent, path, stamp }: &Change) -> bool {
        if self.ignored.contains(path) {
            return true;
        }
        let Watched { names, files, outputs } = &mut self.agents[*agent];
        let counts_as = match files.versions.get_mut(path) {
            // No game so far can have used it, and the next run counts it.
            None if is_script(path) => return self.ignored.insert(path.clone()),
            None => None,
            Some(old) => {
                let is_suspect = self.suspects.contains_key(path);
                let is_often_touched = self.touches.get(path).is_some_and(|&touches| touches > 1);
                if is_suspect != is_often_touched
                    && let Some(new) = stamp.and_then(|stamp| Version::read(path, stamp).ok())
                    && new.hash == old.hash
                {
                    // A suspect that is as it was has been put back, and others played meanwhile.
                    if !is_suspect {
                        *old = new;
                    }
                    return !is_suspect;
                }
                let is_input = files.sources.named.contains(path);
                let is_output = is_suspect
                    || files.changed_at_start.contains(path)
                    || !is_input
                        && (is_by_product(path)
                            || stamp.is_some_and(|new| old.was_appended_to(path, &new)));
                if !is_output || files.sources.is_code(path) {
                    return false;
                }
                Some(old.hash.clone())
            }
        };
        written::mark(path, counts_as);
        self.warnings
            .extend(written::warning(path, *outputs).map(|it| format!("`{}`: {it}", names[0])));
        *outputs += 1;
        self.suspects.remove(path);
        self.ignored.insert(path.clone())
    }
}

/// A log, or what an editor keeps beside a file.
fn is_by_product(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    named::is_log(path) || name.ends_with('~') || name.ends_with(".swp")
}

fn new_version(agent: &str, path: &Path) -> anyhow::Error {
    anyhow!(
        "{} changed while `{agent}` was playing, so the run stops here. All that is stored was played \
         by the earlier version. Run again to play the new one, or undo the change to go on",
        path.display()
    )
}
