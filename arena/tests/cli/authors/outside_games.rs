//! `rules`, `play`, `check`, `new` and `list` with a game from outside.

use std::fs;

use serde_json::{Value, json};

use super::{assert_has, typing};
use crate::outside_results::with_party;
use crate::support::Folder;

/// Each seat's legal moves at the start of the game with the seed 7.
fn hands(folder: &Folder, seats: usize) -> Vec<Vec<String>> {
    let game = format!("game/party.py:seats={seats}");
    let state = folder.arena(&format!("rules {game} --position 7 --seat 0 --format json")).json();
    serde_json::from_value(state["view"]["hands"].clone()).unwrap()
}

#[test]
fn rules_takes_a_game_by_its_path_its_name_or_its_command() {
    let Some(folder) = with_party() else { return };
    folder.write("plugins/party.py", fs::read(folder.path("game/party.py")).unwrap());
    let command = json!({"command": "python3 party.py", "dir": "game", "seats": 2, "rounds": 2});
    let games =
        ["./game/party.py:seats=2,rounds=2", "party:seats=2,rounds=2", &command.to_string()];
    let [start, by_name, by_command] =
        games.map(|game| folder.arena(&format!("rules '{game}' --perft 4 --format json")).json());
    assert_eq!((&start["nodes"], &start["to_move"]), (&json!(4), &json!(0)));
    assert!(start == by_name && start == by_command);

    let mut moves = Vec::new();
    let end = loop {
        let game = "party:seats=3,rounds=1,at_once=true,mischief=true";
        let state =
            folder.arena(&format!("rules {game} --moves '{}' --format json", json!(moves))).json();
        match &state["legal"][0] {
            Value::Null => break state,
            legal => moves.push(legal.clone()),
        }
        assert_eq!(state["at_once"], json!([0, 1, 2]));
    };
    let highest = moves.iter().filter_map(Value::as_str).max();
    let returns: Vec<_> = moves.iter().map(|one| i32::from(one.as_str() == highest)).collect();
    assert_eq!(end["returns"], json!(returns));

    folder.arena("rules party --moves c0").refused(&["--moves", "move 1", "not legal"]);
    folder.arena("rules party:seat=3").refused(&["no option `seat`"]);
    folder.write("greed.py", "");
    folder.arena("rules greed").refused(&["unknown game `greed`", "./greed.py"]);
    folder.arena("rules ./none.py").refused(&["does not exist"]);
    folder.arena("rules {command").refused(&["cannot be read"]);
}

#[test]
fn othello_has_its_known_perft() {
    assert_eq!(Folder::new().arena("rules othello --perft 4 --format json").json()["nodes"], 244);
}

#[test]
fn a_person_in_any_seat_of_a_hidden_game_sees_only_that_seats_cards() {
    let Some(folder) = with_party() else { return };
    let hands = hands(&folder, 4);
    for (seat, picture) in [(0, "none"), (2, "grid"), (3, "svg")] {
        let game = format!("game/party.py:hidden=true,picture={picture}");
        let input: String = hands[seat].iter().map(|card| format!("why\ncard {card}\n")).collect();
        let arguments = format!("play {game} --against random --seat {seat} --position 7");
        let out = typing(&folder, &arguments, input).ok().out;
        let (during, end) = out.split_at(out.find("Why ").unwrap());
        for (owner, card) in (0..4).flat_map(|owner| hands[owner].iter().map(move |it| (owner, it)))
        {
            assert_eq!(during.contains(card), owner == seat, "{card} in:\n{out}");
        }
        assert_has(end, &["Returns: ", " for You"]);
    }
}

#[test]
fn a_move_made_at_once_is_told_only_after_the_persons_own() {
    let Some(folder) = with_party() else { return };
    let hands = hands(&folder, 3);
    let arguments =
        "play game/party.py:seats=3,at_once=true --against random --seat 2 --position 7";
    let out = typing(&folder, arguments, format!("why\nc{}\nquit\n", hands[2][0])).ok().out;
    let (before, after) = out.split_once("No agent has moved yet").unwrap();
    assert!(!before.contains(" plays ") && before.contains("on_table: 0"), "{out}");
    assert_eq!(after.matches(") plays Card ").count(), 2, "{out}");
    assert!(out.ends_with("Game abandoned.\n"), "{out}");
}

