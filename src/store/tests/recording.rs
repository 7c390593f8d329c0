use super::{Scene, score};
use crate::engine::{Dir, Input, Outcome, limits};
use crate::replay::{Checkpoint, Entry, Press, Replay, Tally};
use crate::store::digest::Digest;
use crate::store::{Kind, Pace, RecordError, Recorder, Score};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};

fn press(tick: u32) -> Entry {
    Entry::Press(Press { tick, player: 1, input: Input::Turn(Dir::Up) })
}

fn end(tick: u32) -> Entry {
    Entry::Checkpoint(Checkpoint { tick, hash: 7, outcome: Some(Outcome::Lost) })
}

fn with(mut replay: Replay, entries: &[Entry]) -> Replay {
    entries.iter().for_each(|&entry| replay.log.push(entry));
    replay
}

impl Scene {
    /// An automatic recording, finished while only the latest two are kept.
    fn recorded(&self, name: &str) -> PathBuf {
        let path = self.write(format!("home/replays/{name}.replay"), name);
        self.store.add_to_ledger(&path, Digest::of(name.as_bytes()), 2);
        path
    }

    fn record_all(&self, names: &[&str]) {
        for name in names {
            self.recorded(name);
        }
    }

    fn recordings(&self) -> Vec<String> {
        let files = self.store.files_in(&self.store.user_folder(Kind::Replay), Kind::Replay);
        files.into_iter().map(|file| file.name).collect()
    }
}

#[test]
fn every_entry_is_in_the_file_at_once_and_after_a_rewrite_too() {
    for scene in Scene::both() {
        let path = scene.write("game.replay", "an earlier, longer file ".repeat(99));
        let mut replay = with(scene.replay(), &[press(1)]);
        let mut recorder = Recorder::named(&scene.store, &path, &replay).unwrap();
        recorder.append(&[press(2)]).unwrap();
        assert_eq!(scene.store.load_replay(&path).unwrap(), with(replay.clone(), &[press(2)]));

        replay.header.origin.reloaded = true;
        recorder.rewrite(&replay).unwrap();
        recorder.append(&[press(5), end(5)]).unwrap();
        assert_eq!(scene.store.load_replay(&path).unwrap(), with(replay, &[press(5), end(5)]));
        drop(recorder);
        assert!(!scene.store.fs.is_taken(scene.store.home()));
    }
}

#[test]
fn automatic_names_are_readable_distinct_and_inside_the_folder() {
    for scene in Scene::both() {
        let mut replay = scene.replay();
        replay.header.level_id = "../My maze\n".into();
        let recorders = [(); 3].map(|()| Recorder::automatic(&scene.store, &replay).unwrap());
        assert!(recorders.iter().all(|it| it.path().parent() == Some(&scene.path("home/replays"))));
        let names = scene.recordings();
        assert_eq!(names.len(), 3);
        assert!(names[0].replace(char::is_numeric, "0").starts_with("My_maze_0000-00-00_00-00-00"));
    }
}

#[test]
fn a_recording_stops_short_of_its_limit_and_can_still_end() {
    let scene = Scene::new();
    let limit = scene.replay().to_text().len() as u64 + 400;
    let mut recorder =
        Recorder::named(&scene.store, &scene.path("a.replay"), &scene.replay()).unwrap();
    recorder.lower_limit(limit);
    let refused =
        (1..99).find(|&tick| recorder.append(&[press(tick)]) == Err(RecordError::TooLarge));
    let last = refused.unwrap() - 1;
    let (tick, scores) = (limits::TICKS, [Some(i64::MIN); limits::PLAYERS]);
    let outcome = Outcome::ALL.into_iter().max_by_key(|outcome| outcome.name().len());
    let longest = [
        Entry::Tally(Tally { tick, time_ms: u64::MAX, scores }),
        Entry::Checkpoint(Checkpoint { tick, hash: 7, outcome }),
    ];
    recorder.append(&longest).unwrap();
    let longer = with(scene.replay(), &(1..99).map(press).collect::<Vec<_>>());
    assert_eq!(recorder.rewrite(&longer), Err(RecordError::TooLarge));
    let entries = (1..=last).map(press).chain(longest).map(|entry| format!("{entry}\n"));
    assert_eq!(scene.read("a.replay"), scene.replay().to_text() + &String::from_iter(entries));
    assert!(scene.read("a.replay").len() as u64 <= limit);
}

#[cfg(unix)]
#[test]
fn after_a_failed_rewrite_the_earlier_game_gets_no_more_entries() {
    let scene = Scene::on_disk();
    fs::create_dir(scene.path("here")).unwrap();
    let mut recorder =
        Recorder::named(&scene.store, &scene.path("here/a.replay"), &scene.replay()).unwrap();
    fs::rename(scene.path("here"), scene.path("away")).unwrap();
    assert!(matches!(recorder.rewrite(&scene.replay()), Err(RecordError::Disk(_))));
    assert!(recorder.append(&[press(1)]).is_err());
    assert_eq!(scene.read("away/a.replay"), scene.replay().to_text());

    fs::rename(scene.path("away"), scene.path("here")).unwrap();
    recorder.rewrite(&scene.replay()).unwrap();
    recorder.append(&[press(1)]).unwrap();
    assert_eq!(scene.read("here/a.replay"), with(scene.replay(), &[press(1)]).to_text());
}

