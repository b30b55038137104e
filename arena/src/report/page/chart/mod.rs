//! Charts as SVG. Shapes carry classes and no colours, so the style sheet's theme paints them.

mod file;
mod heat;
mod intervals;
mod plot;
mod scale;
mod tree;

use askama::Template;
use askama::filters::HtmlSafe;
use unicode_width::UnicodeWidthStr;

pub use heat::win_table;
pub use intervals::{Estimate, interval_plot};
pub use plot::{Axis, MAX_TRACES, Plot, Trace};
pub use tree::tree;

pub use crate::base::names::{distinct, shortened};

/// The width of a column of a chart's text, on the generous side.
const LETTER_WIDTH: f64 = 7.2;

/// A chart with the words around it.
#[derive(Template)]
#[template(path = "figure.html")]
pub struct Figure {
    pub title: String,
    /// How to read it.
    pub guide: String,
    pub picture: Picture,
}

#[derive(Default)]
pub struct Picture {
    width: f64,
    height: f64,
    /// The size of the corner with the names, if they stay in sight while the rest scrolls.
    margin: (f64, f64),
    shapes: Vec<Shape>,
}

#[derive(Template)]
enum Shape {
    #[template(source = r#"<path class="{{ class }}" d="{{ outline }}"/>"#, ext = "html")]
    Path { class: String, outline: String },
    #[template(
        source = r#"<text class="{{ class }}" x="{{ x.round() }}" y="{{ y.round() }}"
            {%- if *upright %} transform="rotate(-90 {{ x.round() }} {{ y.round() }})"{% endif %}>
            {{- text }}</text>"#,
        ext = "html"
    )]
    Text { class: &'static str, x: f64, y: f64, upright: bool, text: String },
    /// The keyboard reaches the same places through the list of matches.
    #[template(
        source = r##"<a{% if let Some(anchor) = anchor %} href="#{{ anchor }}" tabindex="-1"{% endif -%}
            ><title>{{ tip }}</title>{% for shape in shapes %}{{ shape }}{% endfor %}</a>"##,
        ext = "html"
    )]
    Connection { anchor: Option<String>, tip: String, shapes: Vec<Shape> },
    /// An agent's name, perhaps cut short.
    #[template(
        source = r##"{% if let Some(anchor) = anchor %}<a href="#{{ anchor }}" tabindex="-1">{{ label }}</a>
            {%- else %}{{ label }}{% endif %}"##,
        ext = "html"
    )]
    Name { agent: String, anchor: Option<String>, label: Box<Shape> },
}

// Their templates have already escaped all that they hold.
impl HtmlSafe for Figure {}
impl HtmlSafe for Shape {}

impl Figure {
    /// With each agent's name leading to its anchor.
    pub fn linked(mut self, anchor_of: impl Fn(&str) -> String) -> Self {
        for shape in &mut self.picture.shapes {
            if let Shape::Name { agent, anchor, .. } = shape {
                *anchor = Some(anchor_of(agent));
            }
        }
        self
    }
}

impl Picture {
    fn has_links(&self) -> bool {
        self.shapes
            .iter()
            .any(|shape| matches!(shape, Shape::Name { .. } | Shape::Connection { .. }))
    }

    fn names(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|shape| matches!(shape, Shape::Name { .. }))
    }

    /// As [`Self::text`], for a `label` that stands for `agent`.
    fn name(&mut self, class: &'static str, place: (f64, f64), agent: &str, label: String) {
        self.text(class, place, label);
        let label = self.shapes.pop().map(Box::new);
        self.shapes.extend(label.map(|label| Shape::Name {
            agent: agent.to_owned(),
            anchor: None,
            label,
        }));
    }

    fn path(&mut self, class: impl Into<String>, outline: String) {
        self.shapes.push(Shape::Path { class: class.into(), outline });
    }

    /// Text whose height is centred on `y`. The class says how it is anchored at `x`.
    fn text(&mut self, class: &'static str, (x, y): (f64, f64), text: impl Into<String>) {
        self.shapes.push(Shape::Text { class, x, y: y + 4.0, upright: false, text: text.into() });
    }

    /// Text that reads upwards, centred on `x`.
    fn upright_text(&mut self, class: &'static str, (x, y): (f64, f64), text: String) {
        self.shapes.push(Shape::Text { class, x: x + 4.0, y, upright: true, text });
    }
}

fn text_width(text: &str) -> f64 {
    text.width() as f64 * LETTER_WIDTH
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> f64 {
    texts.into_iter().map(|text| text_width(text)).fold(0.0, f64::max)
}

/// A coordinate, to a tenth of a pixel.
fn px(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn rectangle((x, y): (f64, f64), width: f64, height: f64) -> String {
    format!("M{} {}h{}v{}h{}z", px(x), px(y), px(width), px(height), px(-width))
}

fn polyline(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let commands = std::iter::once('M').chain(std::iter::repeat('L'));
    commands.zip(points).map(|(command, (x, y))| format!("{command}{} {}", px(x), px(y))).collect()
}

/// The shapes that tell traces apart without their colours.
#[derive(Clone, Copy)]
enum Marker {
    Circle,
    Square,
    Up,
    Diamond,
    Down,
    Plus,
    Left,
    Right,
}

impl Marker {
    fn at(self, (x, y): (f64, f64)) -> String {
        let outline = match self {
            Marker::Circle => "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
            Marker::Square => "m-3.5-3.5h7v7h-7",
            Marker::Up => "m0-4.5l4.5 8h-9",
            Marker::Diamond => "m0-5l5 5-5 5-5-5",
            Marker::Down => "m0 4.5l4.5-8h-9",
            Marker::Plus => "m-1.5-5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5v-3h3.5",
            Marker::Left => "m-5 0l9-5v10",
            Marker::Right => "m5 0l-9-5v10",
        };
        format!("M{} {}{outline}z", px(x), px(y))
    }
}
