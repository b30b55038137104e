//! Depth-first proof-number search (Nagai, 2002).

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use arena_games::go::{Move, Points, scramble};

use super::advice::Candidate;
use super::fight::{Fight, Node, Outlook};
use super::numbers::{Child, INFINITE, Numbers, Selection, select};
use super::study::Decided;
use super::{Advice, Fate, Pruning, Task};
use crate::grades::Recent;
use crate::position::{Area, Position, area_of};

/// Longer than a ladder across the board. A line that gets this far is a standstill.
const LONGEST_LINE: usize = 150;
/// What a bad pattern adds to the work that a move seems to need.
const BAD_MOVE_DELAY: u32 = 12;
/// What each unit by which its grade falls short of the best move's adds.
const DELAY_A_GRADE: f32 = 16.0;
/// A move whose grade falls short by more is not even looked at until its turn comes.
const SHORTFALL_TO_POSTPONE: f32 = 2.0;

/// The positions that a search may still look at.
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub u64);

impl Budget {
    #[inline]
    fn spend(&mut self) {
        self.0 = self.0.saturating_sub(1);
    }
}

/// Answers a task's questions. Work that a budget cuts short is taken up again by the next call.
pub trait Prover {
    /// The first moves that are worth trying.
    fn first_moves(&self) -> Area;

    /// A first move with which the mover gets its way over `bar`: the defender wants the target to
    /// fare at least so well, and the attacker wants it not to. `None` if the budget ran out.
    fn winning_move(&mut self, bar: Fate, budget: &mut Budget) -> Option<Option<Move>>;

    /// Whether the mover gets its way after `first`, which is a pass or one of the first moves.
    fn wins_with(&mut self, first: Move, bar: Fate, budget: &mut Budget) -> Option<bool>;
}

/// Of three things, for bitboards of two, three and six words, the narrowest that holds the task.
pub fn by_width<T>(position: &Position, task: &Task, [two, three, six]: [T; 3]) -> T {
    let window = Fight::<6>::window(position, task);
    let (width, height) = (window.columns.len(), window.rows.len());
    if Points::<2>::holds(width, height) {
        two
    } else if Points::<3>::holds(width, height) {
        three
    } else {
        six
    }
}

pub fn prover<'a>(position: &Position, task: &Task, advice: Advice<'a>) -> Box<dyn Prover + 'a> {
    fn new<'a, const W: usize>(
        position: &Position,
        task: &Task,
        advice: Advice<'a>,
    ) -> Box<dyn Prover + 'a> {
        Box::new(Search::new(Fight::<W>::new(position, task), advice))
    }
    let advice = if task.is_life() { advice } else { Advice::default() };
    by_width(position, task, [new::<2>, new::<3>, new::<6>])(position, task, advice)
}

