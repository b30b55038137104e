//! The answer to the question that an event asks: what a change gained, which method is better, or
//! who won. The terminal and the page both open with it.

use super::cells;
use super::grid::Tone;
use super::units::Units;
use crate::base::text::{counted, listed, printable};
use crate::config::settings::SprtModel;
use crate::judge::{
    EventReport, Hypothesis, MatchReport, Method, MethodComparison, NoteKind, Progression,
    Standing, StopKind, Verdict,
};

/// Stands on both sides of an agent's name. No printable text holds it.
const MARK: char = '\u{1}';
/// More agents than this are counted.
const MAX_NAMED: usize = 4;

pub struct Answer {
    /// Sentences, with the agents' names marked.
    text: String,
    /// For a summary: who leads, and how sure that is.
    pub leader: String,
    pub certainty: String,
    pub(super) tone: Tone,
}

impl Answer {
    /// `None` if there is nothing to compare yet.
    pub fn of(event: &EventReport) -> Option<Self> {
        let mut answer = match &event.matches[..] {
            _ if event.games == 0 || event.standings.len() < 2 => return None,
            _ if event.bracket.is_some() => return Some(of_bracket(event)),
            [only] if only.sprt.is_some() => return Some(of_sprt(only)),
            _ if event.stop == StopKind::Sprt => return Some(of_sprts(event)),
            _ if compares_methods(event) => of_methods(event)?,
            [only] => of_match(event, only),
            _ if event.gauntlet => of_gauntlet(event),
            _ => of_league(event),
        };
        answer.text.extend(of_checkpoints(event).filter(|_| event.matches.len() > 1));
        if event.provisional {
            answer.text += " These results are provisional.";
            answer.certainty += " (provisional)";
            answer.tone = Tone::Caution;
        }
        Some(answer)
    }

    pub fn text(&self) -> String {
        self.text.replace(MARK, "")
    }

    /// The text in pieces. Every second one is an agent's name.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        self.text.split(MARK)
    }

    /// For a style sheet.
    pub fn mood(&self) -> &'static str {
        ["plain", "good", "bad", "caution"][self.tone as usize]
    }

    fn new(text: String, leader: &str, certainty: impl Into<String>, tone: Tone) -> Self {
        Self { text, leader: leader.replace(MARK, ""), certainty: certainty.into(), tone }
    }
}

/// Whether the event is about methods, of which its agents are only samples.
pub fn compares_methods(event: &EventReport) -> bool {
    !event.method_comparisons.is_empty()
}

fn named(agent: &str) -> String {
    format!("{MARK}{}{MARK}", printable(agent))
}

fn all_named<'a>(agents: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<String> = agents.into_iter().map(named).collect();
    if names.len() > MAX_NAMED { counted(names.len() as u64, "agent") } else { listed(&names) }
}

/// `+225 Elo (+180 to +270), a score of 78.5% in 200 games`, from `agent`'s side.
fn lead(event: Option<&EventReport>, played: &MatchReport, agent: &str) -> String {
    let (seen, games) = (played.seen_by(agent), counted(played.tally.games, "game"));
    if let Some((lead, units)) = played.lead_of(agent).zip(event.map(Units::of)) {
        let (figure, range) = (units.lead(lead.lead), units.lead_range(&lead));
        return format!("{figure} in {} (range {range}) over {games}", units.measure());
    }
    let (rating, score) = (cells::Rating::of_match(played, agent), cells::score(seen.tally.score));
    match played.strength.elo {
        Some(_) => {
            format!("{} Elo (range {}), scoring {score} in {games}", rating.text(), rating.range())
        }
        None => {
            format!("{score} (range {}) in {games}", cells::percent_range(seen.low, seen.high))
        }
    }
}

fn of_sprt(played: &MatchReport) -> Answer {
    let (new, old, figures) = (named(&played.a), named(&played.b), lead(None, played, &played.a));
    let test = played.sprt.as_ref().map(|sprt| (sprt.result, sprt.settings));
    let (result, [elo0, elo1]) =
        test.map_or((None, [0.0; 2]), |(result, test)| (result, [test.elo0, test.elo1]));
    let is_logistic = test.is_some_and(|(_, test)| test.model == SprtModel::Logistic);
    let unit = if is_logistic { "Elo" } else { "normalized Elo" };
    let (certainty, finding, tone) = match result {
        Some(result) if played.note(NoteKind::Sprt).is_none() => (
            "SPRT unsound",
            format!("The SPRT of {new} against {old} accepts {result:?}, but cannot be trusted"),
            Tone::Caution,
        ),
        Some(Hypothesis::H1) => (
            "SPRT passed",
            format!("SPRT passed: {new} gains more than {elo0} {unit} on {old} (H1 accepted)"),
            Tone::Good,
        ),
        Some(Hypothesis::H0) => (
            "SPRT failed",
            format!("SPRT failed: {new} gains less than {elo1} {unit} on {old} (H0 accepted)"),
            Tone::Bad,
        ),
        None if played.provisional => (
            "SPRT unfinished",
            format!("The SPRT of {new} against {old} has no result yet"),
            Tone::Plain,
        ),
        None => {
            let why = if played.retired.is_some() {
                "ended with a retirement"
            } else {
                "ran out of games"
            };
            let text = format!("SPRT inconclusive: the test of {new} against {old} {why}");
            ("SPRT inconclusive", text, Tone::Caution)
        }
    };
    let leader = if tone == Tone::Good { &played.a } else { cells::NOTHING };
    Answer::new(format!("{finding}. It measured {figures}."), leader, certainty, tone)
}

