//! Finishes a game with plausible moves: answers to the last move first, else a random one.

use arena_games::Rng;
use arena_games::go::Points;

use super::shapes::Shapes;
use super::trial::Trial;
use crate::tactics::chain_after;

/// The largest chain that is worth giving up to leave a dead eye shape.
const LARGEST_SACRIFICE: usize = 5;

/// Plays to the end, and returns Black's lead before komi.
pub fn finish<const W: usize>(trial: &mut Trial<W>, shapes: &Shapes, rng: &mut Rng) -> i32 {
    let points = trial.board.points().len() as i32;
    let hopeless = trial.surplus.abs() + points / 3;
    // Simple ko allows longer cycles, so the length is bounded.
    for _ in 0..3 * points {
        if trial.passes >= 2 {
            break;
        }
        if trial.surplus.abs() > hopeless {
            return trial.surplus;
        }
        let point = trial.choose(shapes, rng);
        trial.play(point);
    }
    trial.board.lead()
}

#[inline]
fn happens(rng: &mut Rng, percent: usize) -> bool {
    rng.below(100) < percent
}

#[inline]
fn draw<const W: usize>(points: Points<W>, rng: &mut Rng) -> Option<usize> {
    if points.has_several() { points.iter().nth(rng.below(points.len())) } else { points.first() }
}

impl<const W: usize> Trial<W> {
    #[inline]
    fn choose(&self, shapes: &Shapes, rng: &mut Rng) -> Option<usize> {
        let sensible = self.sensible();
        let first_sound = |points: Points<W>, rng: &mut Rng| {
            self.draw_unless(points & sensible, rng, |index| self.self_atari(index).is_some())
        };
        if happens(rng, 92)
            && let Some(index) = first_sound(self.atari_answers(), rng)
        {
            return Some(index);
        }
        if let Some(index) = (self.vital_point() & sensible).first() {
            return Some(index);
        }
        if happens(rng, 60)
            && let Some(index) = first_sound(self.liberty_fights(), rng)
        {
            return Some(index);
        }
        let near = (self.last.neighbours() | self.last.diagonals()) & sensible;
        if happens(rng, 92)
            && let Some(index) = first_sound(shapes.among(&self.board, near), rng)
        {
            return Some(index);
        }
        if happens(rng, 70)
            && let Some(index) = first_sound(self.board.capturing(self.mover), rng)
        {
            return Some(index);
        }
        self.draw_unless(sensible, rng, |index| self.is_blunder(index))
    }

    #[inline]
    fn draw_unless(
        &self,
        mut points: Points<W>,
        rng: &mut Rng,
        refuse: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        loop {
            let index = draw(points, rng)?;
            if !refuse(index) {
                return Some(index);
            }
            points -= Points::single(index);
        }
    }

    /// The chain and its last liberty, if this move would put it in atari and capture nothing.
    #[inline]
    pub fn self_atari(&self, index: usize) -> Option<(Points<W>, Points<W>)> {
        let around = Points::single(index).neighbours();
        if (around & self.board.empty()).has_several()
            || around.meets(self.board.in_atari(self.mover.other()))
        {
            return None;
        }
        Some(chain_after(&self.board, self.mover, index))
            .filter(|(_, liberties)| !liberties.has_several())
    }

    /// A self-atari that is no sacrifice inside an eye. Refusing these keeps a seki standing.
    #[inline]
    fn is_blunder(&self, index: usize) -> bool {
        self.self_atari(index).is_some_and(|(chain, liberty)| {
            let could_go_on = liberty.neighbours().meets((self.own() | self.board.empty()) - chain);
            chain.has_several() && (could_go_on || chain.len() > LARGEST_SACRIFICE)
        })
    }

    /// Captures beside the last two moves, and ways out for the chains that the last put in atari.
    #[inline]
    fn atari_answers(&self) -> Points<W> {
        let (board, recent) = (&self.board, self.last | self.before_last.neighbours());
        let (prey, threatened) = (board.in_atari(self.mover.other()), board.in_atari(self.mover));
        let threatened = (self.last.neighbours() & threatened).flood(threatened);
        let prey = ((recent | threatened.neighbours()) & prey).flood(prey);
        board.liberties(prey | threatened)
    }

    /// The centre of a small eye space beside the last move, which decides between one eye and two.
    #[inline]
    fn vital_point(&self) -> Points<W> {
        let empty = self.board.empty();
        let open = (empty & self.own().neighbours()).neighbours() | self.own().neighbours();
        let seeds = self.board.liberties(self.last) - open;
        if seeds.is_empty() {
            return Points::NONE;
        }
        for space in empty.parts_meeting(seeds).filter(|space| !space.meets(open)) {
            let joints = space & space.double_neighbours();
            let vital = match space.len() {
                3 | 4 if !joints.has_several() => joints,
                5 => joints
                    .iter()
                    .filter(|&at| (Points::single(at).neighbours() & space).len() >= 3)
                    .collect(),
                _ => Points::NONE,
            };
            if !vital.is_empty() {
                return vital;
            }
        }
        Points::NONE
    }

    /// For the chains at and beside the last move that have two liberties, those where they would gain.
    #[inline]
    fn liberty_fights(&self) -> Points<W> {
        let board = &self.board;
        let own_chains =
            self.own().parts_meeting(self.last.neighbours()).map(|chain| (self.mover, chain));
        let last_chain = (self.mover.other(), self.last.flood(self.foes()));
        let mut points = Points::NONE;
        for (owner, chain) in own_chains.chain([last_chain]) {
            let liberties = board.liberties(chain);
            if liberties.len() == 2 {
                let gains = |&index: &usize| chain_after(board, owner, index).1.len() > 2;
                points |= liberties.iter().filter(gains).collect();
            }
        }
        points
    }
}
