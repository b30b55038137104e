//! The table of marks: a row for every student, and a column for each rule.

use anyhow::Result;

use super::grid::{Block, Rows};
use crate::bad_input;
use crate::base::text::{clipped, csv_cell};
use crate::judge::{EventReport, Report, StudentMarks};

/// The report's notes, the CSV file and the feedback have all of a remark.
const REMARK_CHARACTERS: usize = 70;

pub(super) fn blocks(event: &EventReport) -> Vec<Block> {
    let Some(first) = event.marks.first() else { return Vec::new() };
    // A rule's name is too wide for a column of figures.
    let rules = (1..)
        .zip(&first.rules)
        .map(|(number, it)| format!("{number}: {} ({})", it.rule, it.possible));
    let mut table = Rows::of(&event.marks)
        .words("Agent", |row| &row.agent)
        .words("Id", |row| if row.id == row.agent { "" } else { &row.id });
    for index in 0..first.rules.len() {
        table = table
            .figures(&format!("Rule {}", index + 1), |row| row.rules[index].points.to_string());
    }
    let table = table
        .figures("Points", |row| row.points.to_string())
        .words("Remark", |row| clipped(&row.remark, REMARK_CHARACTERS));
    let guide = format!("Marks. Rule {}.", rules.collect::<Vec<_>>().join(". Rule "));
    vec![Block::Text(guide), table.block()]
}

/// Events with other rules leave each other's columns empty.
pub(super) fn csv(report: &Report) -> Result<String> {
    let rows =
        || report.events.iter().flat_map(|event| event.marks.iter().map(move |it| (event, it)));
    if rows().next().is_none() {
        return Err(bad_input!(
            "there are no marks. Add rules to the tournament file, such as `marks: [{{beats: random, \
             points: 10}}]`, and run it again. No game is played twice"
        ));
    }
    let mut rules: Vec<&str> = Vec::new();
    for rule in rows().flat_map(|(_, row)| &row.rules) {
        if !rules.contains(&&*rule.rule) {
            rules.push(&rule.rule);
        }
    }
    let has_pseudonyms = rows().any(|(_, row)| row.pseudonym.is_some());
    let mut writer = csv::Writer::from_writer(Vec::new());
    let pseudonym = has_pseudonyms.then_some("pseudonym");
    let titles = [
        &["event", "game", "agent", "id"][..],
        &rules,
        &["points", "remark"],
        pseudonym.as_slice(),
    ];
    writer.write_record(titles.concat().into_iter().map(csv_cell))?;
    for (event, StudentMarks { agent, id, pseudonym, rules: own, points, remark, .. }) in rows() {
        let of_rule =
            |name: &&str| own.iter().find(|it| it.rule == *name).map(|it| it.points.to_string());
        let mut cells = [&event.name, &event.game, agent, id].map(|text| csv_cell(text)).to_vec();
        cells.extend(rules.iter().map(|name| of_rule(name).unwrap_or_default()));
        cells.extend([points.to_string(), csv_cell(remark)]);
        cells.extend(has_pseudonyms.then(|| pseudonym.clone().unwrap_or_default()));
        writer.write_record(cells)?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
