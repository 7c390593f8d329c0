use super::Scene;
use crate::store::Watcher;
use crate::store::filesystem::disk::watch::DiskWatch;
use std::fs;
use std::time::{Duration, Instant};

/// Waits for a change, and calls `meanwhile` between checks. The deadline only keeps a failing test
/// from hanging.
#[track_caller]
fn await_change(watcher: &mut Watcher, mut meanwhile: impl FnMut()) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !watcher.changed() {
        assert!(Instant::now() < deadline, "no change was seen");
        meanwhile();
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn stays_quiet(watcher: &mut Watcher) -> bool {
    std::thread::sleep(Duration::from_millis(60));
    !watcher.changed()
}

/// Expects a change, and then drains its remaining events, so that they cannot be mistaken for the
/// next change.
#[track_caller]
fn sees(watcher: &mut Watcher) {
    await_change(watcher, || ());
    while !stays_quiet(watcher) {}
}

/// Runs `test` on `file` twice: with the system's events, and with polling alone.
fn both_ways(file: &str, test: impl Fn(&Scene, &mut Watcher)) {
    for is_listening in [true, false] {
        let scene = Scene::on_disk();
        let polling = || Watcher::using(Box::<DiskWatch>::default());
        let mut watcher = if is_listening { scene.store.files.watcher() } else { polling() };
        watcher.watch_files(&[scene.path(file)]);
        test(&scene, &mut watcher);
    }
}

#[test]
fn every_way_of_saving_is_seen() {
    both_ways("a.lua", |scene, watcher| {
        let path = scene.write("a.lua", "1");
        sees(watcher);
        for content in ["22", "333"] {
            fs::rename(scene.write("a.tmp", content), &path).unwrap();
            sees(watcher);
        }
        fs::remove_file(&path).unwrap();
        sees(watcher);
        scene.write("a.lua", "4444");
        sees(watcher);
        scene.write("a.lua", "55555");
        sees(watcher);
    });
}

#[test]
fn a_folder_may_come_late_vanish_and_come_back() {
    both_ways("a/b/c.ron", |scene, watcher| {
        scene.write("a/b/c.ron", "1");
        sees(watcher);
        fs::remove_dir_all(scene.path("a")).unwrap();
        scene.write("a/b/c.ron", "22");
        sees(watcher);
        fs::rename(scene.path("a/b"), scene.path("away")).unwrap();
        sees(watcher);
        fs::rename(scene.path("away"), scene.path("a/b")).unwrap();
        sees(watcher);
        scene.write("a/b/c.ron", "333");
        sees(watcher);
        fs::rename(scene.path("a"), scene.path("away")).unwrap();
        scene.write("a/b/c.ron", "4444");
        sees(watcher);
    });
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_may_be_pointed_elsewhere() {
    use std::os::unix::fs::symlink;
    both_ways("linked/a.lua", |scene, watcher| {
        scene.write("far/real.lua", "1");
        scene.write("two/a.lua", "4444");
        fs::create_dir(scene.path("one")).unwrap();
        symlink("../far/real.lua", scene.path("one/a.lua")).unwrap();
        symlink("one", scene.path("linked")).unwrap();
        sees(watcher);
        scene.write("far/real.lua", "22");
        sees(watcher);
        for target in ["two", "linked"] {
            fs::remove_file(scene.path("linked")).unwrap();
            symlink(target, scene.path("linked")).unwrap();
            sees(watcher);
        }
    });
}

#[test]
fn a_file_that_never_stops_growing_is_reported() {
    both_ways("a.replay", |scene, watcher| {
        let mut file = fs::File::create(scene.path("a.replay")).unwrap();
        for _ in 0..3 {
            await_change(watcher, || std::io::Write::write_all(&mut file, b"1 up\n").unwrap());
        }
    });
}

#[test]
fn reads_neighbours_and_files_no_longer_watched_are_ignored() {
    for scene in Scene::both() {
        let mut watcher = scene.store.files.watcher();
        watcher.watch_files(&[scene.write("old.lua", "")]);
        watcher.watch_files(&[scene.write("a.lua", ""), scene.path("home/scripts/b.lua")]);
        while !stays_quiet(&mut watcher) {}
        scene.read("a.lua");
        scene.write("old.lua", "1");
        scene.write("home/replays/game.replay", "");
        assert!(stays_quiet(&mut watcher));
        scene.write("home/scripts/B.LUA", "");
        sees(&mut watcher);
    }
}

#[test]
fn a_save_is_not_lost_when_the_files_are_replaced() {
    both_ways("a.lua", |scene, watcher| {
        watcher.watch_files(&[scene.write("a.lua", "1"), scene.path("b.lua")]);
        sees(watcher);
    });
}

#[test]
fn a_watched_folder_shows_new_files_in_it_and_one_folder_down() {
    both_ways("unused", |scene, watcher| {
        watcher.watch_folders(&scene.store.finder.folders(crate::store::Kind::Level));
        for name in ["home/levels/a.ron", "home/levels/pack/b.ron", "home/levels/pack/c.ron"] {
            scene.write(name, "");
            sees(watcher);
        }
    });
}

#[test]
fn a_mods_folder_is_watched_at_any_depth_for_its_parts_alone() {
    both_ways("big", |scene, watcher| {
        for (name, content) in [("init.lua", ""), ("a/b/c/d.lua", "1"), ("a/b/c/d.lua", "22")] {
            scene.write(format!("big/{name}"), content);
            sees(watcher);
        }
        scene.write("big/a/game.replay", "");
        assert!(stays_quiet(watcher));
        scene.write("big/a/art.png", "");
        sees(watcher);
        fs::rename(scene.path("big/a/b"), scene.path("away")).unwrap();
        sees(watcher);
    });
}
