//! Finishes a game with the playout policy: an answer to the last move, or one of a few random moves.

use std::hint::select_unpredictable;

use arena_games::go::Points;
use arena_games::{Rng, Seat};

use super::adaptation::Adaptation;
use super::lottery::Lottery;
use super::policy::{Feature, Kind, Table};
use super::trial::Trial;

/// Without an answer, it chooses among this many random moves.
const DRAWN_MOVES: usize = 3;

/// Why a move is looked at.
#[derive(Clone, Copy)]
pub enum Reason {
    Chance,
    Answer,
    VitalPoint,
}

/// Follows a playout.
pub trait Observer {
    /// After a choice, with its moves: their features, their point, and their surprise. That is 1 if
    /// the move was picked and else 0, less its chance.
    fn chose<const N: usize, I>(&mut self, _moves: impl FnOnce() -> I)
    where
        I: IntoIterator<Item = ([Feature; N], usize, f32)>,
    {
    }

    #[inline(always)]
    fn adaptation(&mut self) -> Option<&mut Adaptation> {
        None
    }

    fn playing(&mut self, _: Seat, _point: usize) {}
}

impl Observer for () {}

/// Plays to the end, or until a side has gained more than `mercy` stones on the other. Returns
/// Black's lead before komi.
#[inline]
pub fn finish<const W: usize>(
    trial: &mut Trial<W>,
    table: &Table,
    mercy: Option<i32>,
    observer: &mut impl Observer,
    rng: &mut Rng,
) -> i32 {
    let surplus = |trial: &Trial<W>| trial.counts[0] - trial.counts[1];
    let hopeless = mercy.map_or(i32::MAX, |mercy| surplus(trial).abs() + mercy);
    // Simple ko allows longer cycles, so the length is bounded.
    for _ in 0..3 * trial.size * trial.size {
        if trial.passes >= 2 {
            break;
        }
        if surplus(trial).abs() > hopeless {
            return surplus(trial);
        }
        let point = Turn::new(trial).choose(table, observer, rng);
        if let Some(point) = point {
            observer.playing(trial.mover, point);
        }
        trial.play(point);
    }
    trial.lead()
}

/// A position, with what its moves' features share.
pub struct Turn<'a, const W: usize> {
    trial: &'a Trial<W>,
    /// The points around the last move, captures, and the liberties that matter in the fights that it began.
    pub answers: Points<W>,
    /// Where a move's effects on chains are worked out. Elsewhere it is no atari, nor puts itself in one.
    tactical: Points<W>,
    vital: Points<W>,
    follow_ups: Points<W>,
    fullness: usize,
}

impl<'a, const W: usize> Turn<'a, W> {
    #[inline(always)]
    pub fn new(trial: &'a Trial<W>) -> Self {
        let ([one, two, three], last) = (trial.short, trial.spot(trial.last));
        let (mut rivals, mut fights) = (last.point & two, (trial.foes() & one).neighbours());
        for chain in trial.chains(last.sides & trial.own() & (one | two | three)) {
            let has_three = chain.liberties == 3;
            rivals |=
                chain.border() & trial.foes() & select_unpredictable(has_three, two | three, two);
            fights |= select_unpredictable(has_three, Points::NONE, chain.border());
        }
        let fights = trial.chains(rivals).fold(fights, |all, chain| all | chain.border());
        let safe = trial.empty.double_neighbours() | trial.own().neighbours();
        let (vital, stones) = (trial.vital_point(), (trial.counts[0] + trial.counts[1]) as usize);
        let points = trial.size * trial.size;
        Self {
            trial,
            answers: last.ring | vital | fights,
            tactical: fights | (one | two).neighbours() | (trial.empty - safe),
            vital,
            follow_ups: trial.spot(trial.before_last).ring,
            fullness: usize::from(4 * stones > points) + usize::from(5 * stones > 3 * points),
        }
    }

    pub fn features(&self, point: usize, reason: Reason) -> [Feature; 5] {
        self.joined(
            point,
            reason,
            if self.tactical.contains(point) { self.trial.effects(point) } else { quiet() },
        )
    }

    /// A move's views and its place, before its `effects`.
    #[inline(always)]
    fn joined(&self, point: usize, reason: Reason, [own, fight]: [Feature; 2]) -> [Feature; 5] {
        let [shape, liberties] = self.trial.views(point);
        let reason = select_unpredictable(self.vital.contains(point), Reason::VitalPoint, reason);
        let follows_up = self.follow_ups.contains(point).into();
        let place = [reason as usize, self.trial.spot(point).line, follows_up, self.fullness];
        [shape, liberties, Feature::facts(Kind::Place, place), own, fight]
    }

