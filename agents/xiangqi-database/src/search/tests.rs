use arena_sdk::games::NoOptions;
use arena_sdk::games::xiangqi::{Board, START_FEN};
use arena_sdk::{Outcome, Rng, Status};

use super::*;
use crate::Settings;
use crate::knowledge::{Knowledge, Step, Store};
use crate::value::{MATE, PERPETUAL};

fn played(fen: &str, moves: &str) -> Xiangqi {
    let mut game = Xiangqi::from_position(NoOptions, fen).unwrap();
    moves.split_whitespace().for_each(|text| game.play(text.parse().unwrap()));
    game
}

fn at_depth(game: &Xiangqi, depth: i32) -> Choice {
    Engine::new(1).choose(game, &Lessons::new(), Limits { depth, ..Limits::NONE })
}

/// A full-width proof that shares nothing with the engine.
fn can_mate(board: &Board, moves: i32) -> bool {
    moves > 0 && board.legal_moves().iter().any(|&mv| is_mated(&board.after(mv), moves - 1))
}

fn is_mated(board: &Board, moves: i32) -> bool {
    board.legal_moves().iter().all(|&mv| can_mate(&board.after(mv), moves))
}

#[test]
fn it_finds_mates_and_stalemates() {
    for (fen, moves) in [
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", 1),
        ("4k4/9/9/9/9/9/9/9/R8/1R1K5 w", 2),
        ("3aka3/9/9/9/9/9/9/9/R8/1R1K5 w", 3),
    ] {
        let game = played(fen, "");
        let shortest = (1..=moves).find(|&moves| can_mate(game.board(), moves)).unwrap();
        let choice = at_depth(&game, 8);
        assert_eq!(choice.value, MATE - (2 * shortest - 1), "{fen}");
        assert!(is_mated(&game.board().after(choice.mv), shortest - 1), "{fen}");
    }
}

#[test]
fn a_forgetful_engine_repeats_itself_within_its_nodes() {
    let (game, mut engine) = (played(START_FEN, "h2e2"), Engine::new(1));
    let limits = Limits { nodes: 3000, ..Limits::NONE };
    let first = engine.choose(&game, &Lessons::new(), limits);
    assert_eq!(first.nodes, 3000);
    assert_ne!(engine.choose(&game, &Lessons::new(), limits), first);
    for _ in 0..2 {
        engine.forget();
        assert_eq!(engine.choose(&game, &Lessons::new(), limits), first);
        // The table's count of games comes round again.
        (1..u16::MAX).for_each(|_| engine.table.forget());
    }
}

#[test]
fn with_no_time_or_nodes_it_still_has_a_move() {
    let game = played(START_FEN, "");
    let late = Limits { deadline: Some(Instant::now()), ..Limits::NONE };
    for limits in [late, Limits { nodes: 1, ..Limits::NONE }] {
        let choice = Engine::new(1).choose(&game, &Lessons::new(), limits);
        assert!(game.is_legal(choice.mv) && choice.depth <= 4);
    }
}

#[test]
fn it_knows_who_a_repetition_favours() {
    // Red, far behind, has checked all along. Black ends it, and Red would rather not have to.
    let fen = "3k5/R8/9/9/9/9/9/6r2/6r2/4K4 w";
    let checks = "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8";
    let black = at_depth(&played(fen, checks), 1);
    assert_eq!((black.mv.to_string().as_str(), black.value), ("d8d9", PERPETUAL));

    // With idle moves the same ending is a draw, which the side that is behind takes.
    let idle = "d9d8 a0a1 d8d9 a1a0 d9d8 a0a1 d8d9";
    let fen = "3k5/9/9/9/9/9/9/9/9/R4K3 b";
    assert_ne!(at_depth(&played(fen, idle), 2).mv.to_string(), "a1a0");
    let behind =
        at_depth(&played(&fen.replace(" b", " w"), "a0a1 d9d8 a1a0 d8d9 a0a1 d9d8 a1a0"), 2);
    assert_eq!((behind.mv.to_string().as_str(), behind.value), ("d8d9", 0));
}

#[test]
fn a_stored_loss_turns_it_away() {
    let (game, mut engine) = (played(START_FEN, ""), Engine::new(1));
    let limits = Limits { depth: 4, ..Limits::NONE };
    let first = engine.choose(&game, &Lessons::new(), limits);
    // A step of the general, which pruning would pass over.
    let reply = *game.board().after(first.mv).legal_moves().last().unwrap();
    let step = |board, value| Step { board, value, depth: 4, played: first.mv };
    let trap = game.board().after(first.mv).after(reply);
    let mut knowledge = Knowledge::default();
    knowledge.learn(Store::KeyMove, &[step(Board::start(), first.value), step(trap, -500)], -1);

    engine.forget();
    let second = engine.choose(&game, &knowledge.lessons, limits);
    assert!(second.mv != first.mv && second.database_hits > 0 && first.database_hits == 0);
    let explanation = crate::report::explain(&engine, &knowledge, &game, second);
    assert!(explanation.contains(&format!("after {} {reply}: -500, from lost game 1", first.mv)));
}

#[test]
fn it_beats_random_play_from_either_seat() {
    for seed in 0..4 {
        let (mut game, mut rng, mut engine) =
            (played(START_FEN, ""), Rng::new(seed), Engine::new(1));
        let own = arena_sdk::Seat::from_index(seed as usize);
        while let Status::ToMove(seat) = game.status() {
            let limits = Limits { nodes: 500, ..Limits::NONE };
            let mv = if seat == own {
                engine.choose(&game, &Lessons::new(), limits).mv
            } else {
                rng.pick(&game.legal_moves())
            };
            assert!(game.is_legal(mv));
            game.play(mv);
        }
        assert_eq!(game.status(), Status::Over(Outcome::won_by(own)));
    }
}

#[test]
#[ignore = "reads $SHARED"]
fn published_mates_are_solved_with_the_default_budget() {
    let path = std::env::var("SHARED").unwrap() + "/public/xiangqi/mates.tsv";
    let (mut solved, mut missed) = (0, Vec::new());
    for line in std::fs::read_to_string(path).unwrap().lines().skip(1) {
        let [id, claimed, fen] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (claimed, game): (i32, _) = (claimed.parse().unwrap(), played(fen, ""));
        if claimed > 3 {
            continue;
        }
        let shortest = (1..=3).find(|&moves| can_mate(game.board(), moves));
        if shortest != Some(claimed) {
            println!(
                "{id} is labelled a mate in {claimed}; within three moves there is {shortest:?}"
            );
        }
        let Some(shortest) = shortest else { continue };
        let choice =
            Engine::new(1).choose(&game, &Lessons::new(), Settings::default().limits(false));
        if is_mated(&game.board().after(choice.mv), shortest - 1) {
            solved += 1;
        } else {
            missed.push(format!("{id} {fen} {choice:?}"));
        }
    }
    println!("solved {solved} mates");
    assert!(missed.is_empty() && solved > 100, "{missed:#?}");
}
