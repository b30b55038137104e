//! Time stamps. No other module uses chrono.

use chrono::{SecondsFormat, Utc};

/// The present moment in RFC 3339, in UTC.
pub fn now() -> String {
    Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true)
}

/// The `2025-01-31` of a time stamp.
pub fn day(stamp: &str) -> &str {
    stamp.split_once('T').map_or(stamp, |(day, _)| day)
}
