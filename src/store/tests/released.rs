//! Files that released versions have stored. If one of these tests fails, the code is wrong: never
//! change a fixture.

use super::Scene;
use crate::engine::{Goal, RulesVersion};
use crate::level::{self, Measure, Medal, PackInfo, Trial};
use crate::page::Contents;
use crate::replay::{self, Header, Origin, Seat};
use crate::runner::{Game, Session, Status, verify};
use crate::script::Value;
use crate::store::Faulty;
use crate::store::backup::mod_in_zip;
use crate::store::{
    HallOfFame, Kind, LeaderboardKey, LoadRequest, Pace, PackContents, Preferences, Progress,
    received_id,
};
use crate::text::{Day, Source};
use std::fs;
use std::path::{Path, PathBuf};

const PROGRESS: &str = "home/progress.json";

fn fixture_path(name: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn fixture(name: &str) -> String {
    fs::read_to_string(fixture_path(name)).unwrap()
}

impl Scene {
    /// Makes a scene with a copy of this fixture as the user's folder.
    pub(super) fn with_home(name: &str) -> Self {
        let scene = Self::new();
        let disk = Self::on_disk();
        for file in disk.tree(fixture_path(name)) {
            scene.write(format!("home/{file}"), disk.bytes(fixture_path(name).join(&file)));
        }
        scene
    }
}

#[test]
fn the_json_files_of_version_0_1_open_whole() {
    let scene = Scene::with_home("home");
    let leaderboard_key = LeaderboardKey::of(&scene.rich_header(), Pace::Fast);
    let hall = scene.store.profile.hall_of_fame().value;
    assert_eq!(hall.tables[0].leaderboard_key, leaderboard_key);
    let best = hall.best(&leaderboard_key).unwrap();
    assert_eq!((best.score, best.length, best.ticks, best.seed), (3, 6, 41, u64::MAX));
    let replay = scene.path("home/replays/plain_2026-03-14_15-09-26.replay");
    assert_eq!(scene.store.profile.replay_of(&best), Some(replay));
    let level = scene.store.files.file(scene.write("01_first_bite.ron", super::LEVEL));
    assert!(scene.store.profile.is_won(&level, &scene.store.profile.progress().value));
    let expected = Preferences {
        player: "蛇".into(),
        pace: Pace::Slow,
        theme: "light".into(),
        sound: false,
        reduced_motion: true,
        keys: [("up".into(), vec!["I".into(), "Up".into()])].into(),
        last_level: Some("box".into()),
        mods: vec!["speed_up".into()],
        settings: [("speed_up.step".into(), Value::Integer(10))].into(),
        ..Preferences::default()
    };
    assert_eq!(scene.store.profile.preferences().value, expected);
}

#[test]
fn the_replay_of_format_2_plays_as_it_did() {
    let replay = replay::parse(&fixture("formats/every_field_2.replay"), "").unwrap();
    assert_eq!(verify(replay, None).status, Status::Ok);
}

#[test]
fn the_replay_of_format_3_opens_whole_and_plays_as_it_did() {
    let replay = replay::parse(&fixture("formats/every_field_3.replay"), "").unwrap();
    let Header { rules, seed, seats, level_id, level, mods, settings, carry, origin, pace, daily } =
        replay.header.clone();
    assert_eq!((rules, seed, &*level_id), (RulesVersion::V3, u64::MAX, "01"));
    assert_eq!(seats, [Seat::Person("Zoë".into()), Seat::Bot("idler".into())]);
    assert_eq!((level.rules.goal, &*level.goal_text), (Goal::Custom, "Take three steps"));
    assert_eq!((mods, settings["purse.rate"].clone()), (vec![purse()], Value::Integer(3)));
    assert_eq!(carry.to_value(), serde_json::json!({"coins": 4, "note": "\"# é"}));
    assert_eq!(origin, Origin { reloaded: true, taken_over: true, stepped: true });
    assert_eq!((pace, daily), (Pace::Fast, Some(FIXTURE_DAY)));
    assert_eq!(replay.log.final_scores[0].scores, [Some(10), Some(0), None, None]);

    let mut session = Session::live(Game::of(replay.header.clone()));
    session.wait_for(0);
    let seconds = |name| session.sounds().find(name, 0).unwrap().seconds();
    assert_eq!([seconds("clink"), seconds("theme")], [0.01, 1.0]);
    assert_eq!(verify(replay, None).status, Status::Ok);
}

#[test]
fn a_stopped_replay_of_format_3_keeps_its_reason() {
    let replay = replay::parse(&fixture("formats/stopped_3.replay"), "").unwrap();
    let reason = replay.log.stop_reason.clone().unwrap();
    assert!(reason.starts_with("stuck.lua:2: past the limit") && reason.ends_with("never ends?"));
    assert_eq!((replay.log.last_tick(), verify(replay, None).status), (2, Status::Incomplete));
}

const PURSE: &str = "played_home_3/levels/vault/purse";
const PURSE_FILES: [&str; 4] = ["art/sheet.png", "clink.wav", "init.lua", "lib/worth.lua"];

fn purse_file(path: &str) -> Vec<u8> {
    fs::read(fixture_path(PURSE).join(path)).unwrap()
}

/// Returns the mod that the samples of version 0.3 hold, from its plain files.
fn purse() -> Source {
    let others = PURSE_FILES.into_iter().filter(|path| *path != "init.lua");
    let others = others.map(|path| (path.into(), purse_file(path).into()));
    Source::lua_with("purse", &fixture(&format!("{PURSE}/init.lua")), others.collect())
}

fn vault_info(cover: &str) -> PackInfo {
    let png = fs::read(fixture_path("played_home_3/levels/vault/art/front.png")).unwrap();
    let text = fixture("played_home_3/levels/vault/pack.ron");
    PackInfo {
        title: "The Café's Vault".into(),
        author: "Moonsnake".into(),
        cover: cover.into(),
        introduction: "Go in.\n\nTake the \"coin\".".into(),
        ending: "You are out.".into(),
        unlock_in_order: true,
        cover_png: Some(png.into()),
        commented_text: Some(text.replace("art/front.png", cover)),
    }
}

#[test]
fn the_pack_of_format_2_opens_whole() {
    let contents = PackContents::parse(&fixture("formats/every_field_2.pack")).unwrap();
    assert_eq!((&contents.info, &contents.mods), (&Some(vault_info("cover.png")), &vec![purse()]));
    let [gate, crypt, stairs] = &contents.levels[..] else { panic!() };
    let names = [gate, crypt, stairs].map(|it| format!("{} {}", it.id, it.level.name));
    assert_eq!(names, ["01 Gate", "02 Crypt", "03 Stairs"]);
    assert_eq!(gate.file_text(), fixture("played_home_3/levels/vault/01.ron"));
    let own_mod = fixture("played_home_3/levels/vault/spare/purse.lua");
    assert_eq!(*contents.header(stairs).mods[0].text, own_mod);

    let ghost = contents.ghost(crypt).unwrap();
    assert_eq!((ghost.header.seed, ghost.header.carry.as_json()), (7, r#"{"coins":2}"#));
    assert_eq!(ghost.log.final_scores[0].scores[0], Some(12));
    assert_eq!(verify(ghost, None).status, Status::Ok);
}

#[test]
fn the_zip_of_a_mod_opens_whole() {
    let zip = fs::read(fixture_path("formats/mod_1.zip")).unwrap();
    let expected = PURSE_FILES.map(|path| (format!("purse/{path}"), purse_file(path)));
    assert_eq!(mod_in_zip("a.zip", zip.into()), Some(Ok(expected.into())));
}

#[test]
fn the_pack_of_format_1_opens_whole_from_its_file_and_its_page() {
    let read = |name| PackContents::read(fixture(name).as_bytes(), name).unwrap();
    let contents = read("formats/caves.pack");
    let body =
        |text: &str| text[text.find("Pack(").unwrap()..text.find("checksum").unwrap()].to_owned();
    assert_eq!(body(&contents.to_text()), body(&fixture("formats/caves.pack")));
    assert_eq!(read("formats/pack_page.html"), contents);
    let ([first, second], [gems, tens]) = (&contents.levels[..], &contents.mods[..]) else {
        panic!()
    };
    let names = [&contents.name, &first.id, &first.level.name, &second.id, &gems.name, &tens.name];
    assert_eq!(names, ["caves", "01", "Café 蛇", "02", "gems", "tens"]);
    let trial = Trial { seed: 7, measure: Measure::Moves, targets: [5, 3, 2] };
    assert_eq!((first.level.trial, second.level.trial, &second.ghost), (Some(trial), None, &None));
    assert_eq!(Vec::from_iter(gems.others.keys()), ["art.lua", "gem.png"]);

    let ghost = contents.ghost(first).unwrap();
    assert_eq!((&ghost.header.seats, &ghost.header.mods), (&vec![Seat::default()], &contents.mods));
    assert_eq!(ghost.header.settings, [("tens.points".into(), Value::Integer(50))].into());
    assert_eq!(ghost.log.final_scores[0].scores[0], Some(110));
    assert_eq!(verify(ghost, None).status, Status::Ok);
}

/// The fixtures hold only the HTML element that Moonsnake reads.
#[test]
fn the_pages_of_version_1_open_whole() {
    let read = |name| Contents::of_page(&fixture(name)).unwrap().unwrap();
    let Contents::Replay { name, text } = read("formats/replay_page.html") else { panic!() };
    let replay = replay::parse(&text, "").unwrap();
    let Header { level, mods, .. } = &replay.header;
    assert_eq!([&name, &level.name, &mods[0].name], ["corner", "Café <b>", "seven"]);
    assert!(mods[0].text.starts_with("-- </script><!--\n"));
    let Contents::Level { text } = read("formats/level_page.html") else { panic!() };
    assert_eq!(replay::parse(&text, "").unwrap().header, replay.header);
    assert_eq!(verify(replay, None).status, Status::Ok);
}

const FIXTURE_DAY: Day = Day(20_812);

#[test]
fn each_game_in_a_folder_of_version_0_2_keeps_its_table_medal_and_replay() {
    let store = Scene::with_home("played_home_2").store;
    let hall = store.profile.hall_of_fame().value;
    let progress = store.profile.progress().value;
    let trial = |level| LoadRequest { is_trial: true, ..LoadRequest::new(level) };
    let settings = store.profile.preferences().value.settings;
    let modded = LoadRequest { mods: vec!["sparkle".into()], settings, ..LoadRequest::new("box") };
    let games = [
        (modded, 9, None),
        (trial("01_first_light"), 30_590, Some(Medal::Gold)),
        (LoadRequest::daily(FIXTURE_DAY), 1, None),
        (trial("grotto/03_feast"), 2, Some(Medal::Bronze)),
        (trial("grotto/02_sprint"), 750, Some(Medal::Silver)),
        (trial("grotto/01_steps"), 2, Some(Medal::Gold)),
    ];
    assert_eq!(hall.tables.len(), games.len());
    for (table, (request, figure, medal)) in hall.tables.iter().zip(games) {
        let header = store.loader.load_game(&request).game.unwrap().header;
        let leaderboard_key = &table.leaderboard_key;
        let best = &table.scores[0];
        let is_today = |header: &Header| {
            leaderboard_key.is_game_of(header)
                || LeaderboardKey::of(header, Pace::Slow).id == leaderboard_key.id
        };
        assert!(is_today(&header), "{}", header.level_id);
        assert_eq!((leaderboard_key.result_of(best), leaderboard_key.medal(best)), (figure, medal));
        let level = store.loader.find_level(&request.level).unwrap();
        assert_eq!(store.profile.is_won(&level, &progress), medal.is_some());

        let replay = store.loader.load_replay(&store.profile.replay_of(best).unwrap()).unwrap();
        assert!(is_today(&replay.header));
    }
    assert_eq!(progress.streak(FIXTURE_DAY), 1);
    let recordings = store.finder.files_in(&store.files.user_folder(Kind::Replay), Kind::Replay);
    let statuses = recordings.iter().map(|file| verify(file.replay().unwrap(), None).status);
    assert_eq!(statuses.filter(|status| *status == Status::Ok).count(), 7, "with one of a match");
}

#[test]
fn reading_old_progress_converts_its_wins_from_names_to_content() {
    let cases = [("played_home", "garden/path"), ("played_home_2", "grotto/02_sprint")];
    for (home, level) in cases {
        let scene = Scene::with_home(home);
        let game = scene.store.loader.level_header(level).unwrap();
        assert!(scene.store.profile.progress().value.has_won(&game), "{home}");
        let stored: serde_json::Value = serde_json::from_str(&scene.read(PROGRESS)).unwrap();
        assert_eq!((&stored["version"], stored.get("won")), (&3.into(), None), "{home}");
    }
}

#[test]
fn an_old_win_waits_until_its_level_can_be_loaded() {
    let scene = Scene::with_home("played_home");
    let level = "home/levels/garden/path.ron";
    let text = scene.read(level);
    let stored = scene.read(PROGRESS);
    scene.write(level, "(broken");
    scene.store.profile.migrate_progress();
    assert_eq!(scene.read(PROGRESS), stored);

    scene.write(level, text);
    let game = scene.store.loader.level_header(level).unwrap();
    assert!(scene.store.profile.progress().value.has_won(&game));
}

#[test]
fn an_old_win_counts_even_if_the_converted_file_cannot_be_saved() {
    let fs = Faulty::default();
    let store = fs.store();
    let old = fixture("played_home_2/progress.json");
    store.files.write_with_folder(Path::new(PROGRESS), old.as_bytes()).unwrap();
    fs.fill_up();
    let game = store.loader.level_header("01_first_light").unwrap();
    assert!(store.profile.progress().value.has_won(&game));
    assert_eq!(fs.files()["progress.json"], old.as_bytes());
}

#[test]
fn a_folder_of_version_0_2_keeps_its_options_its_draft_and_a_received_ghost() {
    let scene = Scene::with_home("played_home_2");
    let store = &scene.store;
    let keys = [("pause", ["T", "KeyT"]), ("player1.extra1", ["Q", "KeyQ"])];
    let expected = Preferences {
        player: "Nova".into(),
        guests: vec!["Io".into()],
        first_to: 2,
        last_arena: Some("four_moons".into()),
        last_seats: vec![None, None, Some("rider".into())],
        pace: Pace::Slow,
        theme: "light".into(),
        volume: 80,
        reduced_motion: true,
        window: Some((640, 480)),
        keys: keys.map(|(action, names)| (action.into(), names.map(String::from).into())).into(),
        last_level: Some("box".into()),
        mods: vec!["sparkle".into()],
        settings: [("sparkle.points".into(), Value::Integer(3))].into(),
        ..Preferences::default()
    };
    assert_eq!(store.profile.preferences().value, expected);

    let draft = store.drafts.load(&scene.path("home/levels/meadow.ron")).unwrap();
    assert_eq!(*draft.base, scene.read("home/levels/meadow.ron"));
    let map = |text| level::parse(&Source::new("", "", text)).unwrap().map;
    assert_ne!(map(&draft.text), map(&draft.base));

    let ghost = store.loader.ghost_of("grotto/02_sprint".as_ref()).unwrap().unwrap();
    assert_eq!(ghost.header.seats, [Seat::Bot("greedy".into())]);
    assert_eq!(verify(ghost, None).status, Status::Ok);
}

#[test]
fn a_folder_of_version_0_2_loses_no_field_when_it_is_saved_again() {
    let scene = Scene::with_home("played_home_2");
    let store = &scene.store;
    let json = |name: &str| {
        serde_json::from_str::<serde_json::Map<_, _>>(&scene.read(format!("home/{name}.json")))
    };
    let before = ["scores", "progress", "settings", "recordings"].map(|it| (it, json(it).unwrap()));
    let hall = store.profile.change_file(|_: &mut HallOfFame| ()).problem;
    let progress = store.profile.mark_played(FIXTURE_DAY);
    assert_eq!([hall, progress, store.profile.change_preferences(|_| ())], [None, None, None]);
    for (name, fields) in &before {
        let now = json(name).unwrap();
        for (field, value) in fields.iter().filter(|(field, _)| *field != "version") {
            let mut expected = value.clone();
            if field == "tables" {
                // The daily game's table has a new key.
                expected[2]["key"] = now[field][2]["key"].clone();
            }
            assert_eq!(now[field], expected, "{name}: {field}");
        }
    }
}

#[test]
fn each_game_in_a_folder_of_version_0_3_keeps_its_record_and_replay() {
    let store = Scene::with_home("played_home_3").store;
    let hall = store.profile.hall_of_fame().value;
    let progress = store.profile.progress().value;
    let settings = [("bonus.points".into(), Value::Integer(9))].into();
    // The meadow was edited after this game, whose record still holds.
    let modded = LoadRequest { mods: vec!["bonus".into()], settings, ..LoadRequest::new("meadow") };
    for (request, points, medal) in [
        (LoadRequest::new("vault/01"), 2, None),
        (LoadRequest { is_trial: true, ..LoadRequest::new("vault/02") }, 12, Some(Medal::Gold)),
        (modded, 9, None),
    ] {
        let header = store.loader.load_game(&request).game.unwrap().header;
        let leaderboard_key = LeaderboardKey::of(&header, Pace::Normal);
        let best = hall.best(&leaderboard_key).unwrap();
        assert_eq!(
            (&*best.player, best.score, leaderboard_key.medal(&best)),
            ("Nova", points, medal)
        );
        assert!(store.profile.is_won(&store.loader.find_level(&request.level).unwrap(), &progress));
        let replay = store.loader.load_replay(&store.profile.replay_of(&best).unwrap()).unwrap();
        let table = hall.tables.iter().find(|table| table.scores.contains(&best)).unwrap();
        let kept_win = table.win.as_ref().unwrap().replay_on(&replay.header).unwrap();
        assert_eq!([replay, kept_win].map(|it| verify(it, None).status), [Status::Ok; 2]);
    }
    let [received] = Vec::from_iter(hall.all_scores().filter(|it| !it.is_own()))[..] else {
        panic!()
    };
    let replay = store.loader.load_replay(&store.profile.replay_of(received).unwrap()).unwrap();
    assert_eq!((&*received.player, &received.received), ("Io", &Some(received_id(&replay))));
    assert_eq!(progress.streak(FIXTURE_DAY), 1);
}

#[test]
fn a_folder_of_version_0_3_keeps_its_options_its_draft_and_its_own_pack() {
    let scene = Scene::with_home("played_home_3");
    let store = &scene.store;
    let read = store.profile.preferences().value;
    assert_eq!((&*read.player, read.was_asked_for_name), ("Nova", true));
    assert_eq!(
        (read.snake_color.as_deref(), read.volume, read.music_volume()),
        (Some("orange"), 80, 30)
    );

    let draft = store.drafts.load(&scene.path("home/levels/meadow.ron")).unwrap();
    assert_eq!(*draft.base, scene.read("home/levels/meadow.ron"));
    assert_eq!(*draft.text, draft.base.replace("Meadow", "Pasture"));

    let pack = store.finder.find_pack("vault".as_ref()).unwrap();
    assert_eq!(store.finder.info_of(&pack).value, Some(vault_info("art/front.png")));
    let crypt = store.loader.level_header("vault/02").unwrap();
    let carry = store.profile.progress().value.passed_on_by(&crypt).unwrap().to_string();
    assert_eq!(carry, r#"{"bag":["clé",0.5,true],"coins":12}"#);
}

#[test]
fn a_folder_of_version_0_3_loses_no_field_when_it_is_saved_again() {
    let scene = Scene::with_home("played_home_3");
    let profile = &scene.store.profile;
    let json = |name: &str| {
        serde_json::from_str::<serde_json::Map<_, _>>(&scene.read(format!("home/{name}.json")))
    };
    let before = ["scores", "progress", "settings"].map(|it| (it, json(it).unwrap()));
    let hall = profile.change_file(|_: &mut HallOfFame| ()).problem;
    let progress = profile.change_file(|_: &mut Progress| ()).problem;
    assert_eq!([hall, progress, profile.change_preferences(|_| ())], [None, None, None]);
    for (name, fields) in &before {
        let now = json(name).unwrap();
        for (field, value) in fields.iter().filter(|(field, _)| *field != "version") {
            assert_eq!(now[field], *value, "{name}: {field}");
        }
    }
}
