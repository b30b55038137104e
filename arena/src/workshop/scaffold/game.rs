//! The project of a game: Nim under the folder's name, all that it needs to build, and a tournament.

use std::path::Path;

use anyhow::Result;
use arena_games::GameSpec;

use super::files::{self, Language};
use crate::bad_input;
use crate::config::BUNDLED_GAMES;
use crate::run::sdk;

const HEADER: &str = include_str!("../../../../games/sdk/include/arena_game.h");
const PYTHON_HELPER: &str = include_str!("../../../../games/sdk/python/arena_game.py");

pub struct GameProject {
    name: String,
    language: Language,
}

impl GameProject {
    pub fn new(dir: &Path, language: Language) -> Self {
        // Agents for a game of the same name would be offered this one.
        let is_taken =
            |name: &str| name.parse::<GameSpec>().is_ok() || BUNDLED_GAMES.contains(&name);
        Self { name: files::name_of(dir, is_taken), language }
    }

    /// The file to edit.
    pub fn source(&self) -> &'static str {
        match self.language {
            Language::Rust => "src/lib.rs",
            Language::C => "game.c",
            _ => "game.py",
        }
    }

    /// The file that the arena runs, from the project's folder.
    pub fn product(&self) -> String {
        match self.language {
            Language::Rust => format!("target/release/libgame_{}.so", self.name.replace('-', "_")),
            Language::C => format!("{}.so", self.name),
            _ => self.source().to_owned(),
        }
    }

    /// Writes the project into `dir`, unless that would replace a file.
    pub fn write(&self, dir: &Path) -> Result<()> {
        let mut own = match self.language {
            Language::Rust => vec![
                (self.source(), include_str!("templates/game/lib.rs.in")),
                ("Cargo.toml", include_str!("templates/game/Cargo.toml.in")),
            ],
            Language::C => vec![
                (self.source(), include_str!("templates/game/game.c.in")),
                ("Makefile", include_str!("templates/game/Makefile.in")),
                ("arena_game.h", HEADER),
            ],
            Language::Python => vec![
                (self.source(), include_str!("templates/game/game.py.in")),
                ("arena_game.py", PYTHON_HELPER),
            ],
            Language::Java | Language::JavaScript => {
                return Err(bad_input!(
                    "games start from --lang rust, c or python. In another language, speak the \
                     protocol of docs/game-protocol.md"
                ));
            }
        };
        own.push(("tournament.yaml", include_str!("templates/game/tournament.yaml.in")));
        let fill =
            |text: &str| text.replace("@NAME@", &self.name).replace("@PRODUCT@", &self.product());
        let mut all: Vec<_> =
            own.into_iter().map(|(name, text)| (name.into(), fill(text))).collect();
        if self.language == Language::Rust {
            all.extend(sdk::rust_files(&["games/sdk"]));
        }
        files::write(dir, &all)
    }
}
