//! `solve` and `review`.

use crate::commands::output;
use crate::review::report;

#[test]
fn solve_values_every_move() {
    let (status, text) = output(&["solve", "Connect Four", "--all"]).unwrap();
    assert_eq!(status, 0);
    assert!(text.contains("a win, with 4.\nWin: 4\nDraw: 3 5\nLoss: 1 2 6 7\n"), "{text}");
}

#[test]
fn solve_reads_a_position_and_writes_json() {
    let asked = ["solve", "quarto", "--position", "..../..../..../135.", "--moves", "0111"];
    let (_, text) = output(&[&asked[..], &["--format", "json"]].concat()).unwrap();
    assert_eq!(text, "{\"to_move\":\"first\",\"value\":\"win\",\"best\":\"d1\",\"nodes\":0}\n");
}

#[test]
fn solve_fails_when_its_budget_runs_out() {
    let (status, text) = output(&["solve", "connect4", "--no-book", "--nodes", "100"]).unwrap();
    assert!(status == 1 && text.contains("not proven"), "{text}");
}

#[test]
fn solve_refuses_bad_input_with_the_reason() {
    for (args, reason) in [
        (&["chess"][..], "only quarto and connect4"),
        (&["connect4", "--moves", "8"], "not a column"),
        (&["connect4", "--moves", "1,1,1,1,1,1,1"], "not legal"),
        (&["connect4", "--moves", "1 2 1 2 1 2 1"], "the game is over"),
        (&["quarto", "--position", "x"], "not a position"),
    ] {
        let error = output(&[&["solve"], args].concat()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn review_counts_what_each_turn_gave_away() {
    // Of the first moves, 4 wins, 3 draws, and 1 and 2 lose to the replies given here.
    let game = |moves: &str| {
        let moves: Vec<&str> = moves.split(' ').collect();
        serde_json::json!({"game": "connect4", "agents": ["ada", "bo"], "moves": moves}).to_string()
    };
    let text = report(&[game("4"), game("3"), game("1 4"), game("2 3")].join("\n")).unwrap();
    let row = |name| text.lines().find(|line| line.starts_with(name)).unwrap().split_whitespace();
    assert_eq!(Vec::from_iter(row("ada")).join(" "), "ada 4 1 (25.0%) 2 (50.0%) 0 -");
    assert_eq!(Vec::from_iter(row("bo")).join(" "), "bo 2 0 (0.0%) 0 (0.0%) 0 -");
    assert!(format!("{:#}", report(&game("4 9")).unwrap_err()).starts_with("line 1: `9`"));
    assert!(report("id,event").unwrap_err().to_string().contains("line 1 is not a game"));
}
