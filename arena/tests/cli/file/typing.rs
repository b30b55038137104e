//! Files as people type them and editors save them.

use std::time::Duration;

use arena::settings::{Entry, Isolation, Schedule, Seed, Stop, TimeLimit};
use serde_json::json;

use super::{agents, entered, names, read, settings};

const PLAIN: &str =
    "name: Зимняя 象棋 🏆\ngame: go\nagents:\n  - random\n  - name: é\n    plugin: mcts\n";

#[test]
fn every_encoding_and_line_ending_reads_alike() {
    let expected = read(PLAIN);
    for (mark, ending) in [("", "\n"), ("\u{feff}", "\r\n"), ("\u{feff}", "\n"), ("", "\r")] {
        let text = format!("{mark}{}", PLAIN.replace('\n', ending));
        let encodings: [Vec<u8>; 5] = [
            text.bytes().collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
            text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
        ];
        encodings.iter().for_each(|bytes| assert_eq!(read(bytes), expected));
    }
}

#[test]
fn harmless_oddities_change_nothing() {
    let expected = read(PLAIN);
    assert_eq!(read(PLAIN.replace("  ", "\u{a0}\u{a0}").replace(": ", ":\u{a0}")), expected);
    assert_eq!(read(PLAIN.replace(": ", ":\t").replace("- r", "-\tr")), expected);
    assert_eq!(read(PLAIN.replace('é', "e\u{301}").replace("я ", "я\u{a0}")), expected);
    assert_eq!(read(PLAIN.replace("go", "ｇｏ")), expected);
    assert_eq!(read(format!("```yaml\n{PLAIN}```\n")), read(format!("\n{PLAIN}")));
    for tail in
        [&b"\t# caf\xe9 [[ &a &a\n"[..], b"\t\n", b"\x1a", b"...\n", b"seed:\n", b"seed: null"]
    {
        assert_eq!(read([PLAIN.as_bytes(), tail].concat()), expected);
    }
}

#[test]
fn brackets_and_quotes_need_no_strict_yaml() {
    for list in ["[a,\nb]", "[\n\ta,\n\tb\n]", "[a, b]# two", "['a'# one\n, b]"] {
        let tournament = read(format!("events:\n  - game: go\n    agents: {list}"));
        assert_eq!(tournament.events[0].entries.len(), 2, "{list}");
    }
    assert_eq!(read("game: go\nname: 'two\nlines'").name, "two lines");
}

#[test]
fn anchors_and_merge_keys() {
    let tournament = read(
        "x-learner: &learner {plugin: td, params: {a: 1}}\n\
         .quick: &quick {games_per_match: 4, alpha: 0.1}\n\
         _slow: &slow {<<: *quick, games_per_match: 8, baseline: b}\n\
         events:\n\
         - {game: go, alpha: 0.2, <<: [*slow, *quick], agents: &field [*learner, {<<: *learner, name: b}]}\n\
         - {game: durak, agents: *field}",
    );
    let first = &tournament.events[0].settings;
    assert_eq!((first.games_per_match, first.alpha), (Some(8), 0.2));
    assert_eq!(agents(&tournament, 0), agents(&tournament, 1));
    assert_eq!(json!(agents(&tournament, 1)[1].params), json!({"a": 1}));
}

#[test]
fn games_and_choices_in_any_letter_case() {
    for game in ["tic-tac-toe", "Tic Tac Toe", "TICTACTOE", "{name: Tic_Tac_Toe}"] {
        assert_eq!(read(format!("game: {game}")).events[0].settings.game.name(), "tictactoe");
    }
    let event = settings("schedule: Round_Robin\nisolation: SANDBOX\nstop: Decided\npaired: No");
    assert_eq!(
        (event.schedule, event.isolation, event.stop, event.paired),
        (Schedule::RoundRobin, Isolation::Sandbox, Stop::Decided, false)
    );
    assert_eq!(read("game: go\nagents: [Dropped-In]").events[0].entries, [Entry::DroppedIn]);
}

#[test]
fn names_and_seeds_stay_as_typed() {
    for name in ["no", "1.10", "007", "null", "True", "0x1F", "1e3", "1_000", "~", "2024-01-01"] {
        assert_eq!(names(&entered(&format!("{{name: {name}, plugin: p}}"))), [name]);
        assert_eq!(settings(&format!("baseline: {name}")).baseline.as_deref(), Some(name));
    }
    let long = "340282366920938463463374607431768211455999";
    for (typed, seed) in
        [("42", "42"), ("'42'", "42"), ("1_000", "1000"), ("1.10", "1.10"), (long, long)]
    {
        assert_eq!(read(format!("game: go\nseed: {typed}")).seed, Some(Seed(seed.into())));
    }
}

#[test]
fn quantities() {
    for games in ["10_000", "10,000", "10 000", "'10000'", "1e4", "10000.0", "+10000", "010000"] {
        assert_eq!(settings(&format!("games_per_match: {games}")).games_per_match, Some(10_000));
    }
    let limit = |time: &str| settings(&format!("time: {time}")).time.unwrap().limit;
    for time in ["1.5s", "1500 ms", "1_500ms", "1.5 Seconds", "1s500ms", "0.025min", "{move: 1.5S}"]
    {
        assert_eq!(limit(time), TimeLimit::Move(Duration::from_millis(1500)), "{time}");
    }
    assert_eq!(limit("10s + 0.1s"), limit("{base: 10s, increment: 100ms}"));
    assert_eq!(limit("{base: 1h, increment: 0}"), limit("{base: 60m}"));
    assert_eq!(limit("None"), TimeLimit::None);
    for (size, bytes) in [("512MiB", 512 << 20), ("512 mb", 512_000_000), ("1.5G", 3 << 29)] {
        assert_eq!(settings(&format!("memory: {size}")).memory, bytes);
    }
    assert_eq!(settings("alpha: 1%").alpha, settings("alpha: 1e-2").alpha);
}

#[test]
fn params_keep_their_types() {
    let agent = entered(
        "{plugin: p, params: {a: 10_000, b: '10_000', c: 1e5, d: 1e-3, e: 2.0, f: no, g: true, \
         h: ~, i: [1, {j: x}], k: '5', l: 1_a, m: -1_000.5}}",
    );
    let expected = json!({"a": 10_000, "b": "10_000", "c": 100_000, "d": 0.001, "e": 2.0, "f": "no",
        "g": true, "h": null, "i": [1, {"j": "x"}], "k": "5", "l": "1_a", "m": -1000.5});
    assert_eq!(json!(agent[0].params), expected);
}

#[test]
fn standard_tags_and_odd_words_keep_their_meaning() {
    let agent = entered(
        "{plugin: p, params: {a: !!str 5, b: !!int '5', c: !!float 5, d: ---, e: .inf, f: 0x1F, \
         g: 007, h: -, i: --- 5}}",
    );
    let expected = json!({"a": "5", "b": 5, "c": 5.0, "d": "---", "e": ".inf", "f": 31,
        "g": "007", "h": "-", "i": "--- 5"});
    assert_eq!(json!(agent[0].params), expected);
}
