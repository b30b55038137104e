//! Moves and search reports as engines write them.

use arena_games::MoveCode;
use arena_games::xiangqi::Move;

use crate::config::settings::Ranks;
use crate::play::player::Evaluation;

fn lowest(ranks: Ranks) -> u32 {
    u32::from(ranks == Ranks::FromOne)
}

pub fn write_move(out: &mut String, code: u32, ranks: Ranks) {
    for point in [code >> 8, code & 0xff] {
        out.push(char::from(b'a' + (point % 9) as u8));
        match point / 9 + lowest(ranks) {
            10 => out.push_str("10"),
            rank => out.extend(char::from_digit(rank, 10)),
        }
    }
}

pub fn read_move(text: &str, ranks: Ranks) -> Option<u32> {
    let point = |text: &str| {
        let (file, rank) = text.split_at_checked(1)?;
        let file = "abcdefghi".find(&file.to_ascii_lowercase())? as u32;
        let rank = rank.parse::<u32>().ok()?.checked_sub(lowest(ranks))?;
        (rank < 10).then(|| 9 * rank + file)
    };
    let (from, to) = text.split_at(text.rfind(|c: char| c.is_ascii_alphabetic())?);
    Some(point(from)? << 8 | point(to)?)
}

/// What an `info` line says of the best line.
#[derive(Debug, Default, PartialEq)]
pub struct Info {
    pub depth: Option<u32>,
    pub score: Option<i32>,
    pub nodes: Option<u64>,
    /// In the arena's notation.
    pub line: Vec<Move>,
}

impl Info {
    /// Adds what follows `info` in a line. Reports on lines other than the best are passed over.
    pub fn update(&mut self, text: &str, ranks: Ranks) {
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
            let moves = moves.iter().map_while(|text| Move::from_code(read_move(text, ranks)?));
            self.line = moves.collect();
        }
    }

    pub fn evaluation(&self) -> Option<Evaluation> {
        self.score.map(|score| Evaluation { score, depth: self.depth.unwrap_or(0) })
    }

    pub fn explanation(&self) -> Option<String> {
        let Evaluation { score, depth } = self.evaluation()?;
        let line: String = self.line.iter().map(|mv| format!(" {mv}")).collect();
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

    fn after(lines: &[&str]) -> Info {
        let mut info = Info::default();
        lines.iter().for_each(|line| info.update(line, Ranks::FromOne));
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
        assert_eq!(info.explanation().unwrap(), "score -4 at depth 6, main line h9g7 b0c2");
        let scores = ["score mate 2", "score mate -1", "depth 3 score 17"];
        assert_eq!(scores.map(|line| after(&[line]).score.unwrap()), [29_997, -29_998, 17]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_move_reads_back_and_from_zero_is_iccs(from in 0..90_u32, to in 0..90_u32) {
            let code = from << 8 | to;
            for ranks in [Ranks::FromZero, Ranks::FromOne] {
                let mut text = String::new();
                write_move(&mut text, code, ranks);
                prop_assert_eq!(read_move(&text, ranks), Some(code));
                let iccs = Move::from_code(code).unwrap().to_string();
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
