//! `moonsnake list`.

use super::output;
use crate::store::{File, Kind, Store};
use crate::text::{Problem, printable};
use serde::Serialize;
use std::borrow::Cow;
use std::process::ExitCode;
use unicode_width::UnicodeWidthStr;

const EXAMPLES: &str = "Examples:
  moonsnake list
  moonsnake list --json";

/// Longer names push their own path along, and not the whole column.
const WIDEST_NAME_COLUMN: usize = 40;

/// List the levels, mods, bots and replays that can be given by name
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print a JSON array of {"kind", "name", "path"}; the path of a built-in file is null
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    kind: &'static str,
    name: &'a str,
    path: Option<Cow<'a, str>>,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let lists = Kind::ALL.map(|kind| (kind, store.list(kind)));
    if args.json {
        let rows = lists.iter().flat_map(|(kind, files)| files.iter().map(|file| row(*kind, file)));
        output::json(&rows.collect::<Vec<_>>());
    } else {
        for (kind, files) in lists.iter().filter(|(_, files)| !files.is_empty()) {
            output::out(section(*kind, files));
        }
        output::out(format_args!("Your folder is {}", store.home().display()));
    }
    Ok(ExitCode::SUCCESS)
}

fn row(kind: Kind, file: &File) -> Row<'_> {
    Row {
        kind: kind.name(),
        name: &file.name,
        path: file.path().map(|path| path.to_string_lossy()),
    }
}

fn section(kind: Kind, files: &[File]) -> String {
    let names: Vec<String> = files.iter().map(|file| printable(&file.name)).collect();
    let column = names.iter().map(|name| name.width()).max().unwrap_or(0).min(WIDEST_NAME_COLUMN);
    let mut text = format!("{}s:\n", kind.name());
    for (name, file) in names.iter().zip(files) {
        let gap = " ".repeat(column.saturating_sub(name.width()));
        let place = match (file.path(), file.group.as_str()) {
            (Some(_), _) => printable(&file.to_string()),
            (None, "") => "built in".into(),
            (None, group) => format!("built in, {group}"),
        };
        text += &format!("  {name}{gap}  {place}\n");
    }
    text
}
