//! Helps to parse a replay that was pasted into a mail or a chat. It may have a code fence and
//! other text below it, or have lost its line breaks.

use super::{VERBS, verbs};
use crate::level::notation::Place;
use crate::level::{REPLAY_SIGNATURE, Signature};

/// Returns the offset of a Markdown code fence in `line`.
pub fn fence_in(line: &str) -> Option<usize> {
    line.find('`').or_else(|| line.find("~~~"))
}

/// Returns the first line of `text` that may be part of a replay, and so must not be silently
/// skipped. If the replay is already `closed` by a fence or an `end` line, only a line that looks
/// very much like an entry counts.
pub fn stray_line(text: &str, closed: bool, format: u32) -> Option<&str> {
    let verbs = verbs(format);
    text.lines().map(|line| line.trim_start_matches([' ', '\t', '`', '~'])).find(|line| {
        let mut words = line.split("//").next().unwrap_or_default().split_whitespace();
        let first = words.next().unwrap_or_default();
        let second = words.next().unwrap_or_default();
        let is_entry = if closed {
            let is_near = |verb: &&str| strsim::osa_distance(&second.to_lowercase(), verb) <= 1;
            let may_end_in_name = format > 1 && second == "action" && words.clone().count() == 1;
            first.bytes().all(|byte| byte.is_ascii_digit())
                && verbs.iter().any(is_near)
                && (may_end_in_name
                    || words.last().is_none_or(|last| last.contains(char::is_numeric)))
        } else {
            first.contains(char::is_numeric) || verbs.contains(&first) || verbs.contains(&second)
        };
        is_entry || (line.starts_with(REPLAY_SIGNATURE) && Signature::find(line).is_some())
    })
}

/// Returns the rest of the line at `place`, without its newline.
pub fn line_at(place: Place<'_>) -> &str {
    place.rest().split('\n').next().unwrap_or_default()
}

/// Counts how many entries seem to start in `line`. More than one suggests lost line breaks.
pub fn entries_in(line: &str) -> usize {
    let words = || line.split_whitespace();
    let begins_entry = |(tick, verb): &(&str, &str)| {
        tick.ends_with(char::is_numeric) && VERBS.iter().any(|known| verb.starts_with(known))
    };
    words().zip(words().skip(1)).filter(begins_entry).count()
}
