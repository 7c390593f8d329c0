//! The menus, driven by events as a player would.

use crate::app::catalogue::{self, Group, Offer};
use crate::app::testing::{Driver, write};
use crate::app::{Action, Context, Event, Key, Route, Spot};
use crate::render::{Canvas, Rgba, Theme};
use crate::replay::{Header, Seat};
use crate::script::Value;
use crate::store::{Contest, Date, Pace, Preferences, Request, Score, Store};
use crate::text::Day;
use std::path::PathBuf;
use std::time::Duration;

const LEVEL: &str =
    r#"Level(name: "Meadow", map: ["..>.....*...", "............", ".........<.."])"#;
/// Named so that it comes first.
const MOD: (&str, &str) = (
    "scripts/aa.lua",
    r#"mod = { settings = {
         count = { default = 5, min = 0, max = 6 },
         flavour = { default = "mint", choices = { "mint", "lime" } },
         loud = { default = false },
       } }
       function on_tick() end"#,
);

fn with_files(files: &[(&str, &str)], route: Route) -> Driver {
    Driver::new(|ctx| {
        for (path, text) in files {
            write(&ctx.store, path, text);
        }
        route
    })
}

#[track_caller]
pub fn reach(driver: &mut Driver, part: &str) {
    driver.wait_until(|driver| driver.shell.title().contains(part));
}

fn saved(driver: &Driver) -> Preferences {
    driver.store().preferences().value
}

fn offers(store: &Store, wanted: Group) -> Vec<Offer> {
    let files = catalogue::files(store).into_iter();
    files.filter(|(group, _)| *group == wanted).map(Offer::read).collect()
}

pub fn header(store: &Store, level: &str) -> Header {
    store.load_game(&Request::new(level)).game.unwrap().header
}

pub fn score(score: i64) -> Score {
    let (player, replay, date) = ("Player".into(), Some("gone.replay".into()), Date(0));
    Score { player, score, length: 3, ticks: 9, time_ms: None, date, seed: 0, replay }
}

pub fn enter_score(ctx: &Context, game: &Request, entry: Score) -> (Contest, Score) {
    let header = ctx.store.load_game(game).game.unwrap().header;
    assert_eq!(ctx.store.add_score(&header, Pace::Normal, entry.clone()).problem, None);
    (Contest::of(&header, Pace::Normal), entry)
}

#[test]
fn play_goes_on_with_the_campaign() {
    let mut driver = Driver::at(Route::Title);
    for offer in &offers(driver.store(), Group::Campaign)[..2] {
        driver.keys("Enter");
        reach(&mut driver, &format!("{} (ready)", offer.name()));
        assert_eq!(driver.store().mark_won(&offer.file.name), None);
        driver.keys("Esc");
    }
}

#[test]
fn the_title_opens_each_screen_with_one_click_and_quits_on_the_second_escape() {
    let mut driver = Driver::at(Route::Title);
    let lesser = (5..).zip(["Mods", "Replays", "Hall of fame", "Options", "How to play"]);
    for (row, name) in [(1, "Levels"), (3, "Match")].into_iter().chain(lesser) {
        driver.click(Spot::Row(row));
        assert!(driver.shell.title().starts_with(&format!("Moonsnake - {name}")), "{name}");
        driver.click(Spot::Key(Key::Escape));
    }
    driver.keys("Esc");
    assert_eq!(driver.shell.title(), "Moonsnake - Title");
    driver.keys("Esc");
    assert!(!driver.shell.is_open());
}

#[test]
fn the_title_starts_the_daily_game_and_its_columns_take_the_sideways_keys() {
    let mut driver = Driver::at(Route::Title);
    driver.keys("Down Down Enter");
    reach(&mut driver, "(ready)");
    assert!(driver.shell.header().unwrap().daily.is_some());
    driver.keys("Esc End Left Enter");
    assert_eq!(driver.shell.status(), "Hall of fame");
}

#[test]
fn the_title_stands_still_out_of_focus() {
    let mut driver = Driver::at(Route::Title);
    driver.draw();
    assert!(driver.shell.needs_redraw());
    driver.shell.handle(Event::FocusLost);
    driver.draw();
    assert!(!driver.shell.needs_redraw());
}

