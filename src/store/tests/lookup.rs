use super::{LEVEL, Scene};
use crate::store::{Kind, files::bundled};
use std::collections::HashSet;
use std::fs;
use std::path::Path;

impl Scene {
    /// Looks a file up, and returns its display name or the error.
    fn found(&self, kind: Kind, given: &str) -> String {
        match self.store.finder.find(kind, Path::new(given)) {
            Ok(file) => file.to_string().replace('\\', "/"),
            Err(problem) => problem.to_string(),
        }
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        let stored = self.store.finder.list(kind).into_iter().filter(|file| file.path().is_some());
        stored.map(|file| file.name).collect()
    }
}

#[test]
fn each_place_hides_those_after_it() {
    let scene = Scene::new();
    let level = scene.store.finder.find(Kind::Level, &scene.write("pack/a.ron", LEVEL)).unwrap();
    let found = || scene.store.finder.find_from(&level, Kind::Mod, Path::new("speed_up")).unwrap();
    scene.write("speed_up.lua", "");
    assert_eq!(found().path(), None);
    for folder in ["home/scripts/more", "home/scripts", "scripts/more", "scripts", "pack"] {
        let path = scene.write(format!("{folder}/speed_up.lua"), "");
        assert_eq!(found().path(), Some(&*path));
    }
}

