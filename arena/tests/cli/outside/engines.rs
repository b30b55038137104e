//! UCI, UCCI and GTP, with a fake engine.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{assert_no_forfeits, compile, forfeited, gauntlet, log, matches, run, with};
use crate::support::{Folder, Ran};

static ENGINE: LazyLock<PathBuf> = LazyLock::new(|| compile("fake_engine", &["fake_engine.c"]));

/// `words` are its protocol and its quirks.
pub fn engine(words: &str) -> Value {
    let command: Vec<&str> =
        [ENGINE.to_str().unwrap()].into_iter().chain(words.split(' ')).collect();
    json!({"name": words.replace(' ', "-"), "protocol": command[1], "command": command})
}

pub fn xiangqi(agents: &[Value]) -> Value {
    with(gauntlet(agents), json!({"game": "xiangqi", "adjudicate": {"max_moves": 8}}))
}

pub fn go(agents: &[Value]) -> Value {
    with(gauntlet(agents), json!({"game": "go:size=5,komi=0.5", "adjudicate": {"max_moves": 8}}))
}

#[track_caller]
fn assert_was_sent(folder: &Folder, agent: &Value, beginnings: &[&str]) {
    let log = log(folder, agent);
    for beginning in beginnings {
        assert!(log.contains(&format!("] > {beginning}")), "`{beginning}` is not in: {log}");
    }
}

#[test]
fn either_protocol_plays_with_either_numbering_and_keeps_its_scores() {
    let folder = Folder::new();
    let agents =
        ["uci", "uci ranks-from-one crlf long-info", "ucci", "ucci ranks-from-one"].map(engine);
    let tournament = with(xiangqi(&agents), json!({"openings": {"random_moves": 2}}));
    assert_no_forfeits(&run(&folder, &tournament, "").json());
    let games = folder.arena("export results/t --format jsonl").ok().out;
    assert_eq!(games.lines().filter(|game| game.contains("-42")).count(), 8, "{games}");
}

#[test]
fn an_engine_is_told_its_variant_options_limits_clock_and_position() {
    let folder = Folder::new();
    let fen = "3k5/9/9/p8/9/9/8P/9/9/2B1K1N2 b - - 0 1";
    folder.write("book.fen", fen);
    let clock = json!({"time": {"base": "90s", "increment": "2s"}, "options": {"hash": 4}});
    let agents = [
        with(engine("uci"), clock.clone()),
        with(engine("ucci"), clock.clone()),
        with(engine("ucci milliseconds"), clock),
        with(engine("uci crlf"), json!({"limits": {"depth": 5}, "ranks": "0-9"})),
        with(engine("ucci crlf"), json!({"limits": {"nodes": 900}})),
    ];
    let tournament = with(xiangqi(&agents), json!({"openings": {"file": "book.fen"}}));
    assert_no_forfeits(&run(&folder, &tournament, "--log-dialogue").json());
    let position = format!("position fen {fen} moves ");
    let options = ["setoption name UCI_Variant value xiangqi", "setoption name Hash value 4"];
    assert_was_sent(&folder, &agents[0], &options);
    assert_was_sent(&folder, &agents[0], &["ucinewgame", &position, "go wtime 90000", "quit"]);
    assert_was_sent(&folder, &agents[1], &["setoption Hash 4", "go time 90 increment 2 "]);
    assert_was_sent(&folder, &agents[2], &["setoption usemillisec true", "go time 90000 "]);
    assert_was_sent(&folder, &agents[3], &["go depth 5\n"]);
    assert_was_sent(&folder, &agents[4], &["go nodes 900\n"]);
    assert!(!log(&folder, &agents[3]).contains("go depth 1"));
}

#[test]
fn an_engine_that_cannot_play_is_refused_before_the_first_game() {
    let never_ready = json!({"protocol": "ucci", "time": {"startup": "300ms"}});
    for (agent, words) in [
        (engine("uci exits-at-once"), "status 3 while starting up: the network file is missing"),
        (engine("uci chess"), "no first move of xiangqi"),
        (with(engine("uci"), json!({"command": "./absent"})), "not found"),
        (with(engine("uci"), never_ready), "check `protocol`"),
        (with(engine("uci"), json!({"options": {"Hesh": 1}})), "Did you mean `Hash`?"),
        (with(engine("uci"), json!({"options": {"Hash": 9}})), "from 1 to 8"),
        (with(engine("uci"), json!({"options": {"Hash": "1\nquit"}})), "line"),
        (with(engine("uci"), json!({"time": "none"})), "`limits`"),
    ] {
        run(&Folder::new(), &xiangqi(&[agent]), "").refused(&[words]);
    }
    let unknown = with(engine("gtp"), json!({"options": {"mood": "calm"}}));
    run(&Folder::new(), &go(&[unknown]), "").refused(&["refused `mood calm`"]);
}

