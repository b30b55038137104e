//! Every key gives the setting that it names.

use std::path::PathBuf;
use std::time::Duration;

use arena::settings::*;
use serde_json::json;

use super::{agents, command, entered, names, read, settings};

#[test]
fn the_smallest_file_has_every_default() {
    let tournament = read("game: quarto");
    assert_eq!((&*tournament.name, &tournament.seed), ("t", &None));
    assert_eq!(tournament.plugin_dirs, [PathBuf::from("/league/plugins")]);
    assert_eq!(tournament.events[0].settings, EventSettings::new("quarto".parse().unwrap()));
    assert_eq!(tournament.events[0].entries, [Entry::Bundled, Entry::DroppedIn]);
}

#[test]
fn every_event_key_is_read_at_the_top_in_an_event_and_as_a_default() {
    let keys = "game: {name: go, size: 7, komi: 5.5}, games_per_match: 20, schedule: gauntlet, \
        paired: true, seats: alternate, on_broken: skip, alpha: 0.01, baseline: b, memory: 1GiB, \
        openings: {file: books/a.sgf, plies: 4, order: sequential, repeat: 3}, isolation: sandbox, \
        time: {base: 10s, increment: 100ms, margin: 5ms, startup: 1m}, agents: [dropped-in], \
        adjudicate: {max_moves: 90, resign: {score: 9, moves: 3}, draw: {score: 1, moves: 8, after: 40}}, \
        stop: {sprt: {elo0: -1, elo1: 4.5, alpha: 0.1, beta: 0.2, model: logistic}}";
    let ms = Duration::from_millis;
    let limit = TimeLimit::Running { base: ms(10_000), increment: ms(100) };
    let source = OpeningSource::File { path: "/league/books/a.sgf".into(), plies: Some(4) };
    let model = SprtModel::Logistic;
    let expected = EventSettings {
        games_per_match: Some(20),
        schedule: Schedule::Gauntlet,
        openings: Some(Openings { source, order: OpeningOrder::Sequential, repeat: Some(3) }),
        time: Some(TimeControl { limit, period: None, margin: ms(5), startup: ms(60_000) }),
        adjudicate: Adjudicate {
            dead_stones: false,
            max_moves: Some(90),
            resign: Some(ResignRule { score: 9, moves: 3 }),
            draw: Some(DrawRule { score: 1, moves: 8, after: 40 }),
        },
        on_broken: Some(OnBroken::Skip),
        alpha: 0.01,
        stop: Stop::Sprt(Sprt { elo0: -1.0, elo1: 4.5, alpha: 0.1, beta: 0.2, model }),
        baseline: Some("b".into()),
        isolation: Isolation::Sandbox,
        memory: 1 << 30,
        ..EventSettings::new("go:size=7,komi=5.5".parse().unwrap())
    };
    for file in
        ["{name: Cup, KEYS}", "{name: Cup, events: [{KEYS}]}", "{name: Cup, KEYS, events: [{}]}"]
    {
        let tournament = read(file.replace("KEYS", keys));
        assert_eq!(tournament.name, "Cup");
        assert_eq!(tournament.events[0].settings, expected);
        assert_eq!(tournament.events[0].entries, [Entry::DroppedIn]);
    }
}

#[test]
fn an_event_overrides_and_switches_off_defaults() {
    let tournament = read(
        "{game: go, paired: true, openings: {random_moves: 2}, adjudicate: {max_moves: 5}, events: \
         [{name: Usual}, {seats: fixed, openings: none, adjudicate: none, games_per_match: 3}, {}]}",
    );
    let [usual, fixed, last] = [0, 1, 2].map(|event| &tournament.events[event].settings);
    assert_eq!(usual.openings.as_ref().unwrap().source, OpeningSource::RandomMoves(2));
    assert_eq!((fixed.paired, &fixed.openings, fixed.adjudicate.max_moves), (false, &None, None));
    assert_eq!([&*usual.name, &fixed.name, &last.name], ["Usual", "go", "go (2)"]);
}

#[test]
fn stopping_rules_set_the_cap_and_memory_the_isolation() {
    assert_eq!(settings("stop: decided").games_per_match, Some(100_000));
    assert_eq!(settings("stop: decided\ngames_per_match: 8").games_per_match, Some(8));
    let sprt = settings("stop: {sprt: {elo0: 0, elo1: 5}}");
    let usual =
        Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: SprtModel::Normalized };
    assert_eq!((sprt.games_per_match, sprt.stop), (None, Stop::Sprt(usual)));
    assert_eq!(settings("memory: 64MiB\nisolation: worker").isolation, Isolation::Process);
}

