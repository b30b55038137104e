use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arena_games::Rng;

use super::{Progress, complain};
use crate::generate::{self, Place};
use crate::sgf;
use crate::text::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many problems to make
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The same seed gives the same problems
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the groups lie
    #[arg(long, value_enum, default_value_t = Place::Both)]
    place: Place,
    /// A new `.sgf` file for all of them, or a folder for one file each [default: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let Arguments { count, seed, place, ref out } = *arguments;
    let is_file =
        |path: &&PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("sgf"));
    let folder = out.as_ref().filter(|path| !is_file(path));
    let mut stream: Box<dyn Write> = match out.as_ref().filter(is_file) {
        Some(path) => Box::new(create(path)?),
        None => Box::new(io::stdout()),
    };
    let (mut rng, mut made) = (Rng::new(seed), HashSet::new());
    let mut progress = Progress::new("generating", count as usize);
    while made.len() < count as usize {
        let lesson = generate::lesson(place, &mut rng);
        let text = sgf::write(&lesson.question, &lesson.answers);
        if !made.insert(text.clone()) {
            continue;
        }
        if let Some(folder) = folder {
            stream = Box::new(create(&folder.join(format!("{seed}-{:05}.sgf", made.len())))?);
        }
        progress.aside(|| stream.write_all(text.as_bytes()))?;
        progress.advance();
    }
    drop(progress);
    if let Some(path) = out {
        complain("wrote", format!("{} to {}", counted(made.len(), "problem"), path.display()));
    }
    Ok(0)
}

/// Never overwrites a file.
fn create(path: &Path) -> Result<File> {
    let file =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path));
    file.with_context(|| {
        format!("cannot create {} (remove it, or choose another --out)", path.display())
    })
}
