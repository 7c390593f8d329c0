//! The documented limits that no unit test covers. Each allows its value, and refuses one more.

use crate::support::{Run, Sandbox};

const LEVEL: &str = r#"(map: ["..>....."])"#;

#[track_caller]
fn assert_limit(most: usize, words: &str, attempt: impl Fn(usize) -> Run) {
    attempt(most).ok();
    attempt(most + 1).fails(&[words]);
}

/// Starts a game with the folder mod `big`, whose main file is `lua`.
fn start(sandbox: &Sandbox, lua: &str) -> Run {
    sandbox.write("big/init.lua", format!("mod = {{ sprites = {{}} }}\n{lua}"));
    sandbox.run("run box --mod big/ --ticks 0")
}

#[test]
fn what_a_mod_declares_or_passes_to_the_api() {
    let sandbox = Sandbox::new();
    let list = "local function list(first, count)
        local all = { first } for i = 2, count do all[i] = '.' end return all end";
    for (lua, most, words) in [
        ("mod.actions = { ('a'):rep(N) }", 14, "2 to 14 letters"),
        ("mod.sprites.a = { rows = list('.', N), palette = {} }", 256, "256 x 256"),
        ("function on_start() game.ask('?', list('a', N)) end", 9, "1 to 9 texts"),
        ("function on_start() board.load(list('>', N)) end", 512, "1 to 512 texts"),
    ] {
        let lua = |n: usize| format!("{list} {}", lua.replace('N', &n.to_string()));
        assert_limit(most, words, |n| start(&sandbox, &lua(n)));
    }
}

#[test]
fn the_pixels_of_all_sprites() {
    let sandbox = Sandbox::new();
    let mut image = Vec::new();
    let mut writer = png::Encoder::new(&mut image, 2048, 2048).write_header().unwrap();
    writer.write_image_data(&vec![0; 2048 * 2048]).unwrap();
    writer.finish().unwrap();
    sandbox.write("big/a.png", &image);
    sandbox.write("big/b.png", &image);
    let all = "for i = 1, 16 do mod.sprites['s' .. i] = i % 2 == 0 and 'a.png' or 'b.png' end";
    start(&sandbox, all).ok();
    start(&sandbox, &format!("{all} mod.sprites.z = {{ rows = {{ '.' }}, palette = {{}} }}"))
        .fails(&["8,388,608 pixels"]);
}

#[test]
fn the_entries_of_any_kind_in_a_mods_folder() {
    let sandbox = Sandbox::new();
    for number in 2..10_000 {
        std::fs::create_dir_all(sandbox.path(format!("big/.{number}"))).unwrap();
    }
    assert_limit(10_000, "10,000 files and folders", |number| {
        sandbox.write(format!("big/{number}.txt"), "");
        start(&sandbox, "")
    });
}

#[test]
fn names_and_paths_in_a_pack() {
    let sandbox = Sandbox::new();
    let run = |id: &str, name: &str, path: &str| {
        let level = format!(r#"Entry(id: "{id}", level: {LEVEL})"#);
        let files = format!(r#"[Lua(path: "{path}.lua", source: "")]"#);
        let script = format!(r#"Mod(name: "{name}", source: "", files: {files})"#);
        let pack = format!("moonsnake pack 1\n(name: \"a\", levels: [{level}], mods: [{script}])");
        sandbox.write("a.pack", pack);
        sandbox.run("run a.pack --ticks 0")
    };
    assert_limit(240, "cannot name a level", |n| run(&"a".repeat(n), "a", "a"));
    assert_limit(240, "cannot name a mod", |n| run("a", &"a".repeat(n), "a"));
    assert_limit(1024, "1 KiB", |n| run("a", "a", &"a".repeat(n - ".lua".len())));
}

#[test]
fn the_size_of_an_export() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", LEVEL);
    sandbox.run("run a.ron --record a.replay").ok();
    let export = |size: &str| sandbox.run(&format!("export a.replay -o a.png --size {size}"));
    export("4096x64").ok();
    for size in ["4097x64", "64x4097", "63x64", "64x63"] {
        export(size).exits(2, &["from 64 to 4096"]);
    }
}
