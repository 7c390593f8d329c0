//! Tests of the screens on a phone and in a web page: touch, small layouts, and the shell's methods
//! for the browser.

use crate::render::{Canvas, Rect};
use crate::replay::Replay;
use crate::runner::testing::scene;
use crate::runner::{Status, verify};
use crate::screens::Route;
use crate::screens::testing::UNPAINTED;
use crate::screens::testing::{self, Driver, PHONE, write};
use crate::store::{Date, HighScore, LeaderboardKey, LoadRequest, Pace};
use crate::ui::input::{DeviceEvent, TouchPhase};
use crate::ui::{ClickTarget, Command, Device};
use std::time::Duration;

impl Driver {
    fn await_status(&mut self, part: &str) {
        self.wait_until(|driver| driver.shell.status().contains(part));
    }
}

fn upright(mut driver: Driver) -> Driver {
    driver.on(PHONE, (390, 844));
    driver
}

fn game(fields: &str, lua: &str, players: u8) -> Driver {
    upright(testing::game(fields, lua, players))
}

fn watch(text: &str) -> Driver {
    let mut driver = upright(Driver::new(|ctx| {
        write(&ctx.store, "replays/game.replay", text);
        Route::Watch("game".into())
    }));
    driver.wait_until(|driver| !driver.shell.status().starts_with("Loading"));
    driver
}

fn long_replay() -> String {
    scene("..>.....", "food: 0, wrap: true").run(400).replay.to_text()
}

#[test]
fn a_swipe_steers_before_it_ends_and_turns_again_but_not_for_an_arc() {
    let mut driver = game("", "", 1);
    driver.on(Device { density: 3.0, ..PHONE }, (390, 844));
    driver.drag(&[(500, 900), (500, 940)]);
    assert!(driver.shell.title().ends_with("(ready)"), "40 pixels are a tremor at this density");
    for at in [(500, 960), (500, 1020), (440, 1070), (380, 1075), (300, 1075)] {
        driver.finger(0, TouchPhase::Move, at);
    }
    driver.await_tick(1);
    driver.run_to(3);
    assert_eq!((&*driver.moves(), driver.head()), ("1 down, 2 left", (0, 1)));
}

#[test]
fn a_turn_based_level_takes_one_step_a_swipe() {
    let mut driver = game("turn_based: true", "", 1);
    driver.drag(&[(100, 300), (150, 300), (200, 300), (200, 400)]);
    driver.finger(0, TouchPhase::Up, (200, 400));
    driver.drag(&[(100, 300)]);
    driver.finger(0, TouchPhase::Up, (160, 300));
    driver.wait_until(|driver| driver.frame().tick >= 2);
    assert_eq!(driver.moves(), "1 right, 2 right");
}

#[test]
fn the_action_button_acts_as_it_is_touched_while_another_finger_swipes() {
    assert!(
        game("", "", 1)
            .shell
            .input
            .hit_map
            .targets
            .iter()
            .all(|it| it.1 != ClickTarget::Command(Command::Action(0)))
    );
    let mut driver = game("", "function on_action() end", 1);
    let button = driver.middle_of(ClickTarget::Command(Command::Action(0)));
    driver.drag(&[(100, 300), (100, 330)]);
    driver.await_tick(1);
    driver.finger(1, TouchPhase::Down, button);
    driver.finger(0, TouchPhase::Move, (130, 330));
    driver.finger(1, TouchPhase::Up, button);
    driver.run_to(4);
    assert_eq!(driver.moves(), "1 down, 2 right, 3 action");
}

#[test]
fn two_people_swipe_on_their_own_sides() {
    let mut driver = game("", "", 2);
    driver.drag(&[(300, 300), (300, 270)]);
    driver.shell.update(Duration::from_secs(2));
    driver.run_to(1);
    driver.drag(&[(100, 300), (100, 330)]);
    driver.run_to(2);
    let presses = Vec::from_iter(driver.shell.replay().unwrap().log.presses.iter());
    assert!(presses.iter().map(|it| (it.player, it.input.name())).eq([(2, "up"), (1, "down")]));
}

