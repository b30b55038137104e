//! A league of correct and buggy agents under kills, pauses, low limits and a moved folder.
//!
//! `ARENA_SOAK_FAULTS` sets the length, and `ARENA_SOAK_SEED` the games and the order of the faults.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use arena_games::Rng;
use rustix::process::{Resource, Rlimit, Signal, prlimit};
use serde_json::{Value, json};

use super::live::{Live, Member, pause, stored};
use super::{aimed, assert_same, games, league, library, notes, without};
use crate::outside::Form::{BareScript, Script};
use crate::outside::{forfeits, matches, rogue, run, with};
use crate::support::Folder;

const CLOCK_MILLISECONDS: u64 = 250;
/// An agent that is killed eight times in one game is taken to kill itself.
const MAX_KILLS_A_RUN: usize = 6;
const FAULTS_A_RUN: usize = 10;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// They sleep a little, so that faults find them at work and the machine stays idle.
fn correct_agents(folder: &Folder) -> Vec<Value> {
    let nap = "ON_MOVE=usleep(2000)";
    vec![
        library(folder, "rand", &["DRAW=rand() + float_modes()", nap]),
        library(folder, "drand48", &[r#"DRAW=lrand48() + !!getenv("ROGUE_AT_LOAD")"#, nap]),
        aimed(rogue(Script, "dawdle", "move"), 2),
        aimed(rogue(BareScript, "dawdle", "move"), 2),
    ]
}

fn buggy_agents(folder: &Folder) -> Vec<Value> {
    let scribbles = "ON_MOVE=srand(1); fesetround(FE_UPWARD); usleep(2000); \
                     memset((void *)turn->moves, 0, turn->move_count * 4)";
    let closes =
        "ON_MOVE=usleep(2000); if (seed % 16 == 0) for (int fd = 3; fd < 32; fd++) close(fd)";
    let forks = r#"ON_START=setenv("ROGUE_AT_LOAD", "crash", 1); if (seed % 16 == 0) fork()"#;
    vec![
        library(folder, "scribbles", &[scribbles]),
        library(folder, "closes", &[closes]),
        library(folder, "forks", &[forks]),
        rogue(Script, "twice", "move"),
    ]
}

struct Storm<'a> {
    folder: &'a Folder,
    rng: Rng,
    /// The faults that struck, by kind.
    struck: BTreeMap<&'static str, u64>,
}

impl Storm<'_> {
    fn count(&mut self, kind: &'static str, has_struck: bool) {
        *self.struck.entry(kind).or_default() += u64::from(has_struck);
    }

    /// Starts the tournament, disturbs it, and brings it to an end.
    fn rage(&mut self, tournament: &Value, round: usize) {
        let mut live = Live::start(self.folder, tournament, "--jobs 3");
        assert!(live.wait_for_progress(), "{:?}", live.finish());
        let mut kills = 0;
        for _ in 1..FAULTS_A_RUN {
            std::thread::sleep(Duration::from_millis(self.rng.below(100) as u64));
            assert!(!live.has_ended(), "{:?}", live.finish());
            if self.rng.below(3) > 0 && kills < MAX_KILLS_A_RUN {
                kills += 1;
                self.kill(live.family());
            } else {
                self.pause(live.family());
            }
        }
        assert!(live.wait_for_progress(), "{:?}", live.finish());
        self.end(live, round);
    }

    fn pick(&mut self, mut family: Vec<Member>, depth: usize) -> Option<Member> {
        family.retain(|member| member.depth == depth);
        let draw = self.rng.next_u64() as usize;
        Some(family.swap_remove(draw.checked_rem(family.len())?))
    }

    fn kill(&mut self, family: Vec<Member>) {
        let agent = ("agent killed", 4);
        let (kind, depth) =
            self.rng.pick(&[agent, agent, ("reaper killed", 3), ("worker killed", 2)]);
        let signal = self.rng.pick(&[Signal::KILL, Signal::TERM, Signal::HUP]);
        // A reaper blocks the others.
        let signal = if depth == 3 { Signal::KILL } else { signal };
        let has_struck = self.pick(family, depth).is_some_and(|member| member.signal(signal));
        self.count(kind, has_struck);
    }

    fn pause(&mut self, family: Vec<Member>) {
        let (kind, members) = match self.rng.below(3) {
            0 => ("all paused", family),
            1 => ("worker paused", Vec::from_iter(self.pick(family, 2))),
            _ => ("agents paused", family.into_iter().filter(Member::is_agent).collect()),
        };
        let time = CLOCK_MILLISECONDS * 3 / 2 + self.rng.below(100) as u64;
        self.count(kind, pause(&members, Duration::from_millis(time)));
    }

    fn end(&mut self, mut live: Live, round: usize) {
        let family = live.family();
        let (results, moved) = (self.folder.path("results/t"), self.folder.path("moved"));
        match round % 5 {
            0 => {
                fs::rename(&results, &moved).unwrap();
                let ran = live.finish();
                assert!(ran.code == Some(1) && ran.err.contains("moved"), "{ran:?}");
                fs::rename(&moved, &results).unwrap();
                self.count("folder moved", true);
            }
            kind @ (1 | 2) => {
                let (kind, resource, limit) = match kind {
                    1 => ("few open files", Resource::Nofile, 8 + self.rng.below(16)),
                    _ => ("small files", Resource::Fsize, self.rng.below(1 << 16)),
                };
                let limit = Rlimit { current: Some(limit as u64), maximum: Some(limit as u64) };
                // A stopped process keeps its number, and starts no other with the old limit.
                for member in family.iter().filter(|member| member.signal(Signal::STOP)) {
                    let _ = prlimit(Some(member.pid), resource, limit);
                }
                family.iter().for_each(|member| _ = member.signal(Signal::CONT));
                // The limit may be enough to go on with.
                live.wait_for_progress();
                self.count(kind, true);
            }
            3 => {
                for member in family.iter().rev() {
                    member.signal(Signal::TERM);
                    std::thread::sleep(Duration::from_millis(5));
                }
                live.finish();
                self.count("children ended first", true);
            }
            _ => self.count("arena killed", family[0].signal(Signal::KILL)),
        }
    }
}

