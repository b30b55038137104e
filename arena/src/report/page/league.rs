//! Figures of a knockout's bracket, and of checkpoints' ratings or returns by step.

use super::chart::{Axis, Figure, MAX_TRACES, Plot, Trace, tree};
use super::matches;
use crate::config::settings::Schedule;
use crate::judge::{EventReport, Progression, Step};
use crate::report::tables::cells;

/// From the round of 64 on.
const ROUNDS_DRAWN: usize = 6;

/// Its ties lead to the matches of the page's event `number`, if there is a page.
pub fn bracket(event: &EventReport, number: Option<usize>) -> Option<Figure> {
    let rounds =
        &event.bracket.as_ref().filter(|_| event.schedule == Some(Schedule::Knockout))?.rounds;
    let (earlier, drawn) = rounds.split_at(rounds.len().saturating_sub(ROUNDS_DRAWN));
    let mut guide =
        "Each agent with its seed and its points. The one that goes on is shaded, and ▲ \
                     means that it is also shown to be better. Elsewhere the result may be luck."
            .to_owned();
    if !earlier.is_empty() {
        guide += " The earlier rounds are among the matches.";
    }
    (!drawn.is_empty()).then(|| Figure {
        title: "Bracket".to_owned(),
        guide,
        picture: tree(drawn, |place| Some(matches::anchor(number?, place))),
    })
}

pub fn progressions(event: &EventReport) -> impl Iterator<Item = Figure> {
    let by_returns = event.scores_returns();
    let estimate = move |point: &Step| match by_returns {
        true => [point.mean_return, point.return_low, point.return_high],
        false => [point.elo, point.elo_low, point.elo_high],
    };
    let trace = move |run: &Progression| {
        let rated = run.points.iter().filter_map(|point| {
            let [value, low, high] = estimate(point);
            value.map(|value| ((point.step, value), (low.unwrap_or(value), high.unwrap_or(value))))
        });
        let (points, band) = rated.unzip();
        Trace { label: run.name.clone(), points, band }
    };
    let is_rated = event
        .standings
        .iter()
        .any(|row| if by_returns { row.mean_return } else { row.elo }.is_some());
    event.progressions.chunks(MAX_TRACES).filter(move |_| is_rated).map(move |runs| {
        let (axis, title, measure) = match by_returns {
            true => ("Mean return", "Return by step", "mean return against this field".to_owned()),
            false => {
                let zero = event.baseline.as_deref().unwrap_or("the field's mean");
                ("Elo", "Rating by step", format!("rating, with {zero} at 0"))
            }
        };
        let mut points = runs.iter().flat_map(|run| &run.points);
        let is_open = !by_returns && points.any(|point| estimate(point).contains(&None));
        let baseline = event.baseline.iter().filter(|_| !by_returns);
        let plot = Plot {
            x: Axis::new("Step"),
            y: Axis::new(axis),
            traces: runs.iter().map(trace).collect(),
            rules: baseline.map(|_| (0.0, String::new())).collect(),
            ..Plot::default()
        };
        Figure {
            title: title.to_owned(),
            guide: format!(
                "Each checkpoint's {measure}. The band is its {} interval.{}",
                cells::confidence(event.alpha),
                if is_open {
                    " It ends at the line where a perfect score leaves it open."
                } else {
                    ""
                }
            ),
            picture: plot.picture(),
        }
    })
}

/// For `scripts/projector.js`.
pub fn rounds_as_json(event: &EventReport) -> String {
    let rounds = event.bracket.as_ref().map_or(&[][..], |bracket| &bracket.rounds);
    serde_json::to_string(rounds).unwrap_or_default()
}
