use std::fs;

use super::{ISOLATIONS, moves, play, returns, with_games};
use crate::support::{checkout, has_python};

#[test]
fn random_plays_every_kind_of_game_alike_at_every_isolation() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    let games = [
        ("./nim.py, seats: 3, copyable: false, padding: 5000", 3),
        ("./guess.py, secret: card", 2),
        ("./matrix.py", 2),
        ("./pick.py, numbers: 3000", 2),
    ];
    for (game, count) in games {
        let agents = (0..count).map(|index| format!("{{name: r{index}, plugin: random}}"));
        let agents = agents.collect::<Vec<_>>().join(", ");
        let [worker, process, sandbox] = ISOLATIONS.map(|isolation| {
            let event = format!("game: {{name: {game}}}, games_per_match: 6, agents: [{agents}]");
            play(&folder, &format!("{event}, isolation: {isolation}"))
        });
        assert!(worker.len() >= 6);
        assert_eq!([moves(&process), moves(&sandbox)], [moves(&worker), moves(&worker)], "{game}");
    }
}

#[test]
fn a_released_plugin_gets_only_the_games_that_it_can_play() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    folder.compile("search.so", &["-shared", "-fPIC", "../frozen/abi-1/search.c"]);
    let refusals = [
        ("./nim.py, seats: 3", "has 3 seats", "ARENA_ANY_KIND"),
        ("./nim.py, copyable: false", "no simulator", "`copy`"),
        ("./nim.py, stones: 500, most: 400", "400 legal moves", "ARENA_ANY_SIZE"),
        ("./nim.py, padding: 2000", "bytes in a view", "ARENA_ANY_SIZE"),
        ("./pig.py", "has chance", "mcts"),
        ("./guess.py, secret: card", "hidden information", "mcts"),
        ("./guess.py, secret: move", "simultaneous moves", "mcts"),
        ("./pick.py, seats: 2", "amount", "mcts"),
    ];
    for (game, reason, remedy) in refusals {
        folder
            .write("t.yaml", format!("{{game: {{name: {game}}}, agents: [./search.so, random]}}"));
        folder.arena("run t.yaml").refused(&["does not play", reason, remedy]);
    }
    let [worker, process, sandbox] = ISOLATIONS.map(|isolation| {
        let event = "game: {name: ./nim.py, stones: 6}, games_per_match: 4";
        play(&folder, &format!("{event}, agents: [./search.so, minimax], isolation: {isolation}"))
    });
    assert_eq!([moves(&process), moves(&sandbox)], [moves(&worker), moves(&worker)]);
    // Whoever starts wins by leaving four stones, and both see that.
    assert!(worker.iter().all(|game| game["moves"][0] == "take2"), "{worker:?}");
}

#[test]
fn searchers_are_refused_before_play_with_the_reason() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    folder.copy("tests/frozen/python-1");
    folder.write("new/looks.py", fs::read(folder.path("looks.py")).unwrap());
    let refusals = [
        ("mcts", "./nim.py, copyable: false", ["no simulator", "`copy`"]),
        ("minimax", "./pig.py", ["has chance", "`mcts`"]),
        ("new/looks.py", "./nim.py, copyable: false", ["no simulator", "`copy`"]),
        ("agent.py", "./nim.py, copyable: false", ["no simulator", "`copy`"]),
        ("agent.py", "./nim.py, seats: 3", ["has 3 seats", "any_kind"]),
        ("agent.py", "./matrix.py", ["simultaneous", "any_kind"]),
    ];
    for (agent, game, words) in refusals {
        let agents = format!("[{agent}, random, {{name: other, plugin: random}}]");
        folder.write("t.yaml", format!("{{game: {{name: {game}}}, agents: {agents}}}"));
        folder.arena("run t.yaml").refused(&words);
    }
    play(&folder, "game: ./pig.py, games_per_match: 2, agents: [agent.py, random]");
    // The released helper lists the simulator for an agent that never uses it, too.
    folder.write("first.py", "from arena_agent import run\nrun(lambda turn: turn.legal[0])");
    let agents = "agents: [first.py, random, {name: other, plugin: random}]";
    for game in ["seats: 3", "copyable: false"] {
        play(&folder, &format!("game: {{name: ./nim.py, {game}}}, games_per_match: 6, {agents}"));
    }
}

#[test]
fn an_agent_of_a_built_in_game_is_not_offered_its_namesake() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    let nim = fs::read_to_string(folder.path("nim.py")).unwrap();
    folder.write("mine.py", nim.replace("Nim", "Quarto"));
    folder.write("t.yaml", "{game: ./mine.py, agents: [quarto-genetic, random]}");
    folder.arena("run t.yaml").refused(&["does not play this quarto", "the built-in quarto"]);
}

#[test]
fn the_host_keeps_its_promises_to_agents_of_any_kind() {
    if !has_python() {
        return;
    }
    let (folder, frozen) = (with_games(), checkout().join("tests/frozen/any-kind-1"));
    folder.copy("tests/frozen/any-kind-1");
    folder.compile("plugin.so", &["-shared", "-fPIC", frozen.join("plugin.c").to_str().unwrap()]);
    let games = [
        "{name: ./nim.py, seats: 3, stones: 5}",
        "{name: ./nim.py, copyable: false}",
        "{name: ./guess.py, secret: card}",
        "{name: ./pick.py, numbers: 500, rounds: 1}",
        "./matrix.py",
        "tictactoe",
    ];
    for (game, isolation) in games.iter().flat_map(|game| [(game, "worker"), (game, "process")]) {
        let agents = "agents: [./plugin.so, script.py, random]";
        let terms = format!("games_per_match: 2, isolation: {isolation}");
        play(&folder, &format!("game: {game}, {terms}, {agents}"));
    }
}

#[test]
fn a_rust_agent_plays_the_game_that_it_names() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    let built = std::env::current_exe().unwrap().with_file_name("libfrozen_any_kind.so");
    fs::copy(built, folder.path("greedy.so")).unwrap();
    let agents = "agents: [./greedy.so, random]";
    let game = "game: {name: ./pick.py, seats: 3, rounds: 1}";
    let games = play(&folder, &format!("{game}, games_per_match: 6, {agents}"));
    assert_eq!(returns(&games, "greedy", None), [4.0; 6]);
    folder.write("t.yaml", format!("{{game: ./nim.py, {agents}}}"));
    folder.arena("run t.yaml").refused(&["does not play nim", "pick"]);
}

#[test]
fn the_python_helper_gives_the_facts_and_the_return() {
    if !has_python() {
        return;
    }
    let folder = with_games();
    let code = "from arena_agent import Agent, run
class Bot(Agent):
    def choose(self, turn):
        setup = turn.setup
        assert (setup.seats, setup.bounds, setup.game_options['rounds']) == (3, [0, 15], 3)
        assert setup.simulator and not (setup.hidden or setup.chance or setup.simultaneous)
        return '4'
    def end(self, end):
        assert end.value == 12
run(Bot, seats=3)";
    folder.write("bot.py", code);
    let agents = "agents: [bot.py, random, {name: other, plugin: random}]";
    play(&folder, &format!("game: {{name: ./pick.py, seats: 3}}, games_per_match: 6, {agents}"));
    folder.write("t.yaml", format!("{{game: ./nim.py, {agents}}}"));
    folder.arena("run t.yaml").refused(&["written for `seats=3`, and nim has 2"]);
}
