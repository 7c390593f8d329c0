//! What the screens record and send.

use crate::app::Route;
use crate::app::testing::{Driver, write};
use crate::runner::Status;
use crate::store::Request;

const IMAGE: &[u8] = include_bytes!("../../../scripts/for_levels/undermoon/umbra.png");

/// The user has a level `cave`, with a folder mod that uses one of its two images.
fn cave(route: Route) -> Driver {
    Driver::new(|ctx| {
        let level = r#"(map: ["..>*."], food: 0, interval_ms: 100, mods: ["cave/art/"])"#;
        write(&ctx.store, "levels/cave.ron", level);
        let lua = "mod = { api = 2, sprites = { gem = 'gem' .. '.png' } }";
        let main = write(&ctx.store, "levels/cave/art/init.lua", lua);
        for name in ["gem.png", "Screenshot.png"] {
            ctx.store.write(&main.with_file_name(name), IMAGE).unwrap();
        }
        route
    })
}

fn exported(driver: &Driver, name: &str) -> Option<String> {
    std::fs::read_to_string(driver.store().exports_folder().join(name)).ok()
}

#[test]
fn a_recording_holds_no_unused_image() {
    let mut driver = cave(Route::play(Request::new("cave")));
    driver.settle();
    driver.lose();
    let (replay, status) = driver.recordings().remove(0);
    assert_eq!(Vec::from_iter(replay.header.mods[0].others.keys()), ["gem.png"]);
    assert_eq!(status, Status::Ok);
}

#[test]
fn the_page_of_a_finished_game_holds_no_unused_image() {
    let mut driver = cave(Route::play(Request::new("cave")));
    driver.settle();
    driver.lose();
    driver.keys("F");
    let mut saved = std::fs::read_dir(driver.store().exports_folder()).unwrap();
    let page = exported(&driver, saved.next().unwrap().unwrap().file_name().to_str().unwrap());
    assert!(page.is_some_and(|it| it.contains("gem.png") && !it.contains("Screenshot.png")));
}
