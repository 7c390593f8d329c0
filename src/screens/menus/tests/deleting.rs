//! Deleting levels, packs and mods from the pickers.

use super::{reach, saved};
use crate::screens::testing::{Driver, PHONE, write};
use crate::screens::{Edit, Route};
use crate::store::{Faulty, LevelDraft, Operation};
use crate::ui::{ClickTarget, Command};

const MOD: &str = "function on_tick() end";
const DELETE: ClickTarget = ClickTarget::Command(Command::Delete);
const YES: ClickTarget = ClickTarget::Command(Command::Confirm);

fn level(name: &str, mods: &[&str]) -> String {
    format!(r#"Level(name: "{name}", map: ["..>.*..."], mods: {mods:?})"#)
}

fn with(files: &[(&str, &str)]) -> Faulty {
    let fs = Faulty::default();
    for (path, text) in files {
        write(&fs.sound_store(), path, text);
    }
    fs
}

/// Opens the level picker with the level `id` selected.
fn picker_at(fs: &Faulty, id: &str) -> Driver {
    let mut driver = Driver::with_store(fs.store(), |ctx| {
        ctx.change_preferences(|it| it.last_level = Some(id.into()));
        Route::Levels
    });
    reach(&mut driver, "Levels - ");
    driver
}

fn made_files(fs: &Faulty) -> Vec<String> {
    fs.files().into_keys().filter(|name| !name.ends_with(".json")).collect()
}

#[test]
fn a_level_goes_with_what_is_its_alone() {
    let fs = with(&[
        ("levels/a.ron", &level("Attic", &["a/own.lua", "a/big/", "shared", "mine"])),
        ("levels/a.replay", "ghost"),
        ("levels/a/own.lua", MOD),
        ("levels/a/big/init.lua", MOD),
        ("levels/b.ron", &level("Barn", &["shared"])),
        ("levels/shared.lua", MOD),
        ("scripts/mine.lua", MOD),
        ("replays/a.replay", "a game"),
    ]);
    let draft = LevelDraft { base: "older".into(), text: "work".into() };
    fs.store().drafts.save("/home/levels/a.ron".as_ref(), &draft).unwrap();
    let mut driver = picker_at(&fs, "a");
    driver.on(PHONE, (390, 800));
    driver.tap(DELETE);
    assert_eq!(
        driver.shell.status(),
        "Delete this level? - “Attic” will be gone for good, with its ghost, its unsaved changes \
         and its own mods “own” and “big”. Your scores and replays stay."
    );
    driver.tap(YES);
    reach(&mut driver, "Levels - Barn");
    let left = ["levels/b.ron", "levels/shared.lua", "replays/a.replay", "scripts/mine.lua"];
    assert_eq!(made_files(&fs), left);
}

#[test]
fn nothing_is_deleted_without_a_yes() {
    let fs = with(&[("levels/a.ron", &level("Attic", &[]))]);
    let mut driver = picker_at(&fs, "a");
    driver.keys("Delete Delete Space Esc");
    assert_eq!(driver.shell.status(), "Levels - Attic");
    assert_eq!(made_files(&fs), ["levels/a.ron"]);
}

#[test]
fn it_asks_again_if_more_would_go_than_it_said() {
    let fs = with(&[("levels/a.ron", &level("Attic", &[]))]);
    let mut driver = picker_at(&fs, "a");
    driver.keys("Delete");
    driver.write("levels/a.replay", "ghost");
    driver.keys("Enter");
    assert!(driver.shell.status().contains("with its ghost"));
    assert_eq!(made_files(&fs).len(), 2);
}

#[test]
fn a_mod_stays_if_a_level_that_may_list_it_cannot_be_read() {
    let listing = level("Attic", &["own"]);
    let fs =
        with(&[("levels/a.ron", &listing), ("levels/b.ron", &listing), ("levels/own.lua", MOD)]);
    let mut driver = picker_at(&fs, "a");
    fs.fail_when(|operation, path| operation == Operation::Read && path.ends_with("b.ron"));
    driver.keys("Delete Enter");
    assert_eq!(made_files(&fs), ["levels/b.ron", "levels/own.lua"]);
}

#[test]
fn a_pack_goes_but_for_a_mod_that_another_level_lists() {
    let fs = with(&[
        ("levels/caves/1.ron", &level("One", &["own", "lent"])),
        ("levels/caves/2.ron", &level("Two", &[])),
        ("levels/caves/own.lua", MOD),
        ("levels/caves/lent.lua", MOD),
        ("levels/b.ron", &level("Barn", &["caves/lent.lua"])),
    ]);
    let mut driver = picker_at(&fs, "caves/1");
    driver.click(ClickTarget::Command(Command::DeletePack));
    assert_eq!(
        driver.shell.status(),
        "Delete this pack? - “Caves” will be gone for good, with 2 levels and 1 mod: 3 files in \
         all. Other levels keep the mod “lent”. Your scores and replays stay."
    );
    driver.click(YES);
    assert_eq!(made_files(&fs), ["levels/b.ron", "levels/caves/lent.lua"]);
}

#[test]
fn a_packs_file_is_deleted_whole_even_if_it_is_broken() {
    let whole = include_str!("../../../../tests/fixtures/formats/caves.pack");
    for (text, words) in [(whole, " levels"), ("moonsnake pack 1\n(", "for good. ")] {
        let fs = with(&[("levels/z.pack", text)]);
        let mut driver = picker_at(&fs, "box");
        driver.keys("Left Left Left Delete");
        assert!(driver.shell.status().contains(words), "{}", driver.shell.status());
        driver.keys("Enter");
        assert!(made_files(&fs).is_empty());
    }
}

#[test]
fn a_built_in_level_cannot_be_deleted() {
    let mut driver = picker_at(&Faulty::default(), "box");
    driver.keys("Delete D");
    assert_eq!(driver.shell.status(), "Levels - Box");
}

#[test]
fn deleting_a_mod_names_the_levels_that_list_it() {
    let fs = with(&[
        ("scripts/aa/init.lua", MOD),
        ("scripts/aa/notes.txt", ""),
        ("levels/a.ron", &level("Attic", &["aa"])),
        ("levels/b.ron", &level("Barn", &[])),
    ]);
    let mut driver = Driver::with_store(fs.store(), |_| Route::Mods);
    reach(&mut driver, "Mods - aa");
    driver.keys("Enter");
    driver.click(DELETE);
    let question = driver.shell.status();
    assert!(question.contains("all 2 files") && question.contains("by the level “Attic”,"));
    driver.keys("Enter");
    assert_eq!(made_files(&fs), ["levels/a.ron", "levels/b.ron"]);
    assert!(saved(&driver).mods.is_empty());
}

#[test]
fn a_mod_that_is_deleted_in_the_editor_leaves_the_levels_list() {
    let fs = with(&[("levels/a.ron", &level("Attic", &["own"])), ("levels/own.lua", MOD)]);
    let mut driver = Driver::with_store(fs.store(), |_| Route::Edit(Edit::Level("a".into())));
    driver.keys("D");
    reach(&mut driver, "Mods - own");
    driver.keys("Delete Enter Esc Esc");
    assert_eq!(made_files(&fs), ["levels/a.ron"]);
    assert!(!String::from_utf8_lossy(&fs.files()["levels/a.ron"]).contains("own"));
}

#[cfg(unix)]
#[test]
fn nothing_is_deleted_through_a_link() {
    let elsewhere = tempfile::tempdir().unwrap();
    let theirs = elsewhere.path().join("1.ron");
    std::fs::write(&theirs, level("One", &[])).unwrap();
    let mut driver = Driver::new(|ctx| {
        let link = write(&ctx.store, "levels/b.ron", &level("Barn", &[])).with_file_name("z");
        std::os::unix::fs::symlink(elsewhere.path(), link).unwrap();
        ctx.change_preferences(|it| it.last_level = Some("z/1".into()));
        Route::Levels
    });
    reach(&mut driver, "Levels - One");
    driver.keys("Delete");
    assert!(driver.shell.status().starts_with("Delete this pack? - The link to “Z”"));
    driver.keys("Enter");
    assert!(theirs.exists() && !driver.store().files.home().join("levels/z").is_symlink());
}
