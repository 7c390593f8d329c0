//! Plugs simulated devices into a real folder. Each is a named pipe that carries the kernel's
//! events. `tests/window/gamepads.rs` also covers the questions that a device answers about itself.

use super::*;
use evdev::EventType;
use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;
use tempfile::TempDir;

fn wired_layout(kind: PadKind) -> Layout {
    let sticks =
        [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_RX, Axis::ABS_RY].map(|it| (it, -32768..=32767));
    let triggers = [Axis::ABS_Z, Axis::ABS_RZ].map(|it| (it, 0..=255));
    let hat = [Axis::ABS_HAT0X, Axis::ABS_HAT0Y].map(|it| (it, -1..=1));
    Layout { kind, is_joystick: false, axes: [&sticks[..], &triggers, &hat].concat() }
}

/// Opens a pipe as a pad, once its permissions let the group read it.
fn open_pipe(path: &Path) -> Option<Device> {
    if path.metadata().ok()?.mode() & 0o040 == 0 {
        return None;
    }
    let mut pipe = File::open(path).ok()?;
    let read = move || {
        let mut bytes = [0; 8];
        pipe.read_exact(&mut bytes)?;
        let [a, b, c, d, value @ ..] = bytes;
        let [kind, code] = [[a, b], [c, d]].map(u16::from_ne_bytes);
        Ok(vec![InputEvent::new(kind, code, i32::from_ne_bytes(value))])
    };
    Some(Device { identity: 1, layout: wired_layout(PadKind::Xbox), read: Box::new(read) })
}

/// Makes a device file as the system does: first the file, and then its permissions.
fn plug_in(folder: &TempDir, name: &str) -> File {
    let path = folder.path().join(name);
    let status = std::process::Command::new("mkfifo").args(["-m", "600"]).arg(&path).status();
    assert!(status.unwrap().success());
    let pipe = File::options().read(true).write(true).open(&path).unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o660)).unwrap();
    pipe
}

fn send(pipe: &mut File, events: &[(EventType, u16, i32)]) {
    for (kind, code, value) in events.iter().chain(&[(EventType::SYNCHRONIZATION, 0, 0)]) {
        let bytes = [&kind.0.to_ne_bytes()[..], &code.to_ne_bytes(), &value.to_ne_bytes()];
        pipe.write_all(&bytes.concat()).unwrap();
    }
}

fn next(reader: &PadReader) -> PadReport {
    reader.0.recv_timeout(Duration::from_secs(60)).unwrap()
}

#[test]
fn a_pad_is_reported_when_it_is_plugged_in_pushed_and_unplugged() {
    let folder = TempDir::new().unwrap();
    let reader = PadReader::watch(folder.path(), open_pipe);
    let mut pipe = plug_in(&folder, "event3");
    let at_rest = PadState { kind: PadKind::Xbox, ..PadState::default() };
    assert_eq!(next(&reader).state, Some(at_rest));
    let stick = [(Axis::ABS_X, 32767), (Axis::ABS_Y, -16384)];
    send(&mut pipe, &stick.map(|(axis, value)| (EventType::ABSOLUTE, axis.0, value)));
    assert_eq!(next(&reader).state, Some(PadState { left_stick: [100, -50], ..at_rest }));
    send(&mut pipe, &[(EventType::KEY, KeyCode::BTN_SOUTH.0, 1)]);
    assert!(next(&reader).state.unwrap().is_down(PadButton::South));
    drop(pipe);
    assert_eq!(next(&reader).state, None);
}

#[test]
fn two_pads_that_look_alike_are_told_apart() {
    let folder = TempDir::new().unwrap();
    let _first = plug_in(&folder, "event0");
    let reader = PadReader::watch(folder.path(), open_pipe);
    let _second = plug_in(&folder, "event1");
    assert_ne!(next(&reader).id, next(&reader).id);
}

#[test]
fn a_missing_folder_ends_the_search_with_no_report() {
    let reader = PadReader::watch(&TempDir::new().unwrap().path().join("none"), open_device);
    assert!(reader.0.recv().is_err());
}

#[test]
fn a_file_that_is_no_device_is_passed_over() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("event0");
    fs::write(&path, "text").unwrap();
    assert!(open_device(&path).is_none());
}

#[test]
fn the_left_face_button_is_west_with_either_kind_of_driver() {
    assert_eq!(wired_layout(PadKind::Xbox).button(KeyCode::BTN_NORTH), Some(PadButton::West));
    assert_eq!(wired_layout(PadKind::PlayStation).button(KeyCode::BTN_WEST), Some(PadButton::West));
}

#[test]
fn the_z_axis_is_a_trigger_on_a_wired_pad_and_a_stick_on_a_bluetooth_one() {
    let pushed = |layout: Layout| {
        let mut state = PadState::default();
        layout.push(Axis::ABS_Z, 255, &mut state);
        (state.is_down(PadButton::LeftTrigger), state.right_stick)
    };
    let axes = [Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE, Axis::ABS_GAS].map(|it| (it, 0..=255));
    let bluetooth = Layout { axes: axes.into(), ..wired_layout(PadKind::Xbox) };
    assert_eq!(pushed(wired_layout(PadKind::Xbox)), (true, [0, 0]));
    assert_eq!(pushed(bluetooth), (false, [100, 0]));
}

#[test]
fn a_hat_is_the_dpad() {
    let mut state = PadState::default();
    let ups = [-1, 0].map(|value| {
        wired_layout(PadKind::Xbox).push(Axis::ABS_HAT0Y, value, &mut state);
        state.is_down(PadButton::Dpad(Dir::Up))
    });
    assert_eq!(ups, [true, false]);
}
