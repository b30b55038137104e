//! What the terminal and the page show of a position. All that a game supplies is cut to size and
//! cleaned here.

use arena_games::Seat;
use serde::Serialize;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::contract::GameResult;
use super::outside::OutsideState;
use super::state::State;
use crate::base::text::{clipped, grouped, indented, printable};

const MAX_SIDE: usize = 100;
const MAX_CELL_CHARS: usize = 12;
const MAX_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 300;
const MAX_SVG_BYTES: usize = 200_000;
/// A part of a view that is longer than this takes several lines.
const VIEW_WIDTH: usize = 40;

/// Texts are kept in pieces, so that the page can carry only those that a move changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Picture {
    /// Lines. They go below a grid, and stand in for an SVG.
    text: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    svg: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grid: Vec<Vec<Cell>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<String>,
}

/// Its text, colour, background and shape. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct Cell(String, String, String, &'static str);

impl Picture {
    /// What `viewer` sees, or everything. A game that draws nothing is shown by its views.
    pub fn of(state: &State, viewer: Option<usize>) -> GameResult<Self> {
        let state = match state {
            State::Outside(state) => state,
            State::BuiltIn(position) => {
                return Ok(Self::of_text(&position.draw(viewer.map(Seat::from_index))));
            }
        };
        match state.draw(viewer)?.map(|drawn| Self::read(&drawn)) {
            Some(picture) if picture != Self::default() => Ok(picture),
            _ => Self::of_views(state, viewer),
        }
    }

    /// The same for a terminal, without a last line feed.
    pub fn as_text(state: &State, viewer: Option<usize>) -> GameResult<String> {
        let picture = Self::of(state, viewer)?;
        match (picture.lines(), state.outside()) {
            (lines, Some(state)) if lines.is_empty() => Ok(Self::of_views(state, viewer)?.lines()),
            (lines, _) => Ok(lines),
        }
    }

    /// Only what `seat`'s view holds, whatever the game would draw.
    pub fn view_as_text(state: &OutsideState, seat: usize) -> GameResult<String> {
        Ok(Self::of_views(state, Some(seat))?.lines())
    }

    fn of_text(text: &str) -> Self {
        let line = |line: &str| printable(&clipped(&line.replace('\t', "    "), MAX_LINE_CHARS));
        let mut lines = text.trim_end().lines();
        let mut text: Vec<String> = lines.by_ref().take(MAX_LINES).map(line).collect();
        text.extend(lines.next().map(|_| "…".to_owned()));
        Self { text, ..Self::default() }
    }

    fn of_views(state: &OutsideState, viewer: Option<usize>) -> GameResult<Self> {
        let (info, mut json, mut views) = (&state.loaded().game.info, String::new(), Vec::new());
        for seat in viewer.map_or(0..info.seats(), |seat| seat..seat + 1) {
            state.write_view(seat, &mut json)?;
            // A program without the feature `view` tells only the views of the seats to move.
            if let Ok(view) = serde_json::from_str::<Value>(&json)
                && !view.is_null()
            {
                views.push((&info.seat_names[seat], view_text(&view)));
            }
        }
        Ok(Self::of_text(&match &views[..] {
            [] => "The game gives no view here.".to_owned(),
            [(_, one), ..] if viewer.is_some() || views.iter().all(|(_, view)| view == one) => {
                one.clone()
            }
            _ => {
                let shown = views.iter().take(if info.hidden { views.len() } else { 1 });
                shown.map(|(name, view)| format!("{name} sees:\n{}\n", indented(view, 2))).collect()
            }
        }))
    }

