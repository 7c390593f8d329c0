//! Chooses which moments of a game a GIF shows, so as to stay within a size budget. If the budget
//! allows, it renders several interpolated images for each tick. Otherwise it renders one for each
//! tick, or even skips ticks.

use super::card::ResultCard;
use super::colors::{ColorTable, Histogram};
use super::gif_writer::GifWriter;
use super::{ExportRenderer, Prescan};

use crate::frame::Frame;
use crate::render::{Effects, Rgba};
use std::io::{self, Write};

/// How long the last image stays on screen before the GIF loops.
pub const HOLD_MS: u64 = 1500;
/// How much longer the last image stays if it has a result card to read.
pub const CARD_MS: u64 = 1500;
/// The size budget for each minute of play, and for any shorter GIF. It leaves room under 2 MB for
/// a large last image.
const BYTES_PER_MINUTE: f64 = 1_750_000.0;
const MAX_BYTES: f64 = 100_000_000.0;
/// The minimum time between two images.
const MIN_PERIOD_MS: f64 = 30.0;
const MAX_IMAGES_PER_TICK: u64 = 30;
/// Roughly how many texels are sampled from the sprites when the colour table is chosen.
const SPRITE_TEXELS: usize = 1 << 16;

/// Renders a game's frames into a GIF.
pub struct GifRecorder<'a, W: Write> {
    renderer: ExportRenderer<'a>,
    gif: GifWriter<W>,
    effects: Effects,
    card: Option<ResultCard>,
    /// The size that the file should stay under, in bytes.
    budget: f64,
    /// A moving average of the size of recent images, in bytes.
    cost: f64,
    /// The game time at which the GIF starts. The times below are relative to it.
    start_ms: u64,
    end_ms: u64,
    /// The time up to which the effects have been advanced.
    now_ms: u64,
    /// The time of the latest image, or `None` before the first.
    last_image_ms: Option<u64>,
}

impl<'a, W: Write> GifRecorder<'a, W> {
    pub(super) fn start(
        mut renderer: ExportRenderer<'a>,
        prescan: &Prescan,
        card: Option<ResultCard>,
        writer: W,
    ) -> io::Result<Self> {
        let mut histogram = Histogram::default();
        histogram.add(renderer.render_last(&prescan.last, card.as_ref()).pixels());
        renderer.view.banded_light = true;
        for frame in &prescan.samples {
            let mut effects = Effects::default();
            effects.start(frame);
            effects.advance(250.0);
            histogram.add(renderer.render(frame, 1.0, Some(&effects)).pixels());
        }
        // Add the sprites' colours too, since a sprite may not appear in any sampled frame.
        let texels = prescan.last.sprites.sheets.iter().flat_map(|sheet| &sheet.pixels);
        let solid =
            texels.filter(|texel| texel[3] == 255).map(|&texel| Rgba::from_bytes(texel).pixel());
        histogram.add(&Vec::from_iter(solid.clone().step_by(solid.count() / SPRITE_TEXELS + 1)));
        let gif = GifWriter::new(writer, renderer.area, ColorTable::choose(&histogram))?;
        let start_ms = prescan.start_ms;
        let play_ms = prescan.last.time_ms - prescan.start_ms;
        let budget =
            (BYTES_PER_MINUTE * play_ms as f64 / 60_000.0).clamp(BYTES_PER_MINUTE, MAX_BYTES);
        let effects = Effects::default();
        let end_ms = play_ms + HOLD_MS;
        Ok(Self {
            renderer,
            gif,
            effects,
            card,
            budget,
            cost: 0.0,
            start_ms,
            end_ms,
            now_ms: 0,
            last_image_ms: None,
        })
    }

    /// Adds the images for one tick. Call it with each frame in order.
    pub fn add(&mut self, frame: &Frame) -> io::Result<()> {
        if self.last_image_ms.is_none() {
            return self.render(frame, 1.0);
        }
        if self.period() > MIN_PERIOD_MS {
            self.gif.economize();
        }
        let began = self.now_ms;
        let took = frame.time_ms - self.start_ms - self.now_ms;
        let images = ((took as f64 / self.period()) as u64).clamp(1, MAX_IMAGES_PER_TICK);
        let mut due = Some(began + (took as f32 * Effects::due_at(frame)) as u64);
        for image in 1..=images {
            let now = began + took * image / images;
            if let Some(due) = due.take_if(|due| *due <= now) {
                self.advance_to(due);
                self.effects.start(frame);
            }
            self.advance_to(now);
            if self.is_due() {
                self.render(frame, image as f32 / images as f32)?;
            }
        }
        Ok(())
    }

    /// Lets the remaining effects play out, and ends the GIF on a still image of `last` with the
    /// result card.
    pub fn finish(mut self, last: &Frame) -> io::Result<()> {
        while self.effects.is_busy() {
            if self.is_due() {
                self.render(last, 1.0)?;
            }
            self.advance_to(self.now_ms + 10);
        }
        self.renderer.view.banded_light = false;
        self.gif.stop_economizing();
        self.gif.show(self.renderer.render_last(last, self.card.as_ref()), self.now_ms)?;
        let card_ms = if self.card.is_some() { CARD_MS } else { 0 };
        self.gif.finish(self.end_ms + card_ms)
    }

    /// Returns the time between images, in milliseconds, at which the remaining budget lasts to the
    /// end.
    fn period(&self) -> f64 {
        let left = (self.budget - self.gif.bytes() as f64).max(1.0);
        (self.cost * (self.end_ms - self.now_ms) as f64 / left).max(MIN_PERIOD_MS)
    }

    /// Whether it is time for another image. Being a little early counts, because the period drifts
    /// and would otherwise drop an image now and then.
    fn is_due(&self) -> bool {
        self.last_image_ms.is_none_or(|last| (self.now_ms - last) as f64 >= self.period() * 0.75)
    }

    fn advance_to(&mut self, ms: u64) {
        self.effects.advance((ms - self.now_ms) as f32);
        self.now_ms = ms;
    }

    fn render(&mut self, frame: &Frame, glide: f32) -> io::Result<()> {
        let before = self.gif.bytes();
        self.gif.show(self.renderer.render(frame, glide, Some(&self.effects)), self.now_ms)?;
        // Leave the first image out of the average: it holds the whole board, and later ones hold
        // only changes.
        if self.last_image_ms.replace(self.now_ms).is_some() {
            let cost = (self.gif.bytes() - before) as f64;
            self.cost = if self.cost == 0.0 { cost } else { self.cost * 0.9 + cost * 0.1 };
        }
        Ok(())
    }
}
