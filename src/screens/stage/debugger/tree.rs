//! Flattens the watches and variables of a tick into the rows of a tree.

use crate::runner::{DebugSession, ModTime, WatchSpec};
use crate::script::{Data, Key, Scope, TableData, is_lua_name};
use crate::text::counted;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

/// A row holds no more of a value's text than this. It is more than any screen shows.
pub const PREVIEW_BYTES: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Identifies the row from tick to tick.
    pub id: String,
    pub kind: RowKind,
    pub depth: usize,
    pub name: String,
    pub value: String,
    /// Whether the value differs from that of the tick before.
    pub has_changed: bool,
    /// `None` if it has nothing inside it.
    pub is_open: Option<bool>,
    /// A remark to show when the row is selected, such as the value that it had before.
    pub remark: String,
    /// The watch that would show this row's value, if there is one.
    pub watch: Option<WatchSpec>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowKind {
    /// The name of a mod, or of a function that was running at an error.
    Heading,
    Variable,
    Watch {
        index: usize,
        has_failed: bool,
    },
    /// A line of `print` output, with its tick.
    Printed(u32),
    #[default]
    Note,
}

impl Row {
    pub fn note(text: &str, depth: usize) -> Self {
        Self { name: text.into(), depth, ..Self::default() }
    }

    /// Returns the text between the name and the value.
    pub fn separator(&self) -> &'static str {
        match self.kind {
            RowKind::Variable | RowKind::Watch { has_failed: false, .. } => " = ",
            _ if self.value.is_empty() => "",
            _ => ": ",
        }
    }

    /// Returns all that there is to say about the row, as one text.
    pub fn sentence(&self) -> String {
        let sentence = format!("{}{}{}", self.name, self.separator(), self.value);
        if self.remark.is_empty() { sentence } else { format!("{sentence} ({})", self.remark) }
    }
}

/// Returns the rows for the session's latest tick. Headings start open and tables closed; `toggled`
/// has the ids of those that are the other way.
pub fn rows(session: &DebugSession, watches: &[WatchSpec], toggled: &HashSet<String>) -> Vec<Row> {
    let mut tree = Tree { rows: Vec::new(), toggled };
    let Some(now) = session.now() else { return tree.rows };
    let before = session.before();
    for (index, watch) in watches.iter().enumerate() {
        tree.add_watch(session, index, watch);
    }
    for (index, call) in now.snapshot.calls.iter().enumerate() {
        let heading = Row { id: format!("call {index}"), ..Row::default() };
        tree.add_scope(heading, call, None, None);
    }
    for (index, scope) in now.snapshot.mods.iter().enumerate() {
        let mut heading = Row {
            id: format!("mod {}", scope.name),
            // A watch that is typed while this row is selected looks into this mod.
            watch: Some(WatchSpec { expression: String::new(), in_mod: Some(scope.name.clone()) }),
            ..Row::default()
        };
        if let Some(ModTime { this_tick, mean }) = now.times.get(index) {
            heading.value = format!("{} a tick", short_time(*mean));
            heading.remark = format!("on average; {} in this tick", short_time(*this_tick));
        }
        let earlier = before.and_then(|before| before.snapshot.mods.get(index));
        tree.add_scope(heading, scope, earlier, Some(&scope.name));
    }
    if let Some(shared) = &now.snapshot.shared {
        let row = Row {
            id: "shared".into(),
            kind: RowKind::Variable,
            name: "shared".into(),
            watch: Some(WatchSpec { expression: "shared".into(), in_mod: None }),
            ..Row::default()
        };
        let earlier = before.map(|before| before.snapshot.shared.as_ref().unwrap_or(&Data::Nil));
        tree.add_value(row, shared, earlier);
    }
    if now.snapshot.mods.is_empty() {
        tree.rows.push(Row::note("This game has no mods.", 0));
    }
    tree.rows
}

fn short_time(time: Duration) -> String {
    match time.as_secs_f64() * 1e6 {
        micros @ ..10.0 => format!("{micros:.1} µs"),
        micros @ ..1000.0 => format!("{micros:.0} µs"),
        micros => format!("{:.1} ms", micros / 1000.0),
    }
}

struct Tree<'a> {
    rows: Vec<Row>,
    toggled: &'a HashSet<String>,
}

