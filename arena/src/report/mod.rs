//! Results for people and for other programs: tables, the page and game records.

pub mod export;
pub mod import;
pub mod page;
pub mod replay;
pub mod serve;
pub mod tables;
