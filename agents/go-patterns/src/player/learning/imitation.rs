//! Makes the moves that the search visited most more likely (after Coulom, 2007).

use arena_games::go::Points;

use super::gradient::Gradient;
use crate::player::playout::{Reason, Turn};
use crate::player::policy::Table;
use crate::player::priors::{NARROW, Priors, known};
use crate::player::tree::Candidate;
use crate::player::trial::Trial;

const PRIOR_RATE: f32 = 0.3;
const GROWTH_ERROR: f32 = 0.2;
const GROWTH_EVIDENCE: f32 = 2.0;
/// How much imitation counts beside balancing. Playouts that only imitate judge positions worse.
const PLAYOUT_SHARE: f32 = 0.05;

/// Each point's share of the visits. Passes are left out.
pub fn shares<const W: usize>(candidates: &[Candidate]) -> Vec<(usize, f32)> {
    let stones = candidates.iter().filter_map(|it| Some((it.mv.index::<W>()?, it.visits as f32)));
    let mut shares: Vec<(usize, f32)> = stones.collect();
    let total: f32 = shares.iter().map(|&(_, visits)| visits).sum();
    shares.iter_mut().for_each(|(_, visits)| *visits /= total);
    shares.retain(|_| total > 0.0);
    shares.sort_by_key(|&(point, _)| point);
    shares
}

/// Where a move's prior was far off, and its widest view has often been, that view grows.
pub fn train_priors<const W: usize>(
    priors: &Priors<W>,
    shares: &[(usize, f32)],
    table: &mut Table,
) {
    let points: Points<W> = shares.iter().map(|&(point, _)| point).collect();
    let mut gradient = Gradient::default();
    for (&(point, share), (_, prior)) in shares.iter().zip(priors.of(points, table)) {
        let (features, slope) = (priors.features(point), share - prior);
        let count = known(&features, table);
        let widest = features[if count > NARROW { count - 1 } else { 1 }];
        let grows = slope.abs() > GROWTH_ERROR
            && table.weight(widest.canonical()).evidence > GROWTH_EVIDENCE;
        gradient.add(&features[..features.len().min(count + usize::from(grows))], slope);
    }
    gradient.climb(table, PRIOR_RATE);
}

/// For the two choices of a playout: among the answers and none of them, and among all the rest.
pub fn add_playouts<const W: usize>(
    trial: &Trial<W>,
    shares: &[(usize, f32)],
    table: &Table,
    gradient: &mut Gradient,
) {
    let turn = Turn::new(trial);
    let (answered, rest): (Vec<_>, Vec<_>) =
        shares.iter().partition(|it| turn.answers.contains(it.0));
    let elsewhere = rest.iter().map(|&(_, share)| share).sum();
    for (moves, reason, ignoring, all) in
        [(answered, Reason::Answer, 1.0, 1.0), (rest, Reason::Chance, 0.0, elsewhere)]
    {
        let odds = |point| table.odds(&turn.features(point, reason));
        let total = ignoring + moves.iter().map(|&(point, _)| odds(point)).sum::<f32>();
        for (point, share) in moves {
            gradient.add(
                &turn.features(point, reason),
                PLAYOUT_SHARE * (share - all * odds(point) / total),
            );
        }
    }
}
