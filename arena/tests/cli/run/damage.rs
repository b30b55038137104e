//! Games that were stored whole, and are wrong.

use arena::record::{self, Ending};
use arena::store::Store;

use crate::support::Folder;

#[test]
fn a_damaged_game_is_named_and_costs_neither_the_page_nor_the_other_games() {
    let folder = Folder::new();
    folder
        .run("game: go:size=5\ngames_per_match: 8\nagents: [random, {name: two, plugin: random}]");
    let store = Store::open(&folder.path("results/t")).unwrap();
    let key = store.manifest().unwrap().events[0].matches[0].plan.key.clone();
    let mut batch = Vec::new();
    for number in 0..8 {
        let mut game = store.game(&key, number).unwrap().unwrap();
        match number {
            0 => game.moves[0] = u32::MAX,
            2 => game.position = "no position".into(),
            4 => game.moves.truncate(1),
            7 => (game.ending, game.details.reason) = (Ending::Crash, "crashed".into()),
            _ => {}
        }
        record::encode(&game, &mut batch);
    }
    // The end of the last game's details.
    *batch.last_mut().unwrap() = b'?';
    let db = rusqlite::Connection::open(folder.path("results/t/results.sqlite")).unwrap();
    db.execute("DELETE FROM batches WHERE first_game > 0", []).unwrap();
    let records = record::compress(&batch).unwrap();
    db.execute("UPDATE batches SET games = 8, records = ?1", [records]).unwrap();
    let names_them = |text: &str| {
        let is_named = |number| text.contains(&format!("{}-{number} ", &key[..10]));
        text.contains("4 damaged games were left out") && [1, 3, 5, 8].into_iter().all(is_named)
    };

    folder.arena("run t.yaml").ok();
    let page = std::fs::read_to_string(folder.path("results/t/report.html")).unwrap();
    assert!(names_them(&page) && page.contains("A sample of 4 games"));
    for format in ["jsonl", "csv", "sgf"] {
        let ran = folder.arena(&format!("export results/t --format {format}"));
        assert!(ran.code == Some(1) && names_them(&ran.err), "{ran:?}");
        assert_eq!(ran.out.matches(&key[..10]).count(), 4, "{ran:?}");
    }
}
