//! Monte Carlo tree search for the best score in a zone.

use std::ops::Range;

use arena_games::{Rng, Seat};

use super::field::{Field, at};
use super::policy::Policy;
use super::zone::{Cell, Cells, bit, each};

const VISITS_TO_EXPAND: u32 = 5;
/// The playouts learn from the tree's moves in positions that have been seen this often.
const VISITS_TO_IMITATE: u32 = 40;
/// The most visits that a move's rapid estimate counts for.
const RAPID_TRUST: f32 = 30.0;
/// The newest score's weight in a mean, where 1 would weigh all alike.
const RECENCY: f32 = 2.5;
/// Cuts a cycle of kos short.
const DEEPEST: usize = 100;
/// The tree stops growing here, at about 130 MB, and the search goes on.
const MAX_NODES: usize = 1 << 22;
/// How often the first player and the other may retake a ko at once. Each simulation draws one, so a ko counts as
/// something between its two outcomes.
const THREATS: [[u8; 2]; 4] = [[0, 0], [1, 0], [0, 1], [0, 1]];

/// A move, with scores for the side that plays it.
#[derive(Clone, Debug, Default)]
struct Node {
    point: Option<Cell>,
    prior: f32,
    visits: u32,
    score: f32,
    /// The simulations in which the side played here at any later time (Gelly and Silver, 2011).
    rapid_visits: f32,
    /// How much better than expected those went.
    rapid_gain: f32,
    children: Range<u32>,
}

pub struct Tree<'a> {
    root: Field<'a>,
    policy: Policy,
    nodes: Vec<Node>,
    line: Vec<usize>,
    /// The mean square of how far a simulation's score is from what was expected.
    variance: f32,
    rng: Rng,
}

fn sign(seat: Seat) -> f32 {
    [1.0, -1.0][seat.index()]
}

impl<'a> Tree<'a> {
    pub fn new(root: Field<'a>) -> Self {
        let (policy, rng) = (Policy::new(root.zone), Rng::new(0));
        let nodes = vec![Node::default()];
        let mut tree = Self { root, policy, nodes, line: Vec::new(), variance: 100.0, rng };
        tree.expand(0, &mut tree.root.clone());
        tree
    }

    /// The place and the cell of each first move.
    pub fn first_moves(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.children(0).filter_map(|place| Some((place, self.nodes[place].point?)))
    }

    /// A first move's score, with a little for the points that matter whenever they are played and
    /// for good shape. Without that, any forcing move before the right one would score as well.
    pub fn merit(&self, place: usize) -> f32 {
        let Node { score, rapid_gain, prior, .. } = self.nodes[place];
        score + 0.5 * rapid_gain + 0.7 * prior.ln()
    }

    fn deviation(&self) -> f32 {
        self.variance.sqrt().max(1.0)
    }

    /// Runs one simulation that starts with the move at `first`.
    pub fn simulate(&mut self, first: usize) {
        let (mut field, mut place) = (self.root.clone(), first);
        let [own, other] = self.rng.pick(&THREATS);
        field.threats = if field.mover == Seat::First { [own, other] } else { [other, own] };
        self.line.clear();
        self.line.push(0);
        loop {
            field.play(self.nodes[place].point);
            self.line.push(place);
            if field.passes >= 2 || self.line.len() > DEEPEST {
                break;
            }
            if self.nodes[place].children.is_empty() {
                if self.nodes[place].visits < VISITS_TO_EXPAND || self.nodes.len() > MAX_NODES {
                    break;
                }
                self.expand(place, &mut field);
            }
            let is_sure = self.nodes[place].visits >= VISITS_TO_IMITATE;
            place = self.most_urgent(place, field.forbidden());
            if let Some(cell) = self.nodes[place].point.filter(|_| is_sure) {
                self.policy.imitate(&mut field, cell);
            }
        }
        // Two passes prove nothing about which stones are dead.
        field.passes = 0;
        let claimed = self.policy.finish(&mut field, &mut self.rng);
        let lead = field.lead();
        let surprise = lead - self.expected_lead();
        self.variance += (surprise * surprise - self.variance) / 500.0;
        self.policy.learn(surprise / self.deviation());
        self.back_up(lead, claimed);
    }

    fn children(&self, place: usize) -> Range<usize> {
        self.nodes[place].children.start as usize..self.nodes[place].children.end as usize
    }

    /// Who played the move at this depth of the line.
    fn player(&self, depth: usize) -> Seat {
        Seat::from_index(self.root.mover.index() + depth + 1)
    }

    /// Black's, by the last position of the line that has been seen a few times.
    fn expected_lead(&self) -> f32 {
        let depth = self.line.iter().rposition(|&place| self.nodes[place].visits >= 6).unwrap_or(0);
        sign(self.player(depth)) * self.nodes[self.line[depth]].score
    }

    /// The priors are flatter than the odds, since a sacrifice that no playout makes may be the answer.
    fn expand(&mut self, place: usize, field: &mut Field) {
        let (odds, first) = (self.policy.odds(field), self.nodes.len());
        let is_sensible = |&cell: &Cell| odds[at(cell)] > 0.0;
        let stones = each(field.empty).filter(is_sensible).map(|cell| (Some(cell), odds[at(cell)]));
        let node = |(point, odds): (_, f32)| Node {
            point,
            prior: (odds + 0.05).sqrt(),
            ..Node::default()
        };
        self.nodes.extend(stones.chain([(None, 0.0)]).map(node));
        let total: f32 = self.nodes[first..].iter().map(|node| node.prior).sum();
        self.nodes[first..].iter_mut().for_each(|node| node.prior /= total);
        self.nodes[place].children = first as u32..self.nodes.len() as u32;
    }

    #[inline]
    fn most_urgent(&self, place: usize, forbidden: Option<Cell>) -> usize {
        let parent = &self.nodes[place];
        let curiosity = self.deviation() * (parent.visits as f32).sqrt();
        let start = -parent.score - 0.1 * self.deviation();
        let mut best = (0, f32::MIN);
        for child in self.children(place) {
            let node = &self.nodes[child];
            let visits = node.visits as f32;
            let trust = 1.0 + node.rapid_visits * RAPID_TRUST / (RAPID_TRUST + node.rapid_visits);
            let score =
                (visits * node.score + trust * (start + node.rapid_gain)) / (visits + trust);
            let urgency = score + curiosity * node.prior / (1.0 + visits);
            if urgency > best.1 && (forbidden.is_none() || node.point != forbidden) {
                best = (child, urgency);
            }
        }
        best.0
    }

    /// Later simulations count more, as the tree and the playouts have learned by then.
    fn back_up(&mut self, lead: f32, mut claimed: [Cells; 2]) {
        for (depth, &place) in self.line.iter().enumerate().rev() {
            let (player, children) = (self.player(depth), self.children(place));
            let node = &mut self.nodes[place];
            node.visits += 1;
            let surprise = sign(player) * lead - node.score;
            node.score += surprise * RECENCY / (node.visits as f32 + RECENCY - 1.0);
            let (point, answers) = (node.point.map_or(0, bit), claimed[player.other().index()]);
            for child in &mut self.nodes[children] {
                if child.point.is_some_and(|cell| answers & bit(cell) != 0) {
                    child.rapid_visits += 1.0;
                    child.rapid_gain +=
                        (-surprise - child.rapid_gain) * RECENCY / (child.rapid_visits + 4.0);
                }
            }
            claimed[player.index()] |= point;
            claimed[player.other().index()] &= !point;
        }
    }
}
