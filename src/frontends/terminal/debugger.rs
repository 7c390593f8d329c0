//! Lays out the debugger's panel in characters.

use super::buffer::CharBuffer;
use crate::frame::Frame;
use crate::render::{Rect, Rgba, Theme};
use crate::screens::stage::debugger::{Debugger, Row, RowKind, Tab};
use crate::screens::stage::wrap_columns;
use crate::ui::widgets::split_bottom;

/// The lines below the list, which show the selected row in full.
const DETAIL_LINES: i32 = 3;

pub fn draw(
    screen: &mut CharBuffer,
    area: Rect,
    debugger: &Debugger,
    frame: Option<&Frame>,
    theme: &Theme,
) {
    let mut write = |y: i32, text: &str, foreground: Rgba, background: Rgba| {
        screen.write(
            (area.x, y),
            &" ".repeat(area.w.max(0) as usize),
            foreground,
            Some(background),
        );
        // The panel is at the right edge, which cuts off what is too long.
        screen.write((area.x + 1, y), text, foreground, None);
    };
    for y in area.y..area.bottom() {
        write(y, "", theme.text, theme.panel);
    }
    let tab = if debugger.tab == Tab::Printed { "Printed" } else { "Variables" };
    write(area.y, &format!("{tab}  {}", debugger.heading()), theme.accent, theme.panel);

    let (list, detail) = split_bottom(area.split_top(1).1, DETAIL_LINES + 1);
    let visible = list.h.max(1) as usize;
    let selected = debugger.selected();
    let top =
        selected.saturating_sub(visible / 2).min(debugger.row_count().saturating_sub(visible));
    for (y, index) in (list.y..list.bottom()).zip(top..) {
        let Some(row) = debugger.row(index) else { break };
        let foreground = match row.kind {
            RowKind::Watch { has_failed: true, .. } => theme.danger,
            _ if row.has_changed => theme.accent,
            _ => theme.text,
        };
        let background = if index == selected { theme.raised } else { theme.panel };
        write(y, &line(&row, index == selected), foreground, background);
    }

    let pointed = frame.and_then(|frame| debugger.pointed_cell(frame, |_| None));
    if let Some((_, text)) = pointed {
        write(detail.y, &text, theme.text, theme.panel);
    }
    let (text, foreground) = match debugger.typed_watch() {
        Some(typed) => (format!("Watch: {typed}█"), theme.accent),
        None => (debugger.detail(), theme.muted),
    };
    let mut lines = wrap_columns(&text, (area.w - 2).max(0) as usize);
    if debugger.typed_watch().is_some() {
        // The end of the text is where the typing is.
        lines.drain(..lines.len().saturating_sub(DETAIL_LINES as usize));
    }
    for (y, line) in (detail.y + 1..detail.bottom()).zip(&lines) {
        write(y, line, foreground, theme.panel);
    }
}

/// The marks stand in for colours, which a terminal may lack.
fn line(row: &Row, is_selected: bool) -> String {
    let selected = if is_selected { '>' } else { ' ' };
    let changed = if row.has_changed { '*' } else { ' ' };
    let open = match row.is_open {
        Some(true) => "- ",
        Some(false) => "+ ",
        None => "  ",
    };
    let indent = " ".repeat(row.depth);
    format!("{selected}{changed}{indent}{open}{}{}{}", row.name, row.separator(), row.value)
}