#[test]
fn a_tap_chooses_unless_the_finger_strays_or_is_cancelled() {
    let mut driver = upright(Driver::at(Route::Title));
    let (x, y) = driver.middle_of(ClickTarget::Row(8));
    for (phase, at) in [(TouchPhase::Cancel, (x, y)), (TouchPhase::Up, (0, y))] {
        driver.drag(&[(x, y)]);
        driver.finger(0, phase, at);
        assert_eq!(driver.shell.status(), "Title");
    }
    driver.tap(ClickTarget::Row(8));
    driver.tap(ClickTarget::Adjust(1, 1));
    assert_eq!((driver.shell.ctx.preferences.pace, driver.shell.wants_text()), (Pace::Fast, false));
    driver.tap(ClickTarget::Row(0));
    assert!(driver.shell.wants_text());
    driver.shell.update(Duration::ZERO);
    driver.shell.handle(DeviceEvent::Typed('Z'));
    driver.tap(ClickTarget::Command(Command::FinishTyping));
    assert_eq!((&*driver.shell.ctx.preferences.player, driver.shell.wants_text()), ("Z", false));
}

#[test]
fn a_drag_scrolls_a_list_even_from_a_control_and_chooses_nothing() {
    let mut driver = upright(Driver::at(Route::Mods));
    driver.await_status("Mods - ");
    let (x, y) = driver.middle_of(ClickTarget::Check(4));
    let top = driver.middle_of(ClickTarget::Row(0));
    let before = driver.shell.status();
    let end = (x, driver.middle_of(ClickTarget::Row(1)).1);
    driver.drag(&[(x, y), (x, y - 30), end]);
    driver.finger(0, TouchPhase::Up, end);
    assert_eq!((driver.middle_of(ClickTarget::Row(3)), driver.shell.status()), (top, before));
    assert!(driver.shell.ctx.preferences.mods.is_empty());
}

#[test]
fn a_finger_drags_the_timeline_which_plays_on_when_it_is_cancelled() {
    let mut driver = watch(&long_replay());
    let y = driver.middle_of(ClickTarget::Command(Command::PlayOrPause)).1;
    driver.drag(&[(100, y + 15), (219, y - 90)]);
    driver.shell.update(Duration::from_millis(100));
    assert!((190..210).contains(&driver.frame().tick), "{}", driver.frame().tick);
    driver.finger(0, TouchPhase::Cancel, (0, 0));
    assert!(
        driver.frame().tick >= 190
            && driver.shell.game_view().unwrap().playback_bar.unwrap().is_playing
    );
}

#[test]
fn on_a_phone_on_its_side_the_viewer_s_controls_leave_the_board_most_of_the_screen() {
    let mut driver = watch(&long_replay());
    driver.on(PHONE, (844, 346));
    let targets = &driver.shell.input.hit_map.targets;
    assert!(targets.iter().all(|(rect, _)| rect.x >= 500), "{targets:?}");
}

#[test]
fn on_a_small_phone_every_button_of_the_viewer_is_on_one_of_the_pages() {
    for size in [(320, 500), (568, 276), (844, 346)] {
        let mut driver = watch(&long_replay());
        driver.on(PHONE, size);
        let hints = driver.shell.game_view().unwrap().hints;
        let mut unseen = Vec::from_iter(hints.into_iter().flat_map(|hint| hint.commands));
        for _ in 0..10 {
            driver.draw();
            let targets = Vec::from_iter(driver.shell.input.hit_map.targets.iter().map(|it| it.1));
            unseen.retain(|&command| !targets.contains(&ClickTarget::Command(command)));
            if targets.contains(&ClickTarget::MoreButtons) {
                driver.tap(ClickTarget::MoreButtons);
            }
        }
        assert_eq!(unseen, [], "at {size:?}");
    }
}

#[test]
fn a_page_in_a_frame_does_not_claim_that_a_file_was_downloaded() {
    let mut driver = upright(Driver::at(Route::Title));
    driver.shell.ctx.may_block_downloads = true;
    driver.shell.ctx.save_export("game", "replay", Ok(Vec::new()));
    assert_eq!(driver.toast(), "Asked the browser to download game.replay");
}

#[test]
fn a_page_cannot_be_quit() {
    let mut driver = upright(Driver::at(Route::Title));
    driver.keys("Esc Esc End Enter");
    assert_eq!(driver.shell.status(), "How to play");
}

