//! The mods that the picker offers, and their manifests, which are read in the background.

use crate::platform::Worker;
use crate::runner::{ScriptChecker, ScriptReport};
use crate::screens::Context;
use crate::screens::watched_read::WatchedRead;
use crate::script::Manifest;
use crate::store::{File, Kind, Store};
use crate::text::{Problem, Source, same_name};
use std::collections::{HashMap, VecDeque};
use std::time::Duration;

pub struct AvailableMods {
    reader: WatchedRead<Vec<(File, Result<Source, Problem>)>>,
    /// The mods that are private to the level being edited.
    own: Vec<File>,
    pub files: Vec<File>,
    /// The manifests by mod name. They arrive one at a time, because a stuck mod takes seconds to
    /// time out.
    manifests: HashMap<String, Result<Manifest, Problem>>,
    checker: Option<Worker<ScriptChecker>>,
    /// The mods whose results the checker has yet to send, in order.
    awaited: VecDeque<File>,
}

impl AvailableMods {
    /// Lists a level's `own` mods first, and they hide other mods of the same name. The built-in
    /// mods come last.
    pub fn new(store: &Store, own: Vec<File>) -> Self {
        let kept = own.clone();
        let reader = WatchedRead::of_folders(store, &[Kind::Mod], move |store| {
            let mut others = store.finder.list(Kind::Mod);
            others.retain(|file| !own.iter().any(|it| same_name(&it.name, &file.name)));
            others.sort_by_key(File::is_built_in);
            let read = |file: &File| (file.clone(), file.source(Kind::Mod));
            own.iter().chain(&others).map(read).collect()
        });
        Self {
            reader,
            own: kept,
            files: Vec::new(),
            manifests: HashMap::new(),
            checker: None,
            awaited: VecDeque::new(),
        }
    }

    /// Reads the folders again, now that this mod has been deleted.
    pub fn forget(&mut self, deleted: &File, store: &Store) {
        self.own.retain(|file| file != deleted);
        self.reader = Self::new(store, self.own.clone()).reader;
    }

    pub fn find(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| same_name(&file.name, name))
    }

    /// Returns the mod's manifest, or `None` until the mod has been checked.
    pub fn manifest(&self, file: &File) -> Option<Result<&Manifest, &Problem>> {
        self.manifests.get(&file.name).map(Result::as_ref)
    }

    /// Returns the mods that this one requires, or none if its manifest is not known yet.
    pub fn needs(&self, name: &str) -> &[String] {
        let manifest = self.find(name).and_then(|file| self.manifest(file)?.ok());
        manifest.map_or(&[], |manifest| &manifest.requires)
    }

    /// If the directories have been read again, lists the files that pass `is_wanted`, starts
    /// checking each of them, and returns true.
    pub fn poll_files(&mut self, ctx: &mut Context, is_wanted: impl Fn(&File) -> bool) -> bool {
        let Some(read) = self.reader.poll().and_then(|read| ctx.or_warn(read)) else {
            return false;
        };
        self.files.clear();
        self.awaited.clear();
        // Dropping the previous worker stops any mod that is stuck in it.
        let checker = self.checker.insert(Worker::start());
        for (file, source) in read.into_iter().filter(|(file, _)| is_wanted(file)) {
            match source {
                Ok(source) => {
                    checker.send(source);
                    self.awaited.push_back(file.clone());
                }
                Err(problem) => drop(self.manifests.insert(file.name.clone(), Err(problem))),
            }
            self.files.push(file);
        }
        true
    }

    /// Stores the checker's next result, if one is ready, and returns the mod that it is about.
    pub fn poll_manifest(&mut self) -> Option<File> {
        let reply = self.checker.as_mut()?.receive(Duration::ZERO)?;
        let file = self.awaited.pop_front()?;
        let mut manifest = reply.and_then(manifest_or_error);
        if let (Ok(manifest), None) = (&mut manifest, file.path()) {
            for setting in &mut manifest.settings {
                setting.description = in_players_words(&setting.description);
            }
        }
        self.manifests.insert(file.name.clone(), manifest);
        Some(file)
    }
}

fn manifest_or_error(inspection: ScriptReport) -> Result<Manifest, Problem> {
    let error = inspection.problems.into_iter().find(Problem::is_error);
    error.map_or(Ok(inspection.manifest.unwrap_or_default()), Err)
}

/// Rewords a setting's description for players. Mods speak of ticks and milliseconds, as the API
/// does.
fn in_players_words(description: &str) -> String {
    let words = [
        ("Tick", "Move"),
        (" tick", " move"),
        ("Milliseconds", "Thousandths of a second"),
        (" in ms", " in thousandths of a second"),
    ];
    words.iter().fold(description.into(), |text, (old, new)| text.replace(old, new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_settings_are_told_in_moves() {
        let told = ["Ticks that a meal lasts", "The shortest tick, in ms", "A sticky floor"];
        assert_eq!(
            told.map(in_players_words),
            [
                "Moves that a meal lasts",
                "The shortest move, in thousandths of a second",
                "A sticky floor"
            ]
        );
    }
}
