//! Where hand-ins are unpacked and built. Each folder is named by a hash of all that went into it
//! and appears in one step, so runs and shards can share the cache, and it may be deleted at will.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, iter};

use tempfile::TempDir;

use super::failure::Failure;
use super::files::{self, MAX_BYTES, MAX_FILES};
use crate::bad_input;
use crate::base::hash;

/// Beside the tournament file.
pub const CACHE_DIR: &str = ".arena-cache";
/// As the Cache Directory Tagging Specification has it. Backups leave such a folder out.
const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

pub(super) struct Cache {
    /// The first that can be written is taken.
    places: Vec<PathBuf>,
    /// Made when it is first needed.
    root: OnceLock<Option<PathBuf>>,
}

impl Cache {
    /// In the tournament's folder if there is one, and else in the user's cache.
    pub(super) fn new(tournament_folder: Option<&Path>) -> Self {
        let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
        let users = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
        let places =
            [tournament_folder.map(|it| it.join(CACHE_DIR)), users.map(|it| it.join("arena"))];
        Self { places: places.into_iter().flatten().collect(), root: OnceLock::new() }
    }

    pub(super) fn root(&self) -> Result<&Path, Failure> {
        let prepare = |place: &PathBuf| {
            fs::create_dir_all(place)?;
            fs::write(place.join("CACHEDIR.TAG"), TAG)?;
            fs::write(place.join(".gitignore"), "*\n")?;
            place.canonicalize()
        };
        let root = self.root.get_or_init(|| self.places.iter().find_map(|it| prepare(it).ok()));
        root.as_deref().ok_or_else(|| {
            Failure::Host(bad_input!(
                "there is no folder to unpack and build in. Set XDG_CACHE_HOME to one that you may write"
            ))
        })
    }

    pub(super) fn draft(&self) -> Result<Draft, Failure> {
        let dir = TempDir::with_prefix_in(".draft-", self.root()?)?;
        fs::create_dir(dir.path().join("files"))?;
        fs::create_dir(dir.path().join("scratch"))?;
        Ok(Draft { dir, hashes: BTreeMap::new(), bytes: 0 })
    }

    /// The lasting folder for `draft`. Unless it is there already, `finish` completes the draft
    /// first. `recipe` stands for all that `finish` does.
    pub(super) fn keep(
        &self,
        draft: Draft,
        name: &str,
        recipe: &str,
        finish: impl FnOnce(&Draft) -> Result<(), Failure>,
    ) -> Result<PathBuf, Failure> {
        let label = name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '_' });
        let key = hash::of(&(name, recipe, &draft.hashes));
        let folder: String = label.chain(iter::once('-')).chain(key.chars().take(20)).collect();
        let folder = self.root()?.join(folder);
        if !folder.is_dir() {
            finish(&draft)?;
            // Another run may have been quicker.
            fs::rename(draft.folder(), &folder)
                .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
        }
        Ok(folder)
    }
}

/// A folder that is being filled, within the limits of one hand-in.
pub(super) struct Draft {
    dir: TempDir,
    /// Each file's hash, and whether it may be run.
    hashes: BTreeMap<String, (String, bool)>,
    bytes: u64,
}

impl Draft {
    pub(super) fn folder(&self) -> PathBuf {
        self.dir.path().join("files")
    }

    /// For what is not kept.
    pub(super) fn scratch(&self) -> PathBuf {
        self.dir.path().join("scratch")
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        self.hashes.contains_key(&*path.to_string_lossy())
    }

    /// Fails if so much more would pass the limits.
    pub(super) fn check_room(&self, files: usize, bytes: u64) -> Result<(), Failure> {
        let fits =
            self.hashes.len() + files <= MAX_FILES && self.bytes.saturating_add(bytes) <= MAX_BYTES;
        if fits { Ok(()) } else { Err(files::too_large().into()) }
    }

    /// `path` has only plain parts. An archive may lie about its sizes, so the bytes are counted.
    pub(super) fn write(
        &mut self,
        path: &Path,
        content: impl Read,
        is_executable: bool,
    ) -> Result<(), Failure> {
        let target = self.folder().join(path);
        fs::create_dir_all(target.parent().unwrap_or(&target))?;
        let mut file = File::create(&target)?;
        let bytes = io::copy(&mut content.take(MAX_BYTES - self.bytes + 1), &mut file)?;
        self.check_room(1, bytes)?;
        file.set_permissions(Permissions::from_mode(if is_executable { 0o755 } else { 0o644 }))?;
        let hash = hash::of_reader(File::open(&target)?)?;
        self.hashes.insert(path.to_string_lossy().into_owned(), (hash, is_executable));
        self.bytes += bytes;
        Ok(())
    }

    pub(super) fn copy(&mut self, file: &Path, path: &Path) -> Result<(), Failure> {
        let file = File::open(file)?;
        let facts = file.metadata()?;
        self.check_room(1, facts.len())?;
        self.write(path, file, facts.permissions().mode() & 0o100 != 0)
    }

    /// Gives `helper (1).py` its own name back, by which others import it, unless that is taken.
    pub(super) fn restore_names(&mut self) -> Result<(), Failure> {
        // The highest number is the latest download.
        let mut paths: Vec<String> = self.hashes.keys().cloned().collect();
        paths.sort_by_key(|path| (path.len(), path.clone()));
        for path in paths.iter().rev().map(Path::new) {
            let Some(name) = files::without_copy_number(files::file_name(path)) else { continue };
            let plain = path.with_file_name(name);
            if !self.folder().join(&plain).exists() {
                fs::rename(self.folder().join(path), self.folder().join(&plain))?;
                let entry = self.hashes.remove(&*path.to_string_lossy()).unwrap_or_default();
                self.hashes.insert(plain.to_string_lossy().into_owned(), entry);
            }
        }
        Ok(())
    }
}
