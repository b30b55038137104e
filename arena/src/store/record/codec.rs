//! The bytes of a batch: its games one after another, as `docs/results.md` describes them.

use std::fmt;

use arena_games::{Outcome, Seat};

use super::{Details, Ending, GameRecord, History, Incidents, Mark, SeatResult};

const HAS_EXTRAS: u8 = 0x80;
/// In place of a head: the seats and the history of a game from outside come first.
const OUTSIDE: u8 = 3;

/// Bytes that are not a batch of games.
#[derive(Debug, PartialEq, Eq)]
pub struct Damaged;

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stored record cannot be read")
    }
}

impl std::error::Error for Damaged {}

/// Appends one game to a batch.
pub fn encode(game: &GameRecord, batch: &mut Vec<u8>) {
    if !game.seats.is_empty() {
        batch.push(OUTSIDE);
        put_bytes(batch, &postcard::to_stdvec(&game.seats).expect("seats are plain data"));
        put_bytes(batch, &game.history.movers);
        put_bytes(batch, game.history.texts.as_bytes());
    }
    let has_extras =
        game.opening_plies > 0 || !game.position.is_empty() || !game.details.is_empty();
    batch.push(
        game.outcome as u8 | (game.ending as u8) << 2 | if has_extras { HAS_EXTRAS } else { 0 },
    );
    put_number(batch, game.micros[0]);
    put_number(batch, game.micros[1]);

    let largest = game.moves.iter().fold(0, |all, code| all | code);
    let width_log = u64::from(largest > 0xff) + u64::from(largest > 0xffff);
    put_number(batch, (game.moves.len() as u64) << 2 | width_log);
    match width_log {
        0 => batch.extend(game.moves.iter().map(|&code| code as u8)),
        1 => batch.extend(game.moves.iter().flat_map(|&code| (code as u16).to_le_bytes())),
        _ => batch.extend(game.moves.iter().flat_map(|code| code.to_le_bytes())),
    }

    if has_extras {
        put_number(batch, game.opening_plies as u64);
        put_bytes(batch, game.position.as_bytes());
        let details = (!game.details.is_empty()).then(|| serde_json::to_vec(&game.details));
        put_bytes(batch, &details.and_then(Result::ok).unwrap_or_default());
    }
}

#[inline]
fn put_number(batch: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        batch.push(number as u8 | 0x80);
        number >>= 7;
    }
    batch.push(number as u8);
}

fn put_bytes(batch: &mut Vec<u8>, bytes: &[u8]) {
    put_number(batch, bytes.len() as u64);
    batch.extend_from_slice(bytes);
}

/// A game inside a batch. Reading one allocates nothing.
#[derive(Clone, Copy, Debug)]
pub struct StoredGame<'a> {
    pub outcome: Outcome,
    pub ending: Ending,
    pub micros: [u64; 2],
    pub moves: Moves<'a>,
    pub opening_plies: usize,
    pub position: &'a str,
    details: &'a [u8],
    /// The seats, the movers and the texts of a game from outside.
    outside: &'a [u8],
}

impl StoredGame<'_> {
    #[inline]
    pub fn mark(&self, seat: Seat) -> Mark {
        Mark::of(self.outcome, self.ending, seat)
    }

    pub fn details(&self) -> Result<Details, Damaged> {
        match self.details {
            [] => Ok(Details::default()),
            json => serde_json::from_slice(json).map_err(|_| Damaged),
        }
    }

    #[inline]
    pub fn incidents(&self) -> Option<Incidents> {
        let json = self.details.strip_prefix(br#"{"incidents":"#)?;
        serde_json::Deserializer::from_slice(json).into_iter().next()?.ok()
    }

    /// Empty for a built-in game.
    pub fn seats(&self) -> Result<Vec<SeatResult>, Damaged> {
        match self.outside {
            [] => Ok(Vec::new()),
            mut outside => postcard::from_bytes(take_bytes(&mut outside)?).map_err(|_| Damaged),
        }
    }

    fn history(&self) -> Result<History, Damaged> {
        let mut outside = self.outside;
        if outside.is_empty() {
            return Ok(History::default());
        }
        take_bytes(&mut outside)?;
        let movers = take_bytes(&mut outside)?.to_vec();
        let texts = str::from_utf8(take_bytes(&mut outside)?).map_err(|_| Damaged)?;
        Ok(History { movers, texts: texts.to_owned() })
    }

    pub fn to_record(&self) -> Result<GameRecord, Damaged> {
        Ok(GameRecord {
            position: self.position.to_owned(),
            moves: self.moves.codes().collect(),
            opening_plies: self.opening_plies,
            outcome: self.outcome,
            ending: self.ending,
            micros: self.micros,
            details: self.details()?,
            seats: self.seats()?,
            history: self.history()?,
        })
    }
}

/// A game's moves. Equal lists are equal here, and hash alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moves<'a> {
    bytes: &'a [u8],
    width_log: u8,
}

