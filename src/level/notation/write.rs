//! Writes RON that parses back exactly and is safe to show in a terminal. ron's own writer is not
//! used, because it escapes every apostrophe and the vowel signs of many scripts.

use crate::level::settings::{Settings, Value};
use crate::text::{printable, printable_lines};

/// Quotes text on a single line, escaping any line breaks.
pub fn quoted(text: &str) -> String {
    escaped(text, &printable(text))
}

/// Quotes text as a raw string, which keeps source code readable. Text with control characters gets
/// an ordinary, escaped string.
pub fn quoted_lines(text: &str) -> String {
    let shown = printable_lines(text);
    if shown != text {
        return escaped(text, &shown);
    }
    let after_quotes = text.split('"').skip(1);
    let longest = after_quotes.map(|part| part.len() - part.trim_start_matches('#').len()).max();
    let hashes = "#".repeat(longest.unwrap_or(0) + 1);
    format!("r{hashes}\"{text}\"{hashes}")
}

/// Quotes `text`, escaping each character that differs from its counterpart in the printable
/// version `shown`.
fn escaped(text: &str, shown: &str) -> String {
    let mut out = String::from('"');
    for (c, shown) in text.chars().zip(shown.chars()) {
        if c != shown || matches!(c, '"' | '\\') {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out + "\""
}

/// Formats a struct with one field on each line. Each field is given as its name, whether to write
/// it, and its value.
pub fn struct_block<const N: usize>(name: &str, fields: [(&str, bool, String); N]) -> String {
    let mut text = format!("{name}(\n");
    for (field, _, value) in fields.iter().filter(|(_, wanted, _)| *wanted) {
        text.extend(["    ", field, ": ", value, ",\n"]);
    }
    text + ")\n"
}

/// Formats the value of a setting as RON.
pub fn setting_text(value: &Value) -> String {
    match value {
        Value::Text(text) => quoted(text),
        // The debug format keeps the decimal point of `2.0`, which Lua distinguishes from `2`.
        Value::Number(number) => format!("{number:?}"),
        Value::Bool(_) | Value::Integer(_) => value.to_string(),
    }
}

/// Formats settings as a RON map with one entry on each line, indented to be a field of a top-level
/// struct.
pub fn settings_block(settings: &Settings) -> String {
    let lines = settings
        .iter()
        .map(|(key, value)| format!("        {}: {},\n", quoted(key), setting_text(value)));
    if settings.is_empty() {
        "{}".into()
    } else {
        format!("{{\n{}    }}", String::from_iter(lines))
    }
}
