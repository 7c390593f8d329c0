mod bundled;
mod errors;
mod lints;
mod reading;
mod trials;

use crate::text::Source;

fn source(text: &str) -> Source {
    Source::new("sample", "a.ron", text)
}
