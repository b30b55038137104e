use arena_games::xiangqi::notation::{chinese, wxf};
use arena_games::xiangqi::{Move, START_FEN};
use arena_games::{MoveCode, Rng};
use encoding_rs::{BIG5, GBK};

use super::*;
use crate::base::error::is_bad_input;

const ENDGAME: &str = "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 1";

fn spec(name: &str) -> GameSpec {
    name.parse().unwrap()
}

/// Each opening as `POSITION: MOVES`.
fn listed(game: &str, bytes: impl AsRef<[u8]>, plies: Option<usize>) -> Vec<String> {
    let book = from_bytes(bytes.as_ref(), &spec(game), plies).unwrap();
    let moves = |opening: &Opening| spec(game).start().move_texts(&opening.moves).join(" ");
    book.openings
        .iter()
        .map(|opening| format!("{}: {}", opening.position, moves(opening)))
        .collect()
}

fn refusal(game: &str, text: &str) -> String {
    let error = from_bytes(text.as_bytes(), &spec(game), Some(2)).unwrap_err();
    assert!(is_bad_input(&error));
    error.to_string()
}

fn random_opening(game: &GameSpec, plies: usize, rng: &mut Rng) -> Opening {
    let start = game.start().deal(rng).unwrap_or_default();
    let (mut position, mut moves) = (game.position(&start).unwrap(), Vec::new());
    while moves.len() < plies {
        let code = rng.pick(&position.legal_moves());
        if position.play(code).unwrap().outcome().is_some() {
            break;
        }
        moves.push(code);
    }
    Opening { position: start, moves }
}

#[test]
fn lists_of_moves_work_for_every_game() {
    for game in GameSpec::all() {
        let mut rng = Rng::new(1);
        let openings: Vec<_> =
            (1..20).map(|plies| random_opening(&game, plies, &mut rng)).collect();
        let line = |opening: &Opening| {
            let moves = game.start().move_texts(&opening.moves).join(" ");
            let start = Some(&opening.position).filter(|start| !start.is_empty());
            start.map_or(format!("{moves}\r\n"), |start| {
                format!("{start} moves {moves} # dealt\n\n")
            })
        };
        let text: String = openings.iter().map(line).collect();
        assert_eq!(from_bytes(text.as_bytes(), &game, None).unwrap().openings, openings, "{game}");
    }
}

#[test]
fn a_line_is_a_position_or_moves_or_both() {
    let text = "# corners\n1, 5\nx../.o./...\nx../.../... moves 2\n1. 9 5 2. 1\nstartpos";
    let expected = [": 1 5", "x../.o./...: ", "x../.../...: 2", ": 9 5", ": "];
    assert_eq!(listed("tictactoe", text, Some(2)), expected);
}

#[test]
fn fen_and_epd_are_read() {
    let pieces = ENDGAME.trim_end_matches(" 0 1");
    let text = format!(
        "{ENDGAME}\n{pieces} bm a0a8; id \"two moves\";\n{ENDGAME} ;D1 12\n\
         position fen {ENDGAME} moves a0a1\n{ENDGAME} a0a2\n{}\nposition startpos moves C2=5",
        START_FEN.replace('n', "h").replace(" w", " r")
    );
    let from = |moves| format!("{ENDGAME}: {moves}");
    let expected =
        [from(""), from(""), from(""), from("a0a1"), from("a0a2"), ": ".into(), ": h2e2".into()];
    assert_eq!(listed("xiangqi", text, None), expected);
}

#[test]
fn pgn_is_read_as_programs_save_it() {
    let text = format!(
        "\u{feff}Saved today\r\n[Event \"The \"A\" cup [final]\"] [Round \"1\"]\r\n[Site Hanoi]\r\n\r\n\
         {{ Before\r\n[the first] move ) }} 1.H2-E2!? $1 {{a}} 1... h9g7 ; 2. a0a1\r\n\
         (1... b9c7 {{ :) }} (1... h7e7) 2. h0g2) 2. Ｈ２＋３ 1-0\r\n=====\r\n欢迎访问 2026\r\n\
         [Event \"\"]\r[FEN \"{ENDGAME}\"]\r\
         [Event \"\"]\n1、炮二平五马８进７ 2.马二进三\n\
         1. P3+1 1. ... P3+1 *"
    );
    let expected = [": h2e2 h9g7 h0g2", &format!("{ENDGAME}: "), ": h2e2 h9g7 h0g2", ": g3g4 c6c5"];
    assert_eq!(listed("xiangqi", text, None), expected);
}

