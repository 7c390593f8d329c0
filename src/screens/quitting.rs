//! The question that stands between quitting and a GIF that is still being made. The shell closes
//! it once the GIF is finished.

use super::{Context, Screen, Transition};
use crate::screens::stage::{Card, GameView, Painter, Stage};
use crate::ui::widgets::Hint;
use crate::ui::{ClickTarget, Event, Key, Ui};

#[derive(Default)]
pub struct Quitting {
    is_waiting: bool,
}

fn choices(ctx: &Context) -> [Hint; 3] {
    [
        Hint::new(Key::Enter, "Wait, then quit"),
        Hint::new(Key::Escape, "Do not quit"),
        Hint::new(ctx.cancel_key(), "Cancel it"),
    ]
}

impl Screen for Quitting {
    fn title(&self) -> String {
        if self.is_waiting { "Finishing the GIF" } else { "Wait for the GIF?" }.into()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        let clicked =
            if let Event::Click(ClickTarget::Row(index)) = event { Some(index) } else { None };
        match clicked.map(|index| choices(ctx)[index].keys[0]).or(event.pressed()) {
            Some(Key::Escape) => return Transition::Pop,
            Some(Key::Enter) => self.is_waiting = true,
            Some(key) if key == ctx.cancel_key() => return Transition::Quit,
            _ => {}
        }
        Transition::Stay
    }

    fn game_view(&self, ctx: &Context) -> Option<GameView<'_>> {
        let card = Card {
            heading: self.title(),
            detail: "Moonsnake quits once it is saved or cancelled.".into(),
            choices: choices(ctx).into(),
            ..Card::default()
        };
        Some(GameView { card: Some(card), ..GameView::default() })
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        if let Some(show) = self.game_view(ctx) {
            Painter::default().draw(ui, &show, &Stage::default(), ctx);
        }
    }
}
