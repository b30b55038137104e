//! What a newcomer writes in Python either works or is explained.

use super::{TWO_RANDOM, failed, games, nim};
use crate::support::{Folder, Ran, assert_has, has_python};

const LEGAL: &str = "return [str(n) for n in (1, 2, 3) if n <= self.left]";
const PLAY: &str = "def play(self, seat, move):";
const VIEW: &str = "{\"left\": self.left}";

fn run(folder: &Folder) -> Ran {
    folder.write(
        "t.yaml",
        format!("{{seed: 1, game: nim.py, games_per_match: 4, agents: {TWO_RANDOM}}}"),
    );
    folder.command("run t.yaml").env("PYTHONUNBUFFERED", "1").output().unwrap().into()
}

#[test]
fn these_change_nothing() {
    if !has_python() {
        return;
    }
    let plain = nim(&[]);
    run(&plain).ok();
    let prints = format!("{PLAY}\n        print('playing', move)");
    let folder = nim(&[
        ("from arena_game", "print({'first': 1})\nprint('no end', end='')\nfrom arena_game"),
        (PLAY, &prints),
        (LEGAL, "return (n for n in (1, 2, 3) if n <= self.left)"),
        ("int(move)", "move"),
        ("    def view", "    def draw(self): pass\n    def view"),
        (VIEW, "{(0, 0): {self.left}}"),
    ]);
    run(&folder).ok();
    assert_eq!(games(&folder), games(&plain));
    let log = std::fs::read_to_string(folder.path("results/t/logs/game.nim.log")).unwrap();
    assert_has(&log, &["{'first': 1}\n", "no end\n", "playing 1", "the arena doesn't call it"]);
}

#[test]
fn these_stop_the_run_with_their_cause_and_position() {
    if !has_python() {
        return;
    }
    let random = format!("{PLAY}\n        __import__('random').random()");
    let in_class = format!("taken = []\n    {PLAY}\n        self.taken.append(move)");
    let slips: [(&str, &str, &[&str]); 7] = [
        (PLAY, &random, &["the module `random`", "self.rng"]),
        (PLAY, &in_class, &["changed `taken`, which all positions share"]),
        ("n <= self.left", "n < self.left", &["no legal move"]),
        ("[-1, 1] if", "[1] if", &["a number for each of its 2 seats"]),
        ("int(move)", "move", &["TypeError", "(nim.py, line 19)"]),
        ("else None", "else -1", &["`to_move` gave -1", "None at the end"]),
        (VIEW, "self", &["gave a Nim, which JSON can't hold"]),
    ];
    for (old, new, words) in slips {
        failed(run(&nim(&[(old, new)])), words);
    }
}

#[test]
fn a_search_is_stopped_before_it_spoils_a_global() {
    if has_python() {
        let folder = nim(&[("self.left", "LEFT[0]"), ("class Nim", "LEFT = [0]\nclass Nim")]);
        folder.write("t.yaml", "{game: nim.py, agents: [random, mcts]}");
        let ran = folder.arena("run t.yaml");
        assert_eq!(ran.code, Some(1));
        assert_has(&ran.err, &["a move in a copy changed the real game"]);
    }
}

#[test]
fn these_are_refused_at_the_start() {
    if !has_python() {
        return;
    }
    let slips = [
        ("serve(Nim)", "", "End its file with `serve(Nim)`"),
        ("serve(Nim)", "serve(Nim())", "as in `serve(Nim)`"),
        ("def returns", "def results", "lacks `returns`"),
        ("def view(self, seat):", "def view(self, seat)", "SyntaxError"),
    ];
    for (old, new, words) in slips {
        run(&nim(&[(old, new)])).refused(&[words]);
    }
    assert_has(&nim(&[]).arena("check nim.py --game go").out, &["it is a game, not an agent"]);
}

#[test]
fn a_variant_may_import_its_game() {
    if !has_python() {
        return;
    }
    let folder = nim(&[]);
    let variant = "from nim import Nim, serve\nclass Misere(Nim):\n    name = 'misere'\n    \
                   def returns(self): return super().returns()[::-1]\nserve(Misere)\n";
    folder.write("misere.py", variant);
    let ended = folder.arena("rules misere.py:stones=1 --moves 1 --format json").json();
    assert_eq!(ended["outcome"], "second");
}
