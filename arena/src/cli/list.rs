use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use arena_games::GameSpec;
use serde_json::{Value, json};

use super::TextOrJson;
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{print, warn};
use crate::base::text::{clipped, printable};
use crate::config::settings::{AgentSettings, Program, name_of_file};
use crate::play::Game;
use crate::play::player::library::Description;
use crate::run::plugins::{self, Catalog};
use crate::run::roster::{Prober, Refusal};
use crate::store::workspace::Workspace;

/// List the games, and the plugins with their settings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena list --plugins tournaments/plugins")]
pub struct Args {
    /// A folder of dropped-in plugins [default: plugins]
    #[arg(long, value_name = "DIR")]
    plugins: Vec<PathBuf>,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: TextOrJson,
}

struct Listed {
    /// `None` for a bundled plugin.
    file: Option<PathBuf>,
    description: Description,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(missing) = args.plugins.iter().find(|dir| !dir.is_dir()) {
        return Err(bad_input!(
            "--plugins: {} is no folder. Name the one that holds the libraries",
            missing.display()
        ));
    }
    let listed = describe_all(&Catalog::near(&args.plugins)?)?;
    print(&match args.format {
        TextOrJson::Text => as_text(&listed)?,
        TextOrJson::Json => format!("{:#}\n", as_json(&listed)),
    })?;
    Ok(Exit::Done)
}

fn describe_all(catalog: &Catalog) -> Result<Vec<Listed>> {
    let bundled = plugins::bundled_names().map(|name| (None, Program::Plugin(name.into())));
    let dropped =
        catalog.dropped().iter().map(|path| (Some(path.clone()), Program::dropped_in(path)));
    let mut listed = Vec::new();
    Prober::without_event(&Workspace::temporary()?, catalog, |prober| {
        for (file, program) in bundled.chain(dropped) {
            let path = file.clone().unwrap_or_default();
            match prober.load(&AgentSettings::new(program)) {
                Ok((_, Some((_, description)))) => listed.push(Listed { file, description }),
                Ok((_, None)) => listed.push(Listed {
                    file,
                    description: Description::of_script(name_of_file(&path)),
                }),
                Err(Refusal::Host(error)) => return Err(error),
                Err(refusal) => warn(&format!("{} {refusal}", path.display())),
            }
        }
        Ok(listed)
    })
}

fn as_text(listed: &[Listed]) -> Result<String> {
    let mut text = String::from("Games\n");
    for game in GameSpec::all() {
        let spec = game.to_string();
        let options = spec.split_once(':').map(|(_, options)| format!(" (options: {options})"));
        writeln!(
            text,
            "  {:<10} {}{}",
            game.name(),
            game.facts().summary,
            options.unwrap_or_default()
        )?;
    }
    text.push_str("\nPlugins");
    for Listed { file, description } in listed {
        let source = file
            .as_ref()
            .map_or_else(|| "bundled".into(), |file| printable(&file.to_string_lossy()));
        writeln!(
            text,
            "\n  {} ({source}) plays {}",
            description.name,
            description.games_in_words()
        )?;
        writeln!(text, "    {}", description.about)?;
        for (name, setting) in description.settings.iter().flatten() {
            let default = format!("{name}: {}", clipped(&setting.default.to_string(), 14));
            writeln!(
                text,
                "{}",
                printable(&format!("      {default:<26} {}", setting.about)).trim_end()
            )?;
        }
    }
    Ok(text)
}

fn as_json(listed: &[Listed]) -> Value {
    let game = |game: GameSpec| json!({"name": game.name(), "about": game.facts().summary, "hidden": game.facts().hidden, "options": game.options_json()});
    let plugin = |Listed { file, description }: &Listed| {
        let games: Vec<&str> = GameSpec::all()
            .filter(|game| description.plays(&Game::built_in(game.clone())))
            .map(|game| game.name())
            .collect();
        let (file, settings) =
            (file.as_ref().map(|file| file.to_string_lossy()), description.settings.as_ref().ok());
        json!({"name": description.name, "about": description.about, "file": file, "games": games, "settings": settings})
    };
    json!({"games": GameSpec::all().map(game).collect::<Value>(), "plugins": listed.iter().map(plugin).collect::<Value>()})
}
