use arena_sdk::games::durak::{Card, Cards, Durak};
use arena_sdk::games::{Game, NoOptions};
use serde_json::json;

use super::model;
use crate::decide::decide;
use crate::duel::playable;
use crate::explain::explain;
use crate::holding::Holding;
use crate::membership::{Degrees, Memberships, Quality};
use crate::model::{Model, Question};
use crate::scale::{Scale, Term};

const TERMS: [Term; 3] = [Term::Bad, Term::Medium, Term::Good];

fn cards(text: &str) -> Cards {
    text.split(' ').map(|word| word.parse::<Card>().unwrap()).collect()
}

/// Spades are trump in every test here.
fn holding(text: &str) -> Holding {
    Holding::of(cards(text), &Scale::default(), "As".parse::<Card>().unwrap().suit())
}

fn game(hands: &str, moves: &str) -> Durak {
    let deck = format!("{hands} {} As", Cards::ALL - cards(hands) - cards("As"));
    let mut game = Durak::from_position(NoOptions, &deck).unwrap();
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()));
    game
}

fn choice(model: &Model, game: &Durak) -> String {
    decide(model, &game.view(game.status().to_move().unwrap()), playable(game)).to_string()
}

fn wholly(term: Term) -> Degrees {
    std::array::from_fn(|at| f64::from(at == term as usize))
}

#[test]
fn cards_and_sets_have_the_terms_that_the_paper_defines() {
    for (cards, mean, term) in [
        ("Tc", 5.0, Term::Bad),
        ("Jc", 6.0, Term::Medium),
        ("Ac", 9.0, Term::Medium),
        ("6s", 10.0, Term::Good),
        ("6c As", 9.5, Term::Medium),
        ("6c 7c Ac", 4.0, Term::Medium),
        ("6c 7c 8c Ks", 5.75, Term::Bad),
        ("6s 7s 8s 6c", 8.5, Term::Good),
    ] {
        assert_eq!((holding(cards).quality(), holding(cards).term()), (Some(mean), term));
        let degrees = Memberships::default().of_cards(&holding(cards), Quality::TwoThirds);
        assert_eq!(degrees, wholly(term));
    }
}

#[test]
fn membership_goes_by_degrees_with_the_mean_value() {
    let memberships = Memberships::default();
    let degrees = |cards| memberships.of_cards(&holding(cards), Quality::Mean);
    assert_eq!(degrees("9c"), wholly(Term::Bad));
    assert_eq!(degrees("Tc"), [0.75, 0.25, 0.0, 0.0]);
    assert_eq!(degrees("Qc"), wholly(Term::Medium));
    assert_eq!(degrees("6c As"), [0.0, 0.5, 0.5, 0.0]);
    assert_eq!(memberships.of_stock(&holding("As"), 1, Quality::Mean), [0.0, 0.0, 0.25, 0.75]);
}

#[test]
fn the_default_tables_hold_the_papers_table_and_its_example() {
    let model = Model::default();
    let takes = TERMS.map(|taken| {
        TERMS.map(|defended| {
            let inputs = [taken, defended, Term::Medium].map(wholly);
            model[Question::Take].infer(&inputs)[1]
        })
    });
    assert_eq!(takes, [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 1.0]]);
    let example = [Term::Good, Term::Good, Term::Bad].map(wholly);
    assert_eq!(model[Question::Lead].infer(&example), wholly(Term::Good));
}

#[test]
fn a_rule_is_as_true_as_its_weakest_part_and_a_conclusion_as_its_strongest_rule() {
    let rules = [
        "if hand is bad and opponent is good then good",
        "if stock is ending then good",
        "otherwise medium",
    ];
    let table = &model(json!({"lead": rules})).unwrap()[Question::Lead];
    let inputs = [[0.7, 0.3, 0.0, 0.0], [0.0, 0.9, 0.0, 0.1], [0.0, 0.4, 0.6, 0.0]];
    assert_eq!(table.strengths(&inputs), [0.6, 0.1, 0.4]);
    assert_eq!(table.infer(&inputs), [0.0, 0.4, 0.6, 0.0]);
}

#[test]
fn each_table_and_the_values_steer_the_move() {
    let hands = "6c 6d 6s Qd Kd 8s 7c Ac 7s 9h Th Jh";
    for (moves, params, usual, changed) in [
        ("", json!({"lead": ["otherwise medium"]}), "6c", "Qd"),
        ("", json!({"values": {"plain": [3, 3, 3, 3, 3, 3, 3, 2, 3]}}), "6c", "Kd"),
        ("6c", json!({"defend": ["otherwise good"]}), "7c", "7s"),
        ("6c", json!({"take": ["otherwise take"]}), "7c", "take"),
        ("6c 7c", json!({"add": ["otherwise none"]}), "6d", "done"),
        ("6c take 6d", json!({"pile_on": ["otherwise good"]}), "done", "6s"),
    ] {
        let game = game(hands, moves);
        assert_eq!(choice(&Model::default(), &game), usual, "{moves}");
        assert_eq!(choice(&model(params).unwrap(), &game), changed, "{moves}");
    }
}

#[test]
fn an_explanation_gives_the_memberships_the_rules_and_the_choice() {
    let game = game("6s Ac 6d 7d 8d 9d 7s 8s 9s Ts 6h 7h", "Ac");
    let view = game.view(game.status().to_move().unwrap());
    assert_eq!(
        explain(&Model::default(), &view, playable(&game)),
        include_str!("explanation.txt").trim_end()
    );
}
