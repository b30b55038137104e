//! Keeps a referee and its agents on one core while they trade moves quickly.
//!
//! A round trip over a pipe is ten times as fast on one core as across two. That matters only to
//! agents that answer at once. One that thinks may have threads, so it gets every core back.

use std::cell::RefCell;
use std::fs::File;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use rustix::thread::{CpuSet, sched_getcpu};

use super::Child;
use super::cores::{allowed_cores, run_on};

/// Requests that follow each other within this time are quick.
const QUICK: Duration = Duration::from_millis(1);
/// This many quick requests running make a core worth claiming.
const STREAK: u32 = 32;

fn only(core: usize) -> CpuSet {
    let mut cores = CpuSet::new();
    cores.set(core);
    cores
}

/// A core that the calling thread runs on, and that no other referee on this machine claims.
struct Core {
    number: usize,
    /// A lock on the core's own folder needs no file of ours, and ends with its holder.
    _claim: File,
}

impl Core {
    fn claim() -> Option<Self> {
        let (allowed, here) = (allowed_cores(), sched_getcpu().min(CpuSet::MAX_CPU));
        let nearest_first = (here..CpuSet::MAX_CPU).chain(0..here);
        nearest_first.filter(|&number| allowed.is_set(number)).find_map(|number| {
            let claim = File::open(format!("/sys/devices/system/cpu/cpu{number}")).ok()?;
            claim.try_lock().ok()?;
            run_on(None, &only(number));
            Some(Self { number, _claim: claim })
        })
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        run_on(None, &allowed_cores());
    }
}

/// How fast one referee's requests come, to whichever agent.
struct Pace {
    last_request: Instant,
    streak: u32,
    /// Doubles whenever all cores are taken, so that asking again costs next to nothing.
    streak_needed: u32,
    core: Option<Core>,
}

impl Pace {
    fn note_request(&mut self, now: Instant) {
        let gap = now.saturating_duration_since(std::mem::replace(&mut self.last_request, now));
        self.streak = if gap < QUICK { self.streak.saturating_add(1) } else { 0 };
        if gap >= Placement::PATIENCE {
            self.core = None;
        } else if self.core.is_none() && self.streak >= self.streak_needed {
            self.core = Core::claim();
            self.streak = 0;
            self.streak_needed = if self.core.is_some() { STREAK } else { 2 * self.streak_needed };
        }
    }
}

thread_local! {
    static PACE: RefCell<Weak<RefCell<Pace>>> = const { RefCell::new(Weak::new()) };
}

/// Where one child runs. The thread's core is given up with its last placement.
pub struct Placement {
    pace: Rc<RefCell<Pace>>,
    core: Option<usize>,
}

impl Default for Placement {
    fn default() -> Self {
        let pace = PACE.with_borrow(Weak::upgrade).unwrap_or_else(|| {
            let last_request = Instant::now();
            Rc::new(Pace { last_request, streak: 0, streak_needed: STREAK, core: None }.into())
        });
        PACE.set(Rc::downgrade(&pace));
        Self { pace, core: None }
    }
}

impl Placement {
    /// A child that takes this long over a reply is thinking, or its core is busy.
    pub const PATIENCE: Duration = Duration::from_millis(10);

    /// Call it before each request to `child`.
    pub fn before_request(&mut self, child: &Child, now: Instant) {
        self.pace.borrow_mut().note_request(now);
        self.follow_referee(child);
    }

    /// Call it when a reply has taken [`Self::PATIENCE`].
    pub fn release(&mut self, child: &Child) {
        self.pace.borrow_mut().core = None;
        self.follow_referee(child);
    }

    /// Gives the calling thread all its cores back, while its children wait for another batch.
    pub fn rest() {
        if let Some(pace) = PACE.with_borrow(Weak::upgrade) {
            pace.borrow_mut().core = None;
        }
    }

    fn follow_referee(&mut self, child: &Child) {
        let core = self.pace.borrow().core.as_ref().map(|core| core.number);
        if std::mem::replace(&mut self.core, core) != core {
            let cores = core.map_or_else(allowed_cores, only);
            for thread in child.processes().flat_map(|process| process.threads) {
                run_on(Some(thread), &cores);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rustix::process::Pid;
    use rustix::thread::sched_getaffinity;

    use super::*;

    fn cores_of(child: &Child) -> CpuSet {
        sched_getaffinity(Pid::from_raw(child.id().cast_signed())).unwrap()
    }

    #[test]
    fn quick_requests_share_a_core_of_their_own_until_a_slow_one() {
        let mut sleep = std::process::Command::new("sleep");
        sleep.arg("30");
        let (child, mut placement) = (Child::spawn(sleep).unwrap(), Placement::default());
        let now = Instant::now();
        placement.before_request(&child, now);
        assert_eq!(cores_of(&child), allowed_cores());
        (0..STREAK).for_each(|_| placement.before_request(&child, now));
        let Some(core) = placement.core else {
            assert!(std::env::var_os("ARENA_NO_SKIPS").is_none(), "every core is claimed");
            return eprintln!("skipped: other runs have claimed every core");
        };
        assert_eq!([cores_of(&child), sched_getaffinity(None).unwrap()], [only(core); 2]);
        let rival = std::thread::spawn(|| Core::claim().map(|core| core.number));
        assert_ne!(rival.join().unwrap(), Some(core));
        placement.before_request(&child, now + Placement::PATIENCE);
        assert_eq!([cores_of(&child), sched_getaffinity(None).unwrap()], [allowed_cores(); 2]);
    }
}
