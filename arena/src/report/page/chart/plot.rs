//! Lines, bands and bars between two axes.

use super::scale::Scale;
use super::{
    LETTER_WIDTH, Marker, Picture, distinct, polyline, px, rectangle, shortened, text_width, widest,
};

const MARKERS: [Marker; 6] =
    [Marker::Circle, Marker::Square, Marker::Up, Marker::Diamond, Marker::Down, Marker::Plus];
/// More traces than this can't be told apart, and belong in another plot.
pub const MAX_TRACES: usize = MARKERS.len();

const WIDTH: f64 = 440.0;
const AREA_HEIGHT: f64 = 190.0;
const RIGHT: f64 = WIDTH - 20.0;
const MAX_MARKERS: usize = 12;

#[derive(Default)]
pub struct Plot {
    pub x: Axis,
    pub y: Axis,
    /// At most [`MAX_TRACES`].
    pub traces: Vec<Trace>,
    /// Levels to rule across the plot, with their names.
    pub rules: Vec<(f64, String)>,
    /// Draws bars and no lines.
    pub bars: bool,
    /// Names for x = 0, 1, 2 and so on.
    pub categories: Vec<String>,
}

#[derive(Default)]
pub struct Axis {
    pub label: String,
    /// Follows each tick's number.
    pub unit: &'static str,
    /// Values that the axis holds whatever the traces do.
    pub holds: Vec<f64>,
}

impl Axis {
    pub fn new(label: &str) -> Self {
        Self { label: shortened(label, 34), ..Self::default() }
    }
}

#[derive(Default)]
pub struct Trace {
    /// Empty keeps it out of the legend.
    pub label: String,
    pub points: Vec<(f64, f64)>,
    /// The lower and upper edge at each point, or nothing.
    pub band: Vec<(f64, f64)>,
}

impl Plot {
    /// Scores in percent against a count of games.
    pub fn of_scores(x_label: &str, traces: Vec<Trace>) -> Self {
        Self {
            x: Axis { holds: vec![0.0], ..Axis::new(x_label) },
            y: Axis { unit: "%", holds: vec![100.0], ..Axis::new("Score") },
            traces,
            rules: vec![(50.0, String::new())],
            ..Self::default()
        }
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture { width: WIDTH, ..Picture::default() };
        let top = self.draw_legend(&mut picture);
        let y = self.y_scale().along(top + AREA_HEIGHT, top);
        let left = self.draw_y_axis(&mut picture, &y);
        let x = self.x_scale().along(left, RIGHT);
        let bottom = self.draw_x_axis(&mut picture, &x, top + AREA_HEIGHT);
        picture.text("middle", ((left + RIGHT) / 2.0, bottom + 8.0), &self.x.label);
        picture.height = bottom + 20.0;

        for (style, trace) in self.traces.iter().enumerate().take(MAX_TRACES) {
            if self.bars {
                self.draw_bars(&mut picture, style, &x, &y);
            } else {
                draw_line(&mut picture, style, trace, |(across, up)| {
                    (x.place(across), y.place(up))
                });
            }
        }
        for (level, name) in &self.rules {
            picture.path("rule", polyline([(left, y.place(*level)), (RIGHT, y.place(*level))]));
            picture.text("faint", (left + 6.0, y.place(*level) - 9.0), name);
        }
        picture
    }

    fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.traces.iter().flat_map(|trace| trace.points.iter().copied())
    }

    fn y_scale(&self) -> Scale {
        let bands = self.traces.iter().flat_map(|trace| &trace.band);
        let values =
            self.points().map(|(_, y)| y).chain(bands.flat_map(|&(low, high)| [low, high]));
        let levels = self.rules.iter().map(|(level, _)| *level).chain(self.bars.then_some(0.0));
        Scale::holding(values.chain(levels).chain(self.y.holds.iter().copied()))
    }

    fn x_scale(&self) -> Scale {
        let named = (0..self.categories.len()).map(|index| index as f64);
        let mut values: Vec<f64> = self.points().map(|(x, _)| x).chain(named).collect();
        values.extend(&self.x.holds);
        values.sort_by(f64::total_cmp);
        let (scale, margin) = (Scale::holding(values.iter().copied()), self.bar_spacing() * 0.6);
        match values[..] {
            [low, .., high] | [low @ high]
                if self.bars && high - low < 1e15 && high.abs() < 1e15 =>
            {
                scale.cut_to(low - margin, high + margin)
            }
            [low, .., high] if (1.0..1e15).contains(&(high - low)) => scale.cut_to(low, high),
            _ => scale,
        }
    }

    /// The least distance between two bars' places.
    fn bar_spacing(&self) -> f64 {
        let mut places: Vec<f64> = self.points().map(|(x, _)| x).collect();
        places.sort_by(f64::total_cmp);
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0.0);
        let least = gaps.reduce(f64::min).filter(|_| self.categories.is_empty());
        least.unwrap_or(1.0).min(1e15)
    }

    /// Returns where the plot's area may start.
    fn draw_legend(&self, picture: &mut Picture) -> f64 {
        let (mut x, mut y) = (WIDTH, -8.0);
        let labels = distinct(self.traces.iter().map(|trace| &*trace.label), 52);
        for (style, label) in labels.into_iter().enumerate().take(MAX_TRACES) {
            if self.traces[style].label.is_empty() {
                continue;
            }
            let width = 46.0 + text_width(&label);
            if x + width > WIDTH {
                (x, y) = (8.0, y + 19.0);
            }
            if !self.bars {
                picture.path(format!("line s{style}"), polyline([(x, y), (x + 28.0, y)]));
            }
            picture.path(format!("mark s{style}"), MARKERS[style].at((x + 14.0, y)));
            picture.text("start", (x + 33.0, y), label);
            x += width;
        }
        y + 28.0
    }

    /// Returns the area's left edge.
    fn draw_y_axis(&self, picture: &mut Picture, y: &Scale) -> f64 {
        let ticks = y.ticks(self.y.unit);
        let left = 32.0 + widest(ticks.iter().map(|(_, label)| label));
        let lines =
            ticks.iter().map(|(value, _)| format!("M{} {}H{RIGHT}", px(left), px(y.place(*value))));
        picture.path("grid", lines.collect());
        for (value, label) in ticks {
            picture.text("end faint", (left - 7.0, y.place(value)), label);
        }
        picture.upright_text(
            "middle",
            (10.0, (y.pixels.0 + y.pixels.1) / 2.0),
            self.y.label.clone(),
        );
        left
    }

    /// Returns the lower edge of the ticks' labels.
    fn draw_x_axis(&self, picture: &mut Picture, x: &Scale, base: f64) -> f64 {
        let ticks = match self.categories.len() {
            0 => x.ticks(self.x.unit),
            count => {
                let named = self.categories.iter().enumerate().step_by(count.div_ceil(26));
                named.map(|(index, name)| (index as f64, shortened(name, 16))).collect()
            }
        };
        let marks = ticks.iter().map(|(value, _)| format!("M{} {base}v4", px(x.place(*value))));
        picture.path(
            "axis",
            format!("M{} {base}H{RIGHT}{}", px(x.pixels.0), marks.collect::<String>()),
        );
        let longest = widest(ticks.iter().map(|(_, label)| label));
        let room = (RIGHT - x.pixels.0) / ticks.len() as f64;
        let is_crowded = longest > room + LETTER_WIDTH / 2.0;
        for (value, label) in ticks {
            if is_crowded {
                picture.upright_text("end faint", (x.place(value), base + 8.0), label);
            } else {
                picture.text("middle faint", (x.place(value), base + 14.0), label);
            }
        }
        base + 12.0 + if is_crowded { longest } else { 14.0 }
    }

    fn draw_bars(&self, picture: &mut Picture, style: usize, x: &Scale, y: &Scale) {
        let (sets, points) = (self.traces.len() as f64, &self.traces[style].points);
        let first = self.points().map(|(across, _)| across).fold(f64::MAX, f64::min);
        let slot = 2.0 * (x.place(first + self.bar_spacing() / 2.0) - x.place(first));
        let width = (0.8 * slot.min(90.0) / sets).max(0.5);
        let left = |across: f64| x.place(across) + (style as f64 - sets / 2.0) * width;
        let bar = |&(across, up): &(f64, f64)| {
            rectangle((left(across), y.place(0.0)), width, y.place(up) - y.place(0.0))
        };
        picture.path(format!("bar s{style}"), points.iter().map(bar).collect());
        if self.traces.len() > 1 && width >= 4.0 {
            let top = |&(across, up): &(f64, f64)| (left(across) + width / 2.0, y.place(up) - 7.0);
            let markers = points.iter().map(|point| MARKERS[style].at(top(point)));
            picture.path(format!("mark s{style}"), markers.collect());
        }
    }
}

fn draw_line(
    picture: &mut Picture,
    style: usize,
    trace: &Trace,
    place: impl Fn((f64, f64)) -> (f64, f64),
) {
    if !trace.band.is_empty() {
        let edges = || trace.points.iter().zip(&trace.band);
        let lower = edges().map(|(&(x, _), &(low, _))| (x, low));
        let upper = edges().rev().map(|(&(x, _), &(_, high))| (x, high));
        picture.path(format!("band s{style}"), polyline(lower.chain(upper).map(&place)) + "z");
    }
    let points = trace.points.iter().copied().map(&place);
    picture.path(format!("line s{style}"), polyline(points.clone()));
    let marked = points.rev().step_by(trace.points.len().div_ceil(MAX_MARKERS).max(1));
    picture.path(format!("mark s{style}"), marked.map(|point| MARKERS[style].at(point)).collect());
}
