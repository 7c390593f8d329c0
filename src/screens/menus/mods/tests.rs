use crate::engine::limits;
use crate::screens::Route;
use crate::screens::menus::tests::{reach, saved, with_files};
use crate::screens::testing::{Driver, write};
use crate::ui::input::DeviceEvent;
use crate::ui::{ClickTarget, Point};

/// A test mod, whose name puts it first in the list.
const MOD: (&str, &str) = (
    "scripts/aa.lua",
    r#"mod = { settings = {
         count = { default = 5, min = 0, max = 6 },
         flavour = { default = "mint", choices = { "mint", "lime" } },
         loud = { default = false },
       } }
       function on_tick() end"#,
);

#[test]
fn mods_are_switched_on_ordered_and_remembered() {
    let mut driver = with_files(&[MOD, ("scripts/ab.lua", MOD.1)], Route::Mods);
    reach(&mut driver, "Mods - aa");
    driver.keys("Enter");
    driver.click(ClickTarget::Check(1));
    assert_eq!(saved(&driver).mods, ["aa", "ab"]);
    driver.keys(", ,");
    assert_eq!(saved(&driver).mods, ["ab", "aa"]);
    driver.keys("Space");
    assert_eq!(saved(&driver).mods, ["aa"]);
    driver.keys("C");
    assert!(saved(&driver).mods.is_empty());
}

#[test]
fn settings_keep_to_what_the_mod_takes_and_defaults_are_not_saved() {
    let mut driver = with_files(&[MOD], Route::Mods);
    let settings = |driver: &Driver| {
        let pairs = saved(driver).settings.into_iter();
        pairs.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>()
    };
    reach(&mut driver, "Mods - aa");
    driver.keys("Tab");
    // Pointing at a mod must not move the selection among the settings.
    let (x, y) = driver.middle_of(ClickTarget::Row(2));
    driver.shell.handle(DeviceEvent::MouseMove(Point { x, y }));
    driver.keys("Right Right Down Left");
    driver.click(ClickTarget::Adjust(2, 1));
    assert_eq!(settings(&driver), ["aa.count=6", "aa.flavour=lime", "aa.loud=true"]);
    driver.keys("Enter Up Delete Up Enter");
    driver.type_text("70");
    driver.keys("Enter");
    assert_eq!(driver.toast(), "Count must be a whole number from 0 to 6");
    assert_eq!(settings(&driver), ["aa.count=6"]);

    driver.write(MOD.0, &MOD.1.replace("max = 6", "max = 5"));
    driver.wait_until(|driver| settings(driver).is_empty());
}

#[test]
fn a_list_past_the_limit_can_shrink_but_not_grow() {
    let names = Vec::from_iter((0..limits::MODS + 2).map(|number| format!("a{number:03}")));
    let mut driver = Driver::new(|ctx| {
        for name in &names {
            write(&ctx.store, &format!("scripts/{name}.lua"), "function on_tick() end");
        }
        ctx.change_preferences(|it| it.mods = names.clone());
        Route::Mods
    });
    reach(&mut driver, "Mods - a000");
    driver.keys("Enter Enter");
    assert_eq!(saved(&driver).mods, names[1..]);
    assert!(driver.toast().starts_with("A game can have at most"));
}

#[test]
fn the_players_own_mods_come_first() {
    reach(&mut with_files(&[("scripts/zebra.lua", MOD.1)], Route::Mods), "Mods - zebra");
}
