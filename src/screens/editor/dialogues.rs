//! The editor's dialogues: the picker for a mark's letter, and the questions about a changed or
//! broken file.

use super::document::Document;
use super::file_sync::{FileSync, SyncError};
use crate::screens::Context;
use crate::ui::widgets::{Emphasis, Hint, grid, split_bottom};
use crate::ui::{ClickTarget, Command, Event, Ui};

/// The letters of marks. `v` is left out, because in a map it is a start.
const LETTERS: &[u8] = b"abcdefghijklmnopqrstuwxyz";

/// Asks for a mark's letter.
pub struct LetterPicker {
    pub in_capitals: bool,
}

impl LetterPicker {
    pub fn handle(&mut self, event: Event) -> Option<u8> {
        let letter = match event {
            Event::Typed(c) => u8::try_from(c).ok()?,
            Event::Click(ClickTarget::Check(index)) => *LETTERS.get(index)?,
            _ => {
                self.in_capitals ^= event.pressed() == Some(Command::ToggleCapitals);
                return None;
            }
        };
        let is_valid = LETTERS.contains(&letter.to_ascii_lowercase());
        if is_valid { Some(self.cased(letter)) } else { None }
    }

    fn cased(&self, letter: u8) -> u8 {
        if self.in_capitals { letter.to_ascii_uppercase() } else { letter }
    }

    pub fn draw(&self, ui: &mut Ui, now: u8) {
        let side = ui.tappable(52) + 2;
        let across = if ui.is_narrow() { 5 } else { 9 };
        let rows = LETTERS.len().div_ceil(across) as i32;
        let inside = ui.dialogue((side * across as i32 + 70).max(420), side * (rows + 1) + 110);
        let (heading, rest) = inside.split_top(48);
        ui.text(heading, "Which letter?", ui.strong().centered());
        let (keys, choices) = split_bottom(rest, side + 12);
        for (index, rect) in grid(keys, LETTERS.len(), across, 2).enumerate() {
            let shown = self.cased(LETTERS[index]);
            let emphasis = if shown == now { Emphasis::Primary } else { Emphasis::Plain };
            ui.button(rect, &char::from(shown).to_string(), ClickTarget::Check(index), emphasis);
        }
        let case = Hint::new(
            Command::ToggleCapitals,
            if self.in_capitals { "Small letters" } else { "Capitals" },
        );
        ui.hints(choices, &[case, Hint::new(Command::Back, format!("Keep {}", char::from(now)))]);
    }
}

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
