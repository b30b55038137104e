//! Slow, remote agents: `retries`, `usage` and its cap, `waits`, and the game in words.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, assert_has, checkout, has_python};

/// Pays 0.25 for its first move of each game.
const PAYER: &str = "from arena_agent import Agent, run
class Payer(Agent):
    def start(self, start):
        self.price = 0.25
    def choose(self, turn):
        turn.usage['cost'] += self.price
        self.price = 0
        return turn.legal[0]
run(Payer)";

fn row(report: &Value, agent: &str) -> Value {
    let standings = report["events"][0]["standings"].as_array().unwrap();
    standings.iter().find(|row| row["agent"] == agent).unwrap().clone()
}

fn exported(folder: &Folder) -> Vec<Value> {
    let lines = folder.arena("export results/t").ok().out;
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_recipe_keeps_32_games_going_and_accounts_for_every_answer() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tournaments/llm");
    let recipe = fs::read_to_string(folder.path("llm.yaml")).unwrap();
    let run = |crowd: &str, yaml: &str| {
        folder.write("t.yaml", yaml);
        let mut mock = Command::new("python3");
        mock.arg(checkout().join("tests/remote/mock_model.py")).current_dir(folder.path(""));
        mock.args([
            crowd,
            env!("CARGO_BIN_EXE_arena"),
            "run",
            "t.yaml",
            "--fresh",
            "--format=json",
        ]);
        let ran = Ran::from(mock.args(["--jobs", crowd]).output().unwrap()).ok();
        assert!(!ran.err.contains("warning"), "{}", ran.err);
        let seen: Value =
            serde_json::from_slice(&fs::read(folder.path("mock.json")).unwrap()).unwrap();
        let (model, answers) = (row(&ran.json(), "model"), seen["answers"].as_u64().unwrap());
        assert_eq!((&model["forfeits"], &model["retries"]), (&json!(0), &seen["illegal"]));
        let cost = (answers * 200) as f64 / 1e6;
        assert_eq!(model["usage"], json!({"tokens": answers * 125, "cost": cost}));
        seen["crowd"].clone()
    };
    assert_eq!(run("32", &recipe.replace("    max_usage: {cost: 2}\n", "")), 32);
    run("1", &recipe.replace("64", "12"));
    assert_has(&folder.arena("report results/t").ok().out, &["was asked again", "tokens"]);
}

#[test]
fn the_frozen_script_is_asked_again_and_its_usage_is_summed() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tests/frozen/remote-1");
    let script = row(&folder.arena("run t.yaml --format json").json(), "script");
    let (mut moves, mut retries) = (0, 0);
    for game in exported(&folder) {
        let seat = usize::from(game["second"] == "script");
        let own = (game["moves"].as_array().unwrap().len() + 1 - seat) / 2;
        // Only the game's first move has no taken cell to try.
        assert_eq!(game["retries"][seat], 2 * own - (1 - seat));
        assert_eq!((&game["retries"][1 - seat], &game["usage"][1 - seat]), (&json!(0), &json!({})));
        (moves, retries) = (moves + own, retries + 2 * own - (1 - seat));
    }
    let calls = moves + retries;
    assert_eq!((&script["forfeits"], &script["retries"]), (&json!(0), &json!(retries)));
    assert_eq!(
        (&script["usage"]["calls"], &script["usage"]["tokens.in"]),
        (&json!(calls), &json!(7 * calls))
    );
    assert_eq!(script["usage"]["cost"].as_f64(), Some(calls as f64 / 10.0));

    // Fewer retries make another agent, whose games are played anew.
    let yaml = fs::read_to_string(folder.path("t.yaml")).unwrap();
    let script = row(&folder.run(&yaml.replace("retries: 2", "retries: 1")), "script");
    assert_eq!(script["forfeits"], 4);
    assert!(exported(&folder).iter().all(|game| game["ending"] == "illegal-move"));
    // A cap or `waits` changes no game.
    let report = folder.run(&yaml.replace("waits: true, max_usage: {cost: 100}", "waits: false"));
    assert_eq!(report["games_played_now"], 0);
}

#[test]
fn retries_share_the_moves_clock_and_a_lost_game_keeps_its_usage() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "slow.py",
        "import time, arena_agent
def choose(turn):
    turn.usage['calls'] += 1
    if not turn.rejected:
        time.sleep(0.2)
        return 'wrong'
    raise RuntimeError(f'{turn.time_ms <= 59_800} {turn.rejected[0].move}')
arena_agent.run(choose)",
    );
    let report =
        folder.run("{game: quarto, games_per_match: 2, time: 1m, agents: [{plugin: slow.py, retries: 1}, random]}");
    assert_eq!(row(&report, "slow")["usage"], json!({"calls": 4}));
    assert_has(exported(&folder)[0]["reason"].as_str().unwrap(), &["RuntimeError: True wrong"]);
}

