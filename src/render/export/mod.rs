//! Exports a replay as an animated GIF, or one tick of it as a PNG.

mod card;
mod colors;
mod gif_recorder;
mod gif_writer;
#[cfg(test)]
mod tests;

use super::{Effects, Framebuffer, Hud, Image, Rect, Scene, Theme, View, scene};
use crate::frame::Frame;
use crate::platform::Stop;
use crate::replay::{Header, Replay};
use crate::runner;
use crate::text::Problem;
use card::ResultCard;
use gif_recorder::GifRecorder;
use std::cell::Cell;
use std::io::{self, Write};
use std::ops::ControlFlow;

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
    let play =
        |visit: FrameVisitor| runner::frames(replay, stop, visit).map(|tick| differs_at.set(tick));
    let source = FrameSource { header: &replay.header, ticks: replay.log.last_tick(), play: &play };
    source.export(options, writer, progress)?;
    Ok(differs_at.get().map(|tick| {
        Problem::warning(format!("this replay differs from its recording at tick {tick}"))
            .note("the picture shows the game as it plays now")
    }))
}

type FrameVisitor<'a> = &'a mut dyn FnMut(&Frame) -> ControlFlow<()>;

/// A source of a game's frames, which can be played from the start any number of times.
struct FrameSource<'a> {
    header: &'a Header,
    /// The last recorded tick. A replay that was edited may end sooner.
    ticks: u32,
    play: &'a dyn Fn(FrameVisitor) -> Result<(), Problem>,
}

impl FrameSource<'_> {
    fn export(
        &self,
        options: &ExportOptions,
        writer: impl Write,
        mut progress: impl FnMut(f32),
    ) -> Result<(), Problem> {
        /// The fraction of the progress bar that is given to the prescan.
        const PRESCAN_SHARE: f32 = 0.1;
        let title = &self.header.level.name;
        match options.format {
            ExportFormat::Png { tick } => {
                let prescan = Prescan::take(self, tick.unwrap_or(0), tick, &mut progress)?;
                let mut renderer = ExportRenderer::new(title, options, &prescan.last);
                renderer.render(&prescan.last, 1.0, None).to_png(writer).map_err(unwritable)?;
            }
            ExportFormat::Gif { from, to } => {
                let prescan =
                    Prescan::take(self, from, to, |share| progress(share * PRESCAN_SHARE))?;
                let (width, height) = prescan.largest;
                let renderer = ExportRenderer::new(
                    title,
                    options,
                    &Frame { width, height, ..prescan.last.clone() },
                );
                let card = ResultCard::of(self.header, &prescan.last);
                let mut recorder =
                    GifRecorder::start(renderer, &prescan, card, writer).map_err(unwritable)?;
                let to = prescan.last.tick;
                let mut written = Ok(());
                (self.play)(&mut |frame| {
                    if frame.tick >= from {
                        written = recorder.add(frame);
                        let share = (frame.tick - from) as f32 / (to - from + 1) as f32;
                        progress(PRESCAN_SHARE + share * (1.0 - PRESCAN_SHARE));
                    }
                    stop_if(written.is_err() || frame.tick >= to)
                })?;
                written.and_then(|()| recorder.finish(&prescan.last)).map_err(unwritable)?;
            }
        }
        progress(1.0);
        Ok(())
    }
}

/// How many frames are sampled of each kind: evenly spaced ones, and ones that have an event.
const SAMPLES: u32 = 10;

/// The result of a first pass over the game, which checks the requested ticks and samples frames
/// for choosing the size and the colours.
struct Prescan {
    /// The game time at the first exported tick.
    start_ms: u64,
    /// The frames from which the colour table is chosen.
    samples: Vec<Frame>,
    last: Frame,
    /// The greatest width and the greatest height that the board has in the exported ticks.
    largest: (u16, u16),
}

impl Prescan {
    fn take(
        source: &FrameSource,
        from: u32,
        to: Option<u32>,
        mut progress: impl FnMut(f32),
    ) -> Result<Self, Problem> {
        let end = to.unwrap_or(source.ticks).min(source.ticks);
        let spacing = end.saturating_sub(from) / SAMPLES + 1;
        let mut samples = Vec::new();
        let mut eventful = 0;
        let mut last = None;
        let mut largest = (1, 1);
        (source.play)(&mut |frame| {
            progress(frame.tick as f32 / (end + 1) as f32);
            if let Some(since) = frame.tick.checked_sub(from) {
                largest = (frame.width.max(largest.0), frame.height.max(largest.1));
                let is_eventful = eventful < SAMPLES && !frame.events.is_empty();
                eventful += u32::from(is_eventful);
                if is_eventful || since % spacing == 0 {
                    samples.push(frame.clone());
                }
            }
            if frame.tick >= end || frame.ending.is_over() {
                last = Some(frame.clone());
            }
            stop_if(last.is_some())
        })?;

        let last = last.ok_or_else(|| Problem::error("the replay stops before its last tick"))?;
        match [Some(from), to].into_iter().flatten().find(|&tick| tick > last.tick) {
            Some(tick) => Err(Problem::error(format!(
                "tick {tick} is past the end of this replay, whose last tick is {}",
                last.tick
            ))),
            None => Ok(Self { start_ms: samples[0].time_ms, samples, last, largest }),
        }
    }
}

fn stop_if(done: bool) -> ControlFlow<()> {
    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

fn unwritable(error: io::Error) -> Problem {
    Problem::error(format!("cannot write the picture: {error}"))
}

/// Renders all the images of one export, reusing one scene and one framebuffer.
struct ExportRenderer<'a> {
    scene: Scene,
    area: Rect,
    framebuffer: Framebuffer,
    view: View<'a>,
}

impl<'a> ExportRenderer<'a> {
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
            area,
            framebuffer: Framebuffer::default(),
            // Show the whole board, because scrolling would change every pixel of every image.
            view: View { hud, whole_board: true, ..View::new(options.theme) },
        }
    }

    /// Renders `frame` without motion or effects, with `card` on top.
    fn render_last(&mut self, frame: &Frame, card: Option<&ResultCard>) -> &Image {
        self.draw(frame, self.view, card)
    }

    fn render(&mut self, frame: &Frame, glide: f32, effects: Option<&Effects>) -> &Image {
        self.draw(frame, View { glide, effects, ..self.view }, None)
    }

    fn draw(&mut self, frame: &Frame, view: View, card: Option<&ResultCard>) -> &Image {
        self.framebuffer.draw(self.area.w as usize, self.area.h as usize, |canvas| {
            self.scene.draw(canvas, self.area, frame, &view);
            if let Some(card) = card {
                card.draw(canvas, &self.scene, frame, view.theme);
            }
        });
        self.framebuffer.image()
    }
}
