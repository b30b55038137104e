use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::{Progress, input, print};
use crate::patterns::{Growth, Id, Pattern, Verdict};
use crate::solver::{self, Advice, DEFAULT_NODES, Pruning, Solution};
use crate::store::{Lesson, Store};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// Problems with marked answers to learn from
    #[arg(long, value_name = "PATH")]
    learn: PathBuf,
    /// Problems with marked answers to solve. Any that was learned from, however turned, is left out
    #[arg(long, value_name = "PATH")]
    test: PathBuf,
    /// The most positions to look at for each problem
    #[arg(long, default_value_t = DEFAULT_NODES)]
    nodes: u64,
}

/// How the test problems went under one setting.
struct Run {
    nodes: u64,
    time: Duration,
    /// For each problem, whether the move was a right one.
    right: Vec<bool>,
    solutions: Vec<Solution>,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let (bank, mut tests) = (lessons(&arguments.learn)?, lessons(&arguments.test)?);
    let stores = Growth::value_variants().iter().map(|&growth| {
        let mut store = Store::new(growth);
        store.learn(bank.iter().copied());
        store
    });
    let mut stores: Vec<Store> = stores.collect();
    tests.retain(|test| !was_learned(&stores[0], test));
    ensure!(!tests.is_empty(), "every test problem was learned from: give --test other ones");

    let steps = tests.len() + stores.len() * (stores[0].lessons.len() + 4 * tests.len());
    let mut progress = Progress::new("measuring", steps);
    let plain = Run::new(&tests, arguments.nodes, Advice::default(), &mut progress)?;
    let mut rows = Vec::new();
    for store in &mut stores {
        while store.practise() {
            progress.advance();
        }
        let (all, bad) = (store.advice(Pruning::Last), store.library.count(Verdict::Bad));
        let graded = Advice { eye_shapes: None, ..all };
        for (search, advice, learned) in [
            ("Cut", store.advice(Pruning::Cut), counted(bad, "bad pattern")),
            ("Last", Advice { grades: None, ..graded }, counted(bad, "bad pattern")),
            ("With grades", graded, counted(store.grades.count(), "graded view")),
            ("With eye shapes too", all, counted(store.eye_shapes.count(), "eye shape")),
        ] {
            let run = Run::new(&tests, arguments.nodes, advice, &mut progress)?;
            let seconds = run.time.as_secs_f64();
            rows.push(format!(
                "| {} | {search} | {learned} | {} | {seconds:.2} | {} | {} |",
                store.growth.name(),
                saved(run.nodes as f64, plain.nodes as f64),
                saved(seconds, plain.time.as_secs_f64()),
                run.spoiled(&plain)
            ));
        }
    }
    drop(progress);
    let right = plain.right.iter().filter(|&&right| right).count();
    print(format!(
        "Learned from {} problems. With no patterns, {right} of {} others are answered rightly, in {} nodes and {:.2} s.\n",
        stores[0].lessons.len(),
        tests.len(),
        plain.nodes,
        plain.time.as_secs_f64()
    ))?;
    print("| Growth | Search | Learned | Nodes saved | Seconds | Time saved | Spoiled |")?;
    print("|---|---|---|--:|--:|--:|--:|")?;
    rows.into_iter().try_for_each(print)?;
    Ok(0)
}

impl Run {
    fn new(tests: &[Lesson], nodes: u64, advice: Advice, progress: &mut Progress) -> Result<Self> {
        let mut run =
            Run { nodes: 0, time: Duration::ZERO, right: Vec::new(), solutions: Vec::new() };
        for test in tests {
            let start = Instant::now();
            let solution = solver::solve(&test.question, nodes, advice)?;
            run.time += start.elapsed();
            let first = solution.answer().and_then(|(first, _)| first.index::<6>());
            run.nodes += solution.nodes;
            run.right.push(first.is_some_and(|index| test.answers.good.contains(index)));
            run.solutions.push(solution);
            progress.advance();
        }
        Ok(run)
    }

    /// The problems that were right with no patterns, and now have a wrong move or another result.
    fn spoiled(&self, plain: &Run) -> usize {
        let fate =
            |run: &Run, at: usize| run.solutions[at].answer().map(|(_, finding)| finding.fate);
        let is_spoiled =
            |&at: &usize| plain.right[at] && !(self.right[at] && fate(self, at) == fate(plain, at));
        (0..self.right.len()).filter(is_spoiled).count()
    }
}

fn saved(spent: f64, plain: f64) -> String {
    format!("{:.1}%", if plain > 0.0 { 100.0 * (1.0 - spent / plain) } else { 0.0 })
}

fn lessons(path: &Path) -> Result<Vec<Lesson>> {
    let mut lessons = Vec::new();
    for entry in input::entries(&[path.to_owned()]) {
        let problem = entry.problem?;
        lessons
            .extend(problem.answers.map(|answers| Lesson { question: problem.question, answers }));
    }
    ensure!(
        !lessons.is_empty(),
        "{} has no problem with a marked answer: `generate` makes some",
        path.display()
    );
    Ok(lessons)
}

fn was_learned(store: &Store, test: &Lesson) -> bool {
    let as_pattern =
        |origin| Pattern::new(Id::MAX, Verdict::Good, test.scene().whole(origin), None);
    test.answers.good.iter().any(|origin| store.holds(&as_pattern(origin)))
}
