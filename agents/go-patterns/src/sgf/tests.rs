use arena_games::{Rng, Seat};
use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::{read, write};
use crate::position::names;
use crate::problem::Problem;
use crate::store::Store;

fn only(bytes: impl AsRef<[u8]>) -> Problem {
    let mut problems = read(bytes.as_ref());
    assert_eq!(problems.len(), 1);
    problems.remove(0).unwrap()
}

fn stones(problem: &Problem, seat: Seat) -> String {
    names(problem.question.position.board.stones(seat)).join(" ")
}

#[test]
fn a_problem_has_stones_a_mover_a_target_and_a_region() {
    let problem = only("(;SZ[9];AB[ai][ah:ch]AW[bi]AE[ch]PL[W]TR[bi][ee]VW[ag:ci])");
    assert_eq!([stones(&problem, Seat::First), stones(&problem, Seat::Second)], ["a1 a2 b2", "b1"]);
    assert_eq!(
        (problem.question.position.mover, names(problem.question.target)),
        (Seat::Second, vec!["b1".to_owned()])
    );
    assert_eq!((problem.question.region.len(), problem.answers), (9, None));
}

#[test]
fn old_and_careless_files_are_read() {
    let expected = only("(;AB[aa]AW[cc];W[dd])");
    assert_eq!(expected.question.position.mover, Seat::Second);
    for text in [
        "From a list (of problems):\n(;GaMe[1]AddBlack[aa]AddWhite [cc]\r\n;White[dd])\nThe end",
        "(AB[aa]AW[cc]C[a \\] and a \\\\];W[dd])",
        "(;AB[aa]AW[cc]C[White to play])",
    ] {
        assert_eq!(only(text), expected, "{text}");
    }
}

#[test]
fn any_encoding_is_read_with_or_without_its_name() {
    let expected = only("(;AB[aa]AW[cc])");
    // In Shift JIS and Big5 these end in the byte of a backslash.
    let samples = [
        (SHIFT_JIS, "表"),
        (BIG5, "功"),
        (GBK, "黑先"),
        (EUC_KR, "바둑"),
        (WINDOWS_1252, "é"),
        (UTF_8, "碁"),
    ];
    for (encoding, word) in samples {
        for label in [format!("CA[{}]", encoding.name()), String::new(), "CA[nonsense]".to_owned()]
        {
            let text = format!("(;C[{word}]AB[aa]{label}AW[cc])");
            assert_eq!(only(encoding.encode(&text).0), expected, "{}", encoding.name());
        }
    }
    for mark in ["\u{feff}", ""] {
        let units: Vec<u16> = format!("{mark}(;C[碁]AB[aa]AW[cc])").encode_utf16().collect();
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(only(units.iter().copied().flat_map(order).collect::<Vec<u8>>()), expected);
        }
    }
}

#[test]
fn right_lines_are_known_by_their_marks() {
    let sorted = |lines: &str| {
        let answers = only(format!("(;SZ[9]AB[ee]{lines})")).answers?;
        Some([answers.good, answers.bad].map(|points| names(points).join(" ")).join(" / "))
    };
    let commented = "(;B[ai];W[aa](;B[ab])(;B[ac]C[Correct.]))(;B[bi]C[Almost correct])(;B[ci]C[Also correct])(;B[di])";
    assert_eq!(sorted(commented).unwrap(), "a1 c1 / b1 d1");
    assert_eq!(sorted("(;B[ai]WV[ai])(;B[bi])").unwrap(), "b1 / a1");
    assert_eq!(sorted("(;B[ai]TE[1])(;B[bi])").unwrap(), "a1 / b1");
    assert_eq!(sorted("(;B[ai])(;B[bi])"), None);
}

#[test]
fn a_game_record_stands_for_its_last_position() {
    let problem = only("(;SZ[5];B[ad];W[ae](;B[be];W[tt];B[])(;B[cc]))");
    assert_eq!([stones(&problem, Seat::First), stones(&problem, Seat::Second)], ["b1 a2", ""]);
    assert_eq!(problem.question.position.mover, Seat::Second);
}

#[test]
fn a_broken_tree_is_named_by_its_place_and_the_others_go_on() {
    let text =
        "(;AB[aa])\n(;AB[aa]?(;B[bb])(;B[cc]))\n(;SZ[9]AB[zz])\n(;GM[3])\n(;AB[bb])\n(;AB[cc";
    let found: Vec<String> = read(text.as_bytes())
        .into_iter()
        .map(|it| it.map_or_else(|why| why.to_string(), |_| "read".into()))
        .collect();
    let starts = [
        "read",
        "2:9: '?'",
        "3:8: AB has \"zz\"",
        "4:3: this is another game",
        "read",
        "6:5: this `[`",
    ];
    assert_eq!(found.len(), starts.len(), "{found:?}");
    assert!(found.iter().zip(starts).all(|(found, start)| found.starts_with(start)), "{found:?}");
}

#[test]
fn what_is_written_reads_back() {
    for lesson in &Store::bundled().lessons {
        let problem = only(write(&lesson.question, &lesson.answers));
        assert_eq!((problem.question, problem.answers), (lesson.question, Some(lesson.answers)));
    }
}

#[test]
fn damage_and_depth_never_panic() {
    let sound = "(;SZ[9]CA[GB2312]AB[aa:cb]AW[ac]MA[aa]PL[B](;B[dd]C[Correct];W[ee])(;B[ff]WV[]))(;B[aa];W[ab])";
    let mut rng = Rng::new(1);
    for _ in 0..5000 {
        let mut bytes = sound.as_bytes().to_vec();
        for _ in 0..=rng.below(4) {
            let at = rng.below(bytes.len());
            bytes[at] = rng.pick(b"()[];:\\ABWaz19 \0\xe9\xff");
        }
        assert!(!read(&bytes).is_empty());
    }
    only(format!("(;AB[aa]{}{})", "(;B[]".repeat(50_000), ")".repeat(50_000)));
}
