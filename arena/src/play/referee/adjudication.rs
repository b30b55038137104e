use arena_games::{Outcome, Seat};

use crate::config::settings::Adjudicate;
use crate::play::player::Evaluation;

/// Ends a game early by its length, or by the scores that both agents report.
pub(super) struct Adjudicator {
    rules: Adjudicate,
    active: bool,
    plies: usize,
    /// By seat: its latest run of moves on which it saw one seat winning, and which.
    winning: [(usize, Option<Seat>); 2],
    /// By seat: its latest run of level scores.
    level: [usize; 2],
}

impl Adjudicator {
    pub(super) fn new(rules: Adjudicate) -> Self {
        let active = Adjudicate { dead_stones: false, ..rules } != Adjudicate::default();
        Self { rules, active, plies: 0, winning: [(0, None); 2], level: [0; 2] }
    }

    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.active
    }

    #[inline]
    pub(super) fn settles_dead_stones(&self) -> bool {
        self.rules.dead_stones
    }

    #[inline]
    pub(super) fn new_game(&mut self) {
        if self.active {
            *self = Self::new(self.rules);
        }
    }

    pub(super) fn after_move(
        &mut self,
        seat: Seat,
        evaluation: Option<Evaluation>,
    ) -> Option<(Outcome, String)> {
        self.plies += 1;
        let score = evaluation.map(|evaluation| i64::from(evaluation.score));
        self.agreed_win(seat, score).or_else(|| self.agreed_draw(seat, score)).or_else(|| {
            let most = self.rules.max_moves.filter(|&most| self.plies / 2 >= most)?;
            Some((Outcome::Draw, format!("the game reached {most} moves")))
        })
    }

    fn agreed_win(&mut self, seat: Seat, score: Option<i64>) -> Option<(Outcome, String)> {
        let rule = self.rules.resign?;
        let leader = score
            .filter(|score| score.abs() >= i64::from(rule.score).abs())
            .map(|score| if score > 0 { seat } else { seat.other() });
        let (run, earlier) = self.winning[seat.index()];
        self.winning[seat.index()] = (if earlier == leader { run + 1 } else { 1 }, leader);
        let agreed = self.winning.iter().all(|&(run, seen)| seen == leader && run >= rule.moves);
        let reason =
            || format!("both agents saw a lead of {} for {} moves", rule.score, rule.moves);
        leader.filter(|_| agreed).map(|leader| (Outcome::won_by(leader), reason()))
    }

    fn agreed_draw(&mut self, seat: Seat, score: Option<i64>) -> Option<(Outcome, String)> {
        let rule = self.rules.draw?;
        let is_level = score.is_some_and(|score| score.abs() <= rule.score.into());
        self.level[seat.index()] = if is_level { self.level[seat.index()] + 1 } else { 0 };
        let agreed = self.level.iter().all(|&run| run >= rule.moves.max(1));
        let reason =
            || format!("both scores stayed within {} for {} moves", rule.score, rule.moves);
        (agreed && self.plies / 2 >= rule.after).then(|| (Outcome::Draw, reason()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::settings::{DrawRule, ResignRule};

    /// The ply at which alternating scores end the game, and how.
    fn judged(rules: Adjudicate, scores: &[i32]) -> Option<(usize, Outcome)> {
        let mut adjudicator = Adjudicator::new(rules);
        scores.iter().enumerate().find_map(|(ply, &score)| {
            let ruling =
                adjudicator.after_move(Seat::from_index(ply), Some(Evaluation { score, depth: 1 }));
            ruling.map(|(outcome, _)| (ply + 1, outcome))
        })
    }

    #[test]
    fn a_win_needs_both_agents_to_agree_for_long_enough() {
        let rules =
            Adjudicate { resign: Some(ResignRule { score: 500, moves: 2 }), ..Default::default() };
        assert_eq!(judged(rules, &[-600, 600, -600, 600]), Some((4, Outcome::Second)));
        assert_eq!(
            judged(rules, &[600, -600, 400, -600, 600, -600, 600]),
            Some((7, Outcome::First))
        );
        assert_eq!(judged(rules, &[600; 8]), None);
    }

    #[test]
    fn draws_come_by_level_scores_or_by_length() {
        let draw = Some(DrawRule { score: 10, moves: 2, after: 3 });
        let rules = Adjudicate { draw, max_moves: Some(5), ..Default::default() };
        assert_eq!(judged(rules, &[5; 12]), Some((6, Outcome::Draw)));
        assert_eq!(judged(rules, &[5, 50].repeat(6)), Some((10, Outcome::Draw)));
    }
}
