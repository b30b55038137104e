use std::collections::HashSet;

use arena_games::quarto::{Cell, Move, Piece, Quarto, QuartoOptions, Size};
use arena_games::{Game, GameSpec, Outcome, Rng, Seat, Status};
use serde_json::{Value, json};

const STANDARD: QuartoOptions = QuartoOptions { size: Size::Four, squares: false };
const SQUARES: QuartoOptions = QuartoOptions { size: Size::Four, squares: true };
const SMALL: QuartoOptions = QuartoOptions { size: Size::Two, squares: false };

fn after(mut game: Quarto, mv: Move) -> Quarto {
    game.play(mv);
    game
}

fn check_cases(lines: &str) -> usize {
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut position = case["game"].as_str().unwrap().parse::<GameSpec>().unwrap().start();
        position.play_line(case["moves"].as_str().unwrap()).unwrap();
        let mut legal = position.move_texts(&position.legal_moves());
        legal.sort();
        let status = position.status();
        let found =
            json!([status.to_move().map(Seat::index), legal, status.outcome().map(Outcome::name)]);
        assert_eq!(found, json!([case["to_move"], case["legal"], case["outcome"]]), "{line}");
    }
    lines.lines().count()
}

#[test]
fn a_sample_of_the_reference_cases_agrees() {
    assert_eq!(check_cases(include_str!("data/quarto.jsonl")), 60);
}

#[test]
#[ignore = "reads $SHARED"]
fn all_reference_cases_agree() {
    let path = format!("{}/reference/quarto.jsonl", std::env::var("SHARED").unwrap());
    assert!(check_cases(&std::fs::read_to_string(path).unwrap()) >= 240);
}

/// The winning sets of cells, written out as the rules give them.
fn plain_lines(options: QuartoOptions) -> Vec<Vec<usize>> {
    if options.size == Size::Two {
        return [[0, 1], [0, 4], [0, 5], [1, 4], [1, 5], [4, 5]].map(Vec::from).into();
    }
    let mut lines = vec![vec![0, 5, 10, 15], vec![3, 6, 9, 12]];
    for at in 0..4 {
        lines.push((0..4).map(|step| 4 * at + step).collect());
        lines.push((0..4).map(|step| at + 4 * step).collect());
    }
    if options.squares {
        lines.extend([0, 1, 2, 4, 5, 6, 8, 9, 10].map(|at| vec![at, at + 1, at + 4, at + 5]));
    }
    lines
}

fn plainly_won(board: [u8; 16], lines: &[Vec<usize>], attributes: usize) -> bool {
    lines.iter().filter(|line| line.iter().all(|&at| board[at] < 16)).any(|line| {
        let bit = |at: usize, attribute| board[at] >> attribute & 1;
        (0..attributes).any(|a| line.iter().all(|&at| bit(at, a) == bit(line[0], a)))
    })
}

fn each_position(options: QuartoOptions, games: usize, mut check: impl FnMut(Quarto)) {
    let mut rng = Rng::new(1);
    for _ in 0..games {
        let mut game = Quarto::start(options);
        while game.status().to_move().is_some() {
            game.play(rng.pick(&game.legal_moves()));
            check(game);
        }
    }
}

#[test]
fn wins_and_threats_agree_with_the_plain_rules() {
    for options in [STANDARD, SQUARES, SMALL] {
        let (lines, side) = (plain_lines(options), options.size.side());
        each_position(options, 60, |game| {
            let board = game.view(Seat::First).cells;
            let won = game.status().outcome().and_then(Outcome::winner).is_some();
            assert_eq!(won, plainly_won(board, &lines, side), "{}", game.draw(None));
            for piece in Piece::each_in(if won { 0 } else { game.pool() }) {
                let wins = |cell: &Cell| {
                    let mut board = board;
                    board[cell.index()] = piece.index() as u8;
                    plainly_won(board, &lines, side)
                };
                let cells: u16 =
                    Cell::each_in(game.empty_cells()).filter(wins).map(Cell::bit).sum();
                assert_eq!(game.threats().winning_cells(piece), cells, "{}", game.draw(None));
                assert_eq!(game.threats().winning_pieces() & piece.bit() != 0, cells != 0);
            }
        });
    }
}

