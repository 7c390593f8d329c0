//! Tests of opening, copying, moving and saving, also while other programs change the file and
//! after a crash.

use super::*;
use crate::runner::testing::scene;
use crate::store::{LevelDraft, LoadRequest};

const MOD: &str = "function on_tick() snake.add_score(7) end";

fn files_in(driver: &Driver, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(driver.home_path(folder)).into_iter().flatten();
    let mut names: Vec<String> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn mods_of(driver: &Driver, level: &str) -> Vec<String> {
    let game =
        driver.store().loader.load_game(&LoadRequest::new(driver.home_path(level))).game.unwrap();
    game.header.mods.iter().map(|source| source.text.to_string()).collect()
}

/// Stores a draft of the room level in which one cell has been painted.
fn leave_draft(driver: &Driver) {
    let text = ROOM.replacen("\".......\",\n", "\"...#...\",\n", 1).into();
    let draft = LevelDraft { base: ROOM.into(), text };
    driver.store().drafts.save(&driver.home_path(FILE), &draft).unwrap();
}

#[test]
fn a_new_level_gets_a_file_with_its_first_change_and_that_follows_its_name() {
    let mut driver = editing(ROOM, &[("levels/my_level.ron", ROOM)]);
    for start in [Edit::Nothing, Edit::Level("box".into()), Edit::Level("fresh".into())] {
        driver.edit(start);
        driver.await_words("(new). No problems");
        driver.keys("Esc");
    }
    assert_eq!(files_in(&driver, "levels"), ["my_level.ron", "room.ron"]);
    driver.edit(Edit::Nothing);
    driver.keys("Space");
    driver.await_words("My level 2 (saved)");
    driver.keys("E");
    driver.fill_in(0, "Box");
    assert_eq!(files_in(&driver, "levels"), ["box_2.ron", "my_level.ron", "room.ron"]);
    driver.edit(Edit::Level("caves/01".into()));
    driver.keys("Space E");
    driver.fill_in(0, "Way in");
    driver.keys("Esc Esc");
    assert_eq!(driver.level_at("levels/caves/01.ron").name, "Way in");
}

#[test]
fn leaving_in_any_way_saves_even_half_a_stroke_or_a_word() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("Space Esc");
    assert_eq!(driver.text_of(FILE), ROOM.replacen("\".......\",\n", "\"...#...\",\n", 1));
    driver.edit(Edit::Level("room".into()));
    driver.keys("3 Down Enter Right");
    driver.shell.quit();
    assert!(driver.text_of(FILE).contains("...**..") && files_in(&driver, "drafts").is_empty());

    let mut driver = editing(ROOM, &[]);
    driver.keys("E Enter");
    driver.type_text("Hal");
    driver.shell.quit();
    assert_eq!(driver.level_at(FILE).name, "Hal");
}

#[test]
fn a_draft_comes_back_without_overwriting_what_was_saved_since() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("Esc");
    leave_draft(&driver);
    assert_eq!(driver.text_of(FILE), ROOM);
    driver.edit(Edit::Level("room".into()));
    assert_eq!(driver.toast(), "Your unsaved work is back");
    driver.shortcut('z');
    driver.keys("Esc");
    assert!(driver.text_of(FILE) == ROOM && files_in(&driver, "drafts").is_empty());

    leave_draft(&driver);
    let theirs = ROOM.replace("north", "top");
    driver.write(FILE, &theirs);
    driver.store().drafts.apply_all();
    for keys in ["Esc", "K"] {
        driver.edit(Edit::Level("room".into()));
        assert!(
            driver.shell.title().ends_with("(changed twice)") && driver.text_of(FILE) == theirs
        );
        driver.keys(keys);
    }
    assert!(driver.text_of(FILE).contains("...#..."));
}

#[test]
fn a_change_on_disk_shows_at_once_and_if_both_changed_it_asks() {
    let mut driver = editing(ROOM, &[]);
    let named = |name: &str| ROOM.replace("food: 0", &format!("name: {name:?}"));
    driver.write(FILE, &named("One"));
    driver.await_words("One (saved)");
    driver.keys("Space");
    // The change must be noticed even before the watcher reports it.
    driver.write(FILE, &named("Two"));
    driver.shortcut('s');
    assert!(
        driver.shell.title().ends_with("One (changed twice)")
            && driver.text_of(FILE) == named("Two")
    );
    driver.click(ClickTarget::Command(Command::TakeTheirs));
    assert!(driver.shell.title().ends_with("Two (saved)"));
    driver.shortcut('z');
    assert!(driver.saved_map().contains('#') && driver.level_at(FILE).name == "One");
}

#[test]
fn a_broken_file_shows_its_error_is_left_alone_and_opens_once_it_is_mended() {
    let cut = &ROOM[..ROOM.len() - 3];
    for (bytes, error) in [
        (cut.as_bytes(), "room.ron:10"),
        (b"(map: [\">\"]) // caf\xe9", "not UTF-8"),
        (b"", "empty"),
    ] {
        let mut driver = editing(ROOM, &[]);
        driver.keys("Esc");
        std::fs::write(driver.home_path(FILE), bytes).unwrap();
        driver.edit(Edit::Level("room".into()));
        driver.await_words(error);
        driver.keys("Space K T Tab");
        driver.shortcut('s');
        driver.keys("Esc");
        assert_eq!(std::fs::read(driver.home_path(FILE)).unwrap(), bytes);
        driver.edit(Edit::Level("room".into()));
        driver.write(FILE, ROOM);
        driver.await_words("room (saved)");
        driver.shortcut('z');
        assert_eq!(driver.toast(), "There is nothing to undo");
    }
}

