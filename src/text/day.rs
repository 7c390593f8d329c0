//! A day of the calendar, written as `2026-03-14`.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const FIRST: Date = Date::constant(1970, 1, 1);
const SECONDS_A_DAY: i64 = 86_400;

/// A calendar day, stored as the number of days since 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(pub i32);

impl Day {
    /// Returns the day that a Unix time falls on. It uses UTC, so that the day is the same for
    /// everyone.
    pub fn at(unix_seconds: i64) -> Self {
        Self(unix_seconds.div_euclid(SECONDS_A_DAY) as i32)
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The date must print back as it was typed, because `strptime` alone would read `26-3-14`
        // as a day of the year 26.
        let date = (Date::strptime("%Y-%m-%d", text).ok())
            .filter(|date| date.to_string() == text)
            .ok_or("write a real day as YYYY-MM-DD, such as 2026-03-14")?;
        Ok(Self::at(date.duration_since(FIRST).as_secs()))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let since = jiff::SignedDuration::from_secs(i64::from(self.0) * SECONDS_A_DAY);
        FIRST.saturating_add(since).fmt(f)
    }
}

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_changes_at_midnight_in_utc() {
        assert_eq!("2024-02-29".parse(), Ok(Day(19_782)));
        assert_eq!(Day::at(19_783 * SECONDS_A_DAY - 1).to_string(), "2024-02-29");
        assert_eq!(Day::at(-1).to_string(), "1969-12-31");
    }

    #[test]
    fn only_a_real_day_in_the_one_format_is_read() {
        for text in ["2023-02-29", "29/02/2024", "2024-02-29T10:00", "24-2-29", "-0001-01-01", ""] {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
    }
}
