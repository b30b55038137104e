//! The rules and the position in words, for a script that puts them to a language model.

use serde_json::json;

use crate::config::settings::GameInfo;
use crate::play::Game;
use crate::play::player::Turn;
use crate::play::rules::{GameResult, Picture, State};

/// The files of `games/rules`, by their games' names.
static BUNDLED_RULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules_texts.rs"));

/// Answers a `describe` line. If the game fails here, the referee finds that after the turn.
pub fn answer(game: &Game, turn: &Turn) -> String {
    let (rules, position) = (rules(game, turn.position), position(game, turn).unwrap_or_default());
    json!({"type": "description", "rules": rules, "position": position}).to_string()
}

fn rules(game: &Game, state: &State) -> String {
    let is_bundled = game.program.as_ref().is_none_or(|program| program.is_bundled);
    let bundled = BUNDLED_RULES.iter().find(|(name, _)| is_bundled && *name == game.name());
    let declared = state.outside().and_then(|state| state.loaded().rules_text());
    let mut parts = vec![format!("The game is {}.", game.info.title)];
    match bundled.map(|&(_, text)| text).or(declared) {
        Some(text) => parts.push(text.trim().to_owned()),
        None if game.info.about.is_empty() => {}
        None => parts.push(format!("{}.", game.info.about.trim_end_matches('.'))),
    }
    if !is_bundled {
        parts.push(facts(&game.info));
    }
    let options = game.spec.options_json();
    let options = options.as_object().into_iter().flatten();
    let options: Vec<String> = options.map(|(name, value)| format!("{name} = {value}")).collect();
    if !options.is_empty() {
        parts.push(format!("The options: {}.", options.join(", ")));
    }
    parts.join("\n\n")
}

fn facts(info: &GameInfo) -> String {
    let goal = match info.bounds {
        Some([low, high]) => {
            format!("Each gets a return from {low} to {high}, and more is better.")
        }
        None => "Each gets a return at the end, and the highest wins.".to_owned(),
    };
    let traits = [
        (info.hidden, " A player sees only a part of the position."),
        (info.chance, " Chance plays a part."),
        (info.simultaneous, " Players may move at the same time."),
    ];
    let traits: String = traits.iter().filter(|(holds, _)| *holds).map(|(_, text)| *text).collect();
    format!("The players: {}. {goal}{traits}", info.seat_names.join(", "))
}

fn position(game: &Game, turn: &Turn) -> GameResult<String> {
    let (picture, moves) = match turn.position {
        State::BuiltIn(position) => {
            (Picture::as_text(turn.position, Some(turn.seat))?, position.move_texts(turn.moves))
        }
        State::Outside(state) => {
            let picture = match game.info.hidden {
                // A game must keep secrets out of its views, but its author may draw everything.
                true => Picture::view_as_text(state, turn.seat)?,
                false => Picture::as_text(turn.position, Some(turn.seat))?,
            };
            let public = state.history().moves().take(turn.moves.len());
            (picture, public.map(|(_, text)| text.to_owned()).collect())
        }
    };
    let legal = turn.legal.iter().map(|&code| named_move(turn.position, code));
    let legal = legal.collect::<GameResult<Vec<_>>>()?.join(", ");
    let history = if moves.is_empty() {
        String::new()
    } else {
        format!("The moves so far: {}\n", moves.join(", "))
    };
    let seat = &game.info.seat_names[turn.seat];
    Ok(format!(
        "You play as {seat}, and it is your move.\n\n{picture}\n\n{history}The legal moves: {legal}"
    ))
}

/// `12 (Call)` where a move's text is only its number.
fn named_move(state: &State, code: u32) -> GameResult<String> {
    let text = state.move_text(code)?;
    let name = state.outside().map(|state| state.move_name(code)).transpose()?;
    Ok(name
        .filter(|name| *name != text)
        .map_or_else(|| text.clone(), |name| format!("{text} ({name})")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_of_the_arena_has_its_rules_in_words() {
        let built_in = arena_games::GameSpec::all().map(|game| game.name());
        for name in built_in.chain(crate::config::BUNDLED_GAMES.iter().copied()) {
            assert!(
                BUNDLED_RULES.iter().any(|(known, _)| *known == name),
                "games/rules/{name}.txt"
            );
        }
    }
}
