//! Stopping, withheld and provisional verdicts, curves, methods and requirements.

use serde_json::{Value, json};

use crate::support::Folder;

/// A deterministic agent: it plays the first legal move.
const FIRST_MOVE: &str = r#"while read -r line; do case $line in
  *'"hello"'*) echo '{"type": "ready"}';;
  *'"turn"'*) legal=${line#*\"legal\":\[\"}; echo "{\"move\": \"${legal%%\"*}\"}";;
esac; done"#;

const STRONG: &str = "{name: strong, plugin: minimax, params: {depth: 2}}";

fn tictactoe(keys: &str, agents: &str) -> String {
    format!("game: tictactoe\nseed: 1\n{keys}\nagents: [{agents}]")
}

fn matches(report: &Value) -> &[Value] {
    report["events"][0]["matches"].as_array().unwrap()
}

fn require(folder: &Folder, requirement: &str) -> Option<i32> {
    folder.arena(&format!("run t.yaml --require '{requirement}'")).code
}

#[test]
fn decided_spends_the_games_on_the_open_match_and_survives_a_resume() {
    let agents = format!("{STRONG}, random, {{name: twin, plugin: random}}");
    let capped =
        |games: u64| tictactoe(&format!("stop: decided\ngames_per_match: {games}"), &agents);
    let (unbroken, resumed) = (Folder::new().run(&capped(2000)), Folder::new());
    let [one, other, open] = matches(&unbroken) else { panic!() };
    assert!(
        [one, other]
            .iter()
            .all(|played| played["verdict"] == "a" && played["games"].as_u64() < Some(100))
    );
    assert_eq!((&open["verdict"], &open["games"]), (&json!("undecided"), &json!(2000)));

    resumed.run(&capped(12));
    assert_eq!(resumed.run(&capped(2000))["events"], unbroken["events"]);
    assert_eq!(resumed.arena("run t.yaml --jobs 3 --format json").json()["games_played_now"], 0);
    assert_eq!(
        resumed.arena("run t.yaml --fresh --jobs 3 --format json").json()["events"],
        unbroken["events"]
    );
}

#[test]
fn an_sprt_gives_a_hypothesis_in_place_of_a_verdict_and_survives_a_resume() {
    let (stop, folder) = ("stop: {sprt: {elo0: 0, elo1: 20}}", Folder::new());
    let agents = format!("{STRONG}, random");
    let unbroken = Folder::new().run(&tictactoe(stop, &agents));
    let played = &matches(&unbroken)[0];
    assert_eq!([&played["verdict"], &played["sprt"]["result"]], ["withheld", "H1"]);
    assert!((2.94..3.1).contains(&played["sprt"]["llr"].as_f64().unwrap()));

    let short = folder.run(&tictactoe(&format!("{stop}\ngames_per_match: 20"), &agents));
    assert_eq!(
        (&matches(&short)[0]["sprt"]["result"], require(&folder, "strong > random")),
        (&Value::Null, Some(3))
    );
    assert_eq!(folder.run(&tictactoe(stop, &agents))["events"], unbroken["events"]);
    assert_eq!(
        [require(&folder, "strong > random"), require(&folder, "random > strong")],
        [Some(0), Some(3)]
    );
    assert!(folder.arena("report results/t").ok().out.contains("normalized"));

    let reversed = Folder::new().run(&tictactoe(stop, &format!("random, {STRONG}")));
    assert_eq!(matches(&reversed)[0]["sprt"]["result"], "H0");
}

#[test]
fn two_deterministic_agents_get_no_verdict_until_openings_vary() {
    let (folder, agents) =
        (Folder::new(), "{name: x, command: [sh, first.sh]}, {name: y, command: [sh, first.sh]}");
    folder.write("first.sh", FIRST_MOVE);
    let report = folder.run(&tictactoe("games_per_match: 100", agents));
    assert_eq!(matches(&report)[0]["verdict"], "withheld");
    let table = folder.arena("report results/t").ok().out;
    assert!(table.contains("2 distinct games") && table.contains("openings"), "{table}");

    let report = folder.run(&tictactoe("games_per_match: 40\nopenings: {random_moves: 2}", agents));
    assert_eq!(matches(&report)[0]["verdict"], "undecided");

    for (openings, warnings) in [("none", 1), ("{random_moves: 2}", 0)] {
        let keys = format!("games_per_match: 60\nstop: decided\nopenings: {openings}");
        folder.write("t.yaml", tictactoe(&keys, agents));
        let ran = folder.arena("run t.yaml --fresh --jobs 1").ok();
        assert_eq!(ran.err.matches("the same two games").count(), warnings, "{}", ran.err);
    }
}

#[test]
fn a_wrapped_book_has_one_trial_for_each_opening() {
    let folder = Folder::new();
    folder.write("book.txt", "1\n2\n5\n");
    folder.write("t.yaml", tictactoe("openings: {file: book.txt}", &format!("{STRONG}, random")));
    let ran = folder.arena("run t.yaml --format json");
    assert!(ran.err.contains("can never give a verdict"), "{}", ran.err);
    let report = ran.json();
    assert_eq!(
        matches(&report)[0]["trials"],
        json!({"unit": "opening", "won": 3, "tied": 0, "lost": 0})
    );
    assert_eq!(matches(&report)[0]["verdict"], "undecided");
}

#[test]
fn fixed_seats_and_learning_withhold_the_verdict() {
    let fixed = Folder::new().run(&tictactoe("seats: fixed", &format!("{STRONG}, random")));
    let learning = Folder::new().run(&tictactoe("", "{plugin: tictactoe-td, learn: true}, random"));
    for (report, kind) in [(&fixed, "fixed-seats"), (&learning, "learning")] {
        let played = &matches(report)[0];
        assert_eq!([&played["verdict"], &played["notes"][0]["kind"]], ["withheld", kind]);
    }
    assert_eq!(matches(&learning)[0]["in_order"].as_array().unwrap().len(), 10);
}

#[test]
fn an_extended_or_partial_run_is_provisional() {
    let (folder, agents) = (Folder::new(), format!("{STRONG}, random"));
    assert_eq!(
        folder.run(&tictactoe("games_per_match: 20", &agents))["events"][0]["provisional"],
        false
    );
    let extended = folder.run(&tictactoe("games_per_match: 4000", &agents));
    assert_eq!(matches(&extended)[0]["verdict_text"], "strong is better (provisional)");
    assert!(folder.arena("report results/t").ok().out.contains("stop: decided"));
    assert_eq!(
        require(&folder, "strong > random"),
        Some(0),
        "so clear a lead survives any looking"
    );

    folder.arena("run t.yaml --shard 1/2 --out part").ok();
    let part = folder.arena("report part --format json").json();
    assert_eq!(matches(&part)[0]["notes"][0]["kind"], "unfinished");
}

#[test]
fn a_requirement_sets_the_exit_status() {
    let folder = Folder::new();
    folder.write(
        "t.yaml",
        tictactoe("", &format!("random, {STRONG}, {{name: twin, plugin: random}}")),
    );
    folder.arena("run t.yaml --require 'strnog > random'").refused(&["strnog", "`strong`"]);
    folder.arena("run t.yaml --require strong").refused(&["new > old"]);
    let statuses = ["strong > random", "twin<strong", "random > strong", "twin > random"]
        .map(|it| require(&folder, it));
    assert_eq!(statuses, [0, 0, 3, 3].map(Some));
}

#[test]
fn methods_are_compared_across_seeds_and_have_curves() {
    let train = |games: u64| {
        format!(
            "plugin: tictactoe-td, train: {{games: {games}, against: self, repeats: 3, checkpoints: 2}}"
        )
    };
    let (folder, agents) = (
        Folder::new(),
        format!("{{name: long, {}}}, {{name: short, {}}}, random", train(3000), train(4)),
    );
    let report = folder.run(&tictactoe("games_per_match: 100", &agents));
    let event = &report["events"][0];
    assert_eq!(event["methods"][0]["copies"], json!(["long#1", "long#2", "long#3"]));
    assert_eq!(
        [&event["method_comparisons"][0]["b"], &event["method_comparisons"][0]["verdict"]],
        ["short", "a"]
    );
    assert_eq!(
        [require(&folder, "long > short"), require(&folder, "short > long")],
        [Some(0), Some(3)]
    );
    assert_eq!(event["training"][0]["games"], 3000);

    let curve =
        event["curves"].as_array().unwrap().iter().find(|curve| curve["agent"] == "long").unwrap();
    let [low, score, high] =
        ["low", "score", "high"].map(|key| curve["points"][1][key].as_f64().unwrap());
    assert!(
        curve["points"][1]["trained_games"] == 3000 && 0.7 < low && low < score && score <= high
    );
    let csv = folder.arena("report results/t --format csv --table curves").ok().out;
    assert_eq!(csv.lines().count(), 1 + (6 + 2) * 2);
}

#[test]
fn the_leaderboard_shows_each_game_against_random() {
    let report = Folder::new().run(&format!(
        "seed: 1\nevents:\n- {{game: tictactoe, agents: [random, {STRONG}]}}\n- {{game: durak, agents: [durak-greedy, random]}}"
    ));
    let rows = report["leaderboard"].as_array().unwrap().iter();
    let rows: Vec<[&Value; 3]> =
        rows.map(|row| ["game", "agent", "verdict"].map(|key| &row[key])).collect();
    assert_eq!(rows, [["tictactoe", "strong", "a"], ["durak", "durak-greedy", "a"]]);
}
