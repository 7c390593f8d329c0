//! Tests of a daily game that is still on screen after its day has ended.

use crate::platform::unix_seconds;
use crate::screens::testing::Driver;
use crate::screens::{PlayOptions, Route};
use crate::store::LoadRequest;
use crate::text::Day;

const PAST: Day = Day(20_001);

fn finished_on_a_past_day(options: PlayOptions) -> Driver {
    let mut driver = Driver::at(Route::Play(LoadRequest::daily(PAST), options));
    driver.settle();
    driver.keys("Up");
    driver.await_card();
    driver
}

fn day_after(driver: &mut Driver, key: &str) -> Day {
    driver.keys(key);
    driver.await_tick(0);
    driver.shell.header().unwrap().daily.unwrap()
}

#[test]
fn playing_again_starts_todays_game() {
    let today = Day::at(unix_seconds());
    let mut driver = finished_on_a_past_day(PlayOptions::default());
    assert!(day_after(&mut driver, "Enter") >= today);
}

#[test]
fn a_day_that_was_asked_for_stays() {
    let mut driver = finished_on_a_past_day(PlayOptions { keeps_seed: true, ..Default::default() });
    assert_eq!(day_after(&mut driver, "Enter"), PAST);
}

#[test]
fn a_race_is_on_its_ghosts_day_and_the_ghost_stays_behind_on_a_restart() {
    let mut driver = finished_on_a_past_day(PlayOptions::default());
    assert_eq!(day_after(&mut driver, "G"), PAST);
    driver.wait_until(|driver| driver.shell.game_view().unwrap().ghost.is_some());
    assert!(day_after(&mut driver, "R") > PAST);
    assert!(driver.shell.game_view().unwrap().ghost.is_none());
}
