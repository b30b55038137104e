//! Patterns as XML, with the paper's element names.
//!
//! A point is two letters, east then north: `a` is 0, `b` is 1 and `B` is -1. Black is the mover.

mod element;
mod read;

use std::fmt::Write;

pub use read::read;

use super::{Cell, Growth, Id, Offset, Pattern};

const FORMAT: u32 = 1;
/// The names of [`Offset::SIDES`].
const SIDE_NAMES: [&str; 4] = ["west", "east", "south", "north"];
const VIEW_ELEMENTS: [(&str, Cell); 3] =
    [("bstone", Cell::Own), ("wstone", Cell::Other), ("space", Cell::Empty)];

/// The content of a file.
#[derive(Debug, Default)]
pub struct Document {
    pub patterns: Vec<Pattern>,
    /// How the learned bad patterns in it were grown.
    pub growth: Option<Growth>,
}

pub fn write<'a>(patterns: impl Iterator<Item = &'a Pattern>, growth: Growth) -> String {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    let _ = writeln!(text, r#"<patterns format="{FORMAT}" growth="{}">"#, growth.name());
    for pattern in patterns {
        let _ = write_pattern(&mut text, pattern);
    }
    text + "</patterns>\n"
}

fn write_pattern(text: &mut String, pattern: &Pattern) -> std::fmt::Result {
    write!(text, r#"  <pt tag="{}" id="{}""#, escape(&pattern.tag), pattern.id)?;
    if let Some(source) = pattern.source {
        write!(text, r#" problem="{}" move="{}""#, source.problem, source.point)?;
    }
    writeln!(text, ">")?;
    if !pattern.wall.is_empty() {
        writeln!(text, r#"    <wall pts="{}"/>"#, letters(pattern.wall.iter().copied()))?;
    }
    write_relatives(text, "parent", &pattern.parents)?;
    write_relatives(text, "children", &pattern.children)?;
    writeln!(text, "    <face>")?;
    for edge in pattern.shape.offsets_of(Cell::Edge) {
        let side = Offset::SIDES.iter().position(|&side| side == edge.direction()).unwrap_or(0);
        let point = letters([edge - edge.direction()]);
        writeln!(text, r#"      <anchor pts="{point}" side="{}"/>"#, SIDE_NAMES[side])?;
    }
    writeln!(text, r#"      <origin pts="aa"/>"#)?;
    if pattern.key != Offset::ORIGIN {
        writeln!(text, r#"      <key pts="{}"/>"#, letters([pattern.key]))?;
    }
    for (name, cell) in VIEW_ELEMENTS {
        writeln!(text, r#"      <{name} pts="{}"/>"#, letters(pattern.shape.offsets_of(cell)))?;
    }
    writeln!(text, "    </face>\n  </pt>")
}

/// `text` as the value of an attribute, in which a parser turns plain tabs and line ends into spaces.
fn escape(text: &str) -> String {
    let escaped = |character: char| match character {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        '\t' | '\n' | '\r' => format!("&#{};", u32::from(character)),
        _ => character.into(),
    };
    text.chars().map(escaped).collect()
}

fn write_relatives(text: &mut String, name: &str, ids: &[Id]) -> std::fmt::Result {
    if !ids.is_empty() {
        write!(text, "    <{name}>")?;
        ids.iter().try_for_each(|id| write!(text, "<c>{id}</c>"))?;
        writeln!(text, "</{name}>")?;
    }
    Ok(())
}

fn letters(offsets: impl IntoIterator<Item = Offset>) -> String {
    let letter = |steps: i8| char::from(if steps < 0 { b'A' } else { b'a' } + steps.unsigned_abs());
    let points =
        offsets.into_iter().map(|Offset { x, y }| String::from_iter([letter(x), letter(y)]));
    points.collect::<Vec<_>>().join(" ")
}
