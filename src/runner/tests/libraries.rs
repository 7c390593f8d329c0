//! Tests of the Lua features that larger mods use: `load`, `require` and `shared`.

use super::{Played, scene, with_fields};
use crate::script::GameErrorKind::{Limit, Lua, Setup};

fn top_level(lua: &str) -> Played {
    scene("..>.", "").with(lua).run(0)
}

#[test]
fn objects_are_keys_in_the_order_of_their_making_whatever_the_collector_does() {
    let lua = "local set, order = { z = 0, [true] = 0 }, {}
        for i = 1, 3000 do
          local _ = { ('x'):rep(i) }
          local make = { function() return {} end, function() return function() return i end end,
            function() return coroutine.create(print) end, function() return ('a'):gmatch('a') end }
          order[i] = make[i % 4 + 1]()
        end
        for i = 3000, 1, -1 do set[order[i]] = i end
        for _, walk in ipairs { pairs, function(t) return next, t end } do
          local seen = {}
          for _, i in walk(set) do seen[#seen + 1] = i end
          for i = 1, 3000 do assert(seen[i + 2] == i) end
        end
        for _, n in pairs { [type] = 2, [string.len] = 3, [assert] = 1, [ipairs({})] = 4, [{}] = 5 } do print(n) end";
    assert_eq!(top_level(lua).printed(), "1|2|3|4|5");
}

#[test]
fn what_game_libraries_expect_is_there() {
    for (lua, printed) in [
        (
            "seven = 7 print(load('return 6 * seven')(), load('return x', 'n', 't', { x = 1 })())",
            "42 1",
        ),
        ("print(load('\\27Lua'))", "nil attempt to load a binary chunk (mode is 't')"),
        (
            "local t = { 'return ', '5' } print(load(function() return table.remove(t, 1) end)())",
            "5",
        ),
        ("print(math.pow(unpack { 2, 3 }), math.atan2(0, -1) == math.pi)", "8.0 true"),
        (
            "local t = setmetatable({ {} }, { __mode = 'v' }) for _ = 1, 1e5 do local _ = {} end print(#t)",
            "1",
        ),
        ("print(tostring(setmetatable({}, { __name = 'Timer' })))", "Timer: #1"),
        (
            "print(math.random('3', '3'), (pcall(math.random, 1, 2, 3)), next({ 4, 5 }, 1.0))",
            "3 false 2 5",
        ),
        (
            "print({ 1, 'a', x = { y = true }, ['a b'] = {} }, 'b')",
            r#"{ 1, "a", ["a b"] = {}, x = { y = true } } b"#,
        ),
        ("local t = {} t.t = t print(t)", "{ t = { t = { t = { t = { ... } } } } }"),
    ] {
        assert_eq!(top_level(lua).printed(), printed, "{lua}");
    }
    top_level("load((' '):rep(5 << 20))").fails(Limit, &["4 MiB"]);
    top_level("load('while true do end')()").fails(Limit, &["20 million"]);
    top_level("setmetatable({}, { __gc = print })").fails(Lua, &["finalizers"]);
}

#[test]
fn require_runs_a_file_of_the_mod_s_folder_once_in_its_globals() {
    let game = |lua| {
        (scene("..>.", "").with(lua))
            .file("parts/count.lua", "count = (count or 0) + 1 return { name = ... }")
            .file("deep/init.lua", "function on_start() print('hook') end")
            .file("oops.lua", "\n\nerror('oops')")
            .file("typo.lua", "\nx = = 1")
            .file("late.lua", "function on_move(e)\ne.dir = 5 end")
            .file("ring.lua", "require 'ring'")
            .run(1)
    };
    let twice = "print(require 'parts.count' == require 'parts/count', count, require('parts.count').name, require 'deep')";
    assert_eq!(game(twice).printed(), "true 1 parts.count true|hook");
    game("require 'oops'").fails(Lua, &["--> a/oops.lua:3", "error('oops')"]);
    game("pcall(require, 'oops') require 'oops'").fails(Lua, &["--> a/oops.lua:3"]);
    game("require 'typo'").fails(Lua, &["--> a/typo.lua:2"]);
    game("require 'late'").fails(Lua, &["--> a/late.lua:2", "e.dir"]);
    game("require 'ring'").fails(Lua, &["a/ring.lua:1", "require each other"]);
    game("\nrequire 'parts.cuont'").fails(Lua, &["a/init.lua:2", "did you mean `parts.count`"]);
    for outside in ["require '../b'", "require '/etc/passwd'", "require 'io'"] {
        game(outside).fails(Lua, &["a/init.lua:1", "folder has no"]);
    }
}

#[test]
fn mods_meet_in_shared_where_a_function_runs_as_its_caller() {
    let wallet =
        with_fields("settings = { n = 1 }", "function shared.n() return game.setting('n') end");
    let shop = with_fields("settings = { n = 2 }, requires = { 'A' }", "print(shared.n())");
    let game = scene("..>.", "").with(&wallet).with(&shop);
    assert_eq!(game.run(0).printed(), "2");
    let lone = scene("..>.", "").with("").with(&shop.replace("'A'", "'wallet'"));
    lone.run(0).fails(Setup, &["b.lua:1", "needs `wallet`"]);
    let look = |lua: &str| crate::runner::check_script(&crate::text::Source::lua("b", lua));
    assert_eq!(
        (look(&shop).manifest.unwrap().requires, look(&wallet).problems),
        (vec!["A".into()], vec![])
    );
    let slip =
        look(&with_fields("requires = { 'A' }", "function on_tick() snake.lenght() end")).problems;
    assert!(matches!(&slip[..], [only] if only.message.contains("lenght")), "{slip:?}");
}

#[test]
fn a_dot_in_a_modules_path_is_named_as_the_cause() {
    for (path, name, advice) in [
        ("lib/bump.lua/bump.lua", "lib.bump.lua.bump", "rename `bump.lua` to `bump_lua`"),
        ("lib/bump.lua/bump.lua", "lib/bump.lua/bump", "rename `bump.lua` to `bump_lua`"),
        ("bump.lua/init.lua", "bump.lua", "rename `bump.lua` to `bump_lua`"),
        ("json.min.lua", "json", "rename `json.min` to `json_min`"),
    ] {
        let game = scene("..>.", "").with(&format!("require('{name}')")).file(path, "");
        game.run(0).fails(Lua, &["a/init.lua:1", "a dot in a name stands for `/`", path, advice]);
    }
}
