//! `arena play`: games at the terminal, under the same referee as a tournament's.

mod console;
mod person;

use std::path::Path;

use anyhow::Result;
use arena_games::{GameSpec, Seat};

pub use console::Manners;

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::warn;
use crate::config::settings::{Opening, Seed};
use crate::play::player::Mode;
use crate::play::referee::{Seating, Stream};
use crate::play::{Fault, Game};
use crate::store::record::{Ending, GameRecord};
use crate::store::state::{Conditions, Label, SavedState, StateLocks};
use crate::workshop::standalone::{Instance, Selection, Standalone, take_log, with_workspace};
use console::{Console, say};
use person::Person;

pub struct Session {
    pub game: GameSpec,
    /// The person's seat in the first game. `None` draws lots.
    pub seat: Option<Seat>,
    pub games: u64,
    pub position: Option<String>,
    pub seed: Seed,
    pub manners: Manners,
}

impl Session {
    pub fn between_people(&self) -> Result<()> {
        for number in 0..self.games {
            let names = self.game.facts().seat_names.map(str::to_owned);
            let person = Person::new(Console::new(names, None, self.manners));
            let mut instance = Instance::between([person.boxed(), person.boxed()]);
            say(&format!("{} for two. Type `help` for the commands.", self.game.facts().title))?;
            if self.play(&mut instance, &person, number, Mode::default())?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// After each finished game, what the agent has learned is written to its `state`, unless it
    /// is `frozen`.
    pub fn against(&self, selection: &Selection, typed: &str, frozen: bool) -> Result<Exit> {
        let (state, mut locks) = (selection.agent.state.as_deref(), StateLocks::default());
        let learns_into = state.filter(|_| !frozen);
        state.map_or(Ok(()), |dir| locks.share(dir, !frozen))?;
        learns_into.map_or(Ok(()), |dir| locks.claim(dir))?;
        with_workspace(|workspace| {
            let agent =
                Standalone::admit(selection, workspace).map_err(|why| why.into_error(typed))?;
            if let Some((dir, label)) =
                state.zip(agent.home.as_ref().and_then(|home| home.label.as_ref()))
                && let Some(warning) =
                    label.trained_with.warning(&conditions(&agent), &agent.launch.name, dir)
            {
                warn(&warning);
            }
            self.meet(agent, learns_into).map(|()| Exit::Done)
        })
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
            let seat = self.seat_in(number);
            let names =
                Seat::BOTH.map(|one| if one == seat { "You".to_owned() } else { name.clone() });
            let person = Person::new(Console::new(names, Some(seat), self.manners));
            let state = agent.home.as_ref().map(|home| &home.files);
            let mut instance =
                agent.open(state, person.boxed()).map_err(|error| blame(&name, error))?;
            instance
                .agent()
                .take_warnings()
                .iter()
                .for_each(|warning| warn(&format!("{name}: {warning}")));
            person.console().watch(instance.seen.clone());
            let learns_into = learns_into.filter(|_| instance.agent().saves() || agent.is_script());

            let (title, side) =
                (self.game.facts().title, self.game.facts().seat_names[seat.index()]);
            say(&format!(
                "{title}: you play {side} against {name}. Type `help` for the commands."
            ))?;
            let mode = Mode { learn: learns_into.is_some(), explain: true, ..Mode::default() };
            let Some(record) = self.play(&mut instance, &person, number, mode)? else { break };
            if record.ending.is_forfeit() {
                take_log(agent.workspace).map_or(Ok(()), |log| say(&log))?;
            } else if let Some(dir) = learns_into {
                keep(&mut agent, instance, dir)?;
            }
        }
        Ok(())
    }

    fn stream(&self) -> Stream {
        Stream::new(&self.seed, &self.game)
    }

    fn seat_in(&self, game: u64) -> Seat {
        let first =
            self.seat.map_or_else(|| self.stream().branch("seat").rng(0).below(2), Seat::index);
        Seat::from_index(first + game as usize % 2)
    }

    /// Plays a game and tells its result. `None` if the person left before its end.
    fn play(
        &self,
        instance: &mut Instance,
        person: &Person,
        number: u64,
        mode: Mode,
    ) -> Result<Option<GameRecord>> {
        let deal = || self.game.start().deal(&mut self.stream().branch("deals").rng(number));
        let position = self.position.clone().or_else(deal).unwrap_or_default();
        let seed = self.stream().branch("agents").rng(number).next_u64();
        let seatings = Seat::BOTH.map(|seat| Seating {
            player: usize::from(seat == self.seat_in(number)),
            agent: 0,
            seed,
            mode,
        });
        let record = instance.play(
            &Game::built_in(self.game.clone()),
            Opening { position, moves: Vec::new() },
            &seatings,
        )?;
        if person.has_left()? {
            return say("\nGame abandoned.").map(|()| None);
        }
        let mut position = self.game.position(&record.position)?;
        for &code in &record.moves {
            position.play(code);
        }
        let mut console = person.console();
        console.close(&*position, &record.moves)?;
        say(&result(&record, &console))?;
        Ok(Some(record))
    }
}

fn result(record: &GameRecord, console: &Console) -> String {
    let Some(winner) = record.outcome.winner() else { return "A draw.".to_owned() };
    let (won, loser) = (format!("{} won.", console.name(winner)), console.name(winner.other()));
    match record.ending {
        Ending::Rules => won,
        Ending::Resignation => format!("{loser} resigned. {won}"),
        _ => format!("{loser} {}. {won}", record.details.reason),
    }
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
