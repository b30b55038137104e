//! Finds the agent among a hand-in's files, however deep it lies and whatever lies beside it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::as_is::{imports_of, is_never_an_agent, module};
use super::files::{self, ending, file_name, text_of};
use crate::base::text::{clipped, printable};
use crate::config::AgentManifest;

const USUAL_NAMES: [&str; 6] = ["main", "__main__", "agent", "bot", "index", "lib"];
const HELPERS: [&str; 4] = ["arena_agent.py", "arena_agent.cjs", "ArenaAgent.java", "arena.h"];
const MAX_NAMED: usize = 8;
/// So many source files are read, the shallowest first.
const MAX_READ: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    JavaScript,
    Java,
    /// C++ too.
    C,
    Rust,
    Jar,
    Library,
}

impl Language {
    pub(super) fn of(file: &Path) -> Option<Self> {
        Some(match &*ending(file) {
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "java" => Self::Java,
            "c" | "cc" | "cpp" | "cxx" => Self::C,
            "rs" => Self::Rust,
            "jar" => Self::Jar,
            "so" => Self::Library,
            _ => return None,
        })
    }
}

/// Whether only `each` can enter this file: it must be unpacked or built, or needs a helper.
pub fn is_submission(file: &Path) -> bool {
    files::is_zip(file)
        || Language::of(file).is_some_and(|it| it != Language::Python && it != Language::Library)
}

/// A file that `arena new` puts beside an agent.
pub(super) fn is_helper(file: &Path) -> bool {
    let name = file_name(file);
    HELPERS.contains(&files::without_copy_number(name).as_deref().unwrap_or(name))
}

/// A file that an agent could start from.
#[derive(Clone)]
pub(super) struct EntryPoint {
    /// From the hand-in's folder.
    pub(super) file: PathBuf,
    pub(super) language: Language,
    /// Whether it is built into a plugin rather than a program.
    pub(super) is_plugin: bool,
    /// Whether its own text shows that it talks to the arena.
    speaks: bool,
    /// Whether it or a module that it imports does.
    pub(super) is_likely: bool,
    is_imported: bool,
}

impl EntryPoint {
    pub(super) fn read(folder: &Path, file: &Path) -> Option<Self> {
        let language = Language::of(file).filter(|_| !is_helper(file))?;
        let text = text_of(&folder.join(file));
        let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
        let is_plugin = match language {
            Language::C => defines(&text, "arena_plugin"),
            Language::Rust => has(&["export_agent!", "fn arena_plugin"]),
            _ => false,
        };
        let can_start = match language {
            Language::Python => !is_never_an_agent(module(file)),
            Language::Java | Language::C | Language::Rust => is_plugin || defines(&text, "main"),
            Language::JavaScript | Language::Jar | Language::Library => true,
        };
        let speaks = match language {
            Language::Jar => false,
            Language::Library => text.starts_with("\x7fELF"),
            _ => {
                is_plugin
                    || has(&["arena_agent", "ArenaAgent"]) && has(&["run("])
                    || has(&["ready"]) && has(&["hello", "legal"])
            }
        };
        let (file, is_likely, is_imported) = (file.to_owned(), speaks, false);
        can_start.then_some(Self { file, language, is_plugin, speaks, is_likely, is_imported })
    }

    /// The folder that is built and run in: the one around `src`, or else the file's own.
    pub(super) fn project(&self) -> &Path {
        let mut folders = self.file.ancestors().skip(1);
        let source = folders.clone().find(|folder| file_name(folder) == "src");
        source.and_then(Path::parent).or_else(|| folders.next()).unwrap_or("".as_ref())
    }

    /// Lower is better.
    fn rank(&self) -> impl Ord + use<> {
        let name = file_name(&self.file).to_lowercase();
        let plain = files::without_copy_number(&name);
        let stem = module(plain.as_ref().unwrap_or(&name).as_ref());
        let is_test =
            self.file.iter().any(|part| part.to_string_lossy().to_lowercase().starts_with("test"));
        (
            Reverse(self.is_likely),
            is_test,
            self.project().iter().count(),
            // What was built at home may be stale, or for another system.
            matches!(self.language, Language::Library | Language::Jar),
            USUAL_NAMES.iter().position(|usual| *usual == stem).unwrap_or(USUAL_NAMES.len()),
            Reverse(self.speaks),
            self.is_imported,
            plain.is_some(),
        )
    }
}

/// Whether `text` has the body of a function `name`, as C, Java and Rust write one.
pub(super) fn defines(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let rest = text[at + name.len()..].trim_start();
        let line = text[..at].rsplit('\n').next().unwrap_or_default().trim_start();
        let starts_word = !line.ends_with(|c: char| c.is_alphanumeric() || "_.(".contains(c));
        let is_comment = ["//", "/*", "* "].iter().any(|mark| line.starts_with(mark));
        let opens_body = rest.chars().take(300).find(|c| matches!(c, '{' | ';')) == Some('{');
        starts_word && !is_comment && rest.starts_with('(') && opens_body
    })
}

