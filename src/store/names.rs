//! File names made from foreign text.

const MOST_BYTES: usize = 80;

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
fn is_device(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let port = name.strip_prefix("com").or_else(|| name.strip_prefix("lpt"));
    matches!(name.as_str(), "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| {
            number.chars().count() == 1 && number.chars().all(char::is_numeric)
        })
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
