//! Tabs that share a browser's storage. The storage and the page's script are simulated.

use super::{LEVEL, score};
use crate::level;
use crate::replay::{Header, Log, Replay};
use crate::store::memory::{Batch, Expected, Found, MovedFile, Stamp, StoredVersion};
use crate::store::{HighScore, Kind, Memory, Pace, Store, WriteState};
use crate::text::Source;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

const A_WHILE: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Database {
    files: BTreeMap<PathBuf, (Stamp, Vec<u8>)>,
    /// Whether the storage is full, and so refuses any batch that writes a file.
    is_full: bool,
    tabs_opened: u32,
}

struct Tab {
    memory: Memory,
    store: Store,
    moved: Vec<MovedFile>,
}

impl Database {
    fn open_tab(&mut self) -> Tab {
        self.tabs_opened += 1;
        let memory = Memory::with_storage(self.tabs_opened);
        let tab = Tab { store: Store::in_memory(&memory), memory, moved: Vec::new() };
        self.show_everything(&tab);
        tab
    }

    fn read(&self, path: &Path) -> Found {
        let version = match self.files.get(path) {
            Some((stamp, bytes)) => StoredVersion::Read(*stamp, bytes.clone()),
            None => StoredVersion::Missing,
        };
        Found { path: path.into(), version }
    }

    fn show_everything(&self, tab: &Tab) {
        let found = |path: &PathBuf| {
            if path.starts_with("/home/replays") {
                Found { path: path.clone(), version: StoredVersion::Unread }
            } else {
                self.read(path)
            }
        };
        tab.memory.receive_everything(self.files.keys().map(found).collect());
    }

    fn answer(&mut self, tab: &mut Tab, batch: Batch) {
        let mut unexpected = Vec::new();
        for change in &batch.changes {
            let stamp = self.files.get(&change.path).map(|(stamp, _)| *stamp);
            let stored = stamp.map_or(Expected::Nothing, Expected::Version);
            if ![stored, Expected::Anything].contains(&change.expected) {
                unexpected.push(self.read(&change.path));
            }
        }
        if !unexpected.is_empty() {
            tab.moved.extend(tab.memory.batch_outdated(batch.id, unexpected));
        } else if self.is_full && batch.changes.iter().any(|change| change.stamp.is_some()) {
            tab.memory.batch_failed(batch.id);
        } else {
            self.commit(&batch);
            tab.memory.batch_stored(batch.id);
        }
    }

    fn commit(&mut self, batch: &Batch) {
        let mut bytes = &batch.bytes[..];
        for change in &batch.changes {
            let own = bytes.split_off(..change.size).unwrap().to_vec();
            match change.stamp {
                Some(stamp) => self.files.insert(change.path.clone(), (stamp, own)),
                None => self.files.remove(&change.path),
            };
        }
    }

    /// Answers a few rounds of the tab's writes.
    fn sync(&mut self, tab: &mut Tab) {
        for _ in 0..4 {
            for batch in tab.memory.end_action(A_WHILE) {
                self.answer(tab, batch);
            }
        }
    }

    /// Answers the tab's request for recordings, and returns how many it asked for.
    fn fetch(&self, tab: &Tab) -> usize {
        let paths = tab.memory.start_fetch(Duration::ZERO);
        tab.memory.receive(paths.iter().map(|path| self.read(path)).collect());
        tab.memory.end_fetch();
        paths.len()
    }

    /// Returns each stored file as `NAME=TEXT`.
    fn listing(&self) -> Vec<String> {
        let line = |(path, (_, bytes)): (&PathBuf, &(Stamp, Vec<u8>))| {
            format!("{}={}", path.file_name().unwrap().display(), String::from_utf8_lossy(bytes))
        };
        self.files.iter().map(line).collect()
    }
}

impl Tab {
    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.store.files.home().join(name);
        self.store.files.create_folder(path.parent().unwrap()).unwrap();
        self.store.files.write(&path, text.as_ref()).unwrap();
    }

    fn read(&self, name: &str) -> std::io::Result<String> {
        let bytes = self.store.files.fs.read(&self.store.files.home().join(name), u64::MAX)?;
        Ok(String::from_utf8(bytes).unwrap())
    }

    fn remove(&self, name: &str) {
        self.store.files.fs.remove(&self.store.files.home().join(name)).unwrap();
    }
}

