//! Keys, clicks and taps give the commands that they show, however the keys are bound.

use super::phone::tour;
use crate::screens::Route;
use crate::screens::testing::{Driver, PHONE, game, shortcut};
use crate::ui::input::{Bindings, DeviceEvent, Key, Keystroke, Trigger};
use crate::ui::{ClickTarget, Command, Device};
use std::time::Duration;

const REBOUND_TO_ENTER: [&str; 6] = ["restart", "undo", "mute", "pause", "step", "debug"];
const FOUR_ACTIONS: &str = "mod = { api = 2, actions = { 'action', 'aa', 'bb', 'cc', 'dd' } }
    function on_action() end function on_start() snake.add_score(5) end";

impl Driver {
    fn click_choice(&mut self, label: &str) {
        let choices = self.shell.game_view().unwrap().card.unwrap().choices;
        self.click(ClickTarget::Row(choices.iter().position(|it| it.label == label).unwrap()));
    }

    fn selected_choice(&self) -> Option<usize> {
        Some(self.shell.game_view()?.card?.selected)
    }

    /// Heads right, and returns as soon as the snake has crashed.
    fn crash(&mut self) {
        self.start("Right");
        self.run_to(6);
        assert!(self.frame().ending.is_over());
    }
}

#[test]
fn resume_resumes_whatever_is_bound_to_enter() {
    for name in REBOUND_TO_ENTER {
        for is_by_click in [true, false] {
            let mut driver = game("", "", 1);
            driver.rebind(&[(name, "Enter")]);
            driver.start("Right");
            driver.keys("Esc");
            if is_by_click {
                driver.click_choice("Resume")
            } else {
                driver.keys("Enter")
            }
            assert!(driver.shell.title().ends_with("(get set)"), "{name}");
            assert_eq!((driver.frame().tick, driver.shell.ctx.preferences.sound), (1, true));
        }
    }
}

#[test]
fn the_result_card_goes_on_whatever_is_bound_to_enter() {
    for name in REBOUND_TO_ENTER {
        let mut driver = game("turn_based: true, goal: Eat(1)", "", 1);
        driver.rebind(&[(name, "Enter")]);
        driver.keys("Right");
        driver.await_card();
        driver.click_choice("Play again");
        driver.await_tick(0);
        assert!(
            driver.shell.game_view().unwrap().hints.iter().any(|it| it.label == "Undo restart")
        );
    }
}

#[test]
fn a_choice_whose_key_the_menu_has_taken_can_still_be_chosen() {
    let mut driver = game("", "", 1);
    driver.rebind(&[("restart", "Enter")]);
    driver.start("Right");
    driver.keys("Esc");
    assert_eq!(driver.shell.keymap().trigger_for(Command::Restart), None);
    driver.keys("Down Enter");
    driver.await_tick(0);
}

#[test]
fn the_title_works_with_mute_on_one_of_its_keys() {
    for rebinding in [("mute", "Enter"), ("player1.up", "M")] {
        let mut driver = Driver::at(Route::Title);
        driver.rebind(&[rebinding]);
        driver.keys("Up Up Up Enter");
        assert_eq!(driver.shell.title(), "Moonsnake - Options");
        assert!(driver.shell.ctx.preferences.sound);
        driver.keys("Esc");
        driver.click(ClickTarget::Command(Command::Mute));
        assert!(!driver.shell.ctx.preferences.sound);
    }
}

/// With the default keys, this also catches a screen that draws a button but does not offer its
/// command.
#[test]
fn on_every_screen_the_key_that_a_button_shows_gives_its_command() {
    let keys = ["Enter", "Up", "Space", "Tab", "Delete", "G", "E", "F"];
    tour(|name, driver| {
        driver.on(Device::default(), (1280, 720));
        let targets = driver.shell.input.hit_map.targets.iter();
        let buttons = Vec::from_iter(targets.filter_map(|(_, target)| match target {
            ClickTarget::Command(command) => Some(*command),
            _ => None,
        }));
        let usual = driver.shell.keymap();
        for &command in &buttons {
            let has_key = usual.active.contains(command) && usual.trigger_for(command).is_some();
            assert!(has_key || driver.shell.wants_text(), "{command:?} on {name}");
        }
        for rebound in [Command::Mute, Command::Restart, Command::Pause, Command::Action(1)] {
            for key in keys.map(|key| Key::from_name(key).unwrap()) {
                driver.shell.ctx.bindings = Bindings::default();
                driver.shell.ctx.bindings.bind(rebound, key);
                let mut keymap = driver.shell.keymap();
                keymap.active.players_come_first = false;
                for &command in buttons.iter().filter(|&&it| keymap.active.contains(it)) {
                    if let Some(Trigger::Key(shown)) = keymap.trigger_for(command) {
                        let given = keymap.command_for(Keystroke::plain(shown));
                        assert_eq!(given, Some(command), "{name}, with {rebound:?} on {key}");
                    }
                }
                for command in Command::MOVES.into_iter().chain([Command::Confirm, Command::Back]) {
                    assert_eq!(keymap.trigger_for(command), usual.trigger_for(command), "{name}");
                }
            }
        }
        driver.shell.ctx.bindings = Bindings::default();
    });
}

