//! Keeps track of the gamepads: it turns their states into presses, and knows whose each one is.

use super::pad::{PadButton, PadId, PadKind, PadState, Stick};
use crate::engine::{Dir, limits};
use std::time::Duration;

/// Any further pad is ignored until one of these goes.
const MAX_CONNECTED: usize = 16;
/// A stick gives a direction once it is pushed this far, in percent...
const PUSHED: f32 = 50.0;
/// ...and keeps it until it is back within this distance of the centre.
const RELEASED: f32 = 35.0;
/// A stick changes direction only when it leans this many times further the new way. That is about
/// 11 degrees past the diagonal, so a thumb that rests on a diagonal makes one turn.
const CLEAR_LEAD: f32 = 1.5;
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(90);

/// The gamepad of each person in a game, in the order of their seats.
pub type PadSeats = [Option<PadId>; limits::PLAYERS];

#[derive(Default)]
pub struct Pads {
    connected: Vec<Pad>,
    /// The pad that was pressed last, unless another device has been used since.
    in_use: Option<PadId>,
    /// As on a keyboard, only the last press repeats.
    repeat: Option<Repeat>,
    /// A pad that is unplugged stays here, so that it gets its seat back.
    seats: PadSeats,
    /// For each person, whether they joined the match with a pad.
    has_joined: [bool; limits::PLAYERS],
}

struct Pad {
    id: PadId,
    state: PadState,
    steering: Option<Dir>,
    right_stick: Option<Dir>,
}

struct Repeat {
    button: PadButton,
    wait: Duration,
}

impl Pad {
    fn at_rest(id: PadId, state: PadState) -> Self {
        Self { id, state: state.released(), steering: None, right_stick: None }
    }

    fn held(&self) -> Vec<PadButton> {
        let buttons = PadButton::PLAIN.into_iter().filter(|&button| self.state.is_down(button));
        let sticks =
            [self.steering.map(PadButton::Dpad), self.right_stick.map(PadButton::RightStick)];
        sticks.into_iter().flatten().chain(buttons).collect()
    }
}

impl Pads {
    /// Takes a pad's new state, and returns what has just been pressed.
    pub fn update(&mut self, id: PadId, state: PadState) -> Vec<PadButton> {
        if !self.is_connected(id) && self.connected.len() < MAX_CONNECTED {
            self.connected.push(Pad::at_rest(id, state));
        }
        let Some(pad) = self.connected.iter_mut().find(|pad| pad.id == id) else {
            return Vec::new();
        };
        let held_before = pad.held();
        pad.state = state;
        pad.steering = direction(state.steering(), pad.steering);
        pad.right_stick = direction(state.right_stick, pad.right_stick);
        let held = pad.held();
        let pressed = Vec::from_iter(held.iter().copied().filter(|it| !held_before.contains(it)));
        if let Some(&button) = pressed.last() {
            self.in_use = Some(id);
            self.repeat = Some(Repeat { button, wait: REPEAT_DELAY });
        } else if self.in_use == Some(id) {
            self.repeat.take_if(|repeat| !held.contains(&repeat.button));
        }
        pressed
    }

    pub fn remove(&mut self, id: PadId) {
        self.connected.retain(|pad| pad.id != id);
        if self.in_use == Some(id) {
            self.repeat = None;
            // The hints stay with the pads while somebody has one to act on them.
            self.in_use = self.seats.into_iter().flatten().find(|&id| self.is_connected(id));
        }
    }

    /// Returns the held button of the pad in use, if it is time for it to repeat.
    pub fn advance(&mut self, elapsed: Duration) -> Option<PadButton> {
        let repeat = self.repeat.as_mut()?;
        repeat.wait = repeat.wait.saturating_sub(elapsed);
        if !repeat.wait.is_zero() {
            return None;
        }
        repeat.wait = REPEAT_INTERVAL;
        Some(repeat.button)
    }

    pub fn until_repeat(&self) -> Option<Duration> {
        self.repeat.as_ref().map(|repeat| repeat.wait)
    }

    pub fn stop_repeating(&mut self) {
        self.repeat = None;
    }

    /// Forgets what is held. Front ends report no buttons while another window has the focus.
    pub fn release_all(&mut self) {
        self.repeat = None;
        for pad in &mut self.connected {
            *pad = Pad::at_rest(pad.id, pad.state);
        }
    }

    /// Notes that a key, the mouse or a finger has been used.
    pub fn put_down(&mut self) {
        self.in_use = None;
        self.repeat = None;
    }

    /// Returns the pad that was pressed last, unless another device has been used since. While a
    /// screen handles a pad's command, this is that pad.
    pub fn in_use(&self) -> Option<PadId> {
        self.in_use
    }

    pub fn connected(&self) -> impl Iterator<Item = PadId> {
        self.connected.iter().map(|pad| pad.id)
    }

    pub fn is_connected(&self, id: PadId) -> bool {
        self.connected().any(|it| it == id)
    }

    pub fn kind(&self, id: PadId) -> PadKind {
        self.connected.iter().find(|pad| pad.id == id).map(|it| it.state.kind).unwrap_or_default()
    }

    /// Seats the pads that have joined a match.
    pub fn set_seats(&mut self, seats: PadSeats) {
        self.seats = seats;
        self.has_joined = seats.map(|pad| pad.is_some());
    }

    /// Returns whether a person joined the match with a pad. Pads that come and go later do not
    /// change that.
    pub fn has_joined(&self, person: usize) -> bool {
        self.has_joined[person]
    }

