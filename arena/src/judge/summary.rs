//! An event's notes: its matches' notes without repeats, and what only the whole event shows.

use std::collections::BTreeMap;

use arena_stats::elo;

use super::{EventReport, Forfeits, MatchReport, Note, NoteKind, SeatAdvantage};
use crate::base::text::{clipped, counted};

/// A note names this many matches or agents, and counts more.
const NAMED: usize = 3;
/// Notes of one kind beyond this many are left to the JSON report.
const MAX_OF_A_KIND: usize = 12;

pub(super) fn notes(event: &EventReport) -> Vec<Note> {
    let mut notes = from_matches(event);
    notes.extend(undecided(event));
    notes.extend(forfeits(event));
    notes.extend(from_agents(event));
    notes.extend(training(event));
    notes.extend(event.skipped.iter().map(|skipped| {
        let text = format!("{} was skipped: {}", skipped.name, sentence(&skipped.reason));
        Note::new(NoteKind::Skipped, text, None)
    }));
    notes.extend(ratings(event));
    notes.extend(event.cycles.iter().map(|cycle| {
        let chain = [cycle, &cycle[..1]].concat().join(" beats ");
        let text = format!("A cycle: {chain}. No single rating can describe these agents.");
        Note::new(NoteKind::Cycle, text, None)
    }));
    notes.extend(methods(event));
    notes.extend(event.first_seat.as_ref().map(first_seat));
    notes.sort_by_key(|note| note.kind);
    notes
}

/// Each distinct note once, with the matches that it is about.
fn from_matches(event: &EventReport) -> Vec<Note> {
    let mut about: BTreeMap<(NoteKind, &str), (&Note, Vec<&MatchReport>)> = BTreeMap::new();
    for played in &event.matches {
        for note in played.notes.iter().filter(|note| note.kind != NoteKind::Undecided) {
            about.entry((note.kind, &note.text)).or_insert((note, Vec::new())).1.push(played);
        }
    }
    let place = |(note, matches): (&Note, Vec<&MatchReport>)| {
        if matches.len() == event.matches.len() {
            return note.clone();
        }
        let names = matches.iter().map(|played| format!("{} v {}", played.a, played.b));
        let place = if matches.len() > NAMED {
            format!("In {} matches", matches.len())
        } else {
            listed(names)
        };
        Note { text: format!("{place}: {}", note.text), ..note.clone() }
    };
    let notes: Vec<Note> = about.into_values().map(place).collect();
    notes.chunk_by(|one, other| one.kind == other.kind).flat_map(shortened).collect()
}

fn from_agents(event: &EventReport) -> Vec<Note> {
    let mut notes: Vec<Note> = event.standings.iter().flat_map(|row| row.notes.clone()).collect();
    notes.sort_by_key(|note| note.kind);
    notes.chunk_by(|one, other| one.kind == other.kind).flat_map(shortened).collect()
}

/// Notes of one kind, few enough to read, with their remedy only once.
fn shortened(notes: &[Note]) -> Vec<Note> {
    let shown = notes.iter().take(MAX_OF_A_KIND).map(|note| Note { remedy: None, ..note.clone() });
    let mut shown: Vec<Note> = shown.collect();
    if let Some(next) = notes.get(MAX_OF_A_KIND) {
        let more = counted((notes.len() - MAX_OF_A_KIND) as u64, "more such note");
        shown.push(Note::new(next.kind, format!("The JSON report has {more}."), None));
    }
    if let Some(last) = shown.last_mut() {
        last.remedy.clone_from(&notes[0].remedy);
    }
    shown
}

fn undecided(event: &EventReport) -> Option<Note> {
    let mut finished =
        event.matches.iter().filter(|played| played.note(NoteKind::Unfinished).is_none());
    let note = finished.find_map(|played| played.note(NoteKind::Undecided))?;
    let mut text =
        "Undecided is not equal: the true score may be anywhere in the range.".to_owned();
    if event.matches.iter().any(|played| played.games_to_settle.is_some()) {
        text += " \"To settle\" is about how many games a lead of this size takes.";
    }
    Some(Note { text, ..note.clone() })
}

