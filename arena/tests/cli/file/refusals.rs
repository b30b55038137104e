//! A bad file is refused with the line, the cause and the remedy.

use super::refused;

#[test]
fn slips_of_the_hand() {
    let cases: &[(&str, &[&str])] = &[
        ("", &["t.yaml", "empty"]),
        ("# nothing\n", &["empty"]),
        ("game:go", &["line 1", "space after each colon"]),
        ("seed: 1", &["no `game`"]),
        ("game: go\nagents:\n\t- random", &["line 3", "tab"]),
        ("game: go\ntime:\n  move: 1s\n\tmargin: 1s", &["line 4", "tab"]),
        ("# 象棋\ngame: go\nseed: 1\ngame: go", &["line 4", "duplicate key `game`", "line 2"]),
        ("game: go\nagents:\n- plugin: a\n  params: {x: 1,\n    x: 2}", &["line 5", "`x`"]),
        ("name: é象\ngame: go\ngames_per_mach: 2", &["line 3", "mean `games_per_match`"]),
        ("game: go\ngames: 2", &["line 2", "mean `games_per_match`"]),
        ("Game: go", &["line 1", "mean `game`"]),
        ("game: go\nsede: 2", &["line 2", "mean `seed`"]),
        ("game: go\nagents:\n- plugin: a\n  train:\n    gmes: 2", &["line 5", "mean `games`"]),
        ("game: go\ntime: {mvoe: 1s}", &["line 2", "mean `move`"]),
        ("events:\n- game: go\n  seed: 1", &["line 3", "top of the file"]),
        ("game: go\ncommon: &a 1", &["line 2", "`x-`"]),
        ("game: durack", &["line 1", "mean `durak`"]),
        ("game:\n  name: go\n  komi: 7\n  sise: 9", &["line 4", "`size`"]),
        ("game: go\nschedule: gauntlett", &["line 2", "mean `gauntlet`"]),
        ("game: go\nagents:\n  random: {}", &["line 3", "a list"]),
        ("game: go\nagents:\n# - random", &["line 2", "`agents` is empty"]),
        ("game: go\nagents: [a, b\nseed: 1", &["line 3", "close the `[`"]),
        ("game: go\n  seed: 1", &["line 2", "indentation"]),
        ("game: go\nagents:\n- each: */bot.py", &["line 3", "Quote"]),
        ("---\ngame: go\n---\ngame: durak", &["line 3", "more than one document"]),
        ("game: go\nname: !cup x", &["line 2", "tag"]),
        ("game: go\nname: a\u{1b}[2J", &["line 2", "U+001B"]),
        ("game: go\nx-a: &a 1\nx-b: &a 2\nx-c: &b 3\nseed: *a", &["line 3", "`&a`", "line 2"]),
        ("game: go\nseed: *nope", &["line 2", "unknown anchor `nope`"]),
        ("game: go\nseed: !!int one", &["line 2", "Remove the tag"]),
        ("game: go\n[a]: 1", &["line 2", "a key must be a word"]),
        ("game: go\nagents:\n- a\n- \"b\\nc\"", &["line 4", "one line"]),
        ("game: go\n<<: 3", &["line 2", "alias"]),
        ("game: {name: go, komi: 7,5}", &["line 1", "comma"]),
        ("game: go\ntime: {move:2s}", &["line 2", "`key: value`"]),
    ];
    cases.iter().for_each(|(file, words)| refused(file, words));
    refused(b"game: go\nname: caf\xe9", &["line 2", "UTF-8"]);
}

#[test]
fn bad_or_contradictory_event_keys() {
    for (keys, cause) in [
        ("games_per_match: 7", "odd"),
        ("games_per_match: 0", "whole number"),
        ("games_per_match: -2", "whole number"),
        ("games_per_match: 2.5", "whole number"),
        ("games_per_match: 2.000", "whole number"),
        ("games_per_match: 2,00", "whole number"),
        ("games_per_match: 99999999999999999999999", "limit"),
        ("alpha: 0", "above 0"),
        ("alpha: 0,05", "0.05"),
        ("alpha: .nan", "0.05"),
        ("time: {move: 2}", "unit"),
        ("time: {move: -1s}", "unit"),
        ("time: 1,5s", "units"),
        ("time: {move: 0s}", "no time"),
        ("time: {move: 1s, base: 1s}", "Keep one"),
        ("time: {increment: 1s}", "`base`"),
        ("memory: 512", "unit"),
        ("paired: true\nseats: fixed", "Keep one"),
        ("stop: decided\nseats: fixed", "no verdict"),
        ("stop: sprt", "elo0"),
        ("stop: {sprt: {elo0: 5, elo1: 5}}", "above"),
        ("stop: {sprt: {elo0: 0, elo1: 5}}\npaired: false", "pairs"),
        ("openings: {file: a, random_moves: 1}", "either"),
        ("openings: {plies: 2, random_moves: 1}", "`plies`"),
        ("adjudicate: {resign: {moves: 1}}", "`score`"),
        ("adjudicate: {resign: {score: 5}, draw: {score: 5}}", "below"),
        ("events: []", "empty"),
        ("events: [{name: a}, {name: a}]", "two events"),
    ] {
        refused(format!("game: go\n{keys}"), &["t.yaml, line 2: ", cause]);
    }
}

