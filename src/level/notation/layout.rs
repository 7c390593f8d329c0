//! Adds and removes the members of a RON struct, list or map, and preserves the comments and
//! formatting around them.

use super::Place;
use crate::text::decode;
use ron::value::RawValue;
use std::ops::Range;

/// A text edit: a byte range in the decoded text, and its replacement.
pub type Splice = (Range<usize>, String);

/// A struct, list or map in RON text, with the position of each member.
pub struct Bracket<'a> {
    inside: Place<'a>,
    pub members: Vec<Member<'a>>,
}

/// One field of a struct, item of a list, or entry of a map.
pub struct Member<'a> {
    /// Where its key begins. A list item has no key, so this is where its value begins.
    pub start: Place<'a>,
    pub value: Place<'a>,
    end: Place<'a>,
    comma: Option<Place<'a>>,
}

impl<'a> Bracket<'a> {
    /// Parses the bracket that opens at `place`, or after a struct name there. The text must be
    /// valid RON.
    pub fn at(place: Place<'a>) -> Option<Self> {
        let member = |(start, value): (Place<'a>, Place<'a>)| {
            let end = value.skip(value.value::<&RawValue>()?.trim().get_ron().len());
            let comma = Some(end.past_blanks()).filter(|it| it.rest().starts_with(','));
            Some(Member { start, value, end, comma })
        };
        let members = place.members().map(member).collect::<Option<_>>()?;
        Some(Self { inside: place.inside()?, members })
    }

    pub fn field(&self, name: &str) -> Option<&Member<'a>> {
        self.members.iter().find(|member| member.start.is_field(name))
    }

    /// Returns the edits that remove each member for which `is_gone` is true. A line that becomes
    /// empty is removed too.
    pub fn remove(&self, is_gone: impl Fn(usize, &Member) -> bool) -> Vec<Splice> {
        let mut cuts = Vec::new();
        let mut last_kept = None;
        for (index, member) in self.members.iter().enumerate() {
            if !is_gone(index, member) {
                last_kept = Some(member);
                continue;
            }
            let Member { start, end, comma, .. } = *member;
            let after = past_spaces(member.after());
            match (member.indent(), comma) {
                (_, Some(comma)) if comma.offset > end.offset => {
                    cuts.extend([start.offset..end.offset, comma.offset..after.offset]);
                }
                (Some(indent), _) if after.rest().starts_with('\n') => {
                    cuts.push(start.offset - indent.len()..after.offset + 1);
                }
                (_, Some(_)) => cuts.push(start.offset..after.offset),
                (_, None) => cuts.push(start.offset..end.offset),
            }
            // If the removed member was last and had no trailing comma, remove the comma of the
            // member that is now last.
            if comma.is_none()
                && let Some(loose) = last_kept.and_then(|kept: &Member| kept.comma)
            {
                cuts.push(loose.offset..past_spaces(loose.skip(1)).offset);
            }
        }
        cuts.into_iter().map(|cut| (cut, String::new())).collect()
    }

    /// Returns the edits that add members at the end. Each gets a line of its own if the last
    /// existing member has one.
    pub fn append(&self, added: &[String]) -> Vec<Splice> {
        let insert = |place: Place, text| (place.offset..place.offset, text);
        let Some(last) = self.members.last() else {
            return vec![insert(self.inside, added.join(", "))];
        };
        let indent = match last.indent() {
            Some(indent) if !added.is_empty() => indent,
            _ => return vec![insert(last.end, added.iter().flat_map(|it| [", ", it]).collect())],
        };
        // Insert after any trailing comment, so that the comment stays with its member.
        let line = last.after().rest().split('\n').next().unwrap_or_default();
        let is_line_over = line.trim().is_empty() || line.trim().starts_with("//");
        let lines = added.iter().flat_map(|member| ["\n", indent, member, ","]).collect();
        let comma = last.comma.is_none().then(|| insert(last.end, ",".into()));
        let place = last.after().skip(if is_line_over { line.len() } else { 0 });
        comma.into_iter().chain([insert(place, lines)]).collect()
    }
}

impl<'a> Member<'a> {
    pub fn span(&self) -> Range<usize> {
        self.value.offset..self.end.offset
    }

    /// Returns the source text of its value.
    pub fn text(&self) -> &'a str {
        &self.value.text[self.span()]
    }

    fn after(&self) -> Place<'a> {
        self.comma.map_or(self.end, |comma| comma.skip(1))
    }

    /// Returns the indentation before this member, or `None` if it is not the first thing on its
    /// line.
    fn indent(&self) -> Option<&'a str> {
        let before = self.start.before();
        let rest = before.trim_end_matches([' ', '\t']);
        rest.ends_with('\n').then(|| &before[rest.len()..])
    }
}

fn past_spaces(place: Place<'_>) -> Place<'_> {
    place.at(place.rest().trim_start_matches([' ', '\t']))
}

/// Applies the edits that `plan` returns. `plan` sees the decoded text, but the edits are made in
/// `verbatim`, so the file keeps its byte-order mark and line endings. New lines get the ending of
/// the file's first line.
pub fn spliced(verbatim: &str, plan: impl FnOnce(Place) -> Option<Vec<Splice>>) -> String {
    let mut splices = plan(Place::start(&decode(verbatim.as_bytes(), "").0)).unwrap_or_default();
    splices.sort_by_key(|(range, _)| range.start);
    let ending = verbatim.find(['\r', '\n']).map_or("", |at| &verbatim[at..]);
    let line_end = ["\r\n", "\r"].into_iter().find(|it| ending.starts_with(it)).unwrap_or("\n");
    let mut rest = verbatim.trim_start_matches('\u{feff}');
    let mut out = String::from(&verbatim[..verbatim.len() - rest.len()]);
    let mut offset = 0;
    // `offset` is a position in the decoded text, where `\r\n` counts as one byte.
    let mut take_up_to = |wanted: usize| {
        let bytes = rest.as_bytes();
        let mut length = 0;
        let taken = rest;
        while offset < wanted {
            length += 1 + usize::from(bytes[length..].starts_with(b"\r\n"));
            offset += 1;
        }
        rest = &taken[length..];
        &taken[..length]
    };
    for (range, text) in splices {
        out += take_up_to(range.start);
        out += &text.replace('\n', line_end);
        take_up_to(range.end);
    }
    out + rest
}
