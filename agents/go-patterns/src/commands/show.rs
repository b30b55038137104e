use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::learn::summary;
use super::{BAD_INPUT, complain, input, print};
use crate::patterns::{Id, Pattern};
use crate::player::Policy;
use crate::position::{colour_name, names};
use crate::problem::{Answers, Question};
use crate::store::{Store, read_patterns};

const LEGEND: &str = "X moves at *, @ is the last move, and blank points are out of view.";

#[derive(clap::Args)]
pub struct Arguments {
    /// SGF or XML files, folders of SGF files, or stores
    #[arg(value_name = "PATH", conflicts_with_all = ["store", "id", "problem"])]
    paths: Vec<PathBuf>,
    /// The store to show [default: the bundled patterns]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
    /// Show only this pattern, with the problem that it came from
    #[arg(long)]
    id: Vec<Id>,
    /// Show only this problem of the store
    #[arg(long)]
    problem: Vec<Id>,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    if !arguments.paths.is_empty() {
        return arguments.paths.iter().try_fold(0, |status, path| Ok(show_path(path)?.max(status)));
    }
    let loaded = arguments.store.as_deref().map(Store::load).transpose()?;
    let store = loaded.as_ref().unwrap_or_else(|| Store::bundled());
    for &id in &arguments.id {
        let pattern =
            store.library.get(id).with_context(|| format!("the store has no pattern {id}"))?;
        print(pattern)?;
        pattern.source.map_or(Ok(()), |source| show_lesson(store, source.problem))?;
    }
    arguments.problem.iter().try_for_each(|&id| show_lesson(store, id))?;
    if arguments.id.is_empty() && arguments.problem.is_empty() {
        show_patterns(&summary(store), store.library.iter())?;
    }
    Ok(0)
}

fn show_path(path: &Path) -> Result<u8> {
    let policy = if path.is_dir() { Policy::load(path).transpose() } else { None };
    let has_policy = policy.is_some();
    let shown = if let Some(Err(why)) = policy.map(|policy| print(policy?.summary())) {
        Err(why)
    } else if Store::exists_in(path) {
        Store::load(path).map(|store| show_patterns(&summary(&store), store.library.iter()))
    } else if has_policy {
        Ok(Ok(()))
    } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")) {
        read_patterns(path).map(|document| show_patterns("", document.patterns.iter()))
    } else {
        let entries = input::entries(&[path.to_owned()]);
        for entry in &entries {
            if let Ok(problem) = &entry.problem {
                print(drawn(&entry.title(), &problem.question, problem.answers))?;
            }
        }
        return Ok(input::report_broken(&entries));
    };
    shown.map(|printed| printed.map(|()| 0)).unwrap_or_else(|why| {
        complain("error", format!("{why:#}"));
        Ok(BAD_INPUT)
    })
}

fn show_patterns<'a>(heading: &str, mut patterns: impl Iterator<Item = &'a Pattern>) -> Result<()> {
    print(format!("{heading}\n{LEGEND}\n").trim_start())?;
    patterns.try_for_each(print)
}

fn show_lesson(store: &Store, id: Id) -> Result<()> {
    let lesson = (id as usize).checked_sub(1).and_then(|at| store.lessons.get(at));
    let lesson = lesson.with_context(|| format!("the store has no problem {id}"))?;
    print(drawn(&format!("Problem {id}"), &lesson.question, Some(lesson.answers)))
}

fn drawn(title: &str, question: &Question, answers: Option<Answers>) -> String {
    let Question { position, target, .. } = question;
    let mut text = format!("{title}: {} to play (X is Black)\n", colour_name(position.mover));
    text += &position.draw(|index| {
        let Answers { good, bad } = answers?;
        good.contains(index).then_some('*').or(bad.contains(index).then_some('-'))
    });
    let sorted = answers.into_iter().flat_map(|it| [("Good (*)", it.good), ("Bad (-)", it.bad)]);
    for (label, points) in [("Target", *target)].into_iter().chain(sorted) {
        if !points.is_empty() {
            text += &format!("{label}: {}\n", names(points).join(" "));
        }
    }
    text
}
