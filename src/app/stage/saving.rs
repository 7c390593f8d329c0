//! The keys that save a game to send to someone, after playing it or while watching it.

use crate::app::widgets::Hint;
use crate::app::{Context, Key};
use crate::replay::Replay;

const PAGE: Key = Key::Char('f');
/// Outside a page, the replay is a file already.
const REPLAY: Key = Key::Char('c');

pub fn save_hints(ctx: &Context) -> Vec<Hint> {
    let replay = ctx.device.is_page.then(|| Hint::new(REPLAY, "Save replay"));
    [Hint::new(PAGE, "Save page")].into_iter().chain(replay).collect()
}

/// Does nothing unless `key` is one that saves.
pub fn save(key: Key, replay: impl FnOnce() -> Replay, name: &str, ctx: &mut Context) {
    match key {
        PAGE => _ = ctx.save_page(&replay(), name),
        REPLAY if ctx.device.is_page => _ = ctx.save_replay(&replay(), name),
        _ => {}
    }
}