#[test]
fn random_games_read_alike_in_every_notation_and_encoding() {
    let (game, mut rng) = (spec("xiangqi"), Rng::new(2));
    for plies in [1, 2, 3, 50, 300, 301] {
        let opening = random_opening(&game, plies, &mut rng);
        for write in [|_: &_, mv: Move| Some(mv.to_string()), wxf, chinese] {
            // In Big5 these names end in the bytes of `\` and `}`.
            let mut text = "[Red \"功\"]\n{ 因 }\n".to_owned();
            let mut board = arena_games::xiangqi::Board::start();
            for (ply, mv) in
                opening.moves.iter().filter_map(|&code| Move::from_code(code)).enumerate()
            {
                let number =
                    if ply % 2 == 0 { format!("\n{}.", ply / 2 + 1) } else { String::new() };
                text += &format!("{number} {}", write(&board, mv).unwrap());
                board.play(mv);
            }
            let pairs = "帅将马车进后".chars().zip(["帥", "將", "馬", "車", "進", "後"]);
            let traditional = pairs.fold(text.clone(), |text, (from, to)| text.replace(from, to));
            let utf16 =
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let [gbk, wide_gbk, big5] = [(GBK, &text), (GBK, &traditional), (BIG5, &traditional)]
                .map(|(encoding, text)| encoding.encode(text).0.into_owned());
            for bytes in [text.into_bytes(), gbk, wide_gbk, big5, utf16] {
                let book = from_bytes(&bytes, &game, None).unwrap();
                assert_eq!(book.openings, std::slice::from_ref(&opening));
            }
        }
    }
}

#[test]
fn the_manual_shows_books_that_read() {
    let blocks = include_str!("../../../../docs/openings.md").split("```text ").skip(1);
    let sizes = blocks.map(|block| {
        let (game, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        listed(game, text, None).len()
    });
    assert_eq!(sizes.collect::<Vec<_>>(), [4, 3, 1, 1, 2]);
}

#[test]
fn a_fault_is_reported_with_its_game_and_move() {
    let first = "[Event \"a\"]\n1. h2e2 h9g7 *\n[Event \"b\"]\n";
    for (rest, expected) in [
        ("1. h2e2 h9g7\n2. h0g2 i9i5", "game 2 (line 5), move 2: `i9i5` is not legal for black"),
        ("1. Qe4", "game 2 (line 4), move 1: `Qe4` is not a move"),
        ("[FEN \"4k4/9/9/9/9/9/9/9/9/4K4 w\"]", "game 2 (line 4), FEN tag: this position is imp"),
        ("1. h2e2 {oops\n\n", "game 2 (line 4), a comment has no closing }"),
        ("1. h2e2 (oops", "game 2 (line 4), a variation has no closing )"),
        ("[Red \"x\n", "game 2 (line 4), a tag has no closing ]"),
    ] {
        let message = refusal("xiangqi", &format!("{first}{rest}"));
        assert!(message.starts_with(expected), "{message}");
    }
    assert!(
        refusal("tictactoe", "1\n\n1 2 1").starts_with("game 2 (line 3), move 3: `1` is not legal")
    );
    assert!(refusal("tictactoe", "xx./.../...").contains("position: x moves first"));
    assert!(refusal("go", "[Event \"a\"]").contains("chess only"));
    assert!(!refusal("xiangqi", "h2e2 \u{1b}[2J").contains('\u{1b}'));
}

#[test]
fn a_finished_game_is_no_opening() {
    let book = from_bytes(b"1 4 2 5 3\nxxx/oo./...\n5", &spec("tictactoe"), None).unwrap();
    assert_eq!((book.openings.len(), book.finished), (1, 2));
    let played_on = "b0c2 b9c7 c2b0 c7b9 ".repeat(3);
    assert!(listed("xiangqi", &played_on, Some(8)).is_empty());
    assert_eq!(listed("xiangqi", &played_on, Some(7)).len(), 1);
}

#[test]
fn files_and_folders_are_read_within_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let refusal = |path: &Path| read(path, &spec("xiangqi"), None).unwrap_err().to_string();
    assert!(refusal(folder.path()).contains("this folder's .pgn, .epd, .fen, .sgf files"));
    for (name, text) in
        [("b.PGN", "1. h2e2"), ("a.epd", ENDGAME), ("LICENSE", "MIT"), ("._a.pgn", "x")]
    {
        fs::write(path(name), text).unwrap();
    }
    let openings = read(folder.path(), &spec("xiangqi"), None).unwrap();
    assert_eq!(openings.iter().map(|opening| &opening.position).collect::<Vec<_>>(), [ENDGAME, ""]);

    assert!(refusal(&path("LICENSE")).contains("LICENSE: game 1 (line 1), move 1: `MIT`"));
    assert!(refusal(&path("lost.pgn")).contains("lost.pgn: cannot read the openings"));
    fs::write(path("over.txt"), format!("{ENDGAME} moves a0a8")).unwrap();
    assert!(refusal(&path("over.txt")).contains("only 1 finished game: set `plies`"));
    File::create(path("huge.txt")).unwrap().set_len(MAX_BYTES + 1).unwrap();
    assert!(refusal(&path("huge.txt")).contains("at most 64 MiB"));
}

