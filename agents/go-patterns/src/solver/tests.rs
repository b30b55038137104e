use std::collections::{HashMap, HashSet};

use arena_games::go::Board;
use arena_games::{Rng, Seat};

use super::benson::unconditionally_alive;
use super::fight::Fight;
use super::{Advice, EyeShapes, Fate, Pruning, infer, solve};
use crate::generate::{self, Place};
use crate::position::{Area, Position, area_of};
use crate::problem::Question;
use crate::store::{Lesson, Store};
use crate::tactics::ko_after;
use crate::testing::{drawn, images, question, turned};

const NODES: u64 = 400_000;

/// The good moves are exactly those drawn as `*`, however the board is turned or coloured.
#[track_caller]
fn assert_reads(drawing: &str, fate: Fate) {
    let stated = question(drawing);
    for (symmetry, position) in images(&stated.position) {
        let question = Question { position, target: turned(stated.target, symmetry), ..stated };
        let solution = solve(&question, NODES, Advice::default()).unwrap();
        let finding =
            solution.answer().map_or_else(|| &solution.findings[0], |(_, finding)| finding);
        let expected = (fate, turned(drawn(drawing, "*"), symmetry));
        assert_eq!((finding.fate, finding.answers.good), expected, "{}", position.draw(|_| None));
    }
}

#[test]
fn dead_shapes_have_one_vital_point() {
    assert_reads("XXXXX OOOOX .*.OX", Fate::Dead);
    assert_reads("OOOOO XXXXO .*.XO", Fate::Alive);
    let bulky_five = "....XXXXXX.
                      ....XOOOOXX
                      ....XO..OOX
                      ....XO.*.OX";
    assert_reads(bulky_five, Fate::Dead);
}

#[test]
fn a_settled_group_has_no_answer() {
    assert_reads("XXXXXXXX XooooooX Xo....oX", Fate::Alive);
    assert_reads("OOOO xxxO ..xO ..xO", Fate::Dead);
}

#[test]
fn bent_four_in_the_corner_is_a_ko() {
    let bent_four = "XXX..
                     ooXXX
                     .oooX
                     .*.oX";
    assert_reads(bent_four, Fate::Ko);
}

#[test]
fn a_stone_deep_in_the_corner_is_not_taken_for_the_wall() {
    let drawing = "OOO... O.OOOO .xxxxO O.x.xO ....xO";
    assert_eq!(
        solve(&question(drawing), NODES, Advice::default()).unwrap().findings[0].fate,
        Fate::Alive
    );
}

#[test]
fn a_given_region_needs_only_the_empty_points() {
    let drawing = "XXXXX ooooX -*-oX";
    let question = Question { region: drawn(drawing, "-*"), ..question(drawing) };
    let answers = solve(&question, NODES, Advice::default()).unwrap().findings[0].answers;
    assert_eq!((answers.good, answers.bad), (drawn(drawing, "*"), drawn(drawing, "-")));
}

#[test]
fn a_repetition_in_one_line_settles_nothing_in_another() {
    assert_reads("...XXXXXXXX. ...XooooooXX ...Xo....o*X ...XoX...XOX", Fate::Ko);
}

#[test]
fn a_false_eye_is_no_ko() {
    assert_reads("OOOOO xxxOO .x.XO", Fate::Dead);
}

#[test]
fn a_seki_is_told_from_two_eyes() {
    let seki = "OOOOOOOOO
                OxxxxxxxO
                Ox.OOO.xO";
    assert_reads(seki, Fate::Seki);
    assert_reads("XXXXXXXXX XoooooooX Xo.X*X.oX", Fate::Seki);
}

#[test]
fn a_cutting_stone_is_caught_in_a_net_when_the_ladders_fail() {
    let net = ".......O.
               .........
               .........
               .........
               ...X.*...
               ...Xo....
               ...OXX...
               .........
               .........";
    let solution = solve(&question(net), NODES, Advice::default()).unwrap();
    let (_, finding) = solution.answer().unwrap();
    assert!(finding.fate == Fate::Dead && finding.answers.good.meets(drawn(net, "*")));
}

#[test]
fn a_ladder_is_read_across_the_board() {
    let ladder = question(".Xo.. ..XX. ..... .....");
    let caught = |position| {
        solve(&Question { position, ..ladder }, NODES, Advice::default()).unwrap().findings[0]
            .answers
            .good
    };
    let (atari, [black, white]) =
        (Area::index(2, 4), Seat::BOTH.map(|seat| ladder.position.board.stones(seat)));
    assert!(caught(ladder.position).contains(atari));
    let breaker = Area::single(Area::index(14, 15));
    assert!(!caught(Position::new(19, [black, white | breaker], Seat::First)).contains(atari));
}

