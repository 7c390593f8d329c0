//! `moonsnake verify`.

use super::{output, parallel};
use crate::replay::Replay;
use crate::runner::{self, Status, Summary, Verification};
use crate::store::{File, Kind, Store};
use crate::text::{Problem, Source, did_you_mean, printable, same_name};
use serde::Serialize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

const EXAMPLES: &str = "Examples:
  moonsnake verify friend.replay
  moonsnake verify replays/ --json --timeout 10
  moonsnake verify tests/ --mod ./my_mod";

/// Simulate replays again, and compare them with what they recorded
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Replays, by name or path, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Play with this mod in place of the replay's own of that name (repeatable)
    #[arg(long = "mod", value_name = "MOD", value_hint = clap::ValueHint::FilePath)]
    mods: Vec<PathBuf>,

    /// Print one line of JSON for each replay
    #[arg(long)]
    json: bool,

    /// Give up on a replay after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("give a number of seconds above 0")
}

/// The name to show for a replay, and its file or the reason that there is none.
type Candidate = (String, Result<File, Problem>);

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    differs_at: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    summary: &'a Summary,
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let store = Store::from_env();
    let mut mods = Vec::new();
    for given in &args.mods {
        let (source, warnings) = store.loader.load_mod(given)?;
        warnings.iter().for_each(output::report);
        mods.push(source);
    }
    let candidates: Vec<Candidate> =
        args.paths.iter().flat_map(|path| find_replays(&store, path)).collect();
    let total = candidates.len();
    let mut failed = 0;
    let verify = |(name, file): Candidate| match file.and_then(|file| file.replay_with_warning()) {
        Ok(read) => {
            let verification = match with_mods(read.value, &mods) {
                Ok(replay) => runner::verify(replay, args.timeout),
                Err(problem) => Verification::refused(problem.in_file(&name)),
            };
            (name, verification, read.problem)
        }
        Err(problem) => (name, Verification::refused(problem), None),
    };
    parallel::in_order(candidates.into_iter(), verify, |(name, verification, warning)| {
        warning.iter().for_each(output::report);
        show(&name, &verification, args.json);
        failed += usize::from(matches!(verification.status, Status::Differs(_) | Status::Error));
        ControlFlow::Continue(())
    });
    if total > 1 && !args.json {
        output::out(format!("{total} replays, {failed} failed"));
    }
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Replaces the replay's mods with those of the same names in `mods`. Of two with one name, the
/// first wins, as in a game.
fn with_mods(mut replay: Replay, mods: &[Source]) -> Result<Replay, Problem> {
    let mut own = replay.header.mods.clone();
    for source in mods.iter().rev() {
        let Some(old) = own.iter_mut().find(|old| same_name(&old.name, &source.name)) else {
            let hint = did_you_mean(&source.name, own.iter().map(|old| old.name.as_str()));
            let message = format!("this replay has no mod `{}` to replace; {hint}", source.name);
            return Err(Problem::error(message));
        };
        // The name keeps its recorded spelling, which the settings and the random numbers depend
        // on.
        *old = Source { name: old.name.clone(), ..source.clone() };
    }
    replay.header.replace_mods(own);
    Ok(replay)
}

fn find_replays(store: &Store, path: &Path) -> Vec<Candidate> {
    let found = if path.is_dir() {
        store.finder.walk(path, &[Kind::Replay])
    } else {
        vec![store.finder.find(Kind::Replay, path)]
    };
    if found.is_empty() {
        output::report(&Problem::warning("this folder holds no replay").in_file(path.display()));
    }
    let name = |file: &Result<File, Problem>| match file {
        Ok(file) => file.to_string(),
        Err(problem) => problem.file.clone().unwrap_or_else(|| path.display().to_string()),
    };
    found.into_iter().map(|file| (name(&file), file)).collect()
}

fn show(file: &str, Verification { status, summary, problem }: &Verification, json: bool) {
    let differs_at = if let Status::Differs(tick) = *status { Some(tick) } else { None };
    if json {
        let error =
            if *status == Status::Error { problem.as_ref().map(Problem::to_string) } else { None };
        output::json(&JsonLine { file, status: status.name(), differs_at, error, summary });
    } else {
        let verdict = match differs_at {
            Some(tick) => format!("differs at tick {tick}; now {summary}"),
            _ if *status == Status::Error => "error; it cannot be played".into(),
            _ => format!("{}; {summary}", status.name()),
        };
        output::out(printable(&format!("{file}: {verdict}")));
    }
    if *status != Status::Ok
        && let Some(problem) = problem
    {
        output::report(problem);
    }
}
