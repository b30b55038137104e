//! Fewer starts and fewer waits, counted and not timed, with the games as they were.

use std::fs;

use serde_json::{Value, json};

use super::SHELL_BOT;
use crate::outside::sandbox::works;
use crate::support::{Folder, has_python};

/// Says on which of its games it finds a trace of the deal: in its memory, its scratch folder, its
/// state, or a lock on its own file.
const COUNTER: &str = r#"
import fcntl, json, os, struct, sys
seen, own = set(), open(__file__)
print("started", file=sys.stderr, flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        folders = [os.environ["TMPDIR"], message["state_dir"]]
        print('{"type": "ready"}', flush=True)
    elif message["type"] == "start":
        deal = DEALS[str(message["seed"])]
        files = [f"{folder}/{deal}" for folder in folders]
        probe = fcntl.fcntl(own, fcntl.F_GETLK, struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, deal, 1, 0))
        is_locked = struct.unpack("hhqqi4x", probe)[0] != fcntl.F_UNLCK
        knows = deal in seen or is_locked or any(map(os.path.exists, files))
        print("knows" if knows else "new", file=sys.stderr, flush=True)
        seen.add(deal)
        fcntl.lockf(own, fcntl.LOCK_SH, 1, deal)
        for file in files:
            open(file, "w").close()
    elif message["type"] == "turn":
        print(json.dumps({"move": message["legal"][0]}), flush=True)
"#;

fn log(folder: &Folder, agent: &str) -> String {
    fs::read_to_string(folder.path(&format!("results/t/logs/{agent}.log"))).unwrap_or_default()
}

fn count(folder: &Folder, agent: &str, word: &str) -> usize {
    log(folder, agent).lines().filter(|line| *line == word).count()
}

/// Each stored game's id, moves and result.
fn games(folder: &Folder, dir: &str) -> Vec<Value> {
    let lines = folder.arena(&format!("export {dir} --format jsonl")).ok().out;
    let games = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    games.map(|game| json!([game["id"], game["moves"], game["returns"], game["ending"]])).collect()
}

#[test]
fn no_process_meets_a_deal_twice_and_two_play_a_match() {
    if !works() || !has_python() {
        return;
    }
    let folder = Folder::new();
    let run = |isolation: &str, command: &str| {
        let yaml = format!(
            "{{game: durak, seed: 1, games_per_match: 20, schedule: gauntlet, isolation: {isolation},
              agents: [{{name: bot, command: {command}, state: s}}, random, durak-greedy]}}"
        );
        folder.write("t.yaml", yaml);
        let mut run = folder.command("run t.yaml --jobs 1 --fresh");
        crate::support::Ran::from(run.env("TMPDIR", folder.path("")).output().unwrap()).ok();
    };
    // It is told which seed goes with which deal, which is more than a real one could know.
    let teller = SHELL_BOT.replace("esac", r#"*'"start"'*) echo "$line" >&2 ;; esac"#);
    folder.write("teller.sh", teller);
    run("process", "[sh, teller.sh]");
    let (told, mut deals) = (log(&folder, "bot"), json!({}));
    for (mark, start) in
        told.lines().zip(told.lines().skip(1)).filter(|(it, _)| it.starts_with('─'))
    {
        let number: u64 = mark.split(['-', ',']).nth(1).unwrap().parse().unwrap();
        deals[serde_json::from_str::<Value>(start).unwrap()["seed"].to_string()] =
            number.div_ceil(2).into();
    }
    folder.write("bot.py", COUNTER.replace("DEALS", &deals.to_string()));
    run("sandbox", "[python3, bot.py]");
    let counts = || ["knows", "new", "started"].map(|word| count(&folder, "bot", word));
    assert_eq!(counts(), [0, 40, 2 * 2]);
    let moves =
        || games(&folder, "results/t").iter().map(|game| game[1].clone()).collect::<Vec<_>>();
    let sandboxed = moves();
    run("process", "[python3, bot.py]");
    assert_eq!(counts()[..2], [30, 10], "it shows nothing");
    assert_eq!(moves(), sandboxed);
}

#[test]
fn eight_scripts_in_a_round_robin_start_twice_each() {
    let folder = Folder::new();
    folder.write("bot.sh", format!("echo started >&2\n{SHELL_BOT}"));
    let agents: Vec<Value> =
        (0..8).map(|number| json!({"name": number, "command": "sh bot.sh"})).collect();
    folder.write("t.yaml", json!({"game": "tictactoe", "agents": agents}).to_string());
    folder.arena("run t.yaml --jobs 1").ok();
    let starts: usize = (0..8).map(|number| count(&folder, &number.to_string(), "started")).sum();
    assert!((16..=24).contains(&starts), "{starts}");
}

/// A gauntlet of a script that first runs `deed` on each turn.
fn hanging(deed: &str) -> Folder {
    let folder = Folder::new();
    folder.write("bot.sh", SHELL_BOT.replace("legal=", &format!("{deed}; legal=")));
    let randoms = (0..4).map(|number| json!({"name": number, "plugin": "random"}));
    let bot =
        json!({"name": "bot", "command": "sh bot.sh", "time": {"move": "100ms", "margin": "0s"}});
    let agents: Vec<Value> = [bot].into_iter().chain(randoms).collect();
    let tournament = json!({"game": "tictactoe", "seed": 1, "schedule": "gauntlet",
        "games_per_match": 12, "agents": agents});
    folder.write("t.yaml", tournament.to_string());
    folder
}

#[test]
fn an_agent_that_always_hangs_is_waited_for_in_one_match() {
    let folder = hanging("echo hangs >&2; read -r never");
    let report = folder.arena("run t.yaml --jobs 1 --format json").json();
    assert_eq!(count(&folder, "bot", "hangs"), 10);
    for played in report["events"][0]["matches"].as_array().unwrap() {
        assert_eq!(played["retired"]["agents"], json!(["bot"]));
        assert_eq!(played["forfeits"][0]["kind"], "time");
    }
    folder.arena("run t.yaml --jobs 2 --out two").ok();
    assert_eq!(games(&folder, "two"), games(&folder, "results/t"));
    (0..2).for_each(|shard| {
        drop(folder.arena(&format!("run t.yaml --shard {shard}/2 --out s{shard}")).ok())
    });
    folder.arena("merge s0 s1 --out merged").ok();
    assert_eq!(games(&folder, "merged"), games(&folder, "results/t"));
}

#[test]
fn one_that_hangs_in_one_seat_plays_every_game() {
    let folder = hanging(r#"case $line in *'"seat":1'*) echo hangs >&2; read -r never; esac"#);
    folder.arena("run t.yaml").ok();
    assert_eq!(count(&folder, "bot", "hangs"), 4 * 6);
}
