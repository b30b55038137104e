//! The win table: each agent's score against each other one.

use std::collections::HashMap;

use super::{Marker, Picture, Shape, distinct, rectangle, widest};
use crate::judge::{MatchReport, Verdict};
use crate::report::page::words;
use crate::report::tables::cells::whole_percent;
use crate::report::tables::units::Units;

const KEY: [(&str, &str, Verdict); 4] = [
    ("up3", "row is better", Verdict::A),
    ("down3", "column is better", Verdict::B),
    ("open", "could be luck", Verdict::Undecided),
    ("open withheld", "no verdict", Verdict::Withheld),
];

/// `agents` gives the rows and columns. `anchor` says where a match is told in full, if it is.
/// With `units`, the cells hold leads.
pub fn win_table(
    agents: &[&str],
    matches: &[MatchReport],
    units: Option<Units>,
    anchor: impl Fn(usize) -> Option<String>,
) -> Picture {
    let names: Vec<String> = (1..)
        .zip(distinct(agents.iter().copied(), 20))
        .map(|(rank, name)| format!("{rank}. {name}"))
        .collect();
    let least_side = if units.is_some() { 42.0 } else { 29.0 };
    let count = agents.len() as f64;
    let (left, side) = (widest(&names) + 12.0, (300.0 / count).floor().clamp(least_side, 56.0));
    let top = 26.0;
    let bottom = top + side * count;
    let mut picture = Picture {
        width: (left + side * count + 6.0).max(340.0),
        margin: (left - 1.0, bottom),
        ..Picture::default()
    };
    for (index, name) in names.into_iter().enumerate() {
        let middle = side * (index as f64 + 0.5);
        picture.name("start", (4.0, top + middle), agents[index], name);
        picture.text("middle", (left + middle, top - 12.0), (index + 1).to_string());
    }
    let corner = |row: usize, column: usize| (left + side * column as f64, top + side * row as f64);
    let diagonal = (0..agents.len()).map(|index| rectangle(corner(index, index), side, side));
    picture.path("cell self", diagonal.collect());

    let places: HashMap<&str, usize> = agents.iter().copied().zip(0..).collect();
    let leads = matches.iter().filter_map(|played| played.lead?.lead);
    let largest = leads.map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    for (index, played) in matches.iter().enumerate() {
        let [a, b] = [&played.a, &played.b].map(|name| places.get(name.as_str()).copied());
        let (Some(a), Some(b), Some(score)) = (a, b, played.tally.score) else { continue };
        let mut cells = Picture::default();
        let (strength, [ours, theirs], record) =
            match units.zip(played.lead.and_then(|lead| lead.lead)) {
                Some((units, lead)) => {
                    let texts = [lead, -lead].map(|lead| brief(lead * units.factor()));
                    (lead.abs() / largest, texts, units.lead(Some(lead)))
                }
                None => {
                    let texts = [score, 1.0 - score].map(whole_percent);
                    (2.0 * (score - 0.5).abs(), texts, words::record(&played.tally))
                }
            };
        draw_cell(&mut cells, corner(a, b), side, (strength, ours), played.verdict);
        draw_cell(&mut cells, corner(b, a), side, (strength, theirs), played.verdict.reversed());
        let verdict = &played.verdict_text;
        let tip = format!("{} vs {}: {record}, {verdict}", played.a, played.b);
        picture.shapes.push(Shape::Connection { anchor: anchor(index), tip, shapes: cells.shapes });
    }
    draw_key(&mut picture, bottom);
    picture
}

/// `strength` is from 0 to 1.
fn draw_cell(
    picture: &mut Picture,
    (x, y): (f64, f64),
    side: f64,
    (strength, text): (f64, String),
    verdict: Verdict,
) {
    let shade = ((strength * 4.0) as usize).min(3);
    let (class, ink) = match verdict {
        Verdict::A | Verdict::B => (
            format!("cell {}{shade}", if verdict == Verdict::A { "up" } else { "down" }),
            if shade < 2 { "settled" } else { "settled deep" },
        ),
        Verdict::Undecided => ("cell open".to_owned(), "middle faint"),
        Verdict::Withheld => ("cell open withheld".to_owned(), "middle faint"),
    };
    picture.path(class, rectangle((x + 1.0, y + 1.0), side - 2.0, side - 2.0));
    let (middle, shift) = ((x + side / 2.0, y + side / 2.0), side / 12.0 + 2.0);
    let lift = match arrow(verdict) {
        Some(arrow) => {
            picture.path(ink, arrow.at((middle.0, middle.1 + shift + 3.0)));
            shift
        }
        None => 0.0,
    };
    picture.text(ink, (middle.0, middle.1 - lift), text);
}

fn arrow(verdict: Verdict) -> Option<Marker> {
    match verdict {
        Verdict::A => Some(Marker::Up),
        Verdict::B => Some(Marker::Down),
        Verdict::Undecided | Verdict::Withheld => None,
    }
}

/// A lead in about five letters.
fn brief(lead: f64) -> String {
    match lead.abs() {
        0.0 => "0".to_owned(),
        ..0.005 => format!("{lead:+.0e}"),
        ..0.995 => format!("{lead:+.2}"),
        ..9.95 => format!("{lead:+.1}"),
        ..9999.5 => format!("{lead:+.0}"),
        ..999_500.0 => format!("{:+.0}k", lead / 1e3),
        _ => format!("{lead:+.0e}"),
    }
}

fn draw_key(picture: &mut Picture, top: f64) {
    let columns = if picture.width < 640.0 { 2 } else { 4 };
    for (index, (class, meaning, verdict)) in KEY.into_iter().enumerate() {
        let x = 4.0 + 155.0 * (index % columns) as f64;
        let y = top + 22.0 + 22.0 * (index / columns) as f64;
        picture.path(format!("cell {class}"), rectangle((x, y - 8.0), 16.0, 16.0));
        if let Some(arrow) = arrow(verdict) {
            picture.path("settled deep", arrow.at((x + 8.0, y)));
        }
        picture.text("faint", (x + 23.0, y), meaning);
        picture.height = y + 14.0;
    }
}
