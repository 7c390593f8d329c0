//! Lua's stack, restricted to operations that cannot raise an error.
//!
//! A Lua error is a `longjmp`, which must never cross a Rust frame that owns something. Nothing
//! here runs a metamethod, and the allocator refuses nothing while Rust code runs, so none arises.

use mlua::ffi;
use std::ffi::c_int;
use std::marker::PhantomData;

/// A value as read from the stack. A text lasts as long as Lua holds it: until the slot or table
/// that it came from is changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot<'a> {
    /// An argument that was left out.
    Missing,
    Nil,
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    Table,
    Function,
    Thread,
}

impl Slot<'_> {
    pub fn is_absent(self) -> bool {
        matches!(self, Self::Missing | Self::Nil)
    }

    /// For an error message.
    pub fn describe(self) -> String {
        match self {
            Self::Missing => "nothing".into(),
            Self::Nil => "nil".into(),
            Self::Bool(value) => value.to_string(),
            Self::Integer(value) => value.to_string(),
            Self::Float(value) => format!("{value:?}"),
            Self::Text(text) => {
                format!("\"{}\"", String::from_utf8_lossy(&text[..text.len().min(60)]))
            }
            Self::Table => "a table".into(),
            Self::Function => "a function".into(),
            Self::Thread => "a coroutine".into(),
        }
    }
}

impl From<bool> for Slot<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Slot<'_> {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl<'a> From<&'a str> for Slot<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.as_bytes())
    }
}

impl<'a, T: Into<Slot<'a>>> From<Option<T>> for Slot<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}

macro_rules! integer_slots {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Slot<'_> {
            fn from(value: $integer) -> Self {
                Self::Integer(value as i64)
            }
        }
    )*};
}
integer_slots!(u8, u16, u32, u64, usize, i64);

/// A value kept in Lua's registry until the state closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kept(pub(super) c_int);

/// One level of a Lua call stack.
pub struct Level {
    pub chunk: Vec<u8>,
    pub line: usize,
    pub function: Option<String>,
}

/// Callers pass valid indices, tables where a table is asked for, and stay within the 20 free
/// slots that Lua grants every call.
#[derive(Clone, Copy)]
pub struct Stack<'a>(pub(super) *mut ffi::lua_State, PhantomData<&'a ()>);

pub const TOP: c_int = -1;

