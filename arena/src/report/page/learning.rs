//! Charts of learners: curves, methods, and the series that agents publish themselves.

use arena_sdk::{ChartKind, Line};

use super::chart::{Axis, Estimate, Figure, MAX_TRACES, Plot, Trace, interval_plot};
use crate::base::text::clipped;
use crate::judge::{AgentSeries, Curve, EventReport};
use crate::report::tables::cells;
use crate::report::tables::units::Units;

/// More than this can't be seen in a chart's width.
const MAX_POINTS: usize = 400;

pub fn figures(event: &EventReport) -> Vec<Figure> {
    // A copy's own curve is in its method's.
    let mut curves: Vec<&Curve> =
        event.curves.iter().filter(|curve| curve.method.is_none()).collect();
    curves.retain(|curve| !curve.points.is_empty());
    curves.sort_by_key(|curve| &curve.against);
    let by_opponent = curves.chunk_by(|one, other| one.against == other.against);
    let curves = by_opponent.flat_map(|alike| alike.chunks(MAX_TRACES));

    // Charts of one name stand together, so that a learner is seen beside its control.
    let mut series: Vec<&AgentSeries> = event.series.iter().collect();
    let first_of = |name: &str| event.series.iter().position(|other| other.series.name == name);
    series.sort_by_cached_key(|published| first_of(&published.series.name));

    let curves = curves.map(|curves| curve_figure(curves, event));
    curves.chain(methods(event)).chain(series.into_iter().flat_map(series_figures)).collect()
}

fn curve_figure(curves: &[&Curve], event: &EventReport) -> Figure {
    let trace = |curve: &&Curve| {
        let measured = curve.points.iter().filter_map(|point| {
            if let Some(at) = point.returns {
                let place = (point.trained_games as f64, at.mean_return);
                return Some((place, (at.return_low, at.return_high)));
            }
            let place = (point.trained_games as f64, 100.0 * point.tally.score?);
            Some((place, (100.0 * point.low, 100.0 * point.high)))
        });
        let (points, band) = measured.unzip();
        let runs =
            if curve.copies > 1 { format!(" ({} runs)", curve.copies) } else { String::new() };
        Trace { label: format!("{}{runs}", curve.agent), points, band }
    };
    let spread = match curves.iter().any(|curve| curve.copies > 1) {
        true => "across training runs, where there are several",
        false => "for this one training run",
    };
    let mut plot = Plot::of_scores("Training games", curves.iter().map(trace).collect());
    if curves[0].points[0].returns.is_some() {
        (plot.y, plot.rules) = (Axis::new("Mean return"), Vec::new());
    }
    Figure {
        title: "Learning curves".to_owned(),
        guide: format!(
            "The {} of a frozen copy at each checkpoint. The band is the {} \
             interval {spread}.",
            cells::measure_of(curves[0]),
            cells::confidence(event.alpha)
        ),
        picture: plot.picture(),
    }
}

fn methods(event: &EventReport) -> Option<Figure> {
    let (units, has_leads) = (Units::of(event), event.scoring.is_some());
    let measured = event.methods.iter().filter_map(|method| {
        let [value, low, high] =
            [method.score, method.low, method.high].map(|s| Some(units.factor() * s?));
        let text = if has_leads { units.lead(method.score) } else { cells::score(method.score) };
        Some(Estimate { name: &method.name, value: value?, text, low, high })
    });
    let estimates: Vec<Estimate> = measured.collect();
    let opponent = event.methods.iter().find_map(|method| method.against.as_ref())?;
    let (label, measure) =
        if has_leads { ("Lead", "lead over") } else { ("Score", "score against") };
    let axis = Axis { unit: units.unit(), ..Axis::new(label) };
    (!estimates.is_empty()).then(|| Figure {
        title: "Methods".to_owned(),
        guide: format!(
            "The mean {measure} {opponent} of each method's copies, with its {} interval \
             across training runs.",
            cells::confidence(event.alpha)
        ),
        picture: interval_plot(&estimates, &axis, 440.0),
    })
}

fn series_figures(published: &AgentSeries) -> impl Iterator<Item = Figure> {
    let AgentSeries { agent, against, series } = published;
    let trace = |line: &Line| {
        let every = line.points.len().div_ceil(MAX_POINTS).max(1);
        let last = line.points.len().saturating_sub(1);
        let kept = line.points.iter().enumerate().filter(|(at, _)| at % every == 0 || *at == last);
        let points = kept.map(|(_, point)| *point).collect();
        Trace { label: line.label.clone(), points, band: Vec::new() }
    };
    let source = against.as_ref().map(|opponent| format!(", after its match against {opponent}"));
    let thinned = series.lines.iter().any(|line| line.points.len() > MAX_POINTS);
    let guide = format!(
        "Published by {agent}{}.{}",
        source.unwrap_or_default(),
        if thinned { " Only evenly spaced points are drawn. The JSON report has all." } else { "" }
    );
    series.lines.chunks(MAX_TRACES).map(move |lines| {
        let plot = Plot {
            x: Axis::new(&series.x_label),
            y: Axis::new(&series.y_label),
            traces: lines.iter().map(trace).collect(),
            bars: series.kind == ChartKind::Bars,
            categories: series.categories.clone(),
            rules: Vec::new(),
        };
        Figure { title: clipped(&series.name, 120), guide: guide.clone(), picture: plot.picture() }
    })
}
