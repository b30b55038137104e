//! What the agent has learned, and how a game adds to it.

mod change;
mod history;
mod lesson;
mod paper;
mod tested;

use std::path::Path;

use arena_sdk::anyhow::ensure;
use arena_sdk::games::durak::DurakView;
use arena_sdk::{Result, Rng, Series, StateFile};
use serde::{Deserialize, Serialize};

use crate::duel;
use crate::model::Model;
use crate::scale::Scale;
use crate::settings::{LearningRule, Method, Part};
use change::Change;
use history::History;
pub use lesson::Lesson;
use paper::Periods;
use tested::Trials;

const FILE_NAME: &str = "durak-fuzzy.json";
const FILE: StateFile = StateFile::new(FILE_NAME, 1);
const VALUES_ONLY_GAMES: u64 = 10_000;

/// A change that stayed, and the training game after which it did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    pub game: u64,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Learned {
    pub games: u64,
    /// The starting model with every kept change. A frozen agent plays by it.
    pub model: Model,
    /// The unchanged player.
    pub start: Model,
    pub kept: Vec<Kept>,
    periods: Periods,
    trials: Trials,
    history: History,
    control: History,
}

impl Learned {
    pub fn new(start: Model) -> Learned {
        let (kept, periods, trials, history, control) = Default::default();
        Learned { games: 0, model: start.clone(), start, kept, periods, trials, history, control }
    }

    /// `None` if nothing was saved in `dir`.
    pub fn load(dir: &Path) -> Result<Option<Learned>> {
        let learned: Option<Learned> = FILE.load(dir)?;
        ensure!(
            learned.as_ref().is_none_or(Learned::is_whole),
            "{FILE_NAME} in the state folder is damaged: restore or remove it: \
             a change names a card, a term or a rule that is not there"
        );
        Ok(learned)
    }

    fn is_whole(&self) -> bool {
        let kept = self.kept.iter().map(|kept| kept.change);
        let mut changes = kept.chain(self.periods.change).chain(self.trials.changes());
        changes.all(|change| change.fits(&self.model))
    }

    pub fn save(&self, dir: &Path) -> Result<()> {
        FILE.save(dir, self)
    }

    pub fn is_finished(&self, method: &Method) -> bool {
        method.rule == LearningRule::Paper && self.periods.has_reached(method.target)
    }

    /// Sets up a game with what is kept and whatever is on trial.
    pub fn next_game(&mut self, method: &Method, seed: u64) -> Lesson {
        let mut rng = Rng::new(seed);
        let model = match method.rule {
            LearningRule::Tested => {
                self.trials.next_game(&self.model, self.parts_to_tune(method), &mut rng)
            }
            LearningRule::Paper if self.is_finished(method) => self.model.clone(),
            LearningRule::Paper => self.periods.next_game(&self.model, &mut rng),
        };
        Lesson::new(model, rng)
    }

    /// The card values get the first chance at a gain that other parts could make as well.
    fn parts_to_tune<'a>(&self, method: &'a Method) -> &'a [Part] {
        let early = self.kept.is_empty() && self.games < VALUES_ONLY_GAMES;
        if early && method.tune.contains(&Part::Values) { &[Part::Values] } else { &method.tune }
    }

    /// Learns from the game that [`Learned::next_game`] set up.
    pub fn record(&mut self, mut lesson: Lesson, reward: i32, method: &Method) {
        self.games += 1;
        self.history.record(reward > 0, method.period);
        if method.control {
            let reward = duel::play_fresh(duel::frozen(&self.start), &self.start, &mut lesson.rng);
            self.control.record(reward > 0, method.period);
        }
        let proved = match method.rule {
            LearningRule::Tested => {
                self.trials.record(&self.model, &lesson, reward);
                self.trials.judge(self.games, method.significance)
            }
            LearningRule::Paper if self.is_finished(method) => None,
            LearningRule::Paper => self.periods.record(reward > 0, method.period),
        };
        if let Some(change) = proved {
            change.apply(&mut self.model);
            self.kept.push(Kept { game: self.games, change });
        }
    }

    /// Learns from one game against the unchanged player, without the host.
    pub fn practise(&mut self, method: &Method, rng: &mut Rng) {
        let mut lesson = self.next_game(method, rng.next_u64());
        let learner = |view: &DurakView, playable| lesson.choose(view, playable);
        let reward = duel::play_fresh(learner, &self.start, rng);
        self.record(lesson, reward, method);
    }

    pub fn series(&self, method: &Method) -> Vec<Series> {
        let bars = |model: &Model| (0u8..).map(f64::from).zip(model.values.values());
        let cards = (0..Scale::PLACES).map(Scale::name).collect();
        let scale = Series::bars("Card values", cards, "Value").with("starting", bars(&self.start));
        if self.games == 0 {
            return vec![scale];
        }
        let period = method.period;
        let mut wins =
            Series::lines("Wins by period", &format!("Period of {period} games"), "Wins, %")
                .with("learning", self.history.percentages(period));
        if method.control {
            let label = "no learning (the unchanged player against itself)";
            wins = wins.with(label, self.control.percentages(period));
        }
        vec![wins, scale.with("learned", bars(&self.model))]
    }
}
