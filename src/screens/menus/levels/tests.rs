use crate::render::{Canvas, Theme};
use crate::screens::Route;
use crate::screens::catalogue::{self, Group, MenuLevel};
use crate::screens::menus::tests::reach;
use crate::screens::testing::{Driver, write};
use crate::store::{LoadRequest, PackContents};
use crate::ui::{ClickTarget, Device, Point};

const TRIAL: &str = "goal: Eat(1), trial: (seed: 7, gold: 2, silver: 4, bronze: 8)";

fn level(name: &str, fields: &str) -> String {
    format!(r#"Level(name: "{name}", map: ["..>.*...", ".....<.."], {fields})"#)
}

fn picker(levels: &[(&str, String)]) -> Driver {
    let mut driver = Driver::new(|ctx| {
        for (path, text) in levels {
            write(&ctx.store, &format!("levels/{path}"), text);
        }
        Route::Levels
    });
    reach(&mut driver, "Levels - ");
    driver
}

#[test]
fn a_won_level_gives_way_to_the_next_in_the_picker_and_on_the_title() {
    let second = level("2", &format!("wrap: true, {TRIAL}"));
    let mut driver = picker(&[("z/1.ron", level("1", TRIAL)), ("z/2.ron", second)]);
    driver.keys("Left Left Enter");
    reach(&mut driver, "1 (ready)");
    assert_eq!(driver.shell.header().unwrap().trial().unwrap().seed, 7);
    assert_eq!(driver.store().profile.mark_won("z/1"), None);
    driver.keys("Esc");
    reach(&mut driver, "Levels - 2");
    assert_eq!(catalogue::next_level(&mut driver.shell.ctx).unwrap().name(), "2");
    assert_eq!(driver.store().profile.mark_won("z/2"), None);
    assert_eq!(catalogue::next_level(&mut driver.shell.ctx).unwrap().group, Group::Campaign);
}

#[test]
fn enter_sets_up_a_match_in_an_arena_and_tab_does_elsewhere() {
    let mut driver = picker(&[("mine.ron", level("Mine", ""))]);
    driver.keys("Left Tab");
    reach(&mut driver, "Match - Mine");
    driver.keys("Esc Left Left Enter");
    reach(&mut driver, "Match - Asteroid Belt");
    driver.keys("Esc Tab");
    reach(&mut driver, "Asteroid Belt (ready)");
    assert_eq!(driver.shell.header().unwrap().players(), 1);
}

#[test]
fn a_level_in_a_packs_file_is_edited_as_a_copy_with_its_mod() {
    let mut driver = picker(&[]);
    let pack = include_str!("../../../../tests/fixtures/formats/caves.pack");
    let path = driver.write("levels/z.pack", pack);
    driver.wait_until(|driver| {
        driver.keys("Right");
        driver.shell.title().ends_with("Levels - Café 蛇")
    });
    driver.keys("E");
    reach(&mut driver, "Café 蛇 copy");
    let mut menu_levels = catalogue::files(driver.store()).into_iter().map(MenuLevel::read);
    let copy = menu_levels.find(|menu_level| menu_level.name().ends_with("copy")).unwrap();
    let game =
        driver.store().loader.load_game(&LoadRequest::new(copy.file.reference())).game.unwrap();
    assert_eq!(game.header.mods.len(), 2);
    assert_eq!(std::fs::read_to_string(path).unwrap(), pack);
}

#[test]
fn a_finger_reaches_each_of_many_packs() {
    let paths = Vec::from_iter((10..14).map(|n| format!("a rather long name, number {n}/01.ron")));
    let mut driver = picker(&Vec::from_iter(paths.iter().map(|it| (&**it, level(it, "")))));
    driver.shell.ctx.device = Device { has_touch: true, ..Device::default() };
    driver.canvas = Canvas::new(390, 640);
    let mut seen = Vec::new();
    loop {
        driver.draw();
        let targets =
            (0..390).step_by(4).flat_map(|x| driver.shell.input.hit_map.at(Point { x, y: 76 }));
        let mut targets = Vec::from_iter(targets);
        targets.dedup();
        for &tab in targets.iter().filter(|target| matches!(target, ClickTarget::Tab(_))) {
            driver.click(tab);
            seen.push(driver.shell.title());
        }
        if !targets.contains(&ClickTarget::Adjust(0, 1)) {
            break;
        }
        driver.click(ClickTarget::Adjust(0, 1));
    }
    assert!(paths.iter().all(|path| seen.iter().any(|title| title.ends_with(path))), "{seen:?}");
}

#[test]
fn loose_levels_and_packs_are_saved_to_send_and_a_cut_pack_shows_its_fault() {
    let mut driver = picker(&[("mine.ron", level("Mine", "")), ("z/1.ron", level("Z", ""))]);
    driver.keys("Left P Left W");
    let sent =
        |name: &str| std::fs::read(driver.store().files.exports_folder().join(name)).unwrap();
    for (name, id) in [("Levels_by_Player.pack", "mine"), ("z.html", "1")] {
        assert_eq!(PackContents::read(&sent(name), name).unwrap().levels[0].id, id);
    }
    let text = String::from_utf8(sent("Levels_by_Player.pack")).unwrap();
    driver.write("levels/zz.pack", &text[..60]);
    driver.wait_until(|driver| {
        driver.keys("Right");
        driver.shell.title().ends_with("Levels - zz")
    });
    driver.draw();
    assert!(driver.canvas.pixels().contains(&Theme::DARK.danger.pixel()));
    driver.write("levels/zz.pack", &text);
    reach(&mut driver, "Levels - Mine");
}

#[test]
fn a_level_that_cannot_start_is_not_sent() {
    let walled_in = r##"Level(name: "Mine", map: [".#.", "#>#", ".#."], length: 1)"##;
    for (text, lua, cause) in [
        (walled_in.into(), "", "walled in"),
        (level("Mine", r#"mods: ["m"]"#), "\nerror('oops')", "m.lua:2: oops"),
        (
            level("Mine", r#"mods: ["m"], settings: {"m.n": 1}"#),
            "function on_eat() end",
            "`m.n` is unknown",
        ),
    ] {
        let mut driver =
            picker(&[("a.ron", level("A", "")), ("b.ron", text), ("m.lua", lua.into())]);
        driver.keys("Left P");
        driver.wait_until(|driver| !driver.shell.jobs.is_exporting_levels());
        let toast = driver.toast();
        assert!(toast.contains("“Mine” has a fault") && toast.contains(cause), "{toast}");
        assert!(!driver.store().files.exports_folder().exists());
    }
}

#[test]
fn a_level_copied_in_appears_and_a_broken_one_is_listed_until_mended() {
    let mut driver = picker(&[]);
    driver.keys("Left");
    assert_eq!(driver.shell.title(), "Moonsnake - Levels");
    driver.write("levels/mine.ron", "Level(map: [\"%\"])");
    reach(&mut driver, "Levels - mine");
    driver.draw();
    assert!(driver.canvas.pixels().contains(&Theme::DARK.danger.pixel()));
    driver.write("levels/mine.ron", &level("Meadow", ""));
    reach(&mut driver, "Levels - Meadow");
}

#[test]
fn the_picker_reopens_at_the_level_played() {
    let mut driver = picker(&[("mine.ron", level("Meadow", ""))]);
    driver.keys("Left Enter");
    reach(&mut driver, "Meadow (ready)");
    driver.shell.open(Route::Levels);
    reach(&mut driver, "Levels - Meadow");
}