#[test]
fn a_target_must_be_a_stone() {
    let question = Question { target: Area::single(Area::index(10, 10)), ..question("XO") };
    assert!(
        solve(&question, NODES, Advice::default())
            .unwrap_err()
            .to_string()
            .contains("l11 has no stone")
    );
}

#[test]
fn a_spent_budget_gives_no_move_rather_than_a_guess() {
    for lesson in &Store::bundled().lessons[..30] {
        for nodes in [0, 1, 10, 100, 1000] {
            let solution = solve(&lesson.question, nodes, Advice::default()).unwrap();
            assert!(solution.nodes <= nodes);
            match solution.answer() {
                Some((first, _)) => assert!(lesson.answers.good.meets(area_of([first]))),
                None => assert!(!solution.unsolved.is_empty()),
            }
        }
    }
}

#[test]
fn nothing_learned_changes_a_result_and_it_saves_nodes_on_other_problems() {
    let store = Store::bundled();
    let mut graded = Store::default();
    graded.learn(store.lessons[..25].iter().copied());
    while graded.practise() {}
    let nodes_with = |advice| -> u64 {
        let nodes = |lesson: &Lesson| {
            let solution = solve(&lesson.question, 2 * NODES, advice).unwrap();
            assert_eq!(solution.answer().unwrap().1.answers, lesson.answers);
            solution.nodes
        };
        store.lessons[40..].iter().step_by(12).map(nodes).sum()
    };
    let all = graded.advice(Pruning::Last);
    let only_grades = Advice { eye_shapes: None, ..all };
    let [plain, _, with_grades, with_all] =
        [Advice::default(), store.advice(Pruning::Last), only_grades, all].map(nodes_with);
    assert!(4 * with_grades < 3 * plain, "{with_grades} nodes with grades, {plain} without");
    assert!(10 * with_all < 9 * with_grades, "{with_all} nodes with eye shapes too");
}

fn eye_shape(question: &Question) -> Option<u64> {
    let task = infer::tasks(question).unwrap()[0];
    let fight = Fight::<6>::new(&question.position, &task);
    fight.eye_shape(&fight.root)
}

#[test]
fn an_eye_shape_is_the_same_wherever_its_points_join_alike() {
    let straight = question("XXXXX ooooX ...oX");
    let shape = eye_shape(&straight).unwrap();
    for (symmetry, position) in images(&straight.position) {
        let target = turned(straight.target, symmetry);
        assert_eq!(eye_shape(&Question { position, target, ..straight }), Some(shape));
    }
    assert_eq!(eye_shape(&question("XXXXX. XoooX. Xo.ooX Xo..oX")), Some(shape));
    let others =
        ["XXXXX ooooX .X.oX", "XXXXX ooooX X..oX", "OOOOO xxxxO ...xO", "XXXXX oooXX ..ooX"];
    let shapes: HashSet<u64> = others.map(|it| eye_shape(&question(it)).unwrap()).into();
    assert!(shapes.len() == others.len() && !shapes.contains(&shape));
}

/// Stored shapes are hashes, so positions must hash as they did. The store is never made again.
#[test]
fn the_eye_shapes_of_format_1_still_shorten_their_problem() {
    let dir = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stores/eye-shapes-1");
    let store = Store::load(dir.as_ref()).unwrap();
    let [plain, short] = [None, Some(&store.eye_shapes)].map(|eye_shapes| {
        let advice = Advice { eye_shapes, ..Advice::default() };
        solve(&store.lessons[0].question, NODES, advice).unwrap()
    });
    assert_eq!(short.answer().unwrap().1.answers, store.lessons[0].answers);
    assert!(3 * short.nodes < plain.nodes, "{} nodes against {}", short.nodes, plain.nodes);
}

#[test]
fn damaged_eye_shapes_are_named_by_their_line() {
    let text = "format 1 problems 2\n00000000000000ab 0f\n";
    assert_eq!(EyeShapes::read(&text.replace('\n', "\r\n")).unwrap().to_string(), text);
    let refusal = |text: &str| EyeShapes::read(text).unwrap_err().to_string();
    assert!(refusal("format 2 and more").contains("upgrade"));
    assert!(refusal("").starts_with("1: "));
    for line in ["00000000000000ab 0", "00000000000000ag 0f", "000000000000000é0f"] {
        assert!(refusal(&format!("{text}{line}")).starts_with("3: "), "{line}");
    }
}

