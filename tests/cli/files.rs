//! `list`, `new` and `unpack`, and files that are not UTF-8.

use crate::support::Sandbox;
use serde_json::json;
use std::fs;

/// Returns the text of a replay that has a mod for each name in `mods`.
fn replay(level_id: &str, mods: &[&str], settings: &str) -> String {
    let source = "function on_eat(e) e.points = math.random(1000) end";
    let mods = mods.iter().map(|name| format!("Mod(name: {name:?}, source: {source:?}),"));
    format!(
        "moonsnake replay 1\nReplay(rules: 1, seed: 7, players: 2, level_id: {}, \
         level: Level(map: [\"..>*..\", \"..>...\"]), mods: [{}], settings: {{ {settings} }})\n",
        json!(level_id),
        String::from_iter(mods),
    )
}

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn list_gives_kind_name_and_path() {
    let sandbox = Sandbox::new();
    let files = [
        ("level", "Café", "home/levels/Café.RON", ""),
        ("mod", "odd", "home/scripts/odd.lua", "not Lua at all"),
        ("bot", "fox", "home/scripts/fox.lua", "function steer(id) end"),
        ("replay", "cut", "home/replays/cut.replay", ""),
    ];
    let rows = files.map(|(kind, name, path, content)| {
        json!({ "kind": kind, "name": name, "path": sandbox.write(path, content) })
    });
    let listed = sandbox.run("list --json").ok().json();
    for row in rows.iter().chain([&json!({ "kind": "level", "name": "box", "path": null })]) {
        assert!(listed.as_array().unwrap().contains(row), "{row} is not in {listed}");
    }
    let table = sandbox.run("list").ok().stdout;
    assert!(table.contains("bots:\n") && table.contains("\n  Café "), "{table}");
}

#[test]
fn new_prints_the_path_of_a_file_that_is_found_by_name() {
    let sandbox = Sandbox::new();
    let quote = if cfg!(windows) { '"' } else { '\'' };
    for (kind, typed, file, hint) in [
        (
            "level",
            "my maze",
            "levels/my maze.ron",
            format!("moonsnake play {quote}my maze{quote}").as_str(),
        ),
        ("mod", "mine.LUA", "scripts/mine.lua", "--mod mine"),
        ("bot", "fox", "scripts/fox.lua", "--bot fox"),
    ] {
        let path = sandbox.path(format!("home/{file}"));
        let run = sandbox.run_args(["new", kind, typed]).exits(0, &[hint]);
        assert_eq!(run.stdout, format!("{}\n", path.display()));
        let row = json!({ "kind": kind, "name": path.file_stem().unwrap().to_str(), "path": path });
        assert!(sandbox.run("list --json").json().as_array().unwrap().contains(&row));
    }
}

#[test]
fn new_refuses_a_taken_or_unsafe_name() {
    let sandbox = Sandbox::new();
    sandbox.write("home/scripts/Mine.LUA", "-- mine");
    sandbox.run("new bot mine").fails(&["already exists"]);
    for name in ["../out", "a/b", "", ".hidden", "con", "a\"b", "moonsnake.d", "a\nb"] {
        sandbox.run_args(["new", "mod", name]).fails(&["cannot be the name"]);
    }
    assert_eq!(names_in(&sandbox, "home"), ["scripts"]);
    assert_eq!(names_in(&sandbox, "home/scripts"), ["Mine.LUA"]);
    assert_eq!(sandbox.read("home/scripts/Mine.LUA"), "-- mine");
}

#[test]
fn new_warns_when_its_name_leads_elsewhere() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/maze.ron", "");
    sandbox.run("new level maze").exits(0, &["the name `maze` means levels"]);
}

