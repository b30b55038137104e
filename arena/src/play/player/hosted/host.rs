//! The process that holds one library. It is told nothing that its seat may not know.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};
use arena_games::{Rng, ViewBuffer};

use super::wire::{Answer, Request, Sight};
use crate::os;
use crate::play::player::library::{self, Library};
use crate::play::player::search::{Answers, Call, Line, Told};
use crate::play::player::{End, Player, Start, Turn, TurnTime};
use crate::play::rules::State;
use crate::play::{Code, Fault, Launch};

/// Answers a referee on standard input and output, until the input ends.
pub fn serve() -> Result<()> {
    let (input, output) = os::take_stdio()?;
    let pipes = Pipes { input: BufReader::new(input), output, unsent: Vec::new() };
    let referee = Arc::new(Referee(Mutex::new(pipes)));
    let (mut host, mut answers) = (None::<Host>, Vec::new());
    loop {
        // An agent's own threads wait for the lock until the referee listens again.
        let frame = referee.pipes().exchange(&answers);
        let frame = match frame {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            frame => frame.context("the pipe from the arena was closed")?,
        };
        let request =
            Request::read(&frame).context("this command is only for the arena's own use")?;
        let answer = match (request, &mut host) {
            (Request::Describe(launch), _) => library_of(&launch)
                .and_then(Library::load)
                .map(|library| Answer::Description(library.description())),
            (Request::Open(launch), _) => Host::new(&launch, referee.clone()).map(|new| {
                let player = &host.insert(new).player;
                Answer::Opened { saves: player.saves(), needs_view: player.needs_view() }
            }),
            (request, Some(host)) => host.answer(request),
            (_, None) => bail!("no library is open"),
        };
        answers.clear();
        for warning in host.iter_mut().flat_map(|host| host.player.take_warnings()) {
            answers.extend(Answer::Warning(warning).to_frame());
        }
        let answer = answer.unwrap_or_else(|fault| Answer::Failed(fault.reason.into()));
        answers.extend(answer.to_frame());
    }
}

struct Pipes {
    input: BufReader<File>,
    output: File,
    /// Calls that have no answer leave with the next frame that has one.
    unsent: Vec<u8>,
}

impl Pipes {
    /// Sends `frames`, and returns the referee's next one.
    fn exchange(&mut self, frames: &[u8]) -> io::Result<Vec<u8>> {
        self.unsent.extend_from_slice(frames);
        let written = self.output.write_all(&self.unsent);
        self.unsent.clear();
        written?;
        let mut length = [0; 4];
        self.input.read_exact(&mut length)?;
        let mut frame = vec![0; u32::from_le_bytes(length) as usize];
        self.input.read_exact(&mut frame).map(|()| frame)
    }
}

/// It runs the simulator of a game from outside.
struct Referee(Mutex<Pipes>);

impl Referee {
    fn pipes(&self) -> MutexGuard<'_, Pipes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Answers for Referee {
    fn call(&self, call: Call, _: Option<&Turn>) -> Told {
        let frame = Answer::Call(call).to_frame();
        if !call.has_answer() {
            self.pipes().unsent.extend(frame);
            return Told::Nothing;
        }
        let frame = self.pipes().exchange(&frame).unwrap_or_default();
        match Request::read(&frame) {
            Some(Request::Told(told)) => told,
            _ => Told::Nothing,
        }
    }
}

fn library_of(launch: &Launch) -> Result<&Path, Fault> {
    match &launch.code {
        Code::Library(path) => Ok(path),
        Code::Command(_) => Err(Fault::error("is a command, not a library")),
    }
}

struct Host {
    player: Box<dyn Player>,
    /// For a built-in game's simulator: the real position if nothing is hidden, else one that fits the
    /// view. In any other game it is inert.
    position: State,
    is_built_in: bool,
    moves: Vec<u32>,
    /// A built-in game's view, aligned for its struct.
    view: ViewBuffer,
}

impl Host {
    fn new(launch: &Launch, line: Line) -> Result<Self, Fault> {
        Ok(Self {
            player: library::open(library_of(launch)?, launch, line)?,
            position: State::BuiltIn(launch.game.spec.start()),
            is_built_in: launch.game.is_built_in(),
            moves: Vec::new(),
            view: ViewBuffer::default(),
        })
    }

    fn answer(&mut self, request: Request) -> Result<Answer, Fault> {
        Ok(match request {
            Request::Start { seat, seed, mode, position } => {
                self.moves.clear();
                self.position.restart(position).map_err(Fault::error)?;
                self.player.start(&Start { seat, seed, mode, position })?;
                Answer::Done
            }
            Request::Turn { sight, legal, limit, increment } => {
                self.see(&sight);
                let view = if self.is_built_in { self.view.bytes() } else { sight.view };
                let (seat, position, moves) = (sight.seat, &self.position, &self.moves);
                let time = &TurnTime { limit, increment, ..TurnTime::default() };
                let turn = Turn { seat, position, view, legal: &legal, moves, time };
                Answer::Reply(self.player.choose(&turn)?)
            }
            Request::End { sight, reward, value, ending } => {
                self.see(&sight);
                let view = if self.is_built_in { self.view.bytes() } else { sight.view };
                let (seat, position, moves) = (sight.seat, &self.position, &self.moves);
                let end = End { seat, reward, value, ending, position, view, moves };
                if self.player.end(&end)? { Answer::Trained } else { Answer::Done }
            }
            Request::Explain => Answer::Explanation(self.player.explain()?),
            Request::Series => Answer::Series(self.player.series()?),
            Request::Save => self.player.save().map(|()| Answer::Done)?,
            Request::Describe(_) | Request::Open(_) | Request::Told(_) => {
                unreachable!("`serve` and the simulator take these")
            }
        })
    }

    fn see(&mut self, Sight { view, new_moves, .. }: &Sight) {
        self.moves.extend_from_slice(new_moves);
        if let (State::BuiltIn(position), true) = (&mut self.position, self.is_built_in) {
            self.view.set(view);
            if position.facts().hidden {
                position.restore_view(view, &mut Rng::new(0));
            } else {
                for &code in &**new_moves {
                    position.play(code);
                }
            }
        }
    }
}
