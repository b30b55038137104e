//! What a league's result means, and how sure it is.

use crate::base::text::counted;
use crate::config::settings::{Schedule, Seeding};
use crate::judge::{EventReport, Note, NoteKind};
use crate::store::manifest::EventPlan;

pub(in crate::judge) fn notes(plan: &EventPlan, event: &EventReport) -> Vec<Note> {
    let note = |text: String, remedy| Note::new(NoteKind::Schedule, text, remedy);
    if plan.has_rounds_left() {
        let text = match &plan.settings.league.seeding {
            Seeding::Event(name) if plan.matches.is_empty() => {
                format!("Provisional: it takes its seeds from {name}, which has not ended.")
            }
            _ => "Provisional: not all the rounds have been played.".to_owned(),
        };
        return vec![Note::new(NoteKind::Unfinished, text, Some("Run again to finish."))];
    }
    let mut notes = Vec::new();
    let rounds = event.bracket.as_ref().map_or(0, |bracket| bracket.rounds.len());
    if plan.settings.schedule == Schedule::Swiss && rounds < plan.rounds() {
        let rounds = counted(rounds as u64, "round");
        let text = format!("It ended after {rounds}, as some agents would have had to meet again.");
        notes.push(note(text, Some("For all to meet all, use `schedule: round-robin`.")));
    }
    if let Some((champion, row)) = event.champion.as_ref().zip(event.standings.first()) {
        notes.push(match row.rank_worst {
            1 => note(format!("{champion} is the champion, and is shown to be the best."), None),
            worst => note(
                format!(
                    "{champion} is the champion by the rules, which is no verdict: its true place \
                     may be anywhere from 1 to {worst}."
                ),
                Some("To find the best agent, use `schedule: adaptive` with `top: 1`."),
            ),
        });
    }
    if plan.settings.schedule == Schedule::Adaptive && event.standings.len() > 1 {
        notes.push(of_adaptive_play(plan, event));
    }
    notes
}

fn of_adaptive_play(plan: &EventPlan, event: &EventReport) -> Note {
    let limit = plan.league.as_ref().and_then(|league| league.limit);
    let is_spent = limit.is_some_and(|limit| plan.planned_games() + plan.games_per_step() > limit);
    let (cause, remedy) = match is_spent {
        true => ("The budget is spent", "Raise `budget` and run again, which keeps these games."),
        false if plan.book_size.is_some() => (
            "No match that could tell more may go on",
            "Use a larger book, or raise `games_per_match`.",
        ),
        false => (
            "No match that could tell more may go on",
            "Raise `games_per_match`, or vary games that repeat with `openings`.",
        ),
    };
    let rows = || event.standings.iter();
    let (text, is_settled) = match plan.settings.league.top.map(|top| top.min(rows().len())) {
        None => match rows().filter(|row| row.rank_best < row.rank_worst).count() {
            0 => ("Every place is settled.".to_owned(), true),
            open => (format!("{cause}, and {open} places are still open."), false),
        },
        Some(top) => {
            let best =
                if top == 1 { "the best".to_owned() } else { format!("among the best {top}") };
            match rows().filter(|row| row.rank_best <= top).count() {
                rivals if rivals > top => (
                    format!(
                        "{cause}, and {rivals} agents may be {best}. Their order goes by rating."
                    ),
                    false,
                ),
                _ if top == 1 => {
                    (format!("{} is shown to be the best.", event.standings[0].agent), true)
                }
                _ => (
                    format!("The first {top} are shown to be the best {top}, in some order."),
                    true,
                ),
            }
        }
    };
    Note::new(NoteKind::Schedule, text, (!is_settled).then_some(remedy))
}
