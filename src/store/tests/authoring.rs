use super::{LEVEL, Scene};
use crate::store::{Store, Unsaved};

const WITH_MODS: &str = r#"(map: ["..>."], mods: ["own", "big", "lives"])"#;

impl Scene {
    /// Moves a level among the user's as the editor does, and gives what they then have.
    fn moved(&self, from: &str, to: &str) -> Vec<String> {
        let [from, to] = [from, to].map(|name| self.path(format!("home/levels/{name}.ron")));
        let mods = ["own", "big", "lives"].map(String::from);
        self.store.bring_mods(&self.store.file(&from), &mods, &to).unwrap();
        self.store.move_level(&from, &to).unwrap();
        self.tree("home/levels")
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
        // Its copy has other line ends, so this is not the same file.
        scene.write("home/levels/a/big/init.lua", "\r\n");
        let left = ["a/2.ron", "a/big/art/x.png", "a/big/init.lua", "a/own.lua", "b/1.replay"];
        assert_eq!(scene.moved("a/1", "b/1")[..5], left);
    }
}

#[test]
fn a_move_that_fails_leaves_nothing_where_it_was_going() {
    let scene = Scene::new();
    let (from, to) = (scene.write("a/1.ron", WITH_MODS), scene.path("b/1.ron"));
    for name in ["a/1.replay", "a/own.lua", "a/big.lua", "b/1.replay", "b/big.lua"] {
        scene.write(name, name);
    }
    let (before, mods) = (scene.tree("."), ["own", "big"].map(String::from));
    assert!(scene.store.bring_mods(&scene.store.file(&from), &mods, &to).is_err());
    assert!(scene.store.move_level(&from, &to).is_err());
    assert_eq!(scene.tree("."), before);
}

#[test]
fn a_draft_belongs_to_one_level_and_moves_with_the_users_folder() {
    let scene = Scene::on_disk();
    let unsaved = Unsaved { base: LEVEL.into(), text: "work".into() };
    scene.store.keep_draft(&scene.write("home/levels/a/1.ron", LEVEL), &unsaved).unwrap();
    std::fs::rename(scene.path("home"), scene.path("moved")).unwrap();
    let store = Store::at("moved", scene.path(""));
    let draft = |level: &str| store.draft_of(&scene.path(level)).map(|it| it.text);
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
    let level = store.free_level_path("new");
    store.keep_draft(&level, &Unsaved { base: "".into(), text: "work".into() }).unwrap();
    assert!(store.draft_of(&level).is_some());
    store.write_verbatim(&level, LEVEL).unwrap();
    store.drop_draft(&level);
    assert_eq!(scene.tree("home"), ["drafts/", "levels/new.ron"]);
}
