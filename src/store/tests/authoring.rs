use super::{LEVEL, Scene};
use crate::store::{Faulty, LevelDraft, LoadRequest, Operation, Store};
use std::path::Path;

const WITH_MODS: &str = r#"(map: ["..>."], mods: ["own", "big", "lives"])"#;

impl Scene {
    /// Moves one of the user's levels as the editor does, and returns the files that the user then
    /// has.
    fn moved(&self, from: &str, to: &str) -> Vec<String> {
        let [from, to] = [from, to].map(|name| self.path(format!("home/levels/{name}.ron")));
        self.store.authoring.move_level(&from, &to).unwrap();
        self.tree("home/levels")
    }

    /// Returns the text of each mod that one of the user's levels loads.
    fn mod_texts(&self, level: &str) -> Vec<String> {
        let request = LoadRequest::new(self.path(format!("home/levels/{level}.ron")));
        let mods = self.store.loader.load_game(&request).game.unwrap().header.mods;
        mods.iter().map(|source| source.text.to_string()).collect()
    }
}

#[test]
fn a_level_that_moves_leaves_behind_only_what_another_needs() {
    for scene in Scene::both() {
        scene.write("home/levels/a/1.ron", WITH_MODS);
        for name in ["1.replay", "own.lua", "big/init.lua", "big/art/x.png"] {
            scene.write(format!("home/levels/a/{name}"), name);
        }
        let start = scene.tree("home/levels");
        let loose = ["1.replay", "1.ron", "big/art/x.png", "big/init.lua", "own.lua"];
        assert_eq!(scene.moved("a/1", "1"), loose);
        assert_eq!(scene.moved("1", "a/1"), start);
        scene.moved("a/1", "a/2");
        assert_eq!(scene.moved("a/2", "a/1"), start);

        scene.write("home/levels/a/2.ron", r#"(map: ["..>."], mods: ["OWN"])"#);
        assert_eq!(scene.moved("a/1", "b/1")[..3], ["a/2.ron", "a/own.lua", "b/1.replay"]);
    }
}

#[test]
fn a_move_leaves_a_mod_that_a_level_elsewhere_lists_by_its_path() {
    let scene = Scene::new();
    scene.write("home/levels/1.ron", r#"(map: ["..>."], mods: ["own"])"#);
    scene.write("home/levels/own.lua", "-- own");
    scene.write("home/levels/b/2.ron", r#"(map: ["..>."], mods: ["../own.lua"])"#);
    assert_eq!(scene.moved("1", "a/1"), ["a/1.ron", "a/own.lua", "b/2.ron", "own.lua"]);
}

#[test]
fn a_move_changes_the_mods_of_no_level() {
    let scene = Scene::new();
    scene.write("home/levels/1.ron", r#"(map: ["..>."], mods: ["lives", "combo"])"#);
    scene.write("home/levels/lives.lua", "-- my lives");
    scene.write("home/levels/a/2.ron", r#"(map: ["..>."], mods: ["lives", "combo"])"#);
    scene.write("home/levels/a/combo.lua", "-- their combo");
    let before = [scene.mod_texts("1"), scene.mod_texts("a/2")];
    scene.moved("1", "a/1");
    assert_eq!([scene.mod_texts("a/1"), scene.mod_texts("a/2")], before);
}

#[test]
fn a_level_keeps_the_mods_that_it_lists_by_path() {
    let scene = Scene::new();
    scene.write("home/levels/x.ron", r#"(map: ["..>."], mods: ["x/foo.lua", "x/big/"])"#);
    scene.write("home/levels/x/foo.lua", "-- foo");
    scene.write("home/levels/x/big/init.lua", "-- big");
    scene.write("home/levels/x/big/notes.txt", "");
    scene.moved("x", "y");
    assert_eq!(scene.mod_texts("y"), ["-- foo", "-- big"]);
    let files = scene.moved("y", "a/y");
    assert_eq!(files, ["a/big/init.lua", "a/big/notes.txt", "a/foo.lua", "a/y.ron"]);
    assert_eq!(scene.mod_texts("a/y"), ["-- foo", "-- big"]);
}

#[test]
fn a_move_that_fails_at_any_step_changes_nothing() {
    let from = Path::new("/home/levels/a/1.ron");
    let to = Path::new("/home/levels/b/1.ron");
    let steps = ["b", "b/own.lua", "b/big/init.lua", "b/1.replay", "b/1.ron", "a/1.ron"];
    for step in steps {
        let fs = Faulty::default();
        let store = fs.store();
        store.files.write_with_folder(from, WITH_MODS.as_bytes()).unwrap();
        for name in ["1.replay", "own.lua", "big/init.lua"] {
            store.files.write_with_folder(&from.with_file_name(name), name.as_bytes()).unwrap();
        }
        let before = fs.files();
        let failing = if step == "a/1.ron" { Operation::Remove } else { Operation::Write };
        fs.fail_when(move |operation, path| operation == failing && path.ends_with(step));
        assert!(store.authoring.move_level(from, to).is_err(), "{step}");
        assert_eq!(fs.files(), before, "{step}");
    }
}

#[test]
fn a_draft_is_tied_to_its_levels_path_inside_the_users_folder() {
    let scene = Scene::on_disk();
    let unsaved = LevelDraft { base: LEVEL.into(), text: "work".into() };
    scene.store.drafts.save(&scene.write("home/levels/a/1.ron", LEVEL), &unsaved).unwrap();
    std::fs::rename(scene.path("home"), scene.path("moved")).unwrap();
    let store = Store::at("moved", scene.path(""));
    let draft = |level: &str| store.drafts.load(&scene.path(level)).map(|it| it.text);
    assert_eq!(
        [draft("moved/levels/a/1.ron"), draft("moved/levels/1.ron")],
        [Some("work".into()), None]
    );
}

#[cfg(unix)]
#[test]
fn a_draft_is_found_again_once_its_folders_exist_behind_a_link() {
    let scene = Scene::on_disk();
    std::os::unix::fs::symlink(".", scene.path("link")).unwrap();
    let store = Store::at("link/home", scene.path(""));
    let level = store.authoring.free_level_path("new");
    store.drafts.save(&level, &LevelDraft { base: "".into(), text: "work".into() }).unwrap();
    assert!(store.drafts.load(&level).is_some());
    store.authoring.create_level(&level, LEVEL).unwrap();
    store.drafts.remove(&level).unwrap();
    assert_eq!(scene.tree("home"), ["drafts/", "levels/new.ron"]);
}
