//! Tests that the watchdog can stop a mod wherever it is stuck, and that no thread is left running.

use super::scene;
use crate::platform::{Service, Stop};
use crate::runner::machine::{Machine, Outputs};
use crate::runner::{ScriptChecker, Session};
use crate::script::{GameErrorKind, Watchdog};
use crate::text::Source;
use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

const PATTERN: &str = "('a'):rep(200):find(('a*'):rep(20) .. 'b')";

/// A watchdog that stops the game once it has been asked this many times.
struct Countdown(Cell<u32>);

impl Watchdog for Countdown {
    fn stop_reason(&self, _: u64) -> Option<&'static str> {
        self.0.set(self.0.get().saturating_sub(1));
        (self.0.get() == 0).then_some("enough")
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

#[test]
fn every_loop_inside_lua_s_own_functions_is_stopped_at_its_line() {
    let endless = "setmetatable({}, { __len = function() return 1 << 30 end, __index = type })";
    for stuck in [
        PATTERN.into(),
        format!("while true do pcall(function() return {PATTERN} end) end"),
        "long:gsub('.-.-.-b', '')".into(),
        "for _ in long:gmatch('a*a*b') do end".into(),
        "long:find(long:sub(1, 400000) .. 'b', 1, true)".into(),
        "long:find('[' .. ('b'):rep(10000) .. 'a]*c')".into(),
        "long:find('%bab')".into(),
        format!("table.insert({endless}, 1, nil)"),
        format!("table.remove({endless}, 1)"),
        format!("table.sort({endless})"),
        format!("coroutine.wrap(table.concat)({endless})"),
    ] {
        let lua = format!(
            "local long = ('a'):rep(1000000)\nfunction on_start()\nlocal _ = 0; {stuck}\nend"
        );
        let game = scene("..>.", "").with(&lua).game;
        let (_, report) = Machine::start(&game, Outputs::default(), Countdown(Cell::new(5)));
        let error = report.done.unwrap().error.unwrap();
        assert_eq!(error.kind, GameErrorKind::Stopped, "{stuck}");
        assert_eq!(error.problem.to_string(), "a.lua:3: enough", "{stuck}");
    }
}

#[test]
fn calls_that_fail_cannot_keep_the_watchdog_waiting() {
    let game = scene("..>.", "").with("for i = 1, 9 do pcall(game.setting, 'x') print(i) end").game;
    let (_, report) = Machine::start(&game, Outputs::default(), Countdown(Cell::new(3)));
    assert_eq!(report.done.unwrap().error.unwrap().kind, GameErrorKind::Stopped);
    assert!(report.messages.len() < 3);
}

#[test]
fn a_session_that_is_dropped_frees_its_stuck_game() {
    let game = scene("..>.", "").with(&format!("function on_tick() return {PATTERN} end")).game;
    let source = Arc::downgrade(&game.header.mods[0].text);
    let mut session = Session::live(game);
    session.wait_for(0);
    session.step(Default::default());
    session.poll(Duration::from_millis(20));
    assert!(session.is_busy());
    drop(session);
    // The worker holds the last reference to the source, so this waits until its thread has ended.
    while source.strong_count() > 0 {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_script_check_stops_when_it_is_cancelled() {
    let stop = Stop::default();
    let mut found = Vec::new();
    stop.set();
    let source = Source::lua("a", &format!("return {PATTERN}"));
    ScriptChecker::new(stop).answer(source, &mut |inspection| found = inspection.problems);
    assert_eq!(found[0].to_string(), "a.lua:1: the game was closed");
}
