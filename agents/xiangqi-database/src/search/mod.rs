//! Iterative deepening within a budget.

mod exchange;
mod mate;
mod node;
mod order;
mod quiescence;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::time::Instant;

use arena_sdk::games::Game;
use arena_sdk::games::xiangqi::{Move, Xiangqi};

use crate::knowledge::{Lesson, Lessons, lessons_ahead};
use crate::value::{INFINITE, MAX_PLY, is_decisive, plies_to_mate};
use node::{Node, Path};
use order::Experience;
use table::{Bound, Table};

pub const MAX_DEPTH: i32 = 60;

/// The search ends at the first of these that it meets.
#[derive(Clone, Copy)]
pub struct Limits {
    pub depth: i32,
    pub nodes: u64,
    /// No new iteration starts after this.
    pub last_start: Option<Instant>,
    pub deadline: Option<Instant>,
}

impl Limits {
    pub const NONE: Limits =
        Limits { depth: MAX_DEPTH, nodes: u64::MAX, last_start: None, deadline: None };
}

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub mv: Move,
    pub value: i32,
    pub depth: i32,
    pub nodes: u64,
    pub database_hits: u64,
}

/// What searches pass on to one another within a game.
pub struct Engine {
    table: Table,
    experience: Experience,
}

impl Engine {
    pub fn new(table_mebibytes: usize) -> Engine {
        Engine { table: Table::new(table_mebibytes), experience: Experience::default() }
    }

    pub fn forget(&mut self) {
        self.table.forget();
        self.experience = Experience::default();
    }

    /// Chooses a move in a game that is not over.
    pub fn choose(&mut self, game: &Xiangqi, lessons: &Lessons, limits: Limits) -> Choice {
        let search = Search {
            memory: self,
            lessons,
            lessons_ahead: lessons_ahead(lessons, game.board()),
            limits,
            path: Path::of(game),
            estimates: [None; MAX_PLY],
            depth: 1,
            best_move: Move::NONE,
            nodes: 0,
            database_hits: 0,
            is_stopped: false,
        };
        search.deepen(&Node::root(game))
    }

    /// The moves that the last search of `game` expects, as far as the table still has them.
    pub fn main_line(&self, game: &Xiangqi, choice: Choice) -> Vec<Move> {
        let (mut game, mut line, mut next) = (game.clone(), Vec::new(), Some(choice.mv));
        let length = plies_to_mate(choice.value).unwrap_or(choice.depth) as usize;
        while let Some(mv) = next.filter(|&mv| game.is_legal(mv) && line.len() < length) {
            line.push(mv);
            game.play(mv);
            let only_move =
                game.legal_moves().first().copied().filter(|_| game.legal_moves().len() == 1);
            next = only_move.or(self.table.get(game.key()).map(|entry| entry.mv));
        }
        line
    }
}

/// The values between which a node's exact value matters.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    fn just_above(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    fn bound_of(self, value: i32) -> Bound {
        match value {
            _ if value >= self.beta => Bound::AtLeast,
            _ if value <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

struct Search<'a> {
    memory: &'a mut Engine,
    lessons: &'a Lessons,
    lessons_ahead: Vec<(Move, Move, &'a Lesson)>,
    limits: Limits,
    path: Path,
    /// The evaluation at each ply of the path.
    estimates: [Option<i32>; MAX_PLY],
    /// The depth of this iteration.
    depth: i32,
    best_move: Move,
    nodes: u64,
    database_hits: u64,
    is_stopped: bool,
}

impl Search<'_> {
    fn deepen(mut self, root: &Node) -> Choice {
        let short_mate = self.short_mate(root);
        let (mut value, mut reached) = (0, 0);
        while reached < self.limits.depth && !self.is_stopped {
            self.depth = reached + 1;
            value = self.iterate(root, value);
            reached += i32::from(!self.is_stopped);
            let is_solved = plies_to_mate(value).is_some_and(|plies| plies + 2 <= reached);
            if is_solved || has_passed(self.limits.last_start) {
                break;
            }
        }
        let (mv, value) =
            short_mate.filter(|mate| mate.1 > value).unwrap_or((self.best_move, value));
        Choice { mv, value, depth: reached, nodes: self.nodes, database_hits: self.database_hits }
    }

    /// Searches near the last iteration's value, and more widely until the new one is inside.
    fn iterate(&mut self, root: &Node, mut value: i32) -> i32 {
        let mut margin = 30;
        let mut window = Window { alpha: value - margin, beta: value + margin };
        if self.depth < 5 || is_decisive(value) {
            window = Window::FULL;
        }
        loop {
            let (found, mv) = self.search(root, self.depth, window);
            if mv != Move::NONE {
                (value, self.best_move) = (found, mv);
            }
            margin *= 2;
            match window.bound_of(found) {
                _ if self.is_stopped => return value,
                Bound::Exact => return value,
                Bound::AtMost => window.alpha = (found - margin).max(-INFINITE),
                Bound::AtLeast => window.beta = (found + margin).min(INFINITE),
            }
        }
    }

    /// The first iteration always ends, so that there is a move.
    fn count_node(&mut self) {
        self.nodes += 1;
        let is_late = self.nodes.is_multiple_of(512) && has_passed(self.limits.deadline);
        self.is_stopped |= self.depth > 1 && (is_late || self.nodes >= self.limits.nodes);
    }
}

fn has_passed(moment: Option<Instant>) -> bool {
    moment.is_some_and(|moment| Instant::now() >= moment)
}
