//! Formats counts, durations and names for use in a sentence.

/// Returns a count with its noun, such as "1 cell" or "2 cells".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats a duration as `41.5 s` or `1:05.0`, rounded up to a tenth of a second.
pub fn seconds(ms: u64) -> String {
    seconds_to(ms, 1)
}

/// Formats a duration with one, two or three decimals. It rounds up, so that a time which just
/// misses a target never looks equal to that target.
pub fn seconds_to(ms: u64, decimals: u32) -> String {
    let per_second = 10u64.pow(decimals);
    let units = ms.div_ceil(1000 / per_second);
    let fraction = format!(".{:01$}", units % per_second, decimals as usize);
    with_minutes(units / per_second, &fraction)
}

/// Like [`seconds`], but leaves out a zero decimal: `50 s` or `1:05`. Use it for a fixed value, not
/// for a running clock.
pub fn short_seconds(ms: u64) -> String {
    exact_seconds(ms.div_ceil(100).saturating_mul(100))
}

/// Formats a duration without rounding and without trailing zeros: `50 s`, `0.42 s` or `1:05.5`.
pub fn exact_seconds(ms: u64) -> String {
    let fraction = format!(".{:03}", ms % 1000);
    with_minutes(ms / 1000, fraction.trim_end_matches('0').trim_end_matches('.'))
}

fn with_minutes(whole_seconds: u64, fraction: &str) -> String {
    match (whole_seconds / 60, whole_seconds % 60) {
        (0, seconds) => format!("{seconds}{fraction} s"),
        (minutes, seconds) => format!("{minutes}:{seconds:02}{fraction}"),
    }
}

/// Turns an identifier into a label: `speed_up` becomes "Speed up".
pub fn label(name: &str) -> String {
    capitalized(&name.replace('_', " "))
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
