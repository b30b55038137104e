use std::f64::consts::SQRT_2;

use anyhow::Result;
use arena_stats::{Hypothesis, Interval, Scores, elo, trials_to_settle};
use serde_json::json;

use super::{Answer, Args};
use crate::bad_input;
use crate::base::text::{counted, grouped};
use crate::config::settings::{Sprt, SprtModel};
use crate::judge::{Verdict, agreed_winner};
use crate::report::tables::{cells, wrapped};

/// The user's counts, and what the tests make of them.
struct Findings {
    /// Trials by score, from 0 to 1 in quarters.
    counts: [u64; 5],
    are_pairs: bool,
    scores: Scores,
    alpha: f64,
    verdict: Verdict,
    games_to_settle: Option<u64>,
}

pub(super) fn answer(args: &Args) -> Result<Answer> {
    let [wins, draws, losses] = [args.wins, args.draws, args.losses].map(Option::unwrap_or_default);
    let findings = Findings::new(
        args.pairs.unwrap_or([losses, 0, draws, 0, wins]),
        args.pairs.is_some(),
        args.alpha,
    );
    let mut answer = Answer { json: findings.json(), text: findings.text() };
    if let Some([elo0, elo1]) = args.sprt {
        if args.alpha + args.beta >= 1.0 {
            return Err(bad_input!(
                "--alpha and --beta must add up to less than 1, as 0.05 and 0.05 do"
            ));
        }
        let model = args.model.into();
        findings
            .add_sprt(Sprt { elo0, elo1, alpha: args.alpha, beta: args.beta, model }, &mut answer);
    }
    Ok(answer)
}

impl Findings {
    fn new(counts: [u64; 5], are_pairs: bool, alpha: f64) -> Self {
        let scores = Scores::from_counts(&counts);
        let is_significant = scores.won_and_lost().p() <= alpha;
        let verdict =
            if is_significant { agreed_winner(&scores, alpha) } else { Verdict::Undecided };
        let trials = trials_to_settle(&scores, alpha).filter(|_| verdict == Verdict::Undecided);
        let games_to_settle =
            trials.map(|trials| trials.max(scores.trials() + 1) * (1 + u64::from(are_pairs)));
        Self { counts, are_pairs, scores, alpha, verdict, games_to_settle }
    }

    fn json(&self) -> serde_json::Value {
        let (trials, score) = (self.scores.won_and_lost(), self.score());
        let (chance, mean) = (trials.interval(self.alpha), self.scores.interval(self.alpha));
        json!({
            "wins": trials.wins, "draws": self.counts[2], "losses": trials.losses,
            "unit": self.unit(), "alpha": self.alpha,
            "p": trials.p(), "p_greater": trials.p_greater(),
            "point_probability": trials.point_probability(),
            "low": chance.low, "high": chance.high,
            "score": score, "score_low": mean.low, "score_high": mean.high,
            "elo": score.and_then(elo::lead),
            "elo_low": elo::lead(mean.low), "elo_high": elo::lead(mean.high),
            "verdict": self.verdict, "games_to_settle": self.games_to_settle,
        })
    }

    fn text(&self) -> String {
        let (trials, unit) = (self.scores.won_and_lost(), self.unit());
        let (chance, mean) = (trials.interval(self.alpha), self.scores.interval(self.alpha));
        let (level, won) = (cells::confidence(self.alpha), grouped(trials.wins));
        let decided = counted(trials.wins + trials.losses, &format!("decided {unit}"));
        let range =
            |Interval { low, high }| format!("{level} range {}", cells::percent_range(low, high));
        let figures = [
            (
                "Won-tied-lost",
                format!("{}-{}-{} {unit}s", trials.wins, self.counts[2], trials.losses),
            ),
            ("Score", format!("{}, {}", cells::score(self.score()), range(mean))),
            ("Elo", self.elo_text(mean)),
            ("Chance of a win", format!("{}, ties aside", range(chance))),
        ];
        let chances = [
            (format!("exactly {won}"), trials.point_probability(), "the point probability"),
            (format!("{won} or more"), trials.p_greater(), "the one-sided p"),
            ("as lopsided, either way".to_owned(), trials.p(), "the two-sided p, which decides"),
        ];
        let mut text = wrapped(&self.conclusion(), "", "") + "\n";
        text.extend(figures.map(|(name, figure)| format!("{name:<17}{figure}\n")));
        text += &format!("\nBetween equal players, the chance that the wins among {decided} are\n");
        text.extend(
            chances.map(|(event, chance, name)| {
                format!("  {event:<25}{:>9}   {name}\n", small(chance))
            }),
        );
        text + "\n" + &wrapped(WHY_NOT_THE_POINT, "", "")
    }