#[test]
fn what_cannot_be_copied_says_why_and_leaves_no_file() {
    let mut driver = editing("Level(", &[("levels/cut.pack", "moonsnake pack 1\n(")]);
    for (start, file) in
        [(Edit::CopyOf("room".into()), "room.ron"), (Edit::Level("cut".into()), "cut.pack")]
    {
        driver.edit(start);
        driver.await_words(file);
        driver.keys("Space Esc");
    }
    assert_eq!(files_in(&driver, "levels"), ["cut.pack", "room.ron"]);
}

#[test]
fn work_that_cannot_be_saved_is_kept_for_the_next_time() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("Space");
    driver.write(FILE, "Level(");
    driver.keys("Esc");
    assert_eq!((driver.shell.status(), driver.text_of(FILE)), ("Options".into(), "Level(".into()));
    driver.write(FILE, ROOM);
    driver.edit(Edit::Level("room".into()));
    assert!(driver.saved_map().contains('#'));
}

#[test]
fn a_file_keeps_its_encoding() {
    let wide = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let mut driver = editing(ROOM, &[]);
    driver.keys("Esc");
    std::fs::write(driver.home_path(FILE), wide(ROOM)).unwrap();
    driver.edit(Edit::Level("room".into()));
    driver.keys("Up Space Esc");
    assert_eq!(std::fs::read(driver.home_path(FILE)).unwrap(), wide(&ROOM.replace(".>..", ".>.#")));
}

#[test]
fn a_copy_overwrites_nothing_and_brings_the_mods_that_it_needs() {
    let text = ROOM.replace("food: 0", r#"mods: ["combo", "speed_up"]"#);
    let mut driver =
        editing(ROOM, &[("levels/caves/a.ron", &text), ("levels/caves/combo.lua", MOD)]);
    for _ in 0..2 {
        driver.edit(Edit::CopyOf("room".into()));
    }
    driver.edit(Edit::CopyOf(driver.home_path("levels/caves/a.ron")));
    assert_eq!(
        files_in(&driver, "levels"),
        ["a_copy", "a_copy.ron", "caves", "room.ron", "room_copy.ron", "room_copy_2.ron"]
    );
    assert_eq!(files_in(&driver, "levels/a_copy"), ["combo.lua"]);
    assert!(driver.text_of("levels/room_copy.ron").starts_with("// A room."));
    assert_eq!(mods_of(&driver, "levels/a_copy.ron"), mods_of(&driver, "levels/caves/a.ron"));

    driver.edit(Edit::Game(scene("..>..", "").with(MOD).run(1).replay.header.into()));
    assert_eq!(mods_of(&driver, "levels/test_copy.ron"), [MOD]);
    driver.edit(Edit::Game(scene("..>..", "").run(1).replay.header.into()));
    driver.shortcut('s');
    assert_eq!(driver.level_at("levels/test_copy_2.ron").map.width, 5);

    driver.edit(Edit::Level("moonfall/01_foothills".into()));
    driver.await_words("copy (");
    driver.keys("Tab");
    driver.await_words("(ready)");
}

#[test]
fn a_level_moves_into_a_pack_with_its_ghost_and_mods_and_is_sent_as_one_file() {
    let text = ROOM.replace("food: 0", r#"mods: ["mine"]"#);
    let ghost = scene("..>..", "").run(1).replay.to_text();
    let others =
        [("levels/mine.lua", MOD), ("levels/room.replay", &ghost), ("levels/caves/02.ron", ROOM)];
    let mut driver = editing(&text, &others);
    driver.keys("A");
    driver.fill_in(1, "Caves");
    for (name, refusal) in [("02", "called `02.ron` there already"), ("../up", "try `up`")] {
        driver.fill_in(0, name);
        assert!(driver.toast().contains(refusal), "{}", driver.toast());
    }
    driver.fill_in(0, "01");
    assert_eq!(files_in(&driver, "levels"), ["caves"]);
    assert_eq!(files_in(&driver, "levels/caves"), ["01.replay", "01.ron", "02.ron", "mine.lua"]);
    assert_eq!(driver.text_of("levels/caves/01.ron"), text);
    driver.shell.ctx.device.is_page = true;
    driver.keys("End Enter Up Enter Up Enter Up Enter");
    driver.wait_until(|driver| !driver.shell.jobs.is_exporting_levels());
    assert_eq!(files_in(&driver, "exports"), ["01.html", "01.ron", "caves.html", "caves.pack"]);
    assert!(
        driver.text_of("exports/01.html").contains(MOD)
            && driver.text_of("exports/caves.pack").contains(MOD)
    );
}

#[test]
fn the_arrows_only_pick_a_pack_until_it_is_confirmed() {
    let text = ROOM.replace("food: 0", r#"mods: ["mine"]"#);
    let others = [("levels/mine.lua", MOD), ("levels/a/1.ron", ROOM), ("levels/b/1.ron", ROOM)];
    let mut driver = editing(&text, &others);
    driver.keys("A Down Right Right Right Left");
    assert_eq!(files_in(&driver, "levels"), ["a", "b", "mine.lua", "room.ron"]);
    driver.keys("Enter");
    assert_eq!(files_in(&driver, "levels"), ["a", "b"]);
    assert_eq!(files_in(&driver, "levels/a"), ["1.ron"]);
    assert_eq!(files_in(&driver, "levels/b"), ["1.ron", "mine.lua", "room.ron"]);

    driver.click(ClickTarget::Adjust(1, -1));
    driver.click(ClickTarget::Row(2));
    assert_eq!(mods_of(&driver, "levels/a/room.ron"), [MOD]);
}
