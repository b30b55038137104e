//! Solves a problem for what its proof can teach.

use arena_games::{Rng, Seat};

use super::advice::survey;
use super::eye_shapes::{EyeShapes, Outcomes, TERMS};
use super::fight::{Fight, Node};
use super::reading::Reading;
use super::search::{Budget, Search, by_width};
use super::{Advice, Fate, Task, infer};
use crate::grades::{Example, Grades};
use crate::position::{Area, Position};
use crate::problem::Question;

const NODES_A_PROBLEM: u64 = 100_000;
const NODES_A_VARIANT: u64 = 20_000;
const NODES_A_SHAPE: u64 = 2000;
/// A position that took fewer nodes is as quick to solve as to look up.
const LEAST_WORK: u64 = 2;
/// A small store has seen too few shapes, so its first problems are each studied in some variants too.
const PROBLEMS_TO_VARY: usize = 150;
const VARIANTS: usize = 2;
/// More would let one long proof drown the others.
const EXAMPLES_A_PROBLEM: usize = 1000;

/// A position that a search has decided, and the move or pass that wins it, if any does.
pub(super) struct Decided<const W: usize> {
    pub node: Node<W>,
    pub bar: Fate,
    pub winner: Option<Option<usize>>,
    pub work: u64,
}

/// Adds the eye shapes that a problem's proof meets, and returns some positions that it wins.
pub fn study(question: &Question, grades: &Grades, shapes: &mut EyeShapes) -> Vec<Example> {
    let mut rng = Rng::new(shapes.problems as u64);
    let count = if shapes.problems < PROBLEMS_TO_VARY { VARIANTS } else { 0 };
    let variants = (0..count).filter_map(|_| Some((variant(question, &mut rng)?, NODES_A_VARIANT)));
    let mut examples = Vec::new();
    for (question, nodes) in [(*question, NODES_A_PROBLEM)].into_iter().chain(variants) {
        let (position, tasks) = (&question.position, life_tasks(&question));
        for &task in &tasks {
            let studies = [study_task::<2>, study_task::<3>, study_task::<6>];
            let budget = Budget(nodes / tasks.len() as u64);
            examples
                .extend(by_width(position, &task, studies)(position, task, budget, grades, shapes));
        }
    }
    rng.shuffle(&mut examples);
    examples.truncate(EXAMPLES_A_PROBLEM * (1 + count));
    shapes.problems += 1;
    examples
}

/// A problem that the solver cannot take up has none, and teaches nothing.
fn life_tasks(question: &Question) -> Vec<Task> {
    infer::tasks(question).unwrap_or_default().into_iter().filter(Task::is_life).collect()
}

/// The problem with one stone of its fight taken away or given to the other side.
fn variant(question: &Question, rng: &mut Rng) -> Option<Question> {
    let (Position { size, board, mover, .. }, task) =
        (question.position, *life_tasks(question).first()?);
    let loose: Vec<usize> = (task.region - board.empty() - task.target).iter().collect();
    let stone = Area::single(*loose.get(rng.below(loose.len().max(1)))?);
    let given = if rng.chance(0.5) { stone } else { Area::NONE };
    let stones = Seat::BOTH.map(|seat| (board.stones(seat) - stone) | (given - board.stones(seat)));
    let position = Position::new(size, stones, mover);
    position.board.smothered().is_empty().then_some(Question { position, ..*question })
}

fn study_task<const W: usize>(
    position: &Position,
    task: Task,
    mut budget: Budget,
    grades: &Grades,
    shapes: &mut EyeShapes,
) -> Vec<Example> {
    let (fight, mut decided) = (Fight::<W>::new(position, &task), Vec::new());
    let search = Search::new(fight, advice(grades, shapes)).noting(&mut decided);
    let mut reading = Reading::with_prover(position, task, Box::new(search));
    if reading.decide(&mut budget).is_some() {
        reading.sort(Area::NONE, &mut budget);
    }
    drop(reading);
    // The ends of the lines come first, so each shape's search soon meets known ones.
    for Decided { node, work, .. } in &decided {
        if *work >= LEAST_WORK
            && let Some(shape) = fight.eye_shape(node).filter(|&shape| !shapes.knows(shape))
            && let Some(outcomes) = outcomes(fight, node, advice(grades, shapes))
        {
            shapes.insert(shape, outcomes);
        }
    }
    decided.iter().filter_map(|decided| example(&fight, decided)).collect()
}

fn advice<'a>(grades: &'a Grades, shapes: &'a EyeShapes) -> Advice<'a> {
    Advice { patterns: None, grades: Some(grades), eye_shapes: Some(shapes) }
}

/// Solves a position on all terms. It forgets the line that led there, so no repetition of that
/// line's positions taints the results.
fn outcomes<const W: usize>(fight: Fight<W>, node: &Node<W>, advice: Advice) -> Option<Outcomes> {
    let (mut search, mut budget) = (Search::new(fight, advice), Budget(NODES_A_SHAPE));
    let mut defender_wins = |(bar, threats)| {
        let node = Node { threats, follows_capture: false, trail: 0, ..*node };
        let mover_wins = search.mover_wins(&node, bar, &mut budget)?;
        Some(mover_wins == (node.mover == fight.defender))
    };
    let [hardest, .., easiest] = TERMS;
    if !defender_wins(easiest)? {
        return Some(0);
    }
    if defender_wins(hardest)? {
        return Some(Outcomes::MAX);
    }
    TERMS
        .into_iter()
        .rev()
        .try_fold(0, |bits, terms| Some(bits << 1 | u8::from(defender_wins(terms)?)))
}

/// The move that won and the others, unless there was no other.
fn example<const W: usize>(fight: &Fight<W>, decided: &Decided<W>) -> Option<Example> {
    let (winner, survey) = (decided.winner?, survey(fight, &decided.node));
    let others = fight.options(&decided.node, decided.bar).filter(|&point| point != winner);
    let others: Vec<_> = others.map(|point| survey.glimpse(point)).collect();
    (!others.is_empty()).then(|| Example { winner: survey.glimpse(winner), others })
}
