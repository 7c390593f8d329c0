//! `moonsnake run`.

mod moves;
mod series;

use super::game_options::GameOptions;
use super::output;
use crate::engine::{Cell, LimitError, limits};
use crate::frame::Frame;
use crate::level::grid;
use crate::replay::{Log, Press, Replay};
use crate::runner::{self, Game, Report, RunResult};
use crate::script::GameErrorKind;
use crate::store::{LoadRequest, RecordError, Recorder, Store};
use crate::text::Problem;
use clap::error::ErrorKind;
pub use moves::Moves;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

const DEFAULT_TICKS: u32 = 1_000_000;

const EXAMPLES: &str = "Examples:
  moonsnake run box --moves ..D..L
  moonsnake run box --mod speed_up --ticks 100 --json
  moonsnake run box --bot greedy --record bot.replay
  moonsnake run --daily 2026-03-14 --bot greedy
  moonsnake run duel --bot greedy --bot greedy --games 100";

/// Run a game with no window, at full speed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A character a tick: U, D, L or R turns, A is the action key and . is nothing. [U fire 2] is
    /// a turn, an action and an answer in one tick. Repeat the flag for each further player
    #[arg(long, value_name = "M", value_parser = Moves::parse)]
    moves: Vec<Moves>,

    /// Stop after this many ticks [default: the length of the moves, or 1000000]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,

    /// Play this many games at once, from --seed upwards, and sum them up by seat
    #[arg(long, value_name = "N", conflicts_with_all = ["record", "trial", "daily"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,

    /// Print each game's result as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
}

impl Args {
    fn request(&self) -> Result<LoadRequest, clap::Error> {
        let request = self.game.request(0)?;
        let given = self.moves.len();
        if given > request.players.into() {
            let message =
                format!("each --moves is one player's; for {given}, add --players {given}");
            return Err(clap::Error::raw(ErrorKind::TooManyValues, message));
        }
        if self.moves.iter().skip(1).any(Moves::has_answer) {
            let message = "only player 1 answers questions, so answers go in the first --moves";
            return Err(clap::Error::raw(ErrorKind::InvalidValue, message));
        }
        Ok(request)
    }

    fn inputs(&self, game: &Game) -> Log {
        let mut presses = Vec::new();
        for ((player, moves), bot) in (1..).zip(&self.moves).zip(&game.bots) {
            if bot.is_none() {
                let press = |&(tick, input)| Press { tick, player, input };
                presses.extend(moves.inputs.iter().map(press));
            } else if !moves.inputs.is_empty() {
                let warning = format!("a bot steers player {player}, whose --moves are ignored");
                output::report(&Problem::warning(warning));
            }
        }
        presses.sort_by_key(|press| press.tick);
        Log::of_presses(presses)
    }
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    let request = match args.request() {
        Ok(request) => request,
        Err(usage) => return Ok(output::usage(&usage)),
    };
    let longest = args.moves.iter().map(|moves| moves.ticks).max();
    let ticks = args.ticks.unwrap_or(longest.unwrap_or(DEFAULT_TICKS).into());
    if ticks > limits::TICKS.into() {
        return Err(Problem::error(format!("{ticks} ticks is {}", LimitError::Ticks.describe())));
    }
    let mut game = Store::from_env().loader.load_game(&request).game?;
    if args.game.record.is_some() {
        runner::remove_unused_assets(&mut game.header);
    }
    let inputs = (Arc::new(args.inputs(&game)), ticks as u32);
    if let Some(count) = args.games {
        return Ok(series::play(&game, inputs, count, args.json));
    }
    let (finished, unsaved) = play(&game, inputs, args.game.record.as_deref())?;
    if has_begun(&finished) && args.json {
        output::json(&finished.summary);
    } else if has_begun(&finished) {
        finished.frame.iter().for_each(|frame| output::out(board(frame)));
        output::out(&finished.summary);
    }
    let problems: Vec<Problem> =
        finished.error.map(|error| error.problem).into_iter().chain(unsaved).collect();
    problems.iter().for_each(output::report);
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Plays one game, and records it if asked. It also returns any error from writing the recording,
/// which does not stop the game.
fn play(
    game: &Game,
    inputs: (Arc<Log>, u32),
    record: Option<&Path>,
) -> Result<(RunResult, Option<Problem>), Problem> {
    let start = Replay { header: game.header.clone(), log: Log::default() };
    let mut recorder = None;
    let mut unsaved = None;
    let take = |report: Report| {
        report.messages.into_iter().for_each(|(_, message)| output::show_message(message));
        // The file is replaced only once the game is known to begin.
        if report.failed_to_start {
            return Ok(());
        }
        let Some(path) = record else { return Ok(()) };
        let opened =
            recorder.get_or_insert_with(|| Recorder::named(&Store::from_env().files, path, &start));
        match opened.as_mut().map_err(|error| error.clone())?.append(&report.entries) {
            Err(RecordError::TooLarge) => return Err(RecordError::TooLarge.into()),
            appended => unsaved = appended.err().map(Problem::from),
        }
        Ok(())
    };
    let finished = run(game, inputs, record.is_some(), take);
    if let Some(mut recorder) = recorder.transpose()?
        && let Some(reason) = finished.error.as_ref().and_then(|error| error.stop_reason())
    {
        unsaved = recorder.append_stop_reason(&reason).err().map(Problem::from).or(unsaved);
    }
    Ok((finished, unsaved))
}

/// Like [`runner::run`], with two checks of the moves. An action that no mod declares stops the
/// game before it begins, and an answer that fits no question gets a warning.
fn run(
    game: &Game,
    inputs: (Arc<Log>, u32),
    is_recorded: bool,
    mut take: impl FnMut(Report) -> Result<(), Problem> + Send,
) -> RunResult {
    let log = Arc::clone(&inputs.0);
    let mut is_refused = false;
    let presses = Vec::from_iter(log.presses.iter());
    let mut answers = moves::answers(&presses);
    let wants_entries = is_recorded || !answers.is_empty();
    let mut finished = runner::run(game, inputs, wants_entries, |mut report: Report| {
        moves::warn_of_dropped(&mut answers, &mut report);
        let checked = report.controls.as_ref().map_or(Ok(()), |it| moves::check(&presses, it));
        is_refused = checked.is_err();
        report.failed_to_start |= is_refused;
        take(report).and(checked)
    });
    if is_refused && let Some(error) = &mut finished.error {
        error.kind = GameErrorKind::Setup;
    }
    finished
}

/// Whether there is a result to print. A wrong setting or a broken bot leaves none.
fn has_begun(RunResult { summary, error, .. }: &RunResult) -> bool {
    summary.ticks > 0 || error.as_ref().is_none_or(|error| error.kind != GameErrorKind::Setup)
}

/// Draws the board in a level's own characters, with `o` for a body and `X` for a dead head.
fn board(frame: &Frame) -> String {
    let mut cells: Vec<char> = frame.tiles.iter().copied().map(grid::tile_character).collect();
    let width = usize::from(frame.width);
    let mut put = |cell: Cell, mark| cells[grid::index(width, cell)] = mark;
    frame.items.values().for_each(|item| put(item.cell, if item.is_food { '*' } else { '?' }));
    for snake in frame.snakes.iter().rev() {
        snake.body.iter().for_each(|&cell| put(cell, 'o'));
        let head = grid::arrow(snake.motion.dir);
        put(snake.body[0], if snake.state.alive { head } else { 'X' });
    }
    cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
}
