//! Tests of the replay browser, driven by input events.

use super::rows::{SortOrder, arrange, rows_by_tab};
use crate::engine::Outcome;
use crate::replay::{Checkpoint, FinalScores, Header, Log, Replay, Seat};
use crate::runner::Status;
use crate::screens::menus::tests::{enter_score, header, reach, score};
use crate::screens::testing::shortcut;
use crate::screens::testing::{Driver, write};
use crate::screens::{Edit, Route, Transition};
use crate::store::{HighScore, LoadRequest, Store};
use crate::ui::{ClickTarget, Command, Event};
use std::fs;
use std::time::Duration;

const OLD: &str = "moonsnake replay 1\nReplay(rules: 1, seed: 0, players: 1, level: (name: \"Old\", \
                   interval_ms: 200, map: [\"..>..\"], wrap: true), mods: [MODS])\n20 up\n";

fn game(store: &Store, player: &str, score: i64, time_ms: u64, outcome: Outcome) -> String {
    let header = Header { seats: vec![Seat::Person(player.into())], ..header(store, "box") };
    let checkpoints = vec![Checkpoint { tick: 9, hash: 0, outcome: Some(outcome) }];
    let final_scores =
        vec![FinalScores { tick: 9, time_ms, scores: [Some(score), None, None, None] }];
    Replay { header, log: Log { checkpoints, final_scores, ..Log::default() } }.to_text()
}

/// Opens the browser with the replay `ann` selected, and `bo` below it.
fn library() -> Driver {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "replays/bo.replay", &game(&ctx.store, "Bo", 9, 5000, Outcome::Lost));
        write(&ctx.store, "replays/ann.replay", &game(&ctx.store, "Ann", 4, 7000, Outcome::Won));
        let entry = HighScore { replay: Some("ann.replay".into()), ..score(4) };
        enter_score(ctx, &LoadRequest::new("box"), entry);
        Route::Replays
    });
    reach(&mut driver, "Replays - ");
    driver.keys("S");
    assert_eq!(driver.shell.status(), "Replays - ann");
    driver
}

fn read(driver: &Driver, name: &str) -> Option<String> {
    fs::read_to_string(driver.store().files.home().join(format!("replays/{name}.replay"))).ok()
}

fn replay_of_the_score(driver: &Driver) -> Option<String> {
    driver.store().profile.hall_of_fame().value.tables.remove(0).scores.remove(0).replay
}

#[test]
fn entries_show_what_is_known_and_sort_and_filter_by_it() {
    let driver = library();
    let store = driver.store();
    let ctx = &driver.shell.ctx;
    let faster = r#"Mod(name: "m", source: "function on_eat() game.set_interval(50) end")"#;
    driver.write("replays/old_2020-01-02_03-04-05.replay", &OLD.replace("MODS", ""));
    driver.write("replays/sped.replay", &OLD.replace("MODS", faster));
    enter_score(
        ctx,
        &LoadRequest::new("box"),
        HighScore { replay: Some("sped.replay".into()), ..score(6) },
    );
    let [saved, ..] = rows_by_tab(store, store.library.list(), &store.profile.hall_of_fame().value);
    let shown = |filter, order| {
        let row = |at: usize| {
            let title = &saved[at].title;
            let players = saved[at].players.as_deref().unwrap_or("?");
            format!("{title}, {players}, {}", saved[at].figures().join(" "))
        };
        Vec::from_iter(arrange(&saved, filter, order).into_iter().map(row))
    };
    let [ann, bo, old, sped] = [
        "ann, Ann, 4 points 7.0 s",
        "bo, Bo, 9 points 5.0 s",
        "Old, ?, 4.0 s",
        "sped, Player, 6 points",
    ];
    assert_eq!(shown("", SortOrder::Name), [ann, bo, old, sped]);
    assert_eq!(shown("", SortOrder::Player), [ann, bo, sped, old]);
    assert_eq!(shown("", SortOrder::Score), [bo, sped, ann, old]);
    assert_eq!(shown("", SortOrder::Time), [ann, old, bo, sped]);
    assert_eq!(shown("WON  box", SortOrder::Name), [ann]);
}

