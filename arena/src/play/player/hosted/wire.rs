//! What a referee and a library's host say to each other, in frames that follow their length.
//!
//! Both are the same build of the arena, so the format has no version. The messages of every move
//! are binary, and the rare ones are JSON.

use std::time::Duration;

use arena_games::Seat;
use arena_sdk::Series;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::play::Launch;
use crate::play::player::library::Description;
use crate::play::player::{Evaluation, Mode, Reply, TurnTime};
use crate::store::record::Ending;

const JSON: u8 = 0;
const MOVE: u8 = 1;
const END: u8 = 2;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Describe(Box<Launch>),
    Open(Box<Launch>),
    Start {
        seat: usize,
        seed: u64,
        mode: Mode,
        position: String,
    },
    Explain,
    Series,
    Save,
    #[serde(skip)]
    Turn {
        sight: Sight,
        legal: Vec<u32>,
        time: TurnTime,
    },
    #[serde(skip)]
    End {
        sight: Sight,
        reward: i32,
        ending: Ending,
    },
}

/// All that a seat learns of the position.
#[derive(Debug, PartialEq)]
pub struct Sight {
    pub seat: Seat,
    pub view: Vec<u8>,
    /// The moves since the last request.
    pub new_moves: Vec<u32>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Description(Description),
    Opened {
        saves: bool,
    },
    Done,
    Trained,
    Reply(Reply),
    Explanation(Option<String>),
    Series(Vec<Series>),
    Failed(String),
    /// Comes before the answer itself.
    Warning(String),
}

impl Request {
    pub fn to_frame(&self) -> Vec<u8> {
        match self {
            Self::Turn { sight, legal, time } => {
                let frame = Frame::new(MOVE).sight(sight).codes(legal);
                frame.time(time.limit).time(time.increment).finish()
            }
            Self::End { sight, reward, ending } => {
                Frame::new(END).sight(sight).word(reward.cast_unsigned()).json(ending).finish()
            }
            rare => Frame::new(JSON).json(rare).finish(),
        }
    }

    pub fn read(frame: &[u8]) -> Option<Self> {
        let (&kind, rest) = frame.split_first()?;
        let mut fields = Fields(rest);
        match kind {
            MOVE => {
                let (sight, legal) = (fields.sight()?, fields.codes()?);
                let (limit, increment) = (fields.time()?, fields.time()?);
                let time = TurnTime { limit, increment, ..TurnTime::default() };
                Some(Self::Turn { sight, legal, time })
            }
            END => {
                let (sight, reward) = (fields.sight()?, fields.word()?.cast_signed());
                Some(Self::End { sight, reward, ending: fields.json()? })
            }
            _ => fields.json(),
        }
    }
}

impl Answer {
    pub fn to_frame(&self) -> Vec<u8> {
        match *self {
            Self::Reply(Reply::Move { code, evaluation }) => {
                let (score, depth) = evaluation.map_or((0, 0), |found| (found.score, found.depth));
                Frame::new(MOVE).word(code).word(score.cast_unsigned()).word(depth).finish()
            }
            _ => Frame::new(JSON).json(self).finish(),
        }
    }

    /// The library can write anything here.
    pub fn read(frame: &[u8]) -> Option<Self> {
        let (&kind, rest) = frame.split_first()?;
        let mut fields = Fields(rest);
        match kind {
            MOVE => {
                let (code, score) = (fields.word()?, fields.word()?.cast_signed());
                let evaluation = Evaluation { score, depth: fields.word()? };
                let evaluation = (evaluation.depth > 0).then_some(evaluation);
                fields.0.is_empty().then_some(Self::Reply(Reply::Move { code, evaluation }))
            }
            JSON => fields.json(),
            _ => None,
        }
    }
}

struct Frame(Vec<u8>);

impl Frame {
    fn new(kind: u8) -> Self {
        let mut bytes = Vec::with_capacity(256);
        bytes.extend([0, 0, 0, 0, kind]);
        Self(bytes)
    }

    fn raw(mut self, bytes: &[u8]) -> Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn word(self, word: u32) -> Self {
        self.raw(&word.to_le_bytes())
    }

    fn codes(self, codes: &[u32]) -> Self {
        codes.iter().copied().fold(self.word(codes.len() as u32), Self::word)
    }

    fn time(self, time: Option<Duration>) -> Self {
        self.raw(&time.map_or(u64::MAX, |time| time.as_micros() as u64).to_le_bytes())
    }

    fn sight(self, Sight { seat, view, new_moves }: &Sight) -> Self {
        self.word(*seat as u32).word(view.len() as u32).raw(view).codes(new_moves)
    }

    /// The last field. What JSON cannot hold leaves a frame that its reader refuses.
    fn json(mut self, value: &impl Serialize) -> Self {
        let _ = serde_json::to_writer(&mut self.0, value);
        self
    }

    fn finish(mut self) -> Vec<u8> {
        let length = self.0.len() as u32 - 4;
        self.0[..4].copy_from_slice(&length.to_le_bytes());
        self.0
    }
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn codes(&mut self) -> Option<Vec<u32>> {
        let length = 4 * self.word()? as usize;
        let (words, _) = self.0.split_off(..length)?.as_chunks();
        Some(words.iter().copied().map(u32::from_le_bytes).collect())
    }

    fn time(&mut self) -> Option<Option<Duration>> {
        let micros = u64::from_le_bytes(self.array()?);
        Some((micros != u64::MAX).then(|| Duration::from_micros(micros)))
    }

    fn sight(&mut self) -> Option<Sight> {
        let (seat, length) = (Seat::from_index(self.word()? as usize), self.word()? as usize);
        Some(Sight { seat, view: self.0.split_off(..length)?.to_vec(), new_moves: self.codes()? })
    }

    fn json<T: DeserializeOwned>(self) -> Option<T> {
        serde_json::from_slice(self.0).ok()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_turn_arrives_as_it_left(
            view in vec(any::<u8>(), 0..40),
            new_moves in vec(any::<u32>(), 0..9),
            legal in vec(any::<u32>(), 1..9),
            limit in any::<Option<u32>>(),
        ) {
            let limit = limit.map(|micros| Duration::from_micros(micros.into()));
            let (seat, time) = (Seat::Second, TurnTime { limit, ..TurnTime::default() });
            let turn = Request::Turn { sight: Sight { seat, view, new_moves }, legal, time };
            prop_assert_eq!(Request::read(&turn.to_frame()[4..]), Some(turn));
        }

        #[test]
        fn a_move_is_read_only_at_its_exact_length(code: u32, score: i32, length in 0..20_usize) {
            let evaluation = Some(Evaluation { score, depth: 3 });
            let answer = Answer::Reply(Reply::Move { code, evaluation });
            let mut frame = answer.to_frame().split_off(4);
            frame.resize(length, 0);
            prop_assert_eq!(Answer::read(&frame), (length == 13).then_some(answer));
        }
    }
}