#[test]
fn the_status_gives_the_verdict_while_the_playhead_is_still_at_the_start() {
    let text = long_replay();
    let faulty = scene("..>.....", "food: 0, wrap: true")
        .with("function on_tick() if game.tick() > 5 then error('boom') end end");
    let cases = [
        (text.clone(), "Verified"),
        (text[..text.find("128 check").unwrap()].into(), "Unfinished"),
        (text.replace("\n64 check", "\n2 down\n64 check"), "This replay differs at tick 64"),
        (text.replace("\n64 check", "\n2 sideways\n64 check"), "game.replay:"),
        (faulty.run(9).replay.to_text(), "a.lua:1"),
    ];
    for (text, expected) in cases {
        let status = watch(&text).shell.status();
        assert!(status.contains(expected), "{status}");
    }
}

#[test]
fn a_game_gives_a_replay_that_verifies_at_any_time_and_saves_it_when_over() {
    let mut driver = game("", "", 1);
    driver.shell.ctx.change_preferences(|it| it.was_asked_for_name = true);
    driver.start("Right");
    assert_eq!(verify(driver.shell.replay().unwrap(), None).status, Status::Ok);
    driver.lose();
    assert_eq!(
        driver.shell.status(),
        "Game over. Fell off the edge. Time: 0.6 s. Score: 1. Length: 4"
    );
    driver.keys("Tab");
    let [page, replay] = ["Save page", "Save replay"].map(|label| {
        let choices = driver.shell.game_view().unwrap().card.unwrap().choices;
        driver.tap(ClickTarget::Row(choices.iter().position(|it| it.label == label).unwrap()));
        let name = driver.toast().strip_prefix("Downloaded ").unwrap();
        std::fs::read(driver.store().files.home().join("exports").join(name)).unwrap()
    });
    let played: Replay = driver.shell.replay().unwrap();
    assert_eq!(driver.shell.header(), Some(&played.header));
    assert!(
        page == crate::page::of_replay(&played).unwrap() && replay == played.to_text().as_bytes()
    );
}

/// Calls `visit` with every screen, card and panel in turn.
pub fn tour(mut visit: impl FnMut(&str, &mut Driver)) {
    let mut driver = Driver::at(Route::Title);
    let mut entered = None;
    for level in ["pocket", "saturn", "open30", "box"] {
        let store = driver.store();
        let header = store.loader.load_game(&LoadRequest::new(level)).game.unwrap().header;
        for score in 1..9 {
            let player = "Selene".into();
            let date = Date(0);
            let time_ms = None;
            let replay = None;
            let entry = HighScore {
                player,
                score,
                length: 12,
                ticks: 9,
                time_ms,
                date,
                seed: 0,
                replay,
                received: None,
            };
            assert_eq!(store.profile.add_score(&header, Pace::Normal, entry.clone()).problem, None);
            entered =
                Some(Route::NameEntry(LeaderboardKey::of(&header, Pace::Normal).into(), entry, 0));
        }
    }
    driver.shell.ctx.change_preferences(|it| it.mods = vec!["bonus_fruit".into(), "dash".into()]);
    driver.write(
        "levels/four.ron",
        r#"(map: ["..>...<..", "....*....", "..>...<.."], goal: Eat(9))"#,
    );
    let play =
        |level: &str, players| Route::play(LoadRequest { players, ..LoadRequest::new(level) });
    let dashing =
        LoadRequest { mods: vec!["dash".into(), "lives".into()], ..LoadRequest::new("box") };
    let stops = [
        ("title", Route::Title, "Title", ""),
        ("levels", Route::Levels, "Levels - ", ""),
        ("arenas", Route::Levels, "Levels - ", "Left Left Left"),
        ("mods", Route::Mods, "Mods - ", ""),
        ("setting", Route::Mods, "Mods - ", "Tab Enter"),
        ("replays", Route::Replays, "Replays - ", "Down Down Down"),
        ("no_replays", Route::Replays, "Replays - ", "Left"),
        ("filter", Route::Replays, "Replays - ", "F"),
        ("match", Route::Match(Some("four".into())), "", "Down"),
        ("guest", Route::Match(None), "", "Down N"),
        ("hall", Route::HallOfFame, "", ""),
        ("naming", entered.unwrap(), "", ""),
        ("options", Route::Options, "", ""),
        ("keys", Route::Keys, "", ""),
        ("instructions", Route::Instructions, "", ""),
        ("ready", play("07_fireflies", 1), "(ready)", ""),
        ("four", play("four", 4), "(ready)", ""),
        ("action", Route::play(dashing), "(ready)", "Right"),
        ("paused", play("box", 1), "(ready)", "Right P"),
        ("held", play("box", 1), "(ready)", "F3 ."),
        ("ending", Route::Finale("26_full_moon".into()), "to win", ""),
        ("viewer", Route::Watch("bot_five_mods".into()), "Verified", "PageDown PageDown"),
        ("debugger", Route::Watch("bot_five_mods".into()), "Verified", "PageDown Right F3"),
        ("watch", Route::Watch("bot_five_mods".into()), "Verified", "F3 W"),
        ("clip", Route::Watch("bot_five_mods".into()), "Verified", "PageDown I PageDown O"),
        ("send", Route::Replays, "Replays - ", "A"),
        ("gif", Route::Watch("bot_duel".into()), "Verified", "E M"),
    ];
    for (name, route, status, keys) in stops {
        driver.shell.open(route);
        driver.await_status(status);
        keys.split_terminator(' ').for_each(|key| driver.keys(key));
        visit(name, &mut driver);
    }
    let mut driver = game("", "", 1);
    driver.lose();
    visit("result", &mut driver);
    let mut driver = game("", "function on_start()\n  snake.grow(nothing.at_all + 1)\nend", 1);
    driver.await_status("mine.lua:2");
    visit("error", &mut driver);
}

