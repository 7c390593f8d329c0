//! Uses the screens with simulated gamepads.

use super::random::starts;
use crate::engine::Dir;
use crate::replay::Seat;
use crate::screens::testing::{Driver, PHONE, game, write};
use crate::screens::{Edit, Route};
use crate::store::Faulty;
use crate::ui::Command;
use crate::ui::input::{DeviceEvent, PadButton, PadKind, PadState, TouchPhase};
use std::time::Duration;

/// The starts are not in order from left to right, as the sets of keys are.
const ARENA: &str = r#"Level(name: "Cross", food: 0, interval_ms: 100, mods: ["last_alive"], map: [
    "....................",
    "..............>.....",
    "....................",
    "...>................",
    "....................",
    "..........>.........",
    "....................",
    "......>.............",
    "....................",
])"#;

fn write_arena(driver: &mut Driver) {
    driver.write("levels/cross.ron", ARENA);
    driver.shell.ctx.change_preferences(|it| it.last_arena = Some("cross".into()));
}

/// Returns the setup of a match, which pad 0 has opened from the title.
fn match_setup() -> Driver {
    let mut driver = Driver::at(Route::Title);
    write_arena(&mut driver);
    driver.pad(0, "Down Down Down A");
    assert_eq!(driver.shell.title(), "Moonsnake - Match - Cross");
    driver
}

fn await_title(driver: &mut Driver, part: &str) {
    driver.wait_until(|driver| driver.shell.title().contains(part));
}

/// Starts a match from its setup, and returns its seats' bots.
fn start(driver: &mut Driver) -> Vec<Option<String>> {
    driver.pad(0, "A");
    await_title(driver, "(ready)");
    let seats = &driver.shell.header().unwrap().seats;
    seats.iter().map(|seat| Seat::bot(seat).map(String::from)).collect()
}

/// Returns a match for the people on pads 0 and 1, after its first tick.
fn running_match() -> Driver {
    let mut driver = match_setup();
    driver.pad(1, "A");
    start(&mut driver);
    driver.pad(0, "A");
    driver.shell.update(Duration::from_secs(2));
    driver.run_to(1);
    driver
}

fn directions(driver: &Driver) -> Vec<Dir> {
    driver.frame().player_snakes().iter().map(|snake| snake.motion.dir).collect()
}

fn resume_and_turn_down(driver: &mut Driver, pad: u64) -> Vec<Dir> {
    driver.pad(pad, "Start");
    driver.shell.update(Duration::from_secs(2));
    driver.pad(pad, "Down");
    driver.run_to(driver.frame().tick + 2);
    directions(driver)
}

#[test]
fn four_pads_set_up_and_finish_a_match() {
    let mut driver = match_setup();
    for pad in 1..4 {
        driver.pad(pad, "A");
    }
    // Player 3 is named "ba".
    driver.pad(2, "Down Down Down X Right A Left A Start");
    // Two wins take the match.
    driver.pad(0, "Down Down Left");
    assert_eq!(start(&mut driver), [None, None, None, None]);
    for next in ["Next round", "Play another match"] {
        driver.pad(3, "A");
        await_title(&mut driver, "(get set)");
        // Everybody but player 3 heads for the nearest edge, one of them with the stick.
        driver.pad(0, "Up");
        driver.set_pad(1, PadState { left_stick: [20, -90], ..PadState::default() });
        driver.set_pad(1, PadState::default());
        driver.pad(3, "Down");
        driver.shell.update(Duration::from_secs(2));
        driver.run_to(1);
        assert_eq!(directions(&driver), [Dir::Up, Dir::Up, Dir::Right, Dir::Down]);
        let result = driver.await_card();
        assert!(result.starts_with("ba wins"), "{result}");
        assert_eq!(driver.shell.game_view().unwrap().card.unwrap().choices[0].label, next);
    }
    assert_eq!(driver.recordings().len(), 2);
}

#[test]
fn a_friend_who_presses_twice_neither_starts_nor_closes_the_match() {
    let mut driver = match_setup();
    driver.pad(1, "A A B");
    assert_eq!(start(&mut driver), [None, Some("rider".into())]);
}

