//! A library in a process of its own, as its referee sees it.

mod host;
mod wire;

use std::time::Duration;

use arena_games::Seat;
use arena_sdk::Series;

pub use host::serve;
use wire::{Answer, Request, Sight};

use super::warnings::Warnings;
use crate::base::text::{clipped, printable};
use crate::play::player::library::Description;
use crate::play::player::{End, Player, Reply, Start, Turn};
use crate::play::process::{Connection, Step};
use crate::play::{Fault, Game, Launch};
use crate::store::record::Ending;

/// What a library says of itself, read at the launch's isolation: loading it runs its code.
pub fn describe(launch: &Launch) -> Result<Description, Fault> {
    let request = Request::Describe(as_the_host_sees(launch));
    let Answer::Description(mut description) =
        Hosted::spawn(launch)?.ask(Step::StartUp, &request)?
    else {
        return Err(out_of_turn());
    };
    for text in [&mut description.name, &mut description.about, &mut description.games] {
        *text = printable(&clipped(text, 201));
    }
    Ok(description)
}

/// The host's log lines reach the real log through its standard error.
fn as_the_host_sees(launch: &Launch) -> Box<Launch> {
    let game = Game { program: None, typed: String::new(), ..launch.game.clone() };
    Box::new(Launch { log: "/dev/stderr".into(), private: Vec::new(), game, ..launch.clone() })
}

fn out_of_turn() -> Fault {
    Fault::new(Ending::Protocol, "wrote junk into the arena's pipe")
}

pub struct Hosted {
    connection: Connection,
    /// How many of this game's moves the host has.
    told: usize,
    saves: bool,
    warnings: Warnings,
}

impl Hosted {
    pub fn open(launch: &Launch) -> Result<Self, Fault> {
        let mut hosted = Self::spawn(launch)?;
        match hosted.ask(Step::StartUp, &Request::Open(as_the_host_sees(launch)))? {
            Answer::Opened { saves } => Ok(Self { saves, ..hosted }),
            _ => Err(out_of_turn()),
        }
    }

    fn spawn(launch: &Launch) -> Result<Self, Fault> {
        Ok(Self {
            connection: Connection::spawn(launch)?,
            told: 0,
            saves: false,
            warnings: Warnings::default(),
        })
    }

    fn ask(&mut self, step: Step, request: &Request) -> Result<Answer, Fault> {
        self.connection.during(step, |connection| {
            connection.send(&request.to_frame());
            loop {
                match Answer::read(&connection.frame()?).ok_or_else(out_of_turn)? {
                    Answer::Warning(text) => self.warnings.add(&text),
                    Answer::Failed(reason) => return Err(Fault::error(reason)),
                    answer => return Ok(answer),
                }
            }
        })
    }

    fn have_done(&mut self, step: Step, request: &Request) -> Result<(), Fault> {
        (self.ask(step, request)? == Answer::Done).then_some(()).ok_or_else(out_of_turn)
    }

    fn sight(&mut self, seat: usize, view: &[u8], moves: &[u32]) -> Sight {
        let told = std::mem::replace(&mut self.told, moves.len());
        Sight {
            seat: Seat::from_index(seat),
            view: view.to_vec(),
            new_moves: moves[told.min(moves.len())..].to_vec(),
        }
    }
}

impl Player for Hosted {
    fn start(&mut self, &Start { seat, seed, mode, position }: &Start) -> Result<(), Fault> {
        self.told = 0;
        self.connection.reset_clock();
        let request = Request::Start { seat, seed, mode, position: position.into() };
        self.have_done(Step::StartGame, &request)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let sight = self.sight(turn.seat, turn.view, turn.moves);
        let request = Request::Turn { sight, legal: turn.legal.to_vec(), time: *turn.time };
        match self.ask(Step::Move(*turn.time), &request)? {
            Answer::Reply(reply) => Ok(reply),
            _ => Err(out_of_turn()),
        }
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        let sight = self.sight(end.seat, end.view, end.moves);
        let request = Request::End { sight, reward: end.reward, ending: end.ending };
        match self.ask(Step::EndGame, &request)? {
            Answer::Done => Ok(false),
            Answer::Trained => Ok(true),
            _ => Err(out_of_turn()),
        }
    }

    fn explain(&mut self) -> Result<Option<String>, Fault> {
        match self.ask(Step::Explain, &Request::Explain)? {
            Answer::Explanation(text) => Ok(text),
            _ => Err(out_of_turn()),
        }
    }

    fn series(&mut self) -> Result<Vec<Series>, Fault> {
        match self.ask(Step::Series, &Request::Series)? {
            Answer::Series(series) => Ok(series),
            _ => Err(out_of_turn()),
        }
    }

    fn save(&mut self) -> Result<(), Fault> {
        self.have_done(Step::Save, &Request::Save)
    }

    fn saves(&self) -> bool {
        self.saves
    }

    fn take_off_clock_time(&mut self) -> Duration {
        self.connection.take_off_clock_time()
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }
}
