use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::slice;

use anyhow::{Result, ensure};
use console::{Key, Term};

use crate::bad_input;
use crate::base::error::Exit;
use crate::base::output::{print, warn};
use crate::base::text::{counted, indented, printable};
use crate::report::page;
use crate::report::replay::{Picture, Played, Rulebooks, Step, Story, find_game, seats};
use crate::store::Store;
use crate::store::record::GameId;

/// All positions of a game together.
const MAX_BYTES: usize = 100 << 20;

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
    /// Show only what this seat sees: first, second and so on, its number from 0, or its name
    #[arg(long)]
    seat: Option<String>,
    /// Print only the position after N moves
    #[arg(long = "move", value_name = "N")]
    ply: Option<usize>,
    /// Start this copy of a game from outside to draw its positions
    #[arg(long)]
    game: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    /// The viewer, as one page on standard output
    Html,
}

pub fn run(args: &Args) -> Result<Exit> {
    let id: GameId = args.id.parse()?;
    let store = Store::open(&args.dir)?;
    let manifest = store.manifest()?;
    let (stored, record) = find_game(&store, &manifest, &id)?;
    let game = Played { of: &stored, index: id.index, record };
    ensure!(game.is_coherent(), game.unplayable());
    let events = slice::from_ref(stored.event);
    let rulebooks = &mut Rulebooks::with_games(&manifest, events, args.game.as_slice())?;
    if args.format == Format::Html {
        if args.seat.is_some() || args.ply.is_some() {
            return Err(bad_input!("the page holds every seat and move: drop --seat and --move"));
        }
        return print(&page::render_game_by(&manifest, &game, rulebooks)?).map(|()| Exit::Done);
    }

    let seat_names = stored.event.settings.info().seat_names;
    let viewer = args.seat.as_ref().map(|seat| seats::named(seat, &seat_names)).transpose()?;
    let mut bytes = 0;
    let story = Story::tell(&game, rulebooks.of(stored.event), |state| {
        let board = Picture::as_text(state, viewer)?;
        bytes += board.len();
        Ok(Some(board).filter(|_| bytes <= MAX_BYTES))
    })?;
    story.failure.iter().for_each(|failure| warn(&failure.0));
    let seated = game.agents().into_iter().zip(&seat_names);
    let seated: Vec<_> =
        seated.map(|(agent, seat)| printable(&format!("{agent} ({seat})"))).collect();
    let event = printable(&stored.event.settings.name);
    let gap = story.gap.as_ref().map(|gap| format!("{gap}\n")).unwrap_or_default();
    let heading = format!("{event}, game {}: {}\n{gap}", game.id(), seated.join(" vs "));
    let steps = steps(&game, &story, viewer, &seated);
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

/// The start and each move, with the position after it. A seat sees only its own explanations, and
/// in a hidden game from outside only its own moves.
fn steps(
    game: &Played,
    story: &Story<String>,
    viewer: Option<usize>,
    seated: &[String],
) -> Vec<String> {
    let (agents, remarks, count) = (game.agents(), game.remarks(), story.steps.len());
    let is_outside = !game.record.seats.is_empty();
    let is_private = viewer.is_some() && is_outside && game.of.event.settings.info().hidden;
    let position = |ply: usize| {
        let chance = Some(&story.chance[ply]).filter(|text| !text.is_empty() && !is_private);
        let chance = chance.map(|text| format!("Chance: {text}\n"));
        let board = story.frames.get(ply).map(|board| format!("\n{board}\n"));
        chance.unwrap_or_default() + &board.unwrap_or_default()
    };
    let mut steps = vec![format!("The start\n{}", position(0))];
    for (ply, Step { seat, name, is_pending }) in story.steps.iter().enumerate() {
        let who = match *seat {
            Some(seat) if agents.len() > 2 => seated[seat].clone(),
            Some(seat) => printable(agents[seat]),
            None => "a seat".to_owned(),
        };
        let is_own = viewer.is_none() || viewer == *seat;
        let what =
            if is_private && !is_own { "moved".to_owned() } else { format!("played {name}") };
        let source = if ply < game.record.opening_plies { " (from the opening)" } else { "" };
        let at_once = if *is_pending { ", at once with the next move" } else { "" };
        let title = format!("Move {} of {count}: {who} {what}{source}{at_once}", ply + 1);
        let mut step = format!("{title}\n{}", position(ply + 1));
        if is_own && !remarks[ply].is_empty() {
            step += &format!("\n{}\n", indented(&remarks[ply], 2).trim_end());
        }
        steps.push(step);
    }
    if is_outside {
        steps[count] += &format!("\n{}\n", seats::returns_in_words(seated, &game.returns()));
    }
    steps[count] += &format!("\n{}\n", story.ending);
    steps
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