#[test]
fn a_pad_joins_in_the_selected_seat_and_leaves_the_first_to_the_keyboard() {
    let mut driver = Driver::at(Route::Title);
    write_arena(&mut driver);
    driver.keys("Down Down Down Enter Down Down");
    driver.pad(0, "A");
    assert_eq!(start(&mut driver), [None, None]);
    driver.pad(0, "Down");
    driver.shell.update(Duration::from_secs(2));
    driver.run_to(1);
    assert_eq!(directions(&driver), [Dir::Right, Dir::Down]);
}

#[test]
fn someone_on_the_keyboard_beside_three_pads_has_the_arrows() {
    let mut driver = match_setup();
    driver.pad(1, "A");
    driver.pad(2, "A");
    driver.keys("Up Up Right");
    assert_eq!(start(&mut driver), [None, None, None, None]);
    driver.keys("Down");
    driver.shell.update(Duration::from_secs(2));
    driver.run_to(1);
    assert_eq!(directions(&driver), [Dir::Right, Dir::Right, Dir::Right, Dir::Down]);
}

#[test]
fn a_fifth_pad_is_told_that_there_is_no_seat() {
    let mut driver = match_setup();
    (1..5).for_each(|pad| driver.pad(pad, "A"));
    assert_eq!(driver.toast(), "Every seat in this arena has a gamepad");
}

#[test]
fn a_pad_that_goes_pauses_the_game_and_gets_its_seat_back() {
    let mut driver = running_match();
    driver.unplug(0);
    driver.unplug(1);
    assert_eq!(driver.toast(), "Player 2's gamepad was disconnected");
    driver.pad(1, "A");
    assert_eq!(driver.toast(), "Player 2's gamepad is back");
    assert!(driver.shell.title().ends_with("(paused)"));
    assert_eq!(resume_and_turn_down(&mut driver, 1), [Dir::Right, Dir::Down]);
}

#[test]
fn a_spare_pad_takes_the_seat_of_one_that_has_gone() {
    let mut driver = running_match();
    driver.unplug(1);
    driver.pad(9, "A");
    assert_eq!(driver.toast(), "This gamepad is player 2's");
    assert_eq!(resume_and_turn_down(&mut driver, 9), [Dir::Right, Dir::Down]);
}

#[test]
fn a_pad_without_a_seat_neither_steers_nor_pauses_by_going() {
    let mut driver = running_match();
    driver.pad(9, "Down");
    driver.unplug(9);
    driver.run_to(3);
    assert_eq!(directions(&driver), [Dir::Right, Dir::Right]);
}

#[test]
fn a_game_alone_pauses_when_its_pad_goes() {
    let mut driver = game("", "", 1);
    driver.pad(4, "Right");
    driver.await_tick(1);
    driver.unplug(4);
    assert!(driver.shell.title().ends_with("(paused)"));
}

#[test]
fn the_back_button_does_nothing_while_the_snake_runs() {
    let mut driver = game("", "", 1);
    driver.pad(0, "Right B B");
    driver.run_to(2);
    assert!(!driver.shell.title().contains("paused"));
}

#[test]
fn the_buttons_give_the_plain_action_and_the_named_ones() {
    let lua = r#"mod = { actions = { "action", "dash", "dig", "hop", "zap" } }
        function on_action() end"#;
    let mut driver = game("wrap: true", lua, 1);
    driver.pad(0, "A");
    driver.await_tick(1);
    for (button, tick) in ["X", "Y", "LB", "RB"].into_iter().zip(2..) {
        driver.pad(0, button);
        driver.run_to(tick);
    }
    assert_eq!(driver.moves(), "1 action, 2 dash, 3 dig, 4 hop, 5 zap");
}

#[test]
fn a_held_direction_runs_down_a_menu() {
    let mut driver = Driver::at(Route::Title);
    driver.hold(0, "Down");
    for _ in 0..2 {
        driver.shell.update(Duration::from_millis(400));
    }
    driver.pad(0, "A");
    assert!(driver.shell.title().contains("Match"), "{}", driver.shell.title());
}

#[test]
fn hints_follow_the_device_that_was_used_last() {
    let mut driver = Driver::at(Route::Options);
    let back = |driver: &Driver| driver.shell.keymap().label(Command::Back);
    let mut state = PadState { kind: PadKind::PlayStation, ..PadState::default() };
    driver.set_pad(0, state);
    assert_eq!(back(&driver), "Esc");
    state.set(PadButton::Dpad(Dir::Down), true);
    driver.set_pad(0, state);
    assert_eq!(back(&driver), "Circle");
    driver.pad(1, "Down");
    assert_eq!(back(&driver), "B");
    driver.keys("Down");
    assert_eq!(back(&driver), "Esc");
}

