//! A store's folder: `good.xml`, `bad.xml`, `problems.sgf`, `grades.txt` and `eye-shapes.txt`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};

use super::{Lesson, Store};
use crate::grades::Grades;
use crate::patterns::xml::{self, Document};
use crate::patterns::{Growth, Verdict, link_families};
use crate::sgf;
use crate::solver::EyeShapes;

const PROBLEMS: &str = "problems.sgf";
const GRADES: &str = "grades.txt";
const EYE_SHAPES: &str = "eye-shapes.txt";
const PATTERNS: [(&str, Verdict); 2] = [("good.xml", Verdict::Good), ("bad.xml", Verdict::Bad)];

impl Store {
    /// What the project's own bank of problems teaches, without practice, which takes seconds.
    pub fn bundled() -> &'static Store {
        static BUNDLED: LazyLock<Store> = LazyLock::new(|| {
            let mut store = Store::new(Growth::default());
            store.learn(lessons(include_bytes!("../../bank.sgf")).expect("the bank is sound"));
            store
        });
        &BUNDLED
    }

    pub fn exists_in(dir: &Path) -> bool {
        PATTERNS.iter().any(|(name, _)| dir.join(name).exists())
    }

    pub fn load(dir: &Path) -> Result<Store> {
        ensure!(
            Self::exists_in(dir),
            "{} is not a pattern store: make one with `learn PATH... --store DIR`",
            dir.display()
        );
        let (mut store, mut patterns) = (Store::default(), Vec::new());
        for path in PATTERNS.map(|(name, _)| dir.join(name)).iter().filter(|path| path.exists()) {
            let document = read_patterns(path)?;
            store.growth = document.growth.unwrap_or(store.growth);
            patterns.extend(document.patterns);
        }
        link_families(&mut patterns).with_context(|| format!("in {}", dir.display()))?;
        for pattern in patterns {
            let id = pattern.id;
            ensure!(
                store.library.get(id).is_none(),
                "{} has two patterns with the id {id}: change one",
                dir.display()
            );
            store.last_id = store.last_id.max(id);
            store.library.insert(pattern);
        }
        store.lessons = read_if_present(&dir.join(PROBLEMS), lessons)?;
        store.grades = read_if_present(&dir.join(GRADES), grades)?;
        store.eye_shapes = read_if_present(&dir.join(EYE_SHAPES), eye_shapes)?;
        store.known = store.lessons.iter().map(Lesson::identity).collect();
        let mut sources = store.library.iter().filter_map(|pattern| pattern.source);
        ensure!(
            sources.all(|source| source.problem as usize <= store.lessons.len()),
            "{} lacks problems that its patterns come from: restore it",
            dir.join(PROBLEMS).display()
        );
        Ok(store)
    }
}

pub fn read_patterns(path: &Path) -> Result<Document> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    xml::read(&text).map_err(|why| anyhow!("{}:{why}", path.display()))
}

/// A missing file holds nothing. An error of `parse` starts with its place in the file.
fn read_if_present<T: Default>(path: &Path, parse: fn(&[u8]) -> Result<T>) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    parse(&bytes).map_err(|why| anyhow!("{}:{why}", path.display()))
}

fn grades(bytes: &[u8]) -> Result<Grades> {
    Grades::read(&String::from_utf8_lossy(bytes))
}

fn eye_shapes(bytes: &[u8]) -> Result<EyeShapes> {
    EyeShapes::read(&String::from_utf8_lossy(bytes))
}

fn lessons(bytes: &[u8]) -> Result<Vec<Lesson>> {
    let problems = if bytes.is_empty() { Vec::new() } else { sgf::read(bytes) };
    let lessons = problems.into_iter().zip(1..).map(|(problem, number)| {
        let problem = problem?;
        let answers =
            problem.answers.with_context(|| format!(" problem {number} has no right answer"))?;
        Ok(Lesson { question: problem.question, answers })
    });
    lessons.collect()
}

/// A store's folder, which no other command changes while this lives.
pub struct Folder {
    dir: PathBuf,
    _lock: File,
}

impl Folder {
    /// Opens a store to add to it, or starts one. `growth` replaces the store's own.
    pub fn open(dir: &Path, growth: Option<Growth>) -> Result<(Folder, Store)> {
        let lock = fs::create_dir_all(dir).and_then(|()| File::open(dir));
        let lock = lock.with_context(|| format!("cannot make the store {}", dir.display()))?;
        ensure!(
            !matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)),
            "another command is writing to {}: wait for it to end",
            dir.display()
        );
        let is_new = !Store::exists_in(dir);
        for name in [PROBLEMS, GRADES, EYE_SHAPES] {
            ensure!(
                !(is_new && dir.join(name).exists()),
                "{} has a {name} but is not a store, and a store would overwrite it: choose another folder",
                dir.display()
            );
        }
        let folder = Folder { dir: dir.to_owned(), _lock: lock };
        if is_new {
            let store = Store::new(growth.unwrap_or_default());
            folder.save_patterns(&store)?;
            return Ok((folder, store));
        }
        let mut store = Store::load(dir)?;
        store.review(growth.unwrap_or(store.growth));
        Ok((folder, store))
    }

    /// The problems go first. If the rest never follows, the next `learn` makes it again.
    pub fn save(&self, store: &Store) -> Result<()> {
        let problems =
            store.lessons.iter().map(|lesson| sgf::write(&lesson.question, &lesson.answers));
        self.replace(PROBLEMS, &problems.collect::<String>())?;
        self.save_patterns(store)?;
        self.replace(GRADES, &store.grades.to_string())?;
        self.replace(EYE_SHAPES, &store.eye_shapes.to_string())
    }

    /// Bad patterns only ever narrow, so with them first the files never show a conflict.
    fn save_patterns(&self, store: &Store) -> Result<()> {
        PATTERNS.into_iter().rev().try_for_each(|(name, verdict)| {
            let patterns = store.library.iter().filter(|pattern| pattern.verdict() == verdict);
            self.replace(name, &xml::write(patterns, store.growth))
        })
    }

    fn replace(&self, name: &str, text: &str) -> Result<()> {
        let (draft, path) = (self.dir.join(format!("{name}.part")), self.dir.join(name));
        File::create(&draft)
            .and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()))
            .and_then(|()| fs::rename(&draft, &path))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
