//! The stack of screens, as a front end drives it.

use super::export::Export;
use super::quitting::Quitting;
use super::stage::Show;
use super::touch::{Fingers, TouchPhase};
use super::widgets::Spots;
use super::{Action, Context, Event, Point, Route, Screen, Spot, Transition, Ui, router};
use crate::render::Canvas;
use crate::replay::{Header, Replay};
use crate::script::Message;
use crate::text::{Problem, printable};
use std::time::Duration;

/// Dropping it tells each open screen that it is being left, and cancels a GIF with a warning.
pub struct Shell {
    pub ctx: Context,
    screens: Vec<Box<dyn Screen>>,
    /// As of the last drawing.
    pub(super) spots: Spots,
    pointer: Option<Point>,
    fingers: Fingers,
    /// A key that was down when the screen changed still repeats, and must not reach the new one.
    awaiting_fresh_key: bool,
    /// Nor may what it types, which follows it within the same batch of events.
    typing_is_stale: bool,
    was_moving: bool,
    /// Whether the screen on top is the question before quitting.
    is_asking: bool,
}

impl Shell {
    pub fn new(mut ctx: Context, first: Route) -> Self {
        let (screens, spots) = (vec![router::open(first, &mut ctx)], Spots::default());
        ctx.redraw();
        Self {
            ctx,
            screens,
            spots,
            pointer: None,
            fingers: Fingers::default(),
            awaiting_fresh_key: false,
            typing_is_stale: false,
            was_moving: false,
            is_asking: false,
        }
    }

    /// Opens a screen over the one on show.
    pub fn open(&mut self, route: Route) {
        let screen = router::open(route, &mut self.ctx);
        self.push(screen);
    }

    /// Closes, but asks first if that would lose a GIF. Quitting again then gives the GIF up.
    pub fn quit(&mut self) {
        if self.ctx.export.job().is_none() || self.is_asking {
            return self.close();
        }
        self.push(Box::new(Quitting::default()));
        self.is_asking = true;
    }

