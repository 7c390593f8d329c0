//! Finds mistakes in a mod that would otherwise go unnoticed, or fail only when their line runs.

use super::api::{self, TABLES};
use super::hook::Hook;
use super::host::Host;
use super::loaded_script::{Chunk, Script};
use super::old_rules;
use super::stack::{Stack, Table};
use super::tokens::{Token, TokenKind, at_word, tokens};
use super::value::LuaValue;
use crate::engine::RulesVersion;
use crate::text::{Problem, Source, closest, did_you_mean};

/// A mod with more suspect names than this is probably using them on purpose.
const MAX_REPORTED: usize = 8;

/// Returns the errors and warnings for the mod whose top level has just run.
pub fn lint(stack: &mut Stack, host: &Host) -> Vec<Problem> {
    let script = host.script();
    let everywhere: Vec<Token> =
        script.chunks.iter().flat_map(|it| tokens(&it.source.text)).collect();
    let globals = stack.registry_table(script.globals);
    let mut problems = broken_hooks(stack, globals, script, &everywhere);
    problems.extend(mistyped_hooks(stack, globals, host, &everywhere));
    for Chunk { source, .. } in &script.chunks {
        problems.extend(stack.scope(|stack| misused_functions(stack, globals, script.api, source)));
    }
    problems
}

/// Whether a name occurs at most once, which is where it is defined.
fn is_unused(name: &str, tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| token.mentions(name)).nth(1).is_none()
}

/// Returns the first of a script's files that mentions a name.
fn file_with<'a>(script: &'a Script, name: &str) -> &'a Source {
    let mut sources = script.chunks.iter().map(|chunk| &chunk.source);
    sources.find(|source| source.text.contains(name)).unwrap_or(&script.source)
}

/// Finds hooks that are not functions, or that were declared `local`.
fn broken_hooks(stack: &Stack, globals: Table, script: &Script, tokens: &[Token]) -> Vec<Problem> {
    let problem = |hook: Hook| {
        let name = hook.spec().name;
        let declares =
            |three: &[Token]| three.iter().map(|it| it.text).eq(["local", "function", name]);
        let problem = match stack.get(globals, name).value() {
            LuaValue::Function => return None,
            LuaValue::Nil if !tokens.windows(3).any(declares) || !is_unused(name, tokens) => {
                return None;
            }
            LuaValue::Nil => Problem::warning(format!("`{name}` will never run: remove `local`")),
            other => {
                Problem::error(format!("`{name}` must be a function, not {}", other.describe()))
            }
        };
        Some(at_word(problem, file_with(script, name), name))
    };
    Hook::available_in(script.api).filter_map(problem).collect()
}

/// Returns an error for each function that is surely a mistyped hook, and a warning for each that
/// may be one.
fn mistyped_hooks(
    stack: &mut Stack,
    globals: Table,
    host: &Host,
    tokens: &[Token],
) -> Vec<Problem> {
    let api = host.script().api;
    let hooks = || Hook::available_in(api).map(|hook| hook.spec().name);
    let suspects = stack.text_keys(globals).into_iter().filter(|name| {
        let looks_like_one = name.starts_with("on_") || hooks().any(|hook| is_typo_of(name, hook));
        looks_like_one && !hooks().any(|hook| hook == name)
    });
    let is_function = |name: &str| stack.get(globals, name).value() == LuaValue::Function;
    let problem = |name: String| {
        let is_unused = is_unused(&name, tokens);
        let is_fatal = if old_rules::apply_to(host.rules) {
            old_rules::refuses_mistyped_hook(host, &name, is_unused)
        } else {
            is_unused
        };
        let meant = hooks().find(|hook| is_typo_of(&name, hook) && !is_function(hook));
        let problem = match meant {
            Some(hook) if is_fatal => {
                Problem::error(format!("there is no hook `{name}`; did you mean `{hook}`?"))
            }
            _ if is_unused => Problem::warning(format!(
                "`{name}` is not a hook, and nothing calls it; {}",
                did_you_mean(&name, hooks())
            )),
            _ => return None,
        };
        Some(at_word(problem, file_with(host.script(), &name), &name))
    };
    suspects.take(MAX_REPORTED).filter(|name| is_function(name)).filter_map(problem).collect()
}

/// Returns warnings for code like `snake.lenght` and `snake.score = 5`, even if it never runs.
fn misused_functions(
    stack: &mut Stack,
    globals: Table,
    api: RulesVersion,
    source: &Source,
) -> Vec<Problem> {
    let tokens = &tokens(&source.text);
    let word = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let uses = move |name| {
        (0..tokens.len()).filter(move |&at| word(at) == name && word(at.wrapping_sub(1)) != ".")
    };
    // The mod may have a variable of its own with the name of an API table.
    let may_be_shadowed =
        |name| uses(name).any(|at| matches!(word(at + 1), "=" | "," | ")" | "in"));
    let tables = TABLES.into_iter().filter(move |it| !may_be_shadowed(it[0].table_name()));
    let accesses = tables.flat_map(move |functions| {
        uses(functions[0].table_name())
            .filter(move |at| word(at + 1) == ".")
            .map(move |at| (functions, at))
    });
    let problems = accesses.filter_map(|(functions, at)| {
        let table = word(at);
        let name = word(at + 2);
        let mut known = api::keys(functions, api);
        let is_defined = stack.scope(|stack| {
            stack.get(globals, table).table().map(|table| !stack.get(table, name).is_nil())
        })?;
        let assigns_a_number =
            tokens.get(at + 4).is_some_and(|value| value.kind == TokenKind::Number)
                || word(at + 4) == "-"
                || (word(at + 4), word(at + 6)) == (table, name);
        let message = match (known.clone().any(|known| known == name), word(at + 3) == "=") {
            (true, true) if assigns_a_number => {
                let setter = known.find(|known| known.strip_prefix("set_") == Some(name));
                let hint = setter.map(|setter| format!("; did you mean `{table}.{setter}(...)`?"));
                let effect = format!("and changes nothing in the game{}", hint.unwrap_or_default());
                format!("this replaces the function `{table}.{name}`, {effect}")
            }
            (false, false) if !is_defined => {
                format!("there is no `{table}.{name}`; did you mean `{}`?", closest(name, known)?)
            }
            _ => return None,
        };
        Some(
            Problem::warning(message)
                .in_file(&source.file)
                .at_offset(&source.text, tokens[at].offset),
        )
    });
    problems.take(MAX_REPORTED).collect()
}

/// Whether `name` differs from `hook` only in case and underscores, in one letter, or by a short
/// suffix.
fn is_typo_of(name: &str, hook: &str) -> bool {
    if name.len() > hook.len() + 4 {
        return false;
    }
    let bare = |name: &str| name.to_ascii_lowercase().replace('_', "");
    let has_ending =
        name.strip_prefix(hook).is_some_and(|end| !end.contains('_') && end.len() <= 3);
    has_ending || bare(name) == bare(hook) || strsim::osa_distance(name, hook) == 1
}
