//! Converts numbers to text and back exactly as glibc does, on every platform. `lua_platform.h`
//! makes Lua call these in place of the C library's functions.

mod read;
mod write;

use std::ffi::{CStr, c_char, c_int};
use write::Format;

/// Replaces `strtod`. It reads either the whole text or none of it, since Lua accepts nothing else.
///
/// # Safety
/// As for `strtod`.
#[unsafe(no_mangle)]
unsafe extern "C" fn moonsnake_read_float(start: *const c_char, end: *mut *const c_char) -> f64 {
    let text = unsafe { CStr::from_ptr(start) };
    let number = text.to_str().ok().and_then(read::float);
    unsafe { end.write(start.add(number.map_or(0, |_| text.count_bytes()))) };
    number.unwrap_or_default()
}

/// # Safety
/// As for [`put`].
#[unsafe(no_mangle)]
unsafe extern "C" fn moonsnake_write_float(
    buffer: *mut u8,
    size: usize,
    format: *const c_char,
    number: f64,
) -> c_int {
    unsafe { put(buffer, size, format, &|format| format.float(number)) }
}

/// # Safety
/// As for [`put`].
#[unsafe(no_mangle)]
unsafe extern "C" fn moonsnake_write_integer(
    buffer: *mut u8,
    size: usize,
    format: *const c_char,
    number: i64,
) -> c_int {
    unsafe { put(buffer, size, format, &|format| format.integer(number)) }
}

/// # Safety
/// As for `snprintf`. The format is one conversion, which Lua has checked.
unsafe fn put(
    buffer: *mut u8,
    size: usize,
    format: *const c_char,
    write: &dyn Fn(Format) -> String,
) -> c_int {
    let text = write(Format::new(&unsafe { CStr::from_ptr(format) }.to_string_lossy()));
    let length = text.len().min(size - 1);
    unsafe {
        buffer.copy_from(text.as_ptr(), length);
        buffer.add(length).write(0);
    }
    length as c_int
}
