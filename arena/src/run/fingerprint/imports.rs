//! The modules that a script imports from its own folders, as far as its text shows.
//!
//! Starting it would not do: a module may be imported only in the middle of a game.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::named::{in_real_folder, is_executable};
use crate::config::settings::{Bridge, CommandSettings, is_script};

const MAX_MODULES: usize = 2000;
const MAX_BYTES_READ: u64 = 4 << 20;
/// The arena's own, of which `arena new` leaves a copy beside the agent.
const PYTHON_HELPER: &str = "arena_agent.py";
/// A line with one of these words may name a module without its ending.
const IMPORT_WORDS: [&str; 7] = ["import", "from", "require", "include", "source", "load", "use"];

/// In an order that depends only on the files' texts.
pub(super) fn modules(
    command: &CommandSettings,
    programs: &[PathBuf],
    env: &BTreeMap<String, String>,
) -> Vec<PathBuf> {
    let folder_of = |script: &PathBuf| Some(script.canonicalize().ok()?.parent()?.to_owned());
    let scripts = programs.iter().filter(|path| language(path).is_some());
    let mut search = Search {
        roots: scripts.filter_map(folder_of).collect(),
        found: programs.to_vec(),
        cwd: &command.cwd,
    };
    let listed =
        ["PYTHONPATH", "NODE_PATH", "CLASSPATH"].into_iter().filter_map(|name| env.get(name));
    listed.for_each(|folders| search.add_roots(folders));
    search.start_from(&command.argv);
    if let Some(module) = Bridge::of(command).and_then(|bridge| bridge.own_module(command)) {
        search.add_python(module, &command.cwd);
    }
    let mut next = 0;
    while let Some(file) = search.found.get(next).cloned().filter(|_| next < MAX_MODULES) {
        search.read(&file);
        next += 1;
    }
    search.found.split_off(programs.len())
}

struct Search<'a> {
    /// The folders in which a module is looked for.
    roots: Vec<PathBuf>,
    found: Vec<PathBuf>,
    cwd: &'a Path,
}

