use serde_json::{Value, json};

use super::{SHELL_BOT, zip};
use crate::support::{Folder, assert_has, checkout, has_python};

fn marks(report: &Value) -> &[Value] {
    report["events"][0]["marks"].as_array().unwrap()
}

fn met(row: &Value) -> Vec<bool> {
    row["rules"].as_array().unwrap().iter().map(|rule| rule["met"] == true).collect()
}

#[test]
fn every_hand_in_has_a_row_with_its_points() {
    let folder = Folder::new();
    let download = zip(&[
        ("ada_1_91_agent.yaml", "plugin: minimax"),
        ("bo_LATE_2_92_agent.yaml", "plugin: random"),
        ("=cy_3_93_essay.pdf", ""),
        ("di_4_94_agent.yaml", "command: [sh, bot.sh]"),
        ("di_4_95_bot.sh", &SHELL_BOT.replace("legal=", "exit 1; legal=")),
    ]);
    folder.write("class.zip", download);
    folder.run(
        "{game: tictactoe, seed: 1, games_per_match: 100,
          agents: [random, {name: perfect, plugin: minimax}, each: class.zip], marks: [
            {beats: random, points: 10},
            {score: 50%, against: perfect, points: 0.1},
            {beats: [random, perfect], points: 100, name: both},
            {forfeits: 20, points: 0.2}]}",
    );
    let ran = folder.arena("report results/t --format csv --table marks").ok();
    assert_eq!(ran.err, "");
    let expected = [
        "event,game,agent,id,beats random,score 50% against perfect,both,forfeits at most 20,points,remark",
        "tictactoe,tictactoe,'=cy,3,0,0,0,0,0,\"cannot be entered: it has nothing to run, only essay.pdf.",
        "tictactoe,tictactoe,ada,1,10,0.1,0,0.2,10.3,",
        "tictactoe,tictactoe,bo,2,0,0,0,0.2,0.2,handed in late",
        "tictactoe,tictactoe,di,4,0,0,0,0,0,forfeited 200 games (crash): exited with status 1",
    ];
    assert_eq!(ran.out.lines().count(), expected.len(), "{}", ran.out);
    ran.out
        .lines()
        .zip(expected)
        .for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
    assert_has(&folder.arena("report results/t").ok().out, &["Rule 3: both (100)", "10.3"]);
}

#[test]
fn late_hand_ins_change_a_verdict_and_no_mark() {
    let folder = Folder::new();
    folder.write("in/ada/agent.yaml", "plugin: minimax");
    let yaml = "{game: tictactoe, seed: 1, games_per_match: 14, agents: [random, each: in/*],
        marks: [{beats: random, points: 1}, {forfeits: 0, points: 1}]}";
    let first = folder.run(yaml);
    (0..8).for_each(|late| {
        drop(folder.write(&format!("in/late{late}/agent.yaml"), "plugin: random"))
    });
    let second = folder.run(yaml);
    let verdicts = [&first, &second].map(|report| &report["events"][0]["matches"][0]["verdict"]);
    assert_eq!(verdicts, ["b", "undecided"]);
    assert_eq!((met(&marks(&first)[0]), marks(&second).len()), (vec![true, true], 9));
    assert_eq!(marks(&first)[0], marks(&second)[0]);
}

#[test]
fn at_a_table_marks_rest_on_the_games_without_a_classmate() {
    if !has_python() {
        return;
    }
    let folder = Folder::new();
    let game = checkout().join("tournaments/hearts/hearts.py");
    let yaml = |references: usize| {
        let named = (0..references).map(|it| json!({"name": format!("r{it}"), "plugin": "random"}));
        let agents: Vec<Value> = named.chain([json!({"each": "in/*"})]).collect();
        json!({"game": game, "seed": 1, "games_per_match": 4, "budget": 8, "agents": agents,
            "marks": [{"score": "1%", "against": "r0", "points": 1}]})
        .to_string()
    };
    let hand_in = |name: &str| folder.write(&format!("in/{name}/agent.yaml"), "plugin: random");
    drop((hand_in("ada"), hand_in("bo")));
    folder.write("t.yaml", yaml(2));
    folder.arena("check t.yaml").refused(&["3 reference agents"]);
    let first = folder.run(&yaml(3));
    drop((hand_in("cy"), hand_in("di")));
    let second = folder.run(&yaml(3));
    assert_eq!(marks(&first), &marks(&second)[..2]);
    for row in marks(&second) {
        assert_has(row["rules"][0]["evidence"].as_str().unwrap(), &["in 4 games"]);
    }
}

#[test]
fn too_few_games_for_a_rule_are_warned_of() {
    let folder = Folder::new();
    let warnings = |games| {
        let rules = "[{beats: random, points: 1}, {score: 45%, against: random, points: 1}]";
        let agents = "[random, minimax]";
        folder.write(
            "t.yaml",
            format!(
                "{{game: tictactoe, games_per_match: {games}, agents: {agents}, marks: {rules}}}"
            ),
        );
        folder.arena("check t.yaml").ok().err
    };
    assert_has(
        &warnings(10),
        &["rule `beats random`: no agent can meet it", "`score 45% against random`"],
    );
    assert_has(&warnings(20), &["scores 70% often misses it", "at least 100"]);
    assert_eq!(warnings(100), "");
}

#[test]
fn rules_that_cannot_be_fair_or_understood_are_refused() {
    let folder = Folder::new();
    for (keys, words) in [
        ("marks: [{beats: rondom, points: 1}]", "Did you mean `random`?"),
        ("marks: [{beats: random}]", "no `points`"),
        ("marks: [{points: 1}]", "one of `beats`"),
        ("marks: [{beats: random, forfeits: 0, points: 1}]", "one of `beats`"),
        ("marks: [{score: 45, against: random, points: 1}]", "`45%`"),
        ("marks: [{score: 45%, points: 1}]", "against: random"),
        ("marks: [{forfeits: 0, points: -1}]", "from 0"),
        ("marks: [{forfeits: 0, points: 1}, {forfeits: 0, points: 2}]", "another `name`"),
        ("marks: [{forfeits: 0, points: 1}], stop: decided", "Remove `stop`"),
        ("marks: [{forfeits: 0, points: 1}], budget: 100", "Set `games_per_match`"),
        ("marks: [{beats: minimax, points: 1}], schedule: gauntlet", "List it first"),
        ("pseudonyms: true", "in `page`"),
    ] {
        folder.write("t.yaml", format!("{{game: tictactoe, agents: [random, minimax], {keys}}}"));
        folder.arena("check t.yaml").refused(&["line 1", words]);
    }
    folder.run("{game: tictactoe, games_per_match: 2, agents: [random, minimax]}");
    folder.arena("report results/t --format csv --table marks").refused(&["`marks:"]);
}
