//! The debugger, in the viewer and in a game.

use crate::engine::Cell;
use crate::runner::testing::scene;
use crate::screens::Route;
use crate::screens::stage::debugger::{Debugger, RowKind};
use crate::screens::testing::{Driver, PHONE, game};
use crate::ui::input::DeviceEvent;
use crate::ui::{ClickTarget, Command};

const GEMS: &str = "local count = 0
    bag = { spare = true }
    function on_start() items.add(6, 1, { kind = 'gem' }) end
    function on_tick(e)
      if e.tick % 3 == 0 then count = count + 1 bag.spare = nil bag.last = e.tick print('gem', count) end
    end";

/// Opens the debugger on a replay of 20 ticks, paused at tick 0.
fn viewing(mods: &[&str]) -> Driver {
    let game = scene("..>...../.......#", "food: 0, wrap: true");
    let replay = mods.iter().fold(game, |game, lua| game.with(lua)).run(20).replay;
    let mut driver = Driver::at(Route::WatchUnsaved(replay.into()));
    driver.wait_until(|driver| driver.shell.status().starts_with("Verified"));
    driver.debug_keys("Home Space F3");
    driver
}

impl Driver {
    fn debugger(&self) -> &Debugger {
        self.shell.game_view().unwrap().debugger.expect("an open debugger")
    }

    fn await_debugger(&mut self) {
        self.shell.update(Default::default());
        self.wait_until(|driver| driver.shell.game_view().unwrap().frame.is_some());
        self.wait_until(|driver| !driver.debugger().is_busy());
        // A jump that waited for the scan has only now been made.
        self.shell.update(Default::default());
        self.wait_until(|driver| !driver.debugger().is_busy());
    }

    fn debug_keys(&mut self, names: &str) {
        self.keys(names);
        self.await_debugger();
    }

    fn add_watch(&mut self, expression: &str) {
        self.keys("W");
        self.type_text(expression);
        self.debug_keys("Enter");
    }

    /// Returns the rows without the headings. A `*` marks those that changed in this tick.
    fn debug_rows(&self) -> Vec<String> {
        let rows = (0..).map_while(|index| self.debugger().row(index));
        rows.filter(|row| row.kind != RowKind::Heading)
            .map(|row| {
                let mark = if row.has_changed { "*" } else { "" };
                format!("{mark}{}{}{}", row.name, row.separator(), row.value)
            })
            .collect()
    }

    fn await_frame(&mut self, tick: u32) {
        self.wait_until(|it| it.shell.game_view().unwrap().frame.is_some_and(|it| it.tick == tick));
    }
}

#[test]
fn the_variables_follow_a_seek_with_this_ticks_changes_marked() {
    let mut driver = viewing(&[GEMS]);
    assert_eq!(driver.debug_rows(), ["bag = { spare = true }", "count = 0"]);
    driver.debug_keys("End Left Left");
    assert_eq!(driver.debug_rows(), ["*bag = { last = 18 }", "*count = 6"]);
    driver.debug_keys("Left");
    assert_eq!(driver.debug_rows(), ["bag = { last = 15 }", "count = 5"]);
}

#[test]
fn an_open_table_shows_an_entry_that_has_just_been_removed() {
    let mut driver = viewing(&[GEMS]);
    driver.debug_keys("Down Enter Right Right Right");
    assert_eq!(driver.debug_rows()[1..3], ["*last = 3", "*spare = nil"]);
}

#[test]
fn a_mods_heading_shows_its_time() {
    let mut driver = viewing(&[GEMS]);
    driver.debug_keys("Right");
    assert!(driver.debugger().detail().contains("s a tick"), "{}", driver.debugger().detail());
}

#[test]
fn it_shows_what_was_printed_up_to_this_tick_and_goes_to_a_line() {
    let mut driver = viewing(&[GEMS]);
    driver.debug_keys("O Right Right Right Right Right Right");
    assert_eq!(driver.debug_rows(), ["3: gem  1", "*6: gem  2"]);
    driver.debug_keys("Up Enter");
    assert_eq!(driver.frame().tick, 3);
}

#[test]
fn a_watchs_changes_are_on_the_timeline_and_keys_jump_between_them() {
    let mut driver = viewing(&[GEMS]);
    driver.add_watch("count // 2");
    assert_eq!(driver.shell.game_view().unwrap().playback_bar.unwrap().changes, [6, 12, 18]);
    driver.debug_keys("] ] ] [");
    assert!(driver.shell.status().ends_with("Tick 12. count // 2 = 2 (was 1; 3 changes)"));
    driver.debug_keys("] ]");
    assert_eq!(driver.toast(), "It does not change after tick 18");
}

#[test]
fn a_watch_starts_from_the_selected_row() {
    let mut driver = viewing(&[GEMS]);
    driver.debug_keys("Down Enter Down W Enter");
    assert_eq!(driver.debug_rows()[0], "bag.spare = true");
}

#[test]
fn a_watch_finds_the_mod_that_has_its_variable() {
    let mut driver = viewing(&[GEMS, "other = 1"]);
    driver.debug_keys("Up");
    driver.add_watch("count + 7");
    assert_eq!(driver.debugger().detail(), "count + 7 = 7 (6 changes; in a)");
}

