use arena_sdk::Rng;
use serde_json::{Value, json};

use crate::duel::{paired_score, play_fresh};
use crate::learning::Learned;
use crate::model::{Model, Question};
use crate::settings::{LearningRule, Method, Part};

fn trained(method: &Method, games: u64, rng: &mut Rng) -> Learned {
    let mut learned = Learned::new(Model::default());
    (0..games).for_each(|_| learned.practise(method, rng));
    learned
}

#[test]
fn tested_learning_changes_only_the_parts_that_it_may() {
    let method = Method { tune: vec![Part::Memberships], control: false, ..Method::default() };
    let mut rng = Rng::new(1);
    let Learned { mut model, start, .. } = trained(&method, 8000, &mut rng);
    assert!(paired_score(&model, &start, 1000, &mut rng) > 0.52);
    model.memberships = start.memberships;
    assert_eq!(model, start);
}

#[test]
fn results_that_are_pure_luck_change_nothing() {
    let (method, mut rng) = (Method { control: false, ..Method::default() }, Rng::new(2));
    let (mut learned, opponent) = (Learned::new(Model::default()), Model::default());
    for _ in 0..12_000 {
        let mut lesson = learned.next_game(&method, rng.next_u64());
        assert_eq!(lesson.model[Question::Take], opponent[Question::Take]);
        play_fresh(|view: &_, playable| lesson.choose(view, playable), &opponent, &mut rng);
        learned.record(lesson, rng.pick(&[-1, 1, 1]), &method);
    }
    assert_eq!(learned.model, learned.start);
}

#[test]
fn saving_between_any_two_games_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for rule in [LearningRule::Tested, LearningRule::Paper] {
        let method =
            Method { rule, period: 7, target: 1.0, significance: 0.3, ..Method::default() };
        let (mut learned, mut rng) = (Learned::new(Model::default()), Rng::new(3));
        for _ in 0..300 {
            learned.practise(&method, &mut rng);
            learned.save(folder.path()).unwrap();
            learned = Learned::load(folder.path()).unwrap().unwrap();
        }
        assert!(!learned.kept.is_empty());
        assert_eq!(learned, trained(&method, 300, &mut Rng::new(3)));
    }
}

#[test]
fn a_damaged_state_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("durak-fuzzy.json");
    trained(&Method::default(), 10, &mut Rng::new(4)).save(folder.path()).unwrap();
    let whole: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    for (place, damage) in [
        ("/model/lead", json!([])),
        ("/start/values/plain/0", json!(-1)),
        ("/trials/running/0/change", json!({"values": {"first": 0, "last": 18, "by": 1}})),
        ("/periods/change", json!({"rule": {"table": "add", "rule": 50, "conclusion": 0}})),
        ("/format", json!(2)),
    ] {
        let mut state = whole.clone();
        *state.pointer_mut(place).unwrap() = damage;
        std::fs::write(&file, state.to_string()).unwrap();
        let refusal = Learned::load(folder.path()).unwrap_err().to_string();
        assert!(refusal.starts_with("durak-fuzzy.json in the state folder"), "{refusal}");
    }
}

#[test]
fn the_charts_show_each_period_beside_a_control_and_the_scale() {
    let method = Method { rule: LearningRule::Paper, target: 1.0, ..Method::default() };
    let series = trained(&method, 205, &mut Rng::new(5)).series(&method);
    let sizes =
        |chart: usize| Vec::from_iter(series[chart].lines.iter().map(|line| line.points.len()));
    assert_eq!((sizes(0), sizes(1)), (vec![10, 10], vec![18, 18]));
    assert_ne!(series[0].lines[0].points, series[0].lines[1].points);
}
