//! Eye shapes: small fights for life that were solved once, and need no search when they come again.
//!
//! The target chain and the safe stones stay until a fight ends, so their own shapes do not matter.
//! What is left is a graph of a few points, which many positions of many problems have in common.

use std::collections::HashMap;
use std::fmt;

use anyhow::{Context, Result, bail};
use arena_games::go::Points;
use foldhash::fast::FixedState;

use super::Fate;
use super::fight::{Fight, KO_THREATS, Node};

/// Larger shapes seldom come again.
const MAX_POINTS: usize = 10;
/// How far a point's hash looks, which is across nearly any shape from its middle.
const ROUNDS: usize = 4;
const FORMAT: u32 = 1;
const REMEDY: &str = "delete the file, and `learn` makes it again";

/// A bar, and the ko threats that are left. The hardest for the defender is first, the easiest last.
pub(super) const TERMS: [(Fate, u8); 8] = [
    (Fate::Alive, KO_THREATS),
    (Fate::Alive, 1),
    (Fate::Alive, 0),
    (Fate::Seki, KO_THREATS),
    (Fate::Seki, 1),
    (Fate::Seki, 0),
    (Fate::Ko, 1),
    (Fate::Ko, KO_THREATS),
];

/// A bit for each of the [`TERMS`] on which the defender gets its way.
pub(super) type Outcomes = u8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EyeShapes {
    /// How many problems have been learned from.
    pub problems: usize,
    outcomes: HashMap<u64, Outcomes, FixedState>,
}

impl EyeShapes {
    pub fn count(&self) -> usize {
        self.outcomes.len()
    }

    pub(super) fn knows(&self, shape: u64) -> bool {
        self.outcomes.contains_key(&shape)
    }

    pub(super) fn insert(&mut self, shape: u64, outcomes: Outcomes) {
        self.outcomes.insert(shape, outcomes);
    }

    /// Whether the defender gets its way over `bar`, if the shape is known.
    #[inline]
    pub(super) fn defender_wins(&self, shape: u64, bar: Fate, threats: u8) -> Option<bool> {
        let outcomes = self.outcomes.get(&shape)?;
        // With no threats left, it is all one whom ko favours.
        let terms = if (bar, threats) == (Fate::Ko, 0) { (Fate::Seki, 0) } else { (bar, threats) };
        TERMS.iter().position(|&known| known == terms).map(|bit| outcomes >> bit & 1 == 1)
    }

    /// An error starts with its line's number.
    pub fn read(text: &str) -> Result<Self> {
        let mut lines = text.lines();
        let heading: Vec<&str> = lines.next().unwrap_or_default().split_whitespace().collect();
        let problems = match heading[..] {
            ["format", "1", "problems", problems] => problems.parse().ok(),
            ["format", format, ..] if format.parse().is_ok_and(|format: u32| format > FORMAT) => {
                bail!("1: format {format} is newer than this arena reads: upgrade the arena")
            }
            _ => None,
        };
        let problems = problems.with_context(|| format!("1: this is not a heading: {REMEDY}"))?;
        let mut shapes = Self { problems, ..Self::default() };
        shapes.outcomes.reserve(text.len() / 20);
        for (line, number) in lines.map(str::trim).zip(2..).filter(|(line, _)| !line.is_empty()) {
            let why = || format!("{number}: this is not an eye shape: {REMEDY}");
            let (shape, outcomes) = parse(line).with_context(why)?;
            shapes.insert(shape, outcomes);
        }
        Ok(shapes)
    }
}

fn parse(line: &str) -> Option<(u64, Outcomes)> {
    let (shape, outcomes) = line.split_at_checked(16).filter(|_| line.len() == 19)?;
    let outcomes = u8::from_str_radix(outcomes.strip_prefix(' ')?, 16).ok()?;
    Some((u64::from_str_radix(shape, 16).ok()?, outcomes))
}

impl fmt::Display for EyeShapes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "format {FORMAT} problems {}", self.problems)?;
        let mut shapes: Vec<_> = self.outcomes.iter().collect();
        shapes.sort_unstable();
        shapes.iter().try_for_each(|(shape, outcomes)| writeln!(out, "{shape:016x} {outcomes:02x}"))
    }
}

/// Stored shapes depend on this, so it must never change.
#[inline]
fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0xd1b5_4a32_d192_ed03) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

impl<const W: usize> Fight<W> {
    /// A hash of the position's graph, by colour refinement (Weisfeiler and Leman, 1968). There is
    /// none if the graph is large, or the target is in pieces or could be lost in a ko.
    #[inline]
    pub(super) fn eye_shape(&self, node: &Node<W>) -> Option<u64> {
        let (empty, own) = (node.board.empty(), node.board.stones(self.defender));
        let chain = Points::single((self.target & own).first()?).flood(own);
        let points = chain.flood(self.region - node.safe) - chain;
        let count = points.len();
        if count > MAX_POINTS || !chain.has_several() || !(self.target - chain).is_empty() {
            return None;
        }
        // A point's colour, what a stone on it would join, and who may play there.
        let traits = [
            empty,
            own,
            chain.neighbours(),
            self.exits | (node.safe - own).neighbours(),
            (self.exits | (node.safe & own).neighbours()) - self.rim,
            self.rim,
        ];
        // Each point's place in `hashes`. The first place stands for all that is not in the graph.
        let mut places = [0u8; 448];
        let (mut indices, mut hashes) = ([0; MAX_POINTS], [0u64; 16]);
        let stride = Points::<W>::STRIDE;
        let mut at = 0;
        points.iter().for_each(|index| {
            let is_ko = u64::from(node.ko == Some(index as u16));
            let label =
                traits.iter().fold(is_ko, |bits, set| bits << 1 | u64::from(set.contains(index)));
            indices[at] = index + stride;
            at += 1;
            (places[index + stride], hashes[at]) = (at as u8, mix(label));
        });
        let mut beside = [[0; 4]; MAX_POINTS];
        for (beside, index) in beside.iter_mut().zip(&indices[..count]) {
            *beside = [index - stride, index - 1, index + 1, index + stride].map(|it| places[it]);
        }
        for _ in 0..ROUNDS {
            let before = hashes;
            for (hash, beside) in hashes[1..=count].iter_mut().zip(&beside) {
                let add = |sum: u64, &place| sum.wrapping_add(before[usize::from(place) % 16]);
                *hash = mix(beside.iter().fold(hash.rotate_left(17), add));
            }
        }
        let turn = u64::from(node.mover == self.defender);
        Some(mix(hashes[1..=count].iter().fold(turn, |sum, &hash| sum.wrapping_add(hash))))
    }
}
