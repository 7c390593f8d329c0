//! Bytes, as any editor saves them, to text with `\n` line ends.

use super::Problem;

const MARK: &[u8] = "\u{feff}".as_bytes();
const SAVE_AS_UTF8: &str = "save it as UTF-8";

/// Reads UTF-8, or UTF-16 with a byte-order mark. Clean UTF-8 is not copied.
pub fn decode(bytes: Vec<u8>, file: &str) -> Result<String, Problem> {
    to_text(bytes, false).map_err(|problem| problem.in_file(file))
}

/// Like [`decode`], for a file that may have been cut short, even inside a character.
pub fn decode_cut(bytes: Vec<u8>, file: &str) -> Result<String, Problem> {
    to_text(bytes, true).map_err(|problem| problem.in_file(file))
}

fn to_text(bytes: Vec<u8>, may_be_cut: bool) -> Result<String, Problem> {
    let mut bytes = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(wide("UTF-32", &bytes[4..])),
        [0xff, 0xfe, ..] => from_utf16(bytes, u16::from_le_bytes, may_be_cut)?,
        [0xfe, 0xff, ..] => from_utf16(bytes, u16::from_be_bytes, may_be_cut)?,
        _ => bytes,
    };
    let marks = bytes.chunks(MARK.len()).take_while(|&chunk| chunk == MARK).count();
    bytes.drain(..marks * MARK.len());
    // A power cut can leave zeros where the last writes should have been.
    while may_be_cut && bytes.last() == Some(&0) {
        bytes.pop();
    }
    if bytes.contains(&0) {
        return Err(not_text(bytes));
    }
    unify_line_ends(&mut bytes);
    String::from_utf8(bytes).or_else(|error| {
        let (fault, mut bytes) = (error.utf8_error(), error.into_bytes());
        if !may_be_cut || fault.error_len().is_some() {
            return Err(not_utf8(&bytes, fault.valid_up_to()));
        }
        bytes.truncate(fault.valid_up_to());
        Ok(String::from_utf8(bytes).unwrap_or_default())
    })
}

fn from_utf16(
    bytes: Vec<u8>,
    unit: fn([u8; 2]) -> u16,
    may_be_cut: bool,
) -> Result<Vec<u8>, Problem> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let mut characters = char::decode_utf16(pairs[1..].iter().copied().map(unit));
    let all_whole = characters.try_for_each(|next| next.map(|c| text.push(c))).is_ok();
    let at_end = characters.next().is_none();
    if (all_whole && odd_byte.is_empty()) || (may_be_cut && at_end) {
        return Ok(text.into_bytes());
    }
    text.push(char::REPLACEMENT_CHARACTER);
    let problem = Problem::error("this UTF-16 file is damaged: it holds half of a character");
    Err(pointed_at_end(problem, text.into_bytes()).note(SAVE_AS_UTF8))
}

fn unify_line_ends(bytes: &mut Vec<u8>) {
    if !bytes.contains(&b'\r') {
        return;
    }
    let mut previous = 0;
    bytes.retain_mut(|byte| {
        let completes_crlf = (std::mem::replace(&mut previous, *byte), *byte) == (b'\r', b'\n');
        if *byte == b'\r' {
            *byte = b'\n';
        }
        !completes_crlf
    });
}