fn of_sprts(event: &EventReport) -> Answer {
    let count = |wanted: Option<Hypothesis>| {
        let results = event.matches.iter().map(|played| {
            played.sprt.as_ref()?.result.filter(|_| played.note(NoteKind::Sprt).is_some())
        });
        results.filter(|result| *result == wanted).count()
    };
    let [passed, failed, open] = [Some(Hypothesis::H1), Some(Hypothesis::H0), None].map(count);
    let all = counted(event.matches.len() as u64, "SPRT");
    let text = format!("Of {all}, {passed} passed, {failed} failed and {open} gave no result.");
    Answer::new(text, cells::NOTHING, format!("{passed} of {all} passed"), Tone::Plain)
}

/// The best method against the next, or a lone one against the agent that measured it.
fn of_methods(event: &EventReport) -> Option<Answer> {
    let mut methods: Vec<&Method> = event.methods.iter().filter(|it| it.low.is_some()).collect();
    methods.sort_by(|one, other| other.score.unwrap_or(0.0).total_cmp(&one.score.unwrap_or(0.0)));
    let best = methods.first()?;
    let rival = methods.get(1).map(|next| &next.name).or(best.against.as_ref())?;
    let between = |other: &str| {
        event.method_comparisons.iter().find_map(|it| {
            match (it.a == best.name, it.b == best.name) {
                (true, _) if it.b == other => Some(it.clone()),
                (_, true) if it.a == other => Some(MethodComparison {
                    difference: -it.difference,
                    low: -it.high,
                    high: -it.low,
                    verdict: it.verdict.reversed(),
                    ..it.clone()
                }),
                _ => None,
            }
        })
    };
    let (compared, units, name) = (between(rival)?, Units::of(event), &best.name);
    let beats_all = methods[1..]
        .iter()
        .all(|other| between(&other.name).is_some_and(|it| it.verdict == Verdict::A));
    let (finding, certainty, tone) = match compared.verdict {
        Verdict::A if methods.len() > 2 && beats_all => {
            (format!("{name} is the best method, ahead of {rival}"), "best method", Tone::Good)
        }
        Verdict::A => (format!("{name} is better than {rival}"), "better method", Tone::Good),
        Verdict::B => (format!("{name} is worse than {rival}"), "worse", Tone::Bad),
        Verdict::Withheld => {
            (format!("No verdict on {name} against {rival}"), "no verdict", Tone::Caution)
        }
        Verdict::Undecided => {
            (format!("{name} is not shown to be better than {rival}"), "could be luck", Tone::Plain)
        }
    };
    let text = format!(
        "{finding}: {} in {} (range {}) across {}.",
        units.lead(Some(compared.difference)),
        units.measure(),
        units.leads(compared.low, compared.high),
        counted(best.copies.len() as u64, "training run"),
    );
    Some(Answer::new(printable(&text), name, certainty, tone))
}

fn of_match(event: &EventReport, played: &MatchReport) -> Answer {
    let merit = played.lead.map_or(played.tally.score.map(|score| score - 0.5), |lead| lead.lead);
    let [ahead, behind] = match merit {
        Some(merit) if merit < 0.0 => [&played.b, &played.a],
        _ => [&played.a, &played.b],
    };
    let (one, other, figures) = (named(ahead), named(behind), lead(Some(event), played, ahead));
    match played.verdict {
        Verdict::A | Verdict::B => {
            let text = format!("{one} is better than {other}: {figures}.");
            Answer::new(text, ahead, format!("better than {behind}"), Tone::Good)
        }
        _ if merit == Some(0.0) => {
            let both = format!("{one} and {other}");
            Answer::new(format!("{both} are level: {figures}."), &both, "level", Tone::Plain)
        }
        Verdict::Undecided => {
            let text = format!("{one} leads {other}, but that could be luck: {figures}.");
            Answer::new(text, ahead, "could be luck", Tone::Plain)
        }
        Verdict::Withheld => {
            let why = played.verdict_text.trim_start_matches("withheld: ");
            let text = format!("{one} leads {other}, but there is no verdict ({why}): {figures}.");
            Answer::new(text, ahead, "no verdict", Tone::Caution)
        }
    }
}