#[test]
fn every_menu_paints_the_whole_window_at_any_size() {
    const UNPAINTED: u32 = 0xff00ff;
    let routes = [
        Route::Title,
        Route::Levels,
        Route::Mods,
        Route::Replays,
        Route::HallOfFame,
        Route::Options,
        Route::Keys,
        Route::Instructions,
        Route::Match(None),
    ];
    for route in routes {
        let mut driver = Driver::new(|ctx| {
            enter_score(ctx, &Request::new("box"), score(7));
            route
        });
        for (width, height) in [(1, 1), (37, 900), (900, 23), (480, 360), (1281, 719)] {
            driver.canvas = Canvas::new(width, height);
            driver.canvas.fill(driver.canvas.bounds(), Rgba::hex(UNPAINTED));
            driver.draw();
            assert!(!driver.canvas.pixels().contains(&UNPAINTED), "{}", driver.shell.title());
        }
    }
}

#[test]
fn a_level_copied_in_appears_and_a_broken_one_is_listed_until_mended() {
    let mut driver = Driver::at(Route::Levels);
    reach(&mut driver, "Levels - ");
    driver.keys("Left");
    assert_eq!(driver.shell.title(), "Moonsnake - Levels");
    driver.write("levels/mine.ron", "Level(map: [\"%\"])");
    reach(&mut driver, "Levels - mine");
    driver.draw();
    assert!(driver.canvas.pixels().contains(&Theme::DARK.danger.pixel()));
    driver.write("levels/mine.ron", LEVEL);
    reach(&mut driver, "Levels - Meadow");
}

#[test]
fn the_picker_reopens_at_the_level_played() {
    let mut driver = with_files(&[("levels/mine.ron", LEVEL)], Route::Title);
    driver.keys("Down Enter");
    reach(&mut driver, "Levels - ");
    driver.keys("Left Enter");
    reach(&mut driver, "Meadow (ready)");
    driver.keys("Esc Esc Enter");
    reach(&mut driver, "Levels - Meadow");
}

#[test]
fn chosen_mods_reach_every_game_but_the_campaign_and_settings_follow_their_mod() {
    let driver = with_files(&[("levels/mine.ron", LEVEL), MOD], Route::Options);
    let store = driver.store();
    let settings = [("aa.count", "2"), ("hero.rank", "high"), ("speed_up.step", "9")];
    let preferences = Preferences {
        mods: vec!["deleted".into(), "aa".into()],
        settings: settings.map(|(key, value)| (key.into(), Value::parse(value))).into(),
        ..Preferences::default()
    };
    let request = |offer: &Offer| offer.request(store, &preferences);
    let keys = |request: Request| request.settings.into_keys().collect::<Vec<_>>();

    let own = request(&offers(store, Group::Yours)[0]);
    assert_eq!(own.mods, [PathBuf::from("aa")]);
    assert_eq!(keys(own), ["aa.count"]);
    let classics = offers(store, Group::Classics);
    let hero = request(classics.iter().find(|offer| offer.file.name == "hero").unwrap());
    assert_eq!(keys(hero), ["aa.count", "hero.rank"]);
    let first = request(&offers(store, Group::Campaign)[0]);
    assert!(first.mods.is_empty() && first.settings.is_empty());
}

#[test]
fn bundled_levels_found_on_disk_keep_their_groups() {
    let folder = tempfile::TempDir::new().unwrap();
    let groups = |cwd: &std::path::Path| {
        let files = catalogue::files(&Store::at(folder.path().join("home"), cwd)).into_iter();
        files.map(|(group, file)| (group.label(), file.name)).collect::<Vec<_>>()
    };
    assert_eq!(groups(env!("CARGO_MANIFEST_DIR").as_ref()), groups(folder.path()));
}

#[test]
fn mods_are_switched_on_ordered_and_remembered() {
    let mut driver = with_files(&[MOD, ("scripts/ab.lua", MOD.1)], Route::Mods);
    reach(&mut driver, "Mods - aa");
    driver.keys("Enter");
    driver.click(Spot::Check(1));
    assert_eq!(saved(&driver).mods, ["aa", "ab"]);
    driver.keys(", ,");
    assert_eq!(saved(&driver).mods, ["ab", "aa"]);
    driver.keys("Space");
    assert_eq!(saved(&driver).mods, ["aa"]);
    driver.keys("C");
    assert!(saved(&driver).mods.is_empty());
}

