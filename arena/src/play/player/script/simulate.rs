//! The simulator for scripts. Each request names its whole line of play, so the host keeps nothing.

use arena_games::{Outcome, Position, Rng, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::play::player::Turn;

const MAX_PLAYOUTS: u32 = 1_000_000;

#[derive(Deserialize)]
struct Request {
    seed: Option<u64>,
    moves: Option<Vec<String>>,
    view: Option<usize>,
    playouts: Option<u32>,
    playout_seed: Option<u64>,
}

/// Answers a `simulate` line. Playouts stop early when `has_time` says no.
pub fn answer(line: &str, turn: &Turn, has_time: impl FnMut() -> bool) -> String {
    let request = serde_json::from_str(line).map_err(|error| error.to_string());
    let answer = request.and_then(|request| simulate(&request, turn, has_time));
    let mut answer = answer.unwrap_or_else(|why| json!({ "error": why }));
    answer["type"] = "simulation".into();
    answer.to_string()
}

fn simulate(
    request: &Request,
    turn: &Turn,
    has_time: impl FnMut() -> bool,
) -> Result<Value, String> {
    let seed = request.seed.unwrap_or(0);
    let real = turn.position.built_in().ok_or("this game has no simulator")?;
    let mut position = real.boxed_clone();
    position.sample_from(real, Seat::from_index(turn.seat), &mut Rng::new(seed));
    for text in request.moves.iter().flatten() {
        position.play_text(text).map_err(|why| why.to_string())?;
    }
    let mut answer = json!({
        "to_move": position.status().to_move().map(Seat::index),
        "legal": position.move_texts(&position.legal_moves()),
        "outcome": position.status().outcome().map(Outcome::name),
        "key": format!("{:016x}", position.key()),
    });
    if let Some(seat) = request.view {
        answer["view"] = position.view_json(*Seat::BOTH.get(seat).ok_or("`view` is 0 or 1")?);
    }
    match request.playouts.unwrap_or(0) {
        0 => {}
        count @ ..=MAX_PLAYOUTS => {
            let seed = request.playout_seed.unwrap_or(seed);
            answer["playouts"] = json!(play_out(&*position, count, seed, has_time));
        }
        _ => return Err(format!("`playouts` is at most {MAX_PLAYOUTS}")),
    }
    Ok(answer)
}

fn play_out(
    from: &dyn Position,
    count: u32,
    seed: u64,
    mut has_time: impl FnMut() -> bool,
) -> [u32; 3] {
    let (mut position, mut rng, mut outcomes) = (from.boxed_clone(), Rng::new(seed), [0; 3]);
    for _ in (0..count).take_while(|done| done % 64 != 63 || has_time()) {
        position.copy_from(from);
        outcomes[position.play_out(&mut rng) as usize] += 1;
    }
    outcomes
}

#[cfg(test)]
mod tests {
    use arena_games::GameSpec;

    use super::*;

    fn ask(position: &dyn Position, request: Value) -> Value {
        let position = &crate::play::rules::State::BuiltIn(position.boxed_clone());
        let seat = position.to_move().unwrap();
        let time = &Default::default();
        let turn = Turn { seat, position, view: &[], legal: &[], moves: &[], time };
        serde_json::from_str(&answer(&request.to_string(), &turn, || true)).unwrap()
    }

    #[test]
    fn plays_a_line_and_explains_a_bad_one() {
        let position = "tictactoe".parse::<GameSpec>().unwrap().start();
        let won = ask(&*position, json!({"moves": ["1", "4", "2", "5", "3"], "playouts": 7}));
        assert_eq!([&won["outcome"], &won["playouts"]], [&json!("first"), &json!([7, 0, 0])]);
        assert_eq!([&won["to_move"], &won["legal"]], [&json!(null), &json!([])]);
        for bad in [json!({"moves": ["1", "1"]}), json!({"view": 2}), json!({"playouts": -1})] {
            assert!(ask(&*position, bad)["error"].is_string());
        }
    }

    #[test]
    fn any_request_gets_a_position_or_an_error() {
        let values = json!([null, 0, 1, -1, 2.5, 1e30, "5", [], ["5"], ["5", "5"], [5], {}, true]);
        let (values, mut rng) = (values.as_array().unwrap(), Rng::new(1));
        let position = "tictactoe".parse::<GameSpec>().unwrap().start();
        let mut errors = 0;
        for _ in 0..1000 {
            let keys = ["seed", "moves", "view", "playouts", "playout_seed", "unknown"];
            let entry = |_| (rng.pick(&keys), values[rng.below(values.len())].clone());
            let answer = ask(&*position, (0..2).map(entry).collect());
            assert_eq!(answer["type"], "simulation");
            assert_ne!(answer["error"].is_string(), answer["legal"].is_array(), "{answer}");
            errors += usize::from(answer["error"].is_string());
        }
        assert!((1..1000).contains(&errors));
    }

    #[test]
    fn the_answer_depends_on_no_unseen_card() {
        let real = "durak".parse::<GameSpec>().unwrap().start();
        let seat = real.status().to_move().unwrap();
        let mut reshuffled = real.clone();
        reshuffled.sample_from(&*real, seat, &mut Rng::new(5));
        assert_ne!(real.view_json(seat.other()), reshuffled.view_json(seat.other()));
        let request = json!({"seed": 9, "view": seat.other().index(), "playouts": 20});
        assert_eq!(ask(&*real, request.clone()), ask(&*reshuffled, request));
    }
}