impl Tree<'_> {
    fn add_watch(&mut self, session: &DebugSession, index: usize, watch: &WatchSpec) {
        let changes = counted(session.changes(index).len() as u64, "change");
        let value = session.watch_value(index);
        let mut row = Row {
            id: watch_id(watch),
            kind: RowKind::Watch { index, has_failed: matches!(value, Some(Err(_))) },
            name: watch.expression.clone(),
            remark: match session.scan_progress() {
                Some(percent) => format!("{changes} in the first {percent}%"),
                None => changes,
            },
            watch: Some(watch.clone()),
            ..Row::default()
        };
        if let Some(name) = &watch.in_mod
            && session.now().is_some_and(|now| now.snapshot.mods.len() > 1)
        {
            row.remark += &format!("; in {name}");
        }
        let earlier = session.before().and_then(|before| before.watches.get(index));
        row.has_changed = earlier.is_some() && earlier != value;
        match value {
            Some(Ok(value)) => self.add_value(row, value, earlier.and_then(|it| it.as_ref().ok())),
            Some(Err(error)) => self.rows.push(Row { value: error.message.clone(), ..row }),
            None => self.rows.push(Row { value: "…".into(), ..row }),
        }
    }

    /// `in_mod` is the mod in which the scope's variables can be watched.
    fn add_scope(&mut self, row: Row, scope: &Scope, before: Option<&Scope>, in_mod: Option<&str>) {
        let is_open = !self.toggled.contains(&row.id);
        let before = before.map(|before| &before.variables);
        let is_empty =
            scope.variables.entries.is_empty() && before.is_none_or(|it| it.entries.is_empty());
        let heading = Row {
            kind: RowKind::Heading,
            name: scope.name.clone(),
            has_changed: !is_open && before.is_some_and(|before| *before != scope.variables),
            is_open: if is_empty { None } else { Some(is_open) },
            ..row
        };
        self.rows.push(heading.clone());
        if !is_open {
            return;
        }
        self.add_entries(&heading, &scope.variables, before, |key| {
            let Key::Text(name) = key else { return (key.to_string(), None) };
            let watch = match in_mod {
                Some(in_mod) if is_lua_name(name) => {
                    Some(WatchSpec { expression: name.to_string(), in_mod: Some(in_mod.into()) })
                }
                _ => None,
            };
            (name.to_string(), watch)
        });
    }

    fn add_value(&mut self, mut row: Row, value: &Data, before: Option<&Data>) {
        row.value = value.preview(PREVIEW_BYTES);
        if let Some(before) = before
            && before != value
        {
            row.has_changed = true;
            let separator = if row.remark.is_empty() { "" } else { "; " };
            row.remark = format!("was {}{separator}{}", before.preview(PREVIEW_BYTES), row.remark);
        }
        let Some(table) = value.table().filter(|table| !table.entries.is_empty()) else {
            return self.rows.push(row);
        };
        let is_open = self.toggled.contains(&row.id);
        row.is_open = Some(is_open);
        self.rows.push(row.clone());
        if !is_open {
            return;
        }
        // What has just become a table is new throughout.
        let empty = TableData::default();
        let before = before.map(|before| before.table().unwrap_or(&empty));
        self.add_entries(&row, table, before, |key| {
            (key.to_string(), row.watch.as_ref().and_then(|watch| field_watch(watch, key)))
        });
    }

    /// Adds a row for each entry of a table, and for each that has just been removed. `describe`
    /// gives a key's name and watch.
    fn add_entries(
        &mut self,
        parent: &Row,
        table: &TableData,
        before: Option<&TableData>,
        describe: impl Fn(&Key) -> (String, Option<WatchSpec>),
    ) {
        let earlier_entries = before.map_or(&[][..], |before| &before.entries);
        let mut unmatched: HashMap<&Key, &Data> =
            earlier_entries.iter().map(|(key, value)| (key, value)).collect();
        let row_for = |key: &Key| {
            let (name, watch) = describe(key);
            let id = format!("{}\n{key}", parent.id);
            let depth = parent.depth + 1;
            Row { id, kind: RowKind::Variable, depth, name, watch, ..Row::default() }
        };
        // If entries were cut off, a key that is missing may still exist.
        let was_whole = before.is_some_and(|before| before.omitted == 0);
        for (key, value) in &table.entries {
            let earlier = unmatched.remove(key).or(was_whole.then_some(&Data::Nil));
            self.add_value(row_for(key), value, earlier);
        }
        match table.omitted_note() {
            Some(note) => self.rows.push(Row::note(&note, parent.depth + 1)),
            None => {
                for (key, earlier) in earlier_entries {
                    if unmatched.contains_key(key) {
                        self.add_value(row_for(key), &Data::Nil, Some(earlier));
                    }
                }
            }
        }
    }
}

pub fn watch_id(watch: &WatchSpec) -> String {
    format!("watch {:?} {}", watch.in_mod, watch.expression)
}

/// Returns the watch for one entry of the table that `table` shows.
fn field_watch(table: &WatchSpec, key: &Key) -> Option<WatchSpec> {
    let is_operand = |c: char| c.is_ascii_alphanumeric() || "_.[]()".contains(c);
    let base = if table.expression.chars().all(is_operand) {
        table.expression.clone()
    } else {
        format!("({})", table.expression)
    };
    let expression = match key {
        Key::Text(name) if is_lua_name(name) => format!("{base}.{name}"),
        Key::Other(shown) if shown.starts_with('<') => return None,
        _ => format!("{base}{key}"),
    };
    Some(WatchSpec { expression, in_mod: table.in_mod.clone() })
}
