//! The manual's examples and the ready tournaments are what today's arena accepts.

use std::fs;
use std::path::{Path, PathBuf};

use arena::cli::Cli;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::support::{Folder, checkout};

fn files(pattern: &str) -> Vec<PathBuf> {
    let root = glob::Pattern::escape(checkout().to_str().unwrap());
    let found: Vec<_> = glob::glob(&format!("{root}/{pattern}")).unwrap().flatten().collect();
    assert!(!found.is_empty(), "nothing matches {pattern}");
    found
}

/// Asserts that `check` finds no fault in any page, and lists all that it does find.
fn check_pages(check: impl Fn(&Path, &str) -> Vec<String>) {
    let mut faults = Vec::new();
    for page in [files("README.md"), files("docs/**/*.md")].concat() {
        let found = check(&page, &fs::read_to_string(&page).unwrap());
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", page.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The fenced blocks in any of `languages`.
fn blocks<'a>(text: &'a str, languages: &[&str]) -> Vec<&'a str> {
    let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(|(language, _)| languages.contains(language)).map(|(_, body)| body).collect()
}

/// The arguments of each `arena` that a shell would start in `script`.
fn arena_commands(script: &str) -> Vec<Vec<String>> {
    let mut commands = Vec::new();
    for line in script.replace("\\\n", " ").lines().filter(|line| line.contains("arena")) {
        // Any number serves where a shell variable stands for one.
        let words = shlex::split(&line.replace("$i", "0")).unwrap_or_default();
        let ends = |word: &String| ["&&", "||", "|", ";", "&", "do"].contains(&&**word);
        for command in words.split(ends) {
            let leads = |word: &&String| *word == "$" || *word == "time" || word.contains('=');
            let redirects = |word: &&String| word.starts_with(['>', '<']) || word.starts_with("2>");
            let words = command.iter().skip_while(leads).take_while(|word| !redirects(word));
            commands.push(words.map(|word| word.trim_end_matches(';').to_owned()).collect());
        }
    }
    commands.retain(|words: &Vec<String>| words.first().is_some_and(|word| word == "arena"));
    commands
}

fn refusals(script: &str) -> Vec<String> {
    let refusal = |words: Vec<String>| {
        let error = Cli::try_parse_from(&words).err()?;
        let is_answer = matches!(error.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion);
        (!is_answer).then(|| format!("{}\n{error}", words.join(" ")))
    };
    arena_commands(script).into_iter().filter_map(refusal).collect()
}

#[test]
fn every_yaml_block_is_a_tournament() {
    check_pages(|_, text| {
        let read = |block: &str| arena::file::from_bytes(block.as_bytes(), "block".as_ref());
        let errors = blocks(text, &["yaml"]).into_iter().filter_map(|block| read(block).err());
        errors.map(|error| error.to_string()).collect()
    });
}

#[test]
fn every_command_parses() {
    assert_eq!(refusals("cd x && arena rules --no-such-flag > y\narena rules go").len(), 1);
    check_pages(|_, text| refusals(&blocks(text, &["sh", "console"]).concat()));
}

#[test]
fn every_link_and_named_tournament_exists() {
    check_pages(|page, text| {
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let linked =
            links.filter(|link| !link.contains("://")).map(|link| page.with_file_name(link));
        let words = text.split(|c: char| c.is_whitespace() || "`()".contains(c));
        let named =
            words.filter(|word| word.starts_with("tournaments/") && word.ends_with(".yaml"));
        let paths = linked
            .chain(named.filter(|word| !word.contains('*')).map(|word| checkout().join(word)));
        paths.filter(|path| !path.exists()).map(|path| format!("no {}", path.display())).collect()
    });
}

#[test]
fn the_index_links_every_page() {
    let docs = checkout().join("docs");
    let index = fs::read_to_string(docs.join("README.md")).unwrap();
    let pages = files("docs/**/*.md");
    let names = pages.iter().map(|page| page.strip_prefix(&docs).unwrap().to_str().unwrap());
    let unlinked: Vec<_> = names.filter(|name| !index.contains(&format!("]({name})"))).collect();
    assert_eq!(unlinked, ["README.md"]);
}

#[test]
fn every_ready_tournament_is_valid() {
    for file in files("tournaments/**/*.yaml").iter().filter(|file| !file.ends_with("agent.yaml")) {
        arena::file::from_bytes(&fs::read(file).unwrap(), file).unwrap();
    }
}

#[test]
fn every_command_has_an_example_and_an_entry() {
    let manual = fs::read_to_string(checkout().join("docs/commands.md")).unwrap();
    for command in Cli::command().get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = command.get_name();
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let is_shown = arena_commands(&examples).iter().any(|words| words[1] == name);
        assert!(is_shown, "`arena {name} --help` has no example");
        assert_eq!(refusals(&examples), [""; 0]);
        assert!(manual.contains(&format!("arena {name}")), "docs/commands.md lacks {name}");
        let flags = command.get_arguments().filter(|argument| !argument.is_hide_set());
        for flag in flags.filter_map(|argument| argument.get_long()) {
            assert!(
                manual.contains(&format!("--{flag}")),
                "docs/commands.md lacks {name} --{flag}"
            );
        }
    }
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let folder = Folder::new();
    assert!(folder.arena("completions fish").ok().out.contains("-l shard"));
    folder.arena("man pages").ok();
    assert!(fs::read_to_string(folder.path("pages/arena-run.1")).unwrap().contains("shard"));
}

#[test]
fn init_writes_the_main_tournament_and_never_overwrites() {
    let folder = Folder::new();
    let main = fs::read(checkout().join("tournaments/tournament.yaml")).unwrap();
    assert!(folder.arena("init").ok().out.contains("arena run tournament.yaml"));
    folder.arena("init new/league").ok();
    for file in ["tournament.yaml", "new/league/tournament.yaml"] {
        assert_eq!(fs::read(folder.path(file)).unwrap(), main);
    }
    let mine = folder.write("mine.yaml", "game: go");
    folder.arena("init mine.yaml").refused(&["mine.yaml already exists"]);
    assert_eq!(fs::read_to_string(mine).unwrap(), "game: go");
}
