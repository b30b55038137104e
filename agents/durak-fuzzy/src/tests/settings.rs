use arena_sdk::Rng;
use serde_json::json;

use super::model;
use crate::model::{Model, ModelText, Question};
use crate::rule::PLAY;
use crate::table::Table;

#[test]
fn a_bad_setting_is_refused_by_name() {
    for (params, expected) in [
        (json!({"lead": []}), "`lead`: the rule table is empty"),
        (
            json!({"add": ["if hand is bad then none"]}),
            "`add`: no rule says what to do if hand is medium",
        ),
        (json!({"defend": ["otherwise bad", "if hand is good then good"]}), "`defend`: rule 2"),
        (
            json!({"take": ["if hand is bad then take"]}),
            "unknown input \"hand\": use one of taken,",
        ),
        (json!({"lead": ["if hand is ending then bad"]}), "unknown term \"ending\""),
        (json!({"pile_on": ["otherwise take"]}), "unknown conclusion \"take\""),
        (json!({"lead": ["if hand is bad and hand is good then bad"]}), "`hand` comes twice"),
        (json!({"lead": ["if hand is bad or then bad"]}), "write `INPUT is TERM or TERM`"),
        (json!({"lead": ["if then bad"]}), "write `if INPUT is TERM"),
        (
            json!({"values": {"plain": [1, 2, 3, 4, 5, 6, 7, 8, -9]}}),
            "`values`: plain A is worth -9",
        ),
        (json!({"memberships": {"bad_to_medium": [6, 4]}}), "`bad_to_medium` is [6, 4]"),
        (json!({"period": 0}), "`period` is 0"),
        (json!({"target": 70}), "`target` is 70"),
        (json!({"significance": 0}), "`significance` is 0"),
        (json!({"tune": []}), "`tune` is empty"),
    ] {
        let refusal = model(params).unwrap_err();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn rules_read_in_any_letter_case_and_print_as_they_are_written() {
    assert_eq!(ModelText::from(Model::default()), ModelText::default());
    let loose = model(json!({"lead": ["IF  Stock is Good OR bad THEN good", "Otherwise BAD"]}));
    let texts = loose.unwrap()[Question::Lead].texts();
    assert_eq!(texts, ["if stock is bad or good then good", "otherwise bad"]);
}

#[test]
fn any_jumble_of_words_is_refused_or_reads_back() {
    let words = ["hand is bad", "stock is good", "and", "or", "is", "good", "ending", "then", "é"];
    let (mut rng, mut accepted) = (Rng::new(1), 0);
    for _ in 0..5000 {
        let premise: Vec<&str> = (0..rng.below(5)).map(|_| rng.pick(&words)).collect();
        let rules = [format!("if {} then good", premise.join(" ")), "otherwise bad".to_owned()];
        if let Ok(table) = Table::parse(&rules, &PLAY) {
            assert_eq!(Table::parse(&table.texts(), &PLAY).unwrap(), table);
            accepted += 1;
        }
    }
    assert!(accepted > 100);
}

#[test]
fn values_may_be_one_list_of_eighteen() {
    let counting_to = |last: u32| model(json!({"values": Vec::from_iter(1..=last)}));
    assert_eq!(counting_to(18), Ok(Model::default()));
    assert!(counting_to(17).is_err() && counting_to(19).is_err());
}
