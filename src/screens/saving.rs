//! The commands that save a game for sharing, which the play screen and the viewer both offer.

use crate::screens::{Context, Job, ReplayFormat, Screen, Transition};
use crate::ui::Command;
use crate::ui::widgets::Hint;

pub const SAVE_COMMANDS: [Command; 3] = [Command::MakeGif, Command::SavePage, Command::SaveReplay];

pub fn save_hints(ctx: &Context) -> Vec<Hint> {
    let mut hints = vec![Hint::new(Command::SavePage, "Save page")];
    // On a desktop, the replay is already a file that the player can reach.
    if ctx.device.is_page {
        hints.push(Hint::new(Command::SaveReplay, "Save replay"));
    }
    hints
}

/// Carries out `command` for the screen's replay, if it is one of [`SAVE_COMMANDS`].
pub fn save_game(command: Command, screen: &dyn Screen, ctx: &Context) -> Transition {
    let format = match command {
        Command::MakeGif => ReplayFormat::WHOLE_GIF,
        Command::SavePage => ReplayFormat::Page,
        Command::SaveReplay if ctx.device.is_page => ReplayFormat::File,
        _ => return Transition::Stay,
    };
    match screen.replay_to_send(ctx) {
        Some(export) => Transition::StartJob(Job::ExportReplay(export.into(), format)),
        None => Transition::Stay,
    }
}
