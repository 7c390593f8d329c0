//! Whether a level's ghost still belongs to its trial.

use crate::replay::{Header, Replay};
use crate::runner::{self, Status};
use crate::store::{File, Request, Store, ghost_fault};
use crate::text::Problem;

/// Only ever a warning, since the level plays without its ghost.
pub fn check(store: &Store, level: &File) -> Option<Problem> {
    let ghost = store.ghost_of(&level.reference())?;
    let trial = Request { is_trial: true, ..Request::new(level.reference()) };
    let game = store.load_game(&trial).game.ok()?.header;
    let Replay { header, log } = match ghost {
        Ok(ghost) => ghost,
        Err(problem) => return Some(problem.into_warning().note("it is the level's ghost")),
    };
    let problem = ghost_fault(&header, &game).or_else(|| {
        let today = Replay { header: Header { mods: game.mods, ..header }, log };
        let how = match runner::verify(today, None).status {
            Status::Ok | Status::Incomplete => return None,
            Status::Differs(tick) => format!("it plays differently by tick {tick}"),
            Status::Error => "it cannot be played".into(),
        };
        Some(Problem::warning(format!("the ghost no longer matches the trial: {how}")))
    });
    let advice =
        "win it in the editor, or with `moonsnake play LEVEL --trial --record LEVEL.replay`";
    Some(problem?.in_file(level).note(advice))
}
