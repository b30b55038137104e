use std::collections::{BTreeSet, HashSet};

use arena_games::go::{Go, GoOptions, Move};
use arena_games::{Game, GameSpec, Outcome, Position, Rng, Seat, Status};
use serde_json::{Value, json};

fn options(size: usize) -> GoOptions {
    GameSpec::options_of::<Go>(&format!("go:size={size}")).unwrap()
}

fn played(spec: &str, position: &str, moves: &str) -> Box<dyn Position> {
    let mut position = spec.parse::<GameSpec>().unwrap().position(position).unwrap();
    position.play_line(moves).unwrap();
    position
}

fn allows(position: &dyn Position, text: &str) -> bool {
    position.legal_moves().contains(&position.parse_move(text).unwrap())
}

fn agrees_with_cases(lines: &str) -> usize {
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let position = played(case["game"].as_str().unwrap(), "", case["moves"].as_str().unwrap());
        let mut legal = position.move_texts(&position.legal_moves());
        legal.sort();
        assert_eq!(json!(legal), case["legal"], "{line}");
        assert_eq!(json!(position.status().to_move().map(Seat::index)), case["to_move"], "{line}");
        assert_eq!(
            json!(position.status().outcome().map(Outcome::name)),
            case["outcome"],
            "{line}"
        );
    }
    lines.lines().count()
}

#[test]
fn a_sample_of_cases_from_gnu_go_and_sgfmill_agrees() {
    assert_eq!(agrees_with_cases(include_str!("data/go.jsonl")), 25);
}

#[test]
#[ignore = "reads $SHARED"]
fn every_reference_case_agrees() {
    let path = std::env::var("SHARED").unwrap() + "/reference/go.jsonl";
    assert!(agrees_with_cases(&std::fs::read_to_string(path).unwrap()) > 200);
}

/// The rules word for word, with no bitboards and no hashes.
#[derive(Clone)]
struct Plain {
    size: usize,
    cells: Vec<Option<Seat>>,
}

impl Plain {
    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let (size, column) = (self.size, at % self.size);
        let steps = [(column > 0, at.wrapping_sub(1)), (column + 1 < size, at + 1)];
        let steps =
            steps.into_iter().chain([at.wrapping_sub(size), at + size].map(|to| (true, to)));
        steps.filter(move |&(open, to)| open && to < size * size).map(|(_, to)| to)
    }

    /// The like points that connect to `at`, and what they touch.
    fn block(&self, at: usize) -> (BTreeSet<usize>, BTreeSet<Option<Seat>>) {
        let (mut block, mut touched, mut open) = (BTreeSet::from([at]), BTreeSet::new(), vec![at]);
        while let Some(from) = open.pop() {
            for to in self.neighbours(from) {
                if self.cells[to] != self.cells[at] {
                    touched.insert(self.cells[to]);
                } else if block.insert(to) {
                    open.push(to);
                }
            }
        }
        (block, touched)
    }

    fn after(&self, seat: Seat, at: usize) -> Option<Plain> {
        let mut next = self.cells[at].is_none().then(|| self.clone())?;
        next.cells[at] = Some(seat);
        for to in self.neighbours(at).filter(|&to| self.cells[to] == Some(seat.other())) {
            let (block, touched) = next.block(to);
            if !touched.contains(&None) {
                block.into_iter().for_each(|stone| next.cells[stone] = None);
            }
        }
        let breathes = next.neighbours(at).any(|to| next.cells[to].is_none());
        (breathes || next.block(at).1.contains(&None)).then_some(next)
    }

    fn area(&self, seat: Seat) -> f32 {
        let owned = |&at: &usize| match self.cells[at] {
            Some(owner) => owner == seat,
            None => self.block(at).1 == BTreeSet::from([Some(seat)]),
        };
        (0..self.cells.len()).filter(owned).count() as f32
    }
}

/// Plays a game that passes only when it must. Returns how often more than simple ko barred a move.
fn compare_with_plain_rules(size: usize, rng: &mut Rng) -> usize {
    let (mut game, mut superkos) = (Go::start(options(size)), 0);
    let mut plain = Plain { size, cells: vec![None; size * size] };
    let mut seen = HashSet::from([plain.cells.clone()]);
    let as_move = |at: usize| Move::at(at % size, at / size);
    while let Status::ToMove(seat) = game.status() {
        let (barred, legal): (Vec<_>, Vec<_>) = (0..size * size)
            .filter_map(|at| Some((as_move(at), plain.after(seat, at)?)))
            .partition(|(_, next)| seen.contains(&next.cells));
        let expected: Vec<Move> = legal.iter().map(|(mv, _)| *mv).chain([Move::PASS]).collect();
        assert_eq!(game.legal_moves().as_slice(), expected, "{}", game.draw(None));
        superkos += barred.iter().filter(|(mv, _)| Some(*mv) != game.view(seat).ko_point()).count();

        let choice = rng.below(legal.len());
        game.play(expected[choice]);
        plain = legal.get(choice).map_or(plain, |(_, next)| next.clone());
        seen.insert(plain.cells.clone());
        let view = game.view(seat);
        assert!((0..size * size).all(|at| view.stone(at % size, at / size) == plain.cells[at]));
    }
    assert_eq!(game.score(), plain.area(Seat::First) - plain.area(Seat::Second) - 7.5);
    superkos
}

