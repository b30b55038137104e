use std::fs;
use std::process::Command;

use rusqlite::Connection;

use super::{games, stored_games};
use crate::support::{Folder, Ran, checkout};

const FILE: &str = "game: durak\nseed: 1\nagents: [random, {name: two, plugin: random}]";
const STORE: &str = "results/t/results.sqlite";

#[test]
fn fresh_removes_only_the_arenas_files_and_only_for_a_good_tournament() {
    let folder = Folder::new();
    folder.run(FILE);
    let mine =
        ["results/t/notes.txt", "results/t/logs/mine.log"].map(|name| folder.write(name, "mine"));
    let agents_log = folder.write("results/t/logs/two.log", "old");

    folder.write("t.yaml", FILE.replace("[random", "[randon"));
    folder.arena("run t.yaml --fresh").refused(&["randon"]);
    assert_eq!(stored_games(&folder.path("results/t")), 200);

    folder.write("t.yaml", FILE);
    assert_eq!(folder.arena("run t.yaml --fresh --format json").json()["games_played_now"], 200);
    assert_eq!(stored_games(&folder.path("results/t")), 200);
    assert!(mine.iter().all(|file| file.exists()) && !agents_log.exists());
    assert!(!folder.path("results/t/.arena-work").exists());
}

#[test]
fn a_run_counts_its_games_and_stores_its_plan_only_if_that_changed() {
    let folder = Folder::new();
    let changed = std::cell::Cell::new(0);
    let run = |games: u64, said: &str| {
        folder.write("t.yaml", format!("{FILE}\ngames_per_match: {games}"));
        let ran = folder.arena("run t.yaml").ok();
        assert!(ran.err.contains(said), "{}", ran.err);
        let db = Connection::open(folder.path(STORE)).unwrap();
        // As if the next run came on another day.
        let year = format!("\"started\":\"{}", &chrono::Utc::now().to_string()[..4]);
        let earlier = "UPDATE runs SET manifest = replace(manifest, ?1, '\"started\":\"2020') \
                       WHERE instr(manifest, ?1)";
        changed.set(changed.get() + db.execute(earlier, [year]).unwrap());
        db.query_one("SELECT count(*) FROM runs", [], |row| row.get::<_, i64>(0)).unwrap()
    };
    assert_eq!(run(10, "Played 10 games; 0 were already stored."), 1);
    assert_eq!(run(10, "Played 0 games; 10 were already stored."), 1);
    assert_eq!(run(14, "Played 4 games; 10 were already stored."), 2);
    assert_eq!(run(14, "Played 0 games; 14 were already stored."), 2);
    assert_eq!(changed.get(), 2);
}

#[test]
fn a_newer_or_foreign_store_is_refused() {
    let folder = Folder::new();
    folder.run(FILE);
    let change =
        |sql: &str| Connection::open(folder.path(STORE)).unwrap().execute_batch(sql).unwrap();
    change("PRAGMA user_version = 99");
    folder.arena("run t.yaml").refused(&["format 99", "Upgrade"]);
    folder.arena("report results/t").refused(&["format 99", "Upgrade"]);
    change("PRAGMA application_id = 7");
    folder.arena("run t.yaml").refused(&["another program's database"]);
    folder.arena("report results").refused(&["holds no results. Name results/t"]);
}

#[test]
fn a_damaged_store_is_named_and_left_as_it_is() {
    let folder = Folder::new();
    folder.run(FILE);
    let whole = fs::read(folder.path(STORE)).unwrap();
    let flip = "UPDATE batches SET records = CAST(substr(records, 1, 50) || 'xx' || substr(records, 53) AS BLOB)";
    Connection::open(folder.path(STORE)).unwrap().execute_batch(flip).unwrap();
    let flipped = fs::read(folder.path(STORE)).unwrap();

    for damaged in [&flipped[..], &whole[..whole.len() / 2], &[b'x'; 5000]] {
        folder.write(STORE, damaged);
        for command in ["run t.yaml", "report results/t"] {
            let ran = folder.arena(command);
            assert_eq!(ran.code, Some(1), "{}", ran.err);
            assert!(
                ran.err.contains("results.sqlite is damaged") && ran.err.contains("--fresh"),
                "{}",
                ran.err
            );
        }
    }
    assert_eq!(fs::read(folder.path(STORE)).unwrap(), [b'x'; 5000]);
    folder.arena("run t.yaml --fresh").ok();
}

