//! What a referee and a library's host say to each other: postcard, in frames that follow their length.
//!
//! Both are the same build of the arena, so the format has no version.

use std::borrow::Cow;
use std::time::Duration;

use arena_sdk::Series;
use serde::{Deserialize, Serialize, Serializer};

use crate::play::Launch;
use crate::play::player::library::Description;
use crate::play::player::search::{Call, Told};
use crate::play::player::{Mode, Reply};
use crate::store::record::Ending;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Request<'a> {
    Describe(#[serde(with = "as_json")] Box<Launch>),
    Open(#[serde(with = "as_json")] Box<Launch>),
    Start {
        seat: usize,
        seed: u64,
        mode: Mode,
        position: &'a str,
    },
    Turn {
        sight: Sight<'a>,
        #[serde(with = "as_words")]
        legal: Cow<'a, [u32]>,
        limit: Option<Duration>,
        increment: Option<Duration>,
    },
    End {
        sight: Sight<'a>,
        reward: i32,
        value: f64,
        ending: Ending,
    },
    Explain,
    Series,
    Save,
    /// The answer to [`Answer::Call`].
    Told(Told),
}

/// All that a seat learns of the position.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight<'a> {
    pub seat: usize,
    #[serde(serialize_with = "in_one_piece")]
    pub view: &'a [u8],
    /// The moves since the last request.
    pub new_moves: Cow<'a, [u32]>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Description(#[serde(with = "as_json")] Description),
    Opened {
        saves: bool,
        needs_view: bool,
    },
    Done,
    Trained,
    Reply(Reply),
    Explanation(Option<String>),
    Series(#[serde(with = "as_json")] Vec<Series>),
    Failed(String),
    /// These two come before the answer itself.
    Warning(String),
    Call(Call),
}

impl<'a> Request<'a> {
    pub fn to_frame(&self) -> Vec<u8> {
        to_frame(self)
    }

    pub fn read(frame: &'a [u8]) -> Option<Self> {
        read(frame)
    }
}

impl Answer {
    pub fn to_frame(&self) -> Vec<u8> {
        to_frame(self)
    }

    /// The library can write anything here.
    pub fn read(frame: &[u8]) -> Option<Self> {
        read(frame)
    }
}

/// What cannot be written leaves an empty frame, which its reader refuses.
fn to_frame(message: &impl Serialize) -> Vec<u8> {
    let mut frame = Vec::with_capacity(1024);
    frame.extend([0; 4]);
    let mut frame = postcard::to_extend(message, frame).unwrap_or_else(|_| vec![0; 4]);
    let length = frame.len() as u32 - 4;
    frame[..4].copy_from_slice(&length.to_le_bytes());
    frame
}

fn read<'a, T: Deserialize<'a>>(frame: &'a [u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(frame).ok()?;
    rest.is_empty().then_some(message)
}

fn in_one_piece<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_bytes(bytes)
}

/// Quicker than a number at a time, for the long list of every turn.
mod as_words {
    use std::borrow::Cow;

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(codes: &[u32], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(
            codes.iter().map(|code| code.to_le_bytes()).collect::<Vec<_>>().as_flattened(),
        )
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Cow<'static, [u32]>, D::Error> {
        let (words, _) = <&[u8]>::deserialize(from)?.as_chunks();
        Ok(words.iter().copied().map(u32::from_le_bytes).collect())
    }
}

/// For what holds JSON values, which postcard cannot read.
mod as_json {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&serde_json::to_string(value).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
        from: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(<&str>::deserialize(from)?).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::play::player::Evaluation;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_turn_arrives_as_it_left(
            seat in 0..16_usize,
            view in vec(any::<u8>(), 0..40),
            new_moves in vec(any::<u32>(), 0..9),
            legal in vec(any::<u32>(), 1..9),
            limit in any::<Option<u32>>(),
        ) {
            let limit = limit.map(|micros| Duration::from_micros(micros.into()));
            let sight = Sight { seat, view: &view, new_moves: new_moves.into() };
            let turn = Request::Turn { sight, legal: legal.into(), limit, increment: None };
            let frame = turn.to_frame();
            prop_assert_eq!(Request::read(&frame[4..]), Some(turn));
        }

        #[test]
        fn a_move_is_read_only_at_its_exact_length(code: u32, score: i32, length in 0..20_usize) {
            let evaluation = Some(Evaluation { score, depth: 3 });
            let answer = Answer::Reply(Reply::Move { code, evaluation });
            let mut frame = answer.to_frame().split_off(4);
            let is_exact = length == frame.len();
            frame.resize(length, 0);
            prop_assert_eq!(Answer::read(&frame), is_exact.then_some(answer));
        }
    }
}