#[test]
fn long_games_follow_the_plain_rules() {
    let mut rng = Rng::new(1);
    let sizes = [5; 600].into_iter().chain([6, 7, 9, 10, 11]);
    let superkos: usize = sizes.map(|size| compare_with_plain_rules(size, &mut rng)).sum();
    assert!(superkos >= 5, "only {superkos} moves tested superko");
}

#[test]
fn a_ko_is_retaken_only_after_a_move_elsewhere() {
    let ko = "...../
              .xo../
              xo.o./
              .xo../
              ..... b";
    let taken = played("go:size=5", ko, "c3");
    assert!(!allows(&*taken, "b3"));
    assert_eq!(taken.view_json(Seat::Second)["ko"], "b3");
    assert!(allows(&*played("go:size=5", ko, "c3 e5 e1"), "b3"));

    let view = taken.downcast::<Go>().unwrap().view(Seat::Second);
    assert!(!Go::from_view(&view, &mut Rng::new(0)).is_legal(Move::at(1, 2)));
}

#[test]
fn sending_two_and_returning_one_repeats_a_position() {
    let corner = "...../
                  ...../
                  ...../
                  oox../
                  .x.x. b";
    let returned = played("go:size=5", corner, "a1 c1");
    assert!(allows(&*returned, "a1") && !allows(&*returned, "b1"));
}

#[test]
fn suicide_is_barred_unless_it_captures() {
    let corner = "...../...../x..../ox.../.o...";
    assert!(allows(&*played("go:size=5", corner, ""), "a1"));
    assert!(!allows(&*played("go:size=5", &corner.replace("/x....", "/....."), ""), "a1"));
}

#[test]
fn the_board_is_scored_as_it_stands() {
    let dead_stone_left = "..xo./o.xo./..xo./..xo./..xo.";
    let outcome = |spec, position| played(spec, position, "pass pass").status().outcome();
    assert_eq!(outcome("go:size=5,komi=0.5", dead_stone_left), Some(Outcome::Second));
    let captured = dead_stone_left.replace("o.x", "..x");
    assert_eq!(outcome("go:size=5,komi=0.5", &captured), Some(Outcome::First));
    assert_eq!(outcome("go:size=5,komi=5", &captured), Some(Outcome::Draw));
}

#[test]
fn a_game_that_never_passes_twice_ends_at_four_moves_a_point() {
    let (mut game, mut rng) = (Go::start(options(19)), Rng::new(2));
    while game.status().outcome().is_none() {
        let legal = game.legal_moves();
        game.play(legal[rng.below(legal.len() - 1)]);
    }
    assert_eq!(game.view(Seat::First).moves_played, 4 * 19 * 19);
}

#[test]
fn playouts_last_as_long_as_uniformly_random_games() {
    let mut rng = Rng::new(3);
    let mut mean_length = |finish: fn(&mut Go, &mut Rng)| {
        let lengths = (0..2000).map(|_| {
            let mut game = Go::start(options(5));
            finish(&mut game, &mut rng);
            f64::from(game.view(Seat::First).moves_played)
        });
        lengths.sum::<f64>() / 2000.0
    };
    let sampled = mean_length(|game, rng| _ = game.play_out(rng));
    let listed = mean_length(|game, rng| {
        while game.status().outcome().is_none() {
            game.play(rng.pick(&game.legal_moves()));
        }
    });
    assert!((sampled - listed).abs() < 2.0, "{sampled} against {listed}");
}

#[test]
fn bad_options_and_positions_are_named() {
    let refusal = |spec: &str, position| {
        spec.parse().and_then(|spec: GameSpec| spec.position(position)).err().unwrap().to_string()
    };
    assert!(refusal("go:size=4", "").contains("from 5 to 19"));
    assert!(refusal("go:komi=nan", "").contains("multiple of 0.5"));
    assert!(refusal("go:komi=6.3", "").contains("multiple of 0.5"));
    assert!(refusal("go", "...../.....").contains("9 rows, not 2"));
    assert!(refusal("go:size=5", "...../...../..?../...../.....").contains("row 3"));
    assert!(refusal("go:size=5", "...../...../...../x..../ox...").contains("a1 have no liberty"));
    assert!(["i1", "a0", "a10", "k1", "a+1"].iter().all(|text| Move::parse(text, 9).is_err()));
}
