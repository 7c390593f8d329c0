//! Which keys or gamepad buttons give each command, and which of them a hint shows.

use super::bindings::Bindings;
use super::command::{ActiveCommands, Command, TextCommand};
use super::key::{Key, Keystroke};
use super::layout::Layout;
use super::pad::{PadButton, PadKind};
use super::pad_map::PadInUse;
use crate::engine::Dir;

/// Something that a person presses to give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Key(Key),
    Shift(Key),
    /// A letter with Ctrl, or with Cmd on a Mac.
    Ctrl(char),
    CtrlShift(char),
    Pad(PadButton, PadKind),
}

impl Trigger {
    /// Returns the text that a hint shows for it.
    pub fn label(self) -> String {
        let ctrl = if Layout::in_use(|layout| layout.is_apple) { "Cmd" } else { "Ctrl" };
        match self {
            Self::Key(key) => key.label(),
            Self::Shift(key) => format!("Shift+{}", key.label()),
            Self::Ctrl(letter) => format!("{ctrl}+{}", letter.to_ascii_uppercase()),
            Self::CtrlShift(letter) => format!("{ctrl}+Shift+{}", letter.to_ascii_uppercase()),
            Self::Pad(button, kind) => button.label(kind).into(),
        }
    }

    pub fn has_modifier(self) -> bool {
        !matches!(self, Self::Key(_) | Self::Pad(..))
    }

    pub fn is_arrow(self) -> bool {
        matches!(self, Self::Key(Key::Arrow(_)))
    }
}

/// Maps keys to the commands that a screen takes just now, and those commands back to their keys.
#[derive(Clone, Debug, Default)]
pub struct Keymap {
    bindings: Bindings,
    pub active: ActiveCommands,
    /// If it is set, the keymap has this gamepad's buttons in place of the keys.
    pub pad: Option<PadInUse>,
}

impl Keymap {
    pub fn new(bindings: &Bindings, active: ActiveCommands) -> Self {
        Self { bindings: bindings.clone(), active, pad: None }
    }

    /// Returns everything that can give `command`. A hint prefers the first.
    fn triggers(&self, command: Command) -> Vec<Trigger> {
        let keys = self.keys(command);
        let Some(pad) = self.pad else { return keys };
        let buttons = pad.buttons(command, &keys, &self.active);
        buttons.into_iter().map(|button| Trigger::Pad(button, pad.kind)).collect()
    }

