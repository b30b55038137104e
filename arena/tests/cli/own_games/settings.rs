//! Training and openings at such a game, and the settings that can't apply to it.

use serde_json::{Value, json};

use super::{bidder, folder, games, run, write};
use crate::support::assert_has;

fn moves(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn a_learner_is_trained_and_measured_at_any_number_of_seats() {
    for (seats, against, ends_heard) in
        [(1, "self", 12), (2, "random", 12), (3, "self", 36), (4, "random", 12)]
    {
        let Some(folder) = folder() else { return };
        let train = json!({"games": 12, "against": against, "checkpoints": 2});
        let learner = json!({"plugin": "./counter.py", "state": "learned", "train": train});
        write(&folder, &format!("seats={seats},rounds=1"), &[json!("random"), learner], json!({}));
        let report = run(&folder);
        let count = std::fs::read_to_string(folder.path("learned/count")).unwrap();
        assert_eq!(count, ends_heard.to_string(), "{seats} seats");
        assert_eq!(report["events"][0]["curves"].as_array().unwrap().len(), 1);
        for game in games(&folder, "results/t") {
            let seats = game["agents"].as_array().unwrap().iter().zip(moves(&game));
            assert!(seats.filter(|(agent, _)| *agent == "counter").all(|(_, bid)| bid == "3"));
        }
        assert_eq!(run(&folder)["games_played_now"], 0);
    }
}

#[test]
fn every_game_of_a_trial_starts_with_one_opening() {
    let Some(folder) = folder() else { return };
    let agents = ["a", "b", "c"].map(|name| bidder(name, json!({"bid": "1"})));
    write(&folder, "seats=3", &agents, json!({"openings": {"random_moves": 3}}));
    run(&folder);
    let played = games(&folder, "results/t");
    let lines: Vec<Vec<&str>> = played.iter().map(moves).collect();
    assert!(lines.chunks(3).all(|trial| trial.iter().all(|line| *line == trial[0])));
    assert!(lines.iter().all(|line| line[3..] == ["1"; 3]) && lines[0] != lines[3]);

    folder.write("book.txt", "# Two lines\r\n6 5\r\n2, 3\r\n");
    let book =
        json!({"games_per_match": 6, "openings": {"file": "book.txt", "order": "sequential"}});
    write(&folder, "seats=3,dice=false", &agents, book.clone());
    run(&folder);
    let starts: Vec<String> =
        games(&folder, "results/t").iter().map(|it| moves(it)[..3].concat()).collect();
    assert_eq!(starts, ["651", "651", "651", "231", "231", "231"]);

    folder.write("book.txt", "6 5\n2 9\n");
    folder.arena("run t.yaml").refused(&["book.txt", "line 2", "`9` is not legal"]);
    write(&folder, "seats=3", &agents, book);
    folder.arena("run t.yaml").refused(&["has chance", "`random_moves`"]);
}

#[test]
fn what_cannot_apply_is_refused_with_the_reason() {
    let Some(folder) = folder() else { return };
    let agents = [json!("random"), bidder("bot", json!({}))];
    let sprt = json!({"stop": {"sprt": {"elo0": 0, "elo1": 5}}});
    for (options, keys, words) in [
        ("seats=3", sprt.clone(), ["an SPRT", "has 3 seats"]),
        ("seats=2", sprt, ["an SPRT", "`score: rank`"]),
        ("seats=3", json!({"adjudicate": {"max_moves": 5}}), ["`adjudicate`", "has 3 seats"]),
        ("seats=2", json!({"games_per_match": 5}), ["is odd", "`paired: false`"]),
        ("round=3", json!({}), ["no option `round`", "rounds"]),
    ] {
        write(&folder, options, &agents, keys);
        folder.arena("run t.yaml").refused(&words);
    }
    let engine = json!({"command": "cat", "protocol": "gtp"});
    write(&folder, "", &[json!("random"), engine], json!({}));
    folder.arena("run t.yaml").refused(&["is for go engines", "bids"]);
}

#[test]
fn a_budget_is_spread_evenly_over_a_large_field() {
    let Some(folder) = folder() else { return };
    let agents: Vec<Value> =
        (0..12).map(|n| json!({"name": format!("r{n}"), "plugin": "random"})).collect();
    write(&folder, "seats=4,rounds=1", &agents, json!({"games_per_match": null, "budget": 120}));
    let report = run(&folder);
    assert_eq!(report["games_played_now"], 120);
    let standings = report["events"][0]["standings"].as_array().unwrap();
    assert!(standings.iter().all(|row| row["games"] == 40), "{standings:?}");
}

#[test]
fn marks_by_returns_warn_of_games_too_few_for_the_bounds() {
    let Some(folder) = folder() else { return };
    let warnings = |games: u64, references: usize| {
        let named = (0..references).map(|it| json!({"name": format!("r{it}"), "plugin": "random"}));
        let agents: Vec<Value> = named.chain([json!({"each": "in/*"})]).collect();
        folder.write("in/ada/agent.yaml", "plugin: random");
        let keys = json!({"games_per_match": games, "marks": [{"beats": "r0", "points": 1}]});
        write(&folder, "seats=4", &agents, keys);
        folder.arena("check t.yaml").ok().err
    };
    let warning = warnings(100, 3);
    assert_has(&warning, &["100 games are too few", "highest and lowest return"]);
    let enough = warning.trim().rsplit(' ').next().unwrap().parse().unwrap();
    assert_eq!(warnings(enough, 3), "");
    // With a fourth reference, a student meets each at three tables.
    assert_eq!(warnings(100, 4), "");
}

#[test]
fn checkpoints_are_compared_by_what_is_scored() {
    let Some(folder) = folder() else { return };
    let bot = "import sys, arena_agent\nbid = open(sys.argv[1]).read()\narena_agent.run(lambda turn: bid)";
    folder.write("bot.py", bot);
    for (step, bid) in [(10, "1"), (20, "2"), (100, "3")] {
        folder.write(&format!("ckpt/step-{step}.npz"), bid);
    }
    let agents = [json!({"each": "ckpt/*.npz", "command": ["python3", "bot.py", "{}"]})];
    let keys = json!({"score": "returns", "games_per_match": 120});
    write(&folder, "seats=2,rounds=4", &agents, keys);
    let report = run(&folder);
    let points = report["events"][0]["progressions"][0]["points"].as_array().unwrap();
    // A bid of n gains n with a chance of (7 - n) / 6, four times a game.
    for (point, expected) in points.iter().zip([4.0, 20.0 / 3.0, 8.0]) {
        assert!((point["mean_return"].as_f64().unwrap() - expected).abs() < 0.6, "{point}");
    }
    assert_eq!(points.len(), 3);
    let tables = folder.arena("report results/t --format markdown").ok().out;
    assert_has(&tables, &["The last checkpoint, step-100, is better than the first, step-10."]);
    assert!(!tables.contains("Elo"), "{tables}");
    assert_has(&folder.arena("report results/t --figures f").ok().out, &["return-by-step.svg"]);
}

#[test]
fn each_way_to_name_a_game_plays_the_same_games() {
    let Some(folder) = folder() else { return };
    let source = std::fs::read(folder.path("bids.py")).unwrap();
    folder.write("plugins/bids.py", &source);
    folder.write("referee/main.py", &source);
    let [by_path, others @ ..] = [
        json!("./bids.py:seats=4"),
        json!({"name": "./bids.py", "seats": 4}),
        json!("bids:seats=4"),
        json!({"command": ["python3", "main.py"], "dir": "referee", "seats": 4}),
    ]
    .map(|game| {
        let agents = [json!("random"), json!({"name": "two", "plugin": "random"})];
        write(&folder, "", &agents, json!({"game": game, "games_per_match": 8}));
        folder.arena("run t.yaml --fresh").ok();
        games(&folder, "results/t")
            .iter()
            .map(|it| json!([it["moves"], it["returns"]]))
            .collect::<Vec<_>>()
    });
    assert_eq!((by_path.len(), by_path[0][1].as_array().unwrap().len()), (8, 4));
    others.iter().for_each(|played| assert_eq!(*played, by_path));
}
