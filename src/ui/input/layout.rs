//! The keyboard's layout: which character is printed on each key that types.
//!
//! Such a key is identified by its position, as a physical key, and named after the character that
//! a US keyboard has there. The layout only supplies its label. So WASD is in the same place on
//! every keyboard, and no layout can put two commands on one key.

use std::cell::RefCell;
use std::collections::BTreeMap;
use unicode_width::UnicodeWidthChar;

/// For each row of a PC keyboard, the scan code of its first key and the names of its keys.
const ROWS: [(u8, &str); 4] =
    [(2, "1234567890-="), (16, "qwertyuiop[]"), (30, "asdfghjkl;'`"), (43, "\\zxcvbnm,./")];

/// The web's codes for the physical keys that are not letters or digits.
const CODES: [(char, &str); 11] = [
    ('-', "Minus"),
    ('=', "Equal"),
    ('[', "BracketLeft"),
    (']', "BracketRight"),
    (';', "Semicolon"),
    ('\'', "Quote"),
    ('`', "Backquote"),
    ('\\', "Backslash"),
    (',', "Comma"),
    ('.', "Period"),
    ('/', "Slash"),
];

/// Returns the scan code and the name of each physical key.
pub fn physical_keys() -> impl Iterator<Item = (u8, char)> {
    ROWS.into_iter().flat_map(|(first, row)| (first..).zip(row.chars()))
}

/// Returns the web's code for a physical key, such as `KeyW`. The preferences file uses these too.
pub fn code(physical: char) -> Option<String> {
    match physical {
        'a'..='z' => Some(format!("Key{}", physical.to_ascii_uppercase())),
        '0'..='9' => Some(format!("Digit{physical}")),
        _ => CODES.iter().find(|(key, _)| *key == physical).map(|&(_, code)| code.into()),
    }
}

/// The reverse of [`code`].
pub fn key_of_code(name: &str) -> Option<char> {
    physical_keys().map(|(_, key)| key).find(|&key| code(key).is_some_and(|code| code == name))
}

/// What each physical key types with no modifier. A key that is left out is as on a US keyboard.
pub type Labels = BTreeMap<char, char>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub labels: Labels,
    /// The labels by which version 0.1.0 named the keys that it saved. On X11 they are those of the
    /// user's first layout. Elsewhere that version saved physical keys, and this is empty.
    pub old_labels: Labels,
    pub is_apple: bool,
}

thread_local! {
    /// `None` in a terminal, which reports characters and not physical keys.
    static IN_USE: RefCell<Option<Layout>> = const { RefCell::new(None) };
}

impl Layout {
    /// Calls `read` with the current layout, or with the US layout if none is known.
    pub fn in_use<T>(read: impl FnOnce(&Self) -> T) -> T {
        IN_USE.with_borrow(|layout| read(layout.as_ref().unwrap_or(&Self::default())))
    }

    /// Returns whether the front end reports physical keys.
    pub fn is_known() -> bool {
        IN_USE.with_borrow(Option::is_some)
    }

    /// Makes this the current layout. Returns whether it differs from the one before.
    pub fn put_in_use(self) -> bool {
        let layout = Some(self);
        IN_USE.replace(layout.clone()) != layout
    }

    /// Returns the character to look for on a physical key.
    pub fn label(&self, physical: char) -> char {
        // A digit is printed on its key even where it takes Shift to type it.
        if physical.is_ascii_digit() {
            return physical;
        }
        match self.labels.get(&physical) {
            Some(&label) if label.width() > Some(0) && !label.is_whitespace() => label,
            _ => physical,
        }
    }

    /// Returns the letter that a physical key has in a Ctrl shortcut. That is its label or, in a
    /// layout such as Russian that has its US letter on no key, that US letter.
    pub fn shortcut_letter(&self, physical: char) -> Option<char> {
        let label = self.label(physical);
        if label.is_ascii_lowercase() {
            return Some(label);
        }
        let is_on_another_key = self.labels.values().any(|&label| label == physical);
        (physical.is_ascii_lowercase() && !is_on_another_key).then_some(physical)
    }

    /// Returns the physical key that version 0.1.0 saved under this name.
    pub fn key_of_old_name(&self, name: char) -> char {
        // `+` and `*` have no code, and were the number pad's.
        if code(name).is_none() {
            return name;
        }
        self.old_labels.iter().find(|&(_, &label)| label == name).map_or(name, |(&key, _)| key)
    }
}

#[cfg(test)]
impl Layout {
    pub const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!";
    pub const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.";

    /// Returns the layout with these labels, as X11 would report it.
    pub fn of(labels: &str) -> Self {
        let labels: Labels = physical_keys().map(|it| it.1).zip(labels.chars()).collect();
        Self { old_labels: labels.clone(), labels, is_apple: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_physical_key_reads_back_from_its_code() {
        assert!(
            physical_keys().all(|(_, place)| key_of_code(&code(place).unwrap()) == Some(place))
        );
        assert_eq!(
            ["KeyW", "Digit0", "Quote", "W"].map(key_of_code),
            [Some('w'), Some('0'), Some('\''), None]
        );
    }

    #[test]
    fn a_shortcut_goes_by_its_letter_wherever_the_layout_has_one() {
        let letters =
            |labels| ['w', 'z', ';', 'm', '1'].map(|at| Layout::of(labels).shortcut_letter(at));
        assert_eq!(letters(Layout::FRENCH), [Some('z'), Some('w'), Some('m'), None, None]);
        assert_eq!(letters(Layout::RUSSIAN), [Some('w'), Some('z'), None, Some('m'), None]);
    }
}
