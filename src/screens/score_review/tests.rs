//! Tests that high scores and wins survive changes to their levels and mods.

use super::under_files_of;
use crate::level::Medal;
use crate::replay::{self, Replay};
use crate::runner::verify;
use crate::screens::catalogue::{self, MenuLevel, PersonalBests};
use crate::screens::testing::{Driver, write};
use crate::screens::{Context, Route};
use crate::store::{Date, HighScore, LeaderboardKey, LoadRequest, Pace, PackContents, Store};
use crate::text::Day;
use std::fs;
use std::path::Path;

/// A level on which going straight ahead wins gold in half a second.
const LEVEL: &str = r#"(name: "My level", map: ["..>.*..*...", "..........."], food: 0, goal: Eat(2),
    interval_ms: 100, mods: ["mine"], trial: (seed: 7, gold: 0.5, silver: 0.6, bronze: 0.8))"#;
const MOD: &str = "function on_eat() snake.add_score(1) end";
const OTHER_MOD: &str = "function on_eat() snake.add_score(2) end";

fn trial(level: &str) -> LoadRequest {
    LoadRequest { is_trial: true, ..LoadRequest::new(level) }
}

/// Returns a driver that has won gold on the level `test`.
fn with_gold() -> Driver {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", LEVEL);
        write(&ctx.store, "scripts/mine.lua", MOD);
        Route::Options
    });
    driver.play_straight_on(trial("test"));
    driver
}

/// Returns a driver on a copy of one of the user directories in the fixtures.
fn with_home(name: &str) -> Driver {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let copied = to.join(entry.file_name());
            if entry.path().is_dir() {
                copy(&entry.path(), &copied);
            } else {
                fs::copy(entry.path(), copied).unwrap();
            }
        }
    }
    Driver::new(|ctx| {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        copy(&fixtures.join(name), ctx.store.files.home());
        *ctx = Context::new(ctx.store.clone(), Box::new(drop));
        Route::Options
    })
}

impl Driver {
    fn play_straight_on(&mut self, request: LoadRequest) {
        self.shell.open(Route::play(request));
        self.settle();
        self.keys("Right");
        self.await_card();
        self.keys("Esc");
        self.review_records();
    }

    /// Reviews every table, as restarting the program would.
    fn review_records(&mut self) {
        self.shell.score_reviewer.start_over();
        self.wait_until(|driver| driver.shell.score_reviewer.is_idle());
    }

    fn save_file(&mut self, file: &str, text: &str) {
        self.write(file, text);
        self.review_records();
    }

    fn delete_file(&self, file: &str) {
        fs::remove_file(self.store().files.home().join(file)).unwrap();
    }

    fn remove_replays(&self) {
        fs::remove_dir_all(self.store().files.home().join("replays")).unwrap();
    }

    fn bests(&self, request: &LoadRequest, pace: Pace) -> PersonalBests {
        let header = self.store().loader.load_game(request).game.unwrap().header;
        PersonalBests::of(&header, &self.store().profile.hall_of_fame().value, pace)
    }

    fn medal(&self, level: &str) -> Option<Medal> {
        self.bests(&trial(level), Pace::Normal).medal()
    }

    /// Returns, for each leaderboard, whether it is for an earlier version and how many scores it
    /// has.
    fn leaderboards(&self) -> Vec<(bool, usize)> {
        let boards = self.store().profile.hall_of_fame().value.leaderboards();
        boards.iter().map(|board| (board.is_earlier_version, board.scores.len())).collect()
    }
}

/// Stores a score with no replay under the key that an earlier release gave it.
fn write_released_score(store: &Store, key: &str, leaderboard_key: LeaderboardKey) {
    let player = "Luna".into();
    let date = Date(0);
    let score = HighScore {
        player,
        score: 9,
        length: 3,
        ticks: 9,
        time_ms: None,
        date,
        seed: 0,
        replay: None,
        received: None,
    };
    let mut table =
        serde_json::to_value(LeaderboardKey { id: key.into(), ..leaderboard_key }).unwrap();
    table["scores"] = serde_json::json!([score]);
    write(store, "scores.json", &serde_json::json!({"version": 2, "tables": [table]}).to_string());
}

