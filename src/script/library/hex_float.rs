//! `%a`, as glibc writes it, on every platform.

use std::ffi::{CStr, c_char, c_int};

const DIGITS: usize = 13;

/// What `lua_config.h` has Lua call, with a format that Lua has checked.
///
/// # Safety
/// As for `snprintf`.
#[unsafe(no_mangle)]
unsafe extern "C" fn moonsnake_write_hex(
    buffer: *mut u8,
    size: usize,
    format: *const c_char,
    number: f64,
) -> c_int {
    let text = write(&unsafe { CStr::from_ptr(format) }.to_string_lossy(), number);
    let length = text.len().min(size - 1);
    unsafe {
        buffer.copy_from(text.as_ptr(), length);
        buffer.add(length).write(0);
    }
    length as c_int
}

fn write(format: &str, number: f64) -> String {
    let spec = format.trim_matches(['%', 'a', 'A']);
    let sizes = spec.trim_start_matches(['-', '+', ' ', '#', '0']);
    let has = |flag| spec[..spec.len() - sizes.len()].contains(flag);
    let (width, precision) = sizes.split_once('.').map_or((sizes, None), |(w, p)| (w, Some(p)));
    let [width, precision] =
        [Some(width), precision].map(|it| it.map(|it| it.parse().unwrap_or(0)));

    let sign = [(number.is_sign_negative(), "-"), (has('+'), "+"), (has(' '), " ")];
    let sign = sign.into_iter().find_map(|(is_so, sign)| is_so.then_some(sign)).unwrap_or("");
    let (start, rest) = match number.is_finite() {
        true => (format!("{sign}0x"), magnitude(number, precision, has('#'))),
        false => (sign.into(), if number.is_nan() { "nan" } else { "inf" }.into()),
    };
    let gap = width.unwrap_or(0usize).saturating_sub(start.len() + rest.len());
    let text = match (has('-'), has('0') && number.is_finite()) {
        (true, _) => [start, rest, " ".repeat(gap)],
        (_, true) => [start, "0".repeat(gap), rest],
        _ => [" ".repeat(gap), start, rest],
    };
    if format.ends_with('A') { text.concat().to_uppercase() } else { text.concat() }
}

/// As in `1.8p+3`.
fn magnitude(number: f64, precision: Option<usize>, keeps_point: bool) -> String {
    let (stored, fraction) = (number.to_bits() >> 52 & 0x7ff, number.to_bits() & ((1 << 52) - 1));
    let exponent = if number == 0.0 { 0 } else { stored.max(1) as i64 - 1023 };
    let mut digits = u64::from(stored > 0) << 52 | fraction;
    let needed = DIGITS - (fraction.trailing_zeros() as usize / 4).min(DIGITS);
    let shown = precision.unwrap_or(needed);
    if shown < DIGITS {
        // To the nearest, and a tie to the even.
        let unit = 1 << (4 * (DIGITS - shown));
        digits += unit / 2 - u64::from(digits & unit == 0);
    }
    let all = format!("{digits:014x}{}", "0".repeat(shown));
    let point = if shown > 0 || keeps_point { "." } else { "" };
    format!("{}{point}{}p{exponent:+}", &all[..1], &all[1..=shown])
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;
    use crate::engine::Stream;

    #[test]
    fn it_is_what_glibc_writes() {
        let mut stream = Stream::for_mod(0, "bits");
        let corners = [0.0, -0.0, 1.0, 1.5, 2.5, 1.03125, 1.09375, 5e-324, 2e-308, f64::MAX];
        let random =
            (0..2000).map(|at| f64::from_bits(stream.word() >> (at % 20) & !0 << (at % 53)));
        for number in corners.into_iter().chain([f64::INFINITY, f64::NAN]).chain(random) {
            for format in [c"%a", c"%.a", c"%.1a", c"%+#.0A", c"% 030.12a", c"%-30.20a", c"%09a"] {
                let mut buffer = [0u8; 100];
                // SAFETY: the format takes one double, and the buffer has that size.
                let length = unsafe {
                    libc::snprintf(buffer.as_mut_ptr().cast(), 100, format.as_ptr(), number)
                };
                let expected = String::from_utf8_lossy(&buffer[..length as usize]);
                assert_eq!(write(format.to_str().unwrap(), number), expected, "{format:?}");
            }
        }
    }
}
