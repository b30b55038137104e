//! The strength of the Durak agents, and what a user can do with the fuzzy one.

use serde_json::Value;

use crate::support::Folder;

/// The score of `a` against `b`, which `a` must be shown to beat.
#[track_caller]
fn winning_score(report: &Value, a: &str, b: &str) -> f64 {
    let matches = report["events"][0]["matches"].as_array().unwrap();
    let found = matches.iter().find(|found| found["a"] == a && found["b"] == b).unwrap();
    assert_eq!(found["verdict"], "a", "{found}");
    found["score"].as_f64().unwrap()
}

fn against_greedy(fuzzy: &str) -> String {
    format!("{{game: durak, seed: 1, agents: [durak-greedy, {{plugin: durak-fuzzy, {fuzzy}}}]}}")
}

#[test]
fn tested_learning_beats_the_untrained_player_and_both_yardsticks() {
    let folder = Folder::new();
    let report = folder.run(
        "{game: durak, seed: 1, games_per_match: 4000, agents: [
          {name: trained, plugin: durak-fuzzy, train: {games: 40000, against: initial}, state: s},
          durak-fuzzy, durak-greedy, random]}",
    );
    assert!(winning_score(&report, "trained", "durak-fuzzy") >= 0.55);
    assert!(winning_score(&report, "trained", "durak-greedy") > 0.5);
    assert!(winning_score(&report, "trained", "random") >= 0.95);
    assert!(winning_score(&report, "durak-fuzzy", "random") >= 0.95);
    assert!((winning_score(&report, "durak-greedy", "random") - 0.98).abs() < 0.01);

    let scale = |state: &str| {
        let text = folder.arena(&format!("agent durak-fuzzy show {state}")).ok().out;
        text.lines().skip(3).take(18).map(str::to_owned).collect::<Vec<_>>()
    };
    assert!(scale("")[17].starts_with("trump A   18.00   18.00  good"));
    assert_ne!(scale("s"), scale(""));
}

#[test]
fn the_searching_player_beats_the_cheapest_card_repeats_itself_and_explains() {
    // With time to spare, a busy machine can't change a move.
    let report = Folder::new().run(
        "{game: durak, seed: 1, games_per_match: 200, agents: [
          {plugin: durak-search, params: {deals: 32, move_ms: 5000}}, durak-greedy]}",
    );
    assert!(winning_score(&report, "durak-search", "durak-greedy") >= 0.85);
    let out = Folder::new().arena("check durak-search --games 4 --param move_ms=5000").ok().out;
    assert!(out.contains("ok    repeats") && out.contains("ok    explains"), "{out}");
}

#[test]
fn the_papers_rule_stops_at_its_target_and_charts_each_period() {
    for against in ["initial", "self"] {
        let report = Folder::new().run(&against_greedy(&format!(
            "params: {{rule: paper, period: 10, target: 0.8}},
             train: {{games: 50000, against: {against}}}"
        )));
        let event = &report["events"][0];
        let charts = event["series"].as_array().unwrap();
        let chart = charts.iter().find(|chart| chart["name"] == "Wins by period").unwrap();
        let [wins, control] = [0, 1].map(|line| chart["lines"][line]["points"].as_array().unwrap());
        assert_eq!(event["training"][0]["games"], 10 * wins.len());
        assert_eq!(control.len(), wins.len());
        let reached = wins.iter().position(|point| point[1].as_f64().unwrap() >= 80.0);
        assert_eq!(reached, Some(wins.len() - 1));
    }
}

#[test]
fn printed_params_play_exactly_as_the_state_that_they_came_from() {
    let folder = Folder::new();
    folder.run(&against_greedy("params: {significance: 0.2}, train: {games: 2000}, state: s"));
    let params = folder.arena("agent durak-fuzzy params s").ok().out;
    assert_ne!(params, folder.arena("agent durak-fuzzy params").ok().out);
    let report = Folder::new().run(&format!(
        "game: durak\nagents:\n- {{name: loaded, plugin: durak-fuzzy, state: {:?}}}\n\
         - plugin: durak-fuzzy\n  params:\n    {}",
        folder.path("s"),
        params.replace('\n', "\n    ")
    ));
    assert_eq!(report["events"][0]["matches"][0]["pairs"], serde_json::json!([0, 0, 100, 0, 0]));
}

#[test]
fn a_bad_table_or_state_is_refused_before_any_game() {
    let folder = Folder::new();
    folder.write("s/durak-fuzzy.json", "{\"format\": 1, \"games\"");
    for (keys, words) in [
        ("params: {lead: []}", ["`lead`", "empty"]),
        ("params: {values: cheap}", ["`values`", "nine"]),
        ("params: {rule: guess}", ["`rule`", "tested"]),
        ("state: s", ["durak-fuzzy.json", "damaged"]),
    ] {
        folder.write("t.yaml", against_greedy(keys));
        folder.arena("run t.yaml").refused(&words);
    }
    folder.arena("agent durak-fuzzy show nowhere").refused(&["nowhere", "`state` folder"]);
}

#[test]
fn its_commands_step_through_a_game_and_repeat_the_table_of_periods() {
    let folder = Folder::new();
    let game = folder.arena("agent durak-fuzzy game --seed 3").ok().out;
    assert_eq!(game.matches(" seat thinks:").count(), game.matches("\nChoice: ").count());
    assert!(game.contains("Rules fired:") && game.ends_with(" seat wins\n"), "{game}");

    let table = folder.arena("agent durak-fuzzy periods --runs 2").ok().out;
    let coin: Vec<&str> =
        table.lines().skip(4).take(13).map(|row| row.split_whitespace().nth(2).unwrap()).collect();
    assert_eq!(coin.join(" "), "2.0 5.3 4.4 6.9 11.1 5.8 8.8 13.7 21.7 16.9 17.3 46.2 46.8");
}
