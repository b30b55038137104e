//! Several commands on one `state` folder, and a state from other settings.

use std::fs;
use std::io::Read;
use std::process::{Child, Stdio};

use super::{run_until, tally};
use crate::support::Folder;

fn file(game: &str, keys: &str) -> String {
    format!("game: {game}\nseed: 1\nagents: [random, {{plugin: bot/libt.so, dir: bot, {keys}}}]")
}

fn learner_folder() -> Folder {
    let folder = Folder::new();
    tally(&folder, "bot/libt.so", &[]);
    folder
}

fn end(mut run: Child) {
    run.kill().unwrap();
    run.wait().unwrap();
}

const PLAY: &str = "play tictactoe --against bot/libt.so --state bot/mind";

#[test]
fn a_state_that_is_being_trained_is_refused_to_all_others() {
    let folder = learner_folder();
    let trains = "state: bot/mind, params: {sleep_us: 100}, train: {games: 9000000}";
    folder.write("t.yaml", file("tictactoe", trains));
    std::os::unix::fs::symlink("bot", folder.path("link")).unwrap();
    folder.write("reads.yaml", file("tictactoe", "state: link/mind"));
    let run = run_until(&folder, 0);
    let frozen = format!("{PLAY} --frozen");
    let refusals = ["run t.yaml --out other", "run reads.yaml", PLAY, &frozen]
        .map(|other| folder.arena(other));
    end(run);
    refusals.into_iter().for_each(|ran| ran.refused(&["mind is in use", "Wait"]));
    folder.arena("run reads.yaml").ok();
    assert_eq!(fs::read_dir(folder.path("bot")).unwrap().count(), 1, "the lock is left behind");
}

#[test]
fn readers_share_a_state_and_keep_a_writer_out_and_the_lock_changes_no_hash() {
    let folder = learner_folder();
    let trained = |games| file("tictactoe", &format!("state: bot/mind, train: {{games: {games}}}"));
    folder.run(&trained(10));
    folder.write("plain.yaml", file("tictactoe", "name: plain"));
    folder.arena("run plain.yaml").ok();

    let mut command = folder.command(&format!("{PLAY} --frozen"));
    let mut reader = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    reader.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    for file in ["t.yaml", "plain.yaml"] {
        let report = folder.arena(&format!("run {file} --format json")).json();
        assert_eq!(report["games_played_now"], 0);
    }
    folder.write("t.yaml", trained(20));
    folder.arena("run t.yaml --shard 0/2 --out part").ok();
    folder.arena("run t.yaml").refused(&["mind is in use", "would write it"]);
    folder.arena(PLAY).refused(&["mind is in use"]);
    end(reader);
    folder.arena("run t.yaml").ok();
}

#[test]
fn a_state_is_read_where_no_lock_can_be_made() {
    let folder = learner_folder();
    folder.write("kept/mind/heard", "7");
    // Unlike a folder's mode, this stops root too.
    folder.write("kept/.mind.arena-lock", "");
    assert_eq!(folder.run(&file("tictactoe", "state: kept/mind"))["games_played_now"], 200);
}

#[test]
fn a_state_from_other_settings_gets_a_warning_that_names_them() {
    let folder = learner_folder();
    let warning = |game: &str, keys: &str| {
        folder.write("t.yaml", file(game, &format!("state: mind, {keys}")));
        let said = folder.arena("run t.yaml --fresh").ok().err;
        said.lines().find(|line| line.contains("other settings")).unwrap_or("").to_owned()
    };
    let train = "train: {games: 10, against: self}";
    assert_eq!([train, train, "name: frozen"].map(|keys| warning("tictactoe", keys)), ["", "", ""]);
    for (game, keys, words) in [
        ("quarto", train, "game tictactoe, now quarto"),
        ("tictactoe", "params: {enough: 99}", r#"params {}, now {"enough":99}"#),
        ("tictactoe", "train: {games: 10, against: random}", "opponent self, now random"),
    ] {
        assert!(warning(game, keys).contains(words), "{words}");
    }
    let played = folder.arena("play quarto --against bot/libt.so --state mind").ok();
    assert!(played.err.contains("game tictactoe, now quarto"), "{}", played.err);
    tally(&folder, "bot/libt.so", &["-DSALT=1"]);
    assert!(warning("tictactoe", train).contains("another version of its files"));
    tally(&folder, "bot/libt.so", &["-DNAME=\"other\""]);
    assert!(warning("tictactoe", "name: frozen").contains("plugin tally, now other"));
}
