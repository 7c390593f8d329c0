//! Actions, the keys for them, and choosing the mods that use them.

use crate::screens::Route;
use crate::screens::testing::{Driver, PHONE, game, write};
use crate::ui::{ClickTarget, Command};

#[test]
fn named_actions_are_shown_and_share_a_tick_with_a_turn() {
    let lua = "mod = { actions = { 'fire', 'jump' } } function on_action() end";
    let mut driver = game("", lua, 1);
    let hints = driver.shell.game_view().unwrap().hints;
    let hints = Vec::from_iter(
        hints
            .iter()
            .map(|it| format!("{} {}", driver.shell.keymap().label(it.commands[0]), it.label)),
    );
    assert_eq!(hints[1..], ["X Fire", "C Jump", "Esc Quit"]);
    driver.keys("V Right");
    driver.await_tick(1);
    driver.keys("X X X X X C Down");
    driver.run_to(2);
    driver.on(PHONE, (390, 800));
    driver.tap(ClickTarget::Command(Command::Extra(0, 1)));
    driver.run_to(3);
    assert_eq!(driver.moves(), "1 right, 2 down, 2 fire, 2 jump, 3 fire, 3 jump");
}

#[test]
fn the_plain_action_waits_for_a_turn_in_a_game_without_named_actions() {
    let mut driver = game("", "function on_action() end", 1);
    driver.start("Right");
    driver.keys("Space Space Space Space Down Down");
    driver.run_to(4);
    assert_eq!(driver.moves(), "1 right, 2 down, 3 down, 3 action, 4 action");
}

#[test]
fn a_snake_of_one_cell_may_step_back() {
    let mut driver = game("turn_based: true, length: 1", "", 1);
    driver.start("Left");
    assert_eq!(driver.head(), (1, 0));
}

#[test]
fn an_extra_key_and_undo_can_be_rebound() {
    let mut driver = Driver::at(Route::Keys);
    driver.keys("Up Enter G Left Enter Backspace");
    let keys = &driver.shell.ctx.preferences.keys;
    assert_eq!([&keys["player1.extra4"][0], &keys["undo"][0]], ["G", "Backspace"]);
}

#[test]
fn the_picker_keeps_what_a_mod_requires_on_and_before_it() {
    let mut driver = Driver::new(|ctx| {
        for (name, needs) in [("aa", "'ab'"), ("ab", "'ac'"), ("ac", ""), ("ad", "'nowhere'")] {
            let lua = format!("mod = {{ requires = {{ {needs} }} }} function on_tick() end");
            write(&ctx.store, &format!("scripts/{name}.lua"), &lua);
        }
        Route::Mods
    });
    let chosen = |driver: &Driver| driver.shell.ctx.preferences.mods.join(" ");
    driver.wait_until(|driver| driver.shell.title().ends_with("aa"));
    driver.keys("Enter");
    driver.wait_until(|driver| chosen(driver) == "ac ab aa");
    driver.keys(",");
    assert_eq!(driver.toast(), "Aa needs Ab, which is on and loads before it");
    assert_eq!(chosen(&driver), "ac ab aa");
    driver.keys("Down Enter");
    assert_eq!((&*chosen(&driver), driver.toast()), ("ac", "Also off, for want of Ab: Aa"));
    driver.keys("Down Down Enter");
    driver.wait_until(|driver| driver.toast() == "Ad needs Nowhere, which is missing");
}
