//! The report as one HTML file that needs no server or network.
//!
//! Tables and charts are made here and read well without scripts. Whatever the tournament's size,
//! the page stays under 5 MB: each part that could grow has a [`Budget`], and says what it left out.

mod agent;
mod chart;
mod drawing;
mod event;
pub mod feedback;
pub mod figures;
mod frames;
mod league;
mod learning;
mod links;
pub mod live;
mod matches;
mod privacy;
mod repeat;
mod sample;
mod tables;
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
use crate::report::replay::{Played, Rulebooks};
use crate::report::tables::answer::Answer;
use crate::report::tables::cells;
use crate::store::manifest::Manifest;
use crate::store::{PAGE_FILE, Store};
use drawing::Drawing;
use event::EventSection;
use frames::{Entry, Limits};
use links::Links;
use repeat::Recipe;
use sample::Omissions;

const PAGE_BYTES: usize = 4_400_000;
const MATCH_BYTES: usize = 1_400_000;
const AGENT_BYTES: usize = 1_000_000;
const TABLE_BYTES: usize = 200_000;
const WIN_TABLE_CELLS: usize = 6_000;
const LEARNING_BYTES: usize = 600_000;
const GAME_BYTES: usize = 1_500_000;
/// On a page of its own.
const ONE_GAME: Limits =
    Limits { remark_chars: usize::MAX, bytes: 4_000_000, positions: usize::MAX };

const STYLES: &[&str] = &[
    include_str!("styles/page.css"),
    include_str!("styles/tables.css"),
    include_str!("styles/matches.css"),
    include_str!("styles/charts.css"),
    include_str!("styles/viewer.css"),
    include_str!("styles/games.css"),
    include_str!("styles/projector.css"),
    include_str!("styles/print.css"),
];

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    title: &'a str,
    facts: String,
    /// Each event's heading and answer, if there are several.
    answers: Vec<(Links, String, Answer)>,
    leaderboard: Vec<&'a [AgainstRandom]>,
    leads: Vec<tables::Leads<'a>>,
    /// Each as HTML.
    events: Vec<String>,
    agents: Vec<String>,
    latest: Vec<Entry>,
    viewer: Viewer,
    omissions: Omissions,
    recipe: Recipe<'a>,
}

impl ReportPage<'_> {
    fn links(&self, event: &str) -> Links {
        let mut plans = self.recipe.manifest.events.iter();
        Links(1 + plans.position(|plan| plan.settings.name == event).unwrap_or(0))
    }

    fn has_leaderboard(&self) -> bool {
        !self.leaderboard.is_empty() || !self.leads.is_empty()
    }
}

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage {
    title: String,
    facts: String,
    viewer: Viewer,
}

/// The games on a page, and the scripts that draw them.
#[derive(Default)]
struct Viewer {
    /// From [`frames::carry`].
    games: Vec<String>,
    drawings: Vec<&'static Drawing>,
    /// Whether a server has all games, and the page none.
    is_served: bool,
}

impl Viewer {
    fn is_shown(&self) -> bool {
        self.is_served || !self.games.is_empty()
    }

    fn scripts(&self) -> Vec<&'static str> {
        let mut scripts = vec![
            include_str!("scripts/core.js"),
            include_str!("scripts/page.js"),
            include_str!("scripts/focus.js"),
            include_str!("scripts/search.js"),
            include_str!("scripts/address.js"),
        ];
        if self.is_served {
            scripts.extend([include_str!("scripts/morph.js"), include_str!("scripts/live.js")]);
        }
        if self.is_shown() {
            for drawing in &self.drawings {
                if !scripts.contains(&drawing.script) {
                    scripts.push(drawing.script);
                }
            }
            scripts.extend([
                include_str!("scripts/evaluations.js"),
                include_str!("scripts/viewer.js"),
                include_str!("scripts/games.js"),
                include_str!("scripts/projector.js"),
            ]);
        }
        scripts
    }
}

/// Who has a report's games.
enum Carrier<'a> {
    /// The page itself has a sample.
    File(&'a Store, &'a mut Rulebooks),
    /// With the latest games.
    Server(Vec<Entry>),
    Nobody,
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
///
/// This starts no program, so a game from outside is shown by its moves alone.
pub fn render(store: &Store, manifest: &Manifest, report: &Report) -> Result<String> {
    render_by(store, manifest, report, &mut Rulebooks::built_in())
}

