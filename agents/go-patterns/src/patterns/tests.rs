use std::cell::Cell as Counter;

use arena_games::Rng;
use clap::ValueEnum;

use super::{
    Cell, Growth, Id, Library, Offset, Pattern, Surroundings, Verdict, link_families, xml,
};
use crate::position::{Area, Position};
use crate::store::Store;
use crate::testing::{drawn, images, lesson, question, random_lesson, turned};

fn library(text: &str) -> Library {
    let mut patterns = xml::read(text).unwrap().patterns;
    link_families(&mut patterns).unwrap();
    let mut library = Library::default();
    patterns.into_iter().for_each(|pattern| library.insert(pattern));
    library
}

fn judged(library: &Library, position: &Position, id: Id) -> Area {
    let fits = |&index: &usize| library.judge(&position.spot(index)).is_some_and(|it| it.id == id);
    position.board.empty().iter().filter(fits).collect()
}

/// The pattern fits at `*` and nowhere else, however the board is turned or coloured.
#[track_caller]
fn assert_fits(library: &Library, id: Id, drawing: &str) {
    for (symmetry, position) in images(&question(drawing).position) {
        assert_eq!(judged(library, &position, id), turned(drawn(drawing, "*"), symmetry));
    }
}

#[test]
fn a_pattern_fits_under_every_symmetry_and_both_colours() {
    let hane = library(
        r#"<pt id="1"><origin pts="aa"/><bstone pts="bb"/><wstone pts="ba"/><space pts="ab"/></pt>"#,
    );
    assert_fits(&hane, 1, "....... ....X.. ...*O*. ....... .......");
    assert_fits(&hane, 1, "....... ....XX. ...*O.. ....... .......");
}

