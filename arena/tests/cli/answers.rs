//! A report opens with the answer to its file's question, and no row contradicts itself.

use std::fs;

use crate::support::{Folder, assert_has};

/// The event's first paragraph, all of the terminal's report, and the page.
fn report(yaml: &str) -> (String, String, String) {
    let folder = Folder::new();
    folder.write("t.yaml", yaml);
    let out = folder.arena("run t.yaml").ok().out;
    let opening = out.split_once("═\n").unwrap().1.split("\n\n").next().unwrap().replace('\n', " ");
    (opening, out, fs::read_to_string(folder.path("results/t/report.html")).unwrap())
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let places: Vec<_> = parts.iter().map(|part| text.find(part).expect(part)).collect();
    assert!(places.is_sorted(), "{parts:?} stand at {places:?}");
}

const DUEL: &str = "game: connect4
seed: 1
openings: {random_moves: 2}
agents: [{name: new, plugin: minimax, params: {depth: 2}}, {name: old, plugin: minimax, params: {depth: 1}}]
";

#[test]
fn a_match_of_two_leads_with_the_difference_and_has_one_range() {
    let (opening, out, page) = report(&format!("{DUEL}games_per_match: 60"));
    let figures = opening.strip_prefix("new is better than old: ").expect(&opening);
    let (lead, range) = figures.split_once(')').unwrap().0.split_once(" Elo (range ").unwrap();
    let row = out.lines().find(|line| line.starts_with("1  new")).unwrap();
    assert_has(row, &[lead, range]);
    assert!(!out.contains(&lead.replace('+', " -")), "{out}");
    assert_in_order(
        &page,
        &[&format!("{lead} Elo (range {range})"), "<h3>Standings", &format!(">{range}<")],
    );
}

#[test]
fn an_sprt_is_headed_by_its_result() {
    let sprt = |games| {
        report(&format!("{DUEL}games_per_match: {games}\nstop: {{sprt: {{elo0: 0, elo1: 50}}}}"))
    };
    let (opening, out, page) = sprt(1000);
    assert!(opening.starts_with("SPRT passed: new gains"), "{opening}");
    assert!(!out.to_lowercase().contains("no verdict") && !page.contains(">no verdict"));
    assert_in_order(&page, &["SPRT passed", "Sequential test", "<h3>Standings"]);
    let (opening, out, _) = sprt(10);
    assert_has(&opening, &["SPRT inconclusive", "ran out of games"]);
    assert!(!out.contains("stopped by"), "{out}");
}

#[test]
fn methods_come_before_their_seeds() {
    let learner = |name, games| {
        format!(
            "{{name: {name}, plugin: tictactoe-td, train: {{games: {games}, against: random, repeats: 3}}}}"
        )
    };
    let agents = format!("[random, {}, {}]", learner("short", 10), learner("long", 2000));
    let (opening, out, page) =
        report(&format!("{{game: tictactoe, seed: 1, games_per_match: 100, agents: {agents}}}"));
    assert!(opening.starts_with("long is better than short: +"), "{opening}");
    assert_in_order(&out, &["Compared with", "Each training run by itself", "Against the next"]);
    assert_in_order(&page, &["long is better than short", "<h3>Methods", "<h3>Each training run"]);
}

#[test]
fn a_dead_tie_is_level_and_a_league_opens_with_its_standings() {
    let agents = "[minimax, {name: twin, plugin: minimax}, {name: triplet, plugin: minimax}]";
    let (opening, out, _) =
        report(&format!("{{game: tictactoe, games_per_match: 4, agents: {agents}}}"));
    assert!(opening.starts_with("minimax, triplet and twin are level at the top"), "{opening}");
    assert_eq!(out.matches("\n=1 ").count(), 3, "{out}");
    let (_, _, page) =
        report("{game: tictactoe, games_per_match: 20, agents: [random, minimax, mcts]}");
    assert_in_order(&page, &["<h3>Standings", "<h2>Against random play"]);
}

#[test]
fn several_events_end_with_one_screen_and_no_note_comes_twice() {
    let event = |name| {
        format!(
            "{{name: {name}, game: tictactoe, agents: [random, minimax, {{name: other, plugin: random}}]}}"
        )
    };
    let events = ["one", "two", "three"].map(event).join(", ");
    let (_, out, page) = report(&format!("{{seed: 1, games_per_match: 40, events: [{events}]}}"));
    let screen = out.split_once("══ Summary").unwrap().1;
    assert!(screen.lines().count() < 12, "{screen}");
    assert_eq!(screen.matches("better than").count(), 3, "{screen}");
    assert_eq!(out.matches("Undecided is not equal").count(), 1, "{out}");
    assert_in_order(&page, &["<h2>Summary", "<h2>one"]);
}

#[test]
fn in_a_field_of_forty_each_agent_has_its_view_and_some_matches() {
    let agents: Vec<_> = (0..40).map(|n| format!("{{name: s{n}, plugin: random}}")).collect();
    let (_, _, page) = report(&format!(
        "{{game: tictactoe, seed: 1, games_per_match: 2, agents: [{}]}}",
        agents.join(",")
    ));
    for agent in 0..40 {
        let view = page.split_once(&format!("id=\"agent-1-s{agent}\"")).unwrap().1;
        assert_eq!(view.split_once("</section>").unwrap().0.matches("scope=\"row\"").count(), 39);
        assert!(
            page.contains(&format!("data-link=\"#agent-1-s{agent}\"")),
            "s{agent} has no match"
        );
    }
}
