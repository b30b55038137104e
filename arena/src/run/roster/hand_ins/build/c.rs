//! C and C++.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::recipe::{OUTPUT_DIR, Product, Project, Recipe, argument, call};
use crate::run::roster::hand_ins::failure::Failure;
use crate::run::roster::hand_ins::files::{ending, file_name, without_copy_number};
use crate::run::roster::hand_ins::search::defines;
use crate::run::sdk;

pub(super) fn recipe(project: &Project) -> Result<Recipe, Failure> {
    let is_header = |file: &&PathBuf| matches!(&*ending(file), "h" | "hpp" | "hh");
    let folders = project.files.iter().filter(is_header).filter_map(|file| file.parent());
    let folders: BTreeSet<&Path> = folders.chain(["".as_ref()]).collect();
    let includes = folders.into_iter().map(|folder| format!("-I{}", argument(folder)));
    // The arena's header comes last, so that a student's own copy is used.
    let includes: Vec<String> = includes.chain([format!("-I./{OUTPUT_DIR}")]).collect();

    let (mut calls, mut inputs) = (Vec::new(), Vec::new());
    let sources = sources(project);
    let is_cpp = sources.iter().any(|file| ending(file) != "c");
    for (index, file) in sources.into_iter().enumerate() {
        if is_cpp && ending(file) == "c" {
            let object = format!("./{OUTPUT_DIR}/{index}.o");
            let rest = [&includes[..], &[argument(file), "-o".into(), object.clone()]].concat();
            calls.push(call("cc", "-O2 -fPIC -c", rest)?);
            inputs.push(object);
        } else {
            let language = if is_cpp { "c++" } else { "c" };
            inputs.extend(["-x", language, &argument(file), "-x", "none"].map(String::from));
        }
    }
    let (product, output) = Product::native(project.is_plugin);
    let flags = format!(
        "-O2 -pthread -o {output} {} {}",
        // Without `-z defs` a missing function would show only when the plugin is loaded.
        if project.is_plugin { "-shared -fPIC -Wl,-z,defs" } else { "" },
        if is_cpp { "-std=gnu++20" } else { "" }
    );
    let rest = [includes, inputs, vec!["-lm".into()]].concat();
    calls.push(call(if is_cpp { "c++" } else { "cc" }, &flags, rest)?);
    let header = (Path::new(OUTPUT_DIR).join("arena.h"), sdk::HEADER.to_owned());
    Ok(Recipe { additions: vec![header], calls, product })
}

/// The entry point, and the files that are neither other programs nor included by another.
fn sources(project: &Project) -> Vec<&PathBuf> {
    let texts: Vec<(&PathBuf, String)> =
        project.sources().take(200).map(|file| (file, project.text_of(file))).collect();
    let (programs, parts): (Vec<_>, Vec<_>) =
        texts.iter().partition(|(_, text)| defines(text, "main") || defines(text, "arena_plugin"));
    let built = || programs.iter().filter(|(file, _)| **file == project.entry).chain(&parts);
    let is_included = |file: &Path| {
        let name = format!("{}\"", file_name(file));
        let includes = |line: &str| {
            let before = line.split_once(&name).map(|(before, _)| before);
            before.is_some_and(|it| it.contains("include") && it.ends_with(['"', '/']))
        };
        built().any(|(_, text)| text.lines().any(includes))
    };
    let is_stray = |file: &Path| {
        without_copy_number(file_name(file)).is_some()
            || file.iter().any(|part| part.to_string_lossy().starts_with("test"))
    };
    let parts = parts.iter().map(|(file, _)| *file);
    let parts =
        parts.filter(|file| **file != project.entry && !is_included(file) && !is_stray(file));
    [&project.entry].into_iter().chain(parts).collect()
}
