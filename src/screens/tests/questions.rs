//! A mod's questions, in a game and in its replay.

use crate::screens::Route;
use crate::screens::testing::{Driver, PHONE, game, write};
use crate::store::LoadRequest;
use crate::ui::input::{DeviceEvent, Key, Keystroke, TouchPhase};
use crate::ui::{ClickTarget, Device};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);
const STEPWISE: &str = "turn_based: true";

/// Returns a mod that asks a question after `tick`, and adds the answer's number to the score.
fn asking(tick: u32) -> String {
    format!(
        "local function ask()
           if game.tick() == {tick} then game.ask('Which?', {{ 'One', 'Two\\27[2J', 'Three' }}) end
         end
         function on_start() ask() end
         function on_tick() ask() end
         function on_choice(e) snake.add_score(10 * e.index) end"
    )
}

impl Driver {
    /// Waits for a question, and then until it accepts an answer.
    fn read_question(&mut self) {
        self.wait_until(|driver| driver.shell.title().ends_with("(question)"));
        self.shell.update(SECOND);
    }

    fn marked(&self) -> Option<usize> {
        self.shell.game_view()?.question?.marked
    }
}

#[test]
fn a_question_stops_the_clock_takes_no_late_key_and_counts_back_in() {
    let mut driver = game("", &asking(2), 1);
    driver.start("Right");
    driver.run_to(2);
    driver.keys("Down Enter Space");
    driver.read_question();
    driver.keys(". 4 P P");
    driver
        .shell
        .handle(DeviceEvent::Key(Keystroke { repeat: true, ..Keystroke::plain(Key::Enter) }));
    assert_eq!((driver.frame().tick, driver.marked()), (2, Some(0)));
    driver.keys("Up W Enter");
    assert_eq!(driver.shell.game_view().unwrap().countdown, Some(3));
    driver.keys("Down");
    driver.shell.update(2 * SECOND);
    driver.run_to(3);
    assert_eq!(driver.moves(), "1 right, 3 answer, 3 down");
    assert_eq!(driver.frame().snakes[0].state.score, 21);
}

#[test]
fn a_question_at_the_start_comes_before_ready_and_is_asked_again_after_a_save() {
    let mut driver = game("", &asking(0), 1);
    driver.on(PHONE, (390, 844));
    driver.read_question();
    driver.keys("1");
    assert!(driver.shell.title().ends_with("(ready)"));
    driver.write("scripts/mine.lua", &asking(0).replace("10 *", "100 *"));
    driver.read_question();
    driver.tap(ClickTarget::Row(2));
    driver.start("Down");
    assert_eq!(driver.frame().snakes[0].state.score, 300);
}

#[test]
fn a_bot_in_the_first_seat_is_not_waited_for() {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "scripts/mine.lua", &asking(1));
        let mods = vec!["mine".into()];
        let bots = vec!["greedy".into()];
        Route::play(LoadRequest { mods, bots, ..LoadRequest::new("box") })
    });
    driver.settle();
    driver.wait_until(|driver| {
        driver.shell.update(SECOND);
        assert_eq!(driver.marked(), None);
        driver.frame().tick > 2
    });
}

#[test]
fn the_viewer_dwells_on_an_answer_and_a_take_over_or_race_asks_afresh() {
    let mut driver = game(STEPWISE, &asking(1), 1);
    driver.keys("Right Down Down");
    driver.read_question();
    driver.click(ClickTarget::Row(1));
    driver.keys("Right");
    driver.await_tick(2);
    assert_eq!(driver.moves(), "1 right, 2 answer, 2 right");

    driver.shell.open(Route::WatchUnsaved(driver.shell.replay().unwrap().into()));
    driver.wait_until(|driver| driver.shell.status() == "Verified. Played by Player");
    (0..15).for_each(|_| driver.shell.update(SECOND / 10));
    assert_eq!((driver.frame().tick, driver.marked()), (1, Some(1)));
    driver.keys("T");
    driver.read_question();
    driver.keys("3 Down");
    driver.await_tick(2);
    assert_eq!(driver.frame().snakes[0].state.score, 31);
    driver.keys("Esc Esc G");
    driver.settle();
    driver.keys("Right");
    driver.read_question();
    assert_eq!(driver.marked(), Some(0));
}

