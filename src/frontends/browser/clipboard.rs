//! The browser's clipboard. Reading it is asynchronous: the text arrives later, as a paste message.

use super::messages::FromModule;
use crate::platform::emit;
use crate::screens::Shell;
use crate::text::Problem;
use crate::ui::clipboard::Clipboard;
use crate::ui::input::{DeviceEvent, Trigger};
use std::cell::{Cell, RefCell};

thread_local! {
    /// The pasted text, which is set only while the shell handles the paste event.
    static PASTED: Cell<Option<String>> = Cell::default();
    /// What this page copied last. It is pasted if the browser will not share its clipboard.
    static COPIED: RefCell<Option<String>> = RefCell::default();
}

pub struct BrowserClipboard;

impl Clipboard for BrowserClipboard {
    fn write(&mut self, text: String) -> Result<(), Problem> {
        emit(&FromModule::Copy, text.as_bytes());
        COPIED.set(Some(text));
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

/// Handles the browser's refusal to paste or to copy.
pub fn refused(shell: &mut Shell, is_paste: bool) -> Result<(), Problem> {
    if !is_paste {
        // The script shows the text for the user to copy, so "Copied" must go.
        shell.ctx.toasts.clear();
        shell.ctx.redraw();
        return Ok(());
    }
    let Some(copied) = COPIED.with_borrow(Clone::clone) else {
        let keys = Trigger::Ctrl('v').label();
        return Err(Problem::error(format!("This browser refused to paste. Try {keys}.")));
    };
    paste(shell, copied.as_bytes());
    Ok(())
}
