//! Chess's rules and notations.

use arena_games::{GameSpec, Outcome, Position, Rng, Seat, Status, ViewBuffer};
use serde_json::{Value, json};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn played(game: &str, fen: &str, moves: &str) -> Box<dyn Position> {
    let mut position = game.parse::<GameSpec>().unwrap().position(fen).unwrap();
    position.play_line(moves).unwrap();
    position
}

fn agrees_with_cases(cases: &str) -> usize {
    let check = |line: &str| {
        let case: Value = line.parse().unwrap();
        let text = |key| case[key].as_str().unwrap_or_default();
        let position = played(text("game"), text("position"), text("moves"));
        let mut legal = position.move_texts(&position.legal_moves());
        legal.sort();
        let status = position.status();
        assert_eq!(
            json!([status.to_move().map(Seat::index), status.outcome().map(Outcome::name), legal]),
            json!([case["to_move"], case["outcome"], case["legal"]]),
            "{line}"
        );
    };
    cases.lines().map(check).count()
}

#[test]
fn a_sample_of_cases_from_python_chess_agrees() {
    assert_eq!(agrees_with_cases(include_str!("data/chess.jsonl")), 24);
}

#[test]
#[ignore = "reads $SHARED"]
fn every_reference_case_agrees() {
    let path = std::env::var("SHARED").unwrap() + "/reference/chess.jsonl";
    assert!(agrees_with_cases(&std::fs::read_to_string(path).unwrap()) > 200);
}

/// Perft through the listed moves and their codes, which the library's own count passes by.
fn lines(position: &dyn Position, depth: u32) -> u64 {
    let after = |code| {
        let mut next = position.boxed_clone();
        next.play(code).unwrap();
        if depth == 1 { 1 } else { lines(&*next, depth - 1) }
    };
    position.boxed_clone().legal_moves().into_iter().map(after).sum()
}

#[test]
fn perft_has_its_published_values() {
    let shuffled = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    for (game, fen, three, four) in [
        ("chess", "", 8902, 197_281),
        ("chess", KIWIPETE, 97_862, 4_085_603),
        ("chess", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 62_379, 2_103_487),
        ("chess:chess960", shuffled, 12_189, 326_672),
    ] {
        let position = played(game, fen, "");
        assert_eq!([lines(&*position, 3), position.perft(4)], [three, four], "{fen}");
    }
}

#[test]
fn each_ending_names_its_rule() {
    let there_and_back = "g1f3 g8f6 f3g1 f6g8 ";
    for (fen, moves, rule) in [
        ("", "f3 e5 g4 Qh4#", Some("checkmate")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Ra8", Some("checkmate")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Ra7", Some("the fifty-move rule")),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", Some("stalemate")),
        ("7k/8/8/4b3/8/8/8/K1B5 w", "", Some("insufficient material")),
        ("7k/8/8/3b4/8/8/8/K1B5 w", "", None),
        ("", &there_and_back.repeat(2), Some("threefold repetition")),
        // The first time, there was a right to castle, or to take en passant.
        ("4k3/8/8/8/8/8/8/4K2R w K", &"Rh2 Kd8 Rh1 Ke8 ".repeat(2), None),
        ("4k3/8/8/8/3p4/8/4P3/4K3 w", &format!("e4 {}", "Kd8 Kd1 Ke8 Ke1 ".repeat(2)), None),
        (
            "4k3/8/8/8/8/8/4P3/4K3 w",
            &format!("e4 {}", "Kd8 Kd1 Ke8 Ke1 ".repeat(2)),
            Some("threefold repetition"),
        ),
    ] {
        let position = played("chess", fen, moves);
        assert_eq!(position.as_pieces().unwrap().deciding_rule(), rule, "{fen} {moves}");
        assert_eq!(position.status().outcome().is_some(), rule.is_some());
    }
}