    #[inline(always)]
    fn choose(&self, table: &Table, observer: &mut impl Observer, rng: &mut Rng) -> Option<usize> {
        let mut sensible = self.trial.sensible();
        let (mut points, mut reason) = (self.answers & sensible, Reason::Answer);
        loop {
            if let Some((point, own)) = self.pick(points, reason, table, observer, rng) {
                if !self.is_vetoed(point, own, table, observer, rng) {
                    return Some(point);
                }
                sensible -= Points::single(point);
            }
            let lottery = Lottery::new(sensible)?;
            points = (0..DRAWN_MOVES)
                .fold(Points::NONE, |all, _| all | self.trial.spot(lottery.draw(rng)).point);
            reason = Reason::Chance;
        }
    }

    /// Draws by the moves' odds, and gives the move's effect on its own chain too. To ignore all
    /// answers has odds of 1.
    #[inline(always)]
    fn pick(
        &self,
        points: Points<W>,
        reason: Reason,
        table: &Table,
        observer: &mut impl Observer,
        rng: &mut Rng,
    ) -> Option<(usize, Feature)> {
        let (mut draw, mut adaptation) =
            (Draw::new(self.trial.mover, reason, rng), observer.adaptation());
        // Two loops, as a branch between them would be mispredicted.
        for point in (points - self.tactical).iter() {
            draw.add(point, self.joined(point, reason, quiet()), table, &mut adaptation);
        }
        for point in (points & self.tactical).iter() {
            draw.add(
                point,
                self.joined(point, reason, self.trial.effects(point)),
                table,
                &mut adaptation,
            );
        }
        let (picked, total) =
            ((draw.point != Draw::NO_POINT).then_some((draw.point, draw.own)), draw.total);
        if let Some(adaptation) = adaptation {
            adaptation.choose(draw.seat, picked.map(|_| draw.slot), total);
        }
        observer.chose(|| {
            points.iter().map(move |point| {
                let features = self.features(point, reason);
                let is_picked = picked.is_some_and(|(picked, _)| picked == point);
                (features, point, f32::from(is_picked) - table.odds(&features) / total)
            })
        });
        picked
    }

    /// A self-atari of several stones may be refused even if nothing else is left, as in a seki.
    #[inline(always)]
    fn is_vetoed(
        &self,
        point: usize,
        own: Feature,
        table: &Table,
        observer: &mut impl Observer,
        rng: &mut Rng,
    ) -> bool {
        // No dead eye shape has seven stones. Left to learning, playouts would come to break sekis.
        let first_of = |stones: usize| Feature::facts(Kind::Sacrifice, [stones - 1, 0, 0, 0, 0]);
        if !(first_of(2)..first_of(7)).contains(&own) {
            return own >= first_of(7);
        }
        let veto = Feature::new(Kind::Veto, own.code());
        let odds = table.narrow_odds([veto], 0);
        let chance = odds / (1.0 + odds);
        let is_played = rng.chance(chance.into());
        observer.chose(|| [([veto], point, f32::from(is_played) - chance)]);
        !is_played
    }
}

/// The effects of a move that is not tactical.
#[inline(always)]
fn quiet() -> [Feature; 2] {
    [Feature::facts(Kind::Chain, [0, 0, 0, 4, 0]), Feature::new(Kind::Fight, 0)]
}

/// Picks among moves as they come: each replaces the pick with its share of the odds so far.
struct Draw {
    seat: Seat,
    total: f32,
    dice: u64,
    /// The pick, its effect on its own chain, and its place in an adaptation.
    point: usize,
    own: Feature,
    slot: u16,
}

impl Draw {
    const NO_POINT: usize = usize::MAX;

    #[inline(always)]
    fn new(seat: Seat, reason: Reason, rng: &mut Rng) -> Self {
        let (total, dice) = (f32::from(matches!(reason, Reason::Answer)), rng.next_u64());
        Self { seat, total, dice, point: Self::NO_POINT, own: Feature::default(), slot: 0 }
    }

    #[inline(always)]
    fn add(
        &mut self,
        point: usize,
        features: [Feature; 5],
        table: &Table,
        adaptation: &mut Option<&mut Adaptation>,
    ) {
        let [shape, .., own, _] = features;
        let slot = Adaptation::slot(self.seat, point, shape);
        let odds = table.narrow_odds(features, adaptation.as_ref().map_or(0, |it| it.steps(slot)));
        if let Some(adaptation) = adaptation {
            adaptation.weigh(slot, odds);
        }
        self.total += odds;
        self.dice = self.dice.wrapping_mul(0xd134_2543_de82_ef95).wrapping_add(1);
        let is_picked = (self.dice >> 40) as i32 as f32 * self.total < odds * (1 << 24) as f32;
        self.point = select_unpredictable(is_picked, point, self.point);
        self.own = select_unpredictable(is_picked, own, self.own);
        self.slot = select_unpredictable(is_picked, slot, self.slot);
    }
}
