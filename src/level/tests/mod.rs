mod bundled;
mod lints;
mod reading;
mod refusals;
mod trials;

use crate::text::Source;

fn source(text: &str) -> Source {
    Source::new("sample", "a.ron", text)
}
