//! Writes to standard output and standard error. A closed pipe is not an error.

use crate::script::Message;
use crate::text::{Problem, printable_lines};
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, is_separator};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

static WRITE_FAILED: AtomicBool = AtomicBool::new(false);
static CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints `text` and a line end to standard output, with any escape code made harmless.
pub fn out(text: impl Display) {
    out_raw(printable_line(text).as_bytes());
}

/// Like [`out`], to standard error.
pub fn err(text: impl Display) {
    err_raw(&printable_line(text));
}

/// Prints `value` as one line of JSON.
pub fn json(value: &impl Serialize) {
    match serde_json::to_string(value) {
        Ok(text) => out_raw((escape_controls(&text) + "\n").as_bytes()),
        Err(error) => report_write_error(&error),
    }
}

/// Prints bytes unchanged. They must not come from a level, a mod or a replay.
pub fn out_raw(bytes: &[u8]) {
    let mut stdout = io::stdout().lock();
    check_write(stdout.write_all(bytes).and_then(|()| stdout.flush()));
}

/// Shows an error or a warning on standard error.
pub fn report(problem: &Problem) {
    err_raw(&(problem.report(wants_color(&io::stderr())) + "\n"));
}

/// Shows what a mod printed, or a problem with it, on standard error.
pub fn show_message(message: Message) {
    match message {
        Message::Print(text) => err(text),
        Message::Problem(problem) => report(&problem),
    }
}

/// Shows help, the version or a usage error, and returns the matching exit status.
pub fn usage(message: &clap::Error) -> ExitCode {
    if !message.use_stderr() {
        check_write(message.print());
        return ExitCode::SUCCESS;
    }
    // The message quotes the arguments, which may include a stranger's file name, so it is escaped.
    err(message.render().to_string().trim_end());
    ExitCode::from(2)
}

/// Quotes a name or a path so that it can be pasted into a shell command.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    let is_plain = |c: char| c.is_alphanumeric() || "_-.".contains(c) || is_separator(c);
    if text.chars().all(is_plain) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

fn wants_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::term_supports_color()
        // The old console of Windows shows escape codes as they are, unless it is told not to.
        && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

/// Whether some output could not be written, as on a full disk.
pub fn has_write_failed() -> bool {
    WRITE_FAILED.load(Ordering::Relaxed)
}

/// Whether the reader of standard output has closed the pipe, as `head` does.
pub fn is_closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

fn check_write(written: io::Result<()>) {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            CLOSED.store(true, Ordering::Relaxed)
        }
        Err(error) => report_write_error(&error),
        Ok(()) => {}
    }
}

fn report_write_error(error: &dyn Display) {
    if !WRITE_FAILED.swap(true, Ordering::Relaxed) {
        report(&Problem::error(format!("cannot write to standard output: {error}")));
    }
}

fn printable_line(text: impl Display) -> String {
    printable_lines(&format!("{text}\n"))
}

fn err_raw(text: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Escapes the control characters that JSON allows in a string, and that a terminal would act on.
fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for (given, shown) in json.chars().zip(printable_lines(json).chars()) {
        if given == shown {
            escaped.push(given);
        } else {
            escaped += &format!("\\u{:04x}", u32::from(given));
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_keeps_its_meaning_without_raw_control_characters() {
        let text = "é\x1b\x7f\u{9b}\u{202e}";
        let escaped = escape_controls(&serde_json::to_string(text).unwrap());
        assert_eq!(escaped, r#""é\u001b\u007f\u009b\u202e""#);
        assert_eq!(serde_json::from_str::<String>(&escaped).unwrap(), text);
    }
}