#[test]
fn a_comment_in_a_mod_costs_neither_medal_nor_win_without_anyone_asking() {
    let mut driver = with_gold();
    driver.write("scripts/mine.lua", &format!("-- A comment.\n{MOD}"));
    driver.wait_until(|it| it.medal("test") == Some(Medal::Gold) && it.has_won("test"));
    assert_eq!(driver.leaderboards(), [(false, 1)]);
}

#[test]
fn a_comment_costs_no_win_even_without_a_replay() {
    let mut driver = with_gold();
    driver.remove_replays();
    driver.save_file("scripts/mine.lua", &format!("-- A comment.\n{MOD}"));
    assert!(driver.has_won("test"));
}

#[test]
fn a_record_comes_back_once_a_missing_image_is_added() {
    let mut driver = with_gold();
    driver.delete_file("scripts/mine.lua");
    let lua = format!("mod = {{ sprites = {{ dot = 'dot.png' }} }}\n{MOD}");
    driver.save_file("scripts/mine/init.lua", &lua);
    assert_eq!(driver.medal("test"), None);
    let image = include_bytes!("../../../tests/fixtures/played_home_2/scripts/sparkle/dot.png");
    fs::write(driver.store().files.home().join("scripts/mine/dot.png"), image).unwrap();
    driver.wait_until(|it| it.medal("test") == Some(Medal::Gold));
}

#[test]
fn an_unused_image_needs_no_replay() {
    let mut driver = with_gold();
    driver.remove_replays();
    driver.delete_file("scripts/mine.lua");
    driver.write("scripts/mine/init.lua", MOD);
    driver.save_file("scripts/mine/Screenshot.png", "");
    assert_eq!((driver.medal("test"), driver.has_won("test")), (Some(Medal::Gold), true));
}

#[test]
fn records_follow_a_level_through_a_rename_and_a_later_edit() {
    let mut driver = with_gold();
    driver.delete_file("levels/test.ron");
    driver.save_file("levels/moved.ron", &LEVEL.replace("My level", "Moved"));
    driver.save_file("levels/moved.ron", &LEVEL.replace("\"...........\"", "\"#..........\""));
    assert_eq!((driver.medal("moved"), driver.has_won("moved")), (Some(Medal::Gold), true));
}

#[test]
fn records_follow_a_level_that_is_renamed_and_edited_at_once() {
    let with_wall = LEVEL.replace("\"...........\"", "\"#..........\"");
    let retitled = with_wall.replace("My level", "Moved");
    let walled_in = LEVEL.replace("\"...........\"", "\"###########\"");
    for edited in [retitled, walled_in] {
        let mut driver = with_gold();
        driver.delete_file("levels/test.ron");
        driver.save_file("levels/moved.ron", &edited);
        assert_eq!((driver.medal("moved"), driver.has_won("moved")), (Some(Medal::Gold), true));
    }
}

#[test]
fn a_similar_level_in_which_nothing_holds_takes_no_deleted_levels_records() {
    let mut driver = with_gold();
    driver.delete_file("levels/test.ron");
    driver.save_file("levels/other.ron", &LEVEL.replace("*..*", "*.#*"));
    assert_eq!((driver.has_won("other"), driver.leaderboards()), (false, vec![(false, 1)]));
}

#[test]
fn a_score_follows_an_added_mod_that_is_renamed_and_edited_at_once() {
    let mut driver = with_gold();
    let with_mod = |name: &str| LoadRequest { mods: vec![name.into()], ..LoadRequest::new("test") };
    driver.write("scripts/extra.lua", OTHER_MOD);
    driver.play_straight_on(with_mod("extra"));
    driver.delete_file("scripts/extra.lua");
    driver.save_file("scripts/more.lua", &format!("local unused = 1\n{OTHER_MOD}"));
    assert_eq!(driver.bests(&with_mod("more"), Pace::Normal).best_score.unwrap().score, 8);
}