fn forfeits(event: &EventReport) -> Vec<Note> {
    let mut totals: BTreeMap<_, Forfeits> = BTreeMap::new();
    for forfeits in event.matches.iter().flat_map(|played| &played.forfeits) {
        let first = || Forfeits { games: 0, ..forfeits.clone() };
        totals.entry((&forfeits.agent, forfeits.kind)).or_insert_with(first).games +=
            forfeits.games;
    }
    let note = |Forfeits { agent, kind, games, reason, .. }| {
        let ending = match (reason.is_empty(), games) {
            (true, _) => ".".to_owned(),
            (false, 1) => format!(": {}", sentence(&reason)),
            (false, _) => format!(". The first: {}", sentence(&reason)),
        };
        let text =
            format!("{agent} forfeited {} ({}){ending}", counted(games, "game"), kind.name());
        Note::new(NoteKind::Forfeits, text, None)
    };
    totals.into_values().map(note).collect()
}

fn training(event: &EventReport) -> impl Iterator<Item = Note> {
    event.training.iter().filter(|training| training.forfeits > 0).map(|training| {
        let games = counted(training.forfeits, "game");
        let text = format!("{games} of the training of {} ended in a forfeit.", training.agent);
        Note::new(NoteKind::Training, text, Some("`arena check` shows what goes wrong."))
    })
}

fn ratings(event: &EventReport) -> Vec<Note> {
    let mut notes = Vec::new();
    let unrated = event.standings.iter().filter(|standing| standing.elo.is_none());
    let unrated: Vec<String> = unrated.map(|standing| standing.agent.clone()).collect();
    if !unrated.is_empty() && event.games > 0 {
        let anchor = event.baseline.as_deref().unwrap_or("the others");
        let text = format!("No rating for {}: no games connect them to {anchor}.", listed(unrated));
        notes.push(Note::new(NoteKind::Unconnected, text, None));
    }
    if event.standings.iter().any(|standing| standing.elo_bound.is_some()) {
        let text = "A perfect score has no finite rating. A figure marked as a bound is about what \
                    one more game, drawn, would give.";
        notes.push(Note::new(NoteKind::Bounds, text.to_owned(), None));
    }
    notes
}

fn methods(event: &EventReport) -> Option<Note> {
    let (text, remedy) = match event.methods.first()?.against {
        Some(_) => (
            "A match between copies judges those two training runs only. The comparison of methods \
             counts each training seed once.",
            None,
        ),
        None => (
            "The methods cannot be compared, as their copies have no opponent in common.",
            Some("Add an agent that is no copy, such as `random`, and let every copy meet it."),
        ),
    };
    Some(Note::new(NoteKind::Methods, text.to_owned(), remedy))
}

fn first_seat(advantage: &SeatAdvantage) -> Note {
    let SeatAdvantage { seat, score, low, high } = advantage;
    let worth =
        elo::lead(*score).map_or_else(String::new, |elo| format!(" of {:.0} Elo", elo.abs()));
    let finding = match (*low > 0.5, *high < 0.5) {
        (true, _) => format!("an advantage{worth}"),
        (_, true) => format!("a handicap{worth}"),
        _ => "no clear advantage".to_owned(),
    };
    let [score, low, high] = [score, low, high].map(|share| 100.0 * share);
    let name = if seat == "first" { String::new() } else { format!(" ({seat})") };
    let text = format!("The first seat{name} scored {score:.1}% ({low:.1}–{high:.1}%): {finding}.");
    Note::new(NoteKind::FirstSeat, text, None)
}

/// `a, b, c and 7 more`.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_at_checked(NAMED) {
        Some((named, rest)) if rest.len() > 1 => {
            format!("{} and {} more", named.join(", "), rest.len())
        }
        _ => items.join(", "),
    }
}

/// Another program's message as one line of bounded length, with a full stop.
fn sentence(text: &str) -> String {
    let line = clipped(&text.split_whitespace().collect::<Vec<_>>().join(" "), 400);
    if line.ends_with(['.', '?', '!', '…']) { line } else { line + "." }
}
