//! Named actions, questions, undo, and what the menus do for whole games.

use super::phone::game;
use crate::app::testing::{Driver, PHONE, write};
use crate::app::{Device, Event, Key, Route, Spot};
use crate::engine::{ActionName, Dir, Input};
use crate::runner::Status;
use crate::store::Request;
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);
const STEPWISE: &str = "turn_based: true";
const SHOOTER: &str = "mod = { api = 2, actions = { 'fire', 'jump' } } function on_action() end";

/// Asks after this tick, and scores the number of the answer.
fn asking(tick: u32) -> String {
    format!(
        "mod = {{ api = 2 }}
         local function ask()
           if game.tick() == {tick} then game.ask('Which?', {{ 'One', 'Two\\27[2J', 'Three' }}) end
         end
         function on_start() ask() end
         function on_tick() ask() end
         function on_choice(e) snake.add_score(10 * e.index) end"
    )
}

fn desktop(fields: &str, lua: &str, players: u8) -> Driver {
    let mut driver = game(fields, lua, players);
    driver.on(Device::default(), (1280, 720));
    driver
}

impl Driver {
    fn reach(&mut self, tick: u32) {
        self.wait_until(|it| it.frame().tick == tick && !it.shell.title().contains("(loading)"));
    }

    /// Waits for a question, and until it has been read.
    fn read_question(&mut self) {
        self.wait_until(|driver| driver.shell.title().ends_with("(question)"));
        self.shell.update(SECOND);
    }

    /// The inputs so far, each with its tick.
    fn moves(&self) -> String {
        let presses = self.shell.replay().unwrap().log.presses;
        Vec::from_iter(presses.iter().map(|it| format!("{} {}", it.tick, it.input.name())))
            .join(", ")
    }

    fn hints(&self) -> Vec<String> {
        let hints = self.shell.show().unwrap().hints;
        hints.iter().map(|hint| format!("{} {}", hint.keys[0], hint.label)).collect()
    }

    fn marked(&self) -> Option<usize> {
        self.shell.show()?.question?.marked
    }
}

#[test]
fn named_actions_are_shown_and_share_a_tick_with_a_turn() {
    let mut driver = desktop("", SHOOTER, 1);
    assert_eq!(driver.hints()[1..], ["X Fire", "C Jump", "Esc Leave"]);
    driver.keys("V Right");
    driver.reach(1);
    driver.keys("X X X X X C Down");
    driver.run_to(2);
    driver.on(PHONE, (390, 800));
    driver.tap(Spot::Action(0, Input::Named(ActionName::new("jump").unwrap())));
    driver.run_to(3);
    assert_eq!(driver.moves(), "1 right, 2 down, 2 fire, 2 jump, 3 fire, 3 jump");
}

#[test]
fn a_turn_goes_before_actions_that_cannot_share_its_tick() {
    let mut driver = desktop("", "function on_action() end", 1);
    driver.keys("Right");
    driver.reach(1);
    driver.keys("Space Space Space Space Down Down");
    driver.run_to(4);
    assert_eq!(driver.moves(), "1 right, 2 down, 3 action, 4 action");
}

#[test]
fn an_extra_key_and_undo_can_be_rebound() {
    let mut driver = Driver::at(Route::Keys);
    driver.keys("Up Enter G Left Enter Backspace");
    let keys = &driver.shell.ctx.preferences.keys;
    assert_eq!([&keys["player1.extra4"][0], &keys["undo"][0]], ["G", "Backspace"]);
}

#[test]
fn a_question_stops_the_clock_takes_no_late_key_and_counts_back_in() {
    let mut driver = desktop("", &asking(2), 1);
    driver.keys("Right");
    driver.reach(1);
    driver.run_to(2);
    driver.keys("Down Enter Space");
    driver.read_question();
    driver.keys(". 4 P P");
    driver.shell.handle(Event::Key { key: Key::Enter, repeat: true, shift: false });
    assert_eq!((driver.frame().tick, driver.marked()), (2, Some(0)));
    driver.keys("Up W Enter");
    assert_eq!(driver.shell.show().unwrap().countdown, Some(3));
    driver.keys("Down");
    driver.shell.update(2 * SECOND);
    driver.run_to(3);
    assert_eq!(driver.moves(), "1 right, 3 answer, 3 down");
    assert_eq!(driver.frame().snakes[0].state.score, 21);
}

