//! Wording that only the page needs. What it shares with the tables is in [`cells`].

use crate::base::text::{clipped_at_word, counted, grouped};
use crate::config::settings::Params;
use crate::judge::{
    AgainstRandom, EventReport, Note, NoteKind, Standing, Tally, TrialUnit, Trials, Verdict,
};
use crate::report::tables::cells;
use crate::report::tables::units::Units;
use crate::store::manifest::EventPlan;

/// `1,200 – 30 – 50`, for games won, drawn and lost.
pub fn record(tally: &Tally) -> String {
    [tally.wins, tally.draws, tally.losses].map(grouped).join(" – ")
}

pub fn seconds(seconds: Option<f64>) -> String {
    seconds.map_or_else(|| cells::NOTHING.to_owned(), cells::seconds)
}

/// A difference of two scores or returns: `+4.2`.
pub fn difference(units: Units, difference: f64) -> String {
    units.lead(Some(difference)).replace('%', "")
}

pub fn params(params: &Params, limit: usize) -> String {
    let settings: Vec<String> =
        params.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    clipped_at_word(&settings.join(", "), limit)
}

/// `70 pairs won, 20 tied, 10 lost`.
pub fn trials(trials: &Trials) -> String {
    let [tied, lost] = [trials.tied, trials.lost].map(grouped);
    format!("{} won, {tied} tied, {lost} lost", counted(trials.won, unit(trials)))
}

/// `100 deals`.
pub fn trial_count(trials: &Trials) -> String {
    counted(trials.won + trials.tied + trials.lost, unit(trials))
}

fn unit(trials: &Trials) -> &'static str {
    match trials.unit {
        TrialUnit::Pair => "pair",
        TrialUnit::Game => "game",
        TrialUnit::Opening => "opening",
        TrialUnit::Deal => "deal",
    }
}

/// A verdict in a row that already names the agent.
pub fn against_random(row: &AgainstRandom) -> String {
    let caution = if row.provisional { " (provisional)" } else { "" };
    match row.verdict {
        Verdict::A => format!("better{caution}"),
        Verdict::B => format!("worse{caution}"),
        Verdict::Undecided | Verdict::Withheld => row.verdict_text.clone(),
    }
}

/// Whether a note casts doubt on the results, and does not just help to read them.
pub fn is_warning(note: &Note) -> bool {
    use NoteKind::{Assumed, Bounds, Cycle, FirstSeat, Methods, Scoring, Sprt, Undecided};
    note.kind != NoteKind::Schedule
        && !matches!(
            note.kind,
            Assumed | Bounds | Cycle | FirstSeat | Methods | Scoring | Sprt | Undecided
        )
}

/// The game's title for an event that is only named after it.
pub fn heading(plan: &EventPlan) -> String {
    let (name, game) = (&plan.settings.name, &plan.settings.game);
    match name.split_once(':') {
        _ if *name != game.brief() => name.clone(),
        Some((_, options)) => format!("{} ({})", game.facts().title, options.replace(',', ", ")),
        None => game.facts().title.to_owned(),
    }
}

/// The heading of the event that the report calls `name`.
pub fn heading_of(events: &[EventPlan], name: &str) -> String {
    let plan = events.iter().find(|plan| plan.settings.name == name);
    plan.map_or_else(|| name.to_owned(), heading)
}

/// `Place 3 of 40, with a score of 61.2% in 780 games.`
pub fn place(event: &EventReport, row: &Standing) -> Option<String> {
    let units = Units::of(event);
    let figure = match units.by_returns {
        true => format!("a mean return of {}", units.amount(row.mean_return)),
        false => format!("a score of {}", cells::score(row.tally.score)),
    };
    let caution = if event.provisional { " These results are provisional." } else { "" };
    let (rank, field) = (cells::rank(event, row), event.standings.len());
    let place = rank
        .strip_prefix('=')
        .map_or_else(|| format!("Place {rank}"), |it| format!("Shared place {it}"));
    let games = counted(row.tally.games, "game");
    (row.tally.games > 0).then(|| format!("{place} of {field}, with {figure} in {games}.{caution}"))
}

/// Why an agent was skipped, as a sentence to its author.
pub fn refusal(reason: &str) -> String {
    format!("It {}.", reason.trim_end_matches('.'))
}
