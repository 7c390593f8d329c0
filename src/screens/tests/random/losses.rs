//! Compares the user's folder before and after a step, and fails if something was lost.

use super::input::Step;
use crate::screens::screen::Edited;
use crate::screens::testing::Driver;
use crate::store::{Faulty, HallOfFame, Kind, LevelDraft, LoadRequest, Store};
use std::collections::BTreeMap;
use std::path::Path;

/// How many scores a table holds before a better one pushes the last out.
const TABLE_LENGTH: usize = 10;

pub struct Snapshot {
    title: String,
    /// The levels that editors have open, from the lowest screen up.
    edited: Vec<Edited>,
    /// The contents of each file, by its path in the user's directory.
    files: BTreeMap<String, Vec<u8>>,
    hall: HallOfFame,
    /// For each level that loads, the name and text of each of its mods.
    mods: BTreeMap<String, Vec<String>>,
}

fn is_level(name: &str) -> bool {
    Kind::Level.matches(name.as_ref())
}

impl Snapshot {
    /// Takes a snapshot, and reuses whatever has not changed since `last`.
    pub fn of(fs: &Faulty, driver: &Driver, last: Option<&Self>) -> Self {
        let title = driver.shell.title();
        let edited = driver.shell.screens().iter().filter_map(|screen| screen.edited()).collect();
        let files = fs.files();
        let store = fs.sound_store();
        let made = |(name, _): &(&String, &Vec<u8>)| {
            name.starts_with("levels/") || name.starts_with("scripts/")
        };
        let mods = match last {
            Some(last) if last.files.iter().filter(made).eq(files.iter().filter(made)) => {
                last.mods.clone()
            }
            _ => mods_of_levels(&store, files.keys()),
        };
        Self { title, edited, files, hall: store.profile.hall_of_fame().value, mods }
    }

    /// If a deletion dialogue is open, returns the words between "Delete" and the question mark.
    fn asks_to_delete(&self) -> Option<&str> {
        self.title.rsplit_once("- Delete ")?.1.strip_suffix('?')
    }

    fn level_text(&self, path: &Path) -> Option<&[u8]> {
        self.files.get(path.strip_prefix("/home").ok()?.to_str()?).map(Vec::as_slice)
    }

    fn drafts(&self) -> impl Iterator<Item = LevelDraft> {
        let drafts = self.files.iter().filter(|(name, _)| name.starts_with("drafts/"));
        drafts.map(|(_, bytes)| serde_json::from_slice(bytes).expect("a draft is JSON"))
    }

    fn is_editing(&self, name: &str) -> bool {
        self.edited.iter().any(|edited| edited.path.ends_with(name))
    }
}

fn mods_of_levels<'a>(
    store: &Store,
    names: impl Iterator<Item = &'a String>,
) -> BTreeMap<String, Vec<String>> {
    let with_mods = |name: &String| {
        let game =
            store.loader.load_game(&LoadRequest::new(store.files.home().join(name))).game.ok()?;
        let mods = game.header.mods.iter().map(|it| format!("{}: {}", it.name, it.text));
        Some((name.clone(), mods.collect()))
    };
    names.filter(|name| is_level(name)).filter_map(with_mods).collect()
}

pub fn assert_none(before: &Snapshot, step: &Step, after: &Snapshot) {
    let deleted = if step.can_confirm() { before.asks_to_delete() } else { None };
    assert_json_parses(after);
    assert_files_stay(before, deleted, after);
    assert_scores_stay(before, after);
    assert_editor_keeps_its_word(before, step, after);
    if deleted != Some("this mod") {
        assert_levels_keep_their_mods(before, after);
    }
}

fn assert_json_parses(now: &Snapshot) {
    for (name, bytes) in now.files.iter().filter(|(name, _)| name.ends_with(".json")) {
        assert!(!name.contains("damaged"), "{name} was set aside");
        assert!(serde_json::from_slice::<serde_json::Value>(bytes).is_ok(), "{name} is not JSON");
    }
}

