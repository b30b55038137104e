//! A stored game, move by move. Its record tells the moves, and its rules add names and positions.

use anyhow::{Context, Result};

use super::Played;
use crate::base::text::{clipped, printable};
use crate::play::Game;
use crate::play::rules::{GameError, GameResult, Next, State};
use crate::store::record::Ending;

const MAX_NAME_CHARS: usize = 200;
/// Of what chance does between two moves.
const MAX_CHANCE_CHARS: usize = 400;

pub struct Step {
    /// `None` if the record does not say, and the rules are not at hand.
    pub seat: Option<usize>,
    /// What the game calls the move, or else its text.
    pub name: String,
    /// Whether the next move is made at once with this one.
    pub is_pending: bool,
}

/// `F` is what is kept of a position.
pub struct Story<F> {
    pub steps: Vec<Step>,
    /// What chance did at the start and after each move. Mostly empty.
    pub chance: Vec<String>,
    /// The start, and the position after each move, as far as they can be shown.
    pub frames: Vec<F>,
    /// A sentence on why some positions are missing.
    pub gap: Option<String>,
    /// What the game did wrong, if that is the reason.
    pub failure: Option<GameError>,
    pub ending: String,
}

impl<F> Story<F> {
    /// `rules` is the game, or why it is not at hand. `keep` gets each position, until it has had
    /// enough and gives `None`.
    pub fn tell(
        game: &Played,
        rules: Result<&Game, &str>,
        keep: impl FnMut(&State) -> GameResult<Option<F>>,
    ) -> Result<Self> {
        let mut story = Self::of_record(game);
        let rules = match rules {
            Ok(rules) => rules,
            Err(why) => return Ok(Self { gap: Some(why.to_owned()), ..story }),
        };
        let followed = story.follow(game, rules, keep);
        let failure = match followed {
            Ok(true) => return Ok(story),
            _ if rules.is_built_in() => return None.with_context(|| game.unplayable()),
            Ok(false) => GameError::new(format!(
                "the game `{}` does not play game {} again as it was stored",
                rules.name(),
                game.id()
            )),
            Err(error) => GameError::new(format!("{error:#}")),
        };
        // The further lines hold a command, whose arguments may be secret.
        let why = printable(&clipped(failure.0.lines().next().unwrap_or_default(), 300));
        let gap = Some(format!("No positions are shown: {}.", why.trim_end_matches('.')));
        Ok(Self { gap, failure: Some(failure), ..Self::of_record(game) })
    }

    fn of_record(game: &Played) -> Self {
        let step = |seat, text: &str| Step { seat, name: printable(text), is_pending: false };
        let (mut steps, mut chance) = (Vec::new(), vec![Vec::new()]);
        for (seat, text) in game.record.history.entries() {
            if seat.is_some() {
                steps.push(step(seat, text));
                chance.push(Vec::new());
            } else {
                chance[steps.len()].push(text);
            }
        }
        if game.record.seats.is_empty() {
            steps = game.moves().iter().map(|text| step(None, text)).collect();
            chance.resize(steps.len() + 1, Vec::new());
        }
        let joined = |texts: &Vec<&str>| printable(&clipped(&texts.join(", "), MAX_CHANCE_CHARS));
        let (chance, ending) = (chance.iter().map(joined).collect(), game.ending_with(None));
        Self { steps, chance, frames: Vec::new(), gap: None, failure: None, ending }
    }

    /// False if the rules and the record disagree.
    fn follow(
        &mut self,
        game: &Played,
        rules: &Game,
        mut keep: impl FnMut(&State) -> GameResult<Option<F>>,
    ) -> Result<bool> {
        let record = &game.record;
        let mut state = State::new(rules, &record.position)?;
        self.frames.extend(keep(&state)?);
        for (ply, (step, &code)) in self.steps.iter_mut().zip(&record.moves).enumerate() {
            step.seat = state.to_move();
            if let Some(state) = state.outside().filter(|state| state.legal().contains(&code)) {
                step.name = printable(&clipped(&state.move_name(code)?, MAX_NAME_CHARS));
            }
            if state.play(code)? == Next::Illegal {
                return Ok(false);
            }
            step.is_pending = state.outside().is_some_and(|state| state.pending_moves() > 0);
            if self.frames.len() == ply + 1 {
                self.frames.extend(keep(&state)?);
            }
        }
        if self.frames.len() <= self.steps.len() {
            self.gap = Some(match self.frames.len() {
                0 => "The positions are too large to show here.".to_owned(),
                kept => format!("There is no room for the positions after move {}.", kept - 1),
            });
        }
        Ok(match &state {
            State::BuiltIn(end) => {
                self.ending = game.ending(&**end);
                true
            }
            State::Outside(end) => {
                *end.history() == record.history
                    && (record.ending != Ending::Rules || end.returns() == game.returns())
            }
        })
    }
}