#[test]
fn no_key_that_is_tapped_through_a_crash_reaches_the_result_card() {
    for key in "X C V F Space Enter Down S Pad5".split(' ') {
        let mut driver = game("", FOUR_ACTIONS, 1);
        driver.shell.ctx.device.is_page = true;
        driver.crash();
        for _ in 0..20 {
            driver.keys(key);
            driver.shell.update(Duration::from_millis(200));
        }
        assert!(driver.shell.title().ends_with("(game over)"), "{key}");
        assert_eq!((driver.selected_choice(), driver.toast()), (Some(0), ""), "{key}");
        driver.shell.update(Duration::from_secs(1));
        driver.keys("Down");
        assert_eq!(driver.selected_choice(), Some(1), "{key}");
    }
}

#[test]
fn a_key_of_the_game_is_never_a_shortcut_on_its_result_card() {
    let mut driver = game("", FOUR_ACTIONS, 1);
    driver.shell.ctx.device.is_page = true;
    driver.rebind(&[("player2.up", "G"), ("player1.extra1", "E")]);
    driver.lose();
    driver.shell.update(Duration::from_secs(5));
    driver.keys("C V F Space E G");
    assert!(driver.shell.title().ends_with("(game over)") && driver.shell.jobs.gif.is_none());
    assert_eq!((driver.toast(), &*driver.shell.keymap().label(Command::SaveReplay)), ("", ""));
    driver.click_choice("More…");
    driver.click_choice("Save replay");
    // Leave the question of a name empty.
    driver.keys("Enter");
    assert!(driver.toast().starts_with("Downloaded"));
}

#[test]
fn an_action_button_that_is_tapped_through_a_crash_does_not_press_the_result_card() {
    let mut driver = game("", "function on_action() end", 1);
    driver.on(PHONE, (390, 844));
    driver.crash();
    for _ in 0..10 {
        let has_card = driver.selected_choice().is_some();
        driver.tap(if has_card {
            ClickTarget::Row(0)
        } else {
            ClickTarget::Command(Command::Action(0))
        });
        driver.shell.update(Duration::from_millis(200));
    }
    assert!(driver.shell.title().ends_with("(game over)"));
    driver.shell.update(Duration::from_secs(1));
    driver.tap(ClickTarget::Row(0));
    driver.await_tick(0);
}

#[test]
fn a_click_on_the_name_in_the_hall_of_fame_places_the_caret() {
    let mut driver = game("", "", 1);
    driver.lose();
    driver.keys("H");
    driver.click(ClickTarget::Caret(4));
    assert!(driver.shell.wants_text());
    driver.type_text("ful ");
    driver.keys("Enter");
    assert_eq!(driver.shell.ctx.preferences.player, "Playful er");
}

#[test]
fn a_forms_text_is_edited_with_the_usual_keys() {
    let mut driver = Driver::at(Route::Options);
    driver.keys("Enter End Left Backspace Home Delete");
    driver.type_text("S");
    assert!(driver.shell.wants_text());
    driver.click(ClickTarget::Caret(5));
    driver.type_text("!");
    driver.keys("Enter");
    assert_eq!(driver.shell.ctx.preferences.player, "Slayr!");
    driver.keys("Enter Home");
    driver.shell.handle(shortcut('a'));
    let shift_left = Keystroke { shift: true, ..Keystroke::plain(Key::from_name("Left").unwrap()) };
    driver.shell.handle(DeviceEvent::Key(shift_left));
    driver.type_text("Ada");
    driver.keys("Enter");
    assert_eq!(driver.shell.ctx.preferences.player, "Ada!");
}

#[test]
fn a_button_does_what_it_says_while_a_filter_is_being_typed() {
    let mut driver = Driver::at(Route::Replays);
    driver.wait_until(|driver| driver.shell.title().contains("Replays - "));
    driver.keys("F");
    driver.click(ClickTarget::Caret(0));
    assert!(driver.shell.wants_text());
    driver.click(ClickTarget::Command(Command::Confirm));
    assert!(driver.shell.title().starts_with("Moonsnake - Replay "), "{}", driver.shell.title());
}
