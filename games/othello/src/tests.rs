use serde_json::{Value, json};

use super::*;

fn start() -> Othello {
    Othello::start(&NoOptions {}, &mut Chance::new(0))
}

/// The legal moves' texts, each with the position that it leads to.
fn children(game: &Othello) -> Vec<(String, Othello)> {
    let codes = game.to_move().iter().flat_map(|seat| game.legal_moves(seat));
    let child = |code| {
        let mut child = game.clone();
        child.play(game.turn, code, &mut Chance::new(0));
        (Othello::move_text(&NoOptions {}, code).to_string(), child)
    };
    codes.map(child).collect()
}

fn after(moves: &str) -> Othello {
    let step = |game, text| children(&game).into_iter().find(|(own, _)| own == text).unwrap().1;
    moves.split_whitespace().fold(start(), step)
}

fn perft(game: &Othello, depth: u32) -> usize {
    if depth == 0 { 1 } else { children(game).iter().map(|(_, next)| perft(next, depth - 1)).sum() }
}

#[test]
fn perft_gives_the_known_numbers() {
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7].map(|n| perft(&start(), n)),
        [4, 12, 56, 244, 1396, 8200, 55092]
    );
}

/// `OTHELLO_CASES` names a larger file of the same kind.
#[test]
fn the_rules_agree_with_openspiel() {
    let cases = match std::env::var_os("OTHELLO_CASES") {
        Some(path) => std::fs::read_to_string(path).unwrap(),
        None => include_str!("cases.jsonl").to_owned(),
    };
    assert!(cases.contains("pass") && cases.contains("first") && cases.contains("second"));
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let game = after(case["moves"].as_str().unwrap());
        let mut legal: Vec<_> = children(&game).into_iter().map(|(text, _)| text).collect();
        legal.sort();
        let to_move = game.to_move().iter().next();
        let outcome = ["second", "draw", "first"][(game.returns()[0] + 1.0) as usize];
        let found = json!([to_move, legal, to_move.is_none().then_some(outcome)]);
        assert_eq!(found, json!([case["to_move"], case["legal"], case["outcome"]]), "{line}");
    }
}

#[test]
fn the_view_and_the_picture_have_row_1_at_the_top() {
    let game = after("d3");
    assert_eq!(
        json!(game.view(1))["board"].as_array().unwrap()[2..5],
        ["...x....", "...xx...", "...xo..."]
    );
    let picture = json!(game.draw(None));
    assert_eq!([&picture["grid"][2][3]["text"], &picture["text"]], ["x", "Black 4, White 1"]);
}

#[test]
fn transpositions_share_a_key() {
    assert_eq!(after("d3 c3 c4").key(), after("c4 c3 d3").key());
    assert_ne!(after("d3 c3 c4").key(), after("d3 c3 b3").key());
    assert_ne!(start().key(), Othello::new(start().discs, 1).key());
}
