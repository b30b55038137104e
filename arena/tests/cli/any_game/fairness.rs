use super::{compile_example, play, returns, with_games};
use crate::support::{Folder, assert_has, has_python};

#[test]
fn no_search_foresees_a_die_a_hidden_card_or_a_simultaneous_move() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    compile_example(&folder, "any_kind");
    let searchers = [
        ("plugin: mcts, params: {simulations: 30}", "worker"),
        ("plugin: ./any_kind.so", "sandbox"),
        ("plugin: looks.py", "process"),
    ];
    for (searcher, isolation) in searchers {
        let wins = |secret: &str, games: usize| {
            let game = format!("game: {{name: ./guess.py, secret: {secret}}}");
            let terms = format!("games_per_match: {}, isolation: {isolation}", 2 * games);
            let agents = format!("agents: [{{name: seer, {searcher}}}, random]");
            let played = play(&folder, &format!("{game}, {terms}, {agents}"));
            let guesses = returns(&played, "seer", Some(1));
            assert_eq!(guesses.len(), games);
            guesses.into_iter().filter(|&value| value > 0.0).count()
        };
        assert_eq!(wins("up", 4), 4, "{searcher} uses what it can see");
        for secret in ["die", "card", "move"] {
            // Luck gives more in one run of 6,800.
            assert!(wins(secret, 10) <= 5, "{searcher} sees the {secret}");
        }
    }
}

#[test]
fn a_game_that_fails_in_a_search_is_named_and_no_agent_is_charged() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    compile_example(&folder, "search");
    let cases = [
        ("raising", "mcts", "worker", "a broken copy"),
        ("raising", "looks.py", "process", "a broken copy"),
        ("raising", "./search.so", "sandbox", "a broken copy"),
        ("leaving", "./search.so", "worker", "exit"),
        ("leaving", "{plugin: mcts, params: {simulations: 9}}", "process", "exit"),
        ("differing", "minimax", "worker", "other legal moves"),
        ("differing", "./search.so", "process", "other legal moves"),
    ];
    for (by, agent, isolation, cause) in cases {
        let game = format!("game: {{name: ./flaky.py, by: {by}}}, isolation: {isolation}");
        folder.write("t.yaml", format!("{{{game}, agents: [{agent}, random]}}"));
        let ran = folder.arena("run t.yaml --fresh");
        assert_eq!(ran.code, Some(1), "{by}, {agent}: {ran:?}");
        assert_has(&ran.err, &["the game `flaky`", cause]);
        assert!(!(ran.out + &ran.err).contains("forfeit"), "{by}, {agent}");
    }
}

#[test]
fn a_library_game_that_crashes_while_an_agent_starts_is_named() {
    let folder = Folder::new();
    folder.compile("faulty.so", &["-shared", "-fPIC", "../games/faulty.c"]);
    folder.write("t.yaml", "{game: {name: ./faulty.so, fault: search}, agents: [mcts, random]}");
    let ran = folder.arena("run t.yaml");
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert_has(&ran.err, &["the game `faulty`", "SIGABRT"]);
}
