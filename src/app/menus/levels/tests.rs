use crate::app::catalogue::{self, Group, Offer};
use crate::app::testing::{Driver, write};
use crate::app::{Device, Point, Route, Spot};
use crate::level::Medal;
use crate::render::{Canvas, Theme};
use crate::store::{Date, Pace, Packed, Preferences, Request, Score, Store};
use std::path::Path;

const TRIAL: &str = "goal: Eat(1), trial: (seed: 7, gold: 2, silver: 4, bronze: 8)";

fn level(name: &str, fields: &str) -> String {
    format!(r#"Level(name: "{name}", map: ["..>.*...", ".....<.."], {fields})"#)
}

fn picker(levels: &[(&str, String)]) -> Driver {
    let mut driver = Driver::new(|ctx| {
        for (path, text) in levels {
            write(&ctx.store, &format!("levels/{path}"), text);
        }
        Route::Levels
    });
    reach(&mut driver, "Levels - ");
    driver
}

#[track_caller]
fn reach(driver: &mut Driver, part: &str) {
    driver.wait_until(|driver| driver.shell.title().contains(part));
}

/// The level and each that it leads to.
fn chain(store: &Store, first: &str) -> Vec<String> {
    let after = |request: &Request| catalogue::level_after(store, &request.level);
    let id = |request: Request| store.level_id(&store.find_level(&request.level).unwrap());
    std::iter::successors(Some(Request::new(first)), after).map(id).collect()
}

#[test]
fn the_campaign_and_each_pack_lead_from_level_to_level() {
    let names = ["a/01.ron", "a/02_craters.ron", "b/01.ron", "b/C.ron", "b/a.ron", "loose.ron"];
    let driver = picker(&names.map(|path| (path, level(path, TRIAL))));
    let store = driver.store();
    assert_eq!(chain(store, "a/01"), ["a/01", "a/02_craters"]);
    assert_eq!(chain(store, "b"), ["b/01", "b/a", "b/C"]);
    assert_eq!(chain(store, "loose"), ["loose"]);
    assert_eq!(chain(store, "01_first_light")[1..3], ["02_craters", "03_orbit"]);
    for (level, name, length) in [("moonfall/03_free_fall", "Moonfall", 20), ("b/a", "B", 3)] {
        let series = catalogue::series_of(store, Path::new(level)).unwrap();
        assert_eq!((&*series.name, series.levels.len()), (name, length));
        assert!(series.levels.iter().all(|request| request.is_trial));
    }
}

#[test]
fn only_a_free_game_outside_a_series_takes_the_chosen_mods() {
    let levels = [("a/01.ron", ""), ("free.ron", ""), ("timed.ron", TRIAL)];
    let driver = picker(&levels.map(|(path, fields)| (path, level(path, fields))));
    let preferences = Preferences { mods: vec!["lives".into()], ..Preferences::default() };
    let offers = Vec::from_iter(catalogue::files(driver.store()).into_iter().map(Offer::read));
    let asked = ["01", "free", "timed", "stardust", "box"].map(|name| {
        let offer = offers.iter().find(|offer| offer.file.name == name).unwrap();
        let request = offer.request(driver.store(), &preferences);
        (request.mods.len(), request.is_trial)
    });
    assert_eq!(asked[..3], [(0, false), (1, false), (0, true)]);
    assert_eq!((asked[3].0, asked[4].0), (0, 1));
}

#[test]
fn a_won_level_gives_way_to_the_next_in_the_picker_and_on_the_title() {
    let mut driver = picker(&[("z/1.ron", level("1", TRIAL)), ("z/2.ron", level("2", TRIAL))]);
    driver.keys("Left Left Enter");
    reach(&mut driver, "1 (ready)");
    assert_eq!(driver.shell.header().unwrap().trial().unwrap().seed, 7);
    assert_eq!(driver.store().mark_won("z/1"), None);
    driver.keys("Esc");
    reach(&mut driver, "Levels - 2");
    assert_eq!(catalogue::next_level(&mut driver.shell.ctx).unwrap().name(), "2");
    assert_eq!(driver.store().mark_won("z/2"), None);
    assert_eq!(catalogue::next_level(&mut driver.shell.ctx).unwrap().group, Group::Campaign);
}

#[test]
fn enter_sets_up_a_match_in_an_arena_and_tab_does_elsewhere() {
    let mut driver = picker(&[("mine.ron", level("Mine", ""))]);
    driver.keys("Left Tab");
    reach(&mut driver, "Match - Mine");
    driver.keys("Esc Left Left Enter");
    reach(&mut driver, "Match - Asteroid Belt");
    driver.keys("Esc Tab");
    reach(&mut driver, "Asteroid Belt (ready)");
    assert_eq!(driver.shell.header().unwrap().players(), 1);
}

#[test]
fn a_level_in_a_packs_file_is_edited_as_a_copy_with_its_mod() {
    let mut driver = picker(&[]);
    let pack = include_str!("../../../../tests/fixtures/formats/caves.pack");
    let path = driver.write("levels/z.pack", pack);
    driver.wait_until(|driver| {
        driver.keys("Right");
        driver.shell.title().ends_with("Levels - Café 蛇")
    });
    driver.keys("E");
    reach(&mut driver, "Café 蛇 copy");
    let mut offers = catalogue::files(driver.store()).into_iter().map(Offer::read);
    let copy = offers.find(|offer| offer.name().ends_with("copy")).unwrap();
    let game = driver.store().load_game(&Request::new(copy.file.reference())).game.unwrap();
    assert_eq!(game.header.mods.len(), 2);
    assert_eq!(std::fs::read_to_string(path).unwrap(), pack);
}

#[test]
fn a_standing_has_the_medal_the_next_target_and_the_score_from_outside_the_trial() {
    let driver = picker(&[("a/01.ron", level("A", TRIAL))]);
    let store = driver.store();
    let header = |is_trial| {
        store.load_game(&Request { is_trial, ..Request::new("a/01") }).game.unwrap().header
    };
    for (is_trial, score, time_ms) in [(true, 1, Some(3900)), (false, 9, None)] {
        let (player, date) = ("P".into(), Date(0));
        let entry =
            Score { player, score, length: 3, ticks: 9, time_ms, date, seed: 0, replay: None };
        assert_eq!(store.add_score(&header(is_trial), Pace::Normal, entry).value, Some(0));
    }
    let standing =
        catalogue::Standing::of(&header(true), &store.hall_of_fame().value, Pace::Normal);
    assert_eq!(standing.medal(), Some(Medal::Silver));
    assert_eq!(standing.next_medal(), Some((Medal::Gold, "2.0 s".into())));
    assert_eq!(standing.best_score.unwrap().score, 9);
}

#[test]
fn a_finger_reaches_each_of_many_packs() {
    let paths = Vec::from_iter((10..22).map(|n| format!("a rather long name, number {n}/01.ron")));
    let mut driver = picker(&Vec::from_iter(paths.iter().map(|it| (&**it, level(it, "")))));
    driver.shell.ctx.device = Device { has_touch: true, ..Device::default() };
    driver.canvas = Canvas::new(390, 844);
    let mut seen = Vec::new();
    loop {
        driver.draw();
        let spots = (0..390).step_by(4).flat_map(|x| driver.shell.spot_at(Point { x, y: 76 }));
        let mut spots = Vec::from_iter(spots);
        spots.dedup();
        for &tab in spots.iter().filter(|spot| matches!(spot, Spot::Tab(_))) {
            driver.click(tab);
            seen.push(driver.shell.title());
        }
        if !spots.contains(&Spot::Adjust(0, 1)) {
            break;
        }
        driver.click(Spot::Adjust(0, 1));
    }
    assert!(paths.iter().all(|path| seen.iter().any(|title| title.ends_with(path))), "{seen:?}");
}

#[test]
fn loose_levels_and_packs_are_saved_to_send_and_a_cut_pack_shows_its_fault() {
    let mut driver = picker(&[("mine.ron", level("Mine", "")), ("z/1.ron", level("Z", ""))]);
    driver.keys("Left P Left W");
    let sent = |name: &str| std::fs::read(driver.store().exports_folder().join(name)).unwrap();
    for (name, id) in [("Levels_by_Player.pack", "mine"), ("z.html", "1")] {
        assert_eq!(Packed::read(&sent(name), name).unwrap().levels[0].id, id);
    }
    let text = String::from_utf8(sent("Levels_by_Player.pack")).unwrap();
    driver.write("levels/zz.pack", &text[..60]);
    driver.wait_until(|driver| {
        driver.keys("Right");
        driver.shell.title().ends_with("Levels - zz")
    });
    driver.draw();
    assert!(driver.canvas.pixels().contains(&Theme::DARK.danger.pixel()));
    driver.write("levels/zz.pack", &text);
    reach(&mut driver, "Levels - Mine");
}
