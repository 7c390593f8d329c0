//! Pictures and their times in; a GIF out, each picture holding only what changed.

use super::colors::{ColorTable, Histogram, distance};
use crate::render::{Canvas, Rect};
use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use std::io::{self, Write};

/// Viewers slow down anything shorter, in centiseconds.
const SHORTEST_DELAY: u64 = 2;
/// A picture gets a palette of its own when more than a few of its pixels are this far off.
const WRONG: u32 = 30 * 30;
const FEW: usize = 24;
/// The error in a pixel's colour that is allowed when the file is growing too fast.
const NEAR: u32 = 15 * 15;
/// Far from every colour, with a red of 1,024.
const UNSET: u32 = 1024 << 16;

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    palette: ColorTable,
    /// The latest picture as it was given, and as a viewer shows it.
    given: Vec<u32>,
    shown: Vec<u32>,
    /// A picture is written once the next one tells how long it stays.
    waiting: Option<gif::Frame<'static>>,
    /// The sum of the delays written. Working from it keeps rounding from adding up.
    written_cs: u64,
    bytes: u64,
    /// The error that is allowed now.
    slack: u32,
}

impl<W: Write> GifWriter<W> {
    pub fn new(writer: W, size: Rect, palette: ColorTable) -> io::Result<Self> {
        let mut encoder = Encoder::new(writer, size.w as u16, size.h as u16, &palette.bytes())
            .map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        let blank = vec![UNSET; (size.w * size.h) as usize];
        let (given, shown) = (blank.clone(), blank);
        Ok(Self {
            encoder,
            palette,
            given,
            shown,
            waiting: None,
            written_cs: 0,
            bytes: 0,
            slack: 0,
        })
    }

    /// Nearly the size of the file so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Lets small errors pass from now on, where that saves bytes.
    pub fn economize(&mut self) {
        self.slack = NEAR;
    }

    /// Makes the next picture as exact as its colours allow.
    pub fn stop_economizing(&mut self) {
        self.slack = 0;
        self.given.fill(UNSET);
    }

    /// Shows `canvas` from this time on.
    pub fn show(&mut self, canvas: &Canvas, at_ms: u64) -> io::Result<()> {
        let Some(mut picture) = self.changes(canvas) else { return Ok(()) };
        picture.make_lzw_pre_encoded();
        let table = picture.palette.as_ref().map_or(0, |table| table.len() * 2);
        self.bytes += (picture.buffer.len() * 256 / 255 + table + 20) as u64;
        self.write_waiting(at_ms)?;
        self.waiting = Some(picture);
        Ok(())
    }

    pub fn finish(mut self, end_ms: u64) -> io::Result<()> {
        self.write_waiting(end_ms)?;
        self.encoder.into_inner().map_err(io_error)?.flush()
    }

    fn write_waiting(&mut self, until_ms: u64) -> io::Result<()> {
        let Some(mut picture) = self.waiting.take() else { return Ok(()) };
        let mut left = ((until_ms + 5) / 10).saturating_sub(self.written_cs).max(SHORTEST_DELAY);
        self.written_cs += left;
        // A delay too long for one picture is spread over repeats of it.
        while left > 0 {
            picture.delay = u16::try_from(left).unwrap_or(u16::MAX / 2);
            left -= u64::from(picture.delay);
            self.encoder.write_lzw_pre_encoded_frame(&picture).map_err(io_error)?;
        }
        Ok(())
    }

    /// The smallest picture that turns what is shown into `canvas`; `None` if it would look the same.
    fn changes(&mut self, canvas: &Canvas) -> Option<gif::Frame<'static>> {
        let (pixels, width) = (canvas.pixels(), canvas.width());
        let mut changed = Vec::new();
        for (y, (new, old)) in pixels.chunks(width).zip(self.given.chunks_mut(width)).enumerate() {
            if new != old {
                changed.extend((0..width).filter(|&x| new[x] != old[x]).map(|x| y * width + x));
                old.copy_from_slice(new);
            }
        }

        let colors = Vec::from_iter(changed.iter().map(|&at| pixels[at]));
        let wrong = colors.iter().filter(|&&it| distance(self.palette.nearest(it).1, it) > WRONG);
        let mut own = (wrong.count() > FEW).then(|| {
            let mut histogram = Histogram::default();
            histogram.add(&colors);
            ColorTable::choose(&histogram)
        });
        let table = own.as_ref().map(ColorTable::bytes);
        let palette = own.as_mut().unwrap_or(&mut self.palette);

        let (row, mut last) = (width as isize, (0, UNSET));
        let repaint = |at: usize| {
            let (index, color) = palette.nearest(pixels[at]);
            // Inside a flat area the least difference shows. On slopes and edges, near enough will do.
            let is_like = |step| pixels.get(at.wrapping_add_signed(step)) == Some(&pixels[at]);
            let is_flat = (is_like(-1) || is_like(1)) && (is_like(-row) || is_like(row));
            let allowed = distance(color, pixels[at]) + if is_flat { 0 } else { self.slack };
            if distance(self.shown[at], pixels[at]) <= allowed {
                return None;
            }
            // Repeating an index is what compresses.
            if distance(last.1, pixels[at]) > allowed {
                last = (index, color);
            }
            self.shown[at] = last.1;
            Some((at % width, at / width, last.0))
        };
        let repainted: Vec<_> = changed.into_iter().filter_map(repaint).collect();
        let (top, bottom) = (repainted.first()?.1, repainted.last()?.1 + 1);
        let columns = || repainted.iter().map(|&(x, ..)| x);
        let (left, right) = (columns().min()?, columns().max()? + 1);
        let mut buffer = vec![palette.transparent(); (right - left) * (bottom - top)];
        for (x, y, index) in repainted {
            buffer[(y - top) * (right - left) + x - left] = index;
        }
        Some(gif::Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(palette.transparent()),
            palette: table,
            buffer: buffer.into(),
            ..gif::Frame::default()
        })
    }
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
