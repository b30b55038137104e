//! Go's SGF, version 4. Games written one after another make a collection.

use std::fmt::Write as _;
use std::io::Write;

use anyhow::{Context, Result};
use arena_games::go::{Go, GoView, Move};
use arena_games::{Game, MoveCode, Position, Seat};

use crate::base::text::{printable, printable_lines};
use crate::report::replay::Played;
use crate::store::record::Ending;

const COLOURS: [&str; 2] = ["B", "W"];

pub(super) fn write(game: &Played, tournament: &str, day: &str, out: &mut dyn Write) -> Result<()> {
    let start = game.start()?.downcast::<Go>().context("SGF is for Go")?.view(Seat::First);
    let mut movers = Vec::new();
    let end = game.replay(|seat, _| movers.push(seat))?;
    let [black, white] = game.names();

    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!("(;FF[4]GM[1]CA[UTF-8]AP[arena:{version}]RU[Chinese]");
    writeln!(text, "SZ[{}]KM[{}]DT[{day}]RO[{}]", start.size, start.komi, game.index + 1)?;
    let event = format!("{tournament}: {}", game.of.event.settings.name);
    for (name, value) in [("EV", &*event), ("PB", black), ("PW", white)] {
        write!(text, "{name}[{}]", escaped(&printable(value)))?;
    }
    write!(text, "GN[{}]RE[{}]", game.id(), result(game, &*end))?;
    write!(text, "GC[{}]", escaped(&game.ending(&*end)))?;
    if !game.record.position.is_empty() {
        text += &setup(&start);
    }

    for (ply, (&code, remark)) in game.record.moves.iter().zip(game.remarks()).enumerate() {
        let place = Move::from_code(code).and_then(Move::place);
        let point = place.map(|place| point(&start, place)).unwrap_or_default();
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
fn setup(start: &GoView) -> String {
    let lines = 0..usize::from(start.size);
    let stones = Seat::BOTH.map(|seat| {
        let places = lines.clone().flat_map(|row| lines.clone().map(move |column| (column, row)));
        let own = places.filter(|&(column, row)| start.stone(column, row) == Some(seat));
        let points: String = own.map(|place| format!("[{}]", point(start, place))).collect();
        if points.is_empty() { points } else { format!("A{}{points}", COLOURS[seat.index()]) }
    });
    format!("{}PL[{}]", stones.concat(), COLOURS[start.mover().index()])
}

/// SGF counts rows from the top.
fn point(board: &GoView, (column, row): (usize, usize)) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    [column, usize::from(board.size) - 1 - row].map(letter).iter().collect()
}

fn escaped(text: &str) -> String {
    printable_lines(text).replace('\\', "\\\\").replace(']', "\\]")
}
