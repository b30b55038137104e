//! The key `marks`.

use super::error::FileResult;
use super::keys::{EventKeys, MarkKeys};
use super::limits;
use super::read::{List, Located, refuse, value};
use super::values::Name;
use crate::config::settings::{MarkRule, MarkTest, Seats, Stop};

/// The other columns of the table of marks.
const RESERVED: [&str; 8] =
    ["event", "game", "agent", "id", "points", "remark", "late", "pseudonym"];

pub fn resolve(keys: &EventKeys, stop: Stop) -> FileResult<Vec<MarkRule>> {
    let Some(listed) = &keys.marks else { return Ok(Vec::new()) };
    if listed.0.is_empty() {
        return Err(
            listed.error("`marks` is empty. Add a rule, such as `{beats: random, points: 10}`")
        );
    }
    if stop != Stop::Fixed {
        return Err(listed.error(
            "`marks` need the same number of games for every student, however many hand in. Remove `stop`",
        ));
    }
    limits::at_most(listed.0.len(), limits::MARK_RULES, "rules for marks", listed.line)?;
    let mut rules: Vec<MarkRule> = Vec::new();
    for rule_keys in &listed.0 {
        let rule = rule(rule_keys)?;
        if RESERVED.contains(&&*rule.name) || rules.iter().any(|other| other.name == rule.name) {
            let name = &rule.name;
            return Err(rule_keys
                .error(format!("two columns are named `{name}`. Give this rule another `name`")));
        }
        if value(&keys.seats) == Some(Seats::Fixed) {
            refuse(&rule_keys.beats, "`seats: fixed` gives no verdict for `beats`. Use `score`")?;
        }
        rules.push(rule);
    }
    Ok(rules)
}

fn rule(keys: &Located<MarkKeys>) -> FileResult<MarkRule> {
    if keys.score.is_none() {
        refuse(&keys.against, "`against` goes with `score`. `beats` names its opponents itself")?;
    }
    let (test, title) = match (&keys.beats, &keys.score, &keys.forfeits) {
        (Some(beats), None, None) => {
            let beaten = names(beats)?;
            let title = format!("beats {}", beaten.join(" and "));
            (MarkTest::Beats(beaten), title)
        }
        (None, Some(score), None) => {
            let lacking = || score.error("`score` needs its opponents, as in `against: random`");
            let against = names(keys.against.as_ref().ok_or_else(lacking)?)?;
            let percent = (score.0 * 1e6).round() / 1e4;
            let title = format!("score {percent}% against {}", against.join(" and "));
            (MarkTest::Score { least: score.0, against }, title)
        }
        (None, None, Some(most)) => {
            (MarkTest::Forfeits(most.0), format!("forfeits at most {}", most.0))
        }
        _ => {
            return Err(keys.error(
                "a rule has one of `beats`, `score` and `forfeits`. Write one rule for each",
            ));
        }
    };
    let points =
        value(&keys.points).ok_or_else(|| keys.error("this rule has no `points`. Add them"))?;
    Ok(MarkRule { name: value(&keys.name).map_or(title, |name| name.0), test, points: points.0 })
}

fn names(listed: &Located<List<Name>>) -> FileResult<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for name in listed.0.iter().take(limits::AGENTS_IN_EVENT) {
        if !names.contains(&name.0) {
            names.push(name.0.clone());
        }
    }
    if names.is_empty() {
        Err(listed.error("this names no agent. Name one, or a list"))
    } else {
        Ok(names)
    }
}
