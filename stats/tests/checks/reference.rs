//! Cases that other programs computed.

use std::path::Path;

use arena_stats::{Binomial, Model, Sprt, holm};
use serde_json::Value;

use crate::assert_near;

#[test]
fn the_sample_agrees() {
    check_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data"));
}

#[test]
#[ignore = "needs $SHARED"]
fn every_case_agrees() {
    check_all(&Path::new(&std::env::var("SHARED").unwrap()).join("reference"));
}

fn check_all(folder: &Path) {
    for (name, check) in [("binomial", binomial as fn(&Value)), ("holm", adjusted), ("sprt", sprt)]
    {
        let text = std::fs::read_to_string(folder.join(format!("{name}.jsonl"))).unwrap();
        assert!(text.lines().count() >= 3);
        text.lines().for_each(|line| check(&serde_json::from_str(line).unwrap()));
        println!("{name}: {} cases agree", text.lines().count());
    }
}

fn binomial(case: &Value) {
    let [wins, losses] = ["wins", "losses"].map(|key| case[key].as_u64().unwrap());
    let test = Binomial { wins, losses };
    let expected = |key: &str| case[key].as_f64().unwrap();
    let chances = [test.p(), test.p_greater(), test.point_probability()];
    for (found, key) in chances.into_iter().zip(["p", "p_greater", "point_probability"]) {
        assert_near(found, expected(key), 1e-9 * expected(key));
    }
    assert_near(test.interval(0.05).low, expected("low"), 1e-9);
    assert_near(test.interval(0.05).high, expected("high"), 1e-9);
}

fn adjusted(case: &Value) {
    let list = |key: &str| serde_json::from_value::<Vec<f64>>(case[key].clone()).unwrap();
    for (found, expected) in holm(&list("p")).into_iter().zip(list("p_adjusted")) {
        assert_near(found, expected, 1e-12);
    }
}

fn sprt(case: &Value) {
    let [elo0, elo1, llr] = ["elo0", "elo1", "llr"].map(|key| case[key].as_f64().unwrap());
    let model = if case["model"] == "logistic" { Model::Logistic } else { Model::Normalized };
    let pairs = serde_json::from_value(case["pairs"].clone()).unwrap();
    assert_near(Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }.llr(pairs), llr, 1e-5);
}
