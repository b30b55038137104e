use std::collections::HashMap;

use arena_games::durak::{Card, Cards, Durak, Move};
use arena_games::{Game, GameSpec, NoOptions, Outcome, Position, Rng, Seat, Status};
use serde_json::{Value, json};

fn position(deck: &str, moves: &str) -> Box<dyn Position> {
    let mut position = "durak".parse::<GameSpec>().unwrap().position(deck).unwrap();
    position.play_line(moves).unwrap();
    position
}

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn text(deck: &[Card]) -> String {
    deck.iter().map(|card| format!("{card} ")).collect()
}

/// A deck that starts with `hands`, ends with `face_up`, and is sorted in between.
fn deck(hands: &str, face_up: &str) -> String {
    let placed: Cards = cards(&format!("{hands} {face_up}")).into_iter().collect();
    format!("{hands} {} {face_up}", Cards::ALL - placed)
}

fn legal(position: &dyn Position) -> Vec<String> {
    position.move_texts(&position.legal_moves())
}

fn check_cases(lines: &str) {
    assert!(lines.lines().count() >= 20);
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let game = position(case["position"].as_str().unwrap(), case["moves"].as_str().unwrap());
        let mut legal = legal(&*game);
        legal.sort();
        let status = game.status();
        let found =
            json!([status.to_move().map(Seat::index), legal, status.outcome().map(Outcome::name)]);
        assert_eq!(found, json!([case["to_move"], case["legal"], case["outcome"]]), "{line}");
    }
}

#[test]
fn a_sample_of_reference_cases_agrees() {
    check_cases(include_str!("data/durak.jsonl"));
}

#[test]
#[ignore = "reads $SHARED"]
fn every_reference_case_agrees() {
    let shared = std::env::var("SHARED").unwrap();
    check_cases(&std::fs::read_to_string(format!("{shared}/reference/durak.jsonl")).unwrap());
}

#[test]
fn random_play_has_its_known_length_and_draw_rate() {
    let (games, mut rng) = (60_000, Rng::new(1));
    let (mut moves, mut draws) = (0, 0);
    for _ in 0..games {
        let mut game = Durak::shuffled(&mut rng);
        while game.status().outcome().is_none() {
            game.play(rng.pick(&game.legal_moves()));
            moves += 1;
        }
        draws += u32::from(game.status() == Status::Over(Outcome::Draw));
    }
    // The known figures are from 60,000 games too. Each bound is three standard errors of the gap.
    let (length, draw_rate) = (f64::from(moves) / games as f64, f64::from(draws) / games as f64);
    println!("{length} moves a game, {draw_rate} draws");
    assert!((length - 108.6).abs() < 0.35, "{length}");
    assert!((draw_rate - 0.0023).abs() < 0.0009, "{draw_rate}");
}

#[test]
fn the_lowest_trump_attacks_first() {
    let mover = |face_up| {
        position(&deck("7c 6d 8d 9d Td Jd 6c 7d 7h 8h 9h Th", face_up), "").status().to_move()
    };
    assert_eq!(mover("Ac"), Some(Seat::Second));
    assert_eq!(mover("Ad"), Some(Seat::First));
    assert_eq!(mover("6h"), Some(Seat::Second));
    assert_eq!(mover("As"), Some(Seat::First));
}

#[test]
fn a_bout_holds_six_attacks_at_most() {
    let deck = deck("6c 6d 6h 6s 7d 7h 7c 8c 9c Tc Jc Qc", "As");
    assert_eq!(legal(&*position(&deck, "6c 7c 6d take 6h 6s 7d")), ["7h", "done"]);
    assert_eq!(legal(&*position(&deck, "6c 7c 6d take 6h 6s 7d 7h")), ["done"]);
}

