//! Which gamepad buttons give each command. A command needs no entry here: it gets the button that
//! stands for its key, and if there is none, it is in the menu that Select opens.

use super::command::{ActiveCommands, Command, TextCommand};
use super::key::Key;
use super::keymap::Trigger;
use super::pad::{PadButton, PadKind};
use crate::engine::limits;

const EXTRA_ACTIONS: [PadButton; limits::ACTIONS] =
    [PadButton::West, PadButton::North, PadButton::LeftBumper, PadButton::RightBumper];

/// The gamepad that a [`super::Keymap`] is for.
#[derive(Clone, Copy, Debug)]
pub struct PadInUse {
    pub kind: PadKind,
    /// The player of [`Command::Turn`] whose snake it steers, if it has a seat.
    pub player: Option<usize>,
}

impl PadInUse {
    /// Returns the buttons of `command`, whose keys are `keys`. A hint prefers the first.
    pub(super) fn buttons(
        self,
        command: Command,
        keys: &[Trigger],
        active: &ActiveCommands,
    ) -> Vec<PadButton> {
        use Command::*;
        use PadButton::*;
        match command {
            _ if command.player().is_some() && command.player() != self.player => Vec::new(),
            Turn(_, dir) => vec![Dpad(dir)],
            Extra(_, index) => Vec::from_iter(EXTRA_ACTIONS.get(index).copied()),
            Confirm if !active.contains(Pause) && !active.contains(TestPlay) => vec![South, Start],
            Action(_) | Continue | PlayOrPause | PaintCell | Join => vec![South],
            PointAt(dir) => vec![RightStick(dir)],
            // The debugger must not take this button from a mod's action.
            NextPanel if active.contains(Extra(0, 1)) => Vec::new(),
            LeaveSeat => vec![East],
            Race | Edit | NamePlayer | TogglePen | KeepBoth | KeepMine | Discard => vec![West],
            AddWatch | Text(TextCommand::DeleteBefore) => vec![West],
            Watch | TakeOver | OpenMods | EraseCell | TakeTheirs => vec![North],
            UndoEdit | Text(TextCommand::Left) => vec![LeftBumper],
            RedoEdit | Text(TextCommand::Right) => vec![RightBumper],
            Undo | ZoomOut => vec![LeftTrigger],
            Step | ZoomIn => vec![RightTrigger],
            Pause | TestPlay | FinishTyping => vec![Start],
            OpenCommandMenu => vec![Select],
            // The keys of these can be rebound, which must not change the pad.
            Restart | Mute | Debug => Vec::new(),
            _ => keys.iter().copied().filter_map(button_for_key).collect(),
        }
    }
}

fn button_for_key(key: Trigger) -> Option<PadButton> {
    match key {
        Trigger::Key(Key::Arrow(dir)) => Some(PadButton::Dpad(dir)),
        Trigger::Shift(Key::Arrow(dir)) => Some(PadButton::RightStick(dir)),
        Trigger::Key(Key::Enter) => Some(PadButton::South),
        Trigger::Key(Key::Escape) => Some(PadButton::East),
        Trigger::Key(Key::Tab) => Some(PadButton::North),
        Trigger::Key(Key::PageUp) => Some(PadButton::LeftBumper),
        Trigger::Key(Key::PageDown) => Some(PadButton::RightBumper),
        Trigger::Key(Key::Home) => Some(PadButton::LeftTrigger),
        Trigger::Key(Key::End) => Some(PadButton::RightTrigger),
        _ => None,
    }
}