    fn keys(&self, command: Command) -> Vec<Trigger> {
        use Command::*;
        use Trigger::{Ctrl, CtrlShift, Shift};
        let key = Trigger::Key;
        let letter = |letter| key(Key::Char(letter));
        let arrow = |dir| key(Key::Arrow(dir));
        match command {
            Move(dir) => vec![arrow(dir)],
            PageUp => vec![key(Key::PageUp)],
            PageDown => vec![key(Key::PageDown)],
            First => vec![key(Key::Home)],
            Last => vec![key(Key::End)],
            Confirm | FinishTyping => vec![key(Key::Enter)],
            AltConfirm => vec![key(Key::Space)],
            Back | CancelTyping => vec![key(Key::Escape)],
            NextPanel | MoreChoices => vec![key(Key::Tab)],
            Delete | Reset => vec![key(Key::Delete)],
            Edit => vec![letter('e')],
            Copy => vec![letter('c'), Ctrl('c')],
            Paste => vec![letter('v'), Ctrl('v')],
            OpenMods => vec![letter('x')],
            CancelGif => vec![key(self.first_free_key())],
            OpenCommandMenu | Join | LeaveSeat => Vec::new(),
            Text(command) => vec![text_trigger(command)],

            Turn(..) | Action(_) | Extra(..) => {
                self.player_keys(command).into_iter().map(key).collect()
            }
            Pause | Restart | Mute | Debug | Step | Undo => {
                self.bindings.key(command).into_iter().map(key).collect()
            }

            Continue => vec![key(Key::Enter), key(Key::Space)],
            Answer(index @ 0..9) => {
                let digit = index as u8 + 1;
                vec![letter(char::from(b'0' + digit)), key(Key::Numpad(digit))]
            }
            Answer(_) => Vec::new(),
            ToggleGhost | Race => vec![letter('g')],
            RaceBest => vec![letter('b')],
            Watch => vec![letter('v')],
            OpenHallOfFame => vec![letter('h')],
            BackToEditor => vec![key(Key::Tab)],
            MakeGif => vec![letter('e')],
            SavePage => vec![letter('f')],
            SaveReplay => vec![letter('c')],

            PlayOrPause => vec![key(Key::Space), key(Key::Enter)],
            StepBack => vec![arrow(Dir::Left), letter(',')],
            StepForward => vec![arrow(Dir::Right), letter('.')],
            SkipBack => vec![Shift(Key::Arrow(Dir::Left)), Shift(Key::Char(','))],
            SkipForward => vec![Shift(Key::Arrow(Dir::Right)), Shift(Key::Char('.'))],
            Slower => vec![arrow(Dir::Down), letter('-')],
            Faster => vec![arrow(Dir::Up), letter('+'), letter('=')],
            Rewind => vec![letter('r')],
            TakeOver => vec![letter('t')],
            MarkClipStart => vec![letter('i')],
            MarkClipEnd => vec![letter('o')],

            AddWatch => vec![letter('w')],
            PreviousChange => vec![letter('[')],
            NextChange => vec![letter(']')],
            TogglePrinted => vec![letter('o')],
            PointAt(Dir::Up) => vec![letter('i')],
            PointAt(Dir::Left) => vec![letter('j')],
            PointAt(Dir::Down) => vec![letter('k')],
            PointAt(Dir::Right) => vec![letter('l')],

            NewLevel => vec![letter('n')],
            EditCopy => vec![letter('c')],
            PlayOtherWay => vec![key(Key::Tab)],
            ExportPack => vec![letter('p')],
            ExportPage => vec![letter('w')],
            ShowCover => vec![letter('i')],
            DeletePack => vec![letter('d')],
            KeepBoth => vec![letter('k')],
            LoadEarlier => vec![letter(',')],
            LoadLater => vec![letter('.')],
            AllOff => vec![letter('c')],
            Filter => vec![letter('f'), Ctrl('f')],
            Sort => vec![letter('s')],
            Rename => vec![letter('r'), key(Key::Function(2))],
            ClearOut => vec![letter('x')],
            NamePlayer => vec![letter('n')],

            PaintWall => vec![letter('1')],
            PaintFloor => vec![letter('2')],
            PaintFood => vec![letter('3')],
            PaintStart => vec![letter('4')],
            PaintPortal => vec![letter('5')],
            PaintMark => vec![letter('6')],
            PenTool => vec![letter('p')],
            LineTool => vec![letter('l')],
            RectangleTool => vec![letter('r')],
            FillTool => vec![letter('f')],
            SelectTool => vec![letter('s')],
            HandTool => vec![letter('h')],
            Mirror => vec![letter('x')],
            ZoomOut => vec![letter('-')],
            ZoomToFit => vec![letter('0')],
            ZoomIn => vec![letter('='), letter('+')],
            MoveFar(dir) => vec![Shift(Key::Arrow(dir))],
            PaintCell => vec![key(Key::Space)],
            TogglePen => vec![key(Key::Enter)],
            EraseCell => vec![key(Key::Delete), key(Key::Backspace)],
            SelectAll => vec![Ctrl('a')],
            CopyRegion => vec![Ctrl('c')],
            CutRegion => vec![Ctrl('x')],
            PasteRegion => vec![Ctrl('v')],
            UndoEdit => vec![Ctrl('z')],
            RedoEdit => vec![Ctrl('y'), CtrlShift('z')],
            Save => vec![Ctrl('s')],
            EditLevel => vec![letter('e')],
            EditMods => vec![letter('d')],
            Share => vec![letter('a')],
            TestWithBot => vec![letter('b')],
            TestPlay | ToggleCapitals => vec![key(Key::Tab)],
            NextProblem => vec![letter('n')],
            KeepMine => vec![letter('k')],
            TakeTheirs => vec![letter('t')],
            Discard => vec![letter('d')],
        }
    }

    /// Returns the keys of a player's command. Someone who plays alone also has the second
    /// player's keys, and those of the fourth player's that are on the number pad.
    fn player_keys(&self, command: Command) -> Vec<Key> {
        let key_of = |player| self.bindings.key(command.for_player(player));
        let mut keys = Vec::new();
        if self.active.people == 1 && command.player() == Some(0) {
            // Hints show the arrows for steering, and Space and its neighbours for actions.
            let sets = if matches!(command, Command::Turn(..)) { [0, 1] } else { [1, 0] };
            keys.extend(sets.into_iter().filter_map(key_of));
            keys.extend(key_of(3).filter(|key| matches!(key, Key::Numpad(_))));
        } else {
            keys.extend(self.bindings.key(command));
        }
        // Down is on the number pad's 5, but the arrow for down is printed on its 2.
        let is_down = matches!(command, Command::Turn(_, Dir::Down));
        if is_down && keys.contains(&Key::Numpad(5)) && !self.bindings.uses(Key::Numpad(2)) {
            keys.push(Key::Numpad(2));
        }
        keys
    }

