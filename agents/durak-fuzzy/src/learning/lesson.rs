use arena_sdk::Rng;
use arena_sdk::games::durak::{Cards, DurakView, Move};

use crate::decide::decide;
use crate::model::Model;

/// One game to learn from: the model on trial, and the choices that it made.
pub struct Lesson {
    pub model: Model,
    pub(super) rng: Rng,
    choices: Vec<(DurakView, Cards, Move)>,
}

impl Lesson {
    pub(super) fn new(model: Model, rng: Rng) -> Lesson {
        Lesson { model, rng, choices: Vec::new() }
    }

    pub fn choose(&mut self, view: &DurakView, playable: Cards) -> Move {
        let choice = decide(&self.model, view, playable);
        if !playable.is_empty() {
            self.choices.push((*view, playable, choice));
        }
        choice
    }

    /// Whether `other` would have played this game differently.
    pub(super) fn departs_from(&self, other: &Model) -> bool {
        let mut choices = self.choices.iter();
        choices.any(|(view, playable, choice)| decide(other, view, *playable) != *choice)
    }
}
