//! Assembles a page from the files in `web/` and the built-in files.

use crate::platform::bundle::{bundled_files, write_archive};
use crate::script;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use std::io::{Read, Write};

const MARKUP: &str = include_str!("../../web/page.html");
const STYLE: &str = include_str!("../../web/page.css");
const SCRIPT: &str = concat!(
    include_str!("../../web/script/module.js"),
    include_str!("../../web/script/unpacking.js"),
    include_str!("../../web/script/database.js"),
    include_str!("../../web/script/storage.js"),
    include_str!("../../web/script/files.js"),
    include_str!("../../web/script/link.js"),
    include_str!("../../web/script/clipboard.js"),
    include_str!("../../web/script/controls.js"),
    include_str!("../../web/script/gamepads.js"),
    include_str!("../../web/script/picture.js"),
    include_str!("../../web/script/sound.js"),
    include_str!("../../web/script/file_menu.js"),
    include_str!("../../web/script/help.js"),
    include_str!("../../web/script/pane.js"),
    include_str!("../../web/script/main.js"),
);
/// Zstandard makes the module a fifth smaller than gzip does, which keeps a page under 3 MB.
const MODULE: &[u8] = include_bytes!("../../web/moonsnake.wasm.zst");
const ZSTD_DECODER: &[u8] = include_bytes!("../../web/zstd.js.gz");
const EDITOR: &[u8] = include_bytes!("../../web/editor.js.gz");
const NOTICES: &[u8] = include_bytes!("../../web/notices.txt.gz");
/// The pages of the manual that the pane's Help shows. It opens on the first.
const MANUAL: &[(&str, &str)] = &[
    ("lua-api.md", include_str!("../../docs/lua-api.md")),
    ("first-mod.md", include_str!("../../docs/first-mod.md")),
    ("modding.md", include_str!("../../docs/modding.md")),
    ("debugging.md", include_str!("../../docs/debugging.md")),
    ("recipes.md", include_str!("../../docs/recipes.md")),
    ("bundled-mods.md", include_str!("../../docs/bundled-mods.md")),
    ("making-a-game.md", include_str!("../../docs/making-a-game.md")),
    ("levels.md", include_str!("../../docs/levels.md")),
];

/// Returns a page that holds no game yet. Its content security policy allows only this script, the
/// code editor's and this style sheet.
pub fn blank_page() -> String {
    let decoder = String::from_utf8(gunzip(ZSTD_DECODER)).expect("a file that web/build wrote");
    let script = format!("\"use strict\";\n{decoder}{SCRIPT}");
    // The decoder verifies no checksum, so the module is wrapped in gzip for that format's CRC.
    let module = gzip(MODULE, Compression::none());
    let bundled = gzip(&write_archive(bundled_files()), Compression::default());
    // A browser normalises line endings before it checks a hash.
    let [style, script] = [STYLE, &script].map(|text| text.replace("\r\n", "\n"));
    let hash = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
    let help =
        serde_json::json!({ "definitions": script::definitions(), "pages": MANUAL }).to_string();
    MARKUP
        .replace("STYLE_HASH", &hash(style.as_bytes()))
        .replace("SCRIPT_HASH", &hash(script.as_bytes()))
        .replace("EDITOR_HASH", &hash(&gunzip(EDITOR)))
        .replace("/* STYLE */", &style)
        .replace("/* SCRIPT */", &script)
        .replace("/* NOTICES */", &BASE64_STANDARD.encode(NOTICES))
        .replace(
            "/* HELP */",
            &BASE64_STANDARD.encode(gzip(help.as_bytes(), Compression::default())),
        )
        .replace("/* EDITOR */", &BASE64_STANDARD.encode(EDITOR))
        .replace("/* BUNDLED */", &BASE64_STANDARD.encode(bundled))
        .replace("/* MODULE */", &BASE64_STANDARD.encode(module))
}

fn gzip(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory")
}

fn gunzip(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes).expect("a file that web/build wrote");
    bytes
}
