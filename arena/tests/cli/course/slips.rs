//! `arena check` has advice for each of a beginner's usual slips.

use crate::outside::sandbox::works;
use crate::support::{Folder, assert_has, has_python};

const BARE: &str = "import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message['type'] == 'hello': print('{\"type\": \"ready\"}', flush=True)
    if message['type'] == 'turn': SLIP";

#[test]
fn each_slip_gets_its_own_advice() {
    if !has_python() {
        return;
    }
    let helped = |body| {
        format!("import arena_agent\ndef choose(turn):\n    {body}\narena_agent.run(choose)")
    };
    for (source, words) in [
        (helped("return input('Your move: ')"), &["no keyboard", "bot.py, line 3"][..]),
        ("import arena_agent\nname = input()".into(), &["no keyboard", "line 2"]),
        (BARE.replace("SLIP", "input('Your move: ')"), &["no keyboard", "`Your move:`"]),
        (BARE.replace("SLIP", "print('thinking', flush=True)"), &["`thinking`", "file=sys.stderr"]),
        ("import arena_agent".into(), &["status 0", "end the file with run(choose)"]),
        (helped("while True: pass"), &["endless loop", "bot.py\", line 3 in choose"]),
        (helped("return 'middle'"), &["`middle`", "it saw:", "Legal moves: 1 2 3 4 5 6 7 8 9"]),
    ] {
        let folder = Folder::new();
        folder.write("bot.py", source);
        let ran = folder.arena("check bot.py --game tictactoe --time 300ms");
        assert_eq!(ran.code, Some(1), "{ran:?}");
        assert_has(&ran.out, words);
    }
}

#[test]
fn what_would_fail_in_the_league_fails_at_home() {
    if !works() || !has_python() {
        return;
    }
    let folder = Folder::new();
    let book = folder.write("elsewhere/book.txt", "5");
    folder.write("mine/bot.py", format!("open({book:?})\n{}", super::PYTHON_BOT));
    folder.arena("check mine --game tictactoe --games 2").ok();
    let ran = folder.arena("check mine --game tictactoe --games 2 --isolation sandbox");
    assert_eq!(ran.code, Some(1), "{ran:?}");
    assert_has(&ran.out, &["only its own folder", "--isolation sandbox"]);
    folder.write("mine/bot.py", super::PYTHON_BOT);
    folder.arena("check mine --game durak --games 2 --isolation sandbox").ok();
}

#[test]
fn a_hand_in_that_does_not_start_gets_a_remark_of_its_own_error_alone() {
    if !works() || !has_python() {
        return;
    }
    let folder = Folder::new();
    folder.write("in/ada/bot.py", "import arena_agent\ndef choose(turn)\n    return 1\n");
    folder.write("in/bo/bot.py", "import arena_agent\n");
    let report = folder.run(
        "{game: tictactoe, games_per_match: 2, isolation: sandbox, marks: [{forfeits: 0, points: 1}],
          agents: [random, minimax, each: in/*]}",
    );
    let remark = |row: usize| report["events"][0]["marks"][row]["remark"].as_str().unwrap();
    assert_has(remark(0), &["File \"bot.py\", line 2", "SyntaxError"]);
    assert!(!remark(0).contains("sandbox"), "{}", remark(0));
    assert_eq!(remark(1), "exited with status 0 while starting up");
}