    /// How many screens are open.
    #[cfg(target_family = "wasm")]
    pub fn depth(&self) -> usize {
        self.screens.len()
    }

    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn title(&self) -> String {
        match self.screens.last().map(|screen| screen.title()) {
            Some(name) if !name.is_empty() => format!("Moonsnake - {}", printable(&name)),
            _ => "Moonsnake".into(),
        }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Key { repeat: true, .. } if self.awaiting_fresh_key => {
                self.typing_is_stale = true
            }
            Event::Typed(_) if self.typing_is_stale => {}
            Event::Key { .. } => {
                (self.awaiting_fresh_key, self.typing_is_stale) = (false, false);
                self.deliver(event);
            }
            Event::Shortcut { letter: 'v', .. } if self.wants_text() => self.type_clipboard(),
            Event::MouseMove(at) => {
                let before = self.hovered();
                self.pointer = Some(at);
                if self.hovered() != before {
                    self.ctx.redraw();
                    self.hovered().into_iter().for_each(|spot| self.deliver(Event::Hover(spot)));
                }
                self.deliver(event);
            }
            Event::MouseDown(at) => self.deliver(self.spot_at(at).map_or(event, Spot::click)),
            _ => self.deliver(event),
        }
    }

    /// Its first line, of which no field takes more than this.
    fn type_clipboard(&mut self) {
        const MOST: usize = 1000;
        let text = self.ctx.clipboard.read();
        let text = self.ctx.or_warn(text).flatten().unwrap_or_default();
        let letters = text.trim_start().lines().take(1).flat_map(str::chars).take(MOST);
        letters.filter(|c| !c.is_control()).for_each(|c| self.deliver(Event::Typed(c)));
    }

    fn deliver(&mut self, event: Event) {
        let Some(screen) = self.screens.last_mut() else { return };
        if !matches!(event, Event::MouseMove(_)) {
            self.ctx.redraw();
        }
        let action = event.pressed().and_then(|key| self.ctx.bindings.action(key, 1));
        if action == Some(Action::Mute) && !screen.captures_keys() {
            return self.ctx.toggle_sound();
        }
        if self.ctx.export.job().is_some()
            && event.pressed() == Some(self.ctx.cancel_key())
            && !screen.captures_keys()
        {
            self.ctx.export = Export::None;
            return self.ctx.notify("The GIF was cancelled");
        }
        let wanted_text = screen.wants_text();
        let transition = screen.handle(event, &mut self.ctx);
        // The key that opens a text field must not type into it.
        if !wanted_text && screen.wants_text() {
            (self.awaiting_fresh_key, self.typing_is_stale) = (true, true);
        }
        self.apply(transition);
    }

    pub fn update(&mut self, elapsed: Duration) {
        self.typing_is_stale = false;
        if self.ctx.toasts.age(elapsed) {
            self.ctx.redraw();
        }
        self.ctx.follow_gif();
        if let Some(screen) = self.screens.last_mut() {
            let transition = screen.update(elapsed, &mut self.ctx);
            self.apply(transition);
        }
    }

    /// How soon the screen wants an update, if that may be before the next frame.
    pub fn next_update(&self) -> Option<Duration> {
        self.screens.last()?.next_update()
    }

    pub fn needs_redraw(&self) -> bool {
        // One frame more after a movement shows where it came to rest.
        self.ctx.is_stale() || self.was_moving || self.is_moving()
    }

    /// Whether a click now would press something.
    pub fn is_pointing(&self) -> bool {
        self.hovered().is_some()
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let Some(screen) = self.screens.last_mut() else { return };
        let mut ui = Ui::new(canvas, self.ctx.theme(), self.ctx.device, self.pointer);
        if self.ctx.export.job().is_some() {
            ui.make_room_for_gif();
        }
        screen.draw(&mut ui, &self.ctx);
        if let Some(job) = self.ctx.export.job() {
            ui.gif_progress(job, (!screen.captures_keys()).then(|| self.ctx.cancel_key()));
        }
        ui.toasts(&self.ctx.toasts);
        self.spots = ui.into_spots();
        self.mark_drawn();
    }

    /// For a front end that draws the screen in its own way, and then calls `mark_drawn`.
    pub fn show(&self) -> Option<Show<'_>> {
        self.screens.last()?.on_show(&self.ctx)
    }

    pub fn mark_drawn(&mut self) {
        self.was_moving = self.is_moving();
        self.ctx.mark_fresh();
    }

    fn is_moving(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_moving())
    }

    pub(super) fn spot_at(&self, point: Point) -> Option<Spot> {
        self.spots.at(point)
    }

    fn hovered(&self) -> Option<Spot> {
        self.spot_at(self.pointer?)
    }

    fn apply(&mut self, transition: Transition) {
        match transition {
            Transition::Stay => {}
            Transition::Push(route) => self.open(route),
            Transition::Pop if self.screens.len() > 1 => {
                self.pop();
                if let Some(screen) = self.screens.last_mut() {
                    screen.resume(&mut self.ctx);
                }
                self.note_new_screen();
            }
            Transition::Pop | Transition::Quit => self.quit(),
        }
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        // A game that is covered must not run on the moment it is uncovered.
        if let Some(covered) = self.screens.last_mut() {
            _ = covered.handle(Event::FocusLost, &mut self.ctx);
        }
        self.screens.push(screen);
        self.note_new_screen();
    }

    fn note_new_screen(&mut self) {
        (self.spots, self.fingers, self.is_asking) = Default::default();
        (self.awaiting_fresh_key, self.typing_is_stale) = (true, true);
        self.ctx.redraw();
    }

    fn pop(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.leave(&mut self.ctx);
        }
    }

    fn close(&mut self) {
        while self.is_open() {
            self.pop();
        }
        if let Export::Running(job) = std::mem::replace(&mut self.ctx.export, Export::None) {
            let message = format!("the GIF of {} was cancelled at {}%", job.name, job.percent);
            (self.ctx.console)(Message::Problem(Problem::warning(message)));
        }
    }
}

/// What only a page asks of it.
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
impl Shell {
    /// A replay's verdict, a game's problem or result, or else the screen's title.
    pub fn status(&self) -> String {
        self.screens.last().map(|screen| printable(&screen.status())).unwrap_or_default()
    }