#[test]
fn an_anchor_ties_a_pattern_to_an_edge_or_a_corner() {
    let anchored = |anchor| {
        library(&format!(
            r#"<pt id="1"><face>{anchor}<origin pts="aa"/><bstone pts="ab"/></face></pt>"#
        ))
    };
    let edge = anchored(r#"<anchor pts="aB"/>"#);
    assert_fits(&edge, 1, ".....X..... ........... .....X....X .....*....* ...........");
    let corner = anchored(r#"<anchor pts="BB"/>"#);
    assert_fits(&corner, 1, ".X....X .*..... .......");
    assert_fits(&anchored(r#"<anchor pts="aa" side="south"/>"#), 1, "....X. ....*.");
}

const FAMILY: &str = r#"
    <pt tag="bad" id="16"><wall pts="aBaC"/><children><c>176</c></children>
      <face><origin pts="aa"/><bstone pts="ab"/><wstone pts=""/><space pts="aaba"/></face></pt>
    <pt tag="wall" id="176"><parent><c>16</c></parent>
      <face><origin pts="aa"/><bstone pts="ab"/><wstone pts="aB"/><space pts="ba"/></face></pt>"#;

#[test]
fn a_child_overrides_its_parent() {
    let family = library(FAMILY);
    assert_fits(&family, 176, "...X.. ...*.. ...O.. ...... ......");
    let position = question("...X.. ...... ...O.. ...... ......").position;
    let hits = family.hits(&position.spot(Area::index(3, 3)));
    assert_eq!(hits.iter().map(|hit| hit.pattern.id).collect::<Vec<_>>(), [176]);
    assert_fits(&family, 16, "...*.. ..*X*. ...... ...O.. ...... ......");
}

#[test]
fn a_pattern_may_answer_the_last_move() {
    let block = library(
        r#"<pt tag="besiege" id="1"><origin pts="cc"/><key pts="dc"/><bstone pts="cc"/><wstone pts="db"/></pt>"#,
    );
    let position = question("..O.. ...X. ..... .....").position;
    let keys: Vec<Offset> =
        block.hits(&position.spot(Area::index(2, 3))).iter().map(|hit| hit.key).collect();
    assert_eq!(keys, [Offset::new(1, 0), Offset::new(0, -1)]);
}

#[test]
fn each_way_of_growing_has_its_own_views_and_ends_at_the_whole_problem() {
    let rows = ["......X......", ".............", ".....O.......", "X.....-.....X"];
    let drawing = [&rows[..], &[rows[1], rows[1], rows[0]], &[rows[1]; 5]].concat();
    let scene =
        lesson(&drawing.iter().map(|row| format!("....{row}")).collect::<Vec<_>>().join(" "))
            .scene();
    let origin = Area::index(10, 8);
    let expected: [&[usize]; 4] = [&[1, 5, 13], &[1, 9, 25], &[1, 13, 41], &[1, 32]];
    for (&growth, sizes) in Growth::value_variants().iter().zip(expected) {
        let shapes: Vec<_> = scene.widening(origin, growth).collect();
        assert_eq!(
            shapes.iter().map(|it| it.facts().len()).take(sizes.len()).collect::<Vec<_>>(),
            sizes
        );
        assert_eq!(shapes.last(), Some(&scene.whole(origin)));
    }
}

#[test]
fn xml_reads_back() {
    let written =
        library(&FAMILY.replace("wall\"", "a &lt;wall&gt; &amp; &quot;mo&#10;re&quot;\""));
    for library in [&written, &Store::bundled().library] {
        let document = xml::read(&xml::write(library.iter(), Growth::Rays)).unwrap();
        assert!(document.patterns.iter().eq(library.iter()));
        assert_eq!(document.growth, Some(Growth::Rays));
    }
}

#[test]
fn xml_may_be_loose_patterns_from_joined_files() {
    let file = |id| {
        format!(
            "\u{feff} <?xml version='1.0'?><!DOCTYPE pt [<!ELEMENT pt ANY>]>\n\
             <!-- --- <角> --- -->A note. <pt id='{id}'><origin pts='aa'/></pt>\n"
        )
    };
    let patterns = xml::read(&(file(1) + &file(2))).unwrap().patterns;
    assert_eq!(patterns.iter().map(|pattern| pattern.id).collect::<Vec<_>>(), [1, 2]);
    let refusal = xml::read(&(file(1) + &file(1))).unwrap_err().to_string();
    assert!(refusal.starts_with("4:29: <pt> repeats the id 1"), "{refusal}");
}

#[test]
fn bad_xml_is_refused_with_its_place() {
    let with =
        |parts| format!("<patterns>\n<pt id=\"1\"><origin pts=\"aa\"/>\n {parts}</pt></patterns>");
    for (text, words) in [
        (String::new(), "1:1: there is no"),
        (r#"<patterns format="2"/>"#.to_owned(), "use a newer one"),
        ("<pt><origin pts='aa'/></pt>".to_owned(), "as an id"),
        (with("<bstones/>"), "3:2: <bstones> is unknown"),
        (with("<space pts='a1'/>"), "3:2: <space> has a bad point"),
        (with("<bstone pts='ab'/><wstone pts='ab'/>"), "2:1: <pt> has a point that is both"),
        (with("<anchor pts='aB'/><space pts='aC'/>"), "inside the view"),
        (with("<face>"), "3:8: "),
        ("<patterns>\n <pt id='1'><face/>\n".to_owned(), "2:2: <pt> is never closed"),
        ("<pt/>\n</pt>".to_owned(), "2:1: </pt> closes nothing"),
        ("<pt/>\n<pt id='1".to_owned(), "2:"),
        ("<pt/>\n<!-- x".to_owned(), "2:"),
        ("<a>".repeat(100_000), "too deep"),
        ("<a>".repeat(100_000) + &"</a>".repeat(100_000), "1:49: <a> is nested too deep"),
    ] {
        let refusal = xml::read(&text).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    let mut unlike = xml::read(&FAMILY.replace("aaba", "aaca")).unwrap().patterns;
    assert!(link_families(&mut unlike).unwrap_err().to_string().contains("cannot be a child"));
}

fn random_library(count: Id, rng: &mut Rng) -> Library {
    let mut library = Library::default();
    for id in 0..count {
        let lesson = random_lesson(6, rng);
        let (origin, growth) =
            (lesson.answers.good.first().unwrap(), rng.pick(Growth::value_variants()));
        let shape = lesson.scene().widening(origin, growth).take(3 + rng.below(2)).last().unwrap();
        library.insert(Pattern::new(id, Verdict::Bad, shape, None));
    }
    library
}

#[test]
fn the_index_finds_what_trying_every_pattern_finds() {
    let library = &Store::bundled().library;
    for lesson in Store::bundled().lessons.iter().step_by(40) {
        for index in (lesson.answers.good | lesson.answers.bad).iter() {
            let spot = lesson.question.position.spot(index);
            let mut found: Vec<Id> = library.hits(&spot).iter().map(|hit| hit.pattern.id).collect();
            found.sort_unstable();
            let fitting =
                library.iter().filter(|pattern| pattern.shape.fits(&spot).next().is_some());
            assert_eq!(found, fitting.map(|pattern| pattern.id).collect::<Vec<_>>());
        }
    }
}

struct Counting<'a, S>(S, &'a Counter<usize>);

impl<S: Surroundings> Surroundings for Counting<'_, S> {
    fn at(&self, offset: Offset) -> Option<Cell> {
        self.1.set(self.1.get() + 1);
        self.0.at(offset)
    }
}

#[test]
fn ten_times_the_patterns_take_under_twice_the_looks_at_the_board() {
    let [few, many] = [500, 5000].map(|count| {
        let (library, looks) = (random_library(count, &mut Rng::new(1)), Counter::new(0));
        let mut rng = Rng::new(2);
        for lesson in std::iter::repeat_with(|| random_lesson(6, &mut rng)).take(300) {
            let spot = lesson.question.position.spot(lesson.answers.good.first().unwrap());
            library.hits(&Counting(spot, &looks));
        }
        looks.get()
    });
    assert!(many < 2 * few, "{few} looks became {many}");
}
