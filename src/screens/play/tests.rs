use super::game::Play;
use super::source::GameSource;
use crate::engine::{Cell, Dir, RulesVersion};
use crate::replay::{Replay, Seat};
use crate::runner::{Status, verify};
use crate::screens::testing::{Driver, write};
use crate::screens::{PlayOptions, Route};
use crate::store::{LoadRequest, Pace};
use crate::ui::input::{DeviceEvent, Key, Keystroke};
use std::fs;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);
const LEVEL: &str = r#"(map: ["..............", "..>.*.........", "..............", ".............."],
    food: 0, interval_ms: 100, mods: ["mine"])"#;

fn worth(points: u32) -> String {
    format!("function on_eat(e) e.points = {points} end")
}

fn open(level: &str, lua: &str) -> Driver {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", level);
        write(&ctx.store, "scripts/mine.lua", lua);
        let options = PlayOptions { keeps_seed: true, ..PlayOptions::default() };
        Route::Play(LoadRequest::new("test"), options)
    });
    driver.settle();
    driver
}

impl Driver {
    fn score(&self) -> i64 {
        self.frame().snakes[0].state.score
    }
}

#[test]
fn the_snake_waits_for_a_key_which_is_the_first_input_and_nothing_is_saved_before() {
    let mut driver = open(LEVEL, "");
    driver.shell.update(TICK * 5);
    assert_eq!((driver.frame().tick, driver.recordings().len()), (0, 0));
    driver.start("S");
    assert_eq!(
        (driver.head(), driver.recordings()[0].0.log.presses.get(0).unwrap().tick),
        ((2, 2), 1)
    );
}

#[test]
fn two_quick_turns_both_count_and_never_reverse_the_snake() {
    let mut driver = open(LEVEL, "");
    driver.start("Right");
    driver.keys("Down Left");
    driver.run_to(3);
    assert_eq!((driver.head(), driver.frame().snakes[0].state.alive), ((2, 2), true));
}

#[test]
fn a_press_that_changes_nothing_gives_way_to_one_behind_it() {
    let mut driver = open(LEVEL, "");
    driver.start("Right");
    driver.keys("Right Left Right Right Down");
    driver.run_to(2);
    assert_eq!(driver.head(), (3, 2));
    driver.keys("Right Up Left Down");
    driver.run_to(6);
    assert_eq!(driver.head(), (2, 1), "only three presses wait");
}

#[test]
fn a_turn_based_game_takes_a_tick_for_every_press_but_the_backward_one_and_none_for_time() {
    let mut driver = open(&LEVEL.replace("food: 0", "food: 0, turn_based: true"), "");
    driver.keys("Right Right Right Right Right Left Right");
    driver.shell.update(TICK * 9);
    driver.await_tick(6);
    assert_eq!(driver.head(), (8, 1));
}

#[test]
fn pauses_the_debugger_and_lost_focus_leave_the_recording_as_it_would_have_been() {
    let lua = "function on_tick() snake.add_score(math.random(9)) end function on_end() snake.add_score(math.random(9)) end";
    let mut plain = open(LEVEL, lua);
    let mut fussy = open(LEVEL, lua);
    plain.lose();
    fussy.start("Right");
    fussy.keys("F3 P Down");
    fussy.shell.update(TICK * 30);
    fussy.draw();
    fussy.keys(".");
    fussy.wait_until(|driver| driver.frame().tick == 2);
    fussy.resume();
    fussy.run_to(5);
    fussy.shell.handle(DeviceEvent::FocusLost);
    assert_eq!(fussy.shell.title(), "Moonsnake - test (paused)");
    fussy.keys("P");
    assert_eq!(fussy.shell.game_view().unwrap().countdown, Some(3));
    fussy.shell.update(Duration::from_secs(2));
    fussy.run_to(12);
    let mut expected = plain.recordings();
    expected[0].0.header.origin.stepped = true;
    assert_eq!((fussy.recordings(), fussy.recordings()[0].1), (expected, Status::Ok));
    let tables = |driver: &Driver| driver.store().profile.hall_of_fame().value.tables.len();
    assert_eq!((tables(&plain), tables(&fussy)), (1, 0), "a stepped game sets no record");
}

#[test]
fn nothing_survives_a_restart() {
    let lua = "local n = 0 function on_tick() n = n + 1; snake.set_score(n); items.add(n, 3, { kind = 'gem' }) end";
    let mut driver = open(LEVEL, lua);
    let fresh = driver.frame();
    driver.start("Right");
    driver.run_to(4);
    driver.keys("Down R");
    driver.settle();
    assert_eq!(driver.frame(), fresh);
    driver.start("Right");
    driver.run_to(2);
    assert_eq!((driver.score(), driver.head()), (2, (4, 1)));
}

