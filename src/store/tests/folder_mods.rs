use super::Scene;
use crate::replay::Header;
use crate::store::{Kind, LeaderboardKey, LoadRequest, Pace, Template};
use crate::text::Source;
use std::path::Path;

impl Scene {
    fn mod_of(&self, given: &str) -> Source {
        self.store.loader.load_mod(Path::new(given)).unwrap().0
    }

    fn refusal_of(&self, given: &str) -> String {
        self.store.loader.load_mod(Path::new(given)).unwrap_err().to_string()
    }
}

#[test]
fn a_folder_gives_its_lua_and_images_by_any_spelling() {
    for scene in Scene::both() {
        scene.write("big/init.lua", "-- main");
        scene.write("big/a/b/C.LUA", b"\xef\xbb\xbf1\r\n");
        scene.write("big/a/init.lua", b"caf\xe9");
        scene.write("big/art.png", b"\r\n\xff");
        for stray in ["notes.txt", ".x.lua", ".git/x.lua", "moonsnake.d.lua"] {
            scene.write(format!("big/{stray}"), "");
        }
        for given in ["big", "BIG", "./big", "big/", "big/init.lua", "big/init", "big/a/.."] {
            let (source, warnings) = scene.store.loader.load_mod(Path::new(given)).unwrap();
            assert_eq!((&*source.name, &*source.text), ("big", "-- main"), "{given}");
            let others = Vec::from_iter(source.others.iter().map(|(path, it)| (&**path, &**it)));
            let expected: [(&str, &[u8]); 3] = [
                ("a/b/C.LUA", b"1\n"),
                ("a/init.lua", "caf\u{fffd}".as_bytes()),
                ("art.png", b"\r\n\xff"),
            ];
            assert_eq!(others, expected, "{given}");
            assert!(warnings.len() == 1 && warnings[0].to_string().contains("init.lua:1:4"));
        }
        assert_eq!(Path::new(&scene.mod_of("big/").file), Path::new("big/init.lua"));
    }
}

