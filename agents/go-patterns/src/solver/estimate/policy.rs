//! Playouts that adapt to their problem by policy gradient (Graf and Platzner, 2015).
//!
//! A move's odds are its instinctive ones times three learned factors: for its point, for its point
//! with what is around it, and for its point as an answer to the last move. So the playouts come
//! to answer this position's threats, which no general rule would.

use arena_games::{Rng, Seat};

use super::field::{Field, Prospect, at};
use super::instinct;
use super::zone::{CELLS, Cell, Cells, OFF_BOARD, Zone, bit, distance, each};

const CONTEXT_BITS: u32 = 16;
/// How far one playout moves a factor's logarithm, by the kind of factor.
const CONTEXT_RATE: f32 = 0.05;
const ANSWER_RATE: f32 = 0.1;
const POINT_RATE: f32 = 0.005;
/// And how far one move in the tree does.
const IMITATION_RATE: f32 = 0.015;
const PASS_ODDS: f32 = 0.003;
/// No factor leaves this range, so that every move is still tried now and then.
const FACTORS: (f32, f32) = (0.01, 300.0);
/// Sums are taken in this many lanes, which the compiler turns into vector instructions.
const LANES: usize = 8;

/// A number for each cell.
pub type Row = [f32; CELLS];

/// What one side thinks of each cell in the present position.
#[derive(Clone)]
struct Outlook {
    odds: Row,
    prospects: [Prospect; CELLS],
    contexts: [u32; CELLS],
    /// How much more often than expected each was played, since its context began.
    surplus: Row,
}

struct Step {
    seat: Seat,
    last: usize,
    /// For each cell, whether it was played less its chance.
    surplus: Row,
}

pub struct Policy {
    /// The zone's cells, rounded up to whole lanes.
    width: usize,
    by_point: [Row; 2],
    /// By a hash, whose last bit is the seat.
    by_context: Vec<f32>,
    by_last: [Vec<Row>; 2],
    outlooks: [Outlook; 2],
    /// The present playout: its moves, and the contexts that have ended with their surpluses.
    steps: Vec<Step>,
    length: usize,
    ended: Vec<(u32, f32)>,
}

impl Policy {
    pub fn new(zone: &Zone) -> Self {
        let mut by_last = vec![[1.0; CELLS]; CELLS];
        for (row, &last) in by_last.iter_mut().zip(&zone.points) {
            for (odds, &point) in row.iter_mut().zip(&zone.points) {
                *odds = match distance(last, point) {
                    ..=3 => 11.0,
                    4 | 5 => 3.3,
                    _ => 1.0,
                };
            }
        }
        let outlook = Outlook {
            odds: [0.0; CELLS],
            prospects: [Prospect::default(); CELLS],
            contexts: [0; CELLS],
            surplus: [0.0; CELLS],
        };
        let step = |_| Step { seat: Seat::First, last: 0, surplus: [0.0; CELLS] };
        Self {
            width: zone.points.len().next_multiple_of(LANES),
            by_point: [[1.0; CELLS]; 2],
            by_context: vec![1.0; 1 << CONTEXT_BITS],
            by_last: [by_last.clone(), by_last],
            outlooks: [outlook.clone(), outlook],
            // Simple ko allows longer cycles, so the length is bounded.
            steps: (0..2 * zone.points.len() + 20).map(step).collect(),
            length: 0,
            ended: Vec::new(),
        }
    }

    /// The odds of the mover's stones. A ko that it may not retake is among them.
    #[inline]
    pub fn odds(&mut self, field: &mut Field) -> Row {
        self.refresh(field);
        let (seat, mut row) = (field.mover.index(), [0.0; CELLS]);
        let by_last = &self.by_last[seat][at(field.last.unwrap_or(OFF_BOARD))];
        let factors = self.outlooks[seat].odds.iter().zip(by_last).zip(&self.by_point[seat]);
        for (odds, ((a, b), c)) in row[..self.width].iter_mut().zip(factors) {
            *odds = a * b * c;
        }
        for (cells, factor) in instinct::answers(field) {
            each(cells).for_each(|cell| row[at(cell)] *= factor);
        }
        row
    }

    /// Plays to the end. Returns the cells where each side was the first to play.
    pub fn finish(&mut self, field: &mut Field, rng: &mut Rng) -> [Cells; 2] {
        let mut claimed = [0; 2];
        while field.passes < 2 && self.length < self.steps.len() {
            let (seat, mut row) = (field.mover, self.odds(field));
            if let Some(ko) = field.forbidden() {
                row[at(ko)] = 0.0;
            }
            let (point, total) = draw(&row[..self.width], rng);
            let (step, outlook) = (&mut self.steps[self.length], &mut self.outlooks[seat.index()]);
            (step.seat, step.last) = (seat, at(field.last.unwrap_or(OFF_BOARD)));
            let (sums, scale) = (step.surplus.iter_mut().zip(&mut outlook.surplus), -1.0 / total);
            for ((now, so_far), odds) in sums.zip(&row[..self.width]) {
                *now = odds * scale;
                *so_far += *now;
            }
            if let Some(cell) = point {
                step.surplus[at(cell)] += 1.0;
                outlook.surplus[at(cell)] += 1.0;
                claimed[seat.index()] |= bit(cell) & !claimed[seat.other().index()];
            }
            self.length += 1;
            field.play(point);
        }
        claimed
    }

