//! SGF: each game tree's players and result, and its main line.

use std::io::Read;

use anyhow::Result;
use arena_games::Outcome;
use arena_text::sgf::{self, Node, Tree};

use super::record::{self, Play, Record, Sink, hash, is_known};
use crate::config::Family;
use crate::store::record::Ending;

pub fn read(mut file: impl Read, sink: Sink) -> Result<()> {
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    let usual_kind = record::game_that(|game| Family::Stones.has(game));
    let (mut line, mut counted) = (1, 0);
    for tree in sgf::trees(&text) {
        let at = match &tree {
            Ok(tree) => tree.0.iter().flat_map(|node| &node.properties).next().map(|it| it.at),
            Err(fault) => Some(fault.at),
        };
        let at = at.unwrap_or(counted).max(counted);
        line +=
            text.as_bytes()[counted..at].iter().map(|&byte| u64::from(byte == b'\n')).sum::<u64>();
        counted = at;
        match tree {
            Ok(tree) => {
                let number =
                    tree.0.first().and_then(|root| root.text("GM")).filter(|&it| it != "1");
                let kind = number.map(|number| format!("SGF game {number}"));
                sink(line, game(&tree, kind.as_deref().unwrap_or(usual_kind)))?;
            }
            Err(fault) => sink(line, Err(fault.message))?,
        }
    }
    Ok(())
}

fn game<'a>(Tree(nodes): &'a Tree, kind: &'a str) -> Result<Record<'a>, String> {
    let main_line: Vec<&Node> =
        std::iter::successors(nodes.first(), |node| Some(&nodes[*node.children.first()?]))
            .collect();
    let field =
        |name: &str| main_line.iter().copied().find_map(|node| node.text(name)).unwrap_or("");
    let (outcome, ending) = result(field("RE")).ok_or_else(|| record::no_result(field("RE")))?;
    let mut play = Play::default();
    for node in &main_line {
        for stones in ["AB", "AW"].into_iter().filter_map(|name| node.get(name)) {
            if play.plies == 0 {
                play.start_from((&stones.name, &stones.values));
            }
        }
        if let Some(point) = node.text("B").or_else(|| node.text("W")) {
            play.push(point);
            if node.text("C").is_some_and(|comment| comment.eq_ignore_ascii_case("book")) {
                play.end_opening();
            }
        }
    }
    let round = is_known(field("RO")).then(|| hash((field("EV"), field("RO"))));
    Ok(Record {
        kind,
        players: [field("PB"), field("PW")],
        is_seated: true,
        outcome,
        ending,
        round: record::round_of_id(field("GN")).or(round),
        play,
    })
}

/// `B+3.5`, `W+Resign`, `0`. The first seat is Black's.
pub fn result(text: &str) -> Option<(Outcome, Ending)> {
    let text = text.to_ascii_uppercase();
    let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
    let outcome = match winner.trim() {
        "B" | "BLACK" => Outcome::First,
        "W" | "WHITE" => Outcome::Second,
        "0" | "DRAW" | "JIGO" => Outcome::Draw,
        _ => in_words(&text)?,
    };
    let ending = match how.trim() {
        "T" | "TIME" => Ending::Time,
        "F" | "FORFEIT" => Ending::Error,
        _ => Ending::Rules,
    };
    Some((outcome, ending))
}

/// A result as newspapers and associations write it: `黒中押し勝ち`, `白超时负`, `BLACK WINS BY 3.5`.
fn in_words(text: &str) -> Option<Outcome> {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if has(&["持碁", "ジゴ", "和棋", "무승부"]) {
        return Some(Outcome::Draw);
    }
    let [black, white] = [has(&["黒", "黑", "흑", "BLACK"]), has(&["白", "백", "WHITE"])];
    let [won, lost] =
        [has(&["勝", "胜", "승", " WINS", " WON"]), has(&["負", "负", "패", " LOSES", " LOST"])];
    let winner = if black == won { Outcome::First } else { Outcome::Second };
    (black != white && won != lost).then_some(winner)
}
