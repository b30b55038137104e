//! Rust. Cargo builds the arena's own SDK, once. A student's crate then takes only a call of
//! `rustc`, which needs neither a registry nor a network.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use super::recipe::{Product, Project, Recipe, argument, lacking};
use crate::base::output::note;
use crate::play::compiler::Call;
use crate::run::roster::hand_ins::cache::{Cache, Draft};
use crate::run::roster::hand_ins::failure::Failure;
use crate::run::sdk;

/// The crates that an agent may use besides `std`.
const CRATES: [&str; 5] = ["arena_sdk", "arena_games", "anyhow", "serde", "serde_json"];
const LIBRARIES: &str = "libraries";

#[derive(Default)]
pub(super) struct Toolchain {
    /// The built SDK, or why there is none. Only one thread builds it.
    sdk: Mutex<Option<Result<PathBuf, String>>>,
}

impl Toolchain {
    pub(super) fn recipe(&self, project: &Project, cache: &Cache) -> Result<Recipe, Failure> {
        // rustup's stand-in cannot run in the sandbox, so it is asked for the real compiler.
        let sysroot = PathBuf::from(ask_rustc(cache, &["--print", "sysroot"])?);
        let manifest = project.text_of("Cargo.toml");
        let edition = value_in(&manifest, "edition").filter(|it| it.parse::<u16>().is_ok());
        let (product, output) = Product::native(project.is_plugin);
        let kind = if project.is_plugin { "cdylib" } else { "bin" };
        let flags = format!(
            "--edition {} --crate-name agent --crate-type {kind} -C opt-level=3 -C strip=symbols \
             --cap-lints allow -o {output}",
            edition.unwrap_or("2021")
        );
        let mut arguments: Vec<String> = flags.split_whitespace().map(String::from).collect();
        let root = Path::new(if project.is_plugin { "src/lib.rs" } else { "src/main.rs" });
        let has_root = project.is_plugin && project.files.iter().any(|file| file == root);
        arguments.push(argument(if has_root { root } else { &project.entry }));

        let mut read = Vec::new();
        let uses_crates = |file| {
            let text = project.text_of(file);
            CRATES.iter().any(|name| text.contains(&format!("{name}::")))
        };
        if project.sources().any(uses_crates) {
            let libraries = self.libraries(cache)?;
            arguments.push(format!("-Ldependency={}", libraries.display()));
            for name in CRATES {
                let prefix = format!("lib{name}-");
                let mut files = fs::read_dir(&libraries)?.flatten().map(|entry| entry.file_name());
                let is_own = |file: &str| file.starts_with(&prefix) && file.ends_with(".rlib");
                let file = files.find(|file| is_own(&file.to_string_lossy())).unwrap_or_default();
                arguments.push(format!("--extern={name}={}", libraries.join(file).display()));
            }
            read.push(libraries);
        }
        let env = [("CARGO_PKG_NAME", "name"), ("CARGO_PKG_VERSION", "version")].map(
            |(variable, key)| (variable.into(), value_in(&manifest, key).unwrap_or("").into()),
        );
        let call = Call { program: sysroot.join("bin/rustc"), arguments, env: env.into(), read };
        Ok(Recipe { additions: Vec::new(), calls: vec![call], product })
    }

    fn libraries(&self, cache: &Cache) -> Result<PathBuf, Failure> {
        let mut known = self.sdk.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let built = match known.take().map_or_else(|| build_sdk(cache), |it| Ok(it?)) {
            Ok(libraries) => Ok(libraries),
            Err(Failure::Broken { reason, .. }) => Err(reason),
            Err(host) => return Err(host),
        };
        Ok(known.insert(built).clone()?)
    }
}

/// It runs in the cache, where no student's `rust-toolchain.toml` lies.
fn ask_rustc(cache: &Cache, arguments: &[&str]) -> Result<String, Failure> {
    let output = Command::new("rustc").args(arguments).current_dir(cache.root()?).output();
    let output = output.ok().filter(|it| it.status.success()).ok_or_else(|| lacking("rustc"))?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn value_in<'a>(manifest: &'a str, key: &str) -> Option<&'a str> {
    let value = |line: &'a str| line.trim().strip_prefix(key)?.trim_start().strip_prefix('=');
    manifest.lines().find_map(value)?.split(['"', '\'']).nth(1)
}

fn build_sdk(cache: &Cache) -> Result<PathBuf, Failure> {
    let mut draft = cache.draft()?;
    for (path, text) in sdk::rust_files(&["games", "agents/sdk"]) {
        draft.write(path.trim_start_matches("arena-sdk/").as_ref(), text.as_bytes(), false)?;
    }
    let version = ask_rustc(cache, &["-vV"])?;
    Ok(cache.keep(draft, "rust-sdk", &version, run_cargo)?.join(LIBRARIES))
}

/// No student's file is in it, so it needs no sandbox.
fn run_cargo(draft: &Draft) -> Result<(), Failure> {
    note("Building the Rust SDK for the hand-ins, once.");
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--offline", "--release", "--quiet", "--package", "arena-sdk"]);
    cargo.arg("--target-dir").arg(draft.scratch()).current_dir(draft.folder()).stdin(Stdio::null());
    let output = cargo.output().map_err(|_| lacking("cargo"))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(format!(
            "it needs the Rust SDK, which does not build offline on this machine ({}). Fetch its \
             crates once, with `arena new sample --lang rust` and `cargo fetch` in that folder",
            crate::base::text::clipped(said.lines().next().unwrap_or_default(), 200)
        )
        .into());
    }
    Ok(fs::rename(draft.scratch().join("release/deps"), draft.folder().join(LIBRARIES))?)
}