pub fn render_by(
    store: &Store,
    manifest: &Manifest,
    report: &Report,
    rulebooks: &mut Rulebooks,
) -> Result<String> {
    let (manifest, mut report) = privacy::with_pseudonyms(store, manifest, report)?;
    privacy::hide_errors(&manifest, &mut report);
    let (manifest, report) = (&*manifest, &*report);
    render_with(manifest, report, Carrier::File(store, rulebooks))
}

/// For games that other programs played, of which only the results are known.
pub fn render_without_games(manifest: &Manifest, report: &Report) -> Result<String> {
    render_with(manifest, report, Carrier::Nobody)
}

fn render_with(manifest: &Manifest, report: &Report, carrier: Carrier) -> Result<String> {
    let is_served = matches!(carrier, Carrier::Server(_));
    let (mut events, mut agents, mut answers) = (Vec::new(), Vec::new(), Vec::new());
    for (number, (plan, event)) in (1..).zip(manifest.events.iter().zip(&report.events)) {
        let mut section = EventSection::new(number, plan, event, report, is_served)?;
        agents.append(&mut section.agents);
        events.push(section.render()?);
        let answer = Answer::of(event).filter(|_| report.events.len() > 1);
        answers.extend(answer.map(|answer| (Links(number), words::heading(plan), answer)));
    }
    let room = PAGE_BYTES.saturating_sub(events.iter().chain(&agents).map(String::len).sum());
    let games = report.events.iter().map(|event| event.games).sum();
    let day = stamp::day(&manifest.started);
    let [events_count, games] =
        [counted(events.len() as u64, "event"), counted(games, "rated game")];
    let ((carried, omissions), latest) = match carrier {
        Carrier::File(store, rulebooks) => {
            (sample::games(store, manifest, report, room.min(GAME_BYTES), rulebooks)?, Vec::new())
        }
        Carrier::Server(latest) => (Default::default(), latest),
        Carrier::Nobody => Default::default(),
    };
    let played = manifest.events.iter().map(|event| Drawing::of(&event.settings.game));
    // A served page may outlast its plan.
    let drawings = if is_served { Drawing::all() } else { played.collect() };
    finished(&ReportPage {
        title: &manifest.name,
        facts: format!("{events_count} · {games} · {day}"),
        answers,
        leaderboard: report
            .leaderboard
            .chunk_by(|one, other| one.event == other.event)
            .filter(|rows| rows[0].lead.is_none())
            .collect(),
        leads: tables::leads_over_random(report),
        events,
        agents,
        latest,
        viewer: Viewer { games: carried, drawings, is_served },
        omissions,
        recipe: Recipe::of(manifest),
    })
}

/// A page with the viewer and one game.
pub fn render_game(manifest: &Manifest, game: &Played) -> Result<String> {
    render_game_by(manifest, game, &mut Rulebooks::built_in())
}

pub fn render_game_by(
    manifest: &Manifest,
    game: &Played,
    rulebooks: &mut Rulebooks,
) -> Result<String> {
    let (event, stage) = (&game.of.event.settings.name, game.of.stage.name());
    finished(&GamePage {
        title: game.agents().join(" vs "),
        facts: format!("{} · {event} · {stage} game {}", manifest.name, game.id()),
        viewer: Viewer {
            games: vec![frames::carry(game, rulebooks, ONE_GAME)?.json],
            drawings: vec![Drawing::of(game.of.game())],
            is_served: false,
        },
    })
}

/// Leaves the page in the results folder, whole or not at all, and returns its path.
pub fn save(store: &Store, manifest: &Manifest, report: &Report) -> Result<PathBuf> {
    save_by(store, manifest, report, &mut Rulebooks::built_in())
}

pub fn save_by(
    store: &Store,
    manifest: &Manifest,
    report: &Report,
    rulebooks: &mut Rulebooks,
) -> Result<PathBuf> {
    let (html, path) =
        (render_by(store, manifest, report, rulebooks)?, store.dir().join(PAGE_FILE));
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
