use super::colors::distance;
use super::gif_recorder::{CARD_MS, HOLD_MS};
use super::*;
use crate::engine::{Cell, Color, Dir, RandomStream};
use crate::frame::{Bitmap, Drawing, Figure, FigureKind, GameEvent, Mark, SpriteSet};
use crate::render::samples::{board, food, played, touring};
use crate::runner::testing::scene;
use std::sync::Arc;

const WHOLE: ExportFormat = ExportFormat::Gif { from: 0, to: None };

/// Returns a frame of a snake that loops around a board of 20 by 4 cells, and eats every 20 ticks.
fn tour(tick: u32, interval_ms: u32) -> Frame {
    let mut frame =
        Frame { tick, time_ms: (tick * interval_ms).into(), interval_ms, ..board(20, 4) };
    frame.snakes = vec![touring(&frame, 5, tick as usize)];
    frame.snakes[0].state.score = (tick / 20).into();
    frame.items.insert(1, food((tick / 20 * 7 % 20) as u16, 3));
    if tick > 0 && tick.is_multiple_of(20) {
        let Cell { x, y } = frame.snakes[0].body[0];
        frame.events.push(GameEvent::Ate { snake: 1, item: food(x, y), points: 1 });
    }
    frame
}

fn try_export(
    ticks: u32,
    format: ExportFormat,
    frame: impl Fn(u32) -> Frame,
    writer: impl Write,
) -> Result<(), Problem> {
    let play = |visit: FrameVisitor| {
        _ = (0..=ticks).try_for_each(|tick| visit(&frame(tick)));
        Ok(())
    };
    let mut shares = Vec::new();
    let options = ExportOptions { format, theme: &Theme::DARK, size: None };
    let header = scene("..>.", "").game.header;
    FrameSource { header: &header, ticks, play: &play }
        .export(&options, writer, |share| shares.push(share))?;
    assert!(shares.is_sorted() && shares.last() == Some(&1.0));
    Ok(())
}

fn exported(ticks: u32, format: ExportFormat, frame: impl Fn(u32) -> Frame) -> Vec<u8> {
    let mut bytes = Vec::new();
    try_export(ticks, format, frame, &mut bytes).unwrap();
    bytes
}

/// A decoded GIF, as a viewer would play it.
#[derive(Default)]
struct Played {
    delays: Vec<u64>,
    /// The number of pixels in each image.
    areas: Vec<usize>,
    last: Vec<u32>,
}

fn pixel(rgb: &[u8]) -> u32 {
    u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])
}

fn play(bytes: &[u8]) -> Played {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let global = decoder.global_palette().unwrap().to_vec();
    let last = vec![0; width * usize::from(decoder.height())];
    let mut played = Played { last, ..Played::default() };
    while let Some(image) = decoder.read_next_frame().unwrap() {
        played.delays.push(image.delay.into());
        played.areas.push(image.buffer.len());
        let table = image.palette.as_ref().unwrap_or(&global);
        for (row, y) in image.buffer.chunks(image.width.into()).zip(usize::from(image.top)..) {
            let shown = played.last[y * width + usize::from(image.left)..].iter_mut();
            for (shown, &index) in shown.zip(row).filter(|(_, at)| Some(**at) != image.transparent)
            {
                *shown = pixel(&table[usize::from(index) * 3..]);
            }
        }
    }
    played
}

impl Played {
    #[track_caller]
    fn assert_ends_like(&self, png: &[u8]) {
        let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info().unwrap();
        let mut exact = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut exact).unwrap();
        assert_eq!(self.last.len() * 3, exact.len());
        let pairs = self.last.iter().zip(exact.chunks(3));
        let mut errors = Vec::from_iter(pairs.map(|(&shown, rgb)| distance(shown, pixel(rgb))));
        errors.retain(|&error| error > 0);
        assert!(errors.len() < self.last.len() / 10);
        assert!(errors.iter().filter(|&&error| error > 30 * 30).count() < 50);
    }
}

