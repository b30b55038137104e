//! YAML as a tree in which every value knows its line and its text as typed.

mod events;
mod maps;
mod node;
mod syntax;
mod tree;

pub use node::{Content, Node, Scalar};

use super::error::{FileError, FileResult};
use super::normalize;

pub fn parse(bytes: &[u8], byte_limit: usize) -> FileResult<Node> {
    if bytes.len() > byte_limit {
        let limit = byte_limit >> 10;
        return Err(FileError::of_file(format!(
            "the file is larger than the limit of {limit} KiB"
        )));
    }
    // Bytes that are not valid become U+FFFD, which is harmless in a comment and refused elsewhere.
    let text = normalize::document(&arena_text::decode(bytes, Default::default()));
    syntax::refuse_control_characters(&text)?;
    tree::build(&text)
}
