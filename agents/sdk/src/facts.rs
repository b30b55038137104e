use std::ffi::CStr;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use crate::abi::{ArenaFacts, ArenaSetup, names};

/// What the game in play is like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameFacts {
    pub seats: usize,
    /// The lowest and the highest return. They are infinite if the game states none.
    pub bounds: [f64; 2],
    /// False for a game from outside, whose views are JSON.
    pub built_in: bool,
    /// Whether the seats see only a part of the position.
    pub hidden: bool,
    /// Whether the same moves can lead to different games.
    pub chance: bool,
    /// Whether seats ever move at once.
    pub simultaneous: bool,
    /// Whether the amount of a return matters, and not just who is ahead.
    pub amounts: bool,
    /// Whether there is a simulator.
    pub searchable: bool,
    options: String,
}

impl GameFacts {
    /// The game's options, read from a JSON object.
    ///
    /// # Errors
    ///
    /// If they are no `T`.
    pub fn options<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.options).context("the agent cannot read the game's options")
    }

    /// # Safety
    /// `setup` is as the host passed it.
    pub(crate) unsafe fn of(setup: &ArenaSetup) -> Self {
        // SAFETY: the host is lent, and the name goes with the type.
        let raw = unsafe {
            ((*setup.host).extension)(setup.host, names::FACTS.as_ptr())
                .cast::<ArenaFacts>()
                .as_ref()
        };
        let Some(raw) = raw else { return Self::of_earlier_host(setup.hidden) };
        Self {
            seats: raw.seats as usize,
            bounds: [raw.lowest_return, raw.highest_return],
            built_in: raw.built_in,
            hidden: raw.hidden,
            chance: raw.chance,
            simultaneous: raw.simultaneous,
            amounts: raw.amounts,
            searchable: raw.searchable,
            // SAFETY: the text lasts as long as the host.
            options: unsafe { CStr::from_ptr(raw.options) }.to_string_lossy().into_owned(),
        }
    }

    /// It has only built-in games.
    fn of_earlier_host(hidden: bool) -> Self {
        Self {
            seats: 2,
            bounds: [-1.0, 1.0],
            built_in: true,
            hidden,
            chance: hidden,
            simultaneous: false,
            amounts: false,
            searchable: true,
            options: "{}".into(),
        }
    }
}