fn header() -> Header {
    Header::plain("plain", level::parse(&Source::new("plain", "plain.ron", LEVEL)).unwrap())
}

#[test]
fn a_tab_sees_what_another_wrote_and_removed() {
    let mut database = Database::default();
    let mut first = database.open_tab();
    let second = database.open_tab();
    first.write("levels/caves/a.ron", "a");
    database.sync(&mut first);
    database.show_everything(&second);
    assert_eq!(second.read("levels/caves/a.ron").unwrap(), "a");

    first.remove("levels/caves/a.ron");
    database.sync(&mut first);
    database.show_everything(&second);
    assert!(!second.store.files.fs.is_taken(Path::new("/home/levels/caves")));
}

#[test]
fn two_tabs_that_claim_one_name_both_keep_their_file() {
    let mut database = Database::default();
    let mut first = database.open_tab();
    let mut second = database.open_tab();
    first.write("levels/a.ron", "first");
    second.write("levels/a.ron", "second");
    database.sync(&mut first);
    database.sync(&mut second);
    assert_eq!(database.listing(), ["a.ron=first", "a_2.ron=second"]);
    assert_eq!(second.read("levels/a.ron").unwrap(), "first");
    let [from, to] = ["/home/levels/a.ron", "/home/levels/a_2.ron"].map(PathBuf::from);
    assert_eq!(second.moved, [MovedFile { from, to }]);
}

#[test]
fn a_score_follows_its_replay_when_another_tab_has_taken_the_name() {
    let mut database = Database::default();
    let mut tabs = [database.open_tab(), database.open_tab()];
    for (tab, points) in tabs.iter().zip([1, 2]) {
        tab.write("replays/game.replay", points.to_string());
        let entry = HighScore { replay: Some("game.replay".into()), ..score(points) };
        assert_eq!(tab.store.profile.add_score(&header(), Pace::Normal, entry).problem, None);
    }
    tabs.iter_mut().for_each(|tab| database.sync(tab));

    let store = database.open_tab().store;
    let scores = &store.profile.hall_of_fame().value.tables[0].scores;
    assert_eq!(scores.len(), 2);
    for entry in scores {
        let (_, replay) = &database.files[&store.profile.replay_of(entry).unwrap()];
        assert_eq!(*replay, entry.score.to_string().into_bytes());
    }
}

#[test]
fn settings_changed_in_two_tabs_at_once_are_merged() {
    let mut database = Database::default();
    let mut tabs = [database.open_tab(), database.open_tab()];
    assert_eq!(tabs[0].store.profile.change_preferences(|it| it.volume = 30), None);
    assert_eq!(tabs[1].store.profile.change_preferences(|it| it.pace = Pace::Fast), None);
    tabs.iter_mut().for_each(|tab| database.sync(tab));
    let merged = database.open_tab().store.profile.preferences().value;
    assert_eq!((merged.volume, merged.pace), (30, Pace::Fast));
}

#[test]
fn a_file_that_one_tab_changes_outlasts_its_deletion_in_another() {
    for deleter_is_quicker in [true, false] {
        let mut database = Database::default();
        let mut writer = database.open_tab();
        writer.write("levels/a.ron", "old");
        database.sync(&mut writer);
        let mut deleter = database.open_tab();
        writer.write("levels/a.ron", "new");
        deleter.remove("levels/a.ron");
        if deleter_is_quicker {
            database.sync(&mut deleter);
        }
        database.sync(&mut writer);
        database.sync(&mut deleter);
        assert_eq!(database.listing(), ["a.ron=new"]);
    }
}

#[test]
fn a_rename_in_a_full_storage_keeps_the_old_file_until_there_is_room() {
    let mut database = Database::default();
    let mut tab = database.open_tab();
    tab.write("levels/old.ron", "level");
    tab.write("replays/big.replay", "big");
    database.sync(&mut tab);

    database.is_full = true;
    tab.write("levels/new.ron", "level");
    tab.remove("levels/old.ron");
    assert_eq!(tab.store.files.write_state(), WriteState::Queued);
    database.sync(&mut tab);
    assert_eq!(tab.store.files.write_state(), WriteState::Failing);
    tab.remove("replays/big.replay");
    database.sync(&mut tab);
    assert_eq!(database.listing(), ["old.ron=level"]);

    database.is_full = false;
    database.sync(&mut tab);
    assert_eq!(database.listing(), ["new.ron=level"]);
    assert_eq!(tab.store.files.write_state(), WriteState::Stored);
}

