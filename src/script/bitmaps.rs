//! Reads the sprites that a mod declares: rows of letters, or an image in its folder.

use super::arguments::Argument;
use super::lua::Lua;
use super::stack::{Slot, Stack, Table};
use crate::frame::Bitmap;
use crate::text::{Source, did_you_mean};
use std::io::Cursor;

const SIDE: usize = 256;
const FORM: &str = r#"it must be an image's name, or like { rows = { "ab" }, palette = { a = "red", b = "blue" } }"#;

pub fn read(stack: &mut Stack, given: Slot, source: &Source) -> Result<Bitmap, String> {
    match (given.value(), given.table()) {
        (Lua::Text(path), _) => {
            image(&String::from_utf8_lossy(&path[..path.len().min(1024)]), source)
        }
        (_, Some(table)) => drawn(stack, table),
        _ => Err(FORM.into()),
    }
}

fn sized(width: usize, height: usize, pixels: Vec<[u8; 4]>) -> Result<Bitmap, String> {
    match width.max(height) <= SIDE {
        true => Ok(Bitmap { width: width as u16, height: height as u16, pixels }),
        false => Err(format!("it is {width} x {height} pixels, past the limit of {SIDE} x {SIDE}")),
    }
}

fn drawn(stack: &mut Stack, sprite: Table) -> Result<Bitmap, String> {
    if let Some(key) =
        stack.text_keys(sprite).iter().find(|key| *key != "rows" && *key != "palette")
    {
        return Err(format!("it has no field `{key}`; {}", did_you_mean(key, ["rows", "palette"])));
    }
    let rows = stack.get(sprite, "rows").table().filter(|rows| rows.length() > 0).ok_or(FORM)?;
    let palette = stack.get(sprite, "palette").table().ok_or(FORM)?;
    let (mut width, mut pixels) = (0, Vec::new());
    for y in 1..=rows.length() {
        let row = stack.scope(|stack| match stack.get(rows, y).value() {
            Lua::Text(row) if !row.is_empty() => Ok(String::from_utf8_lossy(row).into_owned()),
            other => Err(format!("row {y} must be a text of letters, not {}", other.describe())),
        })?;
        let length = row.chars().count();
        width = if y == 1 { sized(length, rows.length(), Vec::new())?.width.into() } else { width };
        if length != width {
            return Err(format!("row {y} is {length} wide, and row 1 is {width}"));
        }
        for letter in row.chars() {
            let pixel = stack.scope(|stack| pixel(stack, palette, letter));
            pixels.push(pixel.map_err(|why| format!("in row {y}, {why}"))?);
        }
    }
    sized(width, rows.length(), pixels)
}

fn pixel(stack: &Stack, palette: Table, letter: char) -> Result<[u8; 4], String> {
    let name = &*letter.to_string();
    let by_digit =
        || letter.to_digit(10).map_or(Lua::Nil, |digit| stack.get(palette, digit).value());
    let value = Some(stack.get(palette, name).value()).filter(|it| !it.is_absent());
    match (value.unwrap_or_else(by_digit), letter) {
        (_, '.') | (Lua::Nil, ' ') => Ok([0; 4]),
        (Lua::Nil, _) => Err(format!("the letter `{letter}` has no colour in the palette")),
        (value, _) => match (Argument { name, value }).color() {
            Ok(color) => Ok(color.rgba().unwrap_or_default()),
            Err(refusal) => Err(refusal.words().into()),
        },
    }
}

fn image(path: &str, source: &Source) -> Result<Bitmap, String> {
    let Some(bytes) = source.others.get(path.trim_start_matches("./")) else {
        let images = source.others.keys().map(String::as_str).filter(|it| !it.ends_with(".lua"));
        let hint = match source.others.is_empty() {
            true => "a mod with images is a folder, with them beside its `init.lua`".into(),
            false => did_you_mean(path, images),
        };
        return Err(format!("this mod's folder has no image `{path}`; {hint}"));
    };
    let damaged = |error: png::DecodingError| format!("`{path}` is not a good PNG image: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(&**bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    let mut bitmap = sized(width as usize, height as usize, Vec::new())?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    let pixel = |samples: &[u8]| match *samples {
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => samples.try_into().unwrap_or_default(),
    };
    bitmap.pixels = samples.chunks(frame.color_type.samples()).map(pixel).collect();
    Ok(bitmap)
}
