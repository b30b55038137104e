//! The conformance suite passes sound games, and each of its checks fails a game with that flaw.

use std::fs;

use arena_games::GameSpec;

use super::{edited, failed, nim};
use crate::support::{Folder, assert_has, checkout, has_python};

const START: &str = "self.options[\"stones\"], 0";
const PLAY: &str = "        self.left, self.turn = self.left - int(move), 1 - seat\n";
const VIEW: &str = "return {\"left\": self.left}";

fn hearts(edits: &[(&str, &str)]) -> Folder {
    let source = fs::read_to_string(checkout().join("tournaments/hearts/hearts.py")).unwrap();
    let folder = Folder::new();
    folder.write("hearts.py", edited(&source, edits));
    folder
}

/// The check must fail with `words`, at a position that `arena rules` shows.
#[track_caller]
fn assert_fails(folder: &Folder, file: &str, words: &[&str]) {
    let position = failed(folder.arena(&format!("check {file} --kind game --games 6")), words);
    folder.arena(&position).ok();
}

#[test]
fn the_bundled_games_conform() {
    let folder = Folder::new();
    for game in GameSpec::all().map(|game| game.name()).chain(["othello"]) {
        let out = folder.arena(&format!("check {game} --kind game --games 2")).ok().out;
        assert_eq!(out.matches("\n  ok ").count(), 6, "{out}");
    }
}

#[test]
fn the_examples_conform() {
    if !has_python() {
        return;
    }
    for (game, traits) in [("dilemma", "simultaneous moves, chance"), ("hearts", "4 seats")] {
        let folder = Folder::copy_of(&format!("tournaments/{game}"));
        let out = folder.arena("check tournament.yaml --kind game --games 6").ok().out;
        assert_has(&out, &[traits]);
        assert_eq!(out.matches("\n  ok ").count(), 6, "{out}");
    }
}

#[test]
fn a_game_must_keep_its_bounds() {
    if !has_python() {
        return;
    }
    let folder = nim(&[("seats = 2", "bounds = (0, 1)")]);
    let words = ["FAIL  ends and keeps its bounds", "outside its `bounds` of 0 to 1"];
    let position = failed(folder.arena("check nim.py --kind game"), &words);
    assert_has(&folder.arena(&position).err, &["outside its `bounds`"]);
}

#[test]
fn a_game_must_repeat() {
    if !has_python() {
        return;
    }
    let unseeded = nim(&[(START, "9 + __import__('os').urandom(1)[0] % 9, 0")]);
    assert_fails(&unseeded, "nim.py", &["FAIL  repeats under a seed", "self.rng", "\"left\""]);
    let rolls = format!("{PLAY}        self.left -= self.left > 3 and self.rng.random() < 0.5\n");
    let looks = nim(&[(PLAY, &rolls), (VIEW, "return self.left + 0 * self.rng.getrandbits(9)")]);
    assert_fails(&looks, "nim.py", &["FAIL  repeats under a seed", "no view or picture change"]);
}

#[test]
fn a_copy_must_be_whole_and_independent() {
    if !has_python() {
        return;
    }
    // No view shows it, so the helper can't tell.
    let global = nim(&[
        ("class Nim", "PLAYED = []\nclass Nim"),
        (START, &format!("{START}\n        PLAYED.clear()")),
        (PLAY, &format!("{PLAY}        PLAYED.append(move)\n")),
        ("[-1, 1] if self.turn == 0 else [1, -1]", "[0, len(PLAYED)]"),
    ]);
    assert_fails(&global, "nim.py", &["FAIL  copies truly", "nothing in a global"]);
    let copy = "    def copy(self):\n        twin = super().copy()\n        twin.turn = 0\n        \
                return twin\n    def view";
    let partial = nim(&[("    def view", copy)]);
    assert_fails(&partial, "nim.py", &["FAIL  copies truly", "another seat to move"]);
}

#[test]
fn a_search_must_not_foresee_dice() {
    if !has_python() {
        return;
    }
    let start = "self.options[\"stones\"], 0\n        self.roll()\n\n    def roll(self):\n        \
                 self.dice = [self.rng.randrange(2) for _ in range(30)]";
    let play = format!("{PLAY}        self.left = max(0, self.left - self.dice.pop())\n");
    let rolled_before = nim(&[(START, start), (PLAY, &play)]);
    assert_fails(&rolled_before, "nim.py", &["FAIL  search foresees nothing", "`reseed`"]);
    let mended = nim(&[(START, start), (PLAY, &play), ("roll(", "reseed(")]);
    assert_has(&mended.arena("check nim.py --kind game --games 6").ok().out, &["that look alike"]);
}

#[test]
fn a_search_must_not_see_hidden_cards() {
    if !has_python() {
        return;
    }
    let idle = hearts(&[("        tricks = [*self", "        return\n        tricks = [*self")]);
    assert_fails(&idle, "hearts.py", &["FAIL  search foresees nothing", "`sample`"]);
    let undeclared = hearts(&[("hidden = True", "")]);
    let out = undeclared.arena("check hearts.py --kind game --games 5").ok().out;
    assert_has(&out, &["note  views keep secrets", "set `hidden`"]);
}

#[test]
fn views_and_pictures_must_keep_secrets() {
    if !has_python() {
        return;
    }
    let leak = ("**public}", "\"all\": self.hands, **public}");
    let words = ["FAIL  samples keep the seat's view", "shown what is hidden"];
    assert_fails(&hearts(&[leak]), "hearts.py", &words);
    assert_fails(&hearts(&[("seat in (None, who)", "True")]), "hearts.py", &["the seat's picture"]);

    let no_sample = ("def sample", "def unused");
    let words = ["FAIL  views keep secrets", "all that seat 1 was dealt"];
    assert_fails(&hearts(&[leak, no_sample]), "hearts.py", &words);
    let out = hearts(&[no_sample]).arena("check hearts.py --kind game --games 5").ok().out;
    assert_has(&out, &["no leak was found", "no agent can search"]);
}

#[test]
fn a_slip_on_the_command_line_is_explained() {
    let folder = Folder::new();
    folder.arena("check nim.py --kind game").refused(&["nim.py"]);
    folder.arena("check othello --kind game --param size=4").refused(&["options follow its name"]);
    assert_has(&folder.arena("check othello:size=4 --kind game").out, &["has no option `size`"]);
}
