//! Translates crossterm's events.

use crate::engine::Dir;
use crate::screens::Shell;

use crate::ui::input::{DeviceEvent, Key, Keystroke};
use crossterm::event::{Event as TerminalEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub enum TerminalAction {
    Input(DeviceEvent),
    Redraw,
    Quit,
    /// Stop at once, as on a signal.
    Interrupt,
    Nothing,
}

pub fn translate(event: TerminalEvent, shell: &Shell) -> TerminalAction {
    match event {
        TerminalEvent::Key(key) if key.kind != KeyEventKind::Release => translate_key(key, shell),
        TerminalEvent::FocusLost => TerminalAction::Input(DeviceEvent::FocusLost),
        TerminalEvent::Resize(..) => TerminalAction::Redraw,
        _ => TerminalAction::Nothing,
    }
}

fn translate_key(
    KeyEvent { code, modifiers, kind, .. }: KeyEvent,
    shell: &Shell,
) -> TerminalAction {
    let bindings = &shell.ctx.bindings;
    let has_command = |key| shell.keymap().command_for(Keystroke::plain(key)).is_some();
    let key = match code {
        KeyCode::Char(letter) if modifiers.contains(KeyModifiers::CONTROL) => match letter {
            'c' | 'd' => return TerminalAction::Interrupt,
            'l' => return TerminalAction::Redraw,
            _ => return TerminalAction::Nothing,
        },
        KeyCode::Char(letter) if shell.wants_text() => {
            return TerminalAction::Input(DeviceEvent::Typed(letter));
        }
        // Q is what people try first in a terminal.
        KeyCode::Char('q' | 'Q')
            if kind == KeyEventKind::Press && !bindings.uses(Key::Char('q')) =>
        {
            return TerminalAction::Quit;
        }
        // A terminal does not tell the number pad from the top row, so a digit may be either.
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
        _ => return TerminalAction::Nothing,
    };
    let repeat = kind == KeyEventKind::Repeat;
    let shift = modifiers.contains(KeyModifiers::SHIFT);
    TerminalAction::Input(DeviceEvent::Key(Keystroke { key, repeat, shift, ctrl: false }))
}
