//! The files that a run begins with, and the "starts": the steps that lead to each screen.

use crate::runner::testing::scene;
use crate::screens::catalogue::receive_pack;
use crate::screens::testing::{Driver, write};
use crate::screens::{Edit, Job, ReplayExport, ReplayFormat, Route};
use crate::store::{Date, Faulty, HighScore, LeaderboardKey, LoadRequest, Pace, PackContents};
use std::time::Duration;

const MAP: &str = r#########"["########", "#.>*...#", "#......#", "#..*..<#", "########"]"#########;
const OWN_MOD: &str = r#"mod = { settings = { size = { default = 2 }, word = { default = "a" } } }
    function on_tick() end"#;
const ASKING_MOD: &str = "function on_eat() game.ask('Which?', { 'One', 'Two' }) end";
const PACK: &str = include_str!("../../../../tests/fixtures/formats/caves.pack");
const DESCRIBED_PACK: &str = include_str!("../../../../tests/fixtures/formats/tomb.pack");

pub type Start = (&'static str, fn(&mut Driver));

pub const ALL: [Start; 35] = [
    ("the title", |_| {}),
    ("the levels", |driver| levels_at("room", driver)),
    ("deleting a level", |driver| {
        levels_at("room", driver);
        driver.keys("Delete");
    }),
    ("deleting a pack", |driver| {
        levels_at("caves/01", driver);
        driver.keys("D");
    }),
    ("the mods", |driver| open(Route::Mods, "Mods - ", driver)),
    ("a new level", |driver| open(Route::Edit(Edit::Nothing), "Editor", driver)),
    ("a copy", |driver| {
        open(Route::Edit(Edit::Level("moonfall/01_foothills".into())), "Editor", driver)
    }),
    ("the editor", |driver| edit_room("Space", driver)),
    ("the editor's form", |driver| edit_room("E Enter", driver)),
    ("the editor's mods", |driver| edit_room("D", driver)),
    ("the editor's sharing", |driver| edit_room("A Down Right", driver)),
    ("a test game", |driver| edit_room("Tab", driver)),
    ("a game", |driver| play(LoadRequest::new("caves/01"), driver)),
    ("a puzzle", |driver| play(LoadRequest::new("puzzle"), driver)),
    ("a match", |driver| play(LoadRequest { players: 2, ..LoadRequest::new("caves/02") }, driver)),
    ("setting up a match", |driver| open(Route::Match(None), "Match - ", driver)),
    ("the replays", |driver| open(Route::Replays, "Replays - ", driver)),
    ("a replay", |driver| open(Route::Watch("kept".into()), "Replay kept", driver)),
    ("the debugger on a replay", |driver| {
        open(Route::Watch("bot_five_mods".into()), "Replay bot_five_mods", driver);
        driver.wait_until(|driver| driver.shell.header().is_some());
        debug("Right F3", driver);
    }),
    ("the debugger in a game", |driver| {
        play(LoadRequest::new("caves/02"), driver);
        debug("F3 P", driver);
    }),
    ("the hall of fame", |driver| open(Route::HallOfFame, "Hall of fame", driver)),
    ("naming a score", name_a_score),
    ("the options", |driver| driver.shell.open(Route::Options)),
    ("saving a backup", |driver| driver.shell.open(Route::SaveBackup)),
    ("the keys", |driver| driver.shell.open(Route::Keys)),
    ("the instructions", |driver| driver.shell.open(Route::Instructions)),
    ("updating a pack", offer_an_update),
    ("an ending", |driver| driver.shell.open(Route::Finale("caves/02".into()))),
    ("a cover", |driver| driver.shell.open(Route::Introduction(LoadRequest::new("tomb/01")))),
    ("a pack's own ending", |driver| driver.shell.open(Route::Finale("tomb/02".into()))),
    ("a locked pack", |driver| levels_at("tomb/01", driver)),
    ("describing a pack", |driver| {
        open(Route::Edit(Edit::Level("caves/01".into())), "Editor", driver);
        driver.keys("A Down Down Enter");
    }),
    ("quitting during a GIF", |driver| {
        let job = Job::ExportReplay(short_replay(), ReplayFormat::WHOLE_GIF);
        driver.shell.jobs.start(job, &mut driver.shell.ctx);
        driver.shell.quit();
    }),
    ("sending a replay", |driver| driver.shell.open(Route::Send(short_replay()))),
    ("the question of a name", |driver| {
        driver.shell.ctx.preferences.player = "Player".into();
        driver.shell.ctx.preferences.was_asked_for_name = false;
        driver.shell.open(Route::Send(short_replay()));
        driver.keys("F");
    }),
];

fn short_replay() -> Box<ReplayExport> {
    let replay = scene("..>..", "").run(1).replay;
    Box::new(ReplayExport { replay, name: "short".into(), is_own: true, original_text: None })
}

/// Writes each file that the starts need, unless it is there. Earlier steps may have deleted some.
pub fn restore_files(fs: &Faulty) {
    let level = |fields: &str| format!("Level(map: {MAP}, interval_ms: 100, {fields})");
    let replay = scene("..>.*.", "").run(3).replay.to_text();
    let files = [
        ("levels/room.ron", level(r#"goal: Eat(1), mods: ["room/own.lua", "shared", "combo"]"#)),
        ("levels/room.replay", replay.clone()),
        ("levels/room/own.lua", format!("{OWN_MOD} -- own")),
        ("levels/shared.lua", format!("{OWN_MOD} -- shared")),
        ("levels/puzzle.ron", level(r#"turn_based: true, mods: ["shared", "asking"]"#)),
        ("levels/broken.ron", "Level(map: [".into()),
        (
            "levels/caves/01.ron",
            level("goal: Eat(1), trial: (seed: 7, gold: 2, silver: 4, bronze: 8)"),
        ),
        ("levels/caves/02.ron", level(r#"mods: ["combo", "big"]"#)),
        ("levels/caves/combo.lua", format!("{OWN_MOD} -- combo")),
        ("levels/caves/big/init.lua", format!("{OWN_MOD} -- big")),
        ("levels/sent.pack", PACK.into()),
        ("levels/tomb.pack", DESCRIBED_PACK.into()),
        ("scripts/a_mod.lua", OWN_MOD.into()),
        ("scripts/asking.lua", ASKING_MOD.into()),
        ("replays/kept.replay", replay),
    ];
    let store = fs.sound_store();
    for (path, text) in files {
        if !store.files.has_file(&store.files.home().join(path)) {
            write(&store, path, &text);
        }
    }
    // Earlier random input may have rebound the keys that the starts press.
    assert_eq!(store.profile.change_preferences(|it| it.keys.clear()), None);
}

fn open(route: Route, title: &str, driver: &mut Driver) {
    driver.shell.open(route);
    driver.wait_until(|driver| driver.shell.title().contains(title));
}

fn levels_at(id: &str, driver: &mut Driver) {
    driver.shell.ctx.change_preferences(|it| it.last_level = Some(id.into()));
    open(Route::Levels, "Levels - ", driver);
}

fn edit_room(keys: &str, driver: &mut Driver) {
    open(Route::Edit(Edit::Level("room".into())), "Editor", driver);
    driver.keys(keys);
    driver.settle();
}

fn play(request: LoadRequest, driver: &mut Driver) {
    driver.shell.open(Route::play(request));
    driver.settle();
    driver.keys("Right");
    driver.shell.update(Duration::from_millis(100));
}

/// Opens the debugger with these keys, and adds a watch.
fn debug(keys: &str, driver: &mut Driver) {
    driver.keys(keys);
    driver.keys("W");
    driver.type_text("snake.body()");
    driver.keys("Enter");
}

fn offer_an_update(driver: &mut Driver) {
    let mut packed = PackContents::read(PACK.as_bytes(), "sent.pack").unwrap();
    packed.levels[0].level.description = "A newer version".into();
    let route = receive_pack(&mut driver.shell.ctx, packed, "sent.pack".as_ref()).unwrap();
    driver.shell.open(route);
}

fn name_a_score(driver: &mut Driver) {
    let header = scene("..>.*.", "").run(3).replay.header;
    let score = HighScore {
        player: "Player".into(),
        score: 1,
        length: 4,
        ticks: 3,
        time_ms: Some(300),
        date: Date(0),
        seed: header.seed,
        replay: Some("kept.replay".into()),
        received: None,
    };
    assert_eq!(
        driver.store().profile.add_score(&header, Pace::Normal, score.clone()).problem,
        None
    );
    driver.shell.open(Route::NameEntry(LeaderboardKey::of(&header, Pace::Normal).into(), score, 0));
}
