//! The keys of a keyboard, and their names.

use super::layout::Layout;
use crate::engine::Dir;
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
    Numpad(u8),
    /// A key that types, named by the small letter, digit or punctuation that a US keyboard has in
    /// its position. A terminal reports no positions, so there it is the character that was typed.
    Char(char),
}

/// A key going down, or repeating because it is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    pub repeat: bool,
    pub shift: bool,
    /// Whether Ctrl is held, or Cmd on a Mac.
    pub ctrl: bool,
}

impl Keystroke {
    /// Returns a fresh press of `key` with no modifier.
    pub fn plain(key: Key) -> Self {
        Self { key, repeat: false, shift: false, ctrl: false }
    }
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
    /// Returns the key that types `c`, in either case.
    pub fn typing(c: char) -> Self {
        match c {
            ' ' => Self::Space,
            c => Self::Char(c.to_ascii_lowercase()),
        }
    }

    /// Parses what [`fmt::Display`] writes, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let named = NAMED.iter().map(|&(key, _)| key);
        let numbered = (1..=12).map(Self::Function).chain((0..=9).map(Self::Numpad));
        let typed = name.chars().next().filter(|c| !c.is_control()).map(Self::typing);
        named.chain(numbered).chain(typed).find(|key| key.to_string().eq_ignore_ascii_case(name))
    }

    /// Returns what is printed on the key, in the layout that is in use.
    pub fn label(self) -> String {
        let is_apple = Layout::in_use(|layout| layout.is_apple);
        match self {
            Self::Char(physical) => match capital(Layout::in_use(|it| it.label(physical))) {
                // Keyboards for other scripts show the US label too. Alone, a Russian К looks like K.
                label @ '\u{370}'.. if label.is_alphabetic() => format!("{self}/{label}"),
                label => label.into(),
            },
            Self::Backspace if is_apple => Self::Delete.to_string(),
            Self::Arrow(dir) => ["↑", "↓", "←", "→"][dir as usize].into(),
            key => key.to_string(),
        }
    }
}

/// Returns the upper case of `letter`. One that has none of its own, such as `ß`, `µ` or a final
/// `ς`, stays as it is.
fn capital(letter: char) -> char {
    letter.to_uppercase().find(|capital| capital.to_lowercase().eq([letter])).unwrap_or(letter)
}

/// Writes the key's name, which is the same in every layout. Players are shown [`Key::label`].
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Function(number) => write!(f, "F{number}"),
            Self::Numpad(digit) => write!(f, "Pad{digit}"),
            Self::Char(c) => write!(f, "{}", c.to_ascii_uppercase()),
            key => f.write_str(NAMED.iter().find(|(named, _)| named == key).map_or("", |it| it.1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_reads_back_from_its_name() {
        let others = [Key::Function(1), Key::Function(12), Key::Numpad(8)];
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
    fn a_key_is_labelled_as_the_layout_labels_it() {
        let labels = |layout: Layout| {
            layout.put_in_use();
            "wasd1-".chars().map(|place| Key::Char(place).label()).collect::<String>()
        };
        assert_eq!(labels(Layout::default()), "WASD1-");
        assert_eq!(labels(Layout::of(Layout::FRENCH)), "ZQSD1)");
        assert_eq!(labels(Layout::of(Layout::RUSSIAN)), "W/ЦA/ФS/ЫD/В1-");
        let labels_of_keys = [('w', 'ς'), ('a', 'α'), ('s', '\u{e31}'), ('-', 'ß')].into();
        assert_eq!(labels(Layout { labels: labels_of_keys, ..Layout::default() }), "W/ςA/ΑSD1ß");
    }
}
