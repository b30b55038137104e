use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A JSON object in an agent's state folder, with a `format` key for its version.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let dir = folder.path();
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Learned { games: u64 }
///
/// const FILE: arena_sdk::StateFile = arena_sdk::StateFile::new("learned.json", 1);
/// assert!(FILE.load::<Learned>(dir)?.is_none());
/// FILE.save(dir, &Learned { games: 3 })?;
/// assert_eq!(FILE.load::<Learned>(dir)?.unwrap().games, 3);
///
/// arena_sdk::StateFile::new("learned.json", 2).save(dir, &Learned { games: 4 })?;
/// assert!(FILE.load::<Learned>(dir).is_err());
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct StateFile {
    name: &'static str,
    format: u32,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    content: &'a T,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl StateFile {
    pub const fn new(name: &'static str, format: u32) -> Self {
        Self { name, format }
    }

    /// `None` if there is no such file. `T` must not deny unknown fields, as it is shown `format` too.
    ///
    /// # Errors
    ///
    /// If the file can't be read, is damaged or has a newer format.
    pub fn load<T: DeserializeOwned>(&self, dir: &Path) -> Result<Option<T>> {
        let name = self.name;
        let bytes = match fs::read(dir.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("cannot read {name} in the state folder"))?,
        };
        let damaged = || format!("{name} in the state folder is damaged: restore or remove it");
        let Version { format } = serde_json::from_slice(&bytes).with_context(damaged)?;
        ensure!(
            format <= self.format,
            "{name} in the state folder has format {format}, and this agent reads up to {}: \
             use a newer agent",
            self.format
        );
        serde_json::from_slice(&bytes).with_context(damaged).map(Some)
    }

    /// Replaces the file in one step.
    ///
    /// # Errors
    ///
    /// If `T` is neither a struct nor a map, or the file can't be written.
    pub fn save<T: Serialize>(&self, dir: &Path, content: &T) -> Result<()> {
        let bytes = serde_json::to_vec(&Versioned { format: self.format, content })?;
        let draft = dir.join(format!("{}.part", self.name));
        fs::write(&draft, bytes)
            .and_then(|()| fs::rename(&draft, dir.join(self.name)))
            .with_context(|| format!("cannot write {} in {}", self.name, dir.display()))
    }
}
