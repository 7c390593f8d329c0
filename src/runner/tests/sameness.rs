//! Tests that Lua gives the same values on every platform. Stored replays depend on these values,
//! so they must never change.

use super::{at_start, scene};
use crate::script::GameErrorKind::Lua;

#[test]
fn table_iteration_has_a_fixed_order() {
    let table = "{ b = 1, [10] = 1, a = 1, [2] = 1, B = 1, [true] = 1, [false] = 1, [-1.5] = 1, [2^63] = 1, [math.maxinteger] = 1,
                   long_prefix_b = 1, long_prefix_a = 1, [''] = 1, ['a\\0'] = 1 }";
    for walk in ["pairs(t)", "next, t"] {
        let played = at_start(&format!("local t = {table} for key in {walk} do print(key) end"));
        let order = "-1.5|2|10|9223372036854775807|9.2233720368548e+18||B|a|a\u{fffd}|b|long_prefix_a|long_prefix_b|false|true";
        assert_eq!(played.printed(), order);
    }
}

#[test]
fn iteration_visits_only_the_original_keys_that_remain() {
    for walk in ["pairs(t)", "next, t"] {
        let lua = format!("local t = {{ a = 1, c = 2, d = 3, f = 4 }}
            for key, value in {walk} do print(key, value) t[key], t.c, t.e, t.f = nil, nil, 0, 9 end print(next(t)) print(next(t, 'e'))");
        assert_eq!(at_start(&lua).printed(), "a 1|d 3|f 9|e 0|nil");
    }
}

#[test]
fn iterating_with_next_is_not_quadratic() {
    let lua = "local t, sum = {}, 0 for i = 1, 1e5 do t['k' .. i] = i end for _, v in next, t do sum = sum + v end print(sum)";
    assert_eq!(at_start(lua).printed(), "5000050000");
}

#[test]
fn pairs_honours_its_metamethod() {
    let lua = "for k in pairs(setmetatable({}, { __pairs = function() return ipairs { 'x' } end })) do print(k) end";
    assert_eq!(at_start(lua).printed(), "1");
}

#[test]
fn printed_values_reveal_nothing_of_the_platform() {
    let lua = "local t = {} print(tostring(t), print, ('%s %s'):format({}, t), tostring(coroutine.running()))
               print(0/0, -(0/0), '' .. -(0/0), ('%5.1f %g'):format(0/0, -(0/0)), string.pack('d', 0/0) == string.pack('d', -(0/0)))
               print(setmetatable({}, { __tostring = function() return 'mine' end }), string.packsize('lT'))";
    assert_eq!(
        at_start(lua).printed(),
        "table: #1 function: #4 table: #2 table: #1 thread: #3|nan nan nan   nan nan true|mine 16"
    );
    at_start("('%%p %-5p'):format({})").fails(Lua, &["%p"]);
}

#[test]
fn the_collector_cannot_be_watched() {
    at_start("setmetatable({}, { __gc = print })").fails(Lua, &["finalizers"]);
    let late =
        "local meta = {} local t = setmetatable({ {} }, meta) meta.__mode, meta.__gc = 'v', print
                for i = 1, 1e5 do local _ = { i } end print(#t)";
    assert_eq!(at_start(late).printed(), "1");
}

#[test]
fn the_length_of_a_list_with_holes_does_not_follow_the_addresses_of_other_keys() {
    let lua = "local sum = 0 for _ = 1, 100 do local t, keys = {}, {} for i = 1, 60 do
                 keys[i] = i % 5 == 0 and coroutine.create(print) or {} t[keys[i]], t[keys[i - 2] or 0] = true, nil
                 t[math.random(12)] = math.random(3) > 1 or nil sum = (sum * 31 + #t) % 1000003 end end print(sum)";
    let first = at_start(lua).printed();
    let _taken: Vec<_> = (0..1000).map(|size| vec![0u8; size % 99]).collect();
    assert_eq!(at_start(lua).printed(), first);
}

#[test]
fn a_nan_of_either_sign_comes_before_every_key() {
    let lua =
        "local t = { [-math.huge] = 1, 2, text = 3 } print(next(t, 0/0)) print(next(t, -(0/0)))";
    assert_eq!(at_start(lua).printed(), "-inf 1|-inf 1");
}

#[test]
fn library_results_are_the_same_to_the_bit() {
    let lua = "print(('%a %a %a %a %a'):format(1.1 ^ 40.5, math.sin(1e22), math.exp(0.3), math.log(7, 3), math.atan(1, -2)))
               local list, sum = {}, 0 for i = 1, 500 do list[i] = { key = i % 3, place = i } end
               table.sort(list, function(a, b) return a.key < b.key end)
               for i, one in ipairs(list) do sum = (sum * 31 + one.place) % 1000003 end print(sum)";
    let bits = "0x1.7bbf181bb32aap+5 -0x1.b453ab76bf397p-1 0x1.599058c8c1a96p+0 0x1.c5703af7e48a6p+0 0x1.56c6e7397f5aep+1";
    assert_eq!(at_start(lua).printed(), format!("{bits}|139647"));
}

#[test]
fn a_mods_random_numbers_do_not_depend_on_other_scripts() {
    let dice = "function on_tick() print(math.random(1000), math.random(-5, 5), math.random()) end";
    let game = || scene("..>...", "").seed(3).with(dice);
    let alone = game().run(1).printed();
    assert_eq!(alone, "562 0 0.010574020801687");
    let crowded =
        game().with("function on_move() math.randomseed(1) math.random() board.random_free() end");
    assert_eq!(
        crowded.bot("function steer() math.random() board.random_free() end").run(1).printed(),
        alone
    );
    assert_ne!(game().seed(4).run(1).printed(), alone);
}
