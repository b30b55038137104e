//! A game under its options.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::failure::{FAIL, fail, guarded};
use super::text::terminated;
use crate::Game;
use crate::abi::{self, ArenaGameFacts, ArenaGameSetup};

pub(super) struct Rules<G: Game> {
    pub(super) options: G::Options,
    pub(super) seats: usize,
    /// What the facts point to.
    texts: Vec<CString>,
    seat_names: Vec<*const c_char>,
}

impl<G: Game> Rules<G> {
    fn keep(&mut self, text: Option<&String>) -> *const c_char {
        let Some(text) = text else { return ptr::null() };
        self.texts.push(terminated(text));
        self.texts[self.texts.len() - 1].as_ptr()
    }
}

pub(super) fn defaults<G: Game>() -> Value {
    let defaults = serde_json::to_value(G::Options::default()).ok();
    defaults.filter(Value::is_object).unwrap_or_else(|| Map::new().into())
}

/// Lays the options over the defaults one at a time, so that an error names its option.
fn read_options<G: Game>(json: &[u8]) -> Result<G::Options, String> {
    let given: Map<String, Value> = serde_json::from_slice(json).map_err(|why| why.to_string())?;
    let (mut merged, mut options) = (defaults::<G>(), G::Options::default());
    for (name, value) in given {
        merged[&name] = value;
        options = G::Options::deserialize(&merged)
            .map_err(|why| format!("the option `{name}`: {why}"))?;
    }
    Ok(options)
}

fn describe<G: Game>(json: &[u8], told: &mut ArenaGameFacts) -> Result<Box<Rules<G>>, String> {
    let options = read_options::<G>(json)?;
    let facts = G::facts(&options)?;
    let (seats, names) = (facts.seats, facts.seat_names.len());
    if names != 0 && names != seats {
        return Err(format!("it has {seats} seats and {names} names for them. Name each seat"));
    }
    let mut rules = Box::new(Rules { options, seats, texts: Vec::new(), seat_names: Vec::new() });
    let flags = [
        (facts.hidden, abi::ARENA_GAME_HIDDEN),
        (facts.bounds.is_some(), abi::ARENA_GAME_BOUNDED),
        (facts.chance, abi::ARENA_GAME_CHANCE),
        (facts.simultaneous, abi::ARENA_GAME_SIMULTANEOUS),
    ];
    told.flags = flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum();
    told.seats = u32::try_from(seats).unwrap_or(u32::MAX);
    (told.lowest, told.highest) = facts.bounds.unwrap_or_default();
    told.title = rules.keep(facts.title.as_ref());
    told.about = rules.keep(facts.about.as_ref());
    if names != 0 {
        rules.seat_names = facts.seat_names.iter().map(|name| rules.keep(Some(name))).collect();
        told.seat_names = rules.seat_names.as_ptr();
    }
    Ok(rules)
}

pub(super) unsafe extern "C" fn open<G: Game>(
    setup: *const ArenaGameSetup,
    facts: *mut ArenaGameFacts,
) -> *mut c_void {
    // SAFETY: the host lends both structs and the text for the call.
    let (setup, options, facts) =
        unsafe { (&*setup, CStr::from_ptr((*setup).options), &mut *facts) };
    FAIL.get_or_init(|| setup.fail);
    guarded(|| match describe::<G>(options.to_bytes(), facts) {
        Ok(rules) => Box::into_raw(rules).cast(),
        Err(reason) => fail(&reason),
    })
}

pub(super) unsafe extern "C" fn close<G: Game>(rules: *mut c_void) {
    // SAFETY: `open` made it, and the host closes it once.
    guarded(|| drop(unsafe { Box::from_raw(rules.cast::<Rules<G>>()) }));
}
