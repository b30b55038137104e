use serde_json::Value;

use super::{mean, moves, play, returns, with_games};
use crate::support::{assert_has, has_python};

/// `mcts` against as many random agents as there are other seats.
fn against_random(game: &str, others: usize, simulations: u32, terms: &str) -> Vec<Value> {
    let others = (0..others).map(|index| format!(", {{name: r{index}, plugin: random}}"));
    let mcts = format!("{{plugin: mcts, params: {{simulations: {simulations}}}}}");
    let agents = format!("agents: [{mcts}{}]", others.collect::<String>());
    play(&with_games(), &format!("game: {{name: {game}}}, {terms}, {agents}"))
}

#[test]
fn mcts_and_minimax_solve_nim() {
    if !has_python() {
        return;
    }
    let games = play(&with_games(), "game: ./nim.py, games_per_match: 4, agents: [mcts, minimax]");
    assert!(games.iter().all(|game| game["returns"][0] == 1.0), "{games:?}");
    let game = "game: {name: ./nim.py, stones: 450, most: 450}, games_per_match: 2";
    let games = play(&with_games(), &format!("{game}, agents: [mcts, minimax]"));
    assert_eq!(returns(&games, "minimax", Some(0)), [1.0]);
}

#[test]
fn mcts_beats_random_at_dice_and_among_three() {
    if !has_python() {
        return;
    }
    let pig = against_random("./pig.py", 1, 40, "games_per_match: 60");
    assert!(mean(&returns(&pig, "mcts", None)) > 0.2);
    // A random agent's mean is a third below zero.
    let nim = against_random("./nim.py, seats: 3", 2, 60, "games_per_match: 48");
    assert!(mean(&returns(&nim, "mcts", None)) > 0.1);
}

#[test]
fn mcts_plays_for_the_amount_alone_at_sixteen_seats_and_among_thousands_of_moves() {
    if !has_python() {
        return;
    }
    let alone = against_random("./pick.py", 1, 300, "games_per_match: 3");
    assert_eq!(mean(&returns(&alone, "mcts", None)), 12.0);
    let many = against_random("./pick.py, seats: 16, rounds: 1", 15, 30, "games_per_match: 1");
    assert_eq!(mean(&returns(&many, "mcts", None)), 4.0);
    let wide = against_random("./pick.py, numbers: 3000, rounds: 1", 1, 100, "games_per_match: 2");
    assert!(mean(&returns(&wide, "mcts", None)) > 2600.0);
}

#[test]
fn mcts_mixes_its_simultaneous_moves() {
    if !has_python() {
        return;
    }
    let counts = |table: &str, games: usize| {
        let game = format!("./matrix.py, table: {table}");
        let games = against_random(&game, 1, 100, &format!("games_per_match: {games}"));
        let own = |game: &Value| game["moves"][usize::from(game["agents"][1] == "mcts")].clone();
        ["0", "1", "2"].map(|mv| games.iter().filter(|game| own(game) == mv).count())
    };
    let even = counts("[[0, -1, 1], [1, 0, -1], [-1, 1, 0]]", 60);
    assert!(even.iter().all(|count| (9..=32).contains(count)), "{even:?}");
    assert_eq!(counts("[[0, -1, -2], [1, 0, -1], [2, 1, 0]]", 10), [0, 0, 10]);
}

#[test]
fn mcts_plays_alike_at_every_isolation_and_names_its_moves() {
    if !has_python() {
        return;
    }
    let [worker, sandbox] = ["worker", "sandbox"].map(|isolation| {
        against_random("./pig.py", 1, 20, &format!("games_per_match: 2, isolation: {isolation}"))
    });
    assert_eq!(moves(&worker), moves(&sandbox));
    for games in [worker, sandbox] {
        assert_has(&games[0]["explanations"].to_string(), &["after 20 simulations", "hold  "]);
    }
}