#[test]
fn the_best_win_and_its_medal_outlast_an_edit_without_a_replay() {
    let mut driver = with_gold();
    driver.remove_replays();
    driver.save_file("levels/test.ron", &LEVEL.replace("\"...........\"", "\"#..........\""));
    assert_eq!((driver.medal("test"), driver.has_won("test")), (Some(Medal::Gold), true));
    driver.save_file("levels/test.ron", &LEVEL.replace("*...\"", "..*.\""));
    assert_eq!((driver.medal("test"), driver.has_won("test")), (None, true));
    driver.save_file("levels/test.ron", &LEVEL.replace("*..*", "*.#*"));
    assert!(!driver.has_won("test"));
}

#[test]
fn records_follow_a_level_that_is_renamed_together_with_its_mod() {
    let mut driver = with_gold();
    driver.delete_file("levels/test.ron");
    driver.delete_file("scripts/mine.lua");
    driver.write("scripts/ours.lua", MOD);
    driver.save_file("levels/moved.ron", &LEVEL.replace("mine", "ours"));
    assert_eq!(driver.medal("moved"), Some(Medal::Gold));
}

#[test]
fn a_score_follows_an_added_mod_that_is_renamed() {
    let mut driver = with_gold();
    let with_mod = |name: &str| LoadRequest { mods: vec![name.into()], ..LoadRequest::new("test") };
    driver.write("scripts/extra.lua", OTHER_MOD);
    driver.play_straight_on(with_mod("extra"));
    driver.delete_file("scripts/extra.lua");
    driver.save_file("scripts/more.lua", OTHER_MOD);
    assert_eq!(driver.bests(&with_mod("more"), Pace::Normal).best_score.unwrap().score, 8);
}

#[test]
fn a_record_with_another_result_is_of_an_earlier_version_until_the_edit_is_undone() {
    let mut driver = with_gold();
    driver.save_file("scripts/mine.lua", OTHER_MOD);
    assert_eq!((driver.medal("test"), driver.leaderboards()), (None, vec![(true, 1)]));
    driver.shell.open(Route::HallOfFame);
    assert_eq!(driver.shell.status(), "Hall of fame - Trials, My level, earlier version");

    driver.write("scripts/mine.lua", MOD);
    driver.wait_until(|it| it.shell.status() == "Hall of fame - Trials, My level");
    assert_eq!(driver.medal("test"), Some(Medal::Gold));
}

#[test]
fn a_win_lasts_for_as_long_as_its_replay_still_wins() {
    let mut driver = with_gold();
    driver.save_file("levels/test.ron", &LEVEL.replace("*...\"", "..*.\""));
    assert_eq!((driver.medal("test"), driver.has_won("test")), (None, true));
    driver.save_file("levels/test.ron", &LEVEL.replace("*..*", "*.#*"));
    assert!(!driver.has_won("test"));
}

#[test]
fn a_win_that_has_no_place_among_the_scores_outlasts_an_edit() {
    let mut driver = with_gold();
    let table = driver.store().profile.hall_of_fame().value.tables.remove(0);
    let header = driver.store().loader.load_game(&trial("test")).game.unwrap().header;
    for seed in 0..10 {
        let faster = HighScore { time_ms: Some(1), seed, replay: None, ..table.scores[0].clone() };
        assert_eq!(driver.store().profile.add_score(&header, Pace::Normal, faster).problem, None);
    }
    driver.save_file("scripts/mine.lua", OTHER_MOD);
    assert!(driver.has_won("test"));
}

#[test]
fn a_remembered_verdict_needs_no_replay() {
    let mut driver = with_gold();
    let commented = format!("-- A comment.\n{MOD}");
    driver.save_file("scripts/mine.lua", &commented);
    driver.save_file("scripts/mine.lua", OTHER_MOD);
    driver.remove_replays();
    driver.save_file("scripts/mine.lua", &commented);
    assert_eq!(driver.medal("test"), Some(Medal::Gold));
}

#[test]
fn fifty_saves_leave_one_table_and_files_that_do_not_grow() {
    let mut driver = with_gold();
    let mut sizes = Vec::new();
    for save in 0..50 {
        driver.save_file("scripts/mine.lua", &format!("local save = {save}\n{MOD}"));
        let size = |name| fs::metadata(driver.store().files.home().join(name)).unwrap().len();
        sizes.push(size("scores.json") + size("progress.json"));
    }
    assert_eq!(driver.leaderboards(), [(false, 1)]);
    assert_eq!(sizes[20], sizes[49]);
}

