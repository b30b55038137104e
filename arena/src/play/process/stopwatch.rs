//! Times one step of an agent, leaving out the time in which the machine held it up.
//!
//! While the referee waits, it looks at the agent now and then. Time counts as withheld if the
//! agent wanted a core and used none, or if the referee itself woke late. Sleep is the agent's own.

use std::time::{Duration, Instant};

use crate::os::Activity;

/// The kernel adds up processor time at each tick, so less than this is no sign of anything.
const TICK: Duration = Duration::from_millis(10);
/// The referee looks at the clock at least this often while it runs the simulator for an agent.
const LONGEST_WORK: Duration = Duration::from_millis(100);
/// How often a step that takes all its time is looked at.
const LOOKS: u32 = 32;
/// A hold-up that ends between two looks goes unseen, and would count as the agent's own time.
const MAX_INTERVAL: Duration = Duration::from_millis(40);
/// The wait for an agent that is stopped or never gets a core: this, and twice its limit.
const MAX_WAIT: Duration = Duration::from_secs(5);

pub struct Stopwatch {
    began: Instant,
    limit: Option<Duration>,
    /// When the referee was last awake, and how long it then meant to sleep.
    awake: (Instant, Duration),
    /// The referee's own lateness, in all and since the last look.
    overslept: Duration,
    overslept_lately: Duration,
    /// When the agent was last looked at, and its processor time until then.
    looked: (Instant, Option<Duration>),
    /// Processor time that the next look may turn out to need.
    spare: Duration,
    withheld: Duration,
    processor_time: Duration,
}

impl Stopwatch {
    pub fn start(now: Instant, limit: Option<Duration>) -> Self {
        let zero = Duration::ZERO;
        Self {
            began: now,
            limit,
            awake: (now, zero),
            overslept: zero,
            overslept_lately: zero,
            looked: (now, None),
            spare: zero,
            withheld: zero,
            processor_time: zero,
        }
    }

    /// Call it whenever the referee wakes. `activity` is asked only when a look is due.
    pub fn update(&mut self, now: Instant, activity: impl FnOnce() -> Activity) {
        let (last_awake, sleep) = std::mem::replace(&mut self.awake, (now, Duration::ZERO));
        let overslept = (now - last_awake).saturating_sub(sleep + TICK / 10);
        self.overslept += overslept;
        self.overslept_lately += overslept;
        if now - self.looked.0 >= self.interval() || self.is_past_limit() {
            self.look(now, activity());
        }
    }

    /// Call it before [`Self::update`] when the referee has worked for the agent, on its clock.
    pub fn allow_for_work(&mut self) {
        self.awake.1 = LONGEST_WORK;
    }

    /// How long the referee should now sleep at most. `None` if the time is up.
    pub fn next_sleep(&mut self) -> Option<Duration> {
        let until_look = self.interval().saturating_sub(self.awake.0 - self.looked.0);
        self.awake.1 = self.time_left()?.min(until_look);
        Some(self.awake.1)
    }

    /// `None` if the time is up.
    pub fn time_left(&self) -> Option<Duration> {
        let Some(limit) = self.limit else { return Some(Duration::MAX) };
        limit.saturating_add(self.held_up().min(self.max_wait())).checked_sub(self.elapsed())
    }

    pub fn elapsed(&self) -> Duration {
        self.awake.0 - self.began
    }

    pub fn held_up(&self) -> Duration {
        self.withheld.saturating_sub(TICK)
    }

    /// Whether the wait ended before the agent had had its time.
    pub fn gave_up(&self) -> bool {
        self.held_up() > self.max_wait()
    }

    pub fn processor_time(&self) -> Duration {
        self.processor_time
    }

    fn is_past_limit(&self) -> bool {
        self.time_left().is_none()
    }

    fn max_wait(&self) -> Duration {
        self.limit.unwrap_or_default().saturating_mul(2).saturating_add(MAX_WAIT + self.overslept)
    }

    /// The first look comes soon, as processor time is counted from it.
    fn interval(&self) -> Duration {
        match self.looked.1 {
            None => TICK,
            Some(_) => (self.limit.unwrap_or(Duration::MAX) / LOOKS).clamp(TICK, MAX_INTERVAL),
        }
    }

    fn look(&mut self, now: Instant, Activity { processor_time, wants_a_core }: Activity) {
        let (then, before) = std::mem::replace(&mut self.looked, (now, Some(processor_time)));
        let overslept = std::mem::take(&mut self.overslept_lately);
        let wanted = if wants_a_core { now - then } else { overslept };
        let used = before.map_or(wanted.saturating_sub(overslept), |before| {
            processor_time.saturating_sub(before)
        });
        self.processor_time += used;
        self.withheld += wanted.saturating_sub(used + self.spare);
        self.spare = (used + self.spare).saturating_sub(wanted).min(TICK);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_millis(150);

    /// The milliseconds until the time is up, for an agent that gets `cores` while it is awake, and
    /// a machine that is paused for `pause` milliseconds in the third wait.
    fn runs_out(wants_a_core: bool, cores: f64, pause: u64) -> (u128, bool) {
        let (mut now, mut processor_time) = (Instant::now(), Duration::from_secs(7));
        let mut watch = Stopwatch::start(now, Some(LIMIT));
        for wait in 1.. {
            let Some(sleep) = watch.next_sleep() else { break };
            let sleep = sleep + Duration::from_micros(50);
            processor_time += sleep.mul_f64(cores);
            now += sleep + Duration::from_millis(if wait == 3 { pause } else { 0 });
            watch.update(now, || Activity { processor_time, wants_a_core });
        }
        (watch.elapsed().as_millis(), watch.gave_up())
    }

    #[test]
    fn sleeping_and_spinning_count_in_full() {
        for (wants_a_core, cores) in [(false, 0.0), (true, 1.0), (true, 8.0)] {
            assert_eq!(runs_out(wants_a_core, cores, 0), (150, false));
        }
    }

    #[test]
    fn a_pause_of_any_length_does_not_count() {
        for (wants_a_core, cores) in [(false, 0.0), (true, 1.0), (true, 8.0)] {
            let (elapsed, gave_up) = runs_out(wants_a_core, cores, 60_000);
            assert!((60_050..=60_150).contains(&elapsed) && !gave_up, "{cores}: {elapsed}");
        }
    }

    #[test]
    fn a_starved_agent_is_waited_for_but_not_for_ever() {
        let (elapsed, gave_up) = runs_out(true, 0.2, 0);
        assert!((600..=750).contains(&elapsed) && !gave_up, "{elapsed}");
        assert_eq!(runs_out(true, 0.0, 0), (5450, true));
    }
}
