//! Tests of the timing of animation and sound, and of what may cover the board.

use crate::audio::Sound;
use crate::engine::Dir;
use crate::screens::testing::recording_speakers;
use crate::screens::testing::{Driver, PHONE, game, write};
use crate::screens::{Context, Route, Shell};
use crate::store::LoadRequest;
use crate::text::Problem;
use crate::ui::Device;
use std::time::Duration;

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// Returns how far past the middle of its cell the head is drawn, as a share of a step.
fn past_centre(driver: &Driver) -> f32 {
    let show = driver.shell.game_view().unwrap();
    show.glide + show.lead[0] - 1.0
}

#[test]
fn a_turn_pressed_40_ms_after_the_head_passes_a_cell_shows_at_once_and_is_made_there() {
    let mut driver = game("", "", 1);
    driver.start("Right");
    while past_centre(&driver) < 0.0 {
        driver.shell.update(ms(1));
    }
    driver.shell.update(ms(40));
    driver.keys("Down");
    assert_eq!(driver.shell.game_view().unwrap().steering[0], Some(Dir::Down));
    driver.shell.update(ms(2));
    driver.wait_until(|driver| driver.frame().tick == 2);
    assert_eq!(driver.head(), (3, 1));
}

#[test]
fn a_bite_is_heard_when_the_head_gets_there() {
    let (speakers, heard) = recording_speakers();
    let mut driver = Driver::at(Route::Keys);
    write(driver.store(), "levels/test.ron", r#"(map: ["..>*...."], food: 0, interval_ms: 400)"#);
    let ctx = Context::new(driver.store().clone(), speakers);
    driver.shell = Shell::new(ctx, Route::play(LoadRequest::new("test")));
    driver.settle();
    driver.start("Right");
    driver.shell.update(ms(120));
    assert_eq!(heard.take_effects(), []);
    driver.shell.update(ms(30));
    assert_eq!(heard.take_effects(), [(Sound::built_in("eat").id(), 1.0)]);
}

#[test]
fn a_lost_life_counts_back_in_and_drops_the_turns_that_waited() {
    let mut driver = game("", "function on_death() snake.respawn() end", 1);
    driver.start("Right");
    driver.keys("Up Left");
    driver.run_to(2);
    assert_eq!((driver.shell.game_view().unwrap().countdown, driver.head()), (Some(3), (2, 0)));
    driver.shell.update(ms(1400));
    assert_eq!(driver.frame().tick, 2);
    driver.shell.update(ms(100));
    driver.run_to(3);
    assert_eq!(driver.head(), (3, 0));
}

#[test]
fn arrows_choose_on_the_pause_and_result_cards() {
    let restarted = |fields| {
        let mut driver = game(fields, "", 1);
        driver.start("Right");
        driver.keys("P Down Enter");
        driver.wait_until(|driver| driver.shell.title().ends_with("(ready)"));
        driver
    };
    assert_eq!(restarted("turn_based: true").frame().tick, 0);
    let mut driver = restarted("");
    driver.lose();
    driver.keys("Tab");
    driver.draw();
    driver.keys("Down Enter");
    assert!(driver.shell.title().contains("Replay"), "{}", driver.shell.title());
}

#[test]
fn no_speech_or_toast_covers_a_cell_or_an_error() {
    let marked =
        |lua: &str| format!("function on_draw() draw.rect(0, 0, 8, 5, '#ff00ff') end {lua}");
    let talking = "function on_tick() game.say(('Long words. '):rep(12)) end";
    let whole = |driver: &Driver| {
        let width = driver.canvas.width();
        let pixels = driver.canvas.pixels().into_iter().enumerate();
        let marks = Vec::from_iter(pixels.filter(|it| it.1 == 0xff00ff).map(|it| it.0));
        let (first, last) = (marks[0], marks[marks.len() - 1]);
        marks.len() == (last % width - first % width + 1) * (last / width - first / width + 1)
    };
    let screens = [
        (Device::default(), (1280, 720)),
        (Device::default(), (480, 360)),
        (PHONE, (360, 600)),
        (PHONE, (844, 346)),
    ];
    let mut driver = game("description: \"Some words on what to do.\"", &marked(talking), 1);
    driver.shell.ctx.preferences.reduced_motion = true;
    driver.shell.ctx.warn(Problem::error("a long warning ".repeat(20)));
    for keys in ["X", "Right"] {
        driver.keys(keys);
        driver.wait_until(|it| keys == "X" || it.frame().tick == 1);
        for (device, size) in screens {
            driver.on(device, size);
            assert!(whole(&driver), "after {keys} at {size:?}");
        }
    }

    let mut driver = game("", "error('boom')", 1);
    for (device, size) in screens {
        let error = |driver: &mut Driver| {
            driver.on(device, size);
            let danger = driver.shell.ctx.theme().danger.0 & 0xffffff;
            let pixels = driver.canvas.pixels().into_iter().enumerate().filter(|it| it.1 == danger);
            Vec::from_iter(pixels.map(|(at, _)| at))
        };
        driver.shell.update(ms(9000));
        let alone = error(&mut driver);
        driver.shell.ctx.notify("A toast");
        assert!(!alone.is_empty() && error(&mut driver) == alone, "at {size:?}");
    }
}

#[test]
fn the_caption_is_the_description_or_the_goal_and_gives_way_to_a_mods_speech() {
    let speech = "function on_start() game.say('Hello') end";
    for (fields, lua, device, caption) in [
        ("description: \"Go east\"", "", Device::default(), "Go east"),
        ("description: \"Go east\"", speech, Device::default(), ""),
        ("description: \"Go east!\"", "", PHONE, "Go east! Swipe to start."),
        ("goal: Eat(5)", "", PHONE, "Eat 5. Swipe to start."),
    ] {
        let mut driver = game(fields, lua, 1);
        driver.shell.ctx.device = device;
        assert_eq!(driver.shell.game_view().unwrap().caption, caption);
    }
}

#[test]
fn a_short_toast_leaves_the_hints_in_view() {
    let mut driver = game("", "", 1);
    let middle_of_footer = |driver: &mut Driver| {
        driver.draw();
        let (whole, row) = (driver.canvas.pixels(), 697 * 1280);
        (whole[row + 300..row + 980].to_vec(), whole)
    };
    let before = middle_of_footer(&mut driver);
    driver.shell.ctx.notify("Reloaded");
    let after = middle_of_footer(&mut driver);
    assert!(before.0 == after.0 && before.1 != after.1);
}
