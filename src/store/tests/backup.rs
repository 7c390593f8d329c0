//! Saving the user's folder as a zip, and restoring one.

use super::{LEVEL, Scene, score};
use crate::runner::{Status, verify};
use crate::store::backup::{RestoreReport, mod_in_zip};
use crate::store::{
    Faulty, HighScore, LevelDraft, LoadRequest, Pace, WriteState, stale_ghost_warning,
};
use crate::text::Problem;
use rawzip::ZipArchiveWriter;
use std::io::Write;
use std::sync::Arc;

const SAMPLE: &[u8] = include_bytes!("../../../tests/fixtures/formats/backup_1.zip");

impl Scene {
    fn with_files(files: &[(&str, &str)]) -> Self {
        let scene = Self::new();
        for (path, text) in files {
            scene.write(format!("home/{path}"), text);
        }
        scene
    }

    fn backup(&self) -> Vec<u8> {
        let mut job = self.store.backups.start_saving().unwrap();
        loop {
            if let Some(saved) = job.step().unwrap() {
                assert_eq!(saved.problems, []);
                return self.bytes(saved.path);
            }
        }
    }

    fn try_restore(&self, zip: &[u8]) -> Result<RestoreReport, Problem> {
        let mut job = self.store.backups.start_restoring("a.zip", Arc::new(zip.into()))?;
        loop {
            if let Some(report) = job.step() {
                return Ok(report);
            }
        }
    }

    /// Restores a backup twice, and checks that the second time changes nothing.
    fn restore(&self, zip: &[u8]) {
        assert_eq!(self.try_restore(zip).unwrap().problems, []);
        let after_once = self.contents();
        assert_eq!(self.try_restore(zip).unwrap().added, 0);
        assert_eq!(self.contents(), after_once);
    }

    fn contents(&self) -> Vec<(String, Vec<u8>)> {
        let paths = self.tree("home").into_iter().filter(|path| !path.starts_with("exports"));
        paths.map(|path| (path.clone(), self.bytes(format!("home/{path}")))).collect()
    }

    fn zip_refusal(&self, zip: &[u8]) -> String {
        let message = self.try_restore(zip).unwrap_err().to_string();
        assert!(!self.store.files.fs.is_taken(self.store.files.home()), "it wrote something");
        message
    }
}

/// Builds an uncompressed zip with exactly these paths. A text that starts with `->` is a link's
/// target.
fn zip_by_hand(files: &[(impl AsRef<[u8]>, &str)]) -> Vec<u8> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for (path, text) in files {
        let mode = if text.starts_with("->") { 0o120_777 } else { 0o100_644 };
        let file = zip.new_file(rawzip::path::EntryPath::verbatim(path.as_ref()));
        let (mut entry, config) = file.unix_permissions(mode).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap()
}

/// Makes each file in the zip's list claim this size.
fn with_stated_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    for at in 0..zip.len() {
        if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    zip
}

#[test]
fn a_backup_brings_back_everything_but_the_exports() {
    let old = Scene::with_home("played_home_2");
    old.write("home/exports/clip.gif", "gif");
    old.write("home/notes/蛇.txt", "mine");
    for new in Scene::both() {
        new.restore(&old.backup());
        assert_eq!(new.contents(), old.contents());
        assert!(!new.store.files.fs.is_taken(&new.store.files.exports_folder()));
    }
}

#[test]
fn the_frozen_backup_opens_whole() {
    let scene = Scene::new();
    scene.restore(SAMPLE);
    assert_eq!(scene.contents(), Scene::with_home("played_home_2").contents());
}

#[test]
fn files_keep_their_dates() {
    let old = Scene::new();
    old.put("home/replays/a.replay", "a", 1_700_000_001);
    let new = Scene::on_disk();
    new.restore(&old.backup());
    assert_eq!(new.store.library.list()[0].date.unwrap().0, 1_700_000_001);
}

#[test]
fn a_level_that_differs_is_kept_beside_with_its_ghost_and_draft() {
    let old = Scene::with_files(&[("levels/a.ron", "theirs"), ("levels/a.replay", "ghost")]);
    let draft = LevelDraft { base: "theirs".into(), text: "more".into() };
    old.store.drafts.save(&old.path("home/levels/a.ron"), &draft).unwrap();
    let new = Scene::with_files(&[("levels/a.ron", "ours")]);
    new.restore(&old.backup());
    assert_eq!(new.tree("home/levels"), ["a.ron", "a_2.replay", "a_2.ron"]);
    assert_eq!(new.read("home/levels/a.ron"), "ours");
    assert_eq!(&*new.store.drafts.load(&new.path("home/levels/a_2.ron")).unwrap().text, "more");
}

