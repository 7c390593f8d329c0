//! What a key means, given the others that are held. The window and the page agree on it.

use super::{Event, Key, Layout};
use crate::screens::Shell;
use crate::ui::Bindings;

/// A key going down, or repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    pub repeat: bool,
    pub shift: bool,
    /// Ctrl, or Cmd on a Mac.
    pub command: bool,
}

impl Shell {
    pub fn handle_keystroke(&mut self, Keystroke { key, repeat, shift, command }: Keystroke) {
        let event = match key {
            Key::Char(place) if command && !self.plays_with_ctrl() => {
                let Some(letter) = Layout::in_use(|layout| layout.letter(place)) else { return };
                Event::Shortcut { letter, shift }
            }
            // A Mac's Backspace is marked "delete", and most have no other.
            Key::Backspace if Layout::in_use(|it| it.is_apple) && !self.needs_backspace() => {
                Event::Key { key: Key::Delete, repeat, shift }
            }
            _ => Event::Key { key, repeat, shift },
        };
        self.handle(event);
    }

    /// Whether Ctrl has a job in the game on show, so that holding it must not stop the others.
    pub fn plays_with_ctrl(&self) -> bool {
        let is_bound = [Key::LeftCtrl, Key::RightCtrl].map(|key| self.ctx.bindings.uses(key));
        is_bound.contains(&true) && self.game_view().is_some() && !Layout::in_use(|it| it.is_apple)
    }

    /// In a game, if it is bound; otherwise to cancel a GIF.
    fn needs_backspace(&self) -> bool {
        let is_bound = self.ctx.bindings.uses(Key::Backspace);
        if is_bound { self.game_view().is_some() } else { self.jobs.gif.is_some() }
    }

    /// A front end that tells keys by their places calls this first, and again after a change.
    pub fn set_layout(&mut self, layout: Layout) {
        if layout.put_in_use() {
            self.ctx.bindings = Bindings::load(&self.ctx.preferences.keys);
            self.ctx.redraw();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screens::Route;
    use crate::screens::testing::Driver;

    #[test]
    fn the_key_that_a_mac_marks_delete_resets_the_keys() {
        for is_apple in [false, true] {
            let mut driver = Driver::at(Route::Keys);
            driver.shell.set_layout(Layout { is_apple, ..Layout::default() });
            driver.keys("Enter Q");
            let stroke =
                Keystroke { key: Key::Backspace, repeat: false, shift: false, command: false };
            driver.shell.handle_keystroke(stroke);
            assert_eq!(driver.shell.ctx.bindings == Bindings::default(), is_apple);
        }
    }
}
