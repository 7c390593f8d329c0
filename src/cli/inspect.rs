//! `moonsnake inspect`.

use super::output;
use crate::platform::{Stop, on_own_thread};
use crate::replay::{Header, Replay};
use crate::runner::{Inspector, MAX_WATCHES, WatchSpec};
use crate::script::{Data, Json, Key, Scope, Snapshot, TableData, WatchValue};
use crate::store::{Kind, Store};
use crate::text::{Problem, did_you_mean, printable, same_name};
use serde::{Serialize, Serializer};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

const EXAMPLES: &str = "Examples:
  moonsnake inspect best.replay --tick 474
  moonsnake inspect best.replay --in combo --watch streak --watch snake.score()
  moonsnake inspect best.replay --json";

/// A table that does not fit in a line of this many bytes gets a line for each entry.
const LINE_WIDTH: usize = 100;

/// Show what a replay's mods hold at a tick, or when an expression changed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The replay, by name or path
    #[arg(value_hint = clap::ValueHint::FilePath)]
    replay: PathBuf,

    /// Stop after this tick [default: the last]
    #[arg(long, value_name = "N")]
    tick: Option<u32>,

    /// Look only in this mod [default for a watch: the last mod]
    #[arg(long = "in", value_name = "MOD")]
    in_mod: Option<String>,

    /// List the ticks at which this Lua expression changed (repeatable)
    #[arg(long = "watch", value_name = "EXPR", allow_hyphen_values = true)]
    watches: Vec<String>,

    /// Print JSON: one object, or a line for each change of a watch
    #[arg(long)]
    json: bool,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    if args.watches.len() > MAX_WATCHES {
        return Err(Problem::error(format!("this is past the limit of {MAX_WATCHES} watches")));
    }
    let file = Store::from_env().finder.find(Kind::Replay, &args.replay)?;
    let read = file.replay_with_warning()?;
    read.problem.iter().for_each(output::report);
    let in_mod = args.in_mod.as_ref().map(|name| find_mod(&read.value.header, name));
    let in_mod = in_mod.transpose().map_err(|problem| problem.in_file(&file))?;
    on_own_thread(|| inspect(&args, read.value, in_mod, &file.to_string()))?
}

/// Returns a mod's name as the replay spells it.
fn find_mod(header: &Header, name: &str) -> Result<String, Problem> {
    let names = header.mods.iter().map(|source| source.name.as_str());
    match names.clone().find(|own| same_name(own, name)) {
        Some(own) => Ok(own.into()),
        None if header.mods.is_empty() => Err(Problem::error("this replay has no mods")),
        None => {
            let hint = did_you_mean(name, names);
            Err(Problem::error(format!("this replay has no mod `{name}`; {hint}")))
        }
    }
}

fn inspect(
    args: &Args,
    Replay { header, log }: Replay,
    in_mod: Option<String>,
    file: &str,
) -> Result<ExitCode, Problem> {
    let spec = |text: &String| WatchSpec { expression: text.clone(), in_mod: in_mod.clone() };
    let watches: Vec<WatchSpec> = args.watches.iter().map(spec).collect();
    let mut inspector = Inspector::start(&header, &watches, &Stop::default());
    if let Some((index, reason)) = inspector.syntax_error() {
        let start: String = args.watches[index].chars().take(LINE_WIDTH).collect();
        return Err(Problem::error(format!("cannot watch `{start}`: {reason}")));
    }
    let until = args.tick.unwrap_or(u32::MAX).min(log.last_tick());
    let log = Arc::new(log);
    if watches.is_empty() {
        while !inspector.advance(&log, until) {}
        if let Some(tick) = args.tick
            && tick > inspector.tick()
            && inspector.could_play()
        {
            let last = inspector.tick();
            let message =
                format!("tick {tick} is past the end of this replay, whose last tick is {last}");
            return Err(Problem::error(message).in_file(file));
        }
        let mut snapshot = inspector.snapshot();
        snapshot.mods.retain(|scope| in_mod.as_ref().is_none_or(|name| *name == scope.name));
        show_variables(inspector.tick(), &snapshot, args.json);
    } else {
        let show = |tick, index: usize, value: &WatchValue| {
            show_change(tick, &args.watches[index], value, args.json);
        };
        while !inspector.scan(&log, until, show) {
            if output::is_closed() {
                return Ok(ExitCode::SUCCESS);
            }
        }
    }

    if let Some(tick) = inspector.differs_at {
        let warning = Problem::warning(format!("this replay differs at tick {tick}"));
        output::report(&warning.in_file(file));
    }
    if let Some(error) = inspector.error() {
        output::report(&error.problem);
    }
    Ok(if inspector.could_play() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    tick: u32,
    watch: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Json<'a, Data>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

fn show_change(tick: u32, watch: &str, value: &WatchValue, json: bool) {
    if json {
        let error = value.as_ref().err().map(|error| error.message.as_str());
        return output::json(&ChangeJson {
            tick,
            watch,
            value: value.as_ref().ok().map(Json),
            error,
        });
    }
    output::out(printable(&match value {
        Ok(value) => format!("tick {tick}: {watch} = {value}"),
        Err(error) => format!("tick {tick}: {watch} failed: {}", error.message),
    }));
}

#[derive(Serialize)]
struct VariablesJson<'a> {
    tick: u32,
    #[serde(serialize_with = "by_name")]
    mods: &'a [Scope],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    calls: Vec<CallJson<'a>>,
}

#[derive(Serialize)]
struct CallJson<'a> {
    call: &'a str,
    locals: Json<'a, TableData>,
}

fn by_name<S: Serializer>(mods: &[Scope], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(mods.iter().map(|scope| (&scope.name, Json(&scope.variables))))
}

fn show_variables(tick: u32, Snapshot { mods, shared, calls }: &Snapshot, json: bool) {
    if json {
        let calls = calls.iter().map(|it| CallJson { call: &it.name, locals: Json(&it.variables) });
        return output::json(&VariablesJson { tick, mods, calls: calls.collect() });
    }
    let mut lines = vec![format!("tick {tick}")];
    if mods.is_empty() {
        lines.push("no mods".into());
    }
    for (heading, scopes) in [("in", calls), ("mod", mods)] {
        for Scope { name, variables } in scopes {
            let note = if variables.entries.is_empty() { " no variables" } else { "" };
            lines.push(format!("{heading} {name}:{note}"));
            for (key, value) in &variables.entries {
                let Key::Text(name) = key else { continue };
                add_lines(&mut lines, "  ", name, value);
            }
            lines.extend(variables.omitted_note().map(|note| format!("  {note}")));
        }
    }
    if let Some(shared) = shared {
        add_lines(&mut lines, "", "shared", shared);
    }
    output::out(Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n"));
}

fn add_lines(lines: &mut Vec<String>, indent: &str, name: &str, value: &Data) {
    let line = format!("{indent}{name} = {value}");
    match value.table() {
        Some(table) if line.len() > LINE_WIDTH => {
            lines.push(format!("{indent}{name} = {{"));
            let inner = format!("{indent}  ");
            for (key, value) in &table.entries {
                add_lines(lines, &inner, &key.to_string(), value);
            }
            lines.extend(table.omitted_note().map(|note| format!("{inner}{note}")));
            lines.push(format!("{indent}}}"));
        }
        _ => lines.push(line),
    }
}
