//! What `arena tune` prints.

use anyhow::Result;
use serde_json::{Map, Value, json};
use tabled::builder::Builder;
use tabled::settings::Style;

use crate::base::output::{note, print, warn};
use crate::base::text::{counted, printable};
use crate::cli::TextOrJson;
use crate::judge::Report;
use crate::report::page;
use crate::report::replay::Rulebooks;
use crate::report::tables::{self, Format, Table};
use crate::run::tune::{Search, Setting};
use crate::store::Store;
use crate::store::manifest::Manifest;

const JSON_FORMAT: u32 = 1;
const SKETCH_WIDTH: usize = 20;

pub struct Findings<'a> {
    pub search: &'a Search<'a>,
    /// False if the search was interrupted.
    pub is_tested: bool,
    /// The games of this run.
    pub played: u64,
}

impl Findings<'_> {
    /// Writes the page, and prints the values and their test.
    pub fn publish(&self, store: &Store, manifest: &Manifest, format: TextOrJson) -> Result<()> {
        let report = Report::build(store, manifest)?;
        match page::save_by(store, manifest, &report, &mut Rulebooks::new(manifest)) {
            Ok(path) => note(&format!("Report, with each setting's path: {}", path.display())),
            Err(error) => warn(&format!("{error:#}. The games are stored all the same")),
        }
        print(&match format {
            TextOrJson::Json => serde_json::to_string_pretty(&self.json(&report))? + "\n",
            TextOrJson::Text => self.text(&report)?,
        })
    }

    fn json(&self, report: &Report) -> Value {
        let Search { settings, path, forfeits, pairs_a_round, .. } = self.search;
        let values = self.search.values();
        let by_setting = |value: &dyn Fn(usize, &Setting) -> Value| -> Map<String, Value> {
            let each = settings.iter().enumerate();
            each.map(|(index, it)| (it.given.name.clone(), value(index, it))).collect()
        };
        let points = |index: usize| path.iter().map(move |(games, at)| json!([games, at[index]]));
        json!({
            "format": JSON_FORMAT,
            "seed": report.seed,
            "tuned": by_setting(&|index, _| json!(values[index])),
            "start": by_setting(&|_, it| json!(it.given.start)),
            "c_end": by_setting(&|_, it| json!(it.spsa.c_end)),
            "r_end": by_setting(&|_, it| json!(it.spsa.r_end)),
            "games": self.search.games(),
            "games_played_now": self.played,
            "pairs_per_round": pairs_a_round,
            "forfeits": forfeits,
            "test": report.events[0].matches.first().filter(|_| self.is_tested),
            "path": by_setting(&|index, _| points(index).collect()),
        })
    }

    fn text(&self, report: &Report) -> Result<String> {
        let mut rows = Builder::new();
        rows.push_record(["Setting", "Start", "Tuned", "Range", "Path"]);
        let each = self.search.settings.iter().zip(self.search.values()).enumerate();
        for (index, (Setting { given, .. }, value)) in each {
            let (name, range) = (printable(&given.name), format!("{} to {}", given.min, given.max));
            let [start, tuned] = [&given.start, &value].map(ToString::to_string);
            rows.push_record([name, start, tuned, range, self.sketch(index)]);
        }
        let games = counted(self.search.games(), "game");
        let mut text =
            format!("After {games} of tuning\n\n{}\n", rows.build().with(Style::blank()));
        if self.is_tested {
            let style = tables::Style::of_stdout();
            text += "\nThe tuned values against the starting ones, on fresh games\n\n";
            text += &tables::render(report, Format::Table, Table::default(), style)?;
        }
        Ok(text)
    }

    /// A setting's path as bars, from its lowest point to its highest.
    fn sketch(&self, setting: usize) -> String {
        const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        let path = &self.search.path;
        let at = |column: usize| path[column * (path.len() - 1) / (SKETCH_WIDTH - 1)].1[setting];
        let values = (0..SKETCH_WIDTH).map(at);
        let low = values.clone().fold(f64::INFINITY, f64::min);
        let span = (values.clone().fold(low, f64::max) - low).max(f64::MIN_POSITIVE);
        values.map(|value| BARS[((value - low) / span * 7.0).round() as usize]).collect()
    }
}
