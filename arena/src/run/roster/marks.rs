//! Checks an event's rules for marks against the agents that it turned out to have.

use super::{Entrant, Field};
use crate::base::error::did_you_mean;
use crate::base::text::counted;
use crate::config::settings::{MarkTest, Schedule};

/// Spells each rule's opponents as the tables do, or says why no fair marks can be given.
pub(super) fn settle(field: &mut Field) -> Result<(), String> {
    let mut rules = field.settings.marks.clone();
    for rule in &mut rules {
        let (MarkTest::Beats(names) | MarkTest::Score { against: names, .. }) = &mut rule.test
        else {
            continue;
        };
        for name in names {
            *name = opponent(field, name)?.to_owned();
        }
    }
    field.settings.marks = rules;
    let settings = &field.settings;
    if settings.marks.is_empty() {
        return Ok(());
    }
    if settings.budget.is_some()
        && (settings.seat_count() <= 2 || settings.games_per_match.is_none())
    {
        return Err(
            "a `budget` alone gives each student fewer games as more hand in, which would \
                    change their `marks`. Set `games_per_match`"
                .to_owned(),
        );
    }
    let references = field.entrants.iter().filter(|one| settings.is_reference(one.name())).count();
    let needed = settings.seat_count() - 1;
    if needed > 1 && references < needed {
        return Err(format!(
            "`marks` rest on tables without a second student, which takes {}, and there are \
             {references}. Add some under `agents`, such as `{{name: random-2, plugin: random}}`",
            counted(needed as u64, "reference agent")
        ));
    }
    Ok(())
}

fn opponent<'a>(field: &'a Field, name: &str) -> Result<&'a str, String> {
    match field.find(name) {
        Some(1..) if field.settings.schedule == Schedule::Gauntlet => Err(format!(
            "`marks` names `{name}`, and in a gauntlet students meet only the first agent. List \
             it first, or remove `schedule`"
        )),
        Some(index) => Ok(field.entrants[index].name()),
        None => Err(match field.skipped.iter().find(|skipped| skipped.name == name) {
            Some(skipped) => format!("`marks` names `{name}`, which {}", skipped.reason),
            None => format!(
                "`marks` names `{name}`, which is no agent of this event.{} List it under `agents`",
                did_you_mean(name, field.entrants.iter().map(Entrant::name))
            ),
        }),
    }
}
