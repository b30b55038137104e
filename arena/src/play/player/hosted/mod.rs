//! A library in a process of its own, as its referee sees it.

mod host;
pub(super) mod wire;

use std::time::Duration;

use arena_sdk::Series;

pub use host::serve;
use wire::{Answer, Request, Sight};

use super::search::Simulator;
use super::warnings::Warnings;
use crate::base::text::{clipped, grouped, printable};
use crate::play::player::library::Description;
use crate::play::player::{End, Player, Reply, Start, Turn, TurnTime};
use crate::play::process::{Connection, Step};
use crate::play::{Fault, Game, Launch};
use crate::store::record::Ending;

/// Each costs the game memory, which is not the agent's to exhaust.
const MAX_STATES: usize = 100_000;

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
    needs_view: bool,
    warnings: Warnings,
    /// The rules of a game from outside stay on this side, with all that they hide.
    simulator: Simulator,
}

impl Hosted {
    pub fn open(launch: &Launch) -> Result<Self, Fault> {
        let mut hosted = Self::spawn(launch)?;
        let answer = hosted.ask(Step::StartUp, &Request::Open(as_the_host_sees(launch)));
        hosted.simulator.check_start()?;
        match answer? {
            Answer::Opened { saves, needs_view } => Ok(Self { saves, needs_view, ..hosted }),
            _ => Err(out_of_turn()),
        }
    }

    fn spawn(launch: &Launch) -> Result<Self, Fault> {
        Ok(Self {
            connection: Connection::spawn(launch)?,
            told: 0,
            saves: false,
            needs_view: true,
            warnings: Warnings::default(),
            simulator: Simulator::new(&launch.game),
        })
    }

    fn ask(&mut self, step: Step, request: &Request) -> Result<Answer, Fault> {
        self.ask_in(None, step, request)
    }

    fn ask_in(
        &mut self,
        turn: Option<&Turn>,
        step: Step,
        request: &Request,
    ) -> Result<Answer, Fault> {
        self.connection.during(step, |connection| {
            connection.send(&request.to_frame());
            loop {
                match Answer::read(&connection.frame()?).ok_or_else(out_of_turn)? {
                    Answer::Warning(text) => self.warnings.add(&text),
                    Answer::Call(_) if self.simulator.state_count() > MAX_STATES => {
                        let limit = grouped(MAX_STATES as u64);
                        let reason = format!("made over {limit} simulator states. Reuse them");
                        return Err(Fault::new(Ending::Memory, reason));
                    }
                    Answer::Call(call) => {
                        let told = self.simulator.answer(call, turn);
                        connection.check_time()?;
                        if call.has_answer() {
                            connection.send(&Request::Told(told).to_frame());
                        }
                    }
                    Answer::Failed(reason) => return Err(Fault::error(reason)),
                    answer => return Ok(answer),
                }
            }
        })
    }

    fn have_done(&mut self, step: Step, request: &Request) -> Result<(), Fault> {
        (self.ask(step, request)? == Answer::Done).then_some(()).ok_or_else(out_of_turn)
    }

    fn sight<'a>(&mut self, &Turn { seat, view, moves, .. }: &Turn<'a>) -> Sight<'a> {
        let told = std::mem::replace(&mut self.told, moves.len());
        Sight { seat, view, new_moves: moves[told.min(moves.len())..].into() }
    }
}

impl Player for Hosted {
    fn connections(&mut self) -> Vec<&mut Connection> {
        vec![&mut self.connection]
    }

    fn start(&mut self, &Start { seat, seed, mode, position }: &Start) -> Result<(), Fault> {
        self.told = 0;
        self.connection.reset_clock();
        let request = Request::Start { seat, seed, mode, position };
        self.have_done(Step::StartGame, &request)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        let (sight, TurnTime { limit, increment, .. }) = (self.sight(turn), *turn.time);
        let request = Request::Turn { sight, legal: turn.legal.into(), limit, increment };
        match self.ask_in(Some(turn), Step::Move(*turn.time), &request)? {
            Answer::Reply(reply) => Ok(reply),
            _ => Err(out_of_turn()),
        }
    }

    fn end(&mut self, end: &End) -> Result<bool, Fault> {
        let (time, &End { reward, value, ending, .. }) = (TurnTime::default(), end);
        let turn = end.as_turn(&time);
        let request = Request::End { sight: self.sight(&turn), reward, value, ending };
        match self.ask_in(Some(&turn), Step::EndGame, &request)? {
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

    fn needs_view(&self) -> bool {
        self.needs_view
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
