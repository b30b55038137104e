//! The page's charts as SVG files, for papers.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{event, league, learning};
use crate::base::text::printable_lines;
use crate::judge::Report;

const MAX_ROWS_OF_WINS: usize = 80;
const MAX_NAME: usize = 60;

/// Writes `EVENT-TITLE.svg` for each chart into `folder`, and returns the paths.
pub fn save(report: &Report, folder: &Path) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (mut paths, mut taken) = (Vec::new(), HashSet::new());
    for event in &report.events {
        let figures = [
            event::ratings(event, 440.0),
            event::wins(event, MAX_ROWS_OF_WINS, |_| None),
            league::bracket(event, None),
        ];
        for figure in figures
            .into_iter()
            .flatten()
            .chain(league::progressions(event))
            .chain(learning::figures(event))
        {
            let stem = [&event.name, &figure.title].map(|text| slug(text)).join("-");
            let numbered = (2..).map(|number| format!("{stem}-{number}"));
            let name =
                [stem.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone()));
            let path = folder.join(name.unwrap_or_default() + ".svg");
            fs::write(&path, printable_lines(&figure.as_file()?) + "\n")
                .with_context(|| format!("cannot write {}", path.display()))?;
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Only letters, digits and hyphens, which are safe in a path and in LaTeX.
fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let words: Vec<&str> =
        text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let slug = if words.is_empty() { "untitled".to_owned() } else { words.join("-") };
    slug.char_indices().take_while(|&(at, _)| at < MAX_NAME).map(|(_, letter)| letter).collect()
}
