//! One early-stopping match over a job array. The test runs the jobs that the mock of Slurm queues.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use crate::shards::{results, single_run};
use crate::support::{Folder, Ran, assert_has, checkout};

const SPRT: &str = "{seed: 2, game: tictactoe, stop: {sprt: {elo0: 0, elo1: 25}}, \
                    agents: [random, {name: b, plugin: random}]}";

struct Site {
    folder: Folder,
    /// How many of the submitted jobs have been run.
    done: usize,
}

impl Site {
    fn new(yaml: &str) -> Self {
        let folder = Folder::new();
        folder.write("t.yaml", yaml);
        folder.write("bin/submitted", "");
        for program in ["bin/sbatch", "bin/squeue", "bin/scancel", "bin/scontrol"] {
            symlink(checkout().join("tests/mock_slurm.sh"), folder.path(program)).unwrap();
        }
        Self { folder, done: 0 }
    }

    fn on_site(&self, mut command: Command) -> Command {
        command.env("PATH", format!("{}:/usr/bin:/bin", self.folder.path("bin").display()));
        command.env("XDG_STATE_HOME", self.folder.path(".state"));
        command
    }

    fn arena(&self, arguments: &str) -> Ran {
        self.on_site(self.folder.command(arguments)).output().unwrap().into()
    }

    fn submitted(&self) -> Vec<String> {
        let jobs = fs::read_to_string(self.folder.path("bin/submitted")).unwrap();
        jobs.lines().map(str::to_owned).collect()
    }

    fn run_job(&self, job: &str, variable: (&str, &str)) -> Ran {
        let mut shell = self.on_site(Command::new("sh"));
        shell.args(["-c", job.split_once("--wrap ").unwrap().1]).env(variable.0, variable.1);
        shell.output().unwrap().into()
    }

    /// Runs the next array but for the task `cancelled`, and returns the merge job after it.
    fn play_round(&mut self, cancelled: Option<u64>) -> Option<String> {
        let [play, merge] =
            self.submitted().get(self.done..self.done + 2)?.to_vec().try_into().ok()?;
        self.done += 2;
        let array = play.split_once("--array=").unwrap().1.split(' ').next().unwrap();
        for run in array.split(',') {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let tasks = first.parse::<u64>().unwrap()..=last.parse().unwrap();
            for task in tasks.filter(|&task| Some(task) != cancelled) {
                self.run_job(&play, ("SLURM_ARRAY_TASK_ID", &task.to_string())).ok();
            }
        }
        Some(merge)
    }

    fn finish(&mut self) {
        while let Some(merge) = self.play_round(None) {
            self.run_job(&merge, ("MOCK_REJECTS", "")).ok();
        }
        self.folder.write("bin/home.queue", "");
    }
}

#[test]
fn an_sprt_is_shared_out_in_rounds_and_equals_a_single_run() {
    let mut site = Site::new(SPRT);
    let ran = site.arena("run t.yaml --slurm 2 --detach -- --time=5 --depend=afterok:7").ok();
    assert_has(&ran.err, &["shards 0/2, 1/2", "round 1, up to game 200"]);
    site.finish();
    let jobs = site.submitted();
    assert!(jobs.len() >= 4 && jobs.iter().all(|job| job.contains("--time=5")), "{jobs:?}");
    assert!(jobs[2].contains("--array=0-1") && !jobs[2].contains("afterok:7"), "{}", jobs[2]);
    let (report, games) = results(&site.folder, "results/t");
    assert_eq!(report["events"][0]["provisional"], false);
    assert_eq!((report, games), single_run(&site.folder));
    assert!(!site.arena("run t.yaml --slurm 3").ok().err.contains("submitted"));
}

#[test]
fn leagues_are_played_in_rounds_and_equal_a_single_run() {
    let mut site = Site::new(&crate::leagues::season());
    site.arena("run t.yaml --slurm 2 --detach").ok();
    site.finish();
    assert_eq!(results(&site.folder, "results/t"), single_run(&site.folder));
    assert!(!site.arena("run t.yaml --slurm 3").ok().err.contains("submitted"));
}

#[test]
fn a_cancelled_task_ends_the_rounds_and_another_split_goes_on() {
    let yaml = "{seed: 2, game: tictactoe, events: [\
        {stop: decided, games_per_match: 500, agents: [random, {name: b, plugin: random}]},\
        {games_per_match: 20, agents: [random, minimax]}]}";
    let mut site = Site::new(yaml);
    site.arena("run t.yaml --slurm 2 --detach").ok();
    let first_merge = site.play_round(None).unwrap();
    // Requeued, a merge job leaves the next round alone.
    for _ in 0..2 {
        site.run_job(&first_merge, ("MOCK_REJECTS", "")).ok();
    }
    let merge = site.play_round(Some(0)).unwrap();
    site.run_job(&merge, ("MOCK_REJECTS", "")).ok();
    assert_eq!(site.submitted().len(), 4);
    site.finish();
    site.arena("run t.yaml --slurm 3 --detach").ok();
    site.finish();
    assert_eq!(results(&site.folder, "results/t"), single_run(&site.folder));
}

#[test]
fn where_nodes_may_not_submit_the_command_that_follows_does() {
    let mut site = Site::new(SPRT);
    let mut follower = site.on_site(site.folder.command("run t.yaml --slurm 2"));
    let mut follower = follower.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while follower.try_wait().unwrap().is_none() {
        match site.play_round(None) {
            Some(merge) => {
                site.run_job(&merge, ("MOCK_REJECTS", "play"));
                site.folder.write("bin/home.queue", "");
            }
            None => std::thread::sleep(std::time::Duration::from_millis(50)),
        }
    }
    let ran = Ran::from(follower.wait_with_output().unwrap()).ok();
    assert_has(&ran.err, &["the merge job could not submit"]);
    assert_eq!(results(&site.folder, "results/t"), single_run(&site.folder));
}

#[test]
fn the_first_format_of_a_round_is_read() {
    let site =
        Site::new("{seed: 2, game: tictactoe, games_per_match: 4, agents: [random, minimax]}");
    site.folder.copy("tests/frozen/round-1");
    site.arena("run t.yaml --shard 0/2 --round round.json").ok();
    let later = fs::read_to_string(site.folder.path("round.json")).unwrap();
    site.folder.write("round.json", later.replace(r#""format":1"#, r#""format":2"#));
    assert_has(&site.arena("run t.yaml --shard 0/2 --round round.json").err, &["another release"]);
}
