//! Fuzzes the JSON files in the user's folder, and zips.

use super::{full_header, ok_or_show, show};
use crate::engine::Dir;
use crate::render::Framebuffer;
use crate::screens::{Context, Edit, Route, Shell};
use crate::store::backup::{RestoreReport, mod_in_zip};
use crate::store::{LevelDraft, Memory, Store};
use crate::ui::input::{DeviceEvent, Key};
use rawzip::ZipArchiveWriter;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

/// What the user has before a restore. A backup's files of the same names must be renamed or merged.
const OWN_FILES: [(&str, &str); 7] = [
    ("levels/meadow.ron", r#"(map: [">.."], mods: ["sparkle"])"#),
    ("levels/grotto/01.ron", r#"(map: [">."])"#),
    ("scripts/sparkle.lua", "-- mine"),
    ("replays/a.replay", "mine"),
    ("settings.json", "{}"),
    ("scores.json", "{}"),
    ("progress.json", "{}"),
];

/// Writes the bytes as each JSON file in the user's folder, and as a draft. No file may be lost,
/// the screens must show what was read, and saving must work afterwards.
pub fn home(bytes: &[u8]) {
    let memory = Memory::default();
    let store = Store::in_memory(&memory);
    let level = Path::new("/a.ron");
    store.drafts.save(level, &LevelDraft { base: "".into(), text: "".into() }).unwrap();
    let (draft, _) = memory.take_changes().remove(0);
    let files = ["settings", "scores", "progress"].map(|it| format!("/home/{it}.json"));
    for path in files.iter().map(Path::new).chain([&*draft]) {
        store.files.write(path, bytes).unwrap();
    }
    let preferences = store.profile.preferences();
    let hall = store.profile.hall_of_fame();
    let progress = store.profile.progress();
    // Reading the progress of an older version converts it, and saves it again.
    let may_be_converted = usize::from(progress.problem.is_none());
    [preferences.problem, hall.problem, progress.problem].iter().flatten().for_each(show);
    let kept = memory.take_changes().into_iter().filter_map(|(_, contents)| contents);
    let unchanged = kept.filter(|contents| contents.bytes == bytes).count();
    assert!(unchanged + may_be_converted > files.len());
    let game = full_header();
    for win in hall.value.tables.iter().flat_map(|table| &table.win) {
        win.replay_on(&game);
    }

    if store.profile.change_preferences(|_| {}).is_none() {
        assert_eq!(store.profile.preferences().problem, None);
    }
    if store.profile.mark_won("box").is_none() {
        assert!(store.profile.progress().value.has_won(&store.loader.level_header("box").unwrap()));
    }

    let route = if store.drafts.load(level).is_some() {
        Route::Edit(Edit::Level(level.into()))
    } else if !hall.value.tables.is_empty() {
        Route::HallOfFame
    } else if preferences.value != Default::default() {
        let routes = [Route::Options, Route::Keys, Route::Match(None), Route::Title, Route::Mods];
        routes[bytes.len() % routes.len()].clone()
    } else {
        return;
    };
    let mut shell = Shell::new(Context::new(store, Box::new(drop)), route);
    shell.update(Default::default());
    Framebuffer::default().draw(480, 360, |canvas| shell.draw(canvas));
    for dir in [Dir::Right, Dir::Down, Dir::Left].repeat(3) {
        shell.handle(DeviceEvent::press(Key::Arrow(dir)));
    }
}

/// Reads a zip as a mod, and restores it as a backup. That must write only inside the user's
/// folder, and must leave the user's own levels, mods and replays alone.
///
/// A zip's checksums refuse almost any change to its files. So bytes that are no zip are zipped
/// first: a zero byte ends each file, whose first line is its path.
pub fn backup(bytes: &[u8]) {
    let zip = Arc::new(if bytes.starts_with(b"PK") { bytes.into() } else { zipped(bytes) });
    mod_in_zip("a.zip", zip.clone()).and_then(ok_or_show);

    let memory = Memory::default();
    let store = Store::in_memory(&memory);
    let home = store.files.home();
    for (path, text) in OWN_FILES {
        store.files.write_with_folder(&home.join(path), text.as_bytes()).unwrap();
    }
    memory.take_changes();
    let Some(report) = restore(&store, &zip) else { return };
    report.problems.iter().for_each(show);
    for (path, _) in memory.take_changes() {
        let is_own = |(own, _): &(&str, &str)| own.contains('/') && home.join(own) == path;
        assert!(path.starts_with(home) && !OWN_FILES.iter().any(is_own), "{path:?}");
    }
    if report.problems.is_empty() {
        assert_eq!(restore(&store, &zip).map(|again| again.added), Some(0));
    }
}

fn restore(store: &Store, zip: &Arc<Vec<u8>>) -> Option<RestoreReport> {
    let mut job = ok_or_show(store.backups.start_restoring("a.zip", zip.clone()))?;
    std::iter::repeat_with(|| job.step()).flatten().next()
}

fn zipped(files: &[u8]) -> Vec<u8> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for file in String::from_utf8_lossy(files).split('\0') {
        let Some((path, text)) = file.split_once('\n') else { continue };
        let Ok((mut entry, config)) = zip.new_file(path).start() else { continue };
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap()
}
