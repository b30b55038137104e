//! The tables, to the character.

use arena::plan::{EventPlan, Manifest, Skipped};
use arena::results::Report;
use arena::settings::Seed;
use arena::tables::{Format, Style, Table, render};
use unicode_width::UnicodeWidthStr;

use crate::simulator::round_robin;
use crate::verdicts::patterned;

fn report(event: EventPlan, patterns: &[&str]) -> Report {
    let events = vec![patterned(&event, 200, patterns)];
    let manifest = Manifest {
        name: "Winter league".to_owned(),
        file: "t.yaml".into(),
        seed: Seed("42".to_owned()),
        arena_version: String::new(),
        started: String::new(),
        shard: None,
        events: vec![event],
    };
    Report::of_events(&manifest, events)
}

fn small() -> Report {
    let mut event = round_robin(&["象棋", "=b|*c*\u{1b}", "random"]);
    event.skipped.push(Skipped { name: "late".to_owned(), reason: "it exited".to_owned() });
    report(event, &["WWLLWLWWLD", "W", "WWWDWlWWWW"])
}

fn text(report: &Report, format: Format, table: Table) -> String {
    render(report, format, table, Style::default()).unwrap()
}

#[test]
fn terminal() {
    insta::assert_snapshot!(text(&small(), Format::Table, Table::default()));
}

#[test]
fn markdown() {
    insta::assert_snapshot!(text(&small(), Format::Markdown, Table::default()));
}

/// Numbers cut to four decimals, as the last digits differ between mathematics libraries.
fn rounded(text: &str) -> String {
    let mut decimals = None;
    let keep = |&character: &char| {
        decimals = match character {
            '.' => Some(0),
            '0'..='9' => decimals.map(|decimals| decimals + 1),
            _ => None,
        };
        decimals.is_none_or(|decimals| decimals <= 4)
    };
    text.chars().filter(keep).collect()
}

#[test]
fn csv() {
    let tables = [Table::Standings, Table::Matches, Table::Curves];
    insta::assert_snapshot!(rounded(
        &tables.map(|table| text(&small(), Format::Csv, table)).join("\n")
    ));
}

#[test]
fn json() {
    let report = report(round_robin(&["mine", "random"]), &["WWWDWlWWWWLL"]);
    insta::assert_snapshot!(rounded(&text(&report, Format::Json, Table::default())));
}

#[test]
fn colour_changes_no_text() {
    let coloured =
        render(&small(), Format::Table, Table::default(), Style { colour: true }).unwrap();
    let mut pieces = coloured.split('\u{1b}');
    let first = pieces.next().unwrap().to_owned();
    let plain = pieces.fold(first, |plain, piece| plain + piece.split_once('m').unwrap().1);
    let plain: String = plain.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    assert!(coloured.contains("\u{1b}[32m"));
    assert_eq!(plain, text(&small(), Format::Table, Table::default()));
}

#[test]
fn tables_fit_100_columns_whatever_the_names() {
    for (agents, stem) in [
        (12, "durak-fuzzy-"),
        (14, "很长的名字".repeat(6).as_str()),
        (30, "td(alpha=0.1,epsilon=0.05)-"),
    ] {
        let names: Vec<String> = (1..agents).map(|agent| format!("{stem}{agent}")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).chain(["random"]).collect();
        let report = report(round_robin(&names), &["WWLLWLWWLD", "W", "WWWDWlWWWW", "l"]);
        let text = text(&report, Format::Table, Table::default());
        assert_eq!(text.lines().find(|line| line.width() > 100), None);
    }
}
