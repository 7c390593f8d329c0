//! `moonsnake new`.

use super::output;
use crate::store::{Store, Template, bundled_files};
use crate::text::{Problem, same_name};
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  moonsnake new level maze
  moonsnake new mod gravity
  moonsnake new bot hunter

It prints only the path, so `$EDITOR \"$(moonsnake new mod gravity)\"` opens the new file.";

/// Write a working, commented level, mod or bot in your folder
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to make
    kind: NewKind,

    /// What to call it
    name: String,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum NewKind {
    Level,
    Mod,
    Bot,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let (template, command) = match args.kind {
        NewKind::Level => (Template::Level, "moonsnake play"),
        NewKind::Mod => (Template::Mod, "moonsnake play box --mod"),
        NewKind::Bot => (Template::Bot, "moonsnake play box --bot"),
    };
    let store = Store::from_env();
    let path = store.authoring.create_from_template(template, &args.name)?;
    output::out(path.display());
    if template != Template::Level
        && let Err(problem) = store.authoring.write_lua_definitions(&crate::script::definitions())
    {
        output::report(
            &problem.into_warning().note("editors will not complete the API without it"),
        );
    }

    let name = Path::new(path.file_stem().unwrap_or_default());
    let found = store.finder.find(template.kind(), name)?;
    let is_hidden = found.path() != Some(&path);
    let is_built_in =
        |name| bundled_files(template.kind()).iter().any(|it| same_name(&it.name, name));
    if is_hidden {
        let message = format!("in this folder, the name `{}` means {found}", name.display());
        output::report(&Problem::warning(message));
    } else if is_built_in(&found.name) {
        let message = format!("it takes the place of the built-in `{}`", found.name);
        output::report(&Problem::warning(message));
    }
    let given = output::shell_word(if is_hidden { &path } else { name });
    output::err(format_args!("Try it, and save your changes while it runs:\n  {command} {given}"));
    Ok(ExitCode::SUCCESS)
}