#[test]
fn people_can_take_every_seat() {
    let Some(folder) = with_party() else { return };
    let card = &hands(&folder, 1)[0];
    let input = format!("c0\nc{}\nc{}\nc{}\n", card[0], card[1], card[2]);
    let alone = typing(&folder, "play game/party.py:seats=1 --against human --position 7", input);
    assert_has(&alone.ok().out, &["`c0` is not a legal move", "seat 0 scored 3."]);
    let out =
        typing(&folder, "play game/party.py:seats=3 --against human", "resign\nquit\n").ok().out;
    assert!(out.contains("Move for seat 1") && !out.contains("Move for seat 2"), "{out}");
    folder.arena("play game/party.py:seats=1 --against random").refused(&["--against human"]);
}

#[test]
fn a_check_finds_a_fault_in_one_seat_and_its_command_leads_there() {
    let Some(folder) = with_party() else { return };
    let game = "--game game/party.py:hidden=true --games 8";
    assert_has(&folder.arena(&format!("check random {game}")).ok().out, &["from every seat"]);
    let choice = "'c0' if turn.seat == 2 and len(turn.legal) == 2 else turn.legal[0]";
    folder.write("bot.py", format!("from arena_agent import run\nrun(lambda turn: {choice})"));
    let ran = folder.arena(&format!("check bot.py {game}"));
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert_has(&ran.out, &["In game 3, in seat 2, it saw", "???"]);
    let command = ran.out.lines().find_map(|line| line.trim().strip_prefix("arena rules")).unwrap();
    let there = folder.arena(&format!("rules {command} --format json")).json();
    assert_eq!((&there["to_move"], there["legal"].as_array().unwrap().len()), (&json!(2), 2));
}

#[test]
fn a_new_agent_plays_its_game_from_its_own_folder() {
    let Some(folder) = with_party() else { return };
    for (dir, lang) in [("c", "c"), ("python", "py"), ("blind", "py")] {
        let game = format!("game/party.py:seats=3,rounds=2,hidden={}", dir == "blind");
        let out = folder.arena(&format!("new {dir} --lang {lang} --game {game}")).ok().out;
        assert_has(&out, &["--game ../game/party.py:"]);
    }
    let source = folder.path("c/agent.c");
    folder.compile("c/c.so", &["-shared", "-fPIC", "-Wall", "-Werror", source.to_str().unwrap()]);
    for dir in ["c", "python", "blind"] {
        let run = format!("run {dir}/tournament.yaml --out results/{dir} --format json");
        let standings = folder.arena(&run).json()["events"][0]["standings"].take();
        assert_eq!([&standings[0]["forfeits"], &standings[1]["forfeits"]], [0, 0], "{standings}");
    }
}

#[test]
fn a_new_agents_tournament_has_enough_games_for_a_verdict() {
    let Some(folder) = with_party() else { return };
    for (dir, game) in [("go", "go"), ("party", "game/party.py:seats=5,rounds=1")] {
        folder.arena(&format!("new {dir} --lang python --game {game}")).ok();
        assert_eq!(folder.arena(&format!("check {dir}/tournament.yaml")).ok().err, "");
    }
}

#[test]
fn list_tells_the_games_of_a_plugin_folder_from_its_agents() {
    let Some(folder) = with_party() else { return };
    folder.write("plugins/cards.py", fs::read(folder.path("game/party.py")).unwrap());
    folder.write("plugins/bot.py", "import arena_game, arena_agent\nserve(open('ran', 'w'))");
    let ran = folder.arena("list").ok();
    assert_has(&ran.out, &["  othello    Flip", "  cards      The highest card", "4 seats"]);
    assert!(ran.err.is_empty() && !folder.path("plugins/ran").exists(), "{ran:?}");
    let listed = folder.arena("list --format json").json();
    let games_of = |name: &str| {
        let plugin = listed["plugins"].as_array().unwrap().iter().find(|it| it["name"] == name)?;
        Some(
            ["othello", "cards"]
                .map(|game| plugin["games"].as_array().unwrap().contains(&json!(game))),
        )
    };
    let expected = [Some([true, true]), Some([true, false]), Some([true, true]), None];
    assert_eq!(["random", "minimax", "bot", "cards"].map(games_of), expected);
}
