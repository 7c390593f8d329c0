//! Reads a Lua state without changing it in any way: nothing is allocated, and no Lua runs. The
//! debugger reads a game only through this. `lua_peek.h` has the C half.

use super::{RegistryRef, Slot, Stack, StackFrame};
use crate::script::meter;
use crate::script::value::LuaValue;
use mlua::ffi;
use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;

/// All the values of a Lua state. It borrows the stack, so they cannot change or be collected.
#[derive(Clone, Copy)]
pub struct Heap<'h>(&'h Stack<'h>);

#[derive(Clone, Copy)]
pub enum Peeked<'h> {
    /// Anything but an object. One of Lua's own C functions is [`LuaValue::Function`].
    Plain(LuaValue<'h>),
    Object(Object<'h>),
}

/// A table, a closure or a coroutine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Object<'h> {
    pub kind: ObjectKind,
    pointer: *const c_void,
    heap: PhantomData<&'h ()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectKind {
    Table,
    Function,
    Coroutine,
}

/// Identifies one upvalue in compiled code. It is the same for every closure of that code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UpvalueId {
    /// The serial number of the code, which is higher for a function further down its file.
    pub code: u64,
    pub slot: usize,
}

#[repr(C)]
struct RawValue {
    integer: i64,
    number: f64,
    pointer: *const c_void,
    kind: c_int,
}

type FoundUpvalue = unsafe extern "C" fn(*mut c_void, *const c_void, usize);

unsafe extern "C" {
    fn moonsnake_peek_stack(state: *mut ffi::lua_State, index: c_int, out: &mut RawValue);
    fn moonsnake_peek_slot_count(object: *const c_void) -> usize;
    fn moonsnake_peek_slot(
        object: *const c_void,
        slot: usize,
        key: &mut RawValue,
        value: &mut RawValue,
    );
    fn moonsnake_peek_field(
        table: *const c_void,
        name: *const u8,
        length: usize,
        out: &mut RawValue,
    ) -> c_int;
    fn moonsnake_peek_item(table: *const c_void, index: i64, out: &mut RawValue);
    fn moonsnake_peek_length(table: *const c_void) -> u64;
    fn moonsnake_peek_metatable(table: *const c_void) -> *const c_void;
    fn moonsnake_peek_code(object: *const c_void) -> *const c_void;
    fn moonsnake_peek_upvalue(object: *const c_void, slot: usize) -> *const c_void;
    fn moonsnake_peek_file_locals(
        code: *const c_void,
        inherited: *const u8,
        found: FoundUpvalue,
        context: *mut c_void,
    );
}

// SAFETY (every block in this file): an `Object` points to a live object of its kind for its
// lifetime, and so does whatever that object refers to.
impl RawValue {
    const NIL: Self = Self { integer: 0, number: 0.0, pointer: std::ptr::null(), kind: 0 };

    /// # Safety
    /// It must be nil, or have been filled from a state that does not change for `'h`.
    #[inline(always)]
    unsafe fn peeked<'h>(&self) -> Peeked<'h> {
        let object = |kind| Peeked::Object(Object::new(kind, self.pointer));
        Peeked::Plain(match self.kind {
            1 => LuaValue::Bool(self.integer != 0),
            2 => LuaValue::Integer(self.integer),
            3 => LuaValue::Float(self.number),
            4 => LuaValue::Text(unsafe {
                std::slice::from_raw_parts(self.pointer.cast(), self.integer as usize)
            }),
            5 => LuaValue::Function,
            6 => return object(ObjectKind::Table),
            7 => return object(ObjectKind::Function),
            8 => return object(ObjectKind::Coroutine),
            _ => LuaValue::Nil,
        })
    }
}

