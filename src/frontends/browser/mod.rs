//! The front end that shows the screens in a web page. Its script, in `web/`, only carries
//! messages between this module and the browser.

mod clipboard;
mod keys;
mod messages;
mod opening;
mod page;
mod picture;
mod speakers;
mod storage;

use crate::check::LevelChecker;
use crate::platform::{Server, emit, server};
use crate::runner::{DebugService, GameService, Replayer, ScriptChecker};
use crate::screens::jobs::GifMaker;
use messages::{FromModule, ToModule};
use page::Page;
use std::cell::RefCell;
use std::time::Duration;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static PAGE: RefCell<Page> = RefCell::default();
    /// Answers requests when the module runs in a Web Worker, where `PAGE` is not used.
    static SERVER: RefCell<Option<Server>> = RefCell::default();
}

/// Returns a buffer for the script's next message: its JSON, and then any bytes that go with it.
#[unsafe(no_mangle)]
extern "C" fn inbox(size: usize) -> *mut u8 {
    INBOX.set(vec![0; size]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn receive(json_size: usize) {
    std::panic::set_hook(Box::new(|panic| {
        emit(&FromModule::Print { text: panic.to_string() }, &[])
    }));
    // A backup can take a third of the module's memory, so the bytes are not copied.
    let mut bytes = INBOX.take();
    let json = Vec::from_iter(bytes.drain(..json_size));
    match serde_json::from_slice(&json).expect("a message of the script's") {
        ToModule::Request { service } => SERVER.with_borrow_mut(|running| {
            let servers = [
                server::<GameService>,
                server::<DebugService>,
                server::<ScriptChecker>,
                server::<Replayer>,
                server::<LevelChecker>,
                server::<GifMaker>,
            ];
            let start = || servers.iter().find_map(|server| server(&service)).expect("a service");
            running.get_or_insert_with(start)(&bytes);
        }),
        input => PAGE.with_borrow_mut(|page| page.receive(input, bytes)),
    }
}

/// Returns the milliseconds until it should be called again, or -1 if a frame must be drawn.
#[unsafe(no_mangle)]
extern "C" fn update(elapsed_ms: f64) -> f64 {
    let elapsed = Duration::try_from_secs_f64(elapsed_ms / 1000.0).unwrap_or_default();
    let wait = PAGE.with_borrow_mut(|page| page.update(elapsed));
    wait.map_or(-1.0, |wait| wait.as_secs_f64() * 1000.0)
}

/// Draws a frame. The script must then call [`next_patch`] until there is none left.
#[unsafe(no_mangle)]
extern "C" fn draw(width: usize, height: usize) {
    PAGE.with_borrow_mut(|page| page.draw(width, height));
}

/// Returns the next changed part of the frame, as [`picture::Picture::next_patch`] describes it, or
/// null. It is valid until the next call into the module.
#[unsafe(no_mangle)]
extern "C" fn next_patch() -> *const u32 {
    PAGE.with_borrow_mut(|page| page.picture.next_patch().map_or(std::ptr::null(), <[u32]>::as_ptr))
}
