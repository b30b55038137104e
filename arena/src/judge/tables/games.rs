//! Where the games of an event's tables come from.

use std::ops::Range;

use anyhow::Result;

use crate::store::Store;
use crate::store::record::StoredGame;

/// A store, or a simulation of one.
pub trait Games {
    /// Visits the games of the table with this `key` within `wanted`, in order, each with its number.
    fn scan(
        &self,
        key: &str,
        wanted: Range<u64>,
        visit: impl FnMut(u64, &StoredGame) -> Result<()>,
    ) -> Result<()>;
}

impl Games for Store {
    fn scan(
        &self,
        key: &str,
        wanted: Range<u64>,
        visit: impl FnMut(u64, &StoredGame) -> Result<()>,
    ) -> Result<()> {
        Store::scan(self, key, wanted, visit)
    }
}
