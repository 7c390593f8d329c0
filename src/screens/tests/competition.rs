//! Trials, races, matches and the daily game.

use crate::level::{Measure, Medal};
use crate::platform::unix_seconds;
use crate::replay::{Header, Replay, Seat};
use crate::screens::stage::Tone;
use crate::screens::testing::{Driver, game, write};
use crate::screens::{Route, describe};
use crate::store::LoadRequest;
use crate::text::Day;
use std::time::Duration;

/// A trial that is won in half a second by going straight ahead.
pub(super) const TRIAL: &str = r#"(map: ["..>.*..*...", "...........", "..........."], food: 0, goal: Eat(2),
    interval_ms: 100, trial: (seed: 7, gold: 0.5, silver: 0.6, bronze: 0.8))"#;
pub(super) const DETOUR: &str = "Right Right Down Right Up Right Right";

pub(super) fn trial() -> Driver {
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/test.ron", TRIAL);
        Route::play(LoadRequest { is_trial: true, ..LoadRequest::new("test") })
    });
    driver.settle();
    driver
}

impl Driver {
    /// Presses one key for each of the first ticks, waits for the result card, and returns its
    /// text.
    pub(super) fn play_out(&mut self, keys: &str) -> String {
        self.settle();
        for (key, tick) in keys.split(' ').zip(1..) {
            if tick == 1 {
                self.start(key)
            } else {
                self.keys(key)
            }
            self.run_to(tick);
        }
        self.await_card()
    }

    fn target(&self) -> Option<(Medal, i64)> {
        self.shell.game_view()?.hud.target.map(|it| (it.medal, it.value))
    }

    fn race(&self) -> Option<String> {
        self.shell.game_view()?.race.map(|(whose, gap, _)| format!("{whose}: {gap}"))
    }
}

fn bots_win() -> Replay {
    let mut driver = trial();
    driver.play_out("Right");
    let mut replay = driver.shell.replay().unwrap();
    replay.header.seats = vec![Seat::Bot("pacer".into())];
    replay
}

#[test]
fn a_trial_keeps_its_seed_and_each_better_time_earns_the_next_medal() {
    let mut driver = trial();
    assert_eq!(driver.target(), Some((Medal::Bronze, 800)));
    assert_eq!(
        driver.play_out(DETOUR),
        "Bronze medal! Time: 0.7 s. Score: 2. Length: 5. 0.1 s from silver"
    );
    driver.keys("Enter");
    driver.settle();
    assert_eq!(
        (driver.target(), driver.shell.header().unwrap().seed),
        (Some((Medal::Silver, 600)), 7)
    );
    let told = driver.play_out("Right");
    assert!(told.starts_with("Gold medal!") && told.ends_with("A new best, by 0.2 s!"), "{told}");
    assert_eq!(driver.target(), None, "it would pass for the medal that was won");

    driver.keys("R");
    let told = driver.play_out("Right Right Up");
    assert_eq!(told, "Game over. Fell off the edge. Time: 0.3 s. Score: 1. Length: 4");
    let tables = driver.store().profile.hall_of_fame().value.tables.into_iter();
    let times = tables.map(|it| {
        (it.leaderboard_key.trial.is_some(), it.scores.iter().flat_map(|it| it.time_ms).collect())
    });
    assert_eq!(Vec::from_iter(times), [(false, vec![300]), (true, vec![500, 700])]);
}

#[test]
fn a_trial_with_another_mod_or_seed_has_no_medals() {
    let mut driver = trial();
    let is_trial =
        |request| driver.store().loader.load_game(&request).game.unwrap().header.trial().is_some();
    let asked = LoadRequest { is_trial: true, ..LoadRequest::new("test") };
    assert!(is_trial(asked.clone()) && !is_trial(LoadRequest::new("test")));
    assert!(!is_trial(LoadRequest { mods: vec!["peaceful".into()], ..asked }));

    driver.shell.open(Route::play(LoadRequest::new("test")));
    driver.play_out("Right");
    let card = driver.shell.game_view().unwrap().card.unwrap();
    assert_eq!(card.footnote, "For medals, start this level from the menus.");
}

#[test]
fn a_puzzle_is_measured_in_moves_on_any_seed() {
    let game =
        trial().store().loader.load_game(&LoadRequest::new("moonfall/01_foothills")).game.unwrap();
    let header = Header { seed: 99, ..game.header };
    assert_eq!((header.trial(), describe::measure(&header)), (None, Measure::Moves));
}

#[test]
fn a_trial_has_its_levels_ghost_until_the_player_has_gold() {
    let mut driver = trial();
    driver.write("levels/test.replay", &bots_win().to_text());
    driver.keys("R");
    driver.settle();
    assert_eq!(driver.race().unwrap(), "Ghost of the computer: Ready");
    driver.keys("G");
    assert_eq!(driver.race(), None);
    driver.keys("G");
    assert!(driver.play_out(DETOUR).starts_with("Bronze medal!"));
    driver.wait_until(|it| it.shell.status().ends_with("The ghost of the computer won by 0.2 s"));
    driver.keys("R");
    driver.play_out("Right");
    driver.keys("R");
    driver.settle();
    assert_eq!(driver.race().unwrap(), "Ghost of your best: Ready");

    driver.write("levels/test.ron", &TRIAL.replace("*...", "*..#"));
    driver.wait_until(|driver| driver.race().is_none());
}

