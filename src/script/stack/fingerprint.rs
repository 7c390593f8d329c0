//! Hashes everything that can be reached from some Lua values, without running any Lua.

use super::{RegistryRef, Stack, read};
use crate::script::value::LuaValue;
use mlua::ffi;
use std::collections::HashMap;
use std::ffi::c_void;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The walk gives up after this many values, so that a huge state does not slow a game down.
const MAX_VALUES: usize = 200_000;
/// A text counts as one more value for each so many bytes.
const BYTES_PER_VALUE: usize = 64;
const MAX_DEPTH: usize = 100;

impl Stack<'_> {
    /// Returns a hash of `roots` with their keys, values, metatables and upvalues, at any depth. It
    /// stays the same for as long as none of those changes.
    ///
    /// Returns `None` if there is too much, or something that cannot be looked into, such as a
    /// coroutine.
    pub fn fingerprint(&mut self, roots: &[RegistryRef]) -> Option<u64> {
        let mut walk = Walk {
            state: self.state,
            hasher: DefaultHasher::new(),
            visited: HashMap::new(),
            values_left: MAX_VALUES,
        };
        for &root in roots {
            self.scope(|stack| {
                stack.push(root);
                // SAFETY: the root is on top, and the scope removes whatever the walk leaves.
                unsafe { walk.visit_top(0) }
            })?;
        }
        Some(walk.hasher.finish())
    }
}

struct Walk {
    state: *mut ffi::lua_State,
    hasher: DefaultHasher,
    /// Objects are numbered in the order of the walk, so a new table equals the one it replaces.
    visited: HashMap<*const c_void, usize>,
    values_left: usize,
}

impl Walk {
    /// Hashes the value on top of the stack, and pops it. After `None` the stack may be higher.
    ///
    /// # Safety
    /// `state` must be live, with a value on top that the caller may remove.
    unsafe fn visit_top(&mut self, depth: usize) -> Option<()> {
        self.values_left = self.values_left.checked_sub(1)?;
        unsafe {
            let kind = ffi::lua_type(self.state, -1);
            kind.hash(&mut self.hasher);
            match read(self.state, -1) {
                LuaValue::Nil => {}
                LuaValue::Bool(value) => value.hash(&mut self.hasher),
                LuaValue::Integer(value) => (0, value).hash(&mut self.hasher),
                LuaValue::Float(value) => (1, value.to_bits()).hash(&mut self.hasher),
                LuaValue::Text(text) => {
                    self.values_left =
                        self.values_left.checked_sub(text.len() / BYTES_PER_VALUE)?;
                    text.hash(&mut self.hasher);
                }
                LuaValue::Table | LuaValue::Function => self.visit_object(depth)?,
                _ if kind == ffi::LUA_TLIGHTUSERDATA => {
                    ffi::lua_topointer(self.state, -1).hash(&mut self.hasher);
                }
                _ => return None,
            }
            ffi::lua_pop(self.state, 1);
        }
        Some(())
    }

    /// # Safety
    /// `state` must be live, with a table or a function on top. That stays there.
    unsafe fn visit_object(&mut self, depth: usize) -> Option<()> {
        let state = self.state;
        unsafe {
            let address = ffi::lua_topointer(state, -1);
            let next_number = self.visited.len();
            let number = *self.visited.entry(address).or_insert(next_number);
            number.hash(&mut self.hasher);
            if number != next_number {
                return Some(());
            }
            if depth == MAX_DEPTH || ffi::lua_checkstack(state, 3) == 0 {
                return None;
            }
            if ffi::lua_type(state, -1) == ffi::LUA_TFUNCTION {
                // Code cannot be compared, so a function that was made anew counts as a change.
                address.hash(&mut self.hasher);
                let mut upvalue = 1;
                while !ffi::lua_getupvalue(state, -1, upvalue).is_null() {
                    if upvalue == 1 && is_lua_generator(state) {
                        ffi::lua_pop(state, 1);
                    } else {
                        self.visit_top(depth + 1)?;
                    }
                    upvalue += 1;
                }
                return Some(());
            }
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, -2) != 0 {
                self.visit_top(depth + 1)?;
                ffi::lua_pushvalue(state, -1);
                self.visit_top(depth + 1)?;
            }
            ffi::LUA_TNONE.hash(&mut self.hasher);
            if ffi::lua_getmetatable(state, -1) != 0 {
                self.visit_top(depth + 1)?;
            }
        }
        Some(())
    }
}

/// Whether a function's first upvalue, which is on top, is the state of Lua's own `math.random`.
/// The sandbox replaces that function, so its state never changes. No other has a userdata there.
///
/// # Safety
/// `state` must be live, with a value on top.
unsafe fn is_lua_generator(state: *mut ffi::lua_State) -> bool {
    unsafe { ffi::lua_type(state, -1) == ffi::LUA_TUSERDATA }
}
