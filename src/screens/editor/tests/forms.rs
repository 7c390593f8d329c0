//! The form for a level's fields, and the picker for its mods.

use super::*;
use crate::engine::Goal;
use crate::frame::Palette;
use crate::screens::testing::PHONE;
use crate::ui::input::TouchPhase;

#[test]
fn the_form_sets_every_field_in_a_players_units() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("E");
    driver.fill_in(0, "Sea \"cave\"");
    driver.fill_in(1, "Wet");
    driver.fill_in(2, "Me");
    driver.keys("Down Left Left");
    driver.fill_in(5, "10");
    driver.fill_in(4, "2,5");
    driver.keys("Down Down Right Down Right");
    driver.fill_in(8, "513");
    assert_eq!(driver.toast(), "that takes a number from 1 to 512");
    driver.keys("Left Down Enter Down Right Down Left End Enter Up Enter Esc");
    assert_eq!(driver.saved_map(), "........ .>...... ........ ........");
    let Level { name, description, author, rules, palette, turn_based, .. } = driver.level_at(FILE);
    assert_eq!([name, description, author], ["Sea \"cave\"", "Wet", "Me"]);
    assert_eq!((rules.goal, rules.interval_ms, palette), (Goal::Survive(25), 100, Palette::Moss));
    assert_eq!((rules.wrap, rules.food, rules.length), (true, 1, 2));
    assert!(turn_based && !rules.tail_chase && driver.text_of(FILE).contains("// north"));
}

#[test]
fn the_picker_sets_the_levels_mods_and_leaves_the_players_alone() {
    let lua = "mod = { settings = { size = { default = 2 } } } function on_tick() end";
    let text = ROOM.replace("food: 0", r#"mods: ["own/a.lua"]"#);
    let mut driver = editing(&text, &[("levels/own/a.lua", lua), ("levels/b.lua", lua)]);
    driver.keys("D");
    driver.await_words("Mods - a");
    driver.keys("Tab Right Tab Down");
    driver.await_words("Mods - b");
    driver.keys("Enter Tab Left Tab Esc");
    driver.shortcut('s');
    let text = driver.text_of(FILE);
    assert!(text.contains(r#"mods: ["own/a.lua", "b"]"#), "{text}");
    assert!(text.contains("\"a.size\": 3,\n        \"b.size\": 1,\n"), "{text}");
    driver.keys("D");
    driver.await_words("Mods - a");
    driver.keys("Enter Esc");
    driver.await_words("No problems");
    driver.shortcut('s');
    let level = driver.level_at(FILE);
    assert!(level.mods == ["b"] && level.settings.keys().eq(["b.size"]));
    assert!(
        driver.shell.ctx.preferences.mods.is_empty()
            && driver.shell.ctx.preferences.settings.is_empty()
    );
}

#[test]
fn a_rounded_number_that_is_only_looked_at_stays_as_it_was() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("E Down Down Down Down Enter Enter");
    driver.shortcut('s');
    assert_eq!(driver.text_of(FILE), ROOM);
}

#[test]
fn what_is_being_typed_does_not_land_in_another_row_when_the_file_changes() {
    let mut driver = editing(ROOM, &[]);
    driver.keys("E Down Down Down Down Enter");
    driver.type_text("9");
    let theirs = ROOM.replace("food: 0", r#"name: "New", goal: Eat(2)"#);
    driver.write(FILE, &theirs);
    driver.await_words("New (saved)");
    driver.shell.quit();
    assert_eq!(driver.text_of(FILE), theirs);
}

#[test]
fn the_back_arrow_keeps_what_is_being_typed() {
    let mut driver = editing(ROOM, &[]);
    driver.on(PHONE, (390, 800));
    driver.keys("E");
    let arrow = driver.middle_of(ClickTarget::Command(Command::Back));
    driver.tap(ClickTarget::Row(0));
    driver.type_text("Hall");
    driver.draw();
    driver.drag(&[arrow]);
    driver.finger(0, TouchPhase::Up, arrow);
    driver.await_words("Hall (saved). ");
    assert_eq!(driver.level_at(FILE).name, "Hall");

    driver.keys("Esc Enter");
    driver.type_text("Ada");
    driver.tap(ClickTarget::Command(Command::Back));
    assert_eq!(driver.shell.ctx.preferences.player, "Ada");
}
