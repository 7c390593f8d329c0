use super::{Pane, bring_old_edits_into_yours};
use crate::screens::Route;
use crate::screens::testing::{Driver, write};
use crate::store::{CopySource, Kind, LoadRequest, Memory, Store};
use crate::text::Source;
use serde::Deserialize;
use std::path::Path;

const SEVEN: &str = "function on_eat(e) e.points = 7 end";

fn level(mods: &str) -> String {
    format!(r#"(map: ["..>*.."], food: 0, turn_based: true, mods: [{mods}]) // Mine."#)
}

/// A page with these files, and its pane open on the screen of `route`.
fn open(files: &[(&str, &str)], route: Route) -> (Driver, Pane) {
    let mut driver = Driver::with_store(Store::in_memory(&Memory::default()), |ctx| {
        for (path, text) in files {
            write(&ctx.store, path, text);
        }
        route
    });
    driver.wait_until(|driver| driver.shell.header().is_some());
    let mut pane = Pane::new(driver.store());
    assert!(pane.update(&driver.shell));
    (driver, pane)
}

fn play(level: &str) -> Route {
    Route::play(LoadRequest::new(level))
}

fn labels(pane: &Pane) -> Vec<&str> {
    pane.files().into_iter().map(|(label, _)| label).collect()
}

fn text_of(store: &Store, relative: &str) -> String {
    store.files.read_verbatim(&store.files.home().join(relative)).unwrap().unwrap_or_default()
}

fn mods_of(store: &Store, level: &str) -> Vec<Source> {
    store.loader.load_game(&LoadRequest::new(level)).game.unwrap().header.mods
}

#[test]
fn a_change_to_the_users_mod_is_saved_in_its_file() {
    let files = [("levels/mine.ron", &*level(r#""worth""#)), ("scripts/worth.lua", "")];
    let (mut driver, mut pane) = open(&files, play("mine"));
    assert_eq!(labels(&pane), ["worth.lua", "mine.ron"]);
    pane.edit("worth.lua", SEVEN, &mut driver.shell).unwrap();
    assert_eq!(text_of(driver.store(), "scripts/worth.lua"), SEVEN);
    assert!(!pane.update(&driver.shell), "its own change is no news");
}

#[test]
fn a_built_in_mod_is_copied_for_the_one_level_that_is_changed() {
    let text = level(r#""combo""#);
    let files = [("levels/mine.ron", &*text), ("levels/other.ron", &*text)];
    let (mut driver, mut pane) = open(&files, play("mine"));
    pane.edit("combo.lua", SEVEN, &mut driver.shell).unwrap();
    let store = driver.store();
    assert_eq!(text_of(store, "levels/mine.ron"), level(r#""mine/combo.lua""#));
    assert_eq!(&*mods_of(store, "mine")[0].text, SEVEN);
    assert_ne!(&*mods_of(store, "other")[0].text, SEVEN);
}

#[test]
fn looking_at_a_built_in_game_makes_no_copy() {
    let (driver, pane) = open(&[], play("box"));
    assert_eq!(labels(&pane), ["my_mod.lua", "box_copy.ron"]);
    assert!(!pane.is_yours() && driver.store().finder.loose_levels().is_empty());
}

#[test]
fn the_first_change_to_a_built_in_game_makes_one_copy_under_yours() {
    let (mut driver, mut pane) = open(&[], play("stardust"));
    for text in ["return 1", "return 2"] {
        pane.edit("stardust/maze.lua", text, &mut driver.shell).unwrap();
        pane.update(&driver.shell);
    }
    let store = driver.store();
    assert_eq!(
        Vec::from_iter(store.finder.loose_levels().into_iter().map(|it| it.name)),
        ["stardust_copy"]
    );
    assert_eq!(&*mods_of(store, "stardust_copy")[0].others["maze.lua"], b"return 2");
    assert_eq!(driver.shell.request().unwrap().level, Path::new("/home/levels/stardust_copy.ron"));
}

#[test]
fn a_change_to_a_replays_game_starts_a_game_of_the_copy() {
    let (mut driver, mut pane) = open(&[], Route::Watch("bot_darkness".into()));
    let seed = driver.shell.header().unwrap().seed;
    let (label, text) = pane.files()[0];
    let (label, text) = (label.to_owned(), format!("{text}-- Mine."));
    pane.edit(&label, &text, &mut driver.shell).unwrap();
    driver.wait_until(|driver| driver.shell.title().ends_with("copy (ready)"));
    let header = driver.shell.header().unwrap();
    assert!(header.seed == seed && *header.mods[0].text == text);
}

#[test]
fn the_new_mods_of_two_levels_are_both_kept() {
    let text = level("");
    let (mut driver, mut pane) =
        open(&[("levels/a.ron", &text), ("levels/b.ron", &text)], play("a"));
    pane.edit("my_mod.lua", "-- a", &mut driver.shell).unwrap();
    driver.shell.open(play("b"));
    assert!(pane.update(&driver.shell));
    pane.edit("my_mod_2.lua", "-- b", &mut driver.shell).unwrap();
    let texts = ["a", "b"].map(|level| mods_of(driver.store(), level)[0].text.to_string());
    assert_eq!(texts, ["-- a", "-- b"]);
}

#[test]
fn a_mod_can_be_changed_while_the_level_has_a_typing_slip() {
    let files = [("levels/mine.ron", &*level(r#""worth", "combo""#)), ("scripts/worth.lua", "")];
    let (mut driver, mut pane) = open(&files, play("mine"));
    pane.edit("mine.ron", "(map: [", &mut driver.shell).unwrap();
    pane.update(&driver.shell);
    assert_eq!(labels(&pane), ["worth.lua", "mine.ron"]);
    pane.edit("worth.lua", SEVEN, &mut driver.shell).unwrap();
    assert_eq!(text_of(driver.store(), "scripts/worth.lua"), SEVEN);
}

#[test]
fn a_received_level_is_kept_once_under_a_name_of_its_own() {
    let store = Store::in_memory(&Memory::default());
    let keep = |lua| {
        let level = Source::new("box", "box.ron", &level(r#""worth.lua""#));
        let original = CopySource::of_received(&level, &[Source::lua("worth", lua)]);
        store.files.file(store.authoring.save_received_level(&original).unwrap()).name
    };
    assert_eq!(["-- 1", "-- 2", "-- 1"].map(keep), ["box_2", "box_3", "box_2"]);
    assert_eq!(&*mods_of(&store, "box_3")[0].text, "-- 2");
}

#[test]
fn a_received_mod_takes_no_other_mods_name() {
    let store = Store::in_memory(&Memory::default());
    let keep = |lua| {
        store
            .files
            .file(store.authoring.save_received_script(&Source::lua("combo", lua)).unwrap())
            .name
    };
    assert_eq!(["-- 1", "-- 2", "-- 1"].map(keep), ["combo_2", "combo_3", "combo_2"]);
}

#[test]
fn the_edits_that_the_first_pages_stored_become_levels() {
    #[derive(Deserialize)]
    struct Record {
        path: String,
        text: String,
    }
    let stored = include_str!("../../../tests/fixtures/formats/browser_storage_1.json");
    let mut driver = Driver::with_store(Store::in_memory(&Memory::default()), |ctx| {
        for Record { path, text } in serde_json::from_str::<Vec<Record>>(stored).unwrap() {
            write(&ctx.store, &path, &text);
        }
        Route::Options
    });
    bring_old_edits_into_yours(&mut driver.shell.ctx);
    let store = driver.store();
    assert!(store.authoring.old_edits().is_empty());
    assert_eq!(&*mods_of(store, "01_first_light_edited")[0].text, SEVEN);
    let stardust = &mods_of(store, "stardust_edited")[0];
    assert!(stardust.others["rounds.lua"].starts_with(b"-- Mine now."));
    assert_eq!(
        stardust.text,
        store.finder.find(Kind::Mod, "stardust".as_ref()).unwrap().source(Kind::Mod).unwrap().text
    );
    let nook = store.loader.load_game(&LoadRequest::new("corner_edited")).game.unwrap().header;
    assert_eq!(
        (&*nook.level.name, &*nook.mods[0].text),
        ("Nook", "function on_eat(e) e.points = 5 end")
    );
}
