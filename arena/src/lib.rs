//! The arena's host: the `arena` program, and a library that loads tournament files and reads,
//! reports and exports results. All that is public here keeps working in later releases.
//!
//! ```no_run
//! use arena::results::Report;
//! use arena::store::Store;
//! use arena::tables::{self, Format, Style, Table};
//!
//! let store = Store::open("results/tournament".as_ref())?;
//! let report = Report::build(&store, &store.manifest()?)?;
//! print!("{}", tables::render(&report, Format::Markdown, Table::Standings, Style::of_stdout())?);
//! # anyhow::Ok(())
//! ```

// The layers, lowest first. Each imports only from those before it, as `tests/layers.rs` checks.
mod base;

mod os;

mod config;

pub mod store;

mod play;

mod judge;

mod run;

mod report;

mod workshop;

pub mod cli;

mod api;

pub use api::*;