fn not_utf8(bytes: &[u8], offset: usize) -> Problem {
    let start = bytes[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let line = bytes[..start].iter().filter(|&&byte| byte == b'\n').count() + 1;
    let column = String::from_utf8_lossy(&bytes[start..offset]).chars().count() + 1;
    let shown = bytes[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
    Problem::error(format!(
        "this file is not UTF-8: the byte 0x{:02X} is from another encoding, \
         such as Latin-1 or Windows-1252",
        bytes[offset]
    ))
    .on_line(&String::from_utf8_lossy(shown), line, Some(column))
    .note(SAVE_AS_UTF8)
}

/// Explains a file that holds a zero byte, which no text in UTF-8 does.
fn not_text(mut bytes: Vec<u8>) -> Problem {
    const SIGNATURES: [(&[u8], &str); 5] = [
        (b"\x1bLua", "compiled Lua"),
        (b"\x1f\x8b", "a gzip archive"),
        (b"PK\x03\x04", "a zip archive or an office document"),
        (b"\x89PNG", "a PNG image"),
        (b"GIF8", "a GIF image"),
    ];
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Problem::error(format!("this is a binary file, not text: it is {kind}"));
    }
    let zeros: Vec<bool> = bytes.iter().take(4).map(|&byte| byte == 0).collect();
    match zeros[..] {
        [false, true, true, true] | [true, true, true, false] => wide("UTF-32", &bytes),
        [false, true, false, true] | [true, false, true, false] => {
            wide("UTF-16 without a byte-order mark", &bytes)
        }
        _ => {
            bytes.truncate(bytes.iter().position(|&byte| byte == 0).map_or(0, |zero| zero + 1));
            let message = "this is a binary or damaged file, not text: it holds a zero byte";
            pointed_at_end(Problem::error(message), bytes)
        }
    }
}

fn wide(encoding: &str, bytes: &[u8]) -> Problem {
    let first_line = bytes.iter().take(400).take_while(|byte| !b"\r\n".contains(byte));
    let shown: Vec<u8> = first_line.copied().filter(|&byte| byte != 0).collect();
    Problem::error(format!("this file's encoding is {encoding}, which cannot be read"))
        .on_line(&String::from_utf8_lossy(&shown), 1, None)
        .note(SAVE_AS_UTF8)
}

fn pointed_at_end(problem: Problem, mut bytes: Vec<u8>) -> Problem {
    unify_line_ends(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    problem.at_offset(&text, text.len().saturating_sub(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "café\n\n蛇 🐍\n";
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
                assert_eq!(decode(bytes, "f").unwrap(), clean);
            }
        }
    }

    #[test]
    fn clean_utf8_is_not_copied() {
        let bytes = b"one\ntwo\n".to_vec();
        let address = bytes.as_ptr();
        let text = decode(bytes, "f").unwrap();
        assert_eq!(text.as_ptr(), address);
    }

    #[test]
    fn other_encodings_are_named_with_their_line() {
        let utf32 = |text: &str| text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        let half = [utf16("\u{feff}a\r\nb", u16::to_le_bytes), vec![0, 0xd8, b'c', 0]].concat();
        for (bytes, parts) in [
            (b"one\r\ncaf\xe9 au lait\n".to_vec(), ["f:2:4", "Latin-1", "au lait"]),
            (utf16("Level(\n", u16::to_le_bytes), ["f:1", "UTF-16 without", "Level("]),
            (utf16("Level(\n", u16::to_be_bytes), ["f:1", "UTF-16 without", "Level("]),
            (utf32("\u{feff}Level(\n"), ["f:1", "UTF-32", "Level("]),
            (utf32("Level(\n"), ["f:1", "UTF-32", "Level("]),
            (b"one\ntwo\0".to_vec(), ["f:2:4", "binary", "two"]),
            (b"\x1bLuaT\0".to_vec(), ["f", "binary", "compiled Lua"]),
            (half, ["f:2:2", "UTF-16", "half"]),
        ] {
            let report = decode(bytes, "f").unwrap_err().report(false);
            assert!(parts.iter().all(|part| report.contains(part)), "{report}");
        }
    }

    #[test]
    fn a_cut_file_gives_its_whole_characters() {
        let text = "aé蛇🐍";
        let wide = utf16(&format!("\u{feff}{text}"), u16::to_le_bytes);
        for (bytes, shortest) in [(text.as_bytes(), 0), (&wide, 2)] {
            for end in shortest..=bytes.len() {
                assert!(text.starts_with(&decode_cut(bytes[..end].to_vec(), "f").unwrap()));
            }
            assert!(decode(bytes[..bytes.len() - 1].to_vec(), "f").is_err());
        }
        assert_eq!(decode_cut(b"1 up\n\0\0\0".to_vec(), "f").unwrap(), "1 up\n");
        assert!(decode_cut(b"caf\xe9\n".to_vec(), "f").is_err());
    }
}
