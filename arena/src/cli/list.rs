use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;
use arena_games::GameSpec;
use serde_json::{Value, json};

use super::TextOrJson;
use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{print, warn};
use crate::base::text::{clipped, counted, printable};
use crate::config::BUNDLED_GAMES;
use crate::config::settings::{
    AgentSettings, EventSettings, OutsideGame, Params, Program, name_of_file,
};
use crate::play::Game;
use crate::play::player::library::Description;
use crate::run::bridges::{self, InstalledGame};
use crate::run::plugins::{self, Catalog};
use crate::run::roster::{self, Prober, Refusal};
use crate::store::workspace::Workspace;

/// List the games, and the plugins with their settings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arena list --plugins tournaments/plugins")]
pub struct Args {
    /// A folder of dropped-in agents and games [default: plugins]
    #[arg(long, value_name = "DIR")]
    plugins: Vec<PathBuf>,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: TextOrJson,
}

struct ListedGame {
    /// `None` if it comes with the arena.
    file: Option<PathBuf>,
    game: Game,
}

impl ListedGame {
    /// What a tournament file calls it.
    fn name(&self) -> String {
        self.file.as_deref().map_or_else(|| self.game.name().to_owned(), name_of_file)
    }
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
    let (mut catalog, workspace) = (Catalog::near(&args.plugins)?, Workspace::temporary()?);
    let games = find_games(&catalog, &workspace);
    catalog.leave_out(plugins::is_game);
    let listed = describe_all(&catalog, &workspace)?;
    let bridged = Prober::without_event(&workspace, &catalog, bridges::installed);
    print(&match args.format {
        TextOrJson::Text => as_text(&games, &bridged, &listed)?,
        TextOrJson::Json => format!("{:#}\n", as_json(&games, &bridged, &listed)),
    })?;
    Ok(Exit::Done)
}

fn find_games(catalog: &Catalog, workspace: &Workspace) -> Vec<ListedGame> {
    let built_in = |spec| ListedGame { file: None, game: Game::built_in(spec) };
    let mut games: Vec<ListedGame> = GameSpec::all().map(built_in).collect();
    let bundled = BUNDLED_GAMES.iter().map(|&name| (None, Program::Plugin(name.into())));
    let files = catalog.dropped().iter().filter(|file| plugins::is_game(file));
    for (file, program) in
        bundled.chain(files.map(|it| (Some(it.clone()), Program::dropped_in(it))))
    {
        let mut event = EventSettings::new(GameSpec::outside(&program.name(), Params::new()));
        let (dir, options, info, hash) = Default::default();
        event.outside = Some(OutsideGame { program, dir, options, info, hash });
        match roster::game::load(&mut event, workspace, None) {
            Ok((game, _)) => games.push(ListedGame { file, game }),
            Err(error) => warn(&format!("{error:#}")),
        }
    }
    games
}

fn describe_all(catalog: &Catalog, workspace: &Workspace) -> Result<Vec<Listed>> {
    let bundled = plugins::bundled_names().map(|name| (None, Program::Plugin(name.into())));
    let dropped =
        catalog.dropped().iter().map(|path| (Some(path.clone()), Program::dropped_in(path)));
    let mut listed = Vec::new();
    Prober::without_event(workspace, catalog, |prober| {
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

fn as_text(games: &[ListedGame], bridged: &[InstalledGame], listed: &[Listed]) -> Result<String> {
    let mut text = String::from("Games\n");
    for listed @ ListedGame { file, game } in games {
        let (options, seats) =
            (game.spec.to_string().split_off(game.name().len()), game.info.seats());
        let notes = [
            file.as_ref().map(|file| file.display().to_string()),
            (seats != 2).then(|| counted(seats as u64, "seat")),
            options.strip_prefix(':').map(|options| format!("options: {}", clipped(options, 200))),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        let notes =
            if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        let about = if game.info.about.is_empty() { &game.info.title } else { &game.info.about };
        writeln!(text, "{}", printable(&format!("  {:<10} {about}{notes}", listed.name())))?;
    }
    if !bridged.is_empty() {
        text.push_str("\nGames of installed packages\n");
    }
    for InstalledGame { name, about, .. } in bridged {
        writeln!(text, "{}", printable(&format!("  {name:<36} {about}")).trim_end())?;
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

fn as_json(games: &[ListedGame], bridged: &[InstalledGame], listed: &[Listed]) -> Value {
    let game = |listed @ ListedGame { file, game }: &ListedGame| {
        let (info, file) = (&game.info, file.as_ref().map(|file| file.to_string_lossy()));
        json!({
            "name": listed.name(), "about": info.about, "hidden": info.hidden,
            "options": game.spec.options_json(), "seats": info.seats(), "file": file,
        })
    };
    let plugin = |Listed { file, description }: &Listed| {
        let played = games.iter().filter(|listed| description.plays(&listed.game));
        let games: Vec<String> = played.map(ListedGame::name).collect();
        let (file, settings) =
            (file.as_ref().map(|file| file.to_string_lossy()), description.settings.as_ref().ok());
        json!({"name": description.name, "about": description.about, "file": file, "games": games, "settings": settings})
    };
    let all_games = games.iter().map(game).chain(bridged.iter().map(|game| json!(game)));
    json!({"games": all_games.collect::<Value>(), "plugins": listed.iter().map(plugin).collect::<Value>()})
}
