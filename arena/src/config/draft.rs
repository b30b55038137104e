//! A tournament whose `each` entries are still paths. What lies there is the roster's to find out.

use anyhow::Result;

use super::each::Each;
use super::settings::tuning::Tuning;
use super::{entries, limits};
use crate::config::settings::{Entry, EventSettings, Tournament};

/// `run::roster::load` and `run::roster::from_arguments` make a [`Tournament`] of it.
pub struct Draft {
    pub(super) tournament: Tournament,
    /// By event, in the file's order.
    pub(super) pending: Vec<Vec<Each>>,
    pub(super) tunings: Vec<Tuning>,
}

impl Draft {
    /// The agents that have `tune`, and the tournament without what `each` matches.
    pub fn into_tunings(self) -> (Tournament, Vec<Tuning>) {
        (self.tournament, self.tunings)
    }

    /// As [`Draft::into_tunings`], for a look.
    pub fn tunings(&self) -> (&Tournament, &[Tuning]) {
        (&self.tournament, &self.tunings)
    }

    /// Puts what `enter` makes of each `each` in its place among the event's entries.
    pub fn complete(
        self,
        mut enter: impl FnMut(&Each, &mut EventSettings) -> Result<Vec<Entry>>,
    ) -> Result<Tournament> {
        let Self { mut tournament, pending, .. } = self;
        let mut in_file: usize = tournament.events.iter().map(|event| event.entries.len()).sum();
        for (event, pending) in tournament.events.iter_mut().zip(pending) {
            let mut added = 0;
            for each in pending {
                let (found, at) = (enter(&each, &mut event.settings)?, each.position + added);
                (added, in_file) = (added + found.len(), in_file + found.len());
                event.entries.splice(at..at, found);
                let (in_event, line) = (event.entries.len(), each.line());
                limits::at_most(in_event, limits::AGENTS_IN_EVENT, "agents in an event", line)
                    .and(limits::at_most(
                        in_file,
                        limits::AGENTS_IN_FILE,
                        "agents in all events",
                        line,
                    ))
                    .and_then(|()| entries::refuse_shared_state(&event.entries))
                    .map_err(|error| each.refusal(error))?;
            }
        }
        Ok(tournament)
    }
}