#[test]
fn a_new_name_is_not_one_that_another_file_of_the_backup_has() {
    let old = Scene::with_files(&[("levels/a.ron", "first"), ("levels/a_2.ron", "second")]);
    let new = Scene::with_files(&[("levels/a.ron", "ours")]);
    new.restore(&old.backup());
    let texts = ["a", "a_2", "a_3"].map(|name| new.read(format!("home/levels/{name}.ron")));
    assert_eq!(texts, ["ours", "second", "first"]);
}

#[test]
fn a_folder_that_differs_in_one_file_is_kept_whole() {
    for (root, first, second) in [("levels", "1.ron", "2.ron"), ("scripts", "init.lua", "x.lua")] {
        let [same, other] = [first, second].map(|file| format!("{root}/a/{file}"));
        let new = Scene::with_files(&[(&same, "same"), (&other, "ours")]);
        new.restore(&Scene::with_files(&[(&same, "same"), (&other, "theirs")]).backup());
        let expected =
            ["a", "a_2"].map(|name| [first, second].map(|file| format!("{name}/{file}")));
        assert_eq!(new.tree(format!("home/{root}")), expected.concat());
    }
}

#[test]
fn a_level_follows_its_renamed_mods() {
    let level = r#"(map: ["..>*."], goal: Eat(1), trial: (seed: 0, gold: 1, silver: 2, bronze: 3),
        mods: ["worth", "addon"], settings: { "worth.points": 7 }) // mine"#;
    let worth = "mod = { settings = { points = { default = 1 } } }";
    let old = Scene::with_files(&[
        ("levels/a.ron", level),
        ("scripts/worth.lua", worth),
        ("scripts/addon.lua", "mod = { requires = { 'worth' } }"),
    ]);
    let header = old.store.loader.load_game(&LoadRequest::new("a")).game.unwrap().header;
    let ghost = crate::replay::Replay { header, log: Default::default() };
    old.write("home/levels/a.replay", ghost.to_text());
    let new = Scene::with_files(&[("scripts/worth/init.lua", "-- another mod")]);
    new.restore(&old.backup());

    let header = new.store.loader.load_game(&LoadRequest::new("a")).game.unwrap().header;
    assert_eq!((&*header.mods[0].name, &*header.mods[0].text), ("worth_2", worth));
    assert_eq!(Vec::from_iter(header.settings.keys()), ["worth_2.points"]);
    assert!(new.read("home/levels/a.ron").ends_with("// mine"));
    let ghost = new.store.loader.ghost_of("a".as_ref()).unwrap().unwrap();
    assert_eq!(stale_ghost_warning(&ghost.header, &header), None);
    let game = crate::replay::Replay { header, log: Default::default() };
    assert_eq!(verify(game, None).status, Status::Incomplete);
}

/// Restores a level with its ghost and its mod over a folder that has another mod at that path, and
/// checks that the level still has exactly its game and its ghost.
fn assert_keeps_its_game(level_path: &str, entry: &str, mod_path: &str) {
    let level = format!(
        r#"(map: ["..>*."], goal: Eat(1), trial: (seed: 0, gold: 1, silver: 2, bronze: 3),
        mods: ["{entry}"], settings: {{ "luck.most": 7 }})"#
    );
    let luck =
        "mod = { settings = { most = 9 } } snake.add_score(math.random(game.setting('most')))";
    let old = Scene::with_files(&[
        (&format!("levels/{level_path}.ron"), &level),
        ("scripts/luck.lua", "-- a namesake that the level does not use"),
        (mod_path, luck),
    ]);
    let game = |scene: &Scene| scene.store.loader.level_header(level_path).unwrap();
    let ghost = crate::replay::Replay { header: game(&old), log: Default::default() };
    old.write(format!("home/levels/{level_path}.replay"), ghost.to_text());
    let new = Scene::with_files(&[("scripts/luck.lua", "-- mine"), (mod_path, "-- also mine")]);
    new.restore(&old.backup());

    assert_eq!(game(&new).to_text(), game(&old).to_text(), "{entry}");
    let restored = new.store.loader.ghost_of(level_path.as_ref()).unwrap().unwrap();
    assert_eq!(restored.to_text(), ghost.to_text(), "{entry}");
    assert_eq!(new.read(format!("home/{mod_path}")), "-- also mine");
}

