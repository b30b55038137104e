//! `arena play`: games at the terminal, under the same referee as a tournament's.

mod console;
mod person;

use std::path::Path;

use anyhow::Result;
use arena_games::{GameSpec, Seat};

pub use console::Manners;

use crate::bad_input;
use crate::guest::{Guest, Visit, take_log};
use crate::output::warn;
use crate::record::{Ending, GameRecord};
use crate::referee::{Sitting, Stream};
use crate::seat::{Fault, Mode};
use crate::settings::{Opening, Seed};
use crate::state::{Home, Label};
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
            let mut visit = Visit::between([person.boxed(), person.boxed()]);
            say(&format!("{} for two. Type `help` for the commands.", self.game.facts().title))?;
            if self.play(&mut visit, &person, number, Mode::default())?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// After each finished game, what the guest has learned is written to `learns_into`.
    pub fn against(&self, mut guest: Guest, learns_into: Option<&Path>) -> Result<()> {
        let name = guest.launch.name.clone();
        let knows_nothing = guest.home.as_ref().is_none_or(|home| home.files.is_empty());
        if guest.needs_training && knows_nothing && learns_into.is_none() {
            warn(&format!(
                "`{name}` is untrained. Give it the --state that a tournament's `train` wrote"
            ));
        }
        for number in 0..self.games {
            let seat = self.seat_in(number);
            let names =
                Seat::BOTH.map(|one| if one == seat { "You".to_owned() } else { name.clone() });
            let person = Person::new(Console::new(names, Some(seat), self.manners));
            let state = guest.home.as_ref().map(|home| &home.files);
            let mut visit =
                guest.open(state, person.boxed()).map_err(|error| blame(&name, error))?;
            visit
                .guest()
                .take_warnings()
                .iter()
                .for_each(|warning| warn(&format!("{name}: {warning}")));
            person.console().watch(visit.seen.clone());
            let learns_into = learns_into.filter(|_| visit.guest().saves() || guest.is_script());

            let (title, side) =
                (self.game.facts().title, self.game.facts().seat_names[seat.index()]);
            say(&format!(
                "{title}: you play {side} against {name}. Type `help` for the commands."
            ))?;
            let mode = Mode { learn: learns_into.is_some(), explain: true, ..Mode::default() };
            let Some(record) = self.play(&mut visit, &person, number, mode)? else { break };
            if record.ending.is_forfeit() {
                take_log(guest.workspace).map_or(Ok(()), |log| say(&log))?;
            } else if let Some(dir) = learns_into {
                keep(&mut guest, visit, dir)?;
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
        visit: &mut Visit,
        person: &Person,
        number: u64,
        mode: Mode,
    ) -> Result<Option<GameRecord>> {
        let deal = || self.game.start().deal(&mut self.stream().branch("deals").rng(number));
        let position = self.position.clone().or_else(deal).unwrap_or_default();
        let seed = self.stream().branch("agents").rng(number).next_u64();
        let sittings = Seat::BOTH.map(|seat| Sitting {
            player: usize::from(seat == self.seat_in(number)),
            seed,
            mode,
        });
        let record = visit.play(&self.game, Opening { position, moves: Vec::new() }, &sittings)?;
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

/// Writes what the guest has learned to its state folder, from which the next game starts.
fn keep(guest: &mut Guest, visit: Visit, dir: &Path) -> Result<()> {
    let name = &guest.launch.name;
    let files = visit.save().map_err(|error| blame(name, error))?;
    let before = guest.home.take().unwrap_or_default();
    let label = Label::own(&files, before.label.map_or(0, |label| label.games));
    if files != before.files {
        Home::write(dir, &files, label.clone())?;
        say(&format!("{name} has learned from this game. Its state is in {}.", dir.display()))?;
    }
    guest.home = Some(Home { files, label: Some(label) });
    Ok(())
}

fn blame(name: &str, error: anyhow::Error) -> anyhow::Error {
    error.downcast::<Fault>().map_or_else(|other| other, |fault| bad_input!("`{name}` {fault}"))
}