impl<'a> Moves<'a> {
    #[inline]
    pub fn count(&self) -> usize {
        self.bytes.len() >> self.width_log
    }

    pub fn codes(&self) -> impl Iterator<Item = u32> + use<'a> {
        let code = |bytes: &[u8]| bytes.iter().rfold(0, |code, &byte| code << 8 | u32::from(byte));
        self.bytes.chunks_exact(1 << self.width_log).map(code)
    }
}

/// Reads the next game off the front of `batch`.
#[inline]
pub fn decode<'a>(batch: &mut &'a [u8]) -> Result<StoredGame<'a>, Damaged> {
    let (mut head, mut outside) = (*batch.split_off_first().ok_or(Damaged)?, &[][..]);
    if head == OUTSIDE {
        let whole = *batch;
        (0..3).try_for_each(|_| take_bytes(batch).map(drop))?;
        outside = &whole[..whole.len() - batch.len()];
        head = *batch.split_off_first().ok_or(Damaged)?;
    }
    let outcomes = [Outcome::First, Outcome::Second, Outcome::Draw];
    let outcome = *outcomes.get(usize::from(head & 3)).ok_or(Damaged)?;
    let ending = Ending::from_code((head & !HAS_EXTRAS) >> 2).ok_or(Damaged)?;
    let micros = [take_number(batch)?, take_number(batch)?];
    let shape = take_number(batch)?;
    let width_log = Some(shape as u8 & 3).filter(|&log| log < 3).ok_or(Damaged)?;
    let moves = Moves { bytes: take(batch, shape >> 2 << width_log)?, width_log };
    let mut game = StoredGame {
        outcome,
        ending,
        micros,
        moves,
        opening_plies: 0,
        position: "",
        details: &[],
        outside,
    };
    if head & HAS_EXTRAS != 0 {
        let plies = Some(take_number(batch)?).filter(|&plies| plies <= shape >> 2);
        game.opening_plies = plies.ok_or(Damaged)? as usize;
        game.position = str::from_utf8(take_bytes(batch)?).map_err(|_| Damaged)?;
        game.details = take_bytes(batch)?;
    }
    Ok(game)
}

#[inline]
fn take_number(batch: &mut &[u8]) -> Result<u64, Damaged> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = *batch.split_off_first().ok_or(Damaged)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(Damaged)
}

#[inline]
fn take<'a>(batch: &mut &'a [u8], length: u64) -> Result<&'a [u8], Damaged> {
    batch.split_off(..usize::try_from(length).map_err(|_| Damaged)?).ok_or(Damaged)
}

fn take_bytes<'a>(batch: &mut &'a [u8]) -> Result<&'a [u8], Damaged> {
    let length = take_number(batch)?;
    take(batch, length)
}

#[cfg(test)]
mod tests {
    use arena_games::Rng;

    use super::*;

    fn some_game(rng: &mut Rng) -> GameRecord {
        let bits = rng.pick(&[4, 8, 9, 16, 17, 32]);
        let moves: Vec<u32> = (0..rng.below(300)).map(|_| rng.below(1 << bits) as u32).collect();
        let details = Details {
            incidents: Incidents { replays: vec![1; rng.below(3)], ..Incidents::default() },
            reason: "crashed".into(),
            evaluations: vec![(1, -30, 4)],
            explanations: vec![(0, "象\n".into())],
            searches: vec![(1, 70, None), (2, 9, Some(5))],
            dead_stones: vec![3],
        };
        let (ending, reason) = (Ending::Crash, "象".to_owned());
        let seat = SeatResult { agent: rng.below(9), value: -1.5, micros: 70, ending, reason };
        let (seats, mut history) = (vec![seat; rng.below(3)], History::default());
        (0..seats.len()).for_each(|seat| history.push(seat.checked_sub(1), "a b"));
        GameRecord {
            seats,
            history,
            position: rng.pick(&["", "x.o/.x./..."]).into(),
            opening_plies: rng.below(3).min(moves.len()),
            moves,
            outcome: rng.pick(&[Outcome::First, Outcome::Second, Outcome::Draw]),
            ending: Ending::from_code(rng.below(9) as u8).unwrap(),
            micros: [0, rng.next_u64() >> rng.below(64)],
            details: if rng.chance(0.3) { details } else { Details::default() },
        }
    }

    #[test]
    fn games_read_back_whole_and_a_cut_one_is_refused() {
        let mut rng = Rng::new(1);
        for _ in 0..1000 {
            let (game, mut batch) = (some_game(&mut rng), Vec::new());
            encode(&game, &mut batch);
            let mut rest = &batch[..];
            let stored = decode(&mut rest).unwrap();
            assert_eq!(stored.incidents().unwrap_or_default(), game.details.incidents);
            assert_eq!(stored.to_record(), Ok(game));
            assert!(rest.is_empty());
            assert!(decode(&mut &batch[..rng.below(batch.len())]).is_err());
        }
    }
}
