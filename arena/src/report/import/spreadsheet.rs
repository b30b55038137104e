//! CSV with a game in each row. Its columns are found by their titles.

use std::collections::BTreeSet;

use anyhow::Result;
use arena_games::Outcome;
use csv::{ReaderBuilder, StringRecord, Trim};

use super::record::{self, Play, Record, Sink, hash, is_known};
use super::sgf;
use super::text::Text;
use crate::bad_input;

/// The titles of the players' columns. Those of the first three say who had the first seat.
const PLAYERS: [[&str; 2]; 10] = [
    ["first", "second"],
    ["white", "black"],
    ["red", "black"],
    ["1", "2"],
    ["a", "b"],
    ["home", "away"],
    ["player", "opponent"],
    ["agent", "opponent"],
    ["engine", "opponent"],
    ["winner", "loser"],
];
const SEATED: usize = 3;
/// What may stand before or after those, as in `white_id` and `Player 1`.
const NAMED: [&str; 11] =
    ["", "name", "username", "player", "agent", "engine", "model", "bot", "team", "p", "id"];
/// The same for two columns with each player's points.
const SCORED: [&str; 3] = ["score", "points", "goals"];
/// A result that shows another scale, on which 0 or 1 may be a draw.
const OTHER_SCALES: [f64; 3] = [-1.0, 2.0, 3.0];
/// Titles and blank rows may stand above the header.
const HEADER_LINES: usize = 30;

/// Returns what it had to assume.
pub fn read(mut text: Text, sink: Sink) -> Result<BTreeSet<String>> {
    let lines = text.peek()?.lines().take(HEADER_LINES);
    let found = lines
        .flat_map(|line| [',', ';', '\t', '|'].map(|sign| (line, sign)))
        .find(|&(line, sign)| Columns::find(line.split(sign)).is_some());
    let Some((_, delimiter)) = found else {
        return Err(bad_input!(
            "this is no PGN or SGF, and has no header of a CSV file of games. That takes two columns \
             of players, such as `white` and `black` or `a` and `b`, and a `result` or a `winner`"
        ));
    };
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter as u8);
    let (mut rows, mut row) = (builder.from_reader(text), StringRecord::new());
    let mut header: Option<(Columns, StringRecord)> = None;
    let mut assumed = BTreeSet::new();
    while rows.read_record(&mut row)? {
        let line = row.position().map_or(0, csv::Position::line);
        match &header {
            None => header = Columns::find(row.iter()).map(|columns| (columns, row.clone())),
            // Joined files have a header each.
            Some((_, titles)) if *titles == row || row.iter().all(str::is_empty) => {}
            Some((columns, _)) => {
                let result = cell(&row, columns.result);
                if result.parse::<f64>().is_ok_and(|points| OTHER_SCALES.contains(&points)) {
                    return Err(bad_input!(
                        "line {line} has the result {result}, so what 0 and 1 mean is unclear. Give the \
                         first player's points: 1, 0.5 or 0"
                    ));
                }
                let record = columns.record(&row);
                assumed.extend(record.as_ref().ok().and_then(|_| columns.assumption(&row)));
                sink(line, record)?;
            }
        }
    }
    Ok(assumed)
}

struct Columns {
    titles: [&'static str; 2],
    /// The players' titles in full.
    headings: [String; 2],
    players: [usize; 2],
    is_seated: bool,
    result: Option<usize>,
    winner: Option<usize>,
    scores: Option<[usize; 2]>,
    /// Only the arena's own export is split by its events.
    event: Option<usize>,
    ending: Option<usize>,
    round: Option<usize>,
    position: Option<usize>,
    opening_plies: Option<usize>,
    moves: Option<usize>,
}

impl Columns {
    fn find<'a>(header: impl Iterator<Item = &'a str>) -> Option<Self> {
        let plain = |title: &str| title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let header: Vec<String> = header.map(plain).collect();
        let any = |titles: &[&str]| {
            titles.iter().find_map(|title| header.iter().position(|own| own == title))
        };
        let both = |sides: [&str; 2], words: &[&str]| {
            let titled = |side, word| any(&[&format!("{side}{word}"), &format!("{word}{side}")]);
            words.iter().find_map(|word| Some([titled(sides[0], word)?, titled(sides[1], word)?]))
        };
        let (choice, players) = (PLAYERS.iter().enumerate())
            .find_map(|(choice, &sides)| Some((choice, both(sides, &NAMED)?)))?;
        let (result, winner) = (any(&["outcome", "result", "score"]), any(&["winner"]));
        let scores = both(PLAYERS[choice], &SCORED).filter(|_| result.or(winner).is_none());
        let (has_results, opening_plies) =
            (result.or(winner).is_some() || scores.is_some(), any(&["openingplies"]));
        // A table with `wins` has a match in each row.
        (has_results && any(&["wins"]).is_none()).then(|| Self {
            scores,
            headings: players.map(|column| header[column].clone()),
            titles: PLAYERS[choice],
            players,
            is_seated: choice < SEATED,
            // Beside a winner, a score may be anything.
            result: if winner.is_some() {
                any(&["outcome"]).filter(|_| opening_plies.is_some())
            } else {
                result
            },
            winner,
            event: opening_plies.and(any(&["event"])),
            ending: any(&["ending", "termination"]),
            round: any(&["pair", "round"]),
            position: any(&["position", "fen", "opening", "deal"]),
            opening_plies,
            moves: any(&["moves"]),
        })
    }

