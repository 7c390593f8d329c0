//! The library's public API. It wraps the internal types, so that those stay free to change.

use crate::render::{Framebuffer, Hud, Scene, Theme, View};
use crate::runner::{self, Session};
use crate::store::Store;
use crate::text::{self, Problem};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// Why a replay cannot be read or played. It displays as one line, `file:line: cause`, that is
/// safe to print to a terminal.
#[derive(Clone, Debug)]
pub struct Error(Problem);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// A recorded game, with its level and mods.
#[derive(Clone, Debug)]
pub struct Replay(crate::replay::Replay);

/// How a replay compares with what it recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Every checkpoint and the result match.
    Ok,
    /// No result was recorded, and all that is there matches.
    Incomplete,
    /// It plays, but the checkpoint of this tick is the first that fails.
    DiffersAt(u32),
}

/// The result of simulating a replay again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the game went as it was recorded.
    pub status: Status,
    /// How many ticks were played.
    pub ticks: u32,
    /// Each player's score at the end.
    pub scores: Vec<i64>,
}

impl Replay {
    /// Reads a replay by path or by name, as the commands do.
    ///
    /// # Errors
    /// If it is missing, too large, malformed, or from a newer release.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        Store::from_env().loader.load_replay(name_or_path.as_ref()).map(Self).map_err(Error)
    }

    /// Reads the contents of a replay's file, or of a page that holds one.
    ///
    /// # Errors
    /// If they are malformed, or from a newer release.
    pub fn parse(contents: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let bytes = contents.into();
        let (text, _) = text::decode_truncated(&bytes, "replay");
        crate::page::read_replay(&text, "replay").map(Self).map_err(Error)
    }

    /// Simulates the game again, with its mods in their sandbox.
    ///
    /// # Errors
    /// If a mod does not load, or passes a limit. One that is stuck in a library call is given up
    /// on after five seconds.
    pub fn verify(&self) -> Result<Verification, Error> {
        let runner::Verification { status, summary, problem } =
            runner::verify(self.0.clone(), None);
        let status = match status {
            runner::Status::Ok => Status::Ok,
            runner::Status::Incomplete => Status::Incomplete,
            runner::Status::Differs(tick) => Status::DiffersAt(tick),
            runner::Status::Error => {
                return Err(Error(
                    problem.unwrap_or_else(|| Problem::error("it cannot be played")),
                ));
            }
        };
        let scores = summary.snakes.iter().take(summary.players).map(|snake| snake.score).collect();
        Ok(Verification { status, ticks: summary.ticks, scores })
    }

    /// Starts loading the game on another thread, and returns at tick 0.
    ///
    /// # Errors
    /// As for [`Playback::seek`].
    pub fn play(&self) -> Result<Playback, Error> {
        let session = Session::watch(self.0.header.clone(), Arc::new(self.0.log.clone()));
        let mut playback =
            Playback { session, scene: Scene::default(), framebuffer: Framebuffer::default() };
        playback.seek(0).map(|_| playback)
    }
}

/// A replay that can be shown at any tick.
pub struct Playback {
    session: Session,
    scene: Scene,
    framebuffer: Framebuffer,
}

impl Playback {
    /// Goes to a tick, or to the last if the game is shorter, and returns the one reached. It
    /// waits if the game has not been simulated that far yet.
    ///
    /// # Errors
    /// If the game cannot be played that far; see [`Replay::verify`].
    pub fn seek(&mut self, tick: u32) -> Result<u32, Error> {
        self.session.wait_for(tick);
        match self.session.playback_error() {
            Some(problem) => Err(Error(problem.clone())),
            None => Ok(self.session.frame().map_or(0, |frame| frame.tick)),
        }
    }

    /// Draws the current tick as the window would, and returns `0xRRGGBB` pixels, row by row. The
    /// top byte has no meaning. `glide` runs from 0 to 1 as the snakes move here from the tick
    /// before. The look may change between releases.
    pub fn draw(&mut self, width: u16, height: u16, glide: f32) -> &[u32] {
        self.framebuffer.draw(width.into(), height.into(), |canvas| {
            if let Some(frame) = self.session.frame() {
                let hud = Some(Hud::titled(&self.session.header().level.name));
                let view = View { glide, hud, ..View::new(&Theme::DARK) };
                self.scene.draw(canvas, canvas.bounds(), frame, &view);
            }
        });
        self.framebuffer.image().pixels()
    }
}
