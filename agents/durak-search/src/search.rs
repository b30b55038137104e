//! Choosing a move: play-outs on sampled deals while cards are hidden, and proofs afterwards.

use arena_sdk::Rng;
use arena_sdk::games::durak::Phase;

use crate::Settings;
use crate::belief::Belief;
use crate::cards::{CARDS, Set, each};
use crate::deadline::Deadline;
use crate::endgame::Solver;
use crate::model::Model;
use crate::policy::Noise;
use crate::rules::{Position, Public};

/// The deals between two looks at which moves are still worth playing out.
const ROUND: usize = 32;
/// A move is dropped once it is this many standard errors behind the best.
const DROP_AT: f32 = 2.5;
/// The policy's rating weighs as much as this many deals.
const PRIOR_DEALS: f32 = 16.0;
/// Only the policy's best moves are played out, so that a large hand takes no longer.
const MOVES_COMPARED: usize = 6;
/// Where no win is proven, it plays for the mistakes of such an opponent.
const FALLIBLE: Noise = Noise { temperature: 0.1, blind: 0.1 };

/// A legal move, and what is known of it.
pub struct Candidate {
    pub mv: u8,
    /// The policy's rating, less that of the policy's best move.
    pub rating: f32,
    /// The reward under perfect play.
    pub proof: Option<i8>,
    /// The score on each deal. All moves meet the same deals in the same order.
    pub scores: Vec<f32>,
}

impl Candidate {
    /// What the moves that met the same deals are ranked by.
    fn merit(&self) -> f32 {
        // The opponent need not err, and a proven draw can't be lost.
        let floor = if self.proof == Some(0) { 0.5 } else { 0.0 };
        self.scores.iter().map(|score| score.max(floor)).sum::<f32>() + PRIOR_DEALS * self.rating
    }

    fn is_clearly_behind(&self, best: &Candidate) -> bool {
        let gaps = || best.scores.iter().zip(&self.scores).map(|(best, own)| best - own);
        let mean = gaps().sum::<f32>() / self.scores.len() as f32;
        let squares: f32 = gaps().map(|gap| (gap - mean) * (gap - mean)).sum();
        best.merit() - self.merit() > DROP_AT * squares.sqrt()
    }
}

/// The outcome of one move's thinking.
pub struct Thought {
    pub public: Public,
    /// The chosen move is first.
    pub candidates: Vec<Candidate>,
    /// In how many of the sampled deals the opponent held each unseen card.
    pub held: [u32; CARDS],
}

pub struct Searcher<'a> {
    model: &'a Model,
    settings: Settings,
    solver: Solver,
}

impl<'a> Searcher<'a> {
    pub fn new(model: &'a Model, settings: Settings) -> Self {
        Searcher { model, settings, solver: Solver::default() }
    }

    pub fn new_game(&mut self) {
        self.solver.forget();
    }

    /// Thinks for a mover who holds `hand`, after the game's `moves`.
    pub fn think(
        &mut self,
        public: &Public,
        hand: Set,
        moves: &[u8],
        deadline: Deadline,
        rng: &mut Rng,
    ) -> Thought {
        let mut thought = Thought {
            public: *public,
            candidates: self.candidates(public, hand),
            held: [0; CARDS],
        };
        let Thought { candidates, held, .. } = &mut thought;
        if candidates.len() == 1 {
            return thought;
        }
        if public.is_open() {
            let position = Position::dealt(public, hand, public.unseen(hand), rng);
            let open = self.prove(&position, candidates, deadline);
            let deal = |count, _: &mut Rng| vec![position; count];
            let games = self.settings.deals.div_ceil(cost_of_endgame(public));
            self.compare(&mut candidates[..open], games, deal, deadline, rng);
        } else {
            let belief = Belief::new(public, hand, if self.settings.infer { moves } else { &[] });
            let deal = |count, rng: &mut Rng| {
                let hands = belief.sample(count, &self.model.policy, rng);
                hands.iter().flat_map(|&set| each(set)).for_each(|c| held[usize::from(c)] += 1);
                hands.into_iter().map(|set| Position::dealt(public, hand, set, rng)).collect()
            };
            self.compare(candidates, self.settings.deals, deal, deadline, rng);
        }
        thought
    }

