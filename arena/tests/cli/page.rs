//! The report page as text. `.ci/checks/page` drives it in a browser.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, checkout};

const MARKUP: &str = r#"</script><b id='x'>"&"#;

fn page(folder: &Folder) -> String {
    fs::read_to_string(folder.path("results/t/report.html")).unwrap()
}

/// The games that a page carries for its viewer.
pub fn carried(html: &str) -> Vec<Value> {
    let (_, rest) = html.split_once(r#"id="games">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn a_run_leaves_the_page_that_report_makes_again() {
    let folder = Folder::new();
    folder.write("t.yaml", "{game: tictactoe, seed: a b, agents: [random, minimax]}");
    let ran = folder.arena("run t.yaml").ok();
    assert!(ran.err.contains("results/t/report.html"), "{}", ran.err);

    let html = page(&folder);
    assert_eq!(folder.arena("report results/t --format html").ok().out, html);
    let command = "arena run t.yaml --seed &#39;a b&#39;";
    for part in ["Against random play", "Ratings", "Win table", "Game lengths", command] {
        assert!(html.contains(part), "the page lacks `{part}`");
    }
    let explained = |game: &Value| !game["remarks"].as_array().unwrap().is_empty();
    assert!(carried(&html).iter().any(explained));
}

#[test]
fn names_stay_text_and_an_agents_environment_stays_out() {
    let folder = Folder::new();
    let name = format!("{MARKUP}\u{202e}");
    let secret = serde_json::json!({"name": name, "plugin": "random", "env": {"KEY": "hunter2"}});
    let file = serde_json::json!({
        "name": name,
        "seed": MARKUP,
        "events": [{"name": name, "game": "tictactoe", "agents": ["random", secret]}],
    });
    folder.run(&file.to_string());

    let html = page(&folder);
    for leak in ["<b id=", "\u{202e}", "hunter2"] {
        assert!(!html.contains(leak), "the page holds `{leak}`");
    }
    assert_eq!(carried(&html)[0]["event"].as_str().unwrap().trim(), MARKUP);
}

#[test]
fn a_rare_loss_is_carried_however_late_it_comes() {
    let folder = Folder::new();
    let agents = "[random, {plugin: minimax, params: {depth: 3}}]";
    folder.run(&format!("{{game: tictactoe, seed: 1, games_per_match: 2000, agents: {agents}}}"));
    let losses = folder.arena("export results/t --agent minimax --result loss").ok().out;
    let first: Value = serde_json::from_str(losses.lines().next().unwrap()).unwrap();
    assert!(first["number"].as_u64().unwrap() > 10);
    assert!(carried(&page(&folder)).iter().any(|game| game["id"] == first["id"]));
}

#[test]
fn a_forfeit_is_shown_with_its_reason() {
    if !crate::support::has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("bot.py", fs::read(checkout().join("tests/page/mischief.py")).unwrap());
    let agents = "[random, {name: bot, command: [python3, bot.py]}]";
    folder.run(&format!("{{game: tictactoe, seed: 1, games_per_match: 20, agents: {agents}}}"));

    let html = page(&folder);
    assert!(html.contains("<h4>Forfeits</h4>") && html.contains("&#60;img src=x"));
    assert!(!html.contains("<img") && !html.contains('\u{1b}') && !html.contains("NaN"));
    let forfeit =
        |game: &Value| game["outcome"].as_str().unwrap().contains("bot forfeited (error)");
    assert!(carried(&html).iter().any(forfeit));
}

#[test]
fn a_huge_field_gives_a_bounded_page_that_says_what_it_left_out() {
    let folder = Folder::new();
    let agents: Vec<_> =
        (0..45).map(|n| format!("{{name: student-{n}, plugin: random}}")).collect();
    folder.run(&format!("{{game: tictactoe, games_per_match: 2, agents: [{}]}}", agents.join(",")));
    let html = page(&folder);
    assert!(html.len() < 5_000_000, "{} bytes", html.len());
    assert!(html.contains("of the 990 matches"));
}
