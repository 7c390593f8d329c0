//! The rules for the files of a mod that is a folder. They apply both on disk and inside a replay.

use super::printable;

pub const MAIN_FILE: &str = "init.lua";
/// The limits on a folder mod's number of files and total size. Both include the main file.
pub const MAX_FILES: usize = 256;
pub const MAX_BYTES: usize = 4 << 20;
pub const TOO_MANY: &str = "past the limit of 256 .lua, .png and .wav files";
pub const TOO_LARGE: &str = "past the limit of 4 MiB for all its files";
const MAX_PATH_BYTES: usize = 1 << 10;

/// Returns the limit that files of these sizes would pass, if any.
#[cfg(any(test, fuzzing, target_family = "wasm"))]
pub fn check_size(sizes: impl Iterator<Item = usize>) -> Result<(), &'static str> {
    let sizes = Vec::from_iter(sizes);
    if sizes.len() > MAX_FILES {
        Err(TOO_MANY)
    } else if sizes.into_iter().fold(0, usize::saturating_add) > MAX_BYTES {
        Err(TOO_LARGE)
    } else {
        Ok(())
    }
}

pub fn is_lua(path: &str) -> bool {
    has_ending(path, "lua")
}

pub fn is_image(path: &str) -> bool {
    has_ending(path, "png")
}

pub fn is_sound(path: &str) -> bool {
    has_ending(path, "wav")
}

/// Whether this is an image or a sound file.
pub fn is_asset(path: &str) -> bool {
    is_image(path) || is_sound(path)
}

/// Whether a mod's folder can hold a file of this kind.
pub fn is_part(path: &str) -> bool {
    is_lua(path) || is_asset(path)
}

/// Whether a string in a mod's Lua could be the end of an asset's path, as `".png"` could.
pub fn may_end_asset_path(literal: &str) -> bool {
    let literal = literal.to_lowercase();
    literal.ends_with("png") || literal.ends_with("wav")
}

fn has_ending(path: &str, wanted: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case(wanted))
}

/// Returns why `path` is not allowed for a file in a mod's folder, or `None` if it is allowed. An
/// allowed path stays inside the folder on every operating system.
pub fn path_error(path: &str) -> Option<&'static str> {
    if path.len() > MAX_PATH_BYTES {
        Some("is past the limit of 1 KiB")
    } else if path.split('/').any(|part| part.is_empty() || part.starts_with('.')) {
        Some("has a part that is empty or begins with a dot")
    } else if path.contains(['\\', ':']) || printable(path) != path {
        Some("holds a backslash, a colon or a control character")
    } else if path.eq_ignore_ascii_case(MAIN_FILE) {
        Some("is that of the mod's main file")
    } else {
        None
    }
}
