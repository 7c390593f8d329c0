//! What the keyboard in use has on the keys that type.
//!
//! Such a key is known by its place, which is named by what a US keyboard has there. Its mark is
//! what the layout in use has there, and only labels it. So no layout puts two jobs on one key.

use std::cell::RefCell;
use std::collections::BTreeMap;

/// Each row's first scan code on a PC, and its places.
const ROWS: [(u8, &str); 4] =
    [(2, "1234567890-="), (16, "qwertyuiop[]"), (30, "asdfghjkl;'`"), (43, "\\zxcvbnm,./")];

/// The web's names for the places, letters and digits apart.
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

/// Each scan code with its place.
pub fn places() -> impl Iterator<Item = (u8, char)> {
    ROWS.into_iter().flat_map(|(first, row)| (first..).zip(row.chars()))
}

/// The web's name for a place, such as `KeyW`. The preferences file has it too.
pub fn code(place: char) -> Option<String> {
    match place {
        'a'..='z' => Some(format!("Key{}", place.to_ascii_uppercase())),
        '0'..='9' => Some(format!("Digit{place}")),
        _ => CODES.iter().find(|it| it.0 == place).map(|it| it.1.into()),
    }
}

pub fn place_of_code(name: &str) -> Option<char> {
    places().map(|it| it.1).find(|&place| code(place).is_some_and(|code| code == name))
}

/// What the key in each place types by itself. A place that is left out is as in the US.
pub type Marks = BTreeMap<char, char>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub marks: Marks,
    /// The layout by which release 1 named the keys that it saved: X11's first, and elsewhere none.
    pub old_marks: Marks,
    pub is_apple: bool,
}

thread_local! {
    /// `None` in a terminal, which hears only letters.
    static IN_USE: RefCell<Option<Layout>> = const { RefCell::new(None) };
}

impl Layout {
    pub fn in_use<T>(ask: impl FnOnce(&Self) -> T) -> T {
        IN_USE.with_borrow(|layout| ask(layout.as_ref().unwrap_or(&Self::default())))
    }

    /// Whether the front end tells keys by their places.
    pub fn is_known() -> bool {
        IN_USE.with_borrow(Option::is_some)
    }

    /// Tells whether that was a change.
    pub fn put_in_use(self) -> bool {
        let layout = Some(self);
        IN_USE.replace(layout.clone()) != layout
    }

    /// What to look for on the key. A digit is there even where it takes Shift to type it.
    pub fn mark(&self, place: char) -> char {
        let shows = |mark: &&char| unicode_width::UnicodeWidthChar::width(**mark) > Some(0);
        let mark = self.marks.get(&place).filter(shows).filter(|mark| !mark.is_whitespace());
        *mark.filter(|_| !place.is_ascii_digit()).unwrap_or(&place)
    }

    /// The letter of a shortcut: the key's own, or the US one if the layout has that nowhere.
    pub fn letter(&self, place: char) -> Option<char> {
        let is_elsewhere = || self.marks.values().any(|&mark| mark == place);
        let own = Some(self.mark(place)).filter(char::is_ascii_lowercase);
        own.or(Some(place).filter(|place| place.is_ascii_lowercase() && !is_elsewhere()))
    }

    /// The place of the key that release 1 saved by this name.
    pub fn old_place(&self, name: char) -> char {
        let found = self.old_marks.iter().find(|&(_, &mark)| mark == name);
        // `+` and `*` were the number pad's.
        found.filter(|_| code(name).is_some()).map_or(name, |(&place, _)| place)
    }
}

#[cfg(test)]
impl Layout {
    pub const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!";
    pub const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.";

    /// As X11 would report it.
    pub fn of(marks: &str) -> Self {
        let marks: Marks = places().map(|it| it.1).zip(marks.chars()).collect();
        Self { old_marks: marks.clone(), marks, is_apple: false }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_reads_back_from_its_code() {
        assert!(places().all(|(_, place)| place_of_code(&code(place).unwrap()) == Some(place)));
        assert_eq!(
            ["KeyW", "Digit0", "Quote", "W"].map(place_of_code),
            [Some('w'), Some('0'), Some('\''), None]
        );
    }

    #[test]
    fn a_shortcut_goes_by_its_letter_wherever_the_layout_has_one() {
        let letters = |marks| ['w', 'z', ';', 'm', '1'].map(|at| Layout::of(marks).letter(at));
        assert_eq!(letters(Layout::FRENCH), [Some('z'), Some('w'), Some('m'), None, None]);
        assert_eq!(letters(Layout::RUSSIAN), [Some('w'), Some('z'), None, Some('m'), None]);
    }
}
