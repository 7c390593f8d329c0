//! Puts the page together from the files in `web/`.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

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

/// A page that holds no game yet. Its policy lets only this script and this style run.
pub fn blank_page() -> String {
    // A browser hashes the text after it has unified the line ends.
    let [style, script] = [STYLE, SCRIPT].map(|text| text.replace("\r\n", "\n"));
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    (MARKUP.replace("STYLE_HASH", &hash(&style)).replace("SCRIPT_HASH", &hash(&script)))
        .replace("/* STYLE */", &style)
        .replace("/* SCRIPT */", &script)
        .replace("/* NOTICES */", &base91(NOTICES))
        .replace("/* MODULE */", &base91(MODULE))
}

/// Thirteen bits in two characters, the lowest first, where base64 has twelve. The digits run from
/// `#`, but `~` stands in for `<`, which could end the element.
fn base91(bytes: &[u8]) -> String {
    let mut digits = Vec::new();
    let (mut bits, mut held) = (0, 0);
    for &byte in bytes {
        (bits, held) = (bits | u32::from(byte) << held, held + 8);
        if held >= 13 {
            digits.extend([bits % 8192 % 91, bits % 8192 / 91]);
            (bits, held) = (bits >> 13, held - 13);
        }
    }
    // A whole byte of padding would be read as one.
    digits.extend(
        [bits % 91, bits / 91].into_iter().take(usize::from(held > 0) + usize::from(held > 6)),
    );
    let letters = digits.into_iter().map(|digit| char::from(b'#' + digit as u8));
    letters.map(|letter| if letter == '<' { '~' } else { letter }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn base91_pads_by_less_than_a_byte_and_cannot_end_its_element() {
        let written = [&[][..], &[25], &[255, 255], &[1, 0, 4]].map(base91);
        assert_eq!(written, ["", "~#", "$}*", "$#C#"]);
        assert!(base91(MODULE).bytes().all(|it| it.is_ascii_graphic() && it != b'<'));
    }
}
