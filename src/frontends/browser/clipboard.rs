//! The browser's clipboard, which gives its text only later, or as the player pastes it.

use super::messages::FromModule;
use crate::platform::emit;
use crate::screens::Shell;
use crate::text::Problem;
use crate::ui::clipboard::Clipboard;
use crate::ui::input::{DeviceEvent, Trigger};
use std::cell::Cell;

thread_local! {
    /// Held only while the screen is told of it.
    static PASTED: Cell<Option<String>> = Cell::default();
}

pub struct BrowserClipboard;

impl Clipboard for BrowserClipboard {
    fn write(&mut self, text: String) -> Result<(), Problem> {
        emit(&FromModule::Copy, text.as_bytes());
        Ok(())
    }

    fn read(&mut self) -> Result<Option<String>, Problem> {
        let pasted = PASTED.take();
        if pasted.is_none() {
            emit(&FromModule::AskForPaste, &[]);
        }
        Ok(pasted)
    }
}

pub fn paste(shell: &mut Shell, text: &[u8]) {
    PASTED.set(Some(String::from_utf8_lossy(text).into()));
    shell.handle(DeviceEvent::Paste);
    PASTED.take();
}

pub fn refusal(is_paste: bool) -> Problem {
    Problem::error(match is_paste {
        true => format!("This browser refused to paste. Try {}.", Trigger::Ctrl('v').label()),
        false => {
            "This browser refused to copy it. Watch the replay, and save it from there.".into()
        }
    })
}
