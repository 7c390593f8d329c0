//! What a person did, in terms that no front end owns.

mod keystroke;
pub mod layout;

pub use keystroke::Keystroke;
pub use layout::Layout;

use crate::engine::{Dir, Input};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Arrow(Dir),
    Enter,
    Escape,
    Space,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    LeftShift,
    RightShift,
    LeftCtrl,
    RightCtrl,
    /// F1 to F12.
    Function(u8),
    /// A digit on the number pad.
    Pad(u8),
    /// The key in the place where a US keyboard has this small letter, digit or punctuation mark.
    /// In a terminal, the key that types it.
    Char(char),
    /// Stands for an [`Event::Shortcut`] in a hint or a [`ClickTarget`]. No front end sends it.
    Shortcut(char),
}

/// These names are kept in the preferences file, so none may change.
const NAMED: [(Key, &str); 19] = [
    (Key::Arrow(Dir::Up), "Up"),
    (Key::Arrow(Dir::Down), "Down"),
    (Key::Arrow(Dir::Left), "Left"),
    (Key::Arrow(Dir::Right), "Right"),
    (Key::Enter, "Enter"),
    (Key::Escape, "Esc"),
    (Key::Space, "Space"),
    (Key::Tab, "Tab"),
    (Key::Backspace, "Backspace"),
    (Key::Delete, "Delete"),
    (Key::Insert, "Insert"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::LeftShift, "LeftShift"),
    (Key::RightShift, "RightShift"),
    (Key::LeftCtrl, "LeftCtrl"),
    (Key::RightCtrl, "RightCtrl"),
];

impl Key {
    /// The key that types `c`, in either case.
    pub fn typing(c: char) -> Self {
        match c {
            ' ' => Self::Space,
            c => Self::Char(c.to_ascii_lowercase()),
        }
    }

    /// Reads what [`fmt::Display`] writes, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let named = NAMED.iter().map(|&(key, _)| key);
        let numbered = (1..=12).map(Self::Function).chain((0..=9).map(Self::Pad));
        let typed = name.chars().next().filter(|c| !c.is_control()).map(Self::typing);
        named.chain(numbered).chain(typed).find(|key| key.to_string().eq_ignore_ascii_case(name))
    }

    /// What is printed on its key cap, in the layout that is in use.
    pub fn label(self) -> String {
        let is_apple = Layout::in_use(|layout| layout.is_apple);
        match self {
            Self::Char(place) => match capital(Layout::in_use(|layout| layout.mark(place))) {
                // Keyboards for other scripts show the US mark too. Alone, a Russian К looks like K.
                mark @ '\u{370}'.. if mark.is_alphabetic() => format!("{self}/{mark}"),
                mark => mark.into(),
            },
            Self::Shortcut(letter) if is_apple => format!("Cmd+{}", capital(letter)),
            Self::Backspace if is_apple => Self::Delete.to_string(),
            Self::Arrow(dir) => ["↑", "↓", "←", "→"][dir as usize].into(),
            key => key.to_string(),
        }
    }
}

/// A mark with no capital of its own stays as it is, such as `ß`, `µ` or a final `ς`.
fn capital(mark: char) -> char {
    mark.to_uppercase().find(|capital| capital.to_lowercase().eq([mark])).unwrap_or(mark)
}

/// The same in every layout. People are shown [`Key::label`].
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function(number) => write!(f, "F{number}"),
            Self::Pad(digit) => write!(f, "Pad{digit}"),
            Self::Char(c) => write!(f, "{}", c.to_ascii_uppercase()),
            Self::Shortcut(letter) => write!(f, "Ctrl+{}", capital(*letter)),
            key => f.write_str(NAMED.iter().find(|(named, _)| named == key).map_or("", |it| it.1)),
        }
    }
}

