//! The fuzzy Durak player of Lyakhov and Fevralskikh (2007), which learns its card values.

mod commands;
mod decide;
mod duel;
mod experiment;
mod explain;
mod holding;
mod learning;
mod membership;
mod model;
mod rule;
mod scale;
mod settings;
mod show;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use arena_sdk::games::durak::{Cards, Durak, DurakView, Move};
use arena_sdk::{Agent, End, Result, Seat, Series, Setup, Start, Turn};

use learning::{Learned, Lesson};
use model::Model;
use settings::{Method, Settings};

struct Fuzzy {
    method: Method,
    learned: Learned,
    /// While it learns, its seat and its game. In self-play the unchanged player has the other.
    lesson: Option<(Seat, Lesson)>,
    /// The last turn's seat, view and playable cards, from which it is explained.
    last_turn: Option<(Seat, DurakView, Cards)>,
}

impl Fuzzy {
    fn model(&self, seat: Seat) -> &Model {
        match &self.lesson {
            None => &self.learned.model,
            Some((learner, lesson)) if *learner == seat => &lesson.model,
            Some(_) => &self.learned.start,
        }
    }
}

impl Agent for Fuzzy {
    type Game = Durak;
    type Settings = Settings;
    const NAME: &str = "durak-fuzzy";
    const ABOUT: &str = "Plays by fuzzy rules, and learns its card values";
    const SETTINGS_HELP: &[(&str, &str)] = settings::HELP;
    const LEARNS: bool = true;

    fn new(Settings { model, method }: Settings, setup: &Setup) -> Result<Self> {
        method.check()?;
        let given = Model::try_from(model)?;
        let saved = setup.state_dir().map(Learned::load).transpose()?.flatten();
        let learned =
            saved.filter(|saved| saved.games > 0).unwrap_or_else(|| Learned::new(given.clone()));
        if ![&learned.start, &learned.model, &Model::default()].contains(&&given) {
            setup.host().warn(
                "it plays by the values and tables in its state, not by those in its `params`: \
                 to start from these, use another state folder",
            );
        }
        Ok(Fuzzy { method, learned, lesson: None, last_turn: None })
    }

    fn start(&mut self, start: &Start) -> Result<()> {
        self.last_turn = None;
        let learning_seat = Seat::from_index(self.learned.games as usize);
        if !start.learn {
            self.lesson = None;
        } else if !start.both_seats || start.seat == learning_seat {
            self.lesson = Some((start.seat, self.learned.next_game(&self.method, start.seed)));
        }
        Ok(())
    }

    fn choose(&mut self, turn: &mut Turn<Durak>) -> Result<Move> {
        let (seat, view) = (turn.seat(), turn.view());
        let playable = turn.legal().filter_map(Move::card).collect();
        self.last_turn = Some((seat, view, playable));
        Ok(match &mut self.lesson {
            Some((learner, lesson)) if *learner == seat => lesson.choose(&view, playable),
            _ => decide::decide(self.model(seat), &view, playable),
        })
    }

    fn end(&mut self, end: &End<Durak>) -> Result<()> {
        if let Some((_, lesson)) = self.lesson.take_if(|(learner, _)| *learner == end.seat()) {
            self.learned.record(lesson, end.reward(), &self.method);
        }
        Ok(())
    }

    fn has_finished_training(&self) -> bool {
        self.learned.is_finished(&self.method)
    }

    fn save(&mut self, state_dir: &Path) -> Result<()> {
        self.learned.save(state_dir)
    }

    fn explain(&mut self) -> Option<String> {
        let (seat, view, playable) = self.last_turn?;
        Some(explain::explain(self.model(seat), &view, playable))
    }

    fn series(&self) -> Vec<Series> {
        self.learned.series(&self.method)
    }

    fn command(args: &[String]) -> Result<u8> {
        commands::run(args)
    }
}

arena_sdk::export_agent!(Fuzzy);
