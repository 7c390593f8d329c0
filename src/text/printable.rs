//! Makes untrusted text safe to print, so that it cannot send escape codes to a terminal.

/// Returns `text` on one line, with control characters and text-direction overrides replaced.
pub fn printable(text: &str) -> String {
    text.chars().map(harmless).collect()
}

/// Like [`printable`], but keeps line breaks and tabs.
pub fn printable_lines(text: &str) -> String {
    text.chars().map(|c| if matches!(c, '\n' | '\t') { c } else { harmless(c) }).collect()
}

// Each character is replaced by exactly one, so that column numbers in errors stay correct.
fn harmless(c: char) -> char {
    match c {
        '\n' | '\t' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_become_plain_text() {
        assert_eq!(printable("a\x1b[2J\u{9b}\r\nb"), "a\u{fffd}[2J\u{fffd}\u{fffd} b");
        assert_eq!(printable_lines("café\t蛇\n\x07"), "café\t蛇\n\u{fffd}");
    }
}
