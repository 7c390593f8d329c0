//! Puts the page together from the files in `web/`.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const MARKUP: &str = include_str!("../../../web/page.html");
const STYLE: &str = include_str!("../../../web/page.css");
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../../../web/script/module.js"),
    include_str!("../../../web/script/storage.js"),
    include_str!("../../../web/script/link.js"),
    include_str!("../../../web/script/controls.js"),
    include_str!("../../../web/script/pane.js"),
    include_str!("../../../web/script/main.js"),
);
const MODULE: &[u8] = include_bytes!("../../../web/moonsnake.wasm.gz");

/// A page that holds no game yet. Its policy lets only this script and this style run.
pub fn blank_page() -> String {
    // A browser hashes the text after it has unified the line ends.
    let [style, script] = [STYLE, SCRIPT].map(|text| text.replace("\r\n", "\n"));
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    (MARKUP.replace("STYLE_HASH", &hash(&style)).replace("SCRIPT_HASH", &hash(&script)))
        .replace("/* STYLE */", &style)
        .replace("/* SCRIPT */", &script)
        .replace("/* MODULE */", &BASE64_STANDARD.encode(MODULE))
}
