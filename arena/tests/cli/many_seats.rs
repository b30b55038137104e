//! Verdicts at tables, from end to end. `tests/statistics` checks the method itself.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, assert_has, has_python};

const AGENTS: &str = "agents:
  - {name: sound, command: [python3, staker.py, '345']}
  - {name: foolish, command: [python3, staker.py, '012']}
  - random
";

fn folder() -> Option<Folder> {
    has_python().then(|| Folder::copy_of("tests/verdicts"))
}

fn event(seats: usize, keys: &str) -> String {
    format!("seed: 1\ngame: ./high_card.py:seats={seats}\n{keys}\n{AGENTS}")
}

#[test]
fn decided_tables_end_alike_at_any_jobs_after_a_resume_and_in_shards() {
    let Some(folder) = folder() else { return };
    // A seat earns its stake, so most agents are told apart within a few trials.
    let code = fs::read_to_string(folder.path("high_card.py")).unwrap();
    let earns_stake = "HighCard.returns = lambda self: self.stakes\nserve(";
    folder.write("high_card.py", code.replace("serve(", earns_stake));
    let agents = "agents:
      - {name: bold, command: [python3, staker.py, '012345']}
      - {name: timid, command: [python3, staker.py, '']}
      - {name: other, plugin: random}
      - random";
    for seats in [1, 3] {
        let keys =
            format!("seed: 1\ngame: ./high_card.py:seats={seats}\nclip: [1, 2]\nstop: decided");
        let file = |cap| format!("{keys}\ngames_per_match: {cap}\n{agents}");
        let run = |flags: &str| folder.arena(&format!("run t.yaml --format json {flags}")).json();
        folder.write("t.yaml", file(4));
        run("--out resumed --fresh");
        folder.write("t.yaml", file(60));
        let whole = run("--out whole --fresh --jobs 1")["events"].take();
        let tables = whole[0]["tables"].as_array().unwrap();
        assert!(tables.iter().any(|table| table["games"].as_u64() < Some(60)), "{tables:?}");
        assert_eq!(
            (&whole[0]["matches"][0]["verdict"], &whole[0]["provisional"]),
            (&"a".into(), &false.into())
        );

        assert_eq!(run("--out resumed --jobs 3")["events"], whole);
        assert_eq!(run("--out resumed")["games_played_now"], 0);
        let exported = folder.arena("export resumed").ok().out.lines().count();
        assert_eq!(whole[0]["games"], exported);
        for shard in 0..2 {
            folder.arena(&format!("run t.yaml --shard {shard}/2 --out {seats}-{shard}")).ok();
        }
        folder.arena(&format!("merge {seats}-0 {seats}-1 --out {seats}-all")).ok();
        assert_eq!(
            folder.arena(&format!("report {seats}-all --format json")).json()["events"],
            whole
        );
    }
}

#[test]
fn an_agent_that_always_forfeits_does_not_end_the_others_table() {
    let Some(folder) = folder() else { return };
    let broken = "  - {name: broken, command: [python3, staker.py, '', '012345']}\n";
    let report = folder.run(&(event(4, "games_per_match: 12\non_broken: stop") + broken));
    let rows = report["events"][0]["standings"].as_array().unwrap();
    let forfeits: Vec<&Value> = rows.iter().map(|row| &row["forfeits"]).collect();
    assert_eq!(forfeits, [0, 0, 0, 12]);
    assert_eq!((&rows[3]["agent"], &rows[3]["mean_return"]), (&"broken".into(), &(-2.0).into()));
}

#[test]
fn a_requirement_and_the_page_speak_of_leads() {
    let Some(folder) = folder() else { return };
    folder.write("t.yaml", event(3, "games_per_match: 300"));
    let out = folder.arena("run t.yaml --require 'sound > foolish'").ok().out;
    assert_has(&out, &["scored by returns", "Mean return", "Lead", "better than random"]);
    assert_eq!(folder.arena("run t.yaml --require 'foolish > sound'").code, Some(3));
    let page = fs::read_to_string(folder.path("results/t/report.html")).unwrap();
    assert_has(&page, &["Mean returns", "Leads", "<h3>Tables</h3>"]);
    assert!(!out.contains("Elo") && !out.contains("W-D-L") && !page.contains("Won–drawn–lost"));
}

#[test]
fn a_learner_alone_has_a_curve_of_returns() {
    let Some(folder) = folder() else { return };
    let learner = "  - {name: pupil, command: [python3, staker.py, '345'], train: {games: 4, checkpoints: 2}}\n";
    let report = folder.run(&(event(1, "") + learner));
    let points = report["events"][0]["curves"][0]["points"].as_array().unwrap();
    // It wins 2 with half the cards, and loses 1 with the others.
    let holds_truth = |point: &Value| {
        point["return_low"].as_f64() < Some(0.5) && point["return_high"].as_f64() > Some(0.5)
    };
    assert!(points.len() == 2 && points.iter().all(holds_truth), "{points:?}");
    assert_has(&folder.arena("report results/t").ok().out, &["Learning: the mean return, with"]);
}

#[test]
fn a_raised_budget_is_provisional() {
    let Some(folder) = folder() else { return };
    let agents: Vec<String> =
        (0..6).map(|number| format!("{{name: r{number}, plugin: random}}")).collect();
    let provisional = |budget| {
        let file = format!(
            "{{game: ./high_card.py, seed: 1, budget: {budget}, agents: [{}]}}",
            agents.join(", ")
        );
        folder.run(&file)["events"][0]["provisional"].take()
    };
    assert_eq!([12, 24, 12].map(provisional), [false, true, false]);
}

#[test]
fn the_seed_of_a_game_without_chance_makes_no_game_new() {
    let Some(folder) = folder() else { return };
    let code = fs::read_to_string(folder.path("high_card.py")).unwrap();
    folder.write("stacked.py", code.replace("self.rng.sample(range(6), self.seats)", "[4, 1, 2]"));
    let agents = AGENTS.replace("random", "{name: bold, command: [python3, staker.py, '012345']}");
    for (game, keys, is_repeated) in [
        ("stacked.py:seats=2", "score: rank", true),
        ("stacked.py", "", true),
        ("high_card.py", "", false),
    ] {
        folder.write(
            "t.yaml",
            format!(
                "game: ./{game}\nseed: 1\nstop: decided\ngames_per_match: 30\n{keys}\n{agents}"
            ),
        );
        let ran = folder.arena("run t.yaml --format json");
        assert_eq!(ran.err.contains("again and again"), is_repeated, "{game}: {}", ran.err);
        assert_eq!(ran.json()["events"][0]["matches"][0]["verdict"] == "withheld", is_repeated);
    }
}