#[test]
fn a_race_shows_the_gap_and_is_lost_by_a_slower_win_or_a_crash() {
    let mut driver = Driver::at(Route::Race(bots_win().into()));
    let told = |driver: &mut Driver, keys| {
        driver.play_out(keys);
        driver.wait_until(|it| it.shell.status().contains("ghost of"));
        driver.shell.status()
    };
    let slower = told(&mut driver, DETOUR);
    assert!(slower.starts_with("The ghost wins") && slower.ends_with("won by 0.2 s"), "{slower}");
    driver.wait_until(|it| it.race().unwrap().ends_with("0.2 s behind"));
    driver.keys("G");
    let faster = told(&mut driver, "Right");
    assert!(faster.starts_with("You win the race!"), "{faster}");
    assert!(faster.contains("You beat the ghost of your last game by 0.2 s"), "{faster}");
    driver.keys("R");
    assert!(told(&mut driver, "Up").ends_with("finished in 0.7 s"));
}

#[test]
fn in_a_dead_heat_the_ghost_leaves_its_cell_when_the_player_does() {
    let mut driver = Driver::at(Route::Race(bots_win().into()));
    let ghost_tick = |driver: &Driver| Some(driver.shell.game_view()?.ghost?.tick);
    driver.settle();
    driver.start("Right");
    for (ms, tick) in [(50, 1), (10, 2)] {
        driver.shell.update(Duration::from_millis(ms));
        driver.wait_until(|driver| ghost_tick(driver) == Some(tick));
        assert!(driver.frame().tick == 1 && driver.race().unwrap().ends_with("Neck and neck"));
    }
}

#[test]
fn a_game_on_another_seed_than_its_levels_trial_can_be_raced() {
    let mut replay = bots_win();
    replay.header.seed += 1;
    let mut driver = Driver::at(Route::Race(replay.into()));
    driver.settle();
    driver.keys("R");
    driver.settle();
    assert_eq!(driver.race().unwrap(), "Ghost of pacer (bot): Ready");
}

#[test]
fn a_match_counts_in_keeps_a_tally_and_ends_at_the_rounds_asked_for() {
    let mut driver = Driver::new(|ctx| {
        let map = r#"["..........<..", "..>..........", "............."]"#;
        write(
            &ctx.store,
            "levels/two.ron",
            &format!("(map: {map}, interval_ms: 100, food: 0, mods: [\"last_alive\"])"),
        );
        ctx.preferences.first_to = 2;
        ctx.preferences.guests = vec!["Io".into()];
        Route::play(LoadRequest { players: 2, ..LoadRequest::new("two") })
    });
    let rounds = [
        (
            "Enter Down Up",
            Tone::Player(2),
            "Io wins the round. The last one alive. Player 1: 0. Io: 1. Round 1",
        ),
        ("Enter", Tone::Plain, "A draw"),
        (
            "Enter S",
            Tone::Player(1),
            "Player 1 wins the round. The last one alive. Player 1: 1. Io: 1. Round 3",
        ),
        (
            "Enter Up",
            Tone::Player(2),
            "Io wins the match! The last one alive. Player 1: 1. Io: 2. Round 4",
        ),
    ];
    driver.settle();
    for (keys, tone, expected) in rounds {
        for key in keys.split(' ') {
            driver.keys(key);
            driver.settle();
        }
        assert_eq!(
            (driver.shell.game_view().unwrap().countdown, driver.frame().tick),
            (Some(3), 0)
        );
        let told = driver.await_card();
        assert!(told.starts_with(expected), "{told}");
        assert_eq!(driver.shell.game_view().unwrap().card.unwrap().tone, tone);
        driver.keys("G B");
        assert_eq!(driver.race(), None, "a stray key must not end the match");
    }
    driver.keys("Enter");
    driver.settle();
    assert_eq!(driver.shell.game_view().unwrap().hud.rounds, Some((&[0; 4][..], 2)));
    assert_eq!(driver.shell.header().unwrap().seats, [Seat::default(), Seat::Person("Io".into())]);
}

