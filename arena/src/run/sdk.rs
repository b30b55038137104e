//! What agents are written against, as `arena new` copies it and as hand-ins are built with it.

pub const HEADER: &str = include_str!("../../../agents/sdk/include/arena.h");
/// A helper's file name and text.
pub const JAVA_HELPER: (&str, &str) =
    ("ArenaAgent.java", include_str!("../../../agents/sdk/java/ArenaAgent.java"));
pub const JAVASCRIPT_HELPER: (&str, &str) =
    ("arena_agent.cjs", include_str!("../../../agents/sdk/javascript/arena_agent.cjs"));

/// The SDKs and the rules, by their paths in the checkout.
pub const SDK_SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sdk_sources.rs"));
/// They inherit their versions from it.
const WORKSPACE_MANIFEST: &str = include_str!("../../../Cargo.toml");
const LOCK_FILE: &str = include_str!("../../../Cargo.lock");

/// The lock file, and in `arena-sdk/` the arena's own workspace with only these crates.
pub fn rust_files(crates: &[&str]) -> Vec<(String, String)> {
    let members = format!("members = {crates:?}");
    let kept = WORKSPACE_MANIFEST.lines().take_while(|line| !line.starts_with("[profile"));
    let manifest: Vec<&str> =
        kept.map(|line| if line.starts_with("members") { &members } else { line }).collect();
    let is_needed = |path: &str| {
        let mut within = crates.iter().filter_map(|name| path.strip_prefix(name));
        !path.contains('/') || within.any(|rest| rest == "/Cargo.toml" || rest.starts_with("/src/"))
    };
    let sources = SDK_SOURCES.iter().filter(|(path, _)| is_needed(path));
    let sources = sources.map(|(path, text)| (format!("arena-sdk/{path}"), (*text).to_owned()));
    let own = [("Cargo.lock", LOCK_FILE.to_owned()), ("arena-sdk/Cargo.toml", manifest.join("\n"))];
    own.into_iter().map(|(name, text)| (name.to_owned(), text)).chain(sources).collect()
}
