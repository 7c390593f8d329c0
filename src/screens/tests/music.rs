//! What is heard as a game or a replay is played, paused, undone and left.

use crate::audio::Style;
use crate::audio::measure::tune;
use crate::runner::testing::scene;
use crate::screens::testing::{Driver, Heard, recording_speakers, write};
use crate::screens::{Context, Route};
use crate::store::LoadRequest;
use std::time::Duration;

/// The music is `c4` at first, and `d4` from tick 2.
const MOD: &str = "mod = { sounds = { calm = { notes = 'c4' }, wild = { notes = 'd4' } } }
    function on_start() game.music('calm') end
    function on_tick(e) if e.tick == 2 then game.music('wild') end end";

fn id(notes: &str) -> Option<u64> {
    Some(tune(notes, Style::default()).id())
}

fn listen(path: &str, text: &str, lua: &str, route: Route) -> (Driver, Heard) {
    let (speakers, heard) = recording_speakers();
    let mut driver = Driver::new(|ctx| {
        *ctx = Context::new(ctx.store.clone(), speakers);
        write(&ctx.store, path, text);
        write(&ctx.store, "scripts/mine.lua", lua);
        Route::Options
    });
    driver.shell.open(route);
    driver.wait_until(|_| heard.music().is_some());
    (driver, heard)
}

fn play(fields: &str, lua: &str) -> (Driver, Heard) {
    let level =
        format!(r#"(map: ["..>*..."], food: 0, interval_ms: 100, mods: ["mine"], {fields})"#);
    listen("levels/test.ron", &level, lua, Route::play(LoadRequest::new("test")))
}

fn press(driver: &mut Driver, keys: &str) {
    driver.keys(keys);
    driver.shell.update(Duration::ZERO);
}

#[test]
fn music_waits_while_the_game_is_paused() {
    let (mut driver, heard) = play("", MOD);
    driver.start("Right");
    press(&mut driver, "P");
    assert_eq!(heard.music(), None);
    press(&mut driver, "P");
    assert_eq!((heard.music(), heard.music_starts()), (id("c4"), 1));
}

#[test]
fn music_ends_when_the_game_is_left() {
    let (mut driver, heard) = play("", MOD);
    press(&mut driver, "Esc");
    assert_eq!((&*driver.shell.title(), heard.music()), ("Moonsnake - Options", None));
}

#[test]
fn music_follows_its_own_volume_and_the_mute_key() {
    let (mut driver, heard) = play("", MOD);
    let full = heard.music_gain();
    driver.shell.ctx.change_preferences(|it| it.volume = 10);
    driver.shell.ctx.change_preferences(|it| it.music_volume = Some(50));
    press(&mut driver, "M");
    assert_eq!(heard.music(), None);
    press(&mut driver, "M");
    assert_eq!(heard.music_gain(), full / 4.0);
}

#[test]
fn undo_changes_the_music_only_if_it_was_different() {
    let (mut driver, heard) = play("turn_based: true", MOD);
    driver.keys("Right Right Right");
    driver.await_tick(3);
    driver.wait_until(|_| heard.music() == id("d4"));
    let starts = heard.music_starts();
    driver.keys("Z");
    driver.await_tick(2);
    assert_eq!((heard.music(), heard.music_starts()), (id("d4"), starts));
    driver.keys("Z");
    driver.wait_until(|_| heard.music() == id("c4"));
}

#[test]
fn an_edited_tune_is_heard_after_the_reload() {
    let (mut driver, heard) = play("", MOD);
    driver.start("Right");
    driver.run_to(3);
    driver.write("scripts/mine.lua", &MOD.replace("d4", "e4 f4"));
    driver.wait_until(|_| heard.music() == id("e4 f4"));
}

#[test]
fn music_stops_with_the_game_unless_it_began_in_the_last_tick() {
    for (ending, expected) in [("", None), ("function on_end() game.music('calm') end", id("c4"))] {
        let (mut driver, heard) = play("", &format!("{MOD} {ending}"));
        driver.lose();
        assert_eq!(heard.music(), expected);
    }
}

#[test]
fn a_mods_sound_replaces_the_games_own_and_is_cut_off_by_a_pause() {
    let (mut driver, heard) = play("", &format!("{MOD} mod.sounds.eat = {{ notes = 'g4' }}"));
    driver.start("Right");
    driver.run_to(2);
    assert_eq!(heard.take_effects(), [(id("g4").unwrap(), 1.0)]);
    assert!(heard.has_mod_effect());
    press(&mut driver, "P");
    assert!(!heard.has_mod_effect());
}

#[test]
fn a_sound_from_the_start_of_the_game_is_heard_once() {
    let (mut driver, heard) = play("turn_based: true", &format!("{MOD} game.sound('wild')"));
    driver.start("Right");
    driver.keys("Z");
    driver.await_tick(0);
    driver.shell.update(Duration::ZERO);
    let effects = heard.take_effects();
    assert_eq!(effects.iter().filter(|&&(sound, _)| Some(sound) == id("d4")).count(), 1);
}

#[test]
fn a_replay_has_the_music_of_the_tick_that_it_seeks_to() {
    let replay = scene("..>...", "food: 0, wrap: true").with(MOD).run(50).replay.to_text();
    let (mut driver, heard) = listen("replays/a.replay", &replay, "", Route::Watch("a".into()));
    driver.keys("PageDown");
    driver.wait_until(|_| heard.music() == id("d4"));
    press(&mut driver, "Home");
    assert_eq!(heard.music(), id("c4"));
    press(&mut driver, "Space");
    assert_eq!(heard.music(), None);
}
