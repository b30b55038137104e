//! Chooses among turns that are proven equal, or that search could not tell apart.

use std::cmp::Reverse;

use arena_sdk::Rng;

use crate::prover::{Finding, Prover};
use crate::rules::{Solvable, WholeTurn};
use crate::search::Spent;
use crate::value::Value;

/// The replies by which a turn's trap is judged.
const SAMPLED_REPLIES: usize = 12;

/// Of the replies that were tried, how many give the opponent's result away.
#[derive(Clone, Copy, Default)]
pub struct Trap {
    pub errors: usize,
    pub replies: usize,
}

impl Trap {
    fn beats(self, other: Trap) -> bool {
        self.errors * other.replies.max(1) > other.errors * self.replies
    }
}

impl<G: Solvable> Prover<G> {
    /// Puts the turn that does best in random games first.
    pub fn rank_by_playouts(&mut self, choices: &mut Vec<WholeTurn<G>>, rng: &mut Rng) {
        let mut scored: Vec<_> = choices.drain(..).map(|turn| (0, turn)).collect();
        for _ in (0..G::PLAYOUTS).take_while(|round| round % 16 != 0 || !self.search.is_late()) {
            for (score, turn) in &mut scored {
                *score += Value::of({ turn.after }.play_out(rng), turn.seat) as u32;
            }
        }
        scored.sort_by_key(|(score, _)| Reverse(*score));
        choices.extend(scored.into_iter().map(|(_, turn)| turn));
    }

    /// For a search that proved no turn: looks for one that at least draws, and else takes the first
    /// that is not refuted.
    pub fn guess(&mut self, choices: &[WholeTurn<G>], found: &mut Finding<G>) {
        for turn in choices {
            let share = self.search.nodes_left() / 2;
            match self.within(share, |prover| prover.keeps(turn, Value::Draw)) {
                Ok(true) => {
                    return (found.at_least, found.turn) = (Value::Draw, Some(turn.clone()));
                }
                Ok(false) => {}
                Err(Spent) => _ = found.turn.get_or_insert_with(|| turn.clone()),
            }
        }
        if found.turn.is_none() {
            found.at_most = Value::Loss;
        }
    }

    /// A random turn among those that the budget shows to keep a win. A win on the next turn comes first.
    pub fn other_win<'a>(&mut self, shuffled: &'a [WholeTurn<G>]) -> Option<&'a WholeTurn<G>> {
        let is_decisive = |turn: &&WholeTurn<G>| match turn.plain_result() {
            Some(result) => result == Value::Win,
            None => {
                WholeTurn::all(&turn.after).iter().all(|it| it.plain_result() == Some(Value::Loss))
            }
        };
        let share = self.search.nodes_left() / shuffled.len().max(1) as u64;
        let wins = |turn: &&_| self.within(share, |it| it.keeps(turn, Value::Win)) == Ok(true);
        shuffled.iter().find(is_decisive).or_else(|| shuffled.iter().find(wins))
    }

    /// Among the turns that the budget shows to keep `value`, the one with the best trap.
    pub fn best_trap<'a>(
        &mut self,
        shuffled: &'a [WholeTurn<G>],
        value: Value,
        rng: &mut Rng,
    ) -> Option<(&'a WholeTurn<G>, Trap)> {
        let (mut best, share) = (None, self.search.nodes_left() / 2);
        for turn in shuffled {
            if self.search.nodes_left() == 0 || self.search.is_late() {
                break;
            }
            let trap = self.within(share, |prover| {
                (prover.keeps(turn, value) == Ok(true)).then(|| prover.trap(turn, value, rng))
            });
            if let Some(trap) = trap
                && best.is_none_or(|(_, best)| trap.beats(best))
            {
                best = Some((turn, trap));
            }
        }
        best
    }

    /// Tries replies that don't lose at once, as few opponents miss that.
    fn trap(&mut self, turn: &WholeTurn<G>, value: Value, rng: &mut Rng) -> Trap {
        let mut replies = WholeTurn::all(&turn.after);
        replies.retain(|reply| reply.plain_result() != Some(Value::Loss));
        rng.shuffle(&mut replies);
        let mut trap = Trap::default();
        for reply in replies.iter().take(SAMPLED_REPLIES) {
            let Ok(is_sound) = self.keeps(reply, -value) else { break };
            trap.errors += usize::from(!is_sound);
            trap.replies += 1;
        }
        trap
    }
}
