//! What it takes to repeat the run. An agent's `env` and arguments may hold secrets, and stay out.

use std::path::Path;

use crate::base::text::shell_line;
use crate::config::settings::Program;
use crate::config::{COMMAND_LINE, STANDARD_INPUT};
use crate::store::manifest::Manifest;

pub struct Recipe<'a> {
    pub manifest: &'a Manifest,
    /// Without its folder: the page is handed round.
    pub file: String,
    pub command: String,
}

impl<'a> Recipe<'a> {
    pub fn of(manifest: &'a Manifest) -> Self {
        let file = file_name(&manifest.file);
        let file = if file.starts_with('-') && file != STANDARD_INPUT {
            format!("./{file}")
        } else {
            file
        };
        let seed = &manifest.seed.0;
        let start = match file == COMMAND_LINE {
            true => "arena match ...".to_owned(),
            false => shell_line(&["arena", "run", &file]),
        };
        let end = match seed.starts_with('-') {
            true => shell_line(&[format!("--seed={seed}")]),
            false => shell_line(&["--seed", seed]),
        };
        Self { manifest, file, command: format!("{start} {end}") }
    }

    /// Games that other programs played cannot be repeated here.
    pub fn is_known(&self) -> bool {
        !self.file.is_empty()
    }

    pub fn program(&self, program: &Program) -> String {
        match program {
            Program::Plugin(name) => name.clone(),
            Program::Library(path) => file_name(path),
            Program::Command(command) => {
                let program = command.argv.first().map(|word| file_name(Path::new(word)));
                let protocol = format!("{:?}", command.protocol).to_uppercase();
                format!("{} ({protocol})", program.unwrap_or_default())
            }
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
