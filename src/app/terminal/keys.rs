//! From crossterm's events to the screens'.

use crate::app::{Event, Key};
use crate::engine::Dir;
use crossterm::event::{Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub enum Request {
    Screen(Event),
    Redraw,
    Quit,
    Nothing,
}

pub fn translate(event: TerminalEvent) -> Request {
    match event {
        TerminalEvent::Key(key) if key.kind != KeyEventKind::Release => translate_key(key),
        TerminalEvent::FocusLost => Request::Screen(Event::FocusLost),
        TerminalEvent::Resize(..) => Request::Redraw,
        _ => Request::Nothing,
    }
}

fn translate_key(KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Request {
    let key = match code {
        KeyCode::Char(letter) if modifiers.contains(KeyModifiers::CONTROL) => match letter {
            'c' | 'd' => return Request::Quit,
            'l' => return Request::Redraw,
            _ => return Request::Nothing,
        },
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
        _ => return Request::Nothing,
    };
    let (repeat, shift) = (kind == KeyEventKind::Repeat, modifiers.contains(KeyModifiers::SHIFT));
    Request::Screen(Event::Key { key, repeat, shift })
}
