//! The report as one HTML file that needs no server or network.
//!
//! Tables and charts are made here and read well without scripts. Whatever the tournament's size,
//! the page stays under 5 MB: each part that could grow has a [`Budget`], and says what it left out.

mod chart;
mod event;
mod frames;
mod learning;
mod matches;
mod repeat;
mod sample;
mod words;

use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use askama::Template;

use crate::base::stamp;
use crate::base::text::{self, counted, printable_lines};
use crate::judge::{AgainstRandom, Report};
use crate::report::export::DamagedGames;
use crate::report::replay::Played;
use crate::report::tables::cells;
use crate::store::manifest::Manifest;
use crate::store::{PAGE_FILE, Store};
use event::EventSection;
use frames::Drawing;
use repeat::Recipe;

const PAGE_BYTES: usize = 4_400_000;
const MATCH_BYTES: usize = 2_000_000;
const WIN_TABLE_CELLS: usize = 6_000;
const LEARNING_BYTES: usize = 600_000;
const GAME_BYTES: usize = 1_500_000;

const STYLES: [&str; 6] = [
    include_str!("styles/page.css"),
    include_str!("styles/tables.css"),
    include_str!("styles/matches.css"),
    include_str!("styles/charts.css"),
    include_str!("styles/viewer.css"),
    include_str!("styles/print.css"),
];

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    title: &'a str,
    facts: String,
    leaderboard: Vec<&'a [AgainstRandom]>,
    /// Each as HTML.
    events: Vec<String>,
    viewer: Viewer,
    /// The games that the viewer should have had.
    damaged: DamagedGames,
    recipe: Recipe<'a>,
}

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage {
    title: String,
    facts: String,
    viewer: Viewer,
}

/// The games on a page, and the names of the kinds of game that it must draw.
struct Viewer {
    /// From [`frames::viewer_json`].
    games: Vec<String>,
    kinds: Vec<&'static str>,
}

impl Viewer {
    fn scripts(&self) -> Vec<&'static str> {
        let mut scripts = vec![include_str!("scripts/core.js"), include_str!("scripts/page.js")];
        if !self.games.is_empty() {
            for drawing in self.kinds.iter().map(|kind| Drawing::of(kind)) {
                if !scripts.contains(&drawing.script) {
                    scripts.push(drawing.script);
                }
            }
            scripts.push(include_str!("scripts/viewer.js"));
        }
        scripts
    }
}

/// The bytes that a part of the page may still take.
struct Budget(usize);

impl Budget {
    /// Renders `parts` until the budget is spent.
    fn fill<T: Template>(&mut self, parts: impl IntoIterator<Item = T>) -> Result<Vec<String>> {
        let mut rendered = Vec::new();
        for part in parts {
            if self.0 == 0 {
                break;
            }
            let html = part.render()?;
            self.0 = self.0.saturating_sub(html.len());
            rendered.push(html);
        }
        Ok(rendered)
    }
}

/// The whole page. Of the stored games it reads only those that it shows.
pub fn render(store: &Store, manifest: &Manifest, report: &Report) -> Result<String> {
    let plans = (1..).zip(manifest.events.iter().zip(&report.events));
    let events = plans.map(|(number, (plan, event))| {
        Ok(EventSection::new(number, plan, event, report)?.render()?)
    });
    let events: Vec<String> = events.collect::<Result<_>>()?;
    let room = PAGE_BYTES.saturating_sub(events.iter().map(String::len).sum());
    let games = report.events.iter().map(|event| event.games).sum();
    let day = stamp::day(&manifest.started);
    let [events_count, games] =
        [counted(events.len() as u64, "event"), counted(games, "rated game")];
    let mut damaged = DamagedGames::default();
    finished(&ReportPage {
        title: &manifest.name,
        facts: format!("{events_count} · {games} · {day}"),
        leaderboard: report.leaderboard.chunk_by(|one, other| one.event == other.event).collect(),
        events,
        viewer: Viewer {
            games: sample::games(store, manifest, report, room.min(GAME_BYTES), &mut damaged)?,
            kinds: manifest.events.iter().map(|event| event.settings.game.name()).collect(),
        },
        damaged,
        recipe: Recipe::of(manifest),
    })
}

/// A page with the viewer and one game.
pub fn render_game(manifest: &Manifest, game: &Played) -> Result<String> {
    let (event, stage) = (&game.of.event.settings.name, game.of.stage.name());
    finished(&GamePage {
        title: game.names().join(" vs "),
        facts: format!("{} · {event} · {stage} game {}", manifest.name, game.id()),
        viewer: Viewer {
            games: vec![frames::viewer_json(game, usize::MAX)?],
            kinds: vec![game.of.game().name()],
        },
    })
}

/// Leaves the page in the results folder, whole or not at all, and returns its path.
pub fn save(store: &Store, manifest: &Manifest, report: &Report) -> Result<PathBuf> {
    let (html, path) = (render(store, manifest, report)?, store.dir().join(PAGE_FILE));
    store.check_in_place()?;
    let write = || {
        // The page is for handing round, so only the umask may make it private.
        let mut file = tempfile::Builder::new()
            .prefix(".arena-page")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(store.dir())?;
        file.write_all(html.as_bytes())?;
        file.persist(&path).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// Escaping leaves control characters alone, and the page may be printed to a terminal.
fn finished(page: &impl Template) -> Result<String> {
    Ok(printable_lines(&page.render()?) + "\n")
}
