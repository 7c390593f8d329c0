//! The question that is asked when leaving would lose work.

use super::dialogues::draw_question;
use super::{Editor, Mode};
use crate::screens::{Context, Screen, Transition};
use crate::text::capitalized;
use crate::ui::widgets::Hint;
use crate::ui::{Command, Event, Ui};

/// What the user is trying to leave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Editor,
    Program,
}

impl Exit {
    fn transition(self) -> Transition {
        match self {
            Self::Editor => Transition::Pop,
            Self::Program => Transition::Quit,
        }
    }
}

impl Editor {
    /// Saves and leaves. If the work is then in neither its file nor a draft, it stays and asks.
    pub(super) fn try_to_leave(&mut self, exit: Exit, ctx: &mut Context) -> Transition {
        self.finish_and_save(ctx);
        if self.sync.is_at_risk(&self.document) {
            self.leaving = Some(exit);
            ctx.redraw();
            return Transition::Stay;
        }
        self.leaving = None;
        if self.sync.is_unsaved(&self.document) {
            ctx.notify_once_stored(
                "Your changes are not in the level yet, and are kept as a draft",
            );
        }
        exit.transition()
    }

    /// Finishes any stroke or typing that is in progress, and saves.
    pub(super) fn finish_and_save(&mut self, ctx: &mut Context) {
        if self.is_typing() {
            _ = self.handle(Event::press(Command::FinishTyping), ctx);
        }
        self.save_changes(ctx);
    }

    pub(super) fn answer_leaving(
        &mut self,
        exit: Exit,
        event: Event,
        ctx: &mut Context,
    ) -> Transition {
        match event.pressed() {
            Some(Command::Confirm) => return self.try_to_leave(exit, ctx),
            Some(Command::Back) => self.leaving = None,
            Some(Command::Discard) => {
                self.leaving = None;
                self.is_work_discarded = true;
                self.mode = Mode::Painting;
                return exit.transition();
            }
            _ => {}
        }
        Transition::Stay
    }

    pub(super) fn draw_leaving(&self, ui: &mut Ui) {
        let cause = match &self.sync.failure {
            Some(problem) => capitalized(&problem.message),
            None => "They cannot be written to the level's file".into(),
        };
        let words = format!("{cause}. No draft could be kept either, so leaving would lose them.");
        let choices = [
            Hint::new(Command::Confirm, "Try again"),
            Hint::new(Command::Discard, "Discard them"),
            Hint::new(Command::Back, "Keep editing"),
        ];
        draw_question(ui, "Your changes are not saved", &words, &choices);
    }
}
