use super::Scene;
use crate::engine::{Dir, Input, Outcome, limits};
use crate::replay::{Checkpoint, Entry, FinalScores, Press, Replay, Seat};
use crate::store::{Kind, RecordError, Recorder};
#[cfg(unix)]
use std::fs;
use std::path::PathBuf;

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
    /// Saves a game that the player left, under the name that the recorder would give it.
    fn abandoned(&self, second: u32) -> PathBuf {
        let left = Checkpoint { tick: 3, hash: 7, outcome: Some(Outcome::Running) };
        let text = with(self.replay(), &[Entry::Checkpoint(left)]).to_text();
        self.write(format!("home/replays/plain_2026-01-01_10-00-{second:02}.replay"), text)
    }

    fn clear_attempts(&self) -> usize {
        self.store.library.clear_attempts(&self.store.library.list())
    }

    fn recordings(&self) -> Vec<String> {
        let files =
            self.store.finder.files_in(&self.store.files.user_folder(Kind::Replay), Kind::Replay);
        files.into_iter().map(|file| file.name).collect()
    }
}

#[test]
fn a_recording_is_up_to_date_after_every_write() {
    for scene in Scene::both() {
        let path = scene.write("game.replay", "an earlier, longer file ".repeat(99));
        let mut replay = with(scene.replay(), &[press(1)]);
        let mut recorder = Recorder::named(&scene.store.files, &path, &replay).unwrap();
        recorder.append(&[press(2)]).unwrap();
        assert_eq!(
            scene.store.loader.load_replay(&path).unwrap(),
            with(replay.clone(), &[press(2)])
        );

        replay.header.origin.reloaded = true;
        recorder.rewrite(&replay).unwrap();
        recorder.append(&[press(5), end(5)]).unwrap();
        assert_eq!(
            scene.store.loader.load_replay(&path).unwrap(),
            with(replay, &[press(5), end(5)])
        );
        drop(recorder);
        assert!(!scene.store.files.fs.is_taken(scene.store.files.home()));
    }
}