#[test]
fn a_restart_keeps_the_recording_of_any_game_in_which_a_tick_ran() {
    let mut driver = open(LEVEL, "");
    driver.start("Right");
    for _ in 0..2 {
        driver.keys("R");
        driver.settle();
    }
    assert_eq!(Vec::from_iter(driver.recordings().iter().map(|it| it.1)), [Status::Ok]);
}

#[test]
fn a_saved_mod_changes_the_past_pauses_and_rewrites_the_recording() {
    let mut driver = open(LEVEL, &worth(1));
    driver.start("Right");
    driver.run_to(9);
    driver.write("scripts/mine.lua", &worth(50));
    driver.wait_until(|driver| driver.score() == 50);
    driver.shell.update(TICK * 5);
    assert_eq!(
        (driver.frame().tick, driver.shell.title()),
        (9, "Moonsnake - test (paused)".into())
    );
    driver.resume();
    driver.run_to(12);
    let [(replay, Status::Ok)] = &driver.recordings()[..] else { panic!("not one good recording") };
    assert!(replay.header.origin.reloaded && replay.header.mods[0].text.contains("50"));
    assert_eq!(driver.store().profile.hall_of_fame().value.tables, []);
}

#[test]
fn a_save_that_ends_the_game_sooner_pauses_before_that_and_keeps_the_later_inputs() {
    let mut driver = open(LEVEL, "");
    driver.start("Right");
    driver.run_to(9);
    driver.keys("Down");
    driver.run_to(10);
    driver.write("levels/test.ron", &LEVEL.replace("*.........", "*....#...."));
    driver.wait_until(|driver| driver.frame().tick == 3);
    assert_eq!(
        (driver.frame().snakes[0].state.alive, driver.recordings()[0].1),
        (true, Status::Incomplete)
    );
    driver.write("levels/test.ron", LEVEL);
    driver.wait_until(|driver| driver.frame().tick == 10);
    assert_eq!(driver.head(), (11, 2));
}

#[test]
fn a_broken_save_shows_over_the_last_good_game_until_it_is_mended() {
    let mut driver = open(LEVEL, &worth(7));
    driver.start("Right");
    driver.run_to(3);
    for (lua, words) in [
        ("function on_eat(e", "mine.lua:1"),
        ("function on_eat(e) e.point = 1 end", "did you mean"),
    ] {
        driver.write("scripts/mine.lua", lua);
        driver.wait_until(|driver| driver.problem().contains(words));
        assert_eq!((driver.score(), driver.frame().tick), (7, 3));
    }
    let path = driver.write("scripts/mine.lua", &worth(7));
    driver.wait_until(|driver| driver.problem().is_empty());
    assert!(!driver.recordings()[0].0.header.origin.reloaded, "nothing changed in the end");
    fs::rename(&path, path.with_extension("away")).unwrap();
    driver.wait_until(|driver| driver.problem().contains("cannot find"));
    fs::rename(path.with_extension("away"), &path).unwrap();
    driver.wait_until(|driver| driver.problem().is_empty());
}

#[test]
fn a_warning_that_comes_true_is_told_once_and_a_mended_file_takes_its_warnings_away() {
    let mut driver = open(LEVEL, "");
    let toasts = |driver: &Driver| driver.shell.ctx.toasts.showing().len();
    driver.write("scripts/mine.lua", "function on_start() snake.lenght() end");
    driver.wait_until(|driver| driver.problem().contains("lenght"));
    assert_eq!(toasts(&driver), 0);
    driver.write("scripts/mine.lua", "function on_eat() snake.lenght() end");
    driver.wait_until(|driver| driver.problem().is_empty());
    assert!(driver.shell.ctx.toasts.showing()[0].text.contains("lenght"));
    driver.write("scripts/mine.lua", &worth(2));
    driver.wait_until(|driver| toasts(driver) == 1);
    assert_eq!(driver.toast(), "Reloaded");
}

#[test]
fn a_file_that_was_broken_from_the_start_plays_once_mended() {
    for (level, lua) in
        [("(map: [", ""), (LEVEL, "oops("), (LEVEL, "function on_start() error('no') end")]
    {
        let mut driver = open(level, lua);
        assert!(driver.shell.title().ends_with("(error)"));
        driver.keys("Right P . R");
        driver.draw();
        driver.write("levels/test.ron", LEVEL);
        driver.write("scripts/mine.lua", &worth(5));
        driver.wait_until(|driver| driver.shell.title().ends_with("(ready)"));
        driver.lose();
        assert_eq!(driver.store().profile.hall_of_fame().value.tables[0].scores[0].score, 5);
    }
}

