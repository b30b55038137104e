//! `minimax`, `mcts`, `quarto-genetic` and `solver`, as the arena runs them.

use std::collections::HashMap;

use arena_games::tictactoe::TicTacToe;
use arena_games::{Game, NoOptions, Outcome, Status};
use serde_json::Value;

use crate::support::Folder;

fn first_match(yaml: &str) -> Value {
    Folder::new().run(&format!("seed: 1\n{yaml}"))["events"][0]["matches"][0].take()
}

/// Notes a line to each unfinished position with its result under perfect play.
fn solve(
    game: TicTacToe,
    line: &str,
    known: &mut HashMap<TicTacToe, (String, Outcome)>,
) -> Outcome {
    let seat = match (game.status(), known.get(&game)) {
        (Status::Over(outcome), _) | (_, Some(&(_, outcome))) => return outcome,
        (Status::ToMove(seat), None) => seat,
    };
    let outcomes = game.legal_moves().into_iter().map(|cell| {
        let mut next = game;
        next.play(cell);
        solve(next, &format!("{line} {}", cell.index() + 1), known)
    });
    let best = outcomes.max_by_key(|outcome| outcome.reward(seat)).unwrap();
    known.insert(game, (line.to_owned(), best));
    best
}

#[test]
fn minimax_gets_the_true_result_from_every_position_of_tictactoe() {
    let mut known = HashMap::new();
    solve(TicTacToe::start(NoOptions), "", &mut known);
    known.retain(|_, (line, _)| !line.is_empty());
    assert_eq!(known.len(), 4519);
    for (outcome, count) in [
        (Outcome::First, "first_seat_wins"),
        (Outcome::Second, "second_seat_wins"),
        (Outcome::Draw, "draws"),
    ] {
        let lines = known.values().filter(|(_, result)| *result == outcome);
        let book: Vec<&str> = lines.map(|(line, _)| line.trim()).collect();
        let (folder, games) = (Folder::new(), 2 * book.len());
        folder.write("book.txt", book.join("\n"));
        let report = folder.run(&format!(
            "{{game: tictactoe, seed: 1, games_per_match: {games}, openings: {{file: book.txt}},
              agents: [minimax, {{name: twin, plugin: minimax}}]}}"
        ));
        assert_eq!(report["events"][0]["matches"][0][count], games, "{outcome:?}");
    }
}

#[test]
fn minimax_varies_among_equal_moves_and_its_depth_counts() {
    let played = first_match(
        "game: connect4\ngames_per_match: 100\nagents:
         - {name: deep, plugin: minimax, params: {depth: 4}}
         - {name: shallow, plugin: minimax, params: {depth: 2}}",
    );
    // Repeated games would get no verdict.
    assert_eq!(played["verdict"], "a");
}

#[test]
fn mcts_never_loses_tictactoe() {
    let played = first_match("game: tictactoe\nagents: [mcts, minimax]");
    assert_eq!(played["draws"], 200);
}

#[test]
fn mcts_wins_with_hidden_cards_and_with_double_moves() {
    for game in ["durak", "quarto"] {
        let agents = "[{plugin: mcts, params: {simulations: 200}}, random]";
        let played = first_match(&format!("game: {game}\ngames_per_match: 40\nagents: {agents}"));
        assert!(played["score"].as_f64().unwrap() > 0.85, "{game}: {played}");
    }
}

#[test]
fn a_huge_budget_yields_to_the_clock() {
    for (plugin, param) in [
        ("mcts", "clock: true"),
        ("mcts", "simulations: 2000000000"),
        ("minimax", "depth: 200"),
        ("quarto-genetic", "generations: 100000"),
    ] {
        let report = Folder::new().run(&format!(
            "{{game: quarto, seed: 1, games_per_match: 2, time: {{move: 10ms, margin: 5s}},
              agents: [{{plugin: {plugin}, params: {{{param}}}}}, random]}}"
        ));
        let standings = report["events"][0]["standings"].as_array().unwrap();
        assert!(standings.iter().all(|agent| agent["forfeits"] == 0), "{plugin} {param}");
    }
}

#[test]
fn the_genetic_player_always_wins_the_small_game_from_the_second_seat() {
    let played = first_match("game: quarto:size=2\nseats: fixed\nagents: [random, quarto-genetic]");
    assert_eq!(played["second_seat_wins"], 200);
}

#[test]
fn the_genetic_player_beats_a_sensible_one() {
    let played = first_match(
        "game: quarto:squares\ngames_per_match: 40\nagents:
         - {plugin: quarto-genetic, params: {generations: 4}}
         - {plugin: minimax, params: {depth: 2}}",
    );
    assert_eq!(played["verdict"], "a");
}

#[test]
fn the_thesis_command_counts_random_games() {
    let folder = Folder::new();
    let out = folder.arena("agent quarto-genetic thesis --games 20000").ok().out;
    let row: Vec<&str> =
        out.lines().find(|line| line.starts_with("2x2")).unwrap().split_whitespace().collect();
    assert_eq!(row[1], "20000");
    assert!((row[2].parse::<f64>().unwrap() - 66.67).abs() < 1.0, "{out}");
    folder.arena("agent quarto-genetic thesis --games 0").refused(&["--games"]);
}

#[test]
fn the_solver_warns_only_of_moves_that_it_could_not_prove() {
    for (params, warns) in [("", false), ("nodes: 100, book: false", true)] {
        let folder = Folder::new();
        let agents = format!("[{{plugin: solver, params: {{{params}}}}}, random]");
        folder.write(
            "t.yaml",
            format!("{{game: connect4, seed: 1, games_per_match: 2, agents: {agents}}}"),
        );
        let err = folder.arena("run t.yaml").ok().err;
        assert_eq!(err.contains("not proven, and may be mistakes. Raise `nodes`"), warns, "{err}");
    }
}

#[test]
fn they_repeat_themselves_and_explain() {
    for agent in [
        "minimax --game connect4",
        "mcts --game tictactoe",
        "mcts --game durak --param simulations=50",
        "quarto-genetic --param generations=2",
    ] {
        let out = Folder::new().arena(&format!("check {agent} --games 4")).ok().out;
        assert!(out.contains("ok    repeats") && out.contains("ok    explains"), "{out}");
    }
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    for (agent, setting) in [
        ("minimax", "depth=0"),
        ("minimax", "nodes=0"),
        ("mcts", "simulations=0"),
        ("mcts", "move_ms=0"),
        ("mcts", "exploration=-1"),
        ("quarto-genetic", "population=0"),
        ("quarto-genetic", "mutation_rate=2"),
        ("quarto-genetic", "selection=best"),
        ("solver", "nodes=0"),
        ("solver", "hash=0"),
    ] {
        let ran = Folder::new().arena(&format!("play quarto --against {agent} --param {setting}"));
        ran.refused(&[&format!("`{}`", setting.split('=').next().unwrap())]);
    }
}
