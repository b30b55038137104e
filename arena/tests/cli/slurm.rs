//! `--slurm` against a mock of Slurm's commands. `.ci/checks/slurm` has a real one.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Folder, Ran, assert_has, checkout};

type Variables<'a> = &'a [(&'a str, &'a str)];

/// A tournament that takes all three jobs, on a site with empty queues.
struct Site(Folder);

impl Site {
    fn new() -> Self {
        let folder = Folder::new();
        let learner = "{plugin: tictactoe-td, train: {games: 2}}";
        folder
            .write("t.yaml", format!("{{seed: 1, game: tictactoe, agents: [random, {learner}]}}"));
        folder.write("bin/submitted", "");
        for program in ["bin/sbatch", "bin/squeue", "bin/scancel", "bin/scontrol"] {
            symlink(checkout().join("tests/mock_slurm.sh"), folder.path(program)).unwrap();
        }
        Self(folder)
    }

    fn run(&self, variables: Variables, arguments: &str) -> Ran {
        let mut run = self.0.command(&format!("run t.yaml --detach --slurm 2 {arguments}"));
        let path = format!("{}:/usr/bin:/bin", self.0.path("bin").display());
        run.env_clear().env("PATH", path).envs(variables.iter().copied());
        run.output().unwrap().into()
    }

    /// Each job that `sbatch` accepted, as `CLUSTER: ARGUMENTS`.
    fn submitted(&self) -> Vec<String> {
        self.read("bin/submitted").lines().map(str::to_owned).collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path(name)).unwrap()
    }

    fn shard_stores(&self) -> [Vec<u8>; 2] {
        let store = |index| self.0.path(&format!("results/t/slurm/shard-{index}/results.sqlite"));
        [0, 1].map(|index| fs::read(store(index)).unwrap())
    }
}

#[test]
fn jobs_are_followed_on_their_cluster_however_it_was_chosen() {
    let ways: [(Variables, &str); 8] = [
        (&[], "-- --cluster=big"),
        (&[], "-- --clusters big"),
        (&[], "-- -OMbig"),
        (&[("SLURM_CLUSTERS", "small")], "-- -vM big"),
        (&[("SBATCH_CLUSTERS", "big")], ""),
        (&[("SBATCH_CLUSTERS", "small"), ("SLURM_CLUSTERS", "big")], ""),
        (&[("MOCK_FILTER", "big")], ""),
        (&[("MOCK_LOGIN", "big")], ""),
    ];
    for (variables, options) in ways {
        let site = Site::new();
        assert_has(&site.run(variables, options).ok().err, &["waiting to train"]);
        let (jobs, stores) = (site.submitted(), site.shard_stores());
        assert!(jobs.len() == 3 && jobs.iter().all(|job| job.starts_with("big: ")), "{jobs:?}");

        assert_has(&site.run(variables, options).ok().err, &["still queued"]);
        let elsewhere = &[("SLURM_CLUSTERS", "small"), ("SQUEUE_PARTITION", "other")];
        assert_has(&site.run(elsewhere, "").ok().err, &["still queued"]);
        site.run(&[], "--fresh").refused(&["scancel --clusters=big 1 2"]);
        assert!(site.submitted() == jobs && site.shard_stores() == stores, "{options}");
    }
}

#[test]
fn another_cluster_gets_the_work_only_once_the_first_is_known_to_be_done() {
    let site = Site::new();
    site.run(&[], "").ok();
    let stores = site.shard_stores();
    assert_has(&site.run(&[], "-- -Mbig").ok().err, &["still queued", "scancel 1 2"]);
    let blind = site.run(&[("MOCK_LOGIN", "big"), ("MOCK_DOWN", "home")], "");
    assert_eq!(blind.code, Some(1));
    assert_has(&blind.err, &["cluster `home`", "slurm/cluster", "can't be reached"]);
    assert!(site.submitted().len() == 3 && site.shard_stores() == stores);

    site.0.write("bin/home.queue", "");
    assert_has(&site.run(&[], "-- -Mbig").ok().err, &["job 3 to merge, on cluster big"]);
}

