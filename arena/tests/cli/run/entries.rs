use super::{agents, games, stored_games, tally};
use crate::support::Folder;

#[test]
fn a_dropped_in_library_takes_part_and_other_files_are_named_and_skipped() {
    let folder = Folder::new();
    tally(&folder, "plugins/libone.so", &[]);
    tally(&folder, "plugins/libcards.so", &["-DNAME=\"cards\"", "-DGAMES=\"durak\""]);
    let whole = std::fs::read(folder.path("plugins/libone.so")).unwrap();
    folder.write("plugins/cut.so", &whole[..whole.len() / 2]);
    folder.write("plugins/notes.txt", "hello");
    folder.write("t.yaml", "game: tictactoe\ngames_per_match: 10\nagents: [random, dropped-in]");

    let ran = folder.arena("run t.yaml --format json");
    assert!(ran.err.contains("`cut.so`, which is truncated"), "{}", ran.err);
    assert!(ran.err.contains("`notes.txt`, which is not a shared library"), "{}", ran.err);
    assert_eq!(agents(&ran.json()), ["random", "tally"]);

    let listed = folder.arena("list").ok().out;
    assert!(
        listed.contains("libcards.so) plays durak") && listed.contains("sleep_us: 0"),
        "{listed}"
    );
    let everyone = folder.run("game: durak\ngames_per_match: 2");
    assert!(["cards", "random", "tally"].iter().all(|name| agents(&everyone).contains(name)));
    assert!(!agents(&everyone).contains(&"minimax"));

    folder.write("t.yaml", "game: tictactoe\non_broken: stop\nagents: [random, dropped-in]");
    folder.arena("run t.yaml").refused(&["cut.so", "truncated"]);
}

#[test]
fn builds_that_share_a_name_each_play_as_themselves() {
    let folder = Folder::new();
    tally(&folder, "plugins/libann.so", &[]);
    tally(&folder, "plugins/libbob.so", &["-DSALT=1"]);
    assert_eq!(agents(&folder.run("game: tictactoe\nagents: [dropped-in]")), ["ann", "bob"]);

    tally(&folder, "old/libbot.so", &[]);
    tally(&folder, "new/libbot.so", &["-DSALT=1"]);
    let played = |first: &str, second: &str| {
        folder.run(&format!(
            "game: tictactoe\nagents: [{{name: a, plugin: {first}/libbot.so}}, {{name: b, plugin: {second}/libbot.so}}]"
        ));
        games(&folder.path("results/t"))
    };
    let different = played("old", "new");
    assert_ne!(different, played("old", "old"));
    assert_ne!(different, played("new", "new"));
}

#[test]
fn mistakes_are_refused_with_their_place_before_any_game() {
    let folder = Folder::new();
    folder.arena("run nowhere.yaml").refused(&["nowhere.yaml"]);
    let learner =
        |against: &str| format!("plugin: random, train: {{games: 2, against: {against}}}");
    for (entry, words) in [
        ("minimaks", &["line 4", "Did you mean `minimax`?"][..]),
        ("minimax", &["line 4", "does not play durak", "nothing is hidden"]),
        ("{name: r, plugin: random, params: {depth: 1}}", &["line 4", "no setting `depth`"]),
        ("{plugin: ./libgone.so}", &["line 4", "libgone.so", "on_broken: skip"]),
        ("random", &["line 4", "two agents are named `random`"]),
        ("dropped-in", &["needs two agents"]),
        (&format!("{{name: l, {}}}", learner("nobody")), &["`l` trains against `nobody`"]),
        (
            &format!("{{name: x, {}}}\n  - {{name: y, {}}}", learner("y"), learner("x")),
            &["waits for itself"],
        ),
        ("{name: s, plugin: random, state: .}", &["`state` a folder of its own"]),
        ("{name: r, plugin: random}\nbaseline: randon", &["`baseline`", "Did you mean `random`?"]),
    ] {
        folder.write("t.yaml", format!("game: durak\nagents:\n  - random\n  - {entry}"));
        folder.arena("run t.yaml").refused(words);
    }
    for (rest, words) in [
        ("[random, {plugin: minimax, params: {dept: 1}}]", &["Did you mean `depth`?"][..]),
        ("[random, {plugin: minimax, params: {depth: deep}}]", &["`minimax`", "`depth`"]),
        ("[random, minimax]\nopenings: {random_moves: 9}", &["Lower `random_moves`"]),
        (
            "[./libgone.so, random, minimax]\nschedule: gauntlet\non_broken: skip",
            &["gauntlet is about"],
        ),
    ] {
        folder.write("t.yaml", format!("game: tictactoe\nagents: {rest}"));
        folder.arena("run t.yaml").refused(words);
    }
    assert_eq!(stored_games(&folder.path("results/t")), 0);
}

#[test]
fn a_plugin_without_commands_says_so() {
    let folder = Folder::new();
    tally(&folder, "plugins/libone.so", &[]);
    folder.arena("agent random show").refused(&["random has no commands"]);
    folder.arena("agent tally show").refused(&["tally has no commands"]);
    folder.arena("agent talli").refused(&["Did you mean `tally`?"]);
}
