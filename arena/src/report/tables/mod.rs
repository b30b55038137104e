//! A report as text: for a terminal, or as Markdown, LaTeX, CSV or JSON.

pub(crate) mod answer;
pub(crate) mod bracket;
pub mod cells;
mod csv;
mod grid;
mod latex;
mod learning;
mod markdown;
mod marks;
mod matches;
mod outline;
mod standings;
mod summary;
mod terminal;
pub(crate) mod units;

use anyhow::Result;

pub use terminal::{Style, wrapped};

use crate::judge::Report;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    #[value(alias = "text")]
    Table,
    #[value(alias = "md")]
    Markdown,
    Csv,
    Json,
    #[value(alias = "tex")]
    Latex,
}

/// A CSV file holds one table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Table {
    #[default]
    Standings,
    Matches,
    Curves,
    Marks,
    Gaps,
}

/// `table` matters only to CSV, and `style` only to a terminal.
pub fn render(report: &Report, format: Format, table: Table, style: Style) -> Result<String> {
    match format {
        Format::Table => Ok(terminal::render(&outline::of(report, grid::Room::Screen), style)),
        Format::Markdown => Ok(markdown::render(&outline::of(report, grid::Room::Page))),
        Format::Latex => Ok(latex::render(&outline::of(report, grid::Room::Page))),
        Format::Csv => csv::render(report, table),
        Format::Json => Ok(serde_json::to_string_pretty(report)? + "\n"),
    }
}
