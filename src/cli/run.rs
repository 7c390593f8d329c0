//! `moonsnake run`.

use super::game_options::GameOptions;
use super::output;
use crate::engine::{Cell, Dir, Input, Limit, Tile, limits};
use crate::frame::Frame;
use crate::replay::{Entry, Log, Replay};
use crate::runner::{self, Plan};
use crate::script::FaultKind;
use crate::store::{RecordError, Recorder, Store};
use crate::text::Problem;
use clap::error::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

const DEFAULT_TICKS: usize = 1_000_000;

const EXAMPLES: &str = "Examples:
  moonsnake run box --moves ..D..L
  moonsnake run box --mod speed_up --ticks 100 --json
  moonsnake run box --bot greedy --record bot.replay";

/// Run a game with no window, at full speed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The level's name or path
    level: PathBuf,

    /// One character a tick: U D L R turn, A is the action key, . is nothing; again for player 2
    #[arg(long, value_name = "M", value_parser = moves)]
    moves: Vec<Moves>,

    /// Stop after this many ticks [default: the length of the moves, or 1000000]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameOptions,
}

#[derive(Clone, Debug)]
struct Moves(Vec<Option<Input>>);

fn moves(text: &str) -> Result<Moves, String> {
    let input = |letter: char| match letter.to_ascii_uppercase() {
        'U' => Ok(Some(Input::Turn(Dir::Up))),
        'D' => Ok(Some(Input::Turn(Dir::Down))),
        'L' => Ok(Some(Input::Turn(Dir::Left))),
        'R' => Ok(Some(Input::Turn(Dir::Right))),
        'A' => Ok(Some(Input::Action)),
        '.' => Ok(None),
        _ => Err(format!("`{letter}` is not a move; use U, D, L, R, A or .")),
    };
    text.chars().map(input).collect::<Result<_, _>>().map(Moves)
}

pub fn execute(args: Args) -> Result<ExitCode, Problem> {
    if args.moves.len() > args.game.players.into() {
        let message = "each --moves is one player's; for a second, add --players 2\n";
        return Ok(output::usage(&clap::Error::raw(ErrorKind::TooManyValues, message)));
    }
    let bots_moves =
        args.moves.get(usize::from(args.game.players) - 1).filter(|_| args.game.bot.is_some());
    if bots_moves.is_some_and(|moves| moves.0.iter().any(Option::is_some)) {
        output::report(&Problem::warning(
            "the bot steers the last player, whose --moves are ignored",
        ));
    }
    let longest = args.moves.iter().map(|moves| moves.0.len()).max();
    let ticks = args.ticks.unwrap_or(longest.unwrap_or(DEFAULT_TICKS) as u64);
    if ticks > limits::TICKS.into() {
        return Err(Problem::error(format!("{ticks} ticks is {}", Limit::Ticks.describe())));
    }
    let game = Store::from_env().load_game(&args.game.request(&args.level, 0)).game?;
    let start = Replay { header: game.header, log: Log::default() };
    let recorder = args.game.record.map(|path| Recorder::named(&path, &start)).transpose()?;

    // A full disk does not stop the game; a replay at its size limit does.
    let mut unsaved = None;
    let mut record = recorder.map(|mut recorder| {
        let unsaved = &mut unsaved;
        move |entries: &[Entry]| match recorder.append(entries) {
            Err(RecordError::TooLarge) => Err(RecordError::TooLarge.into()),
            appended => {
                *unsaved = appended.err().map(Problem::from);
                Ok(())
            }
        }
    });
    let moves = args.moves.into_iter().map(|moves| moves.0).collect();
    let plan = Plan {
        header: start.header,
        bot: game.bots.into_iter().flatten().last(),
        moves,
        ticks: ticks as u32,
    };
    let finished =
        runner::run(plan, Arc::new(output::tell), record.as_mut().map(|record| record as _));
    drop(record);

    let never_began = |kind| kind == FaultKind::Setup && finished.summary.ticks == 0;
    if !finished.fault.as_ref().is_some_and(|fault| never_began(fault.kind)) {
        if args.json {
            output::json(&finished.summary);
        } else {
            finished.frame.iter().for_each(|frame| output::out(board(frame)));
            output::out(&finished.summary);
        }
    }
    let problems: Vec<Problem> =
        finished.fault.map(|fault| fault.problem).into_iter().chain(unsaved).collect();
    problems.iter().for_each(output::report);
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The board in a level's own characters, with `o` for a body and `X` for a dead head.
fn board(frame: &Frame) -> String {
    let tile = |tile: &Tile| match *tile {
        Tile::Floor => '.',
        Tile::Wall => '#',
        Tile::Portal(digit) => char::from(b'0' + digit),
    };
    let mut cells: Vec<char> = frame.tiles.iter().map(tile).collect();
    let width = usize::from(frame.width);
    let mut put =
        |cell: Cell, mark| cells[usize::from(cell.y) * width + usize::from(cell.x)] = mark;
    frame.items.values().for_each(|item| put(item.cell, if item.is_food { '*' } else { '?' }));
    for snake in frame.snakes.iter().rev() {
        snake.body.iter().for_each(|&cell| put(cell, 'o'));
        let head = ['^', 'v', '<', '>'][snake.motion.dir as usize];
        put(snake.body[0], if snake.state.alive { head } else { 'X' });
    }
    cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
}
