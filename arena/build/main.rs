//! Builds what the host carries inside itself.

mod bundle;
mod drawings;
mod sources;

use std::env;
use std::path::PathBuf;

fn main() {
    let path = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let root = path("CARGO_MANIFEST_DIR").parent().expect("the host is in a workspace").to_owned();
    bundle::embed(&root, &path("OUT_DIR"));
    sources::embed(&root, &path("OUT_DIR")).expect("the SDK's sources can be listed");
    drawings::embed(&root, &path("OUT_DIR")).expect("the page's scripts can be listed");
}
