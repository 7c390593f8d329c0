//! File names made from foreign text.

use super::kind::{Kind, is_definitions};
use crate::text::printable;
use std::ffi::OsStr;
use std::path::Path;

const MOST_BYTES: usize = 80;
/// File systems allow 255, and an ending must fit too.
const MOST_PORTABLE_BYTES: usize = 240;

/// Editors and archivers keep hidden files of their own, under the endings of the real ones.
pub(super) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether `name`, with an ending, is an ordinary, visible file's name on every platform.
pub(super) fn is_portable(name: &str) -> bool {
    (1..=MOST_PORTABLE_BYTES).contains(&name.len())
        && name.trim() == name
        && printable(name) == name
        && !name.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|'])
        && !is_hidden(name.as_ref())
        && !is_device(name.split('.').next().unwrap_or_default())
        && !is_definitions(Path::new(&format!("{name}.lua")))
}

/// Whether a new file may be given this name: the commands must not take it for a flag or a path.
pub(super) fn is_plain(name: &str) -> bool {
    is_portable(name) && !name.starts_with('-') && Kind::of(name.as_ref()).is_none()
}

/// A name as it was typed, less the ending of `kind` if it has that.
pub(super) fn without_ending(kind: Kind, typed: &str) -> &str {
    typed.rsplit_once('.').filter(|_| kind.matches(typed.as_ref())).map_or(typed, |(name, _)| name)
}

/// `name`, changed only if it cannot be a file's on every platform.
pub(super) fn portable_name(name: &str) -> String {
    if is_portable(name) { name.into() } else { safe_name(name) }
}

/// What to call the file of a level whose id is `LEVEL` or `PACK/LEVEL`, less its ending.
pub(super) fn level_file_name(id: &str) -> String {
    let in_pack = id.split_once('/').filter(|(pack, _)| is_portable(pack));
    portable_name(in_pack.map_or(id, |(_, name)| name))
}

/// `name`, `name_2`, `name_3` and so on, without end.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |number| format!("{name}_{number}")))
}

/// `name` as a file name that is harmless on every platform and in every shell.
pub fn safe_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    let joined = joined.trim_start_matches('-');
    match &joined[..joined.floor_char_boundary(MOST_BYTES)] {
        "" => "unnamed".into(),
        short if is_device(short) => format!("{short}_"),
        short => short.into(),
    }
}

/// Whether Windows takes this name, with any ending, for a device.
pub(super) fn is_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let port = name.strip_prefix("com").or_else(|| name.strip_prefix("lpt"));
    matches!(name.as_str(), "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| {
            number.chars().count() == 1 && number.chars().all(char::is_numeric)
        })
}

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
