use super::{LEVEL, Scene, score};
use crate::replay::Header;
use crate::script::Value;
use crate::store::{
    Faulty, HighScore, LeaderboardKey, Operation, Pace, PlayedFrom, Preferences, Recorder,
};
use crate::text::{Day, Source};
use std::collections::HashSet;

const RICH_LEVEL: &str = r##"Level(map: ["#1.>.*k1"], goal: Eat(3), wrap: true)"##;

impl Scene {
    pub(super) fn rich_header(&self) -> Header {
        let values = ["true", "-5", "0.5", "high"].map(Value::parse);
        let settings =
            ["m.a", "m.b", "m.c", "m.d"].map(String::from).into_iter().zip(values).collect();
        Header { mods: vec![Source::lua("m", "-- m\n")], settings, ..self.header(RICH_LEVEL) }
    }

    fn table(&self, header: &Header) -> Vec<HighScore> {
        self.store.profile.hall_of_fame().value.scores(&LeaderboardKey::of(header, Pace::Normal))
    }
}

#[test]
fn a_table_ranks_the_best_ten_by_score_then_ticks_then_date() {
    let scene = Scene::new();
    let header = scene.header(LEVEL);
    let add = |entry| scene.store.profile.add_score(&header, Pace::Normal, entry).value;
    assert!((1..=10).all(|points| add(score(points)) == Some(0)));
    assert_eq!(add(score(1)), None);
    assert_eq!(add(score(10)), Some(1));
    assert_eq!(add(HighScore { ticks: 49, ..score(10) }), Some(0));
    let points: Vec<i64> = scene.table(&header).iter().map(|entry| entry.score).collect();
    assert_eq!(points, [10, 10, 10, 9, 8, 7, 6, 5, 4, 3]);

    let leaderboard_key = LeaderboardKey::of(&header, Pace::Normal);
    assert_eq!(scene.store.profile.rename_score(&leaderboard_key, &score(9), "Second"), None);
    assert_eq!(scene.table(&header)[3].player, "Second");
    assert_eq!(scene.store.profile.hall_of_fame().value.best(&leaderboard_key).unwrap().ticks, 49);
    let earlier = (leaderboard_key, score(9));
    let profile = &scene.store.profile;
    let added =
        profile.enter_score(&header, Pace::Normal, score(11), PlayedFrom::Files, Some(&earlier));
    assert_eq!(added.value, Some(0));
    let points: Vec<i64> = scene.table(&header).iter().map(|entry| entry.score).collect();
    assert_eq!(points, [11, 10, 10, 10, 8, 7, 6, 5, 4, 3]);
}

#[test]
fn a_score_is_kept_if_the_one_that_replaces_it_cannot_be_saved() {
    let header = Scene::new().header(LEVEL);
    let earlier = (LeaderboardKey::of(&header, Pace::Normal), score(1));
    let mut outcomes = HashSet::new();
    for good_writes in 0..3 {
        let fs = Faulty::default();
        let profile = fs.store().profile;
        assert_eq!(profile.add_score(&header, Pace::Normal, score(1)).problem, None);
        let mut writes = 0..;
        fs.fail_when(move |it, _| it == Operation::Write && writes.next() >= Some(good_writes));
        _ = profile.enter_score(&header, Pace::Normal, score(2), PlayedFrom::Files, Some(&earlier));
        let scores = profile.hall_of_fame().value.scores(&earlier.0);
        outcomes.insert(Vec::from_iter(scores.iter().map(|entry| entry.score)));
    }
    assert_eq!(outcomes, [vec![1], vec![2]].into());
}

#[test]
fn a_daily_table_keeps_its_scores_however_many_other_days_are_played() {
    let scene = Scene::new();
    let plain = scene.header(LEVEL);
    let days = Vec::from_iter((0..40).map(|day| Header { daily: Some(Day(day)), ..plain.clone() }));
    for (header, points) in days.iter().flat_map(|header| [(header, 2), (header, 1)]) {
        assert_eq!(
            scene.store.profile.add_score(header, Pace::Normal, score(points)).problem,
            None
        );
    }
    assert!(days.iter().all(|header| scene.table(header) == [score(2), score(1)]));
}

#[test]
fn a_daily_table_keeps_more_than_ten_scores() {
    let scene = Scene::new();
    let header = Header { daily: Some(Day(1)), ..scene.header(LEVEL) };
    for points in 1..=12 {
        assert_eq!(
            scene.store.profile.add_score(&header, Pace::Normal, score(points)).value,
            Some(0)
        );
    }
    assert_eq!(scene.table(&header).len(), 12);
}

#[test]
fn files_are_written_at_the_newest_version() {
    let scene = Scene::new();
    let added = scene.store.profile.add_score(&scene.header(LEVEL), Pace::Normal, score(1));
    assert_eq!([added.problem, scene.store.profile.mark_won("box")], [None, None]);
    for name in ["home/scores.json", "home/progress.json"] {
        let json: serde_json::Value = serde_json::from_slice(&scene.bytes(name)).unwrap();
        assert_eq!(json["version"], 3);
    }
}

#[test]
fn a_reloaded_game_sets_no_record() {
    let scene = Scene::new();
    let mut header = scene.header(LEVEL);
    header.origin.reloaded = true;
    assert_eq!(scene.store.profile.add_score(&header, Pace::Normal, score(5)).value, None);
    assert_eq!(scene.table(&header), []);
}