#[test]
fn correct_agents_forfeit_nothing_and_play_as_in_a_quiet_run() {
    let (faults, seed) = (setting("ARENA_SOAK_FAULTS", 45), setting("ARENA_SOAK_SEED", 1));
    let folder = Folder::new();
    let (correct, buggy) = (correct_agents(&folder), buggy_agents(&folder));
    let tournament = |agents: &[Value], games| {
        let time = json!({"move": format!("{CLOCK_MILLISECONDS}ms")});
        with(league(agents, games), json!({"game": "tictactoe", "seed": seed, "time": time}))
    };
    let all = [&correct[..], &buggy].concat();
    let mut storm = Storm { folder: &folder, rng: Rng::new(seed), struck: BTreeMap::new() };
    let mut rounds = 0;
    while storm.struck.values().sum::<u64>() < faults {
        storm.rage(&tournament(&all, 1_000_000), rounds);
        rounds += 1;
    }
    let report = folder.arena("report results/t --format json").json();
    for agent in &correct {
        assert_eq!(forfeits(&report, agent), [], "{agent}");
    }
    let charged: u64 = buggy.iter().flat_map(|agent| forfeits(&report, agent)).map(|it| it.0).sum();
    assert!(charged > 0, "the bugs never showed");

    let played = without(games(&folder, "results/t"), &buggy);
    let most = played.keys().map(|(.., number)| number.next_multiple_of(2)).max().unwrap();
    run(&folder, &tournament(&correct, most), "--out quiet --jobs 6").ok();
    let mut quiet = games(&folder, "quiet");
    quiet.retain(|place, _| played.contains_key(place));
    assert_same(&played, &quiet, "after the storm");
    println!(
        "{} faults in {rounds} runs: {:?}\n{} games in {} matches, with {charged} forfeits by the \
         buggy agents. The {} games among the correct ones equal a quiet run's.\n{}",
        storm.struck.values().sum::<u64>(),
        storm.struck,
        stored(&folder.path("results/t")).iter().sum::<u64>(),
        matches(&report).len(),
        played.len(),
        notes(&report),
    );
}
