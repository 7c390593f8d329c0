//! Finds the first line of a replay or a pack, even inside a mail or a chat message.

use super::notation::Place;
use std::borrow::Cow;

/// The words that a replay's first line begins with.
pub const REPLAY_SIGNATURE: &str = "moonsnake replay";

/// The first line of a replay or a pack, such as `moonsnake replay 2`.
pub struct Signature<'a> {
    pub start: Place<'a>,
    /// The digits of the format version. There is at least one.
    pub version: &'a str,
    pub end: Place<'a>,
    /// The text that the next line should begin with, such as `Replay(`.
    opening: &'static str,
}

impl<'a> Signature<'a> {
    /// The words that a pack's first line begins with.
    pub const PACK: &'static str = "moonsnake pack";

    /// Finds a replay's signature, either at the start of `text` or further down in a message.
    pub fn find(text: &'a str) -> Option<Self> {
        Self::search(text, REPLAY_SIGNATURE, "Replay(")
    }

    /// Like [`Self::find`], for a pack.
    pub fn of_pack(text: &'a str) -> Option<Self> {
        Self::search(text, Self::PACK, "Pack(")
    }

    fn search(text: &'a str, words: &str, opening: &'static str) -> Option<Self> {
        let at = |start: Place<'a>, past_gap: fn(Place<'a>) -> Place<'a>| {
            let past_word =
                |place: Place<'a>, word| Some(past_gap(place.at(place.rest().strip_prefix(word)?)));
            let number = words.split(' ').try_fold(start, past_word)?;
            let digits = number.rest().bytes().take_while(u8::is_ascii_digit).count();
            let version = &number.rest()[..digits];
            let end = number.skip(digits);
            (digits > 0).then_some(Self { start, version, end, opening })
        };
        let top = Place::start(text);
        at(top.past_blanks(), Place::past_blanks).or_else(|| {
            let past_spaces = |place: Place<'a>| place.at(place.rest().trim_start_matches(' '));
            let mentions = text.match_indices(words);
            let mut found = mentions.filter_map(|(offset, _)| at(top.skip(offset), past_spaces));
            let signature = found.find(Self::is_not_a_mention)?;
            // A text with a `map` field is a level, even if it quotes a replay in a comment.
            let is_level = top.field("map").is_some();
            if is_level { None } else { Some(signature) }
        })
    }

    /// Whether this is a real signature and not a mention in a sentence: it is alone on its line,
    /// or a header follows it.
    fn is_not_a_mention(&self) -> bool {
        const MARGIN: [char; 4] = [' ', '\t', '>', '`'];
        let before = self.start.before().trim_end_matches(MARGIN);
        let after = self.end.rest().trim_start_matches(MARGIN);
        ((before.is_empty() || before.ends_with('\n')) && after.starts_with('\n'))
            || after.trim_start().starts_with(self.opening)
    }

    /// Returns the whole text without the `> ` of a quoted mail or the indentation of a code block.
    /// Line numbers do not change.
    pub fn without_margin(self) -> Cow<'a, str> {
        let Self { start, end, opening, .. } = self;
        let margin = start.before().rsplit('\n').next().unwrap_or_default();
        let next_line = end.rest().split('\n').nth(1).and_then(|line| line.strip_prefix(margin));
        let is_indent = next_line.is_some_and(|line| line.starts_with(opening));
        let is_margin = margin.trim_matches([' ', '\t', '>']).is_empty() && !margin.is_empty();
        if !is_margin || !(is_indent || margin.contains('>')) {
            return start.text.into();
        }
        let bare = |line| match str::strip_prefix(line, margin) {
            Some(rest) => rest,
            None if line.strip_suffix('\n') == Some(margin.trim_end()) => "\n",
            None => line,
        };
        String::from_iter(start.text.split_inclusive('\n').map(bare)).into()
    }
}
