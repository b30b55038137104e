use std::collections::HashSet;
use std::fs;

use arena_games::Rng;
use clap::ValueEnum;

use super::{Conflict, Folder, Store};
use crate::grades::Grades;
use crate::patterns::{Fact, Growth, Pattern, Symmetry, Verdict, link_families, xml};
use crate::testing::{lesson, random_lesson};

fn of(store: &Store, verdict: Verdict) -> Vec<&Pattern> {
    store.library.iter().filter(|pattern| pattern.verdict() == verdict).collect()
}

/// By the definition, with no index.
fn covers(narrow: &Pattern, wide: &HashSet<Fact>) -> bool {
    let shown = |fact: &Fact, way: Symmetry| {
        wide.contains(&Fact { offset: way.apply(fact.offset), ..*fact })
    };
    Symmetry::all().any(|way| narrow.shape.facts().iter().all(|fact| shown(fact, way)))
}

#[track_caller]
fn assert_sound(store: &Store) {
    let bad = of(store, Verdict::Bad);
    for other in store.library.iter() {
        let facts = other.shape.facts().iter().copied().collect();
        let cover = bad.iter().find(|bad| bad.id != other.id && covers(bad, &facts));
        assert!(cover.is_none(), "{}covers\n{other}", cover.unwrap());
    }
    // Every bad move is still warned against, unless its whole problem covers a good one.
    for lesson in &store.lessons {
        for index in lesson.answers.bad.iter() {
            let whole = Pattern::new(0, Verdict::Bad, lesson.scene().whole(index), None);
            let facts = whole.shape.facts().iter().copied().collect();
            let is_contradicted = store.library.covered_by(&whole, Verdict::Good).next().is_some();
            assert!(is_contradicted || bad.iter().any(|bad| covers(bad, &facts)));
        }
    }
}

#[test]
fn no_bad_pattern_covers_another_pattern_in_any_order_of_learning() {
    let (mut regrown, mut covered) = (0, 0);
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut store = Store::new(Growth::value_variants()[seed as usize % 4]);
        for _ in 0..6 {
            let size = rng.pick(&[1, 1, 3, 8]);
            store.learn((0..size).map(|_| random_lesson(2 + rng.below(3), &mut rng)));
            assert_sound(&store);
        }
        store.review(rng.pick(Growth::value_variants()));
        assert_sound(&store);
        (regrown, covered) = (regrown + store.changes.regrown, covered + store.changes.covered);
    }
    assert!(regrown > 30 && covered > 30, "{regrown} regrown and {covered} covered");
}

const STRAIGHT_THREE: &str = "XXXXX OOOOX -*-OX";

#[test]
fn a_new_good_move_regrows_the_bad_pattern_that_covers_it() {
    let mut store = Store::new(Growth::Outer);
    assert_eq!(store.learn([lesson(STRAIGHT_THREE); 2]), 1);
    let sizes = |store: &Store| {
        of(store, Verdict::Bad).iter().map(|it| it.shape.facts().len()).sum::<usize>()
    };
    assert_eq!(sizes(&store), 10);
    store.learn([lesson("XXXXX OOOOX *.XOX")]);
    assert_eq!((store.changes.regrown, sizes(&store)), (1, 13));
    assert!(of(&store, Verdict::Bad).iter().all(|it| it.source.unwrap().problem == 1));
}

fn written(text: &str) -> Vec<Pattern> {
    let mut patterns = xml::read(text).unwrap().patterns;
    link_families(&mut patterns).unwrap();
    patterns
}

const UNDER_A_STONE: &str = r#"<pt tag="bad" id="1"><origin pts="aa"/><wstone pts="ab"/></pt>"#;

