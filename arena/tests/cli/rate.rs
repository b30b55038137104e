//! `arena rate`: other programs' records, through the same judge.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

/// A match of fastchess, in the order of its PGN: each game's round, White and result.
const FASTCHESS: &str = "\
    1o- 2n- 1n- 2o+ 3o+ 3n- 4o- 5n- 4n= 5o- 6n+ 6o- 7n+ 8n- 7o- 8o+ 9o+ 9n+ 10n- 10o+ 11n+ \
    11o- 12n+ 12o+ 13n+ 14n- 13o- 14o+ 15o+ 15n+ 16n+ 16o- 17n+ 18n+ 17o+ 18o= 19n+ 20n- \
    19o- 20o- 21n= 21o+ 22n- 23n+ 22o+ 23o- 24n- 24o- 25n+ 25o- 26o+ 26n= 27n+ 27o- 28o- \
    28n+ 29n+ 29o- 30n= 30o=";

fn pgn(round: &str, [white, black]: [&str; 2], result: &str, moves: &str) -> String {
    format!(
        "[Event \"?\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\
         [Result \"{result}\"]\n\n{moves} {result}\n\n"
    )
}

fn seats(swapped: bool) -> [&'static str; 2] {
    if swapped { ["old", "new"] } else { ["new", "old"] }
}

fn rated(name: &str, content: impl AsRef<[u8]>) -> Value {
    let folder = Folder::new();
    folder.write(name, content);
    folder.arena(&format!("rate {name} --format json")).json()["events"][0].take()
}

fn record(played: &Value) -> Value {
    json!([played["a"], played["wins"], played["draws"], played["losses"]])
}

#[test]
fn the_same_games_give_the_figures_of_fastchess() {
    let game = |word: &str| {
        let (round, rest) = word.split_at(word.len() - 2);
        let result = ["1-0", "0-1", "1/2-1/2"]["+-=".find(&rest[1..]).unwrap()];
        pgn(round, seats(rest.starts_with('o')), result, &format!("1. x{round} {{book}} y{word}"))
    };
    let folder = Folder::new();
    folder.write("f.pgn", FASTCHESS.split(' ').map(game).collect::<String>());
    // It printed: Elo: 58.45 +/- 99.60, nElo: 54.13, LOS: 88.62 %, Ptnml(0-2): [6, 2, 9, 2, 11], and
    // LLR: 0.24 (-2.94, 2.94) [0.00, 10.00].
    let table = folder.arena("rate f.pgn").ok().out;
    assert_has(&table, &["new vs old: Elo +58.45 ± 99.60, nElo +54.13, LOS 88.62%\n"]);
    assert_has(&table, &["W-D-L 32-6-22, pairs [6, 2, 9, 2, 11]", "Found 30 pairs"]);
    let tested = |flags: &str| folder.arena(&format!("rate f.pgn --sprt {flags}")).ok().out;
    assert_has(&tested("0,10"), &["LLR 0.24 (-2.94, 2.94)"]);
    assert_has(&tested("-200,0 --beta 0.1"), &["(-2.25, 2.89)", "H1 accepted"]);
    assert_has(&tested("-10,0 --baseline new"), &["old vs new: Elo -58.45 ", "LLR -0.24 "]);

    let report = folder.arena("rate f.pgn --format json").json();
    let figure = |key: &str| report["events"][0]["matches"][0][key].as_f64().unwrap();
    for (key, wanted) in [("elo", 58.45), ("nelo", 54.13), ("los", 0.8862)] {
        assert!((figure(key) / wanted - 1.0).abs() < 1e-4, "{key}");
    }
    for end in ["low", "high"] {
        let score = arena_stats::elo::expected_score(figure(&format!("elo_{end}")));
        assert!((score - figure(&format!("score_{end}"))).abs() < 1e-9);
    }
    let page = folder.arena("rate f.pgn --format html").ok().out;
    assert_has(&page, &["nElo +54.13", "Found 30 pairs"]);
    assert!(!page.contains("Repeat this run") && !page.contains("Game ids"));
}