#[test]
fn undo_takes_back_an_answer() {
    let mut driver = game(STEPWISE, &asking(1), 1);
    driver.keys("Right");
    driver.read_question();
    driver.keys("2 Z 3 Down Z");
    driver.read_question();
    assert_eq!(driver.moves(), "1 right");
}

const EARLIER: ClickTarget = ClickTarget::Adjust(0, -1);
const READ_ON: ClickTarget = ClickTarget::Adjust(0, 1);

/// Asks a question that fits no screen. Its title and its last option end in these words.
fn long_question(title_end: &str, option_end: &str, size: (usize, usize)) -> Driver {
    let story = "'Once.\\n\\n' .. ('The moon sank.\\n'):rep(45)";
    let option = "('Go on down. '):rep(12)";
    let lua = format!(
        "game.ask({story} .. '{title_end}', {{ 'a', 'b', {option} .. '{option_end}' }})
         function on_choice(e) snake.add_score(10 * e.index) end"
    );
    let mut driver = game("", &lua, 1);
    driver.read_question();
    driver.on(PHONE, size);
    driver
}

fn offers(driver: &mut Driver, target: ClickTarget) -> bool {
    driver.draw();
    driver.shell.input.hit_map.targets.iter().any(|it| it.1 == target)
}

#[test]
fn the_last_word_of_a_long_question_can_be_scrolled_to_on_any_screen() {
    for size in [(320, 568), (568, 320), (1280, 720)] {
        let pages = |title_end, option_end| {
            let mut driver = long_question(title_end, option_end, size);
            let mut pages = vec![driver.canvas.pixels()];
            while offers(&mut driver, READ_ON) {
                driver.tap(READ_ON);
                driver.draw();
                pages.push(driver.canvas.pixels());
            }
            pages
        };
        let usual = pages("1", "1");
        assert!(usual.len() > 1, "{size:?}");
        assert!(usual != pages("2", "1") && usual != pages("1", "2"), "{size:?}");
    }
}

#[test]
fn keys_read_through_a_long_question_before_they_answer_it() {
    let mut driver = long_question("", "", (320, 568));
    let enter_hint = |driver: &Driver| driver.shell.game_view().unwrap().hints[1].label.clone();
    while !offers(&mut driver, ClickTarget::Row(1)) {
        assert!(!offers(&mut driver, ClickTarget::Row(2)));
        assert_eq!(enter_hint(&driver), "Read on");
        driver.keys("Enter");
        assert_eq!(driver.marked(), Some(0));
    }
    driver.keys("Down Down");
    assert!(driver.marked() == Some(2) && !offers(&mut driver, READ_ON));
    assert_eq!(enter_hint(&driver), "Answer");
    driver.keys("Enter");
    driver.start("Down");
    assert_eq!(driver.frame().snakes[0].state.score, 30);
}

#[test]
fn a_finger_or_the_wheel_scrolls_a_long_question() {
    let mut driver = long_question("", "", (320, 568));
    assert!(!offers(&mut driver, EARLIER));
    driver.drag(&[(100, 300), (100, 270)]);
    driver.finger(0, TouchPhase::Up, (100, 270));
    assert!(offers(&mut driver, EARLIER));
    driver.shell.handle(DeviceEvent::Wheel(-1));
    assert!(!offers(&mut driver, EARLIER));
}

#[test]
fn a_question_leaves_the_cells_their_size() {
    let mark = "function on_action() end function on_draw() draw.rect(2, 0, 1, 1, '#ff00ff') end";
    let mut driver = game("", &format!("{} {mark}", asking(0)), 1);
    driver.read_question();
    let screens = [(Device::default(), (1280, 720)), (PHONE, (320, 524)), (PHONE, (844, 346))];
    let cell_areas = |driver: &mut Driver| {
        screens.map(|(device, size)| {
            driver.on(device, size);
            driver.canvas.pixels().into_iter().filter(|&pixel| pixel == 0xff00ff).count()
        })
    };
    let while_asked = cell_areas(&mut driver);
    driver.keys("1");
    assert!(driver.marked().is_none() && !while_asked.contains(&0));
    assert_eq!(while_asked, cell_areas(&mut driver));
}
