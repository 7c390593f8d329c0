//! Exports a replay as an animated GIF, or one tick of it as a PNG.

mod card;
mod colors;
mod film;
mod gif_writer;
mod survey;
#[cfg(test)]
mod tests;

use super::{Canvas, Effects, Hud, Rect, Scene, Theme, View, scene};
use crate::frame::Frame;
use crate::platform::Stop;
use crate::replay::{Header, Replay};
use crate::runner;
use crate::text::Problem;
use card::ResultCard;
use film::Film;
use std::cell::Cell;
use std::io::{self, Write};
use std::ops::ControlFlow;
use survey::Survey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// The ticks `from` to `to`, both included; `from` must not be after `to`. Without `to`, the
    /// GIF runs to the end of the replay.
    Gif { from: u32, to: Option<u32> },
    /// A single tick, or the last one if `tick` is `None`.
    Png { tick: Option<u32> },
}

#[derive(Clone, Copy, Debug)]
pub struct ExportOptions {
    pub format: ExportFormat,
    pub theme: &'static Theme,
    /// The width and height in pixels, neither of which may be 0. With `None`, the size is chosen
    /// to suit the board.
    pub size: Option<(u16, u16)>,
}

/// Plays `replay` and writes the GIF or PNG. `progress` is called with the fraction done, from 0 to
/// 1.
///
/// An error in the replay or in the requested ticks is found before anything is written. Returns a
/// warning if the game no longer plays as it was recorded.
pub fn export(
    replay: &Replay,
    options: &ExportOptions,
    stop: &Stop,
    writer: impl Write,
    progress: impl FnMut(f32),
) -> Result<Option<Problem>, Problem> {
    let differs_at = Cell::new(None);
    let play = |visit: Visit| runner::frames(replay, stop, visit).map(|tick| differs_at.set(tick));
    let footage = Footage { header: &replay.header, ticks: replay.log.last_tick(), play: &play };
    footage.export(options, writer, progress)?;
    Ok(differs_at.get().map(|tick| {
        Problem::warning(format!("this replay differs from its recording at tick {tick}"))
            .note("the picture shows the game as it plays now")
    }))
}

type Visit<'a> = &'a mut dyn FnMut(&Frame) -> ControlFlow<()>;

/// A source of a game's frames, which can be played from the start any number of times.
struct Footage<'a> {
    header: &'a Header,
    /// The last recorded tick. A replay that was edited may end sooner.
    ticks: u32,
    play: &'a dyn Fn(Visit) -> Result<(), Problem>,
}

impl Footage<'_> {
    fn export(
        &self,
        options: &ExportOptions,
        writer: impl Write,
        mut progress: impl FnMut(f32),
    ) -> Result<(), Problem> {
        /// The fraction of the progress bar that is given to the prescan.
        const SURVEY: f32 = 0.1;
        let title = &self.header.level.name;
        match options.format {
            ExportFormat::Png { tick } => {
                let survey = Survey::take(self, tick.unwrap_or(0), tick, &mut progress)?;
                let mut studio = Studio::new(title, options, &survey.last);
                studio.shoot(&survey.last, 1.0, None).to_png(writer).map_err(unwritable)?;
            }
            ExportFormat::Gif { from, to } => {
                let survey = Survey::take(self, from, to, |share| progress(share * SURVEY))?;
                let (width, height) = survey.largest;
                let studio =
                    Studio::new(title, options, &Frame { width, height, ..survey.last.clone() });
                let card = ResultCard::of(self.header, &survey.last);
                let mut film = Film::start(studio, &survey, card, writer).map_err(unwritable)?;
                let (to, mut written) = (survey.last.tick, Ok(()));
                (self.play)(&mut |frame| {
                    if frame.tick >= from {
                        written = film.add(frame);
                        let share = (frame.tick - from) as f32 / (to - from + 1) as f32;
                        progress(SURVEY + share * (1.0 - SURVEY));
                    }
                    stop_if(written.is_err() || frame.tick >= to)
                })?;
                written.and_then(|()| film.finish(&survey.last)).map_err(unwritable)?;
            }
        }
        progress(1.0);
        Ok(())
    }
}

fn stop_if(done: bool) -> ControlFlow<()> {
    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn unwritable(error: io::Error) -> Problem {
    Problem::error(format!("cannot write the picture: {error}"))
}

/// Renders all the images of one export, reusing one scene and one canvas.
struct Studio<'a> {
    scene: Scene,
    canvas: Canvas,
    view: View<'a>,
}

impl<'a> Studio<'a> {
    /// Makes a renderer with room for the board and the HUD of `frame`.
    fn new(title: &'a str, options: &ExportOptions, frame: &Frame) -> Self {
        // Choose a cell size that is large enough to read, and keeps the file small enough to
        // share.
        let cell = (800 / frame.width).min(600 / frame.height).clamp(2, 24);
        let area = match options.size {
            Some((width, height)) => Rect::new(0, 0, width.into(), height.into()),
            None => scene::area_for(frame, cell.into(), 520),
        };
        let hud = Some(Hud::titled(title));
        Self {
            scene: Scene::default(),
            canvas: Canvas::new(area.w as usize, area.h as usize),
            // Show the whole board, because scrolling would change every pixel of every image.
            view: View { hud, whole_board: true, ..View::new(options.theme) },
        }
    }

    /// Renders `frame` without motion or effects, with `card` on top.
    fn shoot_last(&mut self, frame: &Frame, card: Option<&ResultCard>) -> &Canvas {
        self.shoot(frame, 1.0, None);
        card.inspect(|card| card.draw(&mut self.canvas, &self.scene, frame, self.view.theme));
        &self.canvas
    }

    fn shoot(&mut self, frame: &Frame, glide: f32, effects: Option<&Effects>) -> &Canvas {
        let area = self.canvas.bounds();
        self.scene.draw(&mut self.canvas, area, frame, &View { glide, effects, ..self.view });
        &self.canvas
    }
}