#[test]
fn a_watch_that_does_not_compile_can_be_corrected() {
    let mut driver = viewing(&[GEMS]);
    driver.add_watch("count +");
    assert_eq!(driver.debug_rows()[0], "count +: unexpected symbol near <eof>");
    driver.keys("Enter End");
    driver.type_text("1");
    driver.debug_keys("Enter");
    assert_eq!(driver.debug_rows()[..2], ["count +1 = 1", "bag = { spare = true }"]);
}

#[test]
fn keys_point_at_a_cell() {
    let mut driver = viewing(&[GEMS]);
    let mut point = |keys| {
        driver.keys(keys);
        driver.debugger().pointed_cell(&driver.frame(), |_| None).unwrap().1
    };
    assert_eq!(point("L"), "(2, 0): head of snake 1");
    assert_eq!(point("J"), "(1, 0): segment 2 of snake 1");
    assert_eq!(point("K J J"), "(7, 1): wall");
    assert_eq!(point("J"), "(6, 1): item 1 \"gem\"");
}

#[test]
fn the_mouse_points_at_a_cell() {
    let mut driver = viewing(&[GEMS]);
    driver.draw();
    let before = driver.canvas.pixels();
    driver.shell.handle(DeviceEvent::MouseMove(crate::ui::Point { x: 400, y: 300 }));
    driver.draw();
    assert!(driver.canvas.pixels() != before);
    let pointed = driver.debugger().pointed_cell(&driver.frame(), |_| Some(Cell::new(0, 1)));
    assert_eq!(pointed.unwrap().1, "(0, 1): floor");
}

#[test]
fn a_finger_can_add_follow_and_remove_a_watch() {
    let mut driver = viewing(&[GEMS]);
    driver.on(PHONE, (320, 568));
    driver.tap(ClickTarget::Detail(2));
    driver.tap(ClickTarget::Command(Command::AddWatch));
    driver.tap(ClickTarget::Command(Command::Confirm));
    driver.await_debugger();
    driver.tap(ClickTarget::Command(Command::NextChange));
    driver.await_debugger();
    assert_eq!(driver.debug_rows()[0], "*count = 1");
    driver.tap(ClickTarget::Check(0));
    assert!(driver.shell.ctx.watches.is_empty());
}

#[test]
fn a_stuck_watch_leaves_the_viewer_working() {
    let mut driver = viewing(&[GEMS]);
    driver.keys("W");
    driver.type_text("('a'):rep(99):find(('a*'):rep(30) .. 'b')");
    driver.keys("Enter End");
    driver.draw();
    assert!(driver.debugger().is_busy());
    assert_eq!(driver.frame().tick, 20);
}

/// Starts a game with [`GEMS`], and pauses it at tick 4 with the debugger open.
fn paused_game() -> Driver {
    let mut driver = game("wrap: true", GEMS, 1);
    driver.start("Right");
    driver.run_to(4);
    driver.debug_keys("P F3");
    driver
}

#[test]
fn a_paused_game_shows_its_variables_and_follows_a_step() {
    let mut driver = paused_game();
    assert_eq!(driver.debug_rows()[1], "count = 1");
    for tick in [5, 6] {
        driver.keys(".");
        driver.await_tick(tick);
    }
    driver.await_debugger();
    assert_eq!(driver.debug_rows()[1], "*count = 2");
}

#[test]
fn the_arrows_steer_a_step_only_after_tab() {
    let mut driver = paused_game();
    driver.keys("Down .");
    driver.await_tick(5);
    driver.keys("Tab Down .");
    driver.await_tick(6);
    assert_eq!(driver.moves(), "1 right, 6 down");
}

#[test]
fn a_paused_game_looks_back_to_a_change_and_is_then_as_it_was() {
    let mut driver = paused_game();
    let before = driver.shell.replay();
    driver.add_watch("count");
    driver.keys("[");
    driver.await_frame(3);
    driver.await_debugger();
    assert_eq!(driver.debug_rows()[0], "*count = 1");
    driver.keys("Esc");
    assert_eq!(driver.shell.title(), "Moonsnake - test (paused)");
    assert_eq!(driver.shell.replay(), before);
}

#[test]
fn escape_closes_the_debugger_before_it_leaves_the_game() {
    let mut driver = paused_game();
    driver.keys("Esc");
    assert!(driver.shell.game_view().unwrap().debugger.is_none());
}

#[test]
fn a_reload_that_fails_shows_the_variables_at_its_error() {
    let mut driver = paused_game();
    let broken = "function on_tick(e) local left = 2 - e.tick\n return 1 // left end";
    driver.write("scripts/mine.lua", broken);
    driver.wait_until(|driver| !driver.problem().is_empty());
    driver.await_debugger();
    assert_eq!(driver.debugger().heading(), "Error at 2");
    assert_eq!(driver.debug_rows()[..2], ["e = { tick = 2 }", "left = 0"]);
}

#[test]
fn a_gamepad_opens_the_debugger_and_types_a_watch() {
    let mut driver = game("", "local b = 5 function on_tick() b = b + 1 end", 1);
    driver.choose_by_pad(0, "Debug");
    driver.pad(0, "RT");
    driver.await_tick(1);
    driver.await_debugger();
    driver.pad(0, "X");
    // This types "-b".
    driver.pad(0, "Up Right Right Right A Down Left Left A Start");
    driver.await_debugger();
    assert!(driver.debug_rows().iter().any(|row| row.ends_with("-6")), "{:?}", driver.debug_rows());
}
