//! From one student's files to the program that plays.

use std::path::{Path, PathBuf};

use super::archive::Archive;
use super::as_is;
use super::build::Builder;
use super::cache::Cache;
use super::download::{Content, Parcel};
use super::failure::Failure;
use super::files::{self, is_zip};
use super::search::{self, EntryPoint, Language};
use crate::config::settings::{HandIn, Program};
use crate::config::{Each, Submission};

/// How many zip files may lie within each other.
const MAX_NESTING: usize = 4;

pub(super) struct Intake<'a> {
    pub(super) each: &'a Each,
    pub(super) cache: &'a Cache,
    pub(super) builder: &'a Builder<'a>,
}

impl Intake<'_> {
    /// Notes in `record` what it finds on the way.
    pub(super) fn admit(
        &self,
        parcel: &Parcel,
        record: &mut HandIn,
    ) -> Result<Submission, Failure> {
        let Content::Whole = parcel.content else {
            return self.search(parcel.gather(self.cache)?, record);
        };
        let path = &parcel.source;
        let (real, as_is) = (as_is::real_path(path, self.each)?, as_is::inspect(path, self.each));
        if !real.is_dir() {
            record.files = vec![files::file_name(path).to_owned()];
            // A link must be to the same kind of file, or a compiler's errors could quote any.
            let is_sound = real.is_file() && files::ending(&real) == files::ending(path);
            return match as_is {
                Err(_) if is_sound => self.search(parcel.gather(self.cache)?, record),
                as_is => Ok(as_is?),
            };
        }
        let files = files::list(&real).unwrap_or_default();
        match as_is {
            Ok(submission) if self.stands(&submission, &real, &files) => {
                record.files = search::first_few(&files);
                Ok(submission)
            }
            _ => self.search(real, record),
        }
    }

    /// Whether what runs at a folder's top is its agent, and not a stray script or a stale build.
    fn stands(&self, submission: &Submission, folder: &Path, files: &[PathBuf]) -> bool {
        if self.each.sets_program() {
            return true;
        }
        if matches!(submission.manifest.program(folder), Ok(Some(_))) {
            return self.source_for(&submission.program, folder, files).is_none();
        }
        let found = search::entry_points(folder, files);
        let is_rival = |one: &EntryPoint| one.is_likely && one.language != Language::Library;
        match &submission.program {
            Program::Library(library) => {
                files::text_of(library).starts_with("\x7fELF") || !found.iter().any(is_rival)
            }
            _ => {
                let likely = || found.iter().filter(|one| is_rival(one));
                likely().next().is_none() || likely().any(|one| one.language == Language::Python)
            }
        }
    }

    fn search(&self, mut folder: PathBuf, record: &mut HandIn) -> Result<Submission, Failure> {
        let mut nesting = 0;
        let (files, found) = loop {
            let files = files::list(&folder)?;
            record.files = search::first_few(&files);
            let found = search::entry_points(&folder, &files);
            // An archive beside a working agent is its data.
            let is_there = found.iter().any(|one| one.is_likely);
            if is_there || !files.iter().any(|file| is_zip(file)) {
                break (files, found);
            }
            if nesting == MAX_NESTING {
                return Err(format!(
                    "it has over {MAX_NESTING} zip files within each other. Pack it once"
                )
                .into());
            }
            (folder, nesting) = (self.unpack(&folder, &files, &record.name)?, nesting + 1);
        };
        let home = search::manifest_folder(&files).unwrap_or_else(|| common_folder(&files));
        let home: PathBuf = folder.join(home).components().collect();
        let manifest = as_is::manifest_in(&home)?;
        let (program, dir) = if let Some(program) = self.each.program_in(&home)? {
            (program, home)
        } else if let Some(program) = manifest.program(&home)? {
            let program = as_is::confined(program, &home)?;
            match self.source_for(&program, &home, &files::list(&home)?) {
                Some(entry) => self.builder.build(&home, &entry, &record.name)?,
                None => (program, home),
            }
        } else {
            let entry;
            (entry, record.note) = search::choose(&found, &files)?;
            self.builder.build(&folder, &entry, &record.name)?
        };
        Ok(Submission { program, dir: Some(dir), manifest })
    }

    /// The source to build, if an `agent.yaml` names one or names a product that is not there.
    fn source_for(
        &self,
        program: &Program,
        folder: &Path,
        files: &[PathBuf],
    ) -> Option<EntryPoint> {
        let source = |file: &Path| {
            let file = files.iter().find(|listed| folder.join(listed) == file)?;
            EntryPoint::read(folder, file).filter(|_| search::is_submission(file))
        };
        let best = |languages: &[Language]| {
            let found = search::entry_points(folder, files);
            found.into_iter().find(|one| languages.contains(&one.language))
        };
        match program {
            Program::Plugin(name) => source(&folder.join(name)),
            Program::Library(file) if file.exists() => source(file),
            Program::Library(_) => best(&[Language::C, Language::Rust]),
            Program::Command(command) => match &*command.argv[0] {
                "java" => {
                    let is_built =
                        |file: &PathBuf| matches!(&*files::ending(file), "class" | "jar");
                    let runs_source = command.argv.iter().any(|word| word.ends_with(".java"));
                    best(&[Language::Java]).filter(|_| !runs_source && !files.iter().any(is_built))
                }
                path if path.contains('/') && !folder.join(path).exists() => {
                    best(&[Language::C, Language::Rust])
                }
                _ => None,
            },
        }
    }

    /// A copy of `folder` in which each zip file has become a folder, or a lone one its content.
    fn unpack(&self, folder: &Path, files: &[PathBuf], name: &str) -> Result<PathBuf, Failure> {
        let mut draft = self.cache.draft()?;
        let is_lone = files.iter().filter(|file| is_zip(file)).count() == 1;
        for file in files {
            if is_zip(file) {
                let under = if is_lone { file.with_file_name("") } else { file.with_extension("") };
                let mut archive = Archive::open(&folder.join(file))?;
                archive.unpack(&archive.members(), &under, &mut draft)?;
            } else {
                draft.copy(&folder.join(file), file)?;
            }
        }
        draft.restore_names()?;
        self.cache.keep(draft, name, "", |_| Ok(()))
    }
}

/// The deepest folder that holds all of `files`.
fn common_folder(files: &[PathBuf]) -> &Path {
    let mut folders = files.first().into_iter().flat_map(|file| file.ancestors().skip(1));
    let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    folders.find(holds_all).unwrap_or("".as_ref())
}
