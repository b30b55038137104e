//! What Go knowledge says of a move before any simulation, as games won and lost.

use arena_games::go::Points;

use super::shapes::Shapes;
use super::trial::Trial;
use crate::tactics::{is_laddered, ladder_starts};

const EVEN: f32 = 5.0;
const CAPTURE: f32 = 15.0;
const LARGE_CAPTURE: f32 = 30.0;
const SHAPE: f32 = 10.0;
/// For one, two and three steps from the last move, where a chain counts as one point.
const NEARNESS: [f32; 3] = [20.0, 18.0, 6.0];
const SELF_ATARI: f32 = 15.0;
const OPEN_GROUND: f32 = 10.0;

/// Simulations that are only supposed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prior {
    pub wins: f32,
    pub losses: f32,
}

/// Sets of points, each with what being in it adds to a move's prior.
pub struct Priors<const W: usize> {
    favoured: [(Points<W>, f32); 8],
    shunned: [(Points<W>, f32); 2],
}

impl<const W: usize> Priors<W> {
    pub fn new(trial: &Trial<W>, moves: Points<W>, shapes: &Shapes) -> Self {
        let Tactics { small, large, ladders, doomed } = Tactics::new(trial);
        let [one, two, three] = rings(trial);
        let stones = trial.own() | trial.foes();
        let open = moves
            - (0..3).fold(stones, |near, _| (near | near.neighbours()) & trial.board.points());
        let low = trial.first_line | trial.first_line.neighbours();
        let self_ataris = moves.iter().filter(|&index| trial.self_atari(index).is_some());
        Self {
            favoured: [
                (small - large, CAPTURE),
                (large, LARGE_CAPTURE),
                (ladders, CAPTURE),
                (shapes.among(&trial.board, moves), SHAPE),
                (one, NEARNESS[0]),
                (two, NEARNESS[1]),
                (three, NEARNESS[2]),
                (open - low, OPEN_GROUND),
            ],
            shunned: [
                (self_ataris.collect::<Points<W>>() | doomed, SELF_ATARI),
                (open & low, OPEN_GROUND),
            ],
        }
    }

    pub fn of(&self, index: usize) -> Prior {
        let total = |sets: &[(Points<W>, f32)]| {
            sets.iter()
                .filter(|(points, _)| points.contains(index))
                .map(|(_, games)| games)
                .sum::<f32>()
        };
        Prior { wins: EVEN + total(&self.favoured), losses: EVEN + total(&self.shunned) }
    }
}

fn rings<const W: usize>(trial: &Trial<W>) -> [Points<W>; 3] {
    let with_chains = |points: Points<W>| {
        points
            | (points & trial.own()).flood(trial.own())
            | (points & trial.foes()).flood(trial.foes())
    };
    let mut reached = with_chains(trial.last);
    [(); 3].map(|()| {
        let ring = (reached.neighbours() & trial.board.points()) - reached;
        reached |= with_chains(ring);
        ring
    })
}

/// The moves that capture or rescue chains.
struct Tactics<const W: usize> {
    /// For single stones.
    small: Points<W>,
    large: Points<W>,
    /// Ataris that start a ladder that works.
    ladders: Points<W>,
    /// Ways out of atari that run into a ladder.
    doomed: Points<W>,
}

impl<const W: usize> Tactics<W> {
    fn new(trial: &Trial<W>) -> Self {
        let (board, mover, none) = (&trial.board, trial.mover, Points::NONE);
        let mut tactics = Self { small: none, large: none, ladders: none, doomed: none };
        let in_atari = board.in_atari(mover).parts().chain(board.in_atari(mover.other()).parts());
        for (chain, stone) in in_atari.filter_map(|chain| Some((chain, chain.first()?))) {
            let is_lost = trial.own().contains(stone) && is_laddered(board, mover, stone);
            *match (is_lost, chain.has_several()) {
                (true, _) => &mut tactics.doomed,
                (false, true) => &mut tactics.large,
                (false, false) => &mut tactics.small,
            } |= board.liberties(chain);
        }
        for stone in trial.foes().parts().filter_map(Points::first) {
            tactics.ladders |= ladder_starts(board, mover.other(), stone);
        }
        tactics
    }
}