/// In pixels from the top left of the window; it may lie outside during a drag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// Something that a screen drew and the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickTarget {
    /// A click on it reaches the screen as a press of this key.
    Key(Key),
    /// A page's back arrow while a text field has the focus. Escape would discard the text, so the
    /// shell sends Enter first.
    BackFromTyping,
    Row(usize),
    Tab(usize),
    /// The box that switches a row on or off.
    Check(usize),
    /// A control within a row that moves its value back (-1) or on (1).
    Adjust(usize, i8),
    /// A row of a second list, beside the first.
    Detail(usize),
    /// A person's button for an action.
    Action(usize, Input),
    /// The list of the files that were sent. The shell closes it, and no screen hears of that.
    Receipt,
}

impl ClickTarget {
    /// What a screen hears when it is clicked or tapped.
    pub fn click(self) -> Event {
        match self {
            Self::Key(Key::Shortcut(letter)) => Event::Shortcut { letter, shift: false },
            Self::Key(key) => Event::press(key),
            _ => Event::Click(self),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `repeat` is set while the key is held.
    Key {
        key: Key,
        repeat: bool,
        shift: bool,
    },
    /// A letter with Ctrl, or Cmd on a Mac, sent in place of its key.
    Shortcut {
        letter: char,
        shift: bool,
    },
    /// Text, sent after the key that typed it.
    Typed(char),
    /// The left button, away from any [`ClickTarget`].
    MouseDown(Point),
    MouseUp(Point),
    MouseMove(Point),
    /// Notches, positive down the page.
    Wheel(i32),
    /// The shell sends this when the mouse moves onto a spot.
    Hover(ClickTarget),
    /// The shell sends this in place of a [`Self::MouseDown`] on a spot.
    Click(ClickTarget),
    /// A finger that landed at `from` has set off, or has turned without lifting.
    Swipe {
        dir: Dir,
        from: Point,
        is_first: bool,
    },
    /// A finger that landed on this row has dragged its list so many rows, positive down the page.
    Scroll(ClickTarget, i32),
    /// Two fingers that are down together have moved.
    Pinch {
        from: [Point; 2],
        to: [Point; 2],
    },
    FocusLost,
}

impl Event {
    pub fn press(key: Key) -> Self {
        Self::Key { key, repeat: false, shift: false }
    }

    /// The key, if one has just gone down.
    pub fn pressed(self) -> Option<Key> {
        match self {
            Self::Key { key, repeat: false, .. } => Some(key),
            _ => None,
        }
    }

    /// The key, if one has just gone down or is repeating.
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Key { key, .. } => Some(key),
            _ => None,
        }
    }

    /// -1 for the left arrow and 1 for the right, pressed or repeating.
    pub fn sideways(self) -> Option<i8> {
        match self.key()? {
            Key::Arrow(Dir::Left) => Some(-1),
            Key::Arrow(Dir::Right) => Some(1),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_reads_back_from_its_name() {
        let others = [Key::Function(1), Key::Function(12), Key::Pad(8)];
        let typed = "af1.é".chars().map(Key::Char);
        for key in NAMED.map(|(key, _)| key).into_iter().chain(others).chain(typed) {
            assert_eq!(Key::from_name(&key.to_string()), Some(key));
        }
        assert_eq!(Key::from_name("pageup"), Some(Key::PageUp));
        for name in ["", "F13", "Wibble", "\x1b"] {
            assert_eq!(Key::from_name(name), None);
        }
    }

    #[test]
    fn a_key_is_labelled_as_the_layout_marks_it() {
        let labels = |layout: Layout| {
            layout.put_in_use();
            "wasd1-".chars().map(|place| Key::Char(place).label()).collect::<String>()
        };
        assert_eq!(labels(Layout::default()), "WASD1-");
        assert_eq!(labels(Layout::of(Layout::FRENCH)), "ZQSD1)");
        assert_eq!(labels(Layout::of(Layout::RUSSIAN)), "W/ЦA/ФS/ЫD/В1-");
        let marks = [('w', 'ς'), ('a', 'α'), ('s', '\u{e31}'), ('-', 'ß')].into();
        assert_eq!(labels(Layout { marks, ..Layout::default() }), "W/ςA/ΑSD1ß");
        assert_eq!(Key::Shortcut('z').label(), "Ctrl+Z");
        Layout { is_apple: true, ..Layout::default() }.put_in_use();
        assert_eq!(Key::Shortcut('z').label(), "Cmd+Z");
    }
}