#[test]
fn on_a_phone_every_screen_is_painted_whole_and_every_spot_takes_a_finger() {
    tour(|name, driver| {
        for size in [(360, 600), (844, 346), (640, 720)] {
            driver.shell.ctx.device = PHONE;
            driver.canvas = Canvas::new(size.0, size.1);
            let canvas = driver.canvas.bounds();
            driver.draw();
            assert!(!driver.canvas.pixels().contains(&UNPAINTED), "{name} at {size:?}");
            let targets = &driver.shell.input.hit_map.targets;
            assert!(!targets.is_empty());
            for (index, &(rect, target)) in targets.iter().enumerate() {
                // A text field has a small click target for each letter.
                if matches!(target, ClickTarget::Caret(_)) {
                    continue;
                }
                let fault = format!("{target:?} of {name} at {size:?} is {rect:?}");
                assert!(rect.intersect(canvas) == rect && rect.w.min(rect.h) >= 43, "{fault}");
                // Click targets must not overlap, except for the controls inside a row.
                let overlaps =
                    |it: &(Rect, ClickTarget)| !it.0.intersect(rect.inset(3, 3)).is_empty();
                let is_row = matches!(target, ClickTarget::Row(_) | ClickTarget::Detail(_));
                assert!(is_row || !targets[index + 1..].iter().any(overlaps), "{fault}");
            }
        }
    });
}

#[test]
fn on_a_small_phone_a_win_leaves_the_whole_board_in_view_at_its_size() {
    let mark = "function on_draw() draw.rect(0, 0, 8, 5, '#ff00ff') end";
    let mut driver = game("goal: Eat(1)", mark, 1);
    driver.shell.ctx.preferences.reduced_motion = true;
    let board_area = |driver: &mut Driver| {
        driver.on(PHONE, (320, 568));
        driver.canvas.pixels().into_iter().filter(|&pixel| pixel == 0xff00ff).count()
    };
    let before = board_area(&mut driver);
    driver.keys("Right");
    assert!(driver.await_card().starts_with("You win"));
    assert_eq!(board_area(&mut driver), before);
    let labels = |driver: &Driver| {
        let choices = driver.shell.game_view().unwrap().card.unwrap().choices;
        Vec::from_iter(choices.into_iter().map(|it| it.label))
    };
    assert_eq!(labels(&driver)[..2], ["Play again", "More…"]);
    driver.tap(ClickTarget::Row(1));
    assert!(labels(&driver).contains(&"Save page".into()));
}

#[test]
fn hints_that_need_two_rows_share_them_evenly_whether_it_plays_or_not() {
    let mut driver = Driver::at(Route::Watch("bot_five_mods".into()));
    driver.await_status("Verified");
    let hints = |driver: &mut Driver| {
        driver.on(Device { is_page: true, ..Device::default() }, (1280, 676));
        let targets = &driver.shell.input.hit_map.targets;
        let place = |command| targets.iter().find(|it| it.1 == ClickTarget::Command(command));
        [Command::Race, Command::MakeGif, Command::Back].map(|it| place(it).unwrap().0)
    };
    let [race, gif, back] = hints(&mut driver);
    assert!(race.y < gif.y && gif.y == back.y);
    driver.keys("Space");
    assert_eq!(hints(&mut driver), [race, gif, back]);
}
