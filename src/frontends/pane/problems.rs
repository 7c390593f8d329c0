//! The errors and warnings that the pane underlines. They come from the running game and from the
//! level checker, which also finds those that no game has reached yet.

use super::PaneFile;
use crate::check::{BackgroundCheck, LevelCheck};
use crate::screens::Shell;
use crate::store::Store;
use crate::text::Problem;
use serde::Serialize;
use std::path::Path;

/// No more than this many problems are listed.
const MAX_LISTED: usize = 20;

#[derive(Default)]
pub struct Problems {
    check: BackgroundCheck,
    from_check: Vec<Problem>,
    from_game: Vec<Problem>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct PaneProblem {
    /// The file's label, if it is in the pane.
    pub file: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub is_error: bool,
    pub message: String,
    pub notes: Vec<String>,
}

impl Problems {
    /// Starts checking the user's level again. With no such level, it stops checking.
    pub fn check(&mut self, store: &Store, level: Option<&Path>) {
        self.from_check.clear();
        match level {
            Some(path) => self.check.start(LevelCheck::read(store, &store.files.file(path))),
            None => self.check = BackgroundCheck::default(),
        }
    }

    pub fn update(&mut self) {
        if let Some(verdict) = self.check.poll() {
            self.from_check = verdict.problems;
        }
    }

    #[cfg(test)]
    pub fn is_checking(&self) -> bool {
        self.check.is_busy()
    }

    pub fn add_warning(&mut self, warning: Problem) {
        if self.from_game.len() < MAX_LISTED && !self.from_game.contains(&warning) {
            self.from_game.push(warning);
        }
    }

    /// Forgets the game's warnings once a file has changed. A reload repeats those that still hold.
    pub fn forget_warnings(&mut self) {
        self.from_game.clear();
    }

    /// Lists the errors and then the warnings, each once.
    pub fn list(&self, files: &[PaneFile], shell: &Shell) -> Vec<PaneProblem> {
        let game_error = shell.game_view().and_then(|view| view.problem);
        let mut all = Vec::from_iter(game_error.into_iter().chain(&self.from_check));
        all.extend(&self.from_game);
        all.sort_by_key(|problem| !problem.is_error());
        let mut listed: Vec<PaneProblem> = Vec::new();
        for problem in all.into_iter().take(MAX_LISTED) {
            let file = problem.file.as_deref().unwrap_or_default();
            let file = label_of(files, file)
                .map_or_else(|| (shell.ctx.display_file_name)(file), Into::into);
            // The checker and the game can report one error with different ticks in the message, so
            // compare by file and line.
            let repeats = |other: &PaneProblem| {
                let is_same_line = other.file == file && other.line == problem.line;
                let is_second_lua_error = other.is_error && problem.column.is_none();
                is_same_line && (other.message == problem.message || is_second_lua_error)
            };
            if !listed.iter().any(repeats) {
                listed.push(PaneProblem {
                    file,
                    line: problem.line,
                    column: problem.column,
                    is_error: problem.is_error(),
                    message: problem.message.clone(),
                    notes: problem.notes.clone(),
                });
            }
        }
        listed
    }
}

/// Returns the label of the pane's file whose path is `path`.
fn label_of<'a>(files: &'a [PaneFile], path: &str) -> Option<&'a str> {
    let labels = files.iter().map(|file| &*file.label);
    labels.filter(|label| Path::new(path).ends_with(label)).max_by_key(|label| label.len())
}
