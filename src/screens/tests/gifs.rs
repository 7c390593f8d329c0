//! Tests of a GIF export that outlives the screen that started it.

use crate::runner::testing::scene;
use crate::screens::Route;
use crate::screens::testing::Driver;
use crate::script::Message;
use crate::ui::{ClickTarget, Command};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// Starts a GIF in the viewer, on top of the screen `beneath`. The job counts as running until the
/// next update polls it. Also returns the console's output.
fn exporting(beneath: Option<Route>) -> (Driver, mpsc::Receiver<String>) {
    let viewer = Route::WatchUnsaved(scene("..>...", "food: 0").run(9).replay.into());
    let mut driver = Driver::at(beneath.clone().unwrap_or(viewer.clone()));
    if beneath.is_some() {
        driver.shell.open(viewer);
    }
    driver.shell.ctx.change_preferences(|it| it.player = "Luna".into());
    let (sender, heard) = mpsc::channel();
    driver.shell.ctx.console = Arc::new(move |message| {
        _ = sender.send(match message {
            Message::Print(text) => text,
            Message::Problem(problem) => problem.message.clone(),
        })
    });
    driver.keys("E");
    (driver, heard)
}

fn is_saved(driver: &Driver, name: &str) -> bool {
    let gif = std::fs::read(driver.store().files.home().join("exports").join(name));
    gif.is_ok_and(|gif| gif.starts_with(b"GIF89a"))
}

#[test]
fn a_gif_goes_on_under_other_screens_and_never_replaces_another() {
    let (mut driver, _) = exporting(Some(Route::Options));
    driver.write("exports/test.gif", "earlier");
    driver.keys("E");
    assert_eq!(driver.toast(), "One GIF is made at a time");
    driver.keys("Esc");
    driver.wait_until(|driver| driver.toast().contains("test_2.gif"));
    assert!(is_saved(&driver, "test_2.gif") && !is_saved(&driver, "test.gif"));
    assert_eq!(driver.shell.title(), "Moonsnake - Options");
}

#[test]
fn any_screen_shows_the_key_that_cancels_which_gives_way_to_typing_and_bindings() {
    let (mut driver, _) = exporting(Some(Route::Options));
    driver.keys("Esc Enter Backspace Esc End Up Enter Enter Backspace Backspace");
    assert!(driver.shell.jobs.gif.is_some());
    assert_eq!(driver.shell.keymap().label(Command::CancelGif), "F1");
    driver.click(ClickTarget::Command(Command::CancelGif));
    assert_eq!(driver.toast(), "The GIF was cancelled");
    driver.keys("Esc Esc");
    assert!(!driver.shell.is_open() && !is_saved(&driver, "test.gif"));
}

#[test]
fn quitting_asks_and_can_be_taken_back_or_wait_for_the_gif() {
    let (mut driver, heard) = exporting(None);
    driver.keys("Esc");
    assert_eq!(driver.shell.title(), "Moonsnake - Wait for the GIF?");
    driver.keys("Esc");
    assert!(driver.shell.title().starts_with("Moonsnake - Replay"));
    driver.keys("Esc Enter");
    driver.wait_until(|driver| !driver.shell.is_open());
    assert!(is_saved(&driver, "test.gif") && heard.try_recv().unwrap().ends_with("test.gif"));
}

#[test]
fn cancelling_at_the_question_quits() {
    for answer in ["Backspace", "Down Down Enter"] {
        let (mut driver, _) = exporting(Some(Route::Title));
        driver.keys("Esc End Enter");
        driver.keys(answer);
        driver.shell.update(Duration::ZERO);
        assert!(!driver.shell.is_open() && !is_saved(&driver, "test.gif"));
    }
}

#[test]
fn a_gif_that_fails_while_it_is_waited_for_keeps_the_reason_on_show() {
    let (mut driver, _) = exporting(None);
    driver.write("exports", "a file where the folder should be");
    driver.keys("Esc Enter");
    driver.wait_until(|driver| driver.shell.title().contains("Replay"));
    assert!(driver.toast().contains("cannot make this folder"), "{}", driver.toast());
}

#[test]
fn a_gif_that_is_lost_unasked_is_reported() {
    let (driver, heard) = exporting(None);
    drop(driver);
    assert_eq!(Vec::from_iter(heard.try_iter()), ["the GIF of test was cancelled at 0%"]);
}
