use std::io::Write;
use std::process::{Command, Stdio};

use arena_games::Outcome::{Draw, First, Second};
use arena_games::xiangqi::{Board, Move, Square, Xiangqi};
use arena_games::{Game, Outcome, Rng, Seat};

use crate::played;

/// Plays `cycle` over and over, and returns the ending with the moves up to it.
fn repeated(fen: &str, cycle: &[Move]) -> (Outcome, Vec<String>) {
    let (mut game, mut moves): (Xiangqi, _) = (played(fen, ""), Vec::new());
    loop {
        if let Some(outcome) = game.status().outcome() {
            return (outcome, moves);
        }
        let mv = cycle[moves.len() % cycle.len()];
        assert!(game.is_legal(mv), "{mv} in {fen}");
        game.play(mv);
        moves.push(mv.to_string());
    }
}

#[test]
fn each_clause_of_the_rule_decides_a_case() {
    for (why, fen, cycle, expected) in [
        ("idle moves", "3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0a1 d9d8 a1a0 d8d9", Draw),
        ("perpetual check", "3k5/R8/9/9/9/9/9/9/9/4K4 w", "a8a9 d9d8 a9a8 d8d9", Second),
        ("a check, then none", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a9 d9d8 a9a1 d8d9", Draw),
        ("a bare cannon", "3k5/9/c8/9/9/9/9/9/1R7/4K4 w", "b1a1 a7b7 a1b1 b7a7", Second),
        ("a protected cannon", "3k5/9/c7r/9/9/9/9/9/1R7/4K4 w", "b1a1 a7b7 a1b1 b7a7", Draw),
        ("a pinned protector", "3k5/9/c2r5/9/9/9/9/9/1R7/3RK4 w", "b1a1 a7b7 a1b1 b7a7", Second),
        ("two pieces by turns", "3k5/9/cc7/9/9/9/9/9/1R7/4K4 w", "b1a1 d9d8 a1b1 d8d9", Draw),
        ("an offered exchange", "3k5/9/r8/9/9/9/9/9/1R7/4K4 w", "b1a1 a7b7 a1b1 b7a7", Draw),
        (
            "a chariot, protected or not",
            "3k5/9/r7r/9/PP7/9/9/9/1C7/4K4 w",
            "b1a1 a7b7 a1b1 b7a7",
            Second,
        ),
        ("a soldier may chase", "3k5/9/c8/1P7/9/9/9/9/9/4K4 w", "b6a6 a7b7 a6b6 b7a7", Draw),
        ("a soldier past the river", "3k5/9/9/9/9/p8/9/9/1R7/4K4 w", "b1a1 a4b4 a1b1 b4a4", Second),
        ("a pinned attacker", "4k4/4r4/9/1c7/4R4/9/9/9/9/4K4 w", "e5e6 b6b5 e6e5 b5b6", Draw),
        ("backing along the line", "9/3k4N/9/6r2/9/9/9/9/9/4K4 b", "g6g8 i8g9 g8g6 g9i8", First),
        (
            "a general that may not recapture",
            "4k4/4a4/2N3R2/9/9/3N5/9/9/9/5K3 w",
            "g7g8 e8f7 g8g7 f7e8",
            Second,
        ),
    ] {
        let cycle: Vec<Move> = cycle.split(' ').map(|text| text.parse().unwrap()).collect();
        let (outcome, moves) = repeated(fen, &cycle);
        assert_eq!((outcome, moves.len()), (expected, 8), "{why}");
    }
}

/// A few pieces near the palaces' files, where pins and screens are common.
fn sparse_board(rng: &mut Rng) -> Option<Board> {
    let mut cells = [b'1'; 90];
    for _ in 0..3 + rng.below(6) {
        cells[9 * rng.below(10) + 2 + rng.below(5)] = rng.pick(b"RCNRCNrcnrcnPpAaBb");
    }
    cells[3 + rng.below(3) + 9 * rng.below(2)] = b'k';
    cells[84 + rng.below(3) - 9 * rng.below(2)] = b'K';
    String::from_utf8(cells.chunks(9).collect::<Vec<_>>().join(&b'/')).ok()?.parse().ok()
}

/// One or two random quiet moves by each side, and then the way back, if that is legal.
fn random_cycle(start: &Board, rng: &mut Rng) -> Option<Vec<Move>> {
    let (mut board, mut cycle) = (start.clone(), Vec::<Move>::new());
    let outward = rng.pick(&[2, 2, 4]);
    for ply in 0..2 * outward {
        let legal = board.legal_moves();
        let mv = if ply < outward {
            *legal.get(rng.below(legal.len()))?
        } else {
            cycle[(2 * outward - 1 - ply) ^ 1].reversed()
        };
        if !legal.contains(&mv) || board.play(mv).is_some() {
            return None;
        }
        cycle.push(mv);
    }
    Some(cycle)
}

/// Seeded cycles. Few random ones are decisive, so draws are thinned to about half.
fn cycles(count: usize) -> Vec<(String, Vec<Move>)> {
    let (mut rng, mut found) = (Rng::new(1), Vec::new());
    while found.len() < count {
        let Some(board) = sparse_board(&mut rng) else { continue };
        let wants_draw = rng.chance(0.1);
        let cycle = (0..100)
            .filter_map(|_| random_cycle(&board, &mut rng))
            .find(|cycle| wants_draw || arena_games::xiangqi::rule_on_cycle(&board, cycle) != Draw);
        found.extend(cycle.map(|cycle| (format!("{board} - - 0 1"), cycle)));
    }
    found
}

#[test]
fn a_ruling_favours_neither_colour() {
    let turned = |square: Square| square.seen_by(Seat::Second);
    let swap_case = |c: char| if c.is_ascii_alphabetic() { char::from(c as u8 ^ 0x20) } else { c };
    for (fen, cycle) in cycles(100) {
        let pieces: String = fen.split(' ').next().unwrap().chars().rev().map(swap_case).collect();
        let twin: Vec<_> =
            cycle.iter().map(|mv| Move::new(turned(mv.from()), turned(mv.to()))).collect();
        let rewards = [
            repeated(&fen, &cycle).0.reward(Seat::First),
            repeated(&format!("{pieces} b"), &twin).0.reward(Seat::Second),
        ];
        assert_eq!(rewards[0], rewards[1], "{fen} {cycle:?}");
    }
}

/// pyffish estimates pins and protection where these rules play the captures out.
#[test]
#[ignore = "needs pyffish"]
fn pyffish_rules_alike_on_nearly_all_random_cycles() {
    let (mut questions, mut ours) = (String::new(), Vec::new());
    for (fen, cycle) in cycles(2000) {
        let (outcome, moves) = repeated(&fen, &cycle);
        questions += &format!("{fen}|{}\n", moves.join(" "));
        ours.push(outcome.name());
    }
    let mut python = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/xiangqi/pyffish_rulings.py"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    python.stdin.take().unwrap().write_all(questions.as_bytes()).unwrap();
    let theirs = String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap();
    let agreed = ours.iter().zip(theirs.lines()).filter(|(ours, theirs)| *ours == theirs).count();
    let decisive = ours.iter().filter(|&&name| name != Draw.name()).count();
    println!("pyffish agrees on {agreed} of {} cycles, {decisive} of them decisive", ours.len());
    assert!(agreed * 100 >= ours.len() * 99);
}
