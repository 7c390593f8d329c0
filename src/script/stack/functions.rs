//! Compiles Lua functions, and finds out where they are defined.

use super::{Slot, Stack};
use crate::script::value::LuaValue;
use mlua::ffi;
use std::ffi::{CStr, c_int};
use std::ops::RangeInclusive;

/// One level of a Lua call stack.
pub struct StackFrame {
    /// How many calls lie above it, counting those of C functions.
    pub depth: c_int,
    pub chunk: Vec<u8>,
    pub line: usize,
    pub function: Option<String>,
}

/// Where a function is defined, and whether it has parameters.
pub struct FunctionInfo {
    pub chunk: Vec<u8>,
    pub lines: RangeInclusive<usize>,
    pub takes_arguments: bool,
}

impl<'a> Stack<'a> {
    /// Compiles Lua source into a function with these globals, or returns the syntax error.
    /// Bytecode is refused.
    pub fn compile(&self, lua: &[u8], name: &CStr, globals: Slot) -> Result<Slot<'a>, String> {
        let globals = self.index(globals);
        let compiled = unsafe {
            self.push_with(|state| {
                let start = lua.as_ptr().cast();
                let name = name.as_ptr();
                let mode = c"t".as_ptr();
                if ffi::luaL_loadbufferx(state, start, lua.len(), name, mode) == ffi::LUA_OK {
                    ffi::lua_pushvalue(state, globals);
                    ffi::lua_setupvalue(state, -2, 1);
                }
            })
        };
        match compiled.value() {
            LuaValue::Text(error) => Err(String::from_utf8_lossy(error).into()),
            _ => Ok(compiled),
        }
    }

    /// Returns the call stack, innermost first, without the frames of C functions.
    pub fn frames(&self) -> impl Iterator<Item = StackFrame> {
        // Finding a level takes time in proportion to its depth.
        const MAX_DEPTH: c_int = 100;
        let frame = move |depth| unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            (ffi::lua_getstack(self.state, depth, &mut info) != 0).then(|| {
                ffi::lua_getinfo(self.state, c"Sln".as_ptr(), &mut info);
                let name = (!info.name.is_null()).then(|| CStr::from_ptr(info.name));
                StackFrame {
                    depth,
                    chunk: std::slice::from_raw_parts(info.source.cast(), info.srclen).to_vec(),
                    line: info.currentline.max(0) as usize,
                    function: name.map(|name| name.to_string_lossy().into()),
                }
            })
        };
        (0..MAX_DEPTH).map_while(frame).filter(|frame| frame.line > 0)
    }

    pub fn function_info(&self, function: Slot) -> FunctionInfo {
        assert!(function.value() == LuaValue::Function, "not a function");
        self.reserve();
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            self.put(function);
            ffi::lua_getinfo(self.state, c">Su".as_ptr(), &mut info);
            let lines = info.linedefined.max(1) as usize..=info.lastlinedefined.max(1) as usize;
            let chunk = std::slice::from_raw_parts(info.source.cast(), info.srclen).to_vec();
            FunctionInfo { chunk, lines, takes_arguments: info.nparams > 0 || info.isvararg != 0 }
        }
    }
}
