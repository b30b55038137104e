//! The ABI's calls, turned into an [`Agent`]'s methods. The host upholds each one's contract.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::ptr;

use anyhow::{Context, Result};
use arena_games::{MoveCode, Rng, Seat};

use super::{panics, settings};
use crate::abi::{
    self, ARENA_OK, ArenaEnd, ArenaHost, ArenaReply, ArenaResult, ArenaSetup, ArenaStart, ArenaTurn,
};
use crate::host::c_text;
use crate::turn::{Origin, lent};
use crate::{Agent, End, GameFacts, Host, Resign, Setup, Start, Turn};

struct Instance<A> {
    agent: A,
    raw_host: *const ArenaHost,
    host: Host,
    origin: Origin,
    rngs: [Rng; abi::ARENA_MAX_SEATS],
    state_dir: Option<PathBuf>,
    /// The text last lent to the host.
    text: CString,
}

#[cold]
unsafe fn fail(host: *const ArenaHost, error: &anyhow::Error) -> ArenaResult {
    // SAFETY: the host is lent, and copies the text.
    unsafe { ((*host).fail)(host, c_text(&format!("{error:#}")).as_ptr()) }
}

/// Runs `call` on the agent behind a handle, and reports its error or panic.
#[inline]
unsafe fn guarded<A>(
    handle: *mut c_void,
    call: impl FnOnce(&mut Instance<A>) -> Result<ArenaResult>,
) -> ArenaResult {
    // SAFETY: the handle came from `create`, and the host makes one call at a time.
    let instance = unsafe { &mut *handle.cast::<Instance<A>>() };
    let host = instance.raw_host;
    // SAFETY: the host is lent until `destroy`.
    panics::catch(|| call(instance)).unwrap_or_else(|error| unsafe { fail(host, &error) })
}

unsafe fn text<'a>(text: *const c_char) -> Result<&'a str> {
    // SAFETY: the host passes text that ends with a NUL.
    Ok(unsafe { CStr::from_ptr(text) }.to_str()?)
}

pub(super) unsafe extern "C" fn create<A: Agent>(
    raw: *const ArenaSetup,
    handle: *mut *mut c_void,
) -> ArenaResult {
    // SAFETY: the setup lasts for the call, and the loan ends with the agent or this failure.
    let (raw, host) = unsafe { (&*raw, Host::new((*raw).host)) };
    let created = panics::catch(|| {
        // SAFETY: the setup's text lasts for the call.
        let (game, game_spec, params, state_dir) = unsafe {
            let state_dir = (!raw.state_dir.is_null()).then(|| text(raw.state_dir)).transpose()?;
            (text(raw.game)?, text(raw.game_spec)?, text(raw.params)?, state_dir.map(Path::new))
        };
        // SAFETY: the setup is the host's.
        let facts = unsafe { GameFacts::of(raw) };
        let setup = Setup { host: host.clone(), game, game_spec, state_dir, facts };
        Ok(Instance {
            agent: A::new(settings::read(params)?, &setup)?,
            raw_host: raw.host,
            host: host.clone(),
            origin: Origin { game_spec: game_spec.to_owned(), position: String::new() },
            rngs: std::array::from_fn(|_| Rng::new(0)),
            state_dir: state_dir.map(Path::to_owned),
            text: CString::default(),
        })
    });
    match created {
        Ok(instance) => {
            // SAFETY: the host passes a place for the handle.
            unsafe { *handle = Box::into_raw(Box::new(instance)).cast() };
            ARENA_OK
        }
        Err(error) => {
            host.end_loan();
            // SAFETY: the host is valid for the call.
            unsafe { fail(raw.host, &error) }
        }
    }
}

pub(super) unsafe extern "C" fn destroy<A: Agent>(handle: *mut c_void) {
    // SAFETY: the handle came from `create`, and is not used again.
    let Instance { agent, host, .. } = *unsafe { Box::from_raw(handle.cast::<Instance<A>>()) };
    let dropped = panics::catch(|| {
        drop(agent);
        Ok(())
    });
    if let Err(error) = dropped {
        host.log(&error.to_string());
    }
    host.end_loan();
}

pub(super) unsafe extern "C" fn start<A: Agent>(
    handle: *mut c_void,
    raw: *const ArenaStart,
) -> ArenaResult {
    // SAFETY: the struct and its text last for the call.
    let (raw, position) = unsafe { (&*raw, lent((*raw).position.cast(), (*raw).position_length)) };
    let start = Start {
        seat: Seat::from_index(raw.seat as usize),
        seat_index: raw.seat as usize,
        seed: raw.seed,
        learn: raw.flags & abi::ARENA_LEARN != 0,
        training: raw.flags & abi::ARENA_TRAINING != 0,
        both_seats: raw.flags & abi::ARENA_BOTH_SEATS != 0,
        explain: raw.flags & abi::ARENA_EXPLAIN != 0,
    };
    let call = |instance: &mut Instance<A>| {
        instance.rngs[start.seat_index % abi::ARENA_MAX_SEATS] = Rng::new(start.seed);
        instance.origin.position.clear();
        if !position.is_empty() {
            instance.origin.position.push_str(str::from_utf8(position)?);
        }
        instance.agent.start(&start).map(|()| ARENA_OK)
    };
    // SAFETY: the handle is the host's.
    unsafe { guarded(handle, call) }
}

