//! The part of a check that reads a level, its mods and its ghost.

use super::LevelCheck;
use crate::level::{self, ParsedLevel};
use crate::replay::Header;
use crate::script::{Settings, split_setting};
use crate::store::{File, Kind, Store, WithProblem, stale_ghost_warning};
use crate::text::{Problem, Source, same_name};
use std::path::Path;

/// At most this many bad settings are reported, because finding each one's line is slow.
pub(super) const MAX_SETTINGS_SHOWN: usize = 20;

impl LevelCheck {
    pub fn read(store: &Store, file: &File) -> Self {
        match file.read_text(Kind::Level) {
            Ok(WithProblem { value, problem }) => Self::from_source(store, file, value, problem),
            Err(problem) => {
                let source = Source::new(&file.name, &file.to_string(), "");
                Self { problems: vec![problem], source, game: None, ghost: None, stale_ghost: None }
            }
        }
    }

    /// Like [`Self::read`], with `source` in place of what the level's file holds.
    pub fn of_text(store: &Store, file: &File, source: Source) -> Self {
        Self::from_source(store, file, source, None)
    }

    /// Reads a level from its text. `warning` is any problem from decoding that text.
    fn from_source(store: &Store, file: &File, source: Source, warning: Option<Problem>) -> Self {
        let mut check =
            Self { problems: Vec::new(), source, game: None, ghost: None, stale_ghost: None };
        let ParsedLevel { mut level, errors } = match level::parse_with_errors(&check.source) {
            Ok(parsed) => parsed,
            Err(error) => {
                check.problems.push(error.with_warning(warning.as_ref()));
                return check;
            }
        };
        check.problems.extend(warning.into_iter().chain(errors));
        check.problems.extend(level::lint(&level, &check.source));
        let (mods, unread) = check.read_mods(store, file, &std::mem::take(&mut level.mods));
        let settings = check.match_settings(std::mem::take(&mut level.settings), &mods, &unread);
        let seed = level.trial.map_or(0, |trial| trial.seed);
        let game = Header { seed, mods, settings, ..Header::plain(&file.name, level) };
        if game.level.trial.is_some() && !check.has_error() {
            check.read_ghost(store, file, &game);
        }
        check.game = Some(game);
        check.sort_problems();
        check
    }

    /// Returns the mods that could be read, and empty placeholders for those that could not.
    fn read_mods(
        &mut self,
        store: &Store,
        file: &File,
        names: &[String],
    ) -> (Vec<Source>, Vec<Source>) {
        let mut mods: Vec<Source> = Vec::new();
        let mut unread = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            let found = store.finder.find_from(file, Kind::Mod, Path::new(name));
            let is_loaded = |name: &str| mods.iter().any(|earlier| same_name(&earlier.name, name));
            match found.and_then(|found| found.source_and_warnings(Kind::Mod)) {
                Ok((source, warnings)) if !is_loaded(&source.name) => {
                    self.problems.extend(warnings);
                    mods.push(source);
                }
                Err(problem) if !is_loaded(name) && !names[..index].contains(name) => {
                    self.add(name, problem);
                    unread.extend([Source::lua(name, ""), Source::lua(&stem, "")]);
                }
                _ => {
                    let message = format!("the mod `{name}` is listed again, and loads only once");
                    self.add(name, Problem::warning(message));
                }
            }
        }
        (mods, unread)
    }

    /// Reports each setting that belongs to no mod of the level, and returns those that belong to
    /// one of `mods`.
    fn match_settings(
        &mut self,
        settings: Settings,
        mods: &[Source],
        unread: &[Source],
    ) -> Settings {
        let mut matched = Settings::new();
        let mut refused = 0;
        for (key, value) in settings {
            if split_setting(&key, mods).is_some() {
                matched.insert(key, value);
            } else if split_setting(&key, unread).is_none() && refused < MAX_SETTINGS_SHOWN {
                let cause = match key.rsplit_once('.') {
                    Some((owner, _)) => format!("is for `{owner}`, which is not in `mods`"),
                    None => "must be written as MOD.KEY".into(),
                };
                self.add(&key, Problem::error(format!("the setting `{key}` {cause}")));
                refused += 1;
            }
        }
        matched
    }

    fn read_ghost(&mut self, store: &Store, file: &File, game: &Header) {
        let mut ghost = match store.loader.ghost_of(&file.reference()) {
            None => return,
            Some(Ok(ghost)) => ghost,
            Some(Err(problem)) => {
                return self
                    .add_stale_ghost(problem.into_warning().note("it is the level's ghost"));
            }
        };
        // A replay spells each mod's name in a setting as the mod's file does.
        let mut game = game.clone();
        for (key, value) in std::mem::take(&mut game.settings) {
            if let Some((index, rest)) = split_setting(&key, &game.mods) {
                game.settings.insert(format!("{}.{rest}", game.mods[index].name), value);
            }
        }
        match stale_ghost_warning(&ghost.header, &game) {
            Some(warning) => self.add_stale_ghost(warning),
            None => {
                ghost.header.mods.clear();
                self.ghost = Some(ghost);
            }
        }
    }
}
