//! Time stamps. No other module uses chrono.

use chrono::{SecondsFormat, Utc};

/// The present moment in RFC 3339, in UTC.
pub fn now() -> String {
    Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true)
}
