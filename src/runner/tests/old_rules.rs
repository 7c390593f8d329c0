//! Mods in games with rules 1 and 2 behave as they did when those games were recorded.

use super::scene;
use crate::engine::RulesVersion::{V1, V2};
use crate::engine::{ActionName, Input};
use crate::runner::testing::TestGame;
use crate::script::GameErrorKind::Lua;

/// API 1 refuses this, because the copy has an `id`.
const ADD_A_COPY: &str = "local it = items.get(1) items.remove(1) items.add(it.x, it.y + 1, it)
                          print(items.get(2).y, items.get(2).kind)";

fn with_rules_2(lua: &str) -> TestGame {
    scene("..>.*/...../.....", "food: 0").rules(V2).with(lua)
}

#[test]
fn an_opt_in_holds_from_its_statement_on() {
    for opt_in in ["mod = { api = 2 }", "mod = {} mod.api = 2", "mod = { ['api'] = 0x2 }"] {
        let played = with_rules_2(&format!("{opt_in} {ADD_A_COPY}")).run(0);
        assert_eq!(played.printed(), "1 food", "{opt_in}");
    }
    let too_late = format!("{ADD_A_COPY} mod = {{ api = 2 }}");
    with_rules_2(&too_late).run(0).fails(Lua, &["no option `id`"]);
}

#[test]
fn an_opt_in_holds_for_its_own_mod_only() {
    let game = with_rules_2("mod = { api = 2 }").with(ADD_A_COPY);
    game.run(0).fails(Lua, &["mod `b`", "no option `id`"]);
}

#[test]
fn a_function_that_was_saved_before_the_opt_in_follows_it() {
    let lua =
        "local pairs = pairs mod = { api = 2 } for _, n in pairs { [{}] = 7 } do print(n) end";
    assert_eq!(with_rules_2(lua).run(0).printed(), "7");
}

#[test]
fn an_api_that_the_rules_lack_is_refused() {
    with_rules_2("mod = { api = 3 }").run(0).fails(Lua, &["asks for API 3", "has API 2"]);
    let game = scene("..>.", "").rules(V1).with("mod = { api = 2 }");
    game.run(0).fails(Lua, &["asks for API 2", "has API 1"]);
}

#[test]
fn a_game_is_recorded_with_the_rules_that_it_has() {
    for rules in [V1, V2] {
        assert_eq!(scene("..>.", "").rules(rules).run(1).replay.header.rules, rules);
    }
}

#[test]
fn api_1_refuses_what_came_later() {
    for (lua, error) in [
        ("draw.sprite(1, 1, 'x')", "there is no `draw.sprite`"),
        ("require('a')", "global 'require'"),
        ("math.pow(1, 2)", "field 'pow'"),
        ("shared.x = 1", "global 'shared'"),
        ("pairs { [{}] = 1 }", "no order"),
        ("next { [print] = 1 }", "no order"),
        ("next({}, {})", "no order"),
        ("math.random('3')", "`m` must be a whole number"),
        ("setmetatable({}, { __mode = 'k' })", "weak tables"),
        ("items.add(0, 0, { sprite = 'a' })", "no option `sprite`"),
        ("function on_move(e) e.stay = true end", "no field `stay`"),
        ("function on_draw() draw.cell(0.5, 0, 'red') end", "a whole number"),
        ("function on_draw() draw.text(0.5, 0, 'a') end", "a whole number"),
    ] {
        with_rules_2(lua).run(1).fails(Lua, &["a.lua:1", error]);
    }
}

#[test]
fn api_1_ignores_what_came_later() {
    for (lua, printed) in [
        ("print(math.random(3, 3, 'extra'))", "3"),
        ("print(tostring(setmetatable({}, { __name = 'Timer' })))", "table: #1"),
        ("print({ 1 })", "table: #1"),
        ("game.win('no table') print('won')", "won"),
        ("function on_draw() draw.cell(0, 0, 'red', 5) print('drawn') end", "drawn"),
        ("mod = { actions = 5, sprites = 5, require = 5 } print('loaded')", "loaded"),
    ] {
        assert_eq!(with_rules_2(lua).run(0).printed(), printed, "{lua}");
    }
}

#[test]
fn next_in_api_2_takes_two_to_the_63_for_the_largest_integer() {
    let lua = "mod = { api = 2 } print((next({ [math.maxinteger] = 1, [2^63] = 1, a = 1 }, 2^63)))";
    assert_eq!(with_rules_2(lua).run(0).printed(), "9.2233720368548e+18");
    assert_eq!(scene("..>.", "").with(lua).run(0).printed(), "a");
}

#[test]
fn the_api_decides_which_mods_hear_a_named_action() {
    let game = with_rules_2("mod = { api = 2, actions = { 'fire' } }")
        .with("mod = { api = 2 } function on_action(e) print(e.action) end")
        .with("function on_action() print('API 1') end");
    let fire = Input::Named(ActionName::new("fire").unwrap());
    assert_eq!(game.press(1, fire).play("DA").printed(), "fire|action|API 1");
}

#[test]
fn a_turn_replaces_an_action_unless_a_mod_has_api_2() {
    for (opt_in, printed) in [("", ""), ("mod = { api = 2 }", "pressed")] {
        let game = with_rules_2(&format!("{opt_in} function on_action() print('pressed') end"));
        let played = game.press(1, Input::Action).play("D");
        assert_eq!((played.printed(), played.body(1)[0]), (printed.into(), [2, 1]));
    }
}

#[test]
fn a_bot_has_the_whole_api_under_any_rules() {
    let game = scene("..>./....", "food: 0").rules(V1);
    assert_eq!(game.bot("function steer() return unpack { 'down' } end").run(1).body(1)[0], [2, 1]);
}
