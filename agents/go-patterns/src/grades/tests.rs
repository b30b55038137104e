use arena_games::go::{Board, Points};
use arena_games::{Rng, Seat};
use clap::ValueEnum;

use super::patch::Patch;
use super::{Example, Glimpse, Grades, Recent, Survey};
use crate::patterns::Growth;
use crate::position::{Area, Position};
use crate::testing::{drawn, images, question, turned};

/// By the definition, point by point.
fn spelled<const W: usize>(board: &Board<W>, safe: Points<W>, index: usize) -> String {
    let (column, row) = Points::<W>::place(index);
    let letter = |x: isize, y: isize| {
        let point = column.checked_add_signed(x).zip(row.checked_add_signed(y));
        let point = point.filter(|&(column, _)| column < Points::<W>::STRIDE);
        let point = point.map(|(column, row)| Points::<W>::index(column, row));
        match point.filter(|&point| board.points().contains(point)) {
            None => '#',
            Some(point) => match (board.owner(point), safe.contains(point)) {
                (None, _) => '.',
                (Some(owner), false) => ['x', 'o'][owner.index()],
                (Some(owner), true) => ['X', 'O'][owner.index()],
            },
        }
    };
    [2, 1, 0, -1, -2].map(|y| (-2..=2).map(|x| letter(x, y)).collect::<String>()).join("/")
}

fn patches_agree<const W: usize>(width: usize, height: usize) {
    let (points, mut rng) = (Points::<W>::rectangle(width, height), Rng::new(width as u64));
    let mut some_of = |all: Points<W>| all.iter().filter(|_| rng.chance(0.4)).collect();
    let black = some_of(points);
    let white = some_of(points - black);
    let (board, safe) = (Board::new(points, [black, white]), some_of(black | white));
    for index in points.iter() {
        let patch = Survey::new(&board, safe, Seat::First, Seat::First).glimpse(Some(index)).patch;
        let text = spelled(&board, safe, index);
        assert_eq!(patch.to_string(), text, "{width}x{height} at {index}");
        assert_eq!(Patch::parse(&text), Some(patch));
    }
}

#[test]
fn a_patch_is_the_points_around_a_move_on_every_width_of_board() {
    for (width, height) in [(5, 5), (9, 11), (10, 11)] {
        patches_agree::<2>(width, height);
    }
    patches_agree::<3>(13, 13);
    patches_agree::<6>(19, 19);
}

#[test]
fn each_growth_widens_in_its_own_way() {
    let patch = Patch::parse("...../.xo../...../...../#####").unwrap();
    let views = |growth| patch.widening(growth).map(|view| view.to_string()).collect::<Vec<_>>();
    let [cross, diamond] = ["_____/__o__/_..._/__.__/_____", "__.__/_xo._/...../_..._/__#__"];
    assert_eq!(views(Growth::Outer), [cross, diamond, "_..._/.xo../...../...../_###_"]);
    assert_eq!(views(Growth::Square), ["_____/_xo._/_..._/_..._/_____", &patch.to_string()]);
    assert_eq!(views(Growth::Diamond), [diamond, &patch.to_string()]);
    assert_eq!(views(Growth::Rays)[0], "____./_xo._/...../_..._/#_#_#");
}

fn glimpse(position: &Position, point: Area) -> Glimpse {
    Survey::new(&position.board, Area::NONE, position.mover, position.mover).glimpse(point.first())
}

#[test]
fn an_effect_counts_liberties_captures_and_pressure() {
    let cases = [("*", 20040), (".*O", 20030), ("O. XO O*", 21010), ("OO X* OO", 10120)];
    for (drawing, effect) in cases {
        let position = question(drawing).position;
        assert_eq!(glimpse(&position, drawn(drawing, "*")).effect, effect, "{drawing}");
    }
}

const VITAL_POINT: &str = "OOOOO XXXXO -*-XO";

fn taught(growth: Growth) -> Grades {
    let position = question(VITAL_POINT).position;
    let others = drawn(VITAL_POINT, "-").iter().map(Area::single).chain([Area::NONE]);
    let example = Example {
        winner: glimpse(&position, drawn(VITAL_POINT, "*")),
        others: others.map(|point| glimpse(&position, point)).collect(),
    };
    let mut grades = Grades::new(growth);
    grades.learn(&vec![example; 20]);
    grades
}

#[test]
fn a_move_that_wins_is_graded_up_however_the_board_is_turned() {
    for &growth in Growth::value_variants() {
        let (grades, original) = (taught(growth), question(VITAL_POINT).position);
        let best = grades.grade(glimpse(&original, drawn(VITAL_POINT, "*")));
        let mut recent = Recent::default();
        for (symmetry, position) in images(&original) {
            let mut grade =
                |point| recent.grade(&grades, glimpse(&position, turned(point, symmetry)));
            assert_eq!(grade(drawn(VITAL_POINT, "*")).to_bits(), best.to_bits());
            for other in [Area::single(0), Area::single(2), Area::NONE] {
                assert!(grade(other) < best - 1.0, "{growth:?}");
            }
        }
    }
}

#[test]
fn grades_read_back_and_damage_is_named_by_its_line() {
    let grades = taught(Growth::Rays);
    let text = grades.to_string();
    assert_eq!(Grades::read(&text.replace('\n', "\r\n")).unwrap(), grades);

    let refusal = |text: &str| Grades::read(text).unwrap_err().to_string();
    assert!(refusal(&text.replace("format 1", "format 2")).contains("upgrade"));
    assert!(refusal("").starts_with("1: "));
    let (heading, patch) = (text.lines().next().unwrap(), Patch::default());
    for line in [format!("defend 1 {patch} 3 NaN"), "defend 1 é___/_____ 3 0".to_owned()] {
        assert!(refusal(&format!("{heading}\n{line}")).starts_with("2: "));
    }
}
