//! `--replay-forfeits`: the morning after a bad night ends as a quiet night would have.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::Stdio;

use serde_json::Value;

use super::{games, stored_games};
use crate::support::{Folder, Ran, checkout};

const AGENT: &str = "plugin: ./libn.so";

/// Has played `t.yaml` into `quiet` with no fault, and now fails about one game in `one_in`.
fn at_nightfall(file: &str, one_in: u32) -> Folder {
    let folder = Folder::new();
    let night = format!("-DNIGHT=\"{}\"", folder.path("night").display());
    folder.compile("libn.so", &["bad_night.c", "-shared", "-fPIC", &night]);
    folder.write("t.yaml", format!("game: tictactoe\nseed: 1\n{file}"));
    folder.arena("run t.yaml --out quiet").ok();
    let _ = fs::rename(folder.path("mind"), folder.path("quiet-mind"));
    folder.write("night", one_in.to_string());
    folder
}

fn dawn(folder: &Folder) {
    fs::remove_file(folder.path("night")).unwrap();
}

/// Plays through the night and replays in the morning. Returns how many rated games were lost by
/// forfeit, and the replay.
fn night_and_replay(folder: &Folder) -> (u64, Ran) {
    let forfeits = forfeits(&folder.arena("run t.yaml --format json").json());
    dawn(folder);
    (forfeits, folder.arena("run t.yaml --replay-forfeits --format json").ok())
}

fn forfeits(report: &Value) -> u64 {
    let matches = report["events"][0]["matches"].as_array().unwrap();
    let groups = matches.iter().flat_map(|played| played["forfeits"].as_array().unwrap());
    groups.map(|group| group["games"].as_u64().unwrap()).sum()
}

#[track_caller]
fn assert_as_quiet(folder: &Folder, dir: &str) {
    assert!(games(&folder.path(dir)) == games(&folder.path("quiet")));
}

#[test]
fn only_the_forfeits_are_played_again_and_the_note_lasts() {
    let folder = at_nightfall(&format!("agents: [random, minimax, {{{AGENT}}}]"), 7);
    let (forfeits, ran) = night_and_replay(&folder);
    assert!(ran.err.contains(&format!("Playing {forfeits} forfeited games again.")), "{ran:?}");
    assert_eq!(ran.json()["games_played_now"], forfeits);
    assert_as_quiet(&folder, "results/t");

    let again = folder.arena("run t.yaml --replay-forfeits").ok();
    assert!(again.err.contains("No forfeited game") && again.err.contains("Played 0 games"));
    folder.arena("merge results/t --out merged").ok();
    for format in ["table", "markdown", "json", "html"] {
        let report = folder.arena(&format!("report merged --format {format}")).ok().out;
        assert!(report.contains(&format!("{forfeits} forfeited games were played again")));
    }
    folder.arena("run t.yaml --replay-forfeits --fresh").refused(&["--fresh"]);
}

#[test]
fn a_retired_agent_plays_on_and_a_stopped_match_is_judged_anew() {
    for (stop, one_in) in [("fixed", 1), ("decided", 3), ("{sprt: {elo0: 0, elo1: 50}}", 3)] {
        let file = format!("stop: {stop}\ngames_per_match: 300\nagents: [{{{AGENT}}}, random]");
        let folder = at_nightfall(&file, one_in);
        let (forfeits, ran) = night_and_replay(&folder);
        let [mut replayed, mut quiet] =
            [ran.json(), folder.arena("report quiet --format json").json()];
        for report in [&mut replayed, &mut quiet] {
            report["events"][0]["matches"][0]["notes"].take();
        }
        assert!(forfeits > 0);
        assert_eq!(replayed["events"][0]["matches"], quiet["events"][0]["matches"], "{stop}");
    }
}

#[test]
fn a_learners_match_goes_back_to_a_sound_state() {
    for openings in ["", "openings: {random_moves: 1, repeat: 2}"] {
        let file = format!("{openings}\nagents: [random, {{{AGENT}, learn: true}}]");
        let folder = at_nightfall(&file, 40);
        let (_, ran) = night_and_replay(&folder);
        assert!(ran.err.contains("is played again from game "), "{}", ran.err);
        assert_eq!(ran.err.contains("from game 1,"), openings.is_empty(), "{}", ran.err);
        assert_as_quiet(&folder, "results/t");
    }
}