#[test]
fn the_key_that_opens_the_filter_is_not_typed_and_escape_clears_it_before_it_leaves() {
    let mut driver = library();
    driver.type_text("fover");
    assert_eq!(driver.shell.status(), "Replays - bo");
    driver.type_text("x");
    driver.keys("Enter");
    driver.draw();
    assert_eq!((&*driver.shell.status(), driver.shell.wants_text()), ("Replays", false));
    driver.keys("Esc");
    assert_eq!(driver.shell.status(), "Replays - ann");
}

#[test]
fn a_rename_takes_no_other_name_and_the_score_follows_it() {
    let mut driver = library();
    let [ann, bo] = ["ann", "bo"].map(|name| read(&driver, name));
    let taken = "Another replay has that name.";
    for (refused, why) in [("BO", taken), ("../up", "without /"), (" ", "Type a name")] {
        driver.type_text(&format!("r{refused}"));
        driver.keys("Enter");
        assert!(driver.shell.status().contains(why), "{}", driver.shell.status());
        driver.keys("Esc");
    }
    driver.shell.ctx.clipboard.write("\nZoë's best\nand more".into()).unwrap();
    driver.keys("R");
    driver.shell.handle(shortcut('v'));
    driver.click(ClickTarget::Command(Command::Confirm));
    reach(&mut driver, "Replays - Zoë's best");
    assert_eq!(["ann", "Zoë's best", "bo"].map(|name| read(&driver, name)), [None, ann, bo]);
    assert_eq!(replay_of_the_score(&driver).unwrap(), "Zoë's best.replay");
}

#[test]
fn deleting_asks_first_keeps_the_score_and_spares_what_is_built_in() {
    let mut driver = library();
    driver.keys("Delete");
    assert!(driver.shell.status().contains("A score in the hall of fame points to it"));
    driver.keys("Esc");
    assert!(read(&driver, "ann").is_some());
    driver.keys("Delete Enter");
    reach(&mut driver, "Replays - bo");
    assert_eq!((read(&driver, "ann"), replay_of_the_score(&driver)), (None, None));
    driver.keys("Delete");
    assert_eq!(driver.shell.status(), "Delete this replay? - “bo” will be gone for good.");
    driver.keys("Esc Right Delete R");
    assert!(driver.shell.status().starts_with("Replays - bot_"));
}

#[test]
fn a_replay_is_copied_as_it_is_and_pasted_as_a_file_even_from_a_mail() {
    let mut driver = library();
    driver.shell.handle(shortcut('v'));
    assert!(driver.toast().starts_with("The clipboard holds no text"), "{}", driver.toast());
    driver.shell.handle(shortcut('c'));
    let copied = driver.shell.ctx.clipboard.read().unwrap().unwrap();
    assert_eq!(Some(&copied), read(&driver, "ann").as_ref());

    driver.shell.ctx.clipboard.write(copied.replace("\n9 end", "\n3 sideways\n9 end")).unwrap();
    driver.click(ClickTarget::Command(Command::Paste));
    assert!(driver.toast().starts_with("That replay is damaged"), "{}", driver.toast());
    let quoted = String::from_iter(copied.lines().map(|line| format!("> {line}\r\n")));
    driver.shell.ctx.clipboard.write(format!("Ann wrote:\r\n{quoted}")).unwrap();
    driver.shell.handle(shortcut('v'));
    reach(&mut driver, "Replay box_pasted");
    driver.keys("Esc");
    reach(&mut driver, "Replays - box_pasted");
    let load = |name: &str| driver.store().loader.load_replay(name.as_ref()).unwrap();
    assert_eq!(load("box_pasted"), load("ann"));
}

