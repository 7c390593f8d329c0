//! What the screens record, send and receive.

use crate::runner::Status;
use crate::screens::catalogue::receive_pack;
use crate::screens::testing::{Driver, PHONE, game, write};
use crate::screens::{Job, LevelFormat, Route};
use crate::store::{Kind, LoadRequest, PackContents};
use crate::text::Source;
use crate::ui::ClickTarget;
use std::path::Path;

const IMAGE: &[u8] = include_bytes!("../../../scripts/for_levels/undermoon/umbra.png");

/// Creates a level `cave` with a folder mod that uses one of its two images, and opens `route`.
fn cave(route: Route) -> Driver {
    Driver::new(|ctx| {
        let level = r#"(map: ["..>*."], food: 0, interval_ms: 100, mods: ["cave/art/"])"#;
        write(&ctx.store, "levels/cave.ron", level);
        let lua = "mod = { sprites = { gem = 'gem' .. '.png' } }";
        let main = write(&ctx.store, "levels/cave/art/init.lua", lua);
        for name in ["gem.png", "Screenshot.png"] {
            ctx.store.files.write(&main.with_file_name(name), IMAGE).unwrap();
        }
        route
    })
}

fn exported(driver: &Driver, name: &str) -> Option<String> {
    std::fs::read_to_string(driver.store().files.exports_folder().join(name)).ok()
}

#[test]
fn a_recording_holds_no_unused_image() {
    let mut driver = cave(Route::play(LoadRequest::new("cave")));
    driver.settle();
    driver.lose();
    let (replay, status) = driver.recordings().remove(0);
    assert_eq!(Vec::from_iter(replay.header.mods[0].others.keys()), ["gem.png"]);
    assert_eq!(status, Status::Ok);
}

#[test]
fn the_page_of_a_finished_game_holds_no_unused_image() {
    let mut driver = cave(Route::play(LoadRequest::new("cave")));
    driver.settle();
    driver.lose();
    driver.keys("F");
    driver.type_text("Luna");
    driver.keys("Enter");
    let mut saved = std::fs::read_dir(driver.store().files.exports_folder()).unwrap();
    let page = exported(&driver, saved.next().unwrap().unwrap().file_name().to_str().unwrap());
    assert!(page.is_some_and(|it| it.contains("gem.png") && !it.contains("Screenshot.png")));
}

/// Exports one of the user's levels as a pack, and waits for the check.
fn send(driver: &mut Driver, name: &str) {
    let level = driver.store().finder.find(Kind::Level, name.as_ref()).unwrap();
    driver.shell.jobs.start(Job::export_level(level, LevelFormat::Pack), &mut driver.shell.ctx);
    driver.wait_until(|driver| !driver.shell.jobs.is_exporting_levels());
}

#[test]
fn the_files_that_are_sent_are_listed_until_a_tap() {
    let mut driver = cave(Route::Levels);
    send(&mut driver, "cave");
    let export_summary = driver.shell.jobs.export_summary.as_ref().unwrap();
    assert_eq!(export_summary.files, ["cave.ron", "art/init.lua", "art/gem.png"]);
    assert!(!exported(&driver, "cave.pack").unwrap().contains("Screenshot"));
    driver.on(PHONE, (390, 800));
    driver.tap(ClickTarget::Notice);
    assert!(driver.shell.jobs.export_summary.is_none());
}

#[test]
fn a_ghost_goes_only_while_it_plays_as_recorded() {
    let trial = "goal: Eat(1), trial: (seed: 0, gold: 1, silver: 2, bronze: 3)";
    let mut driver = game(trial, "function on_eat(e) e.points = 2 end", 1);
    driver.start("Right");
    driver.write("levels/test.replay", &driver.shell.replay().unwrap().to_text());
    send(&mut driver, "test");
    assert!(exported(&driver, "test.pack").unwrap().contains("Ghost("));

    driver.write("scripts/mine.lua", "function on_eat(e) e.points = 3 end");
    send(&mut driver, "test");
    assert!(!exported(&driver, "test_2.pack").unwrap().contains("Ghost("));
    assert!(driver.shell.jobs.export_summary.as_ref().unwrap().warning.contains("without a ghost"));
}

#[test]
fn a_broken_game_is_sent_in_no_form() {
    let mut driver = cave(Route::Levels);
    driver.write("levels/cave/art/init.lua", "function on_start() error('no') end");
    let level = driver.store().finder.find(Kind::Level, "cave".as_ref()).unwrap();
    driver.shell.jobs.start(Job::export_level(level, LevelFormat::Text), &mut driver.shell.ctx);
    send(&mut driver, "cave");
    assert!(driver.toast().contains("Nothing was saved") && driver.toast().contains("init.lua:1"));
    assert!(!driver.store().files.exports_folder().exists());
}

