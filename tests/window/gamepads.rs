//! Gamepads in the real program. `fake_pads.c` makes named pipes pass for the kernel's devices.

use crate::harness::{App, Desktop, wait_until};
use evdev::{AbsoluteAxisCode, EventType, KeyCode};
use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

const LEVEL: &str =
    r#"Level(map: [".>......", "........"], wrap: true, food: 0, interval_ms: 300)"#;

fn launch<'a>(desktop: &'a Desktop, args: &[&str]) -> App<'a> {
    let library = desktop.path("../fake_pads.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/fake_pads.c");
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", source, "-ldl", "-o"]).arg(&library);
    assert!(compile.status().unwrap().success());
    fs::create_dir(desktop.path("../input")).unwrap();
    let mut command = desktop.command(args);
    command.env("LD_PRELOAD", library).env("FAKE_PADS", desktop.path("../input"));
    desktop.launch_command(command)
}

/// A simulated pad, which is unplugged when it is dropped.
struct Pad(File);

impl Pad {
    fn plug_in(desktop: &Desktop, name: &str) -> Self {
        let path = desktop.path("../input").join(name);
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        Self(File::options().read(true).write(true).open(path).unwrap())
    }

    /// Sends `value` and then 0, each in a report of its own.
    fn flick(&mut self, kind: EventType, code: u16, value: i32) {
        for (kind, code, value) in [(kind.0, code, value), (0, 0, 0), (kind.0, code, 0), (0, 0, 0)]
        {
            let time = [0; size_of::<libc::input_event>() - 8];
            let event = [&time[..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()];
            self.0.write_all(&event.concat()).unwrap();
        }
    }

    fn press(&mut self, button: KeyCode) {
        self.flick(EventType::KEY, button.0, 1);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn pads_that_are_plugged_in_work_the_menus_and_join_a_match() {
    let desktop = Desktop::new();
    let app = launch(&desktop, &[]);
    let mut first = Pad::plug_in(&desktop, "event5");
    for _ in 0..3 {
        first.flick(EventType::ABSOLUTE, AbsoluteAxisCode::ABS_HAT0Y.0, 1);
    }
    first.press(KeyCode::BTN_SOUTH);
    app.wait_for_title("Match");
    let mut second = Pad::plug_in(&desktop, "event6");
    second.press(KeyCode::BTN_SOUTH);
    second.press(KeyCode::BTN_START);
    app.wait_for_title("(ready)");
    let settings: serde_json::Value = serde_json::from_str(&desktop.read("settings.json")).unwrap();
    assert_eq!(settings["last_seats"].to_string(), "[null,null]");
    assert_eq!(app.output(), "");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_stick_starts_a_game_and_unplugging_it_pauses() {
    let desktop = Desktop::new();
    desktop.write("levels/loop.ron", LEVEL);
    let app = launch(&desktop, &["play", "loop"]);
    app.wait_for_title("(ready)");
    let mut pad = Pad::plug_in(&desktop, "event5");
    pad.flick(EventType::ABSOLUTE, AbsoluteAxisCode::ABS_X.0, 30000);
    wait_until("the game to start", || !app.title().contains("(ready)"));
    drop(pad);
    app.wait_for_title("(paused)");
}
