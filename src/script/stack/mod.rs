//! Lua's stack, behind an interface that safe code cannot misuse.
//!
//! A pushed value stays in its slot until its scope ends. So a [`Slot`], and a text that is read
//! from one, are valid for their whole lifetime. Any misuse that the types cannot rule out panics.
//!
//! A Lua error is a `longjmp`, which must never cross a Rust frame that owns something. No error
//! can arise here, because nothing runs a metamethod and the allocator refuses nothing while Rust
//! runs.

mod fingerprint;
mod functions;
mod keys;
mod peek;

pub use functions::{FunctionInfo, StackFrame};
pub use peek::{Heap, Object, ObjectKind, Peeked, UpvalueId};

use super::value::LuaValue;
use mlua::ffi;
use std::cell::Cell;
use std::ffi::c_int;
use std::marker::PhantomData;

/// The most values that one method here pushes at once.
const HEADROOM: c_int = 3;

pub struct Stack<'a> {
    state: *mut ffi::lua_State,
    top: Cell<c_int>,
    /// The highest index for which Lua has guaranteed room.
    granted: Cell<c_int>,
    scope: PhantomData<&'a ()>,
}

/// A place on the stack that holds a value of any type.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    state: *mut ffi::lua_State,
    index: c_int,
    scope: PhantomData<&'a ()>,
}

/// A slot that is known to hold a table.
#[derive(Clone, Copy)]
pub struct Table<'a>(Slot<'a>);

/// A reference to a value in Lua's registry, which stays there until the state closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegistryRef(c_int);

/// Anything that can be pushed on the stack.
pub enum Pushable<'v> {
    Plain(LuaValue<'v>),
    Copy(Slot<'v>),
    RegistryRef(RegistryRef),
}

/// A table, function or coroutine that is known only by its type is pushed as nil.
impl<'v, T: Into<LuaValue<'v>>> From<T> for Pushable<'v> {
    #[inline(always)]
    fn from(value: T) -> Self {
        Self::Plain(value.into())
    }
}

impl<'v> From<Slot<'v>> for Pushable<'v> {
    #[inline(always)]
    fn from(slot: Slot<'v>) -> Self {
        Self::Copy(slot)
    }
}

impl<'v> From<Table<'v>> for Pushable<'v> {
    #[inline(always)]
    fn from(table: Table<'v>) -> Self {
        table.0.into()
    }
}

impl From<RegistryRef> for Pushable<'_> {
    #[inline(always)]
    fn from(kept: RegistryRef) -> Self {
        Self::RegistryRef(kept)
    }
}

// SAFETY (every block in this folder): the state is live, a slot's index is valid for its lifetime, a
// `Table` holds a table, and `reserve` has made room for what is pushed.
impl<'a> Slot<'a> {
    #[inline(always)]
    pub fn value(self) -> LuaValue<'a> {
        unsafe { read(self.state, self.index) }
    }

    #[inline]
    pub fn table(self) -> Option<Table<'a>> {
        (unsafe { ffi::lua_type(self.state, self.index) } == ffi::LUA_TTABLE).then_some(Table(self))
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        unsafe { ffi::lua_isnoneornil(self.state, self.index) != 0 }
    }

    /// Returns the value if it is a number, or a text that Lua's arithmetic would convert to one.
    pub fn to_number(self) -> Option<f64> {
        let mut is_number = 0;
        let number = unsafe { ffi::lua_tonumberx(self.state, self.index, &mut is_number) };
        (is_number != 0).then_some(number)
    }
}

impl Table<'_> {
    pub fn length(self) -> usize {
        unsafe { ffi::lua_rawlen(self.0.state, self.0.index) }
    }
}

