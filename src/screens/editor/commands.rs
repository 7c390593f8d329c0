//! The editor's commands: their buttons, their help, and the brush settings that they choose.

use super::brush::{Brush, Paint, Tool};
use crate::ui::Command;

/// A command and its label. A button with no label has an icon.
pub type Button = (Command, &'static str);

/// The buttons beside the board.
pub const RAIL: [Button; 16] = [
    (Command::PaintWall, "Wall"),
    (Command::PaintFloor, "Floor"),
    (Command::PaintFood, "Food"),
    (Command::PaintStart, "Start"),
    (Command::PaintPortal, "Portal"),
    (Command::PaintMark, "Mark"),
    (Command::PenTool, "Pen"),
    (Command::LineTool, "Line"),
    (Command::RectangleTool, "Rectangle"),
    (Command::FillTool, "Fill"),
    (Command::SelectTool, "Select"),
    (Command::HandTool, "Hand"),
    (Command::Mirror, "Mirror"),
    (Command::ZoomOut, ""),
    (Command::ZoomToFit, ""),
    (Command::ZoomIn, ""),
];

/// The buttons along the top.
pub const BAR: [Button; 9] = [
    (Command::Back, ""),
    (Command::UndoEdit, ""),
    (Command::RedoEdit, ""),
    (Command::Save, "Save"),
    (Command::EditLevel, "Level"),
    (Command::EditMods, "Mods"),
    (Command::Share, "Share"),
    (Command::TestWithBot, "Bot"),
    (Command::TestPlay, "Play"),
];

/// The buttons below the board, while the Select tool is chosen.
pub const FOR_SELECTION: [Button; 4] = [
    (Command::CopyRegion, "Copy"),
    (Command::CutRegion, "Cut"),
    (Command::PasteRegion, "Paste"),
    (Command::EraseCell, "Clear"),
];

/// The commands that also work while a form is open.
pub const IN_FORMS: [Command; 5] =
    [Command::UndoEdit, Command::RedoEdit, Command::Save, Command::TestPlay, Command::NextProblem];

/// Returns the commands of the buttons around the board, and of the line below it.
pub fn around_the_board() -> impl Iterator<Item = Command> {
    let buttons = RAIL.into_iter().chain(BAR).chain(FOR_SELECTION);
    buttons.map(|(command, _)| command).chain([Command::NextProblem, Command::SelectAll])
}

/// Returns the paint that `command` chooses, if it chooses one.
pub fn paint_of(command: Command) -> Option<Paint> {
    match command {
        Command::PaintWall => Some(Paint::Wall),
        Command::PaintFloor => Some(Paint::Floor),
        Command::PaintFood => Some(Paint::Food),
        Command::PaintStart => Some(Paint::Start),
        Command::PaintPortal => Some(Paint::Portal),
        Command::PaintMark => Some(Paint::Mark),
        _ => None,
    }
}

/// Returns the tool that `command` chooses, if it chooses one.
pub fn tool_of(command: Command) -> Option<Tool> {
    match command {
        Command::PenTool => Some(Tool::Pen),
        Command::LineTool => Some(Tool::Line),
        Command::RectangleTool => Some(Tool::Rectangle),
        Command::FillTool => Some(Tool::Fill),
        Command::SelectTool => Some(Tool::Select),
        Command::HandTool => Some(Tool::Hand),
        _ => None,
    }
}

pub fn help(command: Command) -> &'static str {
    match command {
        Command::PaintWall => "Drag to draw walls. Press one again to clear it",
        Command::PaintFloor => "Floor clears whatever is there",
        Command::PaintFood => "Food that lies there from the start",
        Command::PaintStart => "Press to add a start or to turn one. Drag one to move it",
        Command::PaintPortal => "Put down one end, then the other. Drag one to move it",
        Command::PaintMark => "A mark on the floor, for a mod to find",
        Command::PenTool => "The pen paints wherever it is dragged",
        Command::LineTool => "Drag a line from end to end",
        Command::RectangleTool => "Drag corner to corner. Choose it again for a solid one",
        Command::FillTool => "Fills all the like cells that join this one",
        Command::SelectTool => "Drag to select cells. Drag the selection to move it",
        Command::CopyRegion => "Copy the selection, for this level or another",
        Command::CutRegion => "Copy the selection, and clear it",
        Command::PasteRegion => "Paste what was copied. Then drag it into place",
        Command::EraseCell => "Clear the selection",
        Command::HandTool => "Drag to move a board that is zoomed in",
        Command::Mirror => "Paints both sides at once: across, up and down, or both",
        Command::ZoomOut => "Zoom out, as the wheel or two fingers do",
        Command::ZoomToFit => "Show the whole board",
        Command::ZoomIn => "Zoom in, as the wheel or two fingers do",
        Command::Back => "Save and leave",
        Command::UndoEdit => "Undo",
        Command::RedoEdit => "Redo",
        Command::Save => "Save now. Playing and leaving save too",
        Command::EditLevel => "Its name, size, goal, speed and palette",
        Command::EditMods => "Change its rules with mods, and set them up",
        Command::Share => "Name its file, put it in a pack, or make a page of it",
        Command::TestWithBot => "Watch a bot try it",
        Command::TestPlay => "Play it. Win, and your run can set its medals",
        Command::NextProblem => "Go to the next problem",
        _ => "",
    }
}

/// Returns whether the command's button shows as switched on.
pub fn is_on(command: Command, brush: Brush) -> bool {
    if command == Command::Mirror {
        return brush.mirrors != [false; 2];
    }
    paint_of(command) == Some(brush.paint) || tool_of(command) == Some(brush.tool)
}
