//! Training and openings at such a game, and the settings that can't apply to it.

use serde_json::{Value, json};

use super::{bidder, folder, games, run, write};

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
