//! Decodes a file's bytes into text with `\n` line endings, whichever editor saved it.

use super::Problem;
use std::borrow::Cow;

const BYTE_ORDER_MARK: char = '\u{feff}';
const REPLACED: char = char::REPLACEMENT_CHARACTER;

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Also returns a warning that points at the first
/// invalid or zero byte, if there is one. Clean UTF-8 is borrowed, not copied.
pub fn decode<'a>(bytes: &'a [u8], file: &str) -> (Cow<'a, str>, Option<Problem>) {
    decode_without(bytes, file, &[])
}

/// Like [`decode`], for a file that may be truncated. It silently drops half a character at the
/// end, and the zeros that a power cut can leave in place of the last writes.
pub fn decode_truncated<'a>(bytes: &'a [u8], file: &str) -> (Cow<'a, str>, Option<Problem>) {
    decode_without(bytes, file, &[REPLACED, '\0'])
}

/// Decodes `bytes`, and drops any of the characters in `tail` from the end of the text.
fn decode_without<'a>(
    bytes: &'a [u8],
    file: &str,
    tail: &[char],
) -> (Cow<'a, str>, Option<Problem>) {
    let (mut text, _, has_replaced) = encoding_rs::UTF_8.decode(bytes);
    let is_plain = !has_return_or_zero(&text);
    let has_return = !is_plain && text.contains('\r');
    // `encoding_rs` removes one byte-order mark, but a file that was converted twice has two.
    if has_return || text.starts_with(BYTE_ORDER_MARK) || text.ends_with(tail) {
        let inner = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(tail);
        text = inner.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let first_invalid = if has_replaced { text.find(REPLACED) } else { None };
    let first_zero = if is_plain { None } else { text.find('\0') };
    let complaint = match (first_zero, first_invalid) {
        (Some(at), _) => Some((at, "this file is not plain text: it holds a zero byte")),
        (None, Some(at)) => Some((at, "this file is not UTF-8: what cannot be read is replaced")),
        (None, None) => None,
    };
    let warning = complaint.map(|(at, message)| {
        Problem::warning(message).in_file(file).at_offset(&text, at).note("save it as UTF-8")
    });
    (text, warning)
}

/// Checks a block at a time, which the compiler turns into vector instructions.
fn has_return_or_zero(text: &str) -> bool {
    let least = |least: u8, &byte: &u8| least.min(byte).min(byte ^ b'\r');
    text.as_bytes().chunks(4096).any(|block| block.iter().fold(u8::MAX, least) == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "café \u{fffd}\n\n蛇 🐍\n";
        for line_end in ["\n", "\r\n", "\r"] {
            let text = clean.replace('\n', line_end);
            let marked = format!("\u{feff}{text}");
            for bytes in [
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
                format!("\u{feff}{marked}").into_bytes(),
                marked.into_bytes(),
                text.into_bytes(),
            ] {
                assert_eq!(decode(&bytes, "f"), (clean.into(), None));
            }
        }
    }

    #[test]
    fn clean_utf8_is_not_copied() {
        assert!(matches!(decode(b"one\ntwo\n", "f").0, Cow::Borrowed(_)));
    }

    #[test]
    fn what_is_not_text_gets_a_warning_with_its_line() {
        assert_eq!(decode(b"caf\xe9\r\n", "f").0, "caf\u{fffd}\n");
        let half = [utf16("\u{feff}a\r\nb", u16::to_le_bytes), vec![0, 0xd8, b'c', 0]].concat();
        for (bytes, parts) in [
            (b"one\r\ncaf\xe9 au lait\n".to_vec(), ["f:2:4", "not UTF-8"]),
            (half, ["f:2:2", "not UTF-8"]),
            (utf16("Level(\n", u16::to_le_bytes), ["f:1:2", "zero byte"]),
            (b"one\ntwo\0".to_vec(), ["f:2:4", "zero byte"]),
        ] {
            let report = decode(&bytes, "f").1.unwrap().report(false);
            assert!(report.starts_with("warning"), "{report}");
            assert!(parts.iter().all(|part| report.contains(part)), "{report}");
        }
    }

    #[test]
    fn a_truncated_file_gives_its_whole_characters_without_a_warning() {
        let whole = "aé蛇🐍";
        let wide = utf16(&format!("\u{feff}{whole}"), u16::to_le_bytes);
        for bytes in [whole.as_bytes(), &wide] {
            for end in 0..=bytes.len() {
                let (text, warning) = decode_truncated(&bytes[..end], "f");
                assert!(whole.starts_with(&*text) && warning.is_none(), "{end}");
            }
            assert!(decode(&bytes[..bytes.len() - 1], "f").1.is_some());
        }
        assert_eq!(decode_truncated(b"1 up\n\xe8\0\0\0", "f"), ("1 up\n".into(), None));
        assert!(decode_truncated(b"caf\xe9\n", "f").1.is_some());
    }
}
