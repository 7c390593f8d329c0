//! Text that is copied and pasted.

use crate::text::Problem;

pub trait Clipboard {
    fn write(&mut self, text: String) -> Result<(), Problem>;

    /// Empty if it holds no text. `None` while a browser is asked for it: once that answers, the
    /// screen hears Ctrl+V, and may read again.
    fn read(&mut self) -> Result<Option<String>, Problem>;
}

/// One that no other program shares.
impl Clipboard for String {
    fn write(&mut self, text: String) -> Result<(), Problem> {
        *self = text;
        Ok(())
    }

    fn read(&mut self) -> Result<Option<String>, Problem> {
        Ok(Some(self.clone()))
    }
}

/// Opened when it is first used, and then kept: on X11, what was copied lasts only as long.
#[cfg(not(target_family = "wasm"))]
#[derive(Default)]
pub struct SystemClipboard(Option<arboard::Clipboard>);

#[cfg(not(target_family = "wasm"))]
mod system {
    use super::SystemClipboard;
    use super::{Clipboard, Problem};
    use arboard::Error;

    impl SystemClipboard {
        fn open(&mut self) -> Result<&mut arboard::Clipboard, Error> {
            let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
            Ok(self.0.insert(clipboard))
        }
    }

    impl Clipboard for SystemClipboard {
        fn write(&mut self, text: String) -> Result<(), Problem> {
            self.open().and_then(|it| it.set_text(text)).map_err(refusal)
        }

        fn read(&mut self) -> Result<Option<String>, Problem> {
            match self.open().and_then(|it| it.get_text()) {
                Err(Error::ContentNotAvailable) => Ok(Some(String::new())),
                read => read.map(Some).map_err(refusal),
            }
        }
    }

    fn refusal(error: Error) -> Problem {
        Problem::error(format!("cannot use the clipboard: {error}"))
    }
}