#[test]
fn an_export_is_rated_as_its_run_was() {
    let cases = [("chess", "pgn"), ("xiangqi", "pgn"), ("go:size=9", "sgf"), ("durak", "csv")];
    for (game, format) in cases {
        let folder = Folder::new();
        let line = format!("match {game} random random --games 12 --seed 1 --out r --format json");
        let played = folder.arena(&line).json()["events"][0]["matches"][0].take();
        let export = folder.arena(&format!("export r --format {format}")).ok().out;
        let event = rated("games", export);
        assert_eq!(event["game"], game.split(':').next().unwrap());
        for key in ["a", "wins", "draws", "pairs", "moves", "by_seat", "p", "elo", "elo_low", "los"]
        {
            assert_eq!(event["matches"][0][key], played[key], "{game}: {key}");
        }
    }
}

#[test]
fn a_broken_game_is_named_and_the_rest_go_on() {
    let good =
        pgn("?", seats(false), "1-0", "1. e4 {a ] 0-1\n[%clk 0:01:00]} e5 (1... c5 0-1) ; 0-1\n");
    let broken = [
        (pgn("?", seats(true), "*", "1. d4"), "it has no result"),
        (pgn("?", seats(true), "1-0", "1. d4 {open"), "never closed"),
        (pgn("?", ["new", "?"], "1-0", "1. d4"), "does not name both players"),
        (pgn("?", ["new", "new"], "1-0", "1. d4"), "both players are named new"),
        (good.replace(" 1-0\n\n", "\n"), "cut short"),
        (good.replace(" 1-0\n\n", "0-1\n"), "its Result is 1-0, but its moves end with 0-1"),
        (good.replace("\"old\"]", "\"old"), "has no closing ]"),
    ];
    let folder = Folder::new();
    for (game, why) in broken {
        folder.write("g.pgn", format!("{good}{game}{good}"));
        let ran = folder.arena("rate g.pgn --format json");
        assert_has(&ran.err, &["g.pgn: game 2 (line 11) is left out", why]);
        assert_eq!(
            record(&ran.json()["events"][0]["matches"][0]),
            json!(["new", 2, 0, 0]),
            "{why}"
        );
    }
    folder
        .write("g.sgf", "(;PB[x]PW[y]RE[B+R];B[aa])\n(;PB[x]PW[y]RE[W+1];B)\n(;PB[y]PW[x]RE[W+T])");
    let ran = folder.arena("rate g.sgf").ok();
    assert_has(&ran.err, &["game 2 (line 2) is left out"]);
    assert_has(&ran.out, &["W-D-L 2-0-0", "y forfeited 1 game (time): g.sgf, line 3."]);
}

#[test]
fn pairs_are_found_only_where_the_records_show_them() {
    let pairs = |game: fn(usize) -> (String, String)| {
        let games = (0..40).map(|number| {
            let (round, moves) = game(number);
            pgn(&round, seats(number % 2 == 1), "1-0", &format!("{moves} z{number}"))
        });
        let played = rated("g.pgn", games.collect::<String>())["matches"][0].take();
        assert_eq!((&played["games"], &played["provisional"]), (&json!(40), &json!(false)));
        json!([played["pairs"][2], played["trials"]["unit"], played["trials"]["tied"]])
    };
    let (paired, unpaired) = (json!([20, "pair", 20]), json!([0, "game", 0]));
    assert_eq!(pairs(|n| ((n / 2).to_string(), "1. e4".into())), paired);
    assert_eq!(pairs(|n| (n.to_string(), format!("1. x{} {{book}}", n / 2))), paired);
    assert_eq!(pairs(|n| ("?".into(), format!("1. e4 e5 2. d4 x{}", n / 2))), paired);
    assert_eq!(pairs(|n| (n.to_string(), format!("1. x{n} {{book}}"))), unpaired);
    assert_eq!(pairs(|_| ("1".into(), "1. e4 e5 2. d4 d5".into())), unpaired);
    let small_book = pairs(|n| ((n / 2).to_string(), format!("1. x{} {{book}}", n / 2 % 3)));
    assert_eq!(small_book, json!([20, "opening", 3]));
}

#[test]
fn one_seating_throughout_gives_no_verdict() {
    let rows = "new,old,1\n".repeat(20);
    assert_eq!(
        rated("g.csv", format!("white,black,result\n{rows}"))["matches"][0]["verdict"],
        "withheld"
    );
    let event = rated("g.csv", format!("a,b,result\n{rows}"));
    assert_eq!(event["matches"][0]["verdict"], "a");
    assert_has(
        &event["notes"].to_string(),
        &["do not say who moved first", "no pairs for 20 games", "from the side of `a`"],
    );
}

