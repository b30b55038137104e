//! The agent behind the protocols: it is told of games and turns as a referee would tell it.

use std::time::Duration;

use anyhow::{Result, anyhow};
use arena_games::{GameSpec, Seat, ViewBuffer};
use tempfile::TempDir;

use super::line::Line;
use crate::base::output::warn;
use crate::config::settings::{Seed, TimeLimit};
use crate::play::player::{End, Mode, Player, Reply, Start, Turn, TurnTime};
use crate::play::referee::{Dealer, Stream};
use crate::play::rules::State;
use crate::play::{Fault, Game};
use crate::store::record::Ending;
use crate::workshop::standalone::{Standalone, take_log};

/// The controller judges lateness.
const MARGIN: Duration = Duration::from_secs(1000 * 3600);

pub struct Session<'a> {
    agent: Standalone<'a>,
    /// The agent, with its private copy of its state. `None` once the game's options have changed.
    player: Option<(Box<dyn Player>, Option<TempDir>)>,
    seed: Seed,
    /// In place of the seed that the next game would get.
    pub given_seed: Option<u64>,
    /// The game's number from 0, and how often the agent was started within it.
    number: u64,
    starts: u64,
    /// The agent's seat, and its game as far as it knows it.
    seated: Option<(Seat, Line)>,
}

impl<'a> Session<'a> {
    pub fn new(agent: Standalone<'a>, seed: Seed) -> Result<Self> {
        let mut session = Self {
            agent,
            player: None,
            seed,
            given_seed: None,
            number: 0,
            starts: 0,
            seated: None,
        };
        session.prepare().map(|()| session)
    }

    pub fn name(&self) -> &str {
        &self.agent.launch.name
    }

    pub fn game(&self) -> &GameSpec {
        &self.agent.launch.game.spec
    }

    /// The game with one option changed, if it can have that value.
    pub fn game_with(&self, name: &str, value: &str) -> Option<GameSpec> {
        let options = self.game().options_json();
        let kept = options.as_object()?.iter().filter(|(option, _)| *option != name);
        let kept: String = kept.map(|(option, value)| format!(",{option}={value}")).collect();
        let spec = format!("{}:{name}={value}{kept}", self.game().name());
        spec.parse().ok().filter(|_| !value.contains(','))
    }

    pub fn set_game(&mut self, game: GameSpec) {
        if game != *self.game() {
            (self.seated, self.player) = (None, None);
            self.agent.launch.game = Game::built_in(game);
        }
    }

    /// Starts the agent if need be, so that no move has to wait for that.
    pub fn prepare(&mut self) -> Result<()> {
        if self.player.is_none() {
            let opened = self.agent.start(self.agent.home.as_ref().map(|home| &home.files));
            self.player = Some(opened.map_err(|error| self.failure(&error))?);
        }
        Ok(())
    }

    /// Counts the last game, unless the agent never moved in it.
    pub fn new_game(&mut self) -> Result<()> {
        self.number += u64::from(std::mem::take(&mut self.starts) > 0);
        self.end_game()
    }

    /// What came before was no game, such as a controller's trial of one move.
    pub fn first_game(&mut self) -> Result<()> {
        (self.number, self.starts) = (0, 0);
        self.end_game()
    }

    /// The agent's own clock, for a controller that names none.
    pub fn usual_time(&self) -> TurnTime {
        match self.agent.launch.time.limit {
            TimeLimit::None => TurnTime::default(),
            TimeLimit::Move(limit) => TurnTime { limit: Some(limit), ..TurnTime::default() },
            TimeLimit::Running { base, increment } => {
                TurnTime { limit: Some(base), increment: Some(increment), ..TurnTime::default() }
            }
        }
    }

    /// Asks `seat`, which is to move, for one of `legal`.
    pub fn choose(
        &mut self,
        line: &Line,
        seat: Seat,
        legal: &[u32],
        time: TurnTime,
    ) -> Result<Reply> {
        let goes_on = |(own, known): &(Seat, Line)| {
            *own == seat && known.start == line.start && line.moves.starts_with(&known.moves)
        };
        if !self.seated.as_ref().is_some_and(goes_on) {
            self.start_game(line, seat)?;
        }
        let (position, mut view) = (&State::BuiltIn(line.position.clone()), ViewBuffer::default());
        line.position.write_view(seat, &mut view);
        let (time, moves) = (&TurnTime { margin: MARGIN, ..time }, &line.moves);
        let turn = Turn { seat: seat.index(), position, view: view.bytes(), legal, moves, time };
        let reply = self.ask(|player| player.choose(&turn))?;
        let mut after = line.clone();
        if let Reply::Move { code, .. } = reply
            && !after.play(code)
        {
            return Err(self
                .failure(&format!("played the illegal move {}", after.position.move_text(code))));
        }
        self.seated = Some((seat, after));
        Ok(reply)
    }

    /// The seeds are those of a match's games, in their order.
    fn start_game(&mut self, line: &Line, seat: Seat) -> Result<()> {
        self.end_game()?;
        let key = Stream::new(&self.seed, self.game()).branch("rated").agent_key(self.name());
        let seed =
            self.given_seed.unwrap_or(Dealer::agent_seed(key, self.number / 2, seat.index(), 2));
        let seed = seed.wrapping_add(self.starts);
        self.starts += 1;
        let start =
            Start { seat: seat.index(), seed, mode: Mode::default(), position: &line.start };
        self.ask(|player| player.start(&start))
    }

    /// The protocols tell no result, so a game that its own move did not end is called drawn.
    fn end_game(&mut self) -> Result<()> {
        let Some((seat, Line { moves, position, .. })) = self.seated.take() else { return Ok(()) };
        let (outcome, mut view) = (position.status().outcome(), ViewBuffer::default());
        position.write_view(seat, &mut view);
        let reward = outcome.map_or(0, |outcome| outcome.reward(seat));
        let end = End {
            seat: seat.index(),
            reward,
            value: reward.into(),
            ending: if outcome.is_some() { Ending::Rules } else { Ending::Adjudication },
            position: &State::BuiltIn(position),
            view: view.bytes(),
            moves: &moves,
        };
        self.ask(|player| player.end(&end)).map(drop)
    }

    fn ask<T>(&mut self, call: impl FnOnce(&mut dyn Player) -> Result<T, Fault>) -> Result<T> {
        self.prepare()?;
        let (player, _) = self.player.as_mut().expect("it has just been started");
        let (answer, warnings) = (call(&mut **player), player.take_warnings());
        warnings.iter().for_each(|warning| warn(&format!("{}: {warning}", self.name())));
        answer.map_err(|fault| self.failure(&fault))
    }

    fn failure(&self, reason: &dyn std::fmt::Display) -> anyhow::Error {
        let log = take_log(self.agent.workspace).map_or_else(String::new, |log| format!("\n{log}"));
        anyhow!("`{}` {reason}{log}", self.name())
    }
}
