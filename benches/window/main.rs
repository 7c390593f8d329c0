//! The targets that need a real window, under Xvfb and xdotool.

#[cfg(target_os = "linux")]
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/window/harness.rs"]
mod harness;
#[cfg(target_os = "linux")]
mod measure;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../support/mod.rs"]
mod support;

fn main() {
    #[cfg(target_os = "linux")]
    if ["Xvfb", "xdotool"]
        .iter()
        .all(|tool| std::process::Command::new(tool).arg("-help").output().is_ok())
    {
        return measure::all();
    }
    println!("skipped: the window benchmark needs Linux, Xvfb and xdotool");
}
