use std::time::Duration;

use arena::settings::{TimeControl, TimeLimit};
use serde_json::json;

use super::{following, one_game, scripted};
use crate::outside::{assert_no_forfeits, log, run};
use crate::support::Folder;

fn clock(time: &str) -> Result<TimeControl, String> {
    let file = format!("game: chess\ntime: {time}");
    let tournament = arena::file::from_bytes(file.as_bytes(), "t.yaml".as_ref());
    Ok(tournament.map_err(|error| error.to_string())?.events[0].settings.time.unwrap())
}

#[test]
fn clocks_are_read_as_engine_authors_write_them() {
    for (time, base, increment, period) in [
        ("10+0.1", 10_000, 100, None),
        ("10 + 0", 10_000, 0, None),
        ("2:30+1", 150_000, 1000, None),
        ("1m+0.5", 60_000, 500, None),
        ("40/60", 60_000, 0, Some(40)),
        ("40/2:00+50ms", 120_000, 50, Some(40)),
        ("{base: 1min, moves: 40}", 60_000, 0, Some(40)),
    ] {
        let [base, increment] = [base, increment].map(Duration::from_millis);
        let read = clock(time).unwrap();
        assert_eq!(
            (read.limit, read.period),
            (TimeLimit::Running { base, increment }, period),
            "{time}"
        );
    }
    for time in [
        "10",
        "0/60",
        "40/",
        "10+",
        "10+-1",
        "4.5/60",
        "10+0,1",
        "1m30+1",
        "40/0",
        "{move: 1s, moves: 4}",
    ] {
        assert!(clock(time).is_err(), "{time}");
    }
}

#[test]
fn a_period_s_time_comes_again_after_its_moves() {
    let folder = Folder::new();
    let go = following("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6");
    let agents = ["a", "b"].map(|name| scripted(name, "uci", &[("go*", &go)]));
    let event = |time| {
        one_game("chess", agents.clone(), json!({"time": time, "adjudicate": {"max_moves": 5}}))
    };
    assert_no_forfeits(&run(&folder, &event("2/1000"), "--log-dialogue").json());
    let dialogue = log(&folder, &agents[0]);
    let told = dialogue.lines().filter_map(|line| {
        let words: Vec<&str> = line.split_once("> go wtime ")?.1.split(' ').collect();
        Some((words[0].parse::<u64>().ok()?.div_ceil(1_000_000), words.last()?.parse().ok()?))
    });
    assert_eq!(told.collect::<Vec<(u64, u32)>>(), [(1, 2), (1, 1), (2, 2), (2, 1), (3, 2)]);
    let played = |time| run(&folder, &event(time), "").json()["games_played_now"].clone();
    assert_eq!([played("2/1000"), played("3/1000"), played("1000+0")], [0, 1, 1]);
}

#[test]
fn pinned_jobs_share_no_core() {
    let (folder, cores) = (Folder::new(), std::thread::available_parallelism().unwrap().get());
    let jobs = cores.min(2);
    let tell = format!("grep Cpus_allowed_list /proc/self/status >&2; {}", following("a2a3 a7a6"));
    let agent = scripted("a", "uci", &[("go depth 1", "echo bestmove a2a3"), ("go*", &tell)]);
    let other = scripted("b", "uci", &[("go*", &following("a2a3 a7a6"))]);
    let event = one_game(
        "chess",
        [agent.clone(), other],
        json!({"games_per_match": 40, "adjudicate": {"max_moves": 1}}),
    );
    run(&folder, &event, "--pin-cores --jobs 1024").refused(&["Lower --jobs"]);
    assert_no_forfeits(&run(&folder, &event, &format!("--pin-cores --jobs {jobs}")).json());
    let log = log(&folder, &agent);
    let mut lists: Vec<&str> = log.lines().filter_map(|line| line.split('\t').nth(1)).collect();
    lists.sort_unstable();
    lists.dedup();
    let first_cores: std::collections::HashSet<_> =
        lists.iter().map(|list| list.split([',', '-']).next()).collect();
    assert_eq!(first_cores.len(), jobs, "{lists:?}");
}