    /// Takes what it can of a game's answer to `draw`.
    fn read(drawn: &Value) -> Self {
        let mut picture = Self::of_text(drawn["text"].as_str().unwrap_or_default());
        let list = |value: &Value| value.as_array().map_or(0, Vec::len);
        let grid = drawn["grid"].as_array().map_or(&[][..], Vec::as_slice);
        let mut rows: Vec<Vec<Cell>> = grid.iter().take(MAX_SIDE).map(Cell::row).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        if grid.len() > MAX_SIDE || width > MAX_SIDE {
            picture.text.push(format!("The grid is cut to {MAX_SIDE} rows and columns."));
        }
        if width > 0 {
            let width = width.min(MAX_SIDE);
            rows.iter_mut().for_each(|row| row.resize(width, Cell::default()));
            let labels = |key: &str, count: usize| -> Vec<String> {
                (0..list(&drawn[key]).min(count)).map(|at| word(&drawn[key][at])).collect()
            };
            (picture.rows, picture.columns) =
                (labels("rows", rows.len()), labels("columns", width));
            picture.grid = rows;
        }
        match drawn["svg"].as_str() {
            Some(svg) if svg.len() > MAX_SVG_BYTES => {
                let limit = grouped(MAX_SVG_BYTES as u64);
                picture.text.push(format!("The picture is left out: it has over {limit} bytes."));
            }
            // Entities could make a small file unfold into a huge one.
            Some(svg) if svg.contains("<!ENTITY") => {
                picture.text.push("The picture is left out: it declares entities.".to_owned());
            }
            Some(svg) => picture.svg = svg.trim().split_inclusive('>').map(printable).collect(),
            None => {}
        }
        picture
    }

    fn lines(&self) -> String {
        let symbols = |row: &Vec<Cell>| row.iter().map(Cell::symbol).collect();
        let header = (!self.columns.is_empty()).then(|| ("", self.columns.clone()));
        let labels = (0..).map(|row| self.rows.get(row).map_or("", String::as_str));
        let rows: Vec<(&str, Vec<String>)> =
            header.into_iter().chain(labels.zip(self.grid.iter().map(symbols))).collect();
        let margin = self.rows.iter().map(|label| label.width() + 1).max().unwrap_or(0);
        let width = rows.iter().flat_map(|(_, cells)| cells).map(|cell| cell.width()).max();
        let padded = |text: &str, width: usize| " ".repeat(width - text.width()) + text;
        let line = |(label, cells): &(&str, Vec<String>)| {
            let cells = cells.iter().map(|cell| padded(cell, width.unwrap_or(0)));
            let label = if margin > 0 { padded(label, margin - 1) + " " } else { String::new() };
            label + &cells.collect::<Vec<_>>().join(" ")
        };
        rows.iter().map(line).chain(self.text.iter().cloned()).collect::<Vec<_>>().join("\n")
    }
}

impl Cell {
    /// A list of cells, or a text with a letter for each. It stops just past the limit.
    fn row(row: &Value) -> Vec<Self> {
        match row {
            Value::Array(cells) => cells.iter().take(MAX_SIDE + 1).map(Self::read).collect(),
            Value::String(letters) => {
                let letters = letters.chars().take(MAX_SIDE + 1);
                letters.map(|letter| Self::read(&letter.to_string().into())).collect()
            }
            _ => Vec::new(),
        }
    }

    fn read(cell: &Value) -> Self {
        if !cell.is_object() {
            return Self(word(cell), String::new(), String::new(), "");
        }
        let shape = ["disc", "square"].into_iter().find(|shape| cell["shape"] == *shape);
        let [color, fill] = ["color", "fill"].map(|key| colour(&cell[key]));
        Self(word(&cell["text"]), color, fill, shape.unwrap_or_default())
    }

    /// A terminal shows no colours, so a piece without a text goes by its colour's initial.
    fn symbol(&self) -> String {
        let Self(text, color, _, shape) = self;
        match color.chars().next() {
            _ if !text.trim().is_empty() => text.clone(),
            _ if shape.is_empty() => ".".to_owned(),
            Some(initial) if initial != '#' => initial.to_string(),
            _ => "*".to_owned(),
        }
    }
}

fn word(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => printable(&clipped(text, MAX_CELL_CHARS)),
        other => word(&other.to_string().into()),
    }
}

/// A name or `#rrggbb`. Anything else, such as a link, is no colour.
fn colour(value: &Value) -> String {
    let is_colour = |text: &&str| match text.strip_prefix('#') {
        Some(digits) => digits.len() <= 8 && digits.bytes().all(|byte| byte.is_ascii_hexdigit()),
        None => text.len() <= 24 && text.bytes().all(|byte| byte.is_ascii_alphabetic()),
    };
    value.as_str().map(str::trim).filter(is_colour).unwrap_or_default().to_owned()
}

