//! Grades as text: a heading, and a line for each view.

use std::fmt;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::patch::Patch;
use super::{Glimpse, Graded, Grades};
use crate::patterns::Growth;

const FORMAT: u32 = 1;
const ROLES: [&str; 2] = ["attack", "defend"];
const REMEDY: &str = "delete the file, and `learn` makes it again";

impl fmt::Display for Grades {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "format {FORMAT} growth {} problems {}", self.growth.name(), self.problems)?;
        self.views.iter().try_for_each(|Graded { view, sightings, grade }| {
            let role = ROLES[usize::from(view.defends)];
            writeln!(out, "{role} {:05} {} {sightings} {grade}", view.effect, view.patch)
        })
    }
}

impl Grades {
    /// An error starts with its line's number.
    pub fn read(text: &str) -> Result<Self> {
        let mut lines = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
        let heading = lines.next().unwrap_or_default();
        if let ["format", format, ..] = heading[..]
            && format.parse().is_ok_and(|format: u32| format > FORMAT)
        {
            bail!("1: format {format} is newer than this arena reads: upgrade the arena");
        }
        let mut grades =
            headed(&heading).with_context(|| format!("1: this is not a heading: {REMEDY}"))?;
        for (words, number) in lines.zip(2..).filter(|(words, _)| !words.is_empty()) {
            let why = || format!("{number}: this is not a graded view: {REMEDY}");
            grades.views.push(graded(&words).with_context(why)?);
        }
        grades.index();
        Ok(grades)
    }
}

fn headed(words: &[&str]) -> Option<Grades> {
    let ["format", "1", "growth", growth, "problems", problems] = *words else { return None };
    let growth = Growth::from_str(growth, false).ok()?;
    Some(Grades { problems: problems.parse().ok()?, ..Grades::new(growth) })
}

fn graded(words: &[&str]) -> Option<Graded> {
    let [role, effect, patch, sightings, grade] = *words else { return None };
    let defends = ROLES.iter().position(|&known| known == role)? == 1;
    Some(Graded {
        view: Glimpse { defends, effect: effect.parse().ok()?, patch: Patch::parse(patch)? },
        sightings: sightings.parse().ok()?,
        // Sums of grades have to stay finite.
        grade: grade.parse().ok().filter(|grade: &f32| grade.abs() < 1e6)?,
    })
}