#[test]
fn check_passes_a_sound_engine_and_shows_where_another_fails() {
    let folder = Folder::new();
    let check = |words: &str| {
        let engine = ENGINE.display();
        let mut command = folder.command(&format!(
            "check '{engine} {words}' --protocol gtp --game go:size=5 --games 2"
        ));
        Ran::from(command.env("ARENA", env!("CARGO_BIN_EXE_arena")).output().unwrap())
    };
    assert!(check("gtp passes").ok().out.ends_with("No faults found.\n"));
    let failed = check("gtp rejects");
    assert_eq!(failed.code, Some(1));
    for words in ["rejected the legal move", "arena rules go:size=5", "--protocol gtp"] {
        assert!(failed.out.contains(words), "{}", failed.out);
    }
}

#[test]
fn an_engine_that_exits_in_one_game_forfeits_that_one() {
    let agent = engine("uci exits-in-game-3");
    let settings = json!({"games_per_match": 10, "adjudicate": {"max_moves": 2}});
    let tournament = with(xiangqi(std::slice::from_ref(&agent)), settings);
    let report = run(&Folder::new(), &tournament, "--jobs 1").json();
    assert_eq!(forfeited(&report, &agent, "crash", "exited with status 1 on its move"), 1);
    assert_eq!(matches(&report)[0]["games"], 10);
}

#[test]
fn giving_no_move_forfeits_and_resigning_only_loses() {
    let agents = ["uci no-move", "ucci no-move"].map(engine);
    let report = run(&Folder::new(), &xiangqi(&agents), "").json();
    assert_eq!(forfeited(&report, &agents[0], "illegal-move", "bestmove (none)"), 2);
    assert_eq!(forfeited(&report, &agents[1], "illegal-move", "nobestmove"), 2);
    for tournament in [xiangqi(&[engine("ucci resigns")]), go(&[engine("gtp resigns")])] {
        let report = run(&Folder::new(), &tournament, "").json();
        assert_no_forfeits(&report);
        assert_eq!(matches(&report)[0]["wins"], 2);
    }
}

#[test]
fn a_gtp_engine_hears_the_board_the_opening_and_the_clock() {
    let folder = Folder::new();
    let agents = [
        with(engine("gtp clock"), json!({"time": {"move": "7500ms"}, "options": {"level": 0}})),
        with(engine("gtp clock crlf"), json!({"time": {"base": "60s", "increment": "1s"}})),
        engine("gtp"),
        engine("gtp clock gnu --level 0"),
    ];
    let tournament = with(go(&agents), json!({"openings": {"random_moves": 3}}));
    assert_no_forfeits(&run(&folder, &tournament, "--log-dialogue").json());
    let board = ["boardsize 5", "clear_board", "komi 0.5", "level 0", "play black", "play white"];
    assert_was_sent(&folder, &agents[0], &board);
    assert_was_sent(&folder, &agents[0], &["time_settings 0 7 1", "time_left white 7 1"]);
    assert_was_sent(&folder, &agents[1], &["time_settings 60 0 0", "time_left black 60 0"]);
    assert!(!log(&folder, &agents[2]).contains("time_left"));
    assert!(!log(&folder, &agents[3]).contains("> time_"));
}

#[test]
fn a_gtp_engine_that_rejects_a_legal_move_forfeits() {
    let agent = engine("gtp rejects");
    let report = run(&Folder::new(), &go(std::slice::from_ref(&agent)), "").json();
    assert_eq!(forfeited(&report, &agent, "protocol", "rejected the legal move `play"), 2);
}

#[test]
fn the_arena_scores_and_warns_of_an_engine_that_names_another_winner() {
    // Both pass at once, so White wins by the komi.
    for (quirk, warning) in [
        ("crlf", None),
        ("black-wins", Some("--capture-all-dead")),
        ("dies-scoring", Some("status 1")),
    ] {
        let agents = [engine("gtp passes"), engine(&format!("gtp passes {quirk}"))];
        let ran = run(&Folder::new(), &with(go(&[]), json!({"agents": agents})), "");
        assert_eq!(ran.err.matches("final_score").count(), usize::from(warning.is_some()));
        assert!(ran.err.contains(warning.unwrap_or_default()), "{}", ran.err);
        let report = ran.json();
        assert_no_forfeits(&report);
        assert_eq!(matches(&report)[0]["second_seat_wins"], 2);
    }
}
