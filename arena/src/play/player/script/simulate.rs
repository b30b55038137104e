//! The simulator for scripts. Each request names its whole line of play, so the host keeps nothing.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use arena_games::{Outcome, Position, Rng, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::config::settings::GameInfo;
use crate::play::Game;
use crate::play::player::Turn;
use crate::play::rules::{GameResult, Next, OutsideState, State};

const MAX_PLAYOUTS: u32 = 1_000_000;

#[derive(Deserialize)]
struct Request {
    seed: Option<u64>,
    moves: Option<Vec<String>>,
    view: Option<usize>,
    playouts: Option<u32>,
    playout_seed: Option<u64>,
    finish: Option<u64>,
    /// These two are for the Python helper's own copy of the rules.
    origin: Option<bool>,
    codes: Option<Vec<u32>>,
}

/// What a script's simulations depend on besides the turn.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The form of its views.
    pub form: Option<&'a str>,
    /// The game, and the starting position as the script was told it.
    pub start: Option<(&'a Game, &'a str)>,
}

/// Answers a `simulate` line. Playouts stop early when `has_time` says no.
pub fn answer(line: &str, turn: &Turn, context: Context, has_time: impl FnMut() -> bool) -> String {
    let request = serde_json::from_str(line).map_err(anyhow::Error::new);
    let answer = request.and_then(|request| simulate(&request, turn, context, has_time));
    let mut answer = answer.unwrap_or_else(|why| json!({ "error": why.to_string() }));
    answer["type"] = "simulation".into();
    answer.to_string()
}

fn simulate(
    request: &Request,
    turn: &Turn,
    Context { form, start }: Context,
    has_time: impl FnMut() -> bool,
) -> Result<Value> {
    let (seed, count) = (request.seed.unwrap_or(0), request.playouts.unwrap_or(0));
    ensure!(count <= MAX_PLAYOUTS, "`playouts` is at most {MAX_PLAYOUTS}");
    let (mut state, seats) = match turn.position {
        State::BuiltIn(real) => {
            let mut position = real.boxed_clone();
            position.sample_from(&**real, Seat::from_index(turn.seat), &mut Rng::new(seed));
            (State::BuiltIn(position), 2)
        }
        State::Outside(real) => {
            let info = &real.loaded().game.info;
            ensure!(info.searchable, "this game has no simulator");
            // The referee reports the game's failure once the script has moved.
            real.check()?;
            (State::Outside(real.sample(turn.seat, seed)?.into()), info.seats())
        }
    };
    if request.view.is_some_and(|seat| seat >= seats) {
        bail!("`view` is a seat from 0 to {}", seats - 1);
    }
    for text in request.moves.iter().flatten() {
        state.play_text(text)?;
    }
    for &code in request.codes.iter().flatten() {
        ensure!(state.play(code)? != Next::Illegal, "the code {code} is not legal here");
    }
    if let Some(failed) = state.outside().filter(|_| request.codes.is_some()) {
        // The library failed there in the agent's process. The answer makes its other calls.
        failed.fork(Some(seed))?;
    }
    if let Some(mut rng) = request.finish.map(Rng::new) {
        match &mut state {
            State::BuiltIn(position) => drop(position.play_out(&mut rng)),
            State::Outside(state) if state.to_move().is_some() => {
                **state = state.fork(Some(rng.next_u64()))?;
                state.play_out(&mut rng)?;
            }
            State::Outside(_) => {}
        }
    }
    let playouts = Playouts { count, seed: request.playout_seed.unwrap_or(seed) };
    let mut answer = match &state {
        State::BuiltIn(position) => of_built_in(&**position, request.view, playouts, has_time),
        State::Outside(state) => of_outside(state, request.view, form, playouts, has_time)?,
    };
    if let Some((game, start)) = start.filter(|_| request.origin == Some(true)) {
        answer["origin"] = origin(game, start, turn);
    }
    Ok(answer)
}

/// What the seat already knows, in the form from which `agents/sdk/python/rules` makes its position.
fn origin(game: &Game, start: &str, turn: &Turn) -> Value {
    let (spec, codes) = (&game.spec, turn.moves);
    match game.library_for_scripts().and_then(Path::to_str) {
        Some(path) => {
            json!({"library": {"path": path, "options": spec.options_json(), "codes": codes}})
        }
        None if !game.is_built_in() => Value::Null,
        None if game.info.hidden => json!({"hidden": {"game": spec, "view": turn.view}}),
        None => json!({"open": {"game": spec, "start": start, "codes": codes}}),
    }
}

#[derive(Clone, Copy)]
struct Playouts {
    count: u32,
    seed: u64,
}

