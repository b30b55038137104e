//! A genetic Quarto player: for each move it evolves a plan for the rest of the game.

mod evolution;
mod genome;
mod plan;
mod settings;
mod thesis;

use std::io::Write;
use std::time::Instant;

use arena_sdk::anyhow::bail;
use arena_sdk::games::Game;
use arena_sdk::games::quarto::{Move, Quarto};
use arena_sdk::{Agent, Result, Setup, Turn};

use evolution::{Evolved, Generation};
use settings::Settings;

struct QuartoGenetic {
    settings: Settings,
    last: Option<(Quarto, Evolved)>,
}

impl Agent for QuartoGenetic {
    type Game = Quarto;
    type Settings = Settings;
    const NAME: &str = "quarto-genetic";
    const ABOUT: &str = "Evolves a plan of pieces and cells for each move";
    const SETTINGS_HELP: &[(&str, &str)] = settings::HELP;

    fn new(settings: Settings, _: &Setup) -> Result<Self> {
        settings.check()?;
        Ok(Self { settings, last: None })
    }

    fn choose(&mut self, turn: &mut Turn<Quarto>) -> Result<Move> {
        // Half the share, as the generation under way is always finished.
        let deadline = turn.time_budget().map(|budget| Instant::now() + budget / 2);
        let game = Quarto::from(&turn.view());
        let evolved = evolution::evolve(game, turn.seat(), &self.settings, deadline, turn.rng());
        let mv = plan::first_turn(&evolved.best.plan, game)[0];
        self.last = Some((game, evolved));
        Ok(mv)
    }

    fn explain(&mut self) -> Option<String> {
        let (game, Evolved { best, history }) = self.last.as_ref()?;
        let text = |mv| Quarto::move_text(game.options(), mv);
        let list = |moves: Vec<Move>| moves.into_iter().map(text).collect::<Vec<_>>().join(" ");
        let curve = |value: fn(&Generation) -> f64| -> String {
            history.iter().map(|generation| format!(" {:.2}", value(generation))).collect()
        };
        let lines = [
            format!(
                "Best plan: fitness {:.2}, beginning {}",
                best.fitness,
                list(plan::first_turn(&best.plan, *game))
            ),
            format!("  pieces: {}", list(best.plan.pieces().map(Move::Give).collect())),
            format!("  cells:  {}", list(best.plan.cells().map(Move::Place).collect())),
            "Fitness by generation".to_owned(),
            format!("  best:{}", curve(|generation| generation.best)),
            format!("  mean:{}", curve(|generation| generation.mean)),
        ];
        Some(lines.join("\n"))
    }

    fn command(args: &[String]) -> Result<u8> {
        let text = match args.get(1).map(String::as_str) {
            _ if args.iter().any(|arg| arg == "--help") => format!("{}\n", thesis::USAGE),
            Some("thesis") => thesis::report(&args[2..])?,
            _ => bail!("{}", thesis::USAGE),
        };
        match std::io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(0),
        }
    }
}

arena_sdk::export_agent!(QuartoGenetic);
