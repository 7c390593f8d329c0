//! Parses decimal and hexadecimal numerals to the nearest float. A tie is rounded to the even one.

pub fn float(text: &str) -> Option<f64> {
    let (sign, text) = signed(text.trim_matches(|it| matches!(it, ' ' | '\t'..='\r')));
    let (text, radix, marks) = match text.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => (rest, 16, ['p', 'P']),
        _ => (text, 10, ['e', 'E']),
    };
    let (mantissa, exponent) = text.split_once(marks).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    let (exponent_sign, exponent) = signed(exponent);
    let is_number =
        |text: &str, radix| !text.is_empty() && text.chars().all(|it| it.is_digit(radix));
    if !is_number(&digits, radix) || !is_number(exponent, 10) {
        return None;
    }
    let exponent = i64::from(exponent_sign) * i64::from(exponent.parse().unwrap_or(u32::MAX));
    // Move the point to just before the first significant digit.
    let digits = digits.trim_start_matches('0');
    let moved = digits.len() as i64 - fraction.len() as i64;
    let size = match radix {
        10 => format!("0.{digits}e{}", exponent + moved).parse().ok()?,
        _ => hexadecimal(digits, exponent + 4 * moved),
    };
    Some(f64::from(sign) * size)
}

fn signed(text: &str) -> (i8, &str) {
    (if text.starts_with('-') { -1 } else { 1 }, text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// Returns the hexadecimal fraction `0.digits`, times two to the power of `exponent`.
fn hexadecimal(digits: &str, exponent: i64) -> f64 {
    let (head, tail) = digits.split_at(digits.len().min(15));
    // The last bit stands for all of the tail, which can only break a tie.
    let has_tail = tail.bytes().any(|digit| digit != b'0');
    let bits = u64::from_str_radix(head, 16).unwrap_or(0) << 1 | u64::from(has_tail);
    let exponent = (exponent - 4 * head.len() as i64 - 1).clamp(-2000, 2000) as i32;
    // A float has 53 bits, and none below 2^-1074.
    let dropped = (11 - bits.leading_zeros() as i32).max(-1074 - exponent).clamp(1, 63);
    let kept = (bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
    libm::scalbn(kept as f64, exponent + dropped)
}

#[cfg(all(test, target_os = "linux", target_env = "gnu"))]
mod tests {
    use super::*;
    use crate::engine::RandomStream;
    use std::ffi::{CStr, CString};

    fn by_glibc(text: &str) -> Option<f64> {
        let start = CString::new(text).unwrap();
        let mut end = std::ptr::null_mut();
        // SAFETY: it is given a C string, and leaves `end` inside that.
        let (number, rest) =
            unsafe { (libc::strtod(start.as_ptr(), &mut end), CStr::from_ptr(end)) };
        (rest.count_bytes() < text.len() && rest.to_bytes().trim_ascii().is_empty())
            .then_some(number)
    }

    #[test]
    fn it_is_what_glibc_reads() {
        let pieces = "0 00 1 5 9 8000000 0000000000000 ffffffffffffff 9007199254740993 . . e e- E+ p p- P+ \
                      - + x 308 324 1022 1074 99999999999999999999 \t ,";
        let pieces = pieces.split(' ').collect::<Vec<_>>();
        let mut stream = RandomStream::for_mod(0, "numerals");
        let mut piece = || pieces[stream.below(pieces.len() as u64) as usize];
        let random = (0..60_000).map(|at| {
            let start = ["", "0x", " -0X1."][at % 3].to_owned();
            (0..at % 7).fold(start, |text, _| text + piece())
        });
        let long = format!("0.{}1e700001", "0".repeat(700_000));
        let corners = [
            "0x20000000000001.1",
            "0x1p-1075",
            "0x1.1p-1075",
            "0x3p-1075",
            "2.4703282292062328e-324",
            &long,
        ];
        for text in corners.map(String::from).into_iter().chain(random) {
            assert_eq!(
                float(&text).map(f64::to_bits),
                by_glibc(&text).map(f64::to_bits),
                "{text:?}"
            );
        }
    }
}
