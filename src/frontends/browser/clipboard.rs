//! The browser's clipboard. Reading it is asynchronous: the text arrives later, as a paste message.

use super::messages::FromModule;
use crate::platform::emit;
use crate::screens::Shell;
use crate::text::Problem;
use crate::ui::clipboard::Clipboard;
use crate::ui::input::{DeviceEvent, Trigger};
use std::cell::Cell;

thread_local! {
    /// The pasted text, which is set only while the shell handles the paste event.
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

pub fn refused_error(is_paste: bool) -> Problem {
    Problem::error(if is_paste {
        format!("This browser refused to paste. Try {}.", Trigger::Ctrl('v').label())
    } else {
        "This browser refused to copy it. Watch the replay, and save it from there.".into()
    })
}
