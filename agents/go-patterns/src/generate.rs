//! Makes up enclosed life-and-death problems in the corner and on the edge.

use arena_games::go::MAX_SIZE;
use arena_games::{Rng, Seat};
use clap::ValueEnum;

use crate::position::{Area, Position};
use crate::problem::Question;
use crate::solver::{self, Advice};
use crate::store::Lesson;

/// A position that takes longer to read than this is thrown away.
const NODES: u64 = 300_000;
const SMALLEST_EYE_SPACE: usize = 5;
const LARGEST_EYE_SPACE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Place {
    Corner,
    Edge,
    Both,
}

/// Draws positions until one has few right first moves and several wrong ones.
pub fn lesson(place: Place, rng: &mut Rng) -> Lesson {
    loop {
        if let Some(lesson) = solved(question(place, rng)) {
            return lesson;
        }
    }
}

fn solved(question: Question) -> Option<Lesson> {
    let board = &question.position.board;
    let is_fair = board.smothered().is_empty()
        && !Seat::BOTH.iter().any(|&seat| board.in_atari(seat).meets(question.target));
    let solution = is_fair.then(|| solver::solve(&question, NODES, Advice::default()).ok())??;
    let (_, finding) = solution.answer()?;
    let answers = finding.answers;
    let is_worth_it = answers.good.len() <= 2 && answers.bad.len() >= 4;
    (finding.task.is_life() && solution.nodes < NODES && is_worth_it)
        .then_some(Lesson { question, answers })
}

/// An eye space, a flawed ring of the defender's stones around it, and a solid wall around that.
pub fn question(place: Place, rng: &mut Rng) -> Question {
    let in_corner = place == Place::Corner || (place == Place::Both && rng.chance(0.5));
    let board = Area::rectangle(MAX_SIZE, MAX_SIZE);
    let around = |area: Area| ((area.neighbours() | area.diagonals()) & board) - area;
    let space = eye_space(if in_corner { 0 } else { MAX_SIZE / 2 }, rng);
    let ring = around(space);
    let (mut defenders, mut attackers) = (ring, around(space | ring));

    let corners = (ring - space.neighbours()).iter().filter(|_| rng.chance(0.4)).collect::<Area>();
    let flaws = corners | pick(ring, rng.below(3), rng);
    defenders -= flaws;
    attackers |= flaws.iter().filter(|_| rng.chance(0.5)).collect();
    defenders |= pick(space, rng.below(2), rng);
    attackers |= pick(space - defenders, rng.below(3), rng);

    let target = defenders.parts().max_by_key(|chain| chain.len()).unwrap_or(defenders);
    let stones = if rng.chance(0.5) { [defenders, attackers] } else { [attackers, defenders] };
    Question { position: Position::new(MAX_SIZE, stones, Seat::First), target, region: Area::NONE }
}

fn eye_space(column: usize, rng: &mut Rng) -> Area {
    let size = SMALLEST_EYE_SPACE + rng.below(LARGEST_EYE_SPACE - SMALLEST_EYE_SPACE + 1);
    let allowed = Area::rectangle(column + 5, 2 + rng.below(2));
    let mut space = Area::single(column);
    while space.len() < size {
        space |= pick((space.neighbours() & allowed) - space, 1, rng);
    }
    space
}

fn pick(area: Area, count: usize, rng: &mut Rng) -> Area {
    let mut points: Vec<usize> = area.iter().collect();
    rng.shuffle(&mut points);
    points.into_iter().take(count).collect()
}