#[test]
fn scripts_and_people_see_what_the_seat_knows() {
    let game =
        position(&deck("6c 6d 6h 6s 7d 7h 7c 8c 9c Tc Jc Qc", "As"), "7h take done 6c 7c 7d");
    assert_eq!(
        game.view_json(Seat::First),
        json!({
            "hand": ["6d", "6h", "6s", "7s"], "hand_shown": [], "trump": "s", "trump_card": "As",
            "table": [{"attack": "6c", "defence": "7c"}, {"attack": "7d", "defence": null}],
            "discards": [], "stock_size": 23, "opponent_size": 6, "opponent_known": ["7h"],
            "attacking": true, "attack_limit": 6, "phase": "defend",
        })
    );
    assert_eq!(
        game.draw(Some(Seat::First)),
        "Trump     spades (As)\nStock     22 face down, then As\nDiscards  -\n\
         First     6d 6h 6s 7s  (attacks)\nSecond    7h ?? ?? ?? ?? ??  (defends)\n\
         Table     6c/7c  7d\n"
    );
}

/// Follows a game as an onlooker would, without the rules' own record of who has seen what.
#[test]
fn a_view_holds_exactly_what_its_seat_has_seen() {
    let (mut rng, mut compared) = (Rng::new(2), 0);
    for _ in 0..40 {
        let deck = cards(&Durak::deal(&mut rng).unwrap());
        let start = Durak::from_position(NoOptions, &text(&deck)).unwrap();
        let (mut game, mut moves, mut public) = (start, Vec::new(), Cards::from(deck[35]));
        loop {
            for seat in Seat::BOTH {
                let view = game.view(seat);
                assert_eq!(view.opponent_known(), game.view(seat.other()).hand() & public);
                let other_deck = reshuffled(&deck, Cards::ALL - public - view.hand(), &mut rng);
                let mut twin = Durak::from_position(NoOptions, &text(&other_deck)).unwrap();
                if twin.status() == start.status() {
                    moves.iter().for_each(|&mv| twin.play(mv));
                    assert_eq!(bytemuck::bytes_of(&twin.view(seat)), bytemuck::bytes_of(&view));
                    compared += 1;
                }
            }
            if game.status().outcome().is_some() {
                break;
            }
            let mv: Move = rng.pick(&game.legal_moves());
            public |= Cards::from_iter(mv.card());
            moves.push(mv);
            game.play(mv);
        }
    }
    assert!(compared > 5000, "{compared}");
}

fn reshuffled(deck: &[Card], unseen: Cards, rng: &mut Rng) -> Vec<Card> {
    let mut pool: Vec<Card> = unseen.iter().collect();
    rng.shuffle(&mut pool);
    deck.iter()
        .map(|&card| if unseen.contains(card) { pool.pop().unwrap() } else { card })
        .collect()
}

#[test]
fn a_sample_deals_the_unseen_cards_evenly() {
    let game = position(&deck("6c 6d 6h 6s 7d 7h 7c 8c 9c Tc Jc Qc", "As"), "7h take done");
    let view = game.downcast::<Durak>().unwrap().view(Seat::First);
    let (mut rng, mut held) = (Rng::new(3), HashMap::new());
    for _ in 0..28_000 {
        for card in Durak::from_view(&view, &mut rng).view(Seat::Second).hand().iter() {
            *held.entry(card).or_insert(0) += 1;
        }
    }
    assert_eq!(held.remove(&cards("7h")[0]), Some(28_000));
    // Six of the 28 unseen cards are in the other hand.
    assert_eq!(held.keys().copied().collect::<Cards>(), view.unseen());
    assert!(held.values().all(|times| (5700..6300).contains(times)), "{held:?}");
}

#[test]
fn a_bad_deck_is_refused_with_the_reason() {
    let refusal = |text: &str| Durak::from_position(NoOptions, text).unwrap_err().to_string();
    let whole = Cards::ALL.to_string();
    assert!(refusal(&whole.replace(" Td", "")).ends_with("lacks Td"));
    assert!(refusal(&whole.replace("Td", "6c")).contains("`6c` is in the deck twice"));
    assert!(refusal(&format!("{whole} As")).contains("`As` is in the deck twice"));
    assert!(refusal(&whole.replace("Td", "5d")).contains("`5d` is not a card"));
    let loose = whole.to_uppercase().replace('T', "10").replace(' ', ", ");
    assert_eq!(position(&loose, "").key(), position(&whole, "").key());
}
