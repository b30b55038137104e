//! The fuzz targets' one way to the private readers of what agents say.

use arena_games::GameSpec;

use super::hosted::wire::{Answer, Request};
use super::script::{messages, simulate};
use super::uci::identity::Identity;
use super::uci::info::Info;
use super::uci::notation::Notation;
use super::{Turn, TurnTime, gtp};
use crate::config::Family;
use crate::config::settings::Ranks;
use crate::play::process::inbox::Inbox;
use crate::play::rules::State;
use crate::play::{Fault, Game};

/// Reads `bytes` as an engine's, a script's and a hosted library's. It panics if the lines depend on
/// the pieces in which they arrive.
pub fn hear_replies(bytes: &[u8]) {
    let lines = lines_of(bytes, 3);
    assert_eq!(lines, lines_of(bytes, usize::MAX));
    GameSpec::all()
        .filter(|game| Family::Pieces.has(game))
        .for_each(|game| hear_uci(&lines, &game));
    lines.iter().take(4).for_each(|line| hear_script(line));
    let mut rest = lines.into_iter();
    while let Some(first) = rest.find(|line| line.starts_with(['=', '?'])) {
        let _ = gtp::commands::completed(first, || rest.next().ok_or(Fault::error("ended")));
    }
    let mut frames = Inbox::default();
    frames.push(bytes);
    for frame in std::iter::from_fn(|| frames.frame().ok()?).chain([bytes.to_vec()]) {
        Answer::read(&frame);
        Request::read(&frame);
    }
}

fn lines_of(bytes: &[u8], piece: usize) -> Vec<String> {
    let (mut inbox, mut lines) = (Inbox::default(), Vec::new());
    for piece in bytes.chunks(piece) {
        inbox.push(piece);
        lines.extend(std::iter::from_fn(|| inbox.line()));
    }
    lines
}

fn hear_uci(lines: &[String], game: &GameSpec) {
    let (mut identity, mut info) = (Identity::default(), Info::default());
    let mut notation = Notation::new(game);
    for ranks in [Ranks::FromZero, Ranks::FromOne] {
        notation.ranks = ranks;
        for line in lines {
            identity.hear(line);
            let _ = identity.checked("Hash", line);
            notation.read_move(line);
            info.update(line);
            info.explanation(&notation);
        }
    }
}

fn hear_script(line: &str) {
    if serde_json::from_str::<messages::Message>(line).is_err() {
        return;
    }
    for game in GameSpec::all().map(Game::built_in) {
        let position = &State::new(&game, "").expect("every game has a start");
        let time = &TurnTime::default();
        let turn = Turn { seat: 0, position, view: &[], legal: &[], moves: &[], time };
        simulate::answer(line, &turn, Default::default(), || false);
    }
}

#[test]
fn no_seed_or_beginning_of_one_panics() {
    let seeds = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../fuzz/seeds/replies"));
    for seed in seeds.unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap()) {
        (0..=seed.len()).rev().step_by(7).for_each(|length| hear_replies(&seed[..length]));
    }
}
