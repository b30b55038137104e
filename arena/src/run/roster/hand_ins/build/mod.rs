//! Makes a program of a hand-in's source. The arena chooses the compiler's call, so no Makefile or
//! build script of a student's runs, and the compiler itself runs in the sandbox.

mod c;
mod java;
mod javascript;
mod recipe;
mod rust;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::cache::{Cache, Draft};
use super::failure::Failure;
use super::files;
use super::search::{EntryPoint, Language, is_helper};
use crate::base::hash;
use crate::base::text::{clipped, printable, printable_lines};
use crate::config::settings::{CommandSettings, Program};
use crate::play::compiler;
use recipe::{OUTPUT_DIR, Product, Project, Recipe};

pub(super) struct Builder<'a> {
    cache: &'a Cache,
    /// What each agent may use, in bytes.
    memory: u64,
    rust: rust::Toolchain,
}

impl<'a> Builder<'a> {
    pub(super) fn new(cache: &'a Cache, memory: u64) -> Self {
        Self { cache, memory, rust: rust::Toolchain::default() }
    }

    /// What runs `entry`, a file of `folder`, and the agent's `dir`. `owner` labels it in the cache.
    pub(super) fn build(
        &self,
        folder: &Path,
        entry: &EntryPoint,
        owner: &str,
    ) -> Result<(Program, PathBuf), Failure> {
        let file = folder.join(&entry.file);
        let dir: PathBuf = folder.join(entry.project()).components().collect();
        let project = || Project::read(&dir, &file, entry.is_plugin);
        let recipe = match entry.language {
            Language::Python => {
                return Ok((Program::Command(CommandSettings::python(&file)), folder.to_owned()));
            }
            Language::Library => return Ok((Program::Library(file), dir)),
            Language::Jar => {
                let argv = java::jar_command(&project()?, self.memory);
                return Ok((Program::Command(CommandSettings::script(argv, dir.clone())), dir));
            }
            Language::C => c::recipe(&project()?)?,
            Language::Java => java::recipe(&project()?, self.memory)?,
            Language::JavaScript => javascript::recipe(&project()?),
            Language::Rust => self.rust.recipe(&project()?, self.cache)?,
        };
        let built = self.follow(&recipe, &dir, owner, &entry.file)?;
        let program = match recipe.product {
            Product::Library(file) => Program::Library(built.join(file)),
            Product::Command(argv) => {
                Program::Command(CommandSettings::script(argv, built.clone()))
            }
        };
        Ok((program, built))
    }

    /// Copies the project into the cache and builds it there, unless that was done before.
    fn follow(
        &self,
        recipe: &Recipe,
        dir: &Path,
        owner: &str,
        entry: &Path,
    ) -> Result<PathBuf, Failure> {
        let mut draft = self.cache.draft()?;
        for file in files::list(dir)?.iter().filter(|file| !file.starts_with(OUTPUT_DIR)) {
            draft.copy(&dir.join(file), file)?;
        }
        for (path, text) in &recipe.additions {
            if !draft.has(path) || !is_helper(path) {
                draft.write(path, text.as_bytes(), false)?;
            }
        }
        // A new compiler is a new file.
        let version =
            |call: &compiler::Call| call.program.metadata().and_then(|it| it.modified()).ok();
        let versions: Vec<_> = recipe.calls.iter().map(version).collect();
        let key = hash::of(&(&recipe.calls, versions));
        self.cache.keep(draft, owner, &key, |draft| compile(recipe, draft, entry))
    }
}

fn compile(recipe: &Recipe, draft: &Draft, entry: &Path) -> Result<(), Failure> {
    let output = draft.folder().join(OUTPUT_DIR);
    fs::create_dir_all(&output)?;
    for call in &recipe.calls {
        if let Err(failure) = call.run(&draft.folder(), &draft.scratch())? {
            // A compiler also fails when the machine has run out of something.
            crate::os::check_resources(&draft.scratch())
                .map_err(|lack| Failure::Host(anyhow::anyhow!("{lack}. A build failed for it")))?;
            return Err(rejection(&failure, entry, draft));
        }
    }
    let mut bytes = 0;
    for file in files::list(&output)? {
        let file = output.join(file);
        bytes += file.metadata()?.len();
        // The sandbox lets no linker set a mode.
        fs::set_permissions(file, Permissions::from_mode(0o755))?;
    }
    draft.check_room(0, bytes)
}

fn rejection(failure: &compiler::Failure, entry: &Path, draft: &Draft) -> Failure {
    let said = if let compiler::Failure::Rejected(said) = failure { said.as_str() } else { "" };
    let said = said.replace(&format!("{}/", draft.folder().display()), "");
    let said = said.replace(&format!("{}/", draft.scratch().display()), "");
    let is_cause = |line: &&str| line.contains("error") || line.contains("undefined reference");
    let cause = said.lines().find(is_cause).or_else(|| said.lines().next());
    let cause = cause.map(|line| format!(": {}", clipped(line.trim_start_matches("./"), 200)));
    let reason = format!(
        "{} {failure}{}. Try it with `arena check` before handing in",
        files::file_name(entry),
        cause.unwrap_or_default().trim_end_matches('.')
    );
    Failure::Broken { reason: printable(&reason), output: printable_lines(&said) }
}