    /// Makes the move that the tree chose likelier.
    pub fn imitate(&mut self, field: &mut Field, chosen: Cell) {
        let (seat, row) = (field.mover.index(), self.odds(field));
        let scale = 1.0 / (row.iter().sum::<f32>() + PASS_ODDS);
        let by_last = &mut self.by_last[seat][at(field.last.unwrap_or(OFF_BOARD))];
        for cell in each(field.empty) {
            let by = IMITATION_RATE * (f32::from(cell == chosen) - row[at(cell)] * scale);
            nudge(&mut by_last[at(cell)], by);
            nudge(&mut self.by_context[self.outlooks[seat].contexts[at(cell)] as usize], by);
        }
    }

    /// Makes the last playout's moves likelier for the side that did better than expected, and less
    /// likely for the other. `surprise` is Black's, in standard deviations.
    pub fn learn(&mut self, surprise: f32) {
        let gains = [1.0, -1.0].map(|sign| sign * surprise.clamp(-3.0, 3.0));
        let mut totals = [[0.0; CELLS]; 2];
        for Step { seat, last, surplus } in &self.steps[..self.length] {
            let (seat, surplus) = (seat.index(), &surplus[..self.width]);
            let (row, rate) = (self.by_last[seat][*last].iter_mut(), gains[seat] * ANSWER_RATE);
            for ((factor, total), surplus) in row.zip(&mut totals[seat]).zip(surplus) {
                nudge(factor, rate * surplus);
                *total += surplus;
            }
        }
        for (seat, outlook) in self.outlooks.iter_mut().enumerate() {
            for (factor, total) in self.by_point[seat].iter_mut().zip(totals[seat]) {
                nudge(factor, gains[seat] * POINT_RATE * total);
            }
            self.ended.extend(outlook.contexts.into_iter().zip(outlook.surplus).take(self.width));
            outlook.surplus = [0.0; CELLS];
        }
        for (context, surplus) in self.ended.drain(..) {
            nudge(
                &mut self.by_context[context as usize],
                gains[context as usize % 2] * CONTEXT_RATE * surplus,
            );
        }
        self.length = 0;
    }

    #[inline]
    fn refresh(&mut self, field: &mut Field) {
        let seat = field.mover.index();
        let outlook = &mut self.outlooks[seat];
        let stale = std::mem::take(&mut field.stale[seat]);
        for cell in each(stale & !field.empty) {
            outlook.odds[at(cell)] = 0.0;
        }
        for cell in each(stale & field.empty) {
            outlook.prospects[at(cell)] = field.prospect(cell);
        }
        for cell in each((stale | std::mem::take(&mut field.stale_rings[seat])) & field.empty) {
            let (ring, prospect) = (field.ring(cell), &outlook.prospects[at(cell)]);
            let counts = [prospect.liberties, prospect.weakest[0], prospect.weakest[1]];
            let start = u64::from(ring) << 8 | u64::from(cell);
            let key = counts.iter().fold(start, |key, &count| key << 3 | u64::from(count.min(4)));
            let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CONTEXT_BITS);
            let context = hash as usize & !1 | seat;
            self.ended.push((outlook.contexts[at(cell)], outlook.surplus[at(cell)]));
            (outlook.contexts[at(cell)], outlook.surplus[at(cell)]) = (context as u32, 0.0);
            outlook.odds[at(cell)] = instinct::odds(ring, prospect) * self.by_context[context];
        }
    }
}

/// Multiplies by about the exponential of `by`, which is small.
#[inline]
fn nudge(factor: &mut f32, by: f32) {
    let nudged = *factor * (1.0 + by + 0.5 * by * by);
    *factor = nudged.clamp(FACTORS.0, FACTORS.1);
}

/// A cell by its odds, or a pass, and the sum of all odds.
#[inline]
fn draw(odds: &[f32], rng: &mut Rng) -> (Option<Cell>, f32) {
    let mut lanes = [0.0; LANES];
    for chunk in odds.as_chunks::<LANES>().0 {
        lanes = std::array::from_fn(|lane| lanes[lane] + chunk[lane]);
    }
    let total = lanes.iter().sum::<f32>() + PASS_ODDS;
    let mut left = rng.unit() as f32 * total;
    let mut holds = |share: f32| {
        let is_here = left < share;
        left -= if is_here { 0.0 } else { share };
        is_here
    };
    let lane = (0..LANES).find(|&lane| holds(lanes[lane]));
    let cell = lane.and_then(|lane| (lane..odds.len()).step_by(LANES).find(|&at| holds(odds[at])));
    (cell.map(|cell| cell as Cell), total)
}
