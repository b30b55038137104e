//! Positions for people and views for scripts.

use serde::Serialize;

use super::{Card, Cards, Durak, DurakView, Phase};
use crate::Seat;

#[derive(Serialize)]
struct Shown {
    hand: Cards,
    hand_shown: Cards,
    trump: char,
    trump_card: Card,
    table: Vec<Pair>,
    discards: Cards,
    stock_size: u8,
    opponent_size: u8,
    opponent_known: Cards,
    attacking: bool,
    attack_limit: u8,
    phase: &'static str,
}

#[derive(Serialize)]
struct Pair {
    attack: Card,
    defence: Option<Card>,
}

pub(super) fn script_view(view: &DurakView) -> impl Serialize {
    Shown {
        hand: view.hand(),
        hand_shown: Cards::from_bits(view.hand_shown),
        trump: view.trump().letter(),
        trump_card: view.trump_card(),
        table: view.bout().pairs().map(|(attack, defence)| Pair { attack, defence }).collect(),
        discards: view.discards(),
        stock_size: view.stock_size,
        opponent_size: view.opponent_size,
        opponent_known: view.opponent_known(),
        attacking: view.attacker == view.seat,
        attack_limit: view.attack_limit,
        phase: view.phase().name(),
    }
}

pub(super) fn draw(game: &Durak, viewer: Option<Seat>) -> String {
    let trump = game.trump_card();
    let rows = [
        ("Trump", format!("{} ({trump})", trump.suit().name())),
        ("Stock", stock(game, viewer)),
        ("Discards", game.discards.to_string()),
        ("First", hand(game, Seat::First, viewer)),
        ("Second", hand(game, Seat::Second, viewer)),
        ("Table", table(game)),
    ];
    rows.map(|(label, text)| format!("{label:<9} {text}\n")).concat()
}

fn stock(game: &Durak, viewer: Option<Seat>) -> String {
    let cards = &game.stock[..game.stock_size.into()];
    match (cards, viewer) {
        ([], _) => "-".to_owned(),
        ([last], _) => last.to_string(),
        ([last, hidden @ ..], Some(_)) => format!("{} face down, then {last}", hidden.len()),
        (_, None) => cards.iter().rev().map(Card::to_string).collect::<Vec<_>>().join(" "),
    }
}

fn hand(game: &Durak, seat: Seat, viewer: Option<Seat>) -> String {
    let hand = game.hands[seat.index()];
    let visible = if viewer == Some(seat.other()) { hand & game.shown } else { hand };
    let mut words: Vec<String> = visible.iter().map(|card| card.to_string()).collect();
    words.resize(hand.len(), "??".to_owned());
    let role = match game.phase {
        Phase::Over => "",
        _ if seat == game.attacker => "  (attacks)",
        Phase::PileOn => "  (takes)",
        _ => "  (defends)",
    };
    or_dash(words.join(" ")) + role
}

fn table(game: &Durak) -> String {
    let pairs = game.bout.pairs().map(|(attack, defence)| match defence {
        Some(defence) => format!("{attack}/{defence}"),
        None => attack.to_string(),
    });
    or_dash(pairs.collect::<Vec<_>>().join("  "))
}

fn or_dash(text: String) -> String {
    if text.is_empty() { "-".to_owned() } else { text }
}
