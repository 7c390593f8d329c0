//! The bodies of the fuzz targets in `.fuzz/`. Each panics if a parser breaks one of its
//! guarantees.

use crate::cli::Moves;
use crate::engine::{Dir, Input, Map};
use crate::level::{self, Level, PackInfo, grid, rewrite};
use crate::page;
use crate::render::{Canvas, Framebuffer, Hud, Image, Scene, Theme, View};
use crate::replay::{self, Header, Log, Press, Replay};
use crate::runner::{self, Game, Report};
use crate::screens::{Context, Edit, Route, Shell};
use crate::script::{GameErrorKind, Message, defines_steer};
use crate::store::{
    File, LevelDraft, LoadRequest, Memory, PackContents, Recorder, Store, Unpacked,
};
use crate::text::{self, Problem, Source, printable_lines};
use crate::ui::input::{DeviceEvent, Key};
use std::hash::{DefaultHasher, Hasher};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

/// How many ticks of a game are played.
const TICKS: u32 = 6;

/// A level with no field at its default, and a cell of each kind.
const FULL_LEVEL: &str = r#"(
    name: "\"é\"", author: "\\", description: "a\nb", length: 2, interval_ms: 90, food: 2,
    map: [".########", "..>.*.1.k", "....#....", ".1....<.."],
    wrap: true, tail_chase: false, turn_based: true, goal: Eat(9), palette: "moss",
    trial: (seed: 1, gold: 2, silver: 3, bronze: 4),
    mods: ["b", "a"], settings: { "a.x": 1.5, "a.y": "//", "b.z": true },
)"#;

/// Reads and checks a level, reads back what is written for it, and edits it.
pub fn level(bytes: &[u8]) {
    let source = source(bytes, "a.ron");
    pack_info(&source.text);
    let Some(draft) = ok_or_show(level::parse_with_errors(&source)) else { return };
    level::lint(&draft.level, &source).iter().chain(&draft.errors).for_each(show);
    for name in draft.level.mods.iter().chain(draft.level.settings.keys()) {
        show(&level::locate(&source, name, Problem::error(name)));
    }
    let is_editable = !draft.level.map.tiles.is_empty() && text::decode(bytes, "").1.is_none();
    if is_editable && let Ok(verbatim) = str::from_utf8(bytes) {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        edit_map(verbatim, hasher.finish());
        edit_fields(verbatim, hasher.finish());
    }
    draft.finish().into_iter().for_each(assert_reads_back);
}

/// Reads the text as a `pack.ron`, and changes fields in it as the editor does.
fn pack_info(text: &str) {
    let Some(read) = ok_or_show(PackInfo::parse(text)) else { return };
    assert_eq!(PackInfo::parse(&read.to_ron()).as_ref(), Ok(&read));
    let changed = PackInfo {
        title: "A \"title\"".into(),
        author: String::new(),
        unlock_in_order: !read.unlock_in_order,
        ..read.clone()
    };
    assert_eq!(PackInfo::parse(&read.rewritten(text, &changed)), Ok(changed), "{text}");
}

/// Paints a cell and resizes the map, as the bits of `random` choose. The text must then hold those
/// cells, and every other field unchanged.
fn edit_map(verbatim: &str, random: u64) {
    let read = |text: &str| {
        let source = source(text.as_bytes(), "a.ron");
        let Level { map, .. } = level::parse_with_errors(&source).expect(text).level;
        let rows = level::rows(&source).into_iter().map(|row| {
            let cells = row.chars().map(grid::plain).chain(std::iter::repeat(grid::FLOOR));
            Vec::from_iter(cells.take(map.width.into()))
        });
        (Vec::from_iter(rows), fields_of(text))
    };
    let (mut rows, fields) = read(verbatim);
    assert_eq!(rewrite::with_map(verbatim, &rows.concat(), rows[0].len()), verbatim);
    let [wider, taller, x, y, ink, ..] = random.to_le_bytes().map(usize::from);
    let changed = |side: usize, by: usize| (side + by % 5).saturating_sub(2).clamp(1, 512);
    let width = changed(rows[0].len(), wider);
    let height = changed(rows.len(), taller);
    rows.resize(height, Vec::new());
    rows.iter_mut().for_each(|row| row.resize(width, grid::FLOOR));
    rows[y % height][x % width] = b".#*>1k"[ink % 6];
    let edited = rewrite::with_map(verbatim, &rows.concat(), width);
    assert_eq!(read(&edited), (rows, fields), "{edited}");
}