impl<'a> Stack<'a> {
    /// # Safety
    /// For `'a`, `state` must be a live thread of a `Vm` whose allocator refuses nothing, and
    /// nothing else may change the slots that it has or that this adds.
    #[inline]
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        let top = unsafe { ffi::lua_gettop(state) };
        // Lua guarantees this many slots to every call, and to a new thread.
        let granted = Cell::new(top.max(ffi::LUA_MINSTACK));
        Self { state, top: Cell::new(top), granted, scope: PhantomData }
    }

    /// Runs `work`, and then pops everything that it pushed.
    #[inline(always)]
    pub fn scope<T>(&mut self, work: impl FnOnce(&mut Stack) -> T) -> T {
        struct PopOnDrop(*mut ffi::lua_State, c_int);
        impl Drop for PopOnDrop {
            #[inline(always)]
            fn drop(&mut self) {
                unsafe { ffi::lua_settop(self.0, self.1) }
            }
        }
        let _pop = PopOnDrop(self.state, self.top.get());
        let top = self.top.clone();
        let granted = self.granted.clone();
        work(&mut Stack { state: self.state, top, granted, scope: PhantomData })
    }

    /// Lets `work` push one value with Lua's C functions, and returns that value's slot.
    ///
    /// # Safety
    /// `work` must add exactly one value, use at most three new slots, and raise no error.
    #[inline(always)]
    pub unsafe fn push_with(&self, work: impl FnOnce(*mut ffi::lua_State)) -> Slot<'a> {
        self.reserve();
        work(self.state);
        self.top.set(self.top.get() + 1);
        self.slot(self.top.get())
    }

    /// Pushes a temporary value, without giving it a slot.
    ///
    /// # Safety
    /// There must be room for it, from `reserve` or [`Self::push_with`], and the caller must pop
    /// it.
    #[inline(always)]
    pub unsafe fn put<'v>(&self, value: impl Into<Pushable<'v>>) {
        let state = self.state;
        unsafe {
            match value.into() {
                Pushable::Plain(LuaValue::Bool(value)) => ffi::lua_pushboolean(state, value.into()),
                Pushable::Plain(LuaValue::Integer(value)) => ffi::lua_pushinteger(state, value),
                Pushable::Plain(LuaValue::Float(value)) => ffi::lua_pushnumber(state, value),
                Pushable::Plain(LuaValue::Text(text)) => {
                    _ = ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len())
                }
                Pushable::Plain(_) => ffi::lua_pushnil(state),
                Pushable::Copy(slot) => ffi::lua_pushvalue(state, self.index(slot)),
                Pushable::RegistryRef(kept) => {
                    _ = ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, kept.0.into())
                }
            }
        }
    }

    #[inline(always)]
    fn reserve(&self) {
        if self.top.get() + HEADROOM > self.granted.get() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&self) {
        assert!(unsafe { ffi::lua_checkstack(self.state, 2 * HEADROOM) } != 0, "no room in Lua");
        self.granted.set(self.top.get() + 2 * HEADROOM);
    }

    #[inline(always)]
    fn slot(&self, index: c_int) -> Slot<'a> {
        Slot { state: self.state, index, scope: PhantomData }
    }

    #[inline(always)]
    fn index(&self, slot: Slot) -> c_int {
        assert!(slot.state == self.state, "a slot of another Lua");
        slot.index
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.top.get() as usize
    }

    /// Returns the slot at a position, counted from 1. A function's arguments come first.
    #[inline(always)]
    pub fn at(&self, position: usize) -> Option<Slot<'a>> {
        (1..=self.height()).contains(&position).then(|| self.slot(position as c_int))
    }

    /// Returns an upvalue of the running native function, counted from 1.
    #[inline]
    pub fn upvalue(&self, number: u8) -> Slot<'a> {
        self.slot(ffi::lua_upvalueindex(c_int::from(number) + 1))
    }

    /// Replaces the integer in a slot. Other values cannot be replaced, since they may be borrowed.
    #[inline]
    pub fn overwrite(&self, slot: Slot, integer: i64) {
        self.reserve();
        unsafe {
            assert!(ffi::lua_isinteger(self.state, self.index(slot)) != 0, "not an integer");
            self.put(integer);
            ffi::lua_replace(self.state, slot.index);
        }
    }

    #[inline(always)]
    pub fn push<'v>(&self, value: impl Into<Pushable<'v>>) -> Slot<'a> {
        unsafe { self.push_with(|_| self.put(value)) }
    }

    /// Returns a text's bytes, or a number as Lua writes it. Any other value gives an empty text.
    pub fn to_text(&self, slot: Slot) -> &'a [u8] {
        let copy = self.push(slot);
        unsafe { text(self.state, copy.index) }
    }

    /// Pushes a new table, with room for so many list items and so many other fields.
    #[inline]
    pub fn new_table(&self, items: usize, fields: usize) -> Table<'a> {
        let [items, fields] = [items, fields].map(|count| count.min(1 << 24) as c_int);
        Table(unsafe { self.push_with(|state| ffi::lua_createtable(state, items, fields)) })
    }

    pub fn add_to_registry<'v>(&self, value: impl Into<Pushable<'v>>) -> RegistryRef {
        self.reserve();
        unsafe {
            self.put(value);
            RegistryRef(ffi::luaL_ref(self.state, ffi::LUA_REGISTRYINDEX))
        }
    }

    /// Pushes a table from the registry. It panics if the value is not a table.
    #[inline]
    pub fn registry_table(&self, kept: RegistryRef) -> Table<'a> {
        self.push(kept).table().expect("a kept table")
    }

    /// Pushes `table[key]`, ignoring metamethods.
    #[inline(always)]
    pub fn get<'v>(&self, table: Table, key: impl Into<Pushable<'v>>) -> Slot<'a> {
        let table = self.index(table.0);
        unsafe {
            match key.into() {
                Pushable::Plain(LuaValue::Integer(position)) => {
                    self.push_with(|state| _ = ffi::lua_rawgeti(state, table, position))
                }
                key => self.push_with(|state| {
                    self.put(key);
                    ffi::lua_rawget(state, table);
                }),
            }
        }
    }

    /// Does `table[key] = value`, ignoring metamethods.
    #[inline(always)]
    pub fn set<'k, 'v>(
        &self,
        table: Table,
        key: impl Into<Pushable<'k>>,
        value: impl Into<Pushable<'v>>,
    ) {
        let table = self.index(table.0);
        let key = key.into();
        let value = value.into();
        let is_key = |key: LuaValue| match key {
            LuaValue::Float(number) => !number.is_nan(),
            key => !key.is_absent(),
        };
        // Checked before anything is pushed, so that a panic leaves the stack as it is counted.
        let is_good_key = match key {
            Pushable::Plain(
                LuaValue::Table | LuaValue::Function | LuaValue::Thread | LuaValue::Object { .. },
            )
            | Pushable::RegistryRef(_) => false,
            Pushable::Plain(key) => is_key(key),
            Pushable::Copy(slot) => is_key(slot.value()),
        };
        assert!(is_good_key, "no table takes this key");
        if let Pushable::Copy(slot) = value {
            self.index(slot);
        }
        self.reserve();
        unsafe {
            if let Pushable::Plain(LuaValue::Integer(position)) = key {
                self.put(value);
                return ffi::lua_rawseti(self.state, table, position);
            }
            self.put(key);
            self.put(value);
            ffi::lua_rawset(self.state, table);
        }
    }

    #[inline]
    pub fn set_metatable(&self, of: Table, metatable: Table) {
        let of = self.index(of.0);
        self.reserve();
        unsafe {
            self.put(metatable);
            ffi::lua_setmetatable(self.state, of);
        }
    }

    /// Pushes a field of a value's metatable, or nil if there is none.
    pub fn metamethod(&self, of: Slot, name: &str) -> Slot<'a> {
        let of = self.index(of);
        let metatable = unsafe {
            self.push_with(|state| {
                if ffi::lua_getmetatable(state, of) == 0 {
                    ffi::lua_pushnil(state);
                }
            })
        };
        metatable.table().map_or(metatable, |metatable| self.get(metatable, name))
    }
}

