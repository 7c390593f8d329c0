//! Finds what the names in a watch's expression mean in a mod.

use crate::script::data::is_lua_name;
use crate::script::host::Host;
use crate::script::loaded_script::Script;
use crate::script::snapshot::{FileLocal, file_locals, is_built_in};
use crate::script::stack::{Heap, Peeked};
use crate::script::tokens::{Token, TokenKind, tokens};

/// The mod whose variables a watch sees.
#[derive(Clone, Copy)]
pub struct WatchedMod<'h> {
    pub heap: Heap<'h>,
    pub host: &'h Host,
    pub index: usize,
}

impl<'h> WatchedMod<'h> {
    #[inline(always)]
    pub fn script(self) -> &'h Script {
        &self.host.scripts[self.index]
    }
}

/// A name that an expression uses as a variable.
pub struct Name {
    pub text: String,
    /// Whether the watch's own library has this name, as it has `math` and `snake`.
    is_in_library: bool,
    /// Whether the watch's state holds the mod's variable of this name from the last evaluation.
    pub hides_library: bool,
    local: Option<FileLocal>,
    /// How many files the mod had loaded when `local` was searched for. Only another file can bring
    /// a new file-level local.
    files_searched: usize,
}

/// Returns the names that an expression may use as variables, each once.
pub fn variable_names(expression: &str) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    let mut is_field = false;
    for Token { text, .. } in tokens(expression) {
        if !is_field && is_lua_name(text) && !names.iter().any(|name| name == text) {
            names.push(text.into());
        }
        is_field = matches!(text, "." | ":");
    }
    names
}

impl Name {
    pub fn new(text: String, is_in_library: bool) -> Self {
        Self { text, is_in_library, hides_library: false, local: None, files_searched: 0 }
    }

    /// Returns the mod's variable of this name, or `None` if the watch's library should supply it.
    #[inline(always)]
    pub fn read<'h>(&mut self, watched: WatchedMod<'h>) -> Option<Peeked<'h>> {
        let value = self.variable(watched);
        let is_table_of_sandbox = |table| is_built_in(watched.heap, watched.script(), table);
        let is_from_library = self.is_in_library
            && (value.is_nil()
                || value.is_function()
                || value.table().is_some_and(is_table_of_sandbox));
        (!is_from_library).then_some(value)
    }

    /// A local of the main file hides a global, and a global hides a local of another file.
    #[inline(always)]
    fn variable<'h>(&mut self, watched: WatchedMod<'h>) -> Peeked<'h> {
        let local = self.read_local(watched);
        if let Some(value) = local
            && self.local.as_ref().is_some_and(|local| local.chunk == 0)
        {
            return value;
        }
        let globals = watched.heap.kept(watched.script().globals).table();
        let global = globals.map_or(Peeked::NIL, |globals| globals.field(self.text.as_bytes()));
        if global.is_nil() { local.unwrap_or(global) } else { global }
    }

    #[inline(always)]
    fn read_local<'h>(&mut self, watched: WatchedMod<'h>) -> Option<Peeked<'h>> {
        if self.files_searched == watched.script().chunks.len()
            && let Some(value) = self.local.as_ref()?.read(watched.heap)
        {
            return Some(value);
        }
        self.search_for_local(watched);
        self.local.as_ref()?.read(watched.heap)
    }

    #[cold]
    fn search_for_local(&mut self, watched: WatchedMod) {
        self.files_searched = watched.script().chunks.len();
        self.local = file_locals(watched.heap, watched.host)
            .into_iter()
            .find(|local| local.script == watched.index && *local.name == *self.text.as_bytes());
    }
}

/// The keys of an expression such as `enemies[2].x`, which only reads a variable and its fields.
/// Most watches are of this form, and they are answered without running Lua.
pub struct Path(Vec<Step>);

enum Step {
    Field(String),
    Item(i64),
}

impl Path {
    pub fn parse(expression: &str) -> Option<Self> {
        let tokens = tokens(expression);
        let (first, mut rest) = tokens.split_first()?;
        let mut steps = Vec::new();
        while !rest.is_empty() {
            match rest {
                [dot, name, after @ ..] if dot.text == "." => {
                    steps.push(Step::Field(name.text.into()));
                    rest = after;
                }
                [open, index, close, after @ ..]
                    if open.text == "[" && index.kind == TokenKind::Number && close.text == "]" =>
                {
                    steps.push(Step::Item(index.text.parse().ok()?));
                    rest = after;
                }
                _ => return None,
            }
        }
        is_lua_name(first.text).then_some(Self(steps))
    }

    /// Returns `None` if something on the way is not a table.
    #[inline(always)]
    pub fn follow<'h>(&self, variable: Peeked<'h>) -> Option<Peeked<'h>> {
        let mut value = variable;
        for step in &self.0 {
            value = match step {
                Step::Field(name) => value.table()?.field(name.as_bytes()),
                Step::Item(index) => value.table()?.item(*index),
            };
        }
        Some(value)
    }
}
