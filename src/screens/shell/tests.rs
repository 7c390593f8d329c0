use super::*;
use crate::screens::ScreenResult;
use crate::screens::testing::Driver;
use crate::ui::input::{DeviceEvent, Key, Keystroke};
use crate::ui::widgets::Hint;
use crate::ui::{ActiveCommands, ClickTarget, Point};
use std::cell::RefCell;
use std::rc::Rc;

type Notes = Rc<RefCell<Vec<String>>>;

/// A screen that logs every call to it. Esc closes it.
struct Probe(usize, Notes);

impl Probe {
    fn note(&self, what: impl std::fmt::Display) {
        self.1.borrow_mut().push(format!("{} {what}", self.0));
    }
}

impl Screen for Probe {
    fn title(&self) -> String {
        format!("Probe\0{}", self.0)
    }

    fn commands(&self, _: &Context) -> ActiveCommands {
        ActiveCommands::new([Command::Back, Command::NextPanel, Command::Filter])
    }

    fn handle(&mut self, event: Event, _: &mut Context) -> Transition {
        match event {
            Event::Command { command, .. } => self.note(format!("{command:?}")),
            Event::Typed(c) => self.note(c),
            _ => {}
        }
        match event.command() {
            Some(Command::Back) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, ui: &mut Ui, _: &Context) {
        ui.page("Probe", &[Hint::new(Command::NextPanel, "Next")]);
    }

    fn resume(&mut self, _: Option<ScreenResult>, _: &mut Context) {
        self.note("resume");
    }

    fn leave(&mut self, _: &mut Context) {
        self.note("leave");
    }
}

fn probes(count: usize) -> (Driver, Notes) {
    let mut driver = Driver::at(Route::Keys);
    let log = Notes::default();
    (1..=count).for_each(|number| driver.shell.push(Box::new(Probe(number, log.clone()))));
    (driver, log)
}

#[test]
fn every_screen_hears_that_it_is_left_even_when_the_window_closes() {
    let (mut driver, log) = probes(3);
    driver.keys("Esc");
    assert_eq!(driver.shell.title(), "Moonsnake - Probe\u{fffd}2");
    drop(driver);
    let expected = ["3 Back", "3 leave", "2 resume", "2 leave", "1 leave"];
    assert_eq!(*log.borrow(), expected);
}

#[test]
fn a_held_key_does_not_leak_into_the_next_screen() {
    let (mut driver, log) = probes(2);
    driver.keys("Esc");
    driver.shell.handle(DeviceEvent::Typed('x'));
    driver
        .shell
        .handle(DeviceEvent::Key(Keystroke { repeat: true, ..Keystroke::plain(Key::Escape) }));
    driver.shell.update(Duration::ZERO);
    // Some letters come from keys that have no name.
    driver.shell.handle(DeviceEvent::Typed('ж'));
    driver.type_text("f");
    assert_eq!(*log.borrow(), ["2 Back", "2 leave", "1 resume", "1 ж", "1 Filter", "1 f"]);
}

#[test]
fn a_click_on_a_hint_gives_its_command() {
    let (mut driver, log) = probes(1);
    driver.click(ClickTarget::Command(Command::NextPanel));
    assert_eq!(*log.borrow(), ["1 NextPanel"]);
}

#[test]
fn a_still_screen_is_drawn_again_only_when_something_changes() {
    let (mut driver, _) = probes(1);
    driver.keys("M");
    assert_eq!(
        (driver.toast(), driver.store().profile.preferences().value.sound),
        ("Sound off", false)
    );
    driver.draw();
    driver.shell.handle(DeviceEvent::MouseMove(Point { x: 600, y: 300 }));
    driver.shell.update(Duration::from_secs(1));
    assert!(!driver.shell.needs_redraw());
    driver.shell.update(Duration::from_secs(2));
    assert!(driver.shell.needs_redraw() && driver.toast().is_empty());
}

#[test]
fn a_route_opened_over_a_running_game_pauses_it() {
    let mut driver = Driver::at(Route::PlayNext);
    driver.settle();
    driver.keys("Right");
    driver.shell.open(Route::Instructions);
    assert_eq!(driver.shell.title(), "Moonsnake - How to play");
    driver.keys("Esc");
    assert!(driver.shell.title().ends_with("(paused)"));
}
