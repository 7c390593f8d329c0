//! "Did you mean" for mistyped names.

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
    const MOST_LISTED: usize = 20;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "there are none".into(),
        None if known.len() > MOST_LISTED => {
            format!("choose from {}, ...", known[..MOST_LISTED].join(", "))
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
