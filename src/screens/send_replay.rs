//! The two questions that can come before a replay is sent: in which form, and from whom. Each
//! closes with the job that sends it.

use super::describe::NAME_LIMIT;
use super::{Context, Job, ReplayExport, ReplayFormat, Screen, ScreenResult, Transition};
use crate::render::sky;
use crate::screens::stage::{Card, GameView, Painter, Stage, neighbour};
use crate::text::printable;
use crate::ui::widgets::{Hint, Prompt};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};

const CHOICES: [(Command, &str, Option<ReplayFormat>); 4] = [
    (Command::SavePage, "Save as a page", Some(ReplayFormat::Page)),
    (Command::MakeGif, "Make a GIF", Some(ReplayFormat::WHOLE_GIF)),
    (Command::SaveReplay, "Save the file", Some(ReplayFormat::File)),
    (Command::Back, "Cancel", None),
];

struct FormatQuestion {
    export: ReplayExport,
    selected: usize,
    chosen: Option<ReplayFormat>,
    painter: Painter,
}

pub fn ask_for_format(export: ReplayExport) -> Box<dyn Screen> {
    Box::new(FormatQuestion { export, selected: 0, chosen: None, painter: Painter::default() })
}

impl Screen for FormatQuestion {
    fn title(&self) -> String {
        "Send this replay".into()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        ActiveCommands::menu().with(CHOICES.map(|(command, ..)| command))
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        let picked = match (event, event.pressed()) {
            (Event::Hover(ClickTarget::Row(index)), _) => {
                self.selected = index;
                None
            }
            (_, Some(Command::Move(dir))) => {
                let across = self.painter.choices_across;
                self.selected = neighbour(self.selected, dir, CHOICES.len(), across);
                ctx.play("click");
                None
            }
            (Event::Click(ClickTarget::Row(index)), _) => CHOICES.get(index),
            (_, Some(Command::Confirm)) => CHOICES.get(self.selected),
            (_, pressed) => CHOICES.iter().find(|(command, ..)| Some(*command) == pressed),
        };
        let Some(&(_, _, format)) = picked else { return Transition::Stay };
        self.chosen = format;
        Transition::Pop
    }

    fn game_view(&self, _ctx: &Context) -> Option<GameView<'_>> {
        let card = Card {
            heading: self.title(),
            detail: printable(&self.export.replay.header.level.name),
            choices: CHOICES.map(|(command, label, _)| Hint::new(command, label)).into(),
            selected: self.selected,
            footnote: "A page plays in any browser.".into(),
            ..Card::default()
        };
        Some(GameView { card: Some(card), ..GameView::default() })
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let mut painter = std::mem::take(&mut self.painter);
        if let Some(view) = self.game_view(ctx) {
            painter.draw(ui, &view, &Stage::default(), ctx);
        }
        self.painter = painter;
    }

    fn take_result(&mut self) -> Option<ScreenResult> {
        let format = self.chosen?;
        Some(ScreenResult::StartJob(Job::ExportReplay(self.export.clone().into(), format)))
    }
}

struct NameQuestion {
    prompt: Prompt,
    /// The job that waits for the answer. It is dropped if the user cancels.
    job: Option<Job>,
    is_answered: bool,
}

pub fn ask_for_name(job: Job) -> Box<dyn Screen> {
    let detail = "Your friends will see it on the games that you send. You can leave it empty.";
    let prompt = Prompt::new("What is your name?", detail, "Go on").with_field("", NAME_LIMIT);
    Box::new(NameQuestion { prompt, job: Some(job), is_answered: false })
}

impl Screen for NameQuestion {
    fn title(&self) -> String {
        self.prompt.heading().into()
    }

    fn status(&self) -> String {
        self.prompt.status()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        self.prompt.commands()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        let Some(is_confirmed) = self.prompt.handle(event) else { return Transition::Stay };
        self.is_answered = is_confirmed;
        if is_confirmed {
            let name = self.prompt.text().unwrap_or_default().trim();
            ctx.change_preferences(|preferences| {
                preferences.was_asked_for_name = true;
                if !name.is_empty() {
                    preferences.player = name.into();
                }
            });
        }
        Transition::Pop
    }

    fn draw(&mut self, ui: &mut Ui, _ctx: &Context) {
        let area = ui.canvas.bounds();
        sky(ui.canvas, area, ui.theme);
        self.prompt.draw(ui);
    }

    fn take_result(&mut self) -> Option<ScreenResult> {
        if self.is_answered { self.job.take().map(ScreenResult::StartJob) } else { None }
    }
}
