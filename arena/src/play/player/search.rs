//! An agent's search in a game from outside.
//!
//! The positions stay beside the game's rules, and the agent knows them by number. The only way from
//! the real game to one of them is [`OutsideState::sample`], so nothing hidden reaches the agent.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use arena_games::Rng;
use foldhash::fast::FixedState;
use serde::{Deserialize, Serialize};

use super::Turn;
use crate::base::text::counted;
use crate::config::settings::GameInfo;
use crate::play::rules::{GameError, GameResult, LoadedGame, OutsideState};
use crate::play::{Blame, Fault, Game};

/// The chance of a new state. It is no seed that a person would type for a real game.
const SEED_OF_NEW_STATES: u64 = 0x0005_eed5_7a7e_0001;

/// What sets a game's rules apart from those of the open built-in games. It reads on from its name.
pub fn unusual_rules(info: &GameInfo) -> Option<String> {
    unusual_turns_or_ends(info).or_else(|| {
        let what = [(info.hidden, "has hidden information"), (info.chance, "has chance")];
        what.into_iter().find_map(|(holds, what)| holds.then(|| what.into()))
    })
}

/// As [`unusual_rules`], for all built-in games.
pub fn unusual_turns_or_ends(info: &GameInfo) -> Option<String> {
    if info.seats() != 2 {
        Some(format!("has {}", counted(info.seats() as u64, "seat")))
    } else if info.simultaneous {
        Some("has simultaneous moves".into())
    } else {
        info.has_amounts().then(|| "is played for the amount of its returns".into())
    }
}

/// Why a game can't be searched, and the remedy.
pub fn no_simulator(game: &Game) -> String {
    let needs = if game.info.hidden { "`sample` and `copy`" } else { "`copy`" };
    format!("the game has no simulator. Give the game {needs}, or remove the agent")
}

/// What an agent asks. It numbers its states itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Call {
    Start {
        state: u64,
    },
    Sample {
        state: u64,
        seed: u64,
    },
    Copy {
        state: u64,
        from: u64,
    },
    Drop {
        state: u64,
    },
    Play {
        state: u64,
        code: u32,
    },
    PlayOut {
        state: u64,
        seed: u64,
    },
    Key {
        state: u64,
    },
    View {
        state: u64,
        seat: u32,
    },
    Text {
        state: u64,
        code: u32,
    },
    /// The text of a legal or a past move of the real game.
    TurnText {
        code: u32,
    },
    /// Keeps the texts of this turn's legal moves for the explanation after it.
    KeepTexts,
}

impl Call {
    /// An agent in another process doesn't wait for the others.
    pub fn has_answer(self) -> bool {
        !matches!(self, Self::Copy { .. } | Self::Drop { .. } | Self::KeepTexts)
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Told {
    Position(Outline),
    Key(u64),
    Text(String),
    /// There is no simulator, the game has failed, or the call made no sense.
    Nothing,
}

impl Told {
    pub fn into_text(self) -> String {
        if let Self::Text(text) = self { text } else { String::new() }
    }
}

/// What an agent may know of a state without asking again. The default is a drawn game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub to_move: Option<usize>,
    pub movers: u64,
    pub legal: Vec<u32>,
    pub returns: Vec<f64>,
}

impl Outline {
    fn of(state: &OutsideState) -> Self {
        Self {
            to_move: state.to_move(),
            movers: state.movers().0,
            legal: state.legal().to_vec(),
            returns: state.returns().to_vec(),
        }
    }
}

/// The way from a library to its [`Simulator`], in this process or another.
pub type Line = Arc<dyn Answers>;

pub trait Answers: Send + Sync {
    fn call(&self, call: Call, turn: Option<&Turn>) -> Told;
}

impl Answers for Mutex<Simulator> {
    fn call(&self, call: Call, turn: Option<&Turn>) -> Told {
        self.lock().unwrap_or_else(PoisonError::into_inner).answer(call, turn)
    }
}

pub struct Simulator {
    game: Game,
    loaded: Option<Arc<LoadedGame>>,
    states: HashMap<u64, OutsideState, FixedState>,
    kept_texts: HashMap<u32, String>,
    /// The referee hears of it from the game itself. Nothing more is asked of a game that has failed.
    failure: Option<GameError>,
}

impl Simulator {
    pub fn new(game: &Game) -> Self {
        let (states, kept_texts) = Default::default();
        Self { game: game.clone(), loaded: None, states, kept_texts, failure: None }
    }

    /// Starts the game now, and not when it is first needed.
    pub fn start_game(&mut self) {
        self.failure = self.rules().err();
    }

