//! Assembles a page from the files in `web/` and the built-in files.

use crate::platform::bundle::{bundled_files, write_archive};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use std::io::Write;

const MARKUP: &str = include_str!("../../../web/page.html");
const STYLE: &str = include_str!("../../../web/page.css");
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../../../web/script/module.js"),
    include_str!("../../../web/script/unpacking.js"),
    include_str!("../../../web/script/database.js"),
    include_str!("../../../web/script/storage.js"),
    include_str!("../../../web/script/files.js"),
    include_str!("../../../web/script/link.js"),
    include_str!("../../../web/script/clipboard.js"),
    include_str!("../../../web/script/controls.js"),
    include_str!("../../../web/script/picture.js"),
    include_str!("../../../web/script/sound.js"),
    include_str!("../../../web/script/pane.js"),
    include_str!("../../../web/script/main.js"),
);
const MODULE: &[u8] = include_bytes!("../../../web/moonsnake.wasm.gz");
const NOTICES: &[u8] = include_bytes!("../../../web/notices.txt.gz");

/// Returns a page that holds no game yet. Its content security policy allows only this script and
/// this style sheet.
pub fn blank_page() -> String {
    // A browser normalises line endings before it checks a hash.
    let [style, script] = [STYLE, SCRIPT].map(|text| text.replace("\r\n", "\n"));
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    MARKUP
        .replace("STYLE_HASH", &hash(&style))
        .replace("SCRIPT_HASH", &hash(&script))
        .replace("/* STYLE */", &style)
        .replace("/* SCRIPT */", &script)
        .replace("/* NOTICES */", &base91(NOTICES))
        .replace("/* BUNDLED */", &base91(&gzip(&write_archive(bundled_files()))))
        .replace("/* MODULE */", &base91(MODULE))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory")
}

/// Encodes 13 bits in every two characters, where base64 has 12, with the lowest bits first. The 91
/// digits start at `#`, except that `~` replaces `<`, which could end the HTML element.
fn base91(bytes: &[u8]) -> String {
    let mut digits = Vec::new();
    let mut bits = 0;
    let mut bit_count = 0;
    for &byte in bytes {
        bits |= u32::from(byte) << bit_count;
        bit_count += 8;
        if bit_count >= 13 {
            let value = bits % (1 << 13);
            digits.extend([value % 91, value / 91]);
            bits >>= 13;
            bit_count -= 13;
        }
    }
    // The last bits get only the digits that they need, or the padding would decode as a byte.
    if bit_count > 0 {
        digits.push(bits % 91);
    }
    if bit_count > 6 {
        digits.push(bits / 91);
    }
    let letters = digits.into_iter().map(|digit| char::from(b'#' + digit as u8));
    letters.map(|letter| if letter == '<' { '~' } else { letter }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base91_pads_by_less_than_a_byte() {
        let written = [&[][..], &[25], &[255, 255], &[1, 0, 4]].map(base91);
        assert_eq!(written, ["", "~#", "$}*", "$#C#"]);
    }

    #[test]
    fn base91_cannot_end_its_element() {
        assert!(base91(MODULE).bytes().all(|it| it.is_ascii_graphic() && it != b'<'));
    }
}