#[test]
fn automatic_names_are_readable_distinct_and_inside_the_folder() {
    for scene in Scene::both() {
        let mut replay = scene.replay();
        replay.header.level_id = "../My maze\n".into();
        let recorders = [(); 3].map(|()| Recorder::automatic(&scene.store.files, &replay).unwrap());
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
        Recorder::named(&scene.store.files, &scene.path("a.replay"), &scene.replay()).unwrap();
    recorder.lower_limit(limit);
    let refused =
        (1..99).find(|&tick| recorder.append(&[press(tick)]) == Err(RecordError::TooLarge));
    let last = refused.unwrap() - 1;
    let tick = limits::TICKS;
    let scores = [Some(i64::MIN); limits::PLAYERS];
    let outcome = Outcome::ALL.into_iter().max_by_key(|outcome| outcome.name().len());
    let longest = [
        Entry::FinalScores(FinalScores { tick, time_ms: u64::MAX, scores }),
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
        Recorder::named(&scene.store.files, &scene.path("here/a.replay"), &scene.replay()).unwrap();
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
    let link = scene.path("link.replay");
    let pipe = scene.path("pipe");
    let replay = scene.replay();
    symlink("real.replay", &link).unwrap();
    Recorder::named(&scene.store.files, &link, &replay).unwrap().rewrite(&replay).unwrap();
    assert!(link.is_symlink() && scene.read("real.replay") == replay.to_text());

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read_to_string(&pipe).unwrap());
        let mut recorder = Recorder::named(&scene.store.files, &pipe, &replay).unwrap();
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
    use super::score;
    use crate::store::{HighScore, Pace};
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
    let mut recorder = Recorder::automatic(&scene.store.files, &scene.replay()).unwrap();
    recorder.append(&[press(1)]).unwrap();
    let Err(RecordError::Disk(problem)) = recorder.append(&many) else { panic!("it fitted") };
    assert!(problem.message.starts_with("cannot save the replay"));
    assert!(recorder.append(&[press(999)]).is_err(), "a gap would make another game");
    assert!(recorder.rewrite(&with(scene.replay(), &many)).is_err());
    assert!(Recorder::automatic(&scene.store.files, &with(scene.replay(), &many)).is_err());
    assert_eq!(scene.read(recorder.path()), with(scene.replay(), &[press(1)]).to_text());
    assert_eq!(fs::read_dir(scene.path("home/replays")).unwrap().count(), 1);

    let add = |entry| scene.store.profile.add_score(&scene.replay().header, Pace::Normal, entry);
    assert_eq!(add(score(1)).value, Some(0));
    let unsaved = add(HighScore { player: "x".repeat(9999), ..score(2) });
    assert!(unsaved.value.is_none() && unsaved.problem.unwrap().message.contains("not be saved"));
    assert_eq!(scene.store.profile.hall_of_fame().value.tables[0].scores, [score(1)]);
}

#[test]
fn no_number_of_games_deletes_a_recording() {
    let scene = Scene::new();
    let replay = scene.replay();
    for _ in 0..201 {
        Recorder::automatic(&scene.store.files, &replay).unwrap().append(&[end(1)]).unwrap();
    }
    assert_eq!(scene.recordings().len(), 201);
}

#[test]
fn clearing_attempts_spares_one_that_was_named() {
    let scene = Scene::new();
    scene.store.library.rename(&scene.abandoned(1), "mine").unwrap();
    scene.store.library.rename(&scene.abandoned(2), "plain_2026-01-01_10-00-02").unwrap();
    scene.abandoned(3);
    assert_eq!(scene.clear_attempts(), 1);
    assert_eq!(scene.recordings(), ["mine", "plain_2026-01-01_10-00-02_kept"]);
}

#[test]
fn clearing_attempts_spares_one_that_was_received() {
    let scene = Scene::new();
    let text = scene.read(scene.abandoned(1));
    scene.store.library.save_received("plain_2026-01-01_10-00-09.replay", &text).unwrap();
    let mut friends = scene.store.loader.load_replay(&scene.abandoned(2)).unwrap();
    friends.header.seats = vec![Seat::Person("Ann".into())];
    scene.write(scene.abandoned(2), friends.to_text());
    assert_eq!(scene.clear_attempts(), 1);
    assert_eq!(scene.recordings(), ["plain_2026-01-01_10-00-02", "plain_2026-01-01_10-00-09_kept"]);
}

#[test]
fn clearing_attempts_spares_one_that_even_a_damaged_score_points_to() {
    let scene = Scene::new();
    scene.abandoned(1);
    scene.write("home/scores.damaged-1.json", r#"{"replay": "plain_2026-01-01_10-00-01.replay"#);
    assert_eq!(scene.clear_attempts(), 0);
}

#[test]
fn clearing_attempts_spares_a_game_that_is_being_written() {
    let scene = Scene::new();
    let mut recorder = Recorder::automatic(&scene.store.files, &scene.replay()).unwrap();
    recorder.append(&[press(1)]).unwrap();
    let resumed = scene.abandoned(1);
    let listed = scene.store.library.list();
    scene.write(resumed, with(scene.replay(), &[press(1)]).to_text());
    assert_eq!(scene.store.library.clear_attempts(&listed), 0);
}

#[test]
fn each_received_replay_gets_one_file_of_its_own() {
    let scene = Scene::new();
    for text in ["first", "second", "first", "second"] {
        let path = scene.store.library.save_received("../answer", text).unwrap();
        assert_eq!(scene.read(path), text);
    }
    assert_eq!(scene.recordings(), ["answer", "answer_2"]);
}

#[test]
fn the_library_lists_every_replay_of_one_name() {
    let scene = Scene::new();
    for folder in ["replays", "home/replays", "home/replays/friends"] {
        scene.write(format!("{folder}/bot_duel.replay"), scene.replay().to_text());
    }
    let listed = scene.store.library.list();
    assert_eq!(listed.iter().filter(|listed| listed.file.name == "bot_duel").count(), 4);
}

#[test]
fn the_library_lists_a_broken_replay_with_its_reason() {
    let scene = Scene::new();
    scene.put("home/replays/whole.replay", with(scene.replay(), &[end(9)]).to_text(), 5);
    scene.write("replays/zero.replay", "");
    let listed = scene.store.library.list();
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
    let mut recorder = Recorder::automatic(&scene.store.files, &replay).unwrap();
    scene.memory.take_reads();
    let list = || (scene.store.clone().library.list(), scene.memory.take_reads());
    let (first, reads) = list();
    assert_eq!((reads, list()), (52, (first.clone(), 0)));

    recorder.append(&[press(7)]).unwrap();
    let (grown, reads) = list();
    assert_eq!((reads, grown[0].summary.as_ref().unwrap().ticks), (1, 7));
    assert_eq!(grown[1..], first[1..]);

    scene.put("home/replays/broken.replay", "!", 1);
    scene.store.files.fs.remove(&scene.path("home/replays/3.replay")).unwrap();
    let (edited, reads) = list();
    assert_eq!((reads, edited.len()), (1, first.len() - 1));
}

#[test]
fn a_rename_replaces_nothing_even_if_the_library_does_not_list_it() {
    for scene in Scene::both() {
        let path = scene.write("home/replays/a.replay", "a");
        let other = scene.write("home/replays/b.replay/notes.txt", "mine");
        let refusal = scene.store.library.rename(&path, "b").unwrap_err();
        assert!(refusal.message.ends_with("already exists"), "{refusal}");
        assert_eq!([scene.read(path), scene.read(other)], ["a", "mine"]);
    }
}