    /// The game's failure while the agent was made, when no referee would hear of it.
    pub fn check_start(&self) -> Result<(), Fault> {
        self.failure.as_ref().map_or(Ok(()), |failure| {
            let failure = failure.to_string().replace('\n', " ");
            Err(Fault::error(format!("could not start, because {failure}")).blaming(Blame::Arena))
        })
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// `turn` is the present one. At the end of a game it has no legal move.
    pub fn answer(&mut self, call: Call, turn: Option<&Turn>) -> Told {
        if self.failure.is_some() {
            return Told::Nothing;
        }
        let told = self.try_to_answer(call, turn).map_err(|failure| self.failure = Some(failure));
        told.ok().flatten().unwrap_or(Told::Nothing)
    }

    fn try_to_answer(&mut self, call: Call, turn: Option<&Turn>) -> GameResult<Option<Told>> {
        let real = turn.and_then(|turn| Some((turn, turn.position.outside()?)));
        let position = |state: &OutsideState| Told::Position(Outline::of(state));
        match call {
            Call::Start { state } => {
                let start = |loaded| OutsideState::start(loaded, SEED_OF_NEW_STATES)?.copy();
                let new = self.rules()?.map(start).transpose()?;
                Ok(new.map(|new| position(self.set(state, new))))
            }
            Call::Sample { state, seed } => {
                let may_sample = |(turn, _): &(&Turn, _)| {
                    self.game.info.searchable
                        && !turn.legal.is_empty()
                        && self.states.contains_key(&state)
                };
                let new = real.filter(may_sample).map(|(turn, real)| real.sample(turn.seat, seed));
                Ok(new.transpose()?.map(|new| position(self.set(state, new))))
            }
            Call::Copy { state, from } => {
                let from = self.states.get(&from).filter(|_| self.states.contains_key(&state));
                if let Some(copy) = from.map(OutsideState::copy).transpose()? {
                    self.set(state, copy);
                }
                Ok(None)
            }
            Call::Drop { state } => {
                self.states.remove(&state);
                Ok(None)
            }
            Call::Play { state, code } => {
                self.with(state, |state| state.play(code).map(|_| position(state)))
            }
            Call::PlayOut { state, seed } => self
                .with(state, |state| state.play_out(&mut Rng::new(seed)).map(|()| position(state))),
            Call::Key { state } => self.with(state, |state| state.key().map(Told::Key)),
            Call::View { seat, .. } if seat as usize >= self.game.info.seats() => Ok(None),
            Call::View { state, seat } => self.with(state, |state| {
                let mut json = String::new();
                state.write_view(seat as usize, &mut json).map(|()| Told::Text(json))
            }),
            Call::Text { state, code } => self.with(state, |state| {
                let text = state.legal().contains(&code).then(|| state.move_text(code));
                Ok(named(code, text.transpose()?))
            }),
            Call::TurnText { code } => {
                let text = match real {
                    Some((turn, real)) if turn.legal.contains(&code) => Some(real.move_text(code)?),
                    Some((turn, real)) => {
                        let ply = turn.moves.iter().rposition(|&past| past == code);
                        ply.and_then(|ply| Some(real.history().moves().nth(ply)?.1.to_owned()))
                    }
                    None => self.kept_texts.get(&code).cloned(),
                };
                Ok(Some(named(code, text)))
            }
            Call::KeepTexts => {
                if let Some((turn, real)) = real {
                    let texts = turn.legal.iter().map(|&code| Ok((code, real.move_text(code)?)));
                    self.kept_texts = texts.collect::<GameResult<_>>()?;
                }
                Ok(None)
            }
        }
    }

    /// `None` if there is no simulator. Such a game may have only one position at a time: the real one.
    fn rules(&mut self) -> GameResult<Option<&Arc<LoadedGame>>> {
        if self.loaded.is_none() && self.game.info.searchable && !self.game.is_built_in() {
            let named = |error| GameError::new(format!("the game `{}` {error}", self.game.name()));
            self.loaded = Some(LoadedGame::get(&self.game).map_err(named)?);
        }
        Ok(self.loaded.as_ref())
    }

    fn set(&mut self, number: u64, state: OutsideState) -> &OutsideState {
        self.states.entry(number).insert_entry(state).into_mut()
    }

    fn with(
        &mut self,
        state: u64,
        ask: impl FnOnce(&mut OutsideState) -> GameResult<Told>,
    ) -> GameResult<Option<Told>> {
        self.states.get_mut(&state).map(ask).transpose()
    }
}

fn named(code: u32, text: Option<String>) -> Told {
    Told::Text(text.unwrap_or_else(|| format!("#{code}")))
}
