//! Blocks as text of at most 100 columns.

use std::cmp::Reverse;
use std::env;
use std::io::{self, IsTerminal};

use tabled::settings::object::Columns;
use tabled::settings::style::HorizontalLine;
use tabled::settings::{Color, Padding};
use unicode_width::UnicodeWidthStr;

use super::grid::{Block, Column, Grid, Tone};
use crate::base::text::{name_parts, printable};
use crate::judge::Note;

const WIDTH: usize = 100;
const GAP: usize = 2;
/// Words are never wrapped narrower than this.
const NARROWEST: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub colour: bool,
}

impl Style {
    /// Colour on a terminal, unless `NO_COLOR` is set or the terminal is dumb.
    pub fn of_stdout() -> Self {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || env::var_os("TERM").is_some_and(|term| term == "dumb");
        Self { colour: io::stdout().is_terminal() && !is_refused }
    }
}

pub(super) fn render(blocks: &[Block], style: Style) -> String {
    let mut text = String::new();
    for (index, block) in blocks.iter().enumerate() {
        let is_opening = |block: &Block| matches!(block, Block::Heading(..) | Block::Answer(..));
        let is_words = matches!(block, Block::Text(_) | Block::Answer(..));
        if index > 0 && !(is_words && is_opening(&blocks[index - 1])) {
            text.push('\n');
        }
        text += &match block {
            Block::Heading(level, title) => heading(*level, title, style),
            Block::Text(paragraph) => wrapped(paragraph, "", ""),
            Block::Answer(paragraph, tone) => answer(paragraph, *tone, style),
            Block::Lines(lines) => lines.iter().map(|line| wrapped(line, "", "  ")).collect(),
            Block::Grid(grid) if fits(&full_widths(grid)) => table(grid, style),
            Block::Grid(grid) => table(&grid.narrowed(), style),
            Block::Notes(notes) => notes.iter().map(note).collect(),
        };
    }
    text.replace('\u{a0}', " ")
}

fn answer(paragraph: &str, tone: Tone, style: Style) -> String {
    let colour = colour_of(tone).map_or(Color::BOLD, |colour| Color::BOLD | colour);
    let line = |line: &str| if style.colour { colour.colorize(line) } else { line.to_owned() };
    wrapped(paragraph, "", "").lines().map(|text| line(text) + "\n").collect()
}

fn colour_of(tone: Tone) -> Option<Color> {
    match tone {
        Tone::Plain => None,
        Tone::Good => Some(Color::FG_GREEN),
        Tone::Bad => Some(Color::FG_RED),
        Tone::Caution => Some(Color::FG_YELLOW),
    }
}

/// A paragraph in lines that fit, the first of them after `first` and the others after `rest`.
pub fn wrapped(paragraph: &str, first: &str, rest: &str) -> String {
    let lines = fold(&printable(paragraph), WIDTH - first.width());
    let indents = [first].into_iter().chain(std::iter::repeat(rest));
    lines.lines().zip(indents).flat_map(|(line, indent)| [indent, line, "\n"]).collect()
}

fn fold(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let indent = if text.starts_with("  ") { "  " } else { "" };
    let (width, mut lines) = (width - indent.len(), Vec::<String>::new());
    for word in text.split_ascii_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => *line += &format!(" {word}"),
            _ => lines.extend(pieces(word, width)),
        }
    }
    format!("{indent}{}", lines.join(&format!("\n{indent}")))
}

/// A word in pieces that fit. A name such as `td(alpha=0.1,epsilon=0.2)` breaks between its parts.
fn pieces(word: &str, width: usize) -> Vec<String> {
    let parts = word.split_inclusive([',', '(', '/', '\u{a0}']);
    let parts =
        parts.flat_map(|part| if part.width() > width { name_parts(part) } else { vec![part] });
    let parts = parts.flat_map(|part| {
        let is_too_wide = part.width() > width;
        part.split_inclusive(move |_| is_too_wide)
    });
    let mut pieces = vec![String::new()];
    for part in parts {
        match pieces.last_mut() {
            Some(piece) if format!("{piece}{part}").width() <= width => piece.push_str(part),
            _ => pieces.push(part.to_owned()),
        }
    }
    pieces
}

fn heading(level: usize, title: &str, style: Style) -> String {
    let title = printable(title);
    let line = match level {
        1 => title,
        _ => format!("══ {title} {}", "═".repeat(WIDTH.saturating_sub(title.width() + 4))),
    };
    let line = line.trim_end();
    if style.colour { format!("{}\n", Color::BOLD.colorize(line)) } else { format!("{line}\n") }
}

fn note(note: &Note) -> String {
    let remedy = note.remedy.as_ref().map_or_else(String::new, |remedy| format!(" {remedy}"));
    wrapped(&format!("{}{remedy}", note.text), "• ", "  ")
}

fn table(grid: &Grid, style: Style) -> String {
    let widths = widths(grid);
    let mut table = grid.table(|column, text| fold(&printable(text), widths[column]));
    table.with(tabled::settings::Style::empty().horizontals([(1, HorizontalLine::new('─'))]));
    table.with(Padding::new(GAP, 0, 0, 0)).modify(Columns::first(), Padding::zero());
    for (column, Column { cells, .. }) in grid.columns.iter().enumerate().filter(|_| style.colour) {
        for (row, cell) in cells.iter().enumerate() {
            if let Some(colour) = colour_of(cell.tone) {
                table.modify((row, column), colour);
            }
        }
    }
    table.to_string().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn cell_widths(column: &Column) -> Vec<usize> {
    column.cells.iter().map(|cell| printable(&cell.text).width()).collect()
}

fn full_widths(grid: &Grid) -> Vec<usize> {
    let widest = |column| cell_widths(column).into_iter().max().unwrap_or(0).min(WIDTH + 1);
    grid.columns.iter().map(widest).collect()
}

fn fits(widths: &[usize]) -> bool {
    widths.iter().map(|width| width + GAP).sum::<usize>() <= WIDTH + GAP
}

/// Each column's width, after narrowing whichever wraps the fewest cells until the table fits.
fn widths(grid: &Grid) -> Vec<usize> {
    let cells: Vec<Vec<usize>> = grid.columns.iter().map(cell_widths).collect();
    let lines = |column: usize, width: usize| {
        cells[column].iter().map(|cell| cell.div_ceil(width)).sum::<usize>()
    };
    let mut widths = full_widths(grid);
    while !fits(&widths) {
        let can_narrow =
            |&column: &usize| !grid.columns[column].kind.is_figures() && widths[column] > NARROWEST;
        let cost = |&column: &usize| {
            let width = widths[column];
            (lines(column, width - 1) - lines(column, width), Reverse(width))
        };
        let Some(cheapest) = (0..widths.len()).filter(can_narrow).min_by_key(cost) else { break };
        widths[cheapest] -= 1;
    }
    widths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_breaks_between_its_parts() {
        assert_eq!(fold("td(alpha=0.1,epsilon=0.05)", 16), "td(alpha=0.1,\nepsilon=0.05)");
        assert_eq!(fold("mcts(simulations=10000)", 14), "mcts(\nsimulations=\n10000)");
        assert_eq!(fold("checkpoint120000", 12), "checkpoint\n120000");
        assert_eq!(fold("象棋象棋象", 4), "象棋\n象棋\n象");
    }
}
