//! Chooses the one move that answers a problem, where the proofs leave a doubt.

use arena_games::go::Move;

use super::{Fate, Finding, Solution, estimate};
use crate::position::{Area, area_of};
use crate::problem::Question;

/// Fewer would leave most first moves all but untried.
const LEAST_SIMULATIONS: u32 = 1000;
/// A chain's proof counts for less than a group's: the chain may be caught later, or not matter.
const TRUST_IN_CHAINS: f64 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Choice<'a> {
    pub first: Move,
    /// What the move is proved to do. With none, it is a guess.
    pub finding: Option<&'a Finding>,
    pub simulations: u32,
}

impl Solution {
    /// The answer, if the proofs make it plain. Otherwise simulations choose, among the proved moves
    /// if those decide a group's life, and else among all.
    pub fn choose(&self, question: &Question, simulations: u32) -> Option<Choice<'_>> {
        let answer = self.answer();
        let plain =
            answer.map(|(first, finding)| Choice { first, finding: Some(finding), simulations: 0 });
        let is_named = !question.target.is_empty();
        let candidates = match answer {
            Some(_) if is_named => return plain,
            Some((_, finding)) if self.is_decisive(finding) => finding.answers.good,
            None if self.is_settled(is_named) => return None,
            _ => open_points(question),
        };
        if simulations < LEAST_SIMULATIONS || (answer.is_some() && !candidates.has_several()) {
            return plain;
        }
        let bonus = |first| self.bonus(first);
        let first = estimate::best_move(question, candidates, bonus, simulations);
        first.map(|first| Choice { first, finding: self.proof_of(first), simulations }).or(plain)
    }

    /// Whether a finding is about the life of the largest group that is in doubt.
    fn is_decisive(&self, finding: &Finding) -> bool {
        let is_consolation = finding.fate == Fate::Seki && finding.task.defender != self.mover;
        let is_outweighed =
            self.unsolved.iter().any(|task| task.is_life() && task.stake > finding.task.stake);
        finding.task.is_life() && !is_consolation && !is_outweighed
    }

    /// Whether no move changes the fate of what the problem is about.
    fn is_settled(&self, is_named: bool) -> bool {
        let subject = self.findings.first().filter(|finding| is_named || finding.task.is_life());
        self.unsolved.is_empty() && subject.is_some()
    }

    /// The points that a move's proofs add to its simulated score.
    fn bonus(&self, first: Move) -> f32 {
        let trust = |finding: &Finding| if finding.task.is_life() { 1.0 } else { TRUST_IN_CHAINS };
        self.won_by(first).map(|finding| trust(finding) * self.gain(finding)).sum::<f64>() as f32
    }
}

/// Where the mover may play.
fn open_points(Question { position, region, .. }: &Question) -> Area {
    let legal = position.board.playable(position.mover) - area_of(position.ko);
    if region.is_empty() { legal } else { legal & *region }
}
