use serde::{Deserialize, Serialize};

/// A chart that an agent publishes for the report page.
///
/// ```
/// use arena_sdk::Series;
///
/// let chart = Series::lines("Wins by period", "Period", "Wins")
///     .with("learning", [(1.0, 9.0), (2.0, 12.0)]);
/// assert_eq!(chart.lines[0].points.len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Series {
    pub name: String,
    pub kind: ChartKind,
    pub x_label: String,
    pub y_label: String,
    /// For bars: the label at x = 0, 1, 2 and so on.
    pub categories: Vec<String>,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ChartKind {
    #[default]
    Lines,
    Bars,
}

/// One line of a chart, or one set of its bars.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Line {
    pub label: String,
    pub points: Vec<(f64, f64)>,
}

impl Series {
    pub fn lines(name: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            name: name.into(),
            x_label: x_label.into(),
            y_label: y_label.into(),
            ..Self::default()
        }
    }

    /// A bar chart, in which x = 0 is the first of `categories`.
    ///
    /// ```
    /// use arena_sdk::{ChartKind, Series};
    ///
    /// let chart = Series::bars("Card values", vec!["6".into(), "7".into()], "Value")
    ///     .with("learned", [(0.0, 0.2), (1.0, f64::NAN)]);
    /// assert_eq!(chart.kind, ChartKind::Bars);
    /// assert_eq!(chart.lines[0].points, [(0.0, 0.2)]);
    /// ```
    pub fn bars(name: &str, categories: Vec<String>, y_label: &str) -> Self {
        Self { kind: ChartKind::Bars, categories, ..Self::lines(name, "", y_label) }
    }

    /// Adds a line. Points that are not finite are left out.
    #[must_use]
    pub fn with(mut self, label: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        self.lines.push(Line { label: label.into(), points });
        self
    }
}
