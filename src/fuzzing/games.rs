//! Fuzzes replays, packs, the pages that hold them, and moves.

use super::{full_header, ok_or_show, play_and_draw};
use crate::cli::Moves;
use crate::page;
use crate::replay::{self, Log, Press, Replay};
use crate::store::{File, LoadRequest, Memory, PackContents, Store, Unpacked};
use crate::text::{self, Problem};
use std::path::Path;

/// Reads a replay, alone or in a message or a page. It must read back after being written, even
/// when quoted in mail, and must unpack and play.
pub fn replay(bytes: &[u8]) {
    let Some(read) = ok_or_show(page::read_replay(&text::decode_truncated(bytes, "a").0, "a"))
    else {
        return;
    };
    for text in [read.to_text(), quoted_in_mail(&read.to_text())] {
        assert_eq!(replay::parse(&text, "a").as_ref(), Ok(&read), "{text}");
    }
    assert_unpacks(|store, folder| store.authoring.unpack(&read.header, folder));
    ok_or_show(play_and_draw(&read));
}

/// Reads a pack, with the same checks as [`replay`]. It must also install, with all of its levels
/// and ghosts.
pub fn pack(bytes: &[u8]) {
    let Some(read) = ok_or_show(PackContents::read(bytes, "a")) else { return };
    for text in [read.to_text(), quoted_in_mail(&read.to_text())] {
        assert_eq!(PackContents::parse(&text).as_ref(), Ok(&read), "{text}");
    }
    assert_unpacks(|store, folder| store.authoring.unpack_pack(&read, folder));
    let store = Store::in_memory(&Memory::default());
    let (pack, _) = store.packs.install(&read, Path::new("a.html")).unwrap();
    let levels = store.finder.levels_in(&pack).unwrap();
    assert_eq!(levels.len(), read.levels.len());
    for level in levels.iter().map(File::reference) {
        ok_or_show(store.loader.load_game(&LoadRequest::new(&level)).game);
        store.loader.ghost_of(&level).transpose().unwrap();
    }
}

fn quoted_in_mail(text: &str) -> String {
    let lines = text.lines().flat_map(|line| ["> ", line, "\n"]);
    format!("You wrote:\n{}\nWell played!\n", String::from_iter(lines))
}

fn assert_unpacks(unpack: impl FnOnce(&Store, &Path) -> Result<Unpacked, Problem>) {
    let memory = Memory::default();
    let folder = Path::new("/a/b");
    let store = Store::in_memory(&memory);
    let unpacked = ok_or_show(unpack(&store, folder));
    for (path, contents) in memory.take_changes() {
        assert!(contents.is_none() || unpacked.is_some() && path.starts_with(folder), "{path:?}");
    }
    unpacked.and_then(|it| ok_or_show(store.loader.load_game(&LoadRequest::new(it.level)).game));
}

/// Reads the value of `--moves`.
pub fn moves(bytes: &[u8]) {
    if let Ok(Moves { ticks, inputs }) = Moves::parse(&String::from_utf8_lossy(bytes)) {
        assert!(inputs.iter().all(|(tick, _)| (1..=ticks).contains(tick)));
        let presses = inputs.into_iter().map(|(tick, input)| Press { tick, player: 1, input });
        let replay = Replay { header: full_header(), log: Log::of_presses(presses) };
        assert_eq!(replay::parse(&replay.to_text(), "a"), Ok(replay));
    }
}
