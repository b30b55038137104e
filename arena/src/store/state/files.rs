use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};

const MAX_BYTES: u64 = 512 << 20;
const MAX_ENTRIES: usize = 10_000;

/// The files of a state folder, by their relative paths.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StateFiles(BTreeMap<String, Vec<u8>>);

/// What to do with a symbolic link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    Follow,
    /// For a folder that an agent wrote: a link could lead the host to what the agent may not read.
    Skip,
}

impl StateFiles {
    /// Reads a folder's plain files.
    pub fn read(dir: &Path, links: Links) -> Result<Self> {
        let (mut state, mut bytes, mut entries) = (Self::default(), 0, 0);
        let mut folders = vec![dir.to_owned()];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(&folder).with_context(|| cannot("read", &folder))? {
                let path = entry?.path();
                let facts = match links {
                    Links::Follow => fs::metadata(&path),
                    Links::Skip => fs::symlink_metadata(&path),
                };
                let facts = facts.with_context(|| cannot("read", &path))?;
                (bytes, entries) = (bytes + facts.len(), entries + 1);
                ensure!(
                    bytes <= MAX_BYTES && entries <= MAX_ENTRIES,
                    "a state may hold {} MiB in {MAX_ENTRIES} files, and this one has more",
                    MAX_BYTES >> 20
                );
                if facts.is_dir() {
                    folders.push(path);
                } else if facts.is_file() {
                    let name =
                        path.strip_prefix(dir)?.to_str().context("a file's name is not UTF-8")?;
                    let content = fs::read(&path).with_context(|| cannot("read", &path))?;
                    state.insert(name.to_owned(), content)?;
                }
            }
        }
        Ok(state)
    }

    /// Writes the files into a folder, which is made if it is missing.
    pub fn write(&self, dir: &Path) -> Result<()> {
        fs::create_dir_all(dir).with_context(|| cannot("make", dir))?;
        self.unpack(dir)
    }

    /// Like [`Self::write`], but never makes a folder above `dir`, which may have been moved.
    pub(crate) fn unpack(&self, dir: &Path) -> Result<()> {
        let make = |dir: &Path| match fs::create_dir(dir) {
            Err(_) if dir.is_dir() => Ok(()),
            made => made.with_context(|| cannot("make", dir)),
        };
        make(dir)?;
        self.files().try_for_each(|(name, content)| {
            let mut path = dir.to_owned();
            for folder in Path::new(name).parent().into_iter().flatten() {
                path.push(folder);
                make(&path)?;
            }
            let path = dir.join(name);
            fs::write(&path, content).with_context(|| cannot("write", &path))
        })
    }

    /// Refuses a path that would lead out of the folder.
    pub fn insert(&mut self, name: String, content: Vec<u8>) -> Result<()> {
        let stays_inside =
            Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(stays_inside && !name.is_empty(), "`{name}` is no path inside a state folder");
        self.0.insert(name, content);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) -> Option<Vec<u8>> {
        self.0.remove(name)
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, content)| (name.as_str(), content.as_slice()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hash(&self) -> String {
        let hashes = self.files().map(|(name, content)| (name, blake3::hash(content).to_string()));
        crate::base::hash::of(&hashes.collect::<Vec<_>>())
    }
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}
