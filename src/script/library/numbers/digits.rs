//! The digits and the exponent of a float that is finite and not negative.

const HEX_DIGITS: usize = 13;

/// As in `1.5` and `e+03`.
pub fn scientific(number: f64, places: usize) -> (String, String) {
    let (digits, exponent) = decimal(number, places);
    (digits, format!("e{exponent:+03}"))
}

/// With this many significant digits, and an exponent only where the number is far from 1.
pub fn general(number: f64, count: usize, keeps_zeros: bool) -> (String, String) {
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
pub fn hexadecimal(number: f64, precision: Option<usize>) -> (String, String) {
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
