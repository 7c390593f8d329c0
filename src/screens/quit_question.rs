//! The screen that asks whether to wait for an unfinished GIF before quitting. The shell closes it
//! once the GIF is finished.

use super::{Context, Screen, Transition};
use crate::screens::stage::{Card, GameView, Painter, Stage, choose_on_card};
use crate::ui::widgets::Hint;
use crate::ui::{ActiveCommands, Command, Event, Ui};

#[derive(Default)]
pub struct QuitQuestion {
    is_waiting: bool,
    /// The index of the choice that Enter takes.
    selected: usize,
}

const CHOICES: [(Command, &str); 3] = [
    (Command::Confirm, "Wait, then quit"),
    (Command::Back, "Do not quit"),
    (Command::CancelGif, "Quit now"),
];

impl Screen for QuitQuestion {
    fn title(&self) -> String {
        if self.is_waiting { "Finishing the GIF" } else { "Wait for the GIF?" }.into()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        ActiveCommands::new([Command::Confirm, Command::Back]).with(Command::MOVES)
    }

    fn handle(&mut self, event: Event, _ctx: &mut Context) -> Transition {
        let commands = CHOICES.map(|(command, _)| command);
        match choose_on_card(event, &commands, &mut self.selected).map(|index| commands[index]) {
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
            detail: "A GIF is still being made. If you quit now, it is not saved.".into(),
            choices: CHOICES.map(|(command, label)| Hint::new(command, label)).into(),
            selected: self.selected,
            ..Card::default()
        };
        Some(GameView::of_menu(card))
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        if let Some(view) = self.game_view(ctx) {
            Painter::default().draw(ui, &view, &Stage::default(), ctx);
        }
    }
}
