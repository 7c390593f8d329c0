//! `moonsnake list`.

use super::output;
use crate::store::{File, Kind, Store};
use crate::text::{Problem, printable};
use serde::Serialize;
use std::process::ExitCode;
use unicode_width::UnicodeWidthStr;

const EXAMPLES: &str = "Examples:
  moonsnake list
  moonsnake list --json";

/// A longer name pushes its own path to the right, and does not widen the column.
const WIDEST_NAME_COLUMN: usize = 40;

/// List the levels, packs, mods, bots and replays that can be given by name
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print a JSON array of {"kind", "name", "path"}; the path of a built-in file is null
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed {
    kind: &'static str,
    name: String,
    path: Option<String>,
    #[serde(skip)]
    place: String,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let mut sections: Vec<(String, Vec<Listed>)> = Vec::new();
    for kind in Kind::ALL {
        let mut files = store.finder.list(kind);
        if kind == Kind::Level {
            // A built-in pack's levels are listed only under the pack. A folder's levels are listed
            // here too.
            files.retain(|level| !level.is_built_in() || store.finder.pack_of(level).is_none());
        }
        let rows = files.iter().map(|file| row(kind, file.name.clone(), file));
        sections.push((format!("{}s", kind.name()), rows.collect()));
    }
    for (pack, levels) in store.finder.packs() {
        let levels = levels.unwrap_or_else(|problem| {
            output::report(&problem.into_warning());
            Vec::new()
        });
        let rows = levels.iter().map(|level| row(Kind::Level, store.finder.level_id(level), level));
        sections.push((format!("pack {}", printable(&pack.name)), rows.collect()));
    }
    if args.json {
        output::json(&Vec::from_iter(sections.iter().flat_map(|(_, rows)| rows)));
    } else {
        for (heading, rows) in sections.iter().filter(|(_, rows)| !rows.is_empty()) {
            output::out(section(heading, rows));
        }
        output::out(format_args!("Your folder is {}", store.files.home().display()));
    }
    Ok(ExitCode::SUCCESS)
}

fn row(kind: Kind, name: String, file: &File) -> Listed {
    let path = (!file.is_built_in()).then(|| file.reference().to_string_lossy().into_owned());
    let place = match (&path, file.group.as_str()) {
        (Some(_), _) => printable(&file.to_string()),
        (None, "") => "built in".into(),
        (None, group) => format!("built in, {group}"),
    };
    Listed { kind: kind.name(), name, path, place }
}

fn section(heading: &str, rows: &[Listed]) -> String {
    let names: Vec<String> = rows.iter().map(|row| printable(&row.name)).collect();
    let column = names.iter().map(|name| name.width()).max().unwrap_or(0).min(WIDEST_NAME_COLUMN);
    let mut text = format!("{heading}:\n");
    for (name, Listed { place, .. }) in names.iter().zip(rows) {
        let gap = " ".repeat(column.saturating_sub(name.width()));
        text += &format!("  {name}{gap}  {place}\n");
    }
    text
}
