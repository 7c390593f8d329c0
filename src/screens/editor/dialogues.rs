//! The editor's questions about a changed or broken file.

use super::document::Document;
use super::file_sync::{FileSync, SyncError};
use crate::screens::Context;
use crate::ui::widgets::{Hint, split_bottom};
use crate::ui::{Command, Ui};

/// Draws a question with several answers over the screen.
pub fn draw_question(ui: &mut Ui, heading: &str, question: &str, answers: &[Hint]) {
    let inside = ui.dialogue(620, if ui.is_narrow() { 340 } else { 250 });
    let (rest, choices) = split_bottom(inside, ui.hints_height(answers, inside.w));
    let (top, words) = rest.split_top(44);
    ui.text(top, heading, ui.fitted(heading, ui.heading(), top.w).centered());
    ui.wrapped(words, question, ui.small().centered());
    ui.hints(choices, answers);
}

/// After a conflict, draws a dialogue that asks which version to keep. For a broken file, fills the
/// screen with its error.
pub fn draw_sync_error(ui: &mut Ui, sync: &FileSync, document: &Document, ctx: &Context) {
    let Some(SyncError::Broken(problem)) = &sync.error else {
        let hints = [
            Hint::new(Command::KeepMine, "Keep mine"),
            Hint::new(Command::TakeTheirs, "Take the file's"),
            Hint::new(Command::Back, "Decide later"),
        ];
        let question = "Another program saved this level while you had unsaved changes here. \
            Which do you want? Undo leads back to the other.";
        return draw_question(ui, "The file has changed too", question, &hints);
    };
    let content =
        ui.page("Editor", &[Hint::new(Command::Back, ctx.back_label("Leave")).keys_only()]);
    let panel = content.centered(content.w.min(900), content.h.min(440));
    ui.panel(panel);
    let (report, advice) = split_bottom(panel.inset(22, 16), 76);
    ui.problem(report, "This level cannot be edited yet", &ctx.with_display_name(problem));
    let is_drafted = sync.is_unsaved(document) && !sync.is_at_risk(document);
    let kept = if is_drafted { " Your unsaved changes are kept." } else { "" };
    let words =
        format!("The file is left as it is. Mend it in a text editor, and it opens here.{kept}");
    if sync.exists {
        ui.wrapped(advice, &words, ui.small());
    }
}