#[test]
fn simulations_choose_only_where_the_proofs_leave_a_doubt() {
    let choice = |question: &Question, nodes, simulations| {
        let solution = solve(question, nodes, Advice::default()).unwrap();
        let choice = solution.choose(question, simulations)?;
        Some((area_of([choice.first]), choice.finding.map(|it| it.fate), choice.simulations))
    };
    let drawing = "XXXXX OOOOX .*.OX";
    let (stated, vital) = (question(drawing), drawn(drawing, "*"));
    assert_eq!(choice(&stated, NODES, 1000), Some((vital, Some(Fate::Dead), 0)));
    assert_eq!(choice(&stated, 0, 1000), Some((vital, None, 1000)));
    assert_eq!(choice(&stated, 0, 0), None);
    let corner = Area::single(0);
    assert_eq!(choice(&Question { region: corner, ..stated }, 0, 1000).unwrap().0, corner);
    assert_eq!(choice(&question("XXXXXXXX XooooooX Xo....oX"), NODES, 1000), None);
}

#[test]
fn benson_wants_two_vital_regions_for_every_chain() {
    let alive =
        |drawing| unconditionally_alive(&question(drawing).position.board, Seat::First, Area::NONE);
    for drawing in ["XXXX .X.X", "XXXXX O.X.X XXXXX", "XX. .XX X.X"] {
        assert_eq!(alive(drawing), drawn(drawing, "X"), "{drawing}");
    }
    for drawing in ["XXXXX ....X", "XXX. .X.X", "XXXXXX ...X.X ...XXX ...X.."] {
        assert_eq!(alive(drawing), Area::NONE, "{drawing}");
    }
}

/// Whether the attacker can force the capture under simple ko. It lists every position of the region
/// and works back from the captures, with none of the solver's shortcuts.
fn is_capturable(position: &Position, defender: Seat, target: Area, region: Area) -> Option<bool> {
    type State = (Board<6>, Seat, Option<usize>);
    let key = |(board, mover, ko): &State| (Seat::BOTH.map(|seat| board.stones(seat)), *mover, *ko);
    let mut states: Vec<State> = vec![(position.board, position.mover, None)];
    let mut numbers = HashMap::from([(key(&states[0]), 0)]);
    let (mut successors, mut lost) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some(&(board, mover, ko)) = states.get(successors.len()) {
        lost.push(!board.stones(defender).meets(target));
        let points = (board.playable(mover) & region).iter().filter(|&index| Some(index) != ko);
        let plays = points.map(|index| {
            let mut next = board;
            let captured = next.play(mover, index);
            (next, mover.other(), ko_after(&next, mover, index, captured))
        });
        let plays =
            plays.chain([(board, mover.other(), None)]).filter(|_| lost.last() == Some(&false));
        let number = |state: State| {
            *numbers.entry(key(&state)).or_insert_with(|| {
                states.push(state);
                states.len() - 1
            })
        };
        successors.push(plays.map(number).collect());
        (states.len() < 5000).then_some(())?;
    }
    loop {
        let before = lost.clone();
        for at in (0..states.len()).rev() {
            let mut next = successors[at].iter().map(|&next| lost[next]);
            let is_lost =
                if states[at].1 == defender { next.all(|it| it) } else { next.any(|it| it) };
            lost[at] |= is_lost;
        }
        if lost == before {
            return Some(lost[0]);
        }
    }
}

#[test]
fn results_agree_with_exhaustive_search() {
    let (mut rng, mut compared) = (Rng::new(5), HashMap::new());
    for _ in 0..250 {
        let mut question = generate::question(Place::Both, &mut rng);
        question.position.mover = rng.pick(&Seat::BOTH);
        let position = question.position;
        let solution = position
            .board
            .smothered()
            .is_empty()
            .then(|| solve(&question, 5000, Advice::default()).unwrap());
        let finding = solution.and_then(|solution| solution.findings.first().copied());
        let Some(finding) = finding.filter(|it| it.task.is_life() && it.fate != Fate::Ko) else {
            continue;
        };
        let (task, enclosed) = (finding.task, position.board.points() - position.stones());
        let outside = Area::single(Area::index(18, 18)).flood(enclosed);
        if let Some(dies) =
            is_capturable(&position, task.defender, task.target, position.board.points() - outside)
        {
            assert_eq!(
                dies,
                finding.fate == Fate::Dead,
                "{finding:?}\n{}",
                position.draw(|_| None)
            );
            *compared.entry(finding.fate).or_insert(0) += 1;
        }
    }
    assert!(compared[&Fate::Dead] >= 10 && compared[&Fate::Alive] >= 10, "{compared:?}");
}