impl Search<'_> {
    fn add_roots(&mut self, folders: &str) {
        self.roots.extend(folders.split(':').map(|folder| self.cwd.join(folder)));
    }

    fn add(&mut self, file: &Path) {
        if file.is_file() && !file.ends_with(PYTHON_HELPER) {
            let file = in_real_folder(file);
            if !self.found.contains(&file) {
                self.found.push(file);
            }
        }
    }

    /// `python -m MODULE` and `java CLASS` name no file.
    fn start_from(&mut self, argv: &[String]) {
        let is_java = Path::new(&argv[0]).ends_with("java");
        for words in argv.windows(2) {
            match words[0].as_str() {
                "-m" if !is_java => {
                    self.add_roots(".");
                    self.add_python(&format!("{}.__main__", words[1]), self.cwd);
                }
                "-cp" | "-classpath" | "--class-path" if is_java => self.add_roots(&words[1]),
                _ => {}
            }
        }
        if is_java {
            self.add_roots(".");
            argv.iter().for_each(|word| self.add_named(&word.replace('.', "/"), "class", self.cwd));
        }
    }

    fn read(&mut self, file: &Path) {
        let (Some(language), Some(folder)) = (language(file), file.parent()) else { return };
        let text = text_of(file, MAX_BYTES_READ);
        for line in text.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
            match language.as_str() {
                "py" => self.read_python(line, folder),
                _ => self.read_other(line, &language, folder),
            }
        }
    }

    fn read_python(&mut self, line: &str, folder: &Path) {
        let quoted = || line.split(['"', '\'']).skip(1).step_by(2);
        if line.contains("sys.path") {
            let added: PathBuf = quoted().collect();
            let bases =
                [folder, self.cwd].into_iter().chain(folder.parent().filter(|_| climbs(line)));
            self.roots.extend(bases.map(|base| base.join(&added)));
        }
        if line.contains("import_module") || line.contains("__import__") {
            quoted().for_each(|module| self.add_python(module, folder));
        }
        for statement in line.split('#').next().unwrap_or_default().split([';', ':']) {
            let statement = statement.trim_start();
            let from = statement.strip_prefix("from ").and_then(|rest| rest.split_once(" import"));
            if let Some((package, names)) = from {
                self.add_from(package.trim(), names, folder);
            } else if let Some(modules) = statement.strip_prefix("import ") {
                first_words(modules).for_each(|module| self.add_python(module, folder));
            }
        }
    }

    /// What is imported from a package may be modules too. A list that goes on below takes them all.
    fn add_from(&mut self, package: &str, names: &str, folder: &Path) {
        let dot = if package.ends_with('.') { "" } else { "." };
        let names = names.trim();
        self.add_python(package, folder);
        if names.starts_with('(') && !names.ends_with(')') || names.ends_with(['\\', '*']) {
            for path in self.python_paths(package, folder) {
                let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
                let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
                files.sort();
                files.iter().filter(|file| is_script(file)).for_each(|file| self.add(file));
            }
        }
        for name in first_words(names.trim_matches(['(', ')'])) {
            self.add_python(&format!("{package}{dot}{name}"), folder);
        }
    }

    /// The module, and each package on the way to it.
    fn add_python(&mut self, module: &str, folder: &Path) {
        let depth = module.trim_start_matches('.').split('.').count();
        for path in self.python_paths(module, folder) {
            for part in path.ancestors().take(depth) {
                for file in
                    [part.join("__init__.py"), part.with_extension("py"), part.with_extension("so")]
                {
                    self.add(&file);
                }
            }
        }
    }

    fn python_paths(&self, module: &str, folder: &Path) -> Vec<PathBuf> {
        let name = module.trim_start_matches('.');
        let bases = match module.len() - name.len() {
            0 => self.roots.iter().map(PathBuf::as_path).collect(),
            dots => Vec::from_iter(folder.ancestors().nth(dots - 1)),
        };
        bases.into_iter().map(|base| base.join(name.replace('.', "/"))).collect()
    }

    fn read_other(&mut self, line: &str, language: &str, folder: &Path) {
        let is_in_name =
            |c: char| c.is_alphanumeric() || "_-./".contains(c) || c == '$' && language == "class";
        let words = || line.split(|c| !is_in_name(c)).filter(|word| !word.is_empty());
        // Java names a class wherever it uses it.
        let imports = matches!(language, "class" | "java")
            || words().any(|word| IMPORT_WORDS.iter().any(|known| word.starts_with(known)));
        for word in words() {
            // As in `"$(dirname "$0")/bot.py"` and `$HERE/bot.py`.
            let tail = word.split_once('/').map(|(_, tail)| tail).filter(|_| language == "sh");
            for word in [word].into_iter().chain(tail) {
                if is_script(Path::new(word)) || language == "sh" && word.starts_with("./") {
                    self.add_script(word, folder);
                } else if imports {
                    self.add_named(word, language, folder);
                }
            }
        }
    }

    /// A script that another one runs or includes, which then imports from its own folder.
    fn add_script(&mut self, name: &str, folder: &Path) {
        for file in [folder.join(name), self.cwd.join(name)] {
            if language(&file).is_some() || is_executable(&file) {
                self.roots.extend(file.parent().map(Path::to_owned));
                self.add(&file);
            }
        }
    }

    fn add_named(&mut self, name: &str, ending: &str, folder: &Path) {
        let bases = [folder].into_iter().chain(self.roots.iter().map(PathBuf::as_path));
        let names = [format!("{name}.{ending}"), format!("{name}/index.{ending}")];
        let files =
            bases.flat_map(|base| names.iter().map(|name| base.join(name.trim_start_matches('/'))));
        files.collect::<Vec<_>>().iter().for_each(|file| self.add(file));
    }
}

