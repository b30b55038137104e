use std::fs;

use arena_games::{GameSpec, Rng};

use super::{assert_has, typing};
use crate::support::Folder;

/// Sooner or later one of these is legal.
fn every_cell() -> String {
    "1\n2\n3\n4\n5\n6\n7\n8\n9\n".repeat(20)
}

#[test]
fn two_people_play_through_typos() {
    let input = [b"1\nten\n\xff\n1\nmoves\n", &[b'x'; 5000][..], b"\n4\n2\n5\nwhy\n3\n"].concat();
    let out = typing(&Folder::new(), "play tictactoe --against human", input).ok().out;
    assert_has(
        &out,
        &["`ten` is not a cell", "1 is not legal here", "The legal moves: 2 3 4", " X | X | X\n"],
    );
    assert_eq!(out.matches("Try again").count(), 3, "{out}");
    assert!(out.ends_with("x won.\n"), "{out}");
}

#[test]
fn the_agent_moves_first_on_request_and_explains() {
    let arguments = "play tictactoe --against minimax --seat x --position xx./oo./x..";
    let out = typing(&Folder::new(), &format!("{arguments} --explain"), "").ok().out;
    assert_has(&out, &["minimax plays 6.", "Wins at once: 6", "minimax won."]);

    let out =
        typing(&Folder::new(), "play go --against mcts --seat second", "why\nresign\n").ok().out;
    assert_has(&out, &["mcts plays", "simulations", "You resigned. mcts won."]);
}

#[test]
fn the_end_of_input_is_a_clean_exit() {
    for game in GameSpec::all() {
        let ran = Folder::new().arena(&format!("play {game} --against random")).ok();
        assert!(ran.out.ends_with("Game abandoned.\n") && ran.err.is_empty(), "{ran:?}");
    }
}

#[test]
fn hidden_cards_stay_hidden_unless_revealed() {
    let durak = "durak".parse::<GameSpec>().unwrap();
    let deal = durak.start().deal(&mut Rng::new(1)).unwrap();
    let cards: Vec<&str> = deal.split_whitespace().collect();
    let attacker = durak.position(&deal).unwrap().status().to_move().unwrap().index();
    let arguments =
        format!("play durak --against mcts --seat {} --position '{deal}'", 1 - attacker);
    let count_shown = |flags: &str| {
        let out =
            typing(&Folder::new(), &format!("{arguments} {flags}"), "why\nmoves\nboard\n").ok().out;
        let words: Vec<&str> = out.split(|c: char| !c.is_alphanumeric()).collect();
        cards[6 * attacker..][..6].iter().filter(|card| words.contains(card)).count()
    };
    assert_eq!([count_shown("--explain"), count_shown("--reveal")], [1, 6]);
}

#[test]
fn a_learner_learns_from_finished_games_only() {
    let folder = Folder::new();
    folder.compile("old.so", &["-shared", "-fPIC", "../frozen/abi-1/plugin.c"]);
    let heard_after = |flags: &str, input: &str| {
        typing(&folder, &format!("play tictactoe --against old.so --state mind {flags}"), input)
            .ok();
        fs::read_to_string(folder.path("mind/games")).ok()
    };
    assert_eq!(heard_after("", "5\n"), None);
    assert_eq!(heard_after("--games 2", &every_cell()).unwrap(), "2");
    assert_eq!(heard_after("--frozen", &every_cell()).unwrap(), "2");
    assert_eq!(heard_after("--games 3", "resign\nquit\n").unwrap(), "3");
}

#[test]
fn bad_input_is_refused_before_the_game() {
    for (arguments, words) in [
        ("durak --against minimax", "does not play durak"),
        ("go --against nobody", "unknown plugin"),
        ("go --against random --seat red", "no seat"),
        ("go --against human --state s", "--state is for an agent"),
        ("tictactoe --against random --position xx", "--position"),
    ] {
        Folder::new().arena(&format!("play {arguments}")).refused(&[words]);
    }
}

#[test]
fn undo_takes_back_the_persons_move_with_the_reply() {
    let input = "undo\n1\n9\nundo\nundo\nundo\nmoves\n";
    let out = typing(&Folder::new(), "play tictactoe --against minimax --seed 1", input).ok().out;
    assert_eq!(out.matches("Took back 2 moves.").count(), 2, "{out}");
    assert_eq!(out.matches("no move of yours").count(), 2, "{out}");
    assert_has(&out, &["The legal moves: 1 2 3 4 5 6 7 8 9"]);
    let out = typing(&Folder::new(), "play tictactoe --against human", "1\n2\nundo\n4\n2\n5\n3\n")
        .ok()
        .out;
    assert!(out.ends_with("x won.\n"), "{out}");
}

#[test]
fn a_hint_is_the_agents_own_move_in_the_persons_seat() {
    let arguments = "play tictactoe --against minimax --seat x --position xx./oo./... --explain";
    let out = typing(&Folder::new(), arguments, "hint\n3\n").ok().out;
    assert_has(&out, &["Hint: minimax would play 3.", "Wins at once: 3", "You won."]);
}

#[test]
fn hints_and_undo_work_in_a_hidden_game_of_four() {
    if !crate::support::has_python() {
        return;
    }
    let folder = Folder::copy_of("tests/page");
    for at_once in [false, true] {
        let arguments = format!(
            "play ./party.py:hidden=true,at_once={at_once} --against random --seat 2 --seed 1"
        );
        let hint = |out: &str| out.rsplit_once("would play ").expect(out).1[..4].to_owned();
        let first = hint(&typing(&folder, &arguments, "hint\n").ok().out);
        let out = typing(&folder, &arguments, format!("{first}\nhint\nundo\nhint\n")).ok().out;
        assert_has(&out, &["Took back 4 moves."]);
        assert_eq!((out.matches("would play").count(), hint(&out)), (2, first), "{out}");
    }
}

#[test]
fn moves_may_be_typed_as_records_have_them() {
    for (game, typed) in [("xiangqi", "C2=5\n马８进７\nHg2\n"), ("chess", "e4\nNf6\ng1f3\n")] {
        let out = typing(&Folder::new(), &format!("play {game} --against human"), typed).ok().out;
        assert!(!out.contains("Try again") && !out.contains("not legal"), "{out}");
        assert_eq!(out.matches("Move for").count(), 4, "{out}");
    }
}
