//! Java.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::recipe::{OUTPUT_DIR, Product, Project, Recipe, argument, call};
use crate::run::roster::hand_ins::failure::Failure;
use crate::run::roster::hand_ins::files::{ending, file_name};
use crate::run::sdk;

/// A short run of the compiler is quickest with these.
const COMPILER_FLAGS: &str = "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
                              -J-Xmx1g -proc:none -nowarn -encoding UTF-8 -Xmaxerrs 10";

pub(super) fn recipe(project: &Project, memory: u64) -> Result<Recipe, Failure> {
    let text = project.text_of(&project.entry);
    let package = package_in(&text);
    let stem = project.entry.file_stem().unwrap_or_default().to_string_lossy();
    let class = main_class(&text).unwrap_or(&stem);
    let folder = project.entry.parent().unwrap_or("".as_ref());

    // javac wants a public class in a file of its name, and refuses a byte order mark.
    let entry = folder.join(format!("{}.java", public_class(&text).unwrap_or(class)));
    let mut additions = vec![(entry.clone(), text.trim_start_matches('\u{feff}').to_owned())];
    let mut sources = BTreeSet::from([entry]);
    let is_named = |file: &&PathBuf| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        stem.chars().all(is_in_name) && **file != project.entry
    };
    // Tests need their framework, which is not here.
    let is_test = |file: &&PathBuf| project.text_of(file).contains("org.junit");
    sources.extend(project.sources().filter(is_named).filter(|file| !is_test(file)).cloned());
    if !sources.iter().any(|file| file_name(file) == sdk::JAVA_HELPER.0) {
        let (name, helper) = sdk::JAVA_HELPER;
        let clause = package.map(|package| format!("package {package}; ")).unwrap_or_default();
        additions.push((folder.join(name), clause + helper));
        sources.insert(folder.join(name));
    }

    let jars = project.files.iter().filter(|file| ending(file) == "jar").map(|jar| argument(jar));
    let class_path = [OUTPUT_DIR.to_owned()].into_iter().chain(jars).collect::<Vec<_>>().join(":");
    let mut arguments = ["-d", OUTPUT_DIR, "-cp", &class_path].map(String::from).to_vec();
    arguments.extend(sources.iter().map(|file| argument(file)));
    let main = package.map_or(class.to_owned(), |package| format!("{package}.{class}"));
    Ok(Recipe {
        additions,
        calls: vec![call("javac", COMPILER_FLAGS, arguments)?],
        product: Product::Command(command(memory, &["-cp", &class_path, &main])),
    })
}

pub(super) fn jar_command(project: &Project, memory: u64) -> Vec<String> {
    command(memory, &["-jar", &argument(&project.entry)])
}

/// The heap's default goes by the machine, and would let garbage pile up past `memory`.
fn command(memory: u64, rest: &[&str]) -> Vec<String> {
    let heap = format!("-Xmx{}m", ((memory >> 20) * 2 / 3).max(16));
    let words = ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms16m", &heap];
    words.iter().chain(rest).map(|&word| word.to_owned()).collect()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn package_in(text: &str) -> Option<&str> {
    let clause =
        |line| str::trim_start_matches(line, ['\u{feff}', ' ', '\t']).strip_prefix("package ");
    let name = text.lines().find_map(clause)?.split(';').next()?.trim();
    name.chars().all(|c| is_in_name(c) || c == '.').then_some(name)
}

/// The classes at the file's top level: each one's place, whether it is public, and its name.
fn classes(text: &str) -> impl Iterator<Item = (usize, bool, &str)> {
    text.match_indices("class ").take(200).filter_map(|(at, word)| {
        let before = text[..at].rsplit(['\n', ';']).next()?.trim_start_matches('\u{feff}');
        let is_modifier = |word| matches!(word, "public" | "final" | "abstract");
        let depth = text[..at].matches('{').count().saturating_sub(text[..at].matches('}').count());
        let name = text[at + word.len()..].trim_start().split(|c| !is_in_name(c)).next()?;
        let is_declared =
            depth == 0 && !name.is_empty() && before.split_whitespace().all(is_modifier);
        is_declared.then(|| (at, before.contains("public"), name))
    })
}

fn public_class(text: &str) -> Option<&str> {
    classes(text).find(|(_, is_public, _)| *is_public).map(|(.., name)| name)
}

fn main_class(text: &str) -> Option<&str> {
    let main = text.find("void main")?;
    classes(text).take_while(|(at, ..)| *at < main).last().map(|(.., name)| name)
}
