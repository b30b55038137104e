//! A teacher's work: hand-ins as they come, builds, a quick league, marks and feedback.

mod builds;
mod downloads;
mod feedback;
mod marks;
mod slips;
mod speed;

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// An agent that starts at once: it needs only `sh`. It plays its first legal move.
const SHELL_BOT: &str = r#"while read -r line; do case $line in
*'"hello"'*) echo '{"type": "ready"}' ;;
*'"turn"'*) legal=${line##*'"legal":['}; echo "{\"move\": ${legal%%[],]*}}" ;;
esac; done"#;

const PYTHON_BOT: &str = "from arena_agent import run\nrun(lambda turn: turn.legal[0])\n";

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Each agent of the first event: "plays", or why it was skipped.
fn fates(report: &Value) -> BTreeMap<String, String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let rows = |key: &str| report["events"][0][key].as_array().unwrap().iter();
    let playing = rows("standings").map(|row| {
        (text(&row["agent"]), if row["forfeits"] == 0 { "plays" } else { "forfeits" }.to_owned())
    });
    playing.chain(rows("skipped").map(|row| (text(&row["name"]), text(&row["reason"])))).collect()
}

/// `expected` has every agent but `random`, each with some words of its fate.
#[track_caller]
fn assert_fates(report: &Value, expected: &[(&str, &str)]) {
    let mut fates = fates(report);
    fates.remove("random");
    for (name, words) in expected {
        let fate = fates.remove(*name).unwrap_or_else(|| panic!("no `{name}` in {fates:#?}"));
        assert!(fate.contains(words), "{name}: {fate}");
    }
    assert!(fates.is_empty(), "{fates:#?}");
}

/// A short gauntlet of `random` against what `each` matches.
fn gauntlet(each: &str) -> String {
    format!(
        "{{game: tictactoe, schedule: gauntlet, games_per_match: 2, agents: [random, each: '{each}']}}"
    )
}
