use super::Scene;
use crate::store::{Kind, Memory, Recorder, Store};
use std::path::Path;

#[test]
fn writing_goes_the_same_way_as_on_the_disk() {
    for scene in Scene::both() {
        let store = &scene.store;
        let path = Path::new;
        let numbered =
            [b"1", b"2", b"3"].map(|it| store.files.write_numbered(path("out/a.b.gif"), it));
        let names = ["a.b.gif", "a.b_2.gif", "a.b_3.gif"];
        assert_eq!(numbered, names.map(|name| Ok(path("out").join(name))));
        assert_eq!(scene.read("out/../out/./a.b_2.gif"), "2");
        assert!(store.files.has_file(path("out/a.b.gif")) && !store.files.has_file(path("out")));
        for refused in ["out", "gone/a", "out/a.b.gif/a"] {
            assert!(store.files.write(path(refused), b"").is_err(), "{refused}");
        }
        assert!(store.files.create_folder(path("out/a.b.gif/a")).is_err());
        assert_eq!(scene.read("out/a.b.gif"), "1");
    }
}

#[test]
fn a_write_is_seen_once_by_each_watcher_that_it_concerns() {
    let scene = Scene::new();
    scene.write("a.lua", "0");
    let mut file = scene.store.files.watcher();
    let mut folder = scene.store.files.watcher();
    file.watch_files(&[scene.path("./a.lua")]);
    folder.watch_folders(&scene.store.finder.folders(Kind::Replay));
    let mut seen = || [file.changed(), folder.changed()];
    assert_eq!(seen(), [false, false]);
    scene.put("a.lua", "1", 0);
    assert_eq!([seen(), seen()], [[true, false], [false, false]]);
    for (name, counts) in [("pack/a", true), ("pack/deep/a", false), (".hidden", false)] {
        scene.write(format!("replays/{name}.replay"), "");
        assert_eq!(seen(), [false, counts], "{name}");
    }
    scene.store.files.fs.remove(&scene.path("a.lua")).unwrap();
    file.watch_files(&[]);
    assert!(file.changed());
}

#[test]
fn its_changes_are_enough_to_make_it_again() {
    let scene = Scene::new();
    let replay = scene.replay();
    scene.write("home/progress.json", "damaged");
    assert_eq!(scene.memory.take_changes().len(), 2);
    assert!(scene.store.profile.progress().problem.is_some());
    let changes = scene.memory.take_changes().into_iter();
    assert_eq!(
        Vec::from_iter(changes.map(|(path, now)| (path, now.map(|it| it.bytes)))),
        [
            ("/home/progress.damaged-1.json".into(), Some(b"damaged".into())),
            ("/home/progress.json".into(), None)
        ]
    );

    drop(Recorder::automatic(&scene.store.files, &replay).unwrap());
    let copy = Memory::default();
    for (path, contents) in scene.memory.take_changes() {
        copy.put(path, contents.unwrap()).unwrap();
    }
    assert_eq!(Store::in_memory(&copy).library.list(), scene.store.library.list());
    assert_eq!(scene.memory.take_changes(), []);
}
