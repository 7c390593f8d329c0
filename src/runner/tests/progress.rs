//! Carried data, new maps, and goals that a mod decides.

use super::{Played, at_start, scene};
use crate::engine::RulesVersion;
use crate::script::GameErrorKind;

/// Wins in the first tick, and passes on the value of a Lua expression.
fn win_with(carry: &str) -> Played {
    let lua = format!("function on_tick()\n game.win({{ carry = {carry} }})\n end");
    scene("..>...", "food: 0").with(&lua).run(1)
}

#[test]
fn data_comes_in_and_goes_out() {
    let purse = "local before = game.carried()
        function on_tick() game.win({ carry = { coins = before.coins + #before.keys } }) end";
    let game = scene("..>...", "food: 0").carry(r#"{"coins": 3, "keys": ["red"]}"#);
    let summary = game.with(purse).run(1).finished.summary;
    assert_eq!(serde_json::to_value(summary).unwrap()["carry"], serde_json::json!({ "coins": 4 }));
}

#[test]
fn a_result_without_carried_data_has_no_such_field() {
    let summary = serde_json::to_value(win_with("{}").finished.summary).unwrap();
    assert_eq!((summary["outcome"].as_str(), summary.get("carry")), (Some("won"), None));
}

#[test]
fn values_arrive_exactly_as_they_left() {
    let data =
        r#"{ 2, 2.0, 0.1 + 0.2, 5e-324, math.mininteger, "é\n\0\"", false, {}, { ["1"] = 1 } }"#;
    let passed_on = win_with(data).finished.summary.carry;
    let compare = format!(
        "local sent, got = {data}, game.carried()
         for i = 1, 7 do assert(sent[i] == got[i] and tostring(sent[i]) == tostring(got[i]), i) end
         print(#got, next(got[8]), got[9]['1'])"
    );
    let next_level = scene("..>...", "").carry(passed_on.as_json()).with(&compare);
    assert_eq!(next_level.run(0).printed(), "9 nil 1");
}

#[test]
fn each_call_gives_a_new_copy() {
    let lua = "game.carried().coins = 9 print(game.carried().coins)";
    assert_eq!(scene("..>...", "").carry(r#"{"coins": 3}"#).with(lua).run(0).printed(), "3");
    assert_eq!(at_start("print(next(game.carried()))").printed(), "nil");
}

#[test]
fn a_bot_can_read_carried_data() {
    let game = scene("..>.../......", "food: 0").carry(r#"{"way": "down"}"#);
    assert_eq!(
        game.bot("function steer() return game.carried().way end").run(1).body(1)[0],
        [2, 1]
    );
}

#[test]
fn what_is_not_plain_data_is_named_by_its_path() {
    for (carry, expected) in [
        ("{ bag = { 1, { spell = print } } }", "`carry.bag[2].spell` is a function"),
        ("{ luck = 1 / 0 }", "`carry.luck` is inf"),
        ("{ seen = { [3] = true } }", "`carry.seen` must be a list with no gaps"),
        ("{ 1, coins = 2 }", "or have only texts as keys"),
        (r#"{ name = "\xff" }"#, "`carry.name` has a text that is not UTF-8"),
        ("3", "`carry` must be a table"),
    ] {
        win_with(carry).fails(GameErrorKind::Lua, &["a.lua:2", expected]);
    }
}

#[test]
fn carried_data_has_limits() {
    let largest = win_with("{ ('a'):rep(65532) }");
    assert_eq!(largest.finished.summary.carry.as_json().len(), 64 << 10);
    let doubled = "(function() local t = {} for _ = 1, 30 do t = { t, t } end return t end)()";
    for (carry, expected) in [
        ("{ ('a'):rep(65533) }", "64 KiB"),
        (doubled, "64 KiB"),
        ("(function() local t = {} t.me = t return t end)()", "does a table contain itself?"),
    ] {
        win_with(carry).fails(GameErrorKind::Limit, &["a.lua:2", expected]);
    }
}

#[test]
fn rules_2_have_none_of_this() {
    let lua = "mod = { api = 2 }
        function on_new_map() print('told') end
        function on_start()
          board.load({ '..>..' })
          print((pcall(function() return game.carried end)), (pcall(game.win, { carry = {} })))
        end";
    let played = scene("..>...", "").rules(RulesVersion::V2).with(lua).run(0);
    assert!(played.printed().ends_with("false false"), "{}", played.printed());
}

const LISTENER: &str = "function on_start() print('start') end
    function on_tick() print('tick') end
    function on_new_map() print('map', (board.size())) end";

#[test]
fn every_mod_hears_of_a_new_map_before_the_next_mod_runs() {
    let rooms =
        "function on_tick() board.load({ '..>.' }) board.load({ '..>......' }) print('loaded') end
        function on_new_map() print('own') end";
    let played = scene("..>...", "food: 0").with(LISTENER).with(rooms).with(LISTENER).run(1);
    assert_eq!(played.printed(), "start|start|tick|loaded|map 9|own|map 9|tick");
}

#[test]
fn no_mod_hears_of_a_new_map_before_its_start() {
    let rooms =
        "function on_start() board.load({ '..>*.' }) end function on_food() print('food') end";
    let played = scene("..>...", "food: 0").with(rooms).with(LISTENER).run(0);
    assert_eq!(played.printed(), "start|map 5|food");
}

#[test]
fn a_map_that_an_answer_loads_is_announced_before_the_move() {
    let rooms = "function on_start() game.ask('Go?', { 'Yes' }) end
        function on_choice() board.load({ '>....' }) end
        function on_new_map() print(snake.head()) end";
    assert_eq!(scene("..>...", "food: 0").with(rooms).run(1).printed(), "0 0");
}

#[test]
fn on_new_map_cannot_load_another() {
    let lua = "function on_start() board.load({ '>.' }) end on_new_map = on_start";
    scene("..>...", "").with(lua).run(0).fails(GameErrorKind::Lua, &["can be loaded only in"]);
}

#[test]
fn a_custom_goal_is_won_by_a_mod_alone() {
    let goal = r#"goal: Custom("Reach the door"), "#;
    let door = "function on_tick() if snake.head() == 6 then game.win() end end";
    let won = scene("..>.....", &format!("{goal} food: 0")).with(door).run(9);
    assert_eq!(won.result(), "won at tick 4, score 0, length 3");
    assert_eq!(&*won.frames()[0].goal_text, "Reach the door");
    assert!(scene("..>*", "food: 0").run(1).result().starts_with("won"));
    assert!(scene("..>*", &format!("{goal} food: 0")).run(1).result().starts_with("running"));
}

#[test]
fn a_wrong_mark_is_an_error_in_the_mod_table() {
    for (marks, expected) in [
        ("{ 'coin' }", "`marks` must be a table like"),
        ("{ coin = { name = 'Coin' } }", "mark `coin`: its key must be one letter"),
        ("{ v = { name = 'Vase' } }", "that letter is a start"),
        ("{ c = {} }", "mark `c`: it needs a `name`"),
        ("{ c = { name = ('a'):rep(201) } }", "1 to 200 bytes"),
        ("{ c = { name = 'Coin', sprit = 'coin' } }", "did you mean `sprite`?"),
        ("{ c = { name = 'Coin', sprite = 'coins' } }", "no sprite `coins`; did you mean `coin`?"),
    ] {
        let sprites = "{ coin = { rows = { 'a' }, palette = { a = 'gold' } } }";
        let lua = format!("mod = {{ api = 2, sprites = {sprites},\n marks = {marks} }}");
        let game = scene("..>...", "").with(&lua);
        game.clone().run(0).fails(GameErrorKind::Lua, &["a.lua:2", expected]);
        assert!(game.rules(RulesVersion::V2).run(0).result().starts_with("running"));
    }
}
