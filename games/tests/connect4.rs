use arena_games::connect4::ConnectFour;
use arena_games::{Game, GameSpec, NoOptions, Outcome, Rng, Seat, Status};

#[test]
fn perft_agrees_with_open_spiel() {
    let known = [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234];
    for (depth, nodes) in (1..).zip(known) {
        assert_eq!(ConnectFour::start(NoOptions).perft(depth), nodes);
    }
}

#[test]
fn four_in_any_direction_wins() {
    for (moves, outcome) in [
        ("1 2 1 2 1 2 1", Some(Outcome::First)),
        ("1 4 1 5 2 6 2 7", Some(Outcome::Second)),
        ("1 2 2 3 3 4 3 4 4 7 4", Some(Outcome::First)),
        ("7 6 6 5 5 4 5 4 4 1 4", Some(Outcome::First)),
        // The top of one column and the foot of the next are not a line.
        ("2 1 2 1 1 7 1 7 1", None),
    ] {
        let mut position = "Connect-4".parse::<GameSpec>().unwrap().start();
        position.play_line(moves).unwrap();
        assert_eq!(position.status().outcome(), outcome, "{moves}");
    }
}

#[test]
fn every_played_board_reads_back() {
    let mut rng = Rng::new(1);
    for _ in 0..50 {
        let mut game = ConnectFour::start(NoOptions);
        while game.status().to_move().is_some() {
            game.play(rng.pick(&game.legal_moves()));
            let board = ConnectFour::view_json(&game.view(Seat::First))["board"].take();
            let rows: Vec<String> = serde_json::from_value(board).unwrap();
            assert_eq!(ConnectFour::from_position(NoOptions, &rows.join("/")), Ok(game));
        }
    }
}

#[test]
fn impossible_boards_are_refused() {
    let status = |text| ConnectFour::from_position(NoOptions, text).map(|game| game.status());
    assert_eq!(status("...O.../..XX..."), Ok(Status::ToMove(Seat::Second)));
    for (text, why) in [
        ("x....../.o.....", "above an empty cell"),
        ("xx.....", "no game"),
        ("x....../o......", "no game"),
        ("ooo..../xxxx..o", "no game"),
        ("xo", "not a board"),
    ] {
        assert!(status(text).unwrap_err().to_string().contains(why), "{text}");
    }
}