#[test]
fn a_name_that_may_be_a_slip_is_pointed_out() {
    let notes = |name| rated("g.csv", format!("a,b,result\nv1.0,x,1\n{name},x,1"))["notes"].take();
    assert_has(&notes("V 1.0").to_string(), &["`v1.0` and `V 1.0` are two players"]);
    assert!(!notes("v10").to_string().contains("two players"));
}

#[test]
fn files_are_read_as_people_save_them() {
    let wanted = json!(["Zoë", 2, 1, 0]);
    let sheets = [
        "White,Black,Result\nZoë,b,1-0\nb,Zoë,0-1\nb,Zoë,1/2-1/2\n",
        "Season 1\r\n\r\nPlayer 1;Player 2;Score\r\nZoë;b;1\r\nb;Zoë;0\r\n;;\r\nb;Zoë;0,5\r\n",
        "id,winner,white_id,white_rating,black_id\n1,white,Zoë,9,b\n2,black,b,8,Zoë\n3,draw,b,8,Zoë",
        "home_team,away_team,home_score,away_score\nZoë,b,10,9\nb,Zoë,0,2\nb,Zoë,1,1\nb,Zoë,NA,NA",
        "p1|p2|winner\nZoë|b|1\nb|Zoë|p2\nb|Zoë|\n",
        "a,b,result\nZoë,b,1\nZoë,b,11\nb,Zoë,loss\nb,Zoë,.5\n",
        "\u{feff}model_a\tmodel_b\twinner\nZoë\tb\tmodel_a\nb\tZoe\u{308}\tZoe\u{308}\nb\tZoë\ttie\n",
    ];
    for sheet in sheets {
        assert_eq!(record(&rated("g.csv", sheet)["matches"][0]), wanted, "{sheet}");
    }
    let games = [(["Zoë", "b"], "1-0"), (["b", "Zoë"], "0-1"), (["b", "Zoë"], "1/2-1/2")];
    let text = games.map(|(players, result)| pgn("?", players, result, "1.e4 e5")).concat();
    let forms: [Vec<u8>; 4] = [
        text.chars().map(|sign| sign as u8).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " ").into(),
    ];
    for bytes in forms {
        assert_eq!(record(&rated("g.pgn", bytes)["matches"][0]), wanted);
    }
}

#[test]
fn results_in_words_are_read_in_their_own_encodings() {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};
    for (encoding, black, results) in [
        (SHIFT_JIS, "山田", ["201手完, 黒中押し勝ち", "黒3目半勝ち", "持碁", "白半目勝ち"]),
        (GBK, "王明", ["黑中盘胜", "白超时负", "和棋", "白胜3/4子"]),
        (BIG5, "陳明", ["黑中盤勝", "白超時負", "和棋", "白勝"]),
        (EUC_KR, "김철수", ["흑 불계승", "흑 2집반승", "무승부", "백 불계승"]),
        (WINDOWS_1252, "Zoë", ["Black wins by 3.5", "White lost on time", "Jigo", "White won"]),
    ] {
        let unclear = ["Void", "Black wins as White lost on time"];
        let game = |result| format!("(;PB[{black}]PW[b]RE[{result}];B[aa])\n");
        let text: String = results.into_iter().chain(unclear).map(game).collect();
        let played = rated("g.sgf", encoding.encode(&text).0)["matches"][0].take();
        assert_eq!(record(&played), json!([black, 2, 1, 1]));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new();
    let crowd: String = (0..1001).map(|number| format!("p{number},q,1\n")).collect();
    let cases = [
        ("x,y\n1,2\n".to_owned(), "no header"),
        ("a,b,result\nx,y,0\nx,y,-1\n".to_owned(), "line 3 has the result -1"),
        ("\u{1f}\u{8}\0\0\0\u{3}".to_owned(), "binary"),
        (String::new(), "no game to rate"),
        (format!("a,b,result\n{crowd}"), "more than 1,000 players"),
    ];
    for (content, cause) in cases {
        folder.write("g.csv", content);
        folder.arena("rate g.csv").refused(&["g.csv", cause]);
    }
    folder.arena("rate missing.pgn").refused(&["missing.pgn"]);
    folder.write("g.csv", "a,b,result\nmaster,y,1\n");
    folder.arena("rate g.csv --baseline mastr").refused(&["`master`"]);
}