#[test]
fn a_levels_mod_that_draws_random_numbers_keeps_its_name() {
    assert_keeps_its_game("a", "luck", "scripts/luck.lua");
    assert_keeps_its_game("caves/a", "luck", "scripts/luck.lua");
    assert_keeps_its_game("a", "luck/", "levels/luck/init.lua");
    assert_keeps_its_game("a", "../scripts/more/luck.lua", "scripts/more/luck.lua");
}

#[test]
fn a_level_follows_the_renamed_folder_of_its_own_mods() {
    assert_keeps_its_game("a", "a_mods/luck.lua", "levels/a_mods/luck.lua");
}

#[test]
fn a_score_follows_its_renamed_replay() {
    let [old, new] = [("theirs", 5), ("ours", 3)].map(|(text, points)| {
        let scene = Scene::with_files(&[("replays/best.replay", text)]);
        let entry = HighScore { replay: Some("best.replay".into()), ..score(points) };
        assert_eq!(
            scene.store.profile.add_score(&scene.header(LEVEL), Pace::Normal, entry).problem,
            None
        );
        scene
    });
    new.restore(&old.backup());
    let scores = new.store.profile.hall_of_fame().value.tables.remove(0).scores;
    let replays = scores.iter().map(|entry| new.read(new.store.profile.replay_of(entry).unwrap()));
    assert_eq!(Vec::from_iter(replays), ["theirs", "ours"]);
}

