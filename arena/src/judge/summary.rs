//! An event's notes: its matches' notes without repeats, and what only the whole event shows.

use std::collections::{BTreeMap, HashMap};

use arena_stats::elo;

use super::notes::amount;
use super::{EventReport, Forfeits, MatchReport, Note, NoteKind, SeatAdvantage};
use crate::base::text::{clipped_at_word, counted};
use crate::store::manifest::EventPlan;

/// A note names this many matches or agents, and counts more.
const NAMED: usize = 3;
/// Notes of one kind beyond this many are left to the JSON report.
const MAX_OF_A_KIND: usize = 12;

pub(super) fn notes(plan: &EventPlan, event: &EventReport) -> Vec<Note> {
    let mut notes = from_matches(event);
    notes.extend(undecided(event));
    notes.extend(failures(event));
    notes.extend(from_agents(event));
    notes.extend(training(event));
    if !event.scores_returns() {
        notes.extend(ratings(event));
    }
    notes.extend(event.cycles.iter().map(|cycle| {
        let chain = [cycle, &cycle[..1]].concat().join(" beats ");
        let text = format!("A cycle: {chain}. No single rating can describe these agents.");
        Note::new(NoteKind::Cycle, text, None)
    }));
    notes.extend(methods(event));
    notes.extend(event.first_seat.as_ref().map(first_seat));
    notes.extend(scoring(plan, event));
    notes.sort_by_key(|note| note.kind);
    notes
}

pub(super) fn failures(event: &EventReport) -> Vec<Note> {
    let mut notes = forfeits(event);
    notes.extend(event.skipped.iter().map(|skipped| {
        let text = format!("{} was skipped: {}", skipped.name, sentence(&skipped.reason));
        Note::new(NoteKind::Skipped, text, None)
    }));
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
    let measure = if event.scoring.is_some() { "lead" } else { "score" };
    let mut text =
        format!("Undecided is not equal: the true {measure} may be anywhere in the range.");
    if event.matches.iter().any(|played| played.games_to_settle.is_some()) {
        text += " \"To settle\" is about how many games a lead of this size takes.";
    }
    Some(Note { text, ..note.clone() })
}

fn forfeits(event: &EventReport) -> Vec<Note> {
    let mut totals: BTreeMap<_, Forfeits> = BTreeMap::new();
    // A forfeit at a table stands in several matches.
    let matches = event.matches.iter().filter(|_| event.tables.is_empty());
    let at_tables = event.tables.iter().flat_map(|table| &table.forfeits);
    for forfeits in matches.flat_map(|played| &played.forfeits).chain(at_tables) {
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
        let text = "A perfect score has no finite rating. A figure marked ~ is about what one more \
                    game, drawn, would give.";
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

/// What is particular to an event with tables.
fn scoring(plan: &EventPlan, event: &EventReport) -> Vec<Note> {
    let Some(scoring) = event.scoring.as_ref().filter(|_| event.games > 0) else {
        return Vec::new();
    };
    let mut notes = Vec::new();
    let mut add = |kind, text: String, remedy| notes.push(Note::new(kind, text, remedy));
    if scoring.seats > 1 {
        let seats = plan.settings.info().seat_names.into_iter().zip(&scoring.seat_returns);
        let seats: Vec<String> =
            seats.map(|(name, &mean)| format!("{} ({name})", amount(mean))).collect();
        add(
            NoteKind::FirstSeat,
            format!("The mean return by seat was {}.", seats.join(", ")),
            None,
        );
    }
    if let Some([low, high]) = scoring.clip {
        add(
            NoteKind::Scoring,
            format!("Each return was cut to the range from {low} to {high}."),
            None,
        );
    }
    if scoring.seats > event.standings.len() {
        add(NoteKind::Scoring, "Copies of the agents filled the other seats.".to_owned(), None);
    }
    let ranks: HashMap<&str, usize> =
        event.standings.iter().map(|row| (row.agent.as_str(), row.rank)).collect();
    let mut verdicts = event.matches.iter().filter_map(MatchReport::winner_and_loser);
    if let Some((winner, loser)) = verdicts.find(|(winner, loser)| ranks[winner] > ranks[loser]) {
        let text = format!(
            "The standings go by all of an agent's games, and a verdict by those that the two share. \
             So {loser} stands above {winner}, which does better when they meet."
        );
        add(NoteKind::Scoring, text, None);
    }
    let strangers =
        event.matches.iter().filter(|played| played.tally.games == 0 && !played.provisional);
    if let count @ 1.. = strangers.count() {
        let text = format!(
            "{} of agents shared no table, and cannot be compared.",
            counted(count as u64, "pair")
        );
        add(NoteKind::Unconnected, text, Some("A larger `budget` lets more of them meet."));
    }
    notes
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
    let line = clipped_at_word(&text.split_whitespace().collect::<Vec<_>>().join(" "), 400);
    if line.ends_with(['.', '?', '!', '…']) { line } else { line + "." }
}