#[test]
fn a_folder_is_found_where_a_file_is() {
    let scene = Scene::new();
    let level = scene.write("pack/a.ron", r#"Level(map: ["..>."], mods: ["big"])"#);
    let found = || {
        scene.store.loader.load_game(&LoadRequest::new(&level)).game.unwrap().header.mods.remove(0)
    };
    for folder in [".", "home/scripts/more", "home/scripts", "scripts/more", "scripts", "pack"] {
        scene.write(format!("{folder}/big/init.lua"), folder);
        assert_eq!(&*found().text, folder);
    }
    scene.write("big.lua", "later");
    assert_eq!(&*found().text, "pack");
    scene.write("pack/big.lua", "single");
    assert_eq!((&*found().text, &*scene.mod_of("pack/big/").text), ("single", "pack"));

    scene.write("scripts/init.lua", "loose");
    scene.write("init.lua", "here");
    for (given, name, text) in [
        ("init", "init", "loose"),
        ("scripts/init.lua", "init", "loose"),
        ("init.lua", "init", "here"),
    ] {
        let source = scene.mod_of(given);
        assert_eq!((&*source.name, &*source.text, source.others.len()), (name, text, 0));
    }
}

#[test]
fn a_folder_counts_as_one_mod_or_bot() {
    let scene = Scene::new();
    for name in ["big/init", "big/part", "big/lib/init", "for_levels/own/init", "more/loose"] {
        scene.write(format!("home/scripts/{name}.lua"), "");
    }
    scene.write("scripts/fox/init.lua", "function steer() end");
    let listed = |kind| {
        let stored = scene.store.finder.list(kind).into_iter().filter(|file| file.path().is_some());
        Vec::from_iter(stored.map(|file| (file.is_for_one_level(), file.name)))
    };
    let mods = [(false, "big".into()), (true, "own".into()), (false, "loose".into())];
    assert_eq!((listed(Kind::Mod), listed(Kind::Bot)), (mods.into(), vec![(false, "fox".into())]));
    assert!(scene.store.authoring.create_from_template(Template::Mod, "BIG").is_err());
    assert!(scene.store.finder.find(Kind::Mod, Path::new("hero")).unwrap().is_for_one_level());
}

#[test]
fn a_bundled_folder_is_one_mod_with_its_parts() {
    let source = Scene::new().mod_of("undermoon");
    assert_eq!(Path::new(&source.file), Path::new("undermoon/init.lua"));
    assert!(source.others["umbra.png"].starts_with(b"\x89PNG"));
    assert!(!source.others.contains_key("init.lua"));
}

#[test]
fn a_folder_at_its_limits_goes_through_a_replay_and_one_past_them_is_refused() {
    let scene = Scene::new();
    let main = "a = 'a.png'";
    scene.write("big/init.lua", main);
    (2..256).for_each(|n| _ = scene.write(format!("big/{n}.lua"), ""));
    scene.write("big/a.png", vec![0; (4 << 20) - main.len()]);
    let mut replay = scene.replay();
    replay.header.mods.push(scene.mod_of("big"));
    let read = crate::replay::parse(&replay.to_text(), "r").unwrap();
    assert!(read.header.mods[0].others == replay.header.mods[0].others);

    scene.write("big/2.lua", "-");
    assert!(scene.refusal_of("big").contains("MiB, so this mod is past the limit of 4 MiB"));
    scene.write("big/more.lua", "");
    assert!(scene.refusal_of("big").contains("init.lua: this mod is past the limit of 256"));
    scene.write("odd/init.lua", "");
    scene.write("odd/a:b.lua", "");
    assert!(scene.refusal_of("odd").contains("a:b.lua: this file's path"));
}

#[cfg(unix)]
#[test]
fn a_link_counts_only_if_it_stays_in_the_folder() {
    let scene = Scene::on_disk();
    let link = |target, name| std::os::unix::fs::symlink(target, scene.path(name)).unwrap();
    for name in ["big/init.lua", "big/lib/a.lua", "away/b.lua"] {
        scene.write(name, "");
    }
    link("lib/a.lua", "big/same.lua");
    link("..", "big/lib/loop");
    link("big", "alias");
    assert_eq!(Vec::from_iter(scene.mod_of("alias").others.keys()), ["lib/a.lua", "same.lua"]);
    for (target, name) in [("../away", "big/far"), ("../../away/b.lua", "big/lib/b.lua")] {
        link(target, name);
        assert!(scene.refusal_of("big").starts_with(&format!("{name}: this link leads outside")));
        std::fs::remove_file(scene.path(name)).unwrap();
    }
}

#[test]
fn every_part_causes_a_reload_but_only_code_changes_the_contest() {
    let scene = Scene::new();
    scene.write("big/init.lua", "");
    let request = LoadRequest { mods: vec!["big".into()], ..LoadRequest::new("box") };
    let key_of = |header: &Header| LeaderboardKey::of(header, Pace::Normal).id;
    let header = || scene.store.loader.load_game(&request).game.unwrap().header;
    let mut keys = vec![key_of(&Header { mods: vec![Source::lua("big", "")], ..header() })];
    assert_eq!(key_of(&header()), keys[0]);

    let mut watcher = scene.store.files.watcher();
    watcher.watch_files(&scene.store.loader.load_game(&request).files);
    for (name, content) in [("a/b/c.lua", ""), ("a/b/c.lua", "1")] {
        scene.write("big/notes.txt", "");
        assert!(!watcher.changed());
        scene.write(format!("big/{name}"), content);
        assert!(watcher.changed() && !keys.contains(&key_of(&header())), "{name}");
        keys.push(key_of(&header()));
    }
    scene.write("big/d.png", "");
    assert!(watcher.changed());
    assert_eq!(keys.last(), Some(&key_of(&header())));
}