#[test]
fn a_full_disk_keeps_what_was_stored() {
    let folder = Folder::new();
    folder.write("t.yaml", format!("{FILE}\ngames_per_match: 14000"));
    // A limit on the size of files fails a write as a full disk does, and needs no privilege.
    let mut limited = Command::new("bash");
    limited.args(["-c", "ulimit -f 900 && exec \"$0\" run t.yaml", env!("CARGO_BIN_EXE_arena")]);
    let ran = Ran::from(limited.current_dir(folder.path("")).output().unwrap());
    assert_eq!(ran.code, Some(1), "{}", ran.err);
    assert!(ran.err.contains("disk may be full"), "{}", ran.err);

    let kept = stored_games(&folder.path("results/t"));
    assert!(kept > 0);
    assert_eq!(folder.arena("run t.yaml --format json").json()["games_played_now"], 14000 - kept);
}

/// `tests/stores/N` was written by the first release of format N, and is never made again.
#[test]
fn a_store_of_format_1_opens_whole_and_goes_on() {
    let folder = Folder::new();
    let fixture = checkout().join("tests/stores/1");
    for (from, to) in [("results.sqlite", STORE), ("t.yaml", "t.yaml"), ("first.sh", "first.sh")] {
        folder.write(to, fs::read(fixture.join(from)).unwrap());
    }
    let exported = folder.arena("export results/t --format jsonl").ok().out;
    let expected = fs::read_to_string(fixture.join("games.jsonl")).unwrap();
    assert_eq!(exported.lines().count(), expected.lines().count());
    for lines in exported.lines().zip(expected.lines()) {
        let [now, then] = <[&str; 2]>::from(lines)
            .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        then.as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&now[key], value, "{key}"));
    }
    folder.arena("report results/t --format html").ok();

    // Its scripts are unchanged, so their matches keep their keys and their deals.
    let stored = games(&folder.path("results/t"));
    folder.arena("run t.yaml --out again").ok();
    let scripts_only = |matches: std::collections::BTreeMap<_, _>| {
        matches
            .into_iter()
            .find(|((_, a, b), _): &((usize, String, String), _)| (&**a, &**b) == ("one", "two"))
            .unwrap()
    };
    assert_eq!(scripts_only(games(&folder.path("again"))), scripts_only(stored));
    let keys = |dir: &str| {
        arena::store::Store::open(&folder.path(dir)).unwrap().manifest().unwrap().events[0].matches
            [0]
        .plan
        .key
        .clone()
    };
    assert_eq!(keys("again"), keys("results/t"));
}

#[test]
fn tallies_give_the_report_that_the_games_give() {
    let folder = Folder::new();
    let agents = "agents: [random, {name: two, plugin: random}]";
    for (name, rest) in [
        ("pairs", "game: tictactoe"),
        ("unpaired", "game: connect4\npaired: false\nopenings: {random_moves: 2}"),
        ("fixed", "game: tictactoe\nseats: fixed"),
        ("tested", "game: tictactoe\nstop: decided"),
    ] {
        let file = |games| format!("seed: 1\n{agents}\n{rest}\ngames_per_match: {games}");
        let report =
            |results: &str| folder.arena(&format!("report {results} --format json")).json();
        let without_tallies = |results: &str| {
            let db = Connection::open(folder.path(results).join("results.sqlite")).unwrap();
            assert!(db.execute("DELETE FROM tallies", []).unwrap() > 0, "{results}");
            report(results)
        };
        folder.write("t.yaml", file(26_000));
        folder.arena(&format!("run t.yaml --out {name} --jobs 2")).ok();
        // The match now ends within a batch.
        folder.write("t.yaml", file(25_994));
        folder.arena(&format!("run t.yaml --out {name}")).ok();
        folder.arena(&format!("merge {name} --out merged-{name}")).ok();
        let (tallied, merged) = (report(name), report(&format!("merged-{name}")));
        assert_eq!(tallied, without_tallies(name));
        assert_eq!(merged, without_tallies(&format!("merged-{name}")));
    }
}

#[test]
fn a_report_reads_no_game_that_a_tally_stands_for() {
    let folder = Folder::new();
    let report =
        folder.run(&format!("{}\ngames_per_match: 40000", FILE.replace("durak", "tictactoe")));
    let spoil =
        "UPDATE batches SET records = x'' WHERE first_game = (SELECT max(first_game) FROM tallies)";
    Connection::open(folder.path(STORE)).unwrap().execute_batch(spoil).unwrap();
    assert_eq!(folder.arena("report results/t --format json").json()["events"], report["events"]);
    assert!(folder.arena("run t.yaml").err.contains("is damaged"));
}