/// An item of a list, without the quotes and commas that it can do without.
fn item_text(item: &Value) -> String {
    match item {
        Value::String(text) if !text.is_empty() && !text.contains(' ') => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(item_text).collect::<Vec<_>>().join(" "))
        }
        other => other.to_string(),
    }
}

/// A view for people: a key on each line, and a board's rows below each other.
fn view_text(view: &Value) -> String {
    match view {
        Value::String(text) => text.clone(),
        Value::Object(keys) if !keys.is_empty() => {
            let line = |(key, value): (&String, &Value)| match view_text(value) {
                text if text.contains('\n')
                    || value.as_object().is_some_and(|it| !it.is_empty()) =>
                {
                    format!("{key}:\n{}", indented(&text, 2))
                }
                text => format!("{key}: {text}"),
            };
            keys.iter().take(MAX_LINES + 1).map(line).collect::<Vec<_>>().join("\n")
        }
        Value::Array(items) if is_board(items) => {
            items.iter().take(MAX_LINES + 1).map(view_text).collect::<Vec<_>>().join("\n")
        }
        Value::Array(items) if !items.is_empty() => {
            let mut lines = vec![String::new()];
            for item in items.iter().take(MAX_LINES * VIEW_WIDTH) {
                let word = item_text(item);
                match lines.last_mut() {
                    Some(line) if line.is_empty() => *line = word,
                    Some(line) if line.len() + word.len() < VIEW_WIDTH => {
                        *line += &format!(" {word}")
                    }
                    _ => lines.push(word),
                }
            }
            lines.join("\n")
        }
        other => other.to_string(),
    }
}

/// Whether these look like a board's rows: at least three texts or lists, all of one length.
fn is_board(items: &[Value]) -> bool {
    let length = |item: &Value| match item {
        Value::String(text) => text.chars().count(),
        other => other.as_array().map_or(0, Vec::len),
    };
    items.len() >= 3
        && items.iter().all(|item| length(item) >= 3 && length(item) == length(&items[0]))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_grid_lines_up_in_a_terminal() {
        let grid = json!([["象", null, {"shape": "disc", "color": "red"}], "xo"]);
        let drawn =
            json!({"grid": grid, "rows": [10, 9], "columns": ["a", "b", "c", "d"], "text": "Hi"});
        assert_eq!(Picture::read(&drawn).lines(), "    a  b  c\n10 象  .  r\n 9  x  o  .\nHi");
    }

    #[test]
    fn whatever_a_game_draws_is_bounded_and_inert() {
        let long = "\u{1b}[2J".repeat(1000);
        let cell = json!({"text": long, "color": "url(x)", "fill": "#12345g", "shape": long});
        let drawn = json!({
            "grid": vec![vec![cell; 101]; 2],
            "text": format!("{long}\n").repeat(300),
            "svg": "x".repeat(MAX_SVG_BYTES + 1),
            "rows": "no list",
        });
        let picture = Picture::read(&drawn);
        assert_eq!(json!(picture.grid[1][99]), json!([" [2J [2J [2J…", "", "", ""]));
        assert_eq!((picture.grid[0].len(), picture.text.len(), picture.svg.len()), (100, 203, 0));
        assert!(!picture.lines().contains('\u{1b}') && picture.lines().len() < 70_000);
        for odd in [json!(null), json!([1]), json!({"grid": [[], 7], "text": 1, "svg": {}})] {
            assert_eq!(Picture::read(&odd), Picture::default());
        }
    }

    #[test]
    fn a_view_is_laid_out_for_reading() {
        let view =
            json!({"board": ["x..", ".o.", "..."], "hand": ["2c", [1, "Td"]], "pot": {"a": []}});
        assert_eq!(view_text(&view), "board:\n  x..\n  .o.\n  ...\nhand: 2c [1 Td]\npot:\n  a: []");
    }
}
