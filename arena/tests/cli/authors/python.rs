use std::fs;

use super::{assert_has, typing};
use crate::support::{Folder, checkout, has_python};

/// A folder with `bot.py`, which finds the helper without a copy of it.
fn with_script(code: &str) -> Option<Folder> {
    has_python().then(|| {
        let folder = Folder::new();
        folder.write("bot.py", code);
        folder
    })
}

#[test]
fn prints_and_input_leave_the_protocol_alone() {
    let code = "import os, random, sys, arena_agent
print('loading', flush=True)
def choose(turn):
    print('{\"move\": \"0\"}')
    os.write(1, b'raw\\n')
    assert sys.stdin.read() == ''
    return random.choice(turn.legal)
arena_agent.run(choose)";
    let Some(folder) = with_script(code) else { return };
    folder.arena("check bot.py --game quarto --games 2").ok();
}

#[test]
fn a_failure_shows_its_line_and_its_traceback() {
    let code = "from arena_agent import run
def choose(turn):
    return {'/': lambda: 1 / 0, 'none': lambda: None}[turn.setup.params['do']]()
run(choose, game='Tic-tac-toe', settings={'do': '/'})";
    let Some(folder) = with_script(code) else { return };
    for (flags, words) in [
        ("", &["ZeroDivisionError: division by zero (bot.py, line 3)", "Traceback"][..]),
        ("--param do=none", &["`choose` returned None"]),
        ("--param doo=1", &["there is no setting `doo`. Did you mean `do`?"]),
        ("--param do=1", &["the setting `do` must be of type str"]),
    ] {
        let ran = folder.arena(&format!("check bot.py --game tictactoe {flags}"));
        assert_eq!(ran.code, Some(1), "{ran:?}");
        assert_has(&ran.out, words);
    }
}

#[test]
fn the_simulator_refuses_an_illegal_line_and_an_agent_may_resign() {
    let code = "from arena_agent import Resign, run
def choose(turn):
    assert turn.simulate('1 4 2 5 3'.split()).score(0) == 1
    assert turn.simulate('5', view=1).view == {'board': '....x....'}
    try:
        turn.simulate(['1', '1'])
    except ValueError:
        raise Resign
run(choose)";
    let Some(folder) = with_script(code) else { return };
    let out = typing(&folder, "play tictactoe --against bot.py --seat second", "").ok().out;
    assert_has(&out, &["bot resigned. You won."]);
}

#[test]
fn the_tutorial_shows_whole_agents() {
    let page = fs::read_to_string(checkout().join("docs/writing-agents.md")).unwrap();
    let blocks = |language| page.split("```").filter_map(move |block| block.strip_prefix(language));
    let [function, learner] = blocks("python\n").collect::<Vec<_>>()[..] else { panic!() };
    let Some(folder) = with_script(function) else { return };
    assert_has(&folder.arena("check bot.py --games 4").ok().out, &["ok    explains"]);
    folder.write("learner.py", learner);
    assert_has(&folder.arena("check learner.py --games 4").ok().out, &["ok    saves and loads"]);

    let report = folder.run(&format!("seed: 1\n{}", blocks("yaml\n").next().unwrap()));
    assert_eq!(report["events"][0]["matches"][0]["verdict"], "a");
    assert!(folder.path("learned/scores.json").exists());
}
