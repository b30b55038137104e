//! Monte Carlo tree search with rapid action value estimates (Gelly and Silver, 2011).

use std::cmp::Reverse;
use std::ops::Range;

use arena_games::go::{Move, Points};
use arena_games::{Rng, Seat};

use super::playout;
use super::priors::{Prior, Priors};
use super::shapes::Shapes;
use super::trial::Trial;

/// A move's own visits weigh as much as its rapid estimate at about this many.
const RAVE_EQUIVALENCE: f32 = 2500.0;
const VISITS_TO_EXPAND: u32 = 5;
/// The part of a result that goes by the margin, so that a won game is not let slip point by point.
const MARGIN_SHARE: f32 = 0.04;
/// The tree stops growing here, at about 130 MB, and the search goes on.
const MAX_NODES: usize = 1 << 22;
const PASS_PRIOR: Prior = Prior { wins: 1.0, losses: 9.0 };
/// Cuts a cycle of kos short.
const DEEPEST: usize = 400;

/// A move, with results for the side that plays it.
#[derive(Clone, Debug)]
struct Node {
    point: Option<u16>,
    visits: u32,
    /// The visits and the prior.
    games: f32,
    wins: f32,
    /// Simulations in which the side played here at any later time.
    rapid_games: f32,
    rapid_wins: f32,
    children: Range<u32>,
}

impl Node {
    fn new(point: Option<usize>, Prior { wins, losses }: Prior) -> Self {
        let (point, games) = (point.map(|index| index as u16), wins + losses);
        Self { point, visits: 0, games, wins, rapid_games: 0.0, rapid_wins: 0.0, children: 0..0 }
    }

    #[inline]
    fn urgency(&self) -> f32 {
        // The weighted mean of the two estimates, with one division.
        let Self { games, wins, rapid_games, rapid_wins, .. } = *self;
        let doubt = 1.0 + rapid_games / RAVE_EQUIVALENCE;
        (wins * doubt + rapid_wins) / (games * doubt + rapid_games)
    }

    fn child_range(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }
}

/// A move at the root, as the search left it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u32,
    pub score: f32,
}

pub struct Tree<const W: usize> {
    root: Trial<W>,
    komi: f32,
    nodes: Vec<Node>,
    /// The nodes of the present simulation, from the root.
    line: Vec<usize>,
    shapes: &'static Shapes,
}

impl<const W: usize> Tree<W> {
    /// A tree whose first moves are `points`, each with a prior beyond the usual, and perhaps a pass.
    pub fn new(
        root: Trial<W>,
        komi: f32,
        points: Points<W>,
        extra: impl Fn(Move) -> Prior,
        may_pass: bool,
    ) -> Self {
        let nodes = vec![Node::new(None, Prior::default())];
        let mut tree = Self { root, komi, nodes, line: Vec::new(), shapes: Shapes::get() };
        tree.expand(0, &root, points, may_pass);
        for node in &mut tree.nodes[1..] {
            let Prior { wins, losses } = extra(Self::move_of(node));
            node.wins += wins;
            node.games += wins + losses;
        }
        tree
    }

    pub fn simulate(&mut self, rng: &mut Rng) {
        let (mut trial, mut at) = (self.root, 0);
        self.line.clear();
        self.line.push(at);
        while trial.passes < 2 && self.line.len() < DEEPEST {
            if self.nodes[at].children.is_empty() {
                if self.nodes[at].visits < VISITS_TO_EXPAND || self.nodes.len() > MAX_NODES {
                    break;
                }
                self.expand(at, &trial, trial.sensible(), true);
            }
            at = self.most_urgent(at, rng);
            trial.play(self.nodes[at].point.map(usize::from));
            self.line.push(at);
        }
        // A pass in the tree must not end the game unless the tree ends it.
        trial.passes = if trial.passes < 2 { 0 } else { 2 };
        trial.claimed = [Points::NONE; 2];
        let margin = playout::finish(&mut trial, self.shapes, rng) as f32 - self.komi;
        let won = if margin == 0.0 { 0.0 } else { margin.signum() };
        let by_margin = (margin / 40.0).clamp(-1.0, 1.0);
        self.back_up(
            0.5 + 0.5 * (won * (1.0 - MARGIN_SHARE) + by_margin * MARGIN_SHARE),
            trial.claimed,
        );
    }

    /// The first moves, the most visited first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut nodes: Vec<&Node> = self.nodes[self.nodes[0].child_range()].iter().collect();
        nodes.sort_by_key(|node| Reverse(node.visits));
        let candidate = |node: &Node| Candidate {
            mv: Self::move_of(node),
            visits: node.visits,
            score: node.wins / node.games,
        };
        nodes.into_iter().map(candidate).collect()
    }

    fn move_of(node: &Node) -> Move {
        node.point.map_or(Move::PASS, |index| Move::from_index::<W>(index.into()))
    }

    fn expand(&mut self, at: usize, trial: &Trial<W>, points: Points<W>, may_pass: bool) {
        let (priors, first) = (Priors::new(trial, points, self.shapes), self.nodes.len() as u32);
        self.nodes.extend(points.iter().map(|index| Node::new(Some(index), priors.of(index))));
        if may_pass {
            let ends_well = trial.passes == 1 && leads(trial, self.komi);
            self.nodes.push(Node::new(
                None,
                if ends_well { Prior { wins: 100.0, losses: 0.0 } } else { PASS_PRIOR },
            ));
        }
        self.nodes[at].children = first..self.nodes.len() as u32;
    }

    /// Ties go to the first after a random place.
    #[inline]
    fn most_urgent(&self, at: usize, rng: &mut Rng) -> usize {
        let children = self.nodes[at].child_range();
        let start = children.start + rng.below(children.len());
        let mut best = (start, f32::MIN);
        for child in (start..children.end).chain(children.start..start) {
            let urgency = self.nodes[child].urgency();
            if urgency > best.1 {
                best = (child, urgency);
            }
        }
        best.0
    }

    fn back_up(&mut self, for_black: f32, mut claimed: [Points<W>; 2]) {
        let results = [for_black, 1.0 - for_black];
        for (depth, &at) in self.line.iter().enumerate().rev() {
            let mover = Seat::from_index(self.root.mover.index() + depth);
            let (own, other) = (mover.index(), mover.other().index());
            let children = self.nodes[at].child_range();
            for child in &mut self.nodes[children] {
                let played =
                    f32::from(child.point.is_some_and(|index| claimed[own].contains(index.into())));
                child.rapid_games += played;
                child.rapid_wins += played * results[own];
            }
            let node = &mut self.nodes[at];
            node.visits += 1;
            node.games += 1.0;
            node.wins += results[other];
            let point: Points<W> = node.point.map(usize::from).into_iter().collect();
            claimed[other] |= point;
            claimed[own] -= point;
        }
    }
}

/// Whether the side to move would win if the game ended now.
pub fn leads<const W: usize>(trial: &Trial<W>, komi: f32) -> bool {
    let margin = trial.board.lead() as f32 - komi;
    if trial.mover == Seat::First { margin > 0.0 } else { margin < 0.0 }
}