#[test]
fn a_question_at_the_start_comes_before_ready_and_is_asked_again_after_a_save() {
    let mut driver = game("", &asking(0), 1);
    driver.read_question();
    driver.keys("1");
    assert!(driver.shell.title().ends_with("(ready)"));
    driver.write("scripts/mine.lua", &asking(0).replace("10 *", "100 *"));
    driver.read_question();
    driver.tap(Spot::Row(2));
    driver.keys("Down");
    driver.reach(1);
    assert_eq!(driver.frame().snakes[0].state.score, 300);
}

#[test]
fn a_bot_in_the_first_seat_is_not_waited_for() {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "scripts/mine.lua", &asking(1));
        let (mods, bots) = (vec!["mine".into()], vec!["greedy".into()]);
        Route::play(Request { mods, bots, ..Request::new("box") })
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
    let mut driver = desktop(STEPWISE, &asking(1), 1);
    driver.keys("Right Down Down");
    driver.read_question();
    driver.click(Spot::Row(1));
    driver.keys("Right");
    driver.reach(2);
    assert_eq!(driver.moves(), "1 right, 2 answer, 2 right");

    driver.shell.open(Route::WatchUnsaved(driver.shell.replay().unwrap().into()));
    driver.wait_until(|driver| driver.shell.status() == "Verified");
    (0..15).for_each(|_| driver.shell.update(SECOND / 10));
    assert_eq!((driver.frame().tick, driver.marked()), (1, Some(1)));
    driver.keys("T");
    driver.read_question();
    driver.keys("3 Down");
    driver.reach(2);
    assert_eq!(driver.frame().snakes[0].state.score, 31);
    driver.keys("Esc Esc G");
    driver.settle();
    driver.keys("Right");
    driver.read_question();
    assert_eq!(driver.marked(), Some(0));
}

#[test]
fn the_result_has_a_mods_words_and_winners() {
    let cases = [
        (1, "text = 'Home at last'", "You win! Home at last"),
        (2, "winners = { 2 }", "Player 2 wins the round. Player 1: 0. Player 2: 1"),
        (2, "winners = { 1, 2 }, text = 'Saved'", "Player 1 and Player 2 win the round. Saved"),
        (2, "", "Player 1 and Player 2 win the round. Player 1: 1. Player 2: 1"),
    ];
    for (players, options, expected) in cases {
        let lua = format!("mod = {{ api = 2 }} function on_tick() game.win{{ {options} }} end");
        let mut driver = game("", &lua, players);
        driver.keys("Right");
        driver.shell.update(2 * SECOND);
        driver.run_to(1);
        assert!(driver.shell.status().starts_with(expected), "{}", driver.shell.status());
    }
}

#[test]
fn undos_add_up_lose_no_key_and_leave_one_recording_of_the_moves_that_stand() {
    let mut driver = desktop(STEPWISE, "", 1);
    driver.keys("Left Down Up Down Down Down Down Down Z");
    driver.shell.handle(Event::Key { key: Key::Char('z'), repeat: true, shift: false });
    driver.keys("Z Right Left Right Right");
    driver.wait_until(|driver| driver.head() == (5, 2));
    assert_eq!(driver.moves(), "1 down, 2 down, 3 right, 4 right, 5 right");
    let [(replay, Status::Incomplete)] = &driver.recordings()[..] else { panic!() };
    assert_eq!(replay.log.presses, driver.shell.replay().unwrap().log.presses);

    driver.on(PHONE, (390, 800));
    driver.tap(Spot::Key(Key::Char('z')));
    driver.reach(4);
    driver.keys("Z Z Z Z Z Z");
    driver.wait_until(|driver| driver.shell.title().ends_with("(ready)"));
}

