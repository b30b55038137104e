//! SGF, version 4. Games written one after another make a collection.

use std::fmt::Write as _;
use std::io::Write;

use anyhow::{Context, Result};
use arena_games::formats::Stones;
use arena_games::{Position, Seat};

use crate::base::text::{printable, printable_lines};
use crate::report::replay::Played;
use crate::store::record::Ending;

const COLOURS: [&str; 2] = ["B", "W"];

pub(super) fn write(game: &Played, tournament: &str, day: &str, out: &mut dyn Write) -> Result<()> {
    let start = game.start()?;
    let start = start.as_stones().context("this game has no SGF")?;
    let mut movers = Vec::new();
    let end = game.replay(|seat, _| movers.push(seat))?;
    let [black, white] = game.names();

    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!("(;FF[4]GM[1]CA[UTF-8]AP[arena:{version}]RU[Chinese]");
    writeln!(text, "SZ[{}]KM[{}]DT[{day}]RO[{}]", start.size(), start.komi(), game.index + 1)?;
    let event = format!("{tournament}: {}", game.of.event.settings.name);
    for (name, value) in [("EV", &*event), ("PB", black), ("PW", white)] {
        write!(text, "{name}[{}]", escaped(&printable(value)))?;
    }
    write!(text, "GN[{}]RE[{}]", game.id(), result(game, &*end))?;
    write!(text, "GC[{}]", escaped(&game.ending(&*end)))?;
    if !game.record.position.is_empty() {
        text += &setup(start);
    }

    for (ply, (&code, remark)) in game.record.moves.iter().zip(game.remarks()).enumerate() {
        let point = point(start, code);
        let gap = if ply % 12 == 0 { "\n" } else { "" };
        write!(text, "{gap};{}[{point}]", COLOURS[movers[ply].index()])?;
        if !remark.is_empty() {
            write!(text, "C[{}]", escaped(&remark))?;
        }
    }
    Ok(writeln!(out, "{text})")?)
}

fn result(game: &Played, end: &dyn Position) -> String {
    let Some(winner) = game.record.outcome.winner() else { return "0".to_owned() };
    let how = match game.record.ending {
        Ending::Rules | Ending::Adjudication => "",
        Ending::Resignation => "R",
        Ending::Time => "T",
        _ => "F",
    };
    game.count(end).unwrap_or_else(|| format!("{}+{how}", COLOURS[winner.index()]))
}

/// The stones of a starting position, and who plays first.
fn setup(start: &dyn Stones) -> String {
    let stones = Seat::BOTH.map(|seat| {
        let own = start.stones().into_iter().filter(|&(owner, _)| owner == seat);
        let points: String = own.map(|(_, code)| format!("[{}]", point(start, code))).collect();
        if points.is_empty() { points } else { format!("A{}{points}", COLOURS[seat.index()]) }
    });
    format!("{}PL[{}]", stones.concat(), COLOURS[start.mover().index()])
}

/// SGF counts rows from the top, and a pass is empty.
fn point(board: &dyn Stones, code: u32) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    let letters = |(column, row)| [column, board.size() - 1 - row].map(letter);
    board.point(code).into_iter().flat_map(letters).collect()
}

fn escaped(text: &str) -> String {
    printable_lines(text).replace('\\', "\\\\").replace(']', "\\]")
}
