//! Lists the keys of a table.

use super::{RegistryRef, Slot, Stack, Table, read};
use crate::script::meter;
use crate::script::value::LuaValue;
use mlua::ffi;
use std::ffi::c_int;

impl Table<'_> {
    /// Whether the table may have gained a key since this was last called for it.
    pub fn take_gained_keys(self) -> bool {
        unsafe extern "C" {
            fn moonsnake_has_gained_keys(table: *const std::ffi::c_void) -> c_int;
        }
        unsafe { moonsnake_has_gained_keys(ffi::lua_topointer(self.0.state, self.0.index)) != 0 }
    }
}

impl<'a> Stack<'a> {
    /// Calls `look` with a table's keys. They are in Lua's own order, which a mod must never see.
    pub fn with_keys<T>(&mut self, table: Table, look: impl FnOnce(Vec<LuaValue>) -> T) -> T {
        look(unsafe { self.keys(table, |key| key) })
    }

    /// Returns the keys of a table that are texts, sorted.
    pub fn text_keys(&mut self, table: Table) -> Vec<String> {
        let text = |key: LuaValue| match key {
            LuaValue::Text(text) => str::from_utf8(text).ok().map(String::from),
            _ => None,
        };
        let mut keys: Vec<_> =
            self.with_keys(table, |keys| keys.into_iter().filter_map(text).collect());
        keys.sort_unstable();
        keys
    }

    /// Pushes a list of a table's keys, in the order in which `arrange` leaves them. With `ranks`,
    /// it gets the keys that are objects as [`LuaValue::Object`], so that it can sort them.
    pub fn list_keys<E>(
        &mut self,
        table: Table,
        ranks: Option<RegistryRef>,
        arrange: impl FnOnce(&mut Vec<LuaValue>) -> Result<(), E>,
    ) -> Result<Table<'a>, E> {
        let mut place = 0;
        let aside = ranks.map(|it| (self.registry_table(it), self.new_table(0, 0)));
        let set_aside = |key| match (key, aside) {
            (LuaValue::Table | LuaValue::Function | LuaValue::Thread, Some((ranks, objects))) => unsafe {
                place += 1;
                ffi::lua_pushvalue(self.state, -1);
                ffi::lua_rawseti(self.state, objects.0.index, place.into());
                LuaValue::Object { serial: self.serial(-1, ranks), place }
            },
            _ => key,
        };
        let mut keys = unsafe { self.keys(table, set_aside) };
        arrange(&mut keys)?;
        let list = self.new_table(keys.len(), 0);
        self.reserve();
        for (position, key) in (1i64..).zip(keys) {
            unsafe {
                match (key, aside) {
                    (LuaValue::Object { place, .. }, Some((_, objects))) => {
                        _ = ffi::lua_rawgeti(self.state, objects.0.index, place.into())
                    }
                    _ => self.put(key),
                }
                ffi::lua_rawseti(self.state, list.0.index, position);
            }
        }
        Ok(list)
    }

    /// Like [`Slot::value`], but returns an object as [`LuaValue::Object`], with its serial number.
    /// `ranks` is the table that numbers Lua's own functions.
    pub fn as_key<'s>(&self, slot: Slot<'s>, ranks: Table) -> LuaValue<'s> {
        let index = self.index(slot);
        self.reserve();
        match slot.value() {
            LuaValue::Table | LuaValue::Function | LuaValue::Thread => {
                LuaValue::Object { serial: unsafe { self.serial(index, ranks) }, place: 0 }
            }
            plain => plain,
        }
    }

    /// # Safety
    /// `index` must be acceptable to Lua, and one slot must be free.
    unsafe fn serial(&self, index: c_int, ranks: Table) -> u64 {
        let state = self.state;
        let ranks = self.index(ranks.0);
        unsafe {
            let block = ffi::lua_topointer(state, index);
            match ffi::lua_type(state, index) {
                ffi::LUA_TTABLE => return meter::serial(block),
                ffi::LUA_TTHREAD => return meter::serial(block.byte_sub(ffi::LUA_EXTRASPACE)),
                ffi::LUA_TFUNCTION if ffi::lua_iscfunction(state, index) == 0 => {
                    return meter::serial(block);
                }
                ffi::LUA_TFUNCTION if !ffi::lua_getupvalue(state, index, 1).is_null() => {
                    ffi::lua_pop(state, 1);
                    return meter::serial(block);
                }
                _ => ffi::lua_pushvalue(state, index),
            }
            ffi::lua_rawget(state, ranks);
            let rank = ffi::lua_tointeger(state, -1);
            ffi::lua_pop(state, 1);
            rank as u64
        }
    }

    /// Returns what `take` makes of each key. It is called with the key on top of the stack, and
    /// one free slot.
    ///
    /// # Safety
    /// The texts last only until the table is changed.
    unsafe fn keys(
        &self,
        table: Table,
        mut take: impl FnMut(LuaValue<'a>) -> LuaValue<'a>,
    ) -> Vec<LuaValue<'a>> {
        let table = self.index(table.0);
        let mut keys = Vec::with_capacity(32);
        self.reserve();
        unsafe {
            ffi::lua_pushnil(self.state);
            while ffi::lua_next(self.state, table) != 0 {
                ffi::lua_pop(self.state, 1);
                keys.push(take(read(self.state, -1)));
            }
        }
        keys
    }
}