#[test]
fn a_mods_error_keeps_the_replay_and_mending_it_goes_on_from_that_tick() {
    let mut driver = open(LEVEL, "function on_eat(e) error('oops') end");
    driver.start("Right");
    driver.run_to(2);
    assert!(driver.problem().contains("oops") && driver.recordings()[0].1 == Status::Ok);
    driver.write("scripts/mine.lua", &worth(3));
    driver.wait_until(|driver| driver.problem().is_empty() && driver.score() == 3);
    assert_eq!(
        (driver.frame().tick, driver.shell.title()),
        (2, "Moonsnake - test (paused)".into())
    );
}

#[test]
fn keys_pressed_as_the_snake_dies_choose_nothing() {
    let mut driver = open(LEVEL, "");
    driver.start("Right");
    driver.run_to(12);
    driver.keys("Enter Space Esc V");
    driver.shell.update(Duration::from_secs(1));
    driver
        .shell
        .handle(DeviceEvent::Key(Keystroke { repeat: true, ..Keystroke::plain(Key::Space) }));
    assert_eq!(driver.shell.title(), "Moonsnake - test (game over)");
}

#[test]
fn saving_after_a_game_leaves_the_replay_of_its_score_alone() {
    let mut driver = open(LEVEL, &worth(2));
    driver.lose();
    driver.write("scripts/mine.lua", &worth(9));
    driver.wait_until(|driver| driver.score() == 9);
    let hall = driver.store().profile.hall_of_fame().value;
    let [table] = &hall.tables[..] else { panic!("a reloaded game set a record") };
    let kept = driver
        .store()
        .loader
        .load_replay(&driver.store().profile.replay_of(&table.scores[0]).unwrap())
        .unwrap();
    assert_eq!(verify(kept, None).summary.snakes[0].score, 2);
}

#[test]
fn a_ghost_shows_the_earlier_game_and_cannot_be_hit() {
    let mut driver = open(LEVEL, "");
    driver.lose();
    driver.keys("G");
    driver.settle();
    driver.start("Right");
    driver.run_to(4);
    driver.keys("Down");
    driver.run_to(5);
    let ghost_head = |driver: &Driver| Some(driver.shell.game_view()?.ghost?.snakes[0].body[0]);
    driver.wait_until(|driver| ghost_head(driver) == Some(Cell::new(7, 1)));
    assert_eq!((driver.head(), driver.score()), ((6, 2), 1));
}

#[test]
fn a_finished_game_exports_a_gif_with_one_key() {
    let mut driver = open(LEVEL, "");
    driver.lose();
    driver.shell.ctx.change_preferences(|it| it.player = "Luna".into());
    driver.keys("E");
    driver.wait_until(|driver| driver.toast().starts_with("Saved "));
    let gif = fs::read_dir(driver.store().files.exports_folder()).unwrap().next().unwrap().unwrap();
    assert!(fs::read(gif.path()).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_game_goes_on_when_it_cannot_be_saved_and_can_still_be_watched() {
    let mut driver = open(LEVEL, "");
    driver.write("replays", "a file where the folder should be");
    driver.lose();
    assert!(
        driver.shell.game_view().unwrap().card.unwrap().footnote.contains("could not be saved")
    );
    driver.keys("V End");
    driver.wait_until(|driver| driver.shell.title().contains("tick 12; verified"));
}

#[test]
fn winning_a_campaign_level_is_saved_and_leads_to_the_next() {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/01_first_light.ron", r#"(map: ["..>*."], goal: Eat(1))"#);
        Route::play(LoadRequest::new("01_first_light"))
    });
    driver.settle();
    driver.start("Right");
    driver.shell.update(Duration::from_secs(1));
    driver.keys("Enter");
    driver.settle();
    assert!(driver.has_won("01_first_light"));
    assert_eq!(driver.shell.title(), "Moonsnake - Craters (ready)");
}

const FOUR: &str = r#"(map: ["..>.....", "........", "..>.....", "........", "..>.....", "........",
    "..>.....", "........"], food: 0, turn_based: true)"#;

/// Returns a replay on the level `FOUR` with no inputs, in which bots have the seats in `bots`.
fn replay_of_four(driver: &Driver, bots: &[usize]) -> Replay {
    driver.write("levels/four.ron", FOUR);
    driver.write("scripts/straight.lua", "function steer() end");
    let request = LoadRequest { players: 4, ..LoadRequest::new("four") };
    let mut header = driver.store().loader.load_game(&request).game.unwrap().header;
    header.seats.fill(Seat::Person("Somebody else".into()));
    bots.iter().for_each(|&seat| header.seats[seat] = Seat::Bot("straight".into()));
    Replay { header, log: Default::default() }
}

