use super::dropped::{DroppedFile, take_folder_mods, take_packs};
use super::{Pane, migrate_old_edits};
use crate::screens::Route;
use crate::screens::testing::{Driver, write};
use crate::store::{CopySource, Kind, LoadRequest, Memory, Store, backup};
use crate::text::Source;
use serde::Deserialize;
use std::path::Path;

const SEVEN: &str = "function on_eat(e) e.points = 7 end";

fn level(mods: &str) -> String {
    format!(r#"(map: ["..>*.."], food: 0, turn_based: true, mods: [{mods}]) // Mine."#)
}

/// Creates a page with these files, and opens the pane on the screen of `route`.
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
    pane.files().iter().map(|file| &*file.label).collect()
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
    let label = pane.files()[0].label.clone();
    let text = format!("{}-- Mine.", pane.files()[0].contents);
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
    migrate_old_edits(&mut driver.shell.ctx);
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

#[test]
fn every_level_follows_a_mod_that_is_renamed() {
    let with_setting = level(r#""worth""#).replace("food", r#"settings: { "worth.n": 2 }, food"#);
    let lua = "mod = { settings = { n = 1 } }";
    let files = [
        ("levels/mine.ron", &*level(r#""../scripts/worth.lua""#)),
        ("levels/other.ron", &*with_setting),
        ("scripts/worth.lua", lua),
    ];
    let (mut driver, mut pane) = open(&files, play("other"));
    pane.rename("worth.lua", "value", &mut driver.shell).unwrap();
    assert_eq!(labels(&pane), ["value.lua", "other.ron"]);
    assert_eq!(text_of(driver.store(), "levels/other.ron"), with_setting.replace("worth", "value"));
    assert_eq!(mods_of(driver.store(), "mine")[0].name, "value");
}

#[test]
fn a_rename_takes_no_other_mods_name() {
    let files = [("levels/mine.ron", &*level(r#""worth""#)), ("scripts/worth.lua", "")];
    let (mut driver, mut pane) = open(&files, play("mine"));
    for name in ["combo", "../up", ""] {
        assert!(pane.rename("worth.lua", name, &mut driver.shell).is_err(), "{name}");
    }
    assert_eq!(labels(&pane), ["worth.lua", "mine.ron"]);
}

#[test]
fn a_file_that_is_added_to_a_built_in_mod_goes_to_a_copy() {
    let (mut driver, mut pane) = open(&[], play("hero"));
    pane.add_file("hero.lua", "ranks", &mut driver.shell).unwrap();
    assert_eq!(labels(&pane), ["hero/init.lua", "hero/ranks.lua", "hero_copy.ron"]);
    assert!(mods_of(driver.store(), "hero")[0].others.is_empty());
}

#[test]
fn a_deleted_mod_stays_for_another_level_that_lists_it() {
    let text = level(r#""worth""#);
    let files = [("levels/a.ron", &*text), ("levels/b.ron", &*text), ("scripts/worth.lua", SEVEN)];
    let (mut driver, mut pane) = open(&files, play("a"));
    pane.delete("worth.lua", &mut driver.shell).unwrap();
    assert!(mods_of(driver.store(), "a").is_empty());
    assert_eq!(text_of(driver.store(), "scripts/worth.lua"), SEVEN);
    driver.shell.open(play("b"));
    pane.update(&driver.shell);
    pane.delete("worth.lua", &mut driver.shell).unwrap();
    assert_eq!(text_of(driver.store(), "scripts/worth.lua"), "");
}

#[test]
fn a_file_that_a_drop_replaces_is_kept() {
    let files = [("levels/mine.ron", &*level(r#""worth""#)), ("scripts/worth.lua", SEVEN)];
    let (mut driver, mut pane) = open(&files, play("mine"));
    let mut dropped = vec![("worth.lua".into(), b"-- new".to_vec())];
    pane.take_dropped("worth.lua", &mut dropped, &mut driver.shell).unwrap();
    assert_eq!(text_of(driver.store(), "scripts/worth.lua"), "-- new");
    assert_eq!(text_of(driver.store(), "replaced/worth/init.lua"), SEVEN);
}

#[test]
fn a_drop_that_would_pass_a_mods_limit_changes_nothing() {
    let files = [("levels/mine.ron", &*level(r#""worth""#)), ("scripts/worth.lua", SEVEN)];
    let (mut driver, mut pane) = open(&files, play("mine"));
    let mut dropped = vec![("huge.png".into(), vec![0; 4 << 20])];
    let error = pane.take_dropped("worth.lua", &mut dropped, &mut driver.shell).unwrap_err();
    assert!(error.message.contains("4 MiB"), "{error}");
    assert_eq!(text_of(driver.store(), "scripts/worth.lua"), SEVEN);
}

#[test]
fn a_mods_zip_opens_as_that_mod() {
    let store = Store::in_memory(&Memory::default());
    let source = mods_of(&store, "undermoon").remove(0);
    let mut dropped = vec![("sent.zip".into(), backup::zip_of_mod(&source).unwrap())];
    let opened = take_folder_mods(&mut dropped).unwrap().remove(0);
    assert_eq!(
        (opened.name, opened.text, opened.others),
        (source.name, source.text, source.others)
    );
}

#[test]
fn an_error_that_both_the_game_and_the_checker_find_is_listed_once() {
    let files = [("levels/mine.ron", &*level(r#""worth""#)), ("scripts/worth.lua", "\nx = = 1")];
    let (mut driver, mut pane) = open(&files, play("mine"));
    driver.wait_until(|driver| driver.shell.title().contains("error"));
    while pane.problems.is_checking() {
        pane.update(&driver.shell);
    }
    let problems = pane.problems(&driver.shell);
    let places = Vec::from_iter(problems.iter().map(|problem| (&*problem.file, problem.line)));
    assert_eq!(places, [("worth.lua", Some(2))]);
}

fn dropped(files: &[(&str, &str)]) -> Vec<DroppedFile> {
    files.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

#[test]
fn a_dropped_folder_makes_the_same_pack_as_on_a_disk() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let store = Store::at("no_home", &fixtures);
    let pack = store.finder.pack_in_folder("lighthouse".as_ref()).unwrap();
    let (expected, _) = store.packs.contents_of(&pack).unwrap();
    let mut files = dropped(&[("other.lua", SEVEN)]);
    for name in expected.file_names() {
        let path = format!("lighthouse/{name}");
        files.push((path.clone(), std::fs::read(fixtures.join(path)).unwrap()));
    }
    let (contents, _) = take_packs(&mut files).remove(0).unwrap();
    assert_eq!(contents.to_text(), expected.to_text());
    assert_eq!(files, dropped(&[("other.lua", SEVEN)]));
}

#[test]
fn dropped_files_are_a_pack_if_described_or_a_folder_of_good_levels() {
    let (good, info) = (&*level(""), r#"Pack(title: "Caves")"#);
    let cases: [(&[_], _); 7] = [
        (&[("a/1.ron", good), ("a/2.ron", good)], Some("a")),
        (&[("1.ron", good), ("pack.ron", info)], Some("Caves")),
        (&[("a/1.ron", "("), ("a/pack.ron", info)], Some("a/1.ron")),
        (&[("a/1.ron", good), ("a/2.ron", "(")], None),
        (&[("1.ron", good), ("2.ron", good)], None),
        (&[("a/pack.ron", good)], None),
        (&[("a/1.ron", good), ("a/2.ron", good), ("a/init.lua", SEVEN)], None),
    ];
    for (given, name_or_faulty_file) in cases {
        let mut files = dropped(given);
        let taken = take_packs(&mut files).pop().map(|pack| match pack {
            Ok((contents, _)) => contents.name,
            Err(problem) => problem.file.clone().unwrap().replace('\\', "/"),
        });
        assert_eq!(taken.as_deref(), name_or_faulty_file, "{given:?}");
        assert_eq!(files.len(), if taken.is_some() { 0 } else { given.len() });
    }
}