    fn conclusion(&self) -> String {
        let (p, alpha) = (self.scores.won_and_lost().p(), self.alpha);
        let evidence = format!("p = {}", small(p));
        let outlook = self.games_to_settle.map_or_else(String::new, |games| {
            format!(" A lead of this size takes about {} to settle.", counted(games, "game"))
        });
        match self.verdict {
            Verdict::A => {
                format!("Better: luck is an unlikely explanation ({evidence}, within {alpha}).")
            }
            Verdict::B => {
                format!("Worse: luck is an unlikely explanation ({evidence}, within {alpha}).")
            }
            _ if p <= alpha => format!(
                "Undecided: one side wins more {}s ({evidence}), but the mean score does not clearly agree.{outlook}",
                self.unit()
            ),
            _ => format!(
                "Undecided: luck could explain this ({evidence}, above {alpha}). That does not mean equal.{outlook}"
            ),
        }
    }

    fn elo_text(&self, mean: Interval) -> String {
        let lead = |score: Option<f64>| score.and_then(elo::lead).map(cells::signed);
        let range = match (lead(Some(mean.low)), lead(Some(mean.high))) {
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("{low} or more"),
            (None, Some(high)) => format!("{high} or less"),
            (None, None) => "unknown".to_owned(),
        };
        let figure = lead(self.score()).unwrap_or_else(|| "no finite figure".to_owned());
        format!("{figure}, {} range {range}", cells::confidence(self.alpha))
    }

    fn add_sprt(&self, settings: Sprt, answer: &mut Answer) {
        let mut test = arena_stats::Sprt::from(settings);
        // Normalized Elo is defined for pairs, whose spread is that of a game over the root of 2.
        if settings.model == SprtModel::Normalized && !self.are_pairs {
            (test.elo0, test.elo1) = (test.elo0 / SQRT_2, test.elo1 / SQRT_2);
        }
        let (llr, (lower, upper)) = (test.llr(self.counts), test.bounds());
        let result = test.result(llr);
        let sprt = json!({"llr": llr, "result": result, "lower": lower, "upper": upper, "model": settings.model});
        for (key, value) in sprt.as_object().into_iter().flatten() {
            answer.json[key] = value.clone();
        }
        let meaning = match result {
            Some(Hypothesis::H1) => "H1 accepted",
            Some(Hypothesis::H0) => "H0 accepted",
            None => "neither bound is reached, so play on",
        };
        answer.text = format!(
            "SPRT of {}.\nLLR {llr:.3} ({lower:.3}, {upper:.3}): {meaning}.\n\n\
             The rest holds only if the number of games was fixed in advance.\n{}",
            cells::hypotheses(&settings),
            answer.text
        );
    }

    fn score(&self) -> Option<f64> {
        (self.scores.trials() > 0).then(|| self.scores.mean())
    }

    fn unit(&self) -> &'static str {
        if self.are_pairs { "pair" } else { "game" }
    }
}

const WHY_NOT_THE_POINT: &str = "The point probability is not significance: in a long match every \
    exact result is unlikely, even a tie. What counts is the chance of a result at least this \
    lopsided.";

/// A chance with three decimals, or with two digits if it is smaller.
fn small(chance: f64) -> String {
    match chance {
        0.001.. => format!("{chance:.3}"),
        1e-300.. => format!("{chance:.1e}"),
        _ => "<1e-300".to_owned(),
    }
}