#[test]
fn letter_case_does_not_matter_and_the_real_name_is_kept() {
    let scene = Scene::new();
    scene.write("levels/Été v1.2.RON", LEVEL);
    let file = scene.store.finder.find(Kind::Level, Path::new("éTÉ V1.2")).unwrap();
    assert_eq!(file.source(Kind::Level).unwrap().name, "Été v1.2");
    assert!(scene.store.finder.find(Kind::Level, Path::new("levels/été v1.2.ron")).is_ok());
    assert_eq!(scene.found(Kind::Level, "BOX"), "box.ron");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_found_by_its_exact_name() {
    use std::os::unix::ffi::OsStrExt;
    let scene = Scene::on_disk();
    scene.write("levels/A.ron", LEVEL);
    scene.write("levels/a.ron", LEVEL);
    assert_eq!(scene.found(Kind::Level, "a"), "levels/a.ron");
    assert_eq!(scene.found(Kind::Level, "A"), "levels/A.ron");
    let odd = Path::new(std::ffi::OsStr::from_bytes(b"caf\xe9/caf\xe9.ron"));
    scene.write(odd, LEVEL);
    let source = scene.store.finder.find(Kind::Level, odd).unwrap().source(Kind::Level).unwrap();
    assert_eq!((&*source.name, &*source.text), ("caf\u{fffd}", LEVEL));
}

#[test]
fn a_name_that_is_nowhere_else_may_be_in_the_working_folder() {
    let scene = Scene::new();
    scene.write("mine.ron", LEVEL);
    scene.write("pack/other.txt", LEVEL);
    scene.store.files.create_folder(Path::new("box")).unwrap();
    assert_eq!(scene.found(Kind::Level, "mine"), "mine.ron");
    assert_eq!(scene.found(Kind::Level, "./mine"), "./mine.ron");
    assert_eq!(scene.found(Kind::Level, "pack/other.txt"), "pack/other.txt");
    assert_eq!(scene.found(Kind::Level, "box"), "box.ron");
}

#[test]
fn what_is_missing_gets_a_hint() {
    for scene in Scene::both() {
        scene.write("pack/labyrinth.ron", LEVEL);
        for (kind, given, hint) in [
            (Kind::Mod, "sped_up", "did you mean `speed_up`?"),
            (Kind::Level, "box.ron", "no such file; did you mean `box`?"),
            (Kind::Level, "pack/labirynth.ron", "labyrinth.ron`?"),
            (Kind::Level, "pack", "is a folder"),
            (Kind::Bot, "box", "the name of a level"),
            (Kind::Mod, "moonsnake.d.lua", "is no mod"),
            (Kind::Level, "", "cannot find"),
            (Kind::Level, "a\0b", "cannot find"),
        ] {
            let error = scene.found(kind, given);
            assert!(error.contains(hint), "{error}");
        }
    }
}

#[test]
fn a_list_has_exactly_the_files_that_names_find() {
    let scene = Scene::new();
    for name in
        ["b.LUA", "A.lua", ".#a.lua", "a.lua~", "moonsnake.d.lua", "c.lua/note", "speed_up.lua"]
    {
        scene.write(format!("home/scripts/{name}"), "");
    }
    scene.write("scripts/a.lua", "");
    scene.write("scripts/hunters/fox.lua", "function steer(id) end");
    assert_eq!(scene.names(Kind::Mod), ["a", "b", "speed_up"]);
    assert_eq!(scene.names(Kind::Bot), ["fox"]);
    assert_eq!(scene.store.finder.find(Kind::Bot, Path::new("fox")).unwrap().group, "hunters");
    assert_eq!(
        scene.store.finder.list(Kind::Mod).iter().filter(|m| m.name == "speed_up").count(),
        1
    );
}

#[test]
fn no_bundled_file_hides_another() {
    for kind in [Kind::Level, Kind::Mod, Kind::Replay] {
        let mut seen = HashSet::new();
        for file in bundled::files(kind) {
            assert!(seen.insert(file.name.to_lowercase()), "{file}");
        }
    }
}

#[test]
fn a_file_one_byte_past_its_limit_is_refused() {
    let scene = Scene::on_disk();
    for (kind, limit) in [(Kind::Level, "4 MiB"), (Kind::Bot, "1 MiB"), (Kind::Replay, "256 MiB")] {
        let path = scene.path("large");
        fs::File::create(&path).unwrap().set_len(kind.max_bytes() + 1).unwrap();
        let problem = scene.store.finder.find(kind, &path).unwrap().source(kind).unwrap_err();
        assert!(problem.message.contains(limit), "{problem}");
    }
    let largest = scene.write("largest.lua", " ".repeat(1 << 20));
    assert!(scene.store.finder.find(Kind::Mod, &largest).unwrap().source(Kind::Mod).is_ok());
    let wide = format!("\u{feff}--{}", "蛇".repeat(400_000));
    fs::write(&largest, wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>())
        .unwrap();
    let problem =
        scene.store.finder.find(Kind::Mod, &largest).unwrap().source(Kind::Mod).unwrap_err();
    assert!(problem.message.contains("as UTF-8"), "{problem}");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting_for_it() {
    let scene = Scene::on_disk();
    fs::create_dir(scene.path("scripts")).unwrap();
    let made = std::process::Command::new("mkfifo").arg(scene.path("scripts/pipe.lua")).status();
    assert!(made.unwrap().success());
    assert_eq!(scene.names(Kind::Mod), ["pipe"]);
    let file = scene.store.finder.find(Kind::Mod, Path::new("pipe")).unwrap();
    assert!(file.source(Kind::Mod).unwrap_err().message.contains("pipe or a device"));
    assert!(!file.looks_like_replay());
}

#[cfg(unix)]
#[test]
fn a_walk_gives_each_file_once_in_order() {
    let scene = Scene::on_disk();
    for name in ["z.lua", "b/deep/c.RON", "a.ron", "a.replay", "moonsnake.d.lua", ".git/x.ron"] {
        scene.write(format!("pack/{name}"), "");
    }
    std::os::unix::fs::symlink("..", scene.path("pack/b/loop")).unwrap();
    let walk = |folder| scene.store.finder.walk(Path::new(folder), &[Kind::Level, Kind::Mod]);
    let found: Vec<String> =
        walk("pack").into_iter().map(|file| file.unwrap().to_string()).collect();
    assert_eq!(found, ["pack/a.ron", "pack/b/deep/c.RON", "pack/z.lua"]);
    assert!(matches!(&walk("gone")[..], [Err(problem)] if problem.message.contains("cannot read")));
}
