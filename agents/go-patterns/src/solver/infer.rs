//! Finds what a position might be asking: its enclosed groups and its weak chains.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use arena_games::Seat;
use arena_games::go::Board;

use super::{Goal, Task};
use crate::position::{Area, Position, moves_at};
use crate::problem::Question;
use crate::tactics::{is_laddered, ladder_starts};

/// Fewer stones than this are no group to ask about.
const MIN_STONES: usize = 3;
/// A group with more empty points than this around it is not short of room.
const MAX_EMPTY_POINTS: usize = 28;
/// Nor is one with more ways out than this enclosed.
const MAX_EXITS: usize = 3;
/// An empty space this small, just beyond a group's reach, is a dead end and not the open board.
const LARGEST_POCKET: usize = 5;
/// A chain with more liberties than this is not in danger of a quick capture.
const MAX_LIBERTIES: usize = 5;

/// The tasks that fit a question, the largest stake first.
pub fn tasks(question: &Question) -> Result<Vec<Task>> {
    let Question { position, target, region } = *question;
    let board = &position.board;
    if let Some(point) = moves_at(target - position.stones()).next() {
        bail!("the target {point} has no stone on it");
    }
    let mut tasks = Vec::new();
    for defender in Seat::BOTH {
        let stones = board.stones(defender);
        let marked = (target & stones).flood(stones);
        let chains = if target.is_empty() {
            tasks.extend(life_tasks(&position, defender, region));
            stones
        } else if let Some(task) =
            life_task(&position, defender, linked(board, defender, marked), marked, region)
        {
            tasks.push(task);
            Area::NONE
        } else {
            marked
        };
        tasks.extend(chains.parts().filter_map(|chain| escape_task(question, defender, chain)));
    }
    tasks.sort_by_key(|task| Reverse(task.stake));
    Ok(tasks)
}

/// A task for each enclosed group of either side, the largest stake first.
pub fn enclosed_groups(position: &Position) -> Vec<Task> {
    let mut tasks = Seat::BOTH.map(|defender| life_tasks(position, defender, Area::NONE)).concat();
    tasks.sort_by_key(|task| Reverse(task.stake));
    tasks
}

fn life_tasks(position: &Position, defender: Seat, region: Area) -> Vec<Task> {
    let groups = groups(&position.board, defender).into_iter();
    groups.filter_map(|group| life_task(position, defender, group, core(group), region)).collect()
}

/// `stones` with the chains that they reach by diagonals and shared liberties.
fn linked(board: &Board<6>, seat: Seat, mut stones: Area) -> Area {
    let own = board.stones(seat);
    loop {
        let near = board.liberties(stones).neighbours() | stones.diagonals();
        let grown = (stones | (near & own)).flood(own);
        if grown == stones {
            return stones;
        }
        stones = grown;
    }
}

fn groups(board: &Board<6>, seat: Seat) -> Vec<Area> {
    let mut groups: Vec<Area> = Vec::new();
    for chain in board.stones(seat).parts() {
        if !groups.iter().any(|group| group.meets(chain)) {
            groups.push(linked(board, seat, chain));
        }
    }
    groups
}

/// The chains that a group cannot give up: those more than half as large as its largest.
fn core(group: Area) -> Area {
    let largest = group.parts().map(Area::len).max().unwrap_or(0);
    union(group.parts().filter(|chain| 2 * chain.len() > largest))
}

fn union(areas: impl Iterator<Item = Area>) -> Area {
    areas.fold(Area::NONE, |all, area| all | area)
}

fn life_task(
    position: &Position,
    defender: Seat,
    group: Area,
    target: Area,
    given: Area,
) -> Option<Task> {
    let board = &position.board;
    let (region, rim) = match given.is_empty() {
        true if group.len() < MIN_STONES => return None,
        true => enclosure(position, defender, group)?,
        false => (given, Area::NONE),
    };
    let region = region | enclosed_stones(board, region);
    let has_way_out = !(board.liberties(target) - region).is_empty();
    let stake = 2 * group.len() + board.liberties(group).len();
    (!has_way_out && !target.is_empty()).then_some(Task {
        defender,
        target,
        region,
        goal: Goal::Life { rim },
        stake,
    })
}

/// The region around an enclosed group, and its rim.
fn enclosure(position: &Position, defender: Seat, group: Area) -> Option<(Area, Area)> {
    let (board, first_line) = (&position.board, position.first_line());
    let foes = board.stones(defender.other());
    let liberties = board.liberties(group);
    let near = liberties | board.liberties(liberties);
    let beyond = (board.empty() - near).parts_meeting(near.neighbours());
    let pockets = union(beyond.filter(|space| space.len() <= LARGEST_POCKET));
    let nearby = near | pockets;
    let is_firm = |chain: &Area| {
        let its_liberties = board.liberties(*chain);
        its_liberties.len() > 2 && !(its_liberties - nearby).is_empty()
    };
    let wall = union(foes.parts().filter(is_firm));
    let guarded = wall.neighbours();

    // Spread from the group, and stop at the points that the wall guards.
    let mut inner = liberties | (nearby & first_line) | board.liberties(liberties - guarded);
    let watched = guarded | wall.diagonals();
    inner |= board.liberties(inner - watched) - watched;
    inner |= pockets | (near & pockets.neighbours());
    let weak = ((group | inner).neighbours() & (foes - wall)).flood(foes);
    inner |= board.liberties(weak);

    let border = board.liberties(inner) - inner;
    let exits = (border & (inner - watched).neighbours()) - watched - first_line;
    let is_enclosed = inner.len() <= MAX_EMPTY_POINTS && exits.len() <= MAX_EXITS;
    is_enclosed.then_some((inner | border, border - exits))
}

/// The chains in and beside a region that have no liberty outside it.
fn enclosed_stones(board: &Board<6>, region: Area) -> Area {
    let chains = Seat::BOTH.map(|seat| board.stones(seat).parts_meeting(region.neighbours()));
    union(
        chains.into_iter().flatten().filter(|&chain| (board.liberties(chain) - region).is_empty()),
    )
}

fn escape_task(question: &Question, defender: Seat, chain: Area) -> Option<Task> {
    let (position, board) = (&question.position, &question.position.board);
    let count = board.liberties(chain).len();
    let foes = board.stones(defender.other());
    let is_marked = !question.target.is_empty();
    if !is_marked && (count > MAX_LIBERTIES.min(chain.len() + 2) || !chain.neighbours().meets(foes))
    {
        return None;
    }
    let stone = chain.first()?;
    let runs_far = match count {
        1 => is_laddered(board, defender, stone),
        _ => !ladder_starts(board, defender, stone).is_empty(),
    };
    let region = match question.region {
        given if !given.is_empty() => given,
        _ if runs_far => board.points(),
        _ => position.frame(chain, 4).points(),
    };
    let goal = Goal::Escape { liberties: (count + 1).max(3), quiet_moves: 1 };
    Some(Task { defender, target: chain, region, goal, stake: 2 * chain.len() })
}
