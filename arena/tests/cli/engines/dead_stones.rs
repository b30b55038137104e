//! Black has one stone and White two, so White wins unless its stones are dead.

use serde_json::{Value, json};

use super::{exported, games, one_game, scripted};
use crate::outside::{assert_no_forfeits, log, run};
use crate::support::{Folder, assert_has};

const KNOWN: &str = "reply final_status_list kgs-genmove_cleanup";

fn passing(name: &str, dead: &str, more: &[(&str, &str)]) -> Value {
    let usual = [
        ("list_commands", KNOWN),
        ("final_status_list dead", &*format!("reply {dead}")),
        ("*genmove*", "reply pass"),
    ]
    .map(|(pattern, answer)| (pattern, answer.to_owned()));
    let usual = usual.iter().map(|(pattern, answer)| (*pattern, answer.as_str()));
    scripted(name, "gtp", &more.iter().copied().chain(usual).collect::<Vec<_>>())
}

fn play(agents: [Value; 2], settles: bool) -> (Folder, Value) {
    let folder = Folder::new();
    folder.write("book.txt", "...../...../..x../o..../o.... b");
    let more = json!({"openings": {"file": "book.txt"}, "adjudicate": {"dead_stones": settles}});
    assert_no_forfeits(
        &run(&folder, &one_game("go:size=5,komi=0.5", agents, more), "--log-dialogue").json(),
    );
    let game = games(&folder).remove(0);
    (folder, game)
}

#[test]
fn stones_that_both_name_are_taken_off() {
    let agents = || [passing("a", "A1 A2", &[]), passing("b", "a2 a1 a1", &[])];
    assert_eq!(play(agents(), false).1["winner"], "b");
    let (folder, game) = play(agents(), true);
    assert_eq!(json!([game["winner"], game["dead_stones"]]), json!(["a", ["a1", "a2"]]));
    assert_has(&exported(&folder, "sgf"), &["RE[B+24.5]"]);
}

#[test]
fn engines_that_differ_play_on_and_the_board_is_counted() {
    let captures = "n=$((n + 1)); reply $(echo b1 b2 a3 pass | cut -d' ' -f$n)";
    let agents = [passing("a", "a1 a2", &[("kgs*", captures)]), passing("b", "", &[])];
    let (folder, game) = play(agents.clone(), true);
    assert_eq!(json!([game["winner"], game["ending"]]), json!(["a", "rules"]));
    assert_eq!(game["moves"], json!(["b1", "pass", "b2", "pass", "a3", "pass", "pass"]));
    assert_has(&log(&folder, &agents[1]), &["> play black b1"]);
}

#[test]
fn against_an_agent_that_names_none_an_engine_cleans_up_from_the_start() {
    let engine = passing("a", "", &[("kgs*", "reply resign")]);
    assert_eq!(play([engine, json!("random")], true).1["ending"], "resignation");
}

#[test]
fn the_remedy_fits_the_engine_and_stays_in_the_report() {
    for (name, remedy) in [("Pachi UCT", "pass_all_alive"), ("KataGo", "friendlyPassOk=false")] {
        let engine = passing(
            "a",
            "",
            &[("name", &format!("reply {name}")), ("final_score", "reply B+24.5")],
        );
        let (folder, _) = play([engine, passing("b", "", &[])], false);
        let report = folder.arena("report results/t").ok().out;
        assert_has(&report, &["a, in 1 game", remedy]);
        assert!(!report.contains("--capture-all-dead"), "{report}");
    }
}
