//! Schedules in which results decide who meets, checkpoints from outside, and output for papers.

mod adaptive;
mod brackets;
mod papers;

use serde_json::Value;

use crate::shards::{results, single_run};
use crate::support::Folder;

/// Tic-tac-toe among `mcts` with so many simulations, which also name them.
pub fn ladder(keys: &str, simulations: &[u32]) -> String {
    let agent = |n| format!("{{name: m{n}, plugin: mcts, params: {{simulations: {n}}}}}");
    let agents: Vec<String> = simulations.iter().map(agent).collect();
    format!("{{seed: 3, game: tictactoe, agents: [{}], {keys}}}", agents.join(", "))
}

/// An adaptive league, a Swiss, and a knockout of the league's best.
pub fn season() -> String {
    let events = "events: [{name: league, schedule: adaptive, budget: 60}, \
        {name: open, schedule: swiss, games_per_match: 4}, \
        {name: cup, schedule: knockout, games_per_match: 2, top: 3, seeding: {event: league}}]";
    ladder(events, &[1, 4, 12, 40, 100])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn any_jobs_and_a_resume_give_the_same_games() {
    let folder = Folder::new();
    folder.write("t.yaml", season());
    folder.arena("run t.yaml --jobs 1").ok();
    let whole = results(&folder, "results/t");
    assert_eq!(whole, single_run(&folder));
    assert_eq!(folder.arena("run t.yaml --format json").json()["games_played_now"], 0);

    // A run that is killed again and again, each time a little later.
    for pause in (1..).map(|step| std::time::Duration::from_millis(20 * step * step)) {
        let mut run = folder.command("run t.yaml --jobs 3 --out broken");
        let mut run = run
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(pause);
        run.kill().unwrap();
        if run.wait().unwrap().success() {
            break;
        }
    }
    assert_eq!(results(&folder, "broken"), whole);
}

#[test]
fn the_first_stored_leagues_open_whole() {
    let folder = Folder::copy_of("tests/stores/leagues-1");
    let report = folder.arena("report . --format json").json();
    let events = list(&report["events"]);
    assert!(events.iter().all(|event| event["provisional"] == false));
    let facts =
        events.iter().map(|it| format!("{} {} {}", it["schedule"], it["games"], it["champion"]));
    assert_eq!(
        facts.collect::<Vec<_>>(),
        [
            r#""adaptive" 30 null"#,
            r#""swiss" 8 "mcts(simulations=10)""#,
            r#""knockout" 6 "mcts(simulations=50)""#
        ]
    );
}

#[test]
fn contradictions_are_refused_with_their_remedy() {
    let folder = Folder::new();
    for (keys, words) in [
        ("schedule: adaptive", "Give it a `budget`"),
        ("schedule: adaptive, budget: 4", "Give at least 6"),
        ("schedule: adaptive, top: 3", "only 3 agents"),
        ("schedule: adaptive, top: 1, stop: fixed", "Remove `stop`"),
        ("top: 1", "`top` needs `schedule: adaptive`"),
        ("schedule: swiss, rounds: 4", "at most 3 rounds"),
        ("schedule: swiss, seats: fixed", "Remove `seats: fixed`"),
        ("schedule: knockout, rounds: 2", "`rounds` is for `schedule: swiss`"),
        ("schedule: knockout, seeding: {event: heats}", "no earlier event"),
        ("schedule: knockout, stop: {sprt: {elo0: 0, elo1: 5}}", "Use `stop: decided`"),
    ] {
        folder.write("t.yaml", ladder(keys, &[1, 2, 3]));
        folder.arena("run t.yaml").refused(&[words]);
    }
    folder.write("t.yaml", ladder("schedule: swiss", &[1, 2, 3]));
    folder.arena("run t.yaml --shard 0/2").refused(&["Use --slurm"]);
}

#[test]
fn a_brief_report_has_the_standings_of_the_whole() {
    use arena::results::Report;

    let folder = Folder::new();
    folder.run(&ladder("games_per_match: 4", &[1, 30, 300]));
    let store = arena::store::Store::open(&folder.path("results/t")).unwrap();
    // The same three matches, over and over among 201 agents.
    let mut manifest = store.manifest().unwrap();
    let event = &mut manifest.events[0];
    let agent =
        |number| arena::plan::AgentPlan { name: format!("a{number}"), ..event.agents[0].clone() };
    event.agents = (0..201).map(agent).collect();
    let pairs = (0..201).flat_map(|a| (a + 1..201).map(move |b| (a, b)));
    let pairing = |(a, b)| arena::plan::Pairing { a, b, ..event.matches[(a + b) % 3].clone() };
    event.matches = pairs.map(pairing).collect();

    let whole = Report::build(&store, &manifest).unwrap().events.remove(0);
    let brief = Report::in_brief(&store, &mut manifest).unwrap().events.remove(0);
    assert_eq!((&brief.standings, brief.games), (&whole.standings, whole.games));
    assert!(brief.matches.len() < 4000 && brief.matches.len() == manifest.events[0].matches.len());
    assert_eq!(brief.matches.len() + brief.unlisted_matches, whole.matches.len());
    assert_eq!(
        brief.matches.last(),
        brief.matches.last().and_then(|it| whole.match_between(&it.a, &it.b))
    );
}