#[test]
fn a_broken_replay_is_listed_beside_good_ones_which_open() {
    let mut driver = library();
    driver.write("replays/a_bad_one.replay", "hello");
    driver.wait_until(|driver| {
        driver.keys("Home");
        driver.draw();
        driver.shell.title().ends_with("Replays - a_bad_one")
    });
    driver.keys("Down Enter");
    reach(&mut driver, "Replay ann");
    driver.keys("Esc G");
    reach(&mut driver, "Box (ready)");
}

#[test]
fn a_key_hands_the_game_to_the_editor() {
    let ctx = &mut Driver::at(Route::Options).shell.ctx;
    let mut library = super::open(ctx);
    while library.title() == "Replays" {
        _ = library.update(Duration::ZERO, ctx);
    }
    let Transition::Push(Route::Edit(Edit::Game(header))) =
        library.handle(Event::press(Command::Edit), ctx)
    else {
        panic!("the editor did not open");
    };
    assert_eq!((&*header.level.name, &*header.mods[0].name), ("Cargo Bay", "sokoban"));
}

#[test]
fn abandoned_attempts_are_cleared_out_after_a_question_that_counts_them() {
    let mut driver = Driver::new(|ctx| {
        for (second, outcome) in [(1, Outcome::Running), (2, Outcome::Running), (3, Outcome::Lost)]
        {
            let path = format!("replays/box_2026-01-01_10-00-0{second}.replay");
            write(&ctx.store, &path, &game(&ctx.store, "Player", 0, 900, outcome));
        }
        Route::Replays
    });
    reach(&mut driver, "Replays - box_2026-01-01_10-00-03");
    driver.keys("Left X");
    assert!(driver.shell.status().starts_with("Delete 2 abandoned attempts?"));
    driver.keys("Esc");
    assert_eq!(driver.recordings().len(), 3);
    driver.keys("X Enter");
    assert_eq!(driver.toast(), "Deleted 2 attempts");
    assert!(driver.recordings().len() == 1 && read(&driver, "box_2026-01-01_10-00-03").is_some());
}

#[test]
fn a_built_in_replay_plays_though_a_saved_one_has_its_name() {
    let mut driver = Driver::new(|ctx| {
        let text = game(&ctx.store, "Ann", 4, 7000, Outcome::Won);
        write(&ctx.store, "replays/bot_crates.replay", &text);
        Route::Replays
    });
    reach(&mut driver, "Replays - bot_crates");
    driver.keys("Right Enter");
    driver.wait_until(|driver| driver.shell.header().is_some());
    assert_eq!(driver.shell.header().unwrap().level.name, "Cargo Bay");
}

/// Returns the result that the browser shows for a duel against a bot, which the snake with the id
/// `winner` wins.
fn result_of_duel(winner: u32) -> &'static str {
    let mut driver = Driver::new(|ctx| {
        let level = r#"(map: ["..>...", "..>..."], food: 0, mods: ["judge"])"#;
        write(&ctx.store, "levels/pair.ron", level);
        write(&ctx.store, "scripts/idle.lua", "function steer() end");
        let judge = format!("function on_tick() snake.kill('lost', 3 - {winner}) game.win() end");
        write(&ctx.store, "scripts/judge.lua", &judge);
        Route::play(LoadRequest {
            players: 2,
            bots: vec!["idle".into()],
            ..LoadRequest::new("pair")
        })
    });
    driver.settle();
    driver.keys("Enter");
    driver.await_card();
    assert_eq!(driver.recordings()[0].1, Status::Ok);
    driver.shell.open(Route::Replays);
    let result = |driver: &Driver| {
        let [saved, ..] =
            rows_by_tab(driver.store(), driver.store().library.list(), &Default::default());
        saved[0].result()
    };
    driver.wait_until(|driver| result(driver) != "Finished");
    result(&driver)
}

#[test]
fn a_duel_shows_as_won_only_if_the_person_won_it() {
    assert_eq!([result_of_duel(1), result_of_duel(2)], ["Won", "Lost"]);
}
