//! The commands that save a game for sharing, which the play screen and the viewer both offer.

use crate::page;
use crate::replay::Replay;
use crate::screens::{Context, Job, Transition};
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

/// Carries out `command` if it is one of [`SAVE_COMMANDS`].
pub fn save_game(
    command: Command,
    replay: impl FnOnce() -> Replay,
    name: &str,
    ctx: &mut Context,
) -> Transition {
    match command {
        Command::MakeGif => {
            return Transition::StartJob(Job::Gif { replay: replay().into(), name: name.into() });
        }
        Command::SavePage => _ = ctx.save_export(name, "html", page::of_replay(&replay())),
        Command::SaveReplay if ctx.device.is_page => {
            _ = ctx.save_export(name, "replay", Ok(replay().to_text().into()))
        }
        _ => {}
    }
    Transition::Stay
}
