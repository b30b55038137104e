//! Monte Carlo tree search with rapid action value estimates (Gelly and Silver, 2011), biased by
//! the priors.

use std::cmp::Reverse;
use std::ops::Range;

use arena_games::go::{Move, Points};
use arena_games::{Rng, Seat};

use super::adaptation::Adaptation;
use super::ownership::Ownership;
use super::playout::{self, Observer};
use super::policy::Policy;
use super::priors::Priors;
use super::trial::Trial;

/// A move's own visits weigh as much as its rapid estimate at about this many.
const RAVE_EQUIVALENCE: f32 = 900.0;
/// In the rapid estimate, a move counts half if it came this many moves into the playout.
const RAVE_HORIZON: f32 = 100.0;
/// A new move's rapid estimate starts as this many games at its position's value.
const FIRST_GAMES: f32 = 25.0;
/// What a move's value gains for each factor of e in its prior, and the visits that halve the gain.
const BIAS: f32 = 0.03;
const BIAS_VISITS: f32 = 140.0;
/// The constant of PUCT.
const EXPLORATION: f32 = 0.27;
const VISITS_TO_EXPAND: u32 = 2;
/// The part of a result that goes by the margin, so that a won game is not let slip point by point.
const MARGIN_SHARE: f32 = 0.04;
/// The tree stops growing here, at about 160 MB, and the search goes on.
const MAX_NODES: usize = 1 << 22;
const PASS_PRIOR: f32 = 0.002;
/// Cuts a cycle of kos short.
const DEEPEST: usize = 400;
/// The point of a pass, and one more than that of any stone.
const PASS: u16 = 383;

/// Simulations that are only supposed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supposed {
    pub wins: f32,
    pub losses: f32,
}

/// A move, with results for the side that plays it.
#[derive(Clone, Debug, Default)]
pub struct Node {
    point: u16,
    visits: u32,
    /// The visits and the supposed games.
    games: f32,
    wins: f32,
    /// Simulations in which the side played here at any later time.
    rapid_games: f32,
    rapid_wins: f32,
    prior: f32,
    bias: f32,
    children: Range<u32>,
}

impl Node {
    /// `value` is what the side expects of the position.
    fn new(point: u16, prior: f32, value: f32) -> Self {
        let (rapid_games, bias) = (FIRST_GAMES, BIAS * (prior * 100.0 + 0.002).ln());
        let rapid_wins = value * rapid_games;
        Self { point, rapid_games, rapid_wins, prior, bias, ..Self::default() }
    }

    fn suppose(&mut self, Supposed { wins, losses }: Supposed) {
        self.wins += wins;
        self.games += wins + losses;
    }

    /// The weighted mean of the two estimates, with one division.
    #[inline]
    fn value(&self) -> f32 {
        let doubt = 1.0 + self.rapid_games * RAVE_EQUIVALENCE.recip();
        (self.wins * doubt + self.rapid_wins) / (self.games * doubt + self.rapid_games)
    }

    #[inline]
    fn urgency(&self, exploration: f32) -> f32 {
        let visits = self.visits as f32;
        let bias = self.bias * BIAS_VISITS / (BIAS_VISITS + visits);
        self.value() + bias + exploration * self.prior / (1.0 + visits)
    }

    fn child_range(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    fn stone(&self) -> Option<usize> {
        (self.point != PASS).then_some(self.point.into())
    }
}

/// A move at the root, as the search left it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u32,
    pub score: f32,
    pub prior: f32,
}

/// For each seat and point, how much a simulation counts in the rapid estimate: most for early
/// moves, and nothing where the other seat played first.
type Shares = [[f32; PASS as usize + 1]; 2];

/// What the search takes from a playout.
struct Follower<'a> {
    adaptation: &'a mut Adaptation,
    shares: &'a mut Shares,
    moves: f32,
}

impl Observer for Follower<'_> {
    #[inline(always)]
    fn adaptation(&mut self) -> Option<&mut Adaptation> {
        Some(self.adaptation)
    }

    #[inline]
    fn playing(&mut self, seat: Seat, point: usize) {
        let is_first = self.shares[0][point] + self.shares[1][point] == 0.0;
        let share = RAVE_HORIZON / (RAVE_HORIZON + self.moves);
        self.shares[seat.index()][point] += f32::from(is_first) * share;
        self.moves += 1.0;
    }
}

pub struct Tree<'a, const W: usize> {
    root: Trial<W>,
    komi: f32,
    policy: &'a Policy,
    /// Of a few playouts from the root.
    survey: &'a Ownership,
    /// Of all simulations, if it is wanted.
    pub ownership: Option<Ownership>,
    pub nodes: Vec<Node>,
    pub adaptation: Adaptation,
    /// The nodes of the present simulation, from the root.
    line: Vec<usize>,
}

impl<'a, const W: usize> Tree<'a, W> {
    /// A tree whose first moves are `points`, and perhaps a pass.
    pub fn new(
        root: Trial<W>,
        komi: f32,
        (policy, survey): (&'a Policy, &'a Ownership),
        points: Points<W>,
        may_pass: bool,
    ) -> Self {
        let mut tree = Self {
            root: root.clone(),
            komi,
            policy,
            survey,
            ownership: None,
            nodes: vec![Node::new(PASS, 1.0, 0.5)],
            adaptation: Adaptation::default(),
            line: Vec::new(),
        };
        tree.expand(0, &root, points, may_pass);
        tree
    }

