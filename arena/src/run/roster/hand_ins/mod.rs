//! Enters what `each` matches, as it comes: from a lone script to a course system's download.
//!
//! `download` splits a class into its students by the names in `layout`. For each of them `intake`
//! unpacks what is packed, has `search` find the agent, and has `build` compile it.

mod archive;
mod as_is;
mod build;
mod cache;
mod download;
mod failure;
mod files;
mod intake;
mod layout;
mod search;

use std::path::Path;

use anyhow::Result;

pub use cache::CACHE_DIR;
pub use search::is_submission;

use super::parallel::in_parallel;
use crate::config::settings::{Entry, EventSettings, HandIn, Isolation, Tournament};
use crate::config::{self, Each};
use crate::os::Sandbox;
use build::Builder;
use cache::Cache;
use failure::Failure;
use intake::Intake;

/// Reads the tournament file at `path`, and unpacks and builds what its `each` entries match.
pub fn load(path: &Path) -> Result<Tournament> {
    complete(config::read_file(path)?)
}

/// [`load`] for a file that has been read.
pub fn complete(draft: config::Draft) -> Result<Tournament> {
    draft.complete(enter)
}

/// [`load`] for a tournament that a command made from its arguments.
pub fn from_arguments(yaml: &str) -> Result<Tournament> {
    config::read_arguments(yaml)?.complete(enter)
}

/// Reads the tournament file at `path`, and finds the agents that its `each` entries match.
///
/// It writes and runs nothing, so a match that must be unpacked or built is listed as broken.
pub fn load_as_is(path: &Path) -> Result<Tournament> {
    config::read_file(path)?.complete(enter_as_is)
}

/// Reads a tournament that a command made from its arguments. Paths are relative to the current
/// folder, and a message names no file or line.
pub fn from_arguments_as_is(yaml: &str) -> Result<Tournament> {
    config::read_arguments(yaml)?.complete(enter_as_is)
}

fn enter_as_is(each: &Each, settings: &mut EventSettings) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for (path, name) in &each.matches {
        entries.extend(each.entries(name, as_is::inspect(path, each), settings)?);
        each.check_count(entries.len())?;
    }
    Ok(entries)
}

fn enter(each: &Each, settings: &mut EventSettings) -> Result<Vec<Entry>> {
    if settings.isolation == Isolation::Sandbox {
        Sandbox::check().map_err(|why| each.error(why))?;
    }
    let cache = &Cache::new(each.tournament_folder());
    let intake = Intake { each, cache, builder: &Builder::new(cache, settings.memory) };
    let admitted = in_parallel(download::parcels(each)?.into_iter(), |parcel| {
        let layout::Owner { name, id, is_late } = parcel.owner.clone();
        let source = parcel.source.clone();
        let mut record = HandIn { name, id, is_late, source, ..HandIn::default() };
        (intake.admit(&parcel, &mut record), record)
    });
    let mut entries = Vec::new();
    for (submission, mut record) in admitted {
        let submission = match submission {
            Ok(submission) => Ok(submission),
            Err(Failure::Host(error)) => return Err(error),
            Err(Failure::Broken { reason, output }) => {
                record.output = output;
                Err(reason)
            }
        };
        for entry in each.entries(&record.name, submission, settings)? {
            // `vary` and `train.repeats` make several agents of one hand-in.
            let own_name =
                if let Entry::Agent { agent, .. } = &entry { &agent.name } else { &None };
            let name = own_name.clone().unwrap_or_else(|| record.name.clone());
            settings.hand_ins.push(HandIn { name, ..record.clone() });
            entries.push(entry);
        }
        each.check_count(entries.len())?;
    }
    Ok(entries)
}
