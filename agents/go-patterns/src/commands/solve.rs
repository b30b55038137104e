use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use arena_games::Seat;
use arena_games::go::Move;
use clap::ValueEnum;
use serde::Serialize;

use super::input::{self, Entry};
use super::{BAD_INPUT, Progress, complain, print};
use crate::position::{Area, Rectangle, colour_name, names};
use crate::problem::Question;
use crate::solver::{
    self, Advice, Choice, DEFAULT_NODES, DEFAULT_SIMULATIONS, Finding, Pruning, Solution,
};
use crate::store::Store;

/// A huge `--nodes` is only a limit, but simulations are all run.
const MOST_UNASKED_SIMULATIONS: u64 = 200_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// SGF files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// A store whose patterns, grades and eye shapes steer the search
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
    /// What to do with a move that a bad pattern fits
    #[arg(long, value_enum, default_value_t, requires = "store")]
    pruning: Pruning,
    /// The most positions to look at for each problem [default: 1500000, half with a store, a third with `cut`]
    #[arg(long)]
    nodes: Option<u64>,
    /// Simulations to choose a move where the proofs leave a doubt; 0 never guesses [default: 37500, or one for every 40 of --nodes, up to 200000]
    #[arg(long, value_name = "N")]
    simulations: Option<u32>,
    /// Stones of the group in question, such as b2,c2 [default: the marked ones, else inferred]
    #[arg(long, value_name = "POINTS")]
    target: Option<String>,
    /// Where both sides may play, such as a1:f4 [default: the file's VW, else inferred]
    #[arg(long, value_name = "POINTS")]
    region: Option<String>,
    /// Who moves first [default: as the file says]
    #[arg(long, value_enum)]
    to_play: Option<Colour>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Colour {
    #[value(alias = "b")]
    Black,
    #[value(alias = "w")]
    White,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    /// One object a line
    Json,
}

#[derive(Default, Serialize)]
struct Line {
    file: String,
    /// The problem's place in its file, from 1.
    problem: usize,
    #[serde(rename = "move")]
    first: Option<String>,
    status: &'static str,
    nodes: u64,
    simulations: u32,
    result: Option<&'static str>,
    target: Vec<String>,
    good: Vec<String>,
    bad: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip)]
    words: String,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let store = arguments.store.as_deref().map(Store::load).transpose()?;
    let advice = store.as_ref().map(|store| store.advice(arguments.pruning)).unwrap_or_default();
    let entries = input::entries(&arguments.paths);
    let (mut progress, mut status) = (Progress::new("solving", entries.len()), 0);
    for entry in &entries {
        let line = solve(entry, arguments, advice).unwrap_or_else(|why| {
            progress.aside(|| complain("error", format!("{why:#}")));
            status = BAD_INPUT;
            Line { status: "error", error: Some(format!("{why:#}")), ..Line::default() }
        });
        let line = Line { file: entry.file.clone(), problem: entry.number.unwrap_or(1), ..line };
        progress.aside(|| match arguments.format {
            Format::Json => print(serde_json::to_string(&line)?),
            Format::Text if line.error.is_some() => Ok(()),
            Format::Text => {
                let simulations = match line.simulations {
                    0 => String::new(),
                    count => format!(", {count} simulations"),
                };
                print(format!(
                    "{}: {} ({} nodes{simulations})",
                    entry.title(),
                    line.words,
                    line.nodes
                ))
            }
        })?;
        progress.advance();
    }
    Ok(status)
}

fn solve(entry: &Entry, arguments: &Arguments, advice: Advice) -> Result<Line> {
    let stated = entry.problem.as_ref().map_err(|why| anyhow!("{why}"))?.question;
    // Looking up grades or patterns makes a position so much dearer.
    let cost = match advice.patterns {
        None => 1,
        Some((_, Pruning::Last)) => 2,
        Some((_, Pruning::Cut)) => 3,
    };
    let nodes = arguments.nodes.unwrap_or(DEFAULT_NODES / cost);
    let nodes_a_simulation = DEFAULT_NODES / u64::from(DEFAULT_SIMULATIONS);
    let in_step = arguments.nodes.unwrap_or(DEFAULT_NODES) / nodes_a_simulation;
    let simulations = arguments.simulations.unwrap_or(in_step.min(MOST_UNASKED_SIMULATIONS) as u32);
    let question = amended(stated, arguments).with_context(|| entry.title())?;
    let solution = solver::solve(&question, nodes, advice).with_context(|| entry.title())?;
    let choice = solution.choose(&question, simulations);
    let simulations = choice.map_or(0, |choice| choice.simulations);
    Ok(Line { nodes: solution.nodes, simulations, ..line(&solution, choice) })
}

fn amended(mut question: Question, arguments: &Arguments) -> Result<Question> {
    let size = question.position.size;
    if let Some(text) = &arguments.target {
        question.target = points(text, size).context("--target")?;
    }
    if let Some(text) = &arguments.region {
        question.region = points(text, size).context("--region")?;
    }
    if let Some(colour) = arguments.to_play {
        question.position.mover = Seat::from_index(colour as usize);
    }
    Ok(question)
}

/// Points and rectangles, such as `b2,a1:f4`.
fn points(text: &str, size: usize) -> Result<Area> {
    let place = |text| Move::parse(text, size)?.place().context("a pass is not a point");
    text.split([',', ' ']).filter(|item| !item.is_empty()).try_fold(Area::NONE, |all, item| {
        let (one, other) = item.split_once(':').unwrap_or((item, item));
        Ok(all | Rectangle::between(place(one)?, place(other)?).points())
    })
}

fn line(solution: &Solution, choice: Option<Choice>) -> Line {
    let without_finding =
        |status, words: &str| Line { status, words: words.to_owned(), ..Line::default() };
    match (choice, solution.findings.first()) {
        (Some(Choice { first, finding: None, .. }), _) => Line {
            first: Some(first.to_string()),
            ..without_finding("guessed", &format!("{first} is the best guess, but is not proved"))
        },
        (Some(Choice { first, finding: Some(finding), .. }), _) => {
            let line = with_finding("solved", finding);
            Line {
                first: Some(first.to_string()),
                words: format!("{first}, and {}", line.words),
                ..line
            }
        }
        _ if !solution.unsolved.is_empty() => {
            without_finding("unsolved", "unsolved: name the --target, or raise --nodes")
        }
        (None, Some(finding)) => {
            let line = with_finding("settled", finding);
            Line { words: format!("settled: {} whoever plays first", line.words), ..line }
        }
        (None, None) => without_finding(
            "unsolved",
            "unsolved: no group is enclosed or short of liberties; name the --target",
        ),
    }
}

fn with_finding(status: &'static str, Finding { task, fate, answers, .. }: &Finding) -> Line {
    let (target, owner) = (names(task.target), colour_name(task.defender));
    let kind = if task.is_life() { "group" } else { "chain" };
    Line {
        status,
        result: Some(fate.name()),
        words: format!("{owner}'s {kind} at {} is {}", target[0], fate.phrase()),
        target,
        good: names(answers.good),
        bad: names(answers.bad),
        ..Line::default()
    }
}