#[test]
fn a_training_is_done_again_with_all_that_came_of_it_even_if_the_replay_is_cut_short() {
    let agents = format!(
        "games_per_match: 20\nagents:\n- random\n\
         - {{name: pupil, {AGENT}, state: mind, train: {{games: 200, against: random, checkpoints: 4}}}}\n\
         - {{name: twin, {AGENT}, state: mind}}\n\
         - {{name: heir, plugin: tictactoe-td, train: {{games: 50, against: pupil}}}}\n"
    );
    let folder = at_nightfall(&format!("{agents}- minimax"), 30);
    let whole = fs::read_to_string(folder.path("t.yaml")).unwrap();
    let heard = || fs::read_to_string(folder.path("mind/heard")).unwrap();
    folder.arena("run t.yaml").ok();
    assert_ne!(heard(), "200");
    dawn(&folder);

    // The games of an agent that is away for the replay must not outlast the training.
    folder.write("t.yaml", whole.replace("- minimax", ""));
    let ran = folder.arena("run t.yaml --replay-forfeits --train-only").ok();
    assert!(ran.err.contains("The training of `pupil` goes back"), "{}", ran.err);
    assert!(ran.out.contains("not played since"), "{}", ran.out);
    assert_eq!(heard(), "200");
    folder.write("t.yaml", whole);
    folder.arena("run t.yaml").ok();
    assert_as_quiet(&folder, "results/t");
    assert_eq!(stored_games(&folder.path("results/t")), stored_games(&folder.path("quiet")));
}

#[test]
fn shards_replay_their_shares_and_a_merge_keeps_the_later_game() {
    for one_in in [1, 5] {
        let file = format!("agents: [random, {{{AGENT}}}, {{name: live, {AGENT}, learn: true}}]");
        let folder = at_nightfall(&file, one_in);
        for shard in 0..2 {
            for out in ["old", "new"] {
                folder.arena(&format!("run t.yaml --shard {shard}/2 --out {out}-{shard}")).ok();
            }
        }
        folder.arena("merge old-0 old-1 --out all").ok();
        dawn(&folder);
        for shard in 0..2 {
            let replay =
                format!("run t.yaml --shard {shard}/2 --out new-{shard} --replay-forfeits");
            folder.arena(&replay).ok();
        }
        for parts in ["new-0 new-1", "old-0 old-1"] {
            let merged = folder.arena(&format!("merge {parts} --out all")).ok();
            assert!(merged.out.contains("played again"), "{}", merged.out);
            assert_as_quiet(&folder, "all");
        }
    }
}

#[test]
fn slurm_deals_out_the_forfeited_games() {
    let folder = at_nightfall(&format!("agents: [random, {{{AGENT}}}]"), 5);
    folder.arena("run t.yaml").ok();
    dawn(&folder);
    folder.write("bin/submitted", "");
    for program in ["bin/sbatch", "bin/squeue", "bin/scancel", "bin/scontrol"] {
        symlink(checkout().join("tests/mock_slurm.sh"), folder.path(program)).unwrap();
    }
    let mut submit = folder.command("run t.yaml --slurm 2 --detach --replay-forfeits");
    submit.env_clear().env("PATH", format!("{}:/usr/bin:/bin", folder.path("bin").display()));
    Ran::from(submit.output().unwrap()).ok();

    // What the jobs do.
    for shard in 0..2 {
        folder
            .arena(&format!("run t.yaml --shard {shard}/2 --out results/t/slurm/shard-{shard}"))
            .ok();
    }
    assert!(folder.arena("slurm-step collect results/t").ok().out.contains("were played again"));
    assert_as_quiet(&folder, "results/t");
}

#[test]
fn a_replay_that_is_killed_goes_on_without_the_flag() {
    let learner = format!("{AGENT}, params: {{sleep_us: 200}}, state: mind, train: {{games: 200}}");
    let folder = at_nightfall(&format!("games_per_match: 20\nagents: [random, {{{learner}}}]"), 9);
    folder.arena("run t.yaml").ok();
    dawn(&folder);
    let mut command = folder.command("run t.yaml --replay-forfeits");
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(run.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().starts_with("Playing ")));
    run.kill().unwrap();
    run.wait().unwrap();

    folder.arena("run t.yaml").ok();
    assert_as_quiet(&folder, "results/t");
    let [state, quiet] = ["mind/heard", "quiet-mind/heard"].map(|name| fs::read(folder.path(name)));
    assert_eq!(state.unwrap(), quiet.unwrap());
}

#[test]
fn what_is_not_played_again_is_said() {
    let file = format!("agents: [random, {{{AGENT}, train: {{games: 50}}}}]");
    let folder = at_nightfall(&file, 5);
    folder.arena("run t.yaml").ok();
    let said =
        |flags: &str| folder.arena(&format!("run t.yaml --replay-forfeits {flags}")).ok().err;
    let shard = said("--shard 0/2");
    assert!(shard.contains("of training, which all shards") && shard.contains("of other shards"));
    assert!(said("--seed 2").contains("of agents or settings that this run does not have"));
}

/// `tests/stores/1-replayed` was written by the first release with replays, and is never made again.
#[test]
fn a_store_with_replays_keeps_its_notes() {
    let fixture = checkout().join("tests/stores/1-replayed");
    let report =
        Folder::new().arena(&format!("report '{}' --format json", fixture.display())).json();
    let notes = report["events"][0]["notes"].as_array().unwrap();
    let note = notes.iter().find(|note| note["kind"] == "replayed-forfeits").unwrap();
    assert_eq!(
        note["text"],
        "14 forfeited games were played again with `--replay-forfeits`. \
         29 games were played again because a forfeit touched a learner's state."
    );
}