/// The rules name the winner of a knockout or a Swiss, whatever the statistics say.
fn of_bracket(event: &EventReport) -> Answer {
    let Some(champion) = &event.champion else {
        let text = "The rounds are not over, so there is no champion yet.".to_owned();
        return Answer::new(text, cells::NOTHING, "unfinished", Tone::Plain);
    };
    let is_shown = event.standings.iter().any(|row| row.agent == *champion && row.rank_worst == 1);
    let (finding, certainty, tone) = match is_shown {
        true => ("and is shown to be the best", "champion, and best", Tone::Good),
        false => ("but is not shown to be the best", "champion, may be luck", Tone::Plain),
    };
    Answer::new(
        format!("{} is the champion, {finding}.", named(champion)),
        champion,
        certainty,
        tone,
    )
}

fn of_gauntlet(event: &EventReport) -> Answer {
    let Some(first) = event.matches.first() else { return of_league(event) };
    let with = |verdicts: &[Verdict]| -> Vec<&str> {
        let matches = event.matches.iter().filter(|it| verdicts.contains(&it.verdict));
        matches.map(|played| played.b.as_str()).collect()
    };
    let (beaten, stronger) = (with(&[Verdict::A]), with(&[Verdict::B]));
    let certainty = format!("better than {} of {}", beaten.len(), event.matches.len());
    let tone = if beaten.len() == event.matches.len() { Tone::Good } else { Tone::Plain };
    let parts = [
        ("better than", beaten),
        ("worse than", stronger),
        ("not told apart from", with(&[Verdict::Undecided, Verdict::Withheld])),
    ];
    let parts = parts.into_iter().filter(|(_, agents)| !agents.is_empty());
    let parts: Vec<String> =
        parts.map(|(words, agents)| format!("{words} {}", all_named(agents))).collect();
    let text = format!("{} is {}.", named(&first.a), parts.join(", and "));
    match &event.standings[0].agent {
        best if *best == first.a => Answer::new(text, best, certainty, tone),
        _ => Answer { text, ..of_league(event) },
    }
}

fn of_league(event: &EventReport) -> Answer {
    let [best, next] = [&event.standings[0], &event.standings[1]];
    let figure = |row: &Standing| match event.scores_returns() {
        true => format!("a mean return of {}", Units::of(event).amount(row.mean_return)),
        false => format!("a score of {}", cells::score(row.tally.score)),
    };
    let level = event.standings.iter().take_while(|row| cells::are_level(event, best, row));
    if level.clone().count() > 1 {
        let names = all_named(level.map(|row| row.agent.as_str()));
        let text = format!("{names} are level at the top, with {}.", figure(best));
        return Answer::new(text, &names, "level", Tone::Plain);
    }
    let (first, second, figure) = (named(&best.agent), named(&next.agent), figure(best));
    if best.rank_worst == 1 && best.ahead_of_next != Some(true) {
        let text = format!(
            "{first} comes first with {figure}, and all its games together show that it is the best."
        );
        return Answer::new(text, &best.agent, "best of the field", Tone::Good);
    }
    if best.ahead_of_next == Some(true) {
        let text =
            format!("{first} comes first with {figure}, and is shown to be better than {second}.");
        return Answer::new(text, &best.agent, format!("better than {}", next.agent), Tone::Good);
    }
    let text =
        format!("{first} comes first with {figure}, but its lead over {second} could be luck.");
    Answer::new(text, &best.agent, format!("too close to {}", next.agent), Tone::Plain)
}

/// Whether training helped: each run's last checkpoint against its first. In a large field they
/// need not have met, so their places count too.
fn of_checkpoints(event: &EventReport) -> Option<String> {
    let row = |name: &str| event.standings.iter().find(|row| row.agent == name);
    let is_better = |one: &str, other: &str| {
        event.match_between(one, other).is_some_and(|it| it.seen_by(one).verdict == Verdict::A)
            || row(one).zip(row(other)).is_some_and(|(one, other)| one.rank_worst < other.rank_best)
    };
    let runs: Vec<_> = event.progressions.iter().filter_map(last_and_first).collect();
    match runs[..] {
        [] => None,
        [(last, first)] => {
            let finding = match (is_better(last, first), is_better(first, last)) {
                (true, false) => "is better",
                (false, true) => "is worse",
                _ => "is not shown to be better",
            };
            let (last, first) = (named(last), named(first));
            Some(format!(" The last checkpoint, {last}, {finding} than the first, {first}."))
        }
        _ => Some(format!(
            " The last checkpoint is shown to be better than the first in {} of {} runs.",
            runs.iter().filter(|(last, first)| is_better(last, first)).count(),
            runs.len()
        )),
    }
}

fn last_and_first(run: &Progression) -> Option<(&str, &str)> {
    Some((&run.points.last()?.agent, &run.points.first()?.agent))
}
