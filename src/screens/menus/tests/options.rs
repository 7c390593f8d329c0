use super::*;
use crate::audio::Sound;
use crate::render::Theme;
use crate::screens::testing::recording_speakers;
use crate::ui::input::Key;

#[test]
fn options_are_saved_as_they_change() {
    let mut driver = Driver::at(Route::Options);
    driver.keys("Enter");
    driver.type_text("m");
    driver.keys("Enter Down Left Down Enter Down Right");
    driver.click(ClickTarget::Adjust(6, 1));
    let expected = Preferences {
        player: "m".into(),
        pace: Pace::Slow,
        theme: "light".into(),
        sound: false,
        reduced_motion: true,
        ..Preferences::default()
    };
    assert_eq!(saved(&driver), expected);
}

#[test]
fn the_volume_is_heard_as_it_changes_and_keeps_to_its_range() {
    let (speakers, heard) = recording_speakers();
    let mut driver = Driver::new(|ctx| {
        *ctx = Context::new(ctx.store.clone(), speakers);
        ctx.change_preferences(|it| {
            it.volume = 60;
            it.sound = false;
        });
        Route::Options
    });
    driver.keys("Down Down Down Down Left");
    assert_eq!(heard.take_effects(), [(Sound::built_in("select").id(), 0.25)]);
    for (key, volume) in [("Left", 10), ("Right", 100)] {
        (0..12).for_each(|_| driver.keys(key));
        assert_eq!(saved(&driver).volume, volume);
    }
}

#[test]
fn the_two_volumes_change_separately() {
    let mut driver = with_files(&[("settings.json", r#"{"volume": 30}"#)], Route::Options);
    driver.shell.ctx.reload_preferences();
    let volumes = |driver: &Driver| (saved(driver).volume, saved(driver).music_volume());
    assert_eq!(volumes(&driver), (30, 30));
    driver.keys("Down Down Down Down Right");
    assert_eq!(volumes(&driver), (40, 30));
    driver.keys("Down Left Left Left Left");
    assert_eq!(volumes(&driver), (40, 0));
}

#[test]
fn an_option_that_cannot_be_saved_still_applies_and_says_so() {
    let mut driver = with_files(&[("settings.json/in-the-way", "")], Route::Options);
    driver.keys("Down Down Enter");
    assert_eq!(driver.shell.ctx.theme(), &Theme::LIGHT);
    assert!(driver.toast().contains("could not be saved"), "{}", driver.toast());
}

#[test]
fn any_key_but_escape_can_be_bound_and_all_can_be_reset() {
    let mut driver = Driver::at(Route::Keys);
    driver.keys("Left Enter Esc Enter M");
    let bindings = &driver.shell.ctx.bindings;
    assert_eq!(bindings.command(Key::Char('m')), Some(Command::Pause));
    assert_eq!((driver.toast(), saved(&driver).keys.len()), ("Mute is now on P", 2));
    driver.keys("Left Down Enter N");
    assert_eq!(saved(&driver).keys["player4.down"], ["N", "KeyN"]);
    driver.keys("Delete");
    assert_eq!(saved(&driver), Preferences::default());
}

#[test]
fn the_keys_of_a_small_window_are_a_list_like_any_other() {
    let mut driver = Driver::at(Route::Keys);
    driver.canvas = Canvas::new(480, 360);
    driver.draw();
    driver.keys("End Enter Q");
    assert_eq!(driver.shell.ctx.bindings.key(Command::Undo), Some(Key::Char('q')));
}