impl Stack<'_> {
    #[inline]
    pub fn heap(&mut self) -> Heap<'_> {
        Heap(self)
    }

    /// For the function that a whole file was compiled to, returns the upvalues through which the
    /// functions in it use the locals of its top level.
    pub fn uses_of_file_locals(&self, file: Slot) -> Vec<UpvalueId> {
        unsafe extern "C" fn add(uses: *mut c_void, code: *const c_void, slot: usize) {
            unsafe {
                (*uses.cast::<Vec<UpvalueId>>()).push(UpvalueId { code: meter::serial(code), slot })
            }
        }
        let mut uses: Vec<UpvalueId> = Vec::new();
        let Some(function) = Heap(self).slot(file).object() else { return uses };
        unsafe {
            let code = moonsnake_peek_code(function.pointer);
            if !code.is_null() {
                moonsnake_peek_file_locals(code, std::ptr::null(), add, (&raw mut uses).cast());
            }
        }
        uses
    }
}

impl Slot<'_> {
    /// Returns the same as [`Object::address`], if the slot holds an object.
    #[inline]
    pub fn address(self) -> usize {
        unsafe { ffi::lua_topointer(self.state, self.index) }.addr()
    }
}

impl<'h> Heap<'h> {
    /// Returns the table from which everything else can be reached.
    #[inline]
    pub fn registry(self) -> Object<'h> {
        let registry = unsafe { ffi::lua_topointer(self.0.state, ffi::LUA_REGISTRYINDEX) };
        Object::new(ObjectKind::Table, registry)
    }

    #[inline(always)]
    pub fn kept(self, kept: RegistryRef) -> Peeked<'h> {
        self.registry().item(kept.0.into())
    }

    #[inline(always)]
    pub fn slot(self, slot: Slot) -> Peeked<'h> {
        let index = self.0.index(slot);
        assert!(index > 0, "not on the stack");
        let mut value = RawValue::NIL;
        unsafe {
            moonsnake_peek_stack(self.0.state, index, &mut value);
            value.peeked()
        }
    }

    /// Returns the named locals of a function that is running, in the order of their declarations.
    /// Unlike all else here it may grow Lua's stack, so it is only for a game that has failed.
    pub fn locals(self, frame: &StackFrame) -> Vec<(&'h [u8], Peeked<'h>)> {
        let state = self.0.state;
        let mut locals = Vec::new();
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_checkstack(state, 1) == 0
                || ffi::lua_getstack(state, frame.depth, &mut info) == 0
            {
                return locals;
            }
            for number in 1.. {
                let name = ffi::lua_getlocal(state, &info, number);
                if name.is_null() {
                    break;
                }
                let mut value = RawValue::NIL;
                moonsnake_peek_stack(state, ffi::lua_gettop(state), &mut value);
                ffi::lua_pop(state, 1);
                // Lua gives its temporary values names such as "(for state)".
                let name = CStr::from_ptr(name).to_bytes();
                if !name.starts_with(b"(") {
                    locals.push((name, value.peeked()));
                }
            }
        }
        locals
    }
}

impl<'h> Peeked<'h> {
    pub const NIL: Self = Self::Plain(LuaValue::Nil);

    #[inline]
    pub fn is_nil(self) -> bool {
        matches!(self, Self::Plain(LuaValue::Nil))
    }

    #[inline]
    pub fn is_function(self) -> bool {
        match self {
            Self::Plain(value) => matches!(value, LuaValue::Function),
            Self::Object(object) => object.kind == ObjectKind::Function,
        }
    }

    #[inline]
    pub fn object(self) -> Option<Object<'h>> {
        match self {
            Self::Object(object) => Some(object),
            Self::Plain(_) => None,
        }
    }

    #[inline]
    pub fn table(self) -> Option<Object<'h>> {
        self.object().filter(|object| object.is_table())
    }

    /// Returns the value in the form in which `pairs` sorts keys.
    pub fn as_key(self) -> LuaValue<'h> {
        match self {
            Self::Plain(value) => value,
            Self::Object(object) => LuaValue::Object { serial: object.serial(), place: 0 },
        }
    }
}

impl ObjectKind {
    /// Returns what Lua's `type` gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Function => "function",
            Self::Coroutine => "thread",
        }
    }
}

impl<'h> Object<'h> {
    /// [`Self::field`] must search the whole table for a longer name than this.
    pub const MAX_HASHED_NAME: usize = 40;

