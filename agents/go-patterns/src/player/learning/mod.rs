//! Learning from games: the priors imitate the search, and playouts are balanced to end as it does.

mod balancing;
mod gradient;
mod imitation;
#[cfg(test)]
mod tests;

use arena_games::go::{GoView, Move};
use arena_games::{Rng, Seat};

use super::ownership::Ownership;
use super::priors::Priors;
use super::tree::Candidate;
use super::trial::Trial;
use super::{Player, Policy, Situation, Thought, is_small, points_of};

const PLAYOUT_RATE: f32 = 0.25;
/// Of the ownership that a position is taught, the share that comes from beyond the next search.
const LATER_SHARE: f32 = 0.85;
/// In training, the chance that a move is drawn by its prior: in the opening, and later.
const EXPLORATION: [f64; 2] = [0.4, 0.03];
const OPENING_MOVES: usize = 6;
/// In training, the komi moves to keep the search's score this near to even.
const SCORE_RANGE: f32 = 0.2;
/// With less of the board in doubt than this, a search has nothing to teach.
const SETTLED: f32 = 0.06;
/// A settled training game is finished with one part in this many of the simulations.
const SETTLED_SHARE: u32 = 10;

/// Learning from more of a game could take longer than the host waits at its end.
const MAX_EXAMPLES: usize = 100;

/// A position that was searched.
struct Example {
    view: GoView,
    before_last: Option<Move>,
    candidates: Vec<Candidate>,
    survey: Ownership,
    /// Who ends with each point: by this search, until the game is over and the later ones are known.
    ownership: Vec<f32>,
    /// Whether the next example follows by moves that were meant.
    goes_on: bool,
}

/// The examples of one game.
pub struct Practice {
    examples: Vec<Example>,
    /// Whether the result is of no account, so that moves may be played to learn from.
    is_training: bool,
    komi: Option<f32>,
    is_settled: bool,
    rng: Rng,
}

impl Practice {
    pub fn new(is_training: bool, seed: u64) -> Self {
        Self {
            examples: Vec::new(),
            is_training,
            komi: None,
            is_settled: false,
            rng: Rng::new(!seed),
        }
    }

    /// As [`Player::think`].
    pub fn think(
        &mut self,
        player: Player,
        situation: Situation,
        earlier: Option<&Thought>,
    ) -> Thought {
        let mut player = Player { is_learning: true, ..player };
        if self.is_training {
            if let Some(mv) = self.explore(player.policy, situation) {
                if let Some(last) = self.examples.last_mut() {
                    last.goes_on = false;
                }
                return Thought::without_search(mv);
            }
            player.komi = self.komi.unwrap_or(player.komi);
            if self.is_settled {
                player.simulations = player.simulations.div_ceil(SETTLED_SHARE);
            }
        }
        let thought = player.think(situation, earlier, &mut self.rng);
        self.note(situation, &thought);
        thought
    }

    fn explore(&mut self, policy: &Policy, situation: Situation) -> Option<Move> {
        let chance = EXPLORATION[usize::from(situation.moves.len() >= OPENING_MOVES)];
        if self.is_settled || !self.rng.chance(chance) {
            return None;
        }
        let draw = if is_small(situation.view) { draw::<2> } else { draw::<6> };
        draw(policy, situation, &mut self.rng)
    }

    fn note(&mut self, situation: Situation, thought: &Thought) {
        let (Some([survey, ownership]), Some(score)) = (&thought.ownership, thought.score) else {
            return;
        };
        let (view, ownership) = (*situation.view, ownership.means());
        if (score - 0.5).abs() > SCORE_RANGE {
            let for_black = if view.mover() == Seat::First { score } else { 1.0 - score };
            let (komi, lead) = (thought.memory.komi, ownership.iter().sum::<f32>().floor() + 0.5);
            self.komi =
                Some(if for_black > 0.5 { lead.max(komi + 1.0) } else { lead.min(komi - 1.0) });
        }
        if !self.is_settled {
            let (before_last, candidates) = (situation.before_last(), thought.candidates.clone());
            let (survey, ownership) = (survey.clone(), ownership.clone());
            self.examples.push(Example {
                view,
                before_last,
                candidates,
                survey,
                ownership,
                goes_on: true,
            });
        }
        let sure =
            ownership.iter().map(|held| held.abs()).sum::<f32>() / f32::from(view.size).powi(2);
        self.is_settled = sure > 1.0 - SETTLED;
    }

    fn look_ahead(&mut self) {
        // What the searches after an example say of it.
        let mut later: Option<Vec<f32>> = None;
        for example in self.examples.iter_mut().rev() {
            let taught =
                later.filter(|_| example.goes_on).unwrap_or_else(|| example.ownership.clone());
            let mixed = taught.iter().zip(&example.ownership);
            later = Some(mixed.map(|(later, now)| now + LATER_SHARE * (later - now)).collect());
            example.ownership = taught;
        }
    }

    /// Ends the game.
    pub fn teach(mut self, policy: &mut Policy) {
        self.look_ahead();
        self.rng.shuffle(&mut self.examples);
        for example in self.examples.iter().take(MAX_EXAMPLES) {
            let teach = if is_small(&example.view) { teach::<2> } else { teach::<6> };
            teach(example, policy, &mut self.rng);
        }
        policy.games += 1;
    }
}

fn teach<const W: usize>(example: &Example, policy: &mut Policy, rng: &mut Rng) {
    let trial = Trial::<W>::new(&example.view, example.before_last);
    let shares = imitation::shares::<W>(&example.candidates);
    imitation::train_priors(&Priors::new(&trial, &example.survey), &shares, &mut policy.prior);
    let mut gradient = balancing::gradient(&trial, &example.ownership, &policy.playout, rng);
    imitation::add_playouts(&trial, &shares, &policy.playout, &mut gradient);
    gradient.climb(&mut policy.playout, PLAYOUT_RATE);
}

fn draw<const W: usize>(policy: &Policy, situation: Situation, rng: &mut Rng) -> Option<Move> {
    let trial = Trial::<W>::new(situation.view, situation.before_last());
    let points = trial.sensible() & points_of(situation.legal);
    let priors = Priors::new(&trial, &Ownership::new::<W>()).of(points, &policy.prior);
    let mut left = rng.unit() as f32;
    let &(point, _) = priors.iter().find(|(_, prior)| {
        left -= prior;
        left < 0.0
    })?;
    Some(Move::from_index::<W>(point))
}