    /// Of the game or replay on show.
    pub fn header(&self) -> Option<&Header> {
        self.screens.last()?.header()
    }

    /// The replay on show, or the game as far as it has been played.
    pub fn replay(&self) -> Option<Replay> {
        self.screens.last()?.replay()
    }

    /// Whether a text field has the focus, so that a phone should bring up its keyboard.
    pub fn wants_text(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.wants_text())
    }

    /// `finger` tells apart those that are down together.
    pub fn touch(&mut self, finger: u32, phase: TouchPhase, at: Point) {
        // Whatever the mouse was last over must not stay lit.
        self.pointer = None;
        for event in self.fingers.follow(finger, phase, at, &self.spots, self.ctx.device.density) {
            self.deliver(event);
        }
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Key;
    use crate::app::testing::Driver;
    use crate::app::widgets::Hint;
    use std::cell::RefCell;
    use std::rc::Rc;

    type Log = Rc<RefCell<Vec<String>>>;

    /// Writes down all that happens to it. Esc closes it.
    struct Probe(usize, Log);

    impl Probe {
        fn note(&self, what: impl std::fmt::Display) {
            self.1.borrow_mut().push(format!("{} {what}", self.0));
        }
    }

    impl Screen for Probe {
        fn title(&self) -> String {
            format!("Probe\0{}", self.0)
        }

        fn handle(&mut self, event: Event, _: &mut Context) -> Transition {
            match event {
                Event::Key { key, .. } => self.note(key),
                Event::Typed(c) => self.note(c),
                _ => {}
            }
            match event.key() {
                Some(Key::Escape) => Transition::Pop,
                _ => Transition::Stay,
            }
        }

        fn draw(&mut self, ui: &mut Ui, _: &Context) {
            ui.page("Probe", &[Hint::new(Key::Tab, "Next")]);
        }

        fn resume(&mut self, _: &mut Context) {
            self.note("resume");
        }

        fn leave(&mut self, _: &mut Context) {
            self.note("leave");
        }
    }

    fn probes(count: usize) -> (Driver, Log) {
        let (mut driver, log) = (Driver::at(Route::Keys), Log::default());
        (1..=count).for_each(|number| driver.shell.push(Box::new(Probe(number, log.clone()))));
        (driver, log)
    }

    #[test]
    fn every_screen_hears_that_it_is_left_even_when_the_window_closes() {
        let (mut driver, log) = probes(3);
        driver.keys("Esc");
        assert_eq!(driver.shell.title(), "Moonsnake - Probe\u{fffd}2");
        drop(driver);
        let expected = ["3 Esc", "3 leave", "2 resume", "2 leave", "1 leave"];
        assert_eq!(*log.borrow(), expected);
    }

    #[test]
    fn a_held_key_does_not_leak_into_the_next_screen() {
        let (mut driver, log) = probes(2);
        driver.keys("Esc");
        driver.shell.handle(Event::Typed('x'));
        driver.shell.handle(Event::Key { key: Key::Escape, repeat: true, shift: false });
        driver.shell.update(Duration::ZERO);
        // Some letters come from keys that have no name.
        driver.shell.handle(Event::Typed('ж'));
        driver.type_text("y");
        assert_eq!(*log.borrow(), ["2 Esc", "2 leave", "1 resume", "1 ж", "1 Y", "1 y"]);
    }

    #[test]
    fn a_click_on_a_hint_presses_its_key() {
        let (mut driver, log) = probes(1);
        driver.click(Spot::Key(Key::Tab));
        assert_eq!(*log.borrow(), ["1 Tab"]);
    }

    #[test]
    fn a_still_screen_is_drawn_again_only_when_something_changes() {
        let (mut driver, _) = probes(1);
        driver.keys("M");
        assert_eq!(
            (driver.toast(), driver.store().preferences().value.sound),
            ("Sound off", false)
        );
        driver.draw();
        driver.shell.handle(Event::MouseMove(Point { x: 600, y: 300 }));
        driver.shell.update(Duration::from_secs(1));
        assert!(!driver.shell.needs_redraw());
        driver.shell.update(Duration::from_secs(2));
        assert!(driver.shell.needs_redraw() && driver.toast().is_empty());
    }
}
