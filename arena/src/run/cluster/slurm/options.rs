//! The user's options for `sbatch`, read as its `getopt_long` reads them.

use std::env;
use std::iter::Peekable;
use std::slice;

use anyhow::Result;

use super::cluster::{CLUSTER_VARIABLES, Cluster};
use crate::bad_input;

/// Options that would take the jobs out of the arena's hands: the name, its letter, and why.
const RESERVED: &[(&str, Option<char>, &str)] = &[
    ("array", Some('a'), "--slurm N sets the array, and --throttle N how much of it runs at once"),
    ("job-name", Some('J'), "the arena finds its jobs by their names"),
    ("chdir", Some('D'), "paths are relative to the tournament file"),
    ("wait", Some('W'), "the arena waits by itself"),
    ("wrap", None, "the arena writes the jobs' commands"),
    ("external", None, "the arena writes the jobs' commands"),
    ("quiet", Some('Q'), "the arena needs the jobs' numbers"),
    ("test-only", None, "`arena check` shows the plan"),
    ("help", Some('h'), "it submits no job"),
    ("usage", None, "it submits no job"),
    ("version", Some('V'), "it submits no job"),
];

/// After any other letter, the rest of the word is its value.
const LETTERS_WITHOUT_VALUE: &str = "hHOQsvVW";
const LETTER_WITH_OPTIONAL_VALUE: char = 'k';

type Words<'a> = Peekable<slice::Iter<'a, String>>;

#[derive(Default)]
pub struct SbatchOptions {
    /// One word each, so that `sbatch` can take none for a script. The cluster is not among them.
    pub words: Vec<String>,
    pub cluster: Cluster,
}

impl SbatchOptions {
    pub fn parse(typed: &[String]) -> Result<Self> {
        let (mut options, mut words) = (Self::default(), typed.iter().peekable());
        while let Some(word) = words.next() {
            match (word.strip_prefix("--"), word.strip_prefix('-')) {
                (Some(long), _) if !long.is_empty() => options.read_long(long, &mut words)?,
                (None, Some(letters)) if !letters.is_empty() => {
                    options.read_letters(letters, &mut words)?
                }
                _ => {
                    return Err(bad_input!(
                        "`{word}` is no option of sbatch, and the arena writes the jobs' commands. \
                         After --, give only options such as --partition=short"
                    ));
                }
            }
        }
        let is_set = |name| Some((name, env::var(name).ok().filter(|value| !value.is_empty())?));
        if options.cluster == Cluster::Local
            && let Some((variable, name)) = CLUSTER_VARIABLES.into_iter().find_map(is_set)
        {
            options.cluster = one_cluster(variable, &name)?;
        }
        Ok(options)
    }

    /// Any start of a name stands for it.
    fn read_long(&mut self, long: &str, rest: &mut Words) -> Result<()> {
        // Sites add options of their own, so no list could tell which ones take a value.
        let (name, value) = long.split_once('=').map_or_else(
            || {
                let is_value = |next: &&String| long == "comment" || !next.starts_with('-');
                (long, rest.next_if(is_value).map(String::as_str))
            },
            |(name, value)| (name, Some(value)),
        );
        refuse(|full, _| full.starts_with(name))?;
        match value {
            _ if "clusters".starts_with(name) => {
                self.cluster = one_cluster("sbatch's --clusters", value.unwrap_or_default())?
            }
            Some(value) => self.words.push(format!("--{name}={value}")),
            None => self.words.push(format!("--{name}")),
        }
        Ok(())
    }

    /// `-Hvp short` is three options.
    fn read_letters(&mut self, letters: &str, rest: &mut Words) -> Result<()> {
        for (index, letter) in letters.char_indices() {
            refuse(|_, own| own == Some(letter))?;
            if LETTERS_WITHOUT_VALUE.contains(letter) {
                self.words.push(format!("-{letter}"));
                continue;
            }
            let mut value = &letters[index + letter.len_utf8()..];
            if value.is_empty() && letter != LETTER_WITH_OPTIONAL_VALUE {
                value = rest.next().filter(|next| !next.is_empty()).ok_or_else(|| {
                    bad_input!("sbatch's -{letter} has no value. Give one, or remove it")
                })?;
            }
            match letter {
                'M' => self.cluster = one_cluster("sbatch's -M", value)?,
                _ => self.words.push(format!("-{letter}{value}")),
            }
            break;
        }
        Ok(())
    }
}

fn refuse(is_meant: impl Fn(&str, Option<char>) -> bool) -> Result<()> {
    match RESERVED.iter().find(|(name, letter, _)| is_meant(name, *letter)) {
        Some((name, _, why)) => Err(bad_input!("sbatch's --{name} can't be passed on: {why}")),
        None => Ok(()),
    }
}

fn one_cluster(source: &str, name: &str) -> Result<Cluster> {
    if name.is_empty() || name.contains(',') || name.eq_ignore_ascii_case("all") {
        return Err(bad_input!(
            "{source} is `{name}`, and a job can only wait for those of its own cluster. Name one cluster"
        ));
    }
    Ok(Cluster::Named(name.to_owned()))
}
