//! Patterns for a terminal.

use std::fmt;

use super::{Cell, Offset, Pattern, Surroundings};

impl Pattern {
    fn symbol(&self, offset: Offset) -> char {
        let beyond = |edge: Offset| offset.along(edge.direction()) == edge;
        let edges: Vec<Offset> = self.shape.offsets_of(Cell::Edge).filter(|&e| beyond(e)).collect();
        match (self.shape.at(offset), edges.as_slice()) {
            (_, [_, _, ..]) => '+',
            (_, [Offset { x: 0, .. }]) => '-',
            (_, [_]) => '|',
            _ if offset == self.key => '*',
            (Some(Cell::Own), _) => 'X',
            (Some(Cell::Other), _) if offset == Offset::ORIGIN => '@',
            (Some(Cell::Other), _) => 'O',
            (Some(_), _) => '.',
            (None, _) => ' ',
        }
    }
}

/// A heading and a diagram: `X` moves at `*`, `@` is the last move, and blanks are out of view.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern {} ({})", self.id, self.tag.escape_debug())?;
        match self.source {
            Some(source) => write!(f, ", from {} in problem {}", source.point, source.problem)?,
            None => write!(f, ", written by a person")?,
        }
        self.parents.iter().try_for_each(|id| write!(f, ", child of {id}"))?;
        self.children.iter().try_for_each(|id| write!(f, ", parent of {id}"))?;
        let span = |coordinate: fn(Offset) -> i8| {
            let values = || self.shape.facts().iter().map(|fact| coordinate(fact.offset));
            values().min().unwrap_or(0)..=values().max().unwrap_or(0)
        };
        for y in span(|offset| offset.y).rev() {
            let row = span(|offset| offset.x).flat_map(|x| [' ', self.symbol(Offset::new(x, y))]);
            write!(f, "\n {}", row.collect::<String>().trim_end())?;
        }
        writeln!(f)
    }
}
