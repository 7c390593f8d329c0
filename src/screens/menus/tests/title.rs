use super::*;
use crate::screens::catalogue::{self, Group, MenuLevel};

#[test]
fn play_goes_on_with_the_campaign() {
    let mut driver = Driver::at(Route::Title);
    let campaign =
        catalogue::files(driver.store()).into_iter().filter(|it| it.0 == Group::Campaign);
    for menu_level in campaign.take(2).map(MenuLevel::read) {
        driver.keys("Enter");
        reach(&mut driver, &format!("{} (ready)", menu_level.name()));
        assert_eq!(driver.store().profile.mark_won(&menu_level.file.name), None);
        driver.keys("Esc");
    }
}

#[test]
fn the_title_opens_each_screen_with_one_click_and_quits_on_the_second_escape() {
    let mut driver = Driver::at(Route::Title);
    driver.canvas = Canvas::new(480, 360);
    let lesser = (5..).zip(["Mods", "Replays", "Hall of fame", "Options", "How to play"]);
    for (row, name) in [(1, "Levels"), (3, "Match")].into_iter().chain(lesser) {
        driver.click(ClickTarget::Row(row));
        assert!(driver.shell.title().starts_with(&format!("Moonsnake - {name}")), "{name}");
        driver.click(ClickTarget::Command(Command::Back));
    }
    driver.keys("Esc");
    assert_eq!(driver.shell.title(), "Moonsnake - Title");
    driver.keys("Esc");
    assert!(!driver.shell.is_open());
}

#[test]
fn the_title_starts_the_daily_game_and_its_columns_take_the_sideways_keys() {
    let mut driver = Driver::at(Route::Title);
    driver.keys("Down Down Enter");
    reach(&mut driver, "(ready)");
    assert!(driver.shell.header().unwrap().daily.is_some());
    driver.keys("Esc End Left Enter");
    assert_eq!(driver.shell.status(), "Hall of fame");
}

#[test]
fn the_title_stands_still_out_of_focus() {
    let mut driver = Driver::at(Route::Title);
    driver.draw();
    assert!(driver.shell.needs_redraw());
    driver.shell.handle(DeviceEvent::FocusLost);
    driver.draw();
    assert!(!driver.shell.needs_redraw());
}
