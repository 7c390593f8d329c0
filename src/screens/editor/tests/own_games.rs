//! Setting a custom goal and a pack's description, and painting a mod's named marks.

use super::*;
use crate::level::PackInfo;
use crate::level::samples::png;
use crate::render::Rgba;

const MARKS: &str = r##"mod = {
  sprites = { coin = { rows = { "a" }, palette = { a = "#123456" } } },
  marks = { c = { name = "Coin", sprite = "coin" }, D = { name = "Door" } },
}
function on_start() assert(board.marks("D")[1], "the map needs a door") end"##;

#[test]
fn the_form_sets_a_custom_goal() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("E Down Down Down Left");
    driver.fill_in(4, "Find the \"door\"");
    driver.keys("Esc");
    driver.shortcut('s');
    assert!(driver.text_of(FILE).contains(r#"goal: Custom("Find the \"door\"")"#));
}

#[test]
fn named_marks_are_offered_and_drawn_even_while_the_mod_fails_to_start() {
    let text = ROOM.replace("food: 0", r#"mods: ["tomb"]"#);
    let mut driver = editing(&text, &[("levels/tomb.lua", MARKS)]);
    driver.await_words("needs a door");
    let at = cells(&mut driver)(3, 2);
    driver.click(ClickTarget::Command(Command::PaintMark));
    driver.click(ClickTarget::Row(1));
    driver.keys("Space Right");
    driver.click(ClickTarget::Command(Command::PaintMark));
    driver.draw();
    driver.keys("Up Enter Space");
    assert_eq!(driver.saved_map(), "....... .>..... ...cD.. ....... .......");
    driver.draw();
    assert_eq!(driver.canvas.pixel(at.x, at.y), Some(Rgba::hex(0x123456)));
}

/// Opens the pack's form from a level in the pack `tomb`, which has these other files.
fn describing(others: &[(&str, &str)]) -> Driver {
    let mut driver = editing(ROOM, &[&[("levels/tomb/01.ron", ROOM)], others].concat());
    driver.edit(Edit::Level("tomb/01".into()));
    driver.click(ClickTarget::Command(Command::Share));
    driver.keys("Down Down Enter");
    assert!(driver.shell.title().ends_with(" - Pack"), "{}", driver.shell.title());
    driver
}

fn info(driver: &Driver) -> PackInfo {
    let found = driver.store().finder.info_in_folder(&driver.home_path("levels/tomb"));
    assert_eq!(found.problem, None);
    found.value.unwrap()
}

#[test]
fn the_form_sets_all_that_a_pack_says() {
    let mut driver = describing(&[]);
    driver.fill_in(0, "The Tomb");
    driver.fill_in(1, "Me");
    driver.keys("Down Down Enter Enter");
    driver.fill_in(4, "Go in.\\nMind the sand.");
    driver.fill_in(5, "Out.");
    driver.keys("Down Enter");
    let expected = PackInfo {
        title: "The Tomb".into(),
        author: "Me".into(),
        cover: "cover.png".into(),
        introduction: "Go in.\nMind the sand.".into(),
        ending: "Out.".into(),
        unlock_in_order: true,
        ..PackInfo::default()
    };
    assert_eq!(PackInfo { cover_png: None, ..info(&driver) }, expected);
}

#[test]
fn a_cover_can_be_dropped_typed_or_picked_and_replaces_no_file() {
    let mut driver = describing(&[]);
    assert!(driver.shell.take_image(&png(2, 2)));
    let elsewhere = driver.home_path("front.png");
    driver.store().files.write(&elsewhere, &png(3, 3)).unwrap();
    driver.fill_in(2, elsewhere.to_str().unwrap());
    assert_eq!(info(&driver).cover, "cover_2.png");
    driver.keys("Left");
    assert_eq!(info(&driver).cover_png.as_deref(), Some(&*png(2, 2)));
    driver.shell.take_image(b"GIF89a and so on");
    assert!(driver.toast().contains("not a PNG image"), "{}", driver.toast());
    driver.keys("Left");
    assert!(!driver.store().files.has_file(&driver.home_path("levels/tomb/pack.ron")));
}

#[test]
fn a_description_with_a_mistake_is_left_as_it_is() {
    let text = "Pack(titel: \"Tomb\")";
    let mut driver = describing(&[("levels/tomb/pack.ron", text)]);
    driver.fill_in(1, "Me");
    assert!(driver.toast().contains("did you mean `title`?"), "{}", driver.toast());
    assert_eq!(driver.text_of("levels/tomb/pack.ron"), text);
}

#[test]
fn changes_to_a_description_are_undone_and_redone_around_its_comments() {
    let (path, text) = ("levels/tomb/pack.ron", "// Mine.\nPack(\n    title: \"Tomb\",\n)\n");
    let mut driver = describing(&[(path, text)]);
    driver.fill_in(0, "Grave");
    assert!(driver.shell.take_image(&png(2, 2)));
    let changed = driver.text_of(path);
    driver.keys("Esc Down Down Enter");
    driver.shortcut('z');
    assert_eq!((&*info(&driver).title, &*info(&driver).cover), ("Grave", ""));
    driver.click(ClickTarget::Command(Command::UndoEdit));
    assert_eq!(driver.text_of(path), text);
    driver.shortcut('z');
    assert_eq!(driver.toast(), "There is nothing to undo");

    // While the file has a mistake, a redo fails and is not used up.
    driver.write(path, "Pack(titel: 1)");
    driver.shortcut('y');
    assert_eq!(driver.text_of(path), "Pack(titel: 1)");
    driver.write(path, text);
    driver.shortcut('y');
    driver.shortcut('y');
    assert_eq!(driver.text_of(path), changed);
}

#[test]
fn a_half_typed_field_is_saved_when_a_tab_closes() {
    let mut driver = describing(&[]);
    driver.keys("Enter");
    driver.shell.update(Duration::ZERO);
    driver.type_text("The To");
    driver.shell.save_before_closing();
    assert_eq!(info(&driver).title, "The To");
}