/// The keys are hashes already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| scramble(hash ^ u64::from(byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub struct Search<'a, const W: usize> {
    fight: Fight<W>,
    advice: Advice<'a>,
    bar: Fate,
    table: HashMap<u64, Numbers, BuildHasherDefault<Unchanged>>,
    /// The line being searched, with the hash of each position that follows a capture.
    line: Vec<Option<u64>>,
    /// The children of every position of that line.
    children: Vec<Child>,
    /// Room to order one position's moves in.
    candidates: Vec<Candidate>,
    recent: Recent,
    /// The move that last won at each depth.
    killers: [Option<u16>; LONGEST_LINE + 2],
    /// Where to note each position that is decided.
    decided: Option<&'a mut Vec<Decided<W>>>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(fight: Fight<W>, advice: Advice<'a>) -> Self {
        Self {
            fight,
            advice,
            bar: Fate::Seki,
            table: HashMap::default(),
            line: Vec::new(),
            children: Vec::new(),
            candidates: Vec::new(),
            recent: Recent::default(),
            killers: [None; _],
            decided: None,
        }
    }

    pub fn noting(self, decided: &'a mut Vec<Decided<W>>) -> Self {
        Self { decided: Some(decided), ..self }
    }

    /// Whether the mover gets its way over `bar`. `None` if the budget ran out.
    pub fn mover_wins(&mut self, node: &Node<W>, bar: Fate, budget: &mut Budget) -> Option<bool> {
        self.bar = bar;
        match self.look(node) {
            (numbers, _) if numbers.is_certain() => Some(numbers.win == 0),
            _ => self.settle(node, budget).map(|(won, _)| won),
        }
    }

    #[inline]
    fn key(&self, node: &Node<W>, hash: u64) -> u64 {
        hash ^ node.trail ^ scramble(self.bar as u64)
    }

    /// What is known of a position from the table, at sight or by its eye shape, and whether it is new.
    #[inline]
    fn look(&self, node: &Node<W>) -> (Numbers, bool) {
        let hash = node.hash();
        let is_endless = || self.line.len() >= LONGEST_LINE || self.line.contains(&Some(hash));
        if node.follows_capture && is_endless() {
            return (Numbers::certain(node.mover != self.fight.burdened(self.bar)), false);
        }
        if let Some(&numbers) = self.table.get(&self.key(node, hash)) {
            return (numbers, false);
        }
        let defends = node.mover == self.fight.defender;
        let numbers = match self.fight.outlook(node) {
            Outlook::Captured => Numbers::certain(!defends),
            Outlook::Safe => Numbers::certain(defends),
            Outlook::Open { attack, defence } if defends => Numbers { win: defence, loss: attack },
            Outlook::Open { attack, defence } => Numbers { win: attack, loss: defence },
        };
        if !numbers.is_certain()
            && let Some(wins) = self.advice.verdict(&self.fight, node, self.bar)
        {
            return (Numbers::certain(wins), false);
        }
        (numbers, !numbers.is_certain())
    }

    /// Lists the moves of a position, and stops at one that is known to win.
    fn expand(&mut self, node: &Node<W>, budget: &mut Budget) {
        let options = self.fight.options(node, self.bar);
        self.candidates.clear();
        self.candidates.extend(options.map(|point| Candidate { point, shortfall: 0.0 }));
        self.advice.rank(&self.fight, node, &mut self.candidates, &mut self.recent);
        for &Candidate { point, shortfall } in &self.candidates {
            let delay = (shortfall.min(100.0) * DELAY_A_GRADE) as u32;
            let is_postponed = shortfall > SHORTFALL_TO_POSTPONE;
            let numbers = if is_postponed {
                Numbers { win: 1, loss: delay }
            } else {
                budget.spend();
                self.first_impression(node, point, delay)
            };
            let point = point.map(|index| index as u16);
            self.children.push(Child { point, numbers, is_postponed });
            if numbers.loss == 0 {
                return;
            }
        }
    }

    /// The numbers that a move starts with, for the side that answers it.
    #[inline]
    fn first_impression(&self, node: &Node<W>, point: Option<usize>, delay: u32) -> Numbers {
        let (numbers, is_new) = self.look(&self.fight.after(node, point));
        let depth = self.line.len();
        let killer = self.killers[depth.min(LONGEST_LINE)].map(usize::from);
        if !is_new {
            return numbers;
        }
        if point.is_some() && point == killer {
            return Numbers { loss: 1, ..numbers };
        }
        match self.advice.objection(&self.fight, node, point, depth) {
            None => Numbers { loss: numbers.loss + delay, ..numbers },
            Some(Pruning::Last) => Numbers { win: 1, loss: numbers.loss + delay + BAD_MOVE_DELAY },
            Some(Pruning::Cut) => Numbers::WON,
        }
    }

    /// Searches until one of the position's numbers reaches its limit. Returns the best move too.
    fn deepen(
        &mut self,
        node: &Node<W>,
        limits: Numbers,
        budget: &mut Budget,
    ) -> (Numbers, Option<u16>) {
        let (hash, first) = (node.hash(), self.children.len());
        let before = budget.0;
        self.line.push(node.follows_capture.then_some(hash));
        self.expand(node, budget);
        let (numbers, point) = loop {
            let Some(selection) = select(&self.children[first..]) else {
                break (Numbers::LOST, None);
            };
            let Selection { numbers, best, runner_up } = selection;
            let child = self.children[first + best];
            if numbers.win >= limits.win || numbers.loss >= limits.loss || budget.0 == 0 {
                break (numbers, child.point);
            }
            let child_limits = Numbers {
                win: limits.loss - (numbers.loss - child.numbers.win),
                // Staying well past the runner-up saves much going back and forth.
                loss: limits.win.min(runner_up + runner_up / 2 + 9),
            };
            let next = self.fight.after(node, child.point.map(usize::from));
            let known = child.is_postponed.then(|| {
                budget.spend();
                self.look(&next)
            });
            let numbers = match known {
                Some((numbers, false)) => numbers,
                _ => self.deepen(&next, child_limits, budget).0,
            };
            self.children[first + best] = Child { numbers, is_postponed: false, ..child };
        };
        if numbers.win == 0 {
            self.killers[self.line.len().min(LONGEST_LINE)] = point;
        }
        if let Some(decided) = self.decided.as_mut().filter(|_| numbers.is_certain()) {
            let winner = (numbers.win == 0).then_some(point.map(usize::from));
            decided.push(Decided { node: *node, bar: self.bar, winner, work: before - budget.0 });
        }
        self.children.truncate(first);
        self.line.pop();
        self.table.insert(self.key(node, hash), numbers);
        (numbers, point)
    }

    fn settle(&mut self, node: &Node<W>, budget: &mut Budget) -> Option<(bool, Option<u16>)> {
        if budget.0 == 0 {
            return None;
        }
        let (numbers, point) = self.deepen(node, Numbers { win: INFINITE, loss: INFINITE }, budget);
        numbers.is_certain().then_some((numbers.win == 0, point))
    }

    fn root_moves(&self) -> Points<W> {
        let Fight { root, .. } = &self.fight;
        self.fight.moves(root, Fate::Seki) - root.ko.map(usize::from).into_iter().collect()
    }
}

impl<const W: usize> Prover for Search<'_, W> {
    fn first_moves(&self) -> Area {
        area_of(self.root_moves().iter().map(|index| self.fight.outer(index)))
    }

    fn winning_move(&mut self, bar: Fate, budget: &mut Budget) -> Option<Option<Move>> {
        self.bar = bar;
        let (won, point) = self.settle(&self.fight.root.clone(), budget)?;
        Some(won.then(|| point.map_or(Move::PASS, |index| self.fight.outer(index.into()))))
    }

    fn wins_with(&mut self, first: Move, bar: Fate, budget: &mut Budget) -> Option<bool> {
        let point = self.root_moves().iter().find(|&index| self.fight.outer(index) == first);
        let node = self.fight.after(&self.fight.root, point);
        self.line.push(None);
        let reply_wins = self.mover_wins(&node, bar, budget);
        self.line.pop();
        reply_wins.map(|won| !won)
    }
}
