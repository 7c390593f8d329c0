//! Which of a mod's images go into replays, packs and pages.

use crate::support::Sandbox;

const IMAGE: &[u8] = include_bytes!("../../scripts/for_levels/undermoon/umbra.png");

/// Creates a level `game/01.ron`, whose mod has this Lua, these images and a screenshot.
fn game(lua: &str, images: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/01.ron", r#"(map: ["..>.*.", "..>..."], mods: ["art/"])"#);
    sandbox.write("game/art/init.lua", lua);
    for name in images.iter().chain(&["Screenshot"]) {
        sandbox.write(format!("game/art/{name}.png"), IMAGE);
    }
    sandbox
}

/// Returns the names of the images in a file, without their extensions.
fn images_in(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let text = sandbox.read(file).replace("\\\"", "\"");
    let paths = text.split("Image(path: \"").skip(1);
    paths.map(|rest| rest.split_once(".png").unwrap().0.to_owned()).collect()
}

#[track_caller]
fn assert_sends(sandbox: &Sandbox, expected: &[&str]) {
    for (command, file) in [
        ("run game/01 --ticks 2 --record", "a.replay"),
        ("export a.replay -o", "replay.html"),
        ("pack game -o", "a.pack"),
        ("export game -o", "pack.html"),
        ("export game/01.ron -o", "level.html"),
    ] {
        sandbox.run(&format!("{command} {file}")).ok();
        assert_eq!(images_in(sandbox, file), expected, "{command}");
    }
    sandbox.run("verify a.replay").ok();
    sandbox.run("run a.pack --ticks 2").ok();
}

#[test]
fn a_mod_without_sprites_sends_no_image() {
    assert_sends(&game("-- See Screenshot.png.\nfunction on_eat(e) e.points = 2 end", &[]), &[]);
}

#[test]
fn an_image_with_a_computed_path_is_sent() {
    let lua = "mod = { sprites = {} }
        for i = 1, 2 do mod.sprites['s' .. i] = ('f%d.png'):format(i) end";
    assert_sends(&game(lua, &["f1", "f2", "f3"]), &["f1", "f2"]);
}

#[test]
fn the_image_for_each_combination_of_settings_is_sent() {
    let lua = "mod = { settings = {
            skin = { default = 'red', choices = { 'red', 'tan' } }, big = false } }
        mod.sprites = { a = game.setting('skin') .. (game.setting('big') and 2 or 1) .. '.png' }";
    let images = ["red1", "red2", "tan1", "tan2"];
    assert_sends(&game(lua, &images), &images);
}

#[test]
fn each_image_that_chance_may_pick_is_sent() {
    let lua = "mod = { sprites = { a = 'f' .. math.random(3) .. '.png' } }";
    assert_sends(&game(lua, &["f1", "f2", "f3", "f4"]), &["f1", "f2", "f3"]);
}

#[test]
fn an_image_that_the_search_cannot_reach_is_sent() {
    let switches = String::from_iter((1..=10).map(|n| format!("s{n} = false, ")));
    let many_switches = format!(
        "mod = {{ settings = {{ {switches} }} }}
        local on = 0
        for n = 1, 10 do on = on + (game.setting('s' .. n) and 1 or 0) end
        mod.sprites = {{ a = ('f%d.png'):format(on) }}"
    );
    let wide_range = "mod = { settings = { n = { default = 0, min = 0, max = 99 } } }
        mod.sprites = { a = 'f' .. game.setting('n') .. '.png' }";
    let rare =
        "mod = { sprites = { a = (math.random(1e6) == 1 and 'shiny' or 'dull') .. '.png' } }";
    let carried = "mod = { sprites = { a = 'f' .. (game.carried().rank or 0) .. '.png' } }";
    let typed = "mod = { settings = { skin = 'red' } }
        mod.sprites = { a = 'skins/' .. game.setting('skin') .. '.png' }";
    for (lua, images) in [
        (&*many_switches, &["f0", "f1", "f10"][..]),
        (wide_range, &["f0", "f50"]),
        (rare, &["dull", "shiny"]),
        (carried, &["f0", "f7"]),
        (typed, &["skins/red", "skins/tan"]),
    ] {
        assert_sends(&game(lua, images), images);
    }
}

#[test]
fn a_large_screenshot_does_not_count_against_the_mods_size() {
    let sandbox = game("mod = { sprites = { a = 'a.png' } }", &["a"]);
    let mut screenshot = Vec::new();
    let mut writer = png::Encoder::new(&mut screenshot, 300, 300).write_header().unwrap();
    writer.write_image_data(&[0; 300 * 300]).unwrap();
    writer.finish().unwrap();
    screenshot.resize(5 << 20, 0);
    sandbox.write("game/art/Screenshot.png", screenshot);
    assert_sends(&sandbox, &["a"]);
}

#[test]
fn a_sheet_with_a_computed_path_is_sent() {
    let sandbox =
        game("mod = { sprites = { a = { image = 'sheet' .. 1 .. '.png', w = 16 } } }", &[]);
    let mut sheet = Vec::new();
    let mut writer = png::Encoder::new(&mut sheet, 320, 256).write_header().unwrap();
    writer.write_image_data(&[0; 320 * 256]).unwrap();
    writer.finish().unwrap();
    sandbox.write("game/art/sheet1.png", sheet);
    assert_sends(&sandbox, &["sheet1"]);
}

#[test]
fn a_mistyped_image_still_gets_a_hint_when_recording() {
    let sandbox = game("mod = { sprites = { a = 'gme.png' } }", &["gem"]);
    sandbox.run("run game/01 --record a.replay").fails(&["did you mean `gem.png`?"]);
}

#[test]
fn a_pack_has_the_images_of_each_level_that_shares_a_mod() {
    let lua = "mod = { settings = { skin = 'red' } }
        mod.sprites = { a = game.setting('skin') .. '.png' }";
    let sandbox = game(lua, &["red", "tan"]);
    let level = r#"(map: ["..>.*."], mods: ["art/"], settings: { "art.skin": "tan" })"#;
    sandbox.write("game/02.ron", level);
    sandbox.run("pack game -o a.pack").ok();
    assert_eq!(images_in(&sandbox, "a.pack"), ["red", "tan"]);
}
