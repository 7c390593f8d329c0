//! All that is wrong with one level: its text, its map, its mods and their settings.

use crate::level::{self, Level, Parsed};
use crate::replay::Header;
use crate::runner;
use crate::script::{Manifest, Settings, Value, split_setting};
use crate::store::{File, Kind, Noted, Store};
use crate::text::{Problem, Source, did_you_mean, same_name};
use std::cell::OnceCell;
use std::path::Path;

const MOST_SETTINGS_SHOWN: usize = 20;

/// `Err` if the file cannot be read far enough to find more.
pub fn check(store: &Store, file: &File) -> Result<Vec<Problem>, Problem> {
    let Noted { value: source, problem: warning } = file.noted_source(Kind::Level)?;
    let Parsed { mut level, faults } =
        level::parse_with_faults(&source).map_err(|error| error.after(warning.as_ref()))?;
    let problems = warning.into_iter().chain(faults).chain(level::lint(&level, &source)).collect();
    let mut found = LevelCheck { problems, source };
    let (mods, unread) = found.read_mods(store, file, &std::mem::take(&mut level.mods));
    let settings = found.accept_settings(std::mem::take(&mut level.settings), &mods, &unread);
    found.problems.sort_by_key(|problem| (problem.file != Some(file.to_string()), problem.line));
    if !level.map.starts.is_empty() {
        found.start_game(level, mods, settings);
    }
    Ok(found.problems)
}

struct LevelCheck {
    source: Source,
    problems: Vec<Problem>,
}

impl LevelCheck {
    /// The mods that could be read, and empty stand-ins for those that could not.
    fn read_mods(
        &mut self,
        store: &Store,
        file: &File,
        names: &[String],
    ) -> (Vec<Source>, Vec<Source>) {
        let (mut mods, mut unread) = (Vec::<Source>::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            let found = store.find_from(file, Kind::Mod, Path::new(name));
            let is_loaded = |name: &str| mods.iter().any(|earlier| same_name(&earlier.name, name));
            match found.and_then(|found| found.source_and_warnings(Kind::Mod)) {
                Ok((value, warnings)) if !is_loaded(&value.name) => {
                    self.problems.extend(warnings);
                    mods.push(value);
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

    /// Reports the settings that a game would refuse, and gives the others.
    fn accept_settings(
        &mut self,
        settings: Settings,
        mods: &[Source],
        unread: &[Source],
    ) -> Settings {
        let manifests = vec![OnceCell::new(); mods.len()];
        let (mut accepted, mut refused) = (Settings::new(), 0);
        for (full_key, value) in settings {
            let fault = match split_setting(&full_key, mods) {
                Some((index, key)) => {
                    let manifest =
                        manifests[index].get_or_init(|| runner::inspect(&mods[index]).manifest);
                    manifest.as_ref().and_then(|manifest| refusal(manifest, key, &value))
                }
                None if split_setting(&full_key, unread).is_some() => continue,
                None => Some(match full_key.rsplit_once('.') {
                    Some((owner, _)) => format!("is for `{owner}`, which is not in `mods`"),
                    None => "must be written as MOD.KEY".into(),
                }),
            };
            let Some(fault) = fault else {
                accepted.insert(full_key, value);
                continue;
            };
            self.add(&full_key, Problem::error(format!("the setting `{full_key}` {fault}")));
            refused += 1;
            if refused == MOST_SETTINGS_SHOWN {
                break;
            }
        }
        accepted
    }

    /// A game stops at its first fault, so it is started again without each mod that fails.
    fn start_game(&mut self, level: Level, mods: Vec<Source>, settings: Settings) {
        let mut header = Header { mods, settings, ..Header::plain(&self.source.name, level) };
        loop {
            let problems = runner::rehearse(&header);
            let blamed = problems.iter().find(|p| p.is_error()).and_then(|p| p.file.as_ref());
            let failed =
                header.mods.iter().position(|source| blamed.is_some_and(|it| has_file(source, it)));
            for mut problem in problems {
                problem.file.get_or_insert_with(|| self.source.file.clone());
                if !self.problems.contains(&problem) {
                    self.problems.push(problem);
                }
            }
            let Some(failed) = failed else { return };
            let owner = |key: &str| split_setting(key, &header.mods).map(|(index, _)| index);
            header.settings.retain(|key, _| owner(key) != Some(failed));
            header.mods.remove(failed);
        }
    }

    /// Adds a problem about a mod or a setting, at its place in the level unless it has its own.
    fn add(&mut self, word: &str, problem: Problem) {
        self.problems.push(match problem.file {
            Some(_) => problem,
            None => level::locate(&self.source, word, problem),
        });
    }
}

fn has_file(source: &Source, file: &str) -> bool {
    let main = Path::new(&source.file);
    source.file == file || source.others.keys().any(|it| main.with_file_name(it) == Path::new(file))
}

fn refusal(manifest: &Manifest, key: &str, value: &Value) -> Option<String> {
    let keys = manifest.settings.iter().map(|setting| setting.key.as_str());
    match manifest.settings.iter().find(|setting| setting.key == key) {
        Some(setting) => setting.accept(value).err(),
        None => Some(format!("is unknown; {}", did_you_mean(key, keys))),
    }
}