#[test]
fn the_records_of_all_earlier_versions_share_one_table() {
    let mut driver = with_gold();
    for points in 2..5 {
        driver.save_file("scripts/mine.lua", &MOD.replace('1', &points.to_string()));
        driver.play_straight_on(trial("test"));
    }
    assert_eq!(driver.leaderboards(), [(false, 1), (true, 3)]);
}

#[test]
fn a_record_whose_replay_is_gone_stays_in_view() {
    let mut driver = with_gold();
    driver.remove_replays();
    driver.save_file("scripts/mine.lua", OTHER_MOD);
    assert_eq!(driver.leaderboards(), [(true, 1)]);
}

#[test]
fn a_strangers_level_of_the_same_name_is_not_won_and_takes_nothing() {
    let mut driver = with_gold();
    // The same moves win it, in the same time.
    let strangers = LEVEL.replace("\"...........\"", "\"###########\"");
    let path = driver.write("elsewhere/test.ron", &strangers);
    driver.write("levels/sent/test.ron", &strangers);
    driver.shell.open(Route::play(trial(path.to_str().unwrap())));
    driver.settle();
    driver.review_records();
    for level in [path.to_str().unwrap(), "sent/test"] {
        assert_eq!((driver.medal(level), driver.has_won(level)), (None, false), "{level}");
    }
    assert_eq!((driver.medal("test"), driver.has_won("test")), (Some(Medal::Gold), true));
    assert_eq!(driver.leaderboards(), [(false, 1)]);
}

#[test]
fn a_new_level_that_takes_a_renamed_ones_name_is_not_won() {
    let mut driver = with_gold();
    driver.delete_file("levels/test.ron");
    driver.save_file("levels/moved.ron", LEVEL);
    driver.save_file("levels/test.ron", &LEVEL.replace("\"...........\"", "\"###########\""));
    assert_eq!([driver.has_won("moved"), driver.has_won("test")], [true, false]);
}

#[test]
fn a_game_in_play_gets_its_record_back_after_a_save_outside_the_users_folders() {
    let mut driver = Driver::at(Route::Options);
    let level = driver.write("elsewhere/test.ron", LEVEL);
    driver.write("elsewhere/mine.lua", MOD);
    driver.play_straight_on(trial(level.to_str().unwrap()));
    driver.write("elsewhere/mine.lua", &format!("-- A comment.\n{MOD}"));
    driver.shell.open(Route::play(trial(level.to_str().unwrap())));
    driver.settle();
    let target = |it: &Driver| it.shell.game_view()?.hud.target.map(|target| target.medal);
    driver.wait_until(|it| target(it) == Some(Medal::Gold));
}

#[test]
fn a_race_against_an_older_best_is_run_on_the_present_files() {
    let mut driver = with_gold();
    driver.play_straight_on(LoadRequest { seed: 1, ..LoadRequest::new("test") });
    driver.save_file("scripts/mine.lua", &format!("-- A comment.\n{MOD}"));
    driver.shell.open(Route::play(LoadRequest { seed: 2, ..LoadRequest::new("test") }));
    driver.settle();
    driver.keys("B");
    driver.wait_until(|it| it.shell.header().unwrap().seed == 1);
    assert!(driver.shell.header().unwrap().mods[0].text.starts_with("-- A comment."));
}

#[test]
fn every_medal_and_win_of_0_2_0_is_still_shown() {
    let mut driver = with_home("played_home_2");
    driver.review_records();
    for (level, medal) in [
        ("01_first_light", Medal::Gold),
        ("grotto/01_steps", Medal::Gold),
        ("grotto/02_sprint", Medal::Silver),
        ("grotto/03_feast", Medal::Bronze),
    ] {
        assert_eq!(driver.bests(&trial(level), Pace::Slow).medal(), Some(medal), "{level}");
        assert!(driver.has_won(level), "{level}");
    }
    let files = catalogue::files(driver.store());
    let level = MenuLevel::read(files.into_iter().find(|(_, file)| file.name == "box").unwrap());
    let modded = level.player_request(&driver.shell.ctx);
    assert_eq!(driver.bests(&modded, Pace::Slow).best_score.unwrap().score, 9);
    assert!(driver.bests(&LoadRequest::daily(Day(20_812)), Pace::Slow).best_score.is_some());
    assert_eq!(driver.leaderboards(), [(false, 1); 6]);
}

