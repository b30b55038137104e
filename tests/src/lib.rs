//! Cargo runs `tests/header.rs` only if this folder is a package, which needs a library.
