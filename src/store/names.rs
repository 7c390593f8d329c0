//! Checks file names, and makes safe ones from untrusted text.

use super::kind::{Kind, is_definitions};
use crate::text::printable;
use std::ffi::OsStr;
use std::path::Path;

const MAX_BYTES: usize = 80;
/// File systems allow 255 bytes, and the extension must fit too.
const MAX_PORTABLE_BYTES: usize = 240;

/// Whether the name starts with a dot. Editors and archivers leave such files beside the real ones,
/// with the same extensions.
pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether `name` plus an extension is a valid, visible file name on every platform.
pub(super) fn is_portable(name: &str) -> bool {
    why_not_portable(name).is_none()
}

/// If `name` is not [portable](is_portable), tells the person who typed it what to change.
pub(super) fn why_not_portable(name: &str) -> Option<String> {
    let first_part = name.split('.').next().unwrap_or_default();
    let reason = if name.is_empty() {
        "type a name first".into()
    } else if name.len() > MAX_PORTABLE_BYTES {
        "that name is too long for a file".into()
    } else if name.trim() != name {
        "a file's name cannot begin or end with a space".into()
    } else if printable(name) != name {
        "that name has an invisible character in it; type it again".into()
    } else if name.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|']) {
        r#"no file can have that name; try one without / \ : * ? " < > |"#.into()
    } else if is_hidden(name.as_ref()) {
        "a dot at the start would hide the file; try a name without it".into()
    } else if is_device(first_part) {
        format!("no file can be called “{first_part}” on Windows; try another name")
    } else if is_definitions(Path::new(&format!("{name}.lua"))) {
        "Moonsnake uses that name for a file of its own; try another".into()
    } else {
        return None;
    };
    Some(reason)
}

/// Whether a new file may have this name. It must be portable, and the command line must not
/// mistake it for a flag or a path.
pub(super) fn is_plain(name: &str) -> bool {
    is_portable(name) && !name.starts_with('-') && Kind::of(name.as_ref()).is_none()
}

/// Removes the extension of `kind` from a typed name, if it has that extension.
pub(super) fn without_extension(kind: Kind, typed: &str) -> &str {
    match typed.rsplit_once('.') {
        Some((name, _)) if kind.matches(typed.as_ref()) => name,
        _ => typed,
    }
}

/// Returns `name` if it is portable, and otherwise a safe name made from it.
pub(super) fn portable_name(name: &str) -> String {
    if is_portable(name) { name.into() } else { safe_name(name) }
}

/// Returns the file name, without an extension, for a level whose id is `LEVEL` or `PACK/LEVEL`.
pub(super) fn level_file_name(id: &str) -> String {
    let in_pack = id.split_once('/').filter(|(pack, _)| is_portable(pack));
    portable_name(in_pack.map_or(id, |(_, name)| name))
}

/// Returns the endless sequence `name`, `name_2`, `name_3` and so on.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |number| format!("{name}_{number}")))
}

/// Turns any text into a file name that is harmless on every platform and in every shell.
pub fn safe_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let joined = joined.trim_start_matches('-');
    match &joined[..joined.floor_char_boundary(MAX_BYTES)] {
        "" => "unnamed".into(),
        short if is_device(short) => format!("{short}_"),
        short => short.into(),
    }
}

/// Whether Windows treats this name as a device, whatever its extension.
pub(super) fn is_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let port = name.strip_prefix("com").or_else(|| name.strip_prefix("lpt"));
    matches!(name.as_str(), "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| {
            number.chars().count() == 1 && number.chars().all(char::is_numeric)
        })
}

/// Returns the file name without its extension.
pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_gives_one_plain_file_name() {
        for (given, safe) in [
            ("01_first-bite", "01_first-bite"),
            ("Café 蛇", "Café_蛇"),
            ("../../etc/x", "etc_x"),
            ("C:\\a\x1b[2J\n$(b)", "C_a_2J_b"),
            ("--help", "help"),
            ("..", "unnamed"),
            ("NUL", "NUL_"),
            ("com1", "com1_"),
            ("combo", "combo"),
        ] {
            assert_eq!(safe_name(given), safe);
        }
        assert_eq!(safe_name(&"蛇".repeat(500)), "蛇".repeat(26));
    }
}
