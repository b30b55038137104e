//! The blocks that a terminal and Markdown both lay out.

use tabled::builder::Builder;
use tabled::settings::Alignment;
use tabled::settings::object::Columns;

use crate::judge::Note;

pub(super) enum Block {
    /// From level 1.
    Heading(usize, String),
    Text(String),
    /// A paragraph that stands out.
    Answer(String, Tone),
    /// A paragraph whose lines are kept.
    Lines(Vec<String>),
    Grid(Grid),
    Notes(Vec<Note>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Aligned left, and wrapped if the table is too wide.
    Words,
    /// Aligned right.
    Figures,
    /// Figures that other columns imply, left out if the table is too wide.
    Spare,
    /// A first column of words that run for several rows. If the table is too wide, they stand
    /// above their rows.
    Group,
}

impl Kind {
    pub fn is_figures(self) -> bool {
        matches!(self, Kind::Figures | Kind::Spare)
    }
}

/// Colour only stresses what the words already say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    Caution,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub text: String,
    pub tone: Tone,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), tone: Tone::Plain }
    }
}

#[derive(Clone)]
pub(super) struct Column {
    pub kind: Kind,
    /// The title comes first.
    pub cells: Vec<Cell>,
}

#[derive(Clone)]
pub(super) struct Grid {
    pub columns: Vec<Column>,
}

/// Builds a grid with one row for each item.
pub(super) struct Rows<'a, T> {
    items: &'a [T],
    columns: Vec<Column>,
}

impl<'a, T> Rows<'a, T> {
    pub fn of(items: &'a [T]) -> Self {
        Self { items, columns: Vec::new() }
    }

    pub fn words<C: Into<Cell>>(self, title: &str, cell: impl Fn(&'a T) -> C) -> Self {
        self.column(Kind::Words, title, cell)
    }

    pub fn figures<C: Into<Cell>>(self, title: &str, cell: impl Fn(&'a T) -> C) -> Self {
        self.column(Kind::Figures, title, cell)
    }

    /// A column whose cells are all empty is left out.
    pub fn block(mut self) -> Block {
        self.columns.retain(|column| column.cells[1..].iter().any(|cell| !cell.text.is_empty()));
        Block::Grid(Grid { columns: self.columns })
    }

    pub fn column<C: Into<Cell>>(
        mut self,
        kind: Kind,
        title: &str,
        cell: impl Fn(&'a T) -> C,
    ) -> Self {
        let cells = self.items.iter().map(|item| cell(item).into());
        self.columns
            .push(Column { kind, cells: [title.into()].into_iter().chain(cells).collect() });
        self
    }
}

impl Grid {
    /// The same facts in fewer columns.
    pub fn narrowed(&self) -> Self {
        let mut columns = self.columns.clone();
        columns.retain(|column| column.kind != Kind::Spare);
        if let [group, members, ..] = &mut columns[..]
            && group.kind == Kind::Group
        {
            members.cells[0] = group.cells[0].clone();
            members.cells[1..].iter_mut().for_each(|cell| cell.text.insert_str(0, "  v\u{a0}"));
            let names = columns.remove(0).cells;
            let starts_group = |&row: &usize| row == 1 || names[row].text != names[row - 1].text;
            for row in (1..names.len()).rev().filter(starts_group) {
                columns.iter_mut().for_each(|column| column.cells.insert(row, Cell::default()));
                columns[0].cells[row] = names[row].clone();
            }
        }
        Self { columns }
    }

    /// An aligned table of each cell's `text`, which is also given the column's number.
    pub fn table(&self, text: impl Fn(usize, &str) -> String) -> tabled::Table {
        let mut builder = Builder::new();
        for (index, column) in self.columns.iter().enumerate() {
            builder.push_column(column.cells.iter().map(|cell| text(index, &cell.text)));
        }
        let mut table = builder.build();
        for (index, column) in self.columns.iter().enumerate() {
            if column.kind.is_figures() {
                table.modify(Columns::one(index), Alignment::right());
            }
        }
        table
    }
}

/// How much room a table has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    /// A very long table is cut to its most telling rows.
    Screen,
    Page,
}
