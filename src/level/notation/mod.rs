//! Reads and writes RON, the notation of levels, replay headers and packs, with error messages that
//! a non-programmer can follow.

mod explain;
mod layout;
mod place;
mod values;
mod write;

pub use explain::{describe_character, name_character};
pub use layout::{Bracket, Member, Splice, spliced};
pub use place::Place;
pub use values::{Bounded, SettingsMap};
pub use write::{quoted, quoted_lines, setting_text, settings_block, struct_block};

use crate::text::Problem;
use ron::Error;
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// The limit on nested brackets, which is more than any of our formats needs. It also limits how
/// often ron rescans the same text when it looks ahead.
const MAX_DEPTH: usize = 16;

/// The error for RON text that could not be parsed.
pub struct ParseError {
    pub problem: Problem,
    /// Whether the text was valid until it ended, which suggests a truncated file.
    pub cut_short: bool,
}

/// Parses the value at `place`, and returns it with the place just after it.
pub fn read<'a, T: Deserialize<'a>>(place: Place<'a>) -> Result<(T, Place<'a>), ParseError> {
    let parse_error = |error: Error, stop: Place| {
        let ran_out = matches!(error, Error::ExpectedStringEnd | Error::UnclosedBlockComment)
            || !stop.rest().trim_end().contains('\n');
        let is_whole = || !stop.rest().trim().is_empty() && place.value::<IgnoredAny>().is_some();
        let cut_short = ran_out && !is_whole();
        ParseError { problem: explain::explain(&error, stop), cut_short }
    };
    let mut reader = reader(place).map_err(|error| parse_error(error, place))?;
    let value = T::deserialize(&mut reader);
    let end = place.up_to(&reader);
    Ok((value.map_err(|error| parse_error(error, end))?, end))
}

/// Whether RON text may have comments. The signs of one inside a string count too.
pub fn may_have_comments(text: &str) -> bool {
    text.contains("//") || text.contains("/*")
}

fn reader(place: Place<'_>) -> Result<ron::Deserializer<'_>, Error> {
    let options = ron::Options::default()
        .with_recursion_limit(MAX_DEPTH)
        .with_default_extension(Extensions::IMPLICIT_SOME);
    ron::Deserializer::from_str_with_options(place.rest(), &options).map_err(|error| error.code)
}
