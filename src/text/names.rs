//! Compares names, and suggests the right one for a name that was mistyped.
//!
//! Unicode can write `è` as one character (composed, as keyboards type it) or as `e` and a
//! combining accent (decomposed, as macOS writes file names). Both are the same name.

use unicode_normalization::UnicodeNormalization;

/// Returns the text in Unicode's normalization form C.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Returns the text in Unicode's normalization form D.
pub fn decomposed(text: &str) -> String {
    text.nfd().collect()
}

/// Returns a key that is equal for two names exactly when [`same_name`] holds for them.
pub fn name_key(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { composed(&name.to_lowercase()) }
}

/// Whether two names mean the same level, mod or replay. Letter case and the form of accents are
/// ignored.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || name_key(a) == name_key(b)
}

/// Returns the known name that `typed` most likely meant, or `None` if none is similar.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Skip very long input: edit distance takes quadratic time, and no real name is this long.
    if typed.len() > 100 {
        return None;
    }
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .filter(|name| name.len() <= 100)
        .filter_map(|name| {
            let lower = name.to_lowercase();
            let distance = strsim::osa_distance(&typed, &lower);
            let shorter = typed.len().min(lower.len());
            let overlaps = shorter >= 3 && (typed.contains(&lower) || lower.contains(&typed));
            (distance <= (typed.len() / 3).max(1) || overlaps).then_some((distance, name))
        })
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Returns "did you mean `x`?" if a known name is similar to `typed`, or else a list of the
/// choices.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_LISTED: usize = 20;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".into(),
        None if known.len() > MAX_LISTED => {
            format!("choose from {}, ...", known[..MAX_LISTED].join(", "))
        }
        None => format!("choose from {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_near() {
        let known = ["length", "points", "head"];
        assert_eq!(did_you_mean("lenght", known), "did you mean `length`?");
        assert_eq!(did_you_mean("Point", known), "did you mean `points`?");
        assert_eq!(did_you_mean("banana", known), "choose from length, points, head");
    }
}