    /// Returns Backspace or, if the player has bound that, the first function key that is free.
    fn first_free_key(&self) -> Key {
        let mut keys = [Key::Backspace].into_iter().chain((1..=12).map(Key::Function));
        keys.find(|&key| !self.bindings.uses(key)).unwrap_or(Key::Backspace)
    }

    /// Returns the command that a keystroke gives.
    pub fn command_for(&self, stroke: Keystroke) -> Option<Command> {
        if let Key::Char(physical) = stroke.key
            && stroke.ctrl
            && !self.plays_with_ctrl()
        {
            let letter = Layout::in_use(|layout| layout.shortcut_letter(physical))?;
            if stroke.shift
                && let Some(command) = self.resolve(Trigger::CtrlShift(letter))
            {
                return Some(command);
            }
            return self.resolve(Trigger::Ctrl(letter));
        }
        // Shift may be held for another reason, such as being a player's action key.
        if stroke.shift
            && let Some(command) = self.resolve(Trigger::Shift(stroke.key))
        {
            return Some(command);
        }
        let command = self.resolve(Trigger::Key(stroke.key));
        // A Mac's Backspace is labelled "delete", and most Macs have no other Delete key.
        if command.is_none() && stroke.key == Key::Backspace && Layout::in_use(|it| it.is_apple) {
            return self.resolve(Trigger::Key(Key::Delete));
        }
        command
    }

    /// Returns the command that a button of [`Self::pad`] gives.
    pub fn command_for_button(&self, button: PadButton) -> Option<Command> {
        self.resolve(Trigger::Pad(button, self.pad?.kind))
    }

    /// Returns the command that takes text from the clipboard, if the screen has one.
    pub fn paste_command(&self) -> Option<Command> {
        self.resolve(Trigger::Ctrl('v'))
    }

    fn resolve(&self, trigger: Trigger) -> Option<Command> {
        if self.active.players_come_first
            && let Some(command) = self.commands_on(trigger).find(|it| it.player().is_some())
        {
            return Some(command);
        }
        match self.commands_on(trigger).next()? {
            Command::Turn(_, dir) if self.active.contains(Command::Move(dir)) => {
                Some(Command::Move(dir))
            }
            command => Some(command),
        }
    }

    /// Returns the active commands that have this trigger, in the screen's order.
    fn commands_on(&self, trigger: Trigger) -> impl Iterator<Item = Command> {
        let commands = self.active.list.iter().copied();
        commands.filter(move |&command| self.triggers(command).contains(&trigger))
    }

    /// Returns what a hint shows for `command`, or `None` if other commands have all of its keys.
    /// A command that is not active, as behind a dialog, shows its usual key.
    pub fn trigger_for(&self, command: Command) -> Option<Trigger> {
        if !self.active.contains(command) {
            return self.triggers(command).into_iter().next();
        }
        let mut triggers = self.triggers(command).into_iter();
        triggers.find(|&trigger| self.commands_on(trigger).next() == Some(command))
    }

    /// Returns the key that `command` has wherever no other command takes it first. It is a key
    /// even while a gamepad is in use.
    pub fn usual_trigger(&self, command: Command) -> Option<Trigger> {
        self.keys(command).into_iter().next()
    }

    /// Returns the text for [`Self::trigger_for`], or an empty text.
    pub fn label(&self, command: Command) -> String {
        self.trigger_for(command).map(Trigger::label).unwrap_or_default()
    }

    /// Returns whether Ctrl is one of the keys of the game on screen. Holding it must then leave
    /// the other keys working, and so makes no shortcuts.
    pub fn plays_with_ctrl(&self) -> bool {
        let is_bound = self.bindings.uses(Key::LeftCtrl) || self.bindings.uses(Key::RightCtrl);
        is_bound && self.active.people > 0 && !Layout::in_use(|layout| layout.is_apple)
    }
}

fn text_trigger(command: TextCommand) -> Trigger {
    match command {
        TextCommand::Left => Trigger::Key(Key::Arrow(Dir::Left)),
        TextCommand::Right => Trigger::Key(Key::Arrow(Dir::Right)),
        TextCommand::Start => Trigger::Key(Key::Home),
        TextCommand::End => Trigger::Key(Key::End),
        TextCommand::SelectLeft => Trigger::Shift(Key::Arrow(Dir::Left)),
        TextCommand::SelectRight => Trigger::Shift(Key::Arrow(Dir::Right)),
        TextCommand::SelectToStart => Trigger::Shift(Key::Home),
        TextCommand::SelectToEnd => Trigger::Shift(Key::End),
        TextCommand::SelectAll => Trigger::Ctrl('a'),
        TextCommand::DeleteBefore => Trigger::Key(Key::Backspace),
        TextCommand::DeleteAfter => Trigger::Key(Key::Delete),
        TextCommand::Paste => Trigger::Ctrl('v'),
    }
}
