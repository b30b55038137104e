//! A knockout's ties, each in a box that leads to the next round's.

use std::collections::HashMap;

use super::{LETTER_WIDTH, Picture, Shape, distinct, px, rectangle, text_width};
use crate::judge::{BracketRound, Decision, Tie};
use crate::report::tables::bracket::{outcome, points};

const LINE: f64 = 22.0;
const TOP: f64 = 32.0;
const GAP: f64 = 26.0;
const SEED: f64 = 30.0;
const NAME_COLUMNS: usize = 22;

/// `anchor` gives the place on the page of a match, by its number.
pub fn tree(rounds: &[BracketRound], anchor: impl Fn(usize) -> Option<String>) -> Picture {
    let ties = || rounds.iter().flat_map(|round| &round.ties);
    let longest = |texts: Vec<String>| texts.iter().map(|it| text_width(it)).fold(0.0, f64::max);
    let agents = || ties().flat_map(|tie| [&tie.a, &tie.b]).flatten().map(String::as_str);
    let labels: HashMap<&str, String> = agents().zip(distinct(agents(), NAME_COLUMNS)).collect();
    let names = longest(labels.values().cloned().collect());
    let scores = longest(ties().map(|tie| points(tie.points_a.max(tie.points_b))).collect());
    let width = (SEED + names + scores + 5.0 * LETTER_WIDTH).max(130.0);
    let height = rounds.first().map_or(0, |round| round.ties.len()) as f64 * (2.0 * LINE + 12.0);
    let mut picture = Picture {
        width: rounds.len() as f64 * (width + GAP) - GAP + 2.0,
        height: TOP + height,
        ..Picture::default()
    };
    for (depth, round) in rounds.iter().enumerate() {
        let (left, step) = (1.0 + depth as f64 * (width + GAP), height / round.ties.len() as f64);
        picture.text("faint", (left, 14.0), &round.name);
        for (index, tie) in round.ties.iter().enumerate() {
            let middle = TOP + (index as f64 + 0.5) * step;
            if round.ties.len() > 1 {
                let rise = px(if index % 2 == 0 { step } else { -step } / 2.0);
                let (from, half) = (px(left + width), GAP / 2.0);
                picture.path("axis", format!("M{from} {}h{half}v{rise}h{half}", px(middle)));
            }
            picture.shapes.push(Shape::Connection {
                anchor: tie.played.and_then(&anchor),
                tip: tie.winner.iter().map(|name| format!("{name}: ")).collect::<String>()
                    + outcome(tie),
                shapes: boxed(tie, &labels, (left, middle), width),
            });
        }
    }
    picture
}

fn boxed(
    tie: &Tie,
    labels: &HashMap<&str, String>,
    (left, middle): (f64, f64),
    width: f64,
) -> Vec<Shape> {
    let mut picture = Picture::default();
    let sides = [(&tie.a, tie.seed_a, tie.points_a), (&tie.b, tie.seed_b, tie.points_b)];
    for ((name, seed, own), top) in sides.into_iter().zip([middle - LINE, middle]) {
        let (has_won, y) = (name.is_some() && *name == tie.winner, top + LINE / 2.0);
        picture.path(
            if has_won { "cell up0" } else { "cell open" },
            rectangle((left, top), width, LINE),
        );
        let Some(name) = name else {
            if tie.decision == Some(Decision::Bye) {
                picture.text("faint", (left + SEED + 6.0, y), "bye");
            }
            continue;
        };
        let has_lost = tie.decision.is_some() && !has_won;
        picture.text("end faint", (left + SEED - 2.0, y), seed.unwrap_or(0).to_string());
        let class = if has_lost { "faint" } else { "start" };
        picture.text(class, (left + SEED + 6.0, y), &labels[name.as_str()]);
        if tie.games > 0 {
            let mark = if has_won && tie.is_significant { "▲ " } else { "" };
            let class = if has_lost { "end faint" } else { "end" };
            picture.text(class, (left + width - 6.0, y), format!("{mark}{}", points(own)));
        }
    }
    picture.shapes
}
