//! Moves and search reports as engines write them.

use arena_games::formats::Pieces;
use arena_games::{GameSpec, Position};

use crate::config::settings::Ranks;
use crate::play::player::Evaluation;

/// How one engine writes the moves of one game.
pub struct Notation {
    start: Box<dyn Position>,
    pub ranks: Ranks,
}

impl Notation {
    pub fn new(game: &GameSpec) -> Self {
        Self { start: game.start(), ranks: Ranks::FromZero }
    }

    fn rules(&self) -> &dyn Pieces {
        self.start.as_pieces().expect("the engine's game has been checked")
    }

    pub fn variant(&self) -> &'static str {
        self.rules().uci_variant()
    }

    pub fn write_move(&self, out: &mut String, code: u32) {
        self.rules().write_uci_move(out, code, self.ranks.lowest());
    }

    pub fn read_move(&self, text: &str) -> Option<u32> {
        self.rules().read_uci_move(text, self.ranks.lowest())
    }

    pub fn is_first_move(&self, text: &str) -> bool {
        self.read_move(text).is_some_and(|code| self.start.legal_moves().contains(&code))
    }
}

/// What an `info` line says of the best line.
#[derive(Debug, Default, PartialEq)]
pub struct Info {
    pub depth: Option<u32>,
    pub score: Option<i32>,
    pub nodes: Option<u64>,
    pub line: Vec<u32>,
}

impl Info {
    /// Adds what follows `info` in a line. Reports on lines other than the best are passed over.
    pub fn update(&mut self, text: &str, notation: &Notation) {
        let words = text.split_whitespace().take_while(|&word| word != "string").take(200);
        let words: Vec<&str> = words.collect();
        let after = |key| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
        let number = |key| after(key)?.first()?.parse::<u64>().ok();
        self.nodes = number("nodes").or(self.nodes);
        if number("multipv").is_some_and(|place| place > 1) {
            return;
        }
        if let Some(score) = after("score").and_then(read_score) {
            self.score = Some(score);
            self.depth = number("depth").and_then(|depth| depth.try_into().ok()).or(self.depth);
        }
        if let Some(moves) = after("pv") {
            self.line = moves.iter().map_while(|text| notation.read_move(text)).collect();
        }
    }

    pub fn evaluation(&self) -> Option<Evaluation> {
        self.score.map(|score| Evaluation { score, depth: self.depth.unwrap_or(0) })
    }

    pub fn explanation(&self, notation: &Notation) -> Option<String> {
        let Evaluation { score, depth } = self.evaluation()?;
        let line: String =
            self.line.iter().map(|&code| format!(" {}", notation.start.move_text(code))).collect();
        let heading = if line.is_empty() { "" } else { ", main line" };
        Some(format!("score {score} at depth {depth}{heading}{line}"))
    }
}

/// UCI counts a mate in moves, and UCCI gives a bare number.
fn read_score(words: &[&str]) -> Option<i32> {
    match *words {
        ["mate", moves, ..] => Some(match moves.parse::<i32>().ok()?.clamp(-500, 500) {
            moves @ 1.. => Evaluation::MATE - (2 * moves - 1),
            moves => -Evaluation::MATE - 2 * moves,
        }),
        ["cp", score, ..] | [score, ..] => {
            Some(score.parse::<i32>().ok()?.clamp(-Evaluation::MATE, Evaluation::MATE))
        }
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn xiangqi(ranks: Ranks) -> Notation {
        Notation { ranks, ..Notation::new(&"xiangqi".parse().unwrap()) }
    }

    fn after(lines: &[&str]) -> Info {
        let mut info = Info::default();
        lines.iter().for_each(|line| info.update(line, &xiangqi(Ranks::FromOne)));
        info
    }

    #[test]
    fn the_last_report_on_the_best_line_counts() {
        let info = after(&[
            "depth 6 multipv 1 score cp -4 nodes 9 pv h10g8 b1c3",
            "depth 6 multipv 2 score cp -90 pv a10a9",
            "depth 7 currmove a10a9",
            "string score cp 500",
        ]);
        assert_eq!(
            info.explanation(&xiangqi(Ranks::FromOne)).unwrap(),
            "score -4 at depth 6, main line h9g7 b0c2"
        );
        let scores = ["score mate 2", "score mate -1", "depth 3 score 17"];
        assert_eq!(scores.map(|line| after(&[line]).score.unwrap()), [29_997, -29_998, 17]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_move_reads_back_and_from_zero_is_iccs(from in 0..90_u32, to in 0..90_u32) {
            let code = from << 8 | to;
            for ranks in [Ranks::FromZero, Ranks::FromOne] {
                let (mut text, notation) = (String::new(), xiangqi(ranks));
                notation.write_move(&mut text, code);
                prop_assert_eq!(notation.read_move(&text), Some(code));
                let iccs = notation.start.move_text(code);
                prop_assert_eq!(text == iccs, ranks == Ranks::FromZero);
            }
        }

        #[test]
        fn any_report_gives_a_score_in_range(
            line in "((depth|score|cp|mate|pv|nodes|-?[0-9]{1,11}|[a-j象0-9]{1,6}) ){0,12}"
        ) {
            prop_assert!(after(&[&line]).score.is_none_or(|score| score.abs() <= Evaluation::MATE));
        }
    }
}
