//! The features of a move in the tree, where there is time for ladders and wide views.

use arena_games::Seat;
use arena_games::go::Points;

use super::ownership::Ownership;
use super::policy::{CELLS, Feature, Kind, Table};
use super::trial::Trial;
use crate::tactics::{is_laddered, ladder_starts};

/// The side of the largest board with room for the widest view around it.
const GRID: usize = 19 + 2 * MARGIN;
const MARGIN: usize = 3;
/// The features that every move has. The wide views follow, narrowest first.
pub const NARROW: usize = 8;

pub type Features = [Feature; NARROW + Kind::WIDE.len()];

/// A position, with what its moves' features share.
pub struct Priors<'a, const W: usize> {
    trial: &'a Trial<W>,
    ownership: &'a Ownership,
    /// The cells of views.
    grid: [u8; GRID * GRID],
    vital: Points<W>,
    /// Ataris that start a ladder that works.
    ladders: Points<W>,
    /// Ways out of atari that run into a ladder.
    doomed: Points<W>,
}

impl<'a, const W: usize> Priors<'a, W> {
    pub fn new(trial: &'a Trial<W>, ownership: &'a Ownership) -> Self {
        let mut grid = [1; GRID * GRID];
        for (points, cell) in [(trial.empty, 0), (trial.own(), 2), (trial.foes(), 3)] {
            points.iter().for_each(|point| grid[Self::on_grid(point)] = cell);
        }
        let (mut ladders, mut doomed) = (Points::NONE, Points::NONE);
        let (hunted, prey) = (trial.own() & trial.short[0], trial.foes() & trial.short[1]);
        if !(hunted | prey).is_empty() {
            let board = trial.board();
            for chain in trial.chains(hunted | prey) {
                let stone = chain.stones.first().expect("a chain has a stone");
                if prey.contains(stone) {
                    ladders |= ladder_starts(&board, trial.mover.other(), stone);
                } else if is_laddered(&board, trial.mover, stone) {
                    doomed |= chain.border();
                }
            }
        }
        Self { trial, ownership, grid, vital: trial.vital_point(), ladders, doomed }
    }

    /// Each of `points` with its probability.
    pub fn of(&self, points: Points<W>, table: &Table) -> Vec<(usize, f32)> {
        let mut priors = Vec::with_capacity(points.len());
        points.iter().for_each(|point| {
            let features = self.features(point);
            priors.push((point, table.odds(&features[..known(&features, table)])));
        });
        let total: f32 = priors.iter().map(|&(_, odds)| odds).sum();
        priors.iter_mut().for_each(|(_, odds)| *odds /= total);
        priors
    }

    pub fn features(&self, point: usize) -> Features {
        let trial = self.trial;
        let ([shape, liberties], [own, fight]) = (trial.views(point), trial.effects(point));
        let ladder =
            if self.doomed.contains(point) { 2 } else { self.ladders.contains(point).into() };
        let ladder = Feature::facts(Kind::Ladder, [ladder, self.vital.contains(point).into()]);
        let steps = [
            distance::<W>(point, trial.last).min(9),
            distance::<W>(point, trial.before_last).min(6),
        ];
        let centre = Self::on_grid(point);
        let view = CELLS.iter().rev().fold(0, |view, &(x, y)| {
            let cell = centre.wrapping_add_signed(GRID as isize * isize::from(y) + isize::from(x));
            view << 2 | u64::from(self.grid[cell])
        });
        let [near, middle, far] =
            Kind::WIDE.map(|kind| Feature::new(kind, view & ((1 << (2 * kind.cells())) - 1)));
        let distance = Feature::facts(Kind::Distance, steps);
        [
            shape,
            liberties,
            own,
            fight,
            ladder,
            distance,
            self.lines(point),
            self.owner(point),
            near,
            middle,
            far,
        ]
    }

    fn lines(&self, point: usize) -> Feature {
        let (size, (column, row)) = (self.trial.size, Points::<W>::place(point));
        let [across, up] = [column, row].map(|at| at.min(size - 1 - at).min(4));
        let stones = (self.trial.counts[0] + self.trial.counts[1]) as usize;
        let fullness = [12, 5, 3].into_iter().filter(|share| share * stones > size * size).count();
        Feature::facts(Kind::Lines, [across.min(up), across.max(up), fullness])
    }

    /// How often the mover ends with the point, and how safe each side's stones beside it are.
    fn owner(&self, point: usize) -> Feature {
        let sign = if self.trial.mover == Seat::First { 1.0 } else { -1.0 };
        let held = sign * self.ownership.at(point);
        let share =
            [-0.85, -0.55, -0.2, 0.2, 0.55, 0.85].into_iter().filter(|&it| held > it).count();
        let around = self.trial.spot(point).sides;
        let safety = |stones: Points<W>, sign: f32| {
            let held = (around & stones).iter().map(|stone| sign * self.ownership.at(stone));
            held.reduce(f32::min)
                .map_or(0, |held| 1 + usize::from(held > -0.55) + usize::from(held > 0.65))
        };
        Feature::facts(
            Kind::Owner,
            [share, safety(self.trial.own(), sign), safety(self.trial.foes(), -sign)],
        )
    }

    fn on_grid(point: usize) -> usize {
        let (column, row) = Points::<W>::place(point);
        GRID * (row + MARGIN) + column + MARGIN
    }
}

/// How many of the features count: a wide view does only if the narrower ones are known.
#[inline]
pub fn known(features: &Features, table: &Table) -> usize {
    NARROW + features[NARROW..].iter().take_while(|&&view| table.knows(view)).count()
}

/// 0 for no move, then 1 beside it, 2 on the diagonal, 3 for a jump, 4 for a knight's move and so on.
fn distance<const W: usize>(point: usize, other: Option<usize>) -> usize {
    other.map_or(0, |other| {
        let ((column, row), (x, y)) = (Points::<W>::place(point), Points::<W>::place(other));
        let (across, up) = (column.abs_diff(x), row.abs_diff(y));
        (across + up + across.max(up)).saturating_sub(1)
    })
}
