//! Timestamps: stored in UTC, and shown in local time.

use crate::platform;
use jiff::{Timestamp, civil};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::SystemTime;

/// A time in seconds since 1970. It displays in local time, as `2026-03-14 15:09`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub i64);

impl Date {
    pub fn now() -> Self {
        Self(platform::unix_seconds())
    }

    /// Formats the local time for a file name, as `2026-03-14_15-09-26`.
    pub(super) fn in_file_name(self) -> String {
        let (day, time) = self.local();
        format!("{day}_{:02}-{:02}-{:02}", time.hour(), time.minute(), time.second())
    }

    fn local(self) -> (civil::Date, civil::Time) {
        let moment = Timestamp::from_second(self.0).unwrap_or_default();
        let local = platform::time_zone(self.0).to_datetime(moment);
        (local.date(), local.time())
    }
}

impl From<SystemTime> for Date {
    fn from(time: SystemTime) -> Self {
        Self(Timestamp::try_from(time).map_or(0, Timestamp::as_second))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (day, time) = self.local();
        f.pad(&format!("{day} {:02}:{:02}", time.hour(), time.minute()))
    }
}