fn of_built_in(
    position: &dyn Position,
    view: Option<usize>,
    Playouts { count, seed }: Playouts,
    has_time: impl FnMut() -> bool,
) -> Value {
    let outcome = position.status().outcome();
    let mut answer = json!({
        "to_move": position.status().to_move().map(Seat::index),
        "legal": position.move_texts(&position.legal_moves()),
        "outcome": outcome.map(Outcome::name),
        "key": format!("{:016x}", position.key()),
    });
    if let Some(seat) = view {
        answer["view"] = position.view_json(Seat::from_index(seat));
    }
    let mut lead = outcome.map(|outcome| f64::from(outcome.reward(Seat::First)));
    if count > 0 {
        let outcomes = play_out(position, count, seed, has_time);
        let [first, second, drawn] = outcomes.map(f64::from);
        lead = Some((first - second) / (first + second + drawn));
        answer["playouts"] = json!(outcomes);
    }
    if let Some(lead) = lead {
        answer["returns"] = json!([lead, 0.0 - lead]);
        answer["scores"] = json!([0.5 + lead / 2.0, 0.5 - lead / 2.0]);
    }
    answer
}

fn of_outside(
    state: &OutsideState,
    view: Option<usize>,
    form: Option<&str>,
    Playouts { count, seed }: Playouts,
    mut has_time: impl FnMut() -> bool,
) -> Result<Value> {
    let info = &state.loaded().game.info;
    let legal = state.legal().iter().map(|&code| state.move_text(code));
    let mut answer = json!({
        "to_move": state.to_move(),
        "legal": legal.collect::<GameResult<Vec<_>>>()?,
        "outcome": outcome_of(state.returns()).map(Outcome::name),
        "key": format!("{:016x}", state.key()?),
    });
    if let Some(seat) = view {
        let mut json = String::new();
        state.write_view_in(seat, form, &mut json)?;
        answer["view"] = serde_json::from_str(&json)?;
    }
    let (mut ends, mut rng) = (Ends::new(info), Rng::new(seed));
    if state.to_move().is_none() {
        ends.add(state.returns(), count.max(1));
    }
    while ends.count < count && (ends.count == 0 || has_time()) {
        // The same deal, with chance of its own.
        let mut game = state.fork(Some(rng.next_u64()))?;
        game.play_out(&mut rng)?;
        ends.add(game.returns(), 1);
    }
    if count > 0 && info.seats() == 2 {
        answer["playouts"] = json!(ends.outcomes);
    }
    if ends.count > 0 {
        for (key, sums) in [("returns", &ends.returns), ("scores", &ends.scores)] {
            answer[key] = sums.iter().map(|sum| sum / f64::from(ends.count)).collect();
        }
    }
    Ok(answer)
}

/// Sums over finished games of a game from outside.
struct Ends<'a> {
    info: &'a GameInfo,
    count: u32,
    outcomes: [u32; 3],
    returns: Vec<f64>,
    scores: Vec<f64>,
}

impl<'a> Ends<'a> {
    fn new(info: &'a GameInfo) -> Self {
        let zeros = vec![0.0; info.seats()];
        Self { info, count: 0, outcomes: [0; 3], returns: zeros.clone(), scores: zeros }
    }

    fn add(&mut self, returns: &[f64], times: u32) {
        self.count += times;
        if let Some(outcome) = outcome_of(returns) {
            self.outcomes[outcome as usize] += times;
        }
        for (seat, &own) in returns.iter().enumerate() {
            self.returns[seat] += f64::from(times) * own;
            self.scores[seat] += f64::from(times) * self.score(own, returns);
        }
    }

    /// From 0 to 1: the place between the bounds where the amount matters, and else the share of the
    /// other seats that it is ahead of.
    fn score(&self, own: f64, returns: &[f64]) -> f64 {
        let others = (returns.len() - 1) as f64;
        match self.info.bounds {
            Some([low, high]) if self.info.has_amounts() || others == 0.0 => {
                (own - low) / (high - low)
            }
            None if others == 0.0 => 0.5 + 0.5 * own / (1.0 + own.abs()),
            _ => {
                let halves = returns.iter().map(|&it| u32::from(own > it) + u32::from(own >= it));
                f64::from(halves.sum::<u32>() - 1) / (2.0 * others)
            }
        }
    }
}

/// `None` unless a game of two seats has ended.
fn outcome_of(returns: &[f64]) -> Option<Outcome> {
    let [first, second] = returns else { return None };
    Some(match first.partial_cmp(second)? {
        Ordering::Greater => Outcome::First,
        Ordering::Less => Outcome::Second,
        Ordering::Equal => Outcome::Draw,
    })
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
        let position = &State::BuiltIn(position.boxed_clone());
        let seat = position.to_move().unwrap();
        let time = &Default::default();
        let turn = Turn { seat, position, view: &[], legal: &[], moves: &[], time };
        serde_json::from_str(&answer(&request.to_string(), &turn, Context::default(), || true))
            .unwrap()
    }

    #[test]
    fn plays_a_line_and_explains_a_bad_one() {
        let position = "tictactoe".parse::<GameSpec>().unwrap().start();
        let won = ask(&*position, json!({"moves": ["1", "4", "2", "5", "3"], "playouts": 7}));
        assert_eq!([&won["outcome"], &won["playouts"]], [&json!("first"), &json!([7, 0, 0])]);
        assert_eq!([&won["returns"], &won["scores"]], [&json!([1.0, -1.0]), &json!([1.0, 0.0])]);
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
            let keys =
                ["seed", "moves", "view", "playouts", "playout_seed", "finish", "codes", "?"];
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
