use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::learn::summary;
use super::{BAD_INPUT, complain, print};
use crate::patterns::link_families;
use crate::store::{Folder, Store, read_patterns};
use crate::text::{counted, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// XML files. One with a fault or a conflict is left out whole
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The store's folder, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    store: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let (folder, mut store) = Folder::open(&arguments.store, None)?;
    let (mut status, mut lines) = (0, Vec::new());
    for file in &arguments.files {
        match import(file, &mut store) {
            Ok(line) => lines.push(line),
            Err(why) => {
                complain("error", format!("{why:#}"));
                status = BAD_INPUT;
            }
        }
    }
    folder.save(&store)?;
    store.changes.conflicts.iter().for_each(|conflict| complain("conflict", conflict));
    lines.into_iter().chain([summary(&store)]).try_for_each(print)?;
    Ok(status)
}

/// Returns what to tell the user.
fn import(file: &Path, store: &mut Store) -> Result<String> {
    let name = printable(&file.display().to_string());
    let mut patterns = read_patterns(file)?.patterns;
    link_families(&mut patterns).with_context(|| name.clone())?;
    let ids = match store.import(&patterns) {
        Ok(ids) => ids,
        Err(conflicts) => {
            conflicts
                .iter()
                .for_each(|conflict| complain("conflict", format!("{name}: {conflict}")));
            bail!(
                "{name} has {}, so none of it was imported",
                counted(conflicts.len(), "conflict")
            );
        }
    };
    let renamed = patterns.iter().zip(ids).filter(|(pattern, id)| pattern.id != *id);
    let renamed = renamed
        .map(|(pattern, id)| format!("\n  Its pattern {} is {id} in the store.", pattern.id));
    Ok(format!(
        "Imported {} from {name}.{}",
        counted(patterns.len(), "pattern"),
        renamed.collect::<String>()
    ))
}
