//! The events that screens receive, and the things on screen that can be clicked.

use super::command::Command;
use super::key::Key;
use crate::engine::Dir;
use crate::render::Rect;

/// A position in pixels from the top left of the window. During a drag it may lie outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// `repeat` is set when the command comes again because its key is held.
    Command {
        command: Command,
        repeat: bool,
    },
    /// A character of text. It follows any command that its key gave.
    Typed(char),
    /// See [`super::ActiveCommands::captures_keys`].
    KeyCaptured(Key),
    /// The mouse has moved onto a target.
    Hover(ClickTarget),
    /// A target that carries no command was clicked or tapped.
    Click(ClickTarget),
    /// The left mouse button or a finger went down, away from any target.
    PointerDown(Point),
    PointerMove(Point),
    PointerUp(Point),
    /// The wheel turned by so many notches. Positive is down the page.
    Wheel(i32),
    /// A finger that landed on this row dragged its list by so many rows. Positive is down the page.
    Scroll(ClickTarget, i32),
    /// Two fingers that are down together have moved.
    Pinch {
        from: [Point; 2],
        to: [Point; 2],
    },
    /// The window has lost the focus, something has covered this screen, or a player's gamepad has
    /// gone.
    FocusLost,
}

impl Event {
    pub fn press(command: Command) -> Self {
        Self::Command { command, repeat: false }
    }

    /// Returns the command, unless it only repeats because its key is held.
    pub fn pressed(self) -> Option<Command> {
        match self {
            Self::Command { command, repeat: false } => Some(command),
            _ => None,
        }
    }

    /// Returns the command, whether it is fresh or repeats.
    pub fn command(self) -> Option<Command> {
        match self {
            Self::Command { command, .. } => Some(command),
            _ => None,
        }
    }

    /// Returns -1 for a move to the left and 1 for a move to the right, fresh or repeating.
    pub fn sideways(self) -> Option<i8> {
        match self.command()? {
            Command::Move(Dir::Left) => Some(-1),
            Command::Move(Dir::Right) => Some(1),
            _ => None,
        }
    }
}

/// Something that a screen has drawn, and that can be clicked or tapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickTarget {
    /// A button or a hint. A click gives its command, whatever keys are bound.
    Command(Command),
    Row(usize),
    Tab(usize),
    /// The check box of a row.
    Check(usize),
    /// An arrow in a row, which steps the row's value back (-1) or forward (1).
    Adjust(usize, i8),
    /// A row of a second list, beside the first.
    Detail(usize),
    /// A place for the caret in the text field that has the focus, as a byte offset.
    Caret(usize),
    /// Turns to the next page of a touch screen's buttons.
    MoreButtons,
    /// A notice that lies over the screen. A click closes it, and does not reach the screen.
    Notice,
}

impl ClickTarget {
    /// Returns the event that a click or a tap on it gives.
    pub fn click(self) -> Event {
        match self {
            Self::Command(command) => Event::press(command),
            _ => Event::Click(self),
        }
    }
}

/// Where the targets were in the last frame that was drawn.
pub struct HitMap {
    /// The rectangles are in pixels. Later targets lie on top of earlier ones.
    pub targets: Vec<(Rect, ClickTarget)>,
    /// The commands that had hints, each with its label.
    pub hinted: Vec<(Command, String)>,
    /// The width of the canvas, in pixels.
    pub width: i32,
    /// See [`crate::ui::Device::density`].
    pub density: f32,
}

impl Default for HitMap {
    fn default() -> Self {
        Self { targets: Vec::new(), hinted: Vec::new(), width: 0, density: 1.0 }
    }
}

impl HitMap {
    fn under(&self, point: Point) -> impl Iterator<Item = &(Rect, ClickTarget)> {
        self.targets.iter().rev().filter(move |(rect, _)| rect.contains(point.x, point.y))
    }

    /// Returns the topmost target at `point`.
    pub fn at(&self, point: Point) -> Option<ClickTarget> {
        self.under(point).next().map(|&(_, target)| target)
    }

    /// Returns the list row at `point`, even if a control lies on top of it, and the row's height.
    pub fn row_at(&self, point: Point) -> Option<(ClickTarget, i32)> {
        let is_row = |target| matches!(target, ClickTarget::Row(_) | ClickTarget::Detail(_));
        let &(rect, target) = self.under(point).find(|(_, target)| is_row(*target))?;
        Some((target, rect.h))
    }
}
