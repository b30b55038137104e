//! A player as text.

use arena_sdk::games::Game;
use arena_sdk::games::durak::Durak;
use arena_sdk::{Rng, Seat, Status};

use crate::decide::decide;
use crate::duel::playable;
use crate::explain::explain;
use crate::learning::Learned;
use crate::membership::{Memberships, Quality};
use crate::model::{Model, Question};
use crate::scale::{Scale, Term};

const BAR_WIDTH: f64 = 36.0;

pub fn scale(learned: &Learned) -> String {
    let (now, start) = (learned.model.values, learned.start.values);
    let mut text = format!("Card values after {} training games\n\n", learned.games);
    text += "Card      Start   Value  Term\n";
    for (place, (value, start)) in now.values().into_iter().zip(start.values()).enumerate() {
        let bar = "#".repeat((BAR_WIDTH * value / now.highest().max(1.0)).round() as usize);
        let (card, term) = (Scale::name(place), Term::of(value).name());
        text += format!("{card}  {start:6.2}  {value:6.2}  {term:<6}  {bar}").trim_end();
        text.push('\n');
    }
    if !learned.kept.is_empty() {
        text += "\nChanges kept\n";
    }
    for kept in &learned.kept {
        text += &format!("  after game {}: {}\n", kept.game, kept.change.text(&learned.model));
    }
    text
}

/// Written by hand, as a YAML library would give every number a line of its own.
pub fn params(model: &Model) -> String {
    let Scale { plain, trump } = model.values;
    let quality = if model.quality == Quality::Mean { "mean" } else { "two-thirds" };
    let mut text = format!(
        "values:\n  plain: {plain:?}\n  trump: {trump:?}\nquality: {quality}\nmemberships:\n"
    );
    let mut memberships = model.memberships;
    for (name, ramp) in Memberships::NAMES.into_iter().zip(memberships.ramps()) {
        text += &format!("  {name}: {:?}\n", ramp.0);
    }
    for question in Question::ALL {
        text += &format!("{}:\n  - {}\n", question.name(), model[question].texts().join("\n  - "));
    }
    text
}

/// A whole game, with the learned player in the first seat.
pub fn game(learned: &Learned, seed: u64) -> String {
    let (mut game, mut text) = (Durak::shuffled(&mut Rng::new(seed)), String::new());
    while let Status::ToMove(seat) = game.status() {
        let model = if seat == Seat::First { &learned.model } else { &learned.start };
        let (view, playable) = (game.view(seat), playable(&game));
        let (name, why) = (Durak::FACTS.seat_names[seat.index()], explain(model, &view, playable));
        text += &format!("{}\nThe {name} seat thinks:\n{why}\n\n", game.draw(None));
        game.play(decide(model, &view, playable));
    }
    text + &match game.status().outcome().and_then(|outcome| outcome.winner()) {
        Some(seat) => format!("The {} seat wins\n", Durak::FACTS.seat_names[seat.index()]),
        None => "A draw\n".to_owned(),
    }
}
