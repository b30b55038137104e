//! Which cards the opponent is likely to hold, given how it has played.

use arena_sdk::Rng;

use crate::cards::{DONE, Set, TAKE, bit, draw};
use crate::policy::{Noise, Policy};
use crate::rules::Public;

/// Older moves say little of a hand that has since been refilled.
const MOVES_RECALLED: usize = 10;
/// Hands that are weighed for each one that is used.
const HANDS_WEIGHED: usize = 4;
/// Loose enough for an opponent with a style of its own. No hand is ever ruled out.
const OPPONENT: Noise = Noise { temperature: 0.02, blind: 0.1 };

enum Clue {
    /// The opponent made this move there.
    Move(Public, u8),
    /// It drew so many cards face down.
    Draw(u32),
}

pub struct Belief {
    unseen: Set,
    hidden: u32,
    /// The latest first.
    clues: Vec<Clue>,
}

impl Belief {
    /// What the mover, who holds `hand`, can tell from the game's `moves`. Without them, every
    /// hand is as likely as another.
    pub fn new(now: &Public, hand: Set, moves: &[u8]) -> Belief {
        let opponent = 1 - now.mover();
        let all = [0, 1].into_iter().find_map(|leader| clues(now, leader, moves));
        let mut recalled = 0;
        let recent = all.unwrap_or_default().into_iter().rev().take_while(|clue| {
            recalled += usize::from(matches!(clue, Clue::Move(..)));
            recalled <= MOVES_RECALLED
        });
        Belief { unseen: now.unseen(hand), hidden: now.hidden(opponent), clues: recent.collect() }
    }

    /// Draws the opponent's hidden cards `count` times, by importance resampling.
    pub fn sample(&self, count: usize, policy: &Policy, rng: &mut Rng) -> Vec<Set> {
        if self.clues.is_empty() || self.hidden == 0 {
            return (0..count).map(|_| draw(self.unseen, self.hidden, rng)).collect();
        }
        let mut total = 0.0;
        let weigh = |_| {
            let hidden = draw(self.unseen, self.hidden, rng);
            total += self.likelihood(hidden, policy, rng);
            (hidden, total)
        };
        let hands: Vec<(Set, f64)> = (0..count * HANDS_WEIGHED).map(weigh).collect();
        let offset = rng.unit();
        let marks = (0..count).map(|place| total * (place as f64 + offset) / count as f64);
        let place = |mark| hands.partition_point(|&(_, sum)| sum < mark).min(hands.len() - 1);
        marks.map(|mark| hands[place(mark)].0).collect()
    }

    /// Takes the game back from a hand with these `hidden` cards, and multiplies the chances of
    /// the opponent's moves. Which cards came with which draw is guessed anew each time.
    fn likelihood(&self, mut hidden: Set, policy: &Policy, rng: &mut Rng) -> f64 {
        let mut likelihood = 1.0;
        for clue in &self.clues {
            match *clue {
                Clue::Draw(count) => hidden ^= draw(hidden, count, rng),
                Clue::Move(public, mv) => {
                    let shown = public.shown[public.mover()];
                    if mv < TAKE {
                        hidden |= bit(mv) & !shown;
                    }
                    likelihood *= f64::from(policy.chance(&public, hidden | shown, OPPONENT, mv));
                }
            }
        }
        likelihood
    }
}

/// The clues in the order of play, if `moves` lead to `now` when `leader` attacks first.
fn clues(now: &Public, leader: u8, moves: &[u8]) -> Option<Vec<Clue>> {
    let (opponent, mut public) = (1 - now.mover(), Public::start(now.trump_card, leader));
    let mut clues = Vec::new();
    for &mv in moves {
        let before = public;
        public.play(mv);
        if before.mover() == opponent {
            clues.push(Clue::Move(before, mv));
        }
        if mv == DONE {
            clues.push(Clue::Draw(public.hidden(opponent) - before.hidden(opponent)));
        }
    }
    (public == *now).then_some(clues)
}