#[test]
fn the_cap_stops_the_run_and_holds_when_it_is_resumed() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("payer.py", PAYER);
    let run = |cap: &str| {
        let payer = format!("{{plugin: payer.py, waits: true, max_usage: {{{cap}}}}}");
        folder.write(
            "t.yaml",
            format!("{{game: quarto, games_per_match: 12, agents: [random, {payer}]}}"),
        );
        folder.arena("run t.yaml --jobs 4 --format json")
    };
    for (cap, games, played) in [("cost: 1.2", 5, 5), ("cost: 1.2", 5, 0), ("cost: 2", 8, 3)] {
        let ran = run(cap);
        assert_eq!(ran.code, Some(1), "{ran:?}");
        assert_has(&ran.err, &["`payer` has reached its `max_usage`", "raise the cap"]);
        let report: Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(
            (&report["events"][0]["games"], &report["games_played_now"]),
            (&json!(games), &json!(played))
        );
        assert_eq!(report["events"][0]["provisional"], true);
    }
    let ran = run("cost: 3, coins: 1").ok();
    assert_has(&ran.err, &["`payer` has told no `coins`"]);
    assert_eq!(row(&ran.json(), "payer")["usage"], json!({"cost": 3}));
}

#[test]
fn an_agents_copies_and_events_share_its_cap() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tests/games/search");
    folder.write("payer.py", PAYER);
    folder.write(
        "t.yaml",
        "{agents: [{plugin: payer.py, max_usage: {cost: 5}}, random], games_per_match: 60,
          events: [{game: './nim.py:seats=3'}, {game: tictactoe}]}",
    );
    let report: Value =
        serde_json::from_str(&folder.arena("run t.yaml -j1 --format json").out).unwrap();
    let events = report["events"].as_array().unwrap().iter();
    let rows = events.flat_map(|event| event["standings"].as_array().unwrap());
    let cost: f64 = rows.filter_map(|row| row["usage"]["cost"].as_f64()).sum();
    assert!((5.0..=5.25).contains(&cost), "{cost}");
}

#[test]
fn slow_games_are_spread_over_all_jobs_without_waits() {
    // No game ends before sixteen have begun.
    let folder = Folder::new();
    folder.write(
        "crowd.sh",
        r#"while read -r line; do case $line in
        *'"hello"'*) echo '{"type":"ready"}' ;;
        *'"turn"'*) touch "$MEETING/$$"
            while [ "$(ls "$MEETING" | wc -l)" -lt 16 ]; do sleep 0.1; done
            echo '{"resign":true}' ;;
        esac; done"#,
    );
    folder.write(
        "t.yaml",
        "{game: quarto, games_per_match: 40, time: 1m, agents: [{command: sh crowd.sh}, random]}",
    );
    let meeting = tempfile::tempdir().unwrap();
    let ran =
        folder.command("run t.yaml -j16 --format json").env("MEETING", meeting.path()).output();
    assert_eq!(row(&Ran::from(ran.unwrap()).json(), "crowd")["forfeits"], 0);
}

#[test]
fn the_words_hold_the_rules_and_only_what_the_seat_sees() {
    if !has_python() {
        return;
    }
    let folder = Folder::copy_of("tests/games/search");
    let guess = fs::read_to_string(folder.path("guess.py")).unwrap();
    let careless = "    rules_text = 'Name the card.'
    def draw(self, seat):
        return {'text': f'The card is {self.secret}'}
    def configure";
    folder.write("guess.py", guess.replace("    def configure", careless));
    folder.write(
        "reader.py",
        "import arena_agent
def choose(turn):
    words = turn.describe()
    turn.explanation = words.rules + words.position
    return turn.legal[0]
arena_agent.run(choose)",
    );
    for (game, words) in [
        ("durak", &["podkidnoy", "?? ??", "You play as second", "The legal moves: "][..]),
        ("go:size=5", &["size = 5", "You play as white", "The moves so far: ", "pass"]),
        ("othello", &["flipped", "You play as White", "a b c d e f g h"]),
        ("./guess.py:secret=card", &["Name the card.", "only a part", "secret", "0, 1, 2"]),
    ] {
        folder.run(&format!(
            "{{game: '{game}', games_per_match: 1, seats: fixed, agents: [random, reader.py]}}"
        ));
        let told = exported(&folder)[0]["explanations"][0]["text"].to_string();
        assert_has(&told, words);
        assert!(!told.contains("The card is"), "{told}");
    }
}

#[test]
fn keys_that_cannot_work_are_refused() {
    let folder = Folder::new();
    for (agent, words) in [
        ("command: x, protocol: gtp, retries: 1", "`retries` is for scripts"),
        ("command: x, max_usage: {cost: 0}", "the cap on `cost` must be above 0"),
        ("command: x, usage: {cost: 1}", "Did you mean `max_usage`?"),
        ("command: x, retries: -1", "a whole number from 0"),
    ] {
        folder.write("t.yaml", format!("game: go\nagents: [random, {{{agent}}}]"));
        folder.arena("run t.yaml").refused(&["line 2", words]);
    }
}
