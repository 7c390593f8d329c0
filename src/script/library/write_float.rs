//! `%a`, `%e`, `%f` and `%g`, as glibc writes them, on every platform. A NaN has no sign.

use std::ffi::{CStr, c_char, c_int};

const HEX_DIGITS: usize = 13;

/// What `lua_platform.h` has Lua call, with a format that Lua has checked.
///
/// # Safety
/// As for `snprintf`.
#[unsafe(no_mangle)]
unsafe extern "C" fn moonsnake_write_float(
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
    let (spec, letter) = (&format[1..format.len() - 1], format.as_bytes()[format.len() - 1]);
    let sizes = spec.trim_start_matches(['-', '+', ' ', '#', '0']);
    let has = |flag| spec[..spec.len() - sizes.len()].contains(flag);
    let (width, precision) = sizes.split_once('.').map_or((sizes, None), |(w, p)| (w, Some(p)));
    let [width, precision] =
        [Some(width), precision].map(|it| it.map(|it| it.parse().unwrap_or(0)));

    let is_negative = number.is_sign_negative() && !number.is_nan();
    let sign = [(is_negative, "-"), (has('+'), "+"), (has(' '), " ")];
    let sign = sign.into_iter().find_map(|(is_so, sign)| is_so.then_some(sign)).unwrap_or("");
    let (number, places, keeps_point) = (number.abs(), precision.unwrap_or(6), has('#'));
    let (base, (mut rest, exponent)) = match letter.to_ascii_lowercase() {
        _ if number.is_nan() => ("", ("nan".into(), String::new())),
        _ if number.is_infinite() => ("", ("inf".into(), String::new())),
        b'a' => ("0x", hexadecimal(number, precision)),
        b'e' => ("", scientific(number, places)),
        b'f' => ("", (format!("{number:.places$}"), String::new())),
        _ => ("", general(number, places.max(1), keeps_point)),
    };
    if keeps_point && number.is_finite() && !rest.contains('.') {
        rest.push('.');
    }
    let (start, rest) = ([sign, base].concat(), rest + &exponent);
    let gap = width.unwrap_or(0usize).saturating_sub(start.len() + rest.len());
    let text = match (has('-'), has('0') && number.is_finite()) {
        (true, _) => [start, rest, " ".repeat(gap)],
        (_, true) => [start, "0".repeat(gap), rest],
        _ => [" ".repeat(gap), start, rest],
    };
    if letter.is_ascii_uppercase() { text.concat().to_uppercase() } else { text.concat() }
}

/// As in `1.5` and `e+03`.
fn scientific(number: f64, places: usize) -> (String, String) {
    let (digits, exponent) = decimal(number, places);
    (digits, format!("e{exponent:+03}"))
}

/// With this many significant digits, and an exponent only where the number is far from 1.
fn general(number: f64, count: usize, keeps_zeros: bool) -> (String, String) {
    let (mut digits, exponent) = decimal(number, count - 1);
    let is_plain = (-4..count as i32).contains(&exponent);
    if is_plain {
        digits.retain(|it| it != '.');
        match usize::try_from(exponent) {
            Ok(exponent) => digits.insert(exponent + 1, '.'),
            Err(_) => digits.insert_str(0, &"0.000"[..(1 - exponent) as usize]),
        }
    } else if keeps_zeros && exponent == count as i32 && decimal(number, 20).1 < exponent {
        // glibc forgets the zeros when it is only the rounding that calls for an exponent.
        digits.truncate(1);
    }
    if !keeps_zeros && digits.contains('.') {
        digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
    }
    (digits, if is_plain { String::new() } else { format!("e{exponent:+03}") })
}

/// Exact, with a tie going to the even digit.
fn decimal(number: f64, places: usize) -> (String, i32) {
    let text = format!("{number:.places$e}");
    let (digits, exponent) = text.split_once('e').expect("an exponent");
    (digits.into(), exponent.parse().expect("an exponent"))
}

/// As in `1.8` and `p+3`.
fn hexadecimal(number: f64, precision: Option<usize>) -> (String, String) {
    let (stored, fraction) = (number.to_bits() >> 52 & 0x7ff, number.to_bits() & ((1 << 52) - 1));
    let exponent = if number == 0.0 { 0 } else { stored.max(1) as i64 - 1023 };
    let mut digits = u64::from(stored > 0) << 52 | fraction;
    let needed = HEX_DIGITS - (fraction.trailing_zeros() as usize / 4).min(HEX_DIGITS);
    let shown = precision.unwrap_or(needed);
    if shown < HEX_DIGITS {
        // To the nearest, and a tie to the even.
        let unit = 1 << (4 * (HEX_DIGITS - shown));
        digits += unit / 2 - u64::from(digits & unit == 0);
    }
    let all = format!("{digits:014x}{}", "0".repeat(shown));
    let point = if shown > 0 { "." } else { "" };
    ([&all[..1], point, &all[1..=shown]].concat(), format!("p{exponent:+}"))
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use std::ffi::CString;

    #[test]
    fn it_is_what_glibc_writes() {
        let mut stream = Stream::for_mod(0, "bits");
        let corners = [0.0, -0.0, 1.03125, 1.09375, 5e-324, 2e-308, 999999.5, 9.5e-5, f64::MAX];
        let ties = (0..300).flat_map(|at| [f64::from(at) / 8.0, f64::from(at) * -5e9]);
        let random =
            (0..500).map(|at| f64::from_bits(stream.word() >> (at % 20) & !0 << (at % 53)));
        let unusual = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        for number in corners.into_iter().chain(unusual).chain(ties).chain(random) {
            let specs = ["", ".", ".1", ".2", ".14", "#", "+#.0", "#.2", " 030.12", "-30.20", "09"];
            for format in specs
                .iter()
                .flat_map(|spec| "aAeEfgG".chars().map(move |it| format!("%{spec}{it}")))
            {
                let (mut buffer, text) = ([0u8; 400], CString::new(&*format).unwrap());
                // SAFETY: the format takes one double, and the buffer has that size.
                let length = unsafe {
                    libc::snprintf(buffer.as_mut_ptr().cast(), 400, text.as_ptr(), number)
                };
                let expected = String::from_utf8_lossy(&buffer[..length as usize]);
                assert_eq!(write(&format, number), expected, "{format} of {number:?}");
            }
        }
    }
}
