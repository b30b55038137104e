//! The host's folders import only from those below them, and no modules import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Lowest first.
const LAYERS: [&str; 10] =
    ["base", "os", "config", "store", "play", "judge", "run", "report", "workshop", "cli"];

type Module = Vec<String>;

/// The code of each module under `dir`, without comments and tests.
fn read_modules(dir: &Path, parent: &[String], modules: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" { parent.to_vec() } else { [parent, &[name]].concat() };
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<&str> = code.filter(|line| !line.trim().starts_with("//")).collect();
            modules.insert(module, code.join("\n"));
        }
    }
}

/// Spells out the path at the start of `text`, such as `a::{b, c::d}`, and returns what follows it.
fn expand<'a>(text: &'a str, prefix: &[String], paths: &mut Vec<Module>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = expand(rest.trim_start(), prefix, paths);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let path = [prefix, &[text[..length].to_owned()]].concat();
    match text[length..].strip_prefix("::") {
        Some(rest) => expand(rest, &path, paths),
        None => {
            paths.push(path);
            &text[length..]
        }
    }
}

/// Every path in a module's code that starts with `word`, as a path from the crate's root.
fn paths_after(word: &str, module: &Module, code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for (at, _) in code.match_indices(word).filter(|(at, _)| !code[..*at].ends_with("::")) {
        expand(code[at..].trim_start_matches("use "), module, &mut paths);
    }
    let from_root = |path: Module| {
        path.into_iter().fold(Module::new(), |mut plain, part| {
            match &*part {
                "crate" => plain.clear(),
                "super" => drop(plain.pop()),
                "self" => {}
                _ => plain.push(part),
            }
            plain
        })
    };
    paths.into_iter().map(from_root).collect()
}

/// The module that defines the item at `path`, past any re-exports.
fn definer(path: &[String], modules: &BTreeMap<Module, String>) -> Module {
    let depth = (0..=path.len()).rfind(|&depth| modules.contains_key(&path[..depth])).unwrap_or(0);
    let module = path[..depth].to_vec();
    let at_top_level = |code: &String| code.replace("  use ", "");
    let imports =
        modules.get(&module).map(|code| paths_after("use ", &module, &at_top_level(code)));
    let is_source = |import: &&Module| {
        let parent = &import[..import.len() - 1];
        import.last() == path.get(depth) && parent != module && modules.contains_key(parent)
    };
    match imports.iter().flatten().find(is_source) {
        Some(import) => definer(import, modules),
        None => module,
    }
}

/// Who imports whom, among modules with one parent. A folder stands for all that it holds.
fn imports(modules: &BTreeMap<Module, String>) -> BTreeSet<(Module, Module)> {
    let mut edges = BTreeSet::new();
    for (from, code) in modules {
        for path in ["crate::", "super::"].iter().flat_map(|word| paths_after(word, from, code)) {
            let to = definer(&path, modules);
            if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                edges.insert((from[..=fork].to_vec(), to[..=fork].to_vec()));
            }
        }
    }
    edges
}

/// What is left once all imports that lie on or between no circles are taken away.
fn circles(mut edges: BTreeSet<(Module, Module)>) -> Vec<String> {
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| {
            before.iter().any(|(next, _)| next == to) && before.iter().any(|(_, last)| last == from)
        });
        if edges == before {
            return edges.iter().map(|(from, to)| in_words(from, to)).collect();
        }
    }
}

fn in_words(from: &Module, to: &Module) -> String {
    format!("{} imports {}", from.join("::"), to.join("::"))
}

fn host() -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    modules
}

#[test]
fn each_layer_imports_only_from_those_below_it() {
    let modules = host();
    let mut folders: BTreeSet<&str> = modules.keys().map(|module| &*module[0]).collect();
    folders.retain(|name| !["lib", "main", "api"].contains(name));
    assert_eq!(folders, LAYERS.into());

    // The released paths in `api` are for other programs, and so rank above all.
    let height = |module: &Module| LAYERS.iter().position(|name| *name == module[0]).unwrap_or(99);
    let edges = imports(&modules).into_iter();
    let upwards = edges.filter(|(from, to)| from.len() == 1 && height(from) < height(to));
    assert_eq!(upwards.map(|(from, to)| in_words(&from, &to)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let circles = circles(imports(&host()));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_seen_through_a_re_export() {
    let modules = [
        ("a", "pub use x::{X, Z};"),
        ("a x", "use crate::a::{y::{self, Y}, z};"),
        ("a y", "fn f(_: super::Z) {}"),
        ("a z", ""),
    ];
    let modules =
        modules.map(|(path, code)| (path.split(' ').map(String::from).collect(), code.to_owned()));
    assert_eq!(circles(imports(&modules.into())), ["a::x imports a::y", "a::y imports a::x"]);
}

/// Help texts and messages may name a game as an example.
#[test]
fn the_host_uses_no_one_games_module() {
    for (module, code) in host() {
        for path in paths_after("arena_games::", &Vec::new(), &code) {
            let is_game = arena_games::GameSpec::all().any(|game| game.name() == path[1]);
            assert!(!is_game, "{} imports {}", module.join("::"), path.join("::"));
        }
    }
}
