use super::*;
use crate::level::Medal;
use crate::screens::testing::write;
use crate::script::Value;
use crate::store::{Date, HighScore, Memory, Pace};

const TRIAL: &str = "goal: Eat(1), trial: (seed: 7, gold: 2, silver: 4, bronze: 8)";

/// Creates a store with these levels. Each is given as its path and its fields other than the map.
fn store_with(levels: &[(&str, &str)]) -> Store {
    let store = Store::in_memory(&Memory::default());
    for (path, fields) in levels {
        write(&store, &format!("levels/{path}"), &format!(r#"(map: ["..>.*..."], {fields})"#));
    }
    store
}

/// Returns the name of `first` and of each level that follows it.
fn chain(store: &Store, first: &str) -> Vec<String> {
    let after = |request: &LoadRequest| level_after(store, &request.level);
    let id = |request: LoadRequest| {
        store.finder.level_id(&store.loader.find_level(&request.level).unwrap())
    };
    std::iter::successors(Some(LoadRequest::new(first)), after).map(id).collect()
}

#[test]
fn the_campaign_and_each_pack_lead_from_level_to_level() {
    let names = ["a/01.ron", "a/02_craters.ron", "b/01.ron", "b/C.ron", "b/a.ron", "loose.ron"];
    let store = &store_with(&names.map(|path| (path, TRIAL)));
    assert_eq!(chain(store, "a/01"), ["a/01", "a/02_craters"]);
    assert_eq!(chain(store, "b"), ["b/01", "b/a", "b/C"]);
    assert_eq!(chain(store, "loose"), ["loose"]);
    assert_eq!(chain(store, "01_first_light")[1..3], ["02_craters", "03_orbit"]);
    for (level, name, length) in [("moonfall/03_free_fall", "Moonfall", 20), ("b/a", "B", 3)] {
        let series = series_of(store, Path::new(level)).unwrap();
        assert_eq!((&*series.name, series.levels.len()), (name, length));
        assert!(series.levels.iter().all(|request| request.is_trial));
    }
}

#[test]
fn only_a_free_game_outside_a_series_takes_the_chosen_mods_and_their_settings() {
    let levels = [("a/01.ron", ""), ("free.ron", ""), ("timed.ron", TRIAL)];
    let store = store_with(&levels);
    write(&store, "scripts/lives.old.lua", "");
    let settings = ["lives.a.b", "lives.old.b", "hero.rank", "speed_up.step"];
    let preferences = Preferences {
        mods: vec!["deleted".into(), "lives".into()],
        settings: settings.map(|key| (key.into(), Value::Integer(2))).into(),
        ..Preferences::default()
    };
    let menu_levels = Vec::from_iter(files(&store).into_iter().map(MenuLevel::read));
    let asked = |name: &str| {
        let menu_level =
            menu_levels.iter().find(|menu_level| menu_level.file.name == name).unwrap();
        let LoadRequest { mods, settings, .. } = menu_level.request(&store, &preferences);
        let mods = mods.iter().map(|path| path.display().to_string());
        Vec::from_iter(mods.chain(settings.into_keys())).join(" ")
    };
    assert_eq!(["01", "timed", "01_first_light", "stardust"].map(asked), [""; 4]);
    assert_eq!(["free", "box"].map(asked), ["lives lives.a.b"; 2]);
    assert_eq!(asked("hero"), "lives hero.rank lives.a.b");
}

#[test]
fn bundled_levels_found_on_disk_keep_their_groups() {
    let folder = tempfile::TempDir::new().unwrap();
    let groups = |cwd: &Path| {
        let files = files(&Store::at(folder.path().join("home"), cwd)).into_iter();
        files.map(|(group, file)| (group.label(), file.name)).collect::<Vec<_>>()
    };
    assert_eq!(groups(env!("CARGO_MANIFEST_DIR").as_ref()), groups(folder.path()));
}

#[test]
fn a_standing_has_the_medal_the_next_target_and_the_score_from_outside_the_trial() {
    let store = store_with(&[("a/01.ron", TRIAL)]);
    let header = |is_trial| {
        store
            .loader
            .load_game(&LoadRequest { is_trial, ..LoadRequest::new("a/01") })
            .game
            .unwrap()
            .header
    };
    for (is_trial, score, time_ms) in [(true, 1, Some(3900)), (false, 9, None)] {
        let player = "P".into();
        let date = Date(0);
        let entry = HighScore {
            player,
            score,
            length: 3,
            ticks: 9,
            time_ms,
            date,
            seed: 0,
            replay: None,
            received: None,
        };
        assert_eq!(store.profile.add_score(&header(is_trial), Pace::Normal, entry).value, Some(0));
    }
    let bests = PersonalBests::of(&header(true), &store.profile.hall_of_fame().value, Pace::Normal);
    assert_eq!(bests.medal(), Some(Medal::Silver));
    assert_eq!(bests.next_medal(), Some((Medal::Gold, "2 s".into())));
    assert_eq!(bests.best_score.unwrap().score, 9);
}