/// Sets the fields that the bits of `random` choose to those of a full level, or of a minimal one.
/// The text must then read back with those values.
fn edit_fields(verbatim: &str, random: u64) {
    let mut picks = (0..64).rev().map(|bit| random >> bit & 1 == 1);
    let mut picks = || picks.next() == Some(true);
    let before = fields_of(verbatim);
    let mut after = before.clone();
    let other = fields_of(if picks() { FULL_LEVEL } else { r#"(map: [">"])"# });
    if picks() {
        after.name = other.name;
        after.author = other.author;
        after.description = other.description;
    }
    if picks() {
        after.rules = other.rules;
        after.turn_based = other.turn_based;
        after.trial = other.trial;
    }
    after.mods.retain(|_| picks());
    after.mods.splice(..0, other.mods.into_iter().filter(|_| picks()));
    after.settings.retain(|_, _| picks());
    after.settings.extend(other.settings.into_iter().filter(|_| picks()));
    let edited = rewrite::with_fields(verbatim, &before, &after);
    let mut read = fields_of(&edited);
    // A trial that had an error stays in the text, and may be valid with the new goal.
    if before.trial.is_none() && after.trial.is_none() {
        read.trial = None;
    }
    after.mods.truncate(crate::engine::limits::MODS);
    assert_eq!(read, after, "{edited}");
}

fn fields_of(text: &str) -> Level {
    let draft = level::parse_with_errors(&source(text.as_bytes(), "a.ron")).expect(text);
    Level { map: Map::default(), ..draft.level }
}

/// Imports a file under each known extension, and reads back what is written for it.
pub fn import(bytes: &[u8]) {
    for file in ["a.gnl", "a.nsnake"] {
        let Some(imported) = ok_or_show(level::import(&source(bytes, file))) else { continue };
        imported.warnings.iter().for_each(show);
        assert_reads_back(imported.level);
    }
}

/// Reads a replay, alone or in a message or a page. It must read back after being written, even
/// when quoted in mail, and must unpack and play.
pub fn replay(bytes: &[u8]) {
    let Some(read) = ok_or_show(page::read_replay(&text::decode_truncated(bytes, "a").0, "a"))
    else {
        return;
    };
    for text in [read.to_text(), quoted_in_mail(&read.to_text())] {
        assert_eq!(replay::parse(&text, "a").as_ref(), Ok(&read), "{text}");
    }
    assert_unpacks(|store, folder| store.authoring.unpack(&read.header, folder));
    ok_or_show(play_and_draw(&read));
}

/// Reads a pack, with the same checks as [`replay`]. It must also install, with all of its levels
/// and ghosts.
pub fn pack(bytes: &[u8]) {
    let Some(read) = ok_or_show(PackContents::read(bytes, "a")) else { return };
    for text in [read.to_text(), quoted_in_mail(&read.to_text())] {
        assert_eq!(PackContents::parse(&text).as_ref(), Ok(&read), "{text}");
    }
    assert_unpacks(|store, folder| store.authoring.unpack_pack(&read, folder));
    let store = Store::in_memory(&Memory::default());
    let (pack, _) = store.packs.install(&read, Path::new("a.html")).unwrap();
    let levels = store.finder.levels_in(&pack).unwrap();
    assert_eq!(levels.len(), read.levels.len());
    for level in levels.iter().map(File::reference) {
        ok_or_show(store.loader.load_game(&LoadRequest::new(&level)).game);
        store.loader.ghost_of(&level).transpose().unwrap();
    }
}

fn quoted_in_mail(text: &str) -> String {
    let lines = text.lines().flat_map(|line| ["> ", line, "\n"]);
    format!("You wrote:\n{}\nWell played!\n", String::from_iter(lines))
}

fn assert_unpacks(unpack: impl FnOnce(&Store, &Path) -> Result<Unpacked, Problem>) {
    let memory = Memory::default();
    let folder = Path::new("/a/b");
    let store = Store::in_memory(&memory);
    let unpacked = ok_or_show(unpack(&store, folder));
    for (path, contents) in memory.take_changes() {
        assert!(contents.is_none() || unpacked.is_some() && path.starts_with(folder), "{path:?}");
    }
    unpacked.and_then(|it| ok_or_show(store.loader.load_game(&LoadRequest::new(it.level)).game));
}

/// Loads a mod, a bot, an image or a WAV file, and plays a few ticks, which must play the same again.
pub fn script(bytes: &[u8]) {
    const SHOWS_IMAGE: &str = r#"mod = { sprites = { a = "a.png" } }
        function on_draw() draw.sprite(1, 1, "a") end"#;
    let script = if bytes.starts_with(b"\x89PNG") {
        Source::lua_with("a", SHOWS_IMAGE, [("a.png".into(), bytes.into())].into())
    } else if bytes.starts_with(b"RIFF") {
        let lua = r#"mod = { sounds = { a = "a.wav" } }"#;
        Source::lua_with("a", lua, [("a.wav".into(), bytes.into())].into())
    } else {
        source(bytes, "a.lua")
    };
    let report = runner::check_script(&script);
    report.problems.iter().for_each(show);
    if report.manifest.is_none() {
        return;
    }
    let mut game = Game::of(full_header());
    if defines_steer(&script.text) {
        game.bots[0] = Some(script);
    } else {
        game.header.mods.push(script);
        render_sounds(&game);
    }
    let Some(replay) = recorded(&game) else { return };
    assert_eq!(play_and_draw(&replay), Ok(None));
}

/// Renders the short sounds that a game's mods declare, whose samples must all be in range.
fn render_sounds(game: &Game) {
    let mut session = runner::Session::live(game.clone());
    session.wait_for(0);
    let sounds = session.sounds();
    for sound in sounds.names().filter_map(|name| sounds.find(name, 0)) {
        if sound.seconds() + sound.note_seconds() < 10.0 {
            for clip in [sound.render(), sound.render_loop()] {
                assert!(clip.samples.iter().all(|sample| sample.abs() <= 1.0));
                assert!(clip.loop_start.unwrap_or(0) < clip.samples.len());
            }
        }
    }
}

/// Plays the first ticks and draws the last of them. Returns the tick that differs from the
/// recording, if any.
fn play_and_draw(replay: &Replay) -> Result<Option<u32>, Problem> {
    runner::frames(replay, &Default::default(), |frame| {
        if frame.tick < replay.log.last_tick().min(TICKS) {
            return ControlFlow::Continue(());
        }
        let view = View { glide: 0.5, hud: Some(Hud::titled("a")), ..View::new(&Theme::DARK) };
        let mut canvas = Canvas::new(160, 120);
        let area = canvas.bounds();
        Scene::default().draw(&mut canvas, area, frame, &view);
        Image::of(&canvas);
        ControlFlow::Break(())
    })
}

/// Plays and records a short game. Returns `None` if it failed to start, or passed a limit.
fn recorded(game: &Game) -> Option<Replay> {
    let presses = [(1, Input::Action), (3, Input::Turn(Dir::Down))];
    let presses = presses.map(|(tick, input)| Press { tick, player: 1, input });
    let mut log = Log::default();
    let mut failed_to_start = false;
    let take = |report: Report| {
        report.entries.iter().for_each(|&entry| log.push(entry));
        for (_, message) in report.messages {
            match message {
                Message::Print(text) => assert_eq!(printable_lines(&text), text),
                Message::Problem(problem) => show(&problem),
            }
        }
        failed_to_start |= report.failed_to_start;
        Ok(())
    };
    let error = runner::run(game, (Arc::new(Log::of_presses(presses)), TICKS), true, take).error;
    error.iter().for_each(|error| show(&error.problem));
    let has_result = !failed_to_start && error.is_none_or(|error| error.kind == GameErrorKind::Lua);
    has_result.then(|| Replay { header: game.header.clone(), log })
}

/// Writes the bytes as each JSON file in the user's folder, and as a draft. No file may be lost,
/// the screens must show what was read, and saving must work afterwards.
pub fn home(bytes: &[u8]) {
    let memory = Memory::default();
    let store = Store::in_memory(&memory);
    let level = Path::new("/a.ron");
    store.drafts.save(level, &LevelDraft { base: "".into(), text: "".into() }).unwrap();
    let (draft, _) = memory.take_changes().remove(0);
    let files =
        ["settings", "scores", "progress", "recordings"].map(|it| format!("/home/{it}.json"));
    for path in files.iter().map(Path::new).chain([&*draft]) {
        store.files.write(path, bytes).unwrap();
    }
    let preferences = store.profile.preferences();
    let hall = store.profile.hall_of_fame();
    let progress = store.profile.progress();
    [preferences.problem, hall.problem, progress.problem].iter().flatten().for_each(show);
    let kept = memory.take_changes().into_iter().filter_map(|(_, contents)| contents);
    assert_eq!(kept.filter(|contents| contents.bytes == bytes).count(), files.len() + 1);

    if store.profile.change_preferences(|_| {}).is_none() {
        assert_eq!(store.profile.preferences().problem, None);
    }
    if store.profile.mark_won("box").is_none() {
        assert!(store.profile.progress().value.has_won(&store.loader.level_header("box").unwrap()));
    }
    drop(Recorder::automatic(&store.files, &Replay { header: full_header(), log: Log::default() }));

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

/// Restores a backup, which must write only inside the user's folder.
pub fn backup(bytes: &[u8]) {
    let memory = Memory::default();
    let store = Store::in_memory(&memory);
    let Some(mut job) = ok_or_show(store.backups.start_restoring("a.zip", Arc::new(bytes.into())))
    else {
        return;
    };
    let report = std::iter::repeat_with(|| job.step()).flatten().next().expect("a report");
    report.problems.iter().for_each(show);
    assert!(memory.take_changes().iter().all(|(path, _)| path.starts_with(store.files.home())));
}

/// Reads the value of `--moves`.
pub fn moves(bytes: &[u8]) {
    if let Ok(Moves { ticks, inputs }) = Moves::parse(&String::from_utf8_lossy(bytes)) {
        assert!(inputs.iter().all(|(tick, _)| (1..=ticks).contains(tick)));
        let presses = inputs.into_iter().map(|(tick, input)| Press { tick, player: 1, input });
        let replay = Replay { header: full_header(), log: Log::of_presses(presses) };
        assert_eq!(replay::parse(&replay.to_text(), "a"), Ok(replay));
    }
}

fn full_header() -> Header {
    let level = level::parse(&Source::new("a", "a.ron", FULL_LEVEL)).unwrap();
    Header::plain("a", Level { mods: Vec::new(), settings: Default::default(), ..level })
}

fn source(bytes: &[u8], file: &str) -> Source {
    let (text, warning) = text::decode(bytes, file);
    warning.iter().for_each(show);
    Source::new("a", file, &text)
}

fn assert_reads_back(read: Level) {
    assert_eq!(level::parse(&Source::new("a", "a.ron", &read.to_ron())), Ok(read));
}

fn ok_or_show<T>(result: Result<T, Problem>) -> Option<T> {
    result.inspect_err(show).ok()
}

fn show(problem: &Problem) {
    let report = problem.report(false);
    assert_eq!(printable_lines(&report), report);
}
