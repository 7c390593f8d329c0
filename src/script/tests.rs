//! A program that links this crate gets its patched Lua. States that it makes itself must work.

use mlua::{HookTriggers, Lua, VmState};
use std::cell::Cell;
use std::rc::Rc;

#[test]
fn a_foreign_state_finds_every_object_that_is_a_key() {
    let lua = Lua::new();
    lua.globals()
        .set("userdata", lua.create_function(|lua, ()| lua.create_any_userdata(0)).unwrap())
        .unwrap();
    let count_found = "
        local makers = {
          function() return {} end,
          function(i) return function() return i end end,
          function() return coroutine.create(print) end,
          userdata,
        }
        local keys, set = {}, {}
        for i = 1, 5000 do
          keys[i] = makers[i % 4 + 1](i)
          set[keys[i]] = i
          local _ = ('garbage'):rep(i % 50)
        end
        collectgarbage()
        local found = 0
        for i, key in ipairs(keys) do
          if set[key] == i then found = found + 1 end
        end
        return found";
    assert_eq!(lua.load(count_found).eval::<u32>().unwrap(), 5000);
}

#[test]
fn a_foreign_state_has_weak_tables() {
    let is_collected = "local t = setmetatable({ {} }, { __mode = 'v' })
                        collectgarbage()
                        return t[1] == nil";
    assert!(Lua::new().load(is_collected).eval::<bool>().unwrap());
}

#[test]
fn a_foreign_state_tells_tables_apart_in_tostring() {
    let differ = "local a, b = {}, {} return tostring(a) ~= tostring(b)";
    assert!(Lua::new().load(differ).eval::<bool>().unwrap());
}

#[test]
fn a_foreign_state_calls_its_hooks() {
    let count_calls = |triggers: HookTriggers| {
        let lua = Lua::new();
        let calls = Rc::new(Cell::new(0));
        let counter = calls.clone();
        let hook = move |_: &Lua, _: &mlua::debug::Debug| {
            counter.set(counter.get() + 1);
            Ok(VmState::Continue)
        };
        lua.set_hook(triggers.every_nth_instruction(1_000_000), hook).unwrap();
        lua.load("local function f() end\nfor _ = 1, 10 do\nf()\nend").exec().unwrap();
        calls.get()
    };
    assert!(count_calls(HookTriggers::ON_RETURNS) >= 10);
    assert!(count_calls(HookTriggers::EVERY_LINE) >= 10);
}
