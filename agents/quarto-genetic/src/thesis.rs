//! `arena agent quarto-genetic thesis`: the thesis's statistics of random play.

use std::collections::BTreeMap;

use arena_sdk::anyhow::{Context, bail, ensure};
use arena_sdk::games::Game;
use arena_sdk::games::quarto::{Cell, Move, Quarto, QuartoOptions, Size};
use arena_sdk::{Outcome, Result, Rng, Status};

pub const USAGE: &str = "usage: arena agent quarto-genetic thesis [--games N] [--seed N]

Plays random games (a million by default) and counts their outcomes, their lengths, and their
outcomes by the type of the first two cells.";

/// Games by outcome.
type Counts = [u64; 3];

#[derive(Default)]
struct Census {
    outcomes: Counts,
    /// By the last mover's turn. The opening gift is the first seat's first turn.
    by_turn: BTreeMap<usize, Counts>,
    by_first_cell: BTreeMap<&'static str, Counts>,
    by_answer_to_edge: BTreeMap<&'static str, Counts>,
}

fn cell_type(cell: Cell) -> &'static str {
    match cell.index() {
        0 | 3 | 12 | 15 => "corner",
        5 | 6 | 9 | 10 => "centre",
        _ => "edge",
    }
}

fn random_game(size: Size, cells: &mut Vec<Cell>, rng: &mut Rng) -> Outcome {
    let mut game = Quarto::start(QuartoOptions { size, squares: false });
    cells.clear();
    loop {
        if let Status::Over(outcome) = game.status() {
            return outcome;
        }
        let mv = rng.pick(&game.legal_moves());
        if let Move::Place(cell) = mv {
            cells.push(cell);
        }
        game.play(mv);
    }
}

fn census(size: Size, games: u64, rng: &mut Rng) -> Census {
    let (mut census, mut cells) = (Census::default(), Vec::new());
    for _ in 0..games {
        let outcome = random_game(size, &mut cells, rng) as usize;
        census.outcomes[outcome] += 1;
        census.by_turn.entry(cells.len() / 2 + 1).or_default()[outcome] += 1;
        census.by_first_cell.entry(cell_type(cells[0])).or_default()[outcome] += 1;
        if cell_type(cells[0]) == "edge" {
            census.by_answer_to_edge.entry(cell_type(cells[1])).or_default()[outcome] += 1;
        }
    }
    census
}

/// Each row's outcomes as shares of `whole` games, or else of the row's own.
fn table(
    title: &str,
    rows: impl IntoIterator<Item = (impl ToString, Counts)>,
    whole: Option<u64>,
) -> String {
    let mut text = format!(
        "{title:<28}{:>10}{:>16}{:>16}{:>16}\n",
        "Games", "First won", "Second won", "Drawn"
    );
    for (label, counts) in rows {
        let games: u64 = counts.iter().sum();
        let whole = whole.unwrap_or(games) as f64;
        let shares = counts.map(|count| {
            let share = count as f64 / whole;
            let margin = 1.96 * (share * (1.0 - share) / whole).sqrt();
            format!("{:>9.2} ± {:.2}", 100.0 * share, 100.0 * margin)
        });
        text += &format!("{:<28}{games:>10}{}\n", label.to_string(), shares.concat());
    }
    text
}

pub fn report(args: &[String]) -> Result<String> {
    let (mut games, mut seed) = (1_000_000, 1);
    for pair in args.chunks(2) {
        let setting = match pair[0].as_str() {
            "--games" => &mut games,
            "--seed" => &mut seed,
            other => bail!("unknown argument `{other}`\n{USAGE}"),
        };
        let number = pair.get(1).and_then(|text| text.parse().ok());
        *setting = number.with_context(|| format!("{} needs a whole number", pair[0]))?;
    }
    ensure!(games > 0, "--games must be at least 1");
    let mut rng = Rng::new(seed);
    let [small, full] = [Size::Two, Size::Four].map(|size| census(size, games, &mut rng));
    let sections = [
        "Random play, in per cent, with 95% margins (normal approximation)\n".to_owned(),
        table("Board", [("2x2", small.outcomes), ("4x4", full.outcomes)], None),
        table("4x4: ended on a seat's turn", full.by_turn, Some(games)),
        table("Second seat's first cell", full.by_first_cell, None),
        table("First seat's answer to edge", full.by_answer_to_edge, None),
    ];
    Ok(sections.join("\n"))
}
