//! What the agent tells of itself: a move's explanation, and charts.

use arena_sdk::Series;
use arena_sdk::games::xiangqi::{Move, Xiangqi};

use crate::knowledge::{Knowledge, lessons_ahead};
use crate::search::{Choice, Engine};
use crate::value::describe;

const RESULTS: [(i32, &str); 3] = [(-1, "loss"), (0, "draw"), (1, "win")];

/// Charts cut values off here, or a mate would flatten the rest.
const CHART_LIMIT: i32 = 2000;

/// A long training is charted at about so many games.
const CHART_POINTS: usize = 500;

pub fn explain(engine: &Engine, knowledge: &Knowledge, game: &Xiangqi, choice: Choice) -> String {
    let Choice { mv, value, depth, nodes, database_hits } = choice;
    let line: Vec<String> = engine.main_line(game, choice).iter().map(Move::to_string).collect();
    let mut lines = vec![
        format!("Chose {mv} at depth {depth}, after {nodes} positions."),
        format!("Value: {}", describe(value)),
        format!("Main line: {}", line.join(" ")),
        format!("Database hits: {database_hits}, of {} stored", knowledge.lessons.len()),
    ];
    for (mv, reply, lesson) in lessons_ahead(&knowledge.lessons, game.board()) {
        let value = describe(lesson.value);
        lines.push(format!("  after {mv} {reply}: {value}, from lost game {}", lesson.game));
    }
    lines.join("\n")
}

/// What the log says after a game that the agent learned from.
pub fn log_line(knowledge: &Knowledge, reward: i32) -> String {
    let result = RESULTS[(reward.signum() + 1) as usize].1;
    format!("game {}: {result}, {} stored", knowledge.games.len(), knowledge.lessons.len())
}

pub fn series(knowledge: &Knowledge) -> Vec<Series> {
    let games = || knowledge.games.iter().enumerate().map(|(index, game)| (index + 1, game));
    let Some(last) = games().next_back() else { return Vec::new() };
    let mut values = Series::lines("Values through a game", "Own move", "Searched value");
    for (reward, result) in RESULTS {
        if let Some((number, game)) = games().rfind(|(_, game)| game.reward == reward) {
            let clamped = game
                .values
                .iter()
                .map(|value| f64::from(*value.clamp(&-CHART_LIMIT, &CHART_LIMIT)));
            values = values
                .with(&format!("last {result} (game {number})"), (1..).map(f64::from).zip(clamped));
        }
    }
    let sampled = games().take(last.0 - 1).step_by(last.0.div_ceil(CHART_POINTS)).chain([last]);
    let sizes = sampled.map(|(number, game)| (number as f64, game.positions as f64));
    vec![values, Series::lines("Database size", "Game", "Positions").with("stored", sizes)]
}