#[test]
fn the_small_game_has_its_known_tree() {
    /// Counts the games, sums the first seat's chance in random play, and returns its value.
    fn walk(game: Quarto, chance: f64, games: &mut [u32; 3], first: &mut f64) -> i32 {
        if let Status::Over(outcome) = game.status() {
            games[outcome as usize] += 1;
            *first += if outcome == Outcome::First { chance } else { 0.0 };
            return outcome.reward(Seat::First);
        }
        let moves = game.legal_moves();
        let share = chance / moves.len() as f64;
        let values = moves.iter().map(|&mv| walk(after(game, mv), share, games, first));
        if game.status() == Status::ToMove(Seat::First) { values.max() } else { values.min() }
            .unwrap()
    }
    let (mut games, mut first) = ([0; 3], 0.0);
    assert_eq!(walk(Quarto::start(SMALL), 1.0, &mut games, &mut first), -1);
    assert_eq!(games, [96, 192, 0]);
    assert!((first - 2.0 / 3.0).abs() < 1e-9);
}

#[test]
fn random_play_has_its_known_odds() {
    const GAMES: u32 = 400_000;
    let (mut rng, mut counts) = (Rng::new(1), [0u32; 3]);
    for _ in 0..GAMES {
        counts[Quarto::start(STANDARD).play_out(&mut rng) as usize] += 1;
    }
    let draws = 414_298_141_056.0 / (1..=16).map(f64::from).product::<f64>();
    for (count, (known, margin)) in counts.iter().zip([(0.496, 3e-3), (0.484, 3e-3), (draws, 7e-4)])
    {
        assert!((f64::from(*count) / f64::from(GAMES) - known).abs() < margin, "{counts:?}");
    }
}

#[test]
fn different_positions_have_different_keys() {
    let (mut positions, mut keys) = (HashSet::new(), HashSet::new());
    each_position(STANDARD, 3000, |game| {
        assert_eq!(positions.insert(game), keys.insert(game.key()));
        assert_eq!(Quarto::from(&game.view(Seat::First)), game);
    });
}

#[test]
fn positions_are_read_and_impossible_ones_refused() {
    let status = |options, text| Quarto::from_position(options, text).map(|game| game.status());
    assert_eq!(status(STANDARD, "..../.6../..../F..."), Ok(Status::ToMove(Seat::First)));
    assert_eq!(status(STANDARD, "..../.6../..../f... 0011"), Ok(Status::ToMove(Seat::Second)));
    assert_eq!(status(STANDARD, "..../..../13../57.."), Ok(Status::ToMove(Seat::First)));
    assert_eq!(status(SQUARES, "..../..../13../57.."), Ok(Status::Over(Outcome::First)));
    assert_eq!(status(SMALL, "../2. 01"), Ok(Status::ToMove(Seat::First)));
    for (options, text, why) in [
        (STANDARD, "..../.6../..../6...", "twice"),
        (STANDARD, "..../.6../..../.... 0110", "twice"),
        (STANDARD, "..../..../..../1357 0000", "goes on"),
        (STANDARD, "0246/..../..../1357", "goes on"),
        (STANDARD, "..../..../..../.... 01", "not a position"),
        (SMALL, "../4.", "not a position"),
    ] {
        assert!(status(options, text).unwrap_err().to_string().contains(why), "{text}");
    }
}

#[test]
fn bad_options_name_their_choices() {
    let refusal = |text: &str| text.parse::<GameSpec>().unwrap_err().to_string();
    assert_eq!(refusal("quarto:size=3"), "quarto's `size` is 2 or 4, not `3`");
    assert_eq!(refusal("quarto:squares=2"), "quarto's `squares` is true or false, not `2`");
}

#[test]
fn the_drawing_and_the_json_show_the_position() {
    let game = Quarto::from_position(SMALL, "../2. 01").unwrap();
    let drawing = "2  ..  ..\n1  10  ..\n   a   b\nTo place: 01 (black, tall)\nPool: 00 11\n";
    assert_eq!(game.draw(None), drawing);
    let board = json!({"a1": "10", "a2": null, "b1": null, "b2": null});
    assert_eq!(
        Quarto::view_json(&game.view(Seat::First)),
        json!({"size": 2, "squares": false, "board": board, "in_hand": "01", "pool": ["00", "11"]})
    );
}