#[test]
fn a_gif_lasts_as_long_as_the_game_at_any_speed() {
    for interval in [10, 47, 155, 10_000] {
        let ticks = if interval < 100 { 13 } else { 2 };
        let played = play(&exported(ticks, WHOLE, |tick| tour(tick, interval)));
        let expected = (u64::from(ticks * interval) + HOLD_MS + 5) / 10;
        assert_eq!(played.delays.iter().sum::<u64>(), expected, "at {interval} ms");
        assert!(played.delays.iter().all(|&delay| delay >= 2), "{:?}", played.delays);
        assert!(played.delays.last().unwrap() >= &70);
    }
}

#[test]
fn a_still_game_too_long_for_one_delay_keeps_its_length() {
    let still = |tick| Frame { tick, time_ms: u64::from(tick) * 700_000, ..board(4, 4) };
    let played = play(&exported(1, WHOLE, still));
    assert_eq!(played.delays.iter().sum::<u64>(), 70_000 + HOLD_MS / 10);
}

#[test]
fn a_gif_of_some_ticks_animates_exactly_those_ticks() {
    let frame = |tick| tour(tick, 150);
    let gif = exported(30, ExportFormat::Gif { from: 10, to: Some(20) }, frame);
    let played = play(&gif);
    assert_eq!(played.delays[..50], [3; 50]);
    assert_eq!(played.delays.iter().sum::<u64>(), 150 + HOLD_MS / 10);
    assert!(played.areas[1..40].iter().all(|&area| area < played.areas[0] / 15));
    played.assert_ends_like(&exported(30, ExportFormat::Png { tick: Some(20) }, frame));
    assert_eq!(gif, exported(30, ExportFormat::Gif { from: 10, to: Some(20) }, frame));
}

#[test]
fn a_colour_that_the_prescan_missed_still_shows() {
    let color = Color::parse("#00ff00").unwrap();
    let flash = |tick| {
        let marks = (tick == 1).then_some(Mark::Cell { cell: Cell::new(2, 2), color });
        let drawing =
            Arc::new(Drawing { marks: marks.into_iter().collect(), ..Drawing::default() });
        Frame { tick, time_ms: u64::from(tick) * 50, drawing, ..board(4, 4) }
    };
    let gif = exported(30, WHOLE, flash);
    let mut decoder = gif::DecodeOptions::new().read_info(&gif[..]).unwrap();
    decoder.read_next_frame().unwrap();
    let flashed = decoder.read_next_frame().unwrap().unwrap();
    assert_eq!(pixel(flashed.palette.as_ref().unwrap()), 0x00ff00);
    play(&gif).assert_ends_like(&exported(30, ExportFormat::Png { tick: None }, flash));
}

#[test]
fn a_minute_of_noise_has_as_many_pictures_as_fit_in_two_megabytes() {
    let mut stream = RandomStream::for_mod(0, "noise");
    let mut part = || stream.below(4) as u8 * 85;
    let pixels = (0..256 * 256).map(|_| [part(), part(), part(), 255]).collect();
    let sprites = Arc::new(SpriteSet::of_images(vec![Bitmap { width: 256, height: 256, pixels }]));
    let frame = |tick: u32| {
        // At 24 pixels to a cell, each texel covers exactly one pixel.
        let geometry = [3.0 + (tick % 23) as f32 / 24.0, 2.0, 256.0 / 24.0, 0.0];
        let kind = FigureKind::Sprite { sprite: 0, dir: Dir::Right };
        let figure = Figure::new(kind, geometry);
        let drawing = Drawing { marks: vec![Mark::Figure(figure.into())], ..Drawing::default() };
        let time_ms = u64::from(tick) * 200;
        let sprites = sprites.clone();
        Frame { tick, time_ms, sprites, drawing: drawing.into(), ..board(8, 6) }
    };
    let gif = exported(300, WHOLE, frame);
    assert!((1_500_000..2_000_000).contains(&gif.len()), "{} bytes", gif.len());
    let played = play(&gif);
    assert_eq!(played.delays.iter().sum::<u64>(), 6000 + HOLD_MS / 10);
    assert!(played.delays.iter().all(|&delay| delay <= 250), "{:?}", played.delays);
    played.assert_ends_like(&exported(300, ExportFormat::Png { tick: None }, frame));
}