#[test]
fn a_write_whose_answer_was_lost_is_no_conflict() {
    let mut database = Database::default();
    let mut tab = database.open_tab();
    tab.write("levels/a.ron", "1");
    let batch = tab.memory.end_action(A_WHILE).remove(0);
    database.commit(&batch);
    tab.memory.batch_failed(batch.id);
    tab.write("levels/a.ron", "2");
    database.sync(&mut tab);
    assert_eq!(database.listing(), ["a.ron=2"]);
}

#[test]
fn the_next_tab_stores_what_a_closed_one_had_queued() {
    for was_committed in [true, false] {
        let mut database = Database::default();
        let closed = database.open_tab();
        closed.write("levels/a.ron", "1");
        let batch = closed.memory.end_action(A_WHILE).remove(0);
        if was_committed {
            database.commit(&batch);
        }
        closed.write("levels/a.ron", "2");
        let mut next = database.open_tab();
        assert_eq!(next.memory.requeue(&closed.memory.queue_as_text().unwrap()), []);
        database.sync(&mut next);
        assert_eq!(database.listing(), ["a.ron=2"]);
    }
}

/// The fixture is what a tab of version 0.3.0 left in `localStorage`. It must never change.
#[test]
fn the_frozen_queue_of_a_closed_tab_is_stored_whole() {
    const FIRST_WRITE: u64 = 1_798_723_460_000;
    let mut database = Database::default();
    let stored = [
        ("levels/changed.ron", "old"),
        ("levels/deleted.ron", "old"),
        ("settings.json", r#"{"volume": 50}"#),
    ];
    for (modified, (name, text)) in (FIRST_WRITE..).zip(stored) {
        let stamp = Stamp { modified, writer: 1 };
        database.files.insert(Path::new("/home").join(name), (stamp, text.into()));
    }
    database.tabs_opened = 1;
    let mut tab = database.open_tab();
    let queue = include_str!("../../../tests/fixtures/formats/unsaved_changes_1.json");
    assert_eq!(tab.memory.requeue(queue), []);
    database.sync(&mut tab);
    let expected = ["added.ron=蛇", "changed.ron=new", r#"settings.json={"volume": 60}"#];
    assert_eq!(database.listing(), expected);
}

#[test]
fn a_closing_tab_knows_when_it_cannot_hand_over_all_that_is_queued() {
    let mut database = Database::default();
    let mut tab = database.open_tab();
    tab.write("levels/a.ron", "a".repeat(2 << 20));
    assert!(!tab.memory.is_queue_too_large_for_text());
    tab.write("levels/b.ron", "b");
    assert!(tab.memory.is_queue_too_large_for_text());
    database.sync(&mut tab);
    assert!(!tab.memory.is_queue_too_large_for_text());
}

#[test]
fn recordings_are_fetched_when_they_are_read() {
    let mut database = Database::default();
    let mut first = database.open_tab();
    let replay = Replay { header: header(), log: Log::default() };
    first.write("replays/a.replay", replay.to_text());
    first.write("replays/b.replay", replay.to_text());
    database.sync(&mut first);

    let tab = database.open_tab();
    assert!(tab.store.finder.find(Kind::Replay, "b".as_ref()).is_ok());
    assert_eq!(database.fetch(&tab), 0);
    let mut reading = tab.store.read_in_background(|store| store.loader.load_replay("a".as_ref()));
    assert!(reading.finish(A_WHILE).is_none());
    assert_eq!(database.fetch(&tab), 1);
    assert_eq!(reading.finish(A_WHILE), Some(Ok(Ok(replay))));
}

#[test]
fn a_fetch_that_fails_ends_the_reading_with_an_error() {
    let mut database = Database::default();
    let mut first = database.open_tab();
    first.write("replays/a.replay", "");
    database.sync(&mut first);
    let tab = database.open_tab();
    let mut reading = tab.store.read_in_background(|store| store.loader.load_replay("a".as_ref()));
    assert!(reading.finish(A_WHILE).is_none());
    tab.memory.start_fetch(Duration::ZERO);
    tab.memory.fail_fetch();
    let error = reading.finish(A_WHILE).unwrap().unwrap().unwrap_err();
    assert!(error.message.ends_with("storage does not answer"), "{error}");
}

#[test]
fn only_the_recordings_used_last_stay_in_memory() {
    let mut database = Database::default();
    let mut tab = database.open_tab();
    for name in ["a", "b", "c"] {
        tab.write(&format!("replays/{name}.replay"), vec![b'.'; 30 << 20]);
        database.sync(&mut tab);
    }
    let is_at_hand =
        |name| tab.store.files.fs.read(&Path::new("/home/replays").join(name), 1).is_ok();
    assert_eq!(["a.replay", "b.replay", "c.replay"].map(is_at_hand), [false, true, true]);
}

/// Three tabs create files with clashing names, while the storage answers late, fails, or never
/// answers.
#[test]
fn no_file_is_lost_however_tabs_interleave() {
    for seed in 0..200 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut database = Database::default();
        let mut tabs = [(); 3].map(|()| (database.open_tab(), Vec::<Batch>::new()));
        let mut made = Vec::new();
        for step in 0..60 {
            let (tab, unanswered) = &mut tabs[random.random_range(0..3)];
            match random.random_range(0..6) {
                0 | 1 => {
                    let wanted = format!("/home/levels/{}.ron", random.random_range(0..2));
                    made.push(step.to_string());
                    tab.store
                        .files
                        .write_numbered(wanted.as_ref(), step.to_string().as_bytes())
                        .unwrap();
                }
                2 => unanswered.drain(..).for_each(|batch| database.answer(tab, batch)),
                3 => database.is_full = random.random_ratio(1, 3),
                4 => database.show_everything(tab),
                _ => {
                    if let Some(batch) = unanswered.pop() {
                        database.answer(tab, batch);
                    }
                    let queue = tab.memory.queue_as_text().unwrap_or_default();
                    *tab = database.open_tab();
                    unanswered.clear();
                    _ = tab.memory.requeue(&queue);
                }
            }
            unanswered.extend(tab.memory.end_action(A_WHILE));
        }
        database.is_full = false;
        for (tab, unanswered) in &mut tabs {
            unanswered.drain(..).for_each(|batch| database.answer(tab, batch));
            while tab.store.files.write_state() != WriteState::Stored {
                database.sync(tab);
            }
        }
        let texts = database.files.values().map(|(_, bytes)| String::from_utf8_lossy(bytes));
        let mut stored = Vec::from_iter(texts);
        stored.sort();
        made.sort();
        assert_eq!(stored, made, "seed {seed}");
    }
}

/// Returns a database with 150 recordings, which is more than one listing or one step of a backup
/// reads.
fn with_many_recordings() -> Database {
    let mut database = Database::default();
    let mut tab = database.open_tab();
    for number in 0..150 {
        tab.store.library.save_received(&number.to_string(), "text").unwrap();
    }
    database.sync(&mut tab);
    database
}

#[test]
fn the_library_fetches_each_recording_once() {
    let mut database = with_many_recordings();
    let tab = database.open_tab();
    let mut fetched = 0;
    while tab.store.library.list().iter().filter(|listed| listed.date.is_some()).count() < 150 {
        fetched += database.fetch(&tab);
    }
    assert_eq!(fetched, 150);
}

#[test]
fn a_backup_is_saved_and_compared_with_recordings_that_must_be_fetched() {
    let mut database = with_many_recordings();
    let tab = database.open_tab();
    let mut saving = tab.store.backups.start_saving().unwrap();
    while saving.step().unwrap().is_none() {
        database.fetch(&tab);
    }
    let (_, zip, _) = tab.memory.drain(&tab.store.files.exports_folder()).remove(0);

    let mut other = database.open_tab();
    let mut restoring = other.store.backups.start_restoring("a.zip", zip.into()).unwrap();
    let report = loop {
        database.fetch(&other);
        database.sync(&mut other);
        if let Some(report) = restoring.step() {
            break report;
        }
    };
    assert_eq!((report.present, report.added), (150, 0));
}