#[test]
fn settings_keep_to_what_the_mod_takes_and_defaults_are_not_saved() {
    let mut driver = with_files(&[MOD], Route::Mods);
    let settings = |driver: &Driver| {
        let pairs = saved(driver).settings.into_iter();
        pairs.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>()
    };
    reach(&mut driver, "Mods - aa");
    driver.keys("Tab Right Right Down Left");
    driver.click(Spot::Adjust(2, 1));
    assert_eq!(settings(&driver), ["aa.count=6", "aa.flavour=lime", "aa.loud=true"]);
    driver.keys("Enter Up Delete Up Enter");
    driver.type_text("70");
    driver.keys("Enter");
    assert_eq!(driver.toast(), "`aa.count` takes a whole number from 0 to 6, not `70`");
    assert_eq!(settings(&driver), ["aa.count=6"]);

    driver.write(MOD.0, &MOD.1.replace("max = 6", "max = 5"));
    driver.wait_until(|driver| settings(driver).is_empty());
}

#[test]
fn a_match_starts_at_once_against_a_bot() {
    let mut driver = Driver::at(Route::Match(None));
    driver.keys("Enter");
    reach(&mut driver, "(ready)");
    let seats = &driver.shell.header().unwrap().seats;
    assert_eq!(Vec::from_iter(seats.iter().map(Seat::bot)), [None, Some("rider")]);
}

#[test]
fn a_round_that_could_last_for_ever_turns_into_light_cycles() {
    let mut driver = Driver::at(Route::Match(Some("duel".into())));
    driver.keys("Enter");
    reach(&mut driver, "Duel (ready)");
    assert_eq!(driver.shell.header().unwrap().settings["light_cycles.delay"], Value::Integer(40));
}

#[test]
fn a_match_seats_bots_last_takes_names_and_mods_and_is_remembered() {
    let three = LEVEL.replace(r#""............""#, r#""..>.........""#);
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/mine.ron", &three);
        write(&ctx.store, "scripts/a_bot.lua", "function steer() end");
        ctx.change_preferences(|it| it.mods = vec!["combo".into()]);
        Route::Match(Some("mine".into()))
    });
    // The first seat goes to a bot, the third to a person, and the fourth has no start.
    driver.keys("Down Right Down Down Right Down Right Down Left Up Up");
    driver.type_text("nZoë");
    driver.keys("Enter");
    for _ in 0..2 {
        driver.click(Spot::Key(Key::Enter));
        reach(&mut driver, "Meadow (ready)");
        let header = driver.shell.header().unwrap();
        let bots = Vec::from_iter(header.seats.iter().map(Seat::bot));
        assert_eq!(bots, [None, Some("a_bot"), Some("rider")]);
        assert_eq!((&*header.mods[0].name, saved(&driver).first_to), ("combo", 2));
        driver.shell.open(Route::Match(None));
    }
    assert_eq!(saved(&driver).player, "Zoë");
}

#[test]
fn a_preview_shows_what_mods_put_on_the_board_and_a_stuck_one_holds_up_nothing() {
    let level = LEVEL.replace("map:", r#"mods: ["paint"], map:"#);
    let painted = |driver: &mut Driver| {
        driver.shell.update(Duration::from_secs(1));
        driver.draw();
        driver.canvas.pixels().contains(&0x123456)
    };
    let paint = r##"mod = { api = 2 } function on_draw() draw.rect(1, 1, 2, 2, "#123456") end"##;
    let open = |lua| {
        let files = [("levels/mine.ron", &*level), ("scripts/paint.lua", lua)];
        with_files(&files, Route::Match(Some("mine".into())))
    };
    open(paint).wait_until(painted);
    let mut driver = open("while true do end");
    assert!(!painted(&mut driver) && !painted(&mut driver));
    driver.keys("Right");
    assert!(!driver.shell.title().contains("Meadow"));
}

#[test]
fn trials_days_and_other_games_have_a_tab_each_and_days_go_back_in_time() {
    let trial = LEVEL
        .replace("map:", "goal: Eat(1), trial: (seed: 7, gold: 1, silver: 2, bronze: 3), map:");
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/mine.ron", &trial);
        let [first, second] = [7, 8].map(|day| Request::daily(Day(day)));
        let games = [
            Request::new("mine"),
            second,
            first,
            Request { is_trial: true, ..Request::new("mine") },
        ];
        games.iter().for_each(|game| _ = enter_score(ctx, game, score(1)));
        Route::HallOfFame
    });
    let mut seen = vec![driver.shell.status()];
    for key in ["Tab", "Right", "Tab"] {
        driver.keys(key);
        driver.draw();
        seen.push(driver.shell.status());
    }
    let tables =
        ["Trials, Meadow", "Daily games, Whirlpool", "Daily games, Box", "Free play, Meadow"];
    assert_eq!(seen, tables.map(|table| format!("Hall of fame - {table}")));
}

