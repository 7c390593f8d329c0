//! What chat and mail do to a replay: a fence and words below it, and lost line ends.

use super::entries::{VERBS, verbs};
use crate::level::notation::Place;
use crate::level::{REPLAY_SIGNATURE, Signature};

/// Where the fence of a code block begins in `line`.
pub fn fence_in(line: &str) -> Option<usize> {
    line.find('`').or_else(|| line.find("~~~"))
}

/// The first line of `text` that may be meant as part of a replay, and so must not be skipped. Once
/// a replay is `closed`, by a fence or its `end`, only a line that is very like an entry counts.
pub fn stray_line(text: &str, closed: bool, format: u32) -> Option<&str> {
    let verbs = verbs(format);
    text.lines().map(|line| line.trim_start_matches([' ', '\t', '`', '~'])).find(|line| {
        let mut words = line.split("//").next().unwrap_or_default().split_whitespace();
        let [first, second] = [(); 2].map(|()| words.next().unwrap_or_default());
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

/// The rest of the line, without its newline.
pub fn line_at(place: Place<'_>) -> &str {
    place.rest().split('\n').next().unwrap_or_default()
}

/// How many entries seem to begin in `line`, be there spaces between them or nothing.
pub fn entries_in(line: &str) -> usize {
    let words = || line.split_whitespace();
    let begins_entry = |(tick, verb): &(&str, &str)| {
        tick.ends_with(char::is_numeric) && VERBS.iter().any(|known| verb.starts_with(known))
    };
    words().zip(words().skip(1)).filter(begins_entry).count()
}