/// # Safety
/// `index` must be acceptable to Lua, and a text there must be held for `'a`.
#[inline(always)]
unsafe fn read<'a>(state: *mut ffi::lua_State, index: c_int) -> LuaValue<'a> {
    unsafe {
        // Most of what mods pass is an integer.
        if ffi::lua_isinteger(state, index) != 0 {
            return LuaValue::Integer(ffi::lua_tointeger(state, index));
        }
        match ffi::lua_type(state, index) {
            ffi::LUA_TNUMBER => LuaValue::Float(ffi::lua_tonumber(state, index)),
            ffi::LUA_TNONE | ffi::LUA_TNIL => LuaValue::Nil,
            ffi::LUA_TBOOLEAN => LuaValue::Bool(ffi::lua_toboolean(state, index) != 0),
            ffi::LUA_TSTRING => LuaValue::Text(text(state, index)),
            ffi::LUA_TTABLE => LuaValue::Table,
            ffi::LUA_TFUNCTION => LuaValue::Function,
            _ => LuaValue::Thread,
        }
    }
}

/// # Safety
/// As for [`read`]. A number in the slot is replaced by its text.
#[inline]
unsafe fn text<'a>(state: *mut ffi::lua_State, index: c_int) -> &'a [u8] {
    let mut length = 0;
    unsafe {
        let start = ffi::lua_tolstring(state, index, &mut length);
        if start.is_null() { &[] } else { std::slice::from_raw_parts(start.cast(), length) }
    }
}

impl<'a> From<Table<'a>> for Slot<'a> {
    fn from(table: Table<'a>) -> Self {
        table.0
    }
}
