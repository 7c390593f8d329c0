//! Numbers and names, as a sentence has them.

/// "1 cell", or "2 cells".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `41.5 s` or `1:05.0`. It rounds up, so that a time which misses a medal never reads as its target.
pub fn seconds(ms: u64) -> String {
    let tenths = ms.div_ceil(100);
    match (tenths / 600, tenths / 10 % 60, tenths % 10) {
        (0, seconds, tenth) => format!("{seconds}.{tenth} s"),
        (minutes, seconds, tenth) => format!("{minutes}:{seconds:02}.{tenth}"),
    }
}

/// Like [`seconds`], for a figure that stands still: `50 s` or `1:05`.
pub fn short_seconds(ms: u64) -> String {
    seconds(ms).replace(".0", "")
}

/// A name from a file as a label: `speed_up` becomes "Speed up".
pub fn label(name: &str) -> String {
    capitalized(&name.replace('_', " "))
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
