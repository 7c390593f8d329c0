//! What the editor can be told to do, with each command's key and words.

use super::brush::{Brush, Ink, Tool};
use crate::app::{Event, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Ink(Ink),
    Tool(Tool),
    Mirror,
    ZoomOut,
    Fit,
    ZoomIn,
    Leave,
    Undo,
    Redo,
    Save,
    Level,
    Mods,
    Share,
    Bot,
    Play,
    NextProblem,
}

/// A command, its key, its label and what it does.
pub type Button = (Command, Key, &'static str, &'static str);

pub const NEXT_PROBLEM: Key = Key::Char('n');

pub const RAIL: [Button; 15] = [
    (
        Command::Ink(Ink::Wall),
        Key::Char('1'),
        "Wall",
        "Drag to draw walls. Press one again to clear it",
    ),
    (Command::Ink(Ink::Floor), Key::Char('2'), "Floor", "Floor clears whatever is there"),
    (Command::Ink(Ink::Food), Key::Char('3'), "Food", "Food that lies there from the start"),
    (
        Command::Ink(Ink::Start),
        Key::Char('4'),
        "Start",
        "Press to add a start or to turn one. Drag one to move it",
    ),
    (
        Command::Ink(Ink::Portal),
        Key::Char('5'),
        "Portal",
        "Put down one end, then the other. Drag one to move it",
    ),
    (Command::Ink(Ink::Mark), Key::Char('6'), "Mark", "A letter on the floor, for a mod to find"),
    (Command::Tool(Tool::Pen), Key::Char('p'), "Pen", "The pen paints wherever it is dragged"),
    (Command::Tool(Tool::Line), Key::Char('l'), "Line", "Drag a line from end to end"),
    (
        Command::Tool(Tool::Rectangle),
        Key::Char('r'),
        "Rectangle",
        "Drag from corner to corner. Choose it again for a solid one",
    ),
    (
        Command::Tool(Tool::Fill),
        Key::Char('f'),
        "Fill",
        "Fills all the like cells that join this one",
    ),
    (Command::Tool(Tool::Hand), Key::Char('h'), "Hand", "Drag to move a board that is zoomed in"),
    (
        Command::Mirror,
        Key::Char('x'),
        "Mirror",
        "Paints both sides at once: across, up and down, or both",
    ),
    (Command::ZoomOut, Key::Char('-'), "", "Zoom out, as the wheel or two fingers do"),
    (Command::Fit, Key::Char('0'), "", "Show the whole board"),
    (Command::ZoomIn, Key::Char('='), "", "Zoom in, as the wheel or two fingers do"),
];

pub const BAR: [Button; 9] = [
    (Command::Leave, Key::Escape, "", "Save and leave"),
    (Command::Undo, Key::Shortcut('z'), "", "Undo"),
    (Command::Redo, Key::Shortcut('y'), "", "Redo"),
    (Command::Save, Key::Shortcut('s'), "Save", "Save now. Playing and leaving save too"),
    (Command::Level, Key::Char('e'), "Level", "Its name, size, goal, speed and palette"),
    (Command::Mods, Key::Char('d'), "Mods", "Change its rules with mods, and set them up"),
    (
        Command::Share,
        Key::Char('a'),
        "Share",
        "Name its file, put it in a pack, or make a page of it",
    ),
    (Command::Bot, Key::Char('b'), "Bot", "Watch a bot try it"),
    (Command::Play, Key::Tab, "Play", "Play it. Win, and your run can set its medals"),
];

impl Command {
    pub fn of(event: Event) -> Option<Self> {
        let (key, repeat) = match event {
            Event::Shortcut { letter: 'z', shift: true } => return Some(Self::Redo),
            Event::Shortcut { letter, .. } => (Key::Shortcut(letter), false),
            Event::Key { key: Key::Char('+'), repeat, .. } => (Key::Char('='), repeat),
            Event::Key { key: NEXT_PROBLEM, repeat: false, .. } => return Some(Self::NextProblem),
            Event::Key { key, repeat, .. } => (key, repeat),
            _ => return None,
        };
        let command = RAIL.iter().chain(&BAR).find(|button| button.1 == key)?.0;
        let may_repeat = matches!(command, Self::ZoomIn | Self::ZoomOut);
        (may_repeat || !repeat).then_some(command)
    }

    pub fn works_in_forms(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Save | Self::Play | Self::NextProblem)
    }

    pub fn help(self) -> &'static str {
        RAIL.iter().chain(&BAR).find(|button| button.0 == self).map_or("", |button| button.3)
    }

    /// Whether its button shows as switched on.
    pub fn is_on(self, brush: Brush) -> bool {
        match self {
            Self::Ink(ink) => ink == brush.ink,
            Self::Tool(tool) => tool == brush.tool,
            Self::Mirror => brush.mirrors != [false; 2],
            _ => false,
        }
    }
}
