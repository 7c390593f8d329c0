//! From crossterm's events to the screens'.

use crate::engine::Dir;
use crate::ui::{Bindings, Event, Key};
use crossterm::event::{Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub enum Meaning {
    Screen(Event),
    Redraw,
    Quit,
    /// Stop at once, as on a signal.
    Interrupt,
    Nothing,
}

pub fn translate(event: TerminalEvent, bindings: &Bindings) -> Meaning {
    match event {
        TerminalEvent::Key(key) if key.kind != KeyEventKind::Release => {
            translate_key(key, bindings)
        }
        TerminalEvent::FocusLost => Meaning::Screen(Event::FocusLost),
        TerminalEvent::Resize(..) => Meaning::Redraw,
        _ => Meaning::Nothing,
    }
}

fn translate_key(KeyEvent { code, modifiers, kind, .. }: KeyEvent, bindings: &Bindings) -> Meaning {
    let pad = |digit: char| Key::Pad(digit as u8 - b'0');
    let key = match code {
        KeyCode::Char(letter) if modifiers.contains(KeyModifiers::CONTROL) => match letter {
            'c' | 'd' => return Meaning::Interrupt,
            'l' => return Meaning::Redraw,
            _ => return Meaning::Nothing,
        },
        KeyCode::Char(letter) if bindings.uses(Key::typing(letter)) => Key::typing(letter),
        // Q is what people try first in a terminal.
        KeyCode::Char('q' | 'Q') if kind == KeyEventKind::Press => return Meaning::Quit,
        // A terminal does not tell the number pad from the top row.
        KeyCode::Char(digit @ '0'..='9') if bindings.uses(pad(digit)) => pad(digit),
        KeyCode::Char(letter) => Key::typing(letter),
        KeyCode::Up => Key::Arrow(Dir::Up),
        KeyCode::Down => Key::Arrow(Dir::Down),
        KeyCode::Left => Key::Arrow(Dir::Left),
        KeyCode::Right => Key::Arrow(Dir::Right),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Insert => Key::Insert,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::F(number) => Key::Function(number),
        _ => return Meaning::Nothing,
    };
    let (repeat, shift) = (kind == KeyEventKind::Repeat, modifiers.contains(KeyModifiers::SHIFT));
    Meaning::Screen(Event::Key { key, repeat, shift })
}