/// Fails if a file was lost. `deleted` is the subject of a deletion dialogue that the step may have
/// confirmed.
fn assert_files_stay(before: &Snapshot, deleted: Option<&str>, after: &Snapshot) {
    let new_files = after.files.iter().filter(|(name, _)| !before.files.contains_key(*name));
    let mut deleted_levels = 0;
    for (name, bytes) in &before.files {
        let Some((folder @ ("levels" | "scripts" | "replays"), _)) = name.split_once('/') else {
            continue;
        };
        match after.files.get(name) {
            Some(now) if now == bytes => {}
            // The editor's Pack form changes this file, and removes it once it says nothing.
            _ if name.ends_with("/pack.ron") && before.title.ends_with(" - Pack") => {}
            Some(now) if is_level(name) => {
                let is_from_draft = before.drafts().any(|draft| draft.text.as_bytes() == now);
                let is_edited = before.is_editing(name) || after.is_editing(name);
                assert!(is_edited || is_from_draft, "{name} was replaced");
            }
            Some(now) if folder == "replays" => {
                // A game's recording is written as it is played, and again after an undo.
                let is_seeded = name.starts_with("replays/kept");
                assert!(!is_seeded && !now.is_empty(), "{name} was replaced");
            }
            Some(_) if before.title.contains("Update ") && name.ends_with(".pack") => {
                let is_kept = after.files.values().any(|other| other == bytes);
                assert!(is_kept, "{name} was updated, and its old version is gone");
            }
            Some(_) => {
                assert!(before.title.ends_with("Set the medals?"), "{name} was replaced");
                assert!(Kind::Replay.matches(name.as_ref()), "{name} was replaced");
            }
            // The editor may change a level's name or its list of mods as it moves it.
            None if before.is_editing(name)
                && new_files.clone().any(|(new, _)| after.is_editing(new)) => {}
            None if after.files.values().any(|other| other == bytes) && deleted.is_none() => {}
            None => {
                let is_asked_about = match deleted {
                    Some("this level" | "this pack") => folder == "levels",
                    Some("this mod") => folder != "replays" && !is_level(name),
                    Some(_) => folder == "replays",
                    None => false,
                };
                assert!(is_asked_about, "{name} is gone");
                deleted_levels += usize::from(is_level(name));
            }
        }
    }
    assert!(deleted_levels <= 1 || deleted == Some("this pack"), "several levels are gone");
}

fn assert_scores_stay(before: &Snapshot, after: &Snapshot) {
    for table in &before.hall.tables {
        let now =
            after.hall.tables.iter().find(|it| it.leaderboard_key.id == table.leaderboard_key.id);
        let scores = now.map_or(&[][..], |it| &it.scores);
        let has_room = scores.len() < TABLE_LENGTH;
        for score in &table.scores {
            let is_kept = scores.iter().any(|it| it.id() == score.id());
            // A game that goes on after an undo replaces its own entry.
            let is_replaced =
                scores.iter().any(|it| it.seed == score.seed && !table.scores.contains(it));
            assert!(is_kept || is_replaced || !has_room, "{score:?} is gone");
        }
    }
}

fn assert_levels_keep_their_mods(before: &Snapshot, after: &Snapshot) {
    for (name, mods) in &before.mods {
        if before.files.get(name) == after.files.get(name) && !before.is_editing(name) {
            assert_eq!(after.mods.get(name), Some(mods), "the mods of {name} have changed");
        }
    }
}

fn assert_editor_keeps_its_word(before: &Snapshot, step: &Step, after: &Snapshot) {
    if let Some(Edited { path, text, .. }) = after.edited.last()
        && after.title.contains("- Editor - ")
        && after.title.contains(" (saved)")
    {
        assert!(after.level_text(path) == Some(text.as_bytes()), "{path:?} is not as it says");
    }
    // Closing may first finish a stroke or a word, which then changes a file.
    let has_saved_more = matches!(step, Step::CloseWindow) && before.files != after.files;
    if before.title.ends_with("Leave without saving?") || has_saved_more {
        return;
    }
    for closed in before.edited.iter().skip(after.edited.len()).filter(|it| it.is_unsaved) {
        let is_in_a_file = after.files.values().any(|bytes| bytes == closed.text.as_bytes());
        let is_in_a_draft = after.drafts().any(|draft| draft.text == closed.text);
        assert!(is_in_a_file || is_in_a_draft, "the work on {:?} is gone", closed.path);
    }
}