// SAFETY (every block below): the state is live by `new`'s contract, and the rest is `Stack`'s.
impl<'a> Stack<'a> {
    /// # Safety
    /// `state` must be live, and not running elsewhere, for `'a`.
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self(state, PhantomData)
    }

    /// The index of a value that the running function was created with, counted from 1.
    pub fn upvalue(number: c_int) -> c_int {
        ffi::lua_upvalueindex(number + 1)
    }

    #[inline]
    pub fn height(self) -> c_int {
        unsafe { ffi::lua_gettop(self.0) }
    }

    #[inline]
    pub fn set_height(self, height: c_int) {
        unsafe { ffi::lua_settop(self.0, height) }
    }

    #[inline]
    pub fn pop(self) {
        self.set_height(-2);
    }

    #[inline(always)]
    pub fn get(self, index: c_int) -> Slot<'a> {
        // Most of what mods pass is an integer.
        if unsafe { ffi::lua_isinteger(self.0, index) } != 0 {
            return Slot::Integer(unsafe { ffi::lua_tointeger(self.0, index) });
        }
        self.get_other(index)
    }

    fn get_other(self, index: c_int) -> Slot<'a> {
        unsafe {
            match ffi::lua_type(self.0, index) {
                ffi::LUA_TNONE => Slot::Missing,
                ffi::LUA_TNIL => Slot::Nil,
                ffi::LUA_TBOOLEAN => Slot::Bool(ffi::lua_toboolean(self.0, index) != 0),
                ffi::LUA_TNUMBER => Slot::Float(ffi::lua_tonumber(self.0, index)),
                ffi::LUA_TSTRING => Slot::Text(self.to_text(index)),
                ffi::LUA_TTABLE => Slot::Table,
                ffi::LUA_TFUNCTION => Slot::Function,
                _ => Slot::Thread,
            }
        }
    }

    /// A string, or a number that this turns into one in its slot.
    pub fn to_text(self, index: c_int) -> &'a [u8] {
        let mut length = 0;
        unsafe {
            let start = ffi::lua_tolstring(self.0, index, &mut length);
            if start.is_null() { &[] } else { std::slice::from_raw_parts(start.cast(), length) }
        }
    }

    /// A number, or a string that Lua's arithmetic would take for one.
    pub fn to_number(self, index: c_int) -> Option<f64> {
        let mut is_number = 0;
        let number = unsafe { ffi::lua_tonumberx(self.0, index, &mut is_number) };
        (is_number != 0).then_some(number)
    }

    /// Tables, functions and threads have no value outside Lua, and are pushed as nil.
    #[inline]
    pub fn push<'v>(self, value: impl Into<Slot<'v>>) {
        unsafe {
            match value.into() {
                Slot::Bool(value) => ffi::lua_pushboolean(self.0, value.into()),
                Slot::Integer(value) => ffi::lua_pushinteger(self.0, value),
                Slot::Float(value) => ffi::lua_pushnumber(self.0, value),
                Slot::Text(text) => {
                    _ = ffi::lua_pushlstring(self.0, text.as_ptr().cast(), text.len())
                }
                _ => ffi::lua_pushnil(self.0),
            }
        }
    }

    #[inline]
    pub fn push_copy(self, index: c_int) {
        unsafe { ffi::lua_pushvalue(self.0, index) }
    }

    /// Pops a value into another slot.
    #[inline]
    pub fn replace(self, index: c_int) {
        unsafe { ffi::lua_replace(self.0, index) }
    }

    /// Pushes an empty table with room for a list and for fields, and returns its index.
    #[inline]
    pub fn push_table(self, items: usize, fields: usize) -> c_int {
        unsafe { ffi::lua_createtable(self.0, items as c_int, fields as c_int) };
        self.height()
    }

    #[inline]
    pub fn push_kept(self, kept: Kept) {
        self.push_item(ffi::LUA_REGISTRYINDEX, kept.0.into());
    }

    /// Pops a value into the registry.
    pub fn keep(self) -> Kept {
        Kept(unsafe { ffi::luaL_ref(self.0, ffi::LUA_REGISTRYINDEX) })
    }

    /// Replaces the key on top with its value in a table. Table indices here are absolute.
    #[inline]
    pub fn look_up(self, table: c_int) -> Slot<'a> {
        unsafe { ffi::lua_rawget(self.0, table) };
        self.get(TOP)
    }

    /// Pops a value and, under it, a key that is neither nil nor NaN, into a table.
    #[inline]
    pub fn store(self, table: c_int) {
        unsafe { ffi::lua_rawset(self.0, table) }
    }

    #[inline]
    pub fn push_field(self, table: c_int, name: &str) -> Slot<'a> {
        self.push(name);
        self.look_up(table)
    }

    #[inline]
    pub fn field(self, table: c_int, name: &str) -> Slot<'a> {
        let value = self.push_field(table, name);
        self.pop();
        value
    }

    #[inline]
    pub fn set_field<'v>(self, table: c_int, name: &str, value: impl Into<Slot<'v>>) {
        self.push(name);
        self.push(value);
        self.store(table);
    }

    /// Pushes an item of a list, and tells whether there was one.
    #[inline]
    pub fn push_item(self, table: c_int, position: i64) -> bool {
        unsafe { ffi::lua_rawgeti(self.0, table, position) != ffi::LUA_TNIL }
    }

    /// Pops a value into a list.
    #[inline]
    pub fn set_item(self, table: c_int, position: i64) {
        unsafe { ffi::lua_rawseti(self.0, table, position) }
    }

    pub fn length(self, table: c_int) -> usize {
        unsafe { ffi::lua_rawlen(self.0, table) }
    }

    /// A table's keys in Lua's own order, which must not reach a mod.
    pub fn keys(self, table: c_int) -> Vec<Slot<'a>> {
        let mut keys = Vec::with_capacity(32);
        self.push(Slot::Nil);
        while unsafe { ffi::lua_next(self.0, table) } != 0 {
            self.pop();
            keys.push(self.get(TOP));
        }
        keys
    }

    /// Pops a metatable onto a table.
    #[inline]
    pub fn set_metatable(self, table: c_int) {
        unsafe { ffi::lua_setmetatable(self.0, table) };
    }

    pub fn has_metamethod(self, index: c_int, name: &str) -> bool {
        if unsafe { ffi::lua_getmetatable(self.0, index) } == 0 {
            return false;
        }
        let method = self.field(self.height(), name);
        self.pop();
        !method.is_absent()
    }

    /// The Lua functions under way, innermost first.
    pub fn levels(self) -> impl Iterator<Item = Level> {
        // Finding a level takes time in proportion to its depth.
        const DEEPEST: c_int = 100;
        let level = move |depth| unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            (ffi::lua_getstack(self.0, depth, &mut info) != 0).then(|| {
                ffi::lua_getinfo(self.0, c"Sln".as_ptr(), &mut info);
                let name = (!info.name.is_null()).then(|| std::ffi::CStr::from_ptr(info.name));
                Level {
                    chunk: std::slice::from_raw_parts(info.source.cast(), info.srclen).to_vec(),
                    line: info.currentline.max(0) as usize,
                    function: name.map(|name| name.to_string_lossy().into()),
                }
            })
        };
        (0..DEEPEST).map_while(level).filter(|level| level.line > 0)
    }

    /// The lines on which a function is written.
    pub fn lines_of(self, function: Kept) -> std::ops::RangeInclusive<usize> {
        self.push_kept(function);
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            ffi::lua_getinfo(self.0, c">S".as_ptr(), &mut info);
            info.linedefined.max(1) as usize..=info.lastlinedefined.max(1) as usize
        }
    }
}