fn race_of_four(bots: &[usize]) -> Driver {
    let mut driver = Driver::at(Route::Options);
    driver.shell.open(Route::Race(replay_of_four(&driver, bots).into()));
    driver.settle();
    driver
}

#[test]
fn people_get_the_keys_from_left_to_right_whichever_seats_the_bots_have() {
    for (bots, keys, turned) in [
        (&[][..], "S", 0),
        (&[], "K", 1),
        (&[], "Pad5", 3),
        (&[0], "Down", 3),
        (&[3], "Pad5 K", 1),
        (&[0, 3], "K S", 1),
        (&[0, 1, 3], "K S", 2),
        (&[0, 1, 2, 3], "Down", 0),
    ] {
        let mut driver = race_of_four(bots);
        driver.start(keys);
        let dirs: Vec<Dir> = driver.frame().snakes.iter().map(|snake| snake.motion.dir).collect();
        let expected = [0, 1, 2, 3].map(|seat| if seat == turned { Dir::Down } else { Dir::Right });
        assert_eq!(dirs, expected, "{bots:?} {keys}");
    }
}

#[test]
fn the_labels_and_the_result_name_people_and_bots_by_seat() {
    let mut driver = race_of_four(&[0, 2]);
    let labels = |driver: &Driver| {
        let tags = driver.shell.game_view().unwrap().name_tags.into_iter();
        Vec::from_iter(tags.map(|it| {
            format!(
                "{} {:?}",
                it.name,
                it.steering.first().map(|&up| driver
                    .shell
                    .ctx
                    .bindings
                    .key(up)
                    .unwrap()
                    .to_string())
            )
        }))
    };
    let usual = [
        "straight 1 (bot) None",
        "Player 2 Some(\"W\")",
        "straight 3 (bot) None",
        "Player 4 Some(\"Up\")",
    ];
    assert_eq!(
        (labels(&driver), driver.shell.game_view().unwrap().followed),
        (usual.map(String::from).into(), 1)
    );
    driver
        .shell
        .ctx
        .change_preferences(|it| it.keys = [("player1.up".into(), vec!["T".into()])].into());
    assert_eq!(labels(&driver)[1], "Player 2 Some(\"T\")", "chosen keys stay with their number");
    driver.keys("D D D D D D");
    driver.wait_until(|driver| driver.frame().ending.is_over());
    driver.shell.update(Duration::from_secs(1));
    let figures = driver.shell.game_view().unwrap().card.unwrap().figures;
    let names = Vec::from_iter(figures.into_iter().map(|(name, _)| name));
    assert_eq!(names, ["straight 1 (bot)", "Player 2", "straight 3 (bot)", "Player 4"]);
}

#[test]
fn a_race_and_a_take_over_keep_the_rules_and_seat_the_player_by_name() {
    let mut driver = Driver::at(Route::Options);
    let mut replay = replay_of_four(&driver, &[0]);
    replay.header.seats.truncate(2);
    replay.header.rules = RulesVersion::V1;
    let ctx = &mut driver.shell.ctx;
    ctx.preferences.player = "Luna".into();
    let race = GameSource::race(&replay.header, &ctx.store);
    for source in [race, GameSource::take_over(replay, 0, &ctx.store)] {
        let mut play = Play::new(source, Pace::Normal, None, ctx);
        while play.rounds.is_preparing() {
            play.update(Duration::ZERO, ctx);
        }
        let header = play.rounds.current.as_ref().unwrap().header();
        assert_eq!(header.rules, RulesVersion::V1);
        assert_eq!(header.seats, [Seat::Bot("straight".into()), Seat::Person("Luna".into())]);
    }
}

#[test]
fn a_refused_game_writes_no_replay_and_leaves_the_named_file_whole() {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", LEVEL);
        write(&ctx.store, "scripts/mine.lua", "mod = { settings = 7 }");
        let record = Some(write(&ctx.store, "best.replay", "precious"));
        Route::Play(LoadRequest::new("test"), PlayOptions { record, ..PlayOptions::default() })
    });
    let named = driver.store().files.home().join("best.replay");
    for keys in ["X", "Right . R", "Enter G"] {
        driver.keys(keys);
        driver.wait_until(|driver| driver.shell.next_update().is_none());
        driver.shell.update(Duration::from_secs(1));
        assert!(driver.problem().contains("settings"), "{}", driver.problem());
        assert_eq!(fs::read_to_string(&named).unwrap(), "precious");
        assert_eq!(driver.recordings(), []);
    }
}
