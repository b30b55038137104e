use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The root of the checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs the C compiler in `tests/agents`, with the SDK's header at hand.
pub fn cc(output: &Path, arguments: &[&str]) {
    let mut cc = Command::new("cc");
    cc.current_dir(checkout().join("tests/agents")).args(arguments);
    cc.args(["-pthread", "-I../../agents/sdk/include", "-o"]).arg(output);
    Ran::from(cc.output().unwrap()).ok();
}

/// Says aloud that a test is skipped. In CI, which must run them all, it fails the test.
pub fn skip(why: impl std::fmt::Display) {
    assert!(std::env::var_os("ARENA_NO_SKIPS").is_none(), "may not be skipped: {why}");
    eprintln!("skipped: {why}");
}

/// Skips the test if there is no Python.
pub fn has_python() -> bool {
    let found = Command::new("python3").arg("-V").output().is_ok_and(|ran| ran.status.success());
    if !found {
        skip("python3 is not installed");
    }
    found
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// An empty folder in which the arena runs.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a copy of what the checkout's `dir` holds.
    pub fn copy_of(dir: &str) -> Self {
        let folder = Self::new();
        folder.copy(dir);
        folder
    }

    /// Adds what the checkout's `dir` holds.
    pub fn copy(&self, dir: &str) {
        let mut cp = Command::new("cp");
        cp.arg("-R").arg(checkout().join(dir).join(".")).arg(self.0.path());
        Ran::from(cp.output().unwrap()).ok();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Builds `output` in this folder. `arguments` name sources in `tests/agents`, and flags.
    pub fn compile(&self, output: &str, arguments: &[&str]) {
        cc(&self.write(output, ""), arguments);
    }

    /// `arena` with `arguments`, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0).stdin(Stdio::null());
        command.env("XDG_STATE_HOME", self.path(".state"));
        command
    }

    pub fn arena(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs `yaml` as `t.yaml`, whose results go to `results/t`, and returns the report.
    #[track_caller]
    pub fn run(&self, yaml: &str) -> Value {
        self.write("t.yaml", yaml);
        self.arena("run t.yaml --format json").json()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok().out).unwrap()
    }

    /// Asserts exit 2, with each of `words` in the message.
    #[track_caller]
    pub fn refused(self, words: &[&str]) {
        assert_eq!(self.code, Some(2), "{}{}", self.out, self.err);
        for word in words {
            assert!(self.err.contains(word), "`{word}` is not in: {}", self.err);
        }
    }
}
