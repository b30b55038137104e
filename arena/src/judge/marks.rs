//! Marks by rule. Each rests on one student's games against the reference agents and on nothing
//! else, so nobody's mark changes when another hands in late.

use std::collections::HashSet;

use anyhow::Result;
use arena_stats::{Plan, elo, fewest_trials};

use super::class::Student;
use super::stopper::layout;
use super::{
    EventReport, Games, MatchReport, NoteKind, RuleMarks, StudentMarks, Tally, Verdict, tables,
};
use crate::base::text::{counted, grouped};
use crate::config::settings::{MarkRule, MarkTest, Score};
use crate::store::manifest::EventPlan;

/// A rule has too few games if luck often takes its points from an agent this far above it.
const CLEAR_LEAD: f64 = 0.2;
const CLEAR_MARGIN: f64 = 0.1;
const POWER: f64 = 0.8;
/// In deviations of a return. A clear lead is about twice this, and luck takes the other half.
const ALLOWANCE_FOR_BOUNDS: f64 = 1.0 / 3.0;

pub(super) fn marks(
    event: &EventPlan,
    report: &EventReport,
    games: &impl Games,
) -> Result<Vec<StudentMarks>> {
    let settings = &event.settings;
    if settings.marks.is_empty() {
        return Ok(Vec::new());
    }
    let own_tables = (settings.seat_count() > 2)
        .then(|| tables::judge(EventReport::default(), &without_classmates(event), games))
        .transpose()?;
    let report = own_tables.as_ref().unwrap_or(report);
    Ok(Student::all(event).iter().map(|student| of_student(event, report, student)).collect())
}

/// The event with only the tables that seat one student, each once.
fn without_classmates(event: &EventPlan) -> EventPlan {
    let is_student = |&&agent: &&usize| event.settings.is_student(&event.agents[agent].name);
    let (mut own, mut seen) = (event.clone(), HashSet::new());
    own.matches.retain(|one| {
        one.table.iter().filter(is_student).count() == 1 && seen.insert(one.table.clone())
    });
    own
}

/// One student's part of a report.
struct Results<'a> {
    report: &'a EventReport,
    student: &'a str,
    /// Against the reference agents, or against everybody if there are none.
    matches: Vec<&'a MatchReport>,
}

fn of_student(event: &EventPlan, report: &EventReport, student: &Student) -> StudentMarks {
    let (settings, name) = (&event.settings, student.name);
    let own = report.matches.iter().filter(|played| played.a == name || played.b == name);
    let is_of_reference = |played: &&MatchReport| {
        settings.is_reference(&played.a) || settings.is_reference(&played.b)
    };
    let has_references = own.clone().any(|played| is_of_reference(&played));
    let matches = own.filter(|played| !has_references || is_of_reference(played)).collect();
    let results = Results { report, student: name, matches };
    let by_rule = |rule: &MarkRule| {
        let (met, evidence) = match student.agent {
            Ok(_) => results.test(&rule.test),
            Err(_) => (false, "it did not play".to_owned()),
        };
        let (points, possible) = (if met { rule.points } else { 0.0 }, rule.points);
        RuleMarks { rule: rule.name.clone(), met, points, possible, evidence }
    };
    let rules: Vec<RuleMarks> = settings.marks.iter().map(by_rule).collect();
    let late = student.hand_in.is_some_and(|hand_in| hand_in.is_late);
    let mut remarks =
        student.agent.map_or_else(|reason| vec![reason.to_owned()], |_| results.remarks());
    remarks.extend(student.hand_in.map(|hand_in| hand_in.note.clone()).filter(|it| !it.is_empty()));
    remarks.extend(late.then(|| "handed in late".to_owned()));
    StudentMarks {
        agent: name.to_owned(),
        id: student.id().to_owned(),
        pseudonym: student.pseudonym.clone(),
        late,
        // Tenths don't add up exactly.
        points: (rules.iter().map(|rule| rule.points).sum::<f64>() * 1e6).round() / 1e6 + 0.0,
        rules,
        remark: remarks.join("; "),
    }
}

