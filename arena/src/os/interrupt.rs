use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::low_level;

use super::clock::Clock;

/// `timeout` and batch systems send a signal twice. A Ctrl-C this much later is a person's.
const ECHO_NANOS: u64 = 500_000_000;

static IS_INSTALLED: AtomicBool = AtomicBool::new(false);
/// How many calls of [`Interrupt::defer`] are under way.
static DEFERRALS: AtomicU32 = AtomicU32::new(0);
/// When the first signal came, or 0.
static FIRST_AT: AtomicU64 = AtomicU64::new(0);
static CTRL_CS: AtomicU32 = AtomicU32::new(0);

/// Ctrl-C, `kill` and a closed terminal. They end the process at once with status 130, except
/// inside [`Self::defer`].
pub struct Interrupt(());

impl Interrupt {
    pub fn install() -> io::Result<Self> {
        if !IS_INSTALLED.swap(true, SeqCst) {
            // `nohup` has asked for the run to outlast its terminal.
            let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
            for signal in [SIGINT, SIGTERM].into_iter().chain(hangup) {
                // SAFETY: `hear` only uses atomics, `clock_gettime` and `_exit`.
                unsafe { low_level::register(signal, move || hear(signal)) }?;
            }
            // Caught, a limit on file size is an error to explain rather than sudden death.
            signal_hook::flag::register(SIGXFSZ, Arc::<AtomicBool>::default())?;
        }
        Ok(Self(()))
    }

    /// Runs `work`, which learns of an interrupt from the function that it is given. From that
    /// interrupt on, only an insistent Ctrl-C ends the process. Calls may nest.
    pub fn defer<T>(&self, work: impl FnOnce(&dyn Fn() -> bool) -> T) -> T {
        DEFERRALS.fetch_add(1, SeqCst);
        let done = work(&|| FIRST_AT.load(SeqCst) != 0);
        DEFERRALS.fetch_sub(1, SeqCst);
        done
    }

    /// Runs `work` as if nothing deferred an interrupt. It must be safe to cut off at any point.
    pub fn allow<T>(&self, work: impl FnOnce() -> T) -> T {
        let deferrals = DEFERRALS.swap(0, SeqCst);
        let done = work();
        DEFERRALS.fetch_add(deferrals, SeqCst);
        done
    }
}

fn hear(signal: i32) {
    let now = Clock::Precise.now();
    let earlier_ctrl_cs = CTRL_CS.fetch_add(u32::from(signal == SIGINT), SeqCst);
    let ends = match FIRST_AT.compare_exchange(0, now, SeqCst, SeqCst) {
        Ok(_) => DEFERRALS.load(SeqCst) == 0,
        Err(first_at) => {
            signal == SIGINT && (earlier_ctrl_cs >= 2 || now.saturating_sub(first_at) > ECHO_NANOS)
        }
    };
    if ends {
        low_level::exit(130);
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