#[test]
fn a_leaderboard_id_depends_only_on_how_the_game_plays() {
    let scene = Scene::new();
    let key = |header: &Header| LeaderboardKey::of(header, Pace::Normal).id;
    let restyled = "// a\n(name: \"B\", description: \"c\", wrap: true, food: 1,\n\
                    goal: Eat(3), map: [\"#1 > *k1\"])";
    let same = Header { seed: 9, level_id: "other".into(), ..scene.header(restyled) };
    assert_eq!(key(&same), key(&scene.header(RICH_LEVEL)));

    let rich = scene.rich_header();
    let edits = [("#", "."), (">", "<"), (".*", "*."), ("k", "j"), ("1", "2"), ("Eat", "Score")];
    let fields =
        ["length: 4", "interval_ms: 99", "food: 2", "tail_chase: false", "turn_based: true"];
    let levels = (edits.map(|(from, to)| RICH_LEVEL.replace(from, to)).into_iter())
        .chain(fields.map(|field| RICH_LEVEL.replace("wrap", &format!("{field}, wrap"))))
        .chain([RICH_LEVEL.into(), RICH_LEVEL.replace("true", "false")]);
    let mut headers: Vec<Header> = levels.map(|level| scene.header(&level)).collect();
    headers.extend([
        Header { seats: vec![Default::default(); 2], ..rich.clone() },
        Header { mods: vec![Source::lua("m", "-- n\n")], ..rich.clone() },
        Header { mods: vec![Source::lua("n", "-- m\n")], ..rich.clone() },
        Header { settings: [("m.a".into(), Value::Bool(false))].into(), ..rich.clone() },
        Header { settings: [("m.a".into(), Value::Integer(0))].into(), ..rich.clone() },
    ]);
    let keys =
        headers.iter().map(key).chain(Pace::ALL.map(|pace| LeaderboardKey::of(&rich, pace).id));
    assert_eq!(keys.collect::<HashSet<_>>().len(), headers.len() + Pace::ALL.len());
}

#[test]
fn games_that_end_together_lose_no_entry() {
    for scene in Scene::both() {
        let store = &scene.store;
        let header = &scene.header(LEVEL);
        std::thread::scope(|scope| {
            for points in 0..10 {
                scope.spawn(move || {
                    for pace in Pace::ALL {
                        assert_eq!(
                            store.profile.add_score(header, pace, score(points)).problem,
                            None
                        );
                    }
                });
            }
        });
        let tables = store.profile.hall_of_fame().value.tables;
        assert_eq!(tables.iter().map(|table| table.scores.len()).collect::<Vec<_>>(), [10, 10, 10]);
    }
}

#[test]
fn each_damaged_file_is_set_aside_under_a_name_of_its_own() {
    for scene in Scene::both() {
        let header = scene.header(LEVEL);
        let latin = b"{\"tables\": [], \"note\": \"caf\xe9\"}";
        let damaged: [&[u8]; 5] =
            [b"{\"version\": 1, \"tabl", b"", b"{\"other\": 1}", b"\xff\x00\xfe", latin];
        for content in damaged {
            scene.write("home/scores.json", content);
            let added = scene.store.profile.add_score(&header, Pace::Normal, score(1));
            assert!(added.value == Some(0) && added.problem.unwrap().message.contains("damaged"));
        }
        for (number, content) in (1..).zip(damaged) {
            let aside = scene.path(format!("home/scores.damaged-{number}.json"));
            assert_eq!(scene.bytes(aside), content);
        }
        assert_eq!(scene.table(&header), [score(1)]);
    }
}

#[test]
fn a_newer_file_is_left_alone() {
    let scene = Scene::new();
    let newer = r#"{"version": 2, "pace": {"ticks": 3}}"#;
    scene.write("home/settings.json", newer);
    let read = scene.store.profile.preferences();
    assert_eq!(read.value, Preferences::default());
    assert!(read.problem.unwrap().message.contains("version 2"));
    assert!(scene.store.profile.change_preferences(|chosen| chosen.sound = false).is_some());
    assert_eq!(scene.read("home/settings.json"), newer);
}

#[test]
fn a_folder_that_cannot_be_written_gives_defaults_and_says_what_was_not_saved() {
    for scene in Scene::both() {
        scene.write("home", "a file, so that even the superuser cannot write in it");
        assert_eq!(scene.store.profile.preferences().problem, None);
        assert!(
            scene
                .store
                .profile
                .mark_won("box")
                .unwrap()
                .message
                .contains("progress could not be saved")
        );
        assert!(Recorder::automatic(&scene.store.files, &scene.replay()).is_err());
        assert!(scene.store.loader.load_game(&crate::store::LoadRequest::new("box")).game.is_ok());
    }
}

#[test]
fn settings_read_back_with_defaults_for_missing_fields() {
    let scene = Scene::new();
    scene.write("home/settings.json", "\u{feff}{\"pace\": \"fast\"}\r\n");
    assert_eq!(scene.store.profile.change_preferences(|chosen| chosen.sound = false), None);
    let expected = Preferences { pace: Pace::Fast, sound: false, ..Preferences::default() };
    assert_eq!(scene.store.profile.preferences().value, expected);
}
