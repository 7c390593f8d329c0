//! Saving on a file system that fails, and beside a second window.

use super::*;
use crate::store::{Faulty, LevelDraft, WriteState};

const PAINTED: &str = "...#...";

fn window_on(fs: &Faulty, start: Edit) -> Driver {
    let mut driver = Driver::with_store(fs.store(), |_| Route::Options);
    driver.edit(start);
    driver
}

fn editing_room() -> (Faulty, Driver) {
    let fs = Faulty::default();
    write(&fs.sound_store(), FILE, ROOM);
    let driver = window_on(&fs, Edit::Level("room".into()));
    (fs, driver)
}

fn names(fs: &Faulty) -> Vec<String> {
    fs.files().into_keys().collect()
}

#[test]
fn a_finished_stroke_is_saved_to_the_file_with_no_draft() {
    let (fs, mut driver) = editing_room();
    driver.keys("Space");
    assert!(driver.shell.title().ends_with("(saving)"));
    driver.await_words("(saved)");
    assert!(driver.text_of(FILE).contains(PAINTED));
    assert_eq!(names(&fs), [FILE]);
}

#[test]
fn the_state_is_saved_only_once_the_browser_has_stored_the_level() {
    let (fs, mut driver) = editing_room();
    fs.set_write_state(WriteState::Queued);
    driver.keys("A");
    driver.fill_in(0, "hall");
    assert!(driver.shell.title().contains("(saving)"));
    fs.set_write_state(WriteState::Failing);
    assert!(driver.shell.title().contains("(not saved)"));
    fs.set_write_state(WriteState::Stored);
    assert!(driver.shell.title().contains("(saved)"));
}

#[test]
fn renaming_on_a_full_disk_leaves_the_old_file() {
    let (fs, mut driver) = editing_room();
    fs.fill_up();
    driver.keys("A");
    driver.fill_in(0, "hall");
    assert!(driver.toast().contains("cannot write"), "{}", driver.toast());
    assert_eq!(names(&fs), [FILE]);
}

#[test]
fn new_levels_in_two_windows_get_a_file_each() {
    let fs = Faulty::default();
    let [mut first, mut second] = [(); 2].map(|()| window_on(&fs, Edit::Nothing));
    first.keys("Space");
    first.await_words("(saved)");
    second.await_words("(new). No problems");
    second.keys("3 Space");
    second.await_words("(saved)");
    assert_eq!(names(&fs), ["levels/my_level.ron", "levels/my_level_2.ron"]);
    assert!(first.text_of("levels/my_level.ron").contains(".#."));
    let other = first.text_of("levels/my_level_2.ron");
    assert!(other.contains('*') && !other.contains(".#."));
}

#[test]
fn a_failed_save_is_kept_as_a_draft_until_it_is_retried() {
    let (fs, mut driver) = editing_room();
    fs.fail_when(|operation, path| operation == Operation::Write && path.ends_with("room.ron"));
    driver.keys("Space");
    driver.await_words("(not saved)");
    assert!(driver.store().drafts.load(&driver.home_path(FILE)).unwrap().text.contains(PAINTED));
    fs.mend();
    driver.await_words("(saved)");
    assert!(driver.text_of(FILE).contains(PAINTED));
    assert_eq!(names(&fs), [FILE]);
}

#[test]
fn a_new_level_that_only_reached_a_draft_gets_its_file_at_the_next_start() {
    let fs = Faulty::default();
    let mut driver = window_on(&fs, Edit::Nothing);
    fs.fail_when(|operation, path| {
        operation == Operation::Write && path.starts_with("/home/levels")
    });
    driver.keys("3 Space Esc");
    assert_eq!(driver.shell.status(), "Options");
    fs.mend();
    let driver = Driver::with_store(fs.store(), |_| Route::Options);
    assert!(driver.text_of("levels/my_level.ron").contains('*'));
    assert_eq!(names(&fs), ["levels/my_level.ron"]);
}

#[test]
fn the_picker_sends_the_strokes_of_a_draft() {
    let drafted = ROOM.replace(".>.....", ".>.###*");
    let mut driver = Driver::new(|ctx| {
        let level = write(&ctx.store, FILE, ROOM);
        let draft = LevelDraft { base: ROOM.into(), text: drafted.as_str().into() };
        ctx.store.drafts.save(&level, &draft).unwrap();
        ctx.change_preferences(|it| it.last_level = Some("room".into()));
        Route::Levels
    });
    driver.await_words("Levels - room");
    driver.keys("W");
    let page = "exports/Levels_by_Player.html";
    driver.wait_until(|driver| !driver.text_of(page).is_empty());
    assert!(driver.text_of(page).contains(".>.###*"));
}

#[test]
fn leaving_asks_whenever_work_is_in_neither_file_nor_draft() {
    let (fs, mut driver) = editing_room();
    fs.fill_up();
    driver.keys("Space Esc Esc");
    fs.mend();
    driver.await_words("(saved)");
    fs.fill_up();
    driver.keys("Right Space Esc");
    assert!(driver.shell.title().ends_with("(not saved) - Leave without saving?"));
    driver.keys("Enter");
    assert!(driver.shell.title().ends_with("Leave without saving?"));
    fs.mend();
    driver.keys("Enter");
    assert_eq!(driver.shell.status(), "Options");
    assert!(driver.text_of(FILE).contains("...##.."));
}

#[test]
fn closing_the_window_asks_too_even_from_a_test_game() {
    let (fs, mut driver) = editing_room();
    fs.fill_up();
    driver.keys("3 Space Tab");
    driver.await_words("(ready)");
    driver.shell.quit();
    driver.shell.quit();
    assert!(driver.shell.title().ends_with("Leave without saving?"));
    driver.click(ClickTarget::Command(Command::Discard));
    assert!(!driver.shell.is_open());
    assert_eq!(driver.text_of(FILE), ROOM);
}

#[test]
fn a_window_does_not_replace_the_draft_of_another() {
    let (fs, mut first) = editing_room();
    let mut second = window_on(&fs, Edit::Level("room".into()));
    fs.fail_when(|operation, path| operation == Operation::Write && path.ends_with("room.ron"));
    first.keys("Space Esc");
    second.keys("3 Space Esc");
    assert!(second.shell.title().ends_with("Leave without saving?"));
    assert!(first.store().drafts.load(&first.home_path(FILE)).unwrap().text.contains(PAINTED));
}

#[test]
fn it_follows_its_file_to_a_new_path() {
    let (_, mut driver) = editing_room();
    let mut editor = bare(&mut driver);
    let moved = driver.write("levels/room_2.ron", ROOM);
    let theirs = ROOM.replace("north", "theirs");
    driver.write(FILE, &theirs);
    let ctx = &mut driver.shell.ctx;
    editor.sync.follow(moved, &mut editor.document, &ctx.store);
    _ = editor.handle(Event::press(Command::PaintCell), ctx);
    editor.leave(ctx);
    assert!(driver.text_of("levels/room_2.ron").contains(PAINTED));
    assert_eq!(driver.text_of(FILE), theirs);
}
