//! Builds what the host carries inside itself.

mod bundle;
mod game_files;
mod sources;

use std::env;
use std::path::PathBuf;

fn main() {
    let path = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let root = path("CARGO_MANIFEST_DIR").parent().expect("the host is in a workspace").to_owned();
    bundle::embed(&root, &path("OUT_DIR"));
    sources::embed(&root, &path("OUT_DIR")).expect("the SDK's sources can be listed");
    game_files::embed(&root, &path("OUT_DIR"))
        .expect("the games' drawings and rules can be listed");
}
