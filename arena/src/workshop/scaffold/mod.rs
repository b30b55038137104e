//! The projects that `arena new` writes. An agent's has a working agent, all that it needs to build,
//! and a tournament against `random`.

mod files;
mod game;

use std::path::Path;

use anyhow::Result;
use arena_games::{GameSpec, Rng};
use arena_stats::fewest_trials;

pub use files::Language;
pub use game::GameProject;

use crate::config;
use crate::config::settings::USUAL_ALPHA;
use crate::play::Game;
use crate::run::sdk::{self, HEADER};

const PYTHON_HELPER: &str = include_str!("../../../../agents/sdk/python/arena_agent.py");

pub struct Project {
    /// The agent's name: lower-case letters, digits and hyphens.
    name: String,
    language: Language,
    /// Its `typed` holds in the project's folder.
    game: Game,
}

impl Project {
    /// A project that is named after its folder.
    pub fn new(dir: &Path, language: Language, game: Game) -> Self {
        // Its tournament file has agents of these names.
        let name = files::name_of(dir, |name| ["random", "mcts"].contains(&name));
        Self { name, language, game }
    }

    /// The file to edit.
    pub fn source(&self) -> &'static str {
        match self.language {
            Language::Rust => "src/lib.rs",
            Language::C => "agent.c",
            Language::Python => "agent.py",
            Language::Java => "Agent.java",
            Language::JavaScript => "agent.js",
        }
    }

    /// The file that the arena runs, from the project's folder.
    pub fn product(&self) -> String {
        match self.language {
            Language::Rust => format!("target/release/libagent_{}.so", self.name.replace('-', "_")),
            Language::C => format!("{}.so", self.name),
            Language::Python | Language::JavaScript => self.source().to_owned(),
            // The arena builds the folder, as it would a hand-in.
            Language::Java => ".".to_owned(),
        }
    }

    /// Writes the project into `dir`, unless that would replace a file.
    pub fn write(&self, dir: &Path) -> Result<()> {
        files::write(dir, &self.files())
    }

    fn files(&self) -> Vec<(String, String)> {
        let (is_built_in, is_searchable) = (self.game.is_built_in(), self.game.info.searchable);
        let source = match self.language {
            Language::Rust if is_built_in => include_str!("templates/rust/lib.rs.in"),
            Language::Rust => include_str!("templates/rust/outside.rs.in"),
            Language::C => include_str!("templates/c/agent.c.in"),
            Language::Python if is_searchable => include_str!("templates/python/agent.py.in"),
            Language::Python => include_str!("templates/python/unsearched.py.in"),
            Language::Java if is_searchable => include_str!("templates/java/Agent.java.in"),
            Language::Java => include_str!("templates/java/Unsearched.java.in"),
            Language::JavaScript if is_searchable => {
                include_str!("templates/javascript/agent.js.in")
            }
            Language::JavaScript => include_str!("templates/javascript/unsearched.js.in"),
        };
        let own = match self.language {
            Language::Rust => vec![
                (self.source(), self.fill(source)),
                ("Cargo.toml", self.fill(include_str!("templates/rust/Cargo.toml.in"))),
            ],
            Language::C => vec![
                (self.source(), self.fill(source)),
                ("Makefile", self.fill(include_str!("templates/c/Makefile.in"))),
                ("arena.h", HEADER.to_owned()),
            ],
            Language::Python => vec![
                (self.source(), self.fill(source)),
                ("arena_agent.py", PYTHON_HELPER.to_owned()),
            ],
            Language::Java => vec![
                (self.source(), self.fill(source)),
                (sdk::JAVA_HELPER.0, sdk::JAVA_HELPER.1.to_owned()),
            ],
            Language::JavaScript => vec![
                (self.source(), self.fill(source)),
                (sdk::JAVASCRIPT_HELPER.0, sdk::JAVASCRIPT_HELPER.1.to_owned()),
            ],
        };
        let tournament =
            ("tournament.yaml", self.fill(include_str!("templates/tournament.yaml.in")));
        let own = own.into_iter().chain([tournament]).map(|(name, text)| (name.to_owned(), text));
        let sdk =
            (self.language == Language::Rust).then(|| sdk::rust_files(&["games", "agents/sdk"]));
        own.chain(sdk.into_iter().flatten()).collect()
    }

    fn fill(&self, template: &str) -> String {
        let entry = match self.language {
            Language::Python => format!("command: [python3, {}]", self.product()),
            Language::Java => "command: [java, -cp, classes, Agent]".to_owned(),
            Language::JavaScript => format!("command: [node, {}]", self.product()),
            _ => format!("plugin: ./{}", self.product()),
        };
        let Game { spec, info, typed, .. } = &self.game;
        // So that the first tournament is over in seconds.
        let (games, playouts) = match spec.is_built_in() {
            true if !is_long(spec) => (200, "20"),
            false if info.max_legal_moves <= 30 => (40, "5"),
            _ => (10, "2"),
        };
        // Two agents at more seats play each deal in each rotation, and in each other's places.
        let seats = info.seat_names.len() as u64;
        let trial = if seats > 2 { 2 * seats } else { 2 };
        let games = (trial * fewest_trials(USUAL_ALPHA)).max(games).to_string();
        let has_settings = info.searchable || matches!(self.language, Language::Rust | Language::C);
        let kind = if spec.is_built_in() { type_name(spec) } else { String::new() };
        let [documented, view, flags] = match spec.is_built_in() {
            true => [
                format!(", and the game's view and moves under Arena{kind}View"),
                format!("`(const Arena{kind}View *)turn->view`"),
                "0".into(),
            ],
            false => {
                ["", "the JSON in `(const char *)turn->view`", "ARENA_ANY_KIND"].map(Into::into)
            }
        };
        // A name is safe in any source file, and a title need not be.
        let title = if spec.is_built_in() { &info.title } else { spec.name() };
        let game = config::game_value(typed).unwrap_or_default().to_string();
        [
            ("@NAME@", self.name.as_str()),
            ("@GAME@", spec.name()),
            ("@GAMES_PLAYED@", if spec.name().contains(',') { "*" } else { spec.name() }),
            ("@TITLE@", title),
            ("@TYPE@", &kind),
            ("@DOCUMENTED@", &documented),
            ("@VIEW@", &view),
            ("@FLAGS@", &flags),
            ("@ENTRY@", &entry),
            ("@PARAMS@", if has_settings { "    params: {playouts: @PLAYOUTS@}\n" } else { "" }),
            (
                "@HARDER@",
                if info.searchable { "  # For a harder test, add:\n  # - mcts\n" } else { "" },
            ),
            ("@GAMES@", &games),
            ("@PLAYOUTS@", playouts),
            ("@SPEC@", &game),
        ]
        .into_iter()
        .fold(template.to_owned(), |text, (mark, value)| text.replace(mark, value))
    }
}

