//! In a turn-based game, a key that changes nothing is no move.

use crate::runner::Status;
use crate::screens::Route;
use crate::screens::testing::{Driver, game};
use crate::store::LoadRequest;

/// A mod with which the action key passes a turn without moving.
const WAITS: &str = "function on_move(e) e.stay = not e.input end";

/// Returns the moves that are recorded for two presses of the action key and one step down.
fn moves_with(fields: &str, lua: &str) -> String {
    let mut driver = game(&format!("turn_based: true, {fields}"), &format!("{WAITS} {lua}"), 1);
    driver.keys("Enter Enter Down");
    driver.wait_until(|driver| driver.head() == (2, 1));
    driver.moves()
}

#[test]
fn in_moonfall_enter_and_walls_cost_no_move() {
    let mut driver = Driver::at(Route::play(LoadRequest::new("moonfall/01_foothills")));
    driver.settle();
    // The second step to the left ends in a fall, whose trail is still drawn at the next key.
    driver.keys("Enter Down Right Right Enter Up Left Left Enter Left");
    driver.wait_until(|driver| driver.head().0 == 1);
    assert_eq!(driver.moves(), "1 right, 2 up, 3 left, 4 left, 5 left");
}

#[test]
fn a_key_that_changes_nothing_begins_no_recording() {
    let mut driver = game("turn_based: true", WAITS, 1);
    driver.keys("Enter R");
    driver.settle();
    assert_eq!(driver.recordings(), []);
}

#[test]
fn the_recording_verifies_without_the_keys_that_were_left_out() {
    let mut driver = game("turn_based: true, goal: Eat(1)", WAITS, 1);
    driver.keys("Down Enter Right Enter Up");
    driver.await_card();
    let [(replay, Status::Ok)] = &driver.recordings()[..] else { panic!("not one good recording") };
    assert_eq!(replay.log.last_tick(), 3);
}

#[test]
fn a_key_that_leaves_every_variable_as_it_was_is_no_move() {
    let lua = "local seen = { 1 } function on_action() seen = { 1 } game.sound('hit') end";
    assert_eq!(moves_with("", lua), "1 down");
}

#[test]
fn waiting_is_a_move_wherever_it_could_matter() {
    for (fields, lua) in [
        ("", "local turns = 0 function on_tick() turns = turns + 1 end"),
        ("", "local state = { deep = {} } function on_action() table.insert(state.deep, 1) end"),
        ("", "function on_tick(e) if e.tick % 9 == 0 then snake.add_score(1) end end"),
        ("", "function on_eat(e) e.points = game.tick() end"),
        ("", "function on_tick() if math.random(1000) == 1 then snake.add_score(1) end end"),
        ("", "function on_action() game.say('Hello') end"),
        ("", "on_tick = coroutine.wrap(function() for _ = 1, 99 do coroutine.yield() end end)"),
        ("goal: Survive(9)", ""),
    ] {
        assert_eq!(moves_with(fields, lua), "1 action, 2 action, 3 down", "{fields} {lua}");
    }
}

#[test]
fn a_key_that_only_shakes_the_board_is_no_move() {
    let lua = "function on_action() game.shake(0.2) game.burst(1, 1, 'red') end";
    assert_eq!(moves_with("", lua), "1 down");
}

#[test]
fn a_key_that_changes_nothing_still_shows_its_shake() {
    let mut driver =
        game("turn_based: true", &format!("{WAITS} function on_action() game.shake(1) end"), 1);
    driver.keys("Enter");
    driver.wait_until(|driver| {
        driver.draw();
        driver.shell.needs_redraw()
    });
    assert_eq!(driver.frame().tick, 0);
}

#[test]
fn a_sprite_is_animated_while_the_game_waits_for_a_move() {
    let lua = "mod = { sprites = { a = { rows = { 'ab' }, palette = { a = 'red', b = 'tan' }, frames = 2, fps = 1 } } }
        board.set_look { floor = 'a' }";
    let mut driver = game("turn_based: true", lua, 1);
    driver.draw();
    let before = driver.canvas.pixels();
    driver.shell.update(std::time::Duration::from_secs(1));
    assert!(driver.shell.needs_redraw());
    driver.draw();
    assert!(driver.canvas.pixels() != before);
}
