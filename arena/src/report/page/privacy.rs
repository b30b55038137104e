//! What a page that is handed round may show of students. An error may quote its author's code, so
//! only that it happened is told. Marks are never shown.

use std::borrow::Cow;

use anyhow::Result;

use crate::config::settings::{Opponent, Params, Program, Schedule};
use crate::judge::{Report, Student};
use crate::report::replay::Played;
use crate::store::Store;
use crate::store::manifest::{EventPlan, Manifest};

const NOT_ENTERED: &str = "it could not be built or started. Its author's feedback says why";

/// The plan and the report, with pseudonyms where an event asks for them.
pub fn with_pseudonyms<'a>(
    store: &Store,
    manifest: &'a Manifest,
    report: &'a Report,
) -> Result<(Cow<'a, Manifest>, Cow<'a, Report>)> {
    let manifest = public_plan(manifest);
    let report = match &manifest {
        Cow::Borrowed(_) => Cow::Borrowed(report),
        // Names stand in many sentences of a report, so it is made anew.
        Cow::Owned(renamed) => Cow::Owned(Report::build(store, renamed)?),
    };
    Ok((manifest, report))
}

/// The plan alone, likewise.
pub fn public_plan(manifest: &Manifest) -> Cow<'_, Manifest> {
    if !manifest.events.iter().any(|event| event.settings.page.pseudonyms) {
        return Cow::Borrowed(manifest);
    }
    Cow::Owned(Manifest {
        events: manifest.events.iter().map(renamed).collect(),
        ..manifest.clone()
    })
}

fn renamed(event: &EventPlan) -> EventPlan {
    let mut public = event.clone();
    for student in Student::all(event) {
        let Some(pseudonym) = &student.pseudonym else { continue };
        let plan = &mut public;
        let skipped = plan.skipped.iter_mut().map(|one| &mut one.name);
        let mut names: Vec<&mut String> = skipped.collect();
        names.extend(plan.settings.hand_ins.iter_mut().map(|one| &mut one.name));
        for (index, agent) in plan.agents.iter_mut().enumerate() {
            if student.agent == Ok(index) {
                // A file is often named after its author, and the hash gives the pseudonym.
                (agent.settings.program, agent.hash) =
                    (Program::Plugin("hand-in".into()), String::new());
                (agent.settings.params, agent.settings.method) = (Params::new(), None);
                names.push(&mut agent.name);
            }
            names.extend(agent.training.as_mut().map(|training| &mut training.measured_against));
            if let Some(Opponent::Agent(name)) =
                agent.settings.train.as_mut().map(|it| &mut it.against)
            {
                names.push(name);
            }
        }
        names
            .into_iter()
            .filter(|name| *name == student.name)
            .for_each(|name| name.clone_from(pseudonym));
    }
    if event.settings.page.pseudonyms {
        reorder(&mut public);
    }
    public
}

/// The file's order is the alphabet's, which would give the students away.
fn reorder(event: &mut EventPlan) {
    let settings = &event.settings;
    let mut order: Vec<usize> = (0..event.agents.len()).collect();
    let fixed = usize::from(settings.schedule == Schedule::Gauntlet).min(order.len());
    order[fixed..].sort_by_cached_key(|&agent| {
        let name = &event.agents[agent].name;
        settings.is_student(name).then(|| name.clone())
    });
    let place = |agent: usize| order.iter().position(|&old| old == agent).unwrap_or(agent);
    event.agents = order.iter().map(|&agent| event.agents[agent].clone()).collect();
    event.baseline = event.baseline.map(place);
    if let Some(league) = &mut event.league {
        league.entries = order.iter().map(|&agent| league.entries[agent].clone()).collect();
    }
    for pairing in &mut event.matches {
        (pairing.a, pairing.b) = (place(pairing.a), place(pairing.b));
        pairing.table.iter_mut().for_each(|agent| *agent = place(*agent));
        // The record of a game from outside says which of the two is `a`.
        if pairing.a > pairing.b && settings.outside.is_none() {
            (pairing.a, pairing.b, pairing.plan.a_leads) =
                (pairing.b, pairing.a, !pairing.plan.a_leads);
        }
    }
    if !settings.has_tables() {
        event.matches.sort_by_key(|pairing| (pairing.a.min(pairing.b), pairing.a.max(pairing.b)));
    }
    event.skipped.sort_by(|one, other| one.name.cmp(&other.name));
}

fn hides_errors(event: &EventPlan, agent: &str) -> bool {
    !event.settings.page.errors && event.settings.is_student(agent)
}

pub fn hide_errors(manifest: &Manifest, report: &mut Cow<Report>) {
    for (index, plan) in manifest.events.iter().enumerate() {
        if plan.settings.page.errors || Student::all(plan).is_empty() {
            continue;
        }
        let Some(event) = report.to_mut().events.get_mut(index) else { continue };
        let matches = event.matches.iter_mut().map(|played| &mut played.forfeits);
        let groups = matches.chain(event.tables.iter_mut().map(|table| &mut table.forfeits));
        groups
            .flatten()
            .filter(|it| hides_errors(plan, &it.agent))
            .for_each(|it| it.reason.clear());
        for skipped in event.skipped.iter_mut().filter(|one| hides_errors(plan, &one.name)) {
            NOT_ENTERED.clone_into(&mut skipped.reason);
        }
        event.renew_notes_on_failures();
    }
}

/// Takes out of a game what students said, but for what `reader` did. Without a reader it is for
/// the class, which may read the explanations unless they could give a name away.
pub fn censor(game: &mut Played, reader: Option<&str>) {
    let (event, agents) = (game.of.event, game.agents());
    let is_hidden = |seat: usize| match reader {
        Some(reader) => agents[seat] != reader,
        None => hides_errors(event, agents[seat]),
    };
    let record = &mut game.record;
    let seats = record.seats.iter_mut().enumerate();
    seats.filter(|(seat, _)| is_hidden(*seat)).for_each(|(_, result)| result.reason.clear());
    // At a table the seats have the reasons.
    let loser = record.outcome.winner().map(|winner| winner.other().index());
    let loser = loser.filter(|_| !event.settings.has_tables());
    if record.ending.is_forfeit() && loser.is_none_or(is_hidden) {
        record.details.reason.clear();
    }
    let has_classmate =
        agents.iter().any(|&name| Some(name) != reader && event.settings.is_student(name));
    if has_classmate && event.settings.page.pseudonyms {
        record.details.explanations.clear();
    }
}
