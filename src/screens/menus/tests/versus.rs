use super::*;
use crate::replay::Seat;
use crate::script::Value;
use std::time::Duration;

#[test]
fn a_match_starts_at_once_against_a_bot() {
    let mut driver = Driver::at(Route::Match(None));
    driver.keys("Enter");
    reach(&mut driver, "(ready)");
    let seats = &driver.shell.header().unwrap().seats;
    assert_eq!(Vec::from_iter(seats.iter().map(Seat::bot)), [None, Some("rider")]);
}

#[test]
fn a_round_that_could_last_for_ever_turns_into_light_cycles() {
    let mut driver = Driver::at(Route::Match(Some("duel".into())));
    driver.keys("Enter");
    reach(&mut driver, "Duel (ready)");
    assert_eq!(driver.shell.header().unwrap().settings["light_cycles.delay"], Value::Integer(40));
}

#[test]
fn a_match_seats_bots_last_takes_names_and_mods_and_is_remembered() {
    let three = LEVEL.replace(r#""............""#, r#""..>.........""#);
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/mine.ron", &three);
        write(&ctx.store, "scripts/a_bot.lua", "function steer() end");
        ctx.change_preferences(|it| it.mods = vec!["combo".into()]);
        Route::Match(Some("mine".into()))
    });
    // The first seat goes to a bot, the third to a person, and the fourth has no start.
    driver.keys("Down Right Down Down Right Down Right Down Left Up Up");
    driver.type_text("nZoë");
    driver.keys("Enter");
    for _ in 0..2 {
        driver.click(ClickTarget::Command(Command::Confirm));
        reach(&mut driver, "Meadow (ready)");
        let header = driver.shell.header().unwrap();
        let bots = Vec::from_iter(header.seats.iter().map(Seat::bot));
        assert_eq!(bots, [None, Some("a_bot"), Some("rider")]);
        assert_eq!((&*header.mods[0].name, saved(&driver).first_to), ("combo", 2));
        driver.shell.open(Route::Match(None));
    }
    assert_eq!(saved(&driver).player, "Zoë");
}

#[test]
fn a_preview_shows_what_mods_put_on_the_board_and_a_stuck_one_holds_up_nothing() {
    let level = LEVEL.replace("map:", r#"mods: ["paint"], map:"#);
    let painted = |driver: &mut Driver| {
        driver.shell.update(Duration::from_secs(1));
        driver.draw();
        driver.canvas.pixels().contains(&0x123456)
    };
    let paint = r##"function on_draw() draw.rect(1, 1, 2, 2, "#123456") end"##;
    let open = |lua| {
        let files = [("levels/mine.ron", &*level), ("scripts/paint.lua", lua)];
        with_files(&files, Route::Match(Some("mine".into())))
    };
    open(paint).wait_until(painted);
    let mut driver = open("while true do end");
    assert!(!painted(&mut driver) && !painted(&mut driver));
    driver.keys("Right");
    assert!(!driver.shell.title().contains("Meadow"));
}
