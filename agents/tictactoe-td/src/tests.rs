use std::collections::HashSet;

use arena_sdk::games::tictactoe::{Cell, TicTacToe};
use arena_sdk::games::{Game, NoOptions};
use arena_sdk::{Rng, Seat};

use crate::audit::{audit, never_loses};
use crate::board::Board;
use crate::experiment::{ALGORITHMS, GAMES_AGAINST_RANDOM, SELF_PLAY_GAMES};
use crate::learner::Learner;
use crate::practice::{self_taught, taught_by_random};
use crate::settings::{Algorithm, Settings};
use crate::table::Table;

#[test]
fn after_self_play_no_opposing_line_wins() {
    for (algorithm, _) in ALGORITHMS {
        for (symmetry, games, seeds) in [(true, SELF_PLAY_GAMES, 5), (false, 100_000, 2)] {
            let settings = Settings { algorithm, symmetry, ..Settings::default() };
            for seed in 0..seeds {
                let table = self_taught(settings, games, &mut Rng::new(seed));
                assert!(never_loses(&table), "{settings:?} {seed}");
            }
        }
    }
}

#[test]
fn trained_against_random_it_wins_within_a_point_of_the_ceilings() {
    for (algorithm, _) in ALGORITHMS {
        for seed in 0..4 {
            let settings = Settings { algorithm, ..Settings::default() };
            let table = taught_by_random(settings, GAMES_AGAINST_RANDOM, &mut Rng::new(seed));
            for (seat, ceiling) in Seat::BOTH.into_iter().zip([191.0 / 192.0, 887.0 / 945.0]) {
                let gap = ceiling - audit(&table, seat).win_chance;
                assert!((-1e-9..0.01).contains(&gap), "{algorithm:?} {seed} {seat:?}: {gap}");
            }
        }
    }
}

/// An empty table ties every move, so its audit is that of random play.
#[test]
fn the_audit_finds_the_known_numbers() {
    let [first, second] = Seat::BOTH.map(|seat| audit(&Table::new(true), seat));
    assert_eq!((first.lost_lines, second.lost_lines), (77_904, 131_184));
    assert!((first.win_chance - 737.0 / 1260.0).abs() < 1e-9);
    assert!((first.loss_chance - 121.0 / 420.0).abs() < 1e-9);
}

#[test]
fn folding_leaves_765_of_5478_boards() {
    fn walk(game: TicTacToe, fold: bool, boards: &mut HashSet<usize>) {
        if boards.insert(Board::new(game.view(Seat::First), fold).0) {
            game.each_legal_move(|cell| {
                let mut next = game;
                next.play(cell);
                walk(next, fold, boards);
            });
        }
    }
    for (fold, count) in [(true, 765), (false, 5478)] {
        let mut boards = HashSet::new();
        walk(TicTacToe::start(NoOptions), fold, &mut boards);
        assert_eq!(boards.len(), count);
    }
}

#[test]
fn sarsa_follows_the_move_played_and_q_learning_the_best_one() {
    let board = |text| TicTacToe::from_position(NoOptions, text).unwrap();
    let (early, late) = (board("........."), board("xo......."));
    for (algorithm, expected) in [(Algorithm::Sarsa, -0.125), (Algorithm::QLearning, 0.2)] {
        let rates = Settings { alpha: 0.5, gamma: 0.5, epsilon: 0.0, ..Settings::default() };
        let mut learner = Learner::untrained(Settings { algorithm, ..rates });
        let mut rng = Rng::new(1);
        let first = learner.explore(Seat::First, early, &mut rng);
        let second = learner.explore(Seat::First, late, &mut rng);
        let other = Cell::new(if second.index() == 4 { 8 } else { 4 }).unwrap();
        learner.table.entry_mut(late, other).value = 0.8;
        learner.learn(Seat::First, -1);
        assert_eq!(learner.table.entry(late, second).value, -0.5);
        assert_eq!(learner.table.entry(early, first).value, expected);
    }
}

#[test]
fn a_saved_table_loads_unchanged_and_a_damaged_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let table = self_taught(Settings::default(), 2000, &mut Rng::new(1));
    table.save(folder.path()).unwrap();
    assert_eq!(Table::load(folder.path()).unwrap(), Some(table));

    for (board, value, reason) in [("xx", 0, "not a board"), ("x........", 7, "outside -1 to 1")] {
        let boards = format!(r#"{{"{board}": {{"value": {value}, "updates": 1}}}}"#);
        let text = format!(r#"{{"format": 1, "symmetry": true, "games": 1, "boards": {boards}}}"#);
        std::fs::write(folder.path().join("tictactoe-td.json"), text).unwrap();
        let error = format!("{:#}", Table::load(folder.path()).unwrap_err());
        assert!(error.contains("tictactoe-td.json") && error.contains(reason), "{error}");
    }
}

#[test]
fn a_rate_out_of_range_is_refused_by_name() {
    let default = Settings::default();
    for (settings, name) in [
        (Settings { alpha: 0.0, ..default }, "`alpha`"),
        (Settings { gamma: 1.5, ..default }, "`gamma`"),
        (Settings { loss_reward: 1.0, ..default }, "`loss_reward`"),
        (Settings { epsilon: -0.1, ..default }, "`epsilon`"),
        (Settings { alpha_decay: -1.0, ..default }, "`alpha_decay`"),
        (Settings { exploring_starts: 2.0, ..default }, "`exploring_starts`"),
    ] {
        assert!(settings.check().unwrap_err().to_string().contains(name));
    }
}
