use super::{LEVEL, Scene};
use crate::script::{Settings, Value};
use crate::store::LoadRequest;
use std::path::PathBuf;

fn level_with(fields: &str) -> String {
    format!("Level(\n  map: [\"..>..\"],\n  {fields}\n)")
}

fn settings(pairs: &[(&str, i64)]) -> Settings {
    pairs.iter().map(|&(key, value)| (key.into(), Value::Integer(value))).collect()
}

impl Scene {
    fn refusal(&self, request: LoadRequest) -> String {
        self.store.loader.load_game(&request).game.unwrap_err().report(false)
    }
}

#[test]
fn a_request_is_applied_on_top_of_the_level() {
    let scene = Scene::new();
    let fields =
        r#"mods: ["near", "lib/v1.2.lua", "NEAR"], settings: { "near.a": 1, "near.b": 2 }"#;
    scene.write("pack/Maze.ron", level_with(fields));
    for name in ["pack/Near.lua", "pack/lib/v1.2.lua", "v1.lua", "near.lua", "scripts/fox.lua"] {
        scene.write(name, format!("-- {name}\r\n"));
    }
    let request = LoadRequest {
        mods: ["v1.lua", "near", "near.lua"].map(PathBuf::from).into(),
        settings: settings(&[("NEAR.b", 3), ("V1.2.c", 4), ("v1.d", 5)]),
        seed: u64::MAX,
        bots: vec!["FOX".into()],
        ..LoadRequest::new("pack/Maze.ron")
    };
    let game = scene.store.loader.load_game(&request).game.unwrap();
    let header = game.header;
    assert_eq!(header.mods.iter().map(|m| &*m.name).collect::<Vec<_>>(), ["Near", "v1.2", "v1"]);
    assert_eq!(&*header.mods[0].text, "-- pack/Near.lua\n");
    assert_eq!(
        header.settings,
        settings(&[("Near.a", 1), ("Near.b", 3), ("v1.2.c", 4), ("v1.d", 5)])
    );
    assert!(header.level.mods.is_empty() && header.level.settings.is_empty());
    assert_eq!((&*header.level_id, header.seed), ("Maze", u64::MAX));
    assert_eq!(header.bots().next(), Some("fox"));
    assert_eq!(&*game.bots.iter().flatten().next().unwrap().text, "-- scripts/fox.lua\n");
}

#[test]
fn a_fault_in_the_levels_lists_is_shown_at_its_line() {
    let scene = Scene::new();
    for (fields, cause) in [
        (r#"mods: ["no_such_mod"]"#, "cannot find the mod `no_such_mod`"),
        (r#"settings: { "speed_up.step": 1 }"#, "`speed_up`, which is not loaded"),
    ] {
        scene.write("a.ron", level_with(fields));
        let refusal = scene.refusal(LoadRequest::new("a.ron"));
        assert!(refusal.contains("a.ron:3") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let scene = Scene::new();
    scene.write("a.ron", level_with(r#"mods: ["speed_up"]"#));
    scene.write("m.lua", "");
    let plain = || LoadRequest::new("a.ron");
    for (request, cause) in [
        (
            LoadRequest { players: 2, ..plain() },
            "2 players need a start each, and this level has 1",
        ),
        (LoadRequest { settings: settings(&[("speedup.step", 1)]), ..plain() }, "mean `speed_up`?"),
        (LoadRequest { mods: vec!["a.ron".into()], ..plain() }, "this is a level, not a mod"),
        (LoadRequest::new("m.lua"), "this is a mod, not a level"),
    ] {
        let refusal = scene.refusal(request);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_game_takes_64_mods_and_no_more() {
    let scene = Scene::new();
    let mods: Vec<PathBuf> = (0..65).map(|n| scene.write(format!("m{n}.lua"), "")).collect();
    let with = |mods: Vec<PathBuf>| LoadRequest { mods, ..LoadRequest::new("box") };
    let twice = [&mods[..64], &mods[..64]].concat();
    assert_eq!(scene.store.loader.load_game(&with(twice)).game.unwrap().header.mods.len(), 64);
    assert!(scene.refusal(with(mods)).contains("limit of 64 mods"));
}

#[test]
fn the_files_to_watch_include_those_that_would_be_found_first() {
    let scene = Scene::new();
    scene.write("home/levels/A.RON", level_with(r#"mods: ["speed_up", "later"]"#));
    let loaded = scene.store.loader.load_game(&LoadRequest::new("a"));
    assert!(loaded.game.is_err());
    for name in [
        "levels/a.ron",
        "home/levels/A.RON",
        "home/levels/speed_up.lua",
        "scripts/speed_up.lua",
        "home/scripts/speed_up.lua",
        "home/scripts/later.lua",
    ] {
        assert!(loaded.files.contains(&scene.path(name)), "{name}: {:?}", loaded.files);
    }
    let path = scene.write("b.ron", LEVEL.replace('>', "%"));
    assert_eq!(scene.store.loader.load_game(&LoadRequest::new("b.ron")).files, [path]);
}

#[test]
fn each_file_in_another_encoding_loads_with_one_warning() {
    let scene = Scene::new();
    scene.write("a.ron", [LEVEL.as_bytes(), b"\n\n// caf\xe9"].concat());
    scene.write("m.lua", b"-- caf\xe9");
    scene.write("b.lua", b"\r\n-- caf\xe9");
    let mods = vec!["m".into()];
    let bots = vec!["b".into(); 2];
    let request = LoadRequest { mods, bots, players: 2, ..LoadRequest::new("a") };
    let game = scene.store.loader.load_game(&request).game.unwrap();
    let places: Vec<String> = game.warnings.iter().filter_map(|it| it.place()).collect();
    assert_eq!(places, ["a.ron:3:7", "m.lua:1:7", "b.lua:2:7"]);
}

#[test]
fn a_replay_warns_of_another_encoding_but_not_of_being_cut() {
    let scene = Scene::new();
    let replay = scene.replay();
    let read = |tail: &[u8]| {
        let path = scene.write("a.replay", [replay.to_text().as_bytes(), tail].concat());
        let read = scene.store.files.file(path).replay_with_warning().unwrap();
        assert_eq!(read.value, replay);
        read.problem.and_then(|warning| warning.line)
    };
    assert_eq!(read(b"// caf\xe9\n"), Some(replay.to_text().lines().count() + 1));
    assert_eq!([read(b"// caf\xc3"), read(b"\0\0\0")], [None, None]);
}