#[test]
fn wrong_ticks_are_refused_before_anything_is_written() {
    for (format, words) in [
        (
            ExportFormat::Png { tick: Some(6) },
            "tick 6 is past the end of this replay, whose last tick is 5",
        ),
        (ExportFormat::Gif { from: 7, to: None }, "tick 7 is past the end"),
        (ExportFormat::Gif { from: 0, to: Some(u32::MAX) }, "tick 4294967295 is past the end"),
    ] {
        let mut bytes = Vec::new();
        let problem = try_export(5, format, |tick| tour(tick, 100), &mut bytes).unwrap_err();
        assert!(problem.message.contains(words), "{}", problem.message);
        assert!(bytes.is_empty());
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for format in [WHOLE, ExportFormat::Png { tick: None }] {
        let problem = try_export(5, format, |tick| tour(tick, 100), &mut [0; 2000][..]);
        assert!(problem.unwrap_err().message.starts_with("cannot write the picture"));
    }
}

#[test]
fn a_gif_allows_for_what_appears_only_in_mid_game() {
    let rose = Bitmap { width: 1, height: 1, pixels: vec![[0xf0, 0x10, 0xc0, 255]] };
    let sprites = Arc::new(SpriteSet::of_images(vec![rose]));
    let frame = |tick: u32| {
        let room = if tick == 1 { board(24, 8) } else { board(5, 4) };
        Frame { tick, time_ms: u64::from(tick) * 100, sprites: sprites.clone(), ..room }
    };
    let gif = exported(2, WHOLE, frame);
    let early = play(&exported(1, ExportFormat::Gif { from: 0, to: Some(1) }, frame));
    early.assert_ends_like(&exported(2, ExportFormat::Png { tick: Some(1) }, frame));
    let decoder = gif::DecodeOptions::new().read_info(&*gif).unwrap();
    assert!(decoder.width() > 24 * 24 && decoder.height() > 8 * 24);
    assert!(decoder.global_palette().unwrap().chunks(3).any(|rgb| pixel(rgb) == 0xf010c0));
}

#[test]
fn a_gif_of_a_games_end_closes_on_a_card_that_leaves_the_crash_in_view() {
    let row = "....................";
    let map = [row, row, row, row, "........>.#.........", row, row, row, row].join("/");
    let frames = played(scene(&map, "food: 0, interval_ms: 100"), "..");
    let frame = |tick: u32| frames[tick as usize].clone();
    let early = exported(2, ExportFormat::Gif { from: 0, to: Some(1) }, frame);
    play(&early).assert_ends_like(&exported(2, ExportFormat::Png { tick: Some(1) }, frame));

    let whole = play(&exported(2, WHOLE, frame));
    assert_eq!(whole.delays.iter().sum::<u64>(), 20 + (HOLD_MS + CARD_MS) / 10);
    let options = ExportOptions { format: WHOLE, theme: &Theme::DARK, size: None };
    let mut bare = ExportRenderer::new("test", &options, &frames[2]);
    bare.render(&frames[2], 1.0, None);
    let width = bare.framebuffer.image().width() as i32;
    let pairs = (0..).zip(whole.last.iter().zip(bare.framebuffer.image().pixels()));
    let covered = pairs.filter(|(_, (a, b))| distance(**a, **b) > 40 * 40);
    let covered: Vec<_> = covered.map(|(at, _)| (at % width, at / width)).collect();
    let crash = bare.scene.cell_rect(Cell::new(10, 4)).inset(-40, -12);
    assert!(covered.len() > 500 && !covered.iter().any(|&(x, y)| crash.contains(x, y)));
}