#[test]
fn any_text_gives_playable_openings_or_a_refusal() {
    let pieces: Vec<&str> = "[|]|\"|{|}|(|)|｛|（|［|;|$|#|\n| | | |1.|1|...|…|、|2|*|1-0|FEN|moves|h2e2|h9g7|炮二平五|进|前|＋|/|é|5"
        .split('|')
        .chain([ENDGAME])
        .collect();
    let (mut rng, mut accepted) = (Rng::new(3), 0);
    for game in [spec("xiangqi"), spec("tictactoe")].iter().cycle().take(6000) {
        let text: String = (0..rng.below(12)).map(|_| rng.pick(&pieces)).collect();
        let bytes = &text.as_bytes()[rng.below(2).min(text.len())..];
        for opening in from_bytes(bytes, game, None).unwrap_or_default().openings {
            let mut position = game.position(&opening.position).unwrap();
            assert!(opening.moves.iter().all(|&code| position.play(code).is_some()), "{text}");
            assert!(position.status().to_move().is_some(), "{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
#[ignore = "reads $SHARED"]
fn published_collections_read_whole() {
    let folder = PathBuf::from(std::env::var("SHARED").unwrap()).join("public/xiangqi");
    let read = |name: &str, plies| read(&folder.join(name), &spec("xiangqi"), plies).unwrap();
    let games =
        |name: &str| fs::read_to_string(folder.join(name)).unwrap().matches("[Event ").count();
    for name in ["masters-iccs.pgn", "same-games-wxf.pgn"] {
        assert_eq!(read(name, Some(10)).len(), games(name));
    }
    let [iccs, wxf] = ["same-games-iccs.pgn", "same-games-wxf.pgn"].map(|name| {
        let codes: Vec<u32> = read(name, None).into_iter().flat_map(|game| game.moves).collect();
        spec("xiangqi").start().move_texts(&codes)
    });
    let differences = iccs.iter().zip(&wxf).filter(|(one, other)| one != other);
    let differences: Vec<_> = differences.map(|(one, other)| format!("{one} {other}")).collect();
    // The files disagree once: move 36 of game 2 is the front soldier's in one, and `-P+1`.
    assert_eq!((iccs.len(), differences), (wxf.len(), vec!["e5e6 e3e4".to_owned()]));
    assert_eq!(read("chinese-big5", Some(10)).len(), 20);
    assert_eq!(read("chinese-big5/01.pgn", None)[0].moves.len(), 78);
    assert_eq!(read("openings.epd", None).len(), 499);
}
