use arena_games::{GameSpec, Rng};

/// Each opening as `POSITION: MOVES`.
fn read(game: &str, book: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let game: GameSpec = game.parse().unwrap();
    let book =
        arena::openings::from_bytes(book.as_ref(), &game, None).map_err(|why| why.to_string())?;
    let moves = |codes| game.start().move_texts(codes).join(" ");
    Ok(book.openings.iter().map(|it| format!("{}: {}", it.position, moves(&it.moves))).collect())
}

#[test]
fn chess_pgn_is_read_as_people_save_it() {
    for book in [
        "[Event \"?\"]\r\n[Result \"*\"]\r\n\r\n1. e4 {book} 1... e5 2. Nf3 $1 Nf6 (2... d6 3. d4) 3. Bc4 Nxe4!? 4. O-O *",
        "1.e4 e5 2.Nf3 Nf6 = 3.Bc4 +/- 3...Nxe4 N 4.0-0",
        "e4 e5 ♘f3 ♞f6 Bf1-c4 Nf6xe4 e1g1",
        "position startpos moves e2e4 e7e5 g1f3 g8f6 f1c4 f6e4 e1h1",
    ] {
        assert_eq!(
            read("chess", book).unwrap(),
            [": e2e4 e7e5 g1f3 g8f6 f1c4 f6e4 e1g1"],
            "{book}"
        );
    }
    assert_eq!(read("chess", "1.e4 a6 2.e5 d5 3.exd6 e.p.\n1.d4").unwrap().len(), 2);
    assert!(read("chess", "1. e4 e5 2. Ke3").unwrap_err().contains("move 2: `Ke3` is not legal"));
}

#[test]
fn chess_epd_is_read_with_or_without_its_operations() {
    let board = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6";
    for (rest, expected) in [
        ("", "0 1: "),
        (" 0 3", "0 3: "),
        (" bm Qh5#; c0 \"line #1; good\";", "0 1: "),
        (" hmvc 0; fmvn 3;", "0 3: "),
        (" 0 3 ;D1 31", "0 3: "),
        (" ce 20", "0 1: "),
        (" 0 3 [0.5]", "0 3: "),
        (" 0 3 moves e5d6 # taken", "0 3: e5d6"),
    ] {
        assert_eq!(
            read("chess", format!("{board}{rest}")).unwrap(),
            [format!("{board} {expected}")]
        );
    }
}

#[test]
fn xboard_s_algebraic_xiangqi_is_read() {
    let book = "[Variant \"xiangqi\"]\n\n1. Che2 {+0,10/7} Hg7 2. Cxe6+ Hxe6 3.c4 g5 4. Ege2 *";
    assert_eq!(read("xiangqi", book).unwrap(), [": h2e2 h9g7 e2e6 g7e6 c3c4 g6g5 g0e2"]);
    assert!(read("xiangqi", "1. Ce2").unwrap_err().contains("could be"));
}

#[test]
fn sgf_gives_its_main_lines_and_its_set_up_stones() {
    let book = "From a mail\n(;SZ[5];B[aa]C[a \\] b](;W[bb];B[])(;W[cc]))\n\
                (;SZ[5]AB[aa:bb]AW[ee]AE[ba]PL[W])\n(;SZ[5]HA[2]AB[bb][dd];W[cc])";
    let expected = [
        ": a5 b4 pass",
        "x..../xx.../...../...../....o w: ",
        "...../.x.../...../...x./..... w: c3",
    ];
    assert_eq!(read("go:size=5", book).unwrap(), expected);
    for (book, why) in [
        ("(;GM[1];B[aa])", "`go:size=19`"),
        ("(;SZ[5];B[aa]\n;W[aa])", "game 1 (line 2), move 2"),
        ("(;SZ[5];B[aa];B[bb])", "twice running"),
        ("(;SZ[5];B[zz])", "no point"),
        ("(;SZ[5];B[aa]", "never closed"),
    ] {
        assert!(
            read("go:size=5", book).unwrap_err().contains(why),
            "{:?}",
            read("go:size=5", book)
        );
    }
    assert!(read("chess", book.lines().nth(1).unwrap()).unwrap_err().contains("this is SGF"));
}

#[test]
fn a_binary_book_is_refused_as_one_however_it_starts() {
    let mut rng = Rng::new(1);
    for start in [
        &b""[..],
        b"\0\x07",
        b"\x28\0",
        b"\0\0\0\x01",
        b"PK\x03\x04",
        b"\x1f\x8b",
        b"SQLite format 3\0",
    ] {
        let entry =
            |_| [rng.next_u64().to_be_bytes(), (rng.next_u64() << 48 | 1 << 32).to_be_bytes()];
        let book =
            [start, (0..200).map(entry).collect::<Vec<_>>().as_flattened().as_flattened()].concat();
        for game in ["chess", "xiangqi", "go"] {
            assert!(read(game, &book).unwrap_err().contains("binary"), "{start:?}");
        }
    }
    let wide: Vec<u8> = "1. e4 e5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read("chess", wide).unwrap(), [": e2e4 e7e5"]);
}
