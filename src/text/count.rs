//! Numbers in sentences.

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
