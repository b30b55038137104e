use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::{Candidate, Entrant, Field, Route, skip_or_stop};
use crate::bad_input;
use crate::config::settings::{Program, name_of_file};

type Identified<'a> = (&'a Candidate, Entrant);

/// Gives every agent of an event a name of its own, or turns it away.
pub(super) fn settle<'a>(
    mut agents: Vec<Identified<'a>>,
    field: &mut Field,
) -> Result<Vec<Identified<'a>>> {
    let listed = |route| route == Route::Named || route == Route::Each;
    let entered: Vec<Program> = agents
        .iter()
        .filter(|(one, _)| listed(one.route))
        .map(|(_, entrant)| entrant.settings.program.clone())
        .collect();
    agents.retain(|(one, entrant)| {
        one.route != Route::DroppedIn || !entered.contains(&entrant.settings.program)
    });
    rename_lookalikes(&mut agents);

    let mut by_right: Vec<usize> = (0..agents.len()).collect();
    by_right.sort_by_key(|&index| agents[index].0.route);
    let (mut taken, mut clashing) = (HashSet::new(), HashSet::new());
    for index in by_right {
        let (Candidate { route, place, .. }, name) = (agents[index].0, agents[index].1.name());
        if taken.insert(name) {
            continue;
        }
        if *route == Route::Named {
            return Err(bad_input!(
                "{place}: two agents are named `{name}`. Give each a `name` of its own"
            ));
        }
        skip_or_stop(
            field,
            name,
            "has the name of another agent. Rename its file or folder",
            *route,
            place,
        )?;
        clashing.insert(index);
    }
    Ok(agents
        .into_iter()
        .enumerate()
        .filter(|(index, _)| !clashing.contains(index))
        .map(|(_, agent)| agent)
        .collect())
}

/// Libraries made from one template all give themselves one name, so they go by their files'.
fn rename_lookalikes(agents: &mut [Identified]) {
    let name_by_path = |path: &Path| {
        let folder = path.parent().and_then(|folder| folder.file_name()).unwrap_or_default();
        format!("{}/{}", folder.to_string_lossy(), name_of_file(path))
    };
    for rename in [&name_of_file as &dyn Fn(&Path) -> String, &name_by_path] {
        let names: Vec<String> =
            agents.iter().map(|(_, entrant)| entrant.name().to_owned()).collect();
        for (candidate, entrant) in agents.iter_mut() {
            let is_shared = names.iter().filter(|name| *name == entrant.name()).count() > 1;
            if let (Route::DroppedIn, true, Program::Library(path)) =
                (candidate.route, is_shared, &entrant.settings.program)
            {
                entrant.rename(rename(path));
            }
        }
    }
}
