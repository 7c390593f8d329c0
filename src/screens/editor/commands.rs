//! What the editor can be told to do, with each command's key and words.

use super::brush::{Brush, Paint, Tool};
use crate::ui::{Event, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Paint(Paint),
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

/// A command, its key and its label. One with no label has an icon.
pub type Button = (Command, Key, &'static str);

pub const NEXT_PROBLEM: Key = Key::Char('n');

/// The buttons beside the board.
pub const RAIL: [Button; 15] = [
    (Command::Paint(Paint::Wall), Key::Char('1'), "Wall"),
    (Command::Paint(Paint::Floor), Key::Char('2'), "Floor"),
    (Command::Paint(Paint::Food), Key::Char('3'), "Food"),
    (Command::Paint(Paint::Start), Key::Char('4'), "Start"),
    (Command::Paint(Paint::Portal), Key::Char('5'), "Portal"),
    (Command::Paint(Paint::Mark), Key::Char('6'), "Mark"),
    (Command::Tool(Tool::Pen), Key::Char('p'), "Pen"),
    (Command::Tool(Tool::Line), Key::Char('l'), "Line"),
    (Command::Tool(Tool::Rectangle), Key::Char('r'), "Rectangle"),
    (Command::Tool(Tool::Fill), Key::Char('f'), "Fill"),
    (Command::Tool(Tool::Hand), Key::Char('h'), "Hand"),
    (Command::Mirror, Key::Char('x'), "Mirror"),
    (Command::ZoomOut, Key::Char('-'), ""),
    (Command::Fit, Key::Char('0'), ""),
    (Command::ZoomIn, Key::Char('='), ""),
];

/// The buttons along the top.
pub const BAR: [Button; 9] = [
    (Command::Leave, Key::Escape, ""),
    (Command::Undo, Key::Shortcut('z'), ""),
    (Command::Redo, Key::Shortcut('y'), ""),
    (Command::Save, Key::Shortcut('s'), "Save"),
    (Command::Level, Key::Char('e'), "Level"),
    (Command::Mods, Key::Char('d'), "Mods"),
    (Command::Share, Key::Char('a'), "Share"),
    (Command::Bot, Key::Char('b'), "Bot"),
    (Command::Play, Key::Tab, "Play"),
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
        match self {
            Self::Paint(Paint::Wall) => "Drag to draw walls. Press one again to clear it",
            Self::Paint(Paint::Floor) => "Floor clears whatever is there",
            Self::Paint(Paint::Food) => "Food that lies there from the start",
            Self::Paint(Paint::Start) => "Press to add a start or to turn one. Drag one to move it",
            Self::Paint(Paint::Portal) => "Put down one end, then the other. Drag one to move it",
            Self::Paint(Paint::Mark) => "A letter on the floor, for a mod to find",
            Self::Tool(Tool::Pen) => "The pen paints wherever it is dragged",
            Self::Tool(Tool::Line) => "Drag a line from end to end",
            Self::Tool(Tool::Rectangle) => "Drag corner to corner. Choose it again for a solid one",
            Self::Tool(Tool::Fill) => "Fills all the like cells that join this one",
            Self::Tool(Tool::Hand) => "Drag to move a board that is zoomed in",
            Self::Mirror => "Paints both sides at once: across, up and down, or both",
            Self::ZoomOut => "Zoom out, as the wheel or two fingers do",
            Self::Fit => "Show the whole board",
            Self::ZoomIn => "Zoom in, as the wheel or two fingers do",
            Self::Leave => "Save and leave",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Save => "Save now. Playing and leaving save too",
            Self::Level => "Its name, size, goal, speed and palette",
            Self::Mods => "Change its rules with mods, and set them up",
            Self::Share => "Name its file, put it in a pack, or make a page of it",
            Self::Bot => "Watch a bot try it",
            Self::Play => "Play it. Win, and your run can set its medals",
            Self::NextProblem => "Go to the next problem",
        }
    }

    /// Whether its button shows as switched on.
    pub fn is_on(self, brush: Brush) -> bool {
        match self {
            Self::Paint(paint) => paint == brush.paint,
            Self::Tool(tool) => tool == brush.tool,
            Self::Mirror => brush.mirrors != [false; 2],
            _ => false,
        }
    }
}
