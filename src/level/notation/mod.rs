//! RON, as levels and replay headers use it: reading with errors for people, and writing.

mod explain;
mod outline;
mod quote;
mod values;

pub use explain::{Fields, name_character, takes};
pub use outline::Place;
pub use quote::{quoted, quoted_lines};
pub use values::{Bounded, SettingsMap, settings_block};

use crate::text::Problem;
use serde::Deserialize;

/// Above what the formats need. It also bounds how often ron looks ahead over the same text.
const DEEPEST: usize = 16;

/// Why a text could not be read.
pub struct Unread {
    pub problem: Problem,
    /// Nothing was wrong until the text ran out.
    pub cut_short: bool,
}

/// Reads the value at `place`, and gives the offset just past it.
pub fn read<'a, T: Deserialize<'a>>(
    place: Place<'a>,
    fields: &[Fields],
) -> Result<(T, usize), Unread> {
    let options = ron::Options::default().with_recursion_limit(DEEPEST);
    let mut reader = ron::Deserializer::from_str_with_options(place.rest(), &options)
        .map_err(|error| explain::explain(&error.code, place, place, fields))?;
    let value = T::deserialize(&mut reader);
    let end = place.skip(place.rest().len() - reader.remainder().len());
    match value {
        Ok(value) => Ok((value, end.offset())),
        Err(error) => Err(explain::explain(&error, place, end, fields)),
    }
}

/// A struct with one field a line. Each field is its name, whether to write it, and its value.
pub fn struct_block<const N: usize>(name: &str, fields: [(&str, bool, String); N]) -> String {
    let mut text = format!("{name}(\n");
    for (field, _, value) in fields.iter().filter(|(_, wanted, _)| *wanted) {
        text.extend(["    ", field, ": ", value, ",\n"]);
    }
    text + ")\n"
}
