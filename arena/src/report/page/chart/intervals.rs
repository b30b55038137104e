//! Estimates with their intervals, one to a row.

use super::scale::Scale;
use super::{Axis, Marker, Picture, distinct, px, widest};

const TOP: f64 = 8.0;
/// Room beyond the scale for the arrows of open intervals.
const OVERHANG: f64 = 14.0;

pub struct Estimate<'a> {
    pub name: &'a str,
    pub value: f64,
    /// The value in words.
    pub text: String,
    /// `None` is an open end.
    pub low: Option<f64>,
    pub high: Option<f64>,
}

/// A rule is drawn at each value that the axis `holds`.
pub fn interval_plot(estimates: &[Estimate], axis: &Axis, width: f64) -> Picture {
    let names = distinct(estimates.iter().map(|row| row.name), 22);
    let spacing = 2.0 * (110.0 / estimates.len() as f64).round().clamp(10.0, 22.0);
    let bottom = TOP + spacing * estimates.len() as f64;
    let left = widest(&names) + 14.0 + OVERHANG;
    let right = width - widest(estimates.iter().map(|row| &row.text)) - 18.0 - OVERHANG;
    let values = estimates.iter().flat_map(|row| [Some(row.value), row.low, row.high]).flatten();
    let x = Scale::holding(values.chain(axis.holds.iter().copied())).along(left, right);

    let mut picture = Picture { width, height: bottom + 44.0, ..Picture::default() };
    let upright = |value: f64| format!("M{} {TOP}V{bottom}", px(x.place(value)));
    let ticks = x.ticks(axis.unit);
    picture.path("grid", ticks.iter().map(|(value, _)| upright(*value)).collect());
    picture.path("rule", axis.holds.iter().copied().map(upright).collect());
    let room = (right - left) / (ticks.len() - 1) as f64;
    let every = ((widest(ticks.iter().map(|(_, label)| label)) + 4.0) / room).ceil() as usize;
    for (value, label) in ticks.into_iter().step_by(every.max(1)) {
        picture.text("middle faint", (x.place(value), bottom + 12.0), label);
    }
    picture.text("middle", ((left + right) / 2.0, bottom + 32.0), &axis.label);

    for (index, (row, name)) in estimates.iter().zip(names).enumerate() {
        let y = TOP + spacing * (index as f64 + 0.5);
        let from = row.low.map_or(left - OVERHANG / 2.0, |low| x.place(low));
        let to = row.high.map_or(right + OVERHANG / 2.0, |high| x.place(high));
        let (mut lines, mut marks) = (format!("M{} {y}H{}", px(from), px(to)), String::new());
        for (end, at, arrow) in [(row.low, from, Marker::Left), (row.high, to, Marker::Right)] {
            match end {
                Some(_) => lines += &format!("M{} {}v8", px(at), y - 4.0),
                None => marks += &arrow.at((at, y)),
            }
        }
        picture
            .path("grid dotted", format!("M{} {y}H{}", px(left - OVERHANG), px(right + OVERHANG)));
        picture.path("line s0", lines);
        picture.path("mark s0", marks + &Marker::Circle.at((x.place(row.value), y)));
        picture.name("end", (left - OVERHANG - 8.0, y), row.name, name);
        picture.text("end", (width - 6.0, y), &row.text);
    }
    picture
}
