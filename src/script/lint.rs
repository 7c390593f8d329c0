//! Finds mistakes that would stay silent, or show only when their line runs.

use super::api::{self, TABLES};
use super::hook::Hook;
use super::host::{Chunk, Host, Script};
use super::lua::Lua;
use super::stack::{Stack, Table};
use super::tokens::{Class, Token, at_word, tokens};
use super::version::Api;
use super::{hints, mod_table};
use crate::text::{Problem, Source, closest, did_you_mean};

/// Past this many stray names, a mod is not making typing mistakes.
const MOST_REPORTED: usize = 8;

/// Looks over the mod whose top level has just run.
pub fn lint(stack: &mut Stack, host: &Host) -> Vec<Problem> {
    let script = host.script();
    let everywhere: Vec<Token> =
        script.chunks.iter().flat_map(|it| tokens(&it.source.text)).collect();
    let globals = stack.kept_table(script.globals);
    let mut problems = broken_hooks(stack, globals, script, &everywhere);
    problems.extend(stray_hooks(stack, globals, host, &everywhere));
    for Chunk { source, .. } in &script.chunks {
        problems.extend(stack.scope(|stack| misused_functions(stack, globals, script.api, source)));
    }
    if script.api < host.newest_api {
        problems.extend(ignored_fields(stack, globals, &script.source));
    }
    problems
}

fn is_unused(name: &str, tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| token.mentions(name)).nth(1).is_none()
}

/// The first of a script's files that mentions a name.
fn file_with<'a>(script: &'a Script, name: &str) -> &'a Source {
    let mut sources = script.chunks.iter().map(|chunk| &chunk.source);
    sources.find(|source| source.text.contains(name)).unwrap_or(&script.source)
}

/// Fields of `mod` that mean something only in API 2.
fn ignored_fields(stack: &Stack, globals: Table, source: &Source) -> Option<Problem> {
    let table = stack.get(globals, "mod").table()?;
    let field = mod_table::API_2_FIELDS.iter().find(|field| !stack.get(table, **field).is_nil())?;
    let warning = Problem::warning(format!("`mod.{field}` is ignored")).note(hints::OPT_IN);
    Some(at_word(warning, source, field))
}

fn broken_hooks(stack: &Stack, globals: Table, script: &Script, tokens: &[Token]) -> Vec<Problem> {
    let problem = |hook: Hook| {
        let name = hook.spec().name;
        let declares =
            |three: &[Token]| three.iter().map(|it| it.text).eq(["local", "function", name]);
        let problem = match stack.get(globals, name).value() {
            Lua::Function => return None,
            Lua::Nil if !tokens.windows(3).any(declares) || !is_unused(name, tokens) => {
                return None;
            }
            Lua::Nil => Problem::warning(format!("`{name}` will never run: remove `local`")),
            other => {
                Problem::error(format!("`{name}` must be a function, not {}", other.describe()))
            }
        };
        Some(at_word(problem, file_with(script, name), name))
    };
    Hook::of_api(script.api).filter_map(problem).collect()
}

/// Errors for what is surely a mistyped hook, and warnings for what may be one.
fn stray_hooks(stack: &mut Stack, globals: Table, host: &Host, tokens: &[Token]) -> Vec<Problem> {
    let Script { source, api, .. } = host.script();
    let hooks = || Hook::of_api(*api).map(|hook| hook.spec().name);
    let strays = stack.text_keys(globals).into_iter().filter(|name| {
        let looks_like_one = name.starts_with("on_") || hooks().any(|hook| is_slip(name, hook));
        looks_like_one && !hooks().any(|hook| hook == name)
    });
    let is_function = |name: &str| stack.get(globals, name).value() == Lua::Function;
    let problem = |name: String| {
        let is_unused = is_unused(&name, tokens);
        // Rules 1 refuse just what release 1 did. Later rules also spare a name that is in use.
        let is_fatal =
            stands_once(&source.text, &name) && (is_unused || host.newest_api == Api::V1);
        let meant = hooks().find(|hook| is_slip(&name, hook) && !is_function(hook));
        let problem = match meant.filter(|_| is_fatal) {
            Some(hook) => {
                Problem::error(format!("there is no hook `{name}`; did you mean `{hook}`?"))
            }
            None if is_unused => Problem::warning(format!(
                "`{name}` is not a hook, and nothing calls it; {}",
                did_you_mean(&name, hooks())
            )),
            None => return None,
        };
        let is_newer = Hook::ALL.iter().any(|hook| hook.spec().name == name);
        let problem = if is_newer { problem.note(hints::OPT_IN) } else { problem };
        Some(at_word(problem, file_with(host.script(), &name), &name))
    };
    strays.take(MOST_REPORTED).filter(|name| is_function(name)).filter_map(problem).collect()
}

/// Whether a word stands at most once outside what looks like a comment. It is release 1's test,
/// and replays depend on its every detail.
fn stands_once(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let counts = |&(at, _): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + word.len()..]);
        let near = &before[before.floor_char_boundary(at.saturating_sub(200))..];
        let follows_dashes = near.rsplit('\n').next().is_some_and(|line| line.contains("--"));
        !before.ends_with(is_letter) && !after.starts_with(is_letter) && !follows_dashes
    };
    text.match_indices(word).filter(counts).nth(1).is_none()
}

/// Warnings for `snake.lenght` and `snake.score = 5`, wherever in the source they stand.
fn misused_functions(stack: &mut Stack, globals: Table, api: Api, source: &Source) -> Vec<Problem> {
    let tokens = &tokens(&source.text);
    let word = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let uses = move |name| {
        (0..tokens.len()).filter(move |&at| word(at) == name && word(at.wrapping_sub(1)) != ".")
    };
    // The mod may have a variable of its own by a table's name.
    let may_be_shadowed =
        |name| uses(name).any(|at| matches!(word(at + 1), "=" | "," | ")" | "in"));
    let tables = TABLES.into_iter().filter(move |it| !may_be_shadowed(it[0].names().0));
    let accesses = tables.flat_map(move |functions| {
        uses(functions[0].names().0)
            .filter(move |at| word(at + 1) == ".")
            .map(move |at| (functions, at))
    });
    let problems = accesses.filter_map(|(functions, at)| {
        let (table, name, mut known) = (word(at), word(at + 2), api::names(functions, api));
        let holds_it = stack.scope(|stack| {
            stack.get(globals, table).table().map(|table| !stack.get(table, name).is_nil())
        })?;
        let is_plain = tokens.get(at + 4).is_some_and(|value| value.class == Class::Number)
            || word(at + 4) == "-"
            || (word(at + 4), word(at + 6)) == (table, name);
        let message = match (known.clone().any(|known| known == name), word(at + 3) == "=") {
            (true, true) if is_plain => {
                let setter = known.find(|known| known.strip_prefix("set_") == Some(name));
                let hint = setter.map(|setter| format!("; did you mean `{table}.{setter}(...)`?"));
                let effect = format!("and changes nothing in the game{}", hint.unwrap_or_default());
                format!("this replaces the function `{table}.{name}`, {effect}")
            }
            (false, false) if !holds_it && functions.iter().any(|it| it.names().1 == name) => {
                format!("there is no `{table}.{name}` yet; {}", hints::OPT_IN)
            }
            (false, false) if !holds_it => {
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
    problems.take(MOST_REPORTED).collect()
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
