//! What the agent learns from a lost game.

use std::collections::HashMap;

use arena_sdk::games::xiangqi::{Board, Move};
use serde::{Deserialize, Serialize};

/// Which positions of a lost game are stored.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Store {
    #[default]
    KeyMove,
    All,
    None,
}

/// A position in which the agent moved, with what its search found.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The pieces and the side to move.
    pub fen: String,
    pub value: i32,
    pub depth: i32,
    pub played: Move,
    /// The number of the game, from 1.
    pub game: usize,
}

/// Lessons by the key of their board.
pub type Lessons = HashMap<u64, Lesson>;

/// Each move and reply that leads from `board` to a stored position, with its lesson.
/// The worst for the side to move come first.
pub fn lessons_ahead<'a>(lessons: &'a Lessons, board: &Board) -> Vec<(Move, Move, &'a Lesson)> {
    let mut found = Vec::new();
    for &mv in board.legal_moves().iter().filter(|_| !lessons.is_empty()) {
        let next = board.after(mv);
        for &reply in next.legal_moves().iter() {
            found.extend(lessons.get(&next.after(reply).key()).map(|lesson| (mv, reply, lesson)));
        }
    }
    found.sort_by_key(|(.., lesson)| lesson.value);
    found
}

/// One turn of the game in hand.
pub struct Step {
    pub board: Board,
    pub value: i32,
    pub depth: i32,
    pub played: Move,
}

/// A game that the agent learned from, whatever its result.
#[derive(Clone, Debug, PartialEq)]
pub struct GameSummary {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub reward: i32,
    /// The searched value at each of the agent's turns.
    pub values: Vec<i32>,
    /// How many positions the database held afterwards.
    pub positions: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Knowledge {
    pub lessons: Lessons,
    pub games: Vec<GameSummary>,
}

impl Knowledge {
    pub fn learn(&mut self, store: Store, steps: &[Step], reward: i32) {
        let values: Vec<i32> = steps.iter().map(|step| step.value).collect();
        let is_news = |&index: &usize| {
            let known = self.lessons.get(&steps[index].board.key());
            known.is_none_or(|lesson| {
                (lesson.value, lesson.depth) != (values[index], steps[index].depth)
            })
        };
        let chosen: Vec<usize> = match store {
            Store::KeyMove if reward < 0 => {
                lasting_drops(&values).filter(is_news).take(1).collect()
            }
            Store::All if reward < 0 => changes(&values).filter(is_news).collect(),
            _ => Vec::new(),
        };
        for Step { board, value, depth, played } in chosen.into_iter().map(|index| &steps[index]) {
            let (fen, game) = (board.to_string(), self.games.len() + 1);
            let lesson = Lesson { fen, value: *value, depth: *depth, played: *played, game };
            self.lessons.insert(board.key(), lesson);
        }
        self.games.push(GameSummary { reward, values, positions: self.lessons.len() });
    }

    /// The lessons, oldest first.
    pub fn sorted_lessons(&self) -> Vec<&Lesson> {
        let mut lessons: Vec<&Lesson> = self.lessons.values().collect();
        lessons.sort_by_key(|lesson| (lesson.game, &lesson.fen));
        lessons
    }
}

/// The turns at which the value fell to a disadvantage, and never again got level or back to
/// where it had been. The first is the key move.
fn lasting_drops(values: &[i32]) -> impl Iterator<Item = usize> {
    (1..values.len()).filter(|&turn| {
        let made_good = values[turn - 1].min(0);
        values[turn..].iter().all(|&value| value < made_good)
    })
}

/// The turns whose value differs from the one before, which had foreseen any other.
fn changes(values: &[i32]) -> impl Iterator<Item = usize> {
    (0..values.len()).filter(|&turn| turn == 0 || values[turn] != values[turn - 1])
}

#[cfg(test)]
pub mod tests {
    use arena_sdk::Rng;

    use super::*;

    /// Turns of a seeded random game, with these values.
    pub fn steps(values: &[i32], seed: u64) -> Vec<Step> {
        let (mut board, mut rng) = (Board::start(), Rng::new(seed));
        let step = |&value| {
            board.play(rng.pick(&board.legal_moves()));
            Step { board: board.clone(), value, depth: 5, played: board.legal_moves()[0] }
        };
        values.iter().map(step).collect()
    }

    fn stored(store: Store, rewards: &[i32]) -> Vec<i32> {
        let mut knowledge = Knowledge::default();
        for &reward in rewards {
            knowledge.learn(
                store,
                &steps(&[90, -40, 30, 30, -20, -10, -300, -250, -900], 1),
                reward,
            );
        }
        let mut values: Vec<i32> = knowledge.lessons.values().map(|lesson| lesson.value).collect();
        values.sort_unstable();
        values
    }

    #[test]
    fn each_policy_stores_its_part_of_a_lost_game() {
        assert_eq!(stored(Store::KeyMove, &[-1]), [-20]);
        assert_eq!(stored(Store::All, &[-1]), [-900, -300, -250, -40, -20, -10, 30, 90]);
        assert!(stored(Store::None, &[-1]).is_empty());
    }

    #[test]
    fn only_a_loss_teaches() {
        assert!(
            stored(Store::KeyMove, &[0, 1]).is_empty() && stored(Store::All, &[0, 1]).is_empty()
        );
    }

    #[test]
    fn the_same_loss_again_teaches_the_next_drop() {
        assert_eq!(stored(Store::KeyMove, &[-1, -1]), [-300, -20]);
    }
}
