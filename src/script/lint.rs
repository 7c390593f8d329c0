//! Finds hooks that would silently never run.

use super::events::HOOKS;
use super::stack::{Slot, Stack};
use crate::text::{Problem, Source, did_you_mean};
use std::ffi::c_int;

/// Past this many stray names, a mod is not making typing mistakes.
const MOST_REPORTED: usize = 8;

/// A table's keys that are text, sorted.
pub fn text_keys<'a>(stack: Stack<'a>, table: c_int) -> Vec<&'a str> {
    let text = |key| if let Slot::Text(text) = key { str::from_utf8(text).ok() } else { None };
    let mut keys: Vec<&str> = stack.keys(table).into_iter().filter_map(text).collect();
    keys.sort_unstable();
    keys
}

/// The offsets at which `word` stands alone in a line's code.
fn uses<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).map(|(at, _)| at).filter(move |&at| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        let near = &before[before.floor_char_boundary(at.saturating_sub(200))..];
        let is_comment = near.rsplit('\n').next().is_some_and(|line| line.contains("--"));
        !before.ends_with(is_name) && !after.starts_with(is_name) && !is_comment
    })
}

/// Points a problem at the first use of a word in a script.
pub fn at_word(problem: Problem, source: &Source, word: &str) -> Problem {
    let offset = uses(&source.text, word).next().filter(|_| !word.is_empty());
    let problem = problem.in_file(&source.file);
    match offset {
        Some(offset) => problem.at_offset(&source.text, offset),
        None => problem,
    }
}

/// Errors for what is surely a mistyped hook, and warnings for what may be one.
pub fn stray_hooks(stack: Stack, globals: c_int, source: &Source) -> Vec<Problem> {
    let hooks = || HOOKS.iter().map(|hook| hook.name);
    let is_function = |name| stack.field(globals, name) == Slot::Function;
    let is_unused = |name| uses(&source.text, name).nth(1).is_none();
    let mut problems = Vec::new();
    for hook in hooks() {
        let local = format!("local function {hook}");
        let problem = match stack.field(globals, hook) {
            Slot::Function => continue,
            Slot::Nil if uses(&source.text, &local).next().is_none() || !is_unused(hook) => {
                continue;
            }
            Slot::Nil => Problem::warning(format!("`{hook}` will never run: remove `local`")),
            other => {
                Problem::error(format!("`{hook}` must be a function, not {}", other.describe()))
            }
        };
        problems.push(at_word(problem, source, hook));
    }
    let strays = text_keys(stack, globals).into_iter().filter(|name| {
        let looks_like_one = name.starts_with("on_") || hooks().any(|hook| is_slip(name, hook));
        looks_like_one && !hooks().any(|hook| hook == *name)
    });
    for name in strays.take(MOST_REPORTED).filter(|name| is_function(name) && is_unused(name)) {
        let problem = match hooks().find(|hook| is_slip(name, hook) && !is_function(hook)) {
            Some(hook) => {
                Problem::error(format!("there is no hook `{name}`; did you mean `{hook}`?"))
            }
            None => Problem::warning(format!(
                "`{name}` is not a hook, and nothing calls it; {}",
                did_you_mean(name, hooks())
            )),
        };
        problems.push(at_word(problem, source, name));
    }
    problems
}

/// Whether `name` is `hook` but for its case, one letter, or a short ending.
fn is_slip(name: &str, hook: &str) -> bool {
    if name.len() > hook.len() + 4 {
        return false;
    }
    let bare = |name: &str| name.to_ascii_lowercase().replace('_', "");
    let has_ending =
        name.strip_prefix(hook).is_some_and(|end| !end.contains('_') && end.len() <= 3);
    has_ending || bare(name) == bare(hook) || strsim::osa_distance(name, hook) == 1
}
