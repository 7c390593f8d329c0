//! Tests of sending a replay: the sender's name, clips, and the library's commands.

use crate::replay::{Replay, Seat};
use crate::runner::testing::scene;
use crate::screens::Route;
use crate::screens::testing::{Driver, PHONE, game, write};
use crate::ui::input::TouchPhase;
use crate::ui::{ClickTarget, Command};
use std::fs;
use std::path::PathBuf;

const NAME_QUESTION: &str = "Moonsnake - What is your name?";

impl Driver {
    fn exports(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.store().files.exports_folder()).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Returns the player's name in each replay or page that has been saved.
    fn senders(&self) -> Vec<String> {
        let read = |path| self.store().files.file(path).replay().unwrap().header.label(1);
        self.exports().into_iter().map(read).collect()
    }

    fn await_verified(&mut self) {
        self.wait_until(|driver| driver.shell.status().starts_with("Verified"));
    }

    fn clip(&self) -> Option<(u32, u32)> {
        self.shell.game_view()?.playback_bar?.clip
    }
}

fn lost_game() -> Driver {
    let mut driver = game("", "", 1);
    driver.lose();
    driver
}

/// Returns a nameless replay of 100 ticks of 100 ms.
fn long_replay() -> Replay {
    scene("..>...../........", "food: 0, wrap: true, interval_ms: 100").run(100).replay
}

fn watching() -> Driver {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "replays/long.replay", &long_replay().to_text());
        Route::Watch("long".into())
    });
    driver.await_verified();
    driver
}

#[test]
fn the_first_page_asks_for_a_name_and_later_ones_use_it() {
    let mut driver = lost_game();
    driver.keys("F");
    assert_eq!(driver.shell.title(), NAME_QUESTION);
    driver.type_text("Zoë");
    driver.keys("Enter F");
    assert_eq!(driver.senders(), ["Zoë", "Zoë"]);
    assert_eq!(driver.store().profile.hall_of_fame().value.tables[0].scores[0].player, "Zoë");
}

#[test]
fn someone_who_gives_no_name_is_not_asked_again() {
    let mut driver = lost_game();
    driver.keys("F Enter F");
    assert_eq!(driver.senders(), ["Player", "Player"]);
}

#[test]
fn cancelling_the_question_sends_nothing() {
    let mut driver = lost_game();
    driver.keys("F Esc");
    assert!(driver.exports().is_empty() && driver.shell.title().contains("game over"));
}