#[test]
fn options_that_take_the_jobs_away_are_refused_in_every_spelling() {
    let site = Site::new();
    for (options, words) in [
        ("-a1-9", &["--array", "--throttle"][..]),
        ("--arr 0-3", &["--array"]),
        ("-Oa 0-3", &["--array"]),
        ("--job=mine", &["--job-name"]),
        ("--exclusive -J mine", &["--job-name"]),
        ("--chd /", &["--chdir"]),
        ("-HW", &["--wait"]),
        ("--wr true", &["--wrap"]),
        ("--test", &["--test-only"]),
        ("-vQ", &["--quiet"]),
        ("--vers", &["--version"]),
        ("--time=5 job.sh", &["`job.sh` is no option"]),
        ("-k job.sh", &["`job.sh` is no option"]),
        ("-n1 : -n2", &["`:` is no option"]),
        ("-n1 -- -n2", &["`--` is no option"]),
        ("-p", &["-p has no value"]),
        ("--cluster", &["Name one cluster"]),
        ("-M big,small", &["`big,small`", "Name one cluster"]),
    ] {
        site.run(&[], &format!("-- {options}")).refused(words);
    }
    site.run(&[("SBATCH_CLUSTERS", "all")], "").refused(&["SBATCH_CLUSTERS is `all`"]);
    assert!(site.submitted().is_empty() && !site.0.path("results").exists());
}

#[test]
fn other_options_reach_sbatch_with_their_values() {
    let site = Site::new();
    let options = "-Hp DaJW -A -W --comment -a --wait-all-nodes 1 --cluster-constraint=x --x11 -k";
    let variables = &[("SBATCH_WAIT", "1"), ("SBATCH_ARRAY_INX", "0-9")];
    let ran = site.run(variables, &format!("--throttle 1 -- {options}")).ok();
    assert_has(&ran.err, &["SBATCH_WAIT is ignored", "SBATCH_ARRAY_INX is ignored"]);
    let jobs = site.submitted();
    let passed = " -H -pDaJW -A-W --comment=-a --wait-all-nodes=1 --cluster-constraint=x --x11 -k ";
    assert!(jobs.iter().all(|job| job.starts_with("home: ") && job.contains(passed)), "{jobs:?}");
    assert_has(&jobs[1], &["--array=0-1%1 --dependency=afterok:1"]);
}

#[test]
fn an_array_over_the_clusters_limit_is_refused_before_any_job() {
    let site = Site::new();
    let lower = "MaxArraySize = 9\nSchedulerParameters = bf_continue,max_array_tasks=1";
    for (config, words) in [
        ("MaxArraySize = 1", ["MaxArraySize", "--slurm 1"]),
        (lower, ["max_array_tasks", "--slurm 1"]),
        ("MaxArraySize = 0", ["MaxArraySize is 0", "--shard"]),
    ] {
        site.run(&[("MOCK_CONFIG", config)], "").refused(&words);
    }
    assert!(site.submitted().is_empty());
    site.run(&[("MOCK_CONFIG", "MaxArraySize = 2")], "").ok();
}

#[test]
fn a_rejected_job_takes_the_earlier_ones_with_it() {
    let site = Site::new();
    let ran = site.run(&[("MOCK_REJECTS", "merge"), ("SCANCEL_PARTITION", "other")], "-- -Mbig");
    assert_eq!((ran.code, site.submitted().len()), (Some(1), 2), "{}", ran.err);
    assert_eq!(site.read("bin/big.queue"), "");
}

#[test]
fn it_needs_slurms_commands_and_its_flags_need_it() {
    let site = Site::new();
    site.run(&[("PATH", "/nowhere")], "").refused(&["sbatch", "--shard"]);
    site.run(&[], "--shard 0/2").refused(&["--slurm"]);
    site.0.arena("run t.yaml -- --time=5").refused(&["--slurm"]);
    site.0.arena("run t.yaml --throttle 2").refused(&["--slurm"]);
}

#[test]
fn no_job_makes_a_moved_folder_again() {
    let site = Site::new();
    site.run(&[], "").ok();
    fs::rename(site.0.path("results/t"), site.0.path("moved")).unwrap();
    assert_eq!(site.submitted().len(), 3);
    for job in site.submitted() {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", job.split_once("--wrap ").unwrap().1]).env("SLURM_ARRAY_TASK_ID", "0");
        assert!(!shell.current_dir(site.0.path("")).output().unwrap().status.success(), "{job}");
    }
    for step in ["deal", "collect"] {
        let ran = site.0.arena(&format!("slurm-step {step} results/t"));
        assert!(ran.code == Some(1) && ran.err.contains("was moved"), "{ran:?}");
    }
    assert!(!site.0.path("results/t").exists());
}