const FIRST: &str = r#"(name: "Frist", map: ["..>*."], goal: Eat(1))"#;

/// Returns a pack `caves` with this first level.
fn caves(first: &str) -> PackContents {
    let second = r#"(name: "Second", map: ["..>..*"], goal: Eat(1))"#;
    let levels = format!(r#"(id: "01", level: {first}), (id: "02", level: {second})"#);
    PackContents::parse(&format!("moonsnake pack 2\n(name: \"caves\", levels: [{levels}])"))
        .unwrap()
}

fn mended_caves() -> PackContents {
    caves(&FIRST.replace("Frist", "First"))
}

fn receive(driver: &mut Driver, packed: PackContents, file_name: &str) {
    let route = receive_pack(&mut driver.shell.ctx, packed, Path::new(file_name)).unwrap();
    driver.shell.open(route);
    driver.settle();
}

/// Returns a driver whose user has the pack `caves`, and has won its first level.
fn with_caves() -> Driver {
    let mut driver = Driver::at(Route::Levels);
    receive(&mut driver, caves(FIRST), "caves.pack");
    driver.start("Right");
    driver.await_card();
    driver
}

fn installed(driver: &Driver) -> Vec<String> {
    let files = driver.store().finder.packs().into_iter().filter(|(pack, _)| pack.file().is_some());
    files.map(|(pack, _)| pack.name).collect()
}

fn name_of(driver: &Driver, level: &str) -> String {
    driver.store().loader.load_game(&LoadRequest::new(level)).game.unwrap().header.level.name
}

#[test]
fn an_update_keeps_progress() {
    let mut driver = with_caves();
    receive(&mut driver, mended_caves(), "caves (1).pack");
    assert_eq!(driver.shell.title(), "Moonsnake - Update Caves?");
    driver.keys("Enter");
    driver.wait_until(|driver| driver.shell.header().is_some());
    assert_eq!(installed(&driver), ["caves"]);
    assert_eq!(name_of(&driver, "caves/01"), "First");
    assert_eq!(driver.shell.header().unwrap().level_id, "caves/02");
}

#[test]
fn an_update_that_mends_a_mod_keeps_progress() {
    let with_mod = |lua| {
        let mut packed = caves(FIRST);
        packed.levels[0].level.mods.push("hint".into());
        packed.mods.push(Source::lua("hint", lua));
        packed
    };
    let mut driver = Driver::at(Route::Levels);
    receive(&mut driver, with_mod("function on_eat() game.say('Wel done') end"), "caves.pack");
    driver.start("Right");
    assert!(!driver.await_card().starts_with("Game over"));
    receive(&mut driver, with_mod("function on_eat() game.say('Well done') end"), "caves.pack");
    driver.keys("Enter");
    driver.wait_until(|driver| driver.shell.header().is_some());
    assert_eq!(driver.shell.header().unwrap().level_id, "caves/02");
}

#[test]
fn an_update_keeps_the_file_that_it_replaces() {
    let mut driver = with_caves();
    receive(&mut driver, mended_caves(), "caves.pack");
    driver.click(ClickTarget::Row(0));
    let kept = std::fs::read_to_string(driver.store().files.home().join("replaced/caves.pack"));
    assert_eq!(kept.unwrap(), caves(FIRST).to_text());
}

#[test]
fn keeping_both_versions_is_asked_only_once() {
    let mut driver = with_caves();
    receive(&mut driver, mended_caves(), "caves.pack");
    driver.keys("K");
    for (packed, file_name) in [(mended_caves(), "caves.pack"), (caves(FIRST), "renamed.pack")] {
        receive(&mut driver, packed, file_name);
        assert!(driver.shell.header().is_some(), "{}", driver.shell.title());
    }
    assert_eq!(installed(&driver), ["caves", "caves_2"]);
    assert_eq!(name_of(&driver, "caves/01"), "Frist");
}

#[test]
fn an_unrelated_pack_of_the_same_name_is_no_update() {
    let mut driver = with_caves();
    let mut other = caves(r#"(name: "Frist", map: ["..>.", "...*"])"#);
    other.levels.truncate(1);
    receive(&mut driver, other, "caves.pack");
    assert_eq!(installed(&driver), ["caves", "caves_2"]);
}

#[test]
fn a_folder_of_the_users_own_is_never_updated() {
    let mut driver = Driver::at(Route::Levels);
    driver.write("levels/caves/01.ron", FIRST);
    receive(&mut driver, mended_caves(), "caves.pack");
    assert_eq!(installed(&driver), ["caves_2"]);
    assert_eq!(name_of(&driver, "caves/01"), "Frist");
}