#[test]
fn unpack_writes_a_level_that_lists_its_mods_and_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("a.replay", replay("duel", &["One mod", "b.lua"], r#""One mod.x": 3"#));
    let printed = sandbox.run("unpack a.replay -o out/deep").ok().stdout.replace('\\', "/");
    assert!(
        printed.contains("moonsnake play out/deep/duel.ron --seed 7 --players 2\n"),
        "{printed}"
    );
    assert_eq!(names_in(&sandbox, "out/deep"), ["One mod.lua", "b.lua.lua", "duel.ron"]);
    let level = sandbox.read("out/deep/duel.ron");
    assert!(level.contains(r#"["One mod", "b.lua.lua"]"#) && level.contains(r#""One mod.x": 3"#));
}

#[test]
fn unpack_stays_inside_its_folder_whatever_the_names() {
    let sandbox = Sandbox::new();
    let absolute = sandbox.path("abs");
    let mods = ["../up", "..\\up", "up", absolute.to_str().unwrap(), ".", "nul", "\x1b[2J"];
    sandbox.write("a.replay", replay("../../level", &mods, r#""../up.x": 1"#));
    let run = sandbox.run("unpack a.replay -o out").exits(0, &["`../up`", "is now `up_`"]);
    assert!(!(run.stdout + &run.stderr).contains('\x1b'));
    assert_eq!(names_in(&sandbox, ""), ["a.replay", "out"]);
    assert_eq!(names_in(&sandbox, "out").len(), mods.len() + 1);
    assert!(sandbox.read("out/level.ron").contains(r#""up_.x": 1"#));
}

#[test]
fn unpack_writes_nothing_when_anything_is_in_the_way() {
    let sandbox = Sandbox::new();
    sandbox.write("a.replay", replay("duel", &["a", "b"], ""));
    sandbox.write("out/b.lua", "-- mine");
    sandbox.run("unpack a.replay -o out").fails(&["b.lua", "already exists"]);
    assert_eq!(names_in(&sandbox, "out"), ["b.lua"]);
    assert_eq!(sandbox.read("out/b.lua"), "-- mine");
    #[cfg(unix)]
    {
        fs::remove_file(sandbox.path("out/b.lua")).unwrap();
        std::os::unix::fs::symlink("../outside.ron", sandbox.path("out/duel.ron")).unwrap();
        sandbox.run("unpack a.replay -o out").fails(&["duel.ron", "already exists"]);
        assert_eq!(names_in(&sandbox, ""), ["a.replay", "out"]);
    }
}

#[test]
fn new_sets_up_an_editor_and_keeps_the_users_own_settings() {
    let sandbox = Sandbox::new();
    sandbox.run("new mod one").ok();
    let config: serde_json::Value =
        serde_json::from_str(&sandbox.read("home/scripts/.luarc.json")).unwrap();
    let definitions = format!("home/scripts/{}", config["workspace.library"][0].as_str().unwrap());
    assert!(sandbox.read(&definitions).contains("set_interval"));
    assert!(!sandbox.run("list").ok().stdout.contains("moonsnake.d"));

    sandbox.write("home/scripts/.luarc.json", "{}");
    sandbox.write(&definitions, "-- from an earlier version");
    sandbox.run("new bot two").ok();
    assert_eq!(sandbox.read("home/scripts/.luarc.json"), "{}");
    assert!(sandbox.read(&definitions).contains("set_interval"));
}

#[test]
fn the_new_bot_wins_the_new_level_with_the_new_mod() {
    let sandbox = Sandbox::new();
    let paths = ["level maze", "mod bonus", "bot fox"]
        .map(|what| sandbox.run(&format!("new {what}")).ok().stdout);
    let play = || sandbox.run("run maze --mod bonus --bot fox --ticks 2000 --json").ok().json();
    let result = play();
    assert_eq!((&result["outcome"], &result["snakes"][0]["score"]), (&json!("won"), &json!(25)));

    // The commands that the template's comments suggest must work too.
    let level = paths[0].trim();
    let script = paths[1].trim();
    sandbox.write(
        level,
        sandbox.read(level).replace("// mods", "mods").replace("// settings", "settings"),
    );
    let text = sandbox.read(script);
    let (before, suggestion) = text.split_at(text.find("-- function on_action").unwrap());
    sandbox.write(script, before.to_owned() + &suggestion.replace("--", ""));
    assert_eq!(play()["interval_ms"], 50);
    assert_eq!(
        sandbox.run("run maze --mod bonus --moves A --json").ok().json()["snakes"][0]["dir"],
        "left"
    );
}

#[test]
fn an_unpacked_level_plays_the_same_game() {
    let sandbox = Sandbox::new();
    sandbox.write("Lucky one.lua", "function on_eat(e) e.points = math.random(1000000) end");
    let game = ["--seed", "5", "--ticks", "14", "--json"];
    let mods = ["--mod", "lucky one", "--mod", "speed_up", "--set", "speed_up.step=9"];
    let first =
        sandbox.run_args([&["run", "box", "--record", "a.replay"][..], &game, &mods].concat()).ok();
    assert_eq!(
        first.json()["interval_ms"],
        sandbox.run("run box --ticks 0 --json").json()["interval_ms"].as_u64().unwrap() - 9
    );
    fs::remove_file(sandbox.path("Lucky one.lua")).unwrap();
    sandbox.run("unpack a -o out").ok();
    assert_eq!(
        sandbox.run_args([&["run", "out/box.ron"][..], &game].concat()).ok().json(),
        first.json()
    );
}

#[test]
fn an_accent_in_another_encoding_is_only_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("old.lua", b"\n-- caf\xe9\nfunction on_eat(e) e.points = 2 end");
    sandbox.write("a.ron", b"// caf\xe9\nLevel(map: [\"..>*..\"], mods: [\"old\"])");
    let run = sandbox.run("run a.ron --ticks 1 --json").exits(0, &["a.ron:1:7", "old.lua:2:7"]);
    assert_eq!(run.json()["snakes"][0]["score"], 2);
    sandbox.run("check old.lua").exits(0, &["warning", "old.lua:2:7", "not UTF-8"]);
    sandbox.run("check a.ron").exits(0, &["a.ron:1:7", "old.lua:2:7"]);
}

#[test]
fn a_file_that_is_not_text_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.ron", "Level(map: [\"..>..\"])".into(), &["run", "check"][..]),
        ("a.lua", "-- mine\nfunction on_tick() end".into(), &["check"]),
        ("a.replay", replay("a", &[], ""), &["unpack -o out"]),
    ];
    for (name, text, commands) in files {
        let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        for bytes in
            [wide(u16::to_le_bytes), wide(u16::to_be_bytes), b"\x89PNG\r\n\0\0\x01".to_vec()]
        {
            sandbox.write(name, bytes);
            for command in commands {
                sandbox.run(&format!("{command} {name}")).fails(&[name, "zero byte", "as UTF-8"]);
            }
        }
    }
}

#[test]
fn opening_a_backup_restores_it_beside_what_is_there() {
    let sandbox = Sandbox::new();
    sandbox.write("a.zip", include_bytes!("../fixtures/formats/backup_1.zip"));
    sandbox.write("home/levels/meadow.ron", "mine");
    let printed = sandbox.run("a.zip").ok().stdout.replace('\\', "/");
    assert!(printed.starts_with("Kept levels/meadow.ron as levels/meadow_2.ron"), "{printed}");
    assert_eq!(sandbox.read("home/levels/meadow.ron"), "mine");
    sandbox.run("run meadow_2 --ticks 1").ok();
}

#[test]
fn unpacking_an_old_replay_says_how_to_play_under_its_own_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("old.replay", include_str!("../fixtures/frozen/bot_stardust.replay"));
    let said = sandbox.run("unpack old.replay -o old").ok().stderr;
    assert!(
        said.contains("under rules 2, run `moonsnake replay old.replay` and press G"),
        "{said}"
    );
    sandbox.run("run stardust --ticks 2 --record new.replay").ok();
    assert_eq!(sandbox.run("unpack new.replay -o new").ok().stderr, "");
}
