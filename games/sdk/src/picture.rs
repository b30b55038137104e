use serde::Serialize;

/// What the terminal and the report page show of a position.
///
/// ```
/// use arena_game_sdk::{Cell, Picture, json};
///
/// let picture = Picture::grid([[Cell::disc("x", "black"), Cell::text("7")]]).columns(['a', 'b']);
/// let disc = json!({"text": "x", "color": "black", "shape": "disc"});
/// assert_eq!(json!(picture), json!({"grid": [[disc, {"text": "7"}]], "columns": ["a", "b"]}));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Picture {
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Vec<Vec<Cell>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<String>,
}

impl Picture {
    /// Lines in a font of fixed width.
    pub fn text(text: impl Into<String>) -> Self {
        Self::default().caption(text)
    }

    /// An image for the page, and the text that a terminal shows in its place.
    pub fn svg(svg: impl Into<String>, text: impl Into<String>) -> Self {
        Self { svg: Some(svg.into()), ..Self::text(text) }
    }

    /// A board, by rows from the top.
    pub fn grid(rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        Self { grid: Some(rows.into_iter().map(Vec::from_iter).collect()), ..Self::default() }
    }

    /// Labels a grid's rows.
    pub fn rows(self, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { rows: labels.into_iter().map(|label| label.to_string()).collect(), ..self }
    }

    /// Labels a grid's columns.
    pub fn columns(self, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { columns: labels.into_iter().map(|label| label.to_string()).collect(), ..self }
    }

    /// Puts text below a grid.
    pub fn caption(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }
}

/// A grid's cell, by default an empty one. Colours are CSS names or `#rrggbb`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Cell {
    /// What stands in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The colour of the shape, or else of the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// The colour of the background.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<String>,
    /// A piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
}

impl Cell {
    /// Only text.
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::default() }
    }

    /// A round piece, and the text that stands for it.
    pub fn disc(text: impl Into<String>, color: impl Into<String>) -> Self {
        Self { color: Some(color.into()), shape: Some(Shape::Disc), ..Self::text(text) }
    }

    /// The same on a background.
    pub fn on(self, fill: impl Into<String>) -> Self {
        Self { fill: Some(fill.into()), ..self }
    }
}

/// The outline of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// Round.
    Disc,
    /// Square.
    Square,
}
