//! Helpers for tests that play a game and inspect it.

use super::{Driver, write};
use crate::engine::Cell;
use crate::frame::Frame;
use crate::replay::Replay;
use crate::runner::{Status, verify};
use crate::screens::Route;
use crate::store::{Kind, LoadRequest};
use std::time::Duration;

/// The length of a tick in the tests' levels.
const TICK: Duration = Duration::from_millis(100);

/// Starts a game on a small board with a fruit ahead of the first snake. `fields` are added to the
/// level, and `lua` is its mod.
pub fn game(fields: &str, lua: &str, players: u8) -> Driver {
    let map = r#"["..>*....", "........", "........", "........", "......<."]"#;
    let level = format!("(map: {map}, food: 0, interval_ms: 100, mods: [\"mine\"], {fields})");
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", &level);
        write(&ctx.store, "scripts/mine.lua", lua);
        Route::play(LoadRequest { players, ..LoadRequest::new("test") })
    });
    driver.settle();
    driver
}

impl Driver {
    /// Waits until no game is loading.
    pub fn settle(&mut self) {
        self.wait_until(|driver| !driver.shell.title().contains("(loading)"));
    }

    pub fn frame(&self) -> Frame {
        self.shell.game_view().unwrap().frame.unwrap().clone()
    }

    /// Advances the clock one tick at a time, until the game reaches `tick`.
    pub fn run_to(&mut self, tick: u32) {
        while self.frame().tick < tick {
            let next = self.frame().tick + 1;
            self.shell.update(self.shell.next_update().unwrap_or(TICK).max(TICK));
            self.wait_until(|driver| driver.frame().tick >= next);
        }
    }

    /// Waits for a tick that keys have already asked for.
    pub fn await_tick(&mut self, tick: u32) {
        self.wait_until(|it| it.frame().tick == tick && !it.shell.title().contains("(loading)"));
    }

    pub fn start(&mut self, key: &str) {
        self.keys(key);
        self.await_tick(1);
    }

    /// Returns the inputs so far, each with its tick.
    pub fn moves(&self) -> String {
        let presses = self.shell.replay().unwrap().log.presses;
        Vec::from_iter(presses.iter().map(|it| format!("{} {}", it.tick, it.input.name())))
            .join(", ")
    }

    pub fn resume(&mut self) {
        self.keys("P");
        self.shell.update(Duration::from_secs(2));
    }

    /// Returns whether the menus show this level as won.
    pub fn has_won(&self, level: &str) -> bool {
        let store = self.store();
        store.profile.is_won(
            &store.loader.find_level(level.as_ref()).unwrap(),
            &store.profile.progress().value,
        )
    }

    pub fn head(&self) -> (u16, u16) {
        let Cell { x, y } = self.frame().snakes[0].body[0];
        (x, y)
    }

    pub fn problem(&self) -> String {
        self.shell.game_view().unwrap().problem.map(ToString::to_string).unwrap_or_default()
    }

    /// Returns the replays in the user's directory in order of name, each with the result of
    /// verifying it.
    pub fn recordings(&self) -> Vec<(Replay, Status)> {
        let files =
            self.store().finder.list(Kind::Replay).into_iter().filter(|file| file.path().is_some());
        files
            .map(|file| file.replay().unwrap())
            .map(|replay| (replay.clone(), verify(replay, None).status))
            .collect()
    }

    /// Advances the clock until the game's card appears, and returns the card's text.
    pub fn await_card(&mut self) -> String {
        self.wait_until(|driver| {
            driver.shell.update(TICK);
            driver.shell.game_view().unwrap().card.is_some()
        });
        self.shell.status()
    }

    /// Steers right until the game is lost.
    pub fn lose(&mut self) {
        self.keys("Right");
        assert!(self.await_card().starts_with("Game over"), "{}", self.shell.status());
    }
}
