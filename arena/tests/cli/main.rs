//! End-to-end tests: the real binary, with real plugins, as a user runs it.

mod support;

mod authors;
mod file;
mod outside;
mod rules;
mod run;
mod shards;
mod searchers;