#[test]
fn a_view_remembers_what_can_be_repeated() {
    let (position, mut view) =
        (played("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"), ViewBuffer::default());
    position.write_view(Seat::Second, &mut view);
    let mut restored = played("chess", "", "");
    restored.restore_view(view.bytes(), &mut Rng::new(1));
    restored.play_text("f6g8").unwrap();
    assert_eq!(restored.status(), Status::Over(Outcome::Draw));
}

#[test]
fn castling_has_one_spelling_in_each_variant() {
    for (game, own, other) in [("chess", "e1g1", "e1h1"), ("chess:chess960", "e1h1", "e1g1")] {
        let position = played(game, KIWIPETE, "");
        let [own, other] = [own, other].map(|text| position.parse_move(text).unwrap());
        assert_eq!(position.clone().play(other), None);
        let pieces = position.as_pieces().unwrap();
        assert_eq!(pieces.pgn_move(own).as_deref(), Some("O-O"));
        for text in ["O-O", "0-0", "o-o+", "e1h1"] {
            assert_eq!(pieces.move_reader().play(text), Ok(own), "{text}");
        }
    }
}

#[test]
fn people_s_spellings_are_read_and_doubtful_ones_refused() {
    let position = played("chess", "1n2k3/P7/8/3pP3/8/8/8/N1N1K3 w - d6 0 1", "");
    let read = |text| {
        let code = position.as_pieces().unwrap().move_reader().play(text);
        code.map_or_else(|why| why.to_string(), |code| position.move_text(code))
    };
    for (text, meant) in [
        ("exd6e.p.", "e5d6"),
        ("ed6", "e5d6"),
        ("e5-e6", "e5e6"),
        ("E5E6", "e5e6"),
        ("axb8=N", "a7b8n"),
        ("a8Q", "a7a8q"),
        ("♘ab3", "a1b3"),
        ("Nc1-b3!?", "c1b3"),
        ("Nb3", "could be"),
        ("a8", "is not legal for white"),
        ("O-O", "is not legal"),
        ("Zugzwang", "is not a move"),
    ] {
        assert!(read(text).contains(meant), "{text}: {}", read(text));
    }
}

#[test]
fn fen_and_san_read_back_through_random_games() {
    let (spec, mut rng) = ("chess:chess960".parse::<GameSpec>().unwrap(), Rng::new(1));
    for _ in 0..30 {
        let mut position = spec.position(&spec.start().deal(&mut rng).unwrap()).unwrap();
        while position.status().outcome().is_none() {
            let (pieces, code) = (position.as_pieces().unwrap(), rng.pick(&position.legal_moves()));
            for fen in [pieces.fen(), pieces.fen_for_engine("")] {
                assert_eq!(spec.position(&fen).unwrap().key(), position.key(), "{fen}");
            }
            assert_eq!(pieces.move_reader().play(&pieces.pgn_move(code).unwrap()), Ok(code));
            position.play(code);
        }
    }
}

#[test]
fn an_impossible_position_is_refused_with_the_reason() {
    for (fen, why) in [
        ("8/8/8/8/8/8/8/4K3 w", "one king"),
        ("4k3/8/8/8/8/8/4K3 w", "8 ranks"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 has 9"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move"),
        ("4k2P/8/8/8/8/8/8/4K3 w", "a pawn stands"),
        ("4k2R/8/8/8/8/8/8/4K3 w", "in check"),
        ("8/8/8/8/8/8/4k3/4K3 w", "side by side"),
        ("4k3/8/8/8/8/8/8/4K3 w K", "castling right `K`"),
        ("4k3/8/8/8/8/8/8/4K1R1 w K", "chess960=true"),
        ("4k3/8/8/8/8/8/8/4K2R w - e6", "en passant"),
        ("4k3/8/8/8/8/8/8/4K2R w - - x 1", "two whole numbers"),
    ] {
        let refusal = "chess".parse::<GameSpec>().unwrap().position(fen).err().unwrap().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}
