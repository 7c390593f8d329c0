//! From crossterm's events to the screens'.

use crate::engine::Dir;
use crate::screens::Shell;

use crate::ui::input::{DeviceEvent, Key, Keystroke};
use crossterm::event::{Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub enum Meaning {
    Input(DeviceEvent),
    Redraw,
    Quit,
    /// Stop at once, as on a signal.
    Interrupt,
    Nothing,
}

pub fn translate(event: TerminalEvent, shell: &Shell) -> Meaning {
    match event {
        TerminalEvent::Key(key) if key.kind != KeyEventKind::Release => translate_key(key, shell),
        TerminalEvent::FocusLost => Meaning::Input(DeviceEvent::FocusLost),
        TerminalEvent::Resize(..) => Meaning::Redraw,
        _ => Meaning::Nothing,
    }
}

fn translate_key(KeyEvent { code, modifiers, kind, .. }: KeyEvent, shell: &Shell) -> Meaning {
    let bindings = &shell.ctx.bindings;
    let has_command = |key| shell.keymap().command_for(Keystroke::plain(key)).is_some();
    let key = match code {
        KeyCode::Char(letter) if modifiers.contains(KeyModifiers::CONTROL) => match letter {
            'c' | 'd' => return Meaning::Interrupt,
            'l' => return Meaning::Redraw,
            _ => return Meaning::Nothing,
        },
        // Q is what people try first in a terminal.
        KeyCode::Char('q' | 'Q')
            if kind == KeyEventKind::Press && !bindings.uses(Key::Char('q')) =>
        {
            return Meaning::Quit;
        }
        // A terminal does not tell the number pad from the top row.
        KeyCode::Char(digit @ '0'..='9') if !has_command(Key::Char(digit)) => {
            Key::Numpad(digit as u8 - b'0')
        }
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
    let repeat = kind == KeyEventKind::Repeat;
    let shift = modifiers.contains(KeyModifiers::SHIFT);
    Meaning::Input(DeviceEvent::Key(Keystroke { key, repeat, shift, ctrl: false }))
}
