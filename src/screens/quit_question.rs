//! The screen that asks whether to wait for an unfinished GIF before quitting. The shell closes it
//! once the GIF is finished.

use super::{Context, Screen, Transition};
use crate::screens::stage::{Card, GameView, Painter, Stage};
use crate::ui::widgets::Hint;
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};

#[derive(Default)]
pub struct QuitQuestion {
    is_waiting: bool,
}

const CHOICES: [(Command, &str); 3] = [
    (Command::Confirm, "Wait, then quit"),
    (Command::Back, "Do not quit"),
    (Command::CancelGif, "Cancel it"),
];

impl Screen for QuitQuestion {
    fn title(&self) -> String {
        if self.is_waiting { "Finishing the GIF" } else { "Wait for the GIF?" }.into()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        ActiveCommands::new([Command::Confirm, Command::Back])
    }

    fn handle(&mut self, event: Event, _ctx: &mut Context) -> Transition {
        let command = match event {
            Event::Click(ClickTarget::Row(index)) => CHOICES.get(index).map(|choice| choice.0),
            _ => event.pressed(),
        };
        match command {
            Some(Command::Back) => return Transition::Pop,
            Some(Command::Confirm) => self.is_waiting = true,
            Some(Command::CancelGif) => return Transition::Quit,
            _ => {}
        }
        Transition::Stay
    }

    fn game_view(&self, _ctx: &Context) -> Option<GameView<'_>> {
        let card = Card {
            heading: self.title(),
            detail: "Moonsnake quits once it is saved or cancelled.".into(),
            choices: CHOICES.map(|(command, label)| Hint::new(command, label)).into(),
            ..Card::default()
        };
        Some(GameView { card: Some(card), ..GameView::default() })
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        if let Some(view) = self.game_view(ctx) {
            Painter::default().draw(ui, &view, &Stage::default(), ctx);
        }
    }
}