pub(super) unsafe extern "C" fn choose<A: Agent>(
    handle: *mut c_void,
    raw: *const ArenaTurn,
    reply: *mut ArenaReply,
) -> ArenaResult {
    // SAFETY: both last for the call.
    let (raw, reply) = unsafe { (&*raw, &mut *reply) };
    let call = |Instance { agent, raw_host, origin, rngs, .. }: &mut Instance<A>| {
        let rng = &mut rngs[raw.seat as usize % abi::ARENA_MAX_SEATS];
        let mut turn = Turn { raw, reply, host: *raw_host, origin, rng, game: PhantomData };
        match agent.choose(&mut turn) {
            Ok(mv) => turn.reply.choice = mv.code(),
            Err(error) if error.is::<Resign>() => return Ok(abi::ARENA_RESIGN),
            Err(error) => return Err(error),
        }
        Ok(ARENA_OK)
    };
    // SAFETY: the handle is the host's.
    unsafe { guarded(handle, call) }
}

pub(super) unsafe extern "C" fn end<A: Agent>(
    handle: *mut c_void,
    raw: *const ArenaEnd,
) -> ArenaResult {
    let widened;
    // SAFETY: the struct lasts for the call, and starts with its size.
    let raw = unsafe {
        if (*raw).size >= size_of::<ArenaEnd>() {
            &*raw
        } else {
            widened = with_value(raw);
            &widened
        }
    };
    let call = |Instance { agent, origin, .. }: &mut Instance<A>| {
        agent.end(&End { raw, origin, game: PhantomData })?;
        Ok(if agent.has_finished_training() { abi::ARENA_TRAINED } else { ARENA_OK })
    };
    // SAFETY: the handle is the host's.
    unsafe { guarded(handle, call) }
}

/// An earlier host's struct ends before `value`.
#[cold]
unsafe fn with_value(raw: *const ArenaEnd) -> ArenaEnd {
    // SAFETY: zeros are valid in every field, and `raw` has fewer bytes than the struct.
    unsafe {
        let mut whole: ArenaEnd = std::mem::zeroed();
        ptr::copy_nonoverlapping(raw.cast::<u8>(), (&raw mut whole).cast(), (*raw).size);
        ArenaEnd { value: whole.reward.into(), ..whole }
    }
}

pub(super) unsafe extern "C" fn save<A: Agent>(handle: *mut c_void) -> ArenaResult {
    let call = |Instance { agent, state_dir, .. }: &mut Instance<A>| {
        agent.save(state_dir.as_deref().context("there is no state folder")?).map(|()| ARENA_OK)
    };
    // SAFETY: the handle is the host's.
    unsafe { guarded(handle, call) }
}

/// Lends the host the text that `ask` gives. A panic costs only the text, and is logged.
unsafe fn lend_text<A>(
    handle: *mut c_void,
    ask: impl FnOnce(&mut A) -> Result<Option<String>>,
) -> *const c_char {
    // SAFETY: the handle came from `create`, and the host makes one call at a time.
    let instance = unsafe { &mut *handle.cast::<Instance<A>>() };
    match panics::catch(|| ask(&mut instance.agent)) {
        Ok(Some(text)) => {
            instance.text = c_text(&text);
            return instance.text.as_ptr();
        }
        Ok(None) => {}
        Err(error) => instance.host.log(&error.to_string()),
    }
    ptr::null()
}

pub(super) unsafe extern "C" fn explain<A: Agent>(handle: *mut c_void) -> *const c_char {
    // SAFETY: the handle is the host's.
    unsafe { lend_text(handle, |agent: &mut A| Ok(agent.explain())) }
}

pub(super) unsafe extern "C" fn series<A: Agent>(handle: *mut c_void) -> *const c_char {
    // SAFETY: the handle is the host's.
    unsafe { lend_text(handle, |agent: &mut A| Ok(Some(serde_json::to_string(&agent.series())?))) }
}

pub(super) unsafe extern "C" fn command<A: Agent>(
    argc: c_int,
    argv: *const *const c_char,
) -> c_int {
    let status = panics::catch(|| {
        // SAFETY: the host passes `argc` texts.
        let args = unsafe { lent(argv, argc as usize).iter().map(|&arg| text(arg)) };
        A::command(&args.map(|arg| arg.map(str::to_owned)).collect::<Result<Vec<_>>>()?)
    });
    status.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            2
        },
        c_int::from,
    )
}
