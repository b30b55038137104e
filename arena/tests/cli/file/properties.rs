use std::time::Duration;

use arena::settings::TimeLimit;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{agents, names, parse, read, refused, settings};

const PIECES: &[&str] = &[
    "game: go\n",
    "events:\n",
    "agents:",
    "\n",
    "\n  ",
    "- ",
    ": ",
    ", ",
    "[",
    "]",
    "{",
    "}",
    "&a ",
    "*a",
    "<<",
    "plugin",
    "command",
    "vary",
    "train",
    "games",
    "time",
    "each",
    "1e400",
    "1s",
    "'",
    "\"",
    "\\",
    "\t",
    "#",
    "|",
    "? ",
    "!",
    "---",
    "象",
    "\u{feff}",
    "\u{2028}",
    "-1",
    "~",
];

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-1e9..1e9).prop_map(Value::from),
        "[ -~а-я]{0,8}".prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::btree_map("[a-z]{1,3}", inner, 0..3).prop_map(|map| json!(map)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_input_is_read_or_refused_as_bad_input(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24),
        bytes in prop::collection::vec(any::<u8>(), 0..40),
    ) {
        for input in [format!("game: go\n{}", pieces.concat()).into_bytes(), bytes] {
            prop_assert!(parse(input).err().is_none_or(|error| arena::error::is_bad_input(&error)));
        }
    }

    #[test]
    fn names_and_params_survive_as_json(name in "[!-~象-豹]{1,12}", setting in any_json()) {
        let agent = json!({"name": name, "plugin": "p", "params": {"x": setting}});
        let entered = agents(&read(format!("{:#}", json!({"game": "go", "agents": [agent]}))), 0);
        prop_assert_eq!(names(&entered), [&name]);
        prop_assert_eq!(&entered[0].params["x"], &setting);
    }

    #[test]
    fn a_fault_is_found_on_its_line(above in prop::collection::vec("(# [a-z象é]{0,9})?", 0..9)) {
        let lines: String = above.iter().map(|line| format!("{line}\r\n")).collect();
        refused(format!("game: go\n{lines}alpha: x"), &[&format!("line {}:", above.len() + 2)]);
    }

    #[test]
    fn a_duration_is_exact_in_any_unit(ms in 1..100_000_000_u64) {
        let seconds = format!("{}.{:03}s", ms / 1000, ms % 1000);
        for typed in [format!("{ms} ms"), seconds, format!("{}m{}ms", ms / 60_000, ms % 60_000)] {
            let limit = settings(&format!("time: {typed}")).time.unwrap().limit;
            prop_assert_eq!(limit, TimeLimit::Move(Duration::from_millis(ms)));
        }
    }
}
