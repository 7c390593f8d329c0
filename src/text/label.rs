//! Names from files, as words.

/// A name from a file as a label: `speed_up` becomes "Speed up".
pub fn label(name: &str) -> String {
    let mut letters = name.chars().map(|c| if c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
