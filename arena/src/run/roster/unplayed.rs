//! What lies in the plugin folders and plays in no event, though no event lists it as skipped.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Field, fingerprint};
use crate::config::settings::{Entry, Program, Tournament, name_of_file};
use crate::run::plugins::{Catalog, is_same_name};

/// A dropped-in library that an event left out because it plays other games.
pub(super) struct OtherGame {
    pub file: PathBuf,
    pub games: String,
}

/// What the tournament makes use of, or has already listed as skipped.
struct Claims<'a> {
    paths: Vec<PathBuf>,
    /// Of skipped entries that give no path.
    names: Vec<&'a str>,
}

impl<'a> Claims<'a> {
    fn of(tournament: &'a Tournament, fields: &[Field], results: &Path) -> Self {
        let mut paths = [&tournament.plugin_dirs[..], &[results.to_owned()]].concat();
        let mut names = Vec::new();
        for (event, field) in tournament.events.iter().zip(fields) {
            let entrants = field.entrants.iter();
            paths.extend(entrants.flat_map(|entrant| fingerprint::own_paths(&entrant.settings)));
            for entry in &event.entries {
                match entry {
                    Entry::Agent { agent, .. } => match &agent.program {
                        Program::Plugin(name) if field.has_skipped(name) => names.push(&**name),
                        _ => paths.extend(fingerprint::own_paths(agent)),
                    },
                    Entry::Broken { name, .. } => names.push(&**name),
                    Entry::Bundled | Entry::DroppedIn => {}
                }
            }
        }
        Self { paths: paths.iter().flat_map(|path| path.canonicalize()).collect(), names }
    }

    fn cover(&self, path: &Path) -> bool {
        let holds_one = |real| self.paths.iter().any(|claimed| claimed.starts_with(&real));
        path.canonicalize().is_ok_and(holds_one)
            || self.names.iter().any(|name| is_same_name(name, &name_of_file(path)))
    }
}

/// Names each such file or folder once, with the reason.
pub(super) fn warnings(
    tournament: &Tournament,
    catalog: &Catalog,
    fields: &[Field],
    results: &Path,
) -> Vec<String> {
    let claims = Claims::of(tournament, fields, results);
    let base = tournament.file.parent().unwrap_or(Path::new(""));
    let shown = |path: &Path| path.strip_prefix(base).unwrap_or(path).display().to_string();

    let events = tournament.events.iter().zip(fields);
    let open: Vec<&Field> = events
        .filter_map(|(event, field)| event.entries.contains(&Entry::DroppedIn).then_some(field))
        .collect();
    let Some((first, others)) = open.split_first() else {
        let programs = catalog.dropped().iter().filter(|file| Program::in_file(file).is_some());
        let files: Vec<String> = programs
            .filter(|file| !claims.cover(file))
            .map(|file| format!("`{}`", shown(file)))
            .collect();
        return Vec::from_iter((!files.is_empty()).then(|| {
            format!(
                "skipping {}, since no event has `dropped-in` under `agents`. Add it, or set \
                 `plugins: []`",
                files.join(", ")
            )
        }));
    };

    let fits_no_event = |library: &&OtherGame| {
        others.iter().all(|field| field.other_games.iter().any(|one| one.file == library.file))
    };
    let libraries = first.other_games.iter().filter(fits_no_event);
    let libraries = libraries.filter(|library| !claims.cover(&library.file)).map(|library| {
        format!(
            "skipping `{}`, which plays {}. Add such an event, with `dropped-in` under `agents`",
            shown(&library.file),
            library.games
        )
    });
    let folders = subfolders(&tournament.plugin_dirs).into_iter();
    let folders = folders.filter(|dir| !claims.cover(dir)).map(|dir| {
        format!(
            "skipping `{0}`, which is a folder. If it is an agent, add `each: {0}` under `agents`",
            shown(&dir)
        )
    });
    libraries.chain(folders).collect()
}

fn subfolders(dirs: &[PathBuf]) -> Vec<PathBuf> {
    let entries = dirs.iter().flat_map(fs::read_dir).flatten().flatten();
    let is_clutter = |name: &str| name.starts_with('.') || name == "__pycache__";
    let shown = entries.filter(|entry| !is_clutter(&entry.file_name().to_string_lossy()));
    let mut folders: Vec<PathBuf> =
        shown.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders.dedup();
    folders
}
