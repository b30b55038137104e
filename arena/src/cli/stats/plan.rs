use anyhow::Result;
use arena_stats::{Plan, elo};
use serde_json::json;

use super::{Answer, Args};
use crate::bad_input;
use crate::base::text::counted;
use crate::report::tables::{cells, wrapped};

pub(super) fn answer(args: &Args, elo: f64) -> Result<Answer> {
    let &Args { alpha, power, draw_rate, matches, .. } = args;
    let plan = Plan { elo, draw_rate, alpha: alpha / f64::from(matches), power };
    let score = elo::expected_score(elo);
    if draw_rate > plan.highest_draw_rate() {
        return Err(bad_input!(
            "a lead of {elo} Elo is a score of {}, which allows at most {} draws. Lower --draw-rate",
            cells::percent(score),
            cells::percent(plan.highest_draw_rate())
        ));
    }
    let games = plan.games().ok_or_else(|| {
        bad_input!(
            "no number of games shows a lead of {elo} Elo. Give the smallest lead that matters"
        )
    })?;
    let event = match matches {
        1 => String::new(),
        _ => format!(" in an event of {}", counted(matches.into(), "match")),
    };
    let explanation = format!(
        "A lead of {elo} Elo is a score of {}. With {} draws, a match of this length{event} names the \
         better agent {} of the time, at alpha {alpha}. `stop: decided` needs no plan: it ends each \
         match as soon as it is settled.",
        cells::percent(score),
        cells::percent(draw_rate),
        cells::percent(power),
    );
    Ok(Answer {
        json: json!({
            "games": games, "pairs": games / 2, "elo": elo, "score": score,
            "alpha": alpha, "power": power, "draw_rate": draw_rate, "matches": matches,
        }),
        text: format!("About {}.\n\n{}", counted(games, "game"), wrapped(&explanation, "", "")),
    })
}