#[test]
fn bad_or_contradictory_agent_keys() {
    for (keys, cause) in [
        ("name: a", "nothing to run"),
        ("plugin: a, command: b", "Keep one"),
        ("plugin: a, name: \"x\\ny\"", "one line"),
        ("plugin: a, protocol: gtp", "`command`"),
        ("plugin: a, options: {x: 1}", "`params`"),
        ("command: a, limits: {depth: 1}", "engines"),
        ("command: a, protocol: uci", "xiangqi"),
        ("command: a, protocol: gtp, params: {x: 1}", "`options`"),
        ("command: a, protocol: gtp, train: {games: 1}", "`train`"),
        ("command: a, protocol: gtp, ranks: 0-9", "`ranks`"),
        ("command: a, protocol: gtp, options: {x: \"1\\nquit\"}", "one line"),
        ("command: \"a 'b\"", "quote"),
        ("command: []", "no program"),
        ("command: a, env: {A=B: c}", "variable"),
        ("plugin: a, train: {against: self}", "`games`"),
        ("plugin: a, train: {games: 10,000}", "comma"),
        ("plugin: a, train: {games: 2, checkpoints: 3}", "outnumber"),
        ("plugin: a, vary: {x: []}", "no value"),
        ("plugin: a, vary: {x: [1, 2, 1]}", "twice"),
        ("each: '*', name: a", "`name`"),
        ("each: '*', time: 0s", "no time"),
        ("each: 'a/***'", "pattern"),
    ] {
        refused(format!("game: go\nagents:\n- random\n- {{{keys}}}"), &["line 4: ", cause]);
    }
    let learner = "{plugin: a, state: s, train: {games: 1}}";
    refused(format!("game: go\nagents:\n- {learner}\n- {learner}"), &["line 4", "`state`"]);
}

#[test]
fn limits() {
    let go = |more: String| format!("game: go\n{more}");
    refused(go("#".repeat(1 << 20)), &["limit of 1024 KiB"]);
    refused(go(format!("x-a: {}", "[".repeat(500_000))), &["line 2", "32 levels"]);
    refused(go(format!("x-a:\n{}a", "- ".repeat(1000))), &["line 3", "32 levels"]);
    refused(go("x-a: &a [*a]".into()), &["32 levels"]);
    let laughs = (1..10).map(|n| format!("x-{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9)));
    refused(go(format!("x-0: &a0 [lol]\n{}", laughs.collect::<String>())), &["aliases", "limit"]);
    let long = format!("x-a: &a {}\nx-b: [{}]", "a".repeat(20_000), "*a,".repeat(1000));
    refused(go(long), &["aliases", "limit"]);
    refused(go(format!("agents: [{}]", "a,".repeat(1001))), &["limit of 1,000 agents"]);
    refused(go(format!("events: [{}]", "{},".repeat(1001))), &["limit of 1,000 events"]);
    let many = format!("agents: [{}]\nevents: [{}]", "a,".repeat(1000), "{},".repeat(11));
    refused(go(many), &["limit of 10,000 agents"]);
    let heavy = format!("params: {{x: {}}}, train: {{games: 1, repeats: 999}}", "a".repeat(50_000));
    refused(go(format!("agents: [{{plugin: a, {heavy}}}]")), &["limit", "agents' settings"]);
    let lists: String = (0..70).map(|key| format!("k{key}: [1, 2], ")).collect();
    refused(go(format!("agents: [{{plugin: a, vary: {{{lists}}}}}]")), &["limit of 1,000 agents"]);
}
