//! Tests on a user directory that version 0.1.0 left behind after some play in its window.

use crate::runner::{Status, verify};
use crate::screens::catalogue::{self, MenuLevel, PersonalBests};
use crate::screens::testing::{Driver, write};
use crate::screens::{Context, Route};
use crate::store::{LoadRequest, Pace};
use crate::ui::Command;
use crate::ui::input::Key;
use include_dir::{Dir, include_dir};

static HOME: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures/played_home");

fn copy(folder: &Dir, ctx: &Context) {
    for file in folder.files() {
        write(&ctx.store, file.path().to_str().unwrap(), file.contents_utf8().unwrap());
    }
    folder.dirs().for_each(|below| copy(below, ctx));
}

#[test]
fn nothing_is_lost_when_each_of_its_files_is_saved_again() {
    let mut driver = Driver::new(|ctx| {
        copy(&HOME, ctx);
        *ctx = Context::new(ctx.store.clone(), Box::new(drop));
        write(
            &ctx.store,
            "levels/new.ron",
            r#"(map: ["..>.", "...*"], goal: Eat(1), turn_based: true)"#,
        );
        Route::play(LoadRequest::new("new"))
    });
    let store = driver.store().clone();
    let tables = store.profile.hall_of_fame().value.tables;
    let preferences = store.profile.preferences().value;
    driver.settle();
    driver.keys("Down Right");
    driver.wait_until(|driver| driver.frame().is_won());
    assert_eq!(driver.shell.ctx.bindings.key(Command::steering(0)[0]), Some(Key::Char('i')));
    driver.keys("M M");
    assert!(driver.shell.ctx.toasts.showing().iter().all(|toast| !toast.is_warning));

    let hall = store.profile.hall_of_fame().value;
    let progress = store.profile.progress().value;
    assert_eq!(
        (&hall.tables[1..], &store.profile.preferences().value),
        (&tables[..], &preferences)
    );
    assert_eq!((&*preferences.player, &*preferences.theme), ("Luna", "light"));
    for score in tables.iter().flat_map(|table| &table.scores) {
        let replay = store.loader.load_replay(&store.profile.replay_of(score).unwrap()).unwrap();
        assert_eq!(verify(replay, None).status, Status::Ok);
    }
    let shown = |name: &str| {
        let menu_level = MenuLevel::read(
            catalogue::files(&store).into_iter().find(|it| it.1.name == name).unwrap(),
        );
        let header =
            store.loader.load_game(&menu_level.request(&store, &preferences)).game.unwrap().header;
        let best = PersonalBests::of(&header, &hall, Pace::Normal).best_score.unwrap();
        (best.player, best.score, store.profile.is_won(&menu_level.file, &progress))
    };
    assert_eq!(shown("01_first_light"), ("Luna".into(), 1, false));
    assert_eq!(shown("path"), ("Luna".into(), 1, true));
}
