//! What a game from outside says of itself, and what some random games show of it.

use std::sync::Arc;

use arena_games::{GameSpec, Rng};

use super::contract::{Declared, GameError, GameResult};
use super::loaded::{self, LoadedGame};
use super::outside::OutsideState;
use crate::base::error::did_you_mean;
use crate::base::text::{clipped, printable};
use crate::config::settings::{GameInfo, MAX_SEATS, Params};
use crate::play::{Game, Launch};

/// Random games are played up to either count. Neither depends on the machine, as plans must not.
const MAX_GAMES: u64 = 40;
const MAX_MOVES: usize = 1500;

/// Starts a game in a process of its own. `typed` is how a command line names it.
///
/// The outer error is a refusal to start, and the inner one a failure in play.
pub fn describe(program: &Launch, typed: String) -> GameResult<GameResult<Game>> {
    let rules = loaded::start(&program.isolated())?;
    let declared = rules.declared();
    check(declared, &program.params)?;
    let line = |text: &str| printable(&clipped(text.trim(), 200));
    let seat_names = match &declared.seat_names {
        Some(names) => names.iter().map(|name| line(name)).collect(),
        None if declared.seats == 2 => vec!["first".into(), "second".into()],
        None => (0..declared.seats).map(|seat| format!("seat {seat}")).collect(),
    };
    let info = GameInfo {
        title: line(declared.title.as_ref().unwrap_or(&declared.name)),
        about: line(declared.about.as_deref().unwrap_or_default()),
        seat_names,
        hidden: declared.hidden,
        chance: declared.chance,
        simultaneous: declared.simultaneous,
        bounds: declared.bounds,
        forms: declared.forms.clone(),
        version: line(&declared.version),
        searchable: declared.offers("copy") && (!declared.hidden || declared.offers("sample")),
        ..GameInfo::default()
    };
    let spec = GameSpec::outside(&declared.name, declared.options.clone());
    let mut game = Game { spec, info, program: Some(Box::new(program.clone())), typed };
    let observed = observe(&LoadedGame::keep(game.clone(), rules), &mut game.info);
    LoadedGame::release_all();
    Ok(observed.map(|()| game))
}

fn check(declared: &Declared, given: &Params) -> GameResult<()> {
    let Declared { name, seats, options, bounds, seat_names, .. } = declared;
    let is_in_name = |c: char| c.is_alphanumeric() || "-_.:(),= ".contains(c);
    let problem = if name.is_empty() && *seats == 0 {
        "answered `hello` without a `name` and `seats`. If it is an agent, list it under `agents`"
            .into()
    } else if name.is_empty() || name.len() > 200 || !name.chars().all(is_in_name) {
        format!(
            "has the name {:?}. Give it one of letters, digits and `-_.:(),=`",
            clipped(name, 60)
        )
    } else if !(1..=MAX_SEATS).contains(seats) {
        format!("has {seats} seats, and a game has 1 to {MAX_SEATS}")
    } else if seat_names.as_ref().is_some_and(|names| names.len() != *seats) {
        format!("must have one of `seat_names` for each of its {seats} seats")
    } else if bounds.is_some_and(|[low, high]| low >= high) {
        "must have `bounds` of a lowest and a higher return".into()
    } else if let Some(stray) = given.keys().find(|name| !options.contains_key(*name)) {
        let names: Vec<&str> = options.keys().map(String::as_str).collect();
        let known = if names.is_empty() {
            "It has none".into()
        } else {
            format!("It has {}", names.join(", "))
        };
        format!("has no option `{stray}`.{} {known}", did_you_mean(stray, names.clone()))
    } else {
        return Ok(());
    };
    Err(GameError::new(problem))
}

/// Plays each line of random choices under two seeds. If the games differ, there is chance.
fn observe(loaded: &Arc<LoadedGame>, info: &mut GameInfo) -> GameResult<()> {
    let (mut moves, mut returns, mut previous) = (0, Vec::new(), None);
    for game in 0..MAX_GAMES {
        let (mut state, mut rng) = (OutsideState::start(loaded, game)?, Rng::new(game / 2));
        let (mut trace, mut view) = (blake3::Hasher::new(), String::new());
        while let Some(seat) = state.to_move() {
            info.simultaneous |= state.movers().0.count_ones() > 1;
            info.max_legal_moves = info.max_legal_moves.max(state.legal().len());
            state.write_view(seat, &mut view)?;
            info.max_view_bytes = info.max_view_bytes.max(view.len());
            trace.update(format!("{seat} {view} {:?}", state.legal()).as_bytes());
            state.play(rng.pick(state.legal()))?;
            moves += 1;
        }
        let trace = trace.update(format!("{:?}", state.returns()).as_bytes()).finalize();
        returns.extend_from_slice(state.returns());
        if game % 2 == 1 {
            info.chance |= previous != Some(trace);
            if moves >= MAX_MOVES || loaded.rules.declared().slow {
                break;
            }
        }
        previous = Some(trace);
    }
    let mean = returns.iter().sum::<f64>() / returns.len() as f64;
    let squares: f64 = returns.iter().map(|value| (value - mean).powi(2)).sum();
    info.deviation = (squares / returns.len() as f64).sqrt();
    Ok(())
}
