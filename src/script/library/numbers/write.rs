//! Formats a number by a `printf` conversion such as `%+8.3f`.

const HEX_DIGITS: usize = 13;

pub struct Format<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

impl<'a> Format<'a> {
    pub fn new(text: &'a str) -> Self {
        let spec = text[1..text.len() - 1].trim_end_matches('l');
        let sizes = spec.trim_start_matches(['-', '+', ' ', '#', '0']);
        let (width, precision) = sizes.split_once('.').map_or((sizes, None), |(w, p)| (w, Some(p)));
        Self {
            flags: &spec[..spec.len() - sizes.len()],
            width: width.parse().unwrap_or(0),
            precision: precision.map(|it| it.parse().unwrap_or(0)),
            letter: text.as_bytes()[text.len() - 1],
        }
    }

    pub fn integer(&self, number: i64) -> String {
        let (start, digits) = match self.letter {
            b'd' | b'i' => (self.sign(number < 0), number.unsigned_abs().to_string()),
            b'u' => ("", number.cast_unsigned().to_string()),
            b'o' => ("", format!("{number:o}")),
            _ => (if self.has('#') && number != 0 { "0x" } else { "" }, format!("{number:x}")),
        };
        let digits = digits.trim_start_matches('0');
        let needs_zero = self.letter == b'o' && self.has('#');
        let zeros = self.precision.unwrap_or(1).saturating_sub(digits.len()).max(needs_zero.into());
        self.pad(start, &("0".repeat(zeros) + digits), self.precision.is_none())
    }

    /// Formats a float. A NaN never has a minus sign, since processors disagree on its sign.
    pub fn float(&self, number: f64) -> String {
        let sign = self.sign(number.is_sign_negative() && !number.is_nan());
        if !number.is_finite() {
            return self.pad(sign, if number.is_nan() { "nan" } else { "inf" }, false);
        }
        let number = number.abs();
        let places = self.precision.unwrap_or(6);
        let (base, (mut digits, exponent)) = match self.letter.to_ascii_lowercase() {
            b'a' => ("0x", hexadecimal(number, self.precision)),
            b'e' => ("", scientific(number, places)),
            b'f' => ("", (format!("{number:.places$}"), String::new())),
            _ => ("", general(number, places.max(1), self.has('#'))),
        };
        if self.has('#') && !digits.contains('.') {
            digits.push('.');
        }
        self.pad(&[sign, base].concat(), &(digits + &exponent), true)
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        let signs = [(is_negative, "-"), (self.has('+'), "+"), (self.has(' '), " ")];
        signs.into_iter().find_map(|(is_so, sign)| is_so.then_some(sign)).unwrap_or("")
    }

    /// Pads to the width. Any zeros go between `start`, which is the sign and the base, and `rest`.
    fn pad(&self, start: &str, rest: &str, takes_zeros: bool) -> String {
        let gap = self.width.saturating_sub(start.len() + rest.len());
        let text = match (self.has('-'), self.has('0') && takes_zeros) {
            (true, _) => [start, rest, &" ".repeat(gap)].concat(),
            (_, true) => [start, &"0".repeat(gap), rest].concat(),
            _ => [&" ".repeat(gap), start, rest].concat(),
        };
        if self.letter.is_ascii_uppercase() { text.to_ascii_uppercase() } else { text }
    }
}

// The next four take a finite float that is not negative, and return its digits and its exponent.

/// For `%e`, such as `1.5` and `e+03`.
fn scientific(number: f64, places: usize) -> (String, String) {
    let (digits, exponent) = decimal(number, places);
    (digits, format!("e{exponent:+03}"))
}

/// For `%g`: `count` significant digits, with an exponent only if the number is far from 1.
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
        // glibc drops the zeros if it is only the rounding that makes an exponent necessary.
        digits.truncate(1);
    }
    if !keeps_zeros && digits.contains('.') {
        digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
    }
    (digits, if is_plain { String::new() } else { format!("e{exponent:+03}") })
}

/// Rounds exactly to so many decimal places, with a tie going to the even digit.
fn decimal(number: f64, places: usize) -> (String, i32) {
    let text = format!("{number:.places$e}");
    let (digits, exponent) = text.split_once('e').expect("an exponent");
    (digits.into(), exponent.parse().expect("an exponent"))
}

/// For `%a`, such as `1.8` and `p+3`.
fn hexadecimal(number: f64, precision: Option<usize>) -> (String, String) {
    let stored = number.to_bits() >> 52 & 0x7ff;
    let fraction = number.to_bits() & ((1 << 52) - 1);
    let exponent = if number == 0.0 { 0 } else { stored.max(1) as i64 - 1023 };
    let mut digits = u64::from(stored > 0) << 52 | fraction;
    let needed = HEX_DIGITS - (fraction.trailing_zeros() as usize / 4).min(HEX_DIGITS);
    let shown = precision.unwrap_or(needed);
    if shown < HEX_DIGITS {
        // Round to the nearest, with a tie going to the even digit.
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
    use crate::engine::RandomStream;
    use std::ffi::CString;

    /// Asserts that a value is formatted as glibc does it, for every spec with every ending.
    macro_rules! compare {
        ($write:ident($value:expr), $specs:expr, $endings:expr) => {
            for format in $specs.iter().flat_map(|spec| $endings.map(|it| format!("%{spec}{it}"))) {
                let mut buffer = [0u8; 400];
                let text = CString::new(&*format).unwrap();
                // SAFETY: the format takes one such value, and the buffer has that size.
                let length = unsafe {
                    libc::snprintf(buffer.as_mut_ptr().cast(), 400, text.as_ptr(), $value)
                };
                let expected = String::from_utf8_lossy(&buffer[..length as usize]);
                assert_eq!(Format::new(&format).$write($value), expected, "{format} {:?}", $value);
            }
        };
    }

    #[test]
    fn integers_are_what_glibc_writes() {
        for number in [0, 1, -1, 8, 255, -1234567, i64::MAX, i64::MIN] {
            let specs = ["", ".", ".3", "5", "-5", "05", "-05", "08.3", "30.25"];
            compare!(integer(number), specs, ["lld", "lli", "llu", "llo", "llx", "llX"]);
            compare!(integer(number), ["+", "+.", " ", " +06", "- 6"], ["lld"]);
            compare!(integer(number), ["#", "#.", "#.5", "#08", "-#8"], ["llo", "llx", "llX"]);
        }
    }

    #[test]
    fn floats_are_what_glibc_writes() {
        let mut stream = RandomStream::for_mod(0, "bits");
        let corners = [0.0, -0.0, 1.03125, 1.09375, 5e-324, 2e-308, 999999.5, 9.5e-5, f64::MAX];
        let ties = (0..300).flat_map(|at| [f64::from(at) / 8.0, f64::from(at) * -5e9]);
        let random =
            (0..500).map(|at| f64::from_bits(stream.word() >> (at % 20) & !0 << (at % 53)));
        let unusual = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        for number in corners.into_iter().chain(unusual).chain(ties).chain(random) {
            let specs = ["", ".", ".1", ".2", ".14", "#", "+#.0", "#.2", " 030.12", "-30.20", "09"];
            compare!(float(number), specs, ['a', 'A', 'e', 'E', 'f', 'g', 'G']);
        }
    }
}