    /// Returns whose pad this is, in a game of so many people.
    pub fn person(&self, id: PadId, people: usize) -> Option<usize> {
        self.seats.iter().take(people).position(|&seat| seat == Some(id))
    }

    /// Returns a person's pad, if it is connected.
    pub fn of_person(&self, person: usize) -> Option<PadId> {
        self.seats[person].filter(|&id| self.is_connected(id))
    }

    /// Gives a pad to someone whose own has gone, or else to the first who has none. Returns that
    /// person.
    pub fn take_free_seat(&mut self, id: PadId, people: usize) -> Option<usize> {
        let free = (0..people).filter(|&person| self.of_person(person).is_none());
        let person = free.min_by_key(|&person| self.seats[person].is_none())?;
        for seat in &mut self.seats {
            seat.take_if(|seated| *seated == id);
        }
        self.seats[person] = Some(id);
        Some(person)
    }
}

/// Returns the direction in which a stick is held, given the one in which it was held before.
fn direction(stick: Stick, before: Option<Dir>) -> Option<Dir> {
    let [x, y] = stick.map(f32::from);
    let distance = x.hypot(y);
    if distance < RELEASED {
        return None;
    }
    if distance < PUSHED || (before.is_none() && x.abs() == y.abs()) {
        return before;
    }
    let lean = |dir: Dir| {
        let (dx, dy) = dir.delta();
        x * dx as f32 + y * dy as f32
    };
    let nearest = Dir::ALL.into_iter().max_by(|&a, &b| lean(a).total_cmp(&lean(b)))?;
    match before {
        Some(before) if lean(nearest) < CLEAR_LEAD * lean(before) => Some(before),
        _ => Some(nearest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Dir::{Down, Left, Right, Up};

    const PAD: PadId = PadId(7);

    fn presses(states: impl IntoIterator<Item = PadState>) -> Vec<PadButton> {
        let mut pads = Pads::default();
        states.into_iter().flat_map(|state| pads.update(PAD, state)).collect()
    }

    fn stick(left_stick: Stick) -> PadState {
        PadState { left_stick, ..PadState::default() }
    }

    fn dpad(dirs: &[Dir]) -> PadState {
        let mut state = PadState::default();
        dirs.iter().for_each(|&dir| state.set(PadButton::Dpad(dir), true));
        state
    }

    #[test]
    fn a_drifting_stick_presses_nothing() {
        assert_eq!(presses([[10, -20], [-30, 30], [0, 49]].map(stick)), []);
    }

    #[test]
    fn a_stick_that_trembles_at_the_edge_of_the_dead_zone_presses_once() {
        assert_eq!(presses([[51, 0], [45, 0], [52, 0]].map(stick)), [PadButton::Dpad(Right)]);
    }

    #[test]
    fn a_stick_that_wavers_around_a_diagonal_turns_once() {
        let path = [[60, -55], [62, -70], [72, -66], [60, -80]];
        assert_eq!(presses(path.map(stick)), [PadButton::Dpad(Right)]);
    }

    #[test]
    fn a_stick_that_goes_round_its_rim_turns_once_for_each_side() {
        let angles = (0..300).map(|degrees| (degrees as f32).to_radians());
        let path = angles.map(|it| stick([it.cos(), it.sin()].map(|it| (it * 100.0) as i8)));
        assert_eq!(presses(path), [Right, Down, Left, Up].map(PadButton::Dpad));
    }

    #[test]
    fn a_thumb_that_brushes_a_second_arm_of_the_dpad_turns_once() {
        let states = [dpad(&[Right]), dpad(&[Right, Up]), dpad(&[Right])];
        assert_eq!(presses(states), [PadButton::Dpad(Right)]);
        assert_eq!(presses([dpad(&[Right, Up]), dpad(&[Up])]), [PadButton::Dpad(Up)]);
    }

    #[test]
    fn a_thumb_that_rolls_to_the_next_arm_turns_again() {
        let states = [dpad(&[Right]), dpad(&[Right, Up]), dpad(&[Up])];
        assert_eq!(presses(states), [Right, Up].map(PadButton::Dpad));
    }

    #[test]
    fn a_held_direction_repeats_after_a_delay_until_it_is_released() {
        let mut pads = Pads::default();
        pads.update(PAD, dpad(&[Down]));
        let repeats =
            [300, 100, 50, 40].map(|ms| pads.advance(Duration::from_millis(ms)).is_some());
        assert_eq!(repeats, [false, true, false, true]);
        pads.update(PAD, dpad(&[]));
        assert_eq!(pads.until_repeat(), None);
    }

    #[test]
    fn pads_beyond_the_limit_are_ignored() {
        let mut pads = Pads::default();
        let heard = (0..20).filter(|&id| !pads.update(PadId(id), dpad(&[Up])).is_empty());
        assert_eq!(heard.count(), MAX_CONNECTED);
    }

    #[test]
    fn a_pad_is_recognised_as_each_browser_describes_it() {
        for (description, kind) in [
            (
                "Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)",
                PadKind::PlayStation,
            ),
            ("57e-2009-Pro Controller", PadKind::Nintendo),
            ("Xbox Wireless Controller Extended Gamepad", PadKind::Xbox),
            ("0079-0011-USB Gamepad", PadKind::Generic),
        ] {
            assert_eq!(PadKind::from_description(description), kind);
        }
    }
}
