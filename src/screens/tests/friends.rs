//! Tests of received replays in the hall of fame.

use super::competition::{DETOUR, TRIAL, trial};
use crate::level::Medal;
use crate::page;
use crate::platform::unix_seconds;
use crate::replay::{Log, Replay, Seat};
use crate::runner::{self, Game};
use crate::screens::Route;
use crate::screens::catalogue::PersonalBests;
use crate::screens::testing::{Driver, write};
use crate::store::{HighScore, LeaderboardKey, LoadRequest, Pace};
use crate::text::Day;
use std::fs;
use std::sync::Arc;

/// Returns a win of the test's trial: in 0.5 s with "Right", or in 0.7 s with [`DETOUR`].
fn answer(name: &str, keys: &str) -> Replay {
    let mut driver = trial();
    driver.play_out(keys);
    named(name, &driver.shell.replay().unwrap())
}

fn named(name: &str, replay: &Replay) -> Replay {
    let mut replay = replay.clone();
    replay.header.seats = vec![Seat::Person(name.into())];
    replay
}

fn at_home() -> Driver {
    Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", TRIAL);
        Route::Options
    })
}

impl Driver {
    /// Opens a file that lies outside the library, as `moonsnake FILE` does.
    fn open_sent(&mut self, file: &str, text: &str) {
        let path = self.write(&format!("../mail/{file}"), text);
        self.shell.open(Route::Watch(path));
        self.finish_receiving();
    }

    fn receive(&mut self, replay: &Replay) {
        self.open_sent("answer.replay", &replay.to_text());
    }

    fn finish_receiving(&mut self) {
        self.wait_until(|driver| driver.shell.jobs.received.is_idle());
    }

    fn recheck(&mut self) {
        self.shell.score_reviewer.start_over();
        self.wait_until(|driver| driver.shell.score_reviewer.is_idle());
    }

    /// Returns the names on each leaderboard, with a star after each that was received.
    fn standings(&self) -> Vec<String> {
        let name = |it: &HighScore| format!("{}{}", it.player, if it.is_own() { "" } else { "*" });
        let boards = self.store().profile.hall_of_fame().value.leaderboards();
        boards.iter().map(|it| Vec::from_iter(it.scores.iter().map(name)).join(" ")).collect()
    }

    fn own_medal(&self) -> Option<Medal> {
        let request = LoadRequest { is_trial: true, ..LoadRequest::new("test") };
        let header = self.store().loader.load_game(&request).game.unwrap().header;
        PersonalBests::of(&header, &self.store().profile.hall_of_fame().value, Pace::Normal).medal()
    }
}

#[test]
fn five_answers_show_who_leads() {
    let slow = answer("", DETOUR);
    let mut driver = trial();
    driver.play_out(DETOUR);
    for name in ["Ann", "Bo", "Cy", "Di"] {
        driver.receive(&named(name, &slow));
    }
    driver.receive(&answer("Ed", "Right"));
    assert_eq!(driver.toast(), "Ed is number 1 in your hall of fame");
    assert_eq!(driver.standings(), ["Ed* Player Ann* Bo* Cy* Di*"]);
}

#[test]
fn a_received_score_can_be_raced_after_its_file_has_gone() {
    let mut driver = at_home();
    driver.receive(&answer("Ann", DETOUR));
    driver.wait_until(|driver| driver.shell.header().is_some());
    fs::remove_dir_all(driver.store().files.home().join("../mail")).unwrap();
    driver.keys("H G");
    driver.wait_until(|driver| driver.shell.title().contains("(ready)"));
    assert_eq!(driver.shell.game_view().unwrap().race.unwrap().0, "Ghost of Ann");
    driver.play_out("Right");
    assert_eq!(driver.standings(), ["Player Ann*"]);
}

#[test]
fn the_result_card_names_a_friend_who_leads() {
    let mut driver = trial();
    driver.receive(&answer("Ann", "Right"));
    driver.keys("Esc");
    let card = driver.play_out(DETOUR);
    assert!(card.contains("Ann leads, with 0.5 s"), "{card}");
}

