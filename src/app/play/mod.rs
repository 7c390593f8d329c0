//! Playing a game.

use super::widgets::Hint;
use super::{Context, Event, Key, Screen, Transition, Ui};
use crate::store::Request;
use std::path::Path;

pub fn open(_ctx: &mut Context, request: Request) -> Box<dyn Screen> {
    Box::new(Placeholder(format!("Play {}", request.level.display())))
}

/// Plays the game of a replay, with that replay as a ghost.
pub fn race(_ctx: &mut Context, replay: &Path) -> Box<dyn Screen> {
    Box::new(Placeholder(format!("Race {}", replay.display())))
}

pub(super) struct Placeholder(pub String);

impl Screen for Placeholder {
    fn title(&self) -> String {
        self.0.clone()
    }

    fn handle(&mut self, event: Event, _ctx: &mut Context) -> Transition {
        if event.pressed() == Some(Key::Escape) { Transition::Pop } else { Transition::Stay }
    }

    fn draw(&mut self, ui: &mut Ui, _ctx: &Context) {
        ui.page(&self.0, &[Hint::new(Key::Escape, "Back")]);
    }
}
