use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::input::{self, Entry};
use super::{Progress, complain, print};
use crate::patterns::{Growth, Verdict};
use crate::problem::Problem;
use crate::solver::{self, DEFAULT_NODES, Pruning};
use crate::store::{Folder, Lesson, Store};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// SGF files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The store's folder, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    store: PathBuf,
    /// How a bad pattern's view grows. Changing it regrows the store [default: the store's, or outer]
    #[arg(long, value_enum)]
    growth: Option<Growth>,
    /// How many problems to add at a time; 1 adds them singly
    #[arg(long, default_value = "200")]
    batch: NonZeroUsize,
    /// The solver's budget for a problem with no marked answer
    #[arg(long, default_value_t = DEFAULT_NODES)]
    nodes: u64,
}

/// The store is saved after about this many new problems, so an interrupted run keeps them.
const PROBLEMS_A_SAVE: usize = 200;

pub fn run(arguments: &Arguments) -> Result<u8> {
    let entries = input::entries(&arguments.paths);
    let status = input::report_broken(&entries);
    let problems: Vec<(&Entry, &Problem)> =
        entries.iter().filter_map(|entry| Some((entry, entry.problem.as_ref().ok()?))).collect();
    if problems.is_empty() {
        return Ok(status);
    }
    let (folder, mut store) = Folder::open(&arguments.store, arguments.growth)?;
    let mut progress = Progress::new("learning", problems.len());
    let (mut learned, mut unsaved, mut unanswered) = (0, 0, 0);
    for batch in problems.chunks(arguments.batch.get()) {
        let mut lessons = Vec::new();
        for (entry, problem) in batch {
            match lesson(problem, &store, arguments.nodes) {
                Ok(lesson) => lessons.push(lesson),
                Err(why) => {
                    progress.aside(|| complain("skipped", format!("{}: {why}", entry.title())));
                    unanswered += 1;
                }
            }
            progress.advance();
        }
        let new = store.learn(lessons);
        progress.extend(store.unpractised());
        while store.practise() {
            progress.advance();
        }
        (learned, unsaved) = (learned + new, unsaved + new);
        if unsaved >= PROBLEMS_A_SAVE {
            folder.save(&store)?;
            unsaved = 0;
        }
    }
    drop(progress);
    folder.save(&store)?;
    store.changes.conflicts.iter().for_each(|conflict| complain("conflict", conflict));
    print(format!(
        "Learned from {} ({} known already, {unanswered} skipped). Bad patterns: {} regrown, {} covered by others.",
        counted(learned, "problem"),
        problems.len() - learned - unanswered,
        store.changes.regrown,
        store.changes.covered,
    ))?;
    print(summary(&store))?;
    Ok(status)
}

/// The patterns so far order the solver's moves, and never cut them: a wrong lesson would last.
fn lesson(problem: &Problem, store: &Store, nodes: u64) -> Result<Lesson> {
    let question = problem.question;
    if let Some(answers) = problem.answers {
        return Ok(Lesson { question, answers });
    }
    let solution = solver::solve(&question, nodes, store.advice(Pruning::Last))?;
    match solution.answer() {
        Some((_, finding)) => Ok(Lesson { question, answers: finding.answers }),
        None if solution.unsolved.is_empty() => {
            bail!("no answer is marked, and no move changes the fate of a group")
        }
        None => bail!("no answer is marked, and it is unsolved: mark the target, or raise --nodes"),
    }
}

pub fn summary(store: &Store) -> String {
    format!(
        "The store has {}, {}, {}, {} and {} (growth: {}).",
        counted(store.lessons.len(), "problem"),
        counted(store.eye_shapes.count(), "eye shape"),
        counted(store.library.count(Verdict::Good), "good pattern"),
        counted(store.library.count(Verdict::Bad), "bad pattern"),
        counted(store.grades.count(), "graded view"),
        store.growth.name()
    )
}
