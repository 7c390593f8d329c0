//! Finds mistakes that would stay silent, or show only when their line runs.

use super::api::TABLES;
use super::events::HOOKS;
use super::stack::{Slot, Stack};
use crate::text::{Problem, Source, closest, did_you_mean};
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

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The offsets at which `word` stands alone in a line's code.
fn uses<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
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

/// Warnings for `snake.lenght` and `snake.score = 5`, wherever in the source they stand.
pub fn misused_functions(stack: Stack, globals: c_int, source: &Source) -> Vec<Problem> {
    let (text, mut problems) = (&*source.text, Vec::new());
    for functions in TABLES {
        let (table, names) =
            (functions[0].names().0, || functions.iter().map(|function| function.names().1));
        let afters = || uses(text, table).map(|at| (at, &text[at + table.len()..]));
        // The mod may have a variable of its own by that name.
        let may_be_shadowed = afters().any(|(_, after)| {
            after.trim_start().starts_with(['=', ',', ')']) || after.starts_with(" in ")
        });
        if stack.push_field(globals, table) == Slot::Table && !may_be_shadowed {
            for (at, after) in afters().filter(|&(at, _)| !text[..at].ends_with(['.', '"', '\''])) {
                let Some(member) = after.strip_prefix('.') else { continue };
                let (name, rest) =
                    member.split_at(member.find(|c| !is_name(c)).unwrap_or(member.len()));
                let assigned =
                    rest.trim_start().strip_prefix('=').filter(|value| !value.starts_with('='));
                let is_plain = |value: &str| {
                    value.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
                };
                let message = match (names().any(|known| known == name), assigned) {
                    (true, Some(value))
                        if is_plain(value)
                            || value.trim_start().starts_with(&format!("{table}.{name}")) =>
                    {
                        let setter = names().find(|known| known.strip_prefix("set_") == Some(name));
                        let hint =
                            setter.map(|setter| format!("; did you mean `{table}.{setter}(...)`?"));
                        format!(
                            "this replaces the function `{table}.{name}`, and changes nothing in the game{}",
                            hint.unwrap_or_default()
                        )
                    }
                    (false, None) if stack.field(stack.height(), name).is_absent() => {
                        match closest(name, names()) {
                            Some(meant) => {
                                format!("there is no `{table}.{name}`; did you mean `{meant}`?")
                            }
                            None => continue,
                        }
                    }
                    _ => continue,
                };
                problems.push(Problem::warning(message).in_file(&source.file).at_offset(text, at));
                if problems.len() >= MOST_REPORTED {
                    break;
                }
            }
        }
        stack.pop();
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