#[test]
fn a_phone_shows_its_buttons_again_once_it_is_touched() {
    let mut driver = Driver::at(Route::Instructions);
    driver.on(PHONE, (390, 844));
    driver.pad(0, "Down");
    assert!(!driver.shell.ctx.device.has_touch);
    driver.finger(0, TouchPhase::Down, (200, 400));
    driver.finger(0, TouchPhase::Up, (200, 400));
    assert!(driver.shell.ctx.device.has_touch && driver.shell.keymap().pad.is_none());
}

#[test]
fn a_button_that_was_released_in_another_window_can_be_pressed_again() {
    let mut driver = Driver::at(Route::Title);
    for _ in 0..3 {
        driver.hold(0, "Down");
        driver.shell.handle(DeviceEvent::FocusLost);
    }
    driver.pad(0, "A");
    assert!(driver.shell.title().contains("Match"));
}

#[test]
fn a_name_is_typed_corrected_and_saved_on_the_keyboard_on_screen() {
    let mut driver = Driver::at(Route::Options);
    // This types "A", "b", "b" and "à", and takes one "b" back.
    driver.pad(0, "A Y A Y Y Right A A X Left Y Y A Start");
    assert_eq!(driver.shell.ctx.preferences.player, "Abà");
    driver.pad(0, "A A B");
    assert_eq!(driver.shell.ctx.preferences.player, "Abà");
    assert!(!driver.shell.wants_text());
}

#[test]
fn a_level_is_painted_with_a_mark_and_saved() {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/room.ron", r#"Level(map: [".....", ".>...", ".....", "....."])"#);
        Route::Edit(Edit::Level("room".into()))
    });
    driver.pad(0, "A Right A LB");
    driver.choose_by_pad(0, "Paint mark");
    driver.draw();
    driver.pad(0, "Right A Down A");
    driver.choose_by_pad(0, "Save");
    let text = driver.shell.screens()[0].edited().unwrap().text;
    assert!(text.contains("\"..#..\"") && text.contains("\"...b.\""), "{text}");
}

#[test]
fn the_menu_of_commands_pauses_a_game_and_uses_the_words_of_its_hints() {
    let mut driver = game("", "", 1);
    driver.pad(0, "Right");
    driver.await_tick(1);
    driver.choose_by_pad(0, "Mute");
    assert_eq!(driver.toast(), "Sound off");
    assert!(driver.shell.title().ends_with("(paused)"));

    driver.shell.open(Route::Levels);
    driver.choose_by_pad(0, "New");
    assert!(driver.shell.title().contains("Editor"));
}

/// The commands for which another does the same: a digit for an answer, Space for Enter, and the
/// other people's keys.
fn is_duplicate(command: Command) -> bool {
    matches!(command, Command::Answer(_) | Command::AltConfirm) || command.player().is_some()
}

#[test]
fn every_command_of_every_screen_has_a_button_or_is_in_the_menu() {
    let fs = Faulty::default();
    for (name, go_there) in starts::ALL {
        starts::restore_files(&fs);
        let mut driver = Driver::with_store(fs.store(), |_| Route::Title);
        go_there(&mut driver);
        // The first press may only take a seat.
        driver.set_pad(0, PadState { right_stick: [100, 0], ..PadState::default() });
        driver.pad(0, "Select");
        let listed = driver.shell.menu_commands();
        if !listed.is_empty() {
            driver.pad(0, "B");
        }
        let keymap = driver.shell.keymap();
        let directions =
            Dir::ALL.into_iter().flat_map(|it| [PadButton::Dpad(it), PadButton::RightStick(it)]);
        let buttons = PadButton::PLAIN.into_iter().chain(directions);
        let on_buttons = Vec::from_iter(buttons.filter_map(|it| keymap.command_for_button(it)));
        let offered = driver.shell.screens().last().unwrap().commands(&driver.shell.ctx);
        for command in offered.iter().filter(|&it| !is_duplicate(it)) {
            assert!(
                on_buttons.contains(&command) || listed.contains(&command),
                "{name}: {command:?}"
            );
        }
        driver.shell.close();
    }
}
