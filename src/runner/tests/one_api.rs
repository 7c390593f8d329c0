//! In a new game, every mod and bot has the whole API without asking.

use super::{scene, with_fields};
use crate::engine::{Input, RulesVersion};
use crate::script::GameErrorKind::Lua;

#[test]
fn a_new_game_is_recorded_with_rules_3() {
    assert_eq!(scene("..>.", "").run(1).replay.header.rules, RulesVersion::V3);
}

#[test]
fn the_whole_api_is_there_from_the_first_instruction() {
    let lua =
        "mod = { description = require('text') .. load('return 2')() } print(mod.description)";
    let played = scene("..>.", "").with(lua).file("text.lua", "return 'one'").run(0);
    assert_eq!(played.printed(), "one2");
}

#[test]
fn the_api_field_is_ignored_whatever_its_value() {
    for value in ["1", "2", "9", "'new'"] {
        let lua = with_fields(&format!("api = {value}"), "print(unpack { 42 })");
        assert_eq!(scene("..>.", "").with(&lua).run(0).printed(), "42", "{value}");
    }
}

#[test]
fn every_mod_sees_shared() {
    let game = scene("..>.", "").with("shared.coins = 40").with("print(shared.coins)");
    assert_eq!(game.run(0).printed(), "40");
}

#[test]
fn an_action_shares_a_tick_with_a_turn_in_any_game() {
    let game = scene("..>./....", "food: 0").with("function on_action() print('pressed') end");
    let played = game.press(1, Input::Action).play("D");
    assert_eq!((played.printed(), played.body(1)[0]), ("pressed".into(), [2, 1]));
}

#[test]
fn a_bot_may_return_all_that_board_path_returns() {
    let seeker = "function steer(id) local x, y = snake.head(id) return board.path(x, y, 2, 2) end";
    let played = scene("..>.../....../..*...", "food: 0").bot(seeker).run(2);
    assert!(played.result().starts_with("running at tick 2, score 1"), "{}", played.result());
}

#[test]
fn a_mistyped_hook_is_an_error_even_if_a_comment_names_it() {
    let lua = "--[[\non_eaten\n]] function on_eaten() end";
    scene("..>.", "").with(lua).run(0).fails(Lua, &["did you mean `on_eat`"]);
}
