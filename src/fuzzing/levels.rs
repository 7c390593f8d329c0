//! Fuzzes levels, `pack.ron` and the levels of other games.

use super::{FULL_LEVEL, ok_or_show, show, source};
use crate::engine::Map;
use crate::level::{self, Level, PackInfo, grid, rewrite};
use crate::text::{self, Problem, Source};
use std::hash::{DefaultHasher, Hasher};

/// Reads and checks a level, reads back what is written for it, and edits it.
pub fn level(bytes: &[u8]) {
    let source = source(bytes, "a.ron");
    pack_info(&source.text);
    let Some(draft) = ok_or_show(level::parse_with_errors(&source)) else { return };
    level::lint(&draft.level, &source).iter().chain(&draft.errors).for_each(show);
    for name in draft.level.mods.iter().chain(draft.level.settings.keys()) {
        show(&level::locate(&source, name, Problem::error(name)));
    }
    let is_editable = !draft.level.map.tiles.is_empty() && text::decode(bytes, "").1.is_none();
    if is_editable && let Ok(verbatim) = str::from_utf8(bytes) {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        edit_map(verbatim, hasher.finish());
        edit_fields(verbatim, hasher.finish());
    }
    draft.finish().into_iter().for_each(assert_reads_back);
}

/// Reads the text as a `pack.ron`, and changes fields in it as the editor does.
fn pack_info(text: &str) {
    let Some(read) = ok_or_show(PackInfo::parse(text)) else { return };
    assert_eq!(PackInfo::parse(&read.to_ron()).as_ref(), Ok(&read));
    let changed = PackInfo {
        title: "A \"title\"".into(),
        author: String::new(),
        unlock_in_order: !read.unlock_in_order,
        ..read.clone()
    };
    assert_eq!(PackInfo::parse(&read.rewritten(text, &changed)), Ok(changed), "{text}");
}

/// Paints a cell and resizes the map, as the bits of `random` choose. The text must then hold those
/// cells, and every other field unchanged.
fn edit_map(verbatim: &str, random: u64) {
    let read = |text: &str| {
        let source = source(text.as_bytes(), "a.ron");
        let Level { map, .. } = level::parse_with_errors(&source).expect(text).level;
        let rows = level::rows(&source).into_iter().map(|row| {
            let cells = row.chars().map(grid::plain).chain(std::iter::repeat(grid::FLOOR));
            Vec::from_iter(cells.take(map.width.into()))
        });
        (Vec::from_iter(rows), fields_of(text))
    };
    let (mut rows, fields) = read(verbatim);
    assert_eq!(rewrite::with_map(verbatim, &rows.concat(), rows[0].len()), verbatim);
    let [wider, taller, x, y, ink, ..] = random.to_le_bytes().map(usize::from);
    let changed = |side: usize, by: usize| (side + by % 5).saturating_sub(2).clamp(1, 512);
    let width = changed(rows[0].len(), wider);
    let height = changed(rows.len(), taller);
    rows.resize(height, Vec::new());
    rows.iter_mut().for_each(|row| row.resize(width, grid::FLOOR));
    rows[y % height][x % width] = b".#*>1k"[ink % 6];
    let edited = rewrite::with_map(verbatim, &rows.concat(), width);
    assert_eq!(read(&edited), (rows, fields), "{edited}");
}

/// Sets the fields that the bits of `random` choose to those of a full level, or of a minimal one.
/// The text must then read back with those values.
fn edit_fields(verbatim: &str, random: u64) {
    let mut picks = (0..64).rev().map(|bit| random >> bit & 1 == 1);
    let mut picks = || picks.next() == Some(true);
    let before = fields_of(verbatim);
    let mut after = before.clone();
    let other = fields_of(if picks() { FULL_LEVEL } else { r#"(map: [">"])"# });
    if picks() {
        after.name = other.name;
        after.author = other.author;
        after.description = other.description;
    }
    if picks() {
        after.rules = other.rules;
        after.goal_text = other.goal_text;
        after.turn_based = other.turn_based;
        after.trial = other.trial;
    }
    after.mods.retain(|_| picks());
    after.mods.splice(..0, other.mods.into_iter().filter(|_| picks()));
    after.settings.retain(|_, _| picks());
    after.settings.extend(other.settings.into_iter().filter(|_| picks()));
    let edited = rewrite::with_fields(verbatim, &before, &after);
    let mut read = fields_of(&edited);
    // A trial that had an error stays in the text, and may be valid with the new goal.
    if before.trial.is_none() && after.trial.is_none() {
        read.trial = None;
    }
    after.mods.truncate(crate::engine::limits::MODS);
    assert_eq!(read, after, "{edited}");
}

fn fields_of(text: &str) -> Level {
    let draft = level::parse_with_errors(&source(text.as_bytes(), "a.ron")).expect(text);
    Level { map: Map::default(), ..draft.level }
}

/// Imports a file under each known extension, and reads back what is written for it.
pub fn import(bytes: &[u8]) {
    for file in ["a.gnl", "a.nsnake"] {
        let Some(imported) = ok_or_show(level::import(&source(bytes, file))) else { continue };
        imported.warnings.iter().for_each(show);
        assert_reads_back(imported.level);
    }
}

fn assert_reads_back(read: Level) {
    assert_eq!(level::parse(&Source::new("a", "a.ron", &read.to_ron())), Ok(read));
}
