//! The level checker. `check`, the editor and every way of sending a level all use it.
//!
//! A check has two parts. [`LevelCheck::read`] reads the files and runs no Lua. The rest starts the
//! mods and replays the ghost: a command calls [`LevelCheck::run`] for that, and a screen hands the
//! check to a [`BackgroundCheck`].

mod background;
mod reading;
mod running;

pub use background::BackgroundCheck;
#[cfg(target_family = "wasm")]
pub use background::LevelChecker;

use crate::level;
use crate::replay::{Header, Replay};
use crate::runner::UnusedAssets;
use crate::script::NamedMark;
use crate::store::PackContents;
use crate::text::{Problem, Source, same_name};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A check in progress: the level's files have been read, and its mods have not run yet.
#[derive(Serialize, Deserialize)]
pub struct LevelCheck {
    /// The problems found so far.
    pub problems: Vec<Problem>,
    /// The level's own file.
    source: Source,
    /// The game with each mod that could be read. It is `None` if the level itself could not be.
    game: Option<Header>,
    /// The ghost, unless it is already known to be stale. Its own mods are left out.
    ghost: Option<Replay>,
    /// See [`Verdict::stale_ghost`].
    stale_ghost: Option<Problem>,
}

/// The result of a whole check.
#[derive(Debug, Serialize, Deserialize)]
pub struct Verdict {
    /// The level's file name without its extension.
    pub id: String,
    pub problems: Vec<Problem>,
    /// Whether the level has a ghost that still plays as it was recorded.
    pub has_good_ghost: bool,
    /// Why the level's ghost cannot be sent. This warning is also among the `problems`.
    pub stale_ghost: Option<Problem>,
    pub unused_assets: UnusedAssets,
    /// The marks that the level's mods have named.
    pub marks: Vec<NamedMark>,
}

impl Verdict {
    /// Returns the first error. A level that has one must not be sent.
    pub fn error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }

    fn new(id: String, problems: Vec<Problem>) -> Self {
        let unused_assets = UnusedAssets::default();
        Self {
            id,
            problems,
            has_good_ghost: false,
            stale_ghost: None,
            unused_assets,
            marks: Vec::new(),
        }
    }
}

impl LevelCheck {
    /// Adds a problem with a mod or a setting. If it has no position of its own, it points at
    /// `word` in the level.
    fn add(&mut self, word: &str, problem: Problem) {
        self.problems.push(match problem.file {
            Some(_) => problem,
            None => level::locate(&self.source, word, problem),
        });
    }

    /// A stale ghost is only a warning, since the level plays without it.
    fn add_stale_ghost(&mut self, mut warning: Problem) {
        let advice =
            "win it in the editor, or with `moonsnake play LEVEL --trial --record LEVEL.replay`";
        warning.file.get_or_insert_with(|| self.source.file.clone());
        let warning = warning.note(advice);
        self.problems.push(warning.clone());
        self.stale_ghost = Some(warning);
    }

    /// Puts the level's own problems first, by line.
    fn sort_problems(&mut self) {
        self.problems.sort_by_key(|problem| {
            let is_in_level = problem.file.as_ref() == Some(&self.source.file);
            if is_in_level { (0, problem.line) } else { (1, None) }
        });
    }

    fn has_error(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }
}

/// Applies the verdicts on a pack's levels before it is sent. It removes each ghost that no longer
/// plays as recorded, and each asset that no level can use.
pub fn keep_only_what_is_sent(contents: &mut PackContents, verdicts: &[Verdict]) {
    // For each shared mod, by index, the verdicts on the levels that load it.
    let mut users: BTreeMap<usize, Vec<&Verdict>> = BTreeMap::new();
    for entry in &mut contents.levels {
        let Some(verdict) = verdicts.iter().find(|verdict| verdict.id == entry.id) else {
            continue;
        };
        if !verdict.has_good_ghost {
            entry.ghost = None;
        }
        verdict.unused_assets.remove_from(&mut entry.mods);
        for (index, shared) in contents.mods.iter().enumerate() {
            let is_listed = entry.level.mods.iter().any(|name| same_name(name, &shared.name));
            let has_own = entry.mods.iter().any(|own| same_name(&own.name, &shared.name));
            if is_listed && !has_own {
                users.entry(index).or_default().push(verdict);
            }
        }
    }
    for (index, verdicts) in users {
        let source = &mut contents.mods[index];
        Arc::make_mut(&mut source.others).retain(|path, _| {
            verdicts.iter().any(|verdict| !verdict.unused_assets.contains(&source.name, path))
        });
    }
}
