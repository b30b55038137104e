//! The sums of a batch's games, which spare a report from reading them.

use std::io;

use arena_games::{Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::{Damaged, GameRecord, compress, decompress};

const FORMAT: u8 = 1;
const GAMES_A_BYTE: usize = 4;

/// Games of a built-in game that had no forfeit and no incident. The order of the fields is stored.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BatchTally {
    games: u64,
    /// For the batch's games 0, 2, 4 and so on, and for the others.
    pub halves: [Half; 2],
    /// The number of games, by their number of moves.
    pub lengths: Vec<u64>,
    /// The moves that no opening played.
    pub chosen_moves: u64,
    /// Two bits a game, lowest first.
    outcomes: Vec<u8>,
}

/// Every other game, in all of which the agents sit alike.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Half {
    /// The games that the first seat won, that the second won, and that were drawn.
    outcomes: [u64; 3],
    /// By seat.
    pub micros: [u64; 2],
}

impl Half {
    /// The losses, draws and wins of `seat`.
    pub fn results(&self, seat: Seat) -> [u64; 3] {
        [self.outcomes[seat.other().index()], self.outcomes[2], self.outcomes[seat.index()]]
    }
}

impl BatchTally {
    /// A report reads this many games of a match anyway, to see how much they differ.
    pub const FIRST_GAME: u64 = 10_000;

    /// False if there is more to tell of the game than a tally holds.
    #[inline]
    pub fn add(&mut self, game: &GameRecord) -> bool {
        let (index, moves) = (self.games as usize, game.moves.len());
        let half = &mut self.halves[index % 2];
        half.outcomes[game.outcome as usize] += 1;
        for seat in 0..2 {
            half.micros[seat] = half.micros[seat].saturating_add(game.micros[seat]);
        }
        if moves >= self.lengths.len() {
            self.lengths.resize(moves + 1, 0);
        }
        self.lengths[moves] += 1;
        self.chosen_moves += (moves - game.opening_plies) as u64;
        let bits = (game.outcome as u8) << (2 * (index % GAMES_A_BYTE));
        match self.outcomes.get_mut(index / GAMES_A_BYTE) {
            Some(byte) => *byte |= bits,
            None => self.outcomes.push(bits),
        }
        self.games += 1;
        game.seats.is_empty() && !game.ending.is_forfeit() && game.details.incidents.is_empty()
    }

    /// Each game's half points for the agent that has `seats` in the two halves.
    pub fn half_points(&self, seats: [Seat; 2]) -> Vec<u8> {
        let of_game = |byte: usize, game: usize| {
            let outcome = [Outcome::First, Outcome::Second].get(byte >> (2 * game) & 3).copied();
            (1 + outcome.unwrap_or(Outcome::Draw).reward(seats[game % 2])) as u8
        };
        let of_byte: [[u8; GAMES_A_BYTE]; 256] =
            std::array::from_fn(|byte| std::array::from_fn(|game| of_game(byte, game)));
        let points: Vec<_> = self.outcomes.iter().map(|&byte| of_byte[usize::from(byte)]).collect();
        let mut points = points.into_flattened();
        points.truncate(self.games as usize);
        points
    }

    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        compress(&postcard::to_stdvec(&(FORMAT, self)).map_err(io::Error::other)?)
    }

    /// `None` for a later format, whose games can still be read one by one.
    pub fn from_bytes(frame: &[u8], games: u64) -> Result<Option<Self>, Damaged> {
        let mut bytes = Vec::new();
        decompress(frame, &mut bytes)?;
        let Some(fields) = bytes.strip_prefix(&[FORMAT]) else { return Ok(None) };
        let is_whole = |tally: &Self| {
            tally.games == games && tally.outcomes.len() == (games as usize).div_ceil(GAMES_A_BYTE)
        };
        postcard::from_bytes(fields).ok().filter(is_whole).map(Some).ok_or(Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Never edit it: stores hold this format.
    const FORMAT_1: [u8; 21] = [1, 5, 1, 0, 2, 6, 21, 1, 1, 0, 4, 14, 4, 0, 0, 0, 5, 10, 2, 36, 2];

    #[test]
    fn format_1_is_written_and_read() {
        let mut tally = BatchTally::default();
        for outcome in
            [0, 1, 2, 0, 2].map(|at| [Outcome::First, Outcome::Second, Outcome::Draw][at])
        {
            let (moves, micros) = (vec![4, 0, 8], [2, 7]);
            let game =
                GameRecord { outcome, moves, opening_plies: 1, micros, ..Default::default() };
            assert!(tally.add(&game));
        }
        let mut bytes = Vec::new();
        decompress(&tally.to_bytes().unwrap(), &mut bytes).unwrap();
        assert_eq!(bytes, FORMAT_1);
        assert_eq!(tally.half_points([Seat::First, Seat::Second]), [2, 2, 1, 0, 1]);
        assert_eq!(tally.halves[0].results(Seat::Second), [1, 2, 0]);

        let frame = compress(&bytes).unwrap();
        assert_eq!(BatchTally::from_bytes(&frame, 6), Err(Damaged));
        assert_eq!(BatchTally::from_bytes(&frame, 5), Ok(Some(tally)));
        assert_eq!(BatchTally::from_bytes(&compress(&[2, 9]).unwrap(), 5), Ok(None));
    }
}
