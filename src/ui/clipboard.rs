//! The clipboard, as the screens use it.

use crate::text::Problem;

pub trait Clipboard {
    fn write(&mut self, text: String) -> Result<(), Problem>;

    /// Returns the clipboard's text, which is empty if it holds none. A browser answers later, so
    /// there this returns `None` at first. The screen then gets its paste command again, and the
    /// second call returns the text.
    fn read(&mut self) -> Result<Option<String>, Problem>;
}

/// A private clipboard, for the terminal and for tests.
impl Clipboard for String {
    fn write(&mut self, text: String) -> Result<(), Problem> {
        *self = text;
        Ok(())
    }

    fn read(&mut self) -> Result<Option<String>, Problem> {
        Ok(Some(self.clone()))
    }
}

/// The desktop's clipboard. It is opened on first use and then kept open, because on X11 the copied
/// text is lost when it closes.
#[cfg(not(target_family = "wasm"))]
#[derive(Default)]
pub struct SystemClipboard(Option<arboard::Clipboard>);

#[cfg(not(target_family = "wasm"))]
mod system {
    use super::{Clipboard, Problem, SystemClipboard};
    use arboard::Error;

    impl SystemClipboard {
        fn open(&mut self) -> Result<&mut arboard::Clipboard, Error> {
            let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
            Ok(self.0.insert(clipboard))
        }
    }

    impl Clipboard for SystemClipboard {
        fn write(&mut self, text: String) -> Result<(), Problem> {
            self.open().and_then(|it| it.set_text(text)).map_err(to_problem)
        }

        fn read(&mut self) -> Result<Option<String>, Problem> {
            match self.open().and_then(|it| it.get_text()) {
                Err(Error::ContentNotAvailable) => Ok(Some(String::new())),
                read => read.map(Some).map_err(to_problem),
            }
        }
    }

    fn to_problem(error: Error) -> Problem {
        Problem::error(format!("cannot use the clipboard: {error}"))
    }
}