#[cfg(unix)]
#[test]
fn a_link_or_a_pipe_is_written_through_and_not_replaced() {
    use std::os::unix::fs::{FileTypeExt, symlink};
    let scene = Scene::on_disk();
    let (link, pipe, replay) = (scene.path("link.replay"), scene.path("pipe"), scene.replay());
    symlink("real.replay", &link).unwrap();
    Recorder::named(&scene.store, &link, &replay).unwrap().rewrite(&replay).unwrap();
    assert!(link.is_symlink() && scene.read("real.replay") == replay.to_text());

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read_to_string(&pipe).unwrap());
        let mut recorder = Recorder::named(&scene.store, &pipe, &replay).unwrap();
        recorder.append(&[press(1)]).unwrap();
        assert!(recorder.rewrite(&replay).is_err());
        drop(recorder);
        assert_eq!(reader.join().unwrap(), with(replay.clone(), &[press(1)]).to_text());
    });
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
}

/// Runs again in a process whose files cannot grow past a block or two, as on a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_earlier_files_whole() {
    const INSIDE: &str = "MOONSNAKE_TEST_FULL_DISK";
    if std::env::var_os(INSIDE).is_none() {
        let script =
            "trap '' XFSZ; ulimit -f 2; exec \"$0\" a_full_disk_leaves_earlier_files_whole";
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", script]).arg(std::env::current_exe().unwrap()).env(INSIDE, "1");
        let report = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let scene = Scene::on_disk();
    let many: Vec<Entry> = (2..999).map(press).collect();
    let mut recorder = Recorder::automatic(&scene.store, &scene.replay()).unwrap();
    recorder.append(&[press(1)]).unwrap();
    let Err(RecordError::Disk(problem)) = recorder.append(&many) else { panic!("it fitted") };
    assert!(problem.message.starts_with("cannot save the replay"));
    assert!(recorder.append(&[press(999)]).is_err(), "a gap would make another game");
    assert!(recorder.rewrite(&with(scene.replay(), &many)).is_err());
    assert!(Recorder::automatic(&scene.store, &with(scene.replay(), &many)).is_err());
    assert_eq!(scene.read(recorder.path()), with(scene.replay(), &[press(1)]).to_text());
    assert_eq!(fs::read_dir(scene.path("home/replays")).unwrap().count(), 1);

    let add = |entry| scene.store.add_score(&scene.replay().header, Pace::Normal, entry);
    assert_eq!(add(score(1)).value, Some(0));
    let unsaved = add(Score { player: "x".repeat(9999), ..score(2) });
    assert!(unsaved.value.is_none() && unsaved.problem.unwrap().message.contains("not be saved"));
    assert_eq!(scene.store.hall_of_fame().value.tables[0].scores, [score(1)]);
}

#[test]
fn the_latest_200_automatic_recordings_are_kept() {
    let scene = Scene::new();
    let mut replay = scene.replay();
    for number in 0..202 {
        replay.header.level_id = format!("{number:03}");
        let mut recorder = Recorder::automatic(&scene.store, &replay).unwrap();
        if number == 1 {
            recorder.rewrite(&with(replay.clone(), &[press(1)])).unwrap();
        }
        recorder.append(&[end(1)]).unwrap();
    }
    let names = scene.recordings();
    assert!(names.len() == 200 && names[0].starts_with("002_"), "{names:?}");
}

#[test]
fn what_the_user_touched_is_never_pruned() {
    let scene = Scene::on_disk();
    let renamed = scene.recorded("renamed");
    fs::rename(&renamed, renamed.with_file_name("mine.replay")).unwrap();
    let copied = scene.recorded("copied");
    fs::copy(&copied, copied.with_file_name("box_2026-01-01_10-00-00.replay")).unwrap();
    let edited = scene.recorded("edited");
    let time = edited.metadata().unwrap().modified().unwrap();
    fs::write(&edited, "EDITED").unwrap();
    fs::File::options().write(true).open(&edited).unwrap().set_modified(time).unwrap();
    scene.record_all(&["x", "y", "z"]);
    assert_eq!(scene.recordings(), ["box_2026-01-01_10-00-00", "edited", "mine", "y", "z"]);
}

#[test]
fn a_replay_in_the_hall_of_fame_stays_until_its_entry_goes() {
    let scene = Scene::new();
    let header = scene.replay().header;
    let enter = |points, path: Option<&Path>| {
        let replay = path.map(|path| scene.store.replay_name(path));
        scene.store.add_score(&header, Pace::Normal, Score { replay, ..score(points) }).value
    };
    enter(1, Some(&scene.recorded("beaten")));
    enter(9, Some(&scene.recorded("best")));
    scene.record_all(&["a", "b", "c"]);
    assert_eq!(scene.recordings(), ["b", "beaten", "best", "c"]);

    assert!((0..9).all(|_| enter(5, None).is_some()));
    scene.write("home/scores.json", scene.read("home/scores.json") + "damage");
    assert!(scene.store.hall_of_fame().problem.is_some());
    scene.recorded("d");
    assert_eq!(scene.recordings(), ["best", "c", "d"]);
}