#[test]
fn existing_settings_win() {
    let old = Scene::with_files(&[("settings.json", r#"{"player": "Old", "volume": 30}"#)]);
    let new = Scene::with_files(&[("settings.json", r#"{"player": "New"}"#)]);
    new.restore(&old.backup());
    let settings = new.store.profile.preferences().value;
    assert_eq!((&*settings.player, settings.volume), ("New", 30));
}

#[test]
fn scores_that_cannot_be_merged_are_kept_beside() {
    let new = Scene::with_files(&[("scores.json", r#"{"tables": []}"#)]);
    new.restore(&Scene::with_files(&[("scores.json", r#"{"version": 99}"#)]).backup());
    assert_eq!(new.tree("home"), ["scores.json", "scores_2.json"]);
}

#[test]
fn a_folder_that_was_zipped_by_hand_restores() {
    let scene = Scene::new();
    scene.restore(&zip_by_hand(&[
        ("Backup\\moonsnake\\levels\\a.ron", "a"),
        ("Backup/moonsnake/scripts/", ""),
        ("Backup/moonsnake/exports/a.gif", "gif"),
        ("Backup/moonsnake/replays/con.replay", "b"),
        ("Backup/.DS_Store", ""),
        ("__MACOSX/Backup/moonsnake/levels/._a.ron", ""),
    ]));
    assert_eq!(scene.tree("home"), ["levels/a.ron", "replays/con_.replay"]);
}

#[test]
fn names_that_windows_wrote_in_its_code_page_keep_their_accents() {
    let scene = Scene::new();
    scene.restore(&zip_by_hand(&[(b"levels/caf\x82.ron", "a"), (b"levels/caf\x8a.ron", "b")]));
    assert_eq!(scene.tree("home/levels"), ["cafè.ron", "café.ron"]);
}

#[test]
fn a_name_is_taken_from_the_unicode_field_unless_that_is_out_of_date() {
    let old_name = b"levels/\x8e\xd6.ron";
    for (summed, expected) in [(old_name, "蛇.ron"), (b"levels/ab.ron", "Ä╓.ron")] {
        let checksum = rawzip::crc32(summed).to_le_bytes();
        let field = [&[1], &checksum[..], "levels/蛇.ron".as_bytes()].concat();
        let mut zip = ZipArchiveWriter::new(Vec::new());
        let file = zip.new_file(rawzip::path::EntryPath::verbatim(&old_name[..]));
        let id = rawzip::extra_fields::ExtraFieldId::INFO_ZIP_UNICODE_PATH;
        let file = file.extra_field(id, &field, rawzip::Header::CENTRAL).unwrap();
        let (mut entry, config) = file.start().unwrap();
        let (_, descriptor) = config.wrap(&mut entry).finish().unwrap();
        entry.finish(descriptor).unwrap();
        let scene = Scene::new();
        scene.restore(&zip.finish().unwrap());
        assert_eq!(scene.tree("home/levels"), [expected]);
    }
}

fn paths_of_mod_in(zip: Vec<u8>) -> Option<Result<Vec<String>, Problem>> {
    let files = mod_in_zip("gems.zip", Arc::new(zip))?;
    Some(files.map(|files| files.into_iter().map(|(path, _)| path).collect()))
}

#[test]
fn a_mod_that_was_zipped_by_hand_opens_with_any_number_of_folders_around_it() {
    let files = ["init.lua", "lib/init.lua", "notes.txt", "moonsnake.d.lua", ".cache/a.png"];
    for root in ["", "gems/", "./gems/", "My mods\\gems\\"] {
        let zip = zip_by_hand(&files.map(|file| (format!("{root}{file}"), "")));
        assert_eq!(paths_of_mod_in(zip).unwrap().unwrap(), ["gems/init.lua", "gems/lib/init.lua"]);
    }
}

#[test]
fn a_backup_is_never_taken_for_a_mod() {
    let by_hand = zip_by_hand(&[("scripts/gems/init.lua", ""), ("levels/a.ron", "")]);
    assert_eq!(paths_of_mod_in(by_hand), None);
    assert_eq!(paths_of_mod_in(Scene::with_files(&[("scripts/gems/init.lua", "")]).backup()), None);
}

#[test]
fn a_mods_zip_has_the_limits_of_its_folder() {
    let mut files = Vec::from_iter((0..257).map(|number| (format!("{number}.lua"), "")));
    files[0].0 = "init.lua".into();
    assert_eq!(paths_of_mod_in(zip_by_hand(&files[..256])).unwrap().unwrap().len(), 256);
    for (zip, limit) in [
        (zip_by_hand(&files), "limit of 256"),
        (with_stated_size(zip_by_hand(&files[..1]), (4 << 20) + 1), "limit of 4 MiB"),
    ] {
        let refusal = paths_of_mod_in(zip).unwrap().unwrap_err();
        assert!(refusal.message.contains(limit), "{refusal}");
    }
}

#[test]
fn a_path_that_leads_outside_refuses_the_whole_zip() {
    for path in ["../a.ron", "levels/../../a.ron", "levels\\..\\..\\a.ron", "/a.ron", "C:a.ron"] {
        let refusal = Scene::new().zip_refusal(&zip_by_hand(&[("levels/b.ron", "b"), (path, "a")]));
        assert!(refusal.contains("leads out of your folder"), "{refusal}");
    }
}

#[test]
fn a_link_in_the_zip_is_not_restored() {
    let scene = Scene::new();
    let zip = zip_by_hand(&[("levels/a.ron", "a"), ("levels/b.ron", "-> a.ron")]);
    assert!(scene.try_restore(&zip).unwrap().problems[0].message.contains("is a link"));
    assert_eq!(scene.tree("home"), ["levels/a.ron"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_that_leads_outside() {
    let scene = Scene::on_disk();
    scene.write("outside/b.ron", "b");
    scene.store.files.create_folder(scene.store.files.home()).unwrap();
    std::os::unix::fs::symlink("../outside", scene.path("home/levels")).unwrap();
    let report = scene.try_restore(&zip_by_hand(&[("levels/a.ron", "a")])).unwrap();
    assert_eq!((report.problems.len(), scene.tree("outside")), (1, vec!["b.ron".into()]));
}

#[test]
fn what_is_no_backup_is_refused_with_the_cause() {
    let foreign = zip_by_hand(&[("app/a.c", ""), ("app/b.c", ""), ("app/scripts/a.lua", "")]);
    for (zip, cause) in [
        (&b"hello"[..], "not a zip"),
        (&SAMPLE[..SAMPLE.len() / 2], "cut short"),
        (&foreign, "not a Moonsnake backup"),
    ] {
        let refusal = Scene::new().zip_refusal(zip);
        assert!(refusal.starts_with("a.zip") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_zip_past_a_limit_is_refused_before_anything_is_unpacked() {
    let paths = Vec::from_iter((0..100_001).map(|number| format!("levels/{number}.ron")));
    let files = Vec::from_iter(paths.iter().map(|path| (path.as_str(), "")));
    for (zip, limit) in [
        (with_stated_size(zip_by_hand(&files[..1]), 257 << 20), "256 MiB for a file"),
        (with_stated_size(zip_by_hand(&files[..17]), 256 << 20), "4096 MiB when unpacked"),
        (zip_by_hand(&files), "100,000 files"),
        (zip_by_hand(&[("a/".repeat(512) + "a", "")]), "1,024 bytes"),
    ] {
        let refusal = Scene::new().zip_refusal(&zip);
        assert!(refusal.contains(limit), "{refusal}");
    }
}

#[test]
fn a_zip_at_the_limits_is_accepted() {
    let paths = Vec::from_iter((0..100_000).map(|number| (format!("replays/{number}.replay"), "")));
    for zip in [with_stated_size(zip_by_hand(&paths[..16]), 256 << 20), zip_by_hand(&paths)] {
        assert!(Scene::new().store.backups.start_restoring("a.zip", Arc::new(zip)).is_ok());
    }
}

#[test]
fn a_zip_that_is_too_large_is_refused_without_being_read() {
    let scene = Scene::on_disk();
    scene.write("a.zip", "");
    let path = scene.path("a.zip");
    std::fs::File::create(&path).unwrap().set_len((1536 << 20) + 1).unwrap();
    let refusal = scene.store.backups.start_restoring_file(&path).err().unwrap();
    assert!(refusal.message.contains("1536 MiB"), "{refusal}");
}

#[test]
fn a_file_that_is_larger_than_it_says_is_not_restored() {
    let scene = Scene::new();
    let zip = with_stated_size(zip_by_hand(&[("levels/a.ron", "long")]), 2);
    let report = scene.try_restore(&zip).unwrap();
    assert_eq!((report.added, report.problems.len()), (0, 1));
}

#[test]
fn a_damaged_file_is_named_and_the_rest_is_restored() {
    let mut zip = zip_by_hand(&[("levels/a.ron", "AAAA"), ("levels/b.ron", "b")]);
    let at = zip.windows(4).position(|bytes| bytes == b"AAAA").unwrap();
    zip[at] = b'B';
    let scene = Scene::new();
    let problems = scene.try_restore(&zip).unwrap().problems;
    assert_eq!(problems[0].to_string(), "levels/a.ron: this file is damaged in the zip");
    assert_eq!(scene.tree("home"), ["levels/b.ron"]);
}

#[test]
fn a_backup_that_is_stopped_leaves_no_zip() {
    let scene = Scene::new();
    for number in 0..99 {
        scene.write(format!("home/replays/{number}.replay"), "a");
    }
    let mut job = scene.store.backups.start_saving().unwrap();
    assert!(job.step().unwrap().is_none(), "one step takes only a few files");
    drop(job);
    assert_eq!(scene.tree("home/exports"), [""; 0]);
}

#[test]
fn a_full_disk_leaves_no_zip() {
    let fs = Faulty::default();
    fs.store().files.write_numbered("/home/levels/a.ron".as_ref(), b"a").unwrap();
    let mut job = fs.store().backups.start_saving().unwrap();
    fs.fill_up();
    assert!(job.step().is_err_and(|problem| problem.message.starts_with("cannot save the backup")));
    drop(job);
    assert_eq!(Vec::from_iter(fs.files().into_keys()), ["levels/a.ron"]);
}

#[test]
fn restoring_waits_until_earlier_writes_are_stored() {
    let fs = Faulty::default();
    let mut job = fs.store().backups.start_restoring("a.zip", Arc::new(SAMPLE.into())).unwrap();
    fs.set_write_state(WriteState::Queued);
    assert!(job.step().is_none() && fs.files().is_empty());
    fs.set_write_state(WriteState::Stored);
    assert!(job.step().is_none() && !fs.files().is_empty());
}

#[test]
fn a_draft_that_has_been_saved_to_its_level_is_not_restored_again() {
    let scene = Scene::new();
    scene.restore(SAMPLE);
    scene.store.drafts.apply_all();
    assert_eq!(scene.try_restore(SAMPLE).unwrap().added, 0);
}
