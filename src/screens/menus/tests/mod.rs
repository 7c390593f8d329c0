//! The menus, driven by events as a player would.

mod deleting;
mod hall_of_fame;
mod options;
mod title;
mod versus;

use crate::render::Canvas;
use crate::replay::Header;
use crate::screens::testing::UNPAINTED;
use crate::screens::testing::{Driver, write};
use crate::screens::{Context, Route};
use crate::store::{Date, HighScore, LeaderboardKey, LoadRequest, Pace, Preferences, Store};
use crate::ui::input::DeviceEvent;
use crate::ui::{ClickTarget, Command};

const LEVEL: &str =
    r#"Level(name: "Meadow", map: ["..>.....*...", "............", ".........<.."])"#;

pub fn with_files(files: &[(&str, &str)], route: Route) -> Driver {
    Driver::new(|ctx| {
        for (path, text) in files {
            write(&ctx.store, path, text);
        }
        route
    })
}

#[track_caller]
pub fn reach(driver: &mut Driver, part: &str) {
    driver.wait_until(|driver| driver.shell.title().contains(part));
}

pub fn saved(driver: &Driver) -> Preferences {
    driver.store().profile.preferences().value
}

pub fn header(store: &Store, level: &str) -> Header {
    store.loader.load_game(&LoadRequest::new(level)).game.unwrap().header
}

pub fn score(score: i64) -> HighScore {
    let player = "Player".into();
    let replay = Some("gone.replay".into());
    let date = Date(0);
    HighScore {
        player,
        score,
        length: 3,
        ticks: 9,
        time_ms: None,
        date,
        seed: 0,
        replay,
        received: None,
    }
}

pub fn enter_score(
    ctx: &Context,
    game: &LoadRequest,
    entry: HighScore,
) -> (LeaderboardKey, HighScore) {
    let header = ctx.store.loader.load_game(game).game.unwrap().header;
    assert_eq!(ctx.store.profile.add_score(&header, Pace::Normal, entry.clone()).problem, None);
    (LeaderboardKey::of(&header, Pace::Normal), entry)
}

#[test]
fn every_menu_paints_the_whole_window_at_any_size() {
    let routes = [
        Route::Title,
        Route::Levels,
        Route::Mods,
        Route::Replays,
        Route::HallOfFame,
        Route::Options,
        Route::Keys,
        Route::Instructions,
        Route::Match(None),
    ];
    for route in routes {
        let mut driver = Driver::new(|ctx| {
            enter_score(ctx, &LoadRequest::new("box"), score(7));
            route
        });
        for (width, height) in [(1, 1), (37, 900), (900, 23), (480, 360), (801, 481)] {
            driver.canvas = Canvas::new(width, height);
            driver.draw();
            assert!(!driver.canvas.pixels().contains(&UNPAINTED), "{}", driver.shell.title());
        }
    }
}
