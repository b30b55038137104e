//! The games of one kind, by the two who played them, in a few words each.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZero;

use anyhow::Result;
use arena_games::Outcome;

use super::record::{Record, hash};
use crate::bad_input;
use crate::base::text::{as_name, clipped, grouped};
use crate::store::record::Ending;

/// As in a tournament file. The ratings' work grows with the cube of this.
const MAX_PLAYERS: usize = 1000;
const NAME_CHARACTERS: usize = 200;

pub type Key = Option<NonZero<u64>>;

#[derive(Clone, Copy)]
pub struct Game {
    /// Of the moves and the result.
    pub print: u64,
    pub round: Key,
    pub opening: Key,
    pub first_moves: Key,
    pub line: u32,
    pub file: u32,
    pub plies: u16,
    /// Whether the player with the lower number had the first seat.
    pub lower_leads: bool,
    pub outcome: Outcome,
    pub ending: Ending,
}

#[derive(Default)]
pub struct Pool {
    /// In the order in which they first appear.
    pub names: Vec<String>,
    /// By each spelling of a name.
    numbers: HashMap<String, usize>,
    /// By the players' numbers, the lower first.
    pub matches: BTreeMap<[usize; 2], Vec<Game>>,
    pub games: u64,
    /// Whether some records do not say who had the first seat.
    pub lacks_seats: bool,
}

impl Pool {
    pub fn add(&mut self, record: &Record, file: usize, line: u64) -> Result<()> {
        let [first, second] = [self.number(record.players[0])?, self.number(record.players[1])?];
        let Record { outcome, play, .. } = *record;
        let key = |hash: Option<u64>| hash.and_then(NonZero::new);
        self.games += 1;
        self.lacks_seats |= !record.is_seated;
        self.matches.entry([first.min(second), first.max(second)]).or_default().push(Game {
            // Without their moves, games are taken to differ.
            print: hash((if play.plies > 0 { play.whole } else { self.games }, outcome as u8)),
            round: key(record.round.map(|round| hash((file, round)))),
            opening: key(play.opening),
            first_moves: key(play.first_moves),
            line: line.try_into().unwrap_or(u32::MAX),
            file: file as u32,
            plies: play.plies.try_into().unwrap_or(u16::MAX),
            lower_leads: first < second,
            outcome,
            ending: if outcome == Outcome::Draw { Ending::Rules } else { record.ending },
        });
        Ok(())
    }

    fn number(&mut self, spelling: &str) -> Result<usize> {
        if let Some(&number) = self.numbers.get(spelling) {
            return Ok(number);
        }
        let name = name(spelling);
        let number = self.names.iter().position(|known| *known == name).unwrap_or(self.names.len());
        if number == MAX_PLAYERS {
            return Err(bad_input!(
                "there are more than {} players, which is the limit. Choose the games of some of them first",
                grouped(MAX_PLAYERS as u64)
            ));
        }
        if number == self.names.len() {
            self.names.push(name);
        }
        self.numbers.insert(spelling.to_owned(), number);
        Ok(number)
    }
}

/// Why these two cannot be rated, if so.
pub fn fault_of(players: [&str; 2]) -> Option<String> {
    let [one, other] = players;
    let is_plain = |name: &&str| {
        name.len() <= NAME_CHARACTERS && name.bytes().all(|it| (b' '..=b'~').contains(&it))
    };
    if players.iter().any(|name| matches!(name.trim(), "" | "?")) {
        Some("it does not name both players".to_owned())
    } else if players.iter().any(|name| name.contains('\n')) {
        Some("a name runs on over lines: is a quote or a bracket left open?".to_owned())
    } else if one == other || !players.iter().all(is_plain) && name(one) == name(other) {
        Some(format!("both players are named {}. Give each a name of its own", name(one)))
    } else {
        None
    }
}

fn name(spelling: &str) -> String {
    clipped(as_name(spelling).trim(), NAME_CHARACTERS)
}