#[test]
fn a_link_waits_for_the_name() {
    let mut driver = lost_game();
    driver.shell.ask_for_link();
    assert_eq!(driver.shell.jobs.link, None);
    driver.type_text("Io");
    driver.keys("Enter");
    assert!(driver.shell.jobs.link.take().unwrap().contains(r#"Person("Io")"#));
}

#[test]
fn a_score_that_was_just_named_is_sent_under_that_name() {
    let mut driver = lost_game();
    driver.keys("H");
    driver.type_text("Io");
    driver.keys("Enter Enter");
    driver.await_verified();
    driver.keys("F");
    assert_eq!(driver.senders(), ["Io"]);
}

#[test]
fn a_nameless_friends_replay_is_passed_on_without_our_name() {
    let mut driver = watching();
    driver.shell.ctx.change_preferences(|it| it.player = "Io".into());
    driver.keys("F");
    assert_eq!(driver.senders(), [Seat::default().label(1)]);
}

#[test]
fn the_library_sends_a_page_a_file_or_a_gif() {
    for (key, ending) in [("F", "html"), ("C", "replay"), ("E", "gif")] {
        let mut driver = lost_game();
        driver.shell.open(Route::Replays);
        driver.wait_until(|driver| driver.shell.title().contains("Replays - test"));
        driver.click(ClickTarget::Command(Command::Share));
        driver.wait_until(|driver| driver.shell.title().contains("Send this replay"));
        driver.keys(key);
        driver.type_text("Io");
        driver.keys("Enter");
        driver.wait_until(|driver| driver.toast().starts_with("Saved"));
        assert_eq!(driver.exports()[0].extension().unwrap(), ending);
        assert!(ending == "gif" || driver.senders() == ["Io"]);
        assert!(driver.shell.title().contains("Replays - "));
    }
}

#[test]
fn a_clip_becomes_a_gif_of_just_that_part() {
    let mut driver = watching();
    driver.keys("PageDown I PageDown PageDown O E");
    driver.wait_until(|driver| driver.toast().ends_with("long_10-30.gif"));
    let file = fs::File::open(&driver.exports()[0]).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let mut hundredths = 0;
    while let Some(image) = decoder.read_next_frame().unwrap() {
        hundredths += image.delay;
    }
    // Two seconds of play, and the pause before it loops.
    assert_eq!(hundredths, 200 + 150);
}

#[test]
fn a_mark_beyond_the_other_one_replaces_it() {
    let mut driver = watching();
    driver.keys("PageDown O PageDown I");
    assert_eq!(driver.clip(), Some((20, 100)));
    driver.keys("PageUp O");
    assert_eq!(driver.clip(), Some((0, 10)));
}

#[test]
fn back_drops_the_clip_before_it_leaves_the_viewer() {
    let mut driver = watching();
    driver.keys("I Esc");
    assert!(driver.shell.is_open() && driver.clip().is_none());
}

#[test]
fn a_finger_drags_a_clips_handles_but_not_past_each_other() {
    let mut driver = watching();
    driver.on(PHONE, (320, 640));
    driver.tap(ClickTarget::Command(Command::MarkClipStart));
    let (button_x, y) = driver.middle_of(ClickTarget::Command(Command::PlayOrPause));
    let mut drag = |from, to| {
        driver.drag(&[(from, y), (to, y)]);
        driver.finger(0, TouchPhase::Up, (to, y));
        driver.clip().unwrap()
    };
    let (start, end) = drag(button_x + 40, 160);
    assert!((30..50).contains(&start) && end == 100, "{start} to {end}");
    assert_eq!(drag(296, 0), (start, start + 1));
}

#[test]
fn the_recording_of_a_game_whose_mod_hung_says_what_stopped_it() {
    let mut driver = game("", "function on_eat()\n  while true do end\nend\n", 1);
    driver.keys("Down");
    driver.await_tick(1);
    for (key, tick) in [("Right", 2), ("Up", 3)] {
        driver.keys(key);
        driver.run_to(tick);
    }
    driver.wait_until(|driver| !driver.problem().is_empty());
    driver.shell.update(std::time::Duration::from_secs(1));
    driver.keys("V");
    driver.wait_until(|driver| driver.shell.status().starts_with("Stopped by an error"));
    driver.keys("End");
    assert!(driver.problem().starts_with("mine.lua:2: "), "{}", driver.problem());
}

#[test]
fn pasting_something_else_gets_words_for_a_player() {
    let mut driver = Driver::at(Route::Replays);
    for (text, expected) in [
        ("see you at six", "That is not a replay. Copy the whole message that you were sent."),
        ("(map: [])", "You pasted a level, not a replay. Open it as a file."),
        ("moonsnake replay 3\nReplay(", "That replay is damaged or cut short."),
        ("moonsnake replay 99\nReplay(", "That replay needs a newer Moonsnake."),
    ] {
        driver.shell.ctx.clipboard.write(text.into()).unwrap();
        driver.keys("V");
        driver.wait_until(|driver| driver.toast().starts_with(expected));
    }
}

#[test]
fn a_refused_file_name_gets_advice_that_applies_to_it() {
    let driver = watching();
    let path = driver.store().files.home().join("replays/long.replay");
    for (name, expected) in [
        ("con", "no file can be called “con” on Windows; try another name"),
        (".hidden", "a dot at the start would hide the file; try a name without it"),
    ] {
        assert_eq!(driver.store().library.rename(&path, name).unwrap_err().message, expected);
    }
}
