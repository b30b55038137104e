use std::fs;

use super::{games, stored_games, tally};
use crate::support::Folder;

fn with_learner(keys: &str) -> String {
    format!("game: tictactoe\ngames_per_match: 40\nagents: [random, {{plugin: ./libt.so, {keys}}}]")
}

fn heard(folder: &Folder) -> String {
    fs::read_to_string(folder.path("mind/heard")).unwrap()
}

fn learner_folder() -> Folder {
    let folder = Folder::new();
    tally(&folder, "libt.so", &[]);
    folder
}

#[test]
fn training_is_a_total_and_the_arenas_own_write_is_no_change() {
    let folder = learner_folder();
    let trained = |games: u64| {
        with_learner(&format!("state: mind, train: {{games: {games}, against: random}}"))
    };
    assert_eq!(folder.run(&trained(100))["games_played_now"], 40);
    assert_eq!(heard(&folder), "100");
    assert_eq!(folder.run(&trained(100))["games_played_now"], 0);
    assert_eq!(stored_games(&folder.path("results/t")), 140);

    assert_eq!(folder.run(&trained(150))["games_played_now"], 40);
    assert_eq!((heard(&folder), stored_games(&folder.path("results/t"))), ("150".into(), 230));

    folder.arena("run t.yaml --out elsewhere").ok();
    assert_eq!((heard(&folder), stored_games(&folder.path("elsewhere"))), ("150".into(), 40));

    folder.write("mind/heard", "1000");
    assert_eq!(folder.run(&trained(150))["games_played_now"], 40);
    assert_eq!(heard(&folder), "1150");
}

#[test]
fn each_kind_of_opponent_gives_the_results_that_it_should() {
    for (keys, expected) in [
        ("train: {games: 50, against: self}", "100"),
        ("train: {games: 50, against: initial}", "50"),
        ("train: {games: 50, against: minimax}", "50"),
        ("train: {games: 50, against: random}, params: {enough: 21}", "21"),
    ] {
        let folder = learner_folder();
        folder.run(&with_learner(&format!("state: mind, {keys}")));
        assert_eq!(heard(&folder), expected, "{keys}");
    }
}

#[test]
fn rated_games_never_write_the_state_folder() {
    let folder = learner_folder();
    folder.write("mind/heard", "7");
    folder.run(&with_learner("state: mind"));
    let frozen = games(&folder.path("results/t"));
    let report = folder.run(&with_learner("state: mind, learn: true"));
    assert_eq!(report["events"][0]["matches"][0]["verdict"], "withheld");
    assert_ne!(frozen, games(&folder.path("results/t")));
    assert_eq!(
        (heard(&folder), fs::read_dir(folder.path("mind")).unwrap().count()),
        ("7".into(), 1)
    );

    folder.write("mind/heard", "junk");
    folder.arena("run t.yaml").refused(&["its count is damaged"]);
}

#[test]
fn a_learner_starts_over_at_each_repeated_opening() {
    let folder = learner_folder();
    let rest = "\nseats: fixed\nopenings: {random_moves: 1, repeat: 5}";
    let mut played = ["learn: false", "learn: true"].into_iter().map(|keys| {
        folder.run(&(with_learner(keys) + rest));
        games(&folder.path("results/t")).into_values().next().unwrap()
    });
    let (frozen, learning) = (played.next().unwrap(), played.next().unwrap());
    assert!((0..40).step_by(5).all(|game| frozen[game] == learning[game]));
    assert_ne!(frozen, learning);
}

#[test]
fn a_shorter_training_is_replayed_without_doubling_a_game() {
    let folder = learner_folder();
    let trained = |games: u64| {
        with_learner(&format!("train: {{games: {games}, against: random}}")) + "\nseed: 1"
    };
    folder.run(&trained(200));
    folder.run(&trained(90));
    folder.arena("run t.yaml --out direct").ok();
    assert_eq!(games(&folder.path("results/t")), games(&folder.path("direct")));
    assert_eq!(stored_games(&folder.path("results/t")), 200 + 40 + 40);
}

#[test]
fn a_later_event_plays_with_what_an_earlier_one_trained() {
    let folder = learner_folder();
    let file = "seed: 1\nevents:\n\
        - {game: tictactoe, agents: [{plugin: ./libt.so, state: mind, train: {games: 30, against: self}}]}\n\
        - {game: quarto, agents: [random, {plugin: ./libt.so, state: mind}]}";
    folder.run(file);
    assert_eq!(folder.run(file)["games_played_now"], 0);
    folder.write(
        "u.yaml",
        "seed: 1\ngame: quarto\nagents: [random, {plugin: ./libt.so, state: mind}]",
    );
    folder.arena("run u.yaml").ok();
    assert!(
        games(&folder.path("results/t"))
            .into_values()
            .eq(games(&folder.path("results/u")).into_values())
    );
}

#[test]
fn an_untrained_learner_gets_a_warning_that_says_what_to_add() {
    let folder = Folder::new();
    folder.write("t.yaml", "game: tictactoe\nagents: [random, tictactoe-td]");
    let warned = folder.arena("run t.yaml").ok().err;
    assert!(
        warned.contains("`tictactoe-td` has learned nothing yet") && warned.contains("train:"),
        "{warned}"
    );
}
