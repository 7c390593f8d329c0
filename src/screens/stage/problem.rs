//! Draws the error report over the board of a game that the error has stopped.

use crate::render::{Face, Rect, Style};
use crate::text::Problem;
use crate::ui::Ui;

pub fn draw(ui: &mut Ui, board: Rect, problem: &Problem) {
    const LINE: i32 = 22;
    let style = ui.mono();
    let width = (board.w - if ui.is_compact() { 12 } else { 48 }).min(980);
    let letter = ui.width(&"m".repeat(100), style) as f32 / 100.0;
    let per_line = ((width - 44) as f32 / letter).max(1.0) as usize;
    let report = problem.report(false);
    let max_lines = ((board.h - 80) / LINE).max(1) as usize;
    let lines: Vec<(bool, String)> = (report.lines().enumerate())
        .flat_map(|(row, line)| {
            wrap_columns(line, per_line).into_iter().map(move |part| (row == 0, part))
        })
        .take(max_lines)
        .collect();
    let height = lines.len() as i32 * LINE + 36;
    let panel = Rect { y: board.bottom() - height - 4, ..board.centered(width, height) };
    ui.round(panel, 14.0, ui.theme.panel.fade(0.96));
    ui.outline(panel, 14.0, 2.0, ui.theme.danger);
    for (row, (is_heading, line)) in (0..).zip(&lines) {
        let style = if *is_heading {
            Style { face: Face::MonoBold, ..style }.colored(ui.theme.danger)
        } else {
            style
        };
        ui.text(Rect::new(panel.x + 20, panel.y + 18 + row * LINE, width - 30, LINE), line, style);
    }
}

/// Breaks a line of a report at spaces and slashes where it can, and keeps its indentation.
pub fn wrap_columns(line: &str, columns: usize) -> Vec<String> {
    // A source line and the marks under it must stay aligned, so they are cut instead.
    if line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|') {
        return vec![line.chars().take(columns).collect()];
    }
    let mut rest: Vec<char> = line.chars().collect();
    let mut parts = Vec::new();
    while rest.len() > columns.max(8) {
        let before_break = |at: &usize| rest[*at] == ' ' || rest[*at - 1] == '/';
        let end = (columns / 2 + 5..=columns).rfind(before_break).unwrap_or(columns.max(8));
        parts.push(rest.splice(..end, [' '; 3]).collect());
    }
    parts.push(rest.into_iter().collect());
    parts
}
