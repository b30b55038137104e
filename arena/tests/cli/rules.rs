use serde_json::json;

use crate::support::Folder;

#[test]
fn a_position_is_told_as_json() {
    let folder = Folder::new();
    let open =
        folder.arena("rules Tic-Tac-Toe --moves '5 1 9 3 2 8' --perft 2 --format json").json();
    assert_eq!(open, json!({"to_move": 0, "legal": ["4", "6", "7"], "outcome": null, "nodes": 6}));
    let won = folder.arena("rules tictactoe --position xx./oo./... --moves 3 --format json").json();
    assert_eq!(won, json!({"to_move": null, "legal": [], "outcome": "first"}));
}

#[test]
fn bad_input_names_its_cause() {
    let folder = Folder::new();
    folder.arena("rules tictacto").refused(&["Did you mean `tictactoe`?"]);
    folder.arena("rules tictactoe:size=4").refused(&["no option `size`"]);
    folder.arena("rules tictactoe --moves '5 5'").refused(&["move 2", "not legal", "1 2 3 4 6"]);
    folder.arena("rules tictactoe --position xx").refused(&["--position", "not a board"]);
}
