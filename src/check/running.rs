//! The part of a check that runs Lua: it starts the mods, and replays the ghost under them.

use super::reading::MAX_SETTINGS_SHOWN;
use super::{LevelCheck, Verdict};
use crate::platform::{Service, Stop, on_own_thread};
use crate::replay::Header;
use crate::runner::{self, ScriptChecker, Status, UnusedAssets};
use crate::script::{Manifest, NamedMark, Value, split_setting};
use crate::text::{Problem, Source, did_you_mean};
use std::cell::OnceCell;
use std::path::Path;

impl LevelCheck {
    /// Finishes the check, and waits for it. A screen uses a [`super::BackgroundCheck`] instead.
    pub fn run(self) -> Verdict {
        let id = self.source.name.clone();
        on_own_thread(|| self.finish(&Stop::default()))
            .unwrap_or_else(|problem| Verdict::new(id, vec![problem]))
    }

    /// Whether finishing the check would run any Lua, or replay a ghost.
    pub fn needs_worker(&self) -> bool {
        self.ghost.is_some() || self.game.as_ref().is_some_and(|game| !game.mods.is_empty())
    }

    pub(super) fn finish(mut self, stop: &Stop) -> Verdict {
        let mut verdict = Verdict::new(self.source.name.clone(), Vec::new());
        if self.needs_worker()
            && let Some(mut game) = self.game.take()
        {
            self.check_settings(&mut game, stop);
            self.sort_problems();
            if !game.level.map.starts.is_empty() {
                verdict.marks = self.start_game(game.clone(), stop);
            }
            if !self.has_error() {
                verdict.unused_assets = UnusedAssets::find(&game, stop).unwrap_or_default();
                verdict.unused_assets.remove_from(&mut game.mods);
                verdict.has_good_ghost = self.replay_ghost(game.mods, stop);
            }
        }
        Verdict { problems: self.problems, stale_ghost: self.stale_ghost, ..verdict }
    }

    /// Reports the settings that the mods would refuse, and takes them out of the game.
    fn check_settings(&mut self, game: &mut Header, stop: &Stop) {
        let checker = ScriptChecker::new(stop.clone());
        let manifests = vec![OnceCell::new(); game.mods.len()];
        let mut refused = 0;
        for (full_key, value) in std::mem::take(&mut game.settings) {
            let Some((index, key)) = split_setting(&full_key, &game.mods) else { continue };
            let manifest =
                manifests[index].get_or_init(|| checker.check(&game.mods[index]).manifest);
            let Some(cause) = manifest.as_ref().and_then(|it| setting_error(it, key, &value))
            else {
                game.settings.insert(full_key, value);
                continue;
            };
            self.add(&full_key, Problem::error(format!("the setting `{full_key}` {cause}")));
            refused += 1;
            if refused == MAX_SETTINGS_SHOWN {
                break;
            }
        }
    }

    /// Starts the game, and reports its problems. A game stops at its first error, so it is started
    /// again without each mod that fails. Returns the marks that the mods have named.
    fn start_game(&mut self, mut game: Header, stop: &Stop) -> Vec<NamedMark> {
        let mut marks: Vec<NamedMark> = Vec::new();
        loop {
            // A mod may fail only because the map still lacks one of its marks, so those are kept.
            let (problems, mut named) = runner::check_start(&game, stop);
            named.retain(|mark| marks.iter().all(|known| known.letter != mark.letter));
            marks.extend(named);
            let blamed = problems.iter().find(|it| it.is_error()).and_then(|it| it.file.as_ref());
            let failed = blamed.and_then(|file| game.mods.iter().position(|it| has_file(it, file)));
            for mut problem in problems {
                problem.file.get_or_insert_with(|| self.source.file.clone());
                if !self.problems.contains(&problem) {
                    self.problems.push(problem);
                }
            }
            let Some(failed) = failed else { return marks };
            let owner = |key: &str| split_setting(key, &game.mods).map(|(index, _)| index);
            game.settings.retain(|key, _| owner(key) != Some(failed));
            game.mods.remove(failed);
        }
    }

    /// Returns whether there is a ghost, and it plays as recorded under these mods.
    fn replay_ghost(&mut self, mods: Vec<Source>, stop: &Stop) -> bool {
        let Some(mut ghost) = self.ghost.take() else { return false };
        ghost.header.replace_mods(mods);
        let how = match runner::replay_status(ghost, stop) {
            Status::Ok | Status::Incomplete => return true,
            Status::Differs(tick) => format!("it plays differently by tick {tick}"),
            Status::Error => "it cannot be played".into(),
        };
        let message = format!("the ghost no longer matches the trial: {how}");
        self.add_stale_ghost(Problem::warning(message));
        false
    }
}

fn has_file(source: &Source, file: &str) -> bool {
    let main = Path::new(&source.file);
    source.file == file || source.others.keys().any(|it| main.with_file_name(it) == Path::new(file))
}

fn setting_error(manifest: &Manifest, key: &str, value: &Value) -> Option<String> {
    let keys = manifest.settings.iter().map(|setting| setting.key.as_str());
    match manifest.settings.iter().find(|setting| setting.key == key) {
        Some(setting) => setting.accept(value).err(),
        None => Some(format!("is unknown; {}", did_you_mean(key, keys))),
    }
}
