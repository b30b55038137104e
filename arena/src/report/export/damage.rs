//! Stored games that cannot be shown. Each is left out and named, and costs no other game.

use arena_games::Status;

use crate::base::text::counted;
use crate::report::replay::{Played, StoredMatch};
use crate::store::record::{Ending, GameId, StoredGame};

const MAX_NAMED: usize = 100;

#[derive(Default)]
pub struct DamagedGames {
    count: usize,
    named: Vec<String>,
}

impl DamagedGames {
    /// The game, if it can be read and follows the rules. Otherwise it is noted here.
    pub fn check<'a>(
        &mut self,
        of: &'a StoredMatch<'a>,
        index: u64,
        game: &StoredGame,
    ) -> Option<Played<'a>> {
        let why = match game.to_record().map(|record| Played { of, index, record }) {
            Ok(played) if follows_the_rules(&played) => return Some(played),
            Ok(_) => "does not follow the rules",
            Err(_) => "has details that cannot be read",
        };
        self.count += 1;
        if self.named.len() < MAX_NAMED {
            self.named.push(format!("{} {why}", GameId::new(of.plan, index)));
        }
        None
    }

    /// Such as "1 damaged game was left out: 3fa9c2d1e0-17 does not follow the rules".
    pub fn in_words(&self) -> Option<String> {
        let (games, named) = (counted(self.count as u64, "damaged game"), self.named.join(", "));
        match self.count {
            0 => None,
            1 => Some(format!("{games} was left out: {named}")),
            2..=MAX_NAMED => Some(format!("{games} were left out: {named}")),
            _ => Some(format!("{games} were left out. The first {MAX_NAMED}: {named}")),
        }
    }
}

fn follows_the_rules(game: &Played) -> bool {
    // An export starts no game's program, so only built-in rules are at hand.
    if !game.is_coherent() || !game.of.game().is_built_in() {
        return game.is_coherent();
    }
    game.replay(|_, _| {}).is_ok_and(|end| {
        game.record.ending != Ending::Rules || end.status() == Status::Over(game.record.outcome)
    })
}