/// The entry points among `files`, best first.
pub(super) fn entry_points(folder: &Path, files: &[PathBuf]) -> Vec<EntryPoint> {
    let own = files.iter().filter(|file| !is_package(file) && Language::of(file).is_some());
    let mut found: Vec<EntryPoint> =
        own.take(MAX_READ).filter_map(|file| EntryPoint::read(folder, file)).collect();
    let imports: Vec<Vec<String>> = found.iter().map(|one| imported_names(folder, one)).collect();
    let is_named = |names: &[String], one: &EntryPoint| {
        one.file.iter().any(|part| names.iter().any(|name| name == module(part.as_ref())))
    };
    let speakers: Vec<EntryPoint> = found.iter().filter(|one| one.speaks).cloned().collect();
    for (one, names) in found.iter_mut().zip(&imports) {
        one.is_likely |= speakers.iter().any(|speaker| is_named(names, speaker));
        one.is_imported = imports.iter().any(|names| is_named(names, one));
    }
    found.sort_by_cached_key(EntryPoint::rank);
    found
}

fn is_package(file: &Path) -> bool {
    file.iter().any(|part| part == "node_modules" || part == "site-packages")
}

/// Each part of the name of each module that a script imports.
fn imported_names(folder: &Path, entry: &EntryPoint) -> Vec<String> {
    let path = folder.join(&entry.file);
    let modules = match entry.language {
        Language::JavaScript => {
            let text = text_of(&path);
            text.split(['"', '\'']).filter(|it| it.starts_with("./")).map(Into::into).collect()
        }
        _ => imports_of(&path),
    };
    modules.iter().flat_map(|name| name.split(['.', '/'])).map(Into::into).collect()
}

/// The best of `found`, with a note if that is one of several versions.
pub(super) fn choose(
    found: &[EntryPoint],
    files: &[PathBuf],
) -> Result<(EntryPoint, String), String> {
    let Some(best) = found.first() else { return Err(nothing_to_run(files)) };
    let equals = found.iter().filter(|other| other.rank() == best.rank());
    let equals: Vec<PathBuf> = equals.map(|one| one.file.clone()).collect();
    if equals.len() > 1 {
        return Err(format!(
            "it could run any of {}. Keep one, or name it in an agent.yaml, as in `plugin: ./{}`",
            listed(&equals),
            listed(&equals[..1])
        ));
    }
    let others = found[1..]
        .iter()
        .filter(|other| other.speaks && !other.is_imported && other.language != Language::Library);
    let note = match others.map(|other| other.file.clone()).collect::<Vec<_>>() {
        others if others.is_empty() => String::new(),
        others => format!("{} was entered, and not {}", listed(&equals), listed(&others)),
    };
    Ok((best.clone(), note))
}

/// The folder of the shallowest `agent.yaml`.
pub(super) fn manifest_folder(files: &[PathBuf]) -> Option<&Path> {
    let is_manifest = |file: &&PathBuf| AgentManifest::FILES.contains(&file_name(file));
    files.iter().filter(|file| !is_package(file)).find(is_manifest)?.parent()
}

pub(super) fn has_agent(folder: &Path) -> bool {
    let files = files::list(folder).unwrap_or_default();
    manifest_folder(&files).is_some() || entry_points(folder, &files).iter().any(|it| it.is_likely)
}

fn nothing_to_run(files: &[PathBuf]) -> String {
    const USUAL: &str = "Hand in the agent's source in Python, C, C++, Java, JavaScript or Rust";
    let advice = |file: &PathBuf| {
        Some(match &*ending(file) {
            "ipynb" => "Export the notebook as a .py file",
            "rar" | "7z" | "tar" | "gz" | "tgz" | "xz" | "bz2" => "Pack it as a .zip file",
            "class" | "exe" | "dll" | "dylib" | "o" | "pyc" => {
                "Hand in the source, and the arena builds it"
            }
            "c" | "cc" | "cpp" | "cxx" => "One source file must define `arena_plugin` or `main`",
            "java" => "One class must have a `main` method",
            "rs" => "One source file must have `export_agent!` or `main`",
            "txt" if Language::of(&file.with_extension("")).is_some() => {
                "Take `.txt` off the file's name"
            }
            _ if is_helper(file) => "That is the arena's helper. Hand in your own file",
            _ => return None,
        })
    };
    match files {
        [] => format!("it is empty. {USUAL}"),
        _ => {
            let (helpers, own): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_helper(file));
            let advice = own.into_iter().chain(helpers).find_map(advice).unwrap_or(USUAL);
            format!("it has nothing to run, only {}. {advice}", listed(files))
        }
    }
}

fn shown(file: &Path) -> String {
    printable(&clipped(&file.to_string_lossy(), 80))
}

/// The first few of `files`, and then how many more there are.
pub(super) fn first_few(files: &[PathBuf]) -> Vec<String> {
    let more = (files.len() > MAX_NAMED).then(|| format!("{} more", files.len() - MAX_NAMED));
    files.iter().take(MAX_NAMED).map(|file| shown(file)).chain(more).collect()
}

fn listed(files: &[PathBuf]) -> String {
    first_few(files).join(", ")
}