/// The name of a game's Rust type, which is its title in camel case.
fn type_name(game: &GameSpec) -> String {
    let words = game.facts().title.split([' ', '-']);
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// Whether a random game offers thousands of moves in all.
fn is_long(game: &GameSpec) -> bool {
    let (mut position, mut rng, mut offered) = (game.start(), Rng::new(0), 0);
    while position.status().to_move().is_some() {
        let legal = position.legal_moves();
        offered += legal.len();
        position.play(rng.pick(&legal));
    }
    offered > 1500
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_has_the_type_and_the_view_that_its_templates_name() {
        for game in GameSpec::all() {
            let (name, module) = (type_name(&game), format!("games/src/{}/mod.rs", game.name()));
            let (_, source) = sdk::SDK_SOURCES.iter().find(|(path, _)| *path == module).unwrap();
            assert!(source.contains(&format!("impl Game for {name} ")), "{name}");
            assert!(HEADER.contains(&format!(" Arena{name}View;")), "{name}");
        }
    }

    #[test]
    fn any_folder_gives_a_plain_name() {
        for (dir, name) in [("a/My Bot_2", "my-bot-2"), ("бот", "mine"), ("random", "my-random")]
        {
            let game = Game::built_in("go".parse().unwrap());
            assert_eq!(Project::new(Path::new(dir), Language::C, game).name, name);
        }
    }
}