impl Results<'_> {
    /// Whether the test is met, and the evidence.
    fn test(&self, test: &MarkTest) -> (bool, String) {
        let against = |name: &String| self.report.match_between(self.student, name);
        let opponents: Vec<&MatchReport> = test.opponents().iter().filter_map(against).collect();
        let needed = if opponents.is_empty() { &self.matches } else { &opponents };
        let has_played = |played: &&MatchReport| played.tally.games > 0;
        let is_played = if opponents.is_empty() {
            needed.iter().any(has_played)
        } else {
            needed.iter().all(has_played)
        };
        if opponents.len() < test.opponents().len() || !is_played {
            return (false, "its games have not been played".to_owned());
        }
        match *test {
            MarkTest::Beats(_) => {
                let (met, evidence): (Vec<bool>, Vec<String>) =
                    opponents.iter().map(|played| self.beats(played)).unzip();
                (met.into_iter().all(|met| met), evidence.join("; "))
            }
            MarkTest::Score { least, .. } => {
                let tally: Tally = opponents.iter().map(|played| self.tally(played)).sum();
                let score = tally.score.unwrap_or(0.0);
                // 45% must count as 45%, however each was rounded.
                (
                    score >= least - 1e-9,
                    format!("{} in {}", percent(score), counted(tally.games, "game")),
                )
            }
            MarkTest::Forfeits(most) => {
                let forfeits = self.forfeits();
                (forfeits <= most, counted(forfeits, "forfeit"))
            }
        }
    }

    fn beats(&self, played: &MatchReport) -> (bool, String) {
        let is_a = played.a == self.student;
        let verdict = if is_a { played.verdict_alone } else { played.verdict_alone.reversed() };
        let tally = played.seen_by(self.student).tally;
        let p =
            if played.p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {:.3}", played.p) };
        let finding = match verdict {
            Verdict::A => format!("better ({p})"),
            Verdict::B => format!("worse ({p})"),
            Verdict::Undecided => format!("could be luck ({p})"),
            Verdict::Withheld => played.verdict_text.clone(),
        };
        let figure = match played.lead_of(self.student).and_then(|lead| lead.lead) {
            Some(lead) if self.report.scores_returns() => {
                format!("a lead of {}", super::notes::amount(lead))
            }
            _ => percent(tally.score.unwrap_or(0.0)),
        };
        let (games, opponent) =
            (counted(tally.games, "game"), if is_a { &played.b } else { &played.a });
        (verdict == Verdict::A, format!("{figure} in {games} against {opponent}: {finding}"))
    }

    /// The games that a retirement of this student left unplayed. They count as forfeited.
    fn unplayed(&self, played: &MatchReport) -> u64 {
        let own = played.retired.as_ref().filter(|retired| retired.agents == [self.student]);
        own.map_or(0, |retired| retired.unplayed_games)
    }

    fn tally(&self, played: &MatchReport) -> Tally {
        let Tally { wins, draws, losses, .. } = played.seen_by(self.student).tally;
        Tally::new(wins, draws, losses + self.unplayed(played))
    }

    fn own_forfeits(&self) -> impl Iterator<Item = &super::Forfeits> {
        // With other than two seats, one forfeit stands in several matches.
        let is_by_table = self.report.scoring.as_ref().is_some_and(|scoring| scoring.seats != 2);
        let tables = self.report.tables.iter().filter(move |_| is_by_table).map(|it| &it.forfeits);
        let matches = self.matches.iter().filter(move |_| !is_by_table).map(|it| &it.forfeits);
        tables.chain(matches).flatten().filter(|group| group.agent == self.student)
    }

    fn forfeits(&self) -> u64 {
        let unplayed: u64 = self.matches.iter().map(|played| self.unplayed(played)).sum();
        unplayed + self.own_forfeits().map(|group| group.games).sum::<u64>()
    }

    fn remarks(&self) -> Vec<String> {
        let forfeits = self.own_forfeits().next().map(|first| {
            format!(
                "forfeited {} ({}): {}",
                counted(self.forfeits(), "game"),
                first.kind.name(),
                first.reason
            )
        });
        let has = |kind| self.matches.iter().any(|played| played.note(kind).is_some());
        let cautions = [
            (NoteKind::Unfinished, "provisional: not all its games have been played"),
            (
                NoteKind::IdenticalGames,
                "a match only repeated two games, which cannot show a winner",
            ),
        ];
        let cautions = cautions.into_iter().filter(|(kind, _)| has(*kind) && forfeits.is_none());
        let cautions: Vec<String> = cautions.map(|(_, text)| text.to_owned()).collect();
        forfeits.into_iter().chain(cautions).collect()
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A warning for each rule that the planned games are too few for.
pub(super) fn warnings(event: &EventPlan) -> Vec<String> {
    let (settings, alpha) = (&event.settings, event.settings.alpha);
    let Some(games) = settings.games_per_match else { return Vec::new() };
    let trial =
        settings.games_per_trial(settings.seat_count()).saturating_mul(layout(event).repeat.max(1));
    let games = games.min(event.book_size.unwrap_or(u64::MAX).saturating_mul(trial));
    let for_returns = trials_for_returns(event).unwrap_or(0).saturating_mul(trial);
    let warning = |rule: &MarkRule| {
        let (needed, why) = match &rule.test {
            MarkTest::Beats(_) if games < for_returns => {
                let why = "the test must allow for the game's highest and lowest return, so even \
                           a clear lead often misses it";
                (for_returns, why.to_owned())
            }
            MarkTest::Beats(_) => {
                let plan =
                    Plan { elo: elo::lead(0.5 + CLEAR_LEAD)?, draw_rate: 0.0, alpha, power: POWER };
                let least = fewest_trials(alpha).saturating_mul(trial);
                let why = match games < least {
                    true => "no agent can meet it, even if it wins them all".to_owned(),
                    false => format!(
                        "even an agent that scores {:.0}% often misses it",
                        50.0 + 100.0 * CLEAR_LEAD
                    ),
                };
                (plan.games()?.max(least), why)
            }
            MarkTest::Score { least, against } => {
                // Two standard errors of the score must lie within the margin.
                let needed = 4.0 * (least * (1.0 - least)).max(0.05) / CLEAR_MARGIN.powi(2);
                let why = format!(
                    "luck alone can move a score by over {:.0} points",
                    100.0 * CLEAR_MARGIN
                );
                ((needed / against.len() as f64).round() as u64, why)
            }
            MarkTest::Forfeits(_) => return None,
        };
        let remedy = if Some(games) == settings.games_per_match {
            "Set `games_per_match` to"
        } else {
            "Use a book that gives"
        };
        (games < needed).then(|| {
            format!(
                "{}: {} are too few for the rule `{}`: {why}. {remedy} at least {}",
                settings.name,
                counted(games, "game"),
                rule.name,
                grouped(needed.next_multiple_of(trial.max(2)))
            )
        })
    };
    settings.marks.iter().filter_map(warning).collect()
}

/// The trials of each table in which the test's allowance for the bounds gets small enough.
fn trials_for_returns(event: &EventPlan) -> Option<u64> {
    let settings = &event.settings;
    let [low, high] = settings.return_range().filter(|_| settings.score() == Score::Returns)?;
    let deviation = Some(settings.info().deviation).filter(|&deviation| deviation > 0.0)?;
    let trials = (high - low) * (2.0 / settings.alpha).ln() / (ALLOWANCE_FOR_BOUNDS * deviation);
    // A student meets a reference agent at each table that other references can fill.
    let references = event.agents.iter().filter(|it| !settings.is_student(&it.name)).count();
    let others = (1..settings.seat_count().saturating_sub(1)).filter(|_| event.book_size.is_none());
    let tables: f64 = others.map(|at| references.saturating_sub(at) as f64 / at as f64).product();
    Some((trials / tables.max(1.0)).ceil() as u64)
}