#[test]
fn the_volume_is_heard_as_it_changes_and_keeps_to_its_range() {
    let (sender, heard) = std::sync::mpsc::channel();
    let mut driver = Driver::new(|ctx| {
        *ctx = Context::new(ctx.store.clone(), Box::new(move |_, gain| _ = sender.send(gain)));
        ctx.change_preferences(|it| (it.volume, it.sound) = (60, false));
        Route::Options
    });
    driver.keys("Down Down Down Down Left");
    assert_eq!(Vec::from_iter(heard.try_iter()), [0.25]);
    for (key, volume) in [("Left", 10), ("Right", 100)] {
        (0..12).for_each(|_| driver.keys(key));
        assert_eq!(saved(&driver).volume, volume);
    }
}

#[test]
fn a_fresh_entry_takes_the_name_typed_and_the_name_is_remembered() {
    let mut driver = Driver::new(|ctx| {
        let game = Request::new("box");
        enter_score(ctx, &game, Score { replay: Some("first.replay".into()), ..score(9) });
        let (contest, entry) = enter_score(ctx, &game, score(4));
        assert_eq!(ctx.store.rename_score(&contest, &entry, "Named on an earlier visit"), None);
        Route::NameEntry(contest.into(), entry)
    });
    driver.type_text("Mm Gé");
    driver.keys("Enter");
    let scores = driver.store().hall_of_fame().value.tables.remove(0).scores;
    assert_eq!([&scores[0].player, &scores[1].player], ["Player", "Mm Gé"]);
    assert_eq!(saved(&driver), Preferences { player: "Mm Gé".into(), ..Preferences::default() });

    driver.keys("Enter");
    assert_eq!(driver.toast(), "gone.replay in Moonsnake's replays folder is gone");
    driver.write("replays/first.replay", &header(driver.store(), "box").to_text());
    driver.keys("Up Enter");
    reach(&mut driver, "Replay first");
}

#[test]
fn options_are_saved_as_they_change() {
    let mut driver = Driver::at(Route::Options);
    driver.keys("Enter");
    driver.type_text("m");
    driver.keys("Enter Down Left Down Enter Down Right");
    driver.click(Spot::Adjust(5, 1));
    let expected = Preferences {
        player: "m".into(),
        pace: Pace::Slow,
        theme: "light".into(),
        sound: false,
        reduced_motion: true,
        ..Preferences::default()
    };
    assert_eq!(saved(&driver), expected);
}

#[test]
fn an_option_that_cannot_be_saved_still_applies_and_says_so() {
    let mut driver = with_files(&[("settings.json/in-the-way", "")], Route::Options);
    driver.keys("Down Down Enter");
    assert_eq!(driver.shell.ctx.theme(), &Theme::LIGHT);
    assert!(driver.toast().contains("could not be saved"), "{}", driver.toast());
}

#[test]
fn any_key_but_escape_can_be_bound_and_all_can_be_reset() {
    let mut driver = Driver::at(Route::Keys);
    driver.keys("Left Enter Esc Enter M");
    let bindings = &driver.shell.ctx.bindings;
    assert_eq!(bindings.action(Key::Char('m'), 1), Some(Action::Pause));
    assert_eq!((driver.toast(), saved(&driver).keys.len()), ("Mute is now on P", 2));
    driver.keys("Left Down Enter N");
    assert_eq!(saved(&driver).keys["player4.down"], ["N", "KeyN"]);
    driver.keys("Delete");
    assert_eq!(saved(&driver), Preferences::default());
}
