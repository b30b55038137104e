//! The page as a server gives it: the same templates, with the games, the agents' views and the
//! matches' details left for the browser to ask for.

mod listing;

use std::path::Path;

use anyhow::Result;
use askama::Template;

pub use listing::Query;

use super::frames::carry;
use super::links::Links;
use super::matches::MatchEntry;
use super::{Carrier, ONE_GAME, agent, finished, privacy, render_with, tables};
use crate::bad_input;
use crate::base::stamp;
use crate::config::settings::Seed;
use crate::judge::Report;
use crate::report::export::DamagedGames;
use crate::report::replay::{Rulebooks, StoredMatch};
use crate::store::Store;
use crate::store::manifest::Manifest;
use crate::store::record::GameId;

/// The results at one moment, as the class may see them.
pub struct Snapshot {
    pub manifest: Manifest,
    report: Report,
    pub html: String,
}

impl Snapshot {
    pub fn read(dir: &Path) -> Result<Self> {
        let store = Store::open(dir)?;
        let manifest = privacy::public_plan(&store.manifest()?).into_owned();
        let mut report = std::borrow::Cow::Owned(Report::build(&store, &manifest)?);
        privacy::hide_errors(&manifest, &mut report);
        let report = report.into_owned();
        let latest = listing::latest(&store, &manifest, &report)?;
        let html = render_with(&manifest, &report, Carrier::Server(latest))?;
        Ok(Self { manifest, report, html })
    }

    /// A page with only a title, which goes on to show the results once there are some.
    pub fn empty(title: &str) -> Result<Self> {
        let manifest = Manifest {
            name: title.to_owned(),
            file: Default::default(),
            seed: Seed(String::new()),
            arena_version: String::new(),
            started: stamp::now(),
            shard: None,
            events: Vec::new(),
        };
        let report = Report::default();
        let html = render_with(&manifest, &report, Carrier::Server(Vec::new()))?;
        Ok(Self { manifest, report, html })
    }

    /// The agent's view or the match that has this anchor.
    pub fn part(&self, anchor: &str) -> Result<String> {
        let missing = || bad_input!("These results have no such agent or match.");
        let [kind, number, rest] = anchor.splitn(3, '-').collect::<Vec<_>>()[..] else {
            return Err(missing());
        };
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let at = index(number).filter(|&at| at < self.report.events.len()).ok_or_else(missing)?;
        let (plan, event) = (&self.manifest.events[at], &self.report.events[at]);
        let links = Links(at + 1);
        let place = index(rest).filter(|&place| kind == "match" && place < event.matches.len());
        if let Some(place) = place {
            return match event.scoring {
                Some(_) => only(tables::pair_entries(links, event, &[place], true)),
                None => finished(&MatchEntry::new(links, place, plan, event, true)),
            };
        }
        let mut rows = event.standings.chunks(1);
        let row = rows.find(|row| links.agent_anchor(&row[0].agent) == anchor);
        only(agent::views(links, plan, event, row.ok_or_else(missing)?, usize::MAX))
    }

    /// Some of the games that `query` asks for, as JSON.
    pub fn games(&self, store: &Store, query: &Query) -> Result<String> {
        Ok(serde_json::to_string(&listing::list(store, &self.manifest, &self.report, query)?)?)
    }

    /// One game for the viewer, as JSON.
    pub fn game(&self, store: &Store, id: &str, rulebooks: &mut Rulebooks) -> Result<String> {
        let id: GameId = id.parse()?;
        let missing = || bad_input!("These results hold no game {id}.");
        let mut all = self.manifest.events.iter().flat_map(StoredMatch::all);
        let stored = all.find(|stored| id.fits(stored.plan)).ok_or_else(missing)?;
        let (mut found, mut damaged) = (None, DamagedGames::default());
        store.scan(&stored.plan.key, id.index..id.index.saturating_add(1), |index, game| {
            found = damaged.check(&stored, index, game);
            Ok(())
        })?;
        if damaged.in_words().is_some() {
            return Err(bad_input!("Game {id} is damaged, and cannot be shown."));
        }
        let mut game = found.ok_or_else(missing)?;
        privacy::censor(&mut game, None);
        Ok(carry(&game, rulebooks, ONE_GAME)?.json)
    }
}

fn only(parts: impl Iterator<Item = impl Template>) -> Result<String> {
    parts.map(|part| finished(&part)).collect()
}
