//! Tests of how the rounds of a match end.

use crate::engine::Outcome;
use crate::runner::{self, Status};
use crate::screens::Route;
use crate::screens::testing::{Driver, write};
use crate::store::LoadRequest;
use std::sync::Arc;
use std::time::Duration;

/// Starts a match from its setup screen with `mods` switched on. Plays its round without a screen
/// or a key, and returns the mods that it had and how it ended.
fn round_with(arena: &str, mods: &[&str]) -> (Vec<String>, Outcome) {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "scripts/shield.lua", "function on_hit(e) e.result = 'stop' end");
        ctx.change_preferences(|it| it.mods = mods.iter().map(|&name| name.into()).collect());
        Route::Match(Some(arena.into()))
    });
    driver.keys("Enter");
    let game = driver.store().loader.load_game(&driver.shell.request().unwrap()).game.unwrap();
    let played = runner::run(&game, (Arc::default(), 5000), false, |_| Ok(()));
    let names = game.header.mods.into_iter().map(|source| source.name).collect();
    (names, played.frame.unwrap().ending.outcome)
}

#[test]
fn peaceful_is_left_out_where_someone_must_crash() {
    assert_eq!(
        round_with("four_moons", &["peaceful"]),
        (vec!["light_cycles".into()], Outcome::Won)
    );
}

#[test]
fn a_round_in_which_nobody_can_crash_ends_on_time() {
    assert_eq!(round_with("duel", &["shield"]).1, Outcome::Won);
}

/// Starts a match in which the person crashes at once, and the bots `ann` and `bo` meet head-on 200
/// ticks later. `lua` is added to the level's mods.
fn against_two_bots(lua: &str) -> Driver {
    let lane = format!("..>{}<..", ".".repeat(41));
    let level = format!(
        r#"(map: ["..>#{0}", "{lane}"], food: 0, interval_ms: 100, mods: ["mine", "light_cycles"],
            settings: {{ "light_cycles.delay": 600 }})"#,
        ".".repeat(43)
    );
    let slow = "function on_move(e) e.stay = e.snake > 1 and game.tick() % 10 ~= 0 end";
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", &level);
        write(&ctx.store, "scripts/mine.lua", &format!("{slow}\n{lua}"));
        write(&ctx.store, "scripts/ann.lua", "function steer() end");
        write(&ctx.store, "scripts/bo.lua", "function steer() end");
        let bots = vec!["ann".into(), "bo".into()];
        Route::play(LoadRequest { players: 3, bots, ..LoadRequest::new("test") })
    });
    driver.settle();
    driver.keys("Right");
    driver.shell.update(Duration::from_secs(2));
    driver.run_to(2);
    assert!(!driver.frame().snakes[0].state.alive);
    driver
}

const BO_LEADS: &str = "function on_start() snake.add_score(3, 3) end";

#[test]
fn after_a_crash_a_key_skips_to_a_result_that_counts() {
    for key in ["R", "Enter"] {
        let mut driver = against_two_bots(BO_LEADS);
        driver.keys(key);
        driver.wait_until(|driver| driver.frame().ending.is_over());
        let card = driver.await_card();
        assert!(card.contains("ann (bot): 0. bo (bot): 1"), "{card}");
        assert_eq!(driver.recordings()[0].1, Status::Ok);
    }
}

#[test]
fn a_skip_stops_when_a_mod_brings_the_person_back() {
    let mut driver =
        against_two_bots("function on_tick() if game.tick() == 50 then snake.respawn(1) end end");
    driver.keys("R");
    driver.wait_until(|driver| driver.shell.title().contains("(get set)"));
    assert_eq!(driver.frame().tick, 50);
}

#[test]
fn a_win_on_points_after_a_crash_together_gives_its_reason() {
    let mut driver = against_two_bots(BO_LEADS);
    driver.keys("R");
    let card = driver.await_card();
    let expected = "bo (bot) wins the round. Crashed together, so points decide: 3 to 0";
    assert!(card.starts_with(expected), "{card}");
}
