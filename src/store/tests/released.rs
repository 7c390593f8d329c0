//! What releases have stored. If one of these fails, the code is wrong: never change a fixture.

use super::Scene;
use crate::level::{self, Measure, Medal, Trial};
use crate::page::Contents;
use crate::replay::{self, Header, Seat};
use crate::runner::{Status, verify};
use crate::script::Value;
use crate::store::{Contest, HallOfFame, Kind, Pace, Packed, Preferences, Request};
use crate::text::{Day, Source};
use std::fs;
use std::path::{Path, PathBuf};

fn fixture_path(name: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn fixture(name: &str) -> String {
    fs::read_to_string(fixture_path(name)).unwrap()
}

impl Scene {
    /// With a copy of this fixture as the user's folder.
    pub(super) fn with_home(name: &str) -> Self {
        let (scene, disk) = (Self::new(), Self::on_disk());
        for file in disk.tree(fixture_path(name)) {
            scene.write(format!("home/{file}"), disk.bytes(fixture_path(name).join(&file)));
        }
        scene
    }
}

#[test]
fn the_json_files_of_release_1_open_whole() {
    let scene = Scene::with_home("home");
    let (contest, hall) =
        (Contest::of(&scene.rich_header(), Pace::Fast), scene.store.hall_of_fame().value);
    assert_eq!(hall.tables[0].contest, contest);
    let best = hall.best(&contest).unwrap();
    assert_eq!((best.score, best.length, best.ticks, best.seed), (3, 6, 41, u64::MAX));
    let replay = scene.path("home/replays/plain_2026-03-14_15-09-26.replay");
    assert_eq!(scene.store.replay_of(&best), Some(replay));
    let level = scene.store.file(scene.write("01_first_bite.ron", super::LEVEL));
    assert!(scene.store.is_won(&level, &scene.store.progress().value));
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
    assert_eq!(scene.store.preferences().value, expected);
}

#[test]
fn the_replay_of_format_2_plays_as_it_did() {
    let replay = replay::parse(&fixture("formats/every_field_2.replay"), "").unwrap();
    assert_eq!(verify(replay, None).status, Status::Ok);
}

#[test]
fn the_pack_of_format_1_opens_whole_from_its_file_and_its_page() {
    let read = |name| Packed::read(fixture(name).as_bytes(), name).unwrap();
    let packed = read("formats/caves.pack");
    let body =
        |text: &str| text[text.find("Pack(").unwrap()..text.find("checksum").unwrap()].to_owned();
    assert_eq!(body(&packed.to_text()), body(&fixture("formats/caves.pack")));
    assert_eq!(read("formats/pack_page.html"), packed);
    let ([first, second], [gems, tens]) = (&packed.levels[..], &packed.mods[..]) else { panic!() };
    let names = [&packed.name, &first.id, &first.level.name, &second.id, &gems.name, &tens.name];
    assert_eq!(names, ["caves", "01", "Café 蛇", "02", "gems", "tens"]);
    let trial = Trial { seed: 7, measure: Measure::Moves, targets: [5, 3, 2] };
    assert_eq!((first.level.trial, second.level.trial, &second.ghost), (Some(trial), None, &None));
    assert_eq!(Vec::from_iter(gems.others.keys()), ["art.lua", "gem.png"]);

    let ghost = packed.ghost(first).unwrap();
    assert_eq!((&ghost.header.seats, &ghost.header.mods), (&vec![Seat::default()], &packed.mods));
    assert_eq!(ghost.header.settings, [("tens.points".into(), Value::Integer(50))].into());
    assert_eq!(ghost.log.final_scores[0].scores[0], Some(110));
    assert_eq!(verify(ghost, None).status, Status::Ok);
}

/// The fixtures are only the element that a reader looks at.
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

const RELEASE_2_DAY: Day = Day(20_812);

#[test]
fn each_game_in_a_folder_of_release_2_keeps_its_table_medal_and_replay() {
    let store = Scene::with_home("played_home_2").store;
    let (hall, progress) = (store.hall_of_fame().value, store.progress().value);
    let trial = |level| Request { is_trial: true, ..Request::new(level) };
    let settings = store.preferences().value.settings;
    let modded = Request { mods: vec!["sparkle".into()], settings, ..Request::new("box") };
    let games = [
        (modded, 9, None),
        (trial("01_first_light"), 30_590, Some(Medal::Gold)),
        (Request::daily(RELEASE_2_DAY), 1, None),
        (trial("grotto/03_feast"), 2, Some(Medal::Bronze)),
        (trial("grotto/02_sprint"), 750, Some(Medal::Silver)),
        (trial("grotto/01_steps"), 2, Some(Medal::Gold)),
    ];
    assert_eq!(hall.tables.len(), games.len());
    for (table, (request, figure, medal)) in hall.tables.iter().zip(games) {
        let header = store.load_game(&request).game.unwrap().header;
        let (contest, best) = (&table.contest, &table.scores[0]);
        let is_today = |header: &Header| {
            contest.is_game_of(header) || Contest::of(header, Pace::Slow).key == contest.key
        };
        assert!(is_today(&header), "{}", header.level_id);
        assert_eq!((contest.figure(best), contest.medal(best)), (figure, medal));
        let level = store.find_level(&request.level).unwrap();
        assert_eq!(store.is_won(&level, &progress), medal.is_some());

        let replay = store.load_replay(&store.replay_of(best).unwrap()).unwrap();
        assert!(is_today(&replay.header));
    }
    assert_eq!(progress.streak(RELEASE_2_DAY), 1);
    let recordings = store.files_in(&store.user_folder(Kind::Replay), Kind::Replay);
    let verdicts = recordings.iter().map(|file| verify(file.replay().unwrap(), None).status);
    assert_eq!(verdicts.filter(|status| *status == Status::Ok).count(), 7, "with one of a match");
}

#[test]
fn a_folder_of_release_2_keeps_its_options_its_draft_and_a_received_ghost() {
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
    assert_eq!(store.preferences().value, expected);

    let draft = store.draft_of(&scene.path("home/levels/meadow.ron")).unwrap();
    assert_eq!(*draft.base, scene.read("home/levels/meadow.ron"));
    let map = |text| level::parse(&Source::new("", "", text)).unwrap().map;
    assert_ne!(map(&draft.text), map(&draft.base));

    let ghost = store.ghost_of("grotto/02_sprint".as_ref()).unwrap().unwrap();
    assert_eq!(ghost.header.seats, [Seat::Bot("greedy".into())]);
    assert_eq!(verify(ghost, None).status, Status::Ok);
}

#[test]
fn a_folder_of_release_2_loses_no_field_when_it_is_saved_again() {
    let scene = Scene::with_home("played_home_2");
    let store = &scene.store;
    let json = |name: &str| {
        serde_json::from_str::<serde_json::Map<_, _>>(&scene.read(format!("home/{name}.json")))
    };
    let before = ["scores", "progress", "settings", "recordings"].map(|it| (it, json(it).unwrap()));
    let hall = store.change_saved(|_: &mut HallOfFame| ()).problem;
    let progress = store.mark_played(RELEASE_2_DAY);
    assert_eq!([hall, progress, store.change_preferences(|_| ())], [None, None, None]);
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