    #[inline]
    fn new(kind: ObjectKind, pointer: *const c_void) -> Self {
        Self { kind, pointer, heap: PhantomData }
    }

    /// # Safety
    /// The result must not be used once the borrow of its heap has ended.
    #[inline]
    pub unsafe fn with_any_lifetime(self) -> Object<'static> {
        Object::new(self.kind, self.pointer)
    }

    #[inline]
    fn is_table(self) -> bool {
        self.kind == ObjectKind::Table
    }

    /// Returns a number that no other live object has.
    #[inline]
    pub fn address(self) -> usize {
        self.pointer.addr()
    }

    /// Returns a number that is higher for an object that was created later.
    pub fn serial(self) -> u64 {
        let before = if self.kind == ObjectKind::Coroutine { ffi::LUA_EXTRASPACE } else { 0 };
        unsafe { meter::serial(self.pointer.byte_sub(before)) }
    }

    /// Returns how many places a table has for entries, how many upvalues a function has, or how
    /// many values a coroutine has on its stack.
    #[inline]
    pub fn slot_count(self) -> usize {
        unsafe { moonsnake_peek_slot_count(self.pointer) }
    }

    /// Returns a slot's key and value. The key of an upvalue is its name.
    #[inline(always)]
    pub fn slot(self, slot: usize) -> (Peeked<'h>, Peeked<'h>) {
        let mut key = RawValue::NIL;
        let mut value = RawValue::NIL;
        unsafe {
            moonsnake_peek_slot(self.pointer, slot, &mut key, &mut value);
            (key.peeked(), value.peeked())
        }
    }

    /// Returns a table's keys and values, in Lua's own order.
    pub fn entries(self) -> impl Iterator<Item = (Peeked<'h>, Peeked<'h>)> {
        let count = if self.is_table() { self.slot_count() } else { 0 };
        (0..count).map(move |slot| self.slot(slot)).filter(|(_, value)| !value.is_nil())
    }

    /// Returns `table[name]`, or nil if this is not a table.
    #[inline(always)]
    pub fn field(self, name: &[u8]) -> Peeked<'h> {
        let mut value = RawValue::NIL;
        if self.is_table()
            && unsafe { moonsnake_peek_field(self.pointer, name.as_ptr(), name.len(), &mut value) }
                != 0
        {
            return unsafe { value.peeked() };
        }
        self.search_for_field(name)
    }

    #[cold]
    fn search_for_field(self, name: &[u8]) -> Peeked<'h> {
        let found = self.entries().find(|(key, _)| key.as_key() == LuaValue::Text(name));
        found.map_or(Peeked::NIL, |(_, value)| value)
    }

    /// Returns `table[index]`, or nil if this is not a table.
    #[inline(always)]
    pub fn item(self, index: i64) -> Peeked<'h> {
        let mut value = RawValue::NIL;
        unsafe {
            if self.is_table() {
                moonsnake_peek_item(self.pointer, index, &mut value);
            }
            value.peeked()
        }
    }

    /// Returns what `rawlen` would give now, or 0 if this is not a table.
    pub fn length(self) -> u64 {
        if self.is_table() { unsafe { moonsnake_peek_length(self.pointer) } } else { 0 }
    }

    pub fn metatable(self) -> Option<Self> {
        if !self.is_table() {
            return None;
        }
        let metatable = unsafe { moonsnake_peek_metatable(self.pointer) };
        (!metatable.is_null()).then(|| Self::new(ObjectKind::Table, metatable))
    }

    /// Returns the serial number of a Lua function's code, as in [`UpvalueId::code`].
    #[inline]
    pub fn code(self) -> Option<u64> {
        let code = unsafe { moonsnake_peek_code(self.pointer) };
        (!code.is_null()).then(|| unsafe { meter::serial(code) })
    }

    /// Returns a number that two upvalues share if they are the same variable.
    pub fn upvalue_address(self, slot: usize) -> usize {
        unsafe { moonsnake_peek_upvalue(self.pointer, slot) }.addr()
    }
}
