//! All of a game's randomness: its deal, its opening and the agents' seeds.
//!
//! A stored match is resumed by dealing on, so these streams never change between releases.

use std::path::PathBuf;

use anyhow::Result;
use arena_games::{GameSpec, Rng};
use serde::{Deserialize, Serialize};

use crate::config::settings::{MAX_SEATS, Opening, Seed};
use crate::play::Game;
use crate::play::rules::{Next, State};

/// Random moves may end a game by chance, so a line is tried this often.
const TRIES_FOR_AN_OPENING: usize = 1000;

/// A source of randomness for one purpose, from which no other can be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stream([u8; 32]);

impl Stream {
    pub fn new(seed: &Seed, game: &GameSpec) -> Self {
        Self(blake3::derive_key("arena tournament seed 1", seed.0.as_bytes())).branch(&game.brief())
    }

    pub fn branch(&self, purpose: &str) -> Self {
        Self(blake3::keyed_hash(&self.0, purpose.as_bytes()).into())
    }

    pub fn rng(&self, number: u64) -> Rng {
        Rng::from_key(blake3::keyed_hash(&self.0, &number.to_le_bytes()).into())
    }

    /// What [`Dealer::agent_seed`] starts from for the agent of this name.
    pub fn agent_key(&self, name: &str) -> u64 {
        self.branch("agents").branch(name).rng(0).next_u64()
    }
}

/// How the games of a match start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deals {
    pub stream: Stream,
    pub lines: Lines,
    /// The games that share a deal: a pair, a table's trial, or 1.
    pub games_per_deal: u64,
    /// As in [`Openings::repeat`](crate::config::settings::Openings::repeat).
    pub repeat: Option<u64>,
    /// The line of a book that it starts with.
    pub first_opening: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lines {
    None,
    RandomMoves(usize),
    /// A JSON list of openings, in the order of play.
    Book(PathBuf),
}

impl Deals {
    /// The number of a game's deal.
    #[inline]
    pub fn deal_number(&self, game: u64) -> u64 {
        if self.games_per_deal == 2 { game / 2 } else { game / self.games_per_deal }
    }

    /// How many games running have the same opening.
    pub fn games_per_opening(&self) -> u64 {
        self.games_per_deal.saturating_mul(self.repeat.unwrap_or(1))
    }
}

pub struct Dealer<'a> {
    deals: &'a Deals,
    book: &'a [Opening],
    stream: Stream,
    /// Whether games start from a random position or seed.
    is_dealt: bool,
    scratch: State,
}

impl<'a> Dealer<'a> {
    /// `book` is the content of [`Lines::Book`].
    pub fn new(game: &Game, deals: &'a Deals, book: &'a [Opening]) -> Result<Self> {
        let (stream, scratch) = (deals.stream.branch("deals"), State::new(game, "")?);
        let is_dealt = !scratch.deal(&mut Rng::new(0)).is_empty();
        Ok(Self { deals, book, stream, is_dealt, scratch })
    }

    /// Whether every game starts from the usual position.
    pub fn is_idle(&self) -> bool {
        self.deals.lines == Lines::None && !self.is_dealt
    }

    /// Where game number `game` starts. A line of random moves falls short only if every try
    /// ended the game.
    pub fn opening(&mut self, game: u64) -> Result<Opening> {
        let number = game / self.deals.games_per_opening();
        let plies = match self.deals.lines {
            Lines::Book(_) => {
                let line = (self.deals.first_opening + number) % self.book.len() as u64;
                return Ok(self.book[line as usize].clone());
            }
            Lines::RandomMoves(plies) => plies,
            Lines::None => 0,
        };
        let mut rng = self.stream.rng(number);
        let position = self.scratch.deal(&mut rng);
        let mut moves = Vec::new();
        for _ in 0..TRIES_FOR_AN_OPENING {
            if moves.len() == plies {
                break;
            }
            moves = self.random_line(&position, plies, &mut rng)?;
        }
        Ok(Opening { position, moves })
    }

    /// Up to `plies` random moves, stopping before one that ends the game.
    fn random_line(&mut self, position: &str, plies: usize, rng: &mut Rng) -> Result<Vec<u32>> {
        self.scratch.restart(position)?;
        let mut moves = Vec::new();
        while moves.len() < plies && self.scratch.to_move().is_some() {
            let code = rng.pick(&self.scratch.legal_moves());
            moves.extend((self.scratch.play(code)? != Next::Over).then_some(code));
        }
        Ok(moves)
    }

    /// An agent's seed for one game: SplitMix64 of its key, the deal's number and its seat.
    #[inline]
    pub fn agent_seed(key: u64, deal: u64, seat: usize, seats: usize) -> u64 {
        let step = deal * if seats == 2 { 2 } else { MAX_SEATS as u64 } + seat as u64;
        let mut mixed = key.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }
}