    fn record<'a>(&self, row: &'a StringRecord) -> Result<Record<'a>, String> {
        let players = self.players.map(|column| cell(row, Some(column)));
        if row.len() <= self.result.or(self.winner).unwrap_or(0) {
            return Err("the row is cut short".to_owned());
        }
        let text = cell(row, self.result.or(self.winner));
        let outcome = match self.scores {
            Some(columns) => by_points(columns.map(|column| cell(row, Some(column))))?,
            None => self.outcome(text, players).ok_or_else(|| record::no_result(text))?,
        };
        let (mut play, position) = (Play::default(), cell(row, self.position));
        if is_known(position) {
            play.start_from(position);
        }
        let (book, moves) =
            (cell(row, self.opening_plies).parse().unwrap_or(0), cell(row, self.moves));
        // Elsewhere a lone number is how many moves there were.
        if self.opening_plies.is_some() || moves.contains(' ') {
            for text in moves.split_whitespace() {
                play.push(text);
                if play.plies == book {
                    play.end_opening();
                }
            }
        }
        let round = cell(row, self.round);
        Ok(Record {
            kind: cell(row, self.event),
            players,
            is_seated: self.is_seated,
            outcome,
            ending: record::ending(cell(row, self.ending)),
            round: is_known(round).then(|| hash(round)),
            play,
        })
    }

    /// What a row's result leaves open.
    fn assumption(&self, row: &StringRecord) -> Option<String> {
        let text = cell(row, self.result.or(self.winner));
        let is_bare = text.parse::<f64>().is_ok() || text.eq_ignore_ascii_case("win");
        match (self.scores, self.result) {
            (Some(_), _) => Some("a row is one game, which the higher score wins".to_owned()),
            (_, None) if text == self.titles[0] && is_bare => {
                Some(format!("the winner {text} is `{}`", self.headings[0]))
            }
            (_, None) => text.is_empty().then(|| "a game with no winner is a draw".to_owned()),
            _ => is_bare.then(|| format!("a result is from the side of `{}`", self.headings[0])),
        }
    }

    fn outcome(&self, text: &str, players: [&str; 2]) -> Option<Outcome> {
        let sides = [Outcome::First, Outcome::Second];
        let named = players.iter().position(|&name| name == text);
        let word = text.to_lowercase();
        // In a column of results, 1 is a point and not the first player.
        let plain = word.replace(['_', ' '], "");
        let is_title = |side: &usize| plain == self.headings[*side] || plain == self.titles[*side];
        let titled = (0..2)
            .find(is_title)
            .filter(|_| self.result.is_none() || plain.parse::<f64>().is_err());
        if let Some(side) = named.filter(|_| self.result.is_none()).or(titled) {
            return Some(sides[side]);
        }
        if ["draw", "drawn", "tie", "d", "=", "½"].contains(&&*word) || word.starts_with("tie (") {
            return Some(Outcome::Draw);
        }
        if self.result.is_none() {
            return text.is_empty().then_some(Outcome::Draw);
        }
        if let Some((outcome, _)) = sgf::result(text).filter(|_| text.contains('+')) {
            let by_colour = [Outcome::Second, Outcome::First, Outcome::Draw][outcome as usize];
            return (self.titles[0] == "white").then_some(by_colour);
        }
        match (&*word, word.replace(',', ".").parse::<f64>()) {
            ("win" | "won" | "w" | "first", _) | (_, Ok(1.0)) => Some(Outcome::First),
            ("loss" | "lost" | "l" | "second", _) | (_, Ok(0.0)) => Some(Outcome::Second),
            (_, Ok(0.5)) => Some(Outcome::Draw),
            _ => record::outcome(&text.replace(' ', "")).or(named.map(|side| sides[side])),
        }
    }
}

fn by_points(texts: [&str; 2]) -> Result<Outcome, String> {
    let points = |text: &str| {
        let number = text.replace('½', ".5").replace(',', ".").parse::<f64>();
        number.ok().filter(|number| number.is_finite()).ok_or_else(|| record::no_result(text))
    };
    Ok(match points(texts[0])? - points(texts[1])? {
        0.0 => Outcome::Draw,
        ..0.0 => Outcome::Second,
        _ => Outcome::First,
    })
}

/// Without the apostrophe that keeps a spreadsheet from running it.
fn cell(row: &StringRecord, column: Option<usize>) -> &str {
    let text = column.and_then(|column| row.get(column)).unwrap_or("");
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}
