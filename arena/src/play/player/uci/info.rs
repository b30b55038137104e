//! An engine's reports on its search.

use super::notation::Notation;
use crate::play::player::Evaluation;

const MAX_LINE_MOVES: usize = 200;

/// What the `info` lines say of the best line.
#[derive(Debug, Default, PartialEq)]
pub struct Info {
    /// The last depth that it named. Some engines give it a line of its own.
    reached: u32,
    evaluation: Option<Evaluation>,
    pub nodes: Option<u64>,
    /// As the engine wrote it, since few are ever read.
    line: String,
}

impl Info {
    pub fn clear(&mut self) {
        (self.reached, self.evaluation, self.nodes) = (0, None, None);
        self.line.clear();
    }

    /// Adds what follows `info` in a line, and returns whether that was a report. Only an exact score
    /// of the best line counts: a bound may be far from what the engine goes on to find.
    pub fn update(&mut self, text: &str) -> bool {
        let (mut score, mut line, mut is_exact_and_best) = (None, None, true);
        let (mut words, mut is_report) = (Words(text), false);
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<u64>().ok();
            match word {
                "string" | "message" => break,
                "depth" => {
                    let depth = number().and_then(|depth| depth.try_into().ok());
                    self.reached = depth.unwrap_or(self.reached);
                }
                "nodes" => self.nodes = number().or(self.nodes),
                "multipv" => is_exact_and_best &= number().is_none_or(|place| place <= 1),
                "lowerbound" | "upperbound" => is_exact_and_best = false,
                "score" => score = read_score(&mut words),
                "pv" => line = Some(words.0),
                _ => continue,
            }
            is_report = true;
        }
        if is_exact_and_best {
            let evaluation = score.map(|score| Evaluation { score, depth: self.reached });
            self.evaluation = evaluation.or(self.evaluation);
            line.inspect(|line| (*line).clone_into(&mut self.line));
        }
        is_report
    }

    pub fn evaluation(&self) -> Option<Evaluation> {
        self.evaluation
    }

    pub fn explanation(&self, notation: &Notation) -> Option<String> {
        let Evaluation { score, depth } = self.evaluation()?;
        let codes = self.line.split_whitespace().map_while(|text| notation.read_move(text));
        let line: String = codes
            .take(MAX_LINE_MOVES)
            .map(|code| format!(" {}", notation.own_text(code)))
            .collect();
        let heading = if line.is_empty() { "" } else { ", main line" };
        Some(format!("score {score} at depth {depth}{heading}{line}"))
    }
}

/// The words of a line, which keeps what is left of it at hand.
struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_ascii_start();
        let length = rest.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(rest.len());
        let word;
        (word, self.0) = rest.split_at(length);
        (length > 0).then_some(word)
    }
}

/// UCI counts a mate in moves, and UCCI gives a bare number.
fn read_score(words: &mut Words) -> Option<i32> {
    let within = |score: i32| score.clamp(-Evaluation::MATE, Evaluation::MATE);
    match words.next()? {
        "mate" => Some(match words.next()?.parse::<i32>().ok()?.clamp(-500, 500) {
            moves @ 1.. => Evaluation::MATE - (2 * moves - 1),
            moves => -Evaluation::MATE - 2 * moves,
        }),
        "cp" => words.next()?.parse().ok().map(within),
        score => score.parse().ok().map(within),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::config::settings::Ranks;

    fn after(lines: &[&str]) -> Info {
        let mut info = Info::default();
        for line in lines {
            info.update(line);
        }
        info
    }

    #[test]
    fn the_last_exact_report_on_the_best_line_counts() {
        let info = after(&[
            "depth 6 multipv 1 score cp -4 nodes 9 pv h10g8 b1c3",
            "depth 6 multipv 2 score cp -90 pv a10a9",
            "depth 7 currmove a10a9",
            "depth 7 score cp 900 upperbound nodes 70 pv a10a9",
            "depth 7 score lowerbound cp 900",
            "depth 7 score mate 3 pv a10a9 lowerbound",
            " string score cp 500 pv a10a9",
        ]);
        let mut notation = Notation::new(&"xiangqi".parse().unwrap());
        notation.ranks = Ranks::FromOne;
        assert_eq!(
            info.explanation(&notation).unwrap(),
            "score -4 at depth 6, main line h9g7 b0c2"
        );
        assert_eq!(info.nodes, Some(70));
        assert_eq!(
            after(&["depth 4", "score cp 1"]).evaluation,
            Some(Evaluation { score: 1, depth: 4 })
        );
        let scores = ["score mate 2", "score mate -1", "depth 3 score 17"];
        assert_eq!(
            scores.map(|line| after(&[line]).evaluation.unwrap().score),
            [29_997, -29_998, 17]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_report_gives_a_score_in_range(
            line in "((depth|score|cp|mate|pv|nodes|-?[0-9]{1,11}|[a-j象0-9]{1,6}) ){0,12}"
        ) {
            prop_assert!(after(&[&line]).evaluation.is_none_or(|it| it.score.abs() <= Evaluation::MATE));
        }
    }
}
