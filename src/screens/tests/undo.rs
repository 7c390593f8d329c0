//! Taking moves back, and what that leaves in the recording and the hall of fame.

use crate::engine::{Dir, Input};
use crate::runner::Status;
use crate::screens::testing::{PHONE, game};
use crate::ui::input::{DeviceEvent, Key, Keystroke};
use crate::ui::{ClickTarget, Command};

#[test]
fn undos_add_up_lose_no_key_and_leave_one_recording_of_the_moves_that_stand() {
    let mut driver = game("turn_based: true", "", 1);
    driver.keys("Left Down Up Down Down Down Down Down Z");
    driver
        .shell
        .handle(DeviceEvent::Key(Keystroke { repeat: true, ..Keystroke::plain(Key::Char('z')) }));
    driver.keys("Z Right Left Right Right");
    driver.wait_until(|driver| driver.head() == (5, 2));
    assert_eq!(driver.moves(), "1 down, 2 down, 3 right, 4 right, 5 right");
    let [(replay, Status::Incomplete)] = &driver.recordings()[..] else { panic!() };
    assert_eq!(replay.log.presses, driver.shell.replay().unwrap().log.presses);

    driver.on(PHONE, (390, 800));
    driver.tap(ClickTarget::Command(Command::Undo));
    driver.await_tick(4);
    driver.keys("Z Z Z Z Z Z");
    driver.wait_until(|driver| driver.shell.title().ends_with("(ready)"));
}

#[test]
fn a_win_after_an_undo_counts_and_only_once() {
    let mut driver = game("turn_based: true, goal: Eat(1)", "", 1);
    driver.keys("Up Z Right Z Right Z Z Down Right Up");
    driver.wait_until(|driver| driver.frame().tick == 3 && driver.frame().ending.is_over());
    let scores = &driver.store().profile.hall_of_fame().value.tables[0].scores;
    assert!(driver.has_won("test") && scores.len() == 1);
    let best =
        driver.store().loader.load_replay(&driver.store().profile.replay_of(&scores[0]).unwrap());
    assert_eq!(best.unwrap().log.presses.get(0).unwrap().input, Input::Turn(Dir::Right));
}

#[test]
fn a_typed_name_goes_on_the_replay_and_a_better_end_after_an_undo_replaces_the_entry() {
    let mut driver = game("turn_based: true, goal: Eat(1)", "", 1);
    driver.keys("Down Right Up");
    driver.await_card();
    driver.keys("H");
    driver.type_text("Luna");
    driver.keys("Enter Esc");
    let [(replay, Status::Ok)] = &driver.recordings()[..] else { panic!("not one recording") };
    assert_eq!(replay.header.label(1), "Luna");
    driver.keys("Z Z Z Right");
    assert!(driver.await_card().contains("Moves: 1"));
    let scores = &driver.store().profile.hall_of_fame().value.tables[0].scores;
    assert!(scores.iter().map(|it| (&*it.player, it.ticks)).eq([("Luna", 1)]), "{scores:?}");
}

#[test]
fn there_is_none_in_real_time() {
    let mut driver = game("", "", 1);
    driver.start("Right");
    driver.keys("Z");
    driver.run_to(2);
    assert_eq!(driver.moves(), "1 right");
}

#[test]
fn undo_takes_a_restart_back_and_goes_on_in_the_same_recording() {
    let mut driver = game("turn_based: true", "", 1);
    let seed = driver.shell.header().unwrap().seed;
    driver.keys("Down Down");
    driver.await_tick(2);
    driver.keys("R R Z Right");
    driver.await_tick(3);
    assert_eq!(driver.moves(), "1 down, 2 down, 3 right");
    let [(replay, Status::Incomplete)] = &driver.recordings()[..] else { panic!() };
    assert_eq!((replay.header.seed, replay.log.presses.len()), (seed, 3));
}

#[test]
fn a_restart_stands_once_a_move_has_followed_it() {
    let mut driver = game("turn_based: true", "", 1);
    driver.keys("Down Down");
    driver.await_tick(2);
    driver.keys("R");
    driver.await_tick(0);
    driver.keys("Right Z Z Down");
    driver.wait_until(|driver| driver.head() == (2, 1));
    assert_eq!((&*driver.moves(), driver.recordings().len()), ("1 down", 2));
}

#[test]
fn a_win_that_undo_returns_to_is_not_entered_again() {
    let mut driver = game("turn_based: true, goal: Eat(1)", "", 1);
    driver.keys("Right");
    driver.await_card();
    driver.keys("R");
    driver.await_tick(0);
    driver.keys("Z");
    driver.await_card();
    assert_eq!(driver.store().profile.hall_of_fame().value.tables[0].scores.len(), 1);
    assert_eq!(Vec::from_iter(driver.recordings().iter().map(|it| it.1)), [Status::Ok]);
}

#[test]
fn a_game_whose_every_move_was_undone_keeps_its_recording() {
    let mut driver = game("turn_based: true", "", 1);
    driver.start("Down");
    driver.keys("Z");
    driver.await_tick(0);
    driver.keys("R");
    assert_eq!(Vec::from_iter(driver.recordings().iter().map(|it| it.1)), [Status::Ok]);
}