#[test]
fn a_received_win_earns_nothing_even_after_an_edit() {
    let mut driver = at_home();
    driver.receive(&answer("Ann", "Right"));
    driver.recheck();
    assert_eq!((driver.own_medal(), driver.has_won("test")), (None, false));
    driver.write("levels/test.ron", &TRIAL.replace(r#"..........."]"#, r#"..........#"]"#));
    driver.recheck();
    assert_eq!(driver.standings(), ["Ann*"]);
    assert!(!driver.store().profile.hall_of_fame().value.leaderboards()[0].is_earlier_version);
    assert_eq!((driver.own_medal(), driver.has_won("test")), (None, false));
}

#[test]
fn received_scores_never_push_an_own_one_out() {
    let mut driver = trial();
    driver.play_out(DETOUR);
    driver.receive(&answer("Ann", "Right"));
    let board = driver.store().profile.hall_of_fame().value.leaderboards().remove(0);
    for number in 0..60 {
        let entry = HighScore { received: Some(number.to_string()), ..board.scores[0].clone() };
        _ = driver.store().profile.enter_received_score(&board.leaderboard_key, entry);
    }
    assert_eq!(driver.standings(), ["Ann* ".repeat(50) + "Player"]);
    assert_eq!(driver.own_medal(), Some(Medal::Bronze));
}

#[test]
fn one_game_is_entered_once_however_it_comes() {
    let replay = answer("Ann", "Right");
    let mut driver = at_home();
    driver.receive(&replay);
    driver.receive(&replay);
    driver.open_sent("other.html", str::from_utf8(&page::of_replay(&replay).unwrap()).unwrap());
    assert_eq!(driver.recordings().len(), 1);
    driver.shell.ctx.clipboard.write(replay.to_text()).unwrap();
    driver.shell.open(Route::Replays);
    driver.keys("V");
    driver.wait_until(|driver| driver.shell.title().contains("pasted"));
    driver.finish_receiving();
    assert_eq!(driver.standings(), ["Ann*"]);
}

#[test]
fn a_pasted_replay_of_a_nameless_friend_is_entered() {
    let mut driver = at_home();
    driver.shell.ctx.clipboard.write(answer("Player", "Right").to_text()).unwrap();
    driver.shell.open(Route::Replays);
    driver.keys("V");
    driver.wait_until(|driver| !driver.standings().is_empty());
    assert_eq!(driver.standings(), ["A nameless player*"]);
}

#[test]
fn an_own_replay_that_comes_back_adds_nothing() {
    let mut driver = trial();
    driver.play_out("Right");
    let own = driver.shell.replay().unwrap();
    driver.shell.ctx.change_preferences(|it| it.player = "Luna".into());
    driver.receive(&own);
    driver.receive(&named("Luna", &own));
    fs::remove_dir_all(driver.store().files.home().join("replays")).unwrap();
    driver.receive(&named("Luna", &own));
    assert_eq!(driver.standings(), ["Player"]);
}

#[test]
fn a_friend_may_have_the_same_name() {
    let mut driver = trial();
    driver.shell.ctx.change_preferences(|it| it.player = "Luna".into());
    driver.receive(&answer("Luna", "Right"));
    assert_eq!((driver.standings(), driver.own_medal()), (vec!["Luna*".into()], None));
}

#[test]
fn only_a_verified_game_that_may_set_a_record_is_entered() {
    let fair = answer("Ann", "Right");
    let changes: [fn(&mut Replay); 5] = [
        |it| it.log.final_scores[0].time_ms = 100,
        |it| it.log.checkpoints.clear(),
        |it| it.header.origin.taken_over = true,
        |it| it.header.origin.stepped = true,
        |it| it.header.seats = vec![Seat::Bot("greedy".into())],
    ];
    let mut driver = at_home();
    for change in changes {
        let mut replay = fair.clone();
        change(&mut replay);
        driver.receive(&replay);
    }
    assert_eq!((driver.standings(), driver.recordings()), (vec![], vec![]));
}

#[test]
fn a_strangers_name_stays_short_plain_text() {
    let mut driver = at_home();
    driver.receive(&answer(&format!("\x1b[2J\n<b>{}", "x".repeat(5000)), "Right"));
    assert_eq!(driver.standings(), ["\u{fffd}[2J <b>xxxxxxxxxxxx*"]);
}

#[test]
fn a_sender_cannot_rename_a_table_or_change_its_medals() {
    let mut driver = trial();
    driver.play_out(DETOUR);
    let key = |driver: &Driver| -> LeaderboardKey {
        driver.store().profile.hall_of_fame().value.tables.remove(0).leaderboard_key
    };
    let before = key(&driver);
    let mut replay = answer("Ann", "Right");
    replay.header.level.name = "Mine now".into();
    replay.header.level.trial.as_mut().unwrap().targets = [9000; 3];
    driver.receive(&replay);
    assert_eq!((driver.standings(), key(&driver)), (vec!["Ann* Player".into()], before));
}

/// Has a bot play `game` to its end, and returns the replay as Ann's.
fn played_to_the_end(game: &Game) -> Replay {
    let mut log = Log::default();
    runner::run(game, (Arc::default(), 5000), true, |report| {
        report.entries.into_iter().for_each(|entry| log.push(entry));
        Ok(())
    });
    named("Ann", &Replay { header: game.header.clone(), log })
}

fn todays_game(driver: &Driver) -> Game {
    let today = LoadRequest::daily(Day::at(unix_seconds()));
    let request = LoadRequest { bots: vec!["greedy".into()], ..today };
    driver.store().loader.load_game(&request).game.unwrap()
}

#[test]
fn a_received_daily_game_adds_to_no_streak() {
    let mut driver = at_home();
    driver.receive(&played_to_the_end(&todays_game(&driver)));
    assert_eq!(driver.standings(), ["Ann*"]);
    assert_eq!(driver.store().profile.progress().value.streak(Day::at(unix_seconds())), 0);
}

#[test]
fn another_game_cannot_pass_for_the_daily_game() {
    let mut driver = at_home();
    let mut game = todays_game(&driver);
    game.header.level.rules.food += 5;
    driver.receive(&played_to_the_end(&game));
    assert!(driver.toast().contains("could not be verified"), "{}", driver.toast());
    assert_eq!(driver.standings(), [""; 0]);
}

#[test]
fn a_received_score_can_be_removed_but_an_own_one_cannot() {
    let mut driver = trial();
    driver.play_out(DETOUR);
    driver.receive(&answer("Ann", "Right"));
    driver.shell.open(Route::HallOfFame);
    driver.keys("Delete Delete");
    assert_eq!(driver.standings(), ["Player"]);
}

#[test]
fn a_backup_brings_received_scores_along_without_doubling_them() {
    let ann = answer("Ann", "Right");
    let mut old = at_home();
    old.receive(&ann);
    old.receive(&answer("Bo", DETOUR));
    let mut new = at_home();
    new.receive(&ann);
    let mut saving = old.store().backups.start_saving().unwrap();
    let zip = loop {
        if let Some(saved) = saving.step().unwrap() {
            break saved;
        }
    };
    let mut restoring = new.store().backups.start_restoring_file(&zip.path).unwrap();
    while restoring.step().is_none() {}
    assert_eq!(new.standings(), ["Ann* Bo*"]);
    let profile = &new.store().profile;
    for score in profile.hall_of_fame().value.all_scores() {
        let replay = new.store().loader.load_replay(&profile.replay_of(score).unwrap()).unwrap();
        assert_eq!(replay.header.label(1), score.player);
    }
}

#[test]
fn a_received_score_joins_the_table_of_the_pace_that_it_was_played_at() {
    let mut sender = at_home();
    sender.shell.ctx.change_preferences(|it| it.pace = Pace::Slow);
    sender.shell.open(Route::play(LoadRequest { is_trial: true, ..LoadRequest::new("test") }));
    sender.play_out("Right");
    let mut driver = at_home();
    driver.shell.ctx.change_preferences(|it| it.pace = Pace::Fast);
    driver.receive(&named("Ann", &sender.recordings()[0].0));
    let tables = driver.store().profile.hall_of_fame().value.tables;
    assert_eq!(Vec::from_iter(tables.iter().map(|it| it.leaderboard_key.pace)), [Pace::Slow]);
}

#[test]
fn a_game_that_was_stepped_midway_says_so_in_its_recording() {
    let mut sender = trial();
    sender.start("Right");
    sender.keys("P");
    for tick in 2..=5 {
        sender.keys(".");
        sender.await_tick(tick);
    }
    sender.await_card();
    let recordings = sender.recordings();
    let [(recording, status)] = &recordings[..] else { panic!("{recordings:?}") };
    assert_eq!((recording.header.origin.stepped, status), (true, &runner::Status::Ok));
}
