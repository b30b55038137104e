//! `arena play`: games at the terminal, under the same referee as a tournament's.

mod console;
mod line;
mod paint;
mod past;
mod person;
mod typing;

use std::path::Path;

use anyhow::Result;

pub use console::Manners;
pub use line::CtrlC;
pub use typing::in_lines;

use crate::bad_input;
use crate::base::output::warn;
use crate::config::settings::{Opening, Seed};
use crate::play::player::Mode;
use crate::play::referee::{Dealer, Seating, Stream};
use crate::play::rules::State;
use crate::play::{Fault, Game};
use crate::report::replay::seats;
use crate::store::record::{Ending, GameRecord, SeatResult};
use crate::store::state::{Conditions, Label, SavedState, StateLocks};
use crate::store::workspace::Workspace;
use crate::workshop::standalone::{Instance, Selection, Standalone, take_log};
use console::{Break, Console};
use line::say;
use past::{Adviser, Beginning};
use person::Person;

pub struct Session {
    pub game: Game,
    /// The person's seat in the first game. `None` draws lots.
    pub seat: Option<usize>,
    pub games: u64,
    pub position: Option<String>,
    pub seed: Seed,
    pub manners: Manners,
}

impl Session {
    pub fn between_people(&self) -> Result<()> {
        let info = &self.game.info;
        for number in 0..self.games {
            let person = Person::new(Console::new(
                self.beginning(number)?,
                info.seat_names.clone(),
                None,
                self.manners,
            ));
            let count = if info.seats() == 2 { "two".to_owned() } else { info.seats().to_string() };
            say(&format!("{} for {count}. Type `help` for the commands.", info.title))?;
            let players = vec![0; info.seats()];
            let open = || Ok(Instance::of_people(person.boxed()));
            if self.play(open()?, open, &person, number, &players, Mode::default())?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// After each finished game, what the agent has learned is written to its `state`, unless it
    /// is `frozen`. If it has several seats, it learns in the first.
    pub fn against(
        &self,
        selection: &Selection,
        typed: &str,
        frozen: bool,
        workspace: &Workspace,
    ) -> Result<()> {
        if self.game.info.seats() == 1 {
            let game = self.game.name();
            return Err(bad_input!(
                "{game} has one seat. To play it yourself, give --against human"
            ));
        }
        let (state, mut locks) = (selection.agent.state.as_deref(), StateLocks::default());
        let learns_into = state.filter(|_| !frozen);
        state.map_or(Ok(()), |dir| locks.share(dir, !frozen))?;
        learns_into.map_or(Ok(()), |dir| locks.claim(dir))?;
        let agent = Standalone::admit(selection, workspace).map_err(|why| why.into_error(typed))?;
        if let Some((dir, label)) =
            state.zip(agent.home.as_ref().and_then(|home| home.label.as_ref()))
            && let Some(warning) =
                label.trained_with.warning(&conditions(&agent), &agent.launch.name, dir)
        {
            warn(&warning);
        }
        self.meet(agent, learns_into)
    }

    fn meet(&self, mut agent: Standalone, learns_into: Option<&Path>) -> Result<()> {
        let name = agent.launch.name.clone();
        let knows_nothing = agent.home.as_ref().is_none_or(|home| home.files.is_empty());
        if agent.needs_training && knows_nothing && learns_into.is_none() {
            warn(&format!(
                "`{name}` is untrained. Give it the --state that a tournament's `train` wrote"
            ));
        }
        for number in 0..self.games {
            let (seat, info) = (self.seat_in(number), &self.game.info);
            let name_in = |(one, side): (usize, &String)| match info.seats() {
                _ if one == seat => "You".to_owned(),
                2 => name.clone(),
                _ => format!("{name} ({side})"),
            };
            let names = info.seat_names.iter().enumerate().map(name_in).collect();
            let person =
                Person::new(Console::new(self.beginning(number)?, names, Some(seat), self.manners));
            let state = agent.home.as_ref().map(|home| &home.files);
            let open = || {
                let mut instance =
                    agent.open(state, person.boxed()).map_err(|error| blame(&name, error))?;
                for _ in 2..info.seats() {
                    agent.add_copy(state, &mut instance).map_err(|error| blame(&name, error))?;
                }
                person.console().watch(&instance);
                Ok(instance)
            };
            let mut instance = open()?;
            let (launch, _state) = agent.launch_on(state)?;
            let seed = self.stream().branch("hints").rng(number).next_u64();
            person.console().adviser = Some(Adviser { launch, seed, _state });
            let mut players: Vec<usize> = (0..info.seats()).filter(|&player| player != 1).collect();
            players.insert(seat, 1);
            instance
                .agent()
                .take_warnings()
                .iter()
                .for_each(|warning| warn(&format!("{name}: {warning}")));
            let learns_into = learns_into.filter(|_| instance.agent().saves() || agent.is_script());

            let (title, side) = (&info.title, &info.seat_names[seat]);
            say(&format!(
                "{title}: you play {side} against {name}. Type `help` for the commands."
            ))?;
            let mode = Mode { learn: learns_into.is_some(), explain: true, ..Mode::default() };
            let Some((record, instance)) =
                self.play(instance, open, &person, number, &players, mode)?
            else {
                break;
            };
            if record.ending.is_forfeit() {
                take_log(agent.workspace).map_or(Ok(()), |log| say(&log))?;
            } else if let Some(dir) = learns_into {
                keep(&mut agent, instance, dir)?;
            }
        }
        Ok(())
    }

    fn stream(&self) -> Stream {
        Stream::new(&self.seed, &self.game.spec)
    }

    fn seat_in(&self, game: u64) -> usize {
        let seats = self.game.info.seats();
        let first = self.seat.unwrap_or_else(|| self.stream().branch("seat").rng(0).below(seats));
        (first + game as usize % seats) % seats
    }

    fn beginning(&self, number: u64) -> Result<Beginning> {
        let deal = State::new(&self.game, "")?.deal(&mut self.stream().branch("deals").rng(number));
        Ok(Beginning { game: self.game.clone(), position: self.position.clone().unwrap_or(deal) })
    }

    /// Plays a game and tells its result. `players` is by seat. `None` if the person left before
    /// the end. After an undo it goes on with a new instance from `open`, so nothing is learned from
    /// the moves that were taken back.
    fn play(
        &self,
        mut instance: Instance,
        open: impl Fn() -> Result<Instance>,
        person: &Person,
        number: u64,
        players: &[usize],
        mode: Mode,
    ) -> Result<Option<(GameRecord, Instance)>> {
        let (start, mut moves) = (self.beginning(number)?, Vec::new());
        let seed = self.stream().branch("agents").rng(number).next_u64();
        let seating = |(seat, &player): (usize, &usize)| match player {
            0 | 1 => Seating { player, agent: 0, seed, mode },
            _ => {
                let seed = Dealer::agent_seed(seed, 0, seat, players.len());
                Seating { player, agent: 0, seed, mode: Mode { learn: false, ..mode } }
            }
        };
        let seatings: Vec<Seating> = players.iter().enumerate().map(seating).collect();
        let record = loop {
            let opening = Opening { position: start.position.clone(), moves };
            let played = instance.play(&self.game, opening, &seatings);
            match person.take_break()? {
                None => break played?,
                Some(Break::Left) => return say("\nGame abandoned.").map(|()| None),
                Some(Break::Undo(kept)) => moves = kept,
            }
            drop(instance);
            instance = open()?;
        };
        let state = start.after(&record.moves)?;
        let mut console = person.console();
        console.close(&state, &record.moves)?;
        if !record.seats.is_empty() {
            say(&seats::returns_in_words(console.names(), &seats::returns(&record)))?;
        }
        say(&result(&record, console.names()))?;
        Ok(Some((record, instance)))
    }
}

/// Who left the game, and who won it.
fn result(record: &GameRecord, names: &[String]) -> String {
    let departure = |seat: usize, ending: Ending, reason: &str| match ending {
        Ending::Rules => String::new(),
        Ending::Resignation => format!("{} resigned. ", names[seat]),
        _ => format!("{} {reason}. ", names[seat]),
    };
    let departures: String = match (&record.seats[..], record.outcome.winner()) {
        ([], Some(winner)) => {
            departure(winner.other().index(), record.ending, &record.details.reason)
        }
        (seats, _) => {
            let of_seat = |(seat, it): (usize, &SeatResult)| departure(seat, it.ending, &it.reason);
            seats.iter().enumerate().map(of_seat).collect()
        }
    };
    departures + &seats::lead_in_words(record, |seat| names[seat].clone())
}

/// Writes what the agent has learned to its state folder, from which the next game starts.
fn keep(agent: &mut Standalone, instance: Instance, dir: &Path) -> Result<()> {
    let name = &agent.launch.name;
    let files = instance.save().map_err(|error| blame(name, error))?;
    let before = agent.home.take().unwrap_or_default();
    let Label { games, mut trained_with, .. } = before.label.unwrap_or_default();
    if trained_with.is_empty() {
        trained_with = conditions(agent);
    }
    let label = Label::own(&files, games, trained_with);
    if files != before.files {
        SavedState::write(dir, &files, label.clone())?;
        say(&format!("{name} has learned from this game. Its state is in {}.", dir.display()))?;
    }
    agent.home = Some(SavedState { files, label: Some(label) });
    Ok(())
}

fn conditions(agent: &Standalone) -> Conditions {
    Conditions::new(&agent.launch.game.spec, &agent.launch.params)
}

fn blame(name: &str, error: anyhow::Error) -> anyhow::Error {
    error.downcast::<Fault>().map_or_else(|other| other, |fault| bad_input!("`{name}` {fault}"))
}