#[test]
fn a_turn_based_levels_record_shows_at_every_pace() {
    let mut driver = with_home("played_home_2");
    driver.remove_replays();
    driver.review_records();
    let medal = |pace| driver.bests(&trial("grotto/01_steps"), pace).medal();
    assert_eq!(Pace::ALL.map(medal), [Some(Medal::Gold); 3]);
}

#[test]
fn a_win_that_0_1_0_stored_by_name_moves_to_its_levels_content() {
    let mut driver = with_home("played_home");
    driver.remove_replays();
    driver.delete_file("scores.json");
    driver.review_records();
    let levels = driver.store().files.home().join("levels/garden");
    fs::rename(levels.join("path.ron"), levels.join("lane.ron")).unwrap();
    driver.save_file("levels/garden/path.ron", r#"(map: ["..>..*"])"#);
    assert_eq!([driver.has_won("lane"), driver.has_won("path")], [true, false]);
}

#[test]
fn a_score_from_before_a_built_in_mod_was_mended_needs_no_replay() {
    let mut driver = Driver::at(Route::Options);
    let request = LoadRequest::new("08_constellation");
    let header = driver.store().loader.load_game(&request).game.unwrap().header;
    let released_key = "0c03a4a9aaef9edebe7078e318d4c963";
    write_released_score(driver.store(), released_key, LeaderboardKey::of(&header, Pace::Normal));
    driver.review_records();
    assert_eq!(driver.bests(&request, Pace::Normal).best_score.unwrap().player, "Luna");
}

#[test]
fn a_daily_score_of_0_2_0_is_found_whatever_text_it_was_keyed_by() {
    let driver = Driver::at(Route::Options);
    let request = LoadRequest::daily(Day(20_829));
    let header = driver.store().loader.load_game(&request).game.unwrap().header;
    assert!(header.mods.iter().any(|source| source.name == "lives"));
    write_released_score(driver.store(), "any", LeaderboardKey::of(&header, Pace::Normal));
    assert_eq!(driver.bests(&request, Pace::Normal).best_score.unwrap().player, "Luna");
}

/// Enters a replay in the hall of fame, as the release that recorded it would have.
fn enter_replay(store: &Store, mut replay: Replay) {
    replay.header.seats = vec![Default::default()];
    write(store, "replays/old.replay", &replay.to_text());
    let end = verify(replay.clone(), None).summary;
    let entry = HighScore {
        player: "Luna".into(),
        score: end.snakes[0].score,
        length: end.snakes[0].body.len() as u32,
        ticks: end.ticks,
        time_ms: (!replay.header.level.turn_based).then_some(end.time_ms),
        date: Date(0),
        seed: replay.header.seed,
        replay: Some("old.replay".into()),
        received: None,
    };
    assert_eq!(store.profile.add_score(&replay.header, Pace::Normal, entry).value, Some(0));
}

#[test]
fn a_medal_outlasts_a_change_to_a_built_in_mod_of_its_level() {
    let mut driver = Driver::at(Route::Options);
    let mut replay = driver.store().loader.ghost_of("08_constellation".as_ref()).unwrap().unwrap();
    let source = &mut replay.header.mods[0];
    source.text = format!("{}\n-- As an earlier release had it.\n", source.text).into();
    enter_replay(driver.store(), replay);
    assert_eq!(driver.medal("08_constellation"), None);
    driver.review_records();
    assert_eq!(driver.medal("08_constellation"), Some(Medal::Gold));
}

/// The ghosts hold the mods as they were released.
#[test]
fn medals_outlast_the_mods_learning_to_follow_a_new_map() {
    let levels = "11_comet 13_observatory 16_meteor_shower 19_cargo_bay 20_gemini 22_event_horizon";
    let mut driver = Driver::at(Route::Options);
    for level in levels.split(' ') {
        let ghost = driver.store().loader.ghost_of(level.as_ref()).unwrap().unwrap();
        enter_replay(driver.store(), ghost);
        assert_eq!(driver.medal(level), None, "{level}");
        driver.review_records();
        assert_eq!(driver.medal(level), Some(Medal::Gold), "{level}");
    }
}

#[test]
fn an_undermoon_score_outlasts_its_new_art() {
    let mut driver = Driver::at(Route::Options);
    let text = include_str!("../../../tests/fixtures/frozen/bot_undermoon_before_sheets.replay");
    let replay = replay::parse(text, "").unwrap();
    let request = LoadRequest { seed: replay.header.seed, ..LoadRequest::new("undermoon") };
    enter_replay(driver.store(), replay);
    driver.review_records();
    assert_eq!(driver.bests(&request, Pace::Normal).best_score.unwrap().player, "Luna");
    assert_eq!(driver.leaderboards(), [(false, 1)]);
}

#[test]
fn a_moonfall_medal_of_0_2_0_outlasts_the_mending_of_its_mod() {
    let mut driver = Driver::at(Route::Options);
    let text = include_str!("../../../tests/fixtures/solutions/03_free_fall.replay");
    let mut replay = replay::parse(text, "").unwrap();
    // The solution was recorded outside its pack, and not as a trial.
    let today = driver.store().loader.level_header("moonfall/03_free_fall").unwrap();
    replay.header.level_id = today.level_id;
    replay.header.level.trial = today.level.trial;
    enter_replay(driver.store(), replay);
    assert_eq!(driver.medal("moonfall/03_free_fall"), None);
    driver.review_records();
    assert_eq!(driver.medal("moonfall/03_free_fall"), Some(Medal::Gold));
}

#[test]
fn a_score_under_rules_2_outlasts_the_removal_of_the_opt_in_from_its_mod() {
    let mut driver = Driver::at(Route::Options);
    let text = include_str!("../../../tests/fixtures/frozen/bot_stardust.replay");
    let replay = replay::parse(text, "").unwrap();
    assert!(replay.header.mods[0].text.contains("api = 2"));
    let request = LoadRequest { seed: replay.header.seed, ..LoadRequest::new("stardust") };
    enter_replay(driver.store(), replay);
    driver.review_records();
    assert_eq!(driver.bests(&request, Pace::Normal).best_score.unwrap().player, "Luna");
    assert_eq!(driver.leaderboards(), [(false, 1)]);
}

#[test]
fn medals_and_wins_outlast_a_newer_copy_of_a_pack() {
    let mut driver = with_home("played_home_2");
    driver.review_records();
    let bytes = fs::read(driver.store().files.home().join("levels/grotto.pack")).unwrap();
    let mut packed = PackContents::read(&bytes, "grotto.pack").unwrap();
    packed.mods[0].text = format!("{}\nlocal unused = 1\n", packed.mods[0].text).into();
    packed.levels[0].level.description = "A typo was mended.".into();
    driver.save_file("levels/grotto.pack", &packed.to_text());
    let first = "grotto/01_steps";
    assert_eq!((driver.medal(first), driver.has_won(first)), (Some(Medal::Gold), true));
}

#[test]
fn winning_a_race_on_a_strangers_level_does_not_win_your_own_of_that_name() {
    let mut strangers = with_gold();
    strangers.save_file("levels/test.ron", &LEVEL.replace("\"...........\"", "\"###########\""));
    let header = strangers.store().loader.load_game(&trial("test")).game.unwrap().header;
    let sent = under_files_of(&header, strangers.recordings().remove(0).0);
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", LEVEL);
        write(&ctx.store, "scripts/mine.lua", MOD);
        Route::Race(sent.into())
    });
    driver.settle();
    driver.keys("Right");
    driver.await_card();
    driver.review_records();
    assert_eq!((driver.medal("test"), driver.has_won("test")), (None, false));
    assert_eq!(driver.leaderboards(), [(false, 1)]);
}
