use arena_games::xiangqi::notation::{chinese, read, wxf};
use arena_games::xiangqi::{Board, START_FEN};

use crate::each_random_position;

const TANDEMS: &str = "3k5/1c7/9/1c7/9/7R1/9/7R1/9/4K4";
const THREE_SOLDIERS: &str = "3k5/9/4P4/4P4/4P4/9/9/9/9/4K4 w";
const TWO_FILES: &str = "3k5/9/2P3P2/2P3P2/P8/9/9/9/9/4K4 w";

fn reads(fen: &str, iccs: &str, spellings: &str) {
    let board: Board = fen.parse().unwrap();
    for text in spellings.split(' ') {
        assert_eq!(read(&board, text).map(|mv| mv.to_string()).as_deref(), Ok(iccs), "{text}");
    }
}

#[test]
fn each_side_counts_files_from_its_own_right() {
    reads(START_FEN, "h2e2", "h2e2 H2-E2 C2=5 c2.5 Ｃ２＝５ 炮二平五 砲2平5");
    reads(START_FEN, "b0c2", "H8+7 N8+7 马八进七 傌八進七");
    reads(START_FEN, "g0e2", "E3+5 B3+5 相三进五");
    let black = START_FEN.replace(" w", " b");
    reads(&black, "h9g7", "H8+7 馬８進７");
    reads(&black, "b7b8", "C2-1 Ｃ２－１ 包２退１");
    reads(&black, "g6g5", "P7+1 卒７进１");
}

#[test]
fn pieces_on_one_file_are_told_by_their_place() {
    reads(TANDEMS, "h4e4", "+R=5 R+=5 R+.5 前车平五 車前平五");
    reads(TANDEMS, "h2h3", "-R+1 R-+1 后车进一 後車進一");
    reads(TANDEMS, "h4h8", "R2+4 车二进四");
    reads(&format!("{TANDEMS} b"), "b6b0", "+C+6 前炮进６");
    reads(THREE_SOLDIERS, "e6f6", "中兵平四 二兵平四 25=4 Pb=4 P==4");
    reads(THREE_SOLDIERS, "e5f5", "后兵平四 三兵平四 35=4 -P=4");
    reads(TWO_FILES, "c7c8", "三兵进一 前七进一 前兵七进一 17+1 +7+1");
    reads(TWO_FILES, "g6h6", "二兵平二 后三平二 23=2 -P=2");
}

#[test]
fn a_refusal_says_what_is_wrong() {
    let refusal = |fen: &str, text| read(&fen.parse().unwrap(), text).unwrap_err().to_string();
    assert!(refusal(TWO_FILES, "前兵进一").contains("could be c7c8 or g7g8"));
    assert!(refusal(START_FEN, "车一平二").contains("not legal for red in rnbakabnr/"));
    assert!(refusal(START_FEN, "h2h8").contains("not legal"));
    for text in ["", "h10g8", "Qf3", "炮二平", "C0=5"] {
        assert!(refusal(START_FEN, text).contains("is not a move in ICCS"), "{text}");
    }
}

#[test]
fn moves_are_written_as_players_write_them() {
    for (fen, iccs, expected) in [
        (START_FEN, "h0g2", ["H2+3", "马二进三"]),
        ("3k5/1c7/9/1c7/9/9/9/9/9/4K4 b", "b8a8", ["-C=1", "后炮平１"]),
        (THREE_SOLDIERS, "e6d6", ["25=6", "中兵平六"]),
        (TWO_FILES, "c6b6", ["27=8", "四兵平八"]),
    ] {
        let (board, mv) = (fen.parse().unwrap(), iccs.parse().unwrap());
        assert_eq!([wxf(&board, mv).unwrap(), chinese(&board, mv).unwrap()], expected);
    }
}

#[test]
fn every_written_move_reads_back() {
    for fen in [START_FEN, TWO_FILES, "3k5/9/9/9/9/2p1p4/2p1p4/2p6/9/5K3 b"] {
        each_random_position(fen, 3, |game| {
            let board = game.board();
            for &mv in board.legal_moves().iter() {
                for text in [wxf(board, mv).unwrap(), chinese(board, mv).unwrap()] {
                    assert_eq!(read(board, &text), Ok(mv), "{text} in {board}");
                }
            }
        });
    }
}
