use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use arena_games::Seat;
use console::{Key, Term};

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::print;
use crate::base::text::{counted, indented, printable};
use crate::report::page;
use crate::report::replay::{Played, find_game};
use crate::store::Store;
use crate::store::record::GameId;

/// Step through a stored game, or write its viewer page
#[derive(clap::Args)]
#[command(after_help = "On a terminal the arrow keys step through the game. Elsewhere every \
    position is printed.\n\nExample:\n  arena replay results/tournament 3fa9c2d1e0-17")]
pub struct Args {
    /// A results folder
    dir: PathBuf,
    /// As the report page and `arena export` show it
    #[arg(value_name = "GAME-ID")]
    id: String,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    /// Show only what this seat sees
    #[arg(long, value_enum, ignore_case = true)]
    seat: Option<Viewer>,
    /// Print only the position after N moves
    #[arg(long = "move", value_name = "N")]
    ply: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    /// The viewer, as one page on standard output
    Html,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Viewer {
    #[value(alias = "0")]
    First,
    #[value(alias = "1")]
    Second,
}

pub fn run(args: &Args) -> Result<Exit> {
    let id: GameId = args.id.parse()?;
    let store = Store::open(&args.dir)?;
    let manifest = store.manifest()?;
    let (stored, record) = find_game(&store, &manifest, &id)?;
    let game = Played { of: &stored, index: id.index, record };
    if args.format == Format::Html {
        if args.seat.is_some() || args.ply.is_some() {
            return Err(bad_input!("the page holds every seat and move: drop --seat and --move"));
        }
        return print(&page::render_game(&manifest, &game)?).map(|()| Exit::Done);
    }

    let heading = heading(&game);
    let steps = steps(&game, args.seat.map(|seat| Seat::from_index(seat as usize)))?;
    if let Some(ply) = args.ply {
        let length = counted(game.record.moves.len() as u64, "move");
        let step =
            steps.get(ply).ok_or_else(|| bad_input!("--move {ply}: the game has {length}"))?;
        print(&format!("{heading}\n{step}"))?;
    } else if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return step_through(&heading, &steps);
    } else {
        print(&format!("{heading}\n{}", steps.join("\n")))?;
    }
    Ok(Exit::Done)
}

fn heading(game: &Played) -> String {
    let (names, seats) = (game.names().map(printable), game.of.game().facts().seat_names);
    let (id, event) = (game.id(), printable(&game.of.event.settings.name));
    format!("{event}, game {id}: {} ({}) vs {} ({})\n", names[0], seats[0], names[1], seats[1])
}

/// The start and each move, with the position after it. A seat sees only its own explanations.
fn steps(game: &Played, viewer: Option<Seat>) -> Result<Vec<String>> {
    let (moves, remarks) = (game.moves(), game.remarks());
    let board = |position: &dyn arena_games::Position| position.draw(viewer).trim_end().to_owned();
    let mut steps = vec![format!("The start\n\n{}\n", board(&*game.start()?))];
    let end = game.replay(|seat, position| {
        let (ply, name) = (steps.len() - 1, printable(game.names()[seat.index()]));
        let source = if ply < game.record.opening_plies { " (from the opening)" } else { "" };
        let title = format!("Move {} of {}: {name} played {}", ply + 1, moves.len(), moves[ply]);
        let mut step = format!("{title}{source}\n\n{}\n", board(position));
        if viewer != Some(seat.other()) && !remarks[ply].is_empty() {
            step += &format!("\n{}\n", indented(&remarks[ply], 2).trim_end());
        }
        steps.push(step);
    })?;
    steps[moves.len()] += &format!("\n{}\n", game.ending(&*end));
    Ok(steps)
}

fn step_through(heading: &str, steps: &[String]) -> Result<Exit> {
    const KEYS: &str = "→ next  ← back  ↓ ↑ ten moves  Home, End  q quit";
    let (terminal, last) = (Term::stdout(), steps.len() - 1);
    let mut ply = 0;
    loop {
        terminal.clear_screen()?;
        terminal.write_line(&format!("{heading}\n{}\n{KEYS}", steps[ply]))?;
        ply = match terminal.read_key_raw()? {
            Key::ArrowRight | Key::Enter | Key::Char(' ' | 'n' | 'l') => ply + 1,
            Key::ArrowLeft | Key::Backspace | Key::Char('b' | 'p' | 'h') => ply.saturating_sub(1),
            Key::ArrowDown | Key::PageDown | Key::Char('j') => ply + 10,
            Key::ArrowUp | Key::PageUp | Key::Char('k') => ply.saturating_sub(10),
            Key::Home | Key::Char('g') => 0,
            Key::End | Key::Char('G') => last,
            Key::Escape | Key::Char('q' | '\u{4}') => return Ok(Exit::Done),
            Key::CtrlC => return Ok(Exit::Interrupted),
            _ => ply,
        }
        .min(last);
    }
}