#[test]
fn a_plugin_is_a_name_a_library_or_a_python_file() {
    assert_eq!(entered("random"), [AgentSettings::new(Program::Plugin("random".into()))]);
    for typed in ["./libmine.so", "libmine.so", "{plugin: /league/libmine.so}"] {
        assert_eq!(entered(typed)[0].program, Program::Library("/league/libmine.so".into()));
    }
    let script = entered("bots/my bot.py");
    assert_eq!(names(&script), ["my bot"]);
    assert_eq!(command(&script[0]), &CommandSettings::python("/league/bots/my bot.py".as_ref()));
}

#[test]
fn a_command_is_split_without_expansion_and_runs_in_its_dir() {
    let agent = entered(
        "{command: \"python3 'my bot.py' $HOME * 1.10\", dir: bots, env: {A: 1.10, B: no}, read: [data, /srv]}",
    )
    .remove(0);
    assert_eq!(command(&agent).argv, ["python3", "my bot.py", "$HOME", "*", "1.10"]);
    assert_eq!(agent.name.as_deref(), Some("my bot"));
    assert_eq!(agent.dir.as_ref(), Some(&command(&agent).cwd));
    assert_eq!(agent.dir, Some("/league/bots".into()));
    assert_eq!(json!(agent.env), json!({"A": "1.10", "B": "no"}));
    assert_eq!(agent.read, [PathBuf::from("/league/data"), "/srv".into()]);
    assert_eq!(command(&entered("{command: [./bot, 010]}")[0]).cwd, PathBuf::from("/league"));
}

#[test]
fn an_engine_keeps_its_options_in_order() {
    let engine = entered(
        "{command: /usr/games/fish, protocol: UCI, ranks: 1-10, limits: {depth: 3, nodes: 1e4}, \
         options: {UCI_Variant: xiangqi, Skill Level: -20, Ponder: false, Clear Hash: }}",
    );
    assert_eq!(names(&engine), ["fish"]);
    let engine = command(&engine[0]);
    assert_eq!((engine.protocol, engine.ranks), (Protocol::Uci, Some(Ranks::FromOne)));
    assert_eq!(engine.limits, Limits { depth: Some(3), nodes: Some(10_000) });
    let options = [
        ["UCI_Variant", "xiangqi"],
        ["Skill Level", "-20"],
        ["Ponder", "false"],
        ["Clear Hash", ""],
    ];
    assert_eq!(json!(engine.options), json!(options));
}

#[test]
fn an_agents_clock_builds_on_the_events() {
    let tournament = read(
        "game: xiangqi\ntime: {startup: 2m}\nagents:\n- random\n- {plugin: a, time: {move: 1s}}\n\
         - {command: fish, protocol: ucci, limits: {depth: 1}}\n- {plugin: b, time: none}",
    );
    let clocks =
        agents(&tournament, 0).into_iter().map(|a| a.clock(&tournament.events[0].settings));
    let seconds = |seconds| TimeLimit::Move(Duration::from_secs(seconds));
    for (clock, limit) in clocks.zip([seconds(10), seconds(1), seconds(600), TimeLimit::None]) {
        assert_eq!((clock.limit, clock.startup), (limit, Duration::from_secs(120)));
    }
}

#[test]
fn training_and_learning() {
    let train = |keys: &str| entered(&format!("{{plugin: td, train: {keys}}}")).remove(0).train;
    let plan = |against, checkpoints| Some(Train { games: 50, against, checkpoints });
    assert_eq!(train("{games: 50}"), plan(Opponent::Itself, 0));
    assert_eq!(train("{games: 50, against: Initial, checkpoints: 5}"), plan(Opponent::Initial, 5));
    assert_eq!(train("{games: 50, against: mcts}"), plan(Opponent::Agent("mcts".into()), 0));
    let learner = entered("{plugin: td, learn: yes, state: ./learned/}").remove(0);
    assert_eq!((learner.learn, learner.state), (true, Some("/league/learned".into())));
}

#[test]
fn vary_and_repeats_give_each_copy_a_name_and_a_state() {
    let copies = entered(
        "{plugin: td, params: {a: 0, c: 3}, vary: {a: [0.10, x/y], b: true}, state: s, \
         train: {games: 9, repeats: 2}}",
    );
    let methods = ["td(a=0.10,b=true)", "td(a=x/y,b=true)"];
    let expected = methods.map(|method| [format!("{method}#1"), format!("{method}#2")]);
    assert_eq!(names(&copies), expected.concat());
    assert_eq!(copies[3].method.as_deref(), Some(methods[1]));
    assert_eq!(copies[3].state, Some("/league/s/a=x%2Fy,b=true/2".into()));
    assert_eq!(json!(copies[1].params), json!({"a": 0.1, "b": true, "c": 3}));
}

#[test]
fn vary_sets_an_engines_options_and_limits() {
    let copies = entered("{command: e, protocol: uci, vary: {depth: [1, 2], Hash: [16, 32]}}");
    assert_eq!(names(&copies)[2], "e(depth=2,Hash=16)");
    assert_eq!(command(&copies[2]).limits.depth, Some(2));
    assert_eq!(json!(command(&copies[2]).options), json!([["Hash", "16"]]));
}