/// Whether a line builds the path of the folder above its file's.
fn climbs(line: &str) -> bool {
    line.contains("parent") || line.matches("dirname").count() > 1
}

/// `a` and `c` of `a as b, c`.
fn first_words(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter_map(|item| item.split_whitespace().next())
}

/// A script's usual ending, by its own or by its `#!` line. `None` for anything else.
fn language(file: &Path) -> Option<String> {
    if !file.is_file() {
        return None;
    }
    if is_script(file) {
        let ending = file.extension()?.to_str()?.to_lowercase();
        return (ending != "jar").then_some(ending);
    }
    let start = text_of(file, 200);
    let interpreter = start.strip_prefix("#!")?.lines().next()?;
    let known = [("python", "py"), ("node", "js"), ("ruby", "rb"), ("sh", "sh")];
    let (_, ending) = known.into_iter().find(|(name, _)| interpreter.contains(name))?;
    Some(ending.to_owned())
}

pub(super) fn text_of(file: &Path, limit: u64) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of `files` are found. Each is `NAME: TEXT`, and those with `?` in their name must not be.
    fn assert_found(command: &str, files: &[&str]) {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let mut expected = Vec::new();
        for (name, text) in files.iter().map(|file| file.split_once(": ").unwrap_or((file, ""))) {
            let path = root.join(name.replace('?', ""));
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, text).unwrap();
            expected.extend((!name.contains('?')).then_some(path));
        }
        let argv: Vec<String> = command.split(' ').map(String::from).collect();
        let programs: Vec<PathBuf> =
            argv.iter().map(|word| root.join(word)).filter(|path| path.is_file()).collect();
        let mut found = modules(&CommandSettings::script(argv, root), &programs, &BTreeMap::new());
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{command}");
    }

    #[test]
    fn python_s_imports_are_followed_and_nothing_else() {
        let bot = "bots/bot.py?: import json, a as b, pkg.deep.c\nfrom arena_agent import run\n\
                   # import unused\nrival = 'rival'\ndef f():\n    if x: from late import g\n\
                   sys.path.insert(0, os.path.join(HERE, 'lib'))\nfrom many import (\n  one,\n)\n\
                   import_module('dynamic')";
        assert_found(
            "python3 bots/bot.py",
            &[
                bot,
                "bots/a.py: import shared",
                "bots/late.py",
                "bots/dynamic.py",
                "bots/lib/shared.py",
                "bots/pkg/__init__.py",
                "bots/pkg/deep/c.py: from .. import d\nfrom .e import f",
                "bots/pkg/d.py",
                "bots/pkg/deep/e.py",
                "bots/many/one.py",
                "bots/pkg/other.py?",
                "bots/unused.py?",
                "bots/rival.py?",
                "bots/arena_agent.py?",
                "a.py?",
            ],
        );
        assert_found(
            "python3 -m pkg",
            &["pkg/__main__.py: from pkg import a", "pkg/a.py", "b.py?"],
        );
    }

    #[test]
    fn other_languages_are_followed_too() {
        let bot = "bot.js?: const a = require('./lib/a');\nimport b from './b.js';\nlet rival = 1";
        assert_found(
            "node bot.js",
            &[bot, "lib/a.js: require('./c')", "lib/c/index.js", "b.js", "rival.js?"],
        );
        let wrapper = "run?: #!/bin/sh\nexec python3 \"$(dirname \"$0\")/src/bot.py\" > ./bot.log";
        assert_found("./run", &[wrapper, "src/bot.py: import a", "src/a.py", "bot.log?"]);
        assert_found(
            "java -cp out Bot",
            &[
                "out/Bot.class: \u{1}Brain\u{1}Bot$1\u{1}",
                "out/Brain.class",
                "out/Bot$1.class",
                "out/Rival.class?",
            ],
        );
    }
}
