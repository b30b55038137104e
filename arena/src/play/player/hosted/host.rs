//! The process that holds one library. It is told nothing that its seat may not know.

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use arena_games::{Rng, ViewBuffer};

use super::wire::{Answer, Request, Sight};
use crate::os;
use crate::play::player::library::{self, Library};
use crate::play::player::{End, Player, Start, Turn};
use crate::play::rules::State;
use crate::play::{Code, Fault, Launch};

/// Answers a referee on standard input and output, until the input ends.
pub fn serve() -> Result<()> {
    let (input, mut output) = os::take_stdio()?;
    let mut input = BufReader::new(input);
    let mut host: Option<Host> = None;
    while let Some(request) = next_request(&mut input)? {
        let answer = match (request, &mut host) {
            (Request::Describe(launch), _) => library_of(&launch)
                .and_then(Library::load)
                .map(|library| Answer::Description(library.description())),
            (Request::Open(launch), _) => Host::new(&launch)
                .map(|new| Answer::Opened { saves: host.insert(new).player.saves() }),
            (request, Some(host)) => host.answer(request),
            (_, None) => bail!("no library is open"),
        };
        for warning in host.iter_mut().flat_map(|host| host.player.take_warnings()) {
            output.write_all(&Answer::Warning(warning).to_frame())?;
        }
        let answer = answer.unwrap_or_else(|fault| Answer::Failed(fault.reason.into()));
        output.write_all(&answer.to_frame())?;
    }
    Ok(())
}

fn next_request(input: &mut BufReader<File>) -> Result<Option<Request>> {
    let mut length = [0; 4];
    match input.read_exact(&mut length) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
        result => result.context("the pipe from the arena was closed")?,
    }
    let mut frame = vec![0; u32::from_le_bytes(length) as usize];
    input.read_exact(&mut frame)?;
    Request::read(&frame).context("this command is only for the arena's own use").map(Some)
}

fn library_of(launch: &Launch) -> Result<&Path, Fault> {
    match &launch.code {
        Code::Library(path) => Ok(path),
        Code::Command(_) => Err(Fault::error("is a command, not a library")),
    }
}

struct Host {
    player: Box<dyn Player>,
    /// For the simulator: the real position if nothing is hidden, else one that fits the view.
    position: State,
    moves: Vec<u32>,
    view: ViewBuffer,
}

impl Host {
    fn new(launch: &Launch) -> Result<Self, Fault> {
        let player = library::open(library_of(launch)?, launch)?;
        let (position, view) = (State::BuiltIn(launch.game.spec.start()), ViewBuffer::default());
        Ok(Self { player, position, moves: Vec::new(), view })
    }

    fn answer(&mut self, request: Request) -> Result<Answer, Fault> {
        Ok(match request {
            Request::Start { seat, seed, mode, position } => {
                self.moves.clear();
                self.position.restart(&position).map_err(Fault::error)?;
                self.player.start(&Start { seat, seed, mode, position: &position })?;
                Answer::Done
            }
            Request::Turn { sight, legal, time } => {
                let seat = self.see(&sight);
                let (position, view, moves) = (&self.position, self.view.bytes(), &self.moves);
                let turn = Turn { seat, position, view, legal: &legal, moves, time: &time };
                Answer::Reply(self.player.choose(&turn)?)
            }
            Request::End { sight, reward, ending } => {
                let seat = self.see(&sight);
                let (position, view, moves) = (&self.position, self.view.bytes(), &self.moves);
                let end = End { seat, reward, value: reward.into(), ending, position, view, moves };
                if self.player.end(&end)? { Answer::Trained } else { Answer::Done }
            }
            Request::Explain => Answer::Explanation(self.player.explain()?),
            Request::Series => Answer::Series(self.player.series()?),
            Request::Save => self.player.save().map(|()| Answer::Done)?,
            Request::Describe(_) | Request::Open(_) => unreachable!("`serve` answers these"),
        })
    }

    fn see(&mut self, Sight { seat, view, new_moves }: &Sight) -> usize {
        self.view.set(view);
        self.moves.extend(new_moves);
        if let State::BuiltIn(position) = &mut self.position {
            if position.facts().hidden {
                position.restore_view(view, &mut Rng::new(0));
            } else {
                for &code in new_moves {
                    position.play(code);
                }
            }
        }
        seat.index()
    }
}
