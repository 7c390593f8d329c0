//! Reads gamepads on Linux, from the kernel's event devices. One thread waits for devices to appear,
//! and one for each pad waits for its events, so nothing runs while nothing happens.

use crate::engine::Dir;
use crate::ui::input::{PadButton, PadId, PadKind, PadReport, PadState};
use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode, SynchronizationCode};
use inotify::{Inotify, WatchMask};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::ops::RangeInclusive;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

/// When this many reports are waiting, the threads wait too.
const MAX_WAITING_REPORTS: usize = 1024;

/// The buttons of a cheap USB pad, which the kernel takes for a joystick and numbers in order.
const JOYSTICK_BUTTONS: [PadButton; 10] = {
    use PadButton::*;
    [North, East, South, West, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start]
};

pub struct PadReader(Receiver<PadReport>);

impl PadReader {
    pub fn start() -> Self {
        Self::watch(Path::new("/dev/input"), open_device)
    }

    fn watch(folder: &Path, open: impl Fn(&Path) -> Option<Device> + Send + 'static) -> Self {
        let (sender, receiver) = sync_channel(MAX_WAITING_REPORTS);
        let folder = folder.to_owned();
        // If anything fails, there are simply no gamepads.
        _ = thread::Builder::new().spawn(move || find_devices(&folder, open, &sender));
        Self(receiver)
    }

    pub fn poll(&mut self) -> Vec<PadReport> {
        self.0.try_iter().take(MAX_WAITING_REPORTS).collect()
    }
}

/// An open gamepad.
struct Device {
    /// A hash of what stays the same when it is plugged in again.
    identity: u64,
    layout: Layout,
    /// Waits for its next events. It fails once the pad has been unplugged.
    read: Box<dyn FnMut() -> io::Result<Vec<InputEvent>> + Send>,
}

/// Returns `None` for anything that is not a gamepad, or that the user may not read.
fn open_device(path: &Path) -> Option<Device> {
    let mut device = evdev::Device::open(path).ok()?;
    let keys = device.supported_keys()?;
    let is_joystick = !keys.contains(KeyCode::BTN_SOUTH);
    if is_joystick && !keys.contains(KeyCode::BTN_TRIGGER) {
        return None;
    }
    let vendor = device.input_id().vendor();
    let name = device.name().unwrap_or_default();
    let kind = PadKind::from_description(&format!("{vendor:04x} {name}"));
    let axes = device.get_absinfo().ok()?;
    let axes = axes.map(|(axis, info)| (axis, info.minimum()..=info.maximum())).collect();
    let mut hasher = DefaultHasher::new();
    let serial_number = device.unique_name().filter(|it| !it.is_empty());
    (name, serial_number.or(device.physical_path())).hash(&mut hasher);
    Some(Device {
        identity: hasher.finish(),
        layout: Layout { kind, is_joystick, axes },
        read: Box::new(move || Ok(device.fetch_events()?.collect())),
    })
}

/// A pad whose thread has been started.
struct Followed {
    /// The inode of its device file. Its name may go to another device as soon as it is unplugged.
    inode: u64,
    id: PadId,
    thread: JoinHandle<()>,
}

