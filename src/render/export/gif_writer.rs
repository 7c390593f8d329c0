//! Encodes timed images as a GIF. Each image stores only the pixels that changed.

use super::colors::{ColorTable, Histogram, distance};
use crate::render::{Image, Rect};
use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use std::io::{self, Write};

/// The minimum delay of an image, in hundredths of a second. GIF viewers slow down anything
/// shorter.
const MIN_DELAY: u64 = 2;
/// An image gets its own colour table if the global table gives more than `MAX_BAD_PIXELS` of its
/// pixels a squared error above this.
const BAD_PIXEL_ERROR: u32 = 30 * 30;
const MAX_BAD_PIXELS: usize = 24;
/// The extra squared error that is allowed in a pixel's colour when the file is growing too fast.
const LOSSY_ERROR: u32 = 15 * 15;
/// A pixel value that is far from every real colour, since its red is 1,024. It forces a repaint.
const UNSET: u32 = 1024 << 16;

pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    palette: ColorTable,
    /// The latest image as it was passed in, and as a GIF viewer will show it after colour
    /// reduction.
    given: Vec<u32>,
    shown: Vec<u32>,
    /// The latest encoded image. It cannot be written until the next one arrives, which sets its
    /// delay.
    waiting: Option<gif::Frame<'static>>,
    /// The sum of the delays written so far, in hundredths of a second. Each delay is computed from
    /// it, so that rounding errors do not accumulate.
    written_cs: u64,
    bytes: u64,
    /// The extra squared error that is currently allowed in a pixel's colour.
    slack: u32,
}

impl<W: Write> GifWriter<W> {
    pub fn new(writer: W, size: Rect, palette: ColorTable) -> io::Result<Self> {
        let mut encoder = Encoder::new(writer, size.w as u16, size.h as u16, &palette.bytes())
            .map_err(io_error)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
        let blank = vec![UNSET; (size.w * size.h) as usize];
        let given = blank.clone();
        let shown = blank;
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

    /// Returns an estimate of the file's size so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// From now on, allows small colour errors where they make the file smaller.
    pub fn economize(&mut self) {
        self.slack = LOSSY_ERROR;
    }

    /// Makes the next image as exact as its colour table allows.
    pub fn stop_economizing(&mut self) {
        self.slack = 0;
        self.given.fill(UNSET);
    }

    /// Adds `picture` as the image that is shown from `at_ms` on.
    pub fn show(&mut self, picture: &Image, at_ms: u64) -> io::Result<()> {
        let Some(mut image) = self.changes(picture) else { return Ok(()) };
        image.make_lzw_pre_encoded();
        let table = image.palette.as_ref().map_or(0, |table| table.len() * 2);
        self.bytes += (image.buffer.len() * 256 / 255 + table + 20) as u64;
        self.write_waiting(at_ms)?;
        self.waiting = Some(image);
        Ok(())
    }

    pub fn finish(mut self, end_ms: u64) -> io::Result<()> {
        self.write_waiting(end_ms)?;
        self.encoder.into_inner().map_err(io_error)?.flush()
    }

    fn write_waiting(&mut self, until_ms: u64) -> io::Result<()> {
        let Some(mut image) = self.waiting.take() else { return Ok(()) };
        let mut left = ((until_ms + 5) / 10).saturating_sub(self.written_cs).max(MIN_DELAY);
        self.written_cs += left;
        // A delay is 16 bits, so a longer one is spread over several copies of the image.
        while left > 0 {
            image.delay = u16::try_from(left).unwrap_or(u16::MAX / 2);
            left -= u64::from(image.delay);
            self.encoder.write_lzw_pre_encoded_frame(&image).map_err(io_error)?;
        }
        Ok(())
    }

    /// Returns the smallest GIF image that updates what is shown to match `picture`, or `None` if
    /// nothing would change.
    fn changes(&mut self, picture: &Image) -> Option<gif::Frame<'static>> {
        let pixels = picture.pixels();
        let width = picture.width();
        let mut changed = Vec::new();
        for (y, (new, old)) in pixels.chunks(width).zip(self.given.chunks_mut(width)).enumerate() {
            if new != old {
                changed.extend((0..width).filter(|&x| new[x] != old[x]).map(|x| y * width + x));
                old.copy_from_slice(new);
            }
        }

        let colors = Vec::from_iter(changed.iter().map(|&at| pixels[at]));
        let wrong =
            colors.iter().filter(|&&it| distance(self.palette.nearest(it).1, it) > BAD_PIXEL_ERROR);
        let mut own = (wrong.count() > MAX_BAD_PIXELS).then(|| {
            let mut histogram = Histogram::default();
            histogram.add(&colors);
            ColorTable::choose(&histogram)
        });
        let table = own.as_ref().map(ColorTable::bytes);
        let palette = own.as_mut().unwrap_or(&mut self.palette);

        let row = width as isize;
        let mut last = (0, UNSET);
        let repaint = |at: usize| {
            let (index, color) = palette.nearest(pixels[at]);
            // Allow no extra error inside a flat area, where it would be obvious. In gradients and
            // at edges it is hard to see.
            let is_like = |step| pixels.get(at.wrapping_add_signed(step)) == Some(&pixels[at]);
            let is_flat = (is_like(-1) || is_like(1)) && (is_like(-row) || is_like(row));
            let allowed = distance(color, pixels[at]) + if is_flat { 0 } else { self.slack };
            if distance(self.shown[at], pixels[at]) <= allowed {
                return None;
            }
            // Reuse the previous pixel's index if it is close enough, because runs of one index
            // compress well.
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
