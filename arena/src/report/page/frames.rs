//! A game as the viewer gets it. The rules stay here: the script only draws what each move changed.

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::chart::distinct;
use super::drawing::Drawing;
use super::words;
use crate::base::output::warn;
use crate::base::text::{clipped, clipped_at_word, counted, grouped, printable};
use crate::report::replay::{Played, Rulebooks, Stage, Story, seats};
use crate::store::record::GameId;

/// Shorter lists are sent whole when their length changes.
const MIN_SPLICED: usize = 8;

/// How much of one game a page carries.
#[derive(Clone, Copy)]
pub struct Limits {
    pub remark_chars: usize,
    /// Of the positions of a game from outside.
    pub bytes: usize,
    pub positions: usize,
}

pub struct Carried {
    /// Safe inside a `script` element.
    pub json: String,
    /// How many pictures a game's program was asked for.
    pub pictures: usize,
}

/// What a list of games tells of one.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    /// Tells this game from the others of its match.
    pub label: String,
    /// Its number and result alone.
    brief: String,
    pub event: String,
    #[serde(rename = "match")]
    match_key: String,
    pub match_name: String,
    names: Vec<String>,
    /// For each seat's agent: 1 if it won, -1 if it lost, and else 0.
    rewards: Vec<i32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    forfeit: bool,
}

