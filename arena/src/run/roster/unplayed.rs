//! What lies in the plugin folders and plays in no event, though no event lists it as skipped.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Field, fingerprint};
use crate::config::settings::{Entry, Program, Tournament, name_of_file};
use crate::run::plugins::{Catalog, is_same_name};
use crate::store::manifest::Skipped;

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
            paths.extend(event.settings.hand_ins.iter().map(|hand_in| hand_in.source.clone()));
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

/// Lists each such file or folder as skipped, in the first event that takes dropped-in agents.
pub(super) fn list_as_skipped(
    tournament: &Tournament,
    catalog: &Catalog,
    fields: &mut [Field],
    results: &Path,
) {
    let is_open = |&event: &usize| tournament.events[event].entries.contains(&Entry::DroppedIn);
    let open: Vec<usize> = (0..fields.len()).filter(is_open).collect();
    let claims = Claims::of(tournament, fields, results);
    let unplayed = if open.is_empty() {
        Vec::from_iter(all_programs(tournament, catalog, &claims))
    } else {
        let open: Vec<&Field> = open.iter().map(|&event| &fields[event]).collect();
        misfits(tournament, &open, &claims)
    };
    if let Some(field) = fields.get_mut(open.first().copied().unwrap_or(0)) {
        field.skipped.extend(unplayed);
    }
}

/// One entry for them all, as a folder may hold a whole class.
fn all_programs(tournament: &Tournament, catalog: &Catalog, claims: &Claims) -> Option<Skipped> {
    let programs = catalog.dropped().iter().filter(|file| Program::in_file(file).is_some());
    let mut names = programs.filter(|file| !claims.cover(file)).map(|file| shown(tournament, file));
    let name = names.next()?;
    let mut reason = "is in no event, since none has `dropped-in` under `agents`. Add it, or set \
                      `plugins: []`"
        .to_owned();
    let others: Vec<String> = names.map(|name| format!("`{name}`")).collect();
    if !others.is_empty() {
        reason += &format!(". The same goes for {}", others.join(", "));
    }
    Some(Skipped { name, reason })
}

/// The libraries that fit none of the `open` events, and the folders.
fn misfits(tournament: &Tournament, open: &[&Field], claims: &Claims) -> Vec<Skipped> {
    let fits_no_event = |library: &&OtherGame| {
        open.iter().all(|field| field.other_games.iter().any(|one| one.file == library.file))
    };
    let libraries = open[0].other_games.iter().filter(fits_no_event);
    let libraries = libraries.filter(|library| !claims.cover(&library.file)).map(|library| {
        let OtherGame { file, games } = library;
        let reason = format!("plays {games}. Add such an event, with `dropped-in` under `agents`");
        Skipped { name: shown(tournament, file), reason }
    });
    let folders = subfolders(&tournament.plugin_dirs).into_iter();
    let folders = folders.filter(|dir| !claims.cover(dir)).map(|dir| {
        let name = shown(tournament, &dir);
        let reason = format!("is a folder. If it is an agent, add `each: {name}` under `agents`");
        Skipped { name, reason }
    });
    libraries.chain(folders).collect()
}

fn shown(tournament: &Tournament, path: &Path) -> String {
    let base = tournament.file.parent().unwrap_or(Path::new(""));
    path.strip_prefix(base).unwrap_or(path).display().to_string()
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
