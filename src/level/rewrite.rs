//! Edits a level's text in place, changing only what differs, so that comments and formatting
//! survive. These functions take the text exactly as it is in the file, and
//! [`super::parse_with_errors`] must be able to read it.

use super::Level;
use super::grid::{self, FLOOR, plain};
use super::notation::{Bracket, Member, Place, Splice, quoted, setting_text, spliced};
use crate::text::{Source, decode};

/// Returns the text of a file for `level`, with the comments and layout of `original` if there is
/// one. `original` may describe another level, or be no level at all. `name` is the file's name.
pub fn text_like(original: Option<&str>, level: &Level, name: &str) -> String {
    let parse = |text: &str| super::parse_with_errors(&Source::new(name, "", text)).ok();
    let rewritten = |text: &str| {
        let before = parse(text)?.level;
        let mut text = with_fields(text, &before, level);
        if before.map != level.map {
            let cells = grid::rows(&level.map).concat();
            text = with_map(&text, cells.as_bytes(), level.map.width.into());
        }
        (parse(&text)?.finish().ok()? == *level).then_some(text)
    };
    original.and_then(rewritten).unwrap_or_else(|| level.to_ron())
}

/// Returns `text` with its map replaced by `cells`, which holds [plain] characters row by row.
pub fn with_map(text: &str, cells: &[u8], width: usize) -> String {
    let rows: Vec<&[u8]> = cells.chunks(width).collect();
    let mut added = Vec::new();
    let text = within(text, "map", |map| {
        let old: Vec<String> = map.members.iter().filter_map(|row| row.value.value()).collect();
        let uses = |c| old.iter().any(|row| row.contains(c));
        let floor = if !uses('.') && uses(' ') { ' ' } else { '.' };
        let lengths: Vec<usize> = old.iter().map(|row| row.chars().count()).collect();
        // Rows that were shorter than the map stay short, but the longest must be written in full,
        // since it sets the width.
        let longest = lengths.iter().take(rows.len()).max();
        let mut splices = map.remove(|y, _| y >= rows.len());
        for (y, cells) in rows.iter().enumerate() {
            let Some(was) = old.get(y) else {
                added.push(quoted(&row_text("", cells, floor)));
                continue;
            };
            let used = || cells.iter().rposition(|&it| it != FLOOR).map_or(0, |x| x + 1);
            let length = if lengths.get(y) == longest { width } else { used().max(lengths[y]) };
            let cells = &cells[..length.min(width)];
            if was.as_bytes() != cells {
                splices.extend(new_row(&map.members[y], was, &row_text(was, cells, floor)));
            }
        }
        splices
    });
    appended(text, "map", &added)
}

/// Returns the text of a row of `cells`. It keeps each character of the `old` row that still has
/// the same meaning.
fn row_text(old: &str, cells: &[u8], floor: char) -> String {
    let mut old = old.chars();
    let character = |&cell: &u8| match old.next() {
        Some(c) if plain(c) == cell => c,
        _ if cell == FLOOR => floor,
        _ => cell.into(),
    };
    cells.iter().map(character).collect()
}

fn new_row(member: &Member, old: &str, new: &str) -> Option<Splice> {
    let text = match member.text().split('"').collect::<Vec<_>>()[..] {
        [open, inside, close] if inside == old => [open, new, close].join("\""),
        _ => quoted(new),
    };
    (old != new).then(|| (member.span(), text))
}

/// Returns `text` with every field except the map updated to match `after`. `before` is the level
/// that the text describes now.
pub fn with_fields(text: &str, before: &Level, after: &Level) -> String {
    let mut text = String::from(text);
    for ((name, _, old), (_, _, new)) in before.fields().into_iter().zip(after.fields()) {
        let is_written = || has_field(&text, name);
        text = match name {
            _ if old == new || name == "map" => continue,
            "mods" if is_written() => with_mods(&text, &after.mods),
            "settings" if is_written() => with_settings(&text, before, after),
            _ if new.is_empty() => without(&text, name),
            _ => with_field(&text, name, new),
        };
    }
    text
}

/// Returns `text` with a field of its struct set to `value`, which is RON.
pub fn with_field(text: &str, name: &str, value: String) -> String {
    spliced(text, |start| {
        let fields = Bracket::at(start)?;
        Some(match fields.field(name) {
            Some(field) => vec![(field.span(), value)],
            None => fields.append(&[format!("{name}: {value}")]),
        })
    })
}

pub fn has_field(text: &str, name: &str) -> bool {
    Place::start(&decode(text.as_bytes(), "").0).field(name).is_some()
}

pub fn without(text: &str, name: &str) -> String {
    spliced(text, |start| {
        let level = Bracket::at(start)?;
        let gone = level.field(name)?.span();
        Some(level.remove(|_, member| member.span() == gone))
    })
}

fn with_mods(text: &str, mods: &[String]) -> String {
    let name = |member: &Member| member.value.value::<String>().unwrap_or_default();
    let text = within(text, "mods", |list| list.remove(|_, member| !mods.contains(&name(member))));
    let mut kept = 0;
    let text = within(&text, "mods", |list| {
        kept = list.members.len().min(mods.len());
        let moved = list.members.iter().zip(mods).filter(|(member, new)| name(member) != **new);
        let moved = moved.map(|(member, new)| (member.span(), quoted(new)));
        moved.chain(list.remove(|index, _| index >= mods.len())).collect()
    });
    appended(text, "mods", &Vec::from_iter(mods[kept..].iter().map(|name| quoted(name))))
}

fn with_settings(text: &str, before: &Level, after: &Level) -> String {
    let (old, new) = (&before.settings, &after.settings);
    let key = |member: &Member| member.start.value::<String>().unwrap_or_default();
    // Adding comes first, so that a new entry copies the layout of one that it replaces.
    let added = new.iter().filter(|(key, _)| !old.contains_key(*key));
    let added = added.map(|(key, value)| format!("{}: {}", quoted(key), setting_text(value)));
    let text = appended(text.into(), "settings", &Vec::from_iter(added));
    within(&text, "settings", |map| {
        let changed = map.members.iter().filter_map(|member| {
            let (before, after) = (old.get(&key(member))?, new.get(&key(member))?);
            (before != after).then(|| (member.span(), setting_text(after)))
        });
        changed.chain(map.remove(|_, member| !new.contains_key(&key(member)))).collect()
    })
}

fn appended(text: String, field: &str, added: &[String]) -> String {
    if added.is_empty() { text } else { within(&text, field, |bracket| bracket.append(added)) }
}

/// Applies the edits that `plan` returns for the list or map in a field.
fn within(text: &str, field: &str, plan: impl FnOnce(&Bracket) -> Vec<Splice>) -> String {
    spliced(text, |start| Some(plan(&Bracket::at(start.field(field)?)?)))
}
