use crate::runner::Status;
use crate::runner::testing::scene;
use crate::screens::Route;
use crate::screens::testing::{Driver, write};
use crate::ui::input::DeviceEvent;
use crate::ui::widgets::Hint;
use crate::ui::{Command, Point};
use std::time::Duration;

const FILE: &str = "replays/game.replay";

/// Returns a replay of 400 ticks of 100 ms, in which the snake runs along one row.
fn recorded() -> String {
    scene("..>...../......../........", "food: 0, wrap: true, interval_ms: 100")
        .run(400)
        .replay
        .to_text()
}

fn watch(text: &str) -> Driver {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, FILE, text);
        Route::Watch("game".into())
    });
    driver.wait_until(|driver| {
        !driver.problem().is_empty()
            || driver.verdict().is_some_and(|it| !it.starts_with("Loading"))
    });
    driver
}

impl Driver {
    fn verdict(&self) -> Option<String> {
        Some(self.shell.game_view()?.playback_bar?.verdict.1)
    }

    /// Presses `keys`, lets `tenths` tenths of a second pass, and returns the current tick.
    fn tick_after(&mut self, keys: &str, tenths: u32) -> u32 {
        self.keys(keys);
        (0..tenths).for_each(|_| self.shell.update(Duration::from_millis(100)));
        self.frame().tick
    }
}

#[test]
fn it_plays_pauses_steps_rewinds_and_changes_speed() {
    let mut driver = watch(&recorded());
    assert_eq!((driver.tick_after("X", 10), driver.verdict().unwrap()), (10, "Verified".into()));
    assert_eq!(driver.tick_after("Space", 10), 10);
    assert_eq!(driver.tick_after("Right Right Left", 10), 11);
    assert_eq!(driver.tick_after("Up Up Up Up Up Up Up Up Space", 2), 11 + 1 + 128);
    assert_eq!(driver.tick_after("Down Down Down Down Down Down Down Down Down Down", 8), 142);
    assert_eq!(driver.tick_after("Up Up R", 20), 122);
    assert_eq!(driver.tick_after("End Space", 0), 400);
    assert_eq!(driver.tick_after("Space", 0), 0, "at the end, it starts again");
}

#[test]
fn dragging_the_timeline_seeks_and_then_carries_on() {
    let mut driver = watch(&recorded());
    driver.draw();
    driver.shell.handle(DeviceEvent::MouseDown(Point { x: 570, y: 622 }));
    assert!((190..210).contains(&driver.tick_after("X", 5)));
    driver.shell.handle(DeviceEvent::MouseMove(Point { x: 5000, y: 0 }));
    assert_eq!(driver.frame().tick, 400);
    driver.shell.handle(DeviceEvent::MouseMove(Point { x: -9, y: 0 }));
    driver.shell.handle(DeviceEvent::MouseUp(Point::default()));
    assert_eq!(driver.tick_after("X", 3), 4);
}

#[test]
fn an_edit_shows_at_the_same_tick_and_a_broken_one_over_the_last_good_game() {
    let text = recorded();
    let mut driver = watch(&text);
    driver.keys("Right Right Right");
    driver.write(FILE, &text.replace("\n64 check", "\n2 down\n64 check"));
    driver.wait_until(|driver| driver.shell.title().contains("tick 3; differs at tick 64"));
    assert_eq!(driver.head(), (3, 2));
    driver.write(FILE, &text.replace("\n64 check", "\n2 sideways\n64 check"));
    driver.wait_until(|driver| driver.problem().contains("sideways"));
    assert_eq!(driver.head(), (3, 2));
    driver.write(FILE, &text);
    driver.wait_until(|driver| driver.shell.title().contains("tick 3; verified"));
}

#[test]
fn a_file_that_is_empty_at_first_and_then_grows_is_watched_live() {
    let text = recorded();
    let mut driver = watch("");
    for (cut, tick) in [("128 check", 64), ("192 check", 128)] {
        driver.write(FILE, &text[..text.find(cut).unwrap() + 7]);
        driver.wait_until(|driver| {
            driver.shell.game_view().unwrap().playback_bar.is_some_and(|it| it.loaded == tick)
        });
        assert_eq!(driver.tick_after("X", 100), tick);
    }
}

#[test]
fn taking_over_goes_on_into_a_new_file_and_leaves_the_original() {
    let text = recorded();
    let mut driver = watch(&text);
    driver.keys("Right Right Right T");
    driver.settle();
    assert_eq!(driver.frame().tick, 3);
    driver.resume();
    driver.keys("Down");
    driver.run_to(4);
    driver.keys("Esc Esc");
    let [(original, _), (taken, Status::Ok)] = &driver.recordings()[..] else {
        panic!("not two recordings")
    };
    assert_eq!((original.to_text(), taken.log.presses.get(0).unwrap().tick), (text, 4));
    assert!(taken.header.origin.taken_over && driver.shell.title().contains("Replay game (tick 3"));
}

#[test]
fn taking_over_a_finished_game_starts_shortly_before_its_end() {
    let mut driver = watch(&scene("..>.......", "food: 0").run(20).replay.to_text());
    driver.keys("End T");
    driver.settle();
    assert_eq!((driver.frame().tick, driver.frame().snakes[0].state.alive), (4, true));
}

#[test]
fn the_key_that_leaves_says_when_it_would_quit() {
    let way_out = |driver: &Driver| driver.shell.game_view().unwrap().hints.pop().unwrap().label;
    let mut driver = watch(&recorded());
    assert_eq!(way_out(&driver), "Quit");
    driver.keys("G");
    assert_eq!(way_out(&driver), "Leave");
    driver.keys("Esc");
    assert_eq!(way_out(&driver), "Quit");
}

#[test]
fn the_last_tick_says_what_there_is_to_beat() {
    let trial = "turn_based: true, goal: Eat(1), trial: (seed: 0, gold: 1, silver: 2, bronze: 3)";
    for (fields, time, result) in [
        (trial, "2 of 2 moves", "Player 1 wins: 2 moves, for silver. Can you beat it?"),
        ("interval_ms: 100", " 0.4 s of 0.4 s", "Game over: 1 point. Can you beat it?"),
    ] {
        let game = scene("..>.*.", &format!("food: 0, {fields}")).run(9);
        let mut driver = watch(&game.replay.to_text());
        assert_eq!(driver.shell.game_view().unwrap().caption, "");
        driver.keys("End");
        let show = driver.shell.game_view().unwrap();
        assert_eq!((&*show.playback_bar.unwrap().time, &*show.caption), (time, result));
        assert_eq!(show.hints[0], Hint::new(Command::Race, "Race it").primary());
    }
}