    /// Takes over what an earlier search found after `moves`, which lead from its root to this one.
    pub fn inherit(&mut self, old: &[Node], moves: &[Move]) {
        let child =
            |parent: &Node, point| old[parent.child_range()].iter().find(|it| it.point == point);
        let point = |mv: &Move| mv.index::<W>().map_or(PASS, |index| index as u16);
        let same = old.first().and_then(|root| moves.iter().map(point).try_fold(root, child));
        let Some(same) = same else { return };
        for node in &mut self.nodes[1..] {
            if let Some(known) = child(same, node.point) {
                *node = Node { prior: node.prior, bias: node.bias, ..known.clone() };
            }
        }
        self.nodes[0].visits = same.visits;
        let mut at = 1;
        while let Some(node) = self.nodes.get(at) {
            let (children, first) = (&old[node.child_range()], self.nodes.len() as u32);
            self.nodes.extend_from_slice(children);
            self.nodes[at].children = first..self.nodes.len() as u32;
            at += 1;
        }
    }

    /// Adds to the first moves' results.
    pub fn suppose(&mut self, supposed: impl Fn(Move) -> Supposed) {
        let first_moves = self.nodes[0].child_range();
        for node in &mut self.nodes[first_moves] {
            node.suppose(supposed(Self::move_of(node)));
        }
    }

    pub fn simulate(&mut self, rng: &mut Rng) {
        let (mut trial, mut at) = (self.root.clone(), 0);
        self.line.clear();
        self.line.push(at);
        while trial.passes < 2 && self.line.len() < DEEPEST {
            if self.nodes[at].children.is_empty() {
                if self.nodes[at].visits < VISITS_TO_EXPAND || self.nodes.len() > MAX_NODES {
                    break;
                }
                self.expand(at, &trial, trial.sensible(), true);
            }
            at = self.most_urgent(at);
            trial.play(self.nodes[at].stone());
            self.line.push(at);
        }
        // A pass in the tree must not end the game unless the tree ends it.
        trial.passes = if trial.passes < 2 { 0 } else { 2 };
        let mut shares = [[0.0; _]; 2];
        let mut follower =
            Follower { adaptation: &mut self.adaptation, shares: &mut shares, moves: 0.0 };
        let (value, mover) = (self.nodes[at].value(), trial.mover);
        let mercy = self.ownership.is_none().then_some((trial.size * trial.size / 3) as i32);
        let lead = playout::finish(&mut trial, &self.policy.playout, mercy, &mut follower, rng);
        if let Some(ownership) = &mut self.ownership {
            ownership.add(trial.areas());
        }
        let margin = lead as f32 - self.komi;
        let won = if margin == 0.0 { 0.0 } else { margin.signum() };
        let by_margin = margin / (margin.abs() + 1.5 * trial.size as f32);
        let for_black = 0.5 + 0.5 * (won * (1.0 - MARGIN_SHARE) + by_margin * MARGIN_SHARE);
        self.adaptation.reward(for_black - if mover == Seat::Second { value } else { 1.0 - value });
        self.back_up(for_black, &mut shares);
    }

    /// The first moves, the most visited first.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut nodes: Vec<&Node> = self.nodes[self.nodes[0].child_range()].iter().collect();
        nodes.sort_by_key(|node| Reverse(node.visits));
        let candidate = |node: &Node| Candidate {
            mv: Self::move_of(node),
            visits: node.visits,
            score: if node.visits > 0 { node.wins / node.games } else { node.value() },
            prior: node.prior,
        };
        nodes.into_iter().map(candidate).collect()
    }

    fn move_of(node: &Node) -> Move {
        node.stone().map_or(Move::PASS, Move::from_index::<W>)
    }

    fn expand(&mut self, at: usize, trial: &Trial<W>, points: Points<W>, may_pass: bool) {
        let (value, first) = (1.0 - self.nodes[at].value(), self.nodes.len() as u32);
        let priors = Priors::new(trial, self.survey).of(points, &self.policy.prior);
        self.nodes
            .extend(priors.iter().map(|&(point, prior)| Node::new(point as u16, prior, value)));
        if may_pass {
            let mut pass = Node::new(PASS, PASS_PRIOR, value);
            if trial.passes == 1 && leads(trial, self.komi) {
                pass.suppose(Supposed { wins: 1000.0, losses: 0.0 });
            }
            self.nodes.push(pass);
        }
        self.nodes[at].children = first..self.nodes.len() as u32;
    }

    #[inline]
    fn most_urgent(&self, at: usize) -> usize {
        let children = self.nodes[at].child_range();
        let exploration = EXPLORATION * (self.nodes[at].visits as f32).sqrt();
        let mut best = (children.start, f32::MIN);
        for (node, child) in self.nodes[children.clone()].iter().zip(children) {
            let urgency = node.urgency(exploration);
            if urgency > best.1 {
                best = (child, urgency);
            }
        }
        best.0
    }

    fn back_up(&mut self, for_black: f32, shares: &mut Shares) {
        let results = [for_black, 1.0 - for_black];
        for (depth, &at) in self.line.iter().enumerate().rev() {
            let mover = Seat::from_index(self.root.mover.index() + depth);
            let (own, other) = (mover.index(), mover.other().index());
            let children = self.nodes[at].child_range();
            for child in &mut self.nodes[children] {
                let share = shares[own][usize::from(child.point)];
                child.rapid_games += share;
                child.rapid_wins += share * results[own];
            }
            let node = &mut self.nodes[at];
            node.visits += 1;
            node.games += 1.0;
            node.wins += results[other];
            if let Some(point) = node.stone() {
                (shares[other][point], shares[own][point]) = (1.0, 0.0);
            }
        }
    }
}

/// Whether the side to move would win if the game ended now.
pub fn leads<const W: usize>(trial: &Trial<W>, komi: f32) -> bool {
    let margin = trial.lead() as f32 - komi;
    if trial.mover == Seat::First { margin > 0.0 } else { margin < 0.0 }
}
