//! The memory targets, as resident sizes read from `/proc`.

mod support;

use moonsnake::Replay;
use std::process::Stdio;
use support::{Workspace, report};

/// Returns a field of a process's `/proc` status, in megabytes.
fn megabytes(process: &str, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

fn main() {
    if megabytes("self", "VmRSS:").is_none() {
        return println!("skipped: the memory benchmark needs /proc");
    }
    let workspace = Workspace::new();
    for (side, fields, ticks) in
        [(100, "", 1_000_000), (100, "", 10_000_000), (512, "length: 200000", 3_000_000)]
    {
        let size = workspace.record(side, fields, "", ticks).len() as f64 / 1e6;
        let mut verify =
            workspace.command("verify game.replay").stdout(Stdio::null()).spawn().unwrap();
        // The high-water mark can be read only while the process lives.
        let peak = std::iter::from_fn(|| megabytes(&verify.id().to_string(), "VmHWM:"))
            .fold(0.0, f64::max);
        assert!(verify.wait().unwrap().success());
        report(
            &format!("verify {ticks} ticks, side {side} / its allowance"),
            peak,
            20.0 + 3.0 * size,
            "MB",
            1.0,
        );
    }
    // Keep each one loaded, so that the next cannot reuse its memory.
    let mut loaded = Vec::new();
    for (side, fields, ticks) in
        [(100, "", 1_000_000), (100, "", 10_000_000), (512, "length: 200000", 1_000_000)]
    {
        let replay =
            Replay::parse(workspace.record(side, fields, "--mod speed_up", ticks)).unwrap();
        let before = megabytes("self", "VmRSS:").unwrap();
        let mut playback = replay.play().unwrap();
        assert_eq!(playback.seek(ticks).unwrap(), ticks);
        let grown = megabytes("self", "VmRSS:").unwrap() - before;
        report(
            &format!("timeline of {ticks} ticks, side {side} / its allowance"),
            grown,
            40.0 * f64::from(ticks) / 1e6,
            "MB",
            1.0,
        );
        loaded.push((replay, playback));
    }
}