impl Entry {
    pub fn of(game: &Played) -> Self {
        let (agents, record) = (game.agents(), &game.record);
        let reward = |name: &&str| seats::reward(record, |seat| agents[seat] == *name);
        let stage = match (game.of.stage, game.of.trained_games) {
            (_, Some(games)) => format!(" (after {})", counted(games, "training game")),
            (Stage::Training, _) => " (training)".to_owned(),
            _ => String::new(),
        };
        Self {
            id: game.id().to_string(),
            label: label(game),
            brief: brief(game),
            event: printable(&words::heading(game.of.event)),
            match_key: GameId::prefix(game.of.plan).to_owned(),
            match_name: printable(&game.of.title()) + &stage,
            names: agents.iter().map(|name| printable(name)).collect(),
            rewards: agents.iter().map(reward).collect(),
            forfeit: record.ending.is_forfeit()
                || record.seats.iter().any(|it| it.ending.is_forfeit()),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ViewerGame<'a> {
    #[serde(flatten)]
    entry: Entry,
    title: String,
    drawing: &'static str,
    short_names: Vec<String>,
    seat_names: Vec<String>,
    start: &'a str,
    opening_plies: usize,
    moves: Vec<&'a str>,
    movers: Vec<Option<usize>>,
    /// The moves that were made at once with the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pending: Vec<usize>,
    /// What chance did at the start and after each move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chance: Vec<String>,
    /// Whether a seat may not know the others' moves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private_moves: bool,
    remarks: Vec<String>,
    /// `(ply, score, plies to mate)`, from the mover's side.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evaluations: Vec<(usize, i32, Option<u32>)>,
    outcome: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    returns: Vec<String>,
    /// The view at the start, and each move's [`difference`] to it, as far as there are any.
    view: Option<&'a Value>,
    changes: &'a [Value],
    /// Why there are no more.
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<&'a str>,
}

pub fn carry(game: &Played, rulebooks: &mut Rulebooks, limits: Limits) -> Result<Carried> {
    let (info, is_outside) = (game.of.event.settings.info(), !game.record.seats.is_empty());
    let drawing = Drawing::of(game.of.game());
    let (mut latest, mut bytes, mut positions, mut pictures) = (None, 0, 0, 0);
    let story = Story::tell(game, rulebooks.of(game.of.event), |state| {
        let next = drawing.view(state, &info)?;
        let frame = latest.as_ref().map_or_else(|| next.clone(), |old| difference(old, &next));
        if is_outside {
            (bytes, positions) = (bytes + escaped(&frame.to_string()).len(), positions + 1);
            pictures += 1 + next["seats"].as_array().map_or(0, Vec::len);
        }
        latest = Some(next);
        Ok((bytes <= limits.bytes && positions <= limits.positions).then_some(frame))
    })?;
    if let (Some(failure), Some(gap)) = (&story.failure, &story.gap) {
        warn(&format!("the page lacks some positions, since {failure}"));
        rulebooks.give_up(game.of.event, gap.clone());
    }
    let remarks =
        game.remarks().into_iter().map(|text| clipped_at_word(&text, limits.remark_chars));
    let (agents, steps) = (game.agents(), &story.steps);
    let json = serde_json::to_string(&ViewerGame {
        entry: Entry::of(game),
        title: printable(&info.title),
        drawing: drawing.name,
        short_names: distinct(agents.iter().copied(), 40),
        seat_names: info.seat_names.iter().map(|name| printable(&clipped(name, 30))).collect(),
        start: &game.record.position,
        opening_plies: game.record.opening_plies,
        moves: steps.iter().map(|step| &*step.name).collect(),
        movers: steps.iter().map(|step| step.seat).collect(),
        pending: (0..steps.len()).filter(|&ply| steps[ply].is_pending).collect(),
        chance: without_empty_end(story.chance.clone()),
        private_moves: is_outside && info.hidden,
        remarks: without_empty_end(remarks.collect()),
        evaluations: (game.notes().iter().enumerate())
            .filter_map(|(ply, notes)| Some((ply, notes.evaluation?.score, notes.plies_to_mate())))
            .collect(),
        outcome: &story.ending,
        returns: game.record.seats.iter().map(|seat| seats::amount(seat.value)).collect(),
        view: story.frames.first(),
        changes: story.frames.get(1..).unwrap_or_default(),
        gap: story.gap.as_deref(),
    })?;
    Ok(Carried { json: escaped(&json), pictures })
}

fn escaped(json: &str) -> String {
    json.replace('<', "\\u003c")
}

fn without_empty_end(mut texts: Vec<String>) -> Vec<String> {
    texts.truncate(texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1));
    texts
}

fn brief(game: &Played) -> String {
    let (record, is_forfeit) = (&game.record, game.record.ending.is_forfeit());
    let result = match (game.winner(), &record.seats[..]) {
        (_, [only]) => format!("scored {}", seats::amount(only.value)),
        (Some(name), _) => {
            let labels = distinct(game.of.agents.iter().copied(), 30);
            let mut labelled = game.of.agents.iter().zip(&labels);
            format!("{} won", labelled.find(|(agent, _)| **agent == name).map_or(name, |it| it.1))
        }
        (None, seats) if seats::leaders(record).len() < seats.len() => "shared win".to_owned(),
        (None, _) => "draw".to_owned(),
    };
    let how = match game.agents().len() {
        _ if !is_forfeit => "",
        2 => " by forfeit",
        _ => ", with a forfeit",
    };
    format!("Game {}: {result}{how}", grouped(game.index + 1))
}

fn label(game: &Played) -> String {
    let record = &game.record;
    let length = counted(record.moves.len() as u64, "move");
    let explained = if record.details.explanations.is_empty() { "" } else { ", explained" };
    format!("{}, {length}{explained}", brief(game))
}

/// What turns `old` into `new`. An object holds the changes to some keys or indices. An array wraps
/// a whole new value, or is a splice: where, how many items go, and those that come. Anything else
/// is the new value.
fn difference(old: &Value, new: &Value) -> Value {
    fn changed<'a>(parts: impl Iterator<Item = (impl ToString, (&'a Value, &'a Value))>) -> Value {
        let parts = parts.filter(|(_, (old, new))| old != new);
        let changes = parts.map(|(key, (old, new))| (key.to_string(), difference(old, new)));
        changes.collect::<Map<_, _>>().into()
    }
    match (old, new) {
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            changed(old.keys().zip(old.values().zip(new.values())))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            changed(old.iter().zip(new).enumerate())
        }
        (Value::Array(old), Value::Array(new)) if new.len() >= MIN_SPLICED => {
            let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
            let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
            let kept = ends.take_while(|(old, new)| old == new).count();
            json!([start, old.len() - start - kept, new[start..new.len() - kept]])
        }
        (_, Value::Object(_) | Value::Array(_)) => json!([new]),
        _ => new.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_holds_only_what_changed() {
        let old = json!({"board": ["..", "x."], "hand": ["6c"], "held": "01", "size": 2});
        let new = json!({"board": ["o.", "x."], "hand": [], "held": null, "size": 2});
        assert_eq!(
            difference(&old, &new),
            json!({"board": {"0": "o."}, "hand": [[]], "held": null})
        );
        let [old, new] = [json!([1, 1, 1, 1, 1, 2, 1]), json!([1, 1, 1, 1, 1, 3, 4, 1])];
        assert_eq!(difference(&old, &new), json!([5, 1, [3, 4]]));
    }
}