fn find_devices(
    folder: &Path,
    open: impl Fn(&Path) -> Option<Device>,
    reports: &SyncSender<PadReport>,
) -> io::Result<()> {
    // A new device is readable only once its permissions have been set, which is the second event.
    let changes = Inotify::init().and_then(|inotify| {
        inotify.watches().add(folder, WatchMask::CREATE | WatchMask::ATTRIB)?;
        Ok(inotify)
    });
    let mut followed = Vec::<Followed>::new();
    let mut try_to_follow = |path: &Path| {
        followed.retain(|pad| !pad.thread.is_finished());
        let inode = path.metadata().ok()?.ino();
        let is_event_device = path.file_name()?.as_encoded_bytes().starts_with(b"event");
        if !is_event_device || followed.iter().any(|pad| pad.inode == inode) {
            return None;
        }
        let device = open(path)?;
        // The pads on one adapter can look exactly alike.
        let mut id = PadId(device.identity);
        while followed.iter().any(|pad| pad.id == id) {
            id.0 = id.0.wrapping_add(1);
        }
        let reports = reports.clone();
        let thread = thread::Builder::new().spawn(move || follow(id, device, &reports)).ok()?;
        followed.push(Followed { inode, id, thread });
        Some(())
    };
    for entry in folder.read_dir()?.flatten() {
        try_to_follow(&entry.path());
    }
    let mut changes = changes?;
    let mut buffer = [0; 4096];
    loop {
        match changes.read_events_blocking(&mut buffer) {
            Ok(events) => {
                for name in events.filter_map(|event| event.name) {
                    try_to_follow(&folder.join(name));
                }
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

/// Reports each change of a pad, until it is unplugged or the window has closed.
fn follow(id: PadId, mut device: Device, reports: &SyncSender<PadReport>) {
    let send = |state| reports.send(PadReport { id, state }).is_ok();
    // It starts at rest. Until a pad has sent something, its axes can read as fully pushed.
    let mut state = PadState { kind: device.layout.kind, ..PadState::default() };
    let mut sent = state;
    let mut is_wanted = send(Some(state));
    while is_wanted {
        let events = match (device.read)() {
            Ok(events) => events,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(_) => break,
        };
        for event in events {
            match event.destructure() {
                EventSummary::Key(_, key, value) => {
                    device.layout.press(key, value != 0, &mut state)
                }
                EventSummary::AbsoluteAxis(_, axis, value) => {
                    device.layout.push(axis, value, &mut state);
                }
                EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _)
                    if state != sent =>
                {
                    sent = state;
                    is_wanted = send(Some(state));
                }
                _ => {}
            }
        }
    }
    send(None);
}

/// What a pad's codes mean. Drivers differ, in spite of the kernel's gamepad specification.
struct Layout {
    kind: PadKind,
    is_joystick: bool,
    axes: Vec<(Axis, RangeInclusive<i32>)>,
}

impl Layout {
    fn range(&self, axis: Axis) -> Option<&RangeInclusive<i32>> {
        self.axes.iter().find(|it| it.0 == axis).map(|it| &it.1)
    }

    /// Returns the axes of the right stick and of the triggers. Many Bluetooth pads have the stick
    /// on those that wired ones use for the triggers.
    fn right_stick_and_triggers(&self) -> ([Axis; 2], [Axis; 2]) {
        if self.range(Axis::ABS_RX).is_some() {
            ([Axis::ABS_RX, Axis::ABS_RY], [Axis::ABS_Z, Axis::ABS_RZ])
        } else {
            ([Axis::ABS_Z, Axis::ABS_RZ], [Axis::ABS_BRAKE, Axis::ABS_GAS])
        }
    }

    fn press(&self, key: KeyCode, is_down: bool, state: &mut PadState) {
        if let Some(button) = self.button(key) {
            state.set(button, is_down);
        }
    }

    fn button(&self, key: KeyCode) -> Option<PadButton> {
        if self.is_joystick {
            let index = key.code().checked_sub(KeyCode::BTN_TRIGGER.code())?;
            return JOYSTICK_BUTTONS.get(usize::from(index)).copied();
        }
        // Other drivers go by the letter, and the code for north is also the one for X.
        let goes_by_place = matches!(self.kind, PadKind::PlayStation | PadKind::Nintendo);
        let has_analog_triggers = self.range(self.right_stick_and_triggers().1[0]).is_some();
        Some(match key {
            KeyCode::BTN_SOUTH => PadButton::South,
            KeyCode::BTN_EAST => PadButton::East,
            KeyCode::BTN_NORTH if goes_by_place => PadButton::North,
            KeyCode::BTN_NORTH => PadButton::West,
            KeyCode::BTN_WEST if goes_by_place => PadButton::West,
            KeyCode::BTN_WEST => PadButton::North,
            KeyCode::BTN_TL => PadButton::LeftBumper,
            KeyCode::BTN_TR => PadButton::RightBumper,
            KeyCode::BTN_TL2 if !has_analog_triggers => PadButton::LeftTrigger,
            KeyCode::BTN_TR2 if !has_analog_triggers => PadButton::RightTrigger,
            KeyCode::BTN_SELECT | KeyCode::KEY_BACK => PadButton::Select,
            KeyCode::BTN_START => PadButton::Start,
            KeyCode::BTN_DPAD_UP => PadButton::Dpad(Dir::Up),
            KeyCode::BTN_DPAD_DOWN => PadButton::Dpad(Dir::Down),
            KeyCode::BTN_DPAD_LEFT => PadButton::Dpad(Dir::Left),
            KeyCode::BTN_DPAD_RIGHT => PadButton::Dpad(Dir::Right),
            _ => return None,
        })
    }

    fn push(&self, axis: Axis, value: i32, state: &mut PadState) {
        let Some(range) = self.range(axis).filter(|range| range.start() < range.end()) else {
            return;
        };
        let [least, most] = [*range.start(), *range.end()].map(f64::from);
        let share = ((f64::from(value) - least) / (most - least)).clamp(0.0, 1.0);
        let percent = (share * 200.0 - 100.0).round() as i8;
        let mut hat = |less, more| {
            state.set(PadButton::Dpad(less), percent < -50);
            state.set(PadButton::Dpad(more), percent > 50);
        };
        let (right_stick, triggers) = self.right_stick_and_triggers();
        match axis {
            Axis::ABS_HAT0X => hat(Dir::Left, Dir::Right),
            Axis::ABS_HAT0Y => hat(Dir::Up, Dir::Down),
            Axis::ABS_X => state.left_stick[0] = percent,
            Axis::ABS_Y => state.left_stick[1] = percent,
            // A joystick's other axes could be anything, such as a throttle that never centres.
            _ if self.is_joystick => {}
            _ if axis == right_stick[0] => state.right_stick[0] = percent,
            _ if axis == right_stick[1] => state.right_stick[1] = percent,
            _ if axis == triggers[0] => pull(PadButton::LeftTrigger, share, state),
            _ if axis == triggers[1] => pull(PadButton::RightTrigger, share, state),
            _ => {}
        }
    }
}

/// A trigger lets go further out than it presses, so that a trembling finger presses once.
fn pull(trigger: PadButton, share: f64, state: &mut PadState) {
    let threshold = if state.is_down(trigger) { 0.3 } else { 0.5 };
    state.set(trigger, share > threshold);
}

#[cfg(test)]
mod tests;
