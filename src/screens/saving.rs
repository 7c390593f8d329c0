//! The keys that save a game to send to someone, after playing it or while watching it.

use crate::page;
use crate::replay::Replay;
use crate::screens::{Context, Job, Transition};
use crate::ui::Key;
use crate::ui::widgets::Hint;

pub const GIF: Key = Key::Char('e');
const PAGE: Key = Key::Char('f');
/// Outside a page, the replay is a file already.
const REPLAY: Key = Key::Char('c');

pub fn save_hints(ctx: &Context) -> Vec<Hint> {
    let replay = ctx.device.is_page.then(|| Hint::new(REPLAY, "Save replay"));
    [Hint::new(PAGE, "Save page")].into_iter().chain(replay).collect()
}

/// Does nothing unless `key` is one that saves.
pub fn save_by_key(
    key: Key,
    replay: impl FnOnce() -> Replay,
    name: &str,
    ctx: &mut Context,
) -> Transition {
    match key {
        GIF => {
            return Transition::StartJob(Job::Gif { replay: replay().into(), name: name.into() });
        }
        PAGE => _ = ctx.save_export(name, "html", page::of_replay(&replay())),
        REPLAY if ctx.device.is_page => {
            _ = ctx.save_export(name, "replay", Ok(replay().to_text().into()))
        }
        _ => {}
    }
    Transition::Stay
}
