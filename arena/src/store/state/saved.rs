use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Conditions, Links, StateFiles};

pub const LABEL_FILE: &str = ".arena-state.json";
const FORMAT: u32 = 1;

/// The folder that an agent's `state` names.
#[derive(Default)]
pub struct SavedState {
    pub files: StateFiles,
    /// What the arena noted when it last wrote here. `None` if the files have changed since.
    pub label: Option<Label>,
}

/// Where a state came from, so that the arena's own write is known for what it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The games that it has been trained for, in all.
    pub games: u64,
    /// The state that the latest training started from.
    pub origin: Origin,
    #[serde(default, skip_serializing_if = "Conditions::is_empty")]
    pub trained_with: Conditions,
}

impl Label {
    /// For a state that no stored training made, such as one learned from a person.
    pub fn own(files: &StateFiles, games: u64, trained_with: Conditions) -> Self {
        Self { games, origin: Origin { hash: files.hash(), games }, trained_with }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub hash: String,
    pub games: u64,
}

#[derive(Serialize, Deserialize)]
struct LabelFile {
    format: u32,
    hash: String,
    #[serde(flatten)]
    label: Label,
}

impl SavedState {
    /// A missing folder is an empty state.
    pub fn read(dir: &Path) -> Result<Self> {
        // A save that was killed between its two renames left the state beside its folder.
        let found = [dir.to_owned(), beside(dir, "old")].into_iter().find(|dir| dir.exists());
        let read = found.map(|dir| StateFiles::read(&dir, Links::Follow));
        let mut files = read.transpose()?.unwrap_or_default();
        let label = files.remove(LABEL_FILE).unwrap_or_default();
        let json: serde_json::Value = serde_json::from_slice(&label).unwrap_or_default();
        ensure!(
            json["format"].as_u64().is_none_or(|format| format <= FORMAT.into()),
            "{} was written by a newer arena. Upgrade the arena",
            dir.display()
        );
        let label = LabelFile::deserialize(json).ok().filter(|label| label.hash == files.hash());
        Ok(Self { files, label: label.map(|file| file.label) })
    }

    /// Replaces the folder, so that a kill leaves either the old state or the new one.
    /// The caller has claimed it in its `StateLocks`, which also makes the folders above it.
    pub fn write(dir: &Path, files: &StateFiles, label: Label) -> Result<()> {
        let dir = &dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
        let (new, old) = (beside(dir, "new"), beside(dir, "old"));
        let label = LabelFile { format: FORMAT, hash: files.hash(), label };
        let replace = || -> Result<()> {
            remove(&new)?;
            files.unpack(&new)?;
            fs::write(new.join(LABEL_FILE), serde_json::to_vec_pretty(&label)?)?;
            for name in files.files().map(|(name, _)| name).chain([LABEL_FILE]) {
                File::open(new.join(name))?.sync_all()?;
            }
            if dir.exists() {
                remove(&old)?;
                fs::rename(dir, &old)?;
            }
            fs::rename(&new, dir)?;
            remove(&old)
        };
        replace().with_context(|| format!("cannot save the state in {}", dir.display()))
    }
}

pub(super) fn beside(dir: &Path, role: &str) -> PathBuf {
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    dir.with_file_name(format!(".{name}.arena-{role}"))
}

fn remove(dir: &Path) -> Result<()> {
    if dir.exists() { Ok(fs::remove_dir_all(dir)?) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_keeps_its_label_until_it_is_edited_and_survives_a_killed_save() {
        let folder = tempfile::tempdir().unwrap();
        let dir = folder.path().join("state");
        let mut files = StateFiles::default();
        files.insert("deep/values".into(), b"1".into()).unwrap();
        assert!(files.insert("../escape".into(), Vec::new()).is_err());
        let label = Label { games: 7, ..Label::default() };
        SavedState::write(&dir, &files, label.clone()).unwrap();

        fs::rename(&dir, beside(&dir, "old")).unwrap();
        let home = SavedState::read(&dir).unwrap();
        assert_eq!((&home.files, home.label.as_ref()), (&files, Some(&label)));

        SavedState::write(&dir, &files, label).unwrap();
        fs::write(dir.join("deep/values"), "2").unwrap();
        assert_eq!(SavedState::read(&dir).unwrap().label, None);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