#[test]
fn a_daily_game_keeps_its_seed_and_adds_to_the_streak_only_on_its_day() {
    let today = Day::at(unix_seconds());
    for (day, streak) in [(Day(today.0 - 2), 1), (today, 2)] {
        let mut driver = Driver::new(|ctx| {
            assert_eq!(ctx.store.profile.mark_played(Day(today.0 - 1)), None);
            let level = r#"(map: ["..>*."], food: 0, interval_ms: 100)"#;
            write(&ctx.store, "levels/test.ron", level);
            let request = LoadRequest { daily: Some(day), seed: 9, ..LoadRequest::new("test") };
            Route::Play(
                request,
                crate::screens::PlayOptions { keeps_seed: true, ..Default::default() },
            )
        });
        let told = driver.play_out("Right");
        assert_eq!(told.ends_with("2 days in a row"), streak == 2);
        assert_eq!(driver.store().profile.progress().value.streak(today), streak);
        assert_eq!(
            driver.store().profile.hall_of_fame().value.tables[0].leaderboard_key.daily,
            Some(day)
        );
        driver.keys("Enter");
        driver.settle();
        assert_eq!(driver.shell.header().unwrap().seed, 9);
        let told = driver.play_out("Up");
        assert!(
            told.contains("Score: 0. Length: 3. Your best in this daily game: 1 point"),
            "{told}"
        );
    }
}

#[test]
fn the_editors_game_is_recorded_but_sets_no_score() {
    let mut driver = Driver::at(Route::Keys);
    driver.shell.open(Route::play(LoadRequest {
        is_test: true,
        unsaved: Some(TRIAL.into()),
        ..LoadRequest::new("new.ron")
    }));
    assert!(driver.play_out("Right").starts_with("You win!"));
    assert_eq!(driver.shell.game_view().unwrap().card.unwrap().choices[0].label, "Set the medals");
    driver.keys("Enter");
    assert_eq!((driver.shell.status(), driver.recordings().len()), ("Keys".into(), 1));
    assert_eq!(driver.store().profile.hall_of_fame().value.tables, []);
}

#[test]
fn a_next_level_that_is_broken_says_why() {
    let mut driver = Driver::at(Route::Keys);
    driver.write("levels/trip/a.ron", TRIAL);
    driver.write("levels/trip/b.ron", "(map: [");
    driver.shell.open(Route::play(LoadRequest::new("trip/a")));
    driver.play_out("Right");
    driver.keys("Enter");
    driver.settle();
    assert!(driver.problem().contains("b.ron"), "{}", driver.shell.status());
}

#[test]
fn the_last_level_leads_to_the_ending_and_that_back_to_the_menus() {
    let mut driver = Driver::at(Route::Keys);
    driver.write("levels/26_full_moon.ron", TRIAL);
    driver.shell.open(Route::play(LoadRequest::new("26_full_moon")));
    driver.play_out("Right");
    driver.keys("Enter");
    assert_eq!(driver.shell.status(), "Journey’s end. 25 levels still to win.");
    driver.keys("Enter");
    driver.shell.update(Duration::ZERO);
    assert_eq!(driver.shell.status(), "Keys");

    driver.write("levels/lone/only.ron", TRIAL);
    driver.shell.open(Route::play(LoadRequest::new("lone/only")));
    driver.play_out("Right");
    assert_eq!(driver.shell.game_view().unwrap().card.unwrap().choices[0].label, "Play again");
}

#[test]
fn the_result_has_a_mods_words_and_winners() {
    let cases = [
        (1, "text = 'Home at last'", "You win! Home at last"),
        (2, "winners = { 2 }", "Player 2 wins the round. Player 1: 0. Player 2: 1"),
        (2, "winners = { 1, 2 }, text = 'Saved'", "Player 1 and Player 2 win the round. Saved"),
        (2, "", "Player 1 and Player 2 win the round. Player 1: 1. Player 2: 1"),
    ];
    for (players, options, expected) in cases {
        let lua = format!("function on_tick() game.win{{ {options} }} end");
        let mut driver = game("", &lua, players);
        driver.keys("Right");
        driver.shell.update(Duration::from_secs(2));
        driver.run_to(1);
        assert!(driver.shell.status().starts_with(expected), "{}", driver.shell.status());
    }
}

#[test]
fn a_card_shows_a_time_as_finely_as_its_targets() {
    let level = "(map:[\"..>..*..\"],goal:Eat(1),trial:(seed:1,gold:0.42,silver:2,bronze:3))";
    let mut driver = Driver::new(|ctx| {
        write(&ctx.store, "levels/medal.ron", level);
        Route::play(LoadRequest { is_trial: true, ..LoadRequest::new("medal") })
    });
    let told = driver.play_out("Right");
    assert_eq!(told, "Silver medal! Time: 0.45 s. Score: 1. Length: 4. 0.03 s from gold");
    let medals = driver.shell.game_view().unwrap().card.unwrap().medals;
    assert_eq!(medals[2], (Medal::Gold, "0.42 s".into(), false));
}

#[test]
fn a_step_takes_the_medal_target_away_and_says_so() {
    let mut driver = trial();
    assert_eq!(driver.target().unwrap().0, Medal::Bronze);
    driver.keys(".");
    driver.await_tick(1);
    assert_eq!(driver.target(), None);
    assert!(driver.shell.game_view().unwrap().status.ends_with("A stepped game earns no medal"));
    driver.keys("R");
    driver.await_tick(0);
    assert_eq!(driver.target().unwrap().0, Medal::Bronze);
}
