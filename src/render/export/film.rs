//! Chooses which moments of a game a GIF shows, so as to stay within a size budget. If the budget
//! allows, it renders several interpolated images for each tick. Otherwise it renders one for each
//! tick, or even skips ticks.

use super::Studio;
use super::card::ResultCard;
use super::colors::{ColorTable, Histogram};
use super::gif_writer::GifWriter;
use super::survey::Survey;
use crate::frame::Frame;
use crate::render::{Effects, Rgba};
use std::io::{self, Write};

/// How long the last image stays on screen before the GIF loops.
pub const HOLD_MS: u64 = 1500;
/// How much longer the last image stays if it has a result card to read.
pub const CARD_MS: u64 = 1500;
/// The size budget for each minute of play, and for any shorter GIF. It leaves room under 2 MB for
/// a large last image.
const BYTES_A_MINUTE: f64 = 1_750_000.0;
const MOST_BYTES: f64 = 100_000_000.0;
/// The minimum time between two images.
const SHORTEST_MS: f64 = 30.0;
const MOST_PICTURES_A_TICK: u64 = 30;
/// Roughly how many texels are sampled from the sprites when the colour table is chosen.
const SPRITE_DOTS: usize = 1 << 16;

/// Renders a game's frames into a GIF.
pub struct Film<'a, W: Write> {
    studio: Studio<'a>,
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
    shot_ms: Option<u64>,
}

impl<'a, W: Write> Film<'a, W> {
    pub fn start(
        mut studio: Studio<'a>,
        survey: &Survey,
        card: Option<ResultCard>,
        writer: W,
    ) -> io::Result<Self> {
        let mut histogram = Histogram::default();
        histogram.add(studio.shoot_last(&survey.last, card.as_ref()).pixels());
        studio.view.banded_light = true;
        for frame in &survey.samples {
            let mut effects = Effects::default();
            effects.start(frame);
            effects.advance(250.0);
            histogram.add(studio.shoot(frame, 1.0, Some(&effects)).pixels());
        }
        // Add the sprites' colours too, since a sprite may not appear in any sampled frame.
        let dots = survey.last.sprites.iter().flat_map(|sprite| &sprite.pixels);
        let solid = dots.filter(|dot| dot[3] == 255).map(|&dot| Rgba::from_bytes(dot).pixel());
        histogram.add(&Vec::from_iter(solid.clone().step_by(solid.count() / SPRITE_DOTS + 1)));
        let gif = GifWriter::new(writer, studio.canvas.bounds(), ColorTable::choose(&histogram))?;
        let (start_ms, play_ms) = (survey.start_ms, survey.last.time_ms - survey.start_ms);
        let budget = (BYTES_A_MINUTE * play_ms as f64 / 60_000.0).clamp(BYTES_A_MINUTE, MOST_BYTES);
        let (effects, end_ms) = (Effects::default(), play_ms + HOLD_MS);
        Ok(Self {
            studio,
            gif,
            effects,
            card,
            budget,
            cost: 0.0,
            start_ms,
            end_ms,
            now_ms: 0,
            shot_ms: None,
        })
    }

    /// Adds the images for one tick. Call it with each frame in order.
    pub fn add(&mut self, frame: &Frame) -> io::Result<()> {
        if self.shot_ms.is_none() {
            return self.shoot(frame, 1.0);
        }
        if self.period() > SHORTEST_MS {
            self.gif.economize();
        }
        let (began, took) = (self.now_ms, frame.time_ms - self.start_ms - self.now_ms);
        let pictures = ((took as f64 / self.period()) as u64).clamp(1, MOST_PICTURES_A_TICK);
        let mut due = Some(began + (took as f32 * Effects::due_at(frame)) as u64);
        for picture in 1..=pictures {
            let now = began + took * picture / pictures;
            if let Some(due) = due.take_if(|due| *due <= now) {
                self.advance_to(due);
                self.effects.start(frame);
            }
            self.advance_to(now);
            if self.is_due() {
                self.shoot(frame, picture as f32 / pictures as f32)?;
            }
        }
        Ok(())
    }

    /// Lets the remaining effects play out, and ends the GIF on a still image of `last` with the
    /// result card.
    pub fn finish(mut self, last: &Frame) -> io::Result<()> {
        while self.effects.is_busy() {
            if self.is_due() {
                self.shoot(last, 1.0)?;
            }
            self.advance_to(self.now_ms + 10);
        }
        self.studio.view.banded_light = false;
        self.gif.stop_economizing();
        self.gif.show(self.studio.shoot_last(last, self.card.as_ref()), self.now_ms)?;
        self.gif.finish(self.end_ms + self.card.map_or(0, |_| CARD_MS))
    }

    /// Returns the time between images, in milliseconds, at which the remaining budget lasts to the
    /// end.
    fn period(&self) -> f64 {
        let left = (self.budget - self.gif.bytes() as f64).max(1.0);
        (self.cost * (self.end_ms - self.now_ms) as f64 / left).max(SHORTEST_MS)
    }

    /// Whether it is time for another image. Being a little early counts, because the period drifts
    /// and would otherwise drop an image now and then.
    fn is_due(&self) -> bool {
        self.shot_ms.is_none_or(|shot| (self.now_ms - shot) as f64 >= self.period() * 0.75)
    }

    fn advance_to(&mut self, ms: u64) {
        self.effects.advance((ms - self.now_ms) as f32);
        self.now_ms = ms;
    }

    fn shoot(&mut self, frame: &Frame, glide: f32) -> io::Result<()> {
        let before = self.gif.bytes();
        self.gif.show(self.studio.shoot(frame, glide, Some(&self.effects)), self.now_ms)?;
        // Leave the first image out of the average: it holds the whole board, and later ones hold
        // only changes.
        if self.shot_ms.replace(self.now_ms).is_some() {
            let cost = (self.gif.bytes() - before) as f64;
            self.cost = if self.cost == 0.0 { cost } else { self.cost * 0.9 + cost * 0.1 };
        }
        Ok(())
    }
}
