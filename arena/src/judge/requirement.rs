//! `--require "A > B"`: a verdict that a build may depend on.

use std::fmt;
use std::str::FromStr;

use anyhow::Result;

use super::{EventReport, Hypothesis, MatchReport, NoteKind, Report, Verdict};
use crate::bad_input;
use crate::base::error::did_you_mean;
use crate::config::settings::Stop;
use crate::store::manifest::{EventPlan, Manifest};

/// One agent or method must be shown to be better than another, in every event where they meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    better: String,
    worse: String,
}

impl FromStr for Requirement {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let split = |greater: &str, less: &str| {
            text.split_once(greater)
                .or_else(|| text.split_once(less).map(|(worse, better)| (better, worse)))
        };
        // A sign with spaces around it comes first, as a name may hold a bare one.
        let sides =
            split(" > ", " < ").or_else(|| split(">", "<").filter(|_| !text.contains(">=")));
        match sides.map(|(better, worse)| (better.trim(), worse.trim())) {
            Some((better, worse)) if !better.is_empty() && !worse.is_empty() && better != worse => {
                Ok(Self { better: better.to_owned(), worse: worse.to_owned() })
            }
            _ => Err(bad_input!(
                "a requirement names two different agents, as in --require \"new > old\". The \
                 quotes keep the shell from reading the >"
            )),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} > {}", self.better, self.worse)
    }
}

impl Requirement {
    /// Refuses names that the tournament lacks, and two that it never compares.
    pub fn validate(&self, manifest: &Manifest) -> Result<()> {
        let known = || manifest.events.iter().flat_map(names);
        for name in [&self.better, &self.worse] {
            if known().any(|known| known == name) {
                continue;
            }
            let mut skipped = manifest.events.iter().flat_map(|event| &event.skipped);
            return Err(match skipped.find(|skipped| skipped.name == *name) {
                Some(skipped) => {
                    bad_input!("--require \"{self}\": `{name}` cannot play: {}", skipped.reason)
                }
                None => bad_input!(
                    "--require \"{self}\": no agent is named `{name}`.{} Use the names that the \
                     standings show",
                    did_you_mean(name, known())
                ),
            });
        }
        if !manifest.events.iter().any(|event| self.is_compared_in(event)) {
            return Err(bad_input!(
                "--require \"{self}\": the two are never compared. Put them in one event, with one \
                 of them first if it is a gauntlet, and a `budget` that lets them meet. A method of `train.repeats` is compared with \
                 other methods and with the baseline"
            ));
        }
        Ok(())
    }

    /// What is worth saying before a run that could never meet it.
    pub fn warning(&self, manifest: &Manifest) -> Option<String> {
        let tests_the_other = |event: &EventPlan| {
            matches!(event.settings.stop, Stop::Sprt(_)) && meet(event, &self.worse, &self.better)
        };
        let warning = || format!("\"{self}\" cannot be met: {}", self.wrong_order());
        manifest.events.iter().any(tests_the_other).then(warning)
    }

    /// Why the report does not meet it, if it does not.
    pub fn unmet(&self, report: &Report) -> Option<String> {
        let findings = report.events.iter().filter_map(|event| Some((event, self.check(event)?)));
        let findings: Vec<(&EventReport, Result<(), String>)> = findings.collect();
        if findings.is_empty() {
            return Some(format!("\"{self}\" is not met: the two were never compared"));
        }
        findings.into_iter().find_map(|(event, finding)| {
            Some(format!("\"{self}\" is not met in {}: {}", event.name, finding.err()?))
        })
    }

    fn is_compared_in(&self, event: &EventPlan) -> bool {
        let sides = [self.better.as_str(), &self.worse];
        let is_method =
            |name| event.agents.iter().any(|agent| agent.settings.method.as_deref() == Some(name));
        let reference =
            super::methods::reference(event).map(|agent| event.agents[agent].name.as_str());
        let plays = |name| event.agents.iter().any(|agent| agent.name == name);
        event.league.is_some() && sides.into_iter().all(plays)
            || meet(event, sides[0], sides[1])
            || meet(event, sides[1], sides[0])
            || reference.is_some_and(|reference| {
                sides.into_iter().all(|name| name == reference || is_method(name))
            })
    }

    /// `None` if the event does not compare the two.
    fn check(&self, event: &EventReport) -> Option<Result<(), String>> {
        let row = |name: &str| event.standings.iter().find(|row| row.agent == name);
        if let (Some(_), Some(better), Some(worse)) =
            (event.schedule, row(&self.better), row(&self.worse))
        {
            // The two need not have met, so their places count too.
            let played = event.match_between(&self.better, &self.worse);
            let has_won = played.is_some_and(|played| self.check_match(played).is_ok());
            let finding = || format!("their places are {} and {}", better.places(), worse.places());
            let is_met =
                has_won || better.rank_worst <= worse.rank_best && better.rank < worse.rank;
            return Some(if is_met { Ok(()) } else { Err(finding()) });
        }
        if let Some(played) = event.match_between(&self.better, &self.worse) {
            return Some(self.check_match(played));
        }
        let sides = [(&self.better, &self.worse), (&self.worse, &self.better)];
        let compared =
            event.method_comparisons.iter().find(|it| sides.contains(&(&it.a, &it.b)))?;
        let wanted = if compared.a == self.better { Verdict::A } else { Verdict::B };
        let is_met = compared.verdict == wanted && !compared.provisional;
        let finding =
            || format!("across training seeds, the verdict is: {}", compared.verdict_text);
        Some(if is_met { Ok(()) } else { Err(finding()) })
    }

    fn check_match(&self, played: &MatchReport) -> Result<(), String> {
        if let Some(sprt) = played.note(NoteKind::Sprt).and(played.sprt.as_ref()) {
            return match sprt.result {
                _ if played.a != self.better => Err(self.wrong_order()),
                Some(Hypothesis::H1) => Ok(()),
                Some(Hypothesis::H0) => Err("the SPRT accepted H0".to_owned()),
                None => Err("the SPRT reached neither bound".to_owned()),
            };
        }
        let is_sound = !played.provisional || played.survives_looking;
        match played.seen_by(&self.better).verdict {
            Verdict::A if is_sound => Ok(()),
            Verdict::B => Err(played.verdict_text.clone()),
            _ => {
                let notes =
                    played.notes.iter().flat_map(|note| [Some(&note.text), note.remedy.as_ref()]);
                Err(notes.flatten().map(String::as_str).collect::<Vec<_>>().join(" "))
            }
        }
    }

    fn wrong_order(&self) -> String {
        format!(
            "an SPRT tests the agent that is listed first, so list {} before {}",
            self.better, self.worse
        )
    }
}

/// The event's agents and methods.
fn names(event: &EventPlan) -> impl Iterator<Item = &str> {
    let names =
        event.agents.iter().flat_map(|agent| [Some(&agent.name), agent.settings.method.as_ref()]);
    names.flatten().map(String::as_str)
}

fn meet(event: &EventPlan, a: &str, b: &str) -> bool {
    let name = |agent: usize| &event.agents[agent].name;
    super::methods::meetings(event).iter().any(|&[one, other]| name(one) == a && name(other) == b)
}