#[test]
fn pruning_reads_the_scores_once_and_no_replay_that_stays() {
    let scene = Scene::new();
    let names: Vec<String> = (0..300).map(|number| format!("{number}.replay")).collect();
    let digest = Digest::of(b"a").to_string();
    let ledger = Vec::from_iter(names.iter().map(|file| {
        scene.put(&format!("home/replays/{file}"), "a", 1);
        json!({ "file": file, "modified_ms": 1000, "digest": digest })
    }));
    scene.write("home/recordings.json", json!({ "recordings": ledger }).to_string());
    // The name of the first is the end of many others.
    scene.write("home/scores.json", json!(names[1..]).to_string());
    scene.recorded("last");
    assert_eq!(scene.memory.take_reads(), 3, "the ledger, the scores and the one that goes");
    let left = scene.recordings();
    assert_eq!((left.len(), &*left[0]), (300, "1"));
}

#[test]
fn the_first_released_ledger_still_prunes_and_only_inside_its_folder() {
    let scene = Scene::new();
    let ledger = include_str!("../../../tests/fixtures/home/recordings.json");
    scene.write("home/recordings.json", ledger);
    let paths = ["home/replays/old.replay", "home/outside.replay"]
        .map(|name| scene.put(name, "a", 1_700_000_000));
    scene.record_all(&["x", "y"]);
    assert_eq!(paths.map(|path| scene.store.has_file(&path)), [false, true]);
}

#[test]
fn the_library_lists_a_broken_replay_with_its_reason() {
    let scene = Scene::new();
    scene.put("home/replays/whole.replay", with(scene.replay(), &[end(9)]).to_text(), 5);
    scene.write("replays/zero.replay", "");
    let listed = scene.store.replays();
    assert!(listed[0].summary.as_ref().unwrap_err().message.contains("empty"));
    let summary = listed[1].summary.as_ref().unwrap();
    assert_eq!((&*summary.level_name, summary.ticks), ("plain", 9));
    assert_eq!((summary.outcome, listed[1].date.unwrap().0), (Some(Outcome::Lost), 5));
    assert!(listed[2..].iter().all(|bundled| bundled.date.is_none() && bundled.summary.is_ok()));
}

#[test]
fn the_library_reads_again_only_what_changed() {
    let scene = Scene::new();
    let replay = scene.replay();
    for number in 0..50 {
        scene.put(&format!("home/replays/{number}.replay"), replay.to_text(), number);
    }
    scene.put("home/replays/broken.replay", "?", 0);
    let mut recorder = Recorder::automatic(&scene.store, &replay).unwrap();
    scene.memory.take_reads();
    let list = || (scene.store.clone().replays(), scene.memory.take_reads());
    let (first, reads) = list();
    assert_eq!((reads, list()), (52, (first.clone(), 0)));

    recorder.append(&[press(7)]).unwrap();
    let (grown, reads) = list();
    assert_eq!((reads, grown[0].summary.as_ref().unwrap().ticks), (1, 7));
    assert_eq!(grown[1..], first[1..]);

    scene.put("home/replays/broken.replay", "!", 1);
    scene.store.fs.remove(&scene.path("home/replays/3.replay")).unwrap();
    let (edited, reads) = list();
    assert_eq!((reads, edited.len()), (1, first.len() - 1));
}

#[test]
fn a_discarded_recording_leaves_no_file_unless_the_user_named_it() {
    for scene in Scene::both() {
        let (store, replay) = (&scene.store, scene.replay());
        Recorder::automatic(store, &replay).unwrap().discard();
        Recorder::named(store, Path::new("mine.replay"), &replay).unwrap().discard();
        assert!(scene.recordings().is_empty() && store.has_file(Path::new("mine.replay")));
    }
}

#[test]
fn a_renamed_recording_is_never_pruned_even_under_its_first_name() {
    for scene in Scene::both() {
        let [a, b] = ["a", "b"].map(|name| scene.recorded(name));
        let away = scene.store.rename_replay(&a, "A.replay").unwrap();
        assert_eq!(scene.store.rename_replay(&away, "a"), Ok(a));
        assert_eq!(scene.store.rename_replay(&b, "b"), Ok(b));
        scene.record_all(&["x", "y", "z"]);
        assert_eq!(scene.recordings(), ["a", "b", "y", "z"]);
    }
}

#[test]
fn a_rename_replaces_nothing_even_if_the_library_does_not_list_it() {
    for scene in Scene::both() {
        let path = scene.recorded("a");
        let other = scene.write("home/replays/b.replay/notes.txt", "mine");
        let refusal = scene.store.rename_replay(&path, "b").unwrap_err();
        assert!(refusal.message.ends_with("already exists"), "{refusal}");
        assert_eq!([scene.read(path), scene.read(other)], ["a", "mine"]);
    }
}
