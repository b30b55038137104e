//! One private page for each student: marks, results from their side, errors, log and lost games.
//! It holds nothing of a classmate's that the class's page does not.

mod games;
mod log;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use askama::Template;

use super::drawing::Drawing;
use super::{STYLES, Viewer, finished, privacy, words};
use crate::base::stamp;
use crate::base::text;
use crate::config::settings::HandIn;
use crate::judge::{
    EventReport, Lead, MatchReport, Report, Seen, Standing, Student, StudentMarks, Verdict, advice,
};
use crate::report::replay::Rulebooks;
use crate::report::tables::cells;
use crate::report::tables::units::Units;
use crate::store::Store;
use crate::store::manifest::{EventPlan, Manifest};
use games::Slip;

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    title: &'a str,
    facts: String,
    sections: Vec<Section<'a>>,
    log: String,
    viewer: Viewer,
}

/// A student's part in one event.
struct Section<'a> {
    plan: &'a EventPlan,
    event: &'a EventReport,
    units: Units,
    pseudonym: Option<String>,
    hand_in: Option<&'a HandIn>,
    marks: Option<&'a StudentMarks>,
    /// Why it did not play, and what to do.
    refusal: Option<(&'a str, Option<&'static str>)>,
    standing: Option<&'a Standing>,
    results: Vec<Meeting<'a>>,
    slips: Vec<Slip>,
}

/// A match from the student's side.
struct Meeting<'a> {
    opponent: &'a str,
    seen: Seen,
    lead: Option<Lead>,
    verdict: String,
}

impl<'a> Meeting<'a> {
    fn of(played: &'a MatchReport, name: &str) -> Option<Self> {
        let opponent =
            [(&played.a, &played.b), (&played.b, &played.a)].into_iter().find(|it| it.0 == name)?.1;
        let seen = played.seen_by(name);
        let verdict = match seen.verdict {
            Verdict::A => "you are better".to_owned(),
            Verdict::B => "you are worse".to_owned(),
            Verdict::Undecided | Verdict::Withheld => played.verdict_text.clone(),
        };
        (seen.tally.games > 0).then(|| Self { opponent, seen, lead: played.lead_of(name), verdict })
    }
}

/// Hands `keep` each page with its file's name. Results without a class get one for every agent.
pub fn render(
    store: &Store,
    manifest: &Manifest,
    report: &Report,
    rulebooks: &mut Rulebooks,
    mut keep: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let (public_plan, public_report) = privacy::with_pseudonyms(store, manifest, report)?;
    let mut file_names = HashSet::new();
    for parts in students(manifest) {
        let (name, id) = (parts[0].1.name, parts[0].1.id());
        let (mut sections, mut viewer) = (Vec::new(), Viewer::default());
        for (index, student) in &parts {
            let (plan, event) = (&public_plan.events[*index], &public_report.events[*index]);
            let mut section = Section::new(plan, event, student);
            section.marks = report.events[*index]
                .marks
                .iter()
                .find(|it| it.agent == name && it.id == student.id());
            if let Some(standing) = section.standing {
                section.slips =
                    games::add(store, plan, event, &standing.agent, rulebooks, &mut viewer.games)?;
                viewer.drawings.push(Drawing::of(&plan.settings.game));
            }
            sections.push(section);
        }
        let plays = sections.iter().any(|section| section.refusal.is_none());
        let log = if plays { log::excerpt(store.dir(), manifest, name) } else { String::new() };
        let number = (id != name).then_some(id);
        let facts = [
            Some("Private feedback"),
            number,
            Some(&manifest.name),
            Some(stamp::day(&manifest.started)),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let html = finished(&FeedbackPage { title: name, facts, sections, log, viewer })?;
        let stem = file_stem(name, id);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        // Some file systems ignore the letters' case.
        let mut stems = [stem.clone()].into_iter().chain(numbered);
        let stem = stems.find(|stem| file_names.insert(stem.to_lowercase())).unwrap_or_default();
        keep(&format!("{stem}.html"), &html)?;
    }
    Ok(())
}

/// For each student: the events that they are in.
fn students(manifest: &Manifest) -> Vec<Vec<(usize, Student<'_>)>> {
    let has_class = manifest.events.iter().any(|event| !Student::all(event).is_empty());
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    for (index, event) in manifest.events.iter().enumerate() {
        for student in if has_class { Student::all(event) } else { Student::everybody(event) } {
            let place = *places.entry((student.name, student.id())).or_insert(all.len());
            all.resize_with(all.len().max(place + 1), Vec::new);
            all[place].push((index, student));
        }
    }
    all
}

fn file_stem(name: &str, id: &str) -> String {
    let whole = if name.contains(id) { name.to_owned() } else { format!("{name}_{id}") };
    let is_safe = |c: char| c.is_alphanumeric() || " -_.,()#=+'".contains(c);
    let mut stem: String = whole.chars().map(|c| if is_safe(c) { c } else { '_' }).collect();
    while stem.len() > 200 {
        stem.pop();
    }
    if stem.starts_with(['.', '-']) || Path::new(&stem).file_name().is_none() {
        format!("_{stem}")
    } else {
        stem
    }
}

impl<'a> Section<'a> {
    /// `plan` and `event` are as the class sees them.
    fn new(plan: &'a EventPlan, event: &'a EventReport, student: &Student<'a>) -> Self {
        let name = student.pseudonym.as_deref().unwrap_or(student.name);
        let standing =
            event.standings.iter().find(|row| row.agent == name && student.agent.is_ok());
        let matches = event.matches.iter().filter(|_| standing.is_some());
        let mut results: Vec<Meeting> =
            matches.filter_map(|played| Meeting::of(played, name)).collect();
        let rank = |agent: &str| event.standings.iter().position(|row| row.agent == agent);
        results
            .sort_by_cached_key(|row| (plan.settings.is_student(row.opponent), rank(row.opponent)));
        let output = student.hand_in.map_or("", |hand_in| &hand_in.output);
        let with_advice = |reason: &'a str| (reason, advice(None, &format!("{reason}\n{output}")));
        Self {
            plan,
            event,
            units: Units::of(event),
            pseudonym: student.pseudonym.clone(),
            hand_in: student.hand_in,
            marks: None,
            refusal: student.agent.err().map(with_advice),
            standing,
            results,
            slips: Vec::new(),
        }
    }

    fn headline(&self) -> Option<String> {
        words::place(self.event, self.standing?)
    }

    fn possible_points(&self) -> f64 {
        (self.plan.settings.marks.iter().map(|rule| rule.points).sum::<f64>() * 1e6).round() / 1e6
    }
}