#[test]
fn a_win_after_an_undo_counts_and_only_once() {
    let mut driver = desktop("turn_based: true, goal: Eat(1)", "", 1);
    driver.keys("Up Z Right Z Right Z Z Down Right Up");
    driver.wait_until(|driver| driver.frame().tick == 3 && driver.frame().ending.is_over());
    let scores = &driver.store().hall_of_fame().value.tables[0].scores;
    assert!(driver.store().progress().value.has_won("test") && scores.len() == 1);
    let best = driver.store().load_replay(&driver.store().replay_of(&scores[0]).unwrap());
    assert_eq!(best.unwrap().log.presses[0].input, Input::Turn(Dir::Right));
}

#[test]
fn a_typed_name_goes_on_the_replay_and_a_better_end_after_an_undo_replaces_the_entry() {
    let mut driver = desktop("turn_based: true, goal: Eat(1)", "", 1);
    driver.keys("Down Right Up");
    driver.await_card();
    driver.keys("H");
    driver.type_text("Luna");
    driver.keys("Enter Esc");
    let [(replay, Status::Ok)] = &driver.recordings()[..] else { panic!("not one recording") };
    assert_eq!(replay.header.label(1), "Luna");
    driver.keys("Z Z Z Right");
    assert!(driver.await_card().contains("Moves: 1"));
    let scores = &driver.store().hall_of_fame().value.tables[0].scores;
    assert!(scores.iter().map(|it| (&*it.player, it.ticks)).eq([("Luna", 1)]), "{scores:?}");
}

#[test]
fn a_mods_speech_at_the_start_takes_the_place_of_the_description() {
    for (lua, caption) in [("", "Go east"), ("function on_start() game.say('Hello') end", "")] {
        let driver = desktop("description: \"Go east\"", lua, 1);
        assert_eq!(driver.shell.show().unwrap().caption, caption);
    }
}

#[test]
fn undo_takes_back_an_answer_and_is_not_for_real_time() {
    let mut driver = desktop(STEPWISE, &asking(1), 1);
    driver.keys("Right");
    driver.read_question();
    driver.keys("2 Z 3 Down Z");
    driver.read_question();
    assert_eq!(driver.moves(), "1 right");

    let mut driver = desktop("", "", 1);
    driver.keys("Right");
    driver.reach(1);
    driver.keys("Z");
    driver.run_to(2);
    assert_eq!(driver.moves(), "1 right");
}

#[test]
fn a_snake_of_one_cell_may_step_back() {
    let mut driver = desktop("turn_based: true, length: 1", "", 1);
    driver.keys("Left");
    driver.reach(1);
    assert_eq!(driver.head(), (1, 0));
}

#[test]
fn the_picker_keeps_what_a_mod_requires_on_and_before_it() {
    let mut driver = Driver::new(|ctx| {
        for (name, needs) in [("aa", "'ab'"), ("ab", "'ac'"), ("ac", ""), ("ad", "'nowhere'")] {
            let lua =
                format!("mod = {{ api = 2, requires = {{ {needs} }} }} function on_tick() end");
            write(&ctx.store, &format!("scripts/{name}.lua"), &lua);
        }
        Route::Mods
    });
    let chosen = |driver: &Driver| driver.shell.ctx.preferences.mods.join(" ");
    driver.wait_until(|driver| driver.shell.title().ends_with("aa"));
    driver.keys("Enter");
    driver.wait_until(|driver| chosen(driver) == "ac ab aa");
    driver.keys(",");
    assert_eq!(driver.toast(), "Aa needs Ab, which is on and loads before it");
    assert_eq!(chosen(&driver), "ac ab aa");
    driver.keys("Down Enter");
    assert_eq!((&*chosen(&driver), driver.toast()), ("ac", "Also off, for want of Ab: Aa"));
    driver.keys("Down Down Enter");
    driver.wait_until(|driver| driver.toast() == "Ad needs Nowhere, which is missing");
}
