use std::collections::HashSet;

use super::games;
use crate::support::Folder;

const THREE: &str = "[random, {name: b, plugin: random}, {name: c, plugin: random}]";

#[test]
fn one_seed_gives_the_same_games_whatever_the_jobs_order_or_isolation() {
    let folder = Folder::new();
    let file = |agents: &str, isolation: &str| {
        format!(
            "seed: 5\ngames_per_match: 60\nisolation: {isolation}\nagents: {agents}\n\
             events: [{{game: tictactoe, openings: {{random_moves: 2}}}}, {{game: durak}}]"
        )
    };
    folder.write("t.yaml", file(THREE, "worker"));
    folder.write(
        "u.yaml",
        file("[{name: c, plugin: random}, {name: b, plugin: random}, random]", "process"),
    );
    folder.arena("run t.yaml --jobs 1 --out one").ok();
    folder.arena("run t.yaml --jobs 4 --out four").ok();
    folder.arena("run u.yaml --out reversed").ok();
    folder.arena("run t.yaml --seed 6 --out other").ok();

    let one = games(&folder.path("one"));
    assert_eq!(one.values().map(Vec::len).collect::<Vec<_>>(), [60; 6]);
    assert_eq!(one, games(&folder.path("four")));
    assert_eq!(one, games(&folder.path("reversed")));
    assert_ne!(one, games(&folder.path("other")));
}

#[test]
fn every_match_gets_the_same_deals_from_both_seats() {
    let folder = Folder::new();
    let report = folder.run(&format!("game: durak\ngames_per_match: 20\nagents: {THREE}"));
    assert_eq!(report["seed"].as_str().unwrap().len(), 32);

    let matches = games(&folder.path("results/t"));
    let deals = matches.values().map(|games| games.iter().map(|game| &game.0).collect::<Vec<_>>());
    let deals: Vec<_> = deals.collect::<HashSet<_>>().into_iter().collect();
    assert_eq!(deals.len(), 1);
    assert!(deals[0].chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(deals[0].iter().collect::<HashSet<_>>().len(), 10);
}

#[test]
fn a_book_is_played_in_order_each_line_as_often_as_asked() {
    let folder = Folder::new();
    folder.write("book.txt", "1 2\n5 9\n1 2\n3 7\n");
    folder.run(
        "game: tictactoe\ngames_per_match: 8\nseats: fixed\nagents: [random, minimax]\n\
         openings: {file: book.txt, order: sequential, repeat: 2}",
    );
    let played = games(&folder.path("results/t")).into_values().next().unwrap();
    let first_moves: Vec<u32> = played.iter().map(|game| game.1[0] + 1).collect();
    assert_eq!(first_moves, [1, 1, 5, 5, 3, 3, 1, 1]);
}

#[test]
fn a_gauntlet_plays_only_the_first_agents_matches() {
    let report =
        Folder::new().run(&format!("game: tictactoe\nschedule: gauntlet\nagents: {THREE}"));
    let matches = report["events"][0]["matches"].as_array().unwrap();
    let pairs: Vec<_> =
        matches.iter().map(|one| format!("{}-{}", one["a"], one["b"]).replace('"', "")).collect();
    assert_eq!(pairs, ["random-b", "random-c"]);
    assert_eq!(report["games_played_now"], 400);
}

#[test]
fn a_long_game_is_drawn_at_max_moves() {
    let folder = Folder::new();
    folder.run(&format!(
        "game: durak\ngames_per_match: 4\nadjudicate: {{max_moves: 5}}\nagents: {THREE}"
    ));
    for game in games(&folder.path("results/t")).values().flatten() {
        assert_eq!((game.1.len(), game.2), (10, arena_games::Outcome::Draw));
    }
}
