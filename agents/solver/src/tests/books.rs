//! The bundled books, and their format.

use arena_sdk::Rng;
use arena_sdk::games::connect4::ConnectFour;
use arena_sdk::games::quarto::Quarto;
use arena_sdk::games::{Game, NoOptions};

use super::{SMALL, USUAL};
use crate::book::{Book, Entry, entries};
use crate::commands::output;
use crate::player::{Basis, Player};
use crate::prover::Prover;
use crate::rules::{Solvable, WholeTurn};
use crate::settings::Settings;
use crate::value::Value;

fn bundled<G: Solvable>(options: G::Options) -> Vec<Entry<G>> {
    entries(G::bundled_book(options).unwrap(), options).unwrap()
}

/// No turn leads to a position that the book values above the one before.
fn assert_consistent<G: Solvable>(options: G::Options) {
    let Prover { book, rules, .. } = Prover::<G>::new(options, 1, true).unwrap();
    let mut links = 0;
    for Entry { game, value, after } in bundled::<G>(options) {
        for (game, value) in [(game, value), (after, -value)] {
            assert_eq!(book.value(rules.class(&game)), Some(value), "\n{}", game.draw(None));
            for next in
                WholeTurn::all(&game).iter().filter_map(|it| book.value(rules.class(&it.after)))
            {
                assert!(-next <= value, "\n{}", game.draw(None));
                links += 1;
            }
        }
    }
    assert!(links > 1000, "{links}");
}

#[test]
fn the_books_never_contradict_themselves() {
    assert_consistent::<ConnectFour>(NoOptions);
    assert_consistent::<Quarto>(USUAL);
}

/// Proves again the turns of the longest lines, which are the quickest.
fn assert_sample_holds<G: Solvable>(options: G::Options, count: usize) {
    let mut entries = bundled::<G>(options);
    Rng::new(1).shuffle(&mut entries);
    entries.sort_by_key(|entry| entry.game.moves_left());
    let mut prover = Prover::<G>::new(options, 16, false).unwrap();
    for Entry { game, value, after } in &entries[..count] {
        let seat = game.status().to_move().unwrap();
        assert_eq!(prover.value(after, seat), Ok(*value), "\n{}", game.draw(None));
    }
}

#[test]
fn search_confirms_a_sample_of_the_books() {
    assert_sample_holds::<ConnectFour>(NoOptions, 4);
    assert_sample_holds::<Quarto>(USUAL, 1);
}

fn read(text: &str) -> Result<Book, String> {
    Book::read(text, NoOptions, &*ConnectFour::rules(NoOptions)).map_err(|it| format!("{it:#}"))
}

#[test]
fn a_book_of_version_1_is_read_with_its_mirror_images() {
    let book = read("arena solver book 1\ngame connect4\n: win 4\n2: win 3\n").unwrap();
    let rules = ConnectFour::rules(NoOptions);
    let class = |board| rules.class(&ConnectFour::from_position(NoOptions, board).unwrap());
    assert_eq!(book.turn(class(".....x.")), Some((Value::Win, class("....ox."))));
    assert_eq!(book.value(class("...x...")), Some(Value::Loss));
    assert_eq!(book.value(class("x......")), None);
}

#[test]
fn a_damaged_book_is_refused_with_the_reason() {
    for (text, reason) in [
        ("2\ngame connect4", "does not begin with"),
        ("1\ngame quarto", "it is for quarto"),
        ("1\ngame connect4\n4 win", "line 3: it is not"),
        ("1\ngame connect4\n4: won 4", "line 3: the value"),
        ("1\ngame connect4\n4: win 4 4", "not a whole turn"),
        ("1\ngame connect4\n4 4 4 4 4 4: win 4", "not legal"),
    ] {
        let error = read(&format!("arena solver book {text}")).err().unwrap();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn the_command_makes_a_book_that_can_be_read() {
    let (_, text) = output(&["book", "quarto:size=2", "--nodes", "0"]).unwrap();
    let entries = entries::<Quarto>(&text, SMALL).unwrap();
    assert_eq!(entries[0].value, Value::Loss, "{text}");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("book.txt");
    std::fs::write(&file, &text).unwrap();
    let again = output(&["book", "quarto:size=2", "--from", file.to_str().unwrap()]).unwrap();
    assert_eq!(again.1, text);

    let mut player =
        Player::<Quarto>::new(SMALL, &Settings::default(), Some(folder.path())).unwrap();
    assert_eq!(player.choose(&Quarto::start(SMALL), None, &mut Rng::new(1)).1.basis, Basis::Book);
    let refusal = Player::<Quarto>::new(USUAL, &Settings::default(), Some(folder.path())).err();
    assert!(format!("{:#}", refusal.unwrap()).contains("it is for quarto:size=2"));
}
