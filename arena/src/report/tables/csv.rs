//! One table for a spreadsheet. Its columns are keys of the JSON report.

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::Table;
use crate::base::text::csv_cell;
use crate::judge::{EventReport, Report};

const STANDINGS: &str = "rank agent games wins draws losses forfeits score elo elo_low elo_high \
    elo_bound ahead_of_next params mean_return return_low return_high score_low score_high \
    rank_best rank_worst retries usage";
const GAPS: &str = "a b elo elo_low elo_high";
const MATCHES: &str = "a b games wins draws losses score score_low score_high pairs/0 pairs/1 \
    pairs/2 pairs/3 pairs/4 moves first_seat_wins second_seat_wins p p_adjusted verdict provisional \
    distinct_games games_to_settle sprt/llr sprt/result sprt/model mean_a mean_b lead lead_low lead_high \
    elo elo_low elo_high elo_error nelo los";
const CURVES: &str = "agent method copies against trained_games games wins draws losses score low high \
    mean_return return_low return_high";

pub(super) fn render(report: &Report, table: Table) -> Result<String> {
    let keys = match table {
        Table::Standings => STANDINGS,
        Table::Matches => MATCHES,
        Table::Curves => CURVES,
        Table::Gaps => GAPS,
        Table::Marks => return super::marks::csv(report),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let titles = keys.split(' ').map(|key| key.replace('/', "_"));
    writer.write_record(["event", "game"].map(String::from).into_iter().chain(titles))?;
    for event in &report.events {
        for row in rows(event, table)? {
            let cells = keys.split(' ').map(|key| cell(row.pointer(&format!("/{key}"))));
            writer.write_record(
                [csv_cell(&event.name), event.game.clone()].into_iter().chain(cells),
            )?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn rows(event: &EventReport, table: Table) -> Result<Vec<Value>> {
    match table {
        Table::Standings => values(&event.standings),
        Table::Matches => values(&event.matches),
        Table::Marks => values(&event.marks),
        Table::Gaps => values(&event.rating_gaps.all().collect::<Vec<_>>()),
        Table::Curves => {
            let mut rows = Vec::new();
            for curve in &event.curves {
                for mut point in values(&curve.points)? {
                    point["agent"] = json!(curve.agent);
                    point["method"] = json!(curve.method);
                    point["copies"] = json!(curve.copies);
                    point["against"] = json!(curve.against);
                    rows.push(point);
                }
            }
            Ok(rows)
        }
    }
}

fn values(items: &[impl Serialize]) -> Result<Vec<Value>> {
    Ok(items.iter().map(serde_json::to_value).collect::<Result<_, _>>()?)
}

fn cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => csv_cell(text),
        Some(object @ Value::Object(_)) => csv_cell(&object.to_string()),
        Some(other) => other.to_string(),
    }
}