    /// The legal moves in the policy's order.
    fn candidates(&self, public: &Public, hand: Set) -> Vec<Candidate> {
        let ratings = self.model.policy.rate(public, hand);
        let best = ratings.iter().copied().fold(f32::MIN, f32::max);
        let candidate =
            |(mv, rating)| Candidate { mv, rating: rating - best, proof: None, scores: Vec::new() };
        let mut all: Vec<Candidate> =
            each(public.legal(hand)).zip(ratings).map(candidate).collect();
        all.sort_by(|a, b| b.rating.total_cmp(&a.rating));
        all
    }

    /// Solves moves until one wins. Puts first those that are left to choose from, and counts them.
    fn prove(&mut self, position: &Position, all: &mut [Candidate], deadline: Deadline) -> usize {
        let mut left = self.settings.nodes;
        // One hard move must not use up the nodes. A second pass gives it what the others left.
        for place in (0..all.len()).chain(0..all.len()) {
            if all[place].proof.is_some() || left == 0 || deadline.has_passed() {
                continue;
            }
            let is_last = all.iter().filter(|one| one.proof.is_none()).count() == 1;
            let mut share = if is_last { left } else { left.div_ceil(2) };
            left -= share;
            all[place].proof = self.solver.solve(position, all[place].mv, &mut share, deadline);
            left += share;
            if all[place].proof == Some(1) {
                all[..=place].rotate_right(1);
                return 1;
            }
        }
        all.sort_by_key(|one| one.proof == Some(-1));
        match all.partition_point(|one| one.proof != Some(-1)) {
            0 => all.len(),
            not_lost => not_lost,
        }
    }

    /// Plays the moves out on the same deals, and leaves the best first.
    fn compare(
        &self,
        moves: &mut [Candidate],
        most_deals: u32,
        mut deal: impl FnMut(usize, &mut Rng) -> Vec<Position>,
        deadline: Deadline,
        rng: &mut Rng,
    ) {
        let compared = moves.len().min(MOVES_COMPARED);
        let (mut running, mut left) = (&mut moves[..compared], most_deals as usize);
        while left > 0 && running.len() > 1 && !deadline.has_passed() {
            let deals = deal(left.min(ROUND), rng);
            left -= deals.len();
            for position in deals.iter().take_while(|_| !deadline.has_passed()) {
                let luck = Rng::new(rng.next_u64());
                for one in running.iter_mut() {
                    one.scores.push(self.play_out(position, one.mv, luck.clone()));
                }
            }
            running.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
            let mut kept = 1;
            for place in 1..running.len() {
                if !running[place].is_clearly_behind(&running[0]) {
                    running.swap(kept, place);
                    kept += 1;
                }
            }
            running = &mut running[..kept];
        }
    }

    fn play_out(&self, from: &Position, mv: u8, mut luck: Rng) -> f32 {
        let (seat, Model { policy, value }) = (from.public.mover(), self.model);
        if !from.public.is_open() {
            return self.model.play_out(from, mv);
        }
        let mut position = from.after(mv);
        while position.public.phase != Phase::Over {
            let (public, hand) = (&position.public, position.hand());
            position.play(match public.mover() == seat {
                true => policy.best(public, hand),
                false => policy.sample(public, hand, FALLIBLE, &mut luck),
            });
        }
        value.score(&position, seat)
    }
}

/// How many deals cost as much as playing an endgame to its end. Both the length of the game and
/// the choice at each move grow with the cards.
fn cost_of_endgame(public: &Public) -> u32 {
    let cards = CARDS as u32 - public.discards.count_ones();
    (cards * cards / 24).max(4)
}