#[test]
fn a_conflict_in_a_written_pattern_is_reported_and_not_mended() {
    let patterns = written(UNDER_A_STONE);
    let mut store = Store::default();
    store.import(&patterns).unwrap();
    store.learn([lesson(STRAIGHT_THREE)]);
    let conflict = store.changes.conflicts.first().unwrap();
    assert!(conflict.to_string().contains("covers the good move b1 of problem 1"));
    assert_eq!(Vec::from_iter(store.library.iter().cloned()), patterns);

    store.library.remove(1);
    store.review(store.growth);
    assert_eq!(of(&store, Verdict::Good).len(), 1);
    assert_eq!(
        store.import(&patterns).unwrap_err().first(),
        Some(&store.changes.conflicts.pop_first().unwrap())
    );
    assert_sound(&store);
}

#[test]
fn a_written_good_pattern_conflicts_with_a_written_bad_one_unless_it_is_its_child() {
    let good = |parent| {
        format!(r#"{UNDER_A_STONE}<pt id="2">{parent}<origin pts="aa"/><wstone pts="ab ba"/></pt>"#)
    };
    let mut store = Store::default();
    let refused = store.import(&written(&good(""))).unwrap_err();
    assert_eq!(Vec::from_iter(refused), [Conflict::WithPattern { bad: 1, good: 2 }]);
    for _ in 0..2 {
        assert_eq!(store.import(&written(&good("<parent>1</parent>"))), Ok(vec![1, 2]));
    }
}

#[test]
fn a_written_good_pattern_regrows_learned_ones() {
    let mut store = Store::default();
    store.learn([lesson(STRAIGHT_THREE)]);
    let corner = r#"<pt id="1"><anchor pts="aa" side="west south"/><origin pts="aa"/><wstone pts="ab"/><space pts="ba"/></pt>"#;
    assert_eq!(store.import(&written(corner)), Ok(vec![4]));
    assert_sound(&store);
}

#[test]
fn practice_is_the_same_after_a_break_and_starts_again_with_another_growth() {
    let (dir, lessons) = (tempfile::tempdir().unwrap(), &Store::bundled().lessons[..6]);
    let mut unbroken = Store::default();
    unbroken.learn(lessons.iter().copied());
    while unbroken.practise() {}
    for batch in lessons.chunks(3) {
        let (folder, mut store) = Folder::open(dir.path(), None).unwrap();
        store.learn(batch.iter().copied());
        while store.practise() {}
        folder.save(&store).unwrap();
    }
    assert!(unbroken.grades.count() > 100);
    let loaded = Store::load(dir.path()).unwrap();
    assert_eq!((&loaded.grades, &loaded.eye_shapes), (&unbroken.grades, &unbroken.eye_shapes));

    // A store from before there were eye shapes gains them, and keeps its grades.
    fs::remove_file(dir.path().join("eye-shapes.txt")).unwrap();
    let mut older = Store::load(dir.path()).unwrap();
    while older.practise() {}
    assert!(older.eye_shapes.count() > 100 && older.grades == unbroken.grades);

    let (_, regrown) = Folder::open(dir.path(), Some(Growth::Square)).unwrap();
    assert_eq!((regrown.unpractised(), &regrown.grades), (6, &Grades::new(Growth::Square)));
}

#[test]
fn a_store_reads_back_and_refuses_what_it_cannot_trust() {
    let dir = tempfile::tempdir().unwrap();
    let (folder, mut store) = Folder::open(dir.path(), Some(Growth::Diamond)).unwrap();
    let mut rng = Rng::new(1);
    store.learn((0..20).map(|_| random_lesson(4, &mut rng)));
    folder.save(&store).unwrap();
    assert!(Folder::open(dir.path(), None).err().unwrap().to_string().contains("another command"));
    drop(folder);

    let (_, again) = Folder::open(dir.path(), None).unwrap();
    assert!(again.library.iter().eq(store.library.iter()));
    assert_eq!((again.growth, &again.lessons), (Growth::Diamond, &store.lessons));

    let refusal = || Store::load(dir.path()).unwrap_err().to_string();
    fs::write(dir.path().join("problems.sgf"), "").unwrap();
    assert!(refusal().contains("lacks problems"));
    fs::write(dir.path().join("bad.xml"), r#"<patterns format="2"/>"#).unwrap();
    assert!(refusal().contains("bad.xml:1:1: <patterns> has format"));
}
