//! Tests of test games that are started from the editor, and of setting medals from a win.

use super::*;
use crate::level::{Measure, Trial};
use crate::runner::{Status, verify};

const GHOST: &str = "levels/room.replay";

/// Opens the editor on a level that is won by three steps to the right.
fn course(fields: &str) -> Driver {
    let level = ROOM.replace(".>.....", ".>..*..");
    editing(&level.replace("food: 0", &format!("food: 0, {fields}")), &[])
}

fn play(driver: &mut Driver, keys: &str, ending: &str) {
    driver.keys("Tab");
    driver.await_words("(ready)");
    driver.keys(keys);
    driver.wait_until(|driver| {
        driver.shell.update(Duration::from_millis(50));
        driver.shell.title().ends_with(ending)
    });
    driver.shell.update(Duration::from_secs(2));
    driver.keys("Tab");
}

#[test]
fn a_win_becomes_the_trial_and_the_ghost_until_an_edit_outdates_them() {
    let mut driver = course("goal: Eat(1), interval_ms: 420");
    play(&mut driver, "Right", "(won)");
    driver.keys("Esc");
    assert!(driver.level_at(FILE).trial.is_none() && driver.text_of(GHOST).is_empty());
    play(&mut driver, "Right", "(won)");
    assert!(driver.shell.title().ends_with("Set the medals?"));
    driver.keys("Enter");
    let trial = driver.level_at(FILE).trial.unwrap();
    assert_eq!((trial.measure, trial.targets), (Measure::Time, [2000, 2000, 1300]));
    let ghost = driver.store().loader.ghost_of("room".as_ref()).unwrap().unwrap();
    assert_eq!(ghost.header.trial(), Some(trial));
    assert_eq!(verify(ghost, None).status, Status::Ok);

    let ghost = driver.text_of(GHOST);
    driver.keys("E");
    driver.fill_in(0, "Renamed");
    driver.await_words("No problems");
    driver.keys("Esc Space");
    driver.await_words("ghost no longer matches");
    driver.keys("Esc");
    driver.edit(Edit::Level("room".into()));
    driver.await_words("ghost no longer matches");
    driver.keys("E Down Down Down Left Esc Esc");
    assert!(driver.level_at(FILE).trial.is_none() && driver.text_of(GHOST) == ghost);
}

#[test]
fn medals_count_moves_or_points_where_the_level_does() {
    let trial = |fields, keys, ending| {
        let mut driver = course(fields);
        play(&mut driver, keys, ending);
        driver.keys("Enter");
        driver.level_at(FILE).trial.map(|Trial { measure, targets, .. }| (measure, targets))
    };
    let moves = trial("goal: Eat(1), turn_based: true", "Right Right Right", "(won)");
    assert_eq!(moves, Some((Measure::Moves, [6, 4, 3])));
    assert_eq!(trial("wrap: false", "Right", "(game over)"), Some((Measure::Score, [1, 1, 1])));
}

#[test]
fn a_bot_tries_the_level_as_it_stands_and_proves_nothing() {
    let mut driver = course("goal: Eat(2)");
    driver.keys("3 Space B");
    driver.wait_until(|driver| {
        driver.shell.update(Duration::from_millis(50));
        driver.shell.title().ends_with("(won)")
    });
    assert_eq!(driver.shell.header().unwrap().bots().count(), 1);
    driver.keys("Tab");
    assert!(driver.shell.title().ends_with("room (saved)"));
}

#[test]
fn a_test_game_follows_the_file_and_so_does_the_editor_after_it() {
    let mut driver = course("goal: Eat(1)");
    driver.keys("Tab");
    driver.await_words("(ready)");
    driver.write(FILE, &driver.text_of(FILE).replace("food: 0", "name: \"Hall\", food: 0"));
    driver.wait_until(|driver| driver.shell.header().unwrap().level.name == "Hall");
    driver.keys("Tab");
    assert!(driver.shell.title().ends_with("Editor - Hall (saved)"));
}

#[test]
fn a_win_sets_no_medals_for_a_level_that_has_changed_since() {
    let mut driver = course("goal: Eat(1)");
    driver.keys("Tab");
    driver.await_words("(ready)");
    driver.keys("Right");
    driver.await_card();
    driver.write(FILE, &driver.text_of(FILE).replace(".>..*..", ".>.#*.."));
    driver.keys("Tab");
    assert!(driver.shell.title().ends_with("room (saved)"), "{}", driver.shell.title());
}
